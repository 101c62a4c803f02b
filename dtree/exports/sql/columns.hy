"Names, values and conditions on a table's columns, as each database spells them."

(import collections.abc [Iterable]
        datetime [date timedelta]
        fractions [Fraction]
        math [inf ulp]
        re
        typing [NamedTuple]
        unicodedata [normalize]
        dtree.data.dataset [PLAIN TRUTHS Attribute Reading Value likeness truth truth-codes]
        dtree.data.kinds [cut-value]
        dtree.exports.tested [marks members takes-any-known tested-values]
        dtree.model.conditions [Condition]
        dtree.model.model [Model]
        dtree.model.words [exactly]
        dtree.support.messages [DtreeError])


(defclass Dialect [NamedTuple]
  "In the patterns, {0} is a column."
  #^ str name
  ;; The column as text, whatever its type.
  #^ str text
  ;; Whether it is {1}, TRUE or FALSE, whose spellings are {2}.
  #^ str truth
  ;; For each kind of column: the column as it is compared, and the cut {0}.
  #^ "dict[str, tuple[str, str]]" kinds
  (setv #^ str quote "\""
        ;; What follows a numeral to make it a float, where it would be a decimal of few digits.
        #^ str exponent ""
        ;; What stops the database from working out the leaf again for each column that uses it.
        #^ str once ""))

(setv ;; Stands for a line break in a user's text, safe from indenting, until the query is whole. No real text holds it.
      BREAK (chr 0xd800)
      STANDARD-KINDS {"date" #("CAST({0} AS DATE)" "DATE '{0}'")
                      ;; With no type, the cut takes the column's, and so is right with or without a time zone.
                      "datetime" #("{0}" "'{0}+00'")
                      "time" #("{0}" "TIME '{0}'")
                      "duration" #("{0}" "INTERVAL '{0} seconds'")}
      DIALECTS
      (dfor dialect
            [(Dialect "sqlite" "{0}" "{0} COLLATE NOCASE IN ({2})"
                      {"date" #("{0}" "'{0}'")  "datetime" #("julianday({0})" "julianday('{0}')")
                       "time" #("julianday({0})" "julianday('{0}')")  "duration" #("{0}" "{0}")}
                      :once "LIMIT -1 OFFSET 0")
             (Dialect "duckdb" "{0}::text" "TRY_CAST({0} AS BOOLEAN) IS {1}" STANDARD-KINDS :exponent "e0")
             (Dialect "postgresql" "{0}::text" "LOWER({0}::text COLLATE \"C\") IN ({2})" STANDARD-KINDS :once "OFFSET 0")
             (Dialect "mysql" "CAST({0} AS BINARY)" "CONVERT({0} USING utf8mb4) IN ({2})"
                      (| STANDARD-KINDS {"datetime" #("{0}" "TIMESTAMP '{0}'")  "duration" #("TIME_TO_SEC({0})" "{0}")})
                      :quote "`" :exponent "e0")]
            dialect.name dialect)
      ;; What the text of each kind looks like, in a database that has no type for it.
      SHAPES {"date" "____-__-__%"  "datetime" "____-__-__%"  "time" "__:__%"}
      ;; Digits that lie this share of the way to the next float are nearly halfway.
      NEARLY-HALF 0.49
      ;; Any decimal of so many digits turns into the nearest float, and so many tell any two floats well apart.
      SAFE-DIGITS 15
      AMPLE-DIGITS 18)


;;; Names and values

(defn #^ str indented [#^ str text]
  (+ "  " (.replace text "\n" "\n  ")))

(defn #^ str enclosed [#^ str quote #^ str text]
  (+ quote (.replace (.replace text quote (* 2 quote)) "\n" BREAK) quote))

(defn #^ str identifier [#^ Dialect dialect #^ object name]
  (enclosed dialect.quote (str name)))

(defn #^ str literal [#^ Dialect dialect #^ object value]
  (match value
    (str) (quoted dialect value)
    (float) (double dialect value)
    _ (.upper (str value))))

(defn #^ str literals [#^ Dialect dialect #^ "Iterable[object]" values]
  (.join ", " (dict.fromkeys (gfor value values (literal dialect value)))))

(defn #^ str quoted [#^ Dialect dialect #^ str text]
  "What a backslash means between quotes depends on a server's settings, so it is written in a form that does not."
  (let [plain (enclosed "'" text)]
    (match (and (in "\\" text) dialect.name)
      "mysql" f"_utf8mb4 x'{(.hex (.encode text))}'"
      "postgresql" (+ "E" (.replace plain "\\" "\\\\"))
      _ plain)))

(defn #^ str double [#^ Dialect dialect #^ float number]
  "A numeral that the database takes for a float."
  (let [text (numeral dialect number)]
    (cond
      (in "e" text) text
      dialect.exponent (+ text dialect.exponent)
      True (if (in "." text) text f"{text}.0"))))

(defn #^ str numeral [#^ Dialect dialect #^ float number]
  "A numeral that compares as `number` does."
  (let [text (exactly number)]
    (cond
      ;; SQLite can misround digits that lie nearly halfway between two floats. Longer ones lie nearer to `number`.
      (and (= dialect.name "sqlite") (> (/ (- (Fraction number) (Fraction text)) (Fraction (ulp number))) NEARLY-HALF))
        f"{number :.{AMPLE-DIGITS}g}"
      ;; A long decimal need not turn into the nearest float.
      (and (> (len text) SAFE-DIGITS) (not-in "e" text)) (+ text dialect.exponent)
      True text)))


;;; Conditions

(defclass Column [NamedTuple]
  "A tested column, with the `values` that tests name and the `marks` that mean unknown."
  #^ Dialect dialect
  #^ Attribute attribute
  #^ "list[Value]" values
  #^ "list[str]" marks
  #^ bool is-boolean
  ;; Whether spaces around a cell are ignored, as `predict` ignores them.
  (setv #^ bool trims True)

  (defn [property] #^ str cell [self]
    (+ "r." (identifier self.dialect self.attribute.name)))

  (defn [property] #^ bool is-text [self]
    (or (not self.attribute.continuous) (= self.attribute.kind "ordered"))))


(defn #^ "dict[int, Column]" columns-of [#^ Model model #^ Dialect dialect]
  (setv columns (dfor [place values] (.items (tested-values model))
                      :setv attribute (get model.attributes place)
                      place (Column dialect attribute values (marks model attribute) (is-boolean attribute model.reading)))
        #^ "dict[str, str]" names {})
  (for [column (.values columns)  :setv name (str column.attribute.name)]
    (when (< (len (set (map value-text column.values))) (len column.values))
      (raise (DtreeError f"SQL cannot tell apart the values of {name !r}, as a number and a text are value-text alike")))
    (when (and (!= dialect.name "postgresql") (!= name (.setdefault names (.lower name) name)))
      (raise (DtreeError (+ f"{dialect.name} cannot tell apart the columns {(get names (.lower name)) !r} and {name !r}; "
                            "rename one before learning")))))
  columns)

(defn #^ bool is-boolean [#^ Attribute attribute #^ Reading reading]
  "Under any rules of reading, true and false must match a database's own booleans."
  ;; A third value is enough to rule a column out.
  (let [spelled-out (all (gfor value (cut attribute.known 3) (in (likeness value) ["true" "false"])))]
    (bool (truth-codes attribute.known (if spelled-out (Reading) reading)))))


(defn #^ str meets [#^ Column column #^ Condition condition]
  "Whether the cell is known and meets `condition`."
  (cond
    (not condition.known) "FALSE"
    (takes-any-known condition) f"NOT ({(is-unknown column)})"
    (not column.is-text) (between column condition.low condition.high)
    condition.others (is-none-of column (members column.attribute condition))
    True (is-one-of column (members column.attribute condition))))

(defn #^ str meets-whole [#^ Column column #^ Condition condition]
  "Whether the whole row gets past `condition`, with its cell known or not."
  (cond
    (or condition.shared (not condition.share)) (meets column condition)
    condition.known f"({(meets column condition)} OR {(is-unknown column)})"
    True (is-unknown column)))

(defn #^ str is-unknown [#^ Column column]
  "A value with no place in a column's order is unknown too."
  (cond
    column.attribute.levels
      f"COALESCE({(as-text (._replace column :trims True))}, '') NOT IN ({(spellings column column.values)})"
    column.is-text f"COALESCE({(as-text column)}, '') IN ({(spellings column column.marks)})"
    True f"{(as-measure column)} IS NULL"))

(defn #^ "str | None" is-unreadable [#^ Column column]
  "Whether the cell is of the wrong type, which SQLite would compare all the same."
  (cond
    (or column.is-text (!= column.dialect.name "sqlite")) None
    (in column.attribute.kind SHAPES) f"{column.cell} NOT LIKE '{(get SHAPES column.attribute.kind)}'"
    True f"{column.cell} >= ''"))


;;; Numbers and times

(defn #^ str as-measure [#^ Column column]
  "The cell, or NULL where it is a number that marks unknown, such as -9."
  (setv cell column.cell)
  (for [number (dict.fromkeys (gfor mark column.marks :if (and (= column.attribute.kind "number") (PLAIN.fullmatch mark))
                                    (float mark)))]
    (setv cell f"NULLIF({cell}, {(numeral column.dialect number)})"))
  cell)

(defn #^ str between [#^ Column column #^ float low #^ float high]
  (.join " AND " (gfor [sign threshold] [#(">" low) #("<=" high)]  :if (< (abs threshold) inf)
                       (compared column sign threshold))))

(defn #^ str compared [#^ Column column #^ str sign #^ float threshold]
  (setv kind column.attribute.kind
        value (cut-value column.attribute threshold))
  (when (= kind "number")
    (return f"{(as-measure column)} {sign} {(numeral column.dialect threshold)}"))
  ;; SQLite's dates are text. Against the next day, one with a time after it still counts as its own day.
  (when (and (isinstance value date) (= #(kind column.dialect.name) #("date" "sqlite")))
    (setv sign (get {"<=" "<"  ">" ">="} sign)  value (+ value (timedelta 1))))
  (let [[cell bound] (get column.dialect.kinds kind)
        text (if (isinstance value timedelta) (.rstrip (.rstrip f"{(.total-seconds value) :.6f}" "0") ".") value)]
    f"{(.format cell column.cell)} {sign} {(.format bound text)}"))


;;; Text, codes and booleans

(defn #^ bool is-trimmed [#^ Column column]
  (and column.trims (all (gfor value column.values (= (str value) (.strip (str value)))))))

(defn #^ str as-text [#^ Column column]
  (let [wide (and (= column.dialect.name "mysql") (not (all (gfor value column.values (.isascii (str value))))))
        text (.format (if wide "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_bin" column.dialect.text) column.cell)]
    (if (is-trimmed column) f"TRIM({text})" text)))

(defn #^ str as-value [#^ Column column]
  "The cell, to compare with values. Codes suit a column of text or of numbers, but 12E must never be read as 12."
  (let [texts (list (map value-text column.values))]
    (cond
      (and (all (map PLAIN.fullmatch texts)) (= (len (set (map float texts))) (len texts))) column.cell
      ;; MySQL would otherwise match without regard to case or accents.
      (or (= column.dialect.name "mysql") (is-trimmed column)) (as-text column)
      (any (gfor text texts (re.match r"[-+.]?\d" text))) (as-text column)
      True column.cell)))

(defn #^ str value-text [#^ Value value]
  (if (isinstance value float) (exactly value) (str value)))

(defn #^ str spellings [#^ Column column #^ "Iterable[Value]" values]
  "Each value as a literal, and as whatever else it could be held as that is no other value."
  (defn #^ "list[object]" forms [#^ str text]
    [text
     #* (gfor form (dict.fromkeys [(.strip text) (normalize "NFC" text) (normalize "NFD" text)])
              :if (and (!= form text) (not-in form column.values))
              form)
     #* (if (and (= column.dialect.name "sqlite") (re.fullmatch r"0|-?[1-9]\d{0,17}" text)) [(int text)] [])])
  (literals column.dialect (gfor value values  form (forms (value-text value))  form)))

(defn #^ str is-one-of [#^ Column column #^ "list[Value]" values]
  (let [listed (spellings column values)
        tests (lfor value values :if column.is-boolean (is-truth column (bool (truth value))))]
    (cond
      (not values) "FALSE"
      (> (len tests) 1) f"({(.join " OR " tests)})"
      tests (get tests 0)
      (!= listed (literal column.dialect (value-text (get values 0)))) f"{(as-value column)} IN ({listed})"
      True f"{(as-value column)} = {listed}")))

(defn #^ str is-truth [#^ Column column #^ bool wanted]
  (.format column.dialect.truth (if column.trims (as-text column) column.cell) (.upper (str wanted))
           (spellings column (gfor [text meaning] (.items TRUTHS) :if (= meaning wanted) text))))

(defn #^ str is-none-of [#^ Column column #^ "list[Value]" values]
  "Whether the cell is known, and none of `values`."
  (if (or column.is-boolean (all (gfor value column.values (PLAIN.fullmatch (value-text value)))))
    f"NOT ({(is-one-of column values)} OR {(is-unknown column)})"
    f"{(as-text column)} NOT IN ({(spellings column [#* values #* column.marks])})"))
