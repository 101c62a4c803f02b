"The query: a CASE of rules finds each row's leaf, and the leaf gives its prediction and probability."

(import collections.abc [Callable Iterable Iterator Sequence]
        math [log2]
        dtree.exports.sql.columns [BREAK Column DIALECTS Dialect columns-of double identifier indented is-unknown
                                   is-unreadable literal meets meets-whole]
        dtree.exports.tested [LEVELS check-values sections]
        dtree.model.conditions [Condition Rule rules]
        dtree.model.leaves [answer risks shows-risks]
        dtree.model.model [Model Visit]
        dtree.model.node [Node distribution tie-margin]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError position])

(setv MOST-LEAVES 20,000
      RULES "dtree_rules"
      SHARED-NOTE "-- A shared row: each branch counts by the row's share in it."
      ;; Short arms of a CASE share lines of about this width.
      WIDTH 100)


(defn #^ str sql [#^ Model model #^ str [table "data"] #^ str [dialect "sqlite"]]
  "A query for the rows of `table`, each after its answers. A dot in the name follows a schema."
  (position dialect (list DIALECTS) "dialect")
  (when (or (not (isinstance table str)) (in "" (.split table ".")) (= (.lower table) RULES))
    (raise (DtreeError f"{table !r} cannot be the name of the table; give one such as data or sales.customers")))
  (when (> model.leaves MOST-LEAVES)
    (raise (DtreeError (+ f"the tree has {model.leaves :,} leaves, and SQL takes at most {MOST-LEAVES :,}; "
                          "export it as python"))))
  (check-values model)
  (let [text (query model (get DIALECTS dialect) table)]
    (when (in "\0" text)
      (raise (DtreeError "SQL cannot hold the NUL character, which a name or a value has; export the tree as python")))
    (.replace text BREAK "\n")))

