"A node's figures in words and tables: its examples, each attribute's working, and what the node becomes."

(import dtree.model.words [exactly shown]
        dtree.support.document [Block Grid Heading Math PAGES Passage]
        dtree.support.messages [listed]
        dtree.teaching.worked.paths [place-name typeset-condition]
        dtree.teaching.worked.sheet [MOST-CANDIDATES Sharing Sheet Working test-name]
        dtree.teaching.worked.style [Style]
        dtree.teaching.worked.working [is-rounding-seen scored-weight subheading working-blocks])

(setv ROUNDING "Each result is worked out in full and rounded last, so its last digit may not follow from the figures shown.")


(defn #^ "list[Block]" sheet-blocks [#^ Sheet sheet #^ Style style #^ bool [in-full False] #^ str [anchor ""]]
  "`in-full` works the node's impurity out term by term."
  [(fn [format] [(Heading f"At {(place-name (list (map (if (in format PAGES) typeset-condition str) sheet.path)))}"
                          :anchor anchor)])
   #* (opening sheet style in-full)
   #* (gfor working sheet.attributes  block (working-blocks working sheet style)  block)
   #* (if (any (gfor working sheet.attributes (is-rounding-seen working sheet style))) [(Passage "note" ROUNDING)] [])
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
   #* (if sharing.surrogates
        [(Grid ["surrogate" "answer" "factor"]
               (lfor [number answers] (enumerate sharing.surrogates 1)
                     [place [answer factor]] (enumerate answers)
                     [(if place "" (str number)) answer (exactly factor)]))]
        [])
   (Passage "note" (+ "In training, such a row goes wholly to the likelier branch, or at even odds to the first. "
                      "In prediction, it is shared between the two by its odds."))])

(defn #^ "list[Block]" opening [#^ Sheet sheet #^ Style style #^ bool in-full]
  "The examples, which they are, and their impurity."
  (setv weight (sum sheet.tally)
        figure (.number style (* sheet.information (if style.regresses weight 1)))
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
   #* (if (and steps (or in-full sheet.attributes))
        [(Passage "formula" [(Math (.join " = " [#* steps figure])) style.terms.unit])]
        [])])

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
    {#** (if style.shows-impurity {style.terms.title (* working.required (if style.regresses (scored-weight working) 1))} {})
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
    (.append lines (+ f"Tie for the majority: {(listed (map shown sheet.majority))}. "
                      f"{(get TIE-RULES (or style.method.class-tie "first"))}.")))
  [#* lines (cond
              sheet.stop f"{(reason sheet.stop style)}, so this is a leaf{(answer sheet style)}."
              sheet.instead (+ f"By this table we would split on {(get best 0)}. But the search for the best small tree "
                               f"takes {(.join " against " sheet.instead)}.")
              True f"So we split on {(get best 0)}.")])

(defn #^ str promise-text [#^ Working working #^ Style style]
  "Why a test is taken for what lies below it, and not for its score."
  (setv name (shown working.attribute))
  (if (is working.promise None)
    f"The target only rises, or only falls, with {name}, or lies in stripes, and has no noise. So its cut is free, and needs no score."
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
    style.method.costs f" of the least expected cost: {(shown (get sheet.majority 0))}"
    True f": {(shown (get sheet.majority 0))}"))
