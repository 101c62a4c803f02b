"Walking a submission beside the trees that a method allows, and saying what is wrong at a node."

(import operator [attrgetter]
        re
        statistics [fmean]
        typing [NamedTuple]
        dtree.data.tdata [UNKNOWN]
        dtree.engine.method [Scoring]
        dtree.engine.nodes [impurity-of loss-of]
        dtree.engine.records [Stop]
        dtree.model.node [ANY-NUMBER Test branch-of groups is-cut]
        dtree.model.words [conditions cut-shown roughly shown value-set]
        dtree.support.messages [flag listed]
        dtree.support.walk [Walk walk]
        dtree.teaching.branches [CONDITION Key Values figure find is-leaf normal-form]
        dtree.teaching.grading.choices [Choices GainOptional ROUNDING Size]
        dtree.teaching.grading.submissions [Answer]
        dtree.teaching.labelled [ratio-and-gain unused-at])

(setv ;; A difference that nobody working by hand could see.
      NEGLIGIBLE 1e-6
      ;; How far a stated gain or ratio may be off, however few places it has.
      MOST-OFF 0.05
      ;; A message names so many of the right tests, and quotes so many characters of a student's word.
      MOST-NAMED 8
      LONGEST-QUOTED 60
      CREDIT (attrgetter "credit"))


