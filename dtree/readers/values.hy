"Continuous columns: which cells are unknown, and what number each of the others is.

Some cells depend on a convention: a number on the decimal mark, and a date on the order of
day and month. A column is read under each, and then one reading is chosen or an error asks."

(import collections.abc [Callable Collection Iterable Sequence]
        contextlib [suppress]
        decimal [Decimal]
        functools [cache]
        math [floor inf isinf nan]
        re
        typing [NamedTuple TypeAlias]
        dtree.data.dataset [BLANKS NA-WORDS PLAIN Column spread]
        dtree.data.kinds [DAY depends-on-order may-start-with-year moments]
        dtree.support.messages [flag]
        dtree.readers.table [Cell Numbers Raw RawTable as-cells cell-error first-row row-error shown])

(setv #^ TypeAlias Figures "dict[Cell, float]"
      ;; Up to this share of its values may be stray words, in a column that was meant to hold numbers.
      STRAY-SHARE 0.2
      ;; The years 2040 to 2049, in seconds. A column that runs from one century into the other passes through them.
      FORTIES #(2,208,988,800 2,524,608,000))


(defclass Measured [NamedTuple]
  "A column with its known cells as numbers, under each convention that suits them all."
  #^ Raw column
  ;; "number", "datetime", "time" or "duration".
  #^ str kind
  #^ "dict[str, Figures]" readings

  (defn [property] #^ "Collection[Cell]" cells [self]
    (next (iter (.values self.readings))))

  (defn [property] #^ bool in-percent [self]
    (any (gfor cell self.cells (and (isinstance cell str) (or (in "%" cell) (in "％" cell)))))))


(defn #^ "set[Cell]" unknown-cells [#^ "Collection[str]" unknown #^ bool [literal False]]
  "The cells that mean unknown, given the user's marks. The mark -9 is also the number."
  #{#* (if literal [None] BLANKS)
    #* unknown
    #* (gfor mark unknown :if (or (PLAIN.fullmatch mark) (INFINITY.fullmatch mark)) (float mark))})

(defn #^ "list[Cell]" known-cells [#^ Raw column #^ "Collection[Cell]" marks]
  "The distinct cells that must be numbers if `column` is to be continuous."
  (lfor cell column.distinct :if (not (or (in cell marks) (in cell NA-WORDS))) cell))

(defn #^ "Measured | None" as-numbers [#^ Raw column #^ "Collection[Cell]" marks #^ "str | None" decimal]
  (when (and (isinstance column Numbers) (not column.distinct))
    (return (if (= column.kind "number")
              (Measured column "number" {"." {}  "," {}})
              (as-numbers (as-cells column) marks decimal))))
  (setv cells (known-cells column marks)
        readings (dfor mark (or decimal ".,")
                       :setv found (numbers cells mark)
                       :if (is-not found None)
                       mark (dict (zip cells found :strict True))))
  (when readings
    (Measured column "number" readings)))

(defn #^ "Measured | None" as-times [#^ Raw column #^ "Collection[Cell]" marks #^ "str | None" order]
  (when (isinstance column Numbers)
    (return (if (= column.kind "number")
              (as-times (as-cells column) marks order)
              (Measured column column.kind {"dmy" {}  "mdy" {}}))))
  (setv cells (known-cells column marks))
  ;; Most columns of text are told from dates by their first cell, without compiling the patterns.
  (when (not (all (gfor cell (cut cells 1) (re.search r"\d" (str cell)))))
    (return None))
  (setv ambiguous (and (not order) (any (map depends-on-order cells)))
        orders (cond
                 (not ambiguous) [(or order "dmy")]
                 (may-start-with-year cells) ["dmy" "mdy" "ymd"]
                 True ["dmy" "mdy"])
        found (dfor each orders  :setv times (moments cells each)  :if times  each times))
  (for [[kind seconds] (.values found)]
    (return (Measured column kind (if (or ambiguous order)
                                    (dfor [each [_ figures]] (.items found) each figures)
                                    {"dmy" seconds  "mdy" seconds}))))
  None)

(defn #^ "str | None" convention [#^ "Iterable[Measured]" columns #^ bool of-numbers]
  "A table's decimal mark, or its order of day and month, if the columns that allow only one agree on it."
  (let [found (sfor each columns  :if (and (= (= each.kind "number") of-numbers) (= (len each.readings) 1))
                    name each.readings  name)]
    (when (= (len found) 1) (.pop found))))

(defn #^ "dict[int, Measured]" measured-columns
  [#^ "dict[int, Raw]" columns #^ "Callable[[int, Raw], Measured | None]" measure #^ bool expects-commas]
  "Those of `columns` that `measure` can read.

  A sample speaks for a large file's plain numbers, unless decimal commas put them in doubt."
  (setv found (dfor [at column] (.items columns)  :setv each (measure at column)  :if each  at each)
        commas (any (gfor each (.values found)  :if (in "," each.readings)  cell each.cells  (in "," (str cell)))))
  (dfor [at each] (.items found)
        :setv unsure (and (isinstance each.column Numbers) each.column.distinct
                           (or expects-commas (and commas (!= (list each.readings) [each.column.decimal]))))
        :setv sure (if unsure (measure at (as-cells each.column)) each)
        :if sure
        at sure))

(defn #^ "list[Cell]" ambiguous-cells [#^ Measured measured]
  "The cells that the readings disagree on."
  (let [[first #* others] (.values measured.readings)]
    (lfor other others  :if (is-not other first)  [cell figure] (.items first)  :if (!= figure (get other cell))  cell)))

(defn #^ "str | None" chosen [#^ Measured measured #^ "str | None" preferred]
  "The convention to read by, or None if that is in doubt. With nothing else to go by, 01.02.2024 is in February."
  (when (in preferred measured.readings)
    (return preferred))
  (setv ambiguous (ambiguous-cells measured))
  (cond
    (not ambiguous) (next (iter measured.readings))
    (= measured.kind "number") (when (has-decimal-points ambiguous measured.cells) ".")
    (and (not-in "ymd" measured.readings) (all (gfor cell ambiguous (re.search r"\d\.\d+\.\d" cell)))) "dmy"))

(defn #^ bool has-decimal-points [#^ "list[Cell]" ambiguous #^ "Collection[Cell]" cells]
  "$1,234 is no fraction. 1.234 is one, unless it is in euros or stands beside a whole number such as 950."
  (let [bare (lfor cell ambiguous :if (not (re.search "[$£¥₹]" cell)) cell)]
    (not (and bare (or (re.search "[,€]" (.join "" bare))
                       (any (gfor cell cells (re.fullmatch r"-?\d{3}" (str cell)))))))))

(defn #^ str say-which [#^ str option #^ "Iterable[str]" choices]
  (+ "say which with " (.join " or " (gfor choice choices (flag option choice)))))

(defn #^ str if-unknown [#^ Cell cell]
  "How to make `cell` unknown. One that a message would cut short is not spelled out again."
  (if (and (isinstance cell #(str float)) (= (shown cell) (repr cell)))
    f"if it means unknown, give {(flag "unknown" (str cell))}"
    f"if it means unknown, give it to {(flag "unknown")}"))

(defn #^ Exception ambiguity-error [#^ RawTable table #^ str name #^ Measured measured]
  (let [cell (max (ambiguous-cells measured) :key (fn [cell] (in "," cell)))]
    (cell-error table name measured.column cell
                (cond
                  (= measured.kind "number")
                    f"whose {(if (in "," cell) "comma" "point")} may mark decimals or thousands; {(say-which "decimal" ",.")}"
                  (in "ymd" measured.readings)
                    f"and no date there tells the year from the day; {(say-which "date-order" measured.readings)}"
                  True f"and no date there tells day from month; {(say-which "date-order" ["dmy" "mdy"])}"))))

(defn #^ Column continuous [#^ RawTable table #^ str name #^ Measured measured #^ "str | None" preferred #^ "set[Cell]" marks]
  "The column as finite floats, with NaN for unknown."
  (setv column measured.column
        choice (chosen measured preferred))
  (when (is choice None)
    (raise (ambiguity-error table name measured)))
  (when (isinstance column Numbers)
    (return (finite table name column marks)))
  (setv reading (get measured.readings choice)
        floats (lfor cell column.distinct  :setv value (.get reading cell nan)
                     (if (and (in value marks) (= measured.kind "number")) nan value)))
  (for [[cell value] (zip column.distinct floats :strict True)  :if (isinf value)]
    (raise (infinity-error table name (first-row column cell) value)))
  (when (= measured.kind "datetime")
    (check-century table name column reading))
  (spread floats column.codes))

(defn #^ None check-century [#^ RawTable table #^ str name #^ Raw column #^ Figures dates]
  (for [[cell seconds] (.items dates)  :if (<= (get FORTIES 0) seconds (get FORTIES 1))
        :if (not (re.search r"20[345]\d" (str cell)))]
    (raise (cell-error table name column cell
                       (+ "which may be in the 1940s or the 2040s; "
                          f"write years with four figures, or learn with {(flag "ignore" name)}")))))

(defn #^ Column finite [#^ RawTable table #^ str name #^ Numbers column #^ "set[Cell]" marks]
  (import numpy)
  (setv floats column.floats)
  (for [mark marks  :if (and (isinstance mark float) (= column.kind "number"))]
    (setv floats (numpy.where (= floats mark) nan floats)))
  (when (and (not column.finite) (.any (numpy.isinf floats)))
    (setv row (int (.argmax (numpy.isinf floats))))
    (raise (infinity-error table name row (float (get floats row)))))
  floats)

(defn #^ Exception infinity-error [#^ RawTable table #^ str name #^ int row #^ float value]
  (row-error table row f"{name !r} is infinite; correct it or, {(if-unknown value)}"))

(defn #^ "tuple[Cell, Cell] | None" indistinct-pair [#^ Measured measured]
  "Two whole numbers, or two times, that have too many digits for floats to tell apart."
  (setv #^ "dict[float, tuple[Cell, Decimal]]" seen {}
        numeric (= measured.kind "number"))
  (for [[cell figure] (.items (next (iter (.values measured.readings))))
        :if (or (not numeric) (and (>= (abs figure) EXACT) (not (isinf figure))))
        :setv digits (re.search (if numeric r"^[-+]?\d+(?=(?:\.0*)?$)" r"\.\d{7,}") (str cell))
        :if digits
        :setv [other exact] (.setdefault seen figure #(cell (Decimal (get digits 0))))
        :if (!= exact (Decimal (get digits 0)))]
    (return #(other cell)))
  None)

(defn #^ Column days [#^ Column seconds]
  "The day in which each instant falls."
  (if (isinstance seconds list)
    (lfor each seconds (if (= each each) (float (floor (/ each DAY))) nan))
    (do (import numpy)
        (numpy.floor (/ seconds DAY)))))

(defn #^ bool is-midnights [#^ Column seconds]
  (if (isinstance seconds list)
    (not (any (gfor each seconds (> (% each DAY) 0))))
    (not (.any (> seconds (* (days seconds) DAY))))))

(defn #^ Exception number-error
  [#^ RawTable table #^ str name #^ Raw column #^ "Collection[Cell]" marks #^ "str | None" [decimal None]]
  "Why `column` has no reading as numbers."
  (stray-error table name column
               (lfor cell (known-cells (as-cells column) marks)
                     :if (all (gfor mark (or decimal ".,") (is (number cell mark) None)))
                     cell)
               "a number"))

(defn #^ Exception stray-error [#^ RawTable table #^ str name #^ Raw column #^ "Sequence[Cell]" strays #^ str needed]
  "Why `column` has no reading as what is `needed`: one of its `strays`, or else cells that do not agree."
  (if strays
    (cell-error table name column (get strays 0) f"where {needed} is needed; {(if-unknown (get strays 0))}")
    (cell-error table name column (get (known-cells (as-cells column) BLANKS) 0)
                "but others of its cells have another unit or are written another way")))


;;; Numbers as people and spreadsheets spell them: 1.5, 1,5, 1 200, $4.50, (3), 12%

(setv ;; From here up, a float stands for several whole numbers.
      EXACT (** 2 53)
      PLAIN-CHARACTERS (re.compile r"[-+.0-9eE]*")
      INFINITY (re.compile r"(?ai)[-+]?inf(?:inity)?")
      UNIT (re.compile r"[$€£¥₹%]")
      ;; Full-width digits and signs, and the typographer's minus.
      NARROW (str.maketrans "０１２３４５６７８９．，＋－−％￥" "0123456789.,+--%¥"))


(defn [cache] #^ "re.Pattern[str]" spelling [#^ str decimal]
  (let [point (re.escape decimal)
        gap (+ r"['’\s" (if (= decimal ".") "," ".") "]")
        whole (+ r"(?:\d+|[1-9]\d{0,2}(?:" gap r"\d{3})+)")]
    (re.compile (+ r"(?:[$€£¥₹]\s*(?=\())?(?P<owed>\()?(?P<sign>[-+]?)(?:[$€£¥₹]\s*(?P<inner>-?))?"
                   fr"(?P<digits>{whole}(?:{point}\d*)?|{point}\d+)(?P<power>[eE][-+]?\d+)?"
                   ;; 20.75- is a bookkeeper's debit, but 65- is a band of ages.
                   r"(?P<after>(?<=[.,]\d)-|(?<=[.,]\d\d)-)?(?:\s?[$€£¥₹%])?(?(owed)\))"))))

(defn #^ "float | None" number [#^ Cell cell #^ str [decimal "."]]
  "The number in `cell`, or None. A unit is dropped, so 12% is 12."
  (if (isinstance cell str)
    (spelled-number (.translate (.strip cell) NARROW) decimal)
    (try (float cell)
         (except [OverflowError] inf)
         (except [#(TypeError ValueError)] None))))

(defn #^ bool is-numeral [#^ str cell]
  (bool (or (PLAIN.fullmatch cell) (any (gfor mark ".," (is-not (number cell mark) None))))))

(defn #^ "float | None" spelled-number [#^ str text #^ str decimal]
  (let [parts (.fullmatch (spelling decimal) text)]
    (cond
      parts (* (if (or (get parts "owed") (in "-" (.group parts "sign" "inner" "after"))) -1 1)
               (float (+ (.replace (re.sub fr"[^\d{decimal}]" "" (get parts "digits")) "," ".")
                         (or (get parts "power") ""))))
      ;; A spreadsheet's accounting format writes nothing owed as a dash.
      (re.fullmatch r"[$€£¥₹]\s*-|-\s*[$€£¥₹]" text) 0.0
      (.fullmatch INFINITY text) (float text))))

(defn #^ "list[float] | None" plain-numbers [#^ "Sequence[Cell]" cells]
  "The numbers in `cells`, if all are text that needs no interpreting."
  (with [(suppress TypeError ValueError)]
    (when (.fullmatch PLAIN-CHARACTERS (.join "" cells))
      (return (list (map float cells)))))
  None)

(defn #^ "list[float] | None" numbers [#^ "Sequence[Cell]" cells #^ str decimal]
  "The numbers in `cells`, or None unless all are numbers of one unit."
  (setv plain (plain-numbers cells))
  (when (and (is-not plain None) (or (= decimal ".") (not-in "." (.join "" cells))))
    (return plain))
  (setv found [])
  (for [cell cells]
    (setv value (number cell decimal))
    (when (is value None)
      (return None))
    (.append found value))
  (when (not (mixes-units cells))
    found))

(defn #^ bool mixes-units [#^ "Sequence[Cell]" cells]
  "A bare 5 may stand among prices, but beside 5% it could be 5% or 500%."
  (let [units (UNIT.findall (.join "" (gfor cell cells :if (isinstance cell str) cell)))]
    (or (> (len (set units)) 1)
        (and (in "%" units) (< (len units) (len cells))))))
