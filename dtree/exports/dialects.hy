"How each database spells the frame of a query, names, values and conditions on cells.

A condition holds of a cell as it does for `predict`, whatever the column's type or collation."

(import collections.abc [Iterable]
        ctypes [c-float]
        datetime [timedelta]
        fractions [Fraction]
        math [ulp]
        re
        typing [Any NamedTuple]
        unicodedata [normalize]
        dtree.data.dataset [NA-WORDS PLAIN TRUTHS Attribute Reading Value likeness truth truth-codes]
        dtree.exports.tested [Arm marks]
        dtree.model.model [Model]
        dtree.model.words [exactly]
        dtree.support.messages [DtreeError])


(defclass Dialect [NamedTuple]
  #^ str name
  ;; How the cell {0} is read, for each kind of column. Case does not count in a "truth". A "single" is a number that
  ;; may be the cut {1} in single precision, and is then read from its digits. A "brief" does as well for a short cut.
  #^ "dict[str, str]" cells
  ;; The cut of each kind: its {text}, which is its {whole} seconds and a {part} of one, or its {day}.
  #^ "dict[str, str]" cuts
  ;; Each row `r` of the {table}, the row `l` of the {leaves} that the {tree} gives it, and the sums `s` if it has none.
  #^ str sharing
  (setv ;; The same without sums, for a tree that shares no row.
        #^ str source "FROM {table} AS r LEFT JOIN {leaves} AS l ON l.leaf = {tree}"
        #^ str leaf "COALESCE(l.leaf, 0)"
        ;; The name of a row's branch at test number {0}; none where the database would work them all out for every row.
        #^ str branch ""
        ;; The same test with its surrogates, as it is defined and as the shares name it.
        #^ str defined "{1} AS t{0}"  #^ str test "t{}"
        ;; Leaf number {0}'s share; the sum of a figure over the leaves; and sum number {0}, as the result names it.
        #^ str share "{1}"  #^ str term "SUM(w * {})"  #^ str sum "s.p[{}]"
        ;; For many classes, which is shorter but slower: a leaf's figures as one array, and every row's in s.p.
        #^ str array ""
        ;; The first of the {classes} whose figure is within the {margin} of the {top}, in less space than a CASE takes.
        #^ str winner ""  #^ str top ""
        #^ str least "LEAST"  #^ str greatest "GREATEST"
        ;; A condition as 1 or 0.
        #^ str flag "({})"
        #^ str quote "\""
        ;; What follows any numeral to make it a float, or one that makes floats of those beside it.
        #^ str exponent ""  #^ str cast ""))

(setv ;; Stands for a line break in a user's text, safe from indenting, until the query is whole. No real text holds it.
      BREAK (chr 0xd800)
      ;; SQLite's functions round to milliseconds, and need the minutes of a zone.
      WHOLE-SECONDS "SUBSTR({0}, 1, 19) || LTRIM(SUBSTR({0}, 20), '.0123456789') || IIF({0} GLOB '*:*[+-]??', ':00', '')"
      ISO-TEXT {"date" (+ "IIF(LENGTH({0}) = 10, {0}, DATE(" WHOLE-SECONDS "))")
                "datetime" f"DATETIME({WHOLE-SECONDS})"  "time" "TIME(SUBSTR({0}, 1, 8))"}
      ;; Seconds since 1970 are the same in every zone.
      CELLS {"number" "NULLIF({0}::float8,'NaN')"
             "single" "NULLIF(CASE {0} WHEN '{1}'::real THEN {0}::text::float8 ELSE {0} END,'NaN')"
             "brief" "NULLIF({0}::text::float8,'NaN')"
             "date" "DATE_PART('epoch', {0})"  "datetime" "DATE_PART('epoch', {0})"  "time" "{0}::time"
             "text" "{0}::text COLLATE \"C\""  "truth" "LOWER(TRIM({0}::text COLLATE \"C\"))"}
      CUTS (| (dict.fromkeys ["date" "datetime"] "DATE_PART('epoch', TIMESTAMP '{text}')")
              {"time" "TIME '{text}'"  "duration" "INTERVAL '{text} seconds'"})
      SQLITE (Dialect "sqlite"
                      {"date" (get ISO-TEXT "date")
                       "datetime" (+ "(" (get ISO-TEXT "datetime") ", 0 + (0 || SUBSTR({0}, 20)))")
                       "time" (+ "(" (get ISO-TEXT "time") ", 0 + (0 || SUBSTR({0}, 9)))")
                       "text" "{0} COLLATE BINARY"  "truth" "TRIM({0}) COLLATE NOCASE"}
                      {"date" "'{day}'"  "datetime" "('{whole}', {part})"  "time" "('{whole}', {part})"  "duration" "{text}"}
                      ;; SQLite works a test out only where it is used, given a FROM; and indexes the leaves, given GROUP BY.
                      #[sql[
FROM {table} AS r LEFT JOIN JSON_EACH((SELECT COALESCE({tree}, (SELECT (WITH shares (leaf, w) AS (VALUES
{shares}
) SELECT JSON_ARRAY(JSON_ARRAY(0, {answers}))
FROM (SELECT {sums} FROM shares JOIN {leaves} USING (leaf)))
FROM (SELECT
{tests}{stand_ins_readable})))
FROM (SELECT
{branches}
FROM (SELECT 1)){tested_readable})) AS s
LEFT JOIN (SELECT * FROM {leaves} GROUP BY leaf) AS l ON l.leaf = s.value]sql]
                      :source "FROM {table} AS r LEFT JOIN (SELECT * FROM {leaves} GROUP BY leaf) AS l ON l.leaf = {tree}"
                      :leaf "COALESCE(l.leaf, s.key)" :branch "b{}" :share "({}, {})"
                      :sum "JSON_EXTRACT(s.value, '$[{}]')" :least "MIN" :greatest "MAX"
                      :winner "(WITH v (c, p) AS (VALUES {pairs}) SELECT c FROM v WHERE p + {margin} >= {top})")
      ;; Unlike a join, a list keeps DuckDB's rows in order. As a struct, a row has no column that hides a name of ours.
      BY-LIST #[sql[
FROM (SELECT *, ends[{tree}] AS l
FROM (SELECT dtree_r AS r FROM {table} dtree_r), (SELECT LIST(l ORDER BY leaf) AS ends FROM {leaves} l))]sql]
      ;; DuckDB's planner misjudges DATE_PART of a TIMESTAMP_MS.
      DUCKDB (Dialect "duckdb" (| CELLS (dict.fromkeys ["date" "datetime"] "EPOCH({0})") {"brief" "NULLIF({0},'NaN'::real)"}) CUTS
                      (+ #[sql[
FROM (SELECT r, l, {{p: IF(l IS NULL, [[[{list_sum} FOR c IN RANGE(1, {end})] FOR w IN [[
{shares}
]]][1] FOR t IN [[
{tests}
]]][1], {known})}} AS s
]sql] BY-LIST ")")
                      :source BY-LIST
                      :defined "/*{}*/ {}" :test "t[{}]" :array "[{}]" :flag "({})::int" :exponent "e0"
                      :winner "[{classes}][LIST_POSITION([p + {margin} >= LIST_MAX(s.p) FOR p IN s.p], TRUE)]" :top "LIST_MAX(s.p)")
      ;; OFFSET 0 keeps PostgreSQL from copying an expression to each place that names it.
      POSTGRESQL (Dialect "postgresql" CELLS CUTS #[sql[
FROM {table} AS r CROSS JOIN LATERAL (SELECT
{branches}
) AS b CROSS JOIN LATERAL (SELECT {tree} AS leaf OFFSET 0) AS n
LEFT JOIN {leaves} AS l ON l.leaf = n.leaf,
LATERAL (SELECT CASE WHEN l.leaf IS NULL THEN (SELECT ARRAY[{sums}]
FROM {leaves}, (SELECT ARRAY[
{shares}
] AS w FROM (SELECT
{tests}
OFFSET 0) AS t OFFSET 0) AS s) ELSE {known} END AS p OFFSET 0) AS s]sql]
                          :branch "b.b{}" :term "SUM(w[leaf]*{})" :array "ARRAY[{}]" :flag "({})::int" :cast "::float8"
                          :winner "(SELECT c FROM UNNEST(ARRAY[{classes}], s.p) AS u (c, p) WHERE p + {margin} >= ALL(s.p) LIMIT 1)")
      MYSQL (Dialect "mysql"
                     {"single" "IF({0} = CAST({1} AS FLOAT), CONCAT({0}) + 0, {0})"  "brief" "CONCAT({0}) + 0"
                      "text" "CAST({0} AS BINARY)"  "wide" "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_bin"
                      "truth" "TRIM(CONVERT({0} USING ascii))"}
                     (| CUTS (dict.fromkeys ["date" "datetime"] "TIMESTAMP '{text}'") {"duration" "SEC_TO_TIME({text})"})
                     #[sql[
FROM {table} AS r LEFT JOIN {leaves} AS l ON l.leaf = {tree}
LEFT JOIN JSON_TABLE(CASE WHEN l.leaf IS NULL THEN (SELECT JSON_ARRAY({sums})
FROM JSON_TABLE(JSON_ARRAY(
{tests}
), '$' COLUMNS ({test_columns})) AS t, JSON_TABLE(JSON_ARRAY(
{shares}
), '$[*]' COLUMNS (leaf FOR ORDINALITY, w DOUBLE PATH '$')) AS s JOIN {leaves} USING (leaf){all_readable}) END,
'$' COLUMNS ({sum_columns})) AS s ON TRUE]sql]
                     :defined "/* t{} */ {}" :sum "s.p{}" :leaf "COALESCE(l.leaf, IF(s.p1 IS NULL, NULL, 0))"
                     :quote "`" :exponent "e0")
      DIALECTS (dfor dialect [SQLITE DUCKDB POSTGRESQL MYSQL] dialect.name dialect)
      ;; Digits that lie this share of the way to the next float are nearly halfway.
      NEARLY-HALF 0.49
      ;; Any decimal of so many digits turns into the nearest float, and so many tell any two floats well apart.
      SAFE-DIGITS 15
      AMPLE-DIGITS 18)


