"An estimator's X, y and weights as a data set, checked as scikit-learn expects."

(import collections.abc [Collection Mapping]
        dataclasses [replace]
        numpy
        sklearn.base [BaseEstimator]
        sklearn.utils [_safe-indexing]
        sklearn.utils.class-weight [compute-class-weight]
        sklearn.utils.multiclass [check-classification-targets]
        sklearn.utils.validation [check-array column-or-1d validate-data]
        dtree.data.dataset [Attribute Dataset Reading]
        dtree.support.messages [DtreeError]
        dtree.readers.columns [typed-dataset]
        dtree.readers.frames [array-column series-column]
        dtree.readers.records [own-value]
        dtree.readers.read [conform table-of]
        dtree.readers.roles [Roles columns-at orders-of several]
        dtree.readers.table [Array Cells Given RawTable ReadOptions first-seen])


;;; X

(defn #^ Array checked [#^ BaseEstimator estimator #^ Array X #^ bool fitting]
  "`X` checked as scikit-learn expects. Frames and plain arrays are left as they are, since the readers check their cells."
  (setv is-frame (hasattr X "columns"))
  (when (and is-frame (not (all X.shape)))
    (raise (DtreeError f"the frame has no rows or no columns: its shape is {X.shape}")))
  (if (or is-frame (and (is (type X) numpy.ndarray) (= X.ndim 2) X.size (in X.dtype.kind "biuf")))
    (validate-data estimator X :reset fitting :skip-check-array True)
    (validate-data estimator (if (isinstance X #(list tuple numpy.ma.MaskedArray)) (as-array X) X) :reset fitting
                   :dtype None :ensure-all-finite "allow-nan")))

(defn #^ Array as-array [#^ Array rows]
  "Lists as an array. Where there is text, numbers stay numbers. Masked cells are unknown."
  (when (isinstance rows numpy.ma.MaskedArray)
    (return (if (= rows.dtype.kind "f") (.filled rows numpy.nan) (numpy.array (.tolist rows) object))))
  (let [array (numpy.asarray rows)]
    (if (in array.dtype.kind "US") (numpy.asarray rows object) array)))

(defn #^ Dataset conformed
  [#^ BaseEstimator estimator #^ Array X #^ "list[Attribute]" attributes #^ Reading reading #^ "Collection[str]" unused]
  (setv X (checked estimator X False))
  (when (or (not (hasattr X "columns")) (hasattr estimator "feature_names_in_"))
    (return (conform X attributes :unused unused :reading reading)))
  ;; Where scikit-learn has no names to check, columns go by position.
  (setv names (dfor [attribute name] (zip attributes X.columns :strict True) attribute.name (str name))
        rows (conform X (lfor attribute attributes (._replace attribute :name (get names attribute.name)))
                      :unused (sfor name unused (get names name)) :reading reading))
  (replace rows :attributes (lfor [new own] (zip rows.attributes attributes :strict True) (._replace new :name own.name))))

(defn #^ Dataset validation-set [#^ BaseEstimator estimator #^ Dataset data #^ Array X #^ Array y]
  (setv rows (conformed estimator X data.attributes data.reading #())
        [classes codes] (classes-of y)
        known (list (dict.fromkeys [#* data.target.known #* (.tolist classes)])))
  (when (!= (len codes) (len rows))
    (raise (DtreeError f"validation has {(len rows)} rows in X, but {(len codes)} in y")))
  (replace rows :target (._replace data.target :values (tuple known))
           :classes (.take (numpy.array (list (map known.index (.tolist classes))) float) codes)))


;;; y

(defn #^ Array as-column [#^ Array y]
  (when (is y None)
    (raise (DtreeError "the estimator requires y to be passed, but the target y is None")))
  (when (numpy.ma.is-masked y)
    (raise (DtreeError "Input y has masked values: drop the rows that have no target")))
  (if (and (is (type y) numpy.ndarray) (= y.ndim 1) (in y.dtype.kind "biufU")) y (column-or-1d y :warn True)))

(defn #^ Array numbers-of [#^ Array y]
  (let [column (as-column y)]
    (if (and (in column.dtype.kind "iuf") (.all (numpy.isfinite column)))
      column
      (check-array column :ensure-2d False :dtype float :input-name "y"))))

(defn #^ "tuple[Array, Array]" classes-of [#^ Array y]
  "The classes in ascending order, and each example's place among them. Only one of each is checked, and sorted."
  (setv is-words (and (isinstance y list) y (is (type (get y 0)) str))
        labels (if (or is-words (= (. (type y) __name__) "Series")) y (as-column y))
        column (series-column "y" (if is-words (numpy.array y object) labels))
        [firsts places] (first-seen (if (isinstance column Cells) column.codes column.floats))
        distinct (column-or-1d (_safe-indexing labels firsts)))
  (when (in None (gfor label (.tolist distinct) (own-value label "y")))
    (raise (DtreeError "Input y contains NaN or None: drop the rows that have no class")))
  ;; Three of each, or scikit-learn would warn that so many distinct labels look like a regression.
  (check-classification-targets (numpy.repeat (check-array distinct :ensure-2d False :dtype None) 3))
  (setv [classes ranks] (numpy.unique distinct :return-inverse True))
  #(classes (.take ranks places)))


;;; Weights

(defn #^ Array weights-of [#^ Array sample-weight #^ int size]
  (when (is sample-weight None)
    (return None))
  (setv weights (check-array (if (numpy.isscalar sample-weight) (numpy.full size sample-weight) sample-weight)
                             :ensure-2d False :dtype float :ensure-non-negative True :input-name "sample_weight"))
  (when (!= weights.shape #(size))
    (raise (DtreeError f"sample_weight has the shape {weights.shape}, but there are {size} examples")))
  (at-least-one weights "sample_weight"))

(defn #^ Array at-least-one [#^ Array weights #^ str name]
  "`weights`, scaled up to an average of 1 if they fall short, as boosting's do."
  (when (not (.any weights))
    (raise (DtreeError f"{name} is zero for every example")))
  (/ weights (min 1.0 (.mean (get weights (> weights 0))))))

(defn #^ Array class-weighted [#^ object class-weight #^ Array classes #^ Array codes #^ Array weights]
  "Each example's weight times its class's. Balanced classes weigh the same in all."
  (setv codes (numpy.asarray codes numpy.intp))
  (cond
    (isinstance class-weight Mapping) (setv factors (compute-class-weight (dict class-weight) :classes classes :y classes))
    (and (isinstance class-weight str) (= class-weight "balanced"))
      (setv totals (numpy.bincount codes weights (len classes))
            factors (/ (.sum totals) (numpy.count-nonzero totals) (numpy.where totals totals 1)))
    True (raise (DtreeError f"class_weight must be 'balanced', or a dict of classes and weights, not {class-weight !r}")))
  (when (not (.all (& (>= factors 0) (numpy.isfinite factors))))
    (raise (DtreeError f"class_weight must give numbers from 0 up, not {class-weight !r}")))
  (at-least-one (* (.take factors codes) (if (is weights None) 1.0 weights)) "class_weight"))


;;; The data set

(defn #^ Dataset from-arrays [#^ Array X #^ Array y #^ Array [weights None] #^ Given [nominal #()] *
                              #^ Given [keep #()] #^ Given [ordered #()] #^ bool [regress False]]
  "The data set of the frame or array `X` and the class codes `y`, or with `regress`, the numbers `y`.

  `nominal` and `keep` hold names of columns, positions counted from 0, or a boolean for each column."
  (setv table (table-of X (ReadOptions))
        width (len table.names)
        y (numpy.asarray y (if regress float numpy.intp))
        classes (if regress [] (list (range (+ (.max y :initial -1) 1))))
        every (and (isinstance nominal str) (= nominal "all") (not-in "all" table.names)))
  (when (!= y.shape #(table.size))
    (raise (DtreeError f"y has the shape {y.shape}, but X has {table.size :,} rows")))
  (typed-dataset (._replace table
                            :names [#* table.names "class"]
                            :columns [#* table.columns (if regress (array-column "y" y) (Cells classes y))]
                            :declared (| table.declared {width (if regress None (tuple classes))})
                            :weights (when (is-not weights None) (array-column "weight" (numpy.asarray weights))))
                 (Roles width :nominal (if every #() (features-at table nominal "nominal")) :all-nominal every
                        :kept (features-at table keep "keep") :ordered (orders-of (._replace table :named True) ordered)
                        :regress regress)
                 (ReadOptions)))

(defn #^ "set[int]" features-at [#^ RawTable table #^ Given given #^ str option]
  (setv names (several given)
        width (len table.names))
  (when (and names (all (gfor name names (isinstance name #(bool numpy.bool_)))))
    (when (!= (len names) width)
      (raise (DtreeError f"{option} is a mask of {(len names)} booleans, but X has {width} columns")))
    (return (sfor [at chosen] (enumerate names) :if chosen at)))
  (setv places (sfor name names :if (and (isinstance name #(int numpy.integer)) (<= 0 name (- width 1))) (int name)))
  (.union places (columns-at (._replace table :named True) (lfor name names :if (not-in name places) name) option)))
