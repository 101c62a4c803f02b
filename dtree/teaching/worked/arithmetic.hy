"One test's table: a row for each branch, and then the sums that lead to its score."

(import typing [NamedTuple]
        dtree.model.words [shown]
        dtree.support.document [Grid]
        dtree.teaching.worked.sheet [Part Sheet Working]
        dtree.teaching.worked.style [DIGITS Style])

;; Longer lists of values are cut short.
(setv MOST-ROWS 40)


(defclass Sum [NamedTuple]
  "A line's `words` and `result`, and what a reader gets `by-hand`, from the rounded figures above it."
  #^ str words
  #^ float result
  #^ float by-hand
  (setv #^ str unit ""
        #^ str by-hand-words "Rounding first would give"))


(defn #^ float scored-weight [#^ Working working]
  (sum (gfor part working.parts (sum part.tally))))

(defn #^ Grid tally-grid [#^ Working working #^ Sheet sheet #^ Style style]
  (setv total (scored-weight working)
        header (if style.regresses
                 ["attribute" "value" "weight" "term" "result"]
                 ["attribute" "value" "class" "weight" "term" "result"])
        blank (* [""] (len header))
        #^ "list[list[str]]" rows [])
  (for [part (cut working.parts MOST-ROWS)]
    (for [[place cells] (enumerate (part-rows part total style))]
      (.append rows [(if rows "" f"{(shown working.attribute)}:") (if place "" f"{part.value}:") #* cells]))
    (.append rows blank))
  (when (> (len working.parts) MOST-ROWS)
    (.append rows ["" f"and {(- (len working.parts) MOST-ROWS) :,} more" #* (cut blank 2 None)]))
  (for [line (sums working sheet style)]
    (.append rows [#* (cut blank 2 None) line.words f"= {(.number style line.result)}{line.unit}"])
    (when (needs-explaining line style)
      (.append rows [#* (cut blank 2 None) line.by-hand-words f"= {(.number style line.by-hand)}"])))
  (Grid header rows :bare True))

(defn #^ "list[list[str]]" part-rows [#^ Part part #^ float total #^ Style style]
  (setv weight (sum part.tally))
  (when style.regresses
    (return [[(.weight style weight) f"Squared error about the mean {(.number style (or part.mean 0.0))}"
              f"= {(.number style (* part.term total))}"]]))
  (setv term [f"{(.formula style part.tally)} * {(.over style weight total)}" f"= {(.number style part.term)}"])
  (lfor [place [label own]] (enumerate (zip style.classes part.tally :strict True))
        [(shown label) (.weight style own) #* (if place ["" ""] term)]))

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
   (Sum (cond style.regresses f"Gain = ({saved}) / {(.weight style whole)}"
              (and (= working.unknowns "aside") (any working.unknown)) f"Gain = {(.over style scored whole)} * ({saved})"
              True f"Gain = {saved}")
        gain (/ (* (- (rounded before) (rounded after)) scored) unit whole))
   #* (if working.penalty
        [(Sum (if (> working.penalty 0)
                f"Less {(number working.penalty)} for the choice of {(choice working)}"
                f"Plus {(number (- working.penalty))}, as its credit exceeds its cost")
              working.gain (- (rounded gain) (rounded working.penalty)))]
        [])
   #* (score-sums working style)])

(defn #^ str choice [#^ Working working]
  (cond
    working.grouped "groups"
    (and (= working.unknowns "side") (any working.unknown)) f"1 cut in {working.tried}, and a side"
    True f"1 cut in {working.tried}"))

(defn #^ "list[Sum]" score-sums [#^ Working working #^ Style style]
  "A cut that was found by bins keeps the score that it had before it was made exact."
  (setv binned (and working.bins (is-not working.cut None))
        gain (if binned (* working.score (if style.by-ratio working.split-information 1)) working.gain)
        spread (.rounded style working.split-information))
  [#* (if binned [(Sum "The same for the cut between bins" gain gain)] [])
   #* (if style.by-ratio
        [(Sum "Split information, IV" working.split-information spread)
         (Sum (if working.split-information "Gain ratio" "Gain ratio, as IV is 0") working.score
              (if spread (/ (.rounded style gain) spread) working.score))]
        [])])

(defn #^ bool needs-explaining [#^ Sum line #^ Style style]
  "With fewer digits than usual, a slip in the last one looks like a mistake."
  (and (< style.digits DIGITS) (!= (.number style line.result) (.number style line.by-hand))))

(defn #^ bool is-rounding-seen [#^ Working working #^ Sheet sheet #^ Style style]
  (and (bool working.parts) (any (gfor line (sums working sheet style) (needs-explaining line style)))))
