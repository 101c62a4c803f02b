"CSV and its relatives, through the standard library: the rows below the header that are data."

(import collections.abc [Sequence]
        itertools [pairwise]
        math [isclose]
        re
        dtree.data.reading [GAPS]
        dtree.support.messages [counted]
        dtree.readers.layout [Layout layout-of skipped]
        dtree.readers.numerals [is-numeral number]
        dtree.readers.rows [Row rows-of]
        dtree.readers.table [Cells Options Quoted Table error-at plain-names shown text-columns])

(setv TOTAL (re.compile r"(?i)(?:(?:grand |sub)?totals?|sum|summe|gesamt|average|mean|合计|总计):?")
      MOST-FOOTERS 10
      QUOTED-GAP (+ "\"(" (.join "|" (map re.escape (sorted GAPS))) ")\"")
      ;; The csv module does not tell which cells were quoted, so this noncharacter carries that through it.
      WAS-QUOTED "\ufdd0")


(defn #^ Table delimited-table [#^ str source #^ str text #^ Options options]
  (setv layout (layout-of source text options)
        edge f"[^\n {(re.escape layout.separator)}]"
        flagged (if (re.search QUOTED-GAP text)
                  (re.sub f"(?<!{edge}){QUOTED-GAP}(?!{edge})" (+ "\"\\1" WAS-QUOTED "\"") text)
                  text)
        [rows remarks] (body source (list (rows-of source flagged layout.separator layout.start)) layout)
        lines (lfor row rows row.line)
        columns (text-columns (lfor row rows row.cells) layout.width))
  (laid-out (Table source [] (lfor column columns (if (is flagged text) column (unflagged column))) (len rows)
                   :line lines.__getitem__ :remarks remarks)
            layout))

(defn #^ Cells unflagged [#^ Cells column]
  (Cells (lfor cell column.distinct
               :setv text (.replace cell WAS-QUOTED "")
               (if (and (!= text cell) (in text GAPS)) (Quoted text) text))
         column.codes))

(defn #^ Table laid-out [#^ Table table #^ Layout layout]
  "`table` with its names, and without the nameless, empty columns that spreadsheets leave around it."
  (let [header (or layout.header (* [""] layout.width))
        used (lfor [at column] (enumerate table.columns)
                   :if (or (get header at) (not (isinstance column Cells)) (any column.distinct))
                   at)
        ;; With no header, an empty column may still be one that a model expects.
        kept (if layout.header used (range (+ (max used :default -1) 1)))
        made-up (plain-names layout.width)]
    (._replace table
               :names (lfor at kept (or (get header at) (get made-up at)))
               :columns (lfor at kept (get table.columns at))
               :named (bool layout.header)
               :indexed (bool (and layout.header kept (not (get header (get kept 0)))))
               :remarks [#* layout.remarks #* table.remarks])))

(defn #^ "tuple[list[Row], list[str]]" body [#^ str source #^ "list[Row]" rows #^ Layout layout]
  "The `rows` that are data, all of the layout's width, and remarks on the others."
  (setv end (len rows)
        #^ "list[str]" footers []
        #^ "list[str]" remarks []
        #^ "list[Row]" kept [])
  (while (and (> end (max 1 (- (len rows) MOST-FOOTERS))) (setx kind (footer-kind source (cut rows end) layout)))
    (-= end 1)
    (.insert footers 0 (skipped (get rows end) kind)))
  (for [row (cut rows end)]
    (cond
      (and (> layout.width 1) (= row.cells layout.header)) (.append remarks (skipped row "a repeated header"))
      (and (.startswith (get row.cells 0) "#") (is-comment row layout)) (.append remarks (skipped row "a comment"))
      True (.append kept (if (= (len row.cells) layout.width) row (fitted source row layout)))))
  #(kept (+ remarks footers)))

(defn #^ bool is-comment [#^ Row row #^ Layout layout]
  "A row that starts with # is still data if it fills the table's width, and #1 or #ff0000 is a value."
  (let [spaced (bool (re.match r"#+(?:\s|$)" (get row.cells 0)))]
    (if (= (len row.cells) layout.width)
      (and spaced (= (len row.filled) 1) (> layout.width 1))
      (or spaced (= (len row.cells) 1)))))

(defn #^ Row fitted [#^ str source #^ Row row #^ Layout layout]
  "A row may differ from the header only by empty cells that have no name."
  (let [width layout.width
        size (len row.cells)]
    (when (any (if (> size width) (cut row.words width None) (cut (or layout.header (plain-names width)) size None)))
      (raise (error-at source row.line
                       (+ f"this row has {(counted size "cell")}, "
                          f"but the {(if layout.header "header" "first row")} has {width}; "
                          (if (> size width)
                            f"a cell that holds {layout.separator !r} needs quotation marks"
                            "write ? for an unknown value")))))
    (Row row.line (cut (+ row.cells (* [""] width)) width))))

(defn #^ bool may-be-footer [#^ Row row]
  (let [[first #* others] row.filled]
    (if (TOTAL.fullmatch first)
      (all (map is-numeral others))
      (and (not others) (= first (get row.words 0)) (or (in " " first) (.startswith first #("#" "```")))))))

(defn #^ "str | None" footer-kind [#^ str source #^ "list[Row]" rows #^ Layout layout]
  "What the last of `rows` is, if it cannot be data."
  (setv [#* above row] rows
        first (get row.filled 0))
  (when (or (= layout.width 1) (not (may-be-footer row)) (any (gfor other above (in first other.words))))
    (return None))
  (when (TOTAL.fullmatch first)
    (return (when (is-total source row above layout) "a total")))
  (when (or (.startswith first "```") (and (.startswith first "#") (is-comment row layout))
            (any (gfor [upper lower] (pairwise (cut rows -4 None)) (> lower.line upper.next-line))))
    "a footnote"))

(defn #^ bool is-total [#^ str source #^ Row row #^ "list[Row]" above #^ Layout layout]
  "Mean and sum are ordinary words, so such a row must prove itself. Total is seldom a value, so a doubt is an error."
  (setv reckoned (is-reckoned row (lfor other above :if (not (TOTAL.fullmatch (get other.filled 0))) other)))
  (when (or reckoned (not-in "total" (.lower (get row.filled 0))))
    (return reckoned))
  (when (any (cut row.words (- layout.width 1) None))
    (raise (error-at source row.line (+ f"{(shown (.join " " row.filled))} may be a total, but the rows above do not add "
                                        "up to it; delete it if it is one, or move it up if it is data"))))
  True)

(defn #^ bool is-reckoned [#^ Row row #^ "Sequence[Row]" above]
  "Whether the figures of `row` come from the rows `above`: one is its column's sum, or all are means.

  One of them must stand nowhere above, or the row might agree by chance."
  (for [mark ".,"]
    (setv figures (lfor [at cell] (enumerate row.cells)
                        :setv figure (number cell mark)
                        :if (is-not figure None)
                        #(figure (lfor other above  cell (cut other.cells at (+ at 1))
                                       :setv value (number cell mark)  :if (is-not value None)  value)))
          new (lfor [figure column] figures :if (and column (not-in figure column)) #(figure column)))
    (when (or (any (gfor [figure column] new (isclose figure (sum column) :rel-tol 1e-4)))
              (and new (all (gfor [figure column] figures  :if column
                                  (isclose figure (/ (sum column) (len column)) :rel-tol 0.01 :abs-tol (if (% figure 1) 0.05 0))))))
      (return True)))
  False)
