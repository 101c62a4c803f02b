"How each database spells names, values, cells and the frame of the query."

(import fractions [Fraction]
        math [ulp]
        typing [NamedTuple]
        dtree.model.words [exactly])


(defclass Dialect [NamedTuple]
  #^ str name
  ;; How the cell {0} is read, for each kind of column. Case does not count in a "truth".
  ;; A "single" is a number that may be the cut {1} in single precision, and is then read from its digits.
  #^ "dict[str, str]" cells
  ;; The cut of each kind: its {text}, which is its {whole} seconds and a {part} of one, or its {day}.
  #^ "dict[str, str]" cuts
  ;; The rows `r` of the {table}, each with the number that the {tree} gives it, as the column {leaf} of `holder`.
  #^ str source
  #^ str holder
  ;; What is joined to those, to work out the {sums} of the {tests} only where they are {wanted}.
  #^ str sharing
  ;; A test as it is defined and as it is used, and a sum as it is used. {0} counts from 1.
  (setv #^ str defined "/* t[{0}] */ {1}"
        #^ str test "t[{0}]"
        #^ str total "shared.p[{0}]"
        #^ str quote "\""
        ;; What follows any numeral to make it a float, or one that makes floats of those beside it.
        #^ str exponent ""
        #^ str cast ""))

(setv ;; Stands for a line break in a user's text, safe from indenting, until the query is whole. No real text holds it.
      BREAK (chr 0xd800)
      ;; SQLite's functions round to milliseconds, and need the minutes of a zone.
      WHOLE-SECONDS "SUBSTR({0}, 1, 19) || LTRIM(SUBSTR({0}, 20), '.0123456789') || IIF({0} GLOB '*:*[+-]??', ':00', '')"
      ISO-TEXT {"date" (+ "IIF(LENGTH({0}) = 10, {0}, DATE(" WHOLE-SECONDS "))")
                "datetime" f"DATETIME({WHOLE-SECONDS})"  "time" "TIME(SUBSTR({0}, 1, 8))"}
      ;; Seconds since 1970 are the same in every zone.
      CELLS {"number" "NULLIF({0}::float8, 'NaN')"
             "single" "NULLIF(CASE {0} WHEN '{1}'::real THEN {0}::text::float8 ELSE {0} END, 'NaN')"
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
                      "(SELECT {tree} AS {leaf}, r.* FROM {table} AS r LIMIT -1 OFFSET 0) AS r" "r"
                      (+ "LEFT JOIN JSON_EACH(CASE WHEN {wanted} THEN (SELECT JSON_ARRAY(JSON_ARRAY(0,\n{sums}\n"
                         ")) FROM (SELECT\n{tests}\n)) END) AS shared")
                      :defined "{1} AS t{0}" :test "t{0}" :total "JSON_EXTRACT(shared.value, '$[{0}]')")
      ;; DuckDB's planner misjudges DATE_PART of a TIMESTAMP_MS.
      DUCKDB (Dialect "duckdb" (| CELLS (dict.fromkeys ["date" "datetime"] "EPOCH({0})")) CUTS
                      "(SELECT {tree} AS {leaf}, r.* FROM {table} AS r) AS r" "r"
                      (+ "CROSS JOIN (SELECT CASE WHEN {wanted} THEN [[\n{sums}\n"
                         "] FOR t IN [[\n{tests}\n]]][1] END AS p) AS shared")
                      :exponent "e0")
      POSTGRESQL (Dialect "postgresql" CELLS CUTS "{table} AS r, LATERAL (SELECT {tree} AS {leaf} OFFSET 0) AS tree" "tree"
                          (+ "CROSS JOIN LATERAL (SELECT CASE WHEN {wanted} THEN (SELECT ARRAY[\n{sums}\n"
                             "] FROM (SELECT ARRAY[\n{tests}\n] AS t OFFSET 0) AS tests) END AS p OFFSET 0) AS shared")
                          :cast "::float8")
      MYSQL (Dialect "mysql"
                     {"single" "IF({0} = CAST({1} AS FLOAT), CONCAT({0}) + 0, {0})"
                      "text" "CAST({0} AS BINARY)"  "wide" "CONVERT({0} USING utf8mb4) COLLATE utf8mb4_bin"
                      "truth" "TRIM(CONVERT({0} USING ascii))"}
                     (| CUTS (dict.fromkeys ["date" "datetime"] "TIMESTAMP '{text}'") {"duration" "SEC_TO_TIME({text})"})
                     "{table} AS r LEFT JOIN JSON_TABLE(CONCAT({tree}), '$' COLUMNS ({leaf} INT PATH '$')) AS tree ON TRUE"
                     "tree"
                     (+ "LEFT JOIN JSON_TABLE(CASE WHEN {wanted} THEN JSON_ARRAY(\n{tests}\n"
                        ") END, '$' COLUMNS ({test_columns})) AS t ON TRUE\n"
                        "LEFT JOIN JSON_TABLE(CASE WHEN {wanted} THEN JSON_ARRAY(\n{sums}\n"
                        ") END, '$' COLUMNS ({sum_columns})) AS shared ON TRUE")
                     :defined "/* t{0} */ {1}" :test "t.t{0}" :total "shared.p{0}" :quote "`" :exponent "e0")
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
