"CSV and its relatives: find the separator, the header and the rows that are data."

(import collections [Counter]
        collections.abc [Iterator Sequence]
        contextlib [suppress]
        csv
        io [StringIO]
        itertools [chain islice pairwise]
        re
        typing [NamedTuple TypeAlias]
        dtree.support.messages [DtreeError counted listed]
        dtree.readers.numerals [number]
        dtree.readers.table [Options Table error-at plain-names repeated shown text-columns]
        dtree.readers.values [BLANKS GAPS])

(setv SAMPLE-ROWS 200
      ;; In order of preference, since a comma also stands in text and in numbers.
      SEPARATORS "\t;|,"
      SEPARATOR-NAMES {"tab" "\t"  "\\t" "\t"  "space" " "  "comma" ","  "semicolon" ";"}
      TOTAL r"(?i)(?:(?:grand |sub)?totals?|sum|summe|gesamt|average|mean|合计|总计):?"
      NO-VALUES #{#* BLANKS #* GAPS}
      ;; A row's first line, and its cells.
      #^ TypeAlias Row (get tuple #(int (get list str))))


(defclass Layout [NamedTuple]
  "`header` is None if there is none. The data begins on line `start`."
  #^ str separator
  #^ (| (get list str) None) header
  #^ int width
  #^ int start
  #^ (get list str) remarks)


(defn #^ Table delimited-table [#^ str source #^ str text #^ Options options]
  (let [layout (layout-of source text options)
        [rows remarks] (body source (list (rows-of source text layout.separator layout.start)) layout)
        lines (lfor [line _] rows line)]
    (laid-out (Table source [] (text-columns (lfor [_ cells] rows cells) layout.width) (len rows)
                     :line lines.__getitem__ :remarks remarks)
              layout)))

(defn #^ Table laid-out [#^ Table table #^ Layout layout]
  "`table` with its names, and without the nameless, empty columns that spreadsheets leave around it."
  (let [header (or layout.header (* [""] layout.width))
        used (lfor [at column] (enumerate table.columns) :if (or (get header at) (any column.distinct)) at)
        ;; With no header, an empty column may still be one that a model expects.
        kept (if layout.header used (range (+ (max used :default -1) 1)))
        made-up (plain-names layout.width)]
    (._replace table
               :names (lfor at kept (or (get header at) (get made-up at)))
               :columns (lfor at kept (get table.columns at))
               :named (bool layout.header)
               :remarks [#* layout.remarks #* table.remarks])))

(defn #^ (get Iterator Row) rows-of [#^ str source #^ str text #^ str separator #^ int [start 1]]
  "The rows of `text` that are not empty, from line `start` on. A space separates as any run of blanks."
  (setv lines (islice (StringIO text) (- start 1) None)
        ended []
        reader (csv.reader (chain (if (= separator " ") (gfor line lines (+ (.strip (.replace line "\t" " ")) "\n")) lines)
                                  (iter (fn [] (.append ended True)) None))
                           :delimiter separator :skipinitialspace True)
        line start)
  (try
    (for [cells reader]
      ;; The reader looks past the last line for a row only if a quote is open.
      (when ended
        (raise (error-at source line "a quotation mark is never closed")))
      (when (any (map str.strip cells))
        (yield #(line cells)))
      (setv line (+ start reader.line-num)))
    (except [csv.Error]
      (raise (error-at source line (+ f"a cell is longer than {(csv.field-size-limit) :,} characters; "
                                      "is a quotation mark left open?"))
             :from None))))

(defn #^ (get list Row) sample-of [#^ str text #^ str separator #^ int start]
  "The first rows, as far as they can be read."
  (setv #^ (get list Row) rows [])
  (with [(suppress DtreeError)]
    (for [row (islice (rows-of "" text separator start) SAMPLE-ROWS)]
      (.append rows row)))
  rows)

(defn #^ (get tuple #(int int)) usual-width [#^ (get Sequence Row) rows]
  "How many of `rows` have the most usual number of cells above one, and that number."
  (max (gfor [width count] (.items (Counter (gfor [_ cells] rows (len cells)))) :if (> width 1) #(count width))
       :default #(0 1)))

(defn #^ str separator-of [#^ str text #^ (get Sequence str) expected]
  "The separator that cuts the most rows to the same width."
  (setv samples (dfor mark SEPARATORS mark (sample-of text mark 1))
        best (max SEPARATORS :key (fn [mark] (get (usual-width (get samples mark)) 0)))
        rows (get samples best)
        spaced (get (usual-width (sample-of text " " 1)) 0))
  (cond
    (and (= (len expected) 1) (= (.strip (get (.partition text "\n") 0) "\" ") (get expected 0))) "\t"
    ;; Commas that stand only between digits are decimal, if spaces cut more rows than they do.
    (and (= best ",") (> spaced (get (usual-width rows) 0)) (not (re.search r"(?<!\d),|,(?!\d)" text))) " "
    (>= (* 2 (get (usual-width rows) 0)) (len rows)) best
    (> (* 2 spaced) (len rows)) " "
    True best))

(defn #^ Layout layout-of [#^ str source #^ str text #^ Options options]
  "How the table stands in `text`, of which only the beginning matters."
  (setv head (cut text (** 2 20))
        stated (re.match r"(?i)\"?sep=(.)\"?[,;\t]*\n" head)
        given (.get SEPARATOR-NAMES (str options.separator) options.separator)
        separator (or given (if stated (get stated 1) (separator-of head options.expected))))
  (when (or (!= (len separator) 1) (in separator "\"\n\r"))
    (raise (DtreeError f"{source}: --separator must be one character, tab or space, and not {separator !r}")))
  (setv sample (or (sample-of head separator (if stated 2 1))
                   (list (islice (rows-of source text separator (if stated 2 1)) 1))))
  (when (not sample)
    (raise (DtreeError f"{source}: there are no rows of data")))
  (setv titles (title-count sample options)
        titles (+ titles (and (is-not options.header False) (is-grouping (cut sample titles None))))
        [[line cells] #* below] (cut sample titles None)
        names (lfor cell cells (.strip cell))
        remarks (lfor [title-line title] (cut sample titles) (skipped title-line title "a title")))
  (when (is options.header False)
    (return (Layout separator None (len cells) line remarks)))
  (when (and (is options.header None) (.isdisjoint (set options.expected) names) (is-data names below))
    (raise (error-at source line (+ f"{(shown (.join separator names))} looks like data, not like the names of columns; "
                                    "give --no-header if it is data, or --header if not"))))
  (setv twice (repeated (list (filter None names))))
  (when twice
    (raise (error-at source line f"more than one column is named {(listed (map repr twice))}")))
  (let [layout (Layout separator (lfor name names (.replace name "\n" " ")) (len names)
                       (+ line 1 (.count (.join "" cells) "\n")) remarks)]
    (cond
      (is-ruled below) (._replace layout :start (get below 1 0))
      (is-units below)
        (._replace layout :start (get below 1 0) :remarks [#* remarks (skipped #* (get below 0) "a row of units")])
      True layout)))

(defn #^ (get list str) filled [#^ (get Sequence str) cells]
  (list (filter None (map str.strip cells))))

(defn #^ int title-count [#^ (get Sequence Row) rows #^ Options options]
  "How many rows stand above the table: remarks, and rows with far fewer cells than those below."
  (let [width (get (usual-width rows) 1)
        fullest (min width (max (gfor [_ cells] rows (len (filled cells)))))]
    (next (gfor [at [[line cells] [next-line _]]] (enumerate (pairwise rows))
                :setv count (len (filled cells))
                :setv short (!= (len cells) width)
                :if (not (and (.isdisjoint (set options.expected) (filled cells))
                              (or short (is-not options.header False))
                              (or (< count (min 2 fullest))
                                  (< (* 2 count) fullest)
                                  (and short (.startswith (get cells 0) "#"))
                                  (and (< count fullest) (> next-line (+ line 1)) (all (cut cells count))
                                       (not-in "\n" (.join "" cells))))))
                at)
          (if (= (len (get rows -1 1)) width) (- (len rows) 1) 0))))

(defn #^ bool is-data [#^ (get list str) names #^ (get Sequence Row) below]
  "Whether a would-be header consists of numbers and of values that recur under it."
  (let [rows (lfor [_ cells] below :setv row (lfor cell cells (.strip cell)) :if (!= row names) row)
        numeric (lfor name names :if (or (= name "?") (is-numeral name)) name)
        recurring (lfor [at name] (enumerate names)
                        :if (and name (not (or (= name "?") (is-numeral name)))
                                 (any (gfor row rows (= (cut row at (+ at 1)) [name]))))
                        name)
        count (+ (len numeric) (len recurring))]
    (cond
      ;; pandas numbers the columns that have no names.
      (and (not recurring) (= numeric (lfor at (range (max 2 (len numeric))) (str at)))) False
      (= count (len (filled names))) True
      ;; An id or a rare value does not recur, but a class does, and a name is seldom a fraction.
      True (and (> (* 2 count) (len names))
                (or (in (get names -1) recurring)
                    (bool (and numeric recurring))
                    (any (gfor name numeric (in "." name))))))))

(defn #^ bool is-ruled [#^ (get Sequence Row) rows]
  "Whether the first of `rows` only underlines the header, as in Markdown."
  (and (> (len rows) 1) (all (gfor cell (filled (get rows 0 1)) (re.fullmatch r":?[-=+]{3,}:?" cell)))))

(defn #^ bool is-units [#^ (get Sequence Row) rows]
  "Whether the first of `rows` has an empty cell, and else only words, each above a column of numbers."
  (let [first (if (> (len rows) 2) (lfor cell (get rows 0 1) (.strip cell)) [])]
    (and (in "" first)
         (not (.issuperset NO-VALUES first))
         (all (gfor [at unit] (enumerate first) :if unit (heads-numbers rows at))))))

(defn #^ bool is-grouping [#^ (get Sequence Row) rows]
  "Whether the first of `rows` only groups the columns: it has gaps, and the row below names every one."
  (let [[upper lower] (if (> (len rows) 3) (lfor [_ cells] (cut rows 2) (lfor cell cells (.strip cell))) [[] []])]
    (and (in "" (cut upper 1 None))
         (.isdisjoint NO-VALUES lower)
         (not (any (map is-numeral lower)))
         (any (gfor at (range (len lower)) (heads-numbers (cut rows 1 None) at))))))

(defn #^ bool heads-numbers [#^ (get Sequence Row) rows #^ int at]
  "Whether the first of `rows` has a word at `at`, and the others numbers."
  (let [below (- (sfor [_ cells] (cut rows 1 None)  cell (cut cells at (+ at 1))  (.strip cell)) NO-VALUES)]
    (and (bool below) (not (is-numeral (.strip (get rows 0 1 at)))) (all (map is-numeral below)))))

(defn #^ bool is-numeral [#^ str cell]
  (any (gfor mark ".," (is-not (number cell mark) None))))

(defn #^ str skipped [#^ int line #^ (get Sequence str) cells #^ str kind]
  f"Line {line}, {(shown (.join " " (filled cells)))}, is left out as {kind}.")

(defn #^ (| str None) footer-kind [#^ (get Sequence Row) rows #^ int at #^ Layout layout]
  "What the row `at`, which no data follows, is if it is not data."
  (let [[line cells] (get rows at)
        [first #* others] (filled cells)
        new (not (any (gfor [_ row] (cut rows (max 0 (- at SAMPLE-ROWS)) at) (in first (filled row)))))]
    (cond
      (and (re.fullmatch TOTAL first)
           (all (map is-numeral others))
           (or (in "total" (.lower first)) (< (+ 1 (len others)) layout.width))
           new)
        "a total"
      (and (not others) (> layout.width 1) (= first (.strip (get cells 0)))
           (or (.startswith first #("#" "```"))
               (and (in " " first)
                    (any (gfor [[above _] [below _]] (pairwise (cut rows (max 0 (- at 3)) (+ at 1))) (> below (+ above 1))))
                    new)))
        "a footnote")))

(defn #^ (get tuple #((get list Row) (get list str))) body [#^ str source #^ (get list Row) rows #^ Layout layout]
  "The `rows` that are data, all of the layout's width, and remarks on the others."
  (setv end (len rows)
        #^ (get list str) remarks [])
  (while (and (> end (max 1 (- (len rows) 10))) (setx kind (footer-kind rows (- end 1) layout)))
    (-= end 1)
    (.insert remarks 0 (skipped #* (get rows end) kind)))
  (setv kept [])
  (for [row (cut rows end)]
    (setv [line cells] row)
    (cond
      (and (= cells layout.header) (> layout.width 1)) (.append remarks (skipped line cells "a repeated header"))
      (= (len cells) layout.width) (.append kept row)
      (.startswith (get cells 0) "#") (.append remarks (skipped line cells "a comment"))
      True (.append kept #(line (fitted source line cells layout)))))
  #(kept remarks))

(defn #^ (get list str) fitted [#^ str source #^ int line #^ (get list str) cells #^ Layout layout]
  "A row may differ from the header only by empty cells that have no name."
  (let [width layout.width
        long (> (len cells) width)]
    (when (filled (if long (cut cells width None) (cut (or layout.header (plain-names width)) (len cells) None)))
      (raise (error-at source line
                       (+ f"this row has {(counted (len cells) "cell")}, "
                          f"but the {(if layout.header "header" "first row")} has {width}; "
                          (if long
                            f"a cell that holds {layout.separator !r} needs quotation marks"
                            "write ? for an unknown value")))))
    (cut (+ cells (* [""] width)) width)))
