"Which trees are right under a method, and most of all under one that cuts its tree back."

(import heapq [heappop heappush]
        itertools [count]
        math [inf]
        dtree.data.dataset [Dataset]
        dtree.engine.fit [fit]
        dtree.engine.inspection [OpenNode open-root]
        dtree.engine.method [Method]
        dtree.engine.nodes [impurity-of loss-of]
        dtree.engine.pruning.complexity [WeakestLinks]
        dtree.engine.records [Stop]
        dtree.methods.pruning [CostComplexity]
        dtree.model.model [Visit]
        dtree.model.node [TIE Test distribution]
        dtree.support.walk [Walk walk]
        dtree.teaching.grading.choices [Moves Rules Size best-moves margin])

(setv ;; Once so many nodes have been priced, only the first of tied tests is followed below the others.
      MOST-PRICED 20,000
      ;; A sum of losses may be off by this share of itself, from rounding alone.
      ROUNDING 1e-12)


(defn #^ Rules rules-for [#^ Dataset data #^ Method method]
  (cond
    (not method.leaves-ties-open) (LearnersTree data method)
    method.max-leaves (LeafBudget data method)
    (isinstance method.pruning CostComplexity) (LeafPrice (alpha-of data method method.pruning.alpha))
    True (Rules)))

(defn #^ float alpha-of [#^ Dataset data #^ Method method #^ "float | None" given]
  "The price of a leaf: as given, or as the learner's cross-validation chooses it."
  (setv #^ "list[object]" verdicts [])
  (when (is given None)
    (fit data method :listener (fn [_path verdict] (.append verdicts verdict))))
  (next (gfor verdict verdicts :if (isinstance verdict WeakestLinks) verdict.alpha) (or given 0.0)))


(defclass GainOptional [Rules]
  "Where the best test gains nothing, it ties with a leaf. The method itself must not stop there."

  (defn #^ Moves moves [self #^ OpenNode node]
    (+ (best-moves node) (if (and node.splits (<= (. node winners [0] gain) (margin node))) [None] []))))


(defclass LearnersTree [Rules]
  "Only the learner's own tree."

  (defn #^ None __init__ [self #^ Dataset data #^ Method method]
    (setv self.model (. (fit data method) model)
          #^ "dict[OpenNode, Visit]" self.visits {}))

  (defn #^ Visit visit [self #^ OpenNode node]
    (when (not-in node self.visits)
      (setv (get self.visits node)
            (if node.parent
              (let [above (.visit self node.parent)
                    branch (get node.path -1 1)]
                (Visit (get above.node.children branch) above branch (len node.path)))
              (Visit self.model.root None 0 0))))
    (get self.visits node))

  (defn #^ Moves moves [self #^ OpenNode node]
    (let [own (. (.visit self node) node)]
      [(if own.children own.test None)]))

  (defn #^ "list[int]" classes [self #^ OpenNode node]
    (if self.model.regresses [] [(.class-at self.model (.visit self node))]))

  (defn #^ float mean [self #^ OpenNode node]
    (get (distribution (. (.visit self node) node)) 0)))


(defclass LeafPrice [Rules]
  "Cost-complexity pruning of any tree that the ties allow. A test stays if its subtree costs less than a leaf."

  (defn #^ None __init__ [self #^ float alpha]
    (setv self.alpha alpha  self.price 0.0  self.margin 0.0
          #^ "dict[object, tuple[float, float]]" self.known {}))

  (defn #^ Moves moves [self #^ OpenNode node]
    (when (not node.parent)
      (setv self.price (* self.alpha node.leaf.weight)
            self.margin (* TIE self.price)))
    (setv moves (best-moves node)
          costs (lfor move moves (walk (.move-costs self node move)))
          limit (.limit self node))
    [#* (gfor [move [least _]] (zip moves costs :strict True) :if (< least limit) move)
     #* (if (any (gfor [_ most] costs (>= most limit))) [None] [])])

  (defn #^ bool keeps [self #^ OpenNode node #^ Size size]
    (< (+ size.loss (* self.price size.leaves)) (.limit self node)))

  (defn #^ float limit [self #^ OpenNode node]
    "What a subtree must cost less than, to be better than a leaf."
    (- (+ (* (loss-of node.leaf) (- 1 ROUNDING)) self.price) self.margin))

  (defn #^ "Walk[tuple[float, float]]" move-costs [self #^ OpenNode node #^ "Test | None" move]
    "The least and the most that the pruned subtree under `move` can cost."
    (when (not move)
      (return #(inf inf)))
    (setv costs (yield (lfor below (.below node move) :if (!= below.stop Stop.EMPTY) (.costs self below))))
    #((sum (gfor [least _] costs least)) (sum (gfor [_ most] costs most))))

  (defn #^ "Walk[tuple[float, float]]" costs [self #^ OpenNode node]
    (setv loss (loss-of node.leaf)
          as-leaf (+ loss self.price))
    (when (<= loss self.price)
      (return #(as-leaf as-leaf)))
    (setv key #((tuple (.rows node)) (tuple node.leaf.tally) (tuple node.attributes) (len node.path)))
    (when (not-in key self.known)
      (setv moves (cut (best-moves node) (if (< (len self.known) MOST-PRICED) None 1))
            costs (yield (lfor move moves (.move-costs self node move)))
            (get self.known key) #((min as-leaf #* (gfor [least _] costs least))
                                   (min as-leaf (max (gfor [_ most] costs most))))))
    (get self.known key)))


(defclass LeafBudget [Rules]
  "Any top part of a right tree that has few enough leaves, and is as pure as the learner's tree or as best-first growth's."

  (defn #^ None __init__ [self #^ Dataset data #^ Method method]
    (setv root (open-root data method)
          self.most (or method.max-leaves 1)
          self.margin (* TIE (impurity-of root.leaf method))
          self.best-first (best-first-impurity root self.most)
          ;; The model's own tallies do not count costs, so its leaves are found again.
          self.least (walk (impurity-below root (LearnersTree data method)))))

  (defn #^ Moves moves [self #^ OpenNode node]
    [#* (filter None (best-moves node)) None])

  (defn #^ bool keeps [self #^ OpenNode node #^ Size size]
    (or (bool node.parent)
        (and (<= size.leaves self.most)
             (or (<= size.impurity (+ self.least self.margin)) (<= (abs (- size.impurity self.best-first)) self.margin))))))

(defn #^ "Walk[float]" impurity-below [#^ OpenNode node #^ LearnersTree rules]
  (setv [test] (.moves rules node))
  (when (not test)
    (return (impurity-of node.leaf node.method)))
  (setv #^ "list[float]" parts (yield (lfor below (.below node test) (impurity-below below rules))))
  (sum parts))

(defn #^ float best-first-impurity [#^ OpenNode root #^ int leaves]
  "What is left when the leaf that gains most is split, again and again."
  (setv left (impurity-of root.leaf root.method)
        numbers (count)
        fresh [root]
        #^ "list[tuple[float, int, list[OpenNode]]]" heap [])
  (for [_ (range (- leaves 1))]
    (for [node fresh  test (cut (best-moves node) 1)  :if test]
      (setv children (.below node test))
      (heappush heap #((- (sum (gfor child children (impurity-of child.leaf node.method)))
                          (impurity-of node.leaf node.method))
                       (next numbers) children)))
    (when (not heap)
      (break))
    (setv [change _ fresh] (heappop heap))
    (+= left change))
  left)
