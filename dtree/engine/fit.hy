"From a data set and a method to a model: grow, then prune."

(import collections.abc [Callable]
        functools [partial]
        typing [NamedTuple]
        dtree.data.dataset [Dataset]
        dtree.engine.costs [cost-factors]
        dtree.engine.flat [first-child put-split split-at]
        dtree.engine.frontier [Growth grow-all grow-best-first grow-if-allowed]
        dtree.engine.method [Listener Method]
        dtree.engine.nodes [collect stump with-neat-cut]
        dtree.engine.preparation [training-set]
        dtree.engine.pruning.losses [impurity-of]
        dtree.engine.representations [on-quicker]
        dtree.engine.training [Training]
        dtree.model.model [Model]
        dtree.model.node [Node nodes]
        dtree.support.messages [DtreeError])

;; For a budget of leaves, the tree first grows to so many times as many, but to at most so many more.
(setv SURPLUS-TIMES 8
      MOST-SURPLUS 128)


(defclass Fitted [NamedTuple]
  #^ Model model
  ;; Whether the tree had a test before it was pruned, and that tree if there was a listener.
  #^ bool split
  #^ "Node | None" grown)


(defn #^ Fitted fit [#^ Dataset data #^ Method method #^ "int | None" [n-jobs None] #^ "Listener | None" [listener None]]
  "Learn from `data`, as `prepare` gave it with `method`. A `listener` hears each decision about pruning."
  (setv [examples method] (training-set data method)
        growth (on-quicker examples method n-jobs (and (bool listener) (= method.pruning.name "pessimistic"))
                           (partial grown :listener listener))
        split (bool (.children growth 0))
        unpruned (if listener (collect growth.tree growth.size growth.training) None))
  (when (or method.collapses (= method.pruning.name "pessimistic"))
    (import dtree.engine.pruning.passes [c45-passes])
    (c45-passes growth listener))
  (setv root (collect growth.tree growth.size growth.training))
  (when (= root.weight 0)
    (raise (DtreeError f"there are no examples to learn from: no row has a value for {data.target.name !r}")))
  (when (<= root.weight method.limits.epsilon)
    (raise (DtreeError (+ f"the weights add up to {(float root.weight) :.3g}, which method {method.name} takes for "
                          "no examples at all; divide them by their mean"))))
  (when (or (!= method.pruning.name "none") method.max-leaves method.smoothing)
    (import dtree.engine.pruning.finish [finish])
    (finish root growth.training listener (partial unpruned-root :method method :n-jobs n-jobs)))
  (setv factors (cost-factors data method))
  (for [node (if factors (nodes root) [])]
    (setv node.tally (lfor [weight factor] (zip node.tally factors :strict True) (/ weight factor))))
  (Fitted (Model data.attributes data.target root :method method.name :pruning method.pruning.name
                 :epsilon method.limits.epsilon :reading data.reading :class-tie (or method.class-tie "first")
                 :costs method.costs)
          split unpruned))

(defn #^ Node unpruned-root [#^ Dataset examples #^ Method method #^ "int | None" n-jobs]
  (let [growth (on-quicker examples method n-jobs False grown)]
    (collect growth.tree growth.size growth.training)))

(defn #^ Growth grown [#^ Training training #^ "Callable[[], None]" between-stints #^ "Listener | None" [listener None]]
  (setv growth (Growth training)
        method training.method)
  (cond
    (in method.pruning.name ["chi-squared" "pre"])
      (do (import dtree.engine.pruning.early [split-judge])
          (grow-if-allowed growth (split-judge growth listener)))
    method.max-leaves
      (grow-best-first growth (partial worth growth)
                       (min (* SURPLUS-TIMES method.max-leaves) (+ method.max-leaves MOST-SURPLUS)))
    True (grow-all growth between-stints))
  (when (any (gfor attribute training.data.attributes (!= attribute.kind "number")))
    (for [node (range growth.size)  :if (.children growth node)  :setv split (split-at growth.tree node)]
      (put-split growth.tree node (with-neat-cut split (get training.data.attributes split.attribute))
                 split.start (first-child growth.tree node))))
  growth)

(defn #^ float worth [#^ Growth growth #^ int node]
  "The impurity that the split at `node` takes away, to twelve digits, so that rounding decides nothing."
  (let [found (stump growth.tree node growth.training)
        method growth.training.method]
    (float (format (- (impurity-of found method) (sum (gfor child found.children (impurity-of child method)))) ".11e"))))
