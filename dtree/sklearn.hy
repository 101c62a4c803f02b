"The learner as scikit-learn's estimators."

(require dtree.methods.options [with-options])
(import collections.abc [Collection Mapping]
        dataclasses [replace]
        importlib.util [find-spec]
        itertools [compress]
        typing [Any Self]
        warnings
        dtree.data.dataset [Attribute Dataset Reading]
        dtree.engine.fit [fit]
        dtree.engine.paths [leaf-ids path-matrix]
        dtree.engine.representations [predictions]
        dtree.methods.jobs [prepare]
        dtree.methods.options [OPTION-NAMES USED-BY named]
        dtree.readers.columns [several typed-dataset with-roles with-types]
        dtree.readers.read [conform table-of]
        dtree.readers.table [Array Cells Field Given RawTable ReadOptions first-seen own-value]
        dtree.support.messages [DtreeError listed]
        dtree.tree [Tree as-tree])

(when (not (find-spec "sklearn"))
  (raise (ModuleNotFoundError "dtree.sklearn needs scikit-learn: install dtree with its extra `sklearn`")))

(import numpy :as np
        sklearn.base [BaseEstimator ClassifierMixin RegressorMixin]
        sklearn.utils [Tags _safe-indexing]
        sklearn.utils.class-weight [compute-class-weight]
        sklearn.utils.multiclass [check-classification-targets]
        sklearn.utils.validation [check-array check-is-fitted column-or-1d validate-data]
        dtree.readers.frames [array-field series-field])


(setv EXPECTED-FAILED-CHECKS
      {"check_sample_weight_equivalence_on_dense_data"
       "Under method auto a weight is relative importance, and not a number of copies: sample_count is that."})


(defclass BaseDTree [BaseEstimator]
  "What the classifier and the regressor share."
  #^ Tree tree_

  (defn [property] #^ Array feature-importances_ [self]
    "Each feature's share of the information that the tree's tests gain, or of the squared error that they remove."
    (np.array (list (.values (. (fitted-tree self) importances)))))

  (defn #^ int get-n-leaves [self]
    (. (fitted-tree self) leaves))

  (defn #^ int get-depth [self]
    (. (fitted-tree self) depth))

  (defn #^ Array apply [self #^ Array X]
    "The node at which each row ends; for a row that is shared, its likeliest. Nodes count from 0, parents first."
    (leaf-ids (fitted-tree self) (rows-for self X) self.n-jobs))

  (defn #^ Array decision-path [self #^ Array X]
    "A sparse matrix of rows by nodes, with 1 where the row reaches the node."
    (path-matrix (fitted-tree self) (rows-for self X) self.n-jobs))

  (defn #^ None __setstate__ [self #^ "dict[str, object]" state]
    "A parameter that a pickle is too old to have takes its default."
    (.__setstate__ (super) (| (vars ((type self))) state)))

  (defn #^ Tags __sklearn-tags__ [self]
    (setv tags (.__sklearn-tags__ (super))
          tags.input-tags.allow-nan True
          tags.input-tags.string True)
    tags))


