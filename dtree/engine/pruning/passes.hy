"Running C4.5's two passes over the flat tree, in threads, and telling a listener of each decision."

(import array [array]
        heapq [heappop heappush]
        typing [NamedTuple]
        dtree.engine.flat [first-child split-at]
        dtree.engine.frontier [Growth]
        dtree.engine.method [Listener]
        dtree.engine.nodes [stump test-of]
        dtree.engine.pruning.losses [loss-of]
        dtree.engine.pruning.pessimistic [Estimates Pruner collapse divide prune]
        dtree.engine.records [Cases]
        dtree.model.node [Path]
        dtree.support.threads [in-threads])


(defclass Collapse [NamedTuple]
  "The training errors of a leaf, and of the subtree whose place it took."
  #^ float as-leaf
  #^ float as-tree)


(defn #^ None c45-passes [#^ Growth growth #^ "Listener | None" listener]
  (setv training growth.training
        errors (.floats training growth.size))
  (when training.method.collapses
    (setv inner (sfor node (range (if listener growth.size 0)) :if (.children growth node) node))
    (.run training collapse growth.tree growth.size training.width errors)
    (setv #^ "list[tuple[int, Path]]" stack [#(0 #())])
    (while (and listener stack)
      (setv [node path] (.pop stack)
            found (stump growth.tree node training))
      (when (and (in node inner) (not found.children))
        (listener path (Collapse (loss-of found) (float (get errors node)))))
      (.extend stack (reversed (lfor [branch child] (enumerate (.children growth node))
                                     #(child #(#* path #(found.test branch))))))))
  (when (= training.method.pruning.name "pessimistic")
    (prune-pessimistically growth errors listener)))

(defn #^ None prune-pessimistically [#^ Growth growth #^ "list[float]" expected #^ "Listener | None" listener]
  "Threads each prune whole subtrees, and then one prunes the top of the tree."
  (import statistics [NormalDist])
  (setv [training tree] #(growth.training growth.tree)
        ;; J48 holds its confidence in 32 bits.
        confidence (get (array "f" [(max training.method.pruning.confidence 1e-12)]) 0)
        done (.ints training growth.size)
        root (.unsorted-root training))
  (defn #^ Pruner pruner []
    (Pruner tree expected done (.floats training training.width) confidence
            (.inv-cdf (NormalDist) (- 1 (min confidence 0.5))) training.method.limits.epsilon training.complete
            training.domain (get (.work-space training) 1)))
  (defn #^ None prune-part [#^ "tuple[int, int, Cases]" part]
    (.run training prune (get part 2) (get part 1) (pruner) training.nothing None)
    (setv (get done (get part 1)) 1))
  (defn #^ None tell [#^ "list[int]" line #^ Estimates estimates]
    (assert listener)
    (listener (tuple (gfor [node child] (zip line (cut line 1 None) :strict False)
                           #((test-of (split-at tree node) tree.members) (- child (first-child tree node)))))
              estimates))
  (when (> training.threads 1)
    (in-threads prune-part (subtrees growth root (pruner) (* 4 training.threads)) training.threads))
  (.run training prune root 0 (pruner) training.nothing (if listener tell None))
  None)

(defn #^ "list[tuple[int, int, Cases]]" subtrees [#^ Growth growth #^ Cases root #^ Pruner pruner #^ int count]
  "About `count` subtrees that hold the tree's work between them, the largest first, each with its node and cases."
  (setv training growth.training
        parts [#(0 0 root)])
  (for [_ (range count)  :if parts]
    (setv [_ node cases] (heappop parts))
    (for [[child part] (zip (.children growth node)
                            (if (.children growth node) (.run training divide cases node pruner) [])
                            :strict True)
          :if (.children growth child)]
      (heappush parts #((- (.size-of training part)) child part))))
  (sorted parts))
