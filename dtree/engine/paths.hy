"Where many rows go in a tree. Nodes have scikit-learn's ids here: from 0 at the root, parents first."

(import itertools [accumulate chain]
        operator [itemgetter]
        dtree.data.dataset [Column Dataset]
        dtree.engine.representations [leaf-numbers]
        dtree.model.model [Model Visit lineage]
        dtree.model.node [Node nodes]
        dtree.model.predict [reach])


(defn #^ Column group-key [#^ Column number #^ Column row]
  "What rows that end alike have in common. One that is shared among nodes has the number 0, and is like no other."
  (- number (* row (= number 0))))

(defn #^ "tuple[Column, Column]" gathered [#^ Column numbers]
  "Given each row's leaf number: a row of each group that ends alike, and each row's group."
  (when (isinstance numbers list)
    (setv keys (list (map group-key numbers (range (len numbers))))
          rows (dfor [row key] (enumerate keys) key row)
          places (dfor [place key] (enumerate rows) key place))
    (return #((list (.values rows)) (lfor key keys (get places key)))))
  (import numpy)
  (let [[_ firsts groups] (numpy.unique (group-key numbers (numpy.arange (len numbers)))
                                        :return-index True :return-inverse True)]
    #(firsts groups)))

(defn #^ "tuple[list[list[tuple[Visit, float]]], Column]" ends [#^ Model model #^ Dataset data #^ "int | None" n-jobs]
  "The nodes at which each group ends, with their shares; and each row's group."
  (let [[firsts groups] (gathered (leaf-numbers model data n-jobs))]
    #((lfor row (.rows (.take data firsts)) (list (reach model.root row model.epsilon))) groups)))

(defn #^ "dict[Node, int]" node-ids [#^ Model model]
  (dfor [number node] (enumerate (nodes model.root)) node number))

(defn #^ Column leaf-ids [#^ Model model #^ Dataset data #^ "int | None" n-jobs]
  "The node at which each row ends or, if it is shared among several, the one with the greatest share."
  (import numpy)
  (setv ids (node-ids model)
        [found groups] (ends model data n-jobs))
  (numpy.take (lfor shares found  :setv [end _] (max shares :key (itemgetter 1))  (get ids end.node)) groups))

(defn #^ Column path-matrix [#^ Model model #^ Dataset data #^ "int | None" n-jobs]
  "A sparse matrix of rows by nodes, with 1 where some share of the row reaches the node."
  (import scipy.sparse [csr-matrix])
  (setv ids (node-ids model)
        [found groups] (ends model data n-jobs)
        paths (lfor shares found (sorted #{0 #* (gfor [end _] shares  visit (lineage end)  (get ids visit.node))}))
        starts (list (accumulate (map len paths) :initial 0)))
  (get (csr-matrix #((* [1] (get starts -1)) (list (chain #* paths)) starts) #((len paths) (len ids))) groups))
