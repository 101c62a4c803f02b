"The query. A CASE finds each row's leaf, which gives its answers. A row that is shared gets a sum over the leaves."

(import collections.abc [Callable]
        functools [partial]
        dtree.exports.sql.columns [columns-of]
        dtree.exports.sql.dialects [BREAK DIALECTS DUCKDB POSTGRESQL SQLITE double identifier literal numeral]
        dtree.exports.sql.tree [Plan case check-size figure indented test-value tree-case unreadable weighted-sum]
        dtree.exports.tested [check-values choices consulted ends]
        dtree.model.leaves [answer risks shows-risks]
        dtree.model.model [Model Visit]
        dtree.model.node [Node SHARED tie-margin]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError position])

(setv MOST-LEAVES 20,000
      MOST-FIGURES 60,000
      ;; SQLite limits a function's arguments, the columns of a result and nested brackets; PostgreSQL, a name's bytes.
      MOST-CLASSES 120
      MOST-TESTS 2,000
      MOST-DEPTH 40
      LONGEST-NAME 63)


(defn #^ str sql [#^ Model model #^ str [table "data"] #^ str [dialect "sqlite"] #^ bool [plain False]]
  "A query for the rows of `table`, with their answers. A dot in the name follows a schema."
  (position dialect (list DIALECTS) "dialect")
  (when (or (not (isinstance table str)) (in "" (.split table ".")))
    (raise (DtreeError f"{table !r} cannot be the name of the table; give one such as data or sales.customers")))
  (check-size model.leaves "leaves" MOST-LEAVES "python")
  (setv places (consulted model (not plain))
        spelling (get DIALECTS dialect)
        plan (Plan model spelling (columns-of model spelling places) (choices model) (dict.fromkeys model.numbers 0)))
  (check-values model places)
  (for [node (reversed plan.tests)]
    (setv (get plan.heights node) (+ 1 (max (gfor child node.children (.get plan.heights child 0))))))
  (setv text (query plan (.join "." (gfor part (.split table ".") (identifier spelling part))) plain))
  (when (in "\0" text)
    (raise (DtreeError "SQL cannot hold the NUL character, which a name or a value has; export the tree as python")))
  (.format "-- A decision tree for {}, by method {}, exported by dtree for {}.\n{};\n"
           (shown model.target.name) (shown model.method) dialect (.replace text BREAK "\n")))