(defclass Fault [NamedTuple]
  #^ Choices choices
  #^ str problem
  ;; Branches that are missing or merged may be an accident of how an outline was read.
  (setv #^ bool may-be-misread False
        ;; What the student has there.
        #^ "Answer | None" answer None))

(defclass Mark [NamedTuple]
  "A subtree's share of its credit, and its highest wrong node or else its size."
  #^ float credit
  (setv #^ "Fault | None" fault None
        #^ Size size (Size 0.0 0.0 0)))


(defn #^ Mark mark [#^ Answer answer #^ Choices root]
  (walk (mark-node answer root)))

(defn #^ "Walk[Mark]" mark-node [#^ "Answer | None" answer #^ Choices choices]
  (setv [credit fault size] (yield (judge answer choices)))
  (Mark credit (if (and fault (is fault.choices choices)) (._replace fault :answer answer) fault) size))

(defn #^ "Walk[Mark]" judge [#^ "Answer | None" answer #^ Choices choices]
  "A wrong node earns nothing. Where several right tests divide the examples as `answer` does, the kindest counts."
  (when (is answer None)
    (return (wrong choices "This branch is missing, though examples take it." True)))
  (when (and choices.may-stop (not answer.branches))
    (return (mark-leaf answer choices)))
  (setv attribute (if answer.branches (find answer.word choices.data.names) None)
        keys (lfor [key _] answer.branches key)
        fits (if (is attribute None) [] (fitting keys attribute choices))
        #^ "list[Mark]" marks (yield (lfor [choice groups] fits (mark-test answer choices choice groups))))
  (when fits
    (return (max marks :key CREDIT)))
  ;; A test that divides nothing is what is under it, whether the student has it or the method.
  (when (and (is-not attribute None) (setx subtrees (past-idle-test answer attribute choices)))
    (setv #^ "list[Mark]" under (yield (lfor subtree subtrees (mark-node subtree choices))))
    (setv worst (min under :key CREDIT))
    ;; Where a test is due and the tree goes wrong at once, it is this test that is wrong.
    (when (or worst.credit choices.may-stop (not worst.fault) (is-not worst.fault.choices choices))
      (return worst)))
  (setv #^ "list[Mark]" past (yield (lfor below (cut choices.undivided 1) (mark-node answer below))))
  (cond
    (and past (or (. past [0] credit) (not (or answer.branches (< (len choices.undivided) (len choices.tests))))))
      (get past 0)
    (not answer.branches) (unexpected choices "The tree has a leaf.")
    (is attribute None) (unexpected choices f"There is no attribute {(quoted answer.word)}.")
    True (wrong-test answer attribute (claimed keys attribute choices) choices)))

(defn #^ "Walk[Mark]" mark-test [#^ Answer answer #^ Choices choices #^ int choice #^ "list[Values]" groups]
  "A right test shares its credit equally with each of its branches, if it has several."
  (setv #^ "dict[Values, Answer]" subtrees {})
  (for [[[key subtree] group] (zip answer.branches groups :strict True)]
    (when (not (or group (is-empty-leaf subtree choices)))
      (return (wrong choices (+ f"No example takes the branch {(quoted (listed key))}, so it must be left out or be "
                                f"a leaf of the {(if choices.data.target.continuous "mean" "majority")} here, "
                                f"{(leaf-answers choices)}."))))
    (setv (get subtrees group) subtree))
  (setv #^ "list[Mark]" marks (yield (lfor [group below] (.branches choices choice)
                                           :if (and group (or (in group subtrees) (not below.empty)))
                                           (mark-node (.get subtrees group) below)))
        misstated (misstatement answer choices choice)
        fault (if misstated
                (Fault choices misstated)
                (min (gfor each marks :if each.fault each.fault)
                     :key (fn [each] (len each.choices.node.path)) :default None))
        size (Size #* (map sum (zip #* (gfor each marks each.size) :strict True))))
  (if (or fault (.keeps choices.rules choices.node size))
    (Mark (fmean [#* (if (or misstated (> (len marks) 1)) [(float (not misstated))] []) #* (gfor each marks each.credit)])
          fault size)
    (wrong choices
           f"The tree tests {(shown answer.word)}, but this subtree costs no less than a leaf, so pruning removes it.")))

(defn #^ Mark mark-leaf [#^ Answer answer #^ Choices choices]
  (setv node choices.node
        size (Size (loss-of node.leaf) (impurity-of node.leaf node.method) 1))
  ;; (leaf 1) may name a point, or else a class or a mean.
  (match answer.points
    [word] :if (and (!= [word] choices.points) (is-leaf word choices.data.target)
                    (or (not-in word choices.root.points) (says-right (Answer word) choices)))
      (setv answer (Answer word)))
  (cond
    (and (is answer.points None) (not (says-right answer choices)))
      (unexpected choices f"The leaf says {(quoted answer.word)}.")
    (and (is-not answer.points None)
         (!= (set (map normal-form answer.points)) (set (map normal-form choices.points))))
      (wrong choices f"The leaf lists other points than those that come here: {(shown (listed choices.points))}.")
    (or node.parent (.keeps choices.rules node size) (not node.method.max-leaves)) (Mark 1 None size)
    True (unexpected choices "The tree has a leaf.")))

(defn #^ Mark wrong [#^ Choices choices #^ str problem #^ bool [may-be-misread False]]
  (Mark 0 (Fault choices problem may-be-misread)))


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

(defn #^ "list[Answer]" past-idle-test [#^ Answer answer #^ int attribute #^ Choices choices]
  "The subtrees that stand for this very node, if `answer` has a test here that changes nothing."
  (setv node choices.node
        values (- (.values choices attribute) (if (= node.method.unknowns.scoring Scoring.BRANCH) (set) #{UNKNOWN}))
        pairs (lfor [key subtree] answer.branches #((.taken choices key attribute) subtree))
        whole (lfor [group subtree] pairs :if (= group values) subtree))
  (cond
    ;; Rounding makes scikit-learn split among equal numbers.
    (and (isinstance choices.rules GainOptional) node.data.target.continuous (= node.stop Stop.PURE))
      (lfor [group subtree] pairs :if group subtree)
    (and (= (len whole) 1)
         (all (gfor [group subtree] pairs (or (= group values) (and (not group) (is-empty-leaf subtree choices))))))
      whole
    True []))


;;; Numbers, each judged to the precision with which it was written

(defn #^ float last-place [#^ str word]
  "What the last digit of a number is worth: 0.01 for 5.06. A fraction is exact."
  (let [places (len (.join "" (re.findall r"\.(\d*)" word)))
        power (sum (map int (re.findall r"[eEdD]([-+]?\d{1,3})" word)))]
    (if (in "/" word) 0.0 (float f"1e{(- power places)}"))))

(defn #^ bool is-near [#^ str word #^ float right #^ float tolerance]
  (let [written (figure word)]
    (and (is-not written None) (<= (abs (- written right)) (+ tolerance (* ROUNDING (abs right)))))))

(defn #^ bool is-mean [#^ str word #^ Choices choices]
  "Is `word` the mean here, rounded? Rounding may not hide what the targets differ by."
  (let [spread choices.root.node.leaf.spread]
    (is-near word choices.mean (+ (/ (min (last-place word) spread) 2) (* NEGLIGIBLE spread)))))

(defn #^ Key with-exact-cut [#^ Key key #^ Test test]
  "`key` with the cut of `test` in place of any rounding of it to two places or more."
  (defn #^ str exact [#^ "re.Match[str]" found]
    (let [place (last-place (get found 2))]
      ;; A cut that lies halfway may be rounded either way.
      (if (and (<= place 0.01) (is-near (get found 2) test.cut (* 0.5001 place)))
        f"{(if (in (get found 1) "<=≤") "<=" ">")}{test.cut !r}"
        (get found 0))))
  (Key (gfor member key (.sub CONDITION exact member)) key.excluded))


(defn #^ "str | None" misstatement [#^ Answer answer #^ Choices choices #^ int choice]
  "What is wrong with the ratio, the gain or the unused attributes that the assignment's node states."
  (when (is answer.unused None)
    (return None))
  (setv below (lfor [_ each] (.branches choices choice) each.node)
        [ratio gain] (ratio-and-gain below))
  (for [[name word right] [#("gain ratio" answer.ratio ratio) #("gain" answer.gain gain)]
        :if (and word (not choices.data.target.continuous))
        ;; Books cut such figures off as often as they round them.
        :if (not (is-near word right (max NEGLIGIBLE (min MOST-OFF (last-place word)))))]
    (return f"The tree rightly tests {(shown answer.word)}, but its {name} is {(roughly right 4)}, not {(shown word)}."))
  (setv names choices.data.names
        left (unused-at (get below 0)))
  ;; The assignment does not say whether a node's own attribute is still unused.
  (if (in (sfor word answer.unused (find word names)) [(set left) (set (unused-at choices.node))])
    None
    (+ f"The tree rightly tests {(shown answer.word)}, but the unused attributes are "
       f"({(shown (listed (gfor place left (get names place))))}), not ({(shown (listed answer.unused))}).")))


;;; What is said of a wrong node

(defn #^ Mark wrong-test [#^ Answer answer #^ int attribute #^ "list[Values]" claims #^ Choices choices]
  "`claims` are the values that the branches of `answer` take."
  (setv right (next (gfor each choices.tests :if (= each.attribute attribute) each) None))
  (when (not right)
    (return (unexpected choices f"The tree tests {(shown answer.word)}.")))
  (setv name (shown (get choices.data.names attribute))
        branches (listed (conditions choices.data.attributes right)))
  (wrong choices
         (cond
           (and (is-cut right) (not (any claims)))
             (+ f"{name} is continuous, so its branches are {branches}. "
                f"If its numbers are codes, read it with {(flag "nominal")}.")
           (and (or right.fills (< right.unknown 0)) (any (gfor group claims (in UNKNOWN group))))
             (+ f"The tree gives unknown values of {name} a branch. "
                f"Method {choices.node.method.name} {(if right.fills "fills them in" "shares them out")}.")
           True f"The tree rightly tests {name}, but its branches do not divide the examples as these do: {branches}.")
         (not (or (is-cut right) (in (frozenset [UNKNOWN]) claims)))))

(defn #^ str quoted [#^ str word]
  (repr (if (> (len word) LONGEST-QUOTED) (+ (cut word (- LONGEST-QUOTED 3)) "...") word)))

(defn #^ str leaf-answers [#^ Choices choices]
  "What a leaf may say here."
  (if choices.data.target.continuous
    f"{choices.mean :.8g}"
    (.join " or " (gfor place choices.classes (shown (get choices.data.target.known place))))))

(defn #^ str test-name [#^ Test right #^ Choices choices]
  (let [attribute (get choices.data.attributes right.attribute)]
    (+ (shown attribute.name)
       (cond (= right.cut ANY-NUMBER) " for being known"
             (is-cut right) f" at {(cut-shown attribute right.cut)}"
             (< (len (set right.branches)) (len right.values))
               f" for {(value-set attribute (min (filter None (groups right)) :key len))}"
             True ""))))

(defn #^ Mark unexpected [#^ Choices choices #^ str problem]
  "`problem`, and what the method does instead."
  (setv tests (dict.fromkeys (gfor right (cut choices.tests MOST-NAMED) (test-name right choices)))
        moves [#* (if tests [f"tests {(.join " or " tests)}"] [])
               #* (if choices.may-stop [f"has the leaf {(leaf-answers choices)}"] [])])
  (wrong choices f"{problem} Method {choices.node.method.name} {(.join ", or " moves)} here."))
