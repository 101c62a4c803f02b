"Where a table begins in a CSV file: its titles, its header and what stands under that.

A row that could be data, or the header, is never passed over. Where that is in doubt, an error asks."

(import collections.abc [Sequence]
        itertools [pairwise zip-longest]
        re
        typing [NamedTuple]
        dtree.data.reading [BLANKS GAPS]
        dtree.support.messages [DtreeError flag listed]
        dtree.readers.numerals [is-numeral]
        dtree.readers.rows [Row head-of names-any rows-of sample-of separator-of usual-width]
        dtree.readers.table [Options error-at repeated shown])

(setv SEPARATOR-NAMES {"tab" "\t"  "\\t" "\t"  "space" " "  "comma" ","  "semicolon" ";"})


(defclass Layout [NamedTuple]
  "`header` is None if there is none. The data begins on line `start`."
  #^ str separator
  #^ "list[str] | None" header
  #^ int width
  #^ int start
  #^ "list[str]" remarks)


(defn #^ Layout layout-of [#^ str source #^ str text #^ Options options]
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
  (if (is options.header False) layout (headed source layout top below options)))

(defn #^ Layout headed [#^ str source #^ Layout layout #^ Row top #^ "list[Row]" below #^ Options options]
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

(defn #^ bool is-title [#^ str source #^ "Sequence[Row]" rows #^ int at #^ Options options]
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
           (names-any (gfor other (cut rows at 10) (get other.words 0)) options.expected))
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
  (when (or (all (cut upper.words 1 None)) (not (is-foreign fits)) (not (or (in "word" fits) (> (.count fits "new") 1))))
    (return False))
  (when (not (is-names fits))
    (raise (error-at source upper.line (+ f"this row or line {lower.line} may be the header; "
                                          f"give {(flag "header" True)} if it is this one, or else delete this row"))))
  True)

(defn #^ "list[str]" fits-of [#^ Row row #^ "Sequence[Row]" below #^ Options options]
  "How each filled cell of `row` fits the column under it.

  It is a \"number\", \"known\" there or as a mark for unknown, a \"word\" above numbers,
  \"new\" among values that repeat, or just \"text\"."
  (setv unknown #{#* BLANKS #* GAPS #* options.unknown}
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

(defn #^ bool is-foreign [#^ "list[str]" fits]
  "Whether no cell of a row fits its column."
  (.isdisjoint #{"number" "known"} fits))

(defn #^ bool is-names [#^ "list[str]" fits]
  "Whether a row is surely no data: no cell fits, a word stands above numbers, and another is out of place too."
  (and (is-foreign fits) (in "word" fits) (>= (+ (.count fits "word") (.count fits "new")) 2)))

(defn #^ bool is-data [#^ Row row #^ "Sequence[Row]" below #^ Options options]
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
