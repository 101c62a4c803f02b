"A tree for programs that lay it out themselves: Graphviz and Mermaid."

(import re
        typing [Any]
        dtree.exports.pictures.boxes [EDGE INK fill outline thickness wrapped]
        dtree.exports.pictures.scene [scene]
        dtree.support.messages [DtreeError]
        dtree.model.model [Model])

;; Mermaid draws nothing past these limits, and a diagram cannot raise them.
(setv MOST-EDGES 500
      MOST-CHARACTERS 50,000
      ;; The page behind may be dark, so a highlighted edge is not drawn in ink.
      LIT "#d55e00")


(defn #^ str dot [#^ Model model #^ Any #** options]
  (setv [boxes caption] (scene model #** options))
  (.join "\n"
         ["digraph tree {"
          f"  graph [label={(dot-label caption)}, labelloc=t, ordering=out, fontname=Helvetica];"
          "  node [shape=box, fontname=Helvetica, fontsize=12];"
          "  edge [arrowhead=none, fontname=Helvetica, fontsize=11];"
          #* (gfor [number box] (enumerate boxes)
                   (.format "  n{} [label={}, style=\"rounded,filled{}\", fillcolor=\"{}\", color=\"{}\", penwidth={}];"
                            number (dot-label (+ (wrapped box.title) box.notes)) (if (= box.kind "folded") ",dashed" "")
                            (fill box) (outline box) (if box.lit 3 1)))
          #* (gfor [number box] (enumerate boxes)
                   :if (is-not box.parent None)
                   (.format "  n{} -> n{} [label={}, color=\"{}\", penwidth={}];"
                            box.parent number (dot-label (lfor line (wrapped box.answer) f"  {line}"))
                            (if box.lit INK EDGE) (thickness box 8)))
          "}\n"]))

(defn #^ str dot-label [#^ "list[str]" lines]
  (let [escapes (str.maketrans {"\\" "\\\\"  "\"" "\\\""  "&" "&amp;"})]
    (+ "\"" (.join "\\n" (gfor line lines (.translate line escapes))) "\"")))


(defn #^ str mermaid [#^ Model model #^ Any #** options]
  (setv [boxes caption] (scene model #** options)
        text (.join "\n" ["flowchart TD"
                          f"  caption[{(mermaid-label caption)}] ~~~ n0"
                          "  style caption fill:none,stroke:none"
                          #* (gfor [number box] (enumerate boxes)
                                   (+ (if (is box.parent None) "  " f"  n{box.parent} ---|{(mermaid-label (wrapped box.answer))}| ")
                                      f"n{number}({(mermaid-label (+ (wrapped box.title) box.notes))})"))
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

(defn #^ str mermaid-label [#^ "list[str]" lines]
  "Whatever Mermaid, Markdown or HTML might act on is written as a character code."
  (defn #^ str escaped [#^ str line]
    (re.sub r"[^\w ,.=\x80-\U0010ffff]|_|(?<=\d)\.(?!\d)" (fn [found] f"#{(ord (get found 0))};") line))
  (+ "\"" (or (.join "<br>" (map escaped lines)) " ") "\""))
