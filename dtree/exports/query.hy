"A tree as one SQL query. A CASE finds a row's leaf, whose answers stand in a table. A shared row gets a sum over that."

(import collections.abc [Callable Iterable]
        decimal [Decimal]
        itertools [count]
        typing [NamedTuple]
        dtree.exports.dialects [BREAK Column DIALECTS Dialect MYSQL SQLITE columns-of double identifier is-unreadable
                                literal meets numeral spellings]
        dtree.exports.tested [Choice check-values choice-of choices consulted ends]
        dtree.model.leaves [risks shows-risks]
        dtree.model.model [Model Visit lineage]
        dtree.model.node [NO-BRANCH Node SHARED Surrogate Test TIE distribution tie-margin]
        dtree.model.predict [ways]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError position])

(setv MOST-LEAVES 20,000  MOST-FIGURES 60,000  MOST-DEPTH 40
      ;; SQLite limits a function's arguments, and PostgreSQL a row's columns and a name's bytes.
      MOST-CLASSES 120  MOST-TESTS 1,600  LONGEST-NAME 63
      ;; Parsers nest only so far: CASEs as a rule, and at the most.
      USUAL-LEVELS 7  MOST-LEVELS 12
      FEW-CLASSES 4
      LINE 110
      KEY "-- t: a row's share in a test's second branch or, of more, its branch. w: its share in a leaf.")

(defclass Plan [NamedTuple]
  "What a query is written from. The tests have `numbers` only if the query shares rows."
  #^ Model model
  #^ Dialect dialect
  #^ "dict[int, Column]" columns
  #^ "dict[Node, Choice]" tests
  #^ "dict[Node, int]" numbers

  (defn [property] #^ "list[str]" figures [self]
    "The leaves' columns for each class's probability, or for the number."
    (lfor place (range (len self.model.root.tally)) f"p{(+ place 1)}"))

  (defn [property] #^ "list[str]" verdicts [self]
    (if self.model.regresses [] ["prediction" "probability"]))

  (defn [property] #^ bool is-packed [self]
    "Whether a leaf's figures are one array."
    (bool (and self.numbers self.dialect.array (> (len self.model.classes) FEW-CLASSES)))))


(defn #^ str sql [#^ Model model #^ str [table "data"] #^ str [dialect "sqlite"] #^ bool [plain False]]
  "A query for the rows of `table`, with their answers. A dot in the name follows a schema."
  (position dialect (list DIALECTS) "dialect")
  (when (or (not (isinstance table str)) (in "" (.split table ".")))
    (raise (DtreeError f"{table !r} cannot be the name of the table; give one such as data or sales.customers")))
  (check-size model.leaves "leaves" MOST-LEAVES "python")
  (setv places (consulted model (not plain))
        spelling (get DIALECTS dialect)
        tests (choices model)
        shares (and (not plain) (any (gfor choice (.values tests) (in SHARED choice.branches))))
        plan (Plan model spelling (columns-of model spelling places) tests
                   (dfor [number node] (enumerate tests 1) :if shares node number)))
  (check-values model places)
  (setv text ((if plain plain-query full-query) plan (.join "." (gfor part (.split table ".") (identifier spelling part)))))
  (when (in "\0" text)
    (raise (DtreeError "SQL cannot hold the NUL character, which a name or a value has; export the tree as python")))
  (.format "-- A decision tree for {}, by method {}, exported by dtree for {}.\n{};\n"
           (shown model.target.name) (shown model.method) dialect (.replace text BREAK "\n")))

(defn #^ None check-size [#^ int size #^ str what #^ int most #^ str [instead "plain SQL, or as python"]]
  (when (> size most)
    (raise (DtreeError f"the tree has {size :,} {what}, and SQL takes at most {most :,}; export it as {instead}"))))

