"Which columns mattered to a tree."

(import math [log2]
        dtree.model.model [Model]
        dtree.model.node [Node Tally nodes]
        dtree.model.words [aligned shown])


(defn #^ "dict[str, float]" importances [#^ Model model]
  "Each attribute's share of the information that the tree's tests gain, or of the squared error that they remove."
  (setv gained (if model.regresses error-removed information-gained)
        gains (* [0.0] (len model.attributes)))
  (for [node (nodes model.root)  :if node.children]
    (+= (get gains node.test.attribute) (gained node)))
  (let [total (or (sum gains) 1.0)]
    (dfor [attribute gain] (zip model.attributes gains :strict True) attribute.name (/ gain total))))

(defn #^ float information-gained [#^ Node node]
  (defn #^ float bits [#^ Tally tally]
    (let [total (sum tally)]
      (sum (gfor weight tally  :if (> weight 0)  (* weight (- (log2 total) (log2 weight)))))))
  (max 0.0 (- (bits node.tally) (sum (gfor child node.children (bits child.tally))))))

(defn #^ float error-removed [#^ Node node]
  "From the spreads, which are the examples' own even where the nodes' numbers are estimates."
  (max 0.0 (- (* node.weight (** node.spread 2)) (sum (gfor child node.children (* child.weight (** child.spread 2)))))))

(defn #^ str importance-text [#^ Model model]
  "The columns that the tree tests, the most important first."
  (let [ranked (sorted (.items (importances model)) :key (fn [entry] (- (get entry 1))))
        rows (lfor [name share] ranked  :if (in name model.tested)  [(shown name) f"{share :6.1%}"])
        measure (if model.regresses "squared error removed" "information gained")]
    (if rows
      (.join "\n" [f"Columns by their share of the {measure}:" "" #* (aligned rows)])
      "The tree tests no column.")))
