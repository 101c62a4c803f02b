"A document as LaTeX that compiles as it stands."

(import collections.abc [Sequence]
        re
        dtree.model.words [width]
        dtree.support.document [Figure Fixed Grid Heading Listing NUMBER Notation Passage Text figure-columns spelt
                                typeset])

(setv ;; A table of so many lines may run over several pages.
      LONG-TABLE 30
      ;; About how many digits fit across the page, and how many characters a word has before it may break.
      LINE 100  LONGEST-WORD 20
      SECTIONS {1 "section"  2 "subsection"  3 "subsubsection"}
      FORMS (| (dfor sign "&%$#_{}" sign (+ "\\" sign))
               (dfor sign "[]*\"" sign (+ "{" sign "}"))
               (dfor sign "-<>,'" (* 2 sign) f"{sign}{{}}{sign}{{}}")
               {"\\" r"\textbackslash{}"  "~" r"\textasciitilde{}"  "^" r"\textasciicircum{}"  "’" "'"
                "`" r"\textasciigrave{}"  "…" r"\dots{}"  "\u200b" r"\allowbreak{}"
                "α" r"$\alpha$"  "≈" r"$\approx$"  "≤" r"$\le$"  "ρ" r"$\rho$"})
      SPECIAL (re.compile (.join "|" (map re.escape FORMS)))
      NOTATION (Notation r"\frac{{{}}}{{{}}}" r"\Bigl({}\Bigr)" r"\Bigl({}\Bigr)^2" "{{({})}}^2" r"\text{{{}}}" "{}"
                         {" * " r" \times "  " ≈ " r" \approx "  "≈" r"\approx"  "…" r"\dots"
                          "Σ" r"\sum "  "log₂" r"\log_2"  "log₂ " r"\log_2 "  "²" "^2"  "₁" "_1"  "₂" "_2"  "ₙ" "_n"
                          "ρ" r"\rho "  "χ" r"\chi "  "p̃ₖ" r"\tilde{p}_k"  "r̃ᵥ" r"\tilde{r}_v"}
                         r",\allowbreak "))


(defn #^ str written [#^ str _title #^ "Sequence[Fixed]" blocks]
  "Text beyond the Latin alphabets needs XeLaTeX, and Chinese its fonts."
  (setv body (.join "\n\n" (map block-latex blocks)))
  (.join "\n" [r"\documentclass{article}"
               #* (cond
                    (re.search "[\u2e80-\u9fff]" body) ["% Compile with xelatex." r"\usepackage[scheme=plain]{ctex}"]
                    (re.search "[^\x00-\u017f]" body) ["% Compile with xelatex." r"\usepackage{fontspec}"]
                    True [r"\usepackage[T1]{fontenc}" r"\usepackage{lmodern}"])
               r"\usepackage[margin=2cm]{geometry}" r"\usepackage{amsmath,array,booktabs,longtable,parskip}"
               #* (if (any (gfor block blocks (isinstance block Figure))) [r"\usepackage{tikz}"] [])
               r"\setlength{\LTleft}{0pt}\setlength{\lineskiplimit}{2pt}\setlength{\lineskip}{4pt}"
               r"\begin{document}\raggedright\raggedbottom\clubpenalty=10000\widowpenalty=10000" "" body "" r"\end{document}"]))

(defn #^ str safe [#^ str text]
  "`text` as it is, in words short enough for a line."
  (.sub SPECIAL (fn [found] (get FORMS (.group found)))
        (re.sub rf"\S{{{LONGEST-WORD},}}" (fn [found] (.join "\u200b" (re.findall ".{1,6}" (.group found)))) text)))

(defn #^ str inline [#^ Text text #^ str [newline r"\\"] #^ str [style r"\displaystyle "]]
  (spelt text
         (fn [words] (.replace (safe words) "\n" (+ newline "\n")))
         (fn [formula] f"${(if (in "/" formula) style "")}{(typeset formula NOTATION)}$")))

(defn #^ str block-latex [#^ Fixed block]
  (match block
    (Heading text level) f"\\{(get SECTIONS level)}*{{{(safe text)}}}"
    (Passage "formula" text) (+ r"\nopagebreak{\leftskip=2em " (inline text) r"\par}")
    (Passage "result" text) (+ r"\nopagebreak{\bfseries " (inline text) r"\par}")
    (Passage _ text) (block-latex text)
    (Listing text) (.join "\n" [r"{\ttfamily\small\parskip=0pt"
                                #* (gfor row (.split text "\n")
                                         (+ r"\hangindent=2em\mbox{}" (.replace (safe row) " " r"\ ") r"\par"))
                                "}"])
    (Figure markup caption) (.join "\n" [r"\begin{center}" (+ markup r"\\*[1ex]") f"{{\\small {(safe caption)}}}"
                                         r"\end{center}"])
    (Grid) (table block)
    _ (+ (inline block :style "") (if (.endswith (spelt block) ":") r"\par\nopagebreak" ""))))


