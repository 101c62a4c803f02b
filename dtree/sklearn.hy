"The learner as a scikit-learn classifier."

(import dataclasses [replace]
        importlib.util [find-spec]
        typing [Any Self]
        dtree.data.dataset [Attribute encode]
        dtree.engine.representations [expect-refits predictions]
        dtree.engine.methods [USED-BY named]
        dtree.learner.scores [bits bits-required]
        dtree.support.messages [DtreeError]
        dtree.model.node [nodes]
        dtree.api [learn])

(when (not (find-spec "sklearn"))
  (raise (ModuleNotFoundError "dtree.sklearn needs scikit-learn: install dtree with its extra `sklearn`")))

(import numpy :as np
        sklearn.base [BaseEstimator ClassifierMixin]
        sklearn.utils.multiclass [check-classification-targets]
        sklearn.utils.validation [check-array check-consistent-length check-is-fitted column-or-1d validate-data]
        dtree.readers.features [from-arrays]
        dtree.readers.read [conform])


(defclass DTreeClassifier [ClassifierMixin BaseEstimator]
  "A decision tree that takes text, categories, booleans and nulls as they are.

  The parameters are those of `dtree.learn`, and None leaves one as the method has it.
  `nominal` lists numeric columns that hold codes, by name, position or mask. After `fit`,
  `tree_` is the `dtree.Tree`, to print, draw, save or export."

  (defn #^ None __init__
    [self #^ str [method "auto"]
     *
     #^ (| int None) [max-depth None] #^ (| float None) [min-weight None]
     #^ (| str None) [prune None] #^ (| float None) [confidence None] #^ (| float None) [significance None]
     #^ Any [nominal None] #^ (| int None) [n-jobs None]]
    (setv self.method method  self.max-depth max-depth  self.min-weight min-weight
          self.prune prune  self.confidence confidence  self.significance significance
          self.nominal nominal  self.n-jobs n-jobs))

  (defn #^ Self fit [self #^ Any X #^ Any y #^ Any [sample-weight None]]
    "A weight counts as so many examples. Weights that average below 1, as boosting gives, are scaled up to that."
    (setv X (._table self X True)
          [classes codes] (classes-of y))
    (check-consistent-length X codes)
    (expect-refits (named self.method))
    (setv data (from-arrays X codes (weights-of sample-weight codes) (if (is self.nominal None) #() self.nominal))
          pruning (or self.prune (. (named self.method) pruning name))
          self.classes_ classes
          target (Attribute (str (or (getattr y "name" None) "class")) (tuple (.tolist classes)))
          self.tree_ (learn (replace data :target target)
                            :method self.method :max-depth self.max-depth :min-weight self.min-weight
                            :prune self.prune :n-jobs self.n-jobs :quiet True :task "classify"
                            ;; A grid may well set an option that its kind of pruning has no use for.
                            #** (dfor option ["confidence" "significance"]
                                      :if (in pruning (get USED-BY option))
                                      option (getattr self option))))
    self)

  (defn #^ Any predict [self #^ Any X]
    (let [codes (predictions-for self X False)]
      (get self.classes_ codes)))

  (defn #^ Any predict-proba [self #^ Any X]
    (predictions-for self X True))

  (defn #^ Any predict-log-proba [self #^ Any X]
    (with [(np.errstate :divide "ignore")]
      (return (np.log (.predict-proba self X)))))

  (defn [property] #^ Any feature-importances_ [self]
    "Each feature's part of the information that the tree's tests gain."
    (check-is-fitted self)
    (setv gains (np.zeros self.n-features-in_))
    (for [node (nodes self.tree_.root)  :if node.children]
      (+= (get gains node.test.attribute)
          (max 0.0 (- (bits node.tally 0.0) (bits-required (lfor child node.children child.tally) 0.0)))))
    (/ gains (or (.sum gains) 1)))

  (defn #^ int get-n-leaves [self]
    (check-is-fitted self)
    self.tree_.leaves)

  (defn #^ int get-depth [self]
    (check-is-fitted self)
    self.tree_.depth)

  (defn #^ Any _table [self #^ Any X #^ bool fitting]
    "`X` checked as scikit-learn expects, with a frame's columns left as they are."
    (setv is-frame (hasattr X "columns"))
    (when (and is-frame (not (all X.shape)))
      (raise (DtreeError f"the frame has no rows or no columns: its shape is {X.shape}")))
    (validate-data self (if (isinstance X #(list tuple np.ma.MaskedArray)) (as-array X) X) :reset fitting :skip-check-array is-frame
                   #** (if is-frame {} {"dtype" None  "ensure_all_finite" "allow-nan"})))

  (defn #^ Any __sklearn-tags__ [self]
    (setv tags (.__sklearn-tags__ (super))
          tags.input-tags.allow-nan True
          tags.input-tags.string True)
    tags))


(defn #^ Any as-array [#^ Any rows]
  "Lists as an array. Where there is text, numbers stay numbers. Masked cells are unknown."
  (when (isinstance rows np.ma.MaskedArray)
    (return (if (= rows.dtype.kind "f") (.filled rows np.nan) (np.array (.tolist rows) object))))
  (let [array (np.asarray rows)]
    (if (in array.dtype.kind "US") (np.asarray rows object) array)))

(defn #^ (get tuple #(Any Any)) classes-of [#^ Any y]
  "The classes in ascending order, and each example's place among them."
  (when (is y None)
    (raise (ValueError "DTreeClassifier requires y to be passed, but the target y is None")))
  (setv labels (column-or-1d y :warn True)
        [distinct places] (if (= labels.dtype object) (first-met labels) (np.unique labels :return-inverse True)))
  ;; NaN is not equal to itself, and pandas' NA does not say.
  (when (any (gfor label (.tolist distinct) (or (is label None) (!= (str (= label label)) "True"))))
    (raise (DtreeError "Input y contains NaN or None: drop the rows that have no class")))
  ;; Three of each, or scikit-learn would warn that so many distinct labels look like a regression.
  (check-classification-targets (np.repeat (check-array distinct :ensure-2d False :dtype None) 3))
  (setv [classes ranks] (np.unique distinct :return-inverse True))
  #(classes (get ranks places)))

(defn #^ Any first-met [#^ Any labels]
  "As `unique`, but unsorted: sorting Python's objects is slow."
  (let [[distinct places] (encode (.tolist labels) [])]
    #((np.array distinct object) places)))

(defn #^ Any weights-of [#^ Any sample-weight #^ Any codes]
  (when (is sample-weight None)
    (return None))
  (setv weights (check-array (if (np.isscalar sample-weight) (np.full (len codes) sample-weight) sample-weight)
                             :ensure-2d False :dtype float :ensure-non-negative True :input-name "sample_weight"))
  (when (!= weights.shape codes.shape)
    (raise (DtreeError f"sample_weight has the shape {weights.shape}, but there are {(len codes)} examples")))
  (when (not (.any weights))
    (raise (DtreeError "sample_weight is zero for every example")))
  (/ weights (min 1.0 (.mean (get weights (> weights 0))))))

(defn #^ Any predictions-for [#^ DTreeClassifier estimator #^ Any X #^ bool with-chances]
  (check-is-fitted estimator)
  (setv X (._table estimator X False)
        attributes estimator.tree_.attributes)
  ;; Where scikit-learn has no names to check, columns go by position.
  (when (and (hasattr X "columns") (not (hasattr estimator "feature_names_in_")))
    (setv attributes (lfor [attribute name] (zip attributes X.columns :strict True)
                           (._replace attribute :name (str name)))))
  (setv unused (sfor [own attribute] (zip estimator.tree_.attributes attributes :strict True)
                     :if (in own.name estimator.tree_.untested)
                     attribute.name))
  (np.asarray (predictions estimator.tree_ (conform X attributes :unused unused :reading estimator.tree_.reading) with-chances estimator.n-jobs)))
