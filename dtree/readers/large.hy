"Large CSV files, through pyarrow.

pyarrow only cuts cells and converts plain numbers. The layout comes from `layout`
and the types from `columns`, as for any file. A file with anything that the two
parsers might take differently is left to `delimited` altogether."

(import codecs
        collections.abc [Callable Collection Iterator Sequence]
        contextlib [contextmanager]
        csv
        functools [cache partial]
        importlib.util [find-spec]
        itertools [chain islice]
        json [detect-encoding]
        os
        re
        sys
        unicodedata [is-normalized]
        numpy
        pyarrow
        pyarrow.csv
        dtree.data.dataset [NA-WORDS PLAIN]
        dtree.readers.delimited [QUOTED-NA Layout layout-of may-be-footer named-table]
        dtree.readers.frames [is-inexact]
        dtree.readers.table [Array Cells Numbers Raw RawTable ReadOptions text-columns trimmed]
        dtree.readers.text [bytes-of head-of rows-of sample-of text-of tidied]
        dtree.readers.values [number]
        dtree.support.files [cell-texts])

(setv CODED (pyarrow.dictionary (pyarrow.int32) (pyarrow.string))
      ;; A column is read as floats if its first rows have so many distinct plain numbers, and so few other cells.
      FEWEST-FLOATS 20
      MOST-ODD 5
      ;; Enough to hold the last line.
      TAIL-BYTES (** 2 19)
      ;; A longer head may have been cut short.
      MOST-HEAD 500,000)


