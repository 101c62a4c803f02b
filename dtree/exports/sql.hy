"A tree as one SQL query. The tree is data in it, so the query nests no deeper as the tree grows."

(import collections.abc [Hashable Iterable Sequence]
        decimal [Decimal]
        fractions [Fraction]
        math [isfinite ulp]
        string [Template]
        unicodedata [normalize]
        dtree.data.dataset [Value]
        dtree.data.tdata [UNKNOWN]
        dtree.exports.plan [Plan planned]
        dtree.support.messages [DtreeError]
        dtree.model.model [Model]
        dtree.model.words [exactly shown]
        dtree.data.reading [likeness])

(setv HEADING "-- A decision tree for {}, by method {}, exported by dtree.\n"
      TEMPLATE #[sql[
WITH
  -- A row starts at node 1. The node's column gives an answer: a value, a side of the cut, or '?' for unknown.
  dtree_tests (node, name, cut) AS ($tests),
  -- Where each answer leads, and what share of the row goes there. Node 0 only leads to the root.
  dtree_branches (node, answer, child, share) AS ($branches),
  -- The probability of each class, for a row that gets no further than the node.
  dtree_chances (node, class, chance) AS ($chances),
  dtree_classes (class, label) AS ($classes),
  -- What means unknown among numbers.
  dtree_gaps (gap) AS (VALUES $gaps)
SELECT$guard (
  WITH RECURSIVE
    walk (node, share, answer) AS (
      SELECT 0, CAST(1 AS DOUBLE PRECISION), CAST('' AS VARCHAR)
      UNION ALL
      SELECT b.child, walk.share * b.share, CAST(CASE t.name$answers
        ELSE '' END AS VARCHAR)
      FROM walk
      JOIN dtree_branches AS b ON b.node = walk.node AND b.answer = walk.answer
      LEFT JOIN dtree_tests AS t ON t.node = b.child),
    mix (turn, class, chance) AS (
      SELECT ROW_NUMBER() OVER (ORDER BY c.class), c.class, SUM(walk.share * c.chance)
      FROM walk
      LEFT JOIN dtree_branches AS b ON b.node = walk.node AND b.answer = walk.answer
      LEFT JOIN dtree_chances AS c ON c.node = walk.node
      WHERE b.child IS NULL
      GROUP BY c.class),
    -- The classes take turns, and a later one needs a clear lead.
    vote (turn, class, chance) AS (
      SELECT 0, 0, CAST(0 AS DOUBLE PRECISION)
      UNION ALL
      SELECT vote.turn + 1,
        CASE WHEN mix.chance - vote.chance > $margin THEN mix.class ELSE vote.class END,
        CASE WHEN mix.chance - vote.chance > $margin THEN mix.chance ELSE vote.chance END
      FROM vote JOIN mix ON mix.turn = vote.turn + 1)
  SELECT label FROM dtree_classes WHERE class = (SELECT MAX(class) FROM vote)
)$end AS prediction, r.*
FROM $table AS r;
]sql]
      ;; SQLite stops indexing a VALUES list at about 32,000 rows, so long ones go in parts.
      MOST-ROWS 10,000
      HELPERS #("dtree_tests" "dtree_branches" "dtree_chances" "dtree_classes" "dtree_gaps"))


(defn #^ str written [#^ Model model #^ str [table "data"]]
  "A query for the rows of `table`, each after its `prediction`. A dot in the name follows a schema."
  (when (or (not (isinstance table str)) (in "" (.split table ".")) (in (.lower table) HELPERS))
    (raise (DtreeError f"{table !r} cannot be the name of the table; give one such as data or sales.customers")))
  (setv plan (planned model)
        source (.join "." (map identifier (.split table ".")))
        query (+ (.format HEADING (shown model.target.name) (shown model.method))
                 (if model.root.children
                   (.substitute (Template TEMPLATE) (| (tables model plan) (readings plan)) :table source)
                   f"SELECT {(literal (.label model (next (.visits model))))} AS prediction, r.*\nFROM {source} AS r;\n")))
  (when (in "\0" query)
    (raise (DtreeError "SQL cannot hold the NUL character, which a name or a value has; export the tree as python")))
  query)

(defn #^ (get dict #(str str)) tables [#^ Model model #^ Plan plan]
  {"tests" (rows (gfor step plan.steps :if step.branches [step.number step.column step.cut]))
   "branches" (rows [[0 "" 1 1]
                     #* (gfor step plan.steps  [answer onward] (.items step.branches)  [child share] (.items onward)
                              [step.number (str answer) child share])])
   "chances" (rows (gfor step plan.steps  [label chance] (.items step.chances)  [step.number label chance]))
   "classes" (rows (enumerate model.classes))
   "gaps" (.join ", " (gfor gap (dict.fromkeys (+ plan.marks plan.gaps)) f"({(literal gap)})"))
   "margin" (literal plan.margin)})

(defn #^ str rows [#^ (get Iterable (get Sequence object)) entries]
  (let [lines (lfor entry entries f"\n    ({(literals entry)})")
        parts (lfor start (range 0 (len lines) MOST-ROWS) (+ "VALUES" (.join "," (cut lines start (+ start MOST-ROWS)))))]
    (if (= (len parts) 1)
      (get parts 0)
      (.join "\n    UNION ALL " (gfor part parts f"SELECT * FROM ({part}) AS part")))))


;;; Reading cells

