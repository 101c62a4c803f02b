"A document of headings, paragraphs and tables, and how each format writes it."

(import collections.abc [Sequence]
        html [escape]
        re
        typing [NamedTuple TypeAlias]
        dtree.support.messages [position]
        dtree.model.words [aligned width])


(defclass Heading [NamedTuple]
  #^ str text)

(defclass Listing [NamedTuple]
  "Lines whose spacing matters."
  #^ str text)

(defclass Grid [NamedTuple]
  "A table. Plain text leaves out the header of a `bare` one, as the handout does."
  #^ "list[str]" header
  #^ "list[list[str]]" rows
  (setv #^ bool bare False))

;; A string is a paragraph, of one line or more.
(setv #^ TypeAlias Block (| Heading Listing Grid str))


(defn #^ str as-text [#^ Block block]
  (match block
    (Heading text) f"{text}\n{(* "=" (min 79 (width text)))}"
    (Listing text) text
    (Grid header rows bare) (.join "\n" (aligned (if bare rows [header #* rows])))
    _ block))


(defn #^ str markdown-safe [#^ str text]
  "`text` with a backslash before whatever Markdown, or its math and links, would act on."
  (re.sub r"[\\`*_\[\]<>|$&#~@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=^\d)[.)](?= )" r"\\\g<0>" text))

(defn #^ str as-markdown [#^ Block block]
  (defn #^ str line [#^ "Sequence[str]" cells]
    f"| {(.join " | " cells)} |")
  (match block
    (Heading text) f"## {(markdown-safe text)}"
    (Listing text) (.join "\n" (gfor row (.split text "\n") f"    {row}"))
    (Grid header rows _) (.join "\n" [(line (list (map markdown-safe header)))
                                      (line (* ["---"] (len header)))
                                      #* (gfor row rows :if (any row) (line (list (map markdown-safe row))))])
    _ (.join "\\\n" (map markdown-safe (.split block "\n")))))


(defn #^ str as-html [#^ Block block]
  (defn #^ str line [#^ str tag #^ "Sequence[str]" cells]
    (+ "<tr>" (.join "" (gfor cell cells f"<{tag} style=\"text-align:left\">{(escape cell)}</{tag}>")) "</tr>"))
  (match block
    (Heading text) f"<h4>{(escape text)}</h4>"
    (Listing text) f"<pre>{(escape text)}</pre>"
    (Grid header rows _)
      (+ "<table>" (line "th" header) (.join "" (gfor row rows :if (any row) (line "td" row))) "</table>")
    _ f"<p>{(.replace (escape block) "\n" "<br>")}</p>"))


(setv LONG-TABLE 40
      ;; About how many characters fit across the page.
      LINE 105
      LATEX-FORMS (| (dfor sign "&%$#_{}" sign (+ "\\" sign))
                     (dfor sign "[]*\"" sign (+ "{" sign "}"))
                     {"\\" r"\textbackslash{}"  "~" r"\textasciitilde{}"  "^" r"\textasciicircum{}"
                      "’" "'"  "--" "-{}-{}"  "`" r"\textasciigrave{}"  "<<" "<{}<{}"  ">>" ">{}>{}"
                      "α" r"$\alpha$"  "≈" r"$\approx$"  "ρ" r"$\rho$"  "χ²" r"$\chi^2$"
                      "p̃ₖ" r"$\tilde{p}_k$"  "r̃ᵥ" r"$\tilde{r}_v$"}))

(defn #^ str latex-safe [#^ str text]
  (re.sub (.join "|" (map re.escape LATEX-FORMS)) (fn [found] (get LATEX-FORMS (.group found))) text))

(defn #^ str as-latex [#^ Block block]
  (defn #^ str line [#^ "Sequence[str]" cells]
    (+ (.join " & " (map latex-safe cells)) r" \\"))
  (match block
    (Heading text) f"\\subsection*{{{(latex-safe text)}}}"
    (Listing text) (+ r"{\ttfamily "
                      (.join "\\\\\n" (gfor row (.split text "\n") (+ r"\mbox{}" (.replace (latex-safe row) " " "~"))))
                      r"\par}")
    (Grid header rows _) (let [[kind ending] (if (>= (len rows) LONG-TABLE) #("longtable" r"\endhead") #("tabular" ""))]
                           (.join "\n" [f"\\begin{{{kind}}}{{{(latex-columns [header #* rows])}}}"
                                        r"\toprule" (line header) (+ r"\midrule" ending)
                                        #* (gfor row rows (if (any row) (line row) r"\addlinespace"))
                                        r"\bottomrule" f"\\end{{{kind}}}"]))
    _ (+ (.join "\\\\\n" (map latex-safe (.split block "\n")))
         (if (.endswith block ":") r"\par\nopagebreak" ""))))

(defn #^ str latex-columns [#^ "list[list[str]]" rows]
  "Columns of their natural widths, or else of set ones: to fit the page, or to line up over several in one run."
  (let [widths (lfor column (zip #* rows :strict True) (+ 3 (max (map width column))))]
    (if (and (<= (sum widths) LINE) (<= (len rows) LONG-TABLE))
      (* "l" (len widths))
      (.join "" (gfor share (line-shares widths) f"p{{\\dimexpr{share :.3f}\\linewidth-2\\tabcolsep}}")))))

(defn #^ "list[float]" line-shares [#^ "list[int]" widths]
  "Each column's part of the line. Where they do not all fit, the widest ones wrap, and the figures keep their width."
  (when (<= (sum widths) LINE)
    (return (lfor each widths (/ each LINE))))
  (setv most (next (gfor most (range LINE 0 -1)  :if (<= (sum (gfor each widths (min (+ each 1) most))) LINE)  most) 1)
        kept (lfor each widths (min (+ each 1) most)))
  (lfor each kept (/ each (max LINE (sum kept)))))

(defn #^ str latex-page [#^ str body]
  "A whole document. Text beyond the Latin alphabets needs XeLaTeX, and Chinese its fonts."
  (.join "\n" [r"\documentclass{article}"
               #* (cond
                    (re.search "[\u2e80-\u9fff]" body) ["% Compile with xelatex." r"\usepackage[scheme=plain]{ctex}"]
                    (re.search "[^\x00-\u017f]" body) ["% Compile with xelatex." r"\usepackage{fontspec}"]
                    True [r"\usepackage[T1]{fontenc}" r"\usepackage{lmodern}"])
               r"\usepackage[margin=2cm]{geometry}" r"\usepackage{booktabs,longtable,parskip}"
               r"\begin{document}\raggedright" "" body "" r"\end{document}"]))


(setv WRITERS {"text" as-text  "markdown" as-markdown  "latex" as-latex  "html" as-html})

(defn #^ str render [#^ "Sequence[Block]" blocks #^ str [format "text"]]
  (position format (list WRITERS) "format")
  (let [body (.join "\n\n" (map (get WRITERS format) blocks))]
    (if (= format "latex") (latex-page body) body)))


(defclass Report []
  "A result that shows itself: as text at a prompt, and with tables in a notebook."

  (defn #^ "list[Block]" blocks [self]
    (raise NotImplementedError))

  (defn #^ str render [self #^ str [format "text"]]
    "The report as `text`, `markdown`, `latex` or `html`."
    (render (.blocks self) format))

  (defn #^ str __repr__ [self]
    (.render self))

  (defn #^ str _repr-html_ [self]
    (.render self "html")))