(defn #^ str enclosed [#^ str quote #^ str text]
  (+ quote (.replace (.replace text quote (* 2 quote)) "\n" BREAK) quote))

(defn #^ str identifier [#^ Dialect dialect #^ object name]
  (enclosed dialect.quote (str name)))

(defn #^ str literal [#^ Dialect dialect #^ object value]
  (match value
    (str) (quoted dialect value)
    (float) (double dialect value)
    _ (.upper (str value))))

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


;;; Columns

(defclass Column [NamedTuple]
  "A column, with the `texts` of its values and the `marks` that mean unknown."
  #^ Dialect dialect
  #^ Attribute attribute
  #^ "set[str]" texts
  #^ "list[str]" marks
  ;; How its cell is read to compare it with values, and with marks.
  #^ str as-value
  #^ str as-text
  #^ bool is-boolean
  ;; Whether the "brief" form of a number will do. It is slow, except in DuckDB.
  #^ bool is-brief)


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
          as-text is-boolean (is dialect DUCKDB)))

(defn #^ str cell [#^ Dialect dialect #^ Attribute attribute]
  (+ "r." (identifier dialect attribute.name)))

(defn #^ str read [#^ Dialect dialect #^ Attribute attribute #^ str kind #^ str [threshold ""]]
  (.format (.get dialect.cells kind "{0}") (cell dialect attribute) threshold))

(defn #^ str meets [#^ Column column #^ Arm arm]
  (match arm.relation
    "in" (match (spellings column arm.operand)
           [only] f"{column.as-value} = {only}"
           several f"{column.as-value} IN ({(.join "," several)})")
    "unknown" f"COALESCE({column.as-text}, '') IN ({(.join "," (forms column column.marks))})"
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
  (setv kind (cond (not (misleads-singles threshold)) "number"
                   (and column.is-brief (re.fullmatch r"-?[\d.]{1,7}" (exactly threshold))) "brief"
                   True "single")
        text (read column.dialect column.attribute kind (exactly threshold)))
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
