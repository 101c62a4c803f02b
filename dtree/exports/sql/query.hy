"The query: a CASE of rules finds each row's leaf, and the leaf gives its prediction and probability."

(import collections.abc [Iterator Sequence]
        dtree.exports.sql.columns [Column columns-of is-unreadable meets-whole]
        dtree.exports.sql.dialects [BREAK DIALECTS Dialect double identifier indented literal]
        dtree.exports.sql.sharing [shared-answers]
        dtree.exports.tested [check-values sections]
        dtree.model.conditions [Rule]
        dtree.model.leaves [answer risks shows-risks]
        dtree.model.model [Model Visit]
        dtree.model.node [distribution]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError position])

(setv MOST-LEAVES 20,000
      RULES "dtree_rules"
      SHARED-NOTE "-- A shared row: each branch counts by the row's share in it."
      WIDTH 100)


(defn #^ str written [#^ Model model #^ str [table "data"] #^ str [dialect "sqlite"]]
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
        shares (any (gfor rule (every found)  condition (.values rule.conditions)  condition.shared))
        taken (sfor attribute [model.target #* model.attributes] (.lower (str attribute.name)))
        [prediction probability leaf] (gfor name ["prediction" "probability" "leaf"]
                                            (if (in name taken) f"dtree_{name}" name))
        guards (list (filter None (map is-unreadable (.values columns))))
        lines [#* (gfor guard guards f"WHEN {guard} THEN NULL{(aside "not a value of this column's type")}")
               #* (rule-lines model columns found (shows-risks model))
               #* (if shares [f"ELSE 0{(aside "an unknown value shares the row among leaves")}"] [])])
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

(defn #^ "Iterator[Rule]" every [#^ "Sequence[Rule]" found]
  (for [rule found]
    (yield rule)
    (yield :from (every rule.inside))))

(defn #^ "tuple[bool, float]" rarity [#^ Rule rule]
  "A CASE tries its arms in turn, so it is quickest with the commonest first."
  #(rule.is-fallback (- rule.visit.node.weight)))

(defn #^ str shifted [#^ str text]
  (.lstrip (indented text)))

(defn #^ str aside [#^ str text]
  f"  -- {text}")

(defn #^ str case [#^ str subject #^ "list[str]" lines]
  (.join "\n" [(.rstrip f"CASE {subject}") #* (gfor line lines (indented line)) "END"]))


(defn #^ "list[str]" rule-lines [#^ Model model #^ "dict[int, Column]" columns #^ "Sequence[Rule]" found #^ bool with-risks]
  "A WHEN for each rule. Trimming text is slow, so a leaf's rule is tried first without it, and then again with it."
  (defn #^ str outcome [#^ Rule rule]
    (when rule.inside
      (return (case "" (+ (rule-lines model columns rule.inside with-risks) ["ELSE 0"]))))
    (+ (str (get model.numbers rule.visit.node))
       (aside (.join ", " [(answer model rule.visit) #* (if with-risks (risks model rule.visit) [])]))))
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
        ends (dfor rule (sorted (every found) :key rarity)
                   :if (not rule.inside)
                   (get model.numbers rule.visit.node) rule.visit)
        shared (if shares (shared-answers model dialect columns classes) []))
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
