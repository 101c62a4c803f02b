"The examples that growth is handed: some rows left out, and weights as the method counts them."

(import dataclasses [replace]
        math [isnan log2]
        operator [ne pos]
        dtree.data.dataset [Attribute Column Dataset as-list spread]
        dtree.engine.arithmetic [each filled total]
        dtree.engine.method [Method Pruning]
        dtree.model.node [tie-order]
        dtree.support.messages [DtreeError])

;; With fewer examples than this, `auto` cannot weigh evidence, and fits them instead.
(setv FEWEST-TO-JUDGE 30
      ;; The bits that growth lends each test.
      CREDIT 3.0)


(defn #^ "tuple[Dataset, Method]" training-set [#^ Dataset data #^ Method method]
  "The examples to grow from, with the attributes of `data`, and `method` as it applies to so many."
  (setv factors (cost-factors data method))
  (when factors
    (setv data (replace data :weights (lfor [weight factor] (zip (.weight-list data) (as-list (spread factors data.classes))
                                                                 :strict True)
                                            (if (isnan factor) weight (* weight factor))))))
  (when (= method.missing "drop")
    (setv data (.take data (lfor [place row] (enumerate (.rows data)) :if (not (any (map isnan row))) place)))
    (when (= (len data) 0)
      (raise (DtreeError "every row has an unknown value, so --missing drop leaves none"))))
  (cond
    (!= method.name "auto") #(data method)
    (is-too-few data) #((as-evidence data) (fitting method))
    True (let [weighed (as-evidence data)
               size (if (is weighed.weights None) (len data) (total pos weighed.weights))]
           #(weighed (._replace method :limits (._replace method.limits :credit (- CREDIT (surcharge size))))))))

(defn #^ float surcharge [#^ float size]
  "The further bits that a test costs among so many examples: their tree has more nodes, and so more lucky tests."
  (* 2.0 (log2 (max 1.0 (/ size 12,000)))))

(defn #^ "list[float]" cost-factors [#^ Dataset data #^ Method method]
  "Growth weighs each class by its cost, so that pruning counts what errors cost; the total weight stays.
  Evidence does not depend on costs, so `auto` has none."
  (when (or (not method.costs) (= method.name "auto"))
    (return []))
  (setv weights (class-weights data)
        mean (/ (sum (gfor [cost weight] (zip method.costs weights :strict True) (* cost weight))) (or (sum weights) 1)))
  (lfor cost method.costs (/ cost (or mean 1))))

(defn #^ "list[float]" class-weights [#^ Dataset data]
  (setv totals (* [0.0] (len data.target.known)))
  (for [[label weight] (zip (as-list data.classes) (.weight-list data) :strict True)  :if (= label label)]
    (+= (get totals (int label)) weight))
  totals)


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

(defn #^ bool is-too-few [#^ Dataset data]
  (setv size 0.0)
  (for [[row target] (enumerate data.classes)  :if (and (= target target) (or (is data.weights None) (get data.weights row)))]
    (+= size (if (is data.counts None) 1 (get data.counts row)))
    (when (>= size FEWEST-TO-JUDGE)
      (return False)))
  True)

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
  "The attributes that `method` never tests: for `auto`, the ids."
  (when (!= method.name "auto")
    (return []))
  (import dtree.data.ids [id-columns])
  (id-columns data))
