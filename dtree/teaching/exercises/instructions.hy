"A method's rules in plain words, for students who have never heard of our names for them; and what has no such rules."

(import collections.abc [Iterator]
        statistics [pstdev]
        dtree.data.dataset [Dataset as-list]
        dtree.engine.method [Method Scoring]
        dtree.engine.splitters [every-value]
        dtree.methods.auto.method [AUTO FEWEST]
        dtree.methods.parts [SURROGATE]
        dtree.model.node [tie-order]
        dtree.model.words [exactly]
        dtree.support.messages [DtreeError counted flag]
        dtree.teaching.worked.style [cost-lines leading-zeros])


;; Under auto, these options go by figures that no sheet gives rules for, and these prunings by surrogates.
(setv NOT-BY-HAND ["cost" "max_leaves"]
      PRUNINGS-NOT-BY-HAND ["pessimistic" "pre" "reduced-error"])


(defn #^ bool is-auto [#^ Method method]
  (= method.name AUTO.name))

(defn #^ None check-by-hand [#^ int rows #^ Dataset data #^ Method method]
  "Refuse a job for which the sheet's rules would not give the method's tree."
  (when (is method.unknowns SURROGATE)
    (raise (DtreeError f"surrogates cannot be found by hand; {(flag "missing" "discount")} scores tests in the same way")))
  (for [cause (if (is-auto method) (beyond-rules rows data method) [])]
    (raise (DtreeError f"method {method.name} cannot be followed by hand {cause}; method cart can"))))

(defn #^ "Iterator[str]" beyond-rules [#^ int rows #^ Dataset data #^ Method method]
  (when (> rows FEWEST)
    (yield f"on more than {FEWEST} rows"))
  (for [option NOT-BY-HAND  :if (in option method.given)]
    (yield f"with {(flag option)}"))
  (when (in method.pruning.name PRUNINGS-NOT-BY-HAND)
    (yield f"with {(flag "prune" method.pruning.name)}"))
  (when (and (> (len data.target.known) 2) (not (all (gfor attribute data.attributes attribute.continuous))))
    (yield "where it groups words for more than two classes"))
  (when (or method.hidden (any (gfor step method.before
                                     :setv [kept _] (.prepare step data method)
                                     (or (< (len kept) (len data)) (!= (list kept.attributes) (list data.attributes))))))
    (yield "where it sets aside an id, a wild target or rare values")))


(defn #^ "list[str]" instructions [#^ Dataset data #^ Method method #^ bool has-unknowns]
  "One sentence or two for each rule. The method's parts and passes have their own."
  (setv words (any (gfor attribute data.attributes (not attribute.continuous)))
        numbers (any (gfor attribute data.attributes attribute.continuous))
        [splitter limits scoring] #(method.splitter method.limits method.unknowns.scoring)
        rules
          [(when words splitter.nominal-rule)
           (when (and words (is-auto method))
             (+ "List the values at the node by rising "
                (if data.target.continuous "mean" f"share of {(get data.target.known -1)}")
                ", equal ones in alphabetical order, and try only the cuts of that list."))
           (when numbers splitter.continuous-rule)
           (.format method.chooser.rule :gain method.measure.gain-rule)
           (when has-unknowns method.unknowns.rule)
           (when (and has-unknowns (= scoring Scoring.BRANCH) (or numbers splitter.groups))
             "Cut or group only an attribute's known values, and not at all where it has fewer than two different ones.")
           (when limits.min-leaf
             (+ (.format splitter.weight-rule (exactly limits.min-leaf))
                (* " Only those whose value is known count for that."
                   (and has-unknowns (not-in scoring [Scoring.FILLED Scoring.SIDE])))))
           (when (> limits.min-gain 0) f"Never take a test that gains {(exactly limits.min-gain)} or less.")
           (when (and (or has-unknowns method.costs) (or limits.min-leaf limits.min-weight))
             "Wherever examples are counted, each counts by its weight, which starts at 1.")
           (stopping data method)
           (if data.target.continuous
             (let [count (places data)]
               f"A leaf gives the mean of its examples; write it to {(if (= count 2) "two" count)} decimal places.")
             "A leaf gives the majority class of its examples.")
           #* (cost-lines data method)
           (when (is splitter.branches every-value)
             "A value that no example at a node has gets a leaf of that node's majority class.")
           #* (gfor step method.passes  rule (.rules step data)  rule)
           (when (and method.pruning.is-idle (not method.max-leaves)) "Do not prune.")
           (ties data method has-unknowns)])
  (list (filter None rules)))

(defn #^ int places [#^ Dataset data]
  "The decimal places of a leaf's mean: two, or more for a target that varies too little for those."
  (+ 2 (leading-zeros (if data.target.continuous (pstdev (as-list data.classes)) 0))))

(defn #^ str stopping [#^ Dataset data #^ Method method]
  (setv limits method.limits
        needs-gain (or (= limits.min-gain 0) (and (< limits.min-gain 0) (>= limits.min-score 0)))
        reasons [f"the examples all have the same {(if data.target.continuous "number" "class")}"
                 (if method.unknowns.stops-if-alike "no test divides them" "no test is left")
                 (when limits.min-weight f"there are fewer than {(exactly limits.min-weight)} examples")
                 (when (< limits.max-depth (len data)) f"the path already has {(counted limits.max-depth "test")}")
                 (when needs-gain "no test gains anything")])
  (+ f"Make a leaf where {(.join ", or " (filter None reasons))}."
     (if (and (< limits.min-gain 0) (not needs-gain)) " Otherwise go on, even where the best gain is 0." "")))

(defn #^ str ties [#^ Dataset data #^ Method method #^ bool has-unknowns]
  (setv [free classes] #(method.leaves-ties-open data.target.known)
        rule (or method.class-tie (if free None "first"))
        scoring (if has-unknowns method.unknowns.scoring None)
        tests ["Between tied tests, take the leftmost column and the lowest cut."
               (when (and method.splitter.groups (not (is-auto method)))
                 (+ "Between tied groupings, list the values as they first come in the table, and prefer the one that "
                    "puts the last with the first, then the last but one, and so on."))
               (when (= scoring Scoring.SIDE)
                 (+ "But before the lowest cut of an attribute, prefer ? on the high side, and then on the low side. "
                    "A test that sets ? alone comes after both for a number, and between them for words."))
               (when (= scoring Scoring.FILLED) "Between commonest values, take the one that the table has first.")]
        others (.join " " (filter None tests)))
  (when (not (and rule classes))
    (return (if free "Break ties as you like." others)))
  (setv first (get classes (get (tie-order classes rule) 0)))
  (+ (if (or (= rule "parent") (is-auto method))
       f"A leaf whose classes tie takes the majority class of the nearest node above it that has one, or else {first}. "
       f"A leaf whose classes tie says {first}. ")
     (if free "Break other ties as you like." others)))
