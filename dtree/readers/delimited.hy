"CSV and its relatives, through the standard library: the titles, the header, and the rows that are data.

A row that could be data, or the header, is never passed over. Where that is in doubt, an error asks."

(import collections.abc [Callable Sequence]
        csv
        io [StringIO]
        itertools [pairwise zip-longest]
        math [isclose]
        re
        typing [NamedTuple]
        dtree.data.dataset [BLANKS NA-WORDS]
        dtree.support.messages [DtreeError counted flag listed position]
        dtree.readers.table [Cells Field Quoted Raw RawTable ReadOptions error-at plain-names repeated shown text-columns]
        dtree.readers.text [HEADER-REACH Row head-of names-any rows-of sample-of separator-of tidied usual-width]
        dtree.readers.values [is-numeral number])

(setv TOTAL (re.compile r"(?i)(?:(?:grand |sub)?totals?|sum|summe|gesamt|average|mean|合计|总计):?")
      MOST-FOOTERS 10
      ;; A footnote has an empty line above it, within so many rows of the end.
      FOOTNOTE-REACH 4
      ;; A total is its column's sum to four figures; a mean is right to two, or to one decimal.
      SUM-SLACK 1e-4
      MEAN-SLACK 0.01
      DECIMAL-SLACK 0.05
      QUOTED-NA (+ "\"(" (.join "|" (map re.escape (sorted NA-WORDS))) ")\"")
      ;; The csv module does not tell which cells were quoted, so this noncharacter carries that through it.
      WAS-QUOTED "\ufdd0")


(defclass Layout [NamedTuple]
  "`header` is None if there is none. The data begins on line `start`."
  #^ str separator
  #^ "list[str] | None" header
  #^ int width
  #^ int start
  #^ "list[str]" remarks)


(defn #^ RawTable delimited-table [#^ str source #^ str text #^ ReadOptions options]
  (setv layout (layout-of source text options)
        edge f"[^\n {(re.escape layout.separator)}]"
        flagged (if (re.search QUOTED-NA text)
                  (re.sub f"(?<!{edge}){QUOTED-NA}(?!{edge})" (+ "\"\\1" WAS-QUOTED "\"") text)
                  text)
        ;; Where each row is to get an answer, one of empty cells among the others keeps its place.
        answered (and options.expected (not options.weight))
        found (list (rows-of source flagged layout.separator layout.start (if answered layout.width -1)))
        blanks (lfor row (if answered found [])  :if (not (any (map str.strip row.cells)))  row)
        [rows remarks] (body source (if blanks (lfor row found :if row.filled row) found) layout)
        rows (if (and blanks rows) (sorted (+ rows (lfor row blanks :if (< row.line (. rows [-1] line)) row))) rows)
        lines (lfor row rows row.line)
        columns (text-columns (lfor row rows row.cells) layout.width))
  (named-table source (if (is flagged text) columns (list (map unflagged columns))) lines.__getitem__
               (._replace layout :remarks (+ layout.remarks remarks))))

(defn #^ Cells unflagged [#^ Cells column]
  (Cells (lfor cell column.distinct
               :setv text (.replace cell WAS-QUOTED "")
               (if (and (!= text cell) (in text NA-WORDS)) (Quoted text) text))
         column.codes))

(defn #^ RawTable named-table [#^ str source #^ "Sequence[Raw]" columns #^ "Callable[[int], int]" line #^ Layout layout]
  "The table of `columns`, without the nameless, empty ones that spreadsheets leave around it."
  (let [header (or layout.header (* [""] layout.width))
        fields (list (map (fn [name plain column] (Field (or name plain) column)) header (plain-names layout.width) columns))
        used (lfor [at column] (enumerate columns) :if (or (get header at) (any column.distinct)) at)
        ;; With no header, an empty column may still be one that a model expects.
        kept (if layout.header used (range (+ (max used :default -1) 1)))]
    (RawTable source (lfor at kept (get fields at)) (len (. fields [0] rows)) line :named (bool layout.header)
              :indexed (bool (and layout.header kept (not (get header (get kept 0))))) :remarks layout.remarks)))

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
            (any (gfor [upper lower] (pairwise (cut rows (- FOOTNOTE-REACH) None)) (> lower.line upper.next-line))))
    "a footnote"))

(defn #^ bool is-total [#^ str source #^ Row row #^ "list[Row]" above #^ Layout layout]
  "Mean and sum are ordinary words, so such a row must prove itself. Total is seldom a value, so a doubt is an error."
  (setv computed (is-computed row (lfor other above :if (not (TOTAL.fullmatch (get other.filled 0))) other)))
  (when (or computed (not-in "total" (.lower (get row.filled 0))))
    (return computed))
  (when (any (cut row.words (- layout.width 1) None))
    (raise (error-at source row.line (+ f"{(shown (.join " " row.filled))} may be a total, but the rows above do not add "
                                        "up to it; delete it if it is one, or move it up if it is data"))))
  True)

