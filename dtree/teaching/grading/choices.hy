"All the trees that some rules allow, unfolded only as far as someone walks.

Each node is worked out once, however many submissions pass through it."

(import collections [defaultdict]
        collections.abc [Sequence]
        dataclasses [replace]
        functools [cached-property]
        heapq [heappop heappush]
        itertools [count islice product]
        math [inf isnan nan]
        typing [NamedTuple TypeAlias]
        dtree.data.dataset [Dataset as-list]
        dtree.data.tdata [UNKNOWN]
        dtree.engine.fit [fit]
        dtree.engine.inspection [Offer OpenNode open-root]
        dtree.engine.method [Method Scoring]
        dtree.engine.nodes [impurity-of loss-of]
        dtree.engine.pruning.complexity [WeakestLinks]
        dtree.engine.records [Stop]
        dtree.methods.pruning [CostComplexity]
        dtree.model.model [Visit]
        dtree.model.node [TIE Test branch-of distribution tied-classes]
        dtree.support.walk [Walk walk]
        dtree.teaching.branches [Key Values taken]
        dtree.teaching.labelled [labelled-root points-at])

(setv #^ TypeAlias Moves "list[Test | None]"  ; Tests, and None for a leaf.
      ;; The most ways of filling in one attribute at one node that are tried.
      MOST-FILLINGS 64
      ;; Once so many nodes have been priced, only the first of tied tests is followed below the others.
      MOST-PRICED 20,000
      ;; A sum of losses may be off by this share of itself, from rounding alone.
      ROUNDING 1e-12)


