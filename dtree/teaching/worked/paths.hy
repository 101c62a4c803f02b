"The way to a node, in words."

(import dtree.data.dataset [Dataset]
        dtree.model.model [Visit lineage]
        dtree.model.node [Path]
        dtree.model.words [conditions])


(defn #^ Path way-to [#^ Visit visit]
  (tuple (gfor each (lineage visit) :if each.parent #(each.parent.node.test each.branch))))

(defn #^ "list[str]" path-text [#^ Dataset data #^ Path path]
  (lfor [test branch] path (get (conditions data.attributes test) branch)))

(defn #^ str place-name [#^ "list[str]" path]
  (cond (not path) "the root"
        (> (len path) 12) (.join ", " [#* (cut path 3) "..." #* (cut path -8 None)])
        True (.join ", " path)))