;;; Tables

(defn #^ str table [#^ Grid grid]
  "Its columns have their natural widths, or else set ones: to fit the page, or to line up over several in one run."
  (setv rows [grid.header #* grid.rows]
        blank (* [""] (- (len grid.header) 1))
        columns (list (zip #* rows #* (gfor [_ result] grid.totals [#* blank result]) :strict True))
        padding (if grid.totals 1 3)
        widths (lfor column columns (+ padding (max (map breadth column))))
        least (lfor column columns (+ padding (max (map least-breadth column))))
        ;; Where even the wrapped columns would not fit, the type is smaller.
        scale (min 1 (/ LINE (sum least)))
        long (> (sum (gfor row rows (+ 1 (max (gfor cell row (.count (spelt cell) "\n")))))) LONG-TABLE)
        kind (if (or long (and (> (sum widths) LINE) (not grid.totals))) "longtable" "tabular")
        right (figure-columns grid))
  (when grid.totals
    (setv (get right -2) True))
  (setv layout (if (or grid.totals (= kind "longtable"))
                 (gfor [share figures] (zip (line-shares widths least (bool grid.totals)) right :strict True)
                       (+ (if figures r">{\raggedleft" r">{\raggedright") r"\arraybackslash\lineskip=3pt}"
                          f"p{{\\dimexpr{share :.4f}\\linewidth-2\\tabcolsep}}"))
                 (gfor figures right (if figures "r" "l"))))
  (defn #^ str line [#^ "Sequence[Text]" cells #^ bool [marked False]]
    (+ (.join " & " (gfor cell cells (+ (* r"\bfseries " marked) (inline cell r"\newline")))) r" \\"))
  (.join "\n" [(+ (* r"\nopagebreak" (bool grid.totals)) f"{{\\setlength{{\\tabcolsep}}{{{(* 2 padding scale scale) :.1f}pt}}"
                  (if (< scale 1) f"\\fontsize{{{(* 10 scale) :.1f}}}{{{(* 12 scale) :.1f}}}\\selectfont" "") "%")
               f"\\begin{{{kind}}}{{{(.join "" layout)}}}"
               r"\toprule" (line grid.header) (if (= kind "longtable") r"\midrule\endhead" r"\midrule")
               #* (gfor [place row] (enumerate grid.rows)
                        (+ (* r"\addlinespace " (bool (and place grid.totals))) (line row (in place grid.marked))))
               #* (gfor [place [words result]] (enumerate grid.totals)
                        (+ (if place r"\addlinespace[2pt]" r"\midrule")
                           f"\\multicolumn{{{(len blank)}}}{{r}}{{{(inline words)}}} & {(line [result])}"))
               r"\bottomrule" f"\\end{{{kind}}}}}"]))

(defn #^ float breadth [#^ Text cell]
  "About how many digits wide it is set. A fraction is as wide as its longer part, type may be bold, and capitals are wide."
  (defn #^ str stacked [#^ str formula]
    (re.sub f"({NUMBER})/({NUMBER})" (fn [found] (max (.groups found) :key len)) formula))
  (max (gfor line (.split (spelt cell str stacked) "\n")
             (+ (* 1.15 (width line)) (len (re.findall "[A-HJ-Z%]" line))))))

(defn #^ float least-breadth [#^ Text cell]
  "That of a short formula, which stays whole, or else of its longest word."
  (if (and (not (isinstance cell str)) (< (breadth cell) (/ LINE 3)))
    (breadth cell)
    (min (* 1.5 LONGEST-WORD) (max (map breadth (re.split "[ \n]" (spelt cell)))))))

(defn #^ "list[float]" line-shares [#^ "list[float]" widths #^ "list[float]" least #^ bool fills]
  "Each column's part of the line. Where they do not all fit, the widest ones wrap, each down to its `least` width."
  (defn #^ "list[float]" capped [#^ int most]
    (lfor [each floor] (zip widths least :strict True) (max floor (min each most))))
  (setv kept (next (gfor most (range LINE 0 -1)  :if (<= (sum (capped most)) LINE)  (capped most)) least)
        spare (if fills (/ (max 0 (- LINE (sum kept))) (- (len kept) 1)) 0))
  (lfor each [#* (gfor each (cut kept -1) (+ each spare)) (get kept -1)]
        (/ each (+ 0.2 (max LINE (sum kept))))))
