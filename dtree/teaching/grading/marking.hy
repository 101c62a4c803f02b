"Walking a submission beside the trees that a method allows."

(import typing [NamedTuple]
        dtree.data.tdata [UNKNOWN]
        dtree.engine.pruning.losses [impurity-of loss-of]
        dtree.engine.records [Stop]
        dtree.model.node [branch-of is-cut]
        dtree.support.walk [Walk walk]
        dtree.teaching.grading.choices [Choices Size]
        dtree.teaching.grading.figures [is-mean misstatement with-exact-cut]
        dtree.teaching.grading.problems :as problems
        dtree.teaching.grading.rules [GainOptional]
        dtree.teaching.grading.spelling [Key Values figure find gist]
        dtree.teaching.grading.submissions [Answer]
        dtree.teaching.grading.ties [margin])


(defclass Fault [NamedTuple]
  #^ Choices choices
  #^ str problem)

(defclass Mark [NamedTuple]
  "A subtree's share of its credit, and its highest wrong node or else its size."
  #^ float credit
  (setv #^ "Fault | None" fault None
        #^ Size size (Size 0.0 0.0 0)))


(defn #^ Mark mark [#^ Answer answer #^ Choices root]
  (walk (mark-node answer root)))

(defn #^ "Walk[Mark]" mark-node [#^ "Answer | None" answer #^ Choices choices]
  "A wrong node earns nothing. Where several right tests divide the examples as `answer` does, the kindest counts."
  (when (is answer None)
    (return (wrong choices "This branch is missing, though examples take it.")))
  (when (not answer.branches)
    (return (if choices.may-stop (mark-leaf answer choices) (wrong choices (problems.leaf choices)))))
  (setv attribute (find answer.word choices.data.names))
  (when (is attribute None)
    (return (wrong choices (problems.no-attribute answer choices))))
  (setv keys (lfor [key _] answer.branches key)
        fits (fitting keys attribute choices)
        #^ "list[Mark]" marks
          (yield (if fits
                   (lfor [choice groups] fits (mark-test answer choices choice groups))
                   (lfor subtree (passed-over answer attribute choices) (mark-node subtree choices)))))
  (cond
    (not marks) (wrong choices (problems.test answer attribute (claimed keys attribute choices) choices))
    fits (max marks :key (fn [each] each.credit))
    True (min marks :key (fn [each] each.credit))))

(defn #^ "Walk[Mark]" mark-test [#^ Answer answer #^ Choices choices #^ int choice #^ "list[Values]" groups]
  "A right test shares its credit equally with each of its branches."
  (setv #^ "dict[Values, Answer]" subtrees {})
  (for [[[key subtree] group] (zip answer.branches groups :strict True)]
    (when (not (or group (is-empty-leaf subtree choices)))
      (return (wrong choices (problems.empty-branch key choices))))
    (setv (get subtrees group) subtree))
  (setv #^ "list[Mark]" marks (yield (lfor [group below] (.branches choices choice)
                                           :if (and group (or (in group subtrees) (not below.empty)))
                                           (mark-node (.get subtrees group) below)))
        slip (misstatement answer choices choice)
        fault (if slip (Fault choices slip) (min (gfor each marks :if each.fault each.fault) :key depth :default None))
        size (Size #* (map sum (zip #* (gfor each marks each.size) :strict True))))
  (if (or fault (.keeps choices.rules choices.node size))
    (Mark (/ (+ (not slip) (sum (gfor each marks each.credit))) (+ 1 (len marks))) fault size)
    (wrong choices (problems.pruned answer))))

(defn #^ Mark mark-leaf [#^ Answer answer #^ Choices choices]
  (setv node choices.node
        size (Size (loss-of node.leaf) (impurity-of node.leaf node.method) 1))
  (cond
    (and (is answer.points None) (not (says-right answer choices))) (wrong choices (problems.label answer choices))
    (and (is-not answer.points None) (!= (set (map gist answer.points)) (set (map gist choices.points))))
      (wrong choices (problems.points choices))
    (or node.parent (.keeps choices.rules node size) (not node.method.max-leaves)) (Mark 1 None size)
    True (wrong choices (problems.leaf choices))))

(defn #^ Mark wrong [#^ Choices choices #^ str problem]
  (Mark 0 (Fault choices problem)))

(defn #^ int depth [#^ Fault fault]
  (len fault.choices.node.path))


;;; Leaves

(defn #^ bool says-right [#^ Answer leaf #^ Choices choices]
  (if choices.data.target.continuous
    (is-mean leaf.word choices)
    (any (gfor word (or leaf.heaviest [leaf.word]) (in (find word choices.data.target.known) choices.classes)))))

(defn #^ bool is-empty-leaf [#^ Answer answer #^ Choices parent]
  (and (not answer.branches) (or (= answer.points []) (says-right answer parent))))


;;; Tests

(defn #^ "list[Values]" claimed [#^ "list[Key]" keys #^ int attribute #^ Choices choices]
  "The values here that each of `keys` takes."
  (lfor key keys (.taken choices key attribute)))

(defn #^ "list[tuple[int, list[Values]]]" fitting [#^ "list[Key]" keys #^ int attribute #^ Choices choices]
  "Each right test that divides the examples as `keys` do, with the values that each key then takes."
  (setv own (lfor [choice test] (enumerate choices.tests) :if (= test.attribute attribute) #(choice test))
        groups (if own (claimed keys attribute choices) [])
        ;; Hundreds of cuts may tie, and these values rule most of them out.
        ends (lfor group groups  :setv known (- group #{UNKNOWN})  :if known  #((min known) (max known))))
  (or (lfor [choice test] own
            :if (all (gfor [low high] ends (= (branch-of test low) (branch-of test high))))
            fit (fit-of groups choices choice)
            fit)
      (lfor [choice test] own
            :if (and (is-cut test) (= (. choices data attributes [attribute] kind) "number"))
            :setv exact (lfor key keys (with-exact-cut key test))
            :if (!= exact keys)
            fit (fit-of (claimed exact attribute choices) choices choice)
            fit)))

(defn #^ "list[tuple[int, list[Values]]]" fit-of [#^ "list[Values]" groups #^ Choices choices #^ int choice]
  "`choice` and `groups`, if each group is that of one branch and no two are of the same; otherwise nothing."
  ;; Where unknown values are filled in, a tree need not say which way they went.
  (when (. choices tests [choice] fills)
    (setv groups (lfor group groups (or (- group #{UNKNOWN}) group))))
  (setv filled (list (filter None groups)))
  (if (and filled (= (len filled) (len (.intersection (set filled) (gfor [group _] (.branches choices choice) group)))))
    [#(choice groups)]
    []))

(defn #^ "list[Answer]" passed-over [#^ Answer answer #^ int attribute #^ Choices choices]
  "The subtrees that stand for this very node, if `answer` has a test here that changes nothing and is excused."
  (setv node choices.node
        limits node.method.limits
        groups (claimed (lfor [key _] answer.branches key) attribute choices)
        reached (lfor [[_ subtree] group] (zip answer.branches groups :strict True) :if group subtree))
  (cond
    ;; Rounding makes scikit-learn split among equal numbers.
    (and (isinstance choices.rules GainOptional) node.data.target.continuous (= node.stop Stop.PURE)) reached
    ;; Taken as nominal, a column of numbers gives a test even where it has one value.
    (and (. node data attributes [attribute] continuous) node.method.uses-up (= node.stop Stop.NO) (< limits.min-gain 0)
         (all (gfor offer node.winners (<= offer.gain (margin node))))
         (= (len reached) (len (.values choices attribute)) 1)
         (all (gfor [[key subtree] group] (zip answer.branches groups :strict True)
                    (and (not (any (gfor member key (is (figure member) None)))) (or group (is-empty-leaf subtree choices))))))
      reached
    True []))
