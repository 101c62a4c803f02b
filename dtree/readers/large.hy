"Large CSV files, through pyarrow.

pyarrow only cuts cells and converts plain numbers. The layout comes from
`delimited` and the types from `columns`, as for any file. A file with rows that
are not data, such as a total, is left to `delimited` altogether."

(import collections.abc [Callable Iterator Sequence]
        contextlib [contextmanager]
        functools [cache partial]
        importlib.util [find-spec]
        itertools [islice]
        json [detect-encoding]
        os
        re
        sys
        typing [Any]
        numpy
        pyarrow
        pyarrow.csv
        dtree.readers.delimited [Layout body laid-out layout-of rows-of sample-of]
        dtree.readers.numerals [PLAIN number]
        dtree.readers.table [Cells Numbers Options Raw Table text-columns trimmed]
        dtree.readers.text [HEAD-BYTES bytes-of text-of tidied]
        dtree.readers.values [GAPS])

(setv CODED (pyarrow.dictionary (pyarrow.int32) (pyarrow.string)))


(defn #^ (| Table None) large-table [#^ str path #^ str head #^ Options options]
  "The table in the file that starts with `head`, or None if it needs a closer reading."
  (setv whole-lines (get (.rpartition head "\n") 0)
        encoding (or options.encoding (detect-encoding (bytes-of path 4))))
  (try
    (setv layout (layout-of path whole-lines options))
    (when (or (= layout.separator " ") (not (ends-in-data path encoding layout)))
      (return None))
    (setv columns (file-columns (partial parsed path encoding layout) layout whole-lines))
    (except [#(pyarrow.ArrowException ValueError)]
      (return None)))
  (defn #^ int line [#^ int row]
    (get (next (islice (rows-of path (text-of path encoding) layout.separator layout.start) row None)) 0))
  (when (is-regular columns layout)
    (let [first (get columns 0)]
      (laid-out (Table path [] (lfor column columns (if (isinstance column Cells) (trimmed column) column))
                       (len (if (isinstance first Cells) first.codes first.floats))
                       :line line)
                layout))))

(defn #^ bool ends-in-data [#^ str path #^ str encoding #^ Layout layout]
  (with [file (open path "rb")]
    ;; A multiple of 4 keeps in step with UTF-16 and UTF-32.
    (.seek file (* 4 (max 0 (// (- (os.path.getsize path) HEAD-BYTES) 4))))
    (setv tail (get (.partition (tidied (.decode (.read file) encoding "ignore")) "\n") 2)))
  (not (get (body path (list (rows-of path tail layout.separator)) layout) 1)))

(defn #^ bool is-regular [#^ (get Sequence Raw) columns #^ Layout layout]
  "Whether pyarrow met no empty row, no second header, and no quotation mark after a space."
  (setv #^ Any empty True)
  (for [column columns  :if (numpy.any empty)]
    (setv empty (& empty (if (isinstance column Numbers)
                           (numpy.isnan column.floats)
                           (.take (numpy.array (lfor cell column.distinct (not (.strip cell)))) column.codes)))))
  (not (or (numpy.any empty)
           (and layout.header
                (all (gfor [name column] (zip layout.header columns :strict True) (in name column.distinct))))
           (any (gfor column columns
                      cell column.distinct
                      (and (.startswith cell " ") (.startswith (.lstrip cell) "\"")))))))

(defn #^ (get dict #(int Any)) parsed [#^ str path #^ str encoding #^ Layout layout #^ (get dict #(int Any)) types
                                       #^ (get Sequence str) [nulls #()]]
  "The columns at the positions in `types`. `nulls` are the unknowns among floats."
  (with [stream (opened path)]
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

(defn [contextmanager] #^ (get Iterator Any) opened [#^ str path]
  "The file, behind a progress bar if there is a terminal to show it."
  (if (and (.isatty sys.stderr) (find-spec "tqdm"))
    (do (import tqdm [tqdm])
        (with [file (open path "rb")
               watched (tqdm.wrapattr file "read" :total (os.path.getsize path) :desc "Reading" :leave False)]
          (yield (pyarrow.PythonFile watched "r"))))
    (with [stream (pyarrow.OSFile path)]
      (yield stream))))

(defn #^ (get list Raw) file-columns [#^ (get Callable #(... (get dict #(int Any)))) parse #^ Layout layout #^ str head]
  "Columns that start with many different numbers are read as floats. Others are cheaper to code."
  (setv rows (lfor [_ cells] (sample-of head layout.separator layout.start) :if (= (len cells) layout.width) cells)
        samples (lfor column (text-columns rows layout.width) (list column.distinct))
        decimals (dfor [at sample] (enumerate samples)
                       decimal ",."
                       :if (>= (len (list (filter (. (re.compile (plain-pattern decimal)) fullmatch) sample)))
                               (max 20 (- (len sample) 5)))
                       at decimal)
        gaps (sorted (.intersection GAPS (gfor at decimals  cell (get samples at)  cell))))
  (defn #^ (get dict #(int Any)) parse-with [#^ Any number-type]
    (parse (dfor at (range layout.width) at (if (in at decimals) number-type CODED)) ["" "?" #* gaps]))
  (try (setv arrays (parse-with (if (in "," (.values decimals)) (pyarrow.string) (pyarrow.float64))))
       (except [pyarrow.ArrowInvalid] (setv arrays (parse-with (pyarrow.string)))))
  (defn #^ Raw column [#^ int at]
    (defn [cache] #^ Cells again []
      (trimmed (coded (get (parse {at CODED}) at))))
    ;; Each array is let go as soon as it is converted.
    (.release-unused (pyarrow.default-memory-pool))
    (setv array (.pop arrays at))
    (when (not-in at decimals)
      (return (coded array)))
    (setv decimal (get decimals at)
          [floats odd] (if (= array.type (pyarrow.string)) (spelled-floats array decimal) #((plain-floats array) [])))
    (if (is floats None) (again) (Numbers floats again (+ (get samples at) odd) decimal)))
  (lfor at (range layout.width) (column at)))

(defn #^ str plain-pattern [#^ str decimal]
  (.replace PLAIN.pattern r"\." (re.escape decimal)))

(defn #^ Any as-array [#^ Any array]
  "`array` as NumPy's floats, with anything at its nulls. `to_numpy` would import pandas."
  (numpy.concatenate
    [[] #* (gfor chunk (. (if (= array.type (pyarrow.float64)) array (.cast array (pyarrow.float64))) chunks)
                 :if (len chunk)
                 (numpy.frombuffer (get (.buffers chunk) 1) float (len chunk) (* 8 chunk.offset)))]))

(defn #^ Any plain-floats [#^ Any array]
  "The floats in `array`, or None if pyarrow took a word such as NaN for one."
  (setv floats (as-array array))
  (when array.null-count
    (setv (get floats (= (as-array (.is-null array)) 1)) numpy.nan))
  (when (= (numpy.count-nonzero (numpy.isfinite floats)) (- (len array) array.null-count))
    floats))

(defn #^ (get tuple #(Any (get list str))) spelled-floats [#^ Any array #^ str decimal]
  "The floats in an `array` of text, and its distinct cells that are not plain numbers."
  (import pyarrow [compute])
  (setv cells (compute.utf8-trim-whitespace array)
        plain (compute.match-substring-regex cells f"^(?:{(plain-pattern decimal)})$")
        odd (coded (.dictionary-encode (.filter cells (compute.invert plain))))
        mask (= (as-array plain) 1)
        floats (numpy.empty (len cells)))
  (setv (get floats mask) (as-array (compute.replace-substring (.filter cells plain) "," "."))
        (get floats (bnot mask)) (.take (numpy.array (lfor word odd.distinct (number word decimal)) float) odd.codes))
  #(floats odd.distinct))

(defn #^ Cells coded [#^ Any array]
  (when (= (len array) 0)
    (return (Cells [] (numpy.empty 0 int))))
  (let [whole (.combine-chunks array)]
    (Cells (list (map tidied (.to-pylist whole.dictionary))) (numpy.from-dlpack whole.indices))))