(defclass DTreeClassifier [ClassifierMixin BaseDTree]
  "A classification tree that takes text, categories, booleans and nulls as they are.

  The parameters are those of `dtree.learn`, and None leaves one as the method has it. `nominal` and `keep`
  list columns by name, position or mask. After `fit`, `tree_` is the `dtree.Tree`, to print, draw, save or export."

  (with-options (not-in option.name ["task" "validation"]) (defn #^ None __init__
    [self #^ str [method "auto"]
     * OPTIONS #^ "str | Mapping[Given, float] | None" [class-weight None]
     #^ Given [nominal None] #^ Given [ordered None] #^ Given [keep None] #^ "int | None" [n-jobs None]]
    (set-parameters self (locals))))

  (defn #^ Self fit [self #^ Array X #^ Array y #^ Array [sample-weight None]
                     * #^ Array [sample-count None] #^ "tuple[Array, Array] | None" [validation None]]
    "A row matters by its weight, and stands for its count of examples. `validation` is an X and a y, for pruning."
    (setv X (checked self X True)
          [classes codes] (classes-of y)
          data (examples-of self X codes sample-weight sample-count (Attribute (name-of y "class") (tuple (.tolist classes)))))
    (when (is-not self.class-weight None)
      (setv data (replace data :weights (class-weighted self.class-weight classes data.classes data.weights))))
    (setv self.tree_ (learned self data validation)
          self.classes_ classes)
    self)

  (defn [property] #^ int n-classes_ [self]
    (len (. (fitted-tree self) classes)))

  (defn #^ Array predict [self #^ Array X]
    (let [codes (predictions-for self X False)]
      (.take self.classes_ codes)))

  (defn #^ Array predict-proba [self #^ Array X]
    (predictions-for self X True))

  (defn #^ Array predict-log-proba [self #^ Array X]
    (with [(np.errstate :divide "ignore")]
      (return (np.log (.predict-proba self X))))))


(defclass DTreeRegressor [RegressorMixin BaseDTree]
  "A regression tree, by the method `auto` or `cart`. It takes what `DTreeClassifier` does."

  (with-options (and option.for-numbers (!= option.name "task")) (defn #^ None __init__
    [self #^ str [method "auto"]
     * OPTIONS
     #^ Given [nominal None] #^ Given [ordered None] #^ Given [keep None] #^ "int | None" [n-jobs None]]
    (set-parameters self (locals))))

  (defn #^ Self fit [self #^ Array X #^ Array y #^ Array [sample-weight None] * #^ Array [sample-count None]]
    "A row matters by its weight, and stands for its count of examples."
    (setv data (examples-of self (checked self X True) (numbers-of y) sample-weight sample-count (Attribute (name-of y "target")))
          self.tree_ (learned self data None))
    self)

  (defn #^ Array predict [self #^ Array X]
    (predictions-for self X False)))


;;; Fitting

(defn #^ None set-parameters [#^ BaseDTree estimator #^ "dict[str, object]" arguments]
  (for [[name value] (.items arguments)  :if (!= name "self")]
    (setattr estimator name value)))

(defn #^ str name-of [#^ Array y #^ str default]
  (str (or (getattr y "name" None) default)))

(defn #^ Tree learned [#^ BaseDTree estimator #^ Dataset data #^ "tuple[Array, Array] | None" validation]
  (setv [examples method] (prepare data estimator.method :task (if data.target.continuous "regress" "classify") :quiet True
                                   :validation (when (is-not validation None) (validation-set estimator data #* validation))
                                   #** (options-of estimator))
        ids (lfor attribute method.hidden (get examples.names attribute)))
  (when ids
    (warnings.warn f"Method {method.name} leaves out what looks like an id: {(listed ids)}. keep= takes such a column in."
                   :stacklevel 3))
  (as-tree (. (fit examples method estimator.n-jobs) model)))

(defn #^ "dict[str, Given]" options-of [#^ BaseDTree estimator]
  "A grid may well set an option that its kind of pruning has no use for, and that is left out."
  (setv options (dfor [name value] (.items (vars estimator))  :if (in name OPTION-NAMES)  name value)
        ;; An alpha asks for its pruning, as scikit-learn's ccp_alpha does.
        pruning (cond
                  estimator.prune estimator.prune
                  (is-not estimator.alpha None) "cost-complexity"
                  True (.asked-for (. (named estimator.method) pruning) options)))
  (dfor [name value] (.items (| options {"prune" pruning}))  :if (in pruning (.get USED-BY name [pruning]))  name value))


;;; Predicting

(defn #^ Tree fitted-tree [#^ BaseDTree estimator]
  (when (not (hasattr estimator "tree_"))
    (check-is-fitted estimator "tree_"))
  estimator.tree_)

(defn #^ Dataset rows-for [#^ BaseDTree estimator #^ Array X]
  (let [tree (fitted-tree estimator)]
    (conformed estimator X tree.attributes tree.reading tree.untested)))

(defn #^ Array predictions-for [#^ BaseDTree estimator #^ Array X #^ bool with-chances]
  (np.asarray (predictions (fitted-tree estimator) (rows-for estimator X) with-chances estimator.n-jobs)))


;;; X, y and weights, checked as scikit-learn expects

(defn #^ Array checked [#^ BaseDTree estimator #^ Array X #^ bool fitting]
  "Frames and arrays are left as they are, since the readers check their cells."
  (setv is-frame (hasattr X "columns"))
  (when (and is-frame (not (all X.shape)))
    (raise (DtreeError f"the frame has no rows or no columns: its shape is {X.shape}")))
  (if (or is-frame (and (in (type X) #(np.ndarray np.ma.MaskedArray)) (= X.ndim 2) X.size))
    (validate-data estimator X :reset fitting :skip-check-array True)
    (validate-data estimator (if (isinstance X #(list tuple)) (as-array X) X) :reset fitting
                   :dtype None :ensure-all-finite "allow-nan")))

(defn #^ Array as-array [#^ Array rows]
  "Where there is text, numbers stay numbers."
  (let [array (np.asarray rows)]
    (if (in array.dtype.kind "US") (np.asarray rows object) array)))

(defn #^ Dataset conformed
  [#^ BaseDTree estimator #^ Array X #^ "list[Attribute]" attributes #^ Reading reading #^ "Collection[str]" unused]
  (setv X (checked estimator X False))
  (when (or (not (hasattr X "columns")) (hasattr estimator "feature_names_in_"))
    (return (conform X attributes :unused unused :reading reading)))
  ;; Where scikit-learn has no names to check, columns go by position.
  (setv names (dfor [attribute name] (zip attributes X.columns :strict True) attribute.name (str name))
        rows (conform X (lfor attribute attributes (._replace attribute :name (get names attribute.name)))
                      :unused (sfor name unused (get names name)) :reading reading))
  (replace rows :attributes (lfor [new own] (zip rows.attributes attributes :strict True) (._replace new :name own.name))))

(defn #^ Dataset validation-set [#^ BaseDTree estimator #^ Dataset data #^ Array X #^ Array y]
  (setv rows (conformed estimator X data.attributes data.reading #())
        [classes codes] (classes-of y)
        known (list (dict.fromkeys [#* data.target.known #* (.tolist classes)])))
  (when (!= (len codes) (len rows))
    (raise (DtreeError f"validation has {(len rows)} rows in X, but {(len codes)} in y")))
  (replace rows :target (._replace data.target :values (tuple known))
           :classes (.take (np.array (list (map known.index (.tolist classes))) float) codes)))

(defn #^ Array as-column [#^ Array y]
  (when (is y None)
    (raise (DtreeError "the estimator requires y to be passed, but the target y is None")))
  (when (np.ma.is-masked y)
    (raise (DtreeError "Input y has masked values: drop the rows that have no target")))
  (if (and (is (type y) np.ndarray) (= y.ndim 1) (in y.dtype.kind "biufU")) y (column-or-1d y :warn True)))

(defn #^ Array numbers-of [#^ Array y]
  (let [column (as-column y)]
    (if (and (in column.dtype.kind "iuf") (.all (np.isfinite column)))
      column
      (check-array column :ensure-2d False :dtype float :input-name "y"))))

(defn #^ "tuple[Array, Array]" classes-of [#^ Array y]
  "The classes in ascending order, and each example's place among them. Only one of each is checked, and sorted."
  (setv is-words (and (isinstance y list) y (is (type (get y 0)) str))
        labels (if (or is-words (= (. (type y) __name__) "Series")) y (as-column y)))
  (when (and (isinstance labels np.ndarray) (in labels.dtype.kind "biu"))
    (setv [firsts places] (first-seen labels))
    (return (ranked (.take labels firsts) places)))
  (setv field (series-field "y" (if is-words (np.array y object) labels))
        [firsts places] (first-seen (np.asarray field.rows))
        distinct (column-or-1d (_safe-indexing labels firsts)))
  (when field.fault
    (raise (DtreeError f"Unknown label type: {(get field.fault.args 1)}")))
  (when (in None (map own-value (.tolist distinct)))
    (raise (DtreeError "Input y contains NaN or None: drop the rows that have no class")))
  ;; Three of each, or scikit-learn would warn that so many distinct labels look like a regression.
  (check-classification-targets (np.repeat (check-array distinct :ensure-2d False :dtype None) 3))
  (ranked distinct places))

(defn #^ "tuple[Array, Array]" ranked [#^ Array distinct #^ Array places]
  (let [[classes ranks] (np.unique distinct :return-inverse True)]
    #(classes (.take ranks places))))

(defn #^ "Field | None" weights-of [#^ Array sample-weight #^ int size #^ str name]
  (when (is sample-weight None)
    (return None))
  (setv weights (check-array (if (np.isscalar sample-weight) (np.full size sample-weight) sample-weight)
                             :ensure-2d False :dtype float :ensure-non-negative True :input-name name))
  (when (!= weights.shape #(size))
    (raise (DtreeError f"{name} has the shape {weights.shape}, but there are {size} examples")))
  (when (and (= name "sample_count") (.any (% weights 1)))
    (raise (DtreeError "sample_count must hold whole numbers; sample_weight takes fractions")))
  (array-field name (if (= name "sample_weight") (at-least-one weights name) weights)))

(defn #^ Array at-least-one [#^ Array weights #^ str name]
  "`weights`, scaled up to an average of 1 if they fall short, as boosting's do."
  (when (not (.any weights))
    (raise (DtreeError f"{name} is zero for every example")))
  (/ weights (min 1.0 (.mean (get weights (> weights 0))))))

(defn #^ Array class-weighted [#^ object class-weight #^ Array classes #^ Array codes #^ Array weights]
  "Each example's weight times its class's. Balanced classes weigh the same in all."
  (setv codes (np.asarray codes np.intp))
  (cond
    (isinstance class-weight Mapping) (setv factors (compute-class-weight (dict class-weight) :classes classes :y classes))
    (and (isinstance class-weight str) (= class-weight "balanced"))
      (setv totals (np.bincount codes weights (len classes))
            factors (/ (.sum totals) (np.count-nonzero totals) (np.where totals totals 1)))
    True (raise (DtreeError f"class_weight must be 'balanced', or a dict of classes and weights, not {class-weight !r}")))
  (when (not (.all (& (>= factors 0) (np.isfinite factors))))
    (raise (DtreeError f"class_weight must give numbers from 0 up, not {class-weight !r}")))
  (at-least-one (* (.take factors codes) (if (is weights None) 1.0 weights)) "class_weight"))

(defn #^ Dataset examples-of
  [#^ BaseDTree estimator #^ Array X #^ Array y #^ Array sample-weight #^ Array sample-count #^ Attribute target]
  "`y` holds numbers, or the codes of the classes of `target`. These are declared, so that they keep scikit-learn's order."
  (setv table (table-of X (ReadOptions))
        ;; Longer than the others, and so unlike them.
        name (+ (max table.names :key len) " class")
        codes (list (range (len target.known))))
  (when (!= y.shape #(table.size))
    (raise (DtreeError f"y has the shape {y.shape}, but X has {table.size :,} rows")))
  (setv typed (with-types (._replace table :named True) (features table estimator.nominal "nominal")
                          estimator.ordered (features table estimator.keep "keep"))
        field (if target.continuous
                (._replace (array-field name (np.asarray y float)) :kind "number")
                (Field name (Cells codes y) "nominal" (tuple codes)))
        whole (._replace table :fields [#* typed.fields field] :weights (weights-of sample-weight table.size "sample_weight")
                         :counts (weights-of sample-count table.size "sample_count"))
        data (typed-dataset (with-roles whole name #()) (ReadOptions)))
  (replace data :target target :declared (| data.declared #{target.name}) :amounts #()))

(defn #^ "list[Given]" features [#^ RawTable table #^ Given given #^ str option]
  "The names of the columns that are `given` by name, by position or by a mask."
  (setv chosen (several given)
        names table.names)
  (when (and chosen (all (gfor each chosen (isinstance each #(bool np.bool_)))))
    (when (!= (len chosen) (len names))
      (raise (DtreeError f"{option} is a mask of {(len chosen)} booleans, but X has {(len names)} columns")))
    (return (list (compress names chosen))))
  (lfor each chosen (if (and (isinstance each #(int np.integer)) (<= 0 each (- (len names) 1))) (get names each) each)))