(defn #^ str query [#^ Plan plan #^ str table #^ bool plain]
  (setv model plan.model  dialect plan.dialect
        visits (ends model plan.tests)
        with-risks (shows-risks model)
        mixed (and (> (len (set (map type model.classes))) 1) (is-not dialect SQLITE))
        classes (lfor label model.classes (literal dialect (if mixed (str label) label)))
        cast (if classes "" dialect.cast)
        leaf (own-name model "leaf")
        found f"{dialect.holder}.{leaf}")
  (defn #^ str predicted [#^ Visit visit]
    (if classes (get classes (.class-at model visit)) (figure plan visit.node 0)))
  (defn #^ str chance [#^ int place #^ Visit visit]
    (figure plan visit.node place))
  (defn #^ str commented [#^ Node node]
    (let [visit (get visits node)]
      (.format "{}  -- {}" (if plain (+ (predicted visit) cast) (get model.numbers node))
               (.join ", " [(answer model visit) #* (if with-risks (risks model visit) [])]))))
  (when plain
    (return (.format "SELECT {} AS {}, r.*\nFROM {} AS r" (tree-case plan commented "NULL")
                     (own-name model "prediction") table)))
  (check-size (len classes) "classes" MOST-CLASSES)
  (check-size (* model.leaves (len classes)) "probabilities in its leaves" MOST-FIGURES)
  (setv shares (any (gfor choice (.values plan.tests) (in SHARED choice.branches)))
        ;; Of two classes, the first has what the second leaves.
        summed (range (= (len classes) 2) (len model.root.tally))
        totals (lfor number (range (len summed)) (.format dialect.total (+ number 1)))
        chances (if summed.start [f"(1 - {(get totals 0)})" #* totals] totals))
  (defn #^ str column [#^ str name #^ "Callable[[Visit], str]" result #^ str shared #^ str [cast dialect.cast]]
    (let [results (dfor [node visit] (.items visits) (get model.numbers node) (result visit))]
      f"{(by-leaf plan found results (if shares shared "NULL") cast)} AS {name}"))
  (setv selected [(column (own-name model "prediction") predicted
                          (if classes (best plan chances classes) (get chances 0)) cast)
                  #* (if classes
                       [(column (own-name model "probability")
                                (fn [visit] (chance (.class-at model visit) visit))
                                (if model.costs (best plan chances chances) (greatest plan chances)))]
                       [])
                  (if (= dialect.holder "r") "r.*" f"{found}, r.*")
                  #* (gfor [place name] (enumerate (chance-names model))
                           (column (identifier dialect name) (partial chance place) (get chances place)))])
  (.join "\n" ["SELECT" (indented (.join ",\n" selected))
               (+ "FROM " (.format dialect.source :table table :leaf leaf :tree (tree-case plan commented "0")))
               #* (if shares [(sharing plan summed found)] [])]))

(defn #^ str own-name [#^ Model model #^ str name]
  (if (in (.lower name) (gfor each [model.target #* model.attributes] (.lower (str each.name)))) f"dtree_{name}" name))

(defn #^ "list[str]" chance-names [#^ Model model]
  "P(yes), as `predict` has it; or by number, where some database could not hold the names or keep them apart."
  (let [names (lfor label model.classes (own-name model f"P({label})"))]
    (if (and (= (len (set (map str.lower names))) (len names))
             (all (gfor name names (and (<= (len (.encode name)) LONGEST-NAME) (<= (ord (max name)) 0xffff)))))
      names
      (lfor number (range (len names)) (own-name model f"P(class {(+ number 1)})")))))

(defn #^ str by-leaf [#^ Plan plan #^ str leaf #^ "dict[int, str]" results #^ str shared #^ str cast]
  "The one of `results` that has the number `leaf`, or `shared` for 0."
  (if (in plan.dialect [DUCKDB POSTGRESQL])
    (.format "COALESCE((ARRAY[{}]{})[{}],\n{})"
             (.lstrip (indented (filled (lfor number (range (max results)) (.get results (+ number 1) "NULL")) ",")))
             (and cast f"{cast}[]") leaf (indented shared))
    (case [(filled (lfor [number text] (.items results) f"WHEN {number} THEN {text}") "") f"WHEN 0 THEN {shared}"]
          f"CASE {leaf}")))

(defn #^ str filled [#^ "list[str]" parts #^ str comma]
  "`parts`, as many to a line as fit."
  (let [size (max 1 (// 120 (+ 2 (max (map len parts)))))]
    (.join f"{comma}\n" (gfor start (range 0 (len parts) size) (.join f"{comma} " (cut parts start (+ start size)))))))

(defn #^ str sharing [#^ Plan plan #^ range places #^ str leaf]
  "What gives a shared row the figures at `places` of a node's distribution."
  (setv model plan.model  dialect plan.dialect
        names (dfor [number node] (enumerate plan.tests 1) node (.format dialect.test number))
        least (if (is dialect SQLITE) "MIN" "LEAST")
        guard (unreadable plan model.stand-ins))
  (check-size (get plan.heights model.root) "levels, and shares rows" MOST-DEPTH)
  (check-size (len names) "tests, and shares rows" MOST-TESTS)
  (defn #^ str declared [#^ str letter #^ int size]
    (filled (lfor place (range size) f"{letter}{(+ place 1)} DOUBLE PATH '$[{place}]'") ","))
  (.format (+ "-- Only for a shared row (leaf 0). Each t is its branch at a test or, of two, its share in the second.\n"
              dialect.sharing)
           :wanted (+ f"{leaf} = 0" (if guard f" AND ({guard}) IS NOT TRUE" ""))
           :tests (indented (.join ",\n" (gfor [number node] (enumerate plan.tests 1)
                                               (.format dialect.defined number (test-value plan node)))))
           :sums (indented (.join ",\n" (gfor place places
                                              :setv text (+ (weighted-sum plan names model.root place) dialect.cast)
                                              (if model.regresses text f"{least}({text}, 1)"))))
           :test-columns (declared "t" (len names)) :sum-columns (declared "p" (len places))))

(defn #^ str greatest [#^ Plan plan #^ "list[str]" terms]
  (if (= (len terms) 1) (get terms 0) f"{(if (is plan.dialect SQLITE) "MAX" "GREATEST")}({(.join ", " terms)})"))

(defn #^ str best [#^ Plan plan #^ "list[str]" chances #^ "list[str]" results]
  "The one of `results` for the class of least expected cost. A later class needs a clear lead."
  (setv model plan.model  dialect plan.dialect
        worth (lfor label model.preference
                    (+ (get chances label) (if model.costs f" * {(double dialect (get model.costs label))}" "")))
        margin (numeral dialect (tie-margin (min model.costs :default 1.0) model.epsilon)))
  (case (lfor [place label] (enumerate model.preference)
              :setv later (cut worth (+ place 1) None)
              (.format "WHEN {} >= {} THEN {}" (get worth place) (if later f"{(greatest plan later)} - {margin}" 0)
                       (get results label)))))
