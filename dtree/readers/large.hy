"Large CSV files, through pyarrow.

pyarrow only cuts cells and converts plain numbers. The layout comes from
`delimited` and the types from `columns`, as for any file. A file with rows that
are not data, such as a total, is left to `delimited` altogether."

(import collections.abc [Iterator Sequence]
        contextlib [nullcontext suppress]
        functools [cache]
        itertools [islice]
        json [detect-encoding]
        os
        re
        sys
        typing [Any]
        numpy
        pyarrow
        pyarrow.csv
        dtree.messages [DtreeError]
        dtree.readers.delimited [Layout body laid-out layout-of rows-of sample-of]
        dtree.readers.numerals [PLAIN number]
        dtree.readers.table [Cells Numbers Options Raw Table text-columns trimmed]
        dtree.readers.text [HEAD-BYTES bytes-of text-of unix-lines])

(setv BLOCK-BYTES (** 2 22)
      CODED (pyarrow.dictionary (pyarrow.int32) (pyarrow.string)))


(defclass NumberColumn []
  "Gathers a column's floats block by block, and the cells that are not plain numbers."

  (defn #^ None __init__ [self #^ (get Sequence str) sample #^ str decimal]
    (setv self.seen (dict.fromkeys sample)
          self.decimal decimal
          self.plain (and (= decimal ".") (all (map PLAIN.fullmatch sample)))
          #^ (get list Any) self.blocks []))

  (defn #^ None add [self #^ Any cells]
    (when self.plain
      (try (setv floats (floats-of cells)
                 self.plain (.all (numpy.isfinite floats)))
           (except [pyarrow.ArrowInvalid] (setv self.plain False))))
    (.append self.blocks (if self.plain floats (.interpreted self cells))))

  (defn #^ Any interpreted [self #^ Any padded]
    (import pyarrow [compute])
    (setv cells (compute.utf8-trim-whitespace padded)
          plain (compute.match-substring-regex cells f"^(?:{(plain-pattern self.decimal)})$")
          odd (.dictionary-encode (.filter cells (compute.invert plain)))
          words (.to-pylist odd.dictionary)
          mask (floats-of plain)
          floats (numpy.empty (len cells)))
    (.update self.seen (dict.fromkeys words))
    (setv (get floats (= mask 1)) (floats-of (compute.replace-substring (.filter cells plain) "," "."))
          (get floats (= mask 0)) (.take (numpy.array (lfor word words (number word self.decimal)) float)
                                         (numpy.from-dlpack odd.indices)))
    floats))


(defn #^ Any floats-of [#^ Any cells]
  ;; `to_numpy` would import pandas.
  (numpy.from-dlpack (.cast cells (pyarrow.float64))))

(defn #^ str plain-pattern [#^ str decimal]
  (.replace PLAIN.pattern r"\." (re.escape decimal)))

(defn #^ (| NumberColumn None) number-column [#^ (get Sequence str) sample]
  "A gatherer for a column that starts with many different numbers. Others are cheaper to code."
  (next (gfor decimal ".,"
              :setv plain (sum (gfor cell sample (bool (re.fullmatch (plain-pattern decimal) cell))))
              :if (>= plain (max 20 (- (len sample) 5)))
              (NumberColumn sample decimal))
        None))

(defn #^ (get Iterator Any) batches [#^ str path #^ str encoding #^ Layout layout #^ (get dict #(int Any)) types]
  "The blocks of the file, with only the columns in `types`."
  (with [file (open path "rb")
         stream (progress file path)]
    (yield :from
      (pyarrow.csv.open-csv
        stream
        (pyarrow.csv.ReadOptions :column-names (lfor at (range layout.width) (str at))
                                 :skip-rows (- layout.start 1)
                                 :block-size BLOCK-BYTES
                                 :encoding (.removesuffix encoding "-sig"))
        (pyarrow.csv.ParseOptions :delimiter layout.separator :newlines-in-values True)
        (pyarrow.csv.ConvertOptions :column-types (dfor [at kind] (.items types) (str at) kind)
                                    :include-columns (lfor at types (str at)))))))

(defn #^ Any progress [#^ Any file #^ str path]
  (when (.isatty sys.stderr)
    (with [(suppress ImportError)]
      (import tqdm [tqdm])
      (return (tqdm.wrapattr file "read" :total (os.path.getsize path) :desc (os.path.basename path) :leave False))))
  (nullcontext path))

(defn #^ Cells coded [#^ (get Sequence Any) blocks]
  (let [column (.combine-chunks (pyarrow.chunked-array blocks CODED))]
    (Cells (lfor cell (.to-pylist column.dictionary) (unix-lines cell)) (numpy.from-dlpack column.indices))))

(defn #^ bool is-regular [#^ (get Sequence Raw) columns #^ Layout layout]
  "Whether pyarrow met no empty row, no second header, and no quotation mark after a space."
  (setv #^ Any empty True)
  (for [column columns  :if (numpy.any empty)]
    (setv empty (& empty (if (isinstance column Numbers)
                           (numpy.isnan column.floats)
                           (.take (numpy.array (lfor cell column.distinct (not (.strip cell)))) column.codes)))))
  (not (or (numpy.any empty)
           (and layout.header (all (gfor [name column] (zip layout.header columns :strict True) (in name column.distinct))))
           (any (gfor column columns cell column.distinct (and (in "\"" cell) (.startswith (.lstrip cell) "\"")))))))

(defn #^ bool ends-in-data [#^ str path #^ str encoding #^ Layout layout]
  (with [file (open path "rb")]
    (.seek file (* 4 (max 0 (// (- (os.path.getsize path) HEAD-BYTES) 4))))
    (setv tail (get (.partition (unix-lines (.decode (.read file) encoding "ignore")) "\n") 2)))
  (not (get (body path (list (rows-of path tail layout.separator)) layout) 1)))

(defn #^ (| Table None) large-table [#^ str path #^ str head #^ Options options]
  "The table in the file that starts with `head`, or None if it needs a closer reading."
  (setv head (get (.rpartition head "\n") 0)
        encoding (or options.encoding (detect-encoding (bytes-of path 4))))
  (try
    (setv layout (layout-of path head options))
    (when (or (= layout.separator " ") (not (ends-in-data path encoding layout)))
      (return None))
    (setv columns (file-columns path encoding layout head))
    (except [#(DtreeError pyarrow.ArrowException ValueError)]
      (return None)))
  (defn #^ int line [#^ int row]
    (get (next (islice (rows-of path (text-of path encoding) layout.separator layout.start) row None)) 0))
  (when (is-regular columns layout)
    (let [first (get columns 0)]
      (laid-out (Table path [] (lfor column columns (if (isinstance column Cells) (trimmed column) column))
                       (len (if (isinstance first Cells) first.codes first.floats))
                       :line line)
                layout))))

(defn #^ (get list Raw) file-columns [#^ str path #^ str encoding #^ Layout layout #^ str head]
  (setv sample (lfor [_ cells] (sample-of head layout.separator layout.start) :if (= (len cells) layout.width) cells)
        numeric (lfor column (text-columns sample layout.width) (number-column column.distinct))
        #^ (get list (get list Any)) texts (lfor _ numeric []))
  (for [batch (batches path encoding layout (dfor [at column] (enumerate numeric) at (if column (pyarrow.string) CODED)))
        [column blocks cells] (zip numeric texts batch.columns :strict True)]
    (if column (.add column cells) (.append blocks cells)))
  (defn #^ Raw finished [#^ int at #^ (| NumberColumn None) column]
    (defn #^ Cells again []
      (trimmed (coded (lfor batch (batches path encoding layout {at CODED}) (.column batch 0)))))
    (setv blocks (if column column.blocks (get texts at))
          whole (if column (Numbers (numpy.concatenate blocks) (cache again) (list column.seen) column.decimal) (coded blocks)))
    (.clear blocks)
    (.release-unused (pyarrow.default-memory-pool))
    whole)
  (lfor [at column] (enumerate numeric) (finished at column)))