(defn #^ (get dict #(str str)) readings [#^ Plan plan]
  "How each tested column gives its answer, and the guard against text that SQL would take for 0."
  (setv clauses (| (dfor name plan.continuous name (continuous-clauses name plan))
                   (dfor [name values] (.items plan.nominal) name (nominal-clauses name values plan))))
  {"answers" (.join "" (gfor [name lines] (.items clauses)
                             (.join "\n          " [f"\n        WHEN {(literal name)} THEN CASE" #* lines])))
   "guard" (if plan.continuous
             (.join "\n  " [" CASE"
                            "-- A row with other text in place of a number gets no prediction."
                            #* (gfor name plan.continuous
                                     f"WHEN NOT ({(is-gap name)}\n    OR {(is-number name)}) THEN NULL")
                            "ELSE"])
             "")
   "end" (if plan.continuous " END" "")})

(defn #^ (get list str) continuous-clauses [#^ str name #^ Plan plan]
  (setv codes (numbered (dict.fromkeys (map likeness plan.marks) UNKNOWN)))
  [f"WHEN {(is-gap name)} THEN '?'"
   #* (if codes [f"WHEN {(as-number name)} IN ({(literals codes)}) THEN '?'"] [])
   f"WHEN {(as-number name)} <= t.cut THEN '<=' ELSE '>' END"])

(defn #^ (get list str) nominal-clauses [#^ str name #^ (get list Value) values #^ Plan plan]
  "A cell is the value that it spells exactly, or else the mark or the first value that it is like."
  (when (< (len (set (map str values))) (len values))
    (raise (DtreeError f"SQL cannot tell apart the values of {name !r}, as a number and a text are spelled alike")))
  (setv #^ (get dict #(Hashable str)) alike
        (| (dfor value values :if (isinstance value bool) (Decimal value) (str value))
           (dfor value (reversed values) (likeness value) (str value))
           (dict.fromkeys (map likeness plan.marks) UNKNOWN))
        exact (lfor value values
                    :setv key (likeness value)
                    :if (or (!= (get alike key) (str value)) (!= (str value) (.strip (str value))))
                    (str value))
        codes (numbered alike)
        gaps (lfor gap plan.gaps :if (not-in gap alike) gap)
        text (as-text name))
  [#* (if exact [f"WHEN CAST({(cell name)} AS VARCHAR) IN ({(literals exact)}) THEN CAST({(cell name)} AS VARCHAR)"] [])
   f"WHEN {text} IN ({(literals plan.marks)}) THEN '?'"
   #* (gfor [key answer] (.items alike)
            :if (isinstance key str)
            :setv folded (in key #("true" "false"))
            spelling (dict.fromkeys [key (normalize "NFD" (str key))])
            :if (or folded (not (or (= spelling answer) (in spelling plan.marks))))
            f"WHEN {(if folded f"LOWER({text})" text)} = {(literal spelling)} THEN {(literal answer)}")
   #* (if gaps [f"WHEN {text} IN ({(literals gaps)}) THEN '?'"] [])
   #* (if codes
        [f"WHEN {(is-number name)} THEN CASE {(as-number name)}"
         #* (gfor [code answer] (.items codes) f"  WHEN {(literal code)} THEN {(literal answer)}")
         f"  ELSE {text} END"]
        [])
   f"ELSE {text} END"])

(defn #^ (get dict #(float str)) numbered [#^ (get dict #(Hashable str)) alike]
  "The answers for numbers, except those with more digits than a float keeps, which are matched as text."
  (dfor [key answer] (.items alike)
        :if (and (isinstance key Decimal) (isfinite key) (< (abs key) (** 2 53)) (= key (Decimal (exactly (float key)))))
        (float key) answer))

(defn #^ str cell [#^ str name]
  (+ "r." (identifier name)))

(defn #^ str as-text [#^ str name]
  f"COALESCE(TRIM(CAST({(cell name)} AS VARCHAR)), '')")

(defn #^ str as-number [#^ str name]
  f"CAST({(cell name)} AS DOUBLE PRECISION)")

(defn #^ str is-gap [#^ str name]
  f"{(as-text name)} IN (SELECT gap FROM dtree_gaps)")

(defn #^ str is-number [#^ str name]
  "It starts with digits, has one point at most, and ends there or with an exponent. SQLite has no patterns to say so."
  (let [text f"LOWER(TRIM(CAST({(cell name)} AS VARCHAR)))"]
    (+ f"(SUBSTR(LTRIM({text}, '+-.'), 1, 1) BETWEEN '0' AND '9' AND {text} NOT LIKE '%.%.%'\n            "
       f"AND RTRIM(LTRIM(LTRIM({text}, '+-'), '.0123456789'), '0123456789') IN ('', 'e', 'e+', 'e-'))")))


;;; Spelling

(defn #^ str identifier [#^ str name]
  (+ "\"" (.replace (str name) "\"" "\"\"") "\""))

(defn #^ str literals [#^ (get Iterable object) values]
  (.join ", " (map literal values)))

(defn #^ str literal [#^ object value]
  (match value
    None "NULL"
    (str) (+ "'" (.replace value "'" "''") "'")
    (float) (numeral value)
    _ (.upper (str value))))

(defn #^ str numeral [#^ float number]
  "SQLite can misround digits that lie nearly halfway between two floats. Longer ones lie nearer to `number`."
  (let [text (exactly number)]
    (if (> (/ (- (Fraction number) (Fraction text)) (Fraction (ulp number))) 0.49) f"{number :.18g}" text)))
