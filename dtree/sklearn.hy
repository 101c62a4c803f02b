"The learner as scikit-learn's estimators."

(require dtree.methods.options [with-options])
(import collections.abc [Mapping]
        dataclasses [replace]
        importlib.util [find-spec]
        typing [Any Self]
        warnings
        dtree.data.dataset [Attribute Dataset]
        dtree.engine.fit [fit]
        dtree.engine.paths [leaf-ids path-matrix]
        dtree.engine.representations [predictions]
        dtree.methods.jobs [prepare]
        dtree.methods.options [OPTION-NAMES USED-BY named]
        dtree.support.messages [listed]
        dtree.tree [Tree as-tree])

(when (not (find-spec "sklearn"))
  (raise (ModuleNotFoundError "dtree.sklearn needs scikit-learn: install dtree with its extra `sklearn`")))

(import numpy :as np
        sklearn.base [BaseEstimator ClassifierMixin RegressorMixin]
        sklearn.utils [Tags]
        sklearn.utils.validation [check-is-fitted]
        dtree.readers.estimators [checked class-weighted classes-of conformed from-arrays numbers-of validation-set weights-of]
        dtree.readers.table [Array Given])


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

(defn #^ Dataset examples-of
  [#^ BaseDTree estimator #^ Array X #^ Array y #^ Array sample-weight #^ Array sample-count #^ Attribute target]
  "The classes are declared, so that they keep scikit-learn's order."
  (setv [nominal keep ordered] (gfor given [estimator.nominal estimator.keep estimator.ordered] (if (is given None) #() given))
        data (from-arrays X y (weights-of sample-weight (len y)) nominal :keep keep :ordered ordered
                          :counts (weights-of sample-count (len y) "sample_count") :regress target.continuous))
  (replace data :target target :declared (| data.declared #{target.name})))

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
