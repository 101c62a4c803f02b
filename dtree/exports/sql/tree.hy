"A tree as one CASE, and as the sum over its leaves that a shared row needs."

(import collections.abc [Callable]
        typing [NamedTuple]
        dtree.exports.sql.columns [Column is-unreadable meets]
        dtree.exports.sql.dialects [Dialect SQLITE double numeral]
        dtree.exports.tested [Choice choice-of]
        dtree.model.model [Model]
        dtree.model.node [NO-BRANCH Node SHARED Surrogate Test distribution]
        dtree.model.predict [ways]
        dtree.support.messages [DtreeError])

(setv ;; Parsers nest only so far: CASEs as a rule, and at the most.
      USUAL-LEVELS 7
      MOST-LEVELS 12
      ;; Databases limit the length of a sum, so a long one is bracketed in parts.
      MOST-TERMS 50)

(defclass Plan [NamedTuple]
  "What a query is written from. `heights` count the tests on the longest way down from each node."
  #^ Model model
  #^ Dialect dialect
  #^ "dict[int, Column]" columns
  #^ "dict[Node, Choice]" tests
  #^ "dict[Node, int]" heights)


(defn #^ None check-size [#^ int size #^ str what #^ int most #^ str [instead "plain SQL, or as python"]]
  (when (> size most)
    (raise (DtreeError f"the tree has {size :,} {what}, and SQL takes at most {most :,}; export it as {instead}"))))

(defn #^ str indented [#^ str text]
  (+ "  " (.replace text "\n" "\n  ")))

(defn #^ str case [#^ "list[str]" lines #^ str [head "CASE"]]
  (.join "\n" [head #* (map indented lines) "END"]))

(defn #^ str figure [#^ Plan plan #^ Node node #^ int place]
  "A predicted number, or a probability to twelve digits."
  (let [number (get (distribution node) place)]
    (double plan.dialect (if plan.model.regresses number (float f"{number :.12g}")))))

(defn #^ "dict[int, str]" conditions [#^ Plan plan #^ Test test #^ Choice choice]
  "The condition of each branch that has arms."
  (setv #^ "dict[int, list[str]]" found {})
  (for [arm choice.arms]
    (.append (.setdefault found arm.branch []) (meets (get plan.columns test.attribute) arm)))
  (dfor [branch each] (.items found) branch (.join " OR " each)))

(defn #^ "list[str]" clauses [#^ Plan plan #^ Test test #^ Choice choice #^ "Callable[[int], str]" result]
  "The head and the arms of a CASE for the `result` of a row's branch. A cut is compared only once."
  (let [[head whens] (match (list (.items (conditions plan test choice)))
                       [[low text] [high _]] :if (= (. choice arms [0] relation) "<=")
                         #(f"CASE {text}" [#(low "TRUE") #(high "FALSE")])
                       asked #("CASE" asked))]
    [head #* (gfor [branch text] whens f"WHEN {text} THEN {(result branch)}")
     f"ELSE {(result choice.otherwise)}"]))

(defn #^ str chosen [#^ Plan plan #^ Test test #^ Choice choice #^ "Callable[[int], str]" result]
  (if choice.arms (.join " " [#* (clauses plan test choice result) "END"]) (result choice.otherwise)))

(defn #^ str unreadable [#^ Plan plan #^ "set[str]" names]
  (.join " OR " (filter None (gfor column (.values plan.columns) :if (in column.attribute.name names)
                                   (is-unreadable column)))))

(defn #^ str tree-case [#^ Plan plan #^ "Callable[[Node], str]" result #^ str shared]
  "The `result` of the node that answers for a row, which may end in a comment; or else `shared`."
  (defn #^ str below [#^ Node node #^ int level #^ int branch]
    (cond
      (= branch SHARED) shared
      (= branch NO-BRANCH) (result node)
      True (subtree (get node.children branch) (+ level 1) [])))
  (defn #^ str subtree [#^ Node node #^ int level #^ "list[str]" lines]
    "Where the tree is too tall to nest, the tallest branch carries on in the same CASE."
    (while node.children
      (check-size level "levels of nested CASE" MOST-LEVELS "python")
      (setv choice (get plan.tests node)
            [height tallest] (max (gfor branch choice.branches
                                        #((if (< branch 0) -1 (get plan.heights (get node.children branch))) branch))))
      (when (or (< height 0) (and choice.arms (or (= height 0) (< (+ level height) USUAL-LEVELS))))
        (break))
      (setv asked (conditions plan node.test choice))
      (.extend lines (gfor [branch text] (.items asked) :if (!= branch tallest)
                           f"WHEN {text} THEN {(below node level branch)}"))
      (when (in tallest asked)
        (.append lines f"WHEN ({(get asked tallest)}) IS NOT TRUE THEN {(below node level choice.otherwise)}"))
      (setv node (get node.children tallest)))
    (setv [head #* arms] (if node.children
                           (clauses plan node.test choice (fn [branch] (below node (+ level (bool lines)) branch)))
                           ["CASE" f"ELSE {(result node)}"])
          last (if (> (len arms) 1) (case arms head) (.removeprefix (get arms 0) "ELSE ")))
    (if lines (case [#* lines f"ELSE {last}"]) last))
  (setv guard (unreadable plan plan.model.tested)
        reason (if (is plan.dialect SQLITE) "not of the column's type" "needs SET time_zone = '+00:00'")
        text (subtree plan.model.root 1 (if guard [f"WHEN {guard} THEN NULL  -- {reason}"] [])))
  (if (.startswith text "CASE") text (+ text "\n")))


;;; A shared row's answers: the sum of the leaves', each times the row's share in it

(defn #^ str test-value [#^ Plan plan #^ Node node]
  "The number of a row's branch or, if it is shared between two, its share in the second."
  (setv model plan.model  dialect plan.dialect
        test node.test)
  (defn #^ str factor [#^ Surrogate each]
    (chosen plan each.test (Choice (lfor arm (. (choice-of model each.test) arms) :if (>= arm.branch 0) arm) SHARED)
            (fn [branch] (if (< branch 0) "1" (numeral dialect (get each.factors branch))))))
  (defn #^ str value [#^ int branch]
    (cond
      (or (!= branch SHARED) (> test.arity 2)) (str branch)
      test.odds (.format "1 - 1 / (1 + {})" (.join "\n  * " [(+ (double dialect test.odds) dialect.cast)
                                                             #* (map factor test.surrogates)]))
      True (+ (double dialect (get (ways node SHARED model.epsilon) 1 1)) dialect.cast)))
  (chosen plan test (get plan.tests node) value))

(defn #^ str weighted-sum [#^ Plan plan #^ "dict[Node, str]" names #^ Node node #^ int place]
  "The figure at `place` for a row that gets to `node`. `names` stand for the tests' values."
  (when (not node.children)
    (return (figure plan node place)))
  (setv name (get names node)
        branches (. plan tests [node] branches)
        weights (dict (if (in SHARED branches) (ways node SHARED plan.model.epsilon) [])))
  (defn #^ str share [#^ int branch]
    (if (and (= node.test.arity 2) (>= branch 0))
      (let [part (if branch name f"(1 - {name})")]
        (if (in NO-BRANCH branches) f"CASE {name} WHEN {NO-BRANCH} THEN 0 ELSE {part} END" part))
      (let [part (if (in branch weights) f" WHEN {SHARED} THEN {(double plan.dialect (get weights branch))}" "")]
        f"CASE {name} WHEN {branch} THEN 1{part} ELSE 0 END")))
  ;; A bracket costs a parser least at the start of a sum, so the tallest branch comes first.
  (setv terms (lfor branch (sorted (- (| branches (set weights)) #{SHARED NO-BRANCH})
                                   :key (fn [each] #((- (get plan.heights (get node.children each))) each)))
                    f"{(weighted-sum plan names (get node.children branch) place)} * {(share branch)}"))
  (when (in NO-BRANCH branches)
    (.append terms f"{(figure plan node place)} * {(share NO-BRANCH)}"))
  (while (> (len terms) MOST-TERMS)
    (setv terms (lfor start (range 0 (len terms) MOST-TERMS) (added (cut terms start (+ start MOST-TERMS))))))
  (added terms))

(defn #^ str added [#^ "list[str]" terms]
  (let [line (.join " + " terms)]
    (+ "(" (if (< (len line) 100) line (.replace (.join "\n+ " terms) "\n" "\n ")) ")")))
