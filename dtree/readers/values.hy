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
        dtree.data.arithmetic [rows-where]
        dtree.data.dataset [BLANKS NA-WORDS PLAIN Column spread]
        dtree.data.kinds [DAY depends-on-order may-start-with-year moments]
        dtree.support.messages [flag]
        dtree.readers.table [Cell Field Numbers RowError shown])

(setv #^ TypeAlias Figures "dict[Cell, float]"
      ORDERS #("dmy" "mdy" "ymd")
      ;; Up to this share of its values may be stray words, in a column that was meant to hold numbers.
      STRAY-SHARE 0.2
      ;; The years 2040 to 2049, in seconds. A column that runs from one century into the other passes through them.
      FORTIES #(2,208,988,800 2,524,608,000))


(defclass Measured [NamedTuple]
  "A column with its known cells as numbers, under each convention that suits them all."
  #^ Field field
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

(defn #^ "list[Cell]" known-cells [#^ Field field #^ "Collection[Cell]" marks]
  "The distinct cells that must be numbers if `field` is to be continuous."
  (lfor cell field.cells :if (not (or (in cell marks) (in cell NA-WORDS))) cell))

(defn #^ "Measured | None" as-numbers [#^ Field field #^ "Collection[Cell]" marks #^ "str | None" decimal]
  (when (and (isinstance field.column Numbers) (!= field.column.kind "number"))
    (setv field (.spelled field)))
  (setv cells (known-cells field marks)
        readings (dfor mark (or (and cells decimal) ".,")
                       :setv found (numbers cells mark)
                       :if (is-not found None)
                       mark (dict (zip cells found :strict True))))
  (when readings
    (Measured field "number" readings)))

(defn #^ "Measured | None" as-times [#^ Field field #^ "Collection[Cell]" marks #^ "str | None" order]
  (when (and (isinstance field.column Numbers) (!= field.column.kind "number"))
    (return (Measured field field.column.kind {"dmy" {}  "mdy" {}})))
  (setv field (.spelled field)
        cells (known-cells field marks))
  ;; Most columns of text are told from dates by their first cell, without compiling the patterns.
  (when (and cells (not (re.search r"\d" (str (get cells 0)))))
    (return None))
  (setv ambiguous (and (not order) (any (map depends-on-order cells)))
        orders (cond  (not ambiguous) [(or order "dmy")]  (may-start-with-year cells) (list ORDERS)  True ["dmy" "mdy"])
        found (dfor each orders  :setv times (moments cells each)  :if times  each times))
  (for [[kind seconds] (.values found)]
    (return (Measured field kind (if (or ambiguous order)
                                   (dfor [each [_ figures]] (.items found) each figures)
                                   {"dmy" seconds  "mdy" seconds}))))
  None)

(defn #^ "str | None" convention [#^ "Iterable[Measured]" columns #^ bool of-numbers]
  "A table's decimal mark, or its order of day and month, if the columns that allow only one agree on it."
  (let [found (sfor each columns  :if (and (= (= each.kind "number") of-numbers) (= (len each.readings) 1))
                    name each.readings  name)]
    (when (= (len found) 1) (.pop found))))

(defn #^ "dict[str, Measured]" measured-columns
  [#^ "Iterable[Field]" fields #^ "Callable[[Field], Measured | None]" measure #^ bool expects-commas]
  "Those of `fields` that `measure` can read.

  A sample speaks for a large file's plain numbers, unless decimal commas put them in doubt."
  (setv found (list (filter None (map measure fields)))
        commas (any (gfor each found  :if (in "," each.readings)  cell each.cells  (in "," (str cell)))))
  (dfor each found
        :setv column each.field.column
        :setv unsure (and (isinstance column Numbers) column.distinct
                          (or expects-commas (and commas (!= (list each.readings) [column.decimal]))))
        :setv sure (if unsure (measure (.spelled each.field)) each)
        :if sure
        each.field.name sure))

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

(defn #^ Exception ambiguity-error [#^ Measured measured]
  (let [cell (max (ambiguous-cells measured) :key (fn [cell] (in "," cell)))]
    (.error measured.field cell
            (cond
              (= measured.kind "number")
                f"whose {(if (in "," cell) "comma" "point")} may mark decimals or thousands; {(say-which "decimal" ",.")}"
              (in "ymd" measured.readings)
                f"and no date there tells the year from the day; {(say-which "date-order" measured.readings)}"
              True f"and no date there tells day from month; {(say-which "date-order" ["dmy" "mdy"])}"))))

(defn #^ Column continuous [#^ Measured measured #^ "str | None" preferred #^ "set[Cell]" marks]
  "The column as finite floats, with NaN for unknown."
  (setv field measured.field
        column field.column
        choice (chosen measured preferred)
        unknown (sfor mark marks :if (and (isinstance mark float) (= measured.kind "number")) mark))
  (when (is choice None)
    (raise (ambiguity-error measured)))
  (setv reading (get measured.readings choice))
  (when (= measured.kind "datetime")
    (check-century field reading))
  (if (isinstance column Numbers)
    (do (import numpy)
        (setv floats (if unknown (numpy.where (numpy.isin column.floats (list unknown)) nan column.floats) column.floats)
              #^ Column infinite (if column.finite [] (numpy.flatnonzero (numpy.isinf floats)))))
    (setv figures (lfor cell column.distinct  :setv value (.get reading cell nan)  (if (in value unknown) nan value))
          floats (spread figures column.codes)
          infinite (if (any (map isinf figures)) (rows-where (fn [value] (= (abs value) inf)) floats) [])))
  (for [row infinite]
    (raise (RowError row f"{field.name !r} is infinite; correct it or, {(if-unknown (float (get floats row)))}")))
  floats)

(defn #^ None check-century [#^ Field field #^ Figures dates]
  (for [[cell seconds] (.items dates)  :if (<= (get FORTIES 0) seconds (get FORTIES 1))
        :if (not (re.search r"20[345]\d" (str cell)))]
    (raise (.error field cell (+ "which may be in the 1940s or the 2040s; "
                                 f"write years with four figures, or learn with {(flag "ignore" field.name)}")))))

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
  (not (len (rows-where (fn [instant day] (> instant (* day DAY))) seconds (days seconds)))))

(defn #^ Exception number-error [#^ Field field #^ "Collection[Cell]" marks #^ "str | None" [decimal None]]
  (stray-error field marks "a number" (fn [cell] (is-numeral cell (or decimal ".,")))))

(defn #^ Exception stray-error [#^ Field field #^ "Collection[Cell]" marks #^ str needed #^ "Callable[[Cell], bool]" fits]
  "Why `field` has no reading as what is `needed`: a cell that does not fit, or else cells that do not agree."
  (setv cells (known-cells (.spelled field) marks))
  (for [cell cells  :if (not (fits cell))]
    (return (.error field cell f"where {needed} is needed; {(if-unknown cell)}")))
  (.error field (get cells 0) "but others of its cells have another unit or are written another way"))


;;; Numbers as people and spreadsheets spell them: 1.5, 1,5, 1 200, $4.50, (3), 12%

(setv ;; From here up, a float stands for several whole numbers.
      EXACT (** 2 53)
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
    (if (and (= decimal ".") (PLAIN.fullmatch cell)) (float cell) (spelled-number (.translate (.strip cell) NARROW) decimal))
    (try (float cell)
         (except [OverflowError] inf)
         (except [#(TypeError ValueError)] None))))

(defn #^ bool is-numeral [#^ Cell cell #^ str [decimals ".,"]]
  (any (gfor mark decimals (is-not (number cell mark) None))))

(defn #^ "float | None" spelled-number [#^ str text #^ str decimal]
  (let [parts (.fullmatch (spelling decimal) text)]
    (cond
      parts (* (if (or (get parts "owed") (in "-" (.group parts "sign" "inner" "after"))) -1 1)
               (float (+ (.replace (re.sub fr"[^\d{decimal}]" "" (get parts "digits")) "," ".")
                         (or (get parts "power") ""))))
      ;; A spreadsheet's accounting format writes nothing owed as a dash.
      (re.fullmatch r"[$€£¥₹]\s*-|-\s*[$€£¥₹]" text) 0.0
      (.fullmatch INFINITY text) (float text))))

(defn #^ "list[float] | None" numbers [#^ "Sequence[Cell]" cells #^ str decimal]
  "The numbers in `cells`, or None unless all are numbers of one unit."
  (with [(suppress TypeError ValueError)]
    (when (re.fullmatch (if (= decimal ".") "[-+.0-9eE]*" "[-+0-9eE]*") (.join "" cells))
      (return (list (map float cells)))))
  (setv found [])
  (for [cell cells]
    (when (is (setx value (number cell decimal)) None)
      (return None))
    (.append found value))
  (setv units (UNIT.findall (.join "" (gfor cell cells :if (isinstance cell str) cell))))
  ;; A bare 5 may stand among prices, but beside 5% it could be 5% or 500%.
  (when (not (or (> (len (set units)) 1) (and (in "%" units) (< (len units) (len cells)))))
    found))
