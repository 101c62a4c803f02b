"The answer for a row that is shared among leaves: the sum of their answers, each times the row's share in it."

(import collections.abc [Callable Iterable]
        math [log2]
        dtree.exports.sql.columns [Column is-unknown meets]
        dtree.exports.sql.dialects [Dialect double indented literal]
        dtree.exports.tested [LEVELS]
        dtree.model.conditions [Condition Rule rules]
        dtree.model.model [Model]
        dtree.model.node [Node distribution tie-margin])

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
  (lfor text (sums model dialect columns classes) (if (= dialect.name "postgresql") (.format SELDOM text) text)))

(defn #^ "list[str]" sums [#^ Model model #^ Dialect dialect #^ "dict[int, Column]" columns #^ "list[str]" classes]
  (defn #^ str total [#^ "Callable[[Node], str]" figure]
    (indented (weighted-sum (rules model LEVELS) columns figure)))
  (defn #^ str part [#^ int place]
    (+ "(\n" (total (fn [node] (double dialect (get (distribution node) place)))) "\n)"))
  (setv margin (tie-margin [1.0] model.epsilon))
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
        steps (** 2 (round (- (log2 (tie-margin [1.0] model.epsilon)))))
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
