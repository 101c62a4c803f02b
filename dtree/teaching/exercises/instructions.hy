"A method's rules in plain words, for students who have never heard of our names for them."

(import dtree.data.dataset [Dataset]
        dtree.engine.method [Method]
        dtree.engine.textbook [TEXTBOOK every-value]
        dtree.model.node [tie-order]
        dtree.model.words [exactly]
        dtree.support.messages [counted]
        dtree.teaching.grading.rules [leaves-ties-open])

(setv GAINS {"entropy" "information gain (the fall in entropy, in bits)"
             "gini" "gain (the fall in the Gini index: 1 less the sum of the classes' squared shares)"
             "error" "gain (the fall in the share of examples outside the majority class)"
             "squared-error" "gain (the fall in the mean squared error about the mean)"}
      SHARING "in every branch, with its weight shared in proportion to the branches' known weights."
      FILLING "At each node, fill each ? in afresh with the attribute's commonest value (for a number, its median) "
      UNKNOWN-VALUES
      {"share" f"At each node, before you score an attribute, put each example that has a ? for it {SHARING}"
       "discount" (+ "Score an attribute on the examples whose value is known, and multiply the gain by their share "
                     f"of the node's weight. When you split, put each example that has a ? {SHARING}")
       "branch" "Treat ? as one more value, with a branch of its own."
       "commonest" f"{FILLING}among the examples there."
       "commonest-in-class" f"{FILLING}among the examples there of the same class, or among all if none of those has a value."
       "drop" "Before you start, leave out every example that has a ?."
       "side" "The examples that have a ? all go to one side of a test: the side that gains more."})


(defn #^ "list[str]" instructions [#^ Dataset data #^ Method method #^ bool has-unknowns]
  "One sentence or two for each rule."
  [#* (tests data method)
   #* (scoring method)
   #* (if has-unknowns [(get UNKNOWN-VALUES method.missing)] [])
   #* (stopping data method)
   #* (leaves data method)
   #* (pruning data method)
   (ties data method has-unknowns)])

(defn #^ "list[str]" tests [#^ Dataset data #^ Method method]
  (setv kinds (sfor attribute data.attributes attribute.continuous))
  (lfor [applies text]
        [#((and (in False kinds) (in method.name ["cart" "auto"]))
           "A test parts an attribute's values into two groups. The attribute may be tested again further down.")
         #((and (in False kinds) (not-in method.name ["cart" "auto"]))
           "A test has a branch for each of an attribute's values. Test such an attribute at most once on a path.")
         #((in True kinds)
           "Numbers are continuous: cut them in two, midway between neighbours, and again further down if need be.")]
        :if applies
        text))

(defn #^ "list[str]" scoring [#^ Method method]
  (setv ratio "gain ratio (information gain divided by the entropy of the branches' sizes)"
        gain (get GAINS method.impurity))
  (cond
    (= method.name "c45")
      [f"At each node, take the test of highest {ratio}, among those whose gain is at least the average."
       "Cut a number where it gains most, and take log2(the cuts tried) / (the node's weight) off that gain."]
    (= method.name "auto")
      [f"At each node, take the test of highest {gain}."
       "With 30 examples or more, each test first pays for the search that found it, as dtree explain shows."]
    (is method.parts.score TEXTBOOK.score) [f"At each node, take the test of highest {gain}."]
    True [(+ f"At each node, take the test of highest gain ratio: its {gain} divided by the entropy of its branches' sizes. "
             "Never take a test that leaves all the examples in one branch.")]))

(defn #^ "list[str]" stopping [#^ Dataset data #^ Method method]
  (setv limits method.limits
        c45 (= method.name "c45")
        reasons [(if data.target.continuous "the examples all have the same number" "the examples all have the same class")
                 (if (= method.missing "discount") "no test divides them" "no test is left")
                 #* (if limits.min-weight [f"there are fewer than {(exactly limits.min-weight)} examples"] [])
                 #* (if (< limits.max-depth (len data)) [f"the path already has {(counted limits.max-depth "test")}"] [])
                 #* (if (> limits.min-gain 0) [f"no test gains more than {(exactly limits.min-gain)}"] [])
                 #* (if (or (= limits.min-gain 0) (and c45 (< limits.min-gain 0))) ["no test gains anything"] [])])
  [#* (if limits.min-leaf
        [(+ (if c45 "A test needs two branches" "A test with two branches needs both")
            f" to hold at least {(exactly limits.min-leaf)} of the examples.")]
        [])
   (+ f"Make a leaf where {(.join ", or " reasons)}."
      (if (and (< limits.min-gain 0) (not c45)) " Otherwise go on, even where the best gain is 0." ""))])

(defn #^ "list[str]" leaves [#^ Dataset data #^ Method method]
  (setv classes data.target.known
        costs (.join " and " (gfor [label cost] (zip classes method.costs :strict False) f"a {label} costs {cost :.3g}")))
  [(if data.target.continuous
     "A leaf gives the mean of its examples; write it to two decimal places."
     "A leaf gives the majority class of its examples.")
   #* (if costs
        [(+ f"Missing {costs}, so count each example that many times "
            (if (= method.name "auto") "when you choose a leaf's class." "throughout, scaled to keep the table's total weight."))]
        [])
   #* (if (is method.parts.branches every-value)
        ["A value that no example at a node has gets a leaf of that node's majority class."]
        [])])

(defn #^ "list[str]" pruning [#^ Dataset data #^ Method method]
  (setv settings method.pruning
        loss (if data.target.continuous "its mean squared error on the table" "the share of the table that it gets wrong"))
  [#* (if (or method.collapses (= method.name "auto")) ["Replace by a leaf any subtree that does no better than one."] [])
   #* (match settings.name
        "none" (if method.max-leaves [] ["Do not prune."])
        "cost-complexity" [(+ f"Then prune. A tree costs {loss}, plus {(exactly (or settings.alpha 0))} for each leaf. "
                              "Keep the subtree of least cost, and of two such the smaller.")]
        "pessimistic" [(+ "Then prune from the bottom up, as C4.5 does. Estimate each leaf's errors by the upper limit of "
                          f"its error rate at confidence {(exactly settings.confidence)}. Replace a subtree by a leaf, or else "
                          "by its largest branch, unless that raises the estimate by more than 0.1.")]
        "chi-squared" [(+ "Make the best test only if a chi-squared test finds that the class depends on its branches, "
                          f"at the {(exactly settings.significance)} level; otherwise make a leaf.")]
        "pre" ["Make the best test only if it gets more of the validation examples right than a leaf does."]
        "reduced-error" ["Then prune from the bottom up: make a subtree a leaf if that gets more validation examples right."]
        _ [])
   #* (if method.max-leaves
        [f"Then cut the tree back to at most {method.max-leaves} leaves, keeping the subtree that gains most in all."]
        [])])

(defn #^ str ties [#^ Dataset data #^ Method method #^ bool has-unknowns]
  (setv free (leaves-ties-open method)
        rule (or method.class-tie (if free None "first"))
        first (and rule data.target.known (get data.target.known (get (tie-order data.target.known rule) 0)))
        tests (+ "Between tied tests, take the leftmost column and the lowest cut."
                 (if (and has-unknowns (.startswith method.missing "commonest"))
                   " Between commonest values, take the one that the table has first."
                   "")))
  (cond
    (not first) (if free "Break ties as you like." tests)
    True (+ (if (= rule "parent")
              f"A leaf whose classes tie takes the majority class of the nearest node above it that has one, or else {first}. "
              f"A leaf whose classes tie says {first}. ")
            (if free "Break other ties as you like." tests))))
