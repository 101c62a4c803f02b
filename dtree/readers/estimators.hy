"An estimator's X, y and weights as a data set, checked as scikit-learn expects."

(import collections.abc [Collection Mapping]
        dataclasses [replace]
        itertools [compress]
        numpy
        sklearn.base [BaseEstimator]
        sklearn.utils [_safe-indexing]
        sklearn.utils.class-weight [compute-class-weight]
        sklearn.utils.multiclass [check-classification-targets]
        sklearn.utils.validation [check-array column-or-1d validate-data]
        dtree.data.dataset [Attribute Dataset Reading]
        dtree.support.messages [DtreeError]
        dtree.readers.columns [typed-dataset]
        dtree.readers.frames [array-field series-field]
        dtree.readers.records [own-value]
        dtree.readers.read [conform table-of]
        dtree.readers.roles [several with-roles with-types]
        dtree.readers.table [Array Cells Field Given RawTable ReadOptions first-seen])


;;; X

(defn #^ Array checked [#^ BaseEstimator estimator #^ Array X #^ bool fitting]
  "`X` checked as scikit-learn expects. Frames and arrays are left as they are, since the readers check their cells."
  (setv is-frame (hasattr X "columns"))
  (when (and is-frame (not (all X.shape)))
    (raise (DtreeError f"the frame has no rows or no columns: its shape is {X.shape}")))
  (if (or is-frame (and (in (type X) #(numpy.ndarray numpy.ma.MaskedArray)) (= X.ndim 2) X.size))
    (validate-data estimator X :reset fitting :skip-check-array True)
    (validate-data estimator (if (isinstance X #(list tuple)) (as-array X) X) :reset fitting
                   :dtype None :ensure-all-finite "allow-nan")))

(defn #^ Array as-array [#^ Array rows]
  "Where there is text, numbers stay numbers."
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
        labels (if (or is-words (= (. (type y) __name__) "Series")) y (as-column y)))
  (when (and (isinstance labels numpy.ndarray) (in labels.dtype.kind "biu"))
    (setv [firsts places] (first-seen labels))
    (return (ranked (.take labels firsts) places)))
  (setv field (series-field "y" (if is-words (numpy.array y object) labels))
        [firsts places] (first-seen (numpy.asarray field.rows))
        distinct (column-or-1d (_safe-indexing labels firsts)))
  (when field.fault
    (raise (DtreeError f"Unknown label type: {(get field.fault.args 1)}")))
  (when (in None (map own-value (.tolist distinct)))
    (raise (DtreeError "Input y contains NaN or None: drop the rows that have no class")))
  ;; Three of each, or scikit-learn would warn that so many distinct labels look like a regression.
  (check-classification-targets (numpy.repeat (check-array distinct :ensure-2d False :dtype None) 3))
  (ranked distinct places))

(defn #^ "tuple[Array, Array]" ranked [#^ Array distinct #^ Array places]
  (let [[classes ranks] (numpy.unique distinct :return-inverse True)]
    #(classes (.take ranks places))))


;;; Weights

(defn #^ Array weights-of [#^ Array sample-weight #^ int size #^ str [name "sample_weight"]]
  (when (is sample-weight None)
    (return None))
  (setv weights (check-array (if (numpy.isscalar sample-weight) (numpy.full size sample-weight) sample-weight)
                             :ensure-2d False :dtype float :ensure-non-negative True :input-name name))
  (when (!= weights.shape #(size))
    (raise (DtreeError f"{name} has the shape {weights.shape}, but there are {size} examples")))
  (when (and (= name "sample_count") (.any (% weights 1)))
    (raise (DtreeError "sample_count must hold whole numbers; sample_weight takes fractions")))
  (if (= name "sample_weight") (at-least-one weights name) weights))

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
                              #^ Given [keep #()] #^ Given [ordered #()] #^ Array [counts None] #^ bool [regress False]]
  "The data set of the frame or array `X` and the class codes `y`, or with `regress`, the numbers `y`.

  `nominal` and `keep` hold names of columns, positions counted from 0, or a boolean for each column."
  (setv table (table-of X (ReadOptions))
        y (numpy.asarray y (if regress float numpy.intp))
        ;; Longer than the others, and so unlike them.
        name (+ (max table.names :key len) " class")
        classes (when (not regress) (list (range (+ (.max y :initial -1) 1)))))
  (when (!= y.shape #(table.size))
    (raise (DtreeError f"y has the shape {y.shape}, but X has {table.size :,} rows")))
  (setv typed (with-types (._replace table :named True) (features table nominal "nominal")
                          ordered (features table keep "keep"))
        target (if classes
                 (Field name (Cells classes y) "nominal" (tuple classes))
                 (._replace (array-field name y) :kind "number"))
        whole (._replace table :fields [#* typed.fields target]
                         :weights (when (is-not weights None) (array-field "sample_weight" (numpy.asarray weights)))
                         :counts (when (is-not counts None) (array-field "sample_count" (numpy.asarray counts)))))
  (replace (typed-dataset (with-roles whole name #()) (ReadOptions)) :amounts #()))

(defn #^ "list[Given]" features [#^ RawTable table #^ Given given #^ str option]
  "The names of the columns that are `given` by name, by position or by a mask."
  (setv chosen (several given)
        names table.names)
  (when (and chosen (all (gfor each chosen (isinstance each #(bool numpy.bool_)))))
    (when (!= (len chosen) (len names))
      (raise (DtreeError f"{option} is a mask of {(len chosen)} booleans, but X has {(len names)} columns")))
    (return (list (compress names chosen))))
  (lfor each chosen (if (and (isinstance each #(int numpy.integer)) (<= 0 each (- (len names) 1))) (get names each) each)))
