"A table as its source holds it, before any column has a type.

Every format gives a `RawTable`. Its columns keep each distinct cell once, so the
rules that type and code a column look at values and never at rows, and are the
same for a list of six examples and for a million rows in NumPy."

(import collections [Counter]
        collections.abc [Callable Collection Iterable Iterator Mapping Sequence Set]
        contextlib [contextmanager]
        math [nan]
        typing [Any NamedTuple TypeAlias]
        dtree.data.dataset [Column as-list encode picked text-value]
        dtree.data.quoted [plain]
        dtree.support.messages [DtreeError counted])

(setv ;; Text from a file, or any value of Python's. None is always unknown.
      #^ TypeAlias Cell Any
      ;; What a user hands over: a path, rows, a frame, or the names of columns.
      #^ TypeAlias Given Any
      ;; An array, frame or type of NumPy's, pandas', Polars' or Arrow's.
      #^ TypeAlias Array Any
      ;; The characters of a cell that a message shows.
      MOST-SHOWN 50
      ;; 2^32 over the golden ratio, the usual factor of a multiplicative hash.
      GOLDEN 2,654,435,761)


(defclass ReadOptions [NamedTuple]
  "What the user said about a file."
  (setv #^ "str | None" encoding None
        #^ "bool | None" header None
        #^ "str | None" separator None
        #^ "str | None" decimal None
        #^ "str | None" date-order None
        #^ "str | None" sheet None
        #^ "Sequence[str]" unknown #()
        #^ Given label None
        #^ Given weight None)
  ;; The names of a model's attributes, where the file is read against one.
  (setv #^ "Collection[str]" expected #()))

(defclass Quoted [str]
  "NA or its like, which stood in quotation marks.")

(defclass Stamp [str]
  "Text that its format says how to read. `start_time` is what it stands for, as with one of pandas' periods."
  #^ object start-time)

(defclass Cells [NamedTuple]
  "A column in which row i holds `distinct[codes[i]]`."
  #^ "list[Cell]" distinct
  #^ Column codes)

(defclass Numbers [NamedTuple]
  "A NumPy column of floats. `cells` gives it as its source spells it, at a price."
  #^ Column floats
  #^ "Callable[[], Cells]" cells
  ;; Of a file's column: its first cells with all that are not plain numbers, and the decimal mark used.
  (setv #^ "Sequence[str]" distinct #()
        #^ str decimal ".")
  ;; Or else "datetime", "time" or "duration", for seconds.
  (setv #^ str kind "number")
  ;; Whether it is known to hold no infinity.
  (setv #^ bool finite False)
  ;; The column as pyarrow read it from a file.
  (setv #^ "Callable[[], Array] | None" arrow None))

(setv #^ TypeAlias Raw (| Cells Numbers))

(defclass Field [NamedTuple]
  "A named column."
  #^ str name
  #^ Raw column
  ;; What the format says: "number", "nominal", "ordered", "datetime" or an order of dates; and its declared values.
  (setv #^ str kind ""
        #^ "tuple[Cell, ...]" values #())
  ;; Why it cannot be used, which matters only if it is.
  (setv #^ "Exception | None" fault None)
  ;; What the user says: "attribute", "target", "ignore" or "side"; nominal as "named" or with "all"; its order; no id.
  (setv #^ str role ""
        #^ str nominal ""
        #^ "tuple[Cell, ...]" levels #()
        #^ bool kept False)

  (defn [property] #^ "Sequence[Cell]" cells [self]
    "The distinct cells, as far as they are at hand."
    self.column.distinct)

  (defn [property] #^ Column rows [self]
    (if (isinstance self.column Cells) self.column.codes self.column.floats))

  (defn #^ "Field" spelled [self]
    (._replace self :column (as-cells self.column)))

  (defn #^ "Field" checked [self]
    (when self.fault
      (raise self.fault))
    self)

  (defn #^ int first-row [self #^ Cell cell]
    (.index (list (map text-value (cell-list self.column))) (text-value cell)))

  (defn #^ Exception error [self #^ Cell cell #^ str cause]
    (RowError (.first-row self cell) f"{self.name !r} holds {(shown cell)}, {cause}")))

(defclass RawTable [NamedTuple]
  "`source` is what messages call the table."
  #^ str source
  #^ "list[Field]" fields
  #^ int size
  ;; A row's line in its file. None for data from Python, whose text is never a number.
  (setv #^ "Callable[[int], int] | None" line None)
  ;; False where we made the names up; and whether the first column alone had none, as an index has.
  (setv #^ bool named True
        #^ bool indexed False)
  ;; Whether `?` and "" are values, because the format has marked its unknowns with None.
  (setv #^ bool literal False)
  ;; Whether the format itself makes the last column the class; and the decimal mark, if it settles that.
  (setv #^ bool classed False
        #^ "str | None" decimal None)
  ;; Those that the format keeps outside the columns have no name.
  (setv #^ "Field | None" labels None
        #^ "Field | None" weights None
        #^ "Field | None" counts None)
  ;; What the reader left out, for the note.
  (setv #^ "Sequence[str]" remarks #())
  ;; Gives the rows as CSV, if a large file has them just as they would be written.
  (setv #^ "Callable[[], Iterable[str] | None] | None" lines None)

  (defn [property] #^ "list[str]" names [self]
    (lfor field self.fields field.name))

  (defn [property] #^ Field target [self]
    (next (gfor field self.fields :if (= field.role "target") field)))

  (defn #^ str place [self #^ int row]
    (if self.line f"line {(self.line row)}" f"row {(+ row 1)}")))


(defclass RowError [Exception]
  "A row, or None for all, and a cause, for `located`.")

(defn [contextmanager] #^ "Iterator[None]" located [#^ RawTable table]
  "Give an error in a row its place in the source."
  (try
    (yield)
    (except [error RowError]
      (setv [row cause] error.args)
      (raise (DtreeError f"{table.source}{(if (is row None) "" f", {(.place table row)}")}: {cause}") :from None))))

(defn #^ DtreeError error-at [#^ str source #^ int line #^ str cause]
  (DtreeError f"{source}, line {line}: {cause}"))

(defn #^ str shown [#^ object cell]
  "`cell` in quotes, cut short for a message."
  (let [text (repr cell)]
    (if (> (len text) MOST-SHOWN) (+ (cut text (- MOST-SHOWN (len "..."))) "...") text)))

(defn #^ "list[str]" plain-names [#^ int width]
  (lfor number (range 1 (+ width 1)) f"c{number}"))

(defn #^ str class-name [#^ "Collection[str]" names]
  "For a class that its format gives no name, beside attributes of these `names`."
  (if (in "class" names) "(class)" "class"))

(defn #^ "list[str]" repeated [#^ "Sequence[str]" names]
  (lfor [name count] (.items (Counter names)) :if (> count 1) name))

(defn #^ Cells factor [#^ "Sequence[Cell]" cells]
  (let [[distinct codes] (encode cells #())]
    (Cells (list distinct) codes)))

(defn #^ Cells trimmed [#^ Cells cells]
  "`cells` of text without the spaces around them."
  (Cells (lfor cell cells.distinct (and cell (.strip cell))) cells.codes))

(defn #^ "list[Cells]" text-columns [#^ "Sequence[Sequence[Cell]]" rows #^ int width]
  (lfor column (if rows (zip #* rows :strict True) (* [#()] width))
        (trimmed (factor column))))

(defn #^ Cells as-cells [#^ Raw column]
  (if (isinstance column Cells) column (column.cells)))

(defn #^ "list[Cell]" cell-list [#^ Raw column]
  "Each row's cell."
  (let [[distinct codes] (as-cells column)]
    (list (map distinct.__getitem__ (as-list codes)))))

(defn #^ "tuple[Array, Array]" first-seen [#^ Array array]
  "The rows where `array` first has each of its items, and each row's position among those. It seldom has to sort."
  (import numpy)
  (setv size (len array))
  (when (and (in array.dtype.kind "iub") (<= 0 (.min array :initial 0)) (<= (.max array :initial 0) (max size 2)))
    (return (by-key array)))
  (when (and size (in array.dtype.kind "iufU") (= (% array.itemsize 4) 0))
    ;; A hash of each item's bytes will do for a key, unless two items turn out to share one.
    (setv words (.reshape (.view (numpy.ascontiguousarray array) "u4") size -1)
          factors (numpy.cumprod (numpy.full (get words.shape 1) GOLDEN) :dtype "u4")
          [firsts codes] (by-key (>> (numpy.einsum "ij,j" words factors) (- 32 (min 16 (.bit-length size))))))
    (when (numpy.array-equal words (.take (.take words firsts 0) codes 0))
      (return #(firsts codes))))
  (by-key (get (numpy.unique array :return-inverse True) 1)))

(defn #^ "tuple[Array, Array]" by-key [#^ Array keys]
  "`first-seen`, of small whole numbers."
  (import numpy)
  (setv size (len keys)
        places (.astype keys numpy.intp :copy False)
        table (numpy.full (+ (int (.max keys :initial 0)) 1) size))
  (numpy.minimum.at table places (numpy.arange size))
  (setv firsts (numpy.sort (get table (< table size)))
        (get table (.take places firsts)) (numpy.arange (len firsts)))
  #(firsts (.take table places)))

(defn #^ Raw take [#^ Raw column #^ Column rows]
  "The `rows` of `column`, as if it never had others."
  (cond
    (isinstance column Numbers)
      (if column.distinct
        (take (as-cells column) rows)
        (._replace column :floats (picked column.floats rows) :cells (fn [] (as-cells (take (as-cells column) rows)))))
    (isinstance column.codes list)
      (let [[kept codes] (factor (lfor row rows (get column.codes row)))]
        (Cells (lfor code kept (get column.distinct code)) codes))
    True
      (let [taken (.take column.codes rows)
            [firsts places] (first-seen taken)]
        (Cells (lfor code (.tolist (.take taken firsts)) (get column.distinct code)) places))))


;;; Tables in Python's own terms: a list of dicts, a list of rows or a dict of columns

(setv SOURCE "the data"
      NESTED "holds lists or dicts, but a cell must be a string or a number")


(defn #^ RawTable records-table [#^ Given source #^ ReadOptions options]
  (cond
    (or (not (is-sequence source)) (hasattr source "read"))
      (raise (DtreeError f"cannot read {(shown source)}; give a path, a list of rows, a dict of columns or a data frame"))
    (not (isinstance source Mapping)) (rows-table (list source) options.expected)
    (any (map is-sequence (.values source))) (columns-table source)
    True (rows-table [source] options.expected)))

(defn #^ bool is-sequence [#^ object thing]
  (and (isinstance thing Iterable) (not (isinstance thing #(str bytes)))))

(defn #^ "list[Cell]" cells-of [#^ Given cells]
  "A masked array's hidden cells are unknown."
  (if (hasattr cells "filled")
    (lfor cell cells (when (not (hasattr cell "mask")) cell))
    (list cells)))

(defn #^ RawTable columns-table [#^ "Mapping[object, Given]" source]
  (for [[name cells] (.items source)  :if (isinstance cells #(Mapping Set))]
    (raise (DtreeError f"{SOURCE}: {name !r} is a {(. (type cells) __name__)}, but a column must be a list of values")))
  (let [columns (dfor [name cells] (.items source) name (if (is-sequence cells) (cells-of cells) [cells]))
        size (max (map len (.values columns)))]
    (for [[name cells] (.items columns)  :if (!= (len cells) size)]
      (raise (DtreeError f"{SOURCE}: column {name !r} has {(counted (len cells) "value")}, but another has {size}")))
    (RawTable SOURCE (list (map python-field columns (.values columns))) size)))

(defn #^ RawTable rows-table [#^ "list[Given]" rows #^ "Collection[str]" expected]
  "A key that only some dicts have is unknown in the others."
  (when (not rows)
    (return (RawTable SOURCE (lfor name expected (Field name (factor []))) 0)))
  (setv keyed (hasattr (get rows 0) "keys"))
  (for [[number row] (enumerate rows 1)  :if (or (not (is-sequence row)) (!= keyed (hasattr row "keys")))]
    (raise (DtreeError f"{SOURCE}, row {number}: rows must all be dicts or all be lists of values, not {(shown row)}")))
  (when keyed
    (setv names (dict.fromkeys (gfor row rows name (.keys row) name)))
    (return (RawTable SOURCE (lfor name names (python-field name (lfor row rows (.get row name)))) (len rows))))
  (setv rows (lfor row rows (cells-of row))
        width (len (get rows 0)))
  (for [[number row] (enumerate rows 1)  :if (!= (len row) width)]
    (raise (DtreeError f"{SOURCE}, row {number}: this row has {(counted (len row) "value")}, but the first has {width}")))
  (RawTable SOURCE (list (map python-field (plain-names width) (zip #* rows :strict True))) (len rows) :named False))

(defn #^ Field python-field [#^ object name #^ "Sequence[Cell]" cells]
  (try
    (setv [distinct codes] (factor cells))
    (Field (str name) (Cells (list (map own-value distinct)) codes))
    (except [TypeError]
      (unusable (str name) (len cells) (fn [] cells) NESTED))))

(defn #^ Field unusable [#^ str name #^ int size #^ "Callable[[], Iterable[Cell]]" cells #^ str cause]
  "A column that can only be written out again, as text."
  (Field name (Numbers (* [nan] size) (fn [] (factor (lfor cell (cells) (when (is-not cell None) (str cell))))))
         :fault (RowError None f"column {name !r} {cause}")))

(defn #^ Cell own-value [#^ Cell cell]
  "`cell` as a value of Python's own, not Hy's or NumPy's. Every kind of NaN is None."
  (setv kind (type cell)
        value (cond
                (in kind #(str int float bool)) cell
                (in kind.__name__ #("NAType" "NaTType")) None
                (in kind.__name__ #("datetime64" "timedelta64")) (.item (.astype cell f"{kind.__name__}[us]"))
                True (plain cell)))
  (when (isinstance value list)
    (raise (TypeError NESTED)))
  (when (= value value)
    value))
