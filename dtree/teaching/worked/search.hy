"How an attribute's best test was found: its candidates, and what became of its unknown values."

(import dtree.engine.groups [FEW-VALUES]
        dtree.model.node [TIE]
        dtree.model.words [shown]
        dtree.support.document [Block Grid]
        dtree.support.messages [counted listed]
        dtree.teaching.worked.arithmetic [MOST-ROWS scored-weight]
        dtree.teaching.worked.sheet [Part Sheet Working]
        dtree.teaching.worked.style [Style])


(defn #^ "list[Block]" candidate-blocks [#^ Working working #^ Sheet sheet #^ Style style]
  "Each cut or grouping with its score and, as the books of Gini and squared error have it, what impurity it leaves."
  (setv kind (if working.grouped "grouping" "cut")
        margin (* TIE (if style.regresses sheet.information 1))
        with-impurity (not (or style.by-ratio (= style.method.impurity "entropy")))
        scored (scored-weight working))
  (defn #^ float left [#^ float gain]
    (* (- working.before (/ (* gain (sum sheet.tally)) scored)) (if style.regresses scored 1)))
  (setv rows (lfor [words score] working.candidates
                   [words #* (if with-impurity [(.number style (left score))] []) (.number style score)
                    (if (< (abs (- score working.score)) margin) "best" "")]))
  (if rows
    [(+ f"{(shown working.attribute)} has {(counted working.tried f"candidate {kind}")}"
        (if (< (len rows) working.tried) f"; these are the best {(len rows)}:" ":"))
     (Grid [kind #* (if with-impurity [style.terms.name] []) style.score-name ""] rows)]
    []))

(defn #^ "list[str]" search-lines [#^ Working working #^ Style style]
  "Where not every test was tried, which were."
  (setv name (shown working.attribute))
  (cond
    (and working.bins (is-not working.cut None))
      [(+ f"{name} has so many values in all that they are counted in {working.bins} bins. The best cut between "
          "bins gives its score, and is then made exact among the values of the two bins beside it.")]
    (> working.grouped (if (= style.method.name "auto") 2 FEW-VALUES))
      [(+ f"{name} has {working.grouped :,} values here. They are put in order of "
          (if style.regresses "their means" "a class's share") ", and the cuts of such an order are tried as groups.")]
    True []))

(defn #^ "list[str]" unknown-lines [#^ Working working #^ Sheet sheet #^ Style style]
  (setv known (sum working.known)
        opening f"{(shown working.attribute)} is unknown for a weight of {(.weight style (sum working.unknown))}")
  (defn #^ str share [#^ Part part]
    (.over style (* part.share known) known))
  (match (if (any working.unknown) working.unknowns None)
    "shared" [f"{opening}, so each ? becomes {(listed (gfor part working.parts f"{(share part)} {part.value}") MOST-ROWS)}."]
    "filled" [f"{opening}, so each ? becomes {(fill-text working style)}."]
    "side" [f"{opening}. Those examples are tried on each side, and alone; they gain most {(side-text working)}."]
    "aside" [f"{opening}, so it is scored on the rest: ρ = {(.over style known (sum sheet.tally))}."
             #* (if style.regresses
                  []
                  [(+ "p̃ₖ: " (.join ", " (gfor [label weight] (zip style.classes working.known :strict True)
                                               f"{(shown label)} {(.over style weight known)}")))])
             (+ "r̃ᵥ: " (listed (gfor part working.parts f"{part.value} {(share part)}") MOST-ROWS))]
    _ []))

(defn #^ str fill-text [#^ Working working #^ Style style]
  (setv typical (if (is working.cut None) "the commonest value" "the median"))
  (when (= style.method.missing "commonest")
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
