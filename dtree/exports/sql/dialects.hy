"How each database spells names, values and the few expressions in which they differ."

(import collections.abc [Iterable]
        fractions [Fraction]
        math [ulp]
        typing [NamedTuple]
        dtree.model.words [exactly])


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
            dialect.name dialect))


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
      (and (= dialect.name "sqlite") (> (/ (- (Fraction number) (Fraction text)) (Fraction (ulp number))) 0.49))
        f"{number :.18g}"
      ;; A long decimal need not turn into the nearest float.
      (and (> (len text) 15) (not-in "e" text)) (+ text dialect.exponent)
      True text)))
