"A table as its source holds it, before any column has a type.

Every format gives a `Table`. Its columns keep each distinct cell once, so the
rules that type and code a column look at values and never at rows, and are the
same for a list of six examples and for a million rows in NumPy."

(import collections [Counter]
        collections.abc [Callable Collection Sequence]
        typing [Any NamedTuple TypeAlias]
        dtree.data.dataset [Column encode]
        dtree.support.messages [DtreeError])


(defclass Options [NamedTuple]
  "What the user said about a file."
  (setv #^ (| str None) encoding None
        #^ (| bool None) header None
        #^ (| str None) separator None
        #^ (| str None) decimal None
        #^ Any label None
        #^ Any weight None)
  ;; The names of a model's attributes, where the file is read against one.
  (setv #^ (get Sequence str) expected #())
  ;; Those of them that the model never tests, and whether it was learned from decimal commas.
  (setv #^ (get Collection str) unused #()
        #^ bool trained-on-commas False))

(defclass Cells [NamedTuple]
  "A column in which row i holds `distinct[codes[i]]`. None is always unknown."
  #^ (get list Any) distinct
  #^ Column codes)

(defclass Numbers [NamedTuple]
  "A NumPy column of floats. `cells` gives it as its source spells it, at a price."
  #^ Column floats
  #^ (get Callable #([] Cells)) cells
  ;; Of a file's column: its first cells with all that are not plain numbers, and the decimal mark used.
  (setv #^ (get Sequence str) distinct #()
        #^ str decimal "."))

(setv #^ TypeAlias Raw (| Cells Numbers))

(defclass Table [NamedTuple]
  "Named columns. `source` is what messages call the table."
  #^ str source
  #^ (get list str) names
  #^ (get list Raw) columns
  #^ int size
  ;; A row's line in its file. None for data from Python, whose text is never a number.
  (setv #^ (| (get Callable #([int] int)) None) line None)
  ;; False where we made the names up.
  (setv #^ bool named True)
  ;; By position: a nominal column's declared values, empty if any will do, or None for a numeric one.
  (setv #^ (get dict #(int (| (get tuple #(Any ...)) None))) declared {})
  ;; Whether `?` and "" are values, because the format has marked its unknowns with None.
  (setv #^ bool literal False)
  ;; Whether the format itself makes the last column the class.
  (setv #^ bool classed False)
  ;; Labels and weights that the format keeps outside the columns.
  (setv #^ (| Raw None) labels None
        #^ (| Raw None) weights None)
  ;; What the reader left out, for the note.
  (setv #^ (get Sequence str) remarks #()))


(defn #^ DtreeError error-at [#^ str source #^ int line #^ str cause]
  (DtreeError f"{source}, line {line}: {cause}"))

(defn #^ str place [#^ Table table #^ int row]
  "Where `row` stands in the source, counting from 1."
  (if table.line f"line {(table.line row)}" f"row {(+ row 1)}"))

(defn #^ DtreeError row-error [#^ Table table #^ int row #^ str cause]
  (DtreeError f"{table.source}, {(place table row)}: {cause}"))

(defn #^ str shown [#^ object cell]
  "`cell` in quotes, cut short for a message."
  (let [text (repr cell)]
    (if (> (len text) 50) (+ (cut text 45) "...") text)))

(defn #^ (get list str) plain-names [#^ int width]
  (lfor number (range 1 (+ width 1)) f"c{number}"))

(defn #^ (get list str) repeated [#^ (get Sequence str) names]
  (lfor [name count] (.items (Counter names)) :if (> count 1) name))

(defn #^ Cells factor [#^ (get Sequence Any) cells]
  (let [[distinct codes] (encode cells #())]
    (Cells (list distinct) codes)))

(defn #^ Cells trimmed [#^ Cells cells]
  "`cells` of text without the spaces around them."
  (Cells (lfor cell cells.distinct (and cell (.strip cell))) cells.codes))

(defn #^ (get list Raw) text-columns [#^ (get Sequence (get Sequence Any)) rows #^ int width]
  (lfor column (if rows (zip #* rows :strict True) (* [#()] width))
        (trimmed (factor column))))

(defn #^ Cells as-cells [#^ Raw column]
  (if (isinstance column Cells) column (column.cells)))

(defn #^ (get list Any) cell-list [#^ Raw column]
  "Each row's cell."
  (let [[distinct codes] (as-cells column)]
    (lfor code (if (isinstance codes list) codes (.tolist codes)) (get distinct code))))

(defn #^ Column spread [#^ (get Sequence float) numbers #^ Column codes]
  "Each row's number, given one for each distinct cell."
  (if (isinstance codes list)
    (list (map numbers.__getitem__ codes))
    (do (import numpy)
        (.take (numpy.array numbers float) codes))))

(defn #^ int first-row [#^ Cells column #^ object cell]
  "The first row that holds `cell`."
  (.index (cell-list column) cell))

(defn #^ Raw take [#^ Raw column #^ Column rows]
  "The `rows` of `column`, as if it never had others."
  (cond
    (isinstance column Numbers)
      (if column.distinct
        (take (as-cells column) rows)
        (Numbers (.take column.floats rows) (fn [] (as-cells (take (as-cells column) rows)))))
    (isinstance column.codes list)
      (factor (lfor row rows (get column.distinct (get column.codes row))))
    True
      (do (import dtree.readers.arrays [factor-array])
          (let [[kept codes] (factor-array (.take column.codes rows))]
            (Cells (lfor code kept (get column.distinct code)) codes)))))