(defn #^ bool is-computed [#^ Row row #^ "Sequence[Row]" above]
  "Whether the figures of `row` come from the rows `above`: one is its column's sum, or all are means.

  One of them must stand nowhere above, or the row might agree by chance."
  (for [mark ".,"]
    (setv figures (lfor [at cell] (enumerate row.cells)
                        :setv figure (number cell mark)
                        :if (is-not figure None)
                        #(figure (lfor other above  cell (cut other.cells at (+ at 1))
                                       :setv value (number cell mark)  :if (is-not value None)  value)))
          new (lfor [figure column] figures :if (and column (not-in figure column)) #(figure column)))
    (when (or (any (gfor [figure column] new (isclose figure (sum column) :rel-tol SUM-SLACK)))
              (and new (all (gfor [figure column] figures  :if column
                                  (isclose figure (/ (sum column) (len column))
                                           :rel-tol MEAN-SLACK :abs-tol (if (% figure 1) DECIMAL-SLACK 0))))))
      (return True)))
  False)


;;; Where the table begins

(setv SEPARATOR-NAMES {"tab" "\t"  "\\t" "\t"  "space" " "})


(defn #^ Layout layout-of [#^ str source #^ str text #^ ReadOptions options]
  "How the table stands in `text`, of which only the beginning matters."
  (setv head (head-of text)
        stated (re.match r"(?i)\"?sep=(.)\"?[,;\t]*\n" head)
        given (.get SEPARATOR-NAMES (str options.separator) options.separator)
        separator (or given (if stated (get stated 1) (separator-of head options.expected))))
  (when (or (!= (len separator) 1) (in separator "\"\n\r"))
    (raise (DtreeError f"{source}: {(flag "separator")} must be one character, tab or space, and not {separator !r}")))
  (setv sample (or (sample-of head separator (if stated 2 1)) (list (rows-of source text separator (if stated 2 1)))))
  (when (not sample)
    (raise (DtreeError f"{source}: there are no rows of data")))
  (setv titles (next (gfor at (range (len sample)) :if (not (is-title source sample at options)) at))
        [top #* below] (cut sample titles None)
        layout (Layout separator None (len top.cells) top.line (lfor row (cut sample titles) (skipped row "a title"))))
  (if (is options.header False) layout (with-header source layout top below options)))

(defn #^ Layout with-header [#^ str source #^ Layout layout #^ Row top #^ "list[Row]" below #^ ReadOptions options]
  "`layout` with `top` as its header, and past any dashes or units under that."
  (when (and (is options.header None) (not (names-any top.words options.expected)) (is-data top below options))
    (raise (error-at source top.line (+ f"{(shown (.join layout.separator top.words))} looks like data, not like the "
                                        f"names of columns; give {(flag "header" False)} if it is data, "
                                        f"or {(flag "header" True)} if not"))))
  (when (repeated top.filled)
    (raise (error-at source top.line f"more than one column is named {(listed (map repr (repeated top.filled)))}")))
  (setv layout (._replace layout :header (lfor name top.words (.replace name "\n" " "))
                                 :start top.next-line))
  (when (or (< (len below) 2) (= (. below [0] words) top.words))
    (return layout))
  (setv [second #* rest] below
        fits (fits-of second rest options))
  (cond
    (all (gfor cell second.filled (re.fullmatch r":?[-=+]{3,}:?" cell))) (._replace layout :start (. rest [0] line))
    (and (> (len rest) 1) (in "" second.words) (= (set fits) #{"word"}))
      (._replace layout :start (. rest [0] line) :remarks [#* layout.remarks (skipped second "a row of units")])
    (and (is options.header None) (> (len rest) 2) (= (len second.cells) layout.width) (is-names fits))
      (raise (error-at source second.line (+ f"{(shown (.join layout.separator second.words))} looks like a second header "
                                             f"row; keep only one, or give {(flag "header" True)} if this row is data")))
    True layout))

(defn #^ bool is-title [#^ str source #^ "Sequence[Row]" rows #^ int at #^ ReadOptions options]
  "Whether the row `at` stands above the table: a remark, or a row with gaps above one that names the columns."
  (setv row (get rows at)
        count (len row.filled)
        width (get (usual-width rows) 1)
        fuller (next (gfor place (range (+ at 1) (len rows)) :if (> (len (. rows [place] filled)) count) place) None))
  (cond
    (or (= at (- (len rows) 1)) (and (or (> count 1) (is fuller None)) (names-any row.filled options.expected))) False
    (and (.startswith (get row.cells 0) "#")
         (or (!= (len row.cells) width)
             (and (is options.header None) (is-names (fits-of (get rows (+ at 1)) (cut rows (+ at 2) None) options)))))
      True
    (or (is fuller None) (= width 1))
      (and (= count 1) (is-not options.header False)
           (names-any (gfor other (cut rows at HEADER-REACH) (get other.words 0)) options.expected))
    (is options.header False) (= (len row.cells) 1)
    True
      (let [[lower #* below] (cut rows fuller None)
            apart (and (all (cut row.words count))
                       (any (gfor [above under] (pairwise (cut rows at (+ fuller 1))) (> under.line above.next-line))))
            sparse (or (= count 1) (< (* 2 count) (min width (max (gfor other rows (len other.filled))))))]
        (cond
          (!= (len row.cells) width) (or sparse apart)
          (and (= count 1) (get row.words 0) (> width 2)) True
          (or sparse apart) (not (is-data lower below options))
          True (and (not options.header) (is-grouping source row lower (fits-of lower below options)))))))

(defn #^ bool is-grouping [#^ str source #^ Row upper #^ Row lower #^ "list[str]" fits]
  "Whether `upper`, which has gaps, only groups the columns that `lower` names."
  (when (or (all (cut upper.words 1 None)) (not (fits-nowhere fits)) (not (or (in "word" fits) (> (.count fits "new") 1))))
    (return False))
  (when (not (is-names fits))
    (raise (error-at source upper.line (+ f"this row or line {lower.line} may be the header; "
                                          f"give {(flag "header" True)} if it is this one, or else delete this row"))))
  True)

(defn #^ "list[str]" fits-of [#^ Row row #^ "Sequence[Row]" below #^ ReadOptions options]
  "How each filled cell of `row` fits the column under it.

  It is a \"number\", \"known\" there or as a mark for unknown, a \"word\" above numbers,
  \"new\" among values that repeat, or just \"text\"."
  (setv unknown #{#* BLANKS #* NA-WORDS #* options.unknown}
        words row.words)
  (lfor [cell #* column] (zip-longest words #* (gfor other below :setv cells other.words :if (!= cells words) cells))
        :if cell
        :setv known (lfor other column :if (not-in other unknown) other)
        (cond
          (is-numeral cell) "number"
          (or (in cell unknown) (in cell known)) "known"
          (and known (all (map is-numeral known))) "word"
          (< (len (set known)) (len known)) "new"
          True "text")))

(defn #^ bool fits-nowhere [#^ "list[str]" fits]
  "Whether no cell of a row fits its column."
  (.isdisjoint #{"number" "known"} fits))

(defn #^ bool is-names [#^ "list[str]" fits]
  "Whether a row is surely no data: no cell fits, a word stands above numbers, and another is out of place too."
  (and (fits-nowhere fits) (in "word" fits) (>= (+ (.count fits "word") (.count fits "new")) 2)))

(defn #^ bool is-data [#^ Row row #^ "Sequence[Row]" below #^ ReadOptions options]
  "Whether a would-be header consists of numbers and of values that recur under it."
  (let [fits (fits-of row below options)
        numbers (list (filter is-numeral row.filled))
        count (+ (len numbers) (.count fits "known"))]
    (cond
      ;; pandas numbers the columns that have no names.
      (and (not-in "known" fits) (= numbers (lfor at (range (max 2 (len numbers))) (str at)))) False
      (= count (len fits)) True
      ;; An id or a rare value does not recur, but a class does, and a name is seldom a fraction.
      True (and (> (* 2 count) (len row.cells))
                (or (= (get fits -1) "known")
                    (and (bool numbers) (in "known" fits))
                    (any (gfor name numbers (in "." name))))))))

(defn #^ str skipped [#^ Row row #^ str kind]
  f"Line {row.line}, {(shown (.join " " row.filled))}, is left out as {kind}.")


;;; Workbooks

(defn #^ RawTable workbook-table [#^ str path #^ ReadOptions options]
  "A sheet is written out as CSV, so that its titles, totals and types are judged as a file's are."
  (import python-calamine [CalamineError CalamineWorkbook SheetVisibleEnum])
  (try
    (setv book (CalamineWorkbook.from-path path)
          visible (lfor sheet book.sheets-metadata :if (= sheet.visible SheetVisibleEnum.Visible) sheet.name)
          name (or options.sheet (get (or visible book.sheet-names) 0))
          sheet (.get-sheet-by-index book (position name book.sheet-names "sheet") :load-merged-cells False))
    (except [error #(OSError DtreeError)]
      (raise (DtreeError f"{path}: {error}") :from None))
    (except [error CalamineError]
      (raise (DtreeError f"{path}: {error}, so dtree cannot read this workbook; save the table as CSV") :from None)))
  (setv rows (.to-python sheet False)
        ;; Where all fractions are kept as text, their mark is as open as in any file.
        decimal (or options.decimal (when (any (gfor row rows  cell row  (and (isinstance cell float) (% cell 1)))) "."))
        text (StringIO))
  (defn #^ str written [#^ object cell]
    (if (isinstance cell float)
      (.replace (.removesuffix (repr cell) ".0") "." (or decimal "."))
      (.replace (tidied (str cell)) "\n" " ")))
  (.writerows (csv.writer text :lineterminator "\n") (gfor row rows (map written row)))
  (setv others (if (or options.sheet (< (len visible) 2))
                 []
                 [f"{(flag "sheet")} takes another sheet: {(listed (cut visible 1 None))}."]))
  (when (and others (not options.expected) (< sheet.width 2))
    (raise (DtreeError f"{path}: the sheet {name !r} holds no table. {(get others 0)}")))
  (setv table (delimited-table f"{path}, sheet {name}" (.getvalue text) (._replace options :separator ",")))
  (._replace table :decimal decimal :remarks [#* others #* table.remarks]))