(defn #^ "RawTable | None" large-table [#^ str path #^ str start #^ ReadOptions options]
  "The table in the file that begins with `start`, or None if it needs a closer reading."
  (setv head (head-of start)
        encoding (or options.encoding (detect-encoding (bytes-of path (len codecs.BOM-UTF32)))))
  (try
    (setv layout (layout-of path head options))
    (when (or (> (len head) MOST-HEAD) (= layout.separator " ") (not (ends-in-data path encoding layout)))
      (return None))
    (setv columns (file-columns (partial parsed path encoding layout) layout head (bool options.expected)))
    (when (or (not (is-regular columns layout))
              (and (any (gfor column columns (.intersection NA-WORDS (map str.strip column.distinct))))
                   (any (gfor block (blocks path encoding layout) (re.search QUOTED-NA block)))))
      (return None))
    (except [#(pyarrow.ArrowException ValueError)]
      (return None)))
  (defn #^ int line [#^ int row]
    (. (next (islice (rows-of path (text-of path encoding) layout.separator layout.start) row None)) line))
  (setv table (named-table path (lfor column columns (if (isinstance column Cells) (trimmed column) column)) line layout))
  (defn #^ "Iterator[str] | None" lines []
    (when (and (= layout.separator ",") (= (len table.fields) layout.width)
               (all (gfor column columns (= (cell-texts (map str.strip column.distinct)) (list column.distinct))))
               (all (map is-bare (blocks path encoding layout))))
      (islice (filter None (chain.from-iterable (gfor block (blocks path encoding layout) (.split block "\n")))) table.size)))
  (._replace table :lines lines))

(defn #^ "Iterator[str]" blocks [#^ str path #^ str encoding #^ Layout layout]
  "The data as text, many whole lines at a time."
  (with [file (open path :encoding encoding)]
    (list (islice file (- layout.start 1)))
    (while (setx block (+ (.read file TAIL-BYTES) (.readline file)))
      (yield block))))

(defn #^ bool is-bare [#^ str lines]
  "Whether each cell stands in `lines` as it is read: unquoted, unpadded and in its one spelling."
  (and (not-in "\"" lines) (is-normalized "NFC" lines) (not-in "\t" lines)
       (not (and (in " " lines) (re.search r" (?:(?![^,\n])|(?<![^,\n] ))" lines)))))

(defn #^ bool ends-in-data [#^ str path #^ str encoding #^ Layout layout]
  "Whether the last line is a whole row with its quotation marks closed, and no total or footnote."
  (with [file (open path "rb")]
    ;; A multiple of 4 keeps in step with UTF-16 and UTF-32.
    (.seek file (* 4 (max 0 (// (- (os.path.getsize path) TAIL-BYTES) 4))))
    (setv tail (.rstrip (tidied (.decode (.read file) encoding "ignore")))))
  (setv [_ found last] (.rpartition tail "\n")
        rows (list (rows-of path last layout.separator)))
  (bool (and found rows (not (may-be-footer (get rows 0))) (not-in "\x1a" last))))

(defn #^ bool is-regular [#^ "Sequence[Raw]" columns #^ Layout layout]
  "Whether pyarrow met no empty row, comment or second header, and no cell that a stray quotation mark may have made."
  (setv #^ Array empty True)
  (for [[at column] (enumerate columns)  :if (numpy.any empty)]
    (setv empty (& empty (if (isinstance column Numbers)
                           (numpy.isnan column.floats)
                           (.take (numpy.array (lfor cell column.distinct
                                                     (or (not (.strip cell)) (and (= at 0) (.startswith (.lstrip cell) "#")))))
                                  column.codes)))))
  (not (or (numpy.any empty)
           (and layout.header
                (all (gfor [name column] (zip layout.header columns :strict True)
                           (or (in name (map str.strip column.distinct)) (and (isinstance column Numbers) (not name))))))
           (any (gfor column columns  cell column.distinct  (needs-closer-reading cell))))))

(defn #^ bool needs-closer-reading [#^ str cell]
  (or (in "\n" cell) (> (len cell) (csv.field-size-limit)) (.startswith (.lstrip cell " ") "\"")))

(defn #^ "dict[int, Array]" parsed [#^ str path #^ str encoding #^ Layout layout #^ "dict[int, Array]" types
                                    #^ "Collection[str]" [nulls #()]]
  "The columns at the positions in `types`. `nulls` are the unknowns among floats."
  (with [stream (watched path)]
    (setv table (pyarrow.csv.read-csv
                  stream
                  (pyarrow.csv.ReadOptions :column-names (lfor at (range layout.width) (str at))
                                           :skip-rows (- layout.start 1)
                                           :encoding (.removesuffix encoding "-sig"))
                  (pyarrow.csv.ParseOptions :delimiter layout.separator :newlines-in-values True)
                  (pyarrow.csv.ConvertOptions :column-types (dfor [at kind] (.items types) (str at) kind)
                                              :include-columns (lfor at types (str at))
                                              :null-values nulls))))
  (dict (zip types table.columns :strict True)))

(defn [contextmanager] #^ "Iterator[Array]" watched [#^ str path]
  "The file, behind a progress bar if there is a terminal to show it."
  (if (and (.isatty sys.stderr) (find-spec "tqdm"))
    (do (import tqdm [tqdm])
        (with [file (open path "rb")
               bar (tqdm.wrapattr file "read" :total (os.path.getsize path) :desc "Reading" :leave False)]
          (yield (pyarrow.PythonFile bar "r"))))
    (with [stream (pyarrow.OSFile path)]
      (yield stream))))

(defn #^ "list[Raw]" file-columns [#^ "Callable[..., dict[int, Array]]" parse #^ Layout layout #^ str head #^ bool echoes]
  "Columns that start with many different numbers are read as floats. Others are cheaper to code."
  (setv rows (lfor [_ cells] (sample-of head layout.separator layout.start) :if (= (len cells) layout.width) cells)
        samples (lfor column (text-columns rows layout.width) (list column.distinct))
        decimals (dfor [at sample] (enumerate samples)
                       decimal ",."
                       :if (>= (len (list (filter (. (re.compile (plain-pattern decimal)) fullmatch) sample)))
                               (max FEWEST-FLOATS (- (len sample) MOST-ODD)))
                       at decimal)
        na-words (sorted (.intersection NA-WORDS (gfor at decimals  cell (get samples at)  cell))))
  (defn #^ "dict[int, Array]" parse-with [#^ Array number-type]
    (parse (dfor at (range layout.width) at (if (in at decimals) number-type CODED)) ["" "?" #* na-words]))
  (try (setv arrays (parse-with (if (in "," (.values decimals)) (pyarrow.string) (pyarrow.float64))))
       (except [pyarrow.ArrowInvalid] (setv arrays (parse-with (pyarrow.string)))))
  (setv #^ "dict[int, Array]" texts {})
  (defn #^ Array spelled [#^ int at]
    "To learn, mostly just the target is wanted as text. Otherwise all are read at once, not each by itself."
    (when (not-in at texts)
      (.update texts (parse (dict.fromkeys (if (or texts echoes) decimals [at]) (pyarrow.string)))))
    (get texts at))
  (defn #^ Cells as-text [#^ int at]
    (trimmed (arrow-cells (.dictionary-encode (spelled at)))))
  (defn #^ Raw column [#^ int at]
    ;; Each array is let go as soon as it is converted.
    (.release-unused (pyarrow.default-memory-pool))
    (setv array (.pop arrays at))
    (when (not-in at decimals)
      (return (arrow-cells array)))
    (setv decimal (get decimals at)
          [floats odd] (if (= array.type (pyarrow.string)) (spelled-floats array decimal) #((plain-floats array) [])))
    ;; The rare column with infinities, very long numbers or tabs around its words is left as text.
    (if (or (is floats None) (is-inexact floats) (any (gfor cell odd (!= cell (.strip cell)))))
      (arrow-cells (.dictionary-encode (spelled at)))
      (Numbers floats (cache (partial as-text at)) (+ (get samples at) odd) decimal
               :finite True :arrow (partial spelled at))))
  (lfor at (range layout.width) (column at)))

(defn #^ str plain-pattern [#^ str decimal]
  (.replace PLAIN.pattern r"\." (re.escape decimal)))

(defn #^ Array numpy-floats [#^ Array array]
  "`array` as NumPy's floats, with anything at its nulls. `to_numpy` would import pandas."
  (numpy.concatenate
    [[] #* (gfor chunk (. (if (= array.type (pyarrow.float64)) array (.cast array (pyarrow.float64))) chunks)
                 :if (len chunk)
                 (numpy.frombuffer (get (.buffers chunk) 1) float (len chunk) (* chunk.type.byte-width chunk.offset)))]))

(defn #^ Array plain-floats [#^ Array array]
  "The floats in `array`, or None if pyarrow took a word such as NaN for one."
  (setv floats (numpy-floats array))
  (when array.null-count
    (setv (get floats (= (numpy-floats (.is-null array)) 1)) numpy.nan))
  (when (= (numpy.count-nonzero (numpy.isfinite floats)) (- (len array) array.null-count))
    floats))

(defn #^ "tuple[Array, list[str]]" spelled-floats [#^ Array array #^ str decimal]
  "The floats in an `array` of text, and its distinct cells that are not plain numbers."
  (import pyarrow [compute])
  (setv cells (compute.utf8-trim array " ")
        plain (compute.match-substring-regex cells f"^(?:{(plain-pattern decimal)})$")
        odd (arrow-cells (.dictionary-encode (.filter cells (compute.invert plain))))
        mask (= (numpy-floats plain) 1)
        floats (numpy.empty (len cells)))
  (setv (get floats mask) (numpy-floats (compute.replace-substring (.filter cells plain) "," "."))
        (get floats (bnot mask)) (.take (numpy.array (lfor word odd.distinct (number word decimal)) float) odd.codes))
  #(floats odd.distinct))

(defn #^ Cells arrow-cells [#^ Array array]
  (when (= (len array) 0)
    (return (Cells [] (numpy.empty 0 int))))
  (let [whole (.combine-chunks array)
        cells (.to-pylist whole.dictionary)
        joined (.join "," cells)]
    (Cells (if (= (tidied joined) joined) cells (list (map tidied cells))) (numpy.from-dlpack whole.indices))))
