"Pruning before each split: by a chi-squared test, or on a validation set."

(import collections.abc [Callable]
        dtree.engine.flat [make-leaf]
        dtree.engine.frontier [Growth]
        dtree.engine.method [Listener]
        dtree.engine.nodes [stump]
        dtree.engine.pruning.significance [ChiSquared test-split]
        dtree.engine.pruning.validation [Referee Trial referee-for]
        dtree.model.node [Node Path leaf])


(defn #^ "Callable[[int], bool]" split-judge [#^ Growth growth #^ "Listener | None" listener]
  "A function that takes back a node's split, and says so, unless chi-squared or validation bears it out."
  (setv training growth.training
        pruning training.method.pruning
        #^ "dict[int, Path]" paths {0 #()}
        #^ "Referee | None" referee None)
  (defn #^ "ChiSquared | Trial" verdict-on [#^ Node found #^ Path path]
    (nonlocal referee)
    (when (is pruning.validation None)
      (return (test-split found pruning.significance)))
    ;; The root is judged first, and its tally is not known until then.
    (setv referee (or referee (referee-for (leaf found.tally) training.data training.method)))
    (.descend referee path found)
    (.try-change referee path (leaf found.tally) found))
  (defn #^ bool allows [#^ int node]
    (setv found (stump growth.tree node training)
          path (.pop paths node)
          verdict (verdict-on found path))
    (when listener
      (listener path verdict))
    (.update paths (gfor [branch child] (enumerate (.children growth node)) #(child #(#* path #(found.test branch)))))
    (when (not (get verdict 0))
      (make-leaf growth.tree node))
    (bool (get verdict 0)))
  allows)
