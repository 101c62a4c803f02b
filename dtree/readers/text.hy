"The text of a file or of standard input, and its rows where a separator cuts it."

(import codecs
        collections [Counter]
        collections.abc [Collection Iterable Iterator Sequence]
        contextlib [AbstractContextManager nullcontext suppress]
        csv
        io [StringIO]
        itertools [chain islice]
        json [detect-encoding]
        os
        re
        sys
        typing [BinaryIO NamedTuple cast]
        unicodedata [normalize]
        zlib
        dtree.support.messages [DtreeError flag]
        dtree.readers.table [error-at])

(setv MOST-BYTES (** 2 31)
      BLOCK (** 2 18))


(defn #^ str source-name [#^ str path]
  (if (= path "-") "standard input" path))

(defn #^ bool is-gzip [#^ str path]
  (.endswith (.lower path) ".gz"))

(defn #^ "AbstractContextManager[BinaryIO]" opened [#^ str path]
  (when (is-gzip path)
    (import gzip)
    (return (cast BinaryIO (gzip.open path))))
  (if (= path "-") (nullcontext sys.stdin.buffer) (open path "rb")))

(defn #^ bytes bytes-of [#^ str path #^ int most]
  "The first `most` bytes of `path`, or somewhat more."
  (try
    (with [file (opened path)]
      (setv data (bytearray))
      (while (and (< (len data) most) (setx block (.read file BLOCK)))
        (+= data block)))
    (except [error #(OSError ValueError EOFError zlib.error)]
      (raise (DtreeError f"{(source-name path)}: {(or (getattr error "strerror" None) error)}") :from None)))
  (bytes data))

(defn #^ str text-of [#^ str path #^ "str | None" encoding #^ "int | None" [most None]]
  "The text of `path`, or of about its first `most` bytes."
  (setv source (source-name path)
        too-large (and (not most) (os.path.isfile path) (>= (os.path.getsize path) MOST-BYTES))
        data (if too-large b"" (bytes-of path (or most MOST-BYTES))))
  (when (or too-large (>= (len data) MOST-BYTES))
    (raise (DtreeError f"{source}: the limit is 2 GiB, except for Parquet and plain CSV files read with dtree-hy[fast]")))
  (setv name (or encoding (detect-encoding data)))
  (try
    (.encode "" name)
    (setv text (.decode ((codecs.getincrementaldecoder name)) data (not most)))
    (except [LookupError]
      (raise (DtreeError f"{(flag "encoding")} {encoding !r} is no known encoding of text") :from None))
    (except [error UnicodeError]
      (raise (error-at source (+ 1 (.count data b"\n" 0 (getattr error "start" 0)))
                       (if encoding
                         f"the text is not {name}, as {(flag "encoding" name)} says; name another encoding, or none for UTF-8"
                         (+ f"this is not text in {name}; if it is text, name its encoding, "
                            f"as in {(flag "encoding" "cp1252")} or {(flag "encoding" "gbk")}")))
             :from None)))
  (tidied (.removesuffix (.removeprefix text "\ufeff") "\x1a")))

(defn #^ str tidied [#^ str text]
  "`text` with every line end as a newline, and one spelling for each accented letter."
  (normalize "NFC" (.replace (.replace text "\r\n" "\n") "\r" "\n")))


;;; Rows

(setv SAMPLE-ROWS 200
      ;; A header stands within so many rows of the top.
      HEADER-REACH 10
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


(defn #^ "Iterator[Row]" rows-of [#^ str source #^ str text #^ str separator #^ int [start 1] #^ int [blank-width -1]]
  "The rows of `text` from line `start` on, but for empty ones that have not `blank-width` cells.
  A space separates as any run of blanks."
  (setv lines (list (islice (StringIO text) (- start 1) None))
        lines (if (= separator " ") (lfor line lines (+ (.strip (.replace line "\t" " ")) "\n")) lines)
        ;; Only a row with an open quotation mark takes in the line that is added here.
        reader (csv.reader (chain lines ["\n"]) :delimiter separator :skipinitialspace True)
        done 0)
  (try
    (for [cells reader]
      (when (and (> reader.line-num (+ done 1)) (not (is-closed (cut lines done reader.line-num) separator)))
        (raise (error-at source (+ start done) "a quotation mark is never closed")))
      (when (or (any (map str.strip cells)) (= (len cells) blank-width))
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
  "The first lines of `text`, from which its layout is judged: 1,000, or as few as 20 if they fill a block."
  (setv end 0)
  (for [count (range 1000)  :if (or (< count 20) (< end BLOCK))]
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
    (and (names-any (gfor line (cut (.splitlines head) HEADER-REACH) (.strip line "\" ")) expected)
         (not (names-any (gfor row (cut rows HEADER-REACH) :if (> (len row.cells) 1) word row.words word) expected)))
      "\t"
    ;; Commas that stand only between digits are decimal, if spaces cut more rows than they do.
    (and (= best ",") (> spaced (get (usual-width rows) 0)) (not (re.search r"(?<!\d),|,(?!\d)" head))) " "
    (>= (* 2 (get (usual-width rows) 0)) (len rows)) best
    (> (* 2 spaced) (len rows)) " "
    True best))
