"A node's figures in words and tables, laid out as in the handout."

(import collections.abc [Sequence]
        fractions [Fraction]
        typing [NamedTuple]
        dtree.data.dataset [Value]
        dtree.learner.choices [Method]
        dtree.learner.scores [information]
        dtree.support.messages [counted listed]
        dtree.model.node [TIE]
        dtree.model.words [exactly roughly shown]
        dtree.support.document [Block Grid Heading]
        dtree.teaching.worked.sheet [Part Sheet Working])

(setv ;; Longer lists of values are cut short.
      MOST-ROWS 40
      STOPS {"empty" "No example comes here"
             "pure" "All the examples are of one class"
             "light" "The node is too light for the minimum weight"
             "deep" "The node is at the depth limit"
             "spent" "No attribute is left"
             "alike" "The examples agree on every attribute that is left"
             "all-unknown" "It has no known value to split on"
             "no-test" "No attribute offers a test that the method accepts"}
      FLAWS {"all-unknown" "every value is unknown, so it gains 0"
             "one-value" "it has one known value here, so there is no cut"
             "thin" "no test of it puts the minimum weight in two branches"
             "no-gain" "its best test gains no more than the penalty for trying so many"})


(defclass Style [NamedTuple]
  #^ Method method
  #^ (get Sequence Value) classes
  (setv #^ int digits 4
        #^ bool exact False)

  (defn #^ str number [self #^ float figure]
    (format (+ (round (float figure) self.digits) 0.0) f".{self.digits}f"))

  (defn #^ str weight [self #^ float weight]
    (if self.exact (str weight) (roughly weight self.digits)))

  (defn #^ str over [self #^ float part #^ float whole]
    "A fraction as the handout writes it, unreduced: 4/6, 2.75/4.5."
    (if (and self.exact (or (% part 1) (% whole 1)))
      (str (/ (Fraction part) (Fraction whole)))
      f"{(.weight self part)}/{(.weight self whole)}"))

  (defn #^ str formula [self #^ (get Sequence float) tally]
    (let [total (sum tally)]
      (.format "I({})" (.join "," (gfor weight tally
                                        (cond (= weight 0) "0"  (= weight total) "1"  True (.over self weight total)))))))

  (defn #^ str tally [self #^ (get Sequence float) tally]
    (.join ", " (gfor [label weight] (zip self.classes tally :strict True) f"{(shown label)} {(.weight self weight)}"))))


(defn #^ str place-name [#^ (get list str) path]
  (cond (not path) "the root"
        (> (len path) 12) (.join ", " [#* (cut path 3) "..." #* (cut path -8 None)])
        True (.join ", " path)))

(defn #^ (get list Block) sheet-blocks [#^ Sheet sheet #^ Style style]
  [(Heading f"At {(place-name sheet.path)}")
   (+ f"Examples: {(.tally style sheet.tally)}."
      (if sheet.attributes f"  {(.formula style sheet.tally)} = {(.number style sheet.information)} bits" ""))
   #* (gfor working sheet.attributes  block (working-blocks working sheet style)  block)
   #* (if (> (len sheet.attributes) 1) [(summary sheet style)] [])
   (.join "\n" (conclusion sheet style))])

(defn #^ (get list Block) working-blocks [#^ Working working #^ Sheet sheet #^ Style style]
  (setv name (shown working.attribute))
  (when working.flaw
    (return [f"{name}: {(get FLAWS working.flaw)}."]))
  (lfor block [#* (cut-blocks working style)
               (.join "\n" (unknown-lines working sheet style))
               (tally-grid working sheet style)]
        :if block
        block))

(defn #^ (get list Block) cut-blocks [#^ Working working #^ Style style]
  (setv rows (lfor [threshold score] working.cuts
                   [(exactly threshold) (.number style score) (if (< (abs (- score working.score)) TIE) "best" "")]))
  (if rows
    [(+ f"{(shown working.attribute)} has {(counted working.tried "candidate cut")}"
        (if (< (len rows) working.tried) f"; these are the best {(len rows)}:" ":"))
     (Grid ["cut" (score-name style) ""] rows)]
    []))

(defn #^ (get list str) unknown-lines [#^ Working working #^ Sheet sheet #^ Style style]
  "What becomes of the attribute's unknown values."
  (setv known (sum working.known)
        name (shown working.attribute)
        opening f"{name} is unknown for a weight of {(.weight style (sum working.unknown))}")
  (defn #^ str share [#^ Part part]
    (.over style (* part.share known) known))
  (cond
    (or (not (any working.unknown)) (= working.unknowns "branch")) []
    (= working.unknowns "shared")
      [f"{opening}, so each ? becomes {(listed (gfor part working.parts f"{(share part)} {part.value}") MOST-ROWS)}."]
    True [f"{opening}, so it is scored on the rest: ρ = {(.over style known (sum sheet.tally))}."
          (+ "p̃ₖ: " (.join ", " (gfor [label weight] (zip style.classes working.known :strict True)
                                      f"{(shown label)} {(.over style weight known)}")))
          (+ "r̃ᵥ: " (listed (gfor part working.parts f"{part.value} {(share part)}") MOST-ROWS))]))

(defn #^ Grid tally-grid [#^ Working working #^ Sheet sheet #^ Style style]
  "The handout's table: a tally and a term for each value, and then the sums."
  (setv total (sum (gfor part working.parts (sum part.tally)))
        #^ (get list (get list str)) rows [])
  (for [part (cut working.parts MOST-ROWS)]
    (setv term [f"{(.formula style part.tally)} * {(.over style (sum part.tally) total)}"
                f"= {(.number style part.term)}"])
    (for [[place [label weight]] (enumerate (zip style.classes part.tally :strict True))]
      (.append rows [(if rows "" f"{(shown working.attribute)}:") (if place "" f"{part.value}:")
                     (shown label) (.weight style weight) #* (if place ["" ""] term)]))
    (.append rows (* [""] 6)))
  (when (> (len working.parts) MOST-ROWS)
    (.append rows ["" f"and {(- (len working.parts) MOST-ROWS) :,} more" "" "" "" ""]))
  (Grid ["attribute" "value" "class" "weight" "term" "result"]
        (+ rows (lfor [left right] (sums working sheet style) ["" "" "" "" left f"= {right}"]))
        :bare True))

(defn #^ (get list (get tuple #(str str))) sums [#^ Working working #^ Sheet sheet #^ Style style]
  (setv number style.number
        aside (and (= working.unknowns "aside") (any working.unknown))
        saved f"{(number (if aside (information working.known) sheet.information))} - {(number working.required)}"
        rounded (number (sum (gfor part working.parts (round part.term style.digits))))
        lines [#("Information required" f"{(number working.required)} bits")])
  (when (and (< style.digits 3) (!= rounded (number working.required)))
    (.append lines #("Sum of the rounded terms" rounded)))
  (.append lines #((if aside
                     f"Gain = {(.over style (sum working.known) (sum sheet.tally))} * ({saved})"
                     f"Gain = {saved}")
                   (number (+ working.gain working.penalty))))
  (when working.penalty
    (.append lines #((+ f"Less {(number working.penalty)} for the choice of "
                        (if (is working.cut None) "groups" f"1 cut in {working.tried}"))
                     (number working.gain))))
  (when style.method.by-ratio
    (.extend lines [#("Split information, IV" (number working.split-information))
                    #((if working.split-information "Gain ratio" "Gain ratio, as IV is 0") (number working.score))]))
  lines)

(defn #^ str score-name [#^ Style style]
  (if style.method.by-ratio "gain ratio" "gain"))

(defn #^ Grid summary [#^ Sheet sheet #^ Style style]
  (setv columns (if style.method.by-ratio ["gain" "IV" "gain ratio"] ["gain"]))
  (Grid ["attribute" #* columns]
        (lfor working sheet.attributes
              [(+ (shown working.attribute) (if (is working.cut None) "" f" at {(exactly working.cut)}"))
               #* (gfor figure (cut [working.gain working.split-information working.score] (len columns))
                        (if (in working.flaw [None "all-unknown"]) (.number style figure) "-"))])))

(defn #^ (get list str) conclusion [#^ Sheet sheet #^ Style style]
  (setv best (list (map shown sheet.best))
        majority (list (map shown sheet.majority))
        lines [])
  (when (is-not sheet.average-gain None)
    (.append lines f"A test must reach the average gain, {(.number style sheet.average-gain)}."))
  (when (> (len best) 1)
    (.append lines f"Tie for the best {(score-name style)}: {(listed best)}. The first wins."))
  (when (= sheet.stop "all-unknown")
    (.append lines f"The choice is {(get best 0)}."))
  (when (and sheet.stop (> (len majority) 1))
    (.append lines f"Tie for the majority: {(listed majority)}. The first wins."))
  [#* lines
   (cond
     (not sheet.stop) f"So we split on {(get best 0)}."
     (= sheet.stop "empty") f"{(get STOPS sheet.stop)}, so this is a leaf of its parent's majority: {(get majority 0)}."
     True f"{(get STOPS sheet.stop)}, so this is a leaf: {(get majority 0)}.")])
