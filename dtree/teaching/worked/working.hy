"One attribute's working: its candidates, its unknown values, its branches, and the sums that lead to its score."

(import collections.abc [Sequence]
        typing [NamedTuple]
        dtree.engine.method [Scoring]
        dtree.model.node [TIE]
        dtree.model.words [shown]
        dtree.support.document [Block Grid Heading Math PAGES Passage Text joined]
        dtree.support.messages [counted listed]
        dtree.teaching.worked.paths [typeset-condition]
        dtree.teaching.worked.sheet [Part Sheet Working]
        dtree.teaching.worked.style [DIGITS Style])

(setv ;; Longer lists of values are cut short.
      MOST-ROWS 40
      ;; A page gives each of so many classes a line, as the handout does, and a sum's line has room for so many shares.
      MOST-STACKED 4
      OBSTACLES {"all-unknown" "every value is unknown, so it gains 0"
                 "one-value" "it has one known value here, so there is no cut"
                 "thin" "no test of it puts the minimum weight in two branches"
                 "no-gain" "its best test gains no more than the penalty for trying so many"}
      BINS (+ "The best cut between bins is what competes, and is then made exact among the values of the two bins beside it. "
              "A node that lies in a few bins is searched on its very values."))


(defclass Sum [NamedTuple]
  "A line's `words` and `result`, and what a reader gets `by-hand`, from the rounded figures above it."
  #^ Text words
  #^ float result
  #^ float by-hand
  (setv #^ str unit ""
        #^ str by-hand-words "Rounding first would give"))


(defn #^ "list[Block]" working-blocks [#^ Working working #^ Sheet sheet #^ Style style]
  (setv name (shown working.attribute))
  [(subheading name)
   #* (if working.obstacle
        [f"{name}: {(get OBSTACLES working.obstacle)}."]
        [#* (candidate-blocks working sheet style)
         #* (if working.partner [] (search-blocks working style))
         #* (if (setx lines (unknown-lines working sheet style)) [(joined "\n" lines)] [])
         (fn [format] (if (in format PAGES) [(page-grid working sheet style)] (plain-grids working sheet style)))])])

(defn #^ Block subheading [#^ str text]
  "Only a page has these."
  (fn [format] (if (in format PAGES) [(Heading text 3)] [])))

(defn #^ float scored-weight [#^ Working working]
  (sum (gfor part working.parts (sum part.tally))))


;;; The branches

(defn #^ "list[Block]" plain-grids [#^ Working working #^ Sheet sheet #^ Style style]
  "Each branch's examples and its own impurity, and then the handout's table."
  (setv name (shown working.attribute)
        own (branch-columns working style)
        header ["attribute" "value" #* (if style.regresses [] ["class"]) "weight" "term" "result"]
        #^ "list[list[Text]]" rows [])
  (for [part (cut working.parts MOST-ROWS)]
    (for [[place cells] (enumerate (handout-rows part working style))]
      (.append rows [(if rows "" f"{name}:") (if place "" f"{part.value}:") #* cells]))
    (.append rows (* [""] (len header))))
  [#* (if own [(by-columns [#(name (lfor part working.parts part.value)) #* own])] [])
   (Grid header [#* rows #* (gfor words (left-out working) ["" words #* (* [""] (- (len header) 2))])]
         :bare True :totals (totals working sheet style))])

(defn #^ "list[list[Text]]" handout-rows [#^ Part part #^ Working working #^ Style style]
  (when style.regresses
    (return [[(.weight style (sum part.tally)) f"Squared error about the mean {(.number style (or part.mean 0.0))}"
              (term part working style)]]))
  (lfor [place [label own]] (enumerate (zip style.classes part.tally :strict True))
        [(shown label) (.weight style own)
         (if place "" (weighted (.formula style part.tally) part working style)) (if place "" (term part working style))]))

(defn #^ Grid page-grid [#^ Working working #^ Sheet sheet #^ Style style]
  "A page has room for all that in one table."
  (defn #^ str classes [#^ Part part]
    (if (<= (len style.classes) MOST-STACKED)
      (.join ", \n" (gfor words (.tally style part.tally) (.join "\u00a0" (.rsplit words " " 1))))
      (listed (gfor [words weight] (zip (.tally style part.tally) part.tally :strict True) :if weight words) MOST-ROWS)))
  (setv parts (cut working.parts MOST-ROWS)
        own (branch-columns working style)
        grid (by-columns
               [#("branch" (lfor part parts (if (is working.cut None) part.value (typeset-condition part.value))))
                #* (if style.regresses
                     [#* own
                      #("weight" (lfor part parts (.weight style (sum part.tally))))
                      #("mean" (lfor part parts (.number style (or part.mean 0.0))))
                      #("" (* ["Squared error"] (len parts)))]
                     [#* (cut own -1)
                      #("classes" (list (map classes parts)))
                      (get own -1)
                      #("times its share" (lfor part parts (weighted (.number style part.information) part working style)))])
                #("" (lfor part parts (term part working style)))]))
  (._replace grid :rows [#* grid.rows #* (gfor words (left-out working) [words #* (* [""] (- (len grid.header) 1))])]
             :totals (totals working sheet style)))

(defn #^ "list[tuple[str, Sequence[Text]]]" branch-columns [#^ Working working #^ Style style]
  "The examples, where they are listed, and the impurity, unless that is the branch's very term."
  (setv parts (cut working.parts MOST-ROWS))
  [#* (if (. parts [0] examples) [#("examples" (lfor part parts (.examples style part.examples)))] [])
   #* (if style.regresses
        []
        [#(style.terms.title (lfor part parts (Math f"{(.formula style part.tally)} = {(.number style part.information)}")))])])

(defn #^ Grid by-columns [#^ "Sequence[tuple[str, Sequence[Text]]]" columns]
  (Grid (lfor [title _] columns title) (list (zip #* (gfor [_ cells] columns (cut cells MOST-ROWS)) :strict True))))

(defn #^ "list[str]" left-out [#^ Working working]
  (if (> (len working.parts) MOST-ROWS) [f"and {(- (len working.parts) MOST-ROWS) :,} more"] []))

(defn #^ Math weighted [#^ str impurity #^ Part part #^ Working working #^ Style style]
  (Math f"{impurity} * {(.over style (sum part.tally) (scored-weight working))}"))

(defn #^ Math term [#^ Part part #^ Working working #^ Style style]
  (Math f"= {(.number style (* part.term (if style.regresses (scored-weight working) 1)))}"))


;;; The sums

(defn #^ "list[tuple[Text, Text]]" totals [#^ Working working #^ Sheet sheet #^ Style style]
  (lfor line (sums working sheet style)
        total [#(line.words [(Math f"= {(.number style line.result)}") line.unit])
               #* (if (needs-explaining line style) [#(line.by-hand-words (Math f"= {(.number style line.by-hand)}"))] [])]
        total))

(defn #^ "list[Sum]" sums [#^ Working working #^ Sheet sheet #^ Style style]
  (setv [number rounded] #(style.number style.rounded)
        [scored whole] #((scored-weight working) (sum sheet.tally))
        ;; The books add squared errors up, and average the other impurities.
        unit (if style.regresses scored 1)
        [before after] #((* unit working.before) (* unit working.required))
        saved f"{(number before)} - {(number after)}"
        gain (+ working.gain working.penalty))
  [(Sum style.terms.after after (sum (gfor part working.parts (rounded (* unit part.term)))) style.terms.unit
        "Sum of the rounded terms")
   (Sum (Math (cond style.regresses f"Gain = ({saved}) / {(.weight style whole)}"
                    (is-set-aside working) f"Gain = {(.over style scored whole)} * ({saved})"
                    True f"Gain = {saved}"))
        gain (/ (* (- (rounded before) (rounded after)) scored) unit whole))
   #* (if working.penalty
        [(Sum (if (> working.penalty 0)
                f"Less {(number working.penalty)} for the choice of {(choice working)}"
                f"Plus {(number (- working.penalty))}, as its credit exceeds its cost")
              working.gain (- (rounded gain) (rounded working.penalty)))]
        [])
   #* (if working.partner [] (score-sums working style))])

(defn #^ bool is-set-aside [#^ Working working]
  "Is the attribute scored without some examples, whose value is unknown?"
  (and (= working.unknowns Scoring.ASIDE) (any working.unknown)))

(defn #^ str choice [#^ Working working]
  (cond
    working.grouped "groups"
    (and (= working.unknowns Scoring.SIDE) (any working.unknown)) f"1 cut in {working.tried}, and a side"
    True f"1 cut in {working.tried}"))

(defn #^ "list[Sum]" score-sums [#^ Working working #^ Style style]
  "A cut that was found by bins keeps the score that it had before it was made exact."
  (setv binned (and working.bins (is-not working.cut None))
        gain (if binned (* working.score (if style.by-ratio working.split-information 1)) working.gain)
        spread (.rounded style working.split-information)
        weights (lfor part working.parts (sum part.tally))
        ;; Methods differ on whether the examples that are set aside count as a branch.
        shares (if (or binned (is-set-aside working) (> (len weights) MOST-STACKED))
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

(defn #^ bool is-rounding-seen [#^ Working working #^ Sheet sheet #^ Style style]
  (and (bool working.parts) (any (gfor line (sums working sheet style) (needs-explaining line style)))))


;;; How the best test was found

(defn #^ "list[Block]" candidate-blocks [#^ Working working #^ Sheet sheet #^ Style style]
  "Each cut or grouping with its score and, as the books of Gini and squared error have it, what impurity it leaves."
  (setv kind (if working.grouped "grouping" "cut")
        margin (* TIE (if style.regresses sheet.information 1))
        with-impurity style.shows-impurity
        scored (scored-weight working))
  (defn #^ float left [#^ float gain]
    (* (- working.before (/ (* gain (sum sheet.tally)) scored)) (if style.regresses scored 1)))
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

(defn #^ "Sequence[Text]" unknown-lines [#^ Working working #^ Sheet sheet #^ Style style]
  (setv known (sum working.known)
        way (if (any working.unknown) working.unknowns None)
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
      [[f"{opening}, so it is scored on the rest: " (Math f"ρ = {(.over style known (sum sheet.tally))}") "."]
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
