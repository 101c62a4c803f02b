"The examples that growth is handed: some rows left out, and weights as the method counts them."

(import dataclasses [replace]
        math [log2]
        operator [ne pos]
        dtree.data.dataset [Attribute Column Dataset spread]
        dtree.engine.arithmetic [each filled largest-size rows-where total]
        dtree.engine.costs [weighed-by-cost]
        dtree.engine.method [Method Pruning]
        dtree.model.node [tie-order]
        dtree.support.messages [DtreeError])

;; With fewer examples than this, `auto` cannot weigh evidence, and fits them instead.
(setv FEWEST-TO-JUDGE 30
      ;; The bits that growth lends each test.
      CREDIT 3.0
      ;; Past this, or below its inverse, a weight times a square would leave the range of floating point.
      LARGEST 1e90)


(defn #^ "tuple[Dataset, Method]" training-set [#^ Dataset data #^ Method method]
  "The examples to grow from, with the attributes of `data`, and `method` as it applies to so many."
  (setv data (weighed-by-cost data method))
  (when (= method.missing "drop")
    (setv data (complete-rows data)))
  (cond
    (not method.weighs-evidence) #(data method)
    (is-too-few data method) #((as-evidence data) (fitting method))
    True (let [weighed (as-evidence data)
               size (if (is weighed.weights None) (len data) (total pos weighed.weights))]
           #(weighed (._replace method :limits (._replace method.limits :credit (- CREDIT (surcharge size))))))))

(defn #^ Method for-parts-of [#^ Dataset whole #^ Method method]
  "`method` for folds that stand for the `whole`: they are judged if it is, however few they have."
  (if (is-too-few whole method) method (._replace method :fewest 0)))

(defn #^ None check-scale [#^ Dataset data #^ Method method]
  "Refuse targets or weights that the method's criterion could not square."
  (defn #^ None check [#^ Column column #^ str what]
    (let [size (largest-size column)]
      (when (and size (not (<= (/ LARGEST) size LARGEST)))
        (raise (DtreeError (+ f"the largest {what} is {size :.3g} in size, but must be from {(/ LARGEST) :g} to "
                              f"{LARGEST :g}; multiply or divide the column by a power of ten"))))))
  (when data.target.continuous
    (check data.classes f"value of {data.target.name !r}"))
  (when (and (is-not data.weights None) (in method.impurity ["gini" "squared-error"]) (not method.weighs-evidence))
    (check data.weights "weight")))

(defn #^ Dataset complete-rows [#^ Dataset data]
  (setv unknowns (filled data.classes 0))
  (for [column data.columns]
    (setv unknowns (each (fn [count value] (+ count (!= value value))) unknowns column)))
  (setv rows (rows-where (fn [count] (= count 0)) unknowns))
  (when (= (len rows) 0)
    (raise (DtreeError "every row has an unknown value, so --missing drop leaves none")))
  (.take data rows))

(defn #^ float surcharge [#^ float size]
  "The further bits that a test costs among so many examples: their tree has more nodes, and so more lucky tests."
  (* 2.0 (log2 (max 1.0 (/ size 12,000)))))

(defn #^ Dataset as-evidence [#^ Dataset data]
  "Weights that are not counts are scaled to add up to Kish's effective number of examples."
  (when (or (is data.weights None) (is data.weights data.counts))
    (return data))
  (setv weights (each (fn [weight target] (* weight (= target target))) data.weights data.classes)
        counts (if (is data.counts None) (filled weights 1.0) data.counts)
        whole (or (total pos weights) 1)
        squares (total (fn [weight count] (/ (** (/ weight whole) 2) (+ count (= count 0)))) weights counts))
  (if (total ne weights counts)
    (replace data :weights (each (fn [weight] (/ weight whole (or squares 1))) weights))
    data))

(defn #^ bool is-too-few [#^ Dataset data #^ Method method]
  (setv size 0.0)
  (for [[row target] (enumerate data.classes)
        :if (and (= target target) (or (is data.weights None) (get data.weights row)))]
    (+= size (if (is data.counts None) 1 (get data.counts row)))
    (when (>= size method.fewest)
      (return False)))
  (< size method.fewest))

(defn #^ Method fitting [#^ Method method]
  "`auto` for a few examples: tests are free, and all that help stay."
  (._replace method
             :limits (._replace method.limits :price 0.0 :min-leaf (* method.limits.min-leaf method.fixed-leaf))
             :pruning (if (= method.pruning.name "evidence") (Pruning) method.pruning)
             :collapses (!= method.impurity "squared-error")
             :smoothing (if (= method.impurity "squared-error") None #(0.1 0.0))))


(defn #^ Dataset in-sorted-order [#^ Dataset data]
  "`data` with the classes and values whose order nobody declared in order of name, not of their first rows."
  (defn #^ "tuple[Attribute, Column]" arranged [#^ Attribute attribute #^ Column column]
    (setv order (if (in attribute.name data.declared) [] (tie-order attribute.known "least")))
    (if (= order (list (range (len order))))
      #(attribute column)
      #((._replace attribute :values (tuple (gfor place order (get attribute.known place))))
        (spread (lfor [_ rank] (sorted (zip order (range (len order)) :strict True)) rank) column))))
  (setv [[target classes] #* pairs] (map arranged [data.target #* data.attributes] [data.classes #* data.columns]))
  (replace data :target target :classes classes
           :attributes (lfor [attribute _] pairs attribute) :columns (lfor [_ column] pairs column)
           :declared (frozenset [target.name #* data.names])))

(defn #^ "list[int]" hidden-attributes [#^ Dataset data #^ Method method]
  "The attributes that `method` never tests: the ids, if it tidies."
  (when (not method.tidies)
    (return []))
  (import dtree.data.ids [id-columns])
  (id-columns data))