(defn #^ str query [#^ Model model #^ Dialect dialect #^ str table]
  (setv columns (columns-of model dialect)
        found (sections model)
        shares (any (gfor rule (all-rules found)  condition (.values rule.conditions)  condition.shared))
        taken (sfor attribute [model.target #* model.attributes] (.lower (str attribute.name)))
        [prediction probability leaf] (gfor name ["prediction" "probability" "leaf"]
                                            (if (in name taken) f"dtree_{name}" name))
        guards (list (filter None (map is-unreadable (.values columns))))
        lines [#* (gfor guard guards f"WHEN {guard} THEN NULL{(comment "not a value of this column's type")}")
               #* (rule-lines model columns found (shows-risks model))
               #* (if shares [f"ELSE 0{(comment "an unknown value shares the row among leaves")}"] [])])
  (.join "\n"
         [(.format "-- A decision tree for {}, by method {}, exported by dtree for {}."
                   (shown model.target.name) (shown model.method) dialect.name)
          "-- The commonest rules come first. Unknown numbers and dates must be NULL."
          f"WITH {RULES} AS ("
          f"  SELECT {(shifted (if model.root.children (case "" lines) "1"))} AS {leaf}, r.*"
          (.rstrip f"  FROM {(.join "." (gfor part (.split table ".") (identifier dialect part)))} AS r {dialect.once}")
          ")"
          "SELECT"
          #* (gfor [name text]
                   (zip [prediction probability] (answers model dialect columns found leaf shares) :strict False)
                   f"  {(shifted text)} AS {name},")
          "  r.*"
          f"FROM {RULES} AS r;\n"]))

(defn #^ "Iterator[Rule]" all-rules [#^ "Sequence[Rule]" found]
  (for [rule found]
    (yield rule)
    (yield :from (all-rules rule.inside))))

(defn #^ "tuple[bool, float]" rarity [#^ Rule rule]
  "A CASE tries its arms in turn, so it is quickest with the commonest first."
  #(rule.is-fallback (- rule.visit.node.weight)))

(defn #^ str shifted [#^ str text]
  (.lstrip (indented text)))

(defn #^ str comment [#^ str text]
  f"  -- {text}")

(defn #^ str case [#^ str subject #^ "list[str]" lines]
  (.join "\n" [(.rstrip f"CASE {subject}") #* (map indented lines) "END"]))


(defn #^ "list[str]" rule-lines [#^ Model model #^ "dict[int, Column]" columns #^ "Sequence[Rule]" found #^ bool with-risks]
  "A WHEN for each rule. Trimming text is slow, so a leaf's rule is tried first without it, and then again with it."
  (defn #^ str outcome [#^ Rule rule]
    (when rule.inside
      (return (case "" (+ (rule-lines model columns rule.inside with-risks) ["ELSE 0"]))))
    (+ (str (get model.numbers rule.visit.node))
       (comment (.join ", " [(answer model rule.visit) #* (if with-risks (risks model rule.visit) [])]))))
  (defn #^ str line [#^ Rule rule #^ bool trims]
    ;; Booleans take the longest to read, so they are asked last.
    (let [places (sorted rule.conditions :key (fn [place] (. columns [place] is-boolean)))
          tests (gfor place places (meets-whole (._replace (get columns place) :trims trims) (get rule.conditions place)))]
      f"WHEN {(.join " AND " tests)} THEN {(outcome rule)}"))
  (setv ranked (sorted found :key rarity)
        leaves (lfor rule ranked :if (not rule.visit.node.children) rule)
        again (lfor rule leaves :if (!= (line rule True) (line rule False)) (line rule True))
        fallbacks (lfor rule ranked :if rule.is-fallback (line rule True)))
  [#* (gfor rule ranked :if (not rule.is-fallback) (line rule (bool rule.inside)))
   #* (if again ["-- The same rules, for text with spaces around it." #* again] [])
   #* (if fallbacks ["-- Values that training never saw at a test." #* fallbacks] [])])

(defn #^ "list[str]" answers
  [#^ Model model #^ Dialect dialect #^ "dict[int, Column]" columns #^ "list[Rule]" found #^ str leaf #^ bool shares]
  "The prediction and, for a class, its probability, by the number in the column `leaf`."
  (setv mixed (> (len (set (map type model.classes))) 1)
        classes (lfor label model.classes (literal dialect (if (and mixed (!= dialect.name "sqlite")) (str label) label)))
        ends (dfor rule (sorted (all-rules found) :key rarity)
                   :if (not rule.inside)
                   (get model.numbers rule.visit.node) rule.visit)
        shared (lfor text (if shares (shared-answers model dialect columns classes) [])
                     (if (= dialect.name "postgresql") (.format SELDOM text) text)))
  (defn #^ str label [#^ Visit visit]
    (get classes (.class-at model visit)))
  (defn #^ str figure [#^ Visit visit]
    (double dialect (get (distribution visit.node) (if model.regresses 0 (.class-at model visit)))))
  (lfor [place text-of] (enumerate (if model.regresses [figure] [label figure]))
        ;; In PostgreSQL one float among a CASE's results makes floats of them all.
        :setv typed (and (is text-of figure) (= dialect.name "postgresql"))
        (case leaf [#* (filled (lfor [number visit] (.items ends) f"WHEN {number} THEN {(text-of visit)}"))
                    #* (gfor text (cut shared place (+ place 1)) f"{SHARED-NOTE}\nWHEN 0 THEN {text}")
                    #* (if typed ["ELSE NULL::float8"] [])])))

(defn #^ "list[str]" filled [#^ "list[str]" parts]
  "`parts`, as many to a line as fit."
  (let [size (max 1 (// WIDTH (+ 2 (max (map len parts)))))]
    (lfor start (range 0 (len parts) size) (.join "  " (cut parts start (+ start size))))))


;;; The answer for a row that is shared among leaves: the sum of their answers, each times the row's share in it

(setv ;; Databases limit the length of a sum, so a long one is bracketed in parts.
      MOST-TERMS 50
      ;; For more than two classes: what is {wanted} of the best one, where {chance} is the probability of class n.
      BEST-IN-SUBQUERY #[[(SELECT {wanted} FROM (
  SELECT n,
{chance} AS chance
  FROM ({classes}) AS classes {once}
) AS mixed ORDER BY {score} DESC, n LIMIT {one})]]
      ;; DuckDB would run a subquery for all rows, shared or not.
      BEST-IN-LIST #[[list_max([{{'score': {score}, 'rank': -m['n'], 'n': m['n'], 'chance': m['chance']}}
FOR m IN [{{'n': n, 'chance':
{chance}
}} FOR n IN [{numbers}] ] ]).{wanted}]]
      ;; MariaDB's subqueries cannot see the row from inside their FROM. Without RAND, it would give Red the
      ;; answer that it has kept from red.
      UNCACHED "FROM ({classes}) AS classes WHERE RAND() >= 0 /* so that no answer is reused */\n"
      BEST-IN-ORDER {"n" (+ "(SELECT n " UNCACHED "ORDER BY ROUND((\n{chance}\n){scale}) DESC, n LIMIT 1)")
                     "chance" (+ "(SELECT\n{chance} AS chance\n" UNCACHED "ORDER BY {score} DESC, n LIMIT 1)")}
      ;; PostgreSQL prices every arm of a CASE for every row, and spends long on compiling a query that looks dear.
      ;; It takes the first of 101 rows to cost a 101st of the whole.
      SELDOM #[[(SELECT {} FROM generate_series(1, 1) AS one
UNION ALL SELECT NULL FROM generate_series(1, 100) LIMIT 1)  -- never read: tells the planner that this seldom runs]])


(defn #^ "list[str]" shared-answers
  [#^ Model model #^ Dialect dialect #^ "dict[int, Column]" columns #^ "list[str]" classes]
  "A shared row's prediction and, for a class, its probability. `classes` are literals."
  (defn #^ str total [#^ "Callable[[Node], str]" figure]
    (indented (weighted-sum (rules model LEVELS) columns figure)))
  (defn #^ str part [#^ int place]
    (+ "(\n" (total (fn [node] (double dialect (get (distribution node) place)))) "\n)"))
  (setv margin (tie-margin 1.0 model.epsilon))
  (cond
    model.regresses [(part 0)]
    (and (= (len classes) 2) (not model.costs))
      (let [[first second] model.preference
            chance (part second)]
        [(.format "CASE WHEN {} > {} THEN {} ELSE {} END"
                  chance (double dialect (+ 0.5 (/ margin 2))) (get classes second) (get classes first))
         f"0.5 + ABS({chance} - 0.5)"])
    True (let [chance (total (fn [node] (by-class model dialect "n" (distribution node))))]
           [(.format "CASE {} {} END" (best model dialect chance "n")
                     (.join " " (gfor [n label] (enumerate model.preference 1) f"WHEN {n} THEN {(get classes label)}")))
            (best model dialect chance "chance")])))

(defn #^ str by-class [#^ Model model #^ Dialect dialect #^ str number #^ "Iterable[float]" figures]
  "The figure of the class with this `number`. Classes are numbered in the order that breaks ties."
  (let [known (list figures)
        ordered (lfor label model.preference (literal dialect (float (get known label))))]
    (if (in dialect.name ["duckdb" "postgresql"])
      f"(ARRAY[{(.join ", " ordered)}])[{number}]"
      f"CASE {number} {(.join " " (gfor [n figure] (enumerate ordered 1) f"WHEN {n} THEN {figure}"))} END")))

(defn #^ str best [#^ Model model #^ Dialect dialect #^ str chance #^ str wanted]
  "The number `n` or the `chance` of the class of least expected cost."
  (setv numbers (range 1 (+ 1 (len model.classes)))
        [n mixed] (if (= dialect.name "duckdb") ["m['n']" "m['chance']"] ["n" "chance"])
        costs (lfor cost model.costs (/ cost (max model.costs)))
        ;; Rounding makes near ties equal. With a power of two, no plain fraction lies where it could go either way.
        steps (** 2 (round (- (log2 (tie-margin 1.0 model.epsilon)))))
        scale (+ (if costs f" * {(by-class model dialect n costs)}" "") f" * {steps}"))
  (.format (.get {"duckdb" BEST-IN-LIST  "mysql" (get BEST-IN-ORDER wanted)} dialect.name BEST-IN-SUBQUERY)
           :wanted wanted :chance chance :scale scale :score f"ROUND({mixed}{scale})" :once dialect.once
           :one (if (= dialect.name "postgresql") "one" 1)
           :numbers (.join ", " (map str numbers))
           :classes (if (= dialect.name "mysql")
                      (.join " UNION ALL " (gfor each numbers f"SELECT {each} AS n"))
                      f"SELECT column1 AS n FROM (VALUES {(.join ", " (gfor each numbers f"({each})"))}) AS numbers")))

(defn #^ str weighted-sum [#^ "Iterable[Rule]" found #^ "dict[int, Column]" columns #^ "Callable[[Node], str]" figure]
  (defn #^ str bracketed [#^ str text]
    (+ "(\n" (indented text) ")"))
  (setv terms (lfor rule found
                    (.join " * " [#* (gfor [place condition] (.items rule.conditions) (share (get columns place) condition))
                                  (if rule.inside
                                    (bracketed (weighted-sum rule.inside columns figure))
                                    (figure rule.visit.node))])))
  (while (> (len terms) MOST-TERMS)
    (setv terms (lfor start (range 0 (len terms) MOST-TERMS) (bracketed (added (cut terms start (+ start MOST-TERMS)))))))
  (added terms))

(defn #^ str added [#^ "list[str]" terms]
  (+ "  " (.join "\n+ " terms)))

(defn #^ str share [#^ Column column #^ Condition condition]
  "The share of the row that gets past `condition`."
  (.format "CASE WHEN {} THEN 1{} ELSE 0 END"
           (meets column condition)
           (if condition.share f" WHEN {(is-unknown column)} THEN {(double column.dialect condition.share)}" "")))
