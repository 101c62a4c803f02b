"A node's figures in words and tables: its examples, each attribute's working, and what the node becomes."

(import collections.abc [Callable Sequence]
        itertools [compress]
        typing [NamedTuple TypeAlias]
        dtree.engine.method [Scoring]
        dtree.model.node [TIE]
        dtree.model.words [exactly shown]
        dtree.support.document [Block Grid Heading Math PAGES Passage Text joined]
        dtree.support.messages [counted listed]
        dtree.teaching.worked.paths [place-name typeset-condition]
        dtree.teaching.worked.sheet [MOST-CANDIDATES Part Sharing Sheet Working test-name]
        dtree.teaching.worked.style [DIGITS Style])

(setv ROUNDING "Each result is worked out in full and rounded last, so its last digit may not follow from the figures shown.")


(defn #^ "list[Block]" sheet-blocks [#^ Sheet sheet #^ Style style #^ bool [in-full False] #^ str [anchor ""]]
  "`in-full` works the node's impurity out term by term."
  [(fn [format] [(Heading f"At {(place-name (list (map (if (in format PAGES) typeset-condition str) sheet.path)))}"
                          :anchor anchor)])
   #* (opening sheet style in-full)
   #* (gfor working sheet.attributes  block (working-blocks working style)  block)
   (when (any (gfor working sheet.attributes  :if working.parts  line (sums working style)  (needs-explaining line style)))
     (Passage "note" ROUNDING))
   #* (if (> (len sheet.attributes) 1) #((subheading "The choice") (summary sheet style)) #())
   (Passage "result" (.join "\n" (conclusion sheet style)))
   #* (if sheet.sharing (sharing-blocks sheet.sharing) [])])

(defn #^ "list[Block]" sharing-blocks [#^ Sharing sharing]
  (setv [first second] sharing.branches)
  [(+ f"Where {(shown sharing.attribute)} is unknown, the odds of {second} against {first} are {(exactly sharing.odds)}, "
      "by the known values. "
      (if sharing.surrogates
        "Each surrogate multiplies them by a factor, if the row has one of its two answers:"
        "No other attribute tells enough about the branch to be a surrogate."))
   (when sharing.surrogates
     (Grid ["surrogate" "answer" "factor"]
           (lfor [number answers] (enumerate sharing.surrogates 1)
                 [place [answer factor]] (enumerate answers)
                 [(if place "" (str number)) answer (exactly factor)])))
   (Passage "note" (+ "In training, such a row goes wholly to the likelier branch, or at even odds to the first; "
                      f"if it answers no surrogate, to {(get sharing.branches sharing.otherwise)}, whose estimate the unknown "
                      "values disturb less. "
                      "In prediction, it is shared between the two by its odds."))])

(defn #^ "list[Block]" opening [#^ Sheet sheet #^ Style style #^ bool in-full]
  "The examples, which they are, and their impurity."
  (setv weight (sum sheet.tally)
        figure (.number style (.stated style sheet.information weight))
        count (cond
                (not style.regresses) f"{(.join ", " (.tally style sheet.tally))}."
                weight (+ f"{(.weight style weight)}, with mean {(.number style (or sheet.mean 0.0))}."
                          f"  Squared error about it = {figure}")
                True "0.")
        sets (if style.regresses
               [(.examples style sheet.examples)]
               (lfor label style.classes
                     :setv own (lfor example sheet.examples :if (= example.target label) example)
                     :if own
                     f"{(shown label)} {(.examples style own)}"))
        steps [#* (if style.regresses [] [(.formula style sheet.tally)]) #* (if in-full (expansion sheet style) [])])
  [(+ f"Examples: {count}" (if sheet.examples f"\nThey are: {(.join ", " sets)}." ""))
   (when (and steps (or in-full sheet.attributes))
     (Passage "formula" [(Math (.join " = " [#* steps figure])) style.terms.unit]))])

(defn #^ "list[str]" expansion [#^ Sheet sheet #^ Style style]
  "The criterion's definition with the node's own figures put in, step by step."
  (setv mean (.number style (or sheet.mean 0.0))
        less-mean (if (.startswith mean "-") f"+ {(cut mean 1 None)}" f"- {mean}"))
  (if style.regresses
    [(or (.series style " + " (lfor example sheet.examples
                                    (+ (if (= example.weight 1) "" f"{(.weight style example.weight)} * ")
                                       f"({(.removesuffix (str example.target) ".0")} {less-mean})²")))
         f"Σ w(y {less-mean})²")]
    (style.terms.steps style (lfor weight sheet.tally :if weight weight))))

(defn #^ Grid summary [#^ Sheet sheet #^ Style style]
  (defn #^ "dict[str, float]" figures [#^ Working working]
    {#** (if style.shows-impurity {style.terms.title (.stated style working.required working.scored)} {})
     #** (dfor [name figure] (.items style.method.chooser.columns)  name (figure working))})
  (Grid ["attribute" #* (figures (get sheet.attributes 0))]
        (lfor working sheet.attributes
              [(test-name (shown working.attribute) working.test)
               #* (gfor [place [name figure]] (enumerate (.items (figures working)))
                        (if (if working.obstacle
                              (and (= working.obstacle "all-unknown") (!= name style.terms.title))
                              (not (and working.partner place)))
                          (.number style figure)
                          "-"))])
        :marked (lfor [place working] (enumerate sheet.attributes)
                      :if (and (not sheet.stop) (= (test-name working.attribute working.test) (get sheet.best 0)))
                      place)))


;;; What the node becomes, and why

(setv STOPS {"empty" "No example comes here"
             "pure" "All the examples are of one class"
             "light" "The node is too light for the minimum weight"
             "deep" "The node is at the depth limit"
             "spent" "No attribute is left"
             "alike" "The examples agree on every attribute that is left"
             "all-unknown" "It has no known value to split on"
             "no-test" "No attribute offers a test that the method accepts"}
      TIE-RULES {"first" "The first wins"
                 "least" "The least name wins"
                 "greatest" "The greatest name wins"
                 "parent" "The one that leads in the nearest node above wins, or else the first"})


(defn #^ "list[str]" conclusion [#^ Sheet sheet #^ Style style]
  (setv best (list (map shown sheet.best))
        least style.method.limits.min-gain
        lines (lfor working sheet.attributes :if working.partner (promise-text working style)))
  (when (and (is-not sheet.least-gain None) (not lines))
    (.append lines (.format style.method.chooser.bar-text (.number style sheet.least-gain))))
  (when sheet.refused
    (.append lines f"The best {style.score-name} is that of {(shown sheet.refused)}, but that is not enough."))
  (when (and best (> least 0))
    (.append lines f"A test must gain more than {(exactly least)}."))
  (when (> (len best) 1)
    ;; Of an attribute's tests, only the best few are listed.
    (let [tied (if (< (len best) MOST-CANDIDATES) (listed best) f"{(listed (cut best 8))} and many more")]
      (.append lines f"Tie for the best {style.score-name}: {tied}. The first wins.")))
  (when (= sheet.stop "all-unknown")
    (.append lines f"The choice is {(get best 0)}."))
  (when (and sheet.stop (> (len sheet.majority) 1))
    (.append lines (+ f"Tie for the majority: {(listed (map shown sheet.majority))}."
                      (if style.smooths "" f" {(get TIE-RULES (or style.method.class-tie "first"))}."))))
  [#* lines (cond
              sheet.stop f"{(reason sheet.stop style)}, so this is a leaf{(answer sheet style)}."
              sheet.instead (+ f"By this table we would split on {(get best 0)}. But the search for the best small tree "
                               f"takes {(.join " against " sheet.instead)}.")
              True f"So we split on {(get best 0)}.")])

(defn #^ str promise-text [#^ Working working #^ Style style]
  "Why a test is taken for what lies below it, and not for its score."
  (setv name (shown working.attribute))
  (if (is working.promise None)
    (+ f"The target only rises, or only falls, with {name}, or lies in stripes, and has no noise. "
       "So its cut is free, and needs no score.")
    (+ "No test is convincing alone, so we look again. "
       (if (= working.partner working.attribute)
         f"A pattern within the values of {name} promises"
         f"Together, {name} and {(shown working.partner)} promise")
       f" to save {(.bits style working.promise)} more than it takes to say so. The first test need gain nothing itself.")))

(defn #^ str reason [#^ str stop #^ Style style]
  (setv least style.method.limits.min-gain)
  (cond
    (= stop "low-gain") (if least f"No test gains more than {(exactly least)}" "No test gains anything")
    (and (= stop "pure") style.regresses) "All the examples have one target value"
    True (get (| STOPS (dict [style.method.chooser.refusal])) stop)))

(defn #^ str answer [#^ Sheet sheet #^ Style style]
  (setv inherits (= sheet.stop "empty"))
  (cond
    style.regresses f" of {(if inherits "its parent's" "their")} mean: {(.number style (or sheet.mean 0.0))}"
    inherits f" of its parent's majority: {(shown (get sheet.majority 0))}"
    (and style.smooths (or style.method.costs (> (len sheet.majority) 1)))
      ". Its class follows from its probabilities, once they are drawn toward its parent's"
    True f": {(shown (get sheet.majority 0))}"))


;;; One attribute's working: its candidates, its unknown values, its branches, and the sums that lead to its score

(setv ;; Longer lists of values are cut short.
      MOST-ROWS 40
      ;; A page gives each of so many classes a line, as the handout does, and a sum's line has room for so many shares.
      MOST-STACKED 4
      OBSTACLES {"all-unknown" "every value is unknown, so it gains 0"
                 "one-value" "it has one known value here, so it offers no test"
                 "thin" "no test of it puts the minimum weight in two branches"
                 "no-gain" "its best test gains no more than the penalty for trying so many"}
      BINS (+ "The best cut between bins is what competes, and is then made exact among the values of the two bins beside it. "
              "A node that lies in a few bins is searched on its very values.")
      ;; A title, and what each branch has under it.
      #^ TypeAlias Columns "list[tuple[str, Callable[[Part], Text]]]")


(defclass Sum [NamedTuple]
  "A line's `words` and `result`, and what a reader gets `by-hand`, from the rounded figures above it."
  #^ Text words
  #^ float result
  #^ float by-hand
  (setv #^ str unit ""
        #^ str by-hand-words "Rounding first would give"))


(defn #^ "list[Block]" working-blocks [#^ Working working #^ Style style]
  (setv name (shown working.attribute))
  [(subheading name)
   #* (if working.obstacle
        [f"{name}: {(get OBSTACLES working.obstacle)}."]
        [#* (candidate-blocks working style)
         #* (if working.partner [] (search-blocks working style))
         (or (joined "\n" (unknown-lines working style)) None)
         (fn [format] ((if (in format PAGES) page-grids plain-grids) working style))])])

(defn #^ Block subheading [#^ str text]
  "Only a page has these."
  (fn [format] (if (in format PAGES) [(Heading text 3)] [])))


;;; Its branches

(defn #^ "list[Block]" plain-grids [#^ Working working #^ Style style]
  "Each branch's examples and its own impurity, and then the handout's table."
  (setv name (shown working.attribute)
        own (branch-columns working style)
        header ["attribute" "value" #* (if style.regresses [] ["class"]) "weight" "term" "result"]
        #^ "list[list[Text]]" rows [])
  (for [part (cut working.parts MOST-ROWS)]
    (for [[place cells] (enumerate (handout-rows part working style))]
      (.append rows [(if rows "" f"{name}:") (if place "" f"{part.value}:") #* cells]))
    (.append rows (* [""] (len header))))
  [(when own (by-branch working [#(name (fn [part] part.value)) #* own]))
   (with-sums (Grid header rows :bare True) 1 working style)])

(defn #^ "list[list[Text]]" handout-rows [#^ Part part #^ Working working #^ Style style]
  (when style.regresses
    (return [[(.weight style part.weight) f"Squared error about the mean {(.number style (or part.mean 0.0))}"
              (term part working style)]]))
  (lfor [place [label own]] (enumerate (zip style.classes part.tally :strict True))
        [(shown label) (.weight style own)
         (if place "" (weighted (.formula style part.tally) part working style)) (if place "" (term part working style))]))

(defn #^ "list[Block]" page-grids [#^ Working working #^ Style style]
  "A page has room for all that in one table."
  (defn #^ str classes [#^ Part part]
    (if (<= (len style.classes) MOST-STACKED)
      (.join ", \n" (gfor words (.tally style part.tally) (.join "\u00a0" (.rsplit words " " 1))))
      (listed (compress (.tally style part.tally) part.tally) MOST-ROWS)))
  (setv own (branch-columns working style)
        #^ Columns columns
          [#("branch" (fn [part] (if (is working.cut None) part.value (typeset-condition part.value))))
           #* (if style.regresses
                [#* own
                 #("weight" (fn [part] (.weight style part.weight)))
                 #("mean" (fn [part] (.number style (or part.mean 0.0))))
                 #("" (fn [_] "Squared error"))]
                [#* (cut own -1)
                 #("classes" classes)
                 (get own -1)
                 #("times its share" (fn [part] (weighted (.number style part.information) part working style)))])
           #("" (fn [part] (term part working style)))])
  [(with-sums (by-branch working columns) 0 working style)])

(defn #^ Columns branch-columns [#^ Working working #^ Style style]
  "The examples, where they are listed, and the impurity, unless that is the branch's very term."
  [#* (if (. working parts [0] examples) [#("examples" (fn [part] (.examples style part.examples)))] [])
   #* (if style.regresses
        []
        [#(style.terms.title (fn [part] (Math f"{(.formula style part.tally)} = {(.number style part.information)}")))])])

(defn #^ Grid by-branch [#^ Working working #^ Columns columns]
  (Grid (lfor [title _] columns title) (lfor part (cut working.parts MOST-ROWS) (lfor [_ cell] columns (cell part)))))

(defn #^ "list[str]" left-out [#^ Working working]
  (if (> (len working.parts) MOST-ROWS) [f"and {(- (len working.parts) MOST-ROWS) :,} more"] []))

(defn #^ Math weighted [#^ str impurity #^ Part part #^ Working working #^ Style style]
  (Math f"{impurity} * {(.over style part.weight working.scored)}"))

(defn #^ Math term [#^ Part part #^ Working working #^ Style style]
  (Math f"= {(.number style (.stated style part.term working.scored))}"))


;;; Its sums

(defn #^ Grid with-sums [#^ Grid grid #^ int column #^ Working working #^ Style style]
  "`grid`, with a count in that `column` of the branches that it leaves out, and the sums below it."
  (._replace grid
             :rows [#* grid.rows
                    #* (gfor words (left-out working) (lfor place (range (len grid.header)) (* words (= place column))))]
             :totals (lfor line (sums working style)
                           total [#(line.words [(Math f"= {(.number style line.result)}") line.unit])
                                  (when (needs-explaining line style)
                                    #(line.by-hand-words (Math f"= {(.number style line.by-hand)}")))]
                           :if total
                           total)))

(defn #^ "list[Sum]" sums [#^ Working working #^ Style style]
  (setv [number rounded] #(style.number style.rounded)
        [scored whole] #(working.scored working.weight)
        unit (.stated style 1 scored)
        [before after] #((* unit working.before) (* unit working.required))
        saved f"{(number before)} - {(number after)}"
        gain (+ working.gain working.penalty))
  [(Sum style.terms.after after (sum (gfor part working.parts (rounded (* unit part.term)))) style.terms.unit
        "Sum of the rounded terms")
   (Sum (Math (cond style.regresses f"Gain = ({saved}) / {(.weight style whole)}"
                    (= working.way Scoring.ASIDE) f"Gain = {(.over style scored whole)} * ({saved})"
                    True f"Gain = {saved}"))
        gain (/ (* (- (rounded before) (rounded after)) scored) unit whole))
   #* (if working.penalty
        [(Sum (if (> working.penalty 0)
                f"Less {(number working.penalty)} for the choice of {(choice working)}"
                f"Plus {(number (- working.penalty))}, as its credit exceeds its cost")
              working.gain (- (rounded gain) (rounded working.penalty)))]
        [])
   #* (if working.partner [] (score-sums working style))])

(defn #^ str choice [#^ Working working]
  (cond
    working.grouped "groups"
    (= working.way Scoring.SIDE) f"1 cut in {working.tried}, and a side"
    True f"1 cut in {working.tried}"))

(defn #^ "list[Sum]" score-sums [#^ Working working #^ Style style]
  "A cut that was found by bins keeps the score that it had before it was made exact."
  (setv binned (and working.bins (is-not working.cut None))
        gain (if binned (* working.score (if style.by-ratio working.split-information 1)) working.gain)
        spread (.rounded style working.split-information)
        weights (lfor part working.parts part.weight)
        ;; Methods differ on whether the examples that are set aside count as a branch.
        shares (if (or binned (= working.way Scoring.ASIDE) (> (len weights) MOST-STACKED))
                 []
                 [" " (Math f"= {(.formula style weights "I")}")]))
  [#* (if binned [(Sum "The same for the cut between bins" gain gain)] [])
   #* (if style.by-ratio
        [(Sum ["Split information, IV" shares] working.split-information spread)
         (Sum (if working.split-information
                ["Gain ratio " (Math f"= {(.number style gain)} / {(.number style spread)}")]
                "Gain ratio, as IV is 0")
              working.score
              (if spread (/ (.rounded style gain) spread) working.score))]
        [])])

(defn #^ bool needs-explaining [#^ Sum line #^ Style style]
  "With fewer digits than usual, a slip in the last one looks like a mistake."
  (and (< style.digits DIGITS) (!= (.number style line.result) (.number style line.by-hand))))


;;; How its best test was found

(defn #^ "list[Block]" candidate-blocks [#^ Working working #^ Style style]
  "Each cut or grouping with its score and, as the books of Gini and squared error have it, what impurity it leaves."
  (setv kind (if working.grouped "grouping" "cut")
        margin (* TIE (if style.regresses working.before 1))
        with-impurity style.shows-impurity)
  (defn #^ float left [#^ float gain]
    (.stated style (- working.before (/ (* gain working.weight) working.scored)) working.scored))
  (setv rows (lfor [words score] working.candidates
                   [words #* (if with-impurity [(.number style (left score))] []) (.number style score)
                    (if (< (abs (- score working.score)) margin) "best" "")]))
  (if rows
    [(+ f"{(shown working.attribute)} has {(counted working.tried f"candidate {kind}")}"
        (if (< (len rows) working.tried) f"; these are the best {(len rows)}:" ":"))
     (Grid [kind #* (if with-impurity [style.terms.title] []) style.score-name ""] rows
           :marked (lfor [place row] (enumerate rows) :if (get row -1) place))]
    []))

(defn #^ "list[Block]" search-blocks [#^ Working working #^ Style style]
  "Where not every test was tried, which were."
  (setv name (shown working.attribute))
  (cond
    (and working.bins (is-not working.cut None))
      [f"{name} has so many values in all that they are counted in {working.bins} bins." (Passage "note" BINS)]
    (> working.grouped style.method.splitter.groups 0)
      [f"{name} has {working.grouped :,} values here, so not every grouping is tried."
       (Passage "note" (+ "Such values are put in order of " (if style.regresses "their means" "a class's share")
                          ", and the cuts of that order are tried as groups."))]
    True []))

(defn #^ "Sequence[Text]" unknown-lines [#^ Working working #^ Style style]
  (setv known (sum working.known)
        way working.way
        opening (+ f"{(shown working.attribute)} is unknown for a weight of {(.weight style (sum working.unknown))}"
                   (telling-text working style))
        shares (lfor part (cut working.parts MOST-ROWS) #((Math (.over style (* part.share known) known)) part.value)))
  (defn #^ Text series [#^ "list[Text]" items]
    [(joined ", " items) #* (gfor words (left-out working) f" {words}")])
  (cond
    (= way Scoring.SHARED) [[f"{opening}, so each ? becomes " (series (lfor [share value] shares [share f" {value}"])) "."]]
    (= way Scoring.FILLED) [f"{opening}, so each ? becomes {(fill-text working style)}."]
    (= way Scoring.SIDE)
      [(+ f"{opening}, so those examples take a side. "
          (if working.partner "They go " "They are tried on each side, and alone; they gain most ") f"{(side-text working)}.")]
    (= way Scoring.ASIDE)
      [[f"{opening}, so it is scored on the rest: " (Math f"ρ = {(.over style known working.weight)}") "."]
       #* (if style.regresses
            []
            [[(Math "p̃ₖ") ": " (joined ", " (gfor [label weight] (zip style.classes working.known :strict True)
                                                   [f"{(shown label)} " (Math (.over style weight known))]))]])
       [(Math "r̃ᵥ") ": " (series (lfor [share value] shares [f"{value} " share]))]
       (if style.regresses
         f"The squared error of the rest is {(.number style (* known working.before))}."
         [f"The {style.terms.title} of the rest is "
          (Math f"{(.formula style working.known)} = {(.number style working.before)}") "."])]
    True []))

(defn #^ str telling-text [#^ Working working #^ Style style]
  (setv [telling sided] #(working.telling (= working.unknowns Scoring.SIDE)))
  (cond
    (not telling) ""
    telling.above f". A test above {(if sided "gave its unknown values a side" "shared its unknown values")}"
    True (+ f". Beyond chance, knowing which saves {(.bits style telling.bits)}. "
            f"That {(if sided "reaches" "is short of")} the {(.bits style telling.needed)} that a side needs here")))

(defn #^ str fill-text [#^ Working working #^ Style style]
  (setv typical (if (is working.cut None) "the commonest value" "the median"))
  (when (not style.method.unknowns.by-class)
    (return f"{(get working.fills 0)}, {typical} here"))
  (+ f"{typical} of its class here: "
     (listed (gfor [label fill known unknown] (zip style.classes working.fills working.known working.unknown :strict True)
                   :if unknown
                   (+ f"{fill} for {(shown label)}" (if known "" " (from all classes, as it has none)")))
             MOST-ROWS)))

(defn #^ str side-text [#^ Working working]
  (next (gfor part working.parts
              :if (and part.share (.endswith part.value " or unknown"))
              f"with {(.removeprefix (.removesuffix part.value " or unknown") "in ")}")
        "alone"))
