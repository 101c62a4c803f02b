"All the trees that some rules allow, unfolded only as far as someone walks.

Each node is worked out once, however many submissions pass through it."

(import collections [defaultdict]
        functools [cached-property]
        math [nan]
        typing [NamedTuple]
        dtree.data.dataset [Dataset as-list]
        dtree.data.tdata [UNKNOWN]
        dtree.engine.inspection [OpenNode]
        dtree.engine.method [Method]
        dtree.model.node [Test branch-of distribution]
        dtree.teaching.grading.spelling [Key Values taken]
        dtree.teaching.grading.ties [Moves best-moves]
        dtree.teaching.labelled [labelled-root points-at])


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
          #^ "dict[int, Values]" self.met {}
          #^ "dict[object, Values]" self.read {}
          #^ "dict[int, list[tuple[Values, Choices]]]" self.unfolded {}))

  (defn [cached-property] #^ Moves moves [self]
    (.moves self.rules self.node))

  (defn [cached-property] #^ "list[Test]" tests [self]
    (lfor move self.moves :if move move))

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
    (when (not-in attribute self.met)
      (setv column (get self.columns attribute)
            (get self.met attribute) (frozenset (gfor row self.rows  :setv value (get column row)
                                                      (if (= value value) value UNKNOWN)))))
    (get self.met attribute))

  (defn #^ Values taken [self #^ Key key #^ int attribute]
    "The values here that a student's `key` takes."
    (setv spelled #(attribute (tuple key) (repr key.excluded)))
    (when (not-in spelled self.read)
      (setv (get self.read spelled) (taken key (get self.data.attributes attribute) (.values self attribute))))
    (get self.read spelled))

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


(defn #^ bool has-one-tree [#^ Choices root]
  (setv stack [root])
  (while stack
    (setv choices (.pop stack))
    (when (> (+ (len choices.tests) (* choices.may-stop (max 1 (len choices.classes)))) 1)
      (return False))
    (when choices.tests
      (.extend stack (gfor [_ below] (.branches choices 0) :if (not below.empty) below))))
  True)
