"The passes over a tree's finished nodes."

(import collections.abc [Callable]
        functools [partial]
        dtree.data.dataset [Dataset]
        dtree.engine.method [Listener]
        dtree.engine.pruning.losses [impurity-of]
        dtree.engine.pruning.validation [reduce-errors referee-for]
        dtree.engine.training [Training]
        dtree.model.node [Node Path cut-back nodes])


(defn #^ None finish
  [#^ Node root #^ Training training #^ "Listener | None" listener #^ "Callable[[Dataset], Node]" regrow]
  "Prune `root`, cut it back to its budget of leaves, and smooth its estimates."
  (import dtree.engine.pruning.evidence [budget-loss weigh-evidence])
  (setv [data method] #(training.data training.method)
        pruning method.pruning
        tell (or listener (fn [_path _verdict] None)))
  (match pruning.name
    "reduced-error" (reduce-errors root (referee-for root data method) listener)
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
    (tell #() (keep-best root method.max-leaves
                         (partial (if method.weighs-evidence budget-loss impurity-of) :method method))))
  (when method.smoothing
    (import dtree.engine.pruning.smoothing [smooth])
    (tell #() (smooth root method))))

(defn #^ "dict[Node, Path]" paths-in [#^ Node root]
  (setv #^ "dict[Node, Path]" paths {root #()})
  (for [node (nodes root)  [branch child] (enumerate node.children)]
    (setv (get paths child) #(#* (get paths node) #(node.test branch))))
  paths)
