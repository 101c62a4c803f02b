"What a finished node costs as a leaf."

(import dtree.engine.method [Method]
        dtree.model.node [Node])


(defn #^ float impurity-of [#^ Node node #^ Method method]
  "By the method's criterion, times the node's weight."
  (if (= method.impurity "squared-error")
    (loss-of node)
    (method.criterion.impurity (list node.tally) (len node.tally) node.weight 0.0)))

(defn #^ float loss-of [#^ Node node]
  "Its training errors, or its squared error."
  (+ (- node.weight (max node.tally)) (* node.weight node.spread node.spread)))
