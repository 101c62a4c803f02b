"A node's figures in words and tables, laid out as in the handout."

(import dtree.model.words [shown]
        dtree.support.document [Block Grid Heading]
        dtree.teaching.worked.arithmetic [is-rounding-seen tally-grid]
        dtree.teaching.worked.conclusion [conclusion]
        dtree.teaching.worked.paths [place-name]
        dtree.teaching.worked.search [candidate-blocks search-lines unknown-lines]
        dtree.teaching.worked.sheet [Sheet Working test-name]
        dtree.teaching.worked.style [Style])

(setv OBSTACLES {"all-unknown" "every value is unknown, so it gains 0"
                 "one-value" "it has one known value here, so there is no cut"
                 "thin" "no test of it puts the minimum weight in two branches"
                 "no-gain" "its best test gains no more than the penalty for trying so many"}
      ROUNDING "Each result is worked out in full and rounded last, so its last digit may not follow from the figures shown.")


(defn #^ "list[Block]" sheet-blocks [#^ Sheet sheet #^ Style style]
  [(Heading f"At {(place-name sheet.path)}")
   (opening sheet style)
   #* (gfor working sheet.attributes  block (working-blocks working sheet style)  block)
   #* (if (any (gfor working sheet.attributes (is-rounding-seen working sheet style))) [ROUNDING] [])
   #* (if (> (len sheet.attributes) 1) [(summary sheet style)] [])
   (.join "\n" (conclusion sheet style))])

(defn #^ str opening [#^ Sheet sheet #^ Style style]
  (setv weight (sum sheet.tally))
  (cond
    (and style.regresses weight)
      (+ f"Examples: {(.weight style weight)}, with mean {(.number style (or sheet.mean 0.0))}."
         f"  Squared error about it = {(.number style (* weight sheet.information))}")
    style.regresses "Examples: 0."
    sheet.attributes (+ f"Examples: {(.tally style sheet.tally)}.  {(.formula style sheet.tally)} = "
                        f"{(expansion sheet.tally style)}{(.number style sheet.information)}{style.terms.unit}")
    True f"Examples: {(.tally style sheet.tally)}."))

(defn #^ str expansion [#^ "list[float]" tally #^ Style style]
  "The criterion's formula, written out."
  (match style.method.impurity
    "gini" (+ "1" (.join "" (gfor share (.shares style tally) :if (!= share "0") f" - ({share})²")) " = ")
    "error" f"1 - {(.over style (max tally) (sum tally))} = "
    _ ""))

(defn #^ "list[Block]" working-blocks [#^ Working working #^ Sheet sheet #^ Style style]
  (when working.obstacle
    (return [f"{(shown working.attribute)}: {(get OBSTACLES working.obstacle)}."]))
  (setv lines [#* (search-lines working style) #* (unknown-lines working sheet style)])
  [#* (candidate-blocks working sheet style) #* (if lines [(.join "\n" lines)] []) (tally-grid working sheet style)])

(defn #^ Grid summary [#^ Sheet sheet #^ Style style]
  (defn #^ "dict[str, float]" figures [#^ Working working]
    (cond
      (= style.method.name "auto") {"gain" (+ working.gain working.penalty)  "cost" working.penalty
                                    #** (if style.by-ratio {"after cost" working.gain  "IV" working.split-information} {})
                                    style.score-name working.score}
      style.by-ratio {"gain" working.gain  "IV" working.split-information  "gain ratio" working.score}
      (= style.method.impurity "entropy") {"gain" working.gain}
      True {style.terms.name (* working.required (if style.regresses (sum (gfor part working.parts (sum part.tally))) 1))
            "gain" working.gain}))
  (Grid ["attribute" #* (figures (get sheet.attributes 0))]
        (lfor working sheet.attributes
              [(test-name (shown working.attribute) working.test)
               #* (gfor [name figure] (.items (figures working))
                        (if (or (not working.obstacle) (and (= working.obstacle "all-unknown") (!= name style.terms.name)))
                          (.number style figure)
                          "-"))])))
