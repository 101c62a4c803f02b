"A tree in Graphviz's DOT language."

(import dtree.exports.pictures.boxes [EDGE INK fill outline thickness wrapped]
        dtree.exports.pictures.scene [scene]
        dtree.model.model [Model]
        dtree.model.predict [Row])


(defn #^ str written [#^ Model model #^ "int | str | None" [depth None] #^ "Row | None" [highlight None]]
  (setv [boxes caption] (scene model depth highlight))
  (.join "\n"
         ["digraph tree {"
          f"  graph [label={(quoted caption)}, labelloc=t, ordering=out, fontname=Helvetica];"
          "  node [shape=box, fontname=Helvetica, fontsize=12];"
          "  edge [arrowhead=none, fontname=Helvetica, fontsize=11];"
          #* (gfor [number box] (enumerate boxes)
                   (.format "  n{} [label={}, style=\"rounded,filled{}\", fillcolor=\"{}\", color=\"{}\", penwidth={}];"
                            number (quoted (+ (wrapped box.title) box.notes)) (if (= box.kind "folded") ",dashed" "")
                            (fill box) (outline box) (if box.lit 3 1)))
          #* (gfor [number box] (enumerate boxes)
                   :if (is-not box.parent None)
                   (.format "  n{} -> n{} [label={}, color=\"{}\", penwidth={}];"
                            box.parent number (quoted (lfor line (wrapped box.answer) f"  {line}"))
                            (if box.lit INK EDGE) (thickness box 8)))
          "}\n"]))

(defn #^ str quoted [#^ "list[str]" lines]
  (let [escapes (str.maketrans {"\\" "\\\\"  "\"" "\\\""  "&" "&amp;"})]
    (+ "\"" (.join "\\n" (gfor line lines (.translate line escapes))) "\"")))
