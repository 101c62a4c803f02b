"Conditions on a table's columns, which hold of a cell as they do for `predict`, whatever its type or collation."

(import collections.abc [Iterable]
        ctypes [c-float]
        datetime [timedelta]
        typing [Any NamedTuple]
        unicodedata [normalize]
        dtree.data.dataset [NA-WORDS PLAIN TRUTHS Attribute Reading Value likeness truth truth-codes]
        dtree.exports.sql.dialects [Dialect ISO-TEXT MYSQL SQLITE identifier literal numeral]
        dtree.exports.tested [Arm marks]
        dtree.model.model [Model]
        dtree.model.words [exactly]
        dtree.support.messages [DtreeError])


(defclass Column [NamedTuple]
  "A column, with the `texts` of its values and the `marks` that mean unknown."
  #^ Dialect dialect
  #^ Attribute attribute
  #^ "set[str]" texts
  #^ "list[str]" marks
  ;; How its cell is read to compare it with values, and with marks.
  #^ str as-value
  #^ str as-text
  #^ bool is-boolean)


(defn #^ "dict[int, Column]" columns-of [#^ Model model #^ Dialect dialect #^ "dict[int, list[Value]]" places]
  (setv #^ "dict[str, str]" names {})
  (for [place places  :setv name (str (. model attributes [place] name))]
    (when (and (!= dialect.name "postgresql") (!= name (.setdefault names (.lower name) name)))
      (raise (DtreeError (+ f"{dialect.name} cannot tell apart the columns {(get names (.lower name)) !r} and {name !r}; "
                            "rename one before learning")))))
  (dfor [place values] (.items places) place (column-of model dialect (get model.attributes place) values)))

(defn #^ Column column-of [#^ Model model #^ Dialect dialect #^ Attribute attribute #^ "list[Value]" values]
  (setv texts (set (map value-text values))
        ;; Under any rules of reading, true and false must match a database's own booleans.
        spelled-out (all (gfor text texts (in (likeness text) ["true" "false"])))
        is-boolean (bool (truth-codes attribute.known (if spelled-out (Reading) model.reading)))
        exact (read dialect attribute (if (and (is dialect MYSQL) (not (all (map str.isascii texts)))) "wide" "text"))
        ;; What SQLite trims has no collation.
        trimmed f"TRIM({(if (is dialect SQLITE) (cell dialect attribute) exact)})"
        as-text (if (= (len (set (map str.strip texts))) (len texts)) trimmed exact)
        ;; Codes suit a column of text or of numbers, but 12E must never be read as 12.
        are-codes (and (all (map PLAIN.fullmatch texts)) (= (len (set (map float texts))) (len texts))))
  (when (< (len texts) (len values))
    (raise (DtreeError f"SQL cannot tell apart the values of {attribute.name !r}, as a number and a text are spelled alike")))
  (Column dialect attribute texts (lfor mark [#* (marks model) #* (sorted NA-WORDS)] :if (not-in mark texts) mark)
          (cond  is-boolean (read dialect attribute "truth")  are-codes (cell dialect attribute)  True as-text)
          as-text is-boolean))

(defn #^ str cell [#^ Dialect dialect #^ Attribute attribute]
  (+ "r." (identifier dialect attribute.name)))

(defn #^ str read [#^ Dialect dialect #^ Attribute attribute #^ str kind #^ str [threshold ""]]
  (.format (.get dialect.cells kind "{0}") (cell dialect attribute) threshold))

(defn #^ str meets [#^ Column column #^ Arm arm]
  (match arm.relation
    "in" (match (spellings column arm.operand)
           [only] f"{column.as-value} = {only}"
           several f"{column.as-value} IN ({(.join ", " several)})")
    "unknown" f"COALESCE({column.as-text}, '') IN ({(.join ", " (forms column column.marks))})"
    "known" (+ (if (= column.attribute.kind "number") (as-number column 0.0) (cell column.dialect column.attribute))
               " IS NOT NULL")
    sign (compared column sign arm.operand)))

(defn #^ "str | None" is-unreadable [#^ Column column]
  "Whether the database would compare the cell, but might get it wrong."
  (setv own (cell column.dialect column.attribute)
        kind column.attribute.kind)
  (cond
    ;; A TIMESTAMP is shifted to the connection's zone and a DATETIME is not, and no function tells them apart.
    (and (is column.dialect MYSQL) (in kind ["date" "datetime"]))
      f"LENGTH({own}) > 10 AND CONVERT_TZ({own}, @@time_zone, '+00:00') <> {own}"
    (or (is-not column.dialect SQLITE) (not column.attribute.continuous) (= kind "ordered")) None
    (in kind ISO-TEXT) (+ f"{own} NOT LIKE '{(if (= kind "time") "__:__" "____-__-__")}%' "
                          f"OR {own} IS NOT NULL AND {(.format (get ISO-TEXT kind) own)} IS NULL")
    True f"{own} >= ''"))


;;; Numbers and times

(defn #^ str as-number [#^ Column column #^ float threshold]
  "The cell to compare with `threshold`, or NULL where it is a number that marks unknown, such as -9."
  (setv text (read column.dialect column.attribute (if (misleads-singles threshold) "single" "number") (exactly threshold)))
  (for [number (dict.fromkeys (map float (filter PLAIN.fullmatch column.marks)))]
    (setv text f"NULLIF({text}, {(numeral column.dialect number)})"))
  text)

(defn #^ bool misleads-singles [#^ float threshold]
  "Whether the nearest float of single precision is on one side of `threshold`, and its digits are on the other."
  (let [single (. (c-float threshold) value)
        digits (gfor size (range 1 10) (float f"{single :.{size}g}"))]
    (!= (<= single threshold) (<= (next (gfor each digits :if (= (. (c-float each) value) single) each)) threshold))))

(defn #^ str compared [#^ Column column #^ str sign #^ Any value]
  (setv kind column.attribute.kind)
  (when (= kind "number")
    (return f"{(as-number column value)} {sign} {(numeral column.dialect value)}"))
  (setv text (cond
               (isinstance value timedelta) (.rstrip (.rstrip f"{(.total-seconds value) :.6f}" "0") ".")
               (= kind "date") f"{value} 23:59:59.999999"
               True (str value))
        [whole _ part] (.partition text "."))
  (.join " " [(read column.dialect column.attribute kind) sign
              (.format (get column.dialect.cuts kind) :text text :whole whole :part f"0.{(or part 0)}" :day value)]))


;;; Text, codes and booleans

(defn #^ str value-text [#^ Value value]
  (if (isinstance value float) (exactly value) (str value)))

(defn #^ "list[str]" forms [#^ Column column #^ "Iterable[str]" texts]
  "Each text as a literal, and as whatever else it could be held as that is no other value."
  (list (dict.fromkeys (gfor text texts
                             form [text (.strip text) (normalize "NFC" text) (normalize "NFD" text)]
                             :if (or (= form text) (not-in form column.texts))
                             (literal column.dialect form)))))

(defn #^ "list[str]" spellings [#^ Column column #^ "list[Value]" values]
  "What a cell that has one of `values` may be read as."
  (setv texts (list (map value-text values))
        truths (lfor value values :if column.is-boolean (bool (truth value))))
  (cond
    truths [#* (forms column (gfor [text meaning] (.items TRUTHS) :if (in meaning truths) text))
            ;; MySQL's BIT.
            #* (gfor meaning truths :if (is column.dialect MYSQL) f"x'0{(int meaning)}'")]
    ;; A column of SQLite's that has no type holds 1 apart from '1'.
    (and (is column.dialect SQLITE) (= column.as-value (cell SQLITE column.attribute)))
      [#* (forms column texts) #* texts]
    True (forms column texts)))
