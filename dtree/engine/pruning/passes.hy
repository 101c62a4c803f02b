"Running the kind of pruning that a method has, and telling a listener of each decision."

(import array [array]
        collections.abc [Callable]
        functools [partial]
        heapq [heappop heappush]
        typing [NamedTuple]
        dtree.data.dataset [Dataset]
        dtree.engine.flat [first-child make-leaf split-at]
        dtree.engine.frontier [Growth]
        dtree.engine.method [Listener Method]
        dtree.engine.nodes [stump test-of]
        dtree.engine.pruning.losses [impurity-of loss-of]
        dtree.engine.pruning.pessimistic [Estimates Pruner collapse divide prune]
        dtree.engine.pruning.validation [Referee reduce-errors]
        dtree.engine.records [Cases]
        dtree.engine.training [Training]
        dtree.model.node [Node Path cut-back leaf nodes tie-order]
        dtree.support.threads [in-threads])


(defclass Collapse [NamedTuple]
  "The training errors of a leaf, and of the subtree whose place it took."
  #^ float as-leaf
  #^ float as-tree)


;;; Before each split

(defn #^ "Callable[[int], bool]" split-judge [#^ Growth growth #^ "Listener | None" listener]
  "A function that takes back a node's split, and says so, unless chi-squared or validation bears it out."
  (import dtree.engine.pruning.significance [test-split])
  (setv training growth.training
        pruning training.method.pruning
        #^ "dict[int, Path]" paths {0 #()}
        referees [])
  (defn #^ bool allows [#^ int node]
    (setv found (stump growth.tree node training)
          path (.pop paths node))
    (if pruning.validation
      (do (when (not referees)
            (.append referees (referee (leaf found.tally) training.data training.method)))
          (.descend (get referees 0) path found)
          (setv verdict (.try-change (get referees 0) path (leaf found.tally) found)))
      (setv verdict (test-split found pruning.significance)))
    (when listener
      (listener path verdict))
    (.update paths (gfor [branch child] (enumerate (.children growth node)) #(child #(#* path #(found.test branch)))))
    (when (not (get verdict 0))
      (make-leaf growth.tree node))
    (bool (get verdict 0)))
  allows)

(defn #^ Referee referee [#^ Node root #^ Dataset data #^ Method method]
  (assert method.pruning.validation)
  (Referee method.pruning.validation root (tie-order data.target.known (or method.class-tie "first")) method.limits.epsilon))


;;; On the flat tree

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
            (.inv-cdf (NormalDist) (- 1 (min confidence 0.5))) training.method.limits.epsilon training.complete training.domain
            (get (.work-space training) 1)))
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
    (for [[child part] (zip (.children growth node) (if (.children growth node) (.run training divide cases node pruner) [])
                            :strict True)
          :if (.children growth child)]
      (heappush parts #((- (.size-of training part)) child part))))
  (sorted parts))


;;; On the finished nodes

(defn #^ None finish
  [#^ Node root #^ Training training #^ "Listener | None" listener #^ "Callable[[Dataset], Node]" regrow]
  "Prune `root`, cut it back to its budget of leaves, and smooth its estimates."
  (import dtree.engine.pruning.evidence [budget-loss weigh-evidence])
  (setv [data method] #(training.data training.method)
        pruning method.pruning
        tell (or listener (fn [_path _verdict] None)))
  (match pruning.name
    "reduced-error" (reduce-errors root (referee root data method) listener)
    "cost-complexity" (do (import dtree.engine.folds [rounds]
                                  dtree.engine.pruning.complexity [prune-weakest])
                          (setv folds (if (and root.children (is pruning.alpha None)) (rounds data None 0) []))
                          (tell #() (prune-weakest root pruning.alpha (gfor [kept held] folds #((regrow kept) held))
                                                   method.limits.epsilon)))
    "evidence" (let [paths (if listener (paths-in root) {})]
                 (for [[node evidence] (.items (weigh-evidence root training.domain))]
                   (tell (.get paths node #()) evidence)
                   (when (not evidence.kept)
                     (cut-back node)))))
  (when method.max-leaves
    (import dtree.engine.pruning.budget [keep-best])
    (tell #() (keep-best root method.max-leaves (partial (if (= method.name "auto") budget-loss impurity-of) :method method))))
  (when method.smoothing
    (import dtree.engine.pruning.smoothing [smooth])
    (tell #() (smooth root method))))

(defn #^ "dict[Node, Path]" paths-in [#^ Node root]
  (setv #^ "dict[Node, Path]" paths {root #()})
  (for [node (nodes root)  [branch child] (enumerate node.children)]
    (setv (get paths child) #(#* (get paths node) #(node.test branch))))
  paths)
