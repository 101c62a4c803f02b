"All the trees that a method allows, unfolded only as far as someone walks.

Each node is worked out once, however many submissions pass through it."

(import collections [defaultdict]
        functools [cached-property]
        math [nan]
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.data.tdata [UNKNOWN]
        dtree.learner.choices [Flaw Method]
        dtree.learner.fit [fit]
        dtree.learner.textbook :as textbook
        dtree.model.node [Node Test branch-of majority]
        dtree.teaching.worked.spot [Spot root-spot])


(defn #^ bool leaves-ties-open [#^ Method method]
  "May a student break ties either way? Not where the method has rules for them, or prunes."
  (and (is method.candidates textbook.candidates) (= method.pruning "none")))

(defn #^ "Fork" root-fork [#^ Dataset data #^ Method method]
  (Fork (root-spot data method)
        (if (leaves-ties-open method) None (. (fit data method) model root))
        None
        (lfor [label row code] (zip (or data.labels (range 1 (+ (len data) 1))) (.rows data) data.classes :strict True)
              :if (= code code)
              #(label row))))


(defclass Fork []
  "The choices at one node. Given a `node` of the finished tree, that is the only one.
  `points` are the label and the values of each example that comes here."

  (defn #^ None __init__ [self #^ Spot spot #^ (| Node None) node #^ "Fork | None" parent #^ (get list Any) points]
    (setv self.spot spot  self.node node  self.parent parent
          self.empty (<= (sum (. (or node spot.cases) tally)) spot.method.epsilon)
          self.points (if self.empty [] points)
          #^ (get dict #(int (get frozenset Any))) self.met {}
          #^ (get dict #(int (get list Any))) self.ways {}))

  (defn [cached-property] #^ (get list int) majorities [self]
    (cond
      (not self.node) self.spot.majorities
      (and self.empty self.parent) self.parent.majorities
      True [(majority self.node.tally self.spot.method.epsilon)]))

  (defn [cached-property] #^ (get list Test) tests [self]
    "The tests that may stand here."
    (if self.node
      (if self.node.children [self.node.test] [])
      (lfor candidate self.spot.best :if (= candidate.flaw Flaw.NONE) (.test self.spot candidate))))

  (defn [cached-property] #^ (get list int) classes [self]
    "The classes that a leaf here may have. An all-unknown attribute among the best allows a leaf."
    (if (and self.tests (or self.node (= (len self.tests) (len self.spot.best)))) [] self.majorities))

  (defn #^ (get frozenset Any) values [self #^ int attribute]
    "The values that `attribute` has here, ? included."
    (when (not-in attribute self.met)
      (setv (get self.met attribute) (frozenset (gfor [value _] (.split self.spot.cases attribute) value))))
    (get self.met attribute))

  (defn #^ (get list (get tuple #((get frozenset Any) "Fork"))) branches [self #^ int choice]
    "For the test at position `choice`, the values here that each branch takes, and where it leads."
    (when (not-in choice self.ways)
      (setv test (get self.tests choice)
            groups (defaultdict set))
      (for [value (.values self test.attribute)]
        (.add (get groups (branch-of test (if (= value UNKNOWN) nan value))) value))
      (setv (get self.ways choice)
            (lfor [branch spot] (enumerate (.below self.spot test))
                  #((frozenset (get groups branch))
                    (Fork spot (if self.node (get self.node.children branch) None) self
                          (following self.points test branch))))))
    (get self.ways choice)))


(defn #^ (get list Any) following [#^ (get list Any) points #^ Test test #^ int branch]
  "The `points` that take `branch`, wholly or in part."
  (lfor point points
        :setv way (branch-of test (get point 1 test.attribute))
        :if (or (= way branch) (< way 0))
        point))

(defn #^ bool has-one-tree [#^ Fork root]
  (setv stack [root])
  (while stack
    (setv fork (.pop stack))
    (when (> (+ (len fork.tests) (len fork.classes)) 1)
      (return False))
    (when fork.tests
      (.extend stack (gfor [_ below] (.branches fork 0) :if (not below.empty) below))))
  True)