(defclass Size [NamedTuple]
  "A subtree's training errors or squared error, its impurity, and the leaves that examples reach."
  #^ float loss
  #^ float impurity
  #^ int leaves)


(defclass Rules []
  "The method's own, with every tie left open."

  (defn #^ Moves moves [self #^ OpenNode node]
    (best-moves node))

  (defn #^ "list[int]" classes [self #^ OpenNode node]
    "The classes that a leaf at `node` may have."
    (cut node.majorities (if node.method.class-tie 1 None)))

  (defn #^ float mean [self #^ OpenNode node]
    (get (distribution node.leaf) 0))

  (defn #^ bool keeps [self #^ OpenNode _node #^ Size _size]
    "Would a subtree of this size, right in all else, be left standing here?"
    True))


(defn #^ "Choices" root-choices [#^ Dataset data #^ Method method #^ Rules rules]
  (let [node (labelled-root data method)]
    (Choices node rules None (list (map as-list node.data.columns)))))


(defclass Choices []
  "What may stand at one node."

  (defn #^ None __init__ [self #^ OpenNode node #^ Rules rules #^ "Choices | None" parent #^ "list[list[float]]" columns]
    (setv self.node node  self.rules rules  self.parent parent  self.columns columns  self.data node.data
          self.empty (<= node.leaf.weight node.method.limits.epsilon)
          #^ "Choices" self.root (if parent parent.root self)
          #^ "dict[int, Values]" self.values-by-attribute {}
          #^ "dict[object, Values]" self.values-by-key {}
          #^ "dict[int, list[tuple[Values, Choices]]]" self.unfolded {}))

  (defn [cached-property] #^ Moves moves [self]
    (.moves self.rules self.node))

  (defn [cached-property] #^ "list[Test]" tests [self]
    (lfor move self.moves :if move move))

  (defn [cached-property] #^ "list[Choices]" undivided [self]
    "Where the right tests lead that send every example down one branch."
    (lfor [choice test] (enumerate self.tests)
          :if (<= (len (- (.values self test.attribute) #{UNKNOWN})) 1)
          :setv reached (lfor [_ below] (.branches self choice) :if (not below.empty) below)
          :if (= (len reached) 1)
          (get reached 0)))

  (defn [property] #^ bool may-stop [self]
    (in None self.moves))

  (defn [cached-property] #^ "list[int]" classes [self]
    "The classes that this node would have as a leaf. An empty one has its parent's."
    (if (and self.empty self.parent) self.parent.classes (.classes self.rules self.node)))

  (defn [cached-property] #^ float mean [self]
    (if (and self.empty self.parent) self.parent.mean (.mean self.rules self.node)))

  (defn [cached-property] #^ "list[int]" rows [self]
    (if self.empty [] (.rows self.node)))

  (defn [cached-property] #^ "list[str]" points [self]
    "The labels of the examples that come here."
    (list (map str (points-at self.node))))

  (defn #^ Values values [self #^ int attribute]
    "The values that `attribute` has here, ? included."
    (when (not-in attribute self.values-by-attribute)
      (setv column (get self.columns attribute)
            (get self.values-by-attribute attribute)
              (frozenset (gfor row self.rows  :setv value (get column row)  (if (= value value) value UNKNOWN)))))
    (get self.values-by-attribute attribute))

  (defn #^ Values taken [self #^ Key key #^ int attribute]
    "The values here that a student's `key` takes."
    (setv asked #(attribute (tuple key) (repr key.excluded)))
    (when (not-in asked self.values-by-key)
      (setv (get self.values-by-key asked)
            (taken key (get self.data.attributes attribute) (.values self attribute))))
    (get self.values-by-key asked))

  (defn #^ "list[tuple[Values, Choices]]" branches [self #^ int choice]
    "For the test at position `choice`, the values here that each branch takes, and where it leads.
    Unknown values are among them only if they have a branch of their own right, neither shared nor filled in."
    (when (not-in choice self.unfolded)
      (setv test (get self.tests choice)
            groups (defaultdict set))
      (for [value (.values self test.attribute)  :if (not (and test.fills (= value UNKNOWN)))]
        (.add (get groups (branch-of test (if (= value UNKNOWN) nan value))) value))
      (setv (get self.unfolded choice)
            (lfor [branch node] (enumerate (.below self.node test))
                  #((frozenset (get groups branch)) (Choices node self.rules self self.columns)))))
    (get self.unfolded choice)))


;;; A node's moves, under every way of breaking its ties

(defn #^ Moves best-moves [#^ OpenNode node]
  "An all-unknown attribute among the best allows a leaf."
  (if (and (= node.stop Stop.NO) (= node.method.unknowns.scoring Scoring.FILLED))
    (moves-after-filling node)
    (or (lfor offer node.best offer.test) [None])))

(defn #^ Moves tied-tests [#^ OpenNode node #^ Offer offer]
  "All the tests of `offer`'s attribute that are as good as it."
  (lfor each (or (.tests node offer.attribute None) [offer]) each.test))

(defn #^ bool is-eligible [#^ OpenNode node #^ Offer offer]
  (and (is-not offer.test None) (>= offer.gain node.bar) (> offer.score node.method.limits.min-score)))

(defn #^ float margin [#^ OpenNode node]
  "Scores this close are tied. For a number they are in its squared units."
  (* node.method.limits.tie (or (** node.leaf.spread 2) 1)))


;;; Ties between commonest values

(defclass Filling [NamedTuple]
  "An attribute's best score with its unknown values filled in one way, and the tests that have it."
  #^ float score
  #^ Moves moves)

(defn #^ Moves moves-after-filling [#^ OpenNode node]
  "A test may be chosen if it is best when every other attribute is filled in as badly as its ties allow."
  (setv fillings (lfor offer (.values node.offers) (fillings-of node offer))
        floor (max (gfor own fillings (min (gfor filling own filling.score))) :default (- inf)))
  [#* (gfor own fillings  filling own  :if (>= filling.score (- floor (margin node)))  move filling.moves  move)
   #* (if (or (= floor (- inf)) (not node.splits)) [None] [])])

(defn #^ "list[Filling]" fillings-of [#^ OpenNode node #^ Offer offer]
  "The method's own filling comes first."
  (setv ways (islice (product #* (commonest-values node offer.attribute)) 1 MOST-FILLINGS))
  [(if (is-eligible node offer) (Filling offer.score (tied-tests node offer)) (Filling (- inf) []))
   #* (gfor values ways (filled node offer.attribute values))])

(defn #^ "list[list[int]]" commonest-values [#^ OpenNode node #^ int attribute]
  "The values tied for commonest, in one list for all examples or in one for each class. No list if nothing is filled in."
  (setv data node.data
        size (len (. data attributes [attribute] known))
        cases (lfor row (if size (.rows node) [])
                    #((get data.columns attribute row) (get data.classes row)
                      (if (is data.weights None) 1 (get data.weights row))))
        lacking (sfor [value label _] cases :if (isnan value) label))
  (defn #^ "list[int]" commonest [#^ "int | None" among]
    (setv tally (* [0.0] size))
    (for [[value label weight] cases  :if (and (not (isnan value)) (in among [None label]))]
      (+= (get tally (int value)) weight))
    (if (any tally) (tied-classes tally (range size) 0.0) []))
  (cond
    (not (and size lacking)) []
    (not node.method.unknowns.by-class) [(commonest None)]
    True (lfor label (range (len data.target.known))
               (cut (or (commonest label) (commonest None)) (if (in label lacking) None 1)))))

(defn #^ "list[float]" written-in [#^ Dataset data #^ int attribute #^ "Sequence[float]" values]
  "The column of `attribute` with its unknown values replaced: by the one of `values`, or by that of the row's class."
  (lfor [value label] (zip (as-list (get data.columns attribute)) (as-list data.classes) :strict True)
        (if (and (isnan value) (not (isnan label))) (get values (if (> (len values) 1) (int label) 0)) value)))

(defn #^ Filling filled [#^ OpenNode node #^ int attribute #^ "tuple[int, ...]" values]
  "What the engine finds when `values` are written in for the unknown ones."
  (setv data (.take node.data (.rows node))
        alone (open-root (replace data :attributes [(get data.attributes attribute)]
                                       :columns [(written-in data attribute values)])
                         node.method))
  (if alone.splits
    (Filling (. alone winners [0] score)
             (lfor offer alone.best  :if offer.test
                   :setv branches (tuple (gfor value values (branch-of offer.test value)))
                   (._replace offer.test :attribute attribute :unknown (get branches 0) :fills branches)))
    (Filling (- inf) [])))


;;; The rules of a method that stops early or cuts its tree back

(defn #^ Rules rules-for [#^ Dataset data #^ Method method]
  (cond
    (not method.leaves-ties-open) (LearnersTree data method)
    method.max-leaves (LeafBudget data method)
    (isinstance method.pruning CostComplexity) (LeafPrice (if (is method.pruning.alpha None)
                                                            (chosen-alpha data method)
                                                            method.pruning.alpha))
    True (Rules)))

(defn #^ float chosen-alpha [#^ Dataset data #^ Method method]
  "The price of a leaf that the learner's cross-validation chooses."
  (setv #^ "list[object]" verdicts [])
  (fit data method :listener (fn [_path verdict] (.append verdicts verdict)))
  (next (gfor verdict verdicts :if (isinstance verdict WeakestLinks) verdict.alpha) 0.0))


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
              self.model.top)))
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
    (setv self.alpha alpha  self.price 0.0
          #^ "dict[object, tuple[float, float]]" self.known {}))

  (defn #^ Moves moves [self #^ OpenNode node]
    (when (not node.parent)
      (setv self.price (* self.alpha node.leaf.weight)))
    (setv moves (best-moves node)
          costs (lfor move moves (walk (.move-costs self node move)))
          limit (.limit self node))
    [#* (gfor [move [least _]] (zip moves costs :strict True) :if (< least limit) move)
     #* (if (any (gfor [_ most] costs (>= most limit))) [None] [])])

  (defn #^ bool keeps [self #^ OpenNode node #^ Size size]
    (< (+ size.loss (* self.price size.leaves)) (.limit self node)))

  (defn #^ float limit [self #^ OpenNode node]
    "What a subtree must cost less than, to be better than a leaf."
    (+ (* (loss-of node.leaf) (- 1 ROUNDING)) (* self.price (- 1 TIE))))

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
          self.best-first (impurity-left root (Rules) self.most)
          ;; The model's own tallies do not count costs, so its leaves are found again.
          self.least (impurity-left root (LearnersTree data method) self.most)))

  (defn #^ Moves moves [self #^ OpenNode node]
    [#* (filter None (best-moves node)) None])

  (defn #^ bool keeps [self #^ OpenNode node #^ Size size]
    (or (bool node.parent)
        (and (<= size.leaves self.most)
             (or (<= size.impurity (+ self.least self.margin)) (<= (abs (- size.impurity self.best-first)) self.margin))))))

(defn #^ float impurity-left [#^ OpenNode root #^ Rules rules #^ int leaves]
  "What is left when the leaf whose first move gains most is split, again and again."
  (setv left (impurity-of root.leaf root.method)
        numbers (count)
        fresh [root]
        #^ "list[tuple[float, int, list[OpenNode]]]" heap [])
  (for [_ (range (- leaves 1))]
    (for [node fresh  test (cut (.moves rules node) 1)  :if test]
      (setv children (.below node test))
      (heappush heap #((- (sum (gfor child children (impurity-of child.leaf node.method)))
                          (impurity-of node.leaf node.method))
                       (next numbers) children)))
    (when (not heap)
      (break))
    (setv [change _ fresh] (heappop heap))
    (+= left change))
  left)
