"A method's rules in plain words, for students who have never heard of our names for them."

(import dtree.data.dataset [Dataset]
        dtree.engine.method [Method Scoring]
        dtree.engine.splitters [every-value]
        dtree.methods.auto.method [AUTO]
        dtree.model.node [tie-order]
        dtree.model.words [exactly]
        dtree.support.messages [counted]
        dtree.teaching.worked.style [cost-lines])


(defn #^ bool is-auto [#^ Method method]
  (= method.name AUTO.name))

(defn #^ "list[str]" instructions [#^ Dataset data #^ Method method #^ bool has-unknowns]
  "One sentence or two for each rule. The method's parts and passes have their own."
  (setv kinds (sfor attribute data.attributes attribute.continuous))
  [#* (* [method.splitter.nominal-rule] (in False kinds))
   #* (if (and (is-auto method) (in False kinds))
        [(+ "List the values at the node by rising "
            (if data.target.continuous "mean" f"share of {(get data.target.known -1)}")
            ", equal ones in alphabetical order, and try only the cuts of that list.")]
        [])
   #* (* [method.splitter.continuous-rule] (in True kinds))
   (.format method.chooser.rule :gain method.measure.gain-rule)
   #* (* [method.unknowns.rule] has-unknowns)
   #* (* ["Groups and cuts are of the known values alone, and need two of those."]
         (and has-unknowns (= method.unknowns.scoring Scoring.BRANCH) (or (in True kinds) (bool method.splitter.groups))))
   #* (stopping data method has-unknowns)
   #* (leaves data method)
   #* (gfor step method.passes  rule (.rules step data)  rule)
   #* (* ["Do not prune."] (and method.pruning.is-idle (not method.max-leaves)))
   (ties data method has-unknowns)])

(defn #^ "list[str]" stopping [#^ Dataset data #^ Method method #^ bool has-unknowns]
  (setv limits method.limits
        needs-gain (or (= limits.min-gain 0) (and (< limits.min-gain 0) (>= limits.min-score 0)))
        reasons [(if data.target.continuous "the examples all have the same number" "the examples all have the same class")
                 (if method.unknowns.stops-if-alike "no test divides them" "no test is left")
                 #* (if limits.min-weight [f"there are fewer than {(exactly limits.min-weight)} examples"] [])
                 #* (if (< limits.max-depth (len data)) [f"the path already has {(counted limits.max-depth "test")}"] [])
                 #* (if needs-gain ["no test gains anything"] [])])
  [#* (if limits.min-leaf
        [(+ (.format method.splitter.weight-rule (exactly limits.min-leaf))
            (* " Only those whose value is known count for that."
               (and has-unknowns (not-in method.unknowns.scoring [Scoring.FILLED Scoring.SIDE]))))]
        [])
   #* (if (> limits.min-gain 0) [f"Never take a test that gains {(exactly limits.min-gain)} or less."] [])
   #* (* ["Wherever examples are counted, each counts by its weight, which starts at 1."]
         (and (or has-unknowns (bool method.costs)) (bool (or limits.min-leaf limits.min-weight))))
   (+ f"Make a leaf where {(.join ", or " reasons)}."
      (if (and (< limits.min-gain 0) (not needs-gain)) " Otherwise go on, even where the best gain is 0." ""))])

(defn #^ "list[str]" leaves [#^ Dataset data #^ Method method]
  [(if data.target.continuous
     "A leaf gives the mean of its examples; write it to two decimal places."
     "A leaf gives the majority class of its examples.")
   #* (cost-lines data method)
   #* (* ["A value that no example at a node has gets a leaf of that node's majority class."]
         (is method.splitter.branches every-value))])

(defn #^ str ties [#^ Dataset data #^ Method method #^ bool has-unknowns]
  (setv free method.leaves-ties-open
        rule (or method.class-tie (if free None "first"))
        first (and rule data.target.known (get data.target.known (get (tie-order data.target.known rule) 0)))
        tests (+ "Between tied tests, take the leftmost column and the lowest cut."
                 (* (+ " Between tied groupings, list the values as they first come in the table, and prefer the one that "
                       "puts the last with the first, then the last but one, and so on.")
                    (and (bool method.splitter.groups) (not (is-auto method))))
                 (* (+ " But before the lowest cut of an attribute, prefer ? on the high side, and then on the low side."
                       " A test that sets ? alone comes after both for a number, and between them for words.")
                    (and has-unknowns (= method.unknowns.scoring Scoring.SIDE)))
                 (if (and has-unknowns (= method.unknowns.scoring Scoring.FILLED))
                   " Between commonest values, take the one that the table has first."
                   "")))
  (cond
    (not first) (if free "Break ties as you like." tests)
    True (+ (if (or (= rule "parent") (is-auto method))
              f"A leaf whose classes tie takes the majority class of the nearest node above it that has one, or else {first}. "
              f"A leaf whose classes tie says {first}. ")
            (if free "Break other ties as you like." tests))))
