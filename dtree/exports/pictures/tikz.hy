"A tree in TikZ, laid out as in SVG, and scaled down where it would not fit a page of LaTeX."

(import dtree.exports.pictures.boxes [Box fill outline wrapped]
        dtree.exports.pictures.layout [LINE NOTE TITLE WORDS placed words-height]
        dtree.support.latex [safe])

;; How many of the layout's pixels fill the width of the page, and the height that a picture may have there.
(setv PAGE-WIDTH 700  PAGE-HEIGHT 760)


(defn #^ str drawn [#^ "list[Box]" boxes]
  (setv [frames span] (placed boxes)
        height (max (gfor frame frames frame.bottom))
        #^ "list[str]" lines [])
  (for [[box frame] (zip boxes frames :strict True)]
    (when (is-not box.parent None)
      (setv above (get frames box.parent)
            top (- frame.y (words-height box)))
      (.append lines (+ f"\\draw[gray] {(point above.x (+ above.y above.height))} -- {(point above.x above.bottom)} -- "
                        f"{(point frame.x top)} node[below, black] {{{(stacked (wrapped box.answer) WORDS)}}};")))
    (.append lines (+ f"\\node[draw={(colour (outline box))}, fill={(colour (fill box))}, rounded corners=5pt, "
                      (if (= box.kind "folded") "dashed, " "")
                      f"minimum width={frame.width :.0f}pt, minimum height={frame.height :.0f}pt] "
                      f"at {(point frame.x (+ frame.y (/ frame.height 2)))} "
                      "{" (stacked (wrapped box.title) TITLE r"\bfseries") r"\\" (stacked box.notes NOTE) "};")))
  (.join "\n" [f"\\resizebox{{{(min 1 (/ span PAGE-WIDTH) (/ (* span PAGE-HEIGHT) PAGE-WIDTH height)) :.3f}\\linewidth}}{{!}}{{%"
               r"\begin{tikzpicture}[x=1pt, y=-1pt, line width=0.9pt, align=center, inner sep=3pt, font=\large]"
               #* lines
               r"\end{tikzpicture}}"]))

(defn #^ str point [#^ float x #^ float y]
  f"({x :.1f},{y :.1f})")

(defn #^ str colour [#^ str code]
  "#ff8000 as xcolor writes it."
  (.format "{{rgb,255:red,{};green,{};blue,{}}}" #* (bytes.fromhex (cut code 1 None))))

(defn #^ str stacked [#^ "list[str]" lines #^ int size #^ str [weight ""]]
  (.join r"\\" (gfor line lines f"{{\\fontsize{{{size}}}{{{LINE}}}{weight}\\selectfont {(safe line)}}}")))