(defn #^ str plain-query [#^ Plan plan #^ str table]
  (setv model plan.model
        visits (ends model plan.tests)
        with-risks (shows-risks model)
        classes (class-literals plan))
  (defn #^ str commented [#^ Node node]
    (let [visit (get visits node)]
      (.format "{}  -- {}" (if classes (get classes (.class-at model visit)) (+ (figure plan (get (distribution node) 0) True) plan.dialect.cast))
               (.join ", " [f"leaf {(get model.numbers node)}" #* (if with-risks (risks model visit) [])]))))
  f"SELECT {(tree-case plan commented)} AS {(own-name model "prediction")}, r.*\nFROM {table} AS r")

(defn #^ str full-query [#^ Plan plan #^ str table]
  (setv [model dialect] #(plan.model plan.dialect)
        leaves (if (= (.lower (cut table 1 -1)) "leaves") "dtree_leaves" "leaves")
        ;; Some databases find a leaf by its position, so no number up to the last may be left out.
        last (max (gfor node (ends model plan.tests) (get model.numbers node)))
        rows (sorted (gfor visit (.visits model) :if (<= 1 (.get model.numbers visit.node 0) last) visit)
                     :key (fn [visit] (get model.numbers visit.node))))
  (check-size (len model.classes) "classes" MOST-CLASSES)
  (check-size (* model.leaves (len model.classes)) "probabilities in its leaves" MOST-FIGURES)
  (.join "\n" [f"WITH {leaves} {(leaf-table plan rows)}\nSELECT"
               (listing (results plan))
               #* (if plan.numbers [KEY] [])
               (.format (if plan.numbers dialect.sharing dialect.source) :table table :leaves leaves
                        :tree (tree-case plan (fn [node] (str (get model.numbers node))))
                        #** (if plan.numbers (sharing plan rows) {}))]))

(defn #^ str leaf-table [#^ Plan plan #^ "list[Visit]" rows]
  "The columns and rows of the table of answers."
  (setv dialect plan.dialect
        classes (class-literals plan))
  (defn #^ str row [#^ int number #^ Visit visit]
    "The first row gives the columns their types, but in SQLite each cell has its own."
    (setv own (lfor chance (distribution visit.node) (figure plan chance (or (= number 1) (is dialect SQLITE))))
          cast (* dialect.cast (= number 1))
          label (if classes (.class-at plan.model visit) 0))
    (.join ", " [(str number) #* (if classes [(get classes label) (+ (get own label) cast)] [])
                 (if plan.is-packed
                   (+ (.format dialect.array (.join "," own)) (and cast f"{cast}[]"))
                   (.join (if (> (len own) FEW-CLASSES) "," ", ") (gfor text own (+ text cast))))]))
  (setv lines (map row (count 1) rows)
        names (.join ", " ["leaf" #* plan.verdicts #* (if plan.is-packed ["p"] plan.figures)]))
  (if (is dialect MYSQL)
    (.format "({}) AS (\n{}\n)" names (listing (gfor line lines f"SELECT {line}") " UNION"))
    (.format "({}) AS (VALUES\n{}\n)" names (listing (gfor line lines f"({line})")))))

(defn #^ "list[str]" results [#^ Plan plan]
  "The columns of the result. Each is the leaf's own or, for a shared row, comes from the sums."
  (setv [model dialect figures verdicts] #(plan.model plan.dialect plan.figures plan.verdicts)
        sums (dfor [number name] (enumerate (+ figures verdicts) 1) name (.format dialect.sum number)))
  ;; SQLite's sums have long names, so its verdict is reached beside them.
  (when (is-not dialect SQLITE)
    (.update sums (zip verdicts (verdict plan (lfor name figures (get sums name))) :strict True)))
  (defn #^ str result [#^ str name #^ str title]
    (cond
      (not plan.numbers) f"l.{name} AS {title}"
      (and plan.is-packed (in name figures)) f"{(get sums name)} AS {title}"
      True f"COALESCE(l.{name}, {(get sums name)}) AS {title}"))
  [#* (map result (or verdicts figures) [(own-name model "prediction") (own-name model "probability")])
   f"{(if plan.numbers dialect.leaf "l.leaf")} AS {(own-name model "leaf")}, r.*"
   #* (map result figures (chance-names plan))])

(defn #^ str own-name [#^ Model model #^ str name]
  (if (in (.lower name) (gfor each [model.target #* model.attributes] (.lower (str each.name)))) f"dtree_{name}" name))

(defn #^ "list[str]" chance-names [#^ Plan plan]
  "P(yes), as `predict` has it; or by number, where some database could not hold the names or keep them apart."
  (setv names (lfor label plan.model.classes (own-name plan.model f"P({label})"))
        fit (and (= (len (set (map str.lower names))) (len names))
                 (all (gfor name names (and (<= (len (.encode name)) LONGEST-NAME) (<= (ord (max name)) 0xffff))))))
  (lfor [number name] (enumerate names 1) (identifier plan.dialect (if fit name (own-name plan.model f"P(class {number})")))))

(defn #^ "list[str]" class-literals [#^ Plan plan]
  (let [mixed (and (> (len (set (map type plan.model.classes))) 1) (is-not plan.dialect SQLITE))]
    (lfor label plan.model.classes (literal plan.dialect (if mixed (str label) label)))))

(defn #^ str figure [#^ Plan plan #^ float number #^ bool typed]
  "A predicted number, or a probability to twelve places."
  (if plan.model.regresses
    (double plan.dialect number)
    ((if typed double numeral) plan.dialect (round number 12))))

(defn #^ str listing [#^ "Iterable[str]" items #^ str [joint ","]]
  (indented (.join f"{joint}\n" items)))

(defn #^ str indented [#^ str text]
  (+ "  " (.replace text "\n" "\n  ")))

(defn #^ str case [#^ str head #^ "list[str]" arms #^ bool [flat False]]
  "On one line if it is `flat`, or is short and has no comment."
  (let [line (.join " " [head #* arms "END"])]
    (if (or flat (and (< (len line) LINE) (not-in "--" line) (= (.count line "CASE") 1)))
      line
      (.join "\n" [head #* (map indented arms) "END"]))))


;;; The tree

(defn #^ "dict[int, str]" conditions [#^ Plan plan #^ Test test #^ Choice choice]
  "The condition of each branch that has arms."
  (setv #^ "dict[int, list[str]]" found {})
  (for [arm choice.arms]
    (.append (.setdefault found arm.branch []) (meets (get plan.columns test.attribute) arm)))
  (dfor [branch each] (.items found) branch (.join " OR " each)))

(defn #^ "tuple[str, dict[int, str]]" clauses [#^ Plan plan #^ Test test #^ Choice choice]
  "The head of a CASE, and what follows WHEN for each branch. Where it can be, the cell is read only once."
  (setv column (get plan.columns test.attribute)
        asked (conditions plan test choice)
        values (dfor arm choice.arms :if (= arm.relation "in") arm.branch (spellings column arm.operand)))
  (cond
    (has-two-sides choice) #(f"CASE {(next (iter (.values asked)))}" (dict (zip asked ["TRUE" "FALSE"] :strict True)))
    (= (len choice.arms) (len values) (sum (map len (.values values))))
      #(f"CASE {column.as-value}" (dfor [branch [only]] (.items values) branch only))
    True #("CASE" asked)))

(defn #^ bool has-two-sides [#^ Choice choice]
  (and (= (lfor arm choice.arms arm.relation) ["<=" ">"]) (= (len (sfor arm choice.arms arm.branch)) 2)))

(defn #^ str unreadable [#^ Plan plan #^ "set[str]" names]
  (.join " OR " (filter None (gfor column (.values plan.columns) :if (in column.attribute.name names)
                                   (is-unreadable column)))))

(defn #^ str tree-case [#^ Plan plan #^ "Callable[[Node], str]" result]
  "The `result` of the node that answers for a row, which may end in a comment; NULL if the row is shared."
  (setv heights (dict.fromkeys plan.model.numbers 0))
  (for [node (reversed plan.tests)]
    (setv (get heights node) (+ 1 (max (gfor child node.children (.get heights child 0))))))
  (defn #^ str below [#^ Node node #^ int level #^ int branch]
    (cond
      (= branch SHARED) (if plan.numbers "" "NULL")
      (= branch NO-BRANCH) (result node)
      True (subtree (get node.children branch) (+ level 1) [])))
  (defn #^ str subtree [#^ Node node #^ int level #^ "list[str]" lines]
    "Where the tree is too tall to nest, the tallest branch carries on in the same CASE."
    (while node.children
      (check-size level "levels of nested CASE" MOST-LEVELS "python")
      (setv choice (get plan.tests node)
            [height tallest] (max (gfor branch choice.branches
                                        #((if (< branch 0) -1 (get heights (get node.children branch))) branch))))
      (if (and plan.numbers plan.dialect.branch)
        (setv name (.format plan.dialect.branch (get plan.numbers node))
              otherwise SHARED
              [head whens] #(f"CASE {name}" (dfor branch (sorted (- choice.branches #{SHARED})) branch (str branch)))
              asked (dfor branch whens branch f"{name} = {branch}"))
        (setv otherwise choice.otherwise
              [head whens] (clauses plan node.test choice)
              asked (conditions plan node.test choice)))
      (when (or (< height 0) (and whens (or (= height 0) (< (+ level height) USUAL-LEVELS))))
        (break))
      (.extend lines (gfor [branch text] (.items asked) :if (!= branch tallest)
                           (when-then text (below node level branch))))
      (when (in tallest asked)
        (.append lines (when-then f"({(get asked tallest)}) IS NOT TRUE" (below node level otherwise))))
      (setv node (get node.children tallest)))
    (setv last (if node.children
                 (chosen head whens otherwise (fn [branch] (below node (+ level (bool lines)) branch)))
                 (result node)))
    (if lines (case "CASE" [#* lines f"ELSE {last}"]) last))
  (setv guard (if (and plan.numbers plan.dialect.branch) "" (unreadable plan plan.model.tested))
        reason (if (is plan.dialect SQLITE) "not of the column's type" "needs SET time_zone = '+00:00'")
        text (subtree plan.model.root 1 (if guard [f"WHEN {guard} THEN NULL  -- {reason}"] [])))
  (if (.startswith text "CASE") text (+ text "\n")))

(defn #^ str chosen
  [#^ str head #^ "dict[int, str]" whens #^ int otherwise #^ "Callable[[int], str]" result #^ bool [flat False]]
  (setv last (result otherwise)
        arms (lfor [branch text] (.items whens) (when-then text (result branch))))
  (if arms (case head (+ arms (* [f"ELSE {last}"] (bool last))) flat) (or last "NULL")))

(defn #^ str when-then [#^ str condition #^ str result]
  f"WHEN {condition} THEN {(or result "NULL")}")


;;; A shared row

(defn #^ "dict[str, str]" sharing [#^ Plan plan #^ "list[Visit]" rows]
  "The parts of a dialect's `sharing`."
  (setv [model dialect figures packed] #(plan.model plan.dialect plan.figures plan.is-packed)
        ;; Shares can add up to a hair over 1.
        certain (and model.classes (> (max (gfor visit rows (max (distribution visit.node)))) (- 1 TIE)))
        capped (. (if certain f"{dialect.least}({{}}, 1)" "{}") format)
        ;; Few rows are shared, so short text counts for more than speed.
        brief (._replace plan :columns (dfor [place column] (.items plan.columns) place (._replace column :is-brief True))))
  (check-size model.depth "levels, and shares rows" MOST-DEPTH)
  (check-size (len plan.numbers) "tests, and shares rows" MOST-TESTS)
  (defn #^ str declared [#^ str letter #^ int size]
    (.join ", " (gfor place (range size) f"{letter}{(+ place 1)} DOUBLE PATH '$[{place}]'")))
  {"branches" (listing (gfor [node number] (.items plan.numbers) f"{(branch-taken plan node)} AS b{number}"))
   "tests" (listing (gfor [node number] (.items plan.numbers) (.format dialect.defined number (test-value brief node))))
   "shares" (listing (gfor [number visit] (enumerate rows 1) (.format dialect.share number (leaf-share plan visit))))
   "sums" (.join ", " (gfor [number name] (enumerate figures 1)
                            (+ (capped (.format dialect.term (if packed f"p[{number}]" name)))
                               (* f" {name}" (is dialect SQLITE)))))
   "list_sum" (capped (.format "LIST_SUM([w[e.leaf] * {}[c] FOR e IN ends])" (if packed "e.p" f"[e.{(.join ", e." figures)}]")))
   "end" (str (+ (len figures) 1))  "known" (if packed "l.p" "NULL")
   "answers" (.join ", " (+ figures (verdict plan figures)))
   #** (dfor [part names] [#("tested" model.tested) #("stand_ins" model.stand-ins) #("all" (| model.tested model.stand-ins))]
             :setv guard (unreadable plan names)
             f"{part}_readable" (and guard f"\nWHERE ({guard}) IS NOT TRUE"))
   "test_columns" (declared "t" (len plan.numbers))  "sum_columns" (declared "p" (len figures))})

(defn #^ str branch-taken [#^ Plan plan #^ Node node]
  "The number of a row's branch, or NULL if it is shared."
  (setv choice (get plan.tests node))
  (if (and (has-two-sides choice) (= (lfor arm choice.arms arm.branch) [0 1]))
    (let [flag (.format plan.dialect.flag (get (conditions plan node.test choice) 1))]
      (if (= choice.otherwise SHARED) flag f"COALESCE({flag}, {choice.otherwise})"))
    (chosen #* (clauses plan node.test choice) choice.otherwise (fn [branch] (if (= branch SHARED) "" (str branch))) True)))

(defn #^ str test-value [#^ Plan plan #^ Node node]
  "A row's branch; else its share in the second of two, or SHARED among more."
  (setv [dialect test] #(plan.dialect node.test)
        known (or (.format dialect.branch (get plan.numbers node)) (branch-taken plan node)))
  (when (not-in SHARED (. plan tests [node] branches))
    (return known))
  (.format "COALESCE({}, {})" known
           (cond
             (> test.arity 2) SHARED
             test.odds (.format "1 - 1 / (1 + {})" (.join "\n * " [(+ (double dialect test.odds) dialect.cast)
                                                                   #* (gfor each test.surrogates (factor plan each))]))
             True (+ (double dialect (get (ways node SHARED plan.model.epsilon) 1 1)) dialect.cast))))

(defn #^ str factor [#^ Plan plan #^ Surrogate surrogate]
  "What `surrogate` multiplies a row's odds by."
  (setv [test factors] surrogate
        sides (Choice (lfor arm (. (choice-of plan.model test) arms) :if (>= arm.branch 0) arm) SHARED)
        [[less _] [more side]] (sorted (zip factors [0 1] :strict True)))
  (if (has-two-sides sides)
    (.format "COALESCE({} + {} * {}, 1)" (numeral plan.dialect less)
             (numeral plan.dialect (float (- (Decimal (str more)) (Decimal (str less)))))
             (.format plan.dialect.flag (get (conditions plan test sides) side)))
    (chosen #* (clauses plan test sides) SHARED
            (fn [branch] (if (< branch 0) "1" (numeral plan.dialect (get factors branch)))) True)))

(defn #^ str leaf-share [#^ Plan plan #^ Visit end]
  "How much of a row ends at `end`: the product of its shares on the way."
  (defn #^ str share [#^ Node node #^ int branch]
    (setv name (.format plan.dialect.test (get plan.numbers node))
          branches (. plan tests [node] branches)
          weights (dict (if (in SHARED branches) (ways node SHARED plan.model.epsilon) [])))
    (if (and (= node.test.arity 2) (>= branch 0))
      (let [part (if branch name f"(1 - {name})")]
        (if (in NO-BRANCH branches) f"CASE {name} WHEN {NO-BRANCH} THEN 0 ELSE {part} END" part))
      (let [part (if (in branch weights) f" WHEN {SHARED} THEN {(double plan.dialect (get weights branch))}" "")]
        f"CASE {name} WHEN {branch} THEN 1{part} ELSE 0 END")))
  (.join " * " [#* (gfor visit (lineage end) :if visit.parent (share visit.parent.node visit.branch))
                #* (if end.node.children [(share end.node NO-BRANCH)] [])]))

(defn #^ "list[str]" verdict [#^ Plan plan #^ "list[str]" chances]
  "The class of least expected cost, and its probability; nothing for a number. A later class needs a clear lead."
  (setv [model dialect] #(plan.model plan.dialect)
        classes (class-literals plan)
        worth (lfor label model.preference
                    (+ (get chances label) (if model.costs f" * {(double dialect (get model.costs label))}" "")))
        margin (numeral dialect (tie-margin (min model.costs :default 1.0) model.epsilon)))
  (defn #^ str greatest [#^ "list[str]" terms]
    (if (= (len terms) 1) (get terms 0) f"{dialect.greatest}({(.join "," terms)})"))
  (defn #^ str best [#^ "list[str]" results]
    (case "CASE" (lfor [place label] (enumerate model.preference)
                       :setv later (cut worth (+ place 1) None)
                       (.format "WHEN {} >= {} THEN {}" (get worth place) (if later f"{(greatest later)} - {margin}" 0)
                                (get results label)))))
  (cond
    (not classes) []
    model.costs [(best classes) (best chances)]
    (and dialect.winner (> (len classes) FEW-CLASSES) (= worth chances))
      [(.format dialect.winner :classes (.join "," classes) :margin margin :top (greatest chances)
                :pairs (.join "," (map (. "({},{})" format) classes chances)))
       (or dialect.top (greatest chances))]
    True [(best classes) (greatest chances)]))
