"From a data set and a method to a model: the passes before growth, growth, and the passes after it."

(eval-when-compile
  (require dtree.engine.macros [cut-of]))
(import collections.abc [Callable]
        functools [cached-property partial]
        typing [NamedTuple]
        dtree.data.dataset [Dataset]
        dtree.engine.flat [split-at]
        dtree.engine.frontier [Growth grow-all]
        dtree.engine.method [Listener Method Stage]
        dtree.engine.nodes [collect with-neat-cut]
        dtree.engine.representations [on-quicker]
        dtree.engine.training [Training]
        dtree.model.model [Model non-flags]
        dtree.model.node [Node Path nodes]
        dtree.support.messages [DtreeError])


(defclass Fitted [NamedTuple]
  #^ Model model
  ;; Whether the tree had a test before it was pruned, and that tree if there was a listener.
  #^ bool split
  #^ "Node | None" grown)

(defclass Fitting []
  "A grown tree, for the passes after growth to change: as its `growth` has it, or from the `root` of its nodes."

  (defn #^ None __init__ [self #^ Dataset examples #^ Method method #^ "int | None" n-jobs #^ "Listener | None" listener]
    (setv needs-lists (and (bool listener) (any (gfor step method.passes step.reports-on-lists)))
          self.growth (on-quicker examples method n-jobs needs-lists (partial grown :listener listener))
          self.data examples  self.method method  self.n-jobs n-jobs  self.listener listener))

  (defn #^ Node nodes [self]
    (collect self.growth.tree self.growth.size self.growth.training))

  (defn [cached-property] #^ Node root [self]
    (setv root (.nodes self))
    (when (= root.weight 0)
      (raise (DtreeError f"there are no examples to learn from: no row has a value for {self.data.target.name !r}")))
    (when (<= root.weight self.method.limits.epsilon)
      (raise (DtreeError (+ f"the weights add up to {(float root.weight) :.3g}, which method {self.method.name} takes "
                            "for no examples at all; divide them by their mean"))))
    root)

  (defn #^ None tell [self #^ object verdict #^ Path [path #()]]
    (when self.listener
      (self.listener path verdict)))

  (defn #^ Node regrow [self #^ Dataset examples]
    "The unpruned tree of other examples, which have been prepared as these have."
    (.nodes (Fitting examples self.method self.n-jobs None))))


(defn #^ "tuple[Dataset, Method]" training-set [#^ Dataset data #^ Method method]
  "The examples to grow from, with the attributes of `data`, and `method` as it applies to them."
  (for [step [#* method.before #* method.unknowns.before]]
    (setv [data method] (.prepare step data method)))
  #(data method))

(defn #^ Fitted fit [#^ Dataset data #^ Method method #^ "int | None" [n-jobs None] #^ "Listener | None" [listener None]]
  "Learn from `data`, as `prepare` gave it with `method`. A `listener` hears each decision about pruning."
  (setv fitting (Fitting #* (training-set data method) n-jobs listener)
        split (bool (.children fitting.growth 0))
        unpruned (if listener (.nodes fitting) None))
  (for [step fitting.method.passes]
    (.run step fitting))
  (for [before method.before]
    (.restore before fitting.root data method))
  (Fitted (Model data.attributes data.target fitting.root :method method.name :pruning method.pruning.name
                 :epsilon method.limits.epsilon :reading data.reading :class-tie (or method.class-tie "first")
                 :costs method.costs :smoothed (any (gfor step method.passes (= step.stage Stage.ESTIMATE)))
                 :flags (if method.names-flags (flags-in fitting.root data) #()))
          split unpruned))

(defn #^ "tuple[int, ...]" flags-in [#^ Node root #^ Dataset data]
  (tuple (gfor place (sorted (sfor node (nodes root) :if (= node.test.cut 0) (int node.test.attribute)))
               :if (and (= (. data attributes [place] kind) "number") (not (non-flags (get data.columns place))))
               place)))

(defn #^ Growth grown [#^ Training training #^ "Callable[[], None]" between-batches #^ "Listener | None" listener]
  (setv growth (Growth training between-batches))
  (when (not (any (gfor step training.method.passes (.grow step growth listener))))
    (grow-all growth))
  (when (any (gfor attribute training.data.attributes (!= attribute.kind "number")))
    (for [node (range growth.size)  :if (.children growth node)  :setv split (split-at growth.tree node)]
      (setv (cut-of growth.tree node) (. (with-neat-cut split (get training.data.attributes split.attribute)) cut))))
  growth)
