"A tree as a Mermaid flowchart."

(import re
        dtree.exports.pictures.boxes [EDGE INK fill outline thickness wrapped]
        dtree.exports.pictures.scene [scene]
        dtree.support.messages [DtreeError]
        dtree.model.model [Model]
        dtree.model.predict [Row])

;; Mermaid draws nothing past these limits, and a diagram cannot raise them.
(setv MOST-EDGES 500
      MOST-CHARACTERS 50,000
      ;; The page behind may be dark, so a highlighted edge is not drawn in ink.
      LIT "#d55e00")


(defn #^ str written [#^ Model model #^ "int | str | None" [depth None] #^ "Row | None" [highlight None]]
  (setv [boxes caption] (scene model depth highlight)
        text (.join "\n" ["flowchart TD"
                          f"  caption[{(quoted caption)}] ~~~ n0"
                          "  style caption fill:none,stroke:none"
                          #* (gfor [number box] (enumerate boxes)
                                   (+ (if (is box.parent None) "  " f"  n{box.parent} ---|{(quoted (wrapped box.answer))}| ")
                                      f"n{number}({(quoted (+ (wrapped box.title) box.notes))})"))
                          #* (gfor [number box] (enumerate boxes)
                                   (+ f"  style n{number} fill:{(fill box)},stroke:{(outline box)},color:{INK}"
                                      (if box.lit ",stroke-width:4px" "")
                                      (if (= box.kind "folded") ",stroke-dasharray:5 3" "")))
                          ;; The caption's link is number 0, so an edge has the number of its box.
                          #* (gfor [number box] (enumerate boxes)
                                   :if number
                                   (.format "  linkStyle {} stroke:{},stroke-width:{}px"
                                            number (if box.lit LIT EDGE) (thickness box 10)))
                          ""]))
  (when (or (> (len boxes) MOST-EDGES) (> (len text) MOST-CHARACTERS))
    (raise (DtreeError (+ f"Mermaid draws at most {MOST-EDGES} edges and {MOST-CHARACTERS :,} characters, and this needs "
                          f"{(len boxes) :,} and {(len text) :,}; give a smaller depth, or export it as svg"))))
  text)

(defn #^ str quoted [#^ "list[str]" lines]
  "Whatever Mermaid, Markdown or HTML might act on is written as a character code."
  (defn #^ str escaped [#^ str line]
    (re.sub r"[^\w ,.=\x80-\U0010ffff]|_|(?<=\d)\.(?!\d)" (fn [found] f"#{(ord (get found 0))};") line))
  (+ "\"" (or (.join "<br>" (map escaped lines)) " ") "\""))
