"What it costs to miss each class, and how growth takes that into account."

(import collections.abc [Mapping]
        dataclasses [replace]
        numbers [Real]
        dtree.data.dataset [Dataset]
        dtree.engine.arithmetic [scaled-by-code totals-by-code]
        dtree.engine.method [Method]
        dtree.support.messages [DtreeError position])


(defn #^ "tuple[float, ...]" costs-of [#^ object cost #^ Dataset data]
  "The cost of each class of `data`. `cost` is \"balanced\", or gives some classes theirs; the rest cost 1."
  (when data.target.continuous
    (raise (DtreeError "--cost is for classes, but the target is a number")))
  (when (isinstance cost Mapping)
    (return (given-costs cost data)))
  (when (!= cost "balanced")
    (raise (DtreeError f"--cost takes balanced, or classes and their costs, not {cost !r}")))
  (let [weights (class-weights data)
        even (/ (sum weights) (max 1 (sum (map bool weights))))]
    (tuple (gfor weight weights (if weight (/ even weight) 1.0)))))

(defn #^ "tuple[float, ...]" given-costs [#^ "Mapping[object, object]" given #^ Dataset data]
  (setv classes data.target.known
        costs (* [1.0] (len classes)))
  (for [[label amount] (.items given)]
    (when (not (and (isinstance amount Real) (< 0 (float amount) 1e100)))
      (raise (DtreeError f"--cost {label} must be a number above 0, not {amount !r}")))
    (setv place (if (in label classes) (.index classes label) (position (str label) (list (map str classes)) "class"))
          (get costs place) (float amount)))
  (tuple costs))

(defn #^ "list[float]" class-weights [#^ Dataset data]
  (totals-by-code data.weights data.classes (len data.target.known)))


(defn #^ "list[float]" cost-factors [#^ Dataset data #^ Method method]
  "Growth weighs each class by its cost, so that pruning counts what errors cost; the total weight stays.
  Evidence does not depend on costs, so a method that weighs it has no factors."
  (when (or (not method.costs) method.weighs-evidence)
    (return []))
  (setv weights (class-weights data)
        whole-cost (sum (gfor [cost weight] (zip method.costs weights :strict True) (* cost weight)))
        mean (/ whole-cost (or (sum weights) 1)))
  (lfor cost method.costs (/ cost (or mean 1))))

(defn #^ Dataset weighed-by-cost [#^ Dataset data #^ Method method]
  (let [factors (cost-factors data method)]
    (if factors (replace data :weights (scaled-by-code data.weights data.classes factors)) data)))
