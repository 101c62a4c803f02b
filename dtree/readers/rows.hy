"The rows of CSV and its relatives, and the separator that cuts them."

(import collections [Counter]
        collections.abc [Collection Iterable Iterator Sequence]
        contextlib [suppress]
        csv
        io [StringIO]
        itertools [chain islice]
        re
        typing [NamedTuple]
        dtree.support.messages [DtreeError]
        dtree.readers.table [error-at])

(setv SAMPLE-ROWS 200
      ;; In order of preference, since a comma also stands in text and in numbers.
      SEPARATORS "\t;|,")


(defclass Row [NamedTuple]
  "`line` is the first that the row stands on."
  #^ int line
  #^ "list[str]" cells

  (defn [property] #^ int next-line [self]
    (+ self.line 1 (.count (.join "" self.cells) "\n")))

  (defn [property] #^ "list[str]" words [self]
    "The cells without the spaces around them."
    (list (map str.strip self.cells)))

  (defn [property] #^ "list[str]" filled [self]
    (list (filter None self.words))))


(defn #^ "Iterator[Row]" rows-of [#^ str source #^ str text #^ str separator #^ int [start 1]]
  "The rows of `text` that are not empty, from line `start` on. A space separates as any run of blanks."
  (setv lines (list (islice (StringIO text) (- start 1) None))
        lines (if (= separator " ") (lfor line lines (+ (.strip (.replace line "\t" " ")) "\n")) lines)
        ;; Only a row with an open quotation mark takes in the line that is added here.
        reader (csv.reader (chain lines ["\n"]) :delimiter separator :skipinitialspace True)
        done 0)
  (try
    (for [cells reader]
      (when (and (> reader.line-num (+ done 1)) (not (is-closed (cut lines done reader.line-num) separator)))
        (raise (error-at source (+ start done) "a quotation mark is never closed")))
      (when (any (map str.strip cells))
        (yield (Row (+ start done) cells)))
      (setv done reader.line-num))
    (except [csv.Error]
      (raise (error-at source (+ start done) (+ f"a cell is longer than {(csv.field-size-limit) :,} characters; "
                                                "is a quotation mark never closed?"))
             :from None))))

(defn #^ bool is-closed [#^ "list[str]" lines #^ str separator]
  "Whether each quoted cell ends at its closing mark. A stray mark runs on to the next, and swallows the rows between."
  (let [mark (re.escape separator)
        cell (+ r" *+(?:\"(?:[^\"]|\"\")*+\"(?:(?!" mark r")[ \t])*+|(?!\")[^\n" mark r"]*+)")]
    (bool (re.fullmatch f"{cell}(?:{mark}{cell})*+\n?" (.join "" lines)))))

(defn #^ str head-of [#^ str text]
  "The first lines of `text`, from which its layout is judged: 1,000, or as few as 20 if they are long."
  (setv end 0)
  (for [count (range 1000)  :if (or (< count 20) (< end (** 2 18)))]
    (setv end (or (+ (.find text "\n" end) 1) (len text))))
  (cut text end))

(defn #^ "list[Row]" sample-of [#^ str head #^ str separator #^ int [start 1]]
  "The first rows, as far as they can be read."
  (setv #^ "list[Row]" rows [])
  (with [(suppress DtreeError)]
    (for [row (islice (rows-of "" head separator start) SAMPLE-ROWS)]
      (.append rows row)))
  rows)

(defn #^ "tuple[int, int]" usual-width [#^ "Sequence[Row]" rows]
  "How many of `rows` have the most usual number of cells above one, and that number."
  (max (gfor [width count] (.items (Counter (gfor row rows (len row.cells)))) :if (> width 1) #(count width))
       :default #(0 1)))

(defn #^ bool names-any [#^ "Iterable[str]" cells #^ "Collection[str]" expected]
  "Whether one of `cells` is an `expected` name, in any letter case."
  (not (.isdisjoint (set (map str.casefold cells)) (map str.casefold (map str expected)))))

(defn #^ str separator-of [#^ str head #^ "Collection[str]" expected]
  "The separator that cuts the most rows to the same width."
  (setv samples (dfor mark SEPARATORS mark (sample-of head mark))
        best (max SEPARATORS :key (fn [mark] (get (usual-width (get samples mark)) 0)))
        rows (get samples best)
        spaced (get (usual-width (sample-of head " ")) 0))
  (cond
    ;; A line that is just the name of one of a model's columns heads a table of one column.
    (and (names-any (gfor line (cut (.splitlines head) 10) (.strip line "\" ")) expected)
         (not (names-any (gfor row (cut rows 10) :if (> (len row.cells) 1) word row.words word) expected)))
      "\t"
    ;; Commas that stand only between digits are decimal, if spaces cut more rows than they do.
    (and (= best ",") (> spaced (get (usual-width rows) 0)) (not (re.search r"(?<!\d),|,(?!\d)" head))) " "
    (>= (* 2 (get (usual-width rows) 0)) (len rows)) best
    (> (* 2 spaced) (len rows)) " "
    True best))
