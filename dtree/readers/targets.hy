"An estimator's y and its weights, checked as scikit-learn expects."

(import collections.abc [Mapping]
        numpy :as np
        sklearn.utils.class-weight [compute-class-weight]
        sklearn.utils.multiclass [check-classification-targets]
        sklearn.utils.validation [check-array column-or-1d]
        dtree.data.dataset [encode]
        dtree.readers.table [Array]
        dtree.support.messages [DtreeError])

;; Whole numbers from 0 to this are told apart by counting, which is many times quicker than sorting.
(setv MOST-COUNTED 1000)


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
  "The classes in ascending order, and each example's place among them."
  (setv labels (as-column y))
  (when (and (in labels.dtype.kind "biu") (len labels) (>= (.min labels) 0) (<= (.max labels) MOST-COUNTED))
    (setv numbers (.astype labels np.intp :copy False)
          present (> (np.bincount numbers) 0))
    (return #((.astype (np.flatnonzero present) labels.dtype)
              (if (.all present) numbers (.take (- (np.cumsum present) 1) numbers)))))
  (setv [distinct places] (if (= labels.dtype object) (first-met labels) (np.unique labels :return-inverse True)))
  ;; NaN is not equal to itself, and pandas' NA does not say.
  (when (any (gfor label (.tolist distinct) (or (is label None) (!= (str (= label label)) "True"))))
    (raise (DtreeError "Input y contains NaN or None: drop the rows that have no class")))
  ;; Three of each, or scikit-learn would warn that so many distinct labels look like a regression.
  (check-classification-targets (np.repeat (check-array distinct :ensure-2d False :dtype None) 3))
  (setv [classes ranks] (np.unique distinct :return-inverse True))
  #(classes (get ranks places)))

(defn #^ "tuple[Array, list[float]]" first-met [#^ Array labels]
  "As `unique`, but unsorted: sorting Python's objects is slow."
  (let [[distinct places] (encode (.tolist labels) [])]
    #((np.array distinct object) places)))


(defn #^ Array weights-of [#^ Array sample-weight #^ int size]
  (when (is sample-weight None)
    (return None))
  (setv weights (check-array (if (np.isscalar sample-weight) (np.full size sample-weight) sample-weight)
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
