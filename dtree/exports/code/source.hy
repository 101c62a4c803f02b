"A tree as a module that needs only Python's standard library, or only Hy."

(import collections.abc [Callable]
        datetime [date datetime time timedelta]
        typing [NamedTuple]
        dtree.data.dataset [NA-WORDS PLAIN TRUTHS Value truth-codes]
        dtree.exports.code.runtime [as-python definitions imports]
        dtree.exports.tested [Arm Choice check-values choice-of choices consulted ends marks]
        dtree.model.model [Model]
        dtree.model.node [NO-BRANCH Node SHARED Test distribution tie-margin]
        dtree.model.predict [ways]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError])


(defclass Code [str]
  "Source text, which is not to be quoted.")

(defclass Syntax [NamedTuple]
  "A language's patterns."
  ;; What it makes of Hy's source.
  #^ "Callable[[str], str]" from-hy
  #^ str docstring
  #^ str comment
  #^ str constant
  ;; What stands between a collection's items, and between a key and its value.
  #^ str comma
  #^ str colon
  #^ str cell
  #^ str call
  ;; The cell {0} and an operand {1} under each of an arm's relations, and "=".
  #^ "dict[str, str]" relations
  ;; A test's name, arms and last result; and an arm's condition and result.
  #^ str function
  #^ str arm)

(setv ;; Hy compiles some hundreds of tests a second.
      MOST-HY-NODES 10,000
      ABOUT "A decision tree, exported by dtree. Call predict with a dict of a row's cells, by column."
      PYTHON (Syntax as-python :docstring "\"\"\"{}\"\"\"" :comment "# {}" :constant "{} = {}" :comma ", " :colon ": "
                     :cell "row[{}]" :call "{}({})"
                     :relations {"<=" "{0} <= {1}"  ">" "{0} > {1}"  "=" "{0} == {1}"  "in" "{0} in {1}"
                                 "known" "{0} is not UNKNOWN"  "unknown" "{0} is UNKNOWN"}
                     :function "def {}(row):\n{}    return {}\n" :arm "    if {}:\n        return {}\n")
      HY (Syntax str :docstring "\"{}\"" :comment ";; {}" :constant "(setv {} {})" :comma " " :colon " "
                 :cell "(get row {})" :call "({} {})"
                 :relations {"<=" "(<= {0} {1})"  ">" "(> {0} {1})"  "=" "(= {0} {1})"  "in" "(in {0} {1})"
                             "known" "(is-not {0} UNKNOWN)"  "unknown" "(is {0} UNKNOWN)"}
                 :function "(defn {} [row]\n{}  {})" :arm "  (when {}\n    (return {}))\n"))


(defn #^ str python-module [#^ Model model]
  (source model PYTHON))

(defn #^ str hy-module [#^ Model model]
  (when (> (len model.numbers) MOST-HY-NODES)
    (raise (DtreeError (+ f"the tree has {(len model.numbers) :,} nodes, and Hy is too slow to compile more than "
                          f"{MOST-HY-NODES :,}; export it as python, which Hy can import"))))
  (source model HY))

(defn #^ str source [#^ Model model #^ Syntax syntax]
  (setv columns (consulted model)
        tests (choices model)
        has-times (any (gfor place columns (not-in (. model attributes [place] kind) ["number" "ordered"])))
        leaves (dfor [node visit] (.items (ends model tests))
                     (name-of model node True)
                     (call syntax "Leaf" (get model.numbers node) (.label model visit)
                           #* (if model.regresses [] [(distribution node)]))))
  (check-values model columns)
  (.join "\n\n" [(.format syntax.docstring ABOUT)
                 (syntax.from-hy (imports model.regresses has-times))
                 (constants syntax "Each node gives the next node, a leaf, or several of those with the row's share in each."
                            :METHOD model.method :TARGET model.target.name)
                 #* (gfor [node choice] (.items tests) (function model syntax node choice))
                 (constants syntax "Where rows end, and where they start." #** leaves :ROOT (name-of model model.root))
                 #* (if model.regresses [] [(class-tables model syntax)])
                 (column-tables model columns syntax)
                 (+ (syntax.from-hy (definitions model.regresses has-times)) "\n")]))

(defn #^ Code name-of [#^ Model model #^ Node node #^ bool [answers False]]
  (Code (+ (if (and node.children (not answers)) "node_" "leaf_") (str (get model.numbers node)))))

(defn #^ str function [#^ Model model #^ Syntax syntax #^ Node node #^ Choice choice]
  (defn #^ Code child [#^ int branch]
    (name-of model (get node.children branch)))
  (defn #^ object result [#^ int branch]
    (cond
      (= branch NO-BRANCH) (name-of model node True)
      (!= branch SHARED) (child branch)
      node.test.odds (call syntax "by_odds" (child 0) (child 1) node.test.odds
                           #* (gfor [other factors] node.test.surrogates
                                    arm (. (choice-of model other) arms)
                                    :if (>= arm.branch 0)
                                    (Code (+ "\n" (* " " 8)
                                             (literal [(meets model syntax other arm) (get factors arm.branch)] syntax)))))
      True (lfor [each share] (ways node SHARED model.epsilon) [(child each) share])))
  (.replace (.format syntax.function (name-of model node)
                     (.join "" (gfor arm choice.arms (.format syntax.arm (meets model syntax node.test arm)
                                                              (literal (result arm.branch) syntax))))
                     (literal (result choice.otherwise) syntax))
            " \n" "\n"))

(defn #^ Code meets [#^ Model model #^ Syntax syntax #^ Test test #^ Arm arm]
  (let [lone (and (= arm.relation "in") (= (len arm.operand) 1))]
    (Code (.format (get syntax.relations (if lone "=" arm.relation))
                   (.format syntax.cell (literal (. model attributes [test.attribute] name) syntax))
                   (literal (if lone (get arm.operand 0) arm.operand) syntax)))))


(defn #^ str constants [#^ Syntax syntax #^ str comment #^ object #** values]
  (.join "\n" [(.format syntax.comment comment)
               #* (gfor [name value] (.items values) (.format syntax.constant name (literal value syntax)))]))

(defn #^ str class-tables [#^ Model model #^ Syntax syntax]
  (constants syntax "The classes; what it costs to miss each, in the order that breaks ties; and how near a tie is."
             :CLASSES model.classes
             :COSTS (dfor label model.preference  (get model.target.known label) (if model.costs (get model.costs label) 1))
             :MARGIN (tie-margin 1.0 model.epsilon)))

(defn #^ str column-tables [#^ Model model #^ "dict[int, list[Value]]" places #^ Syntax syntax]
  (setv columns (dfor [place values] (.items places) (get model.attributes place) values))
  (.join "\n"
    [(constants syntax "Each column's type or values; those that have an order, or are booleans; and how cells are spelled."
                :COLUMNS (dfor [attribute values] (.items columns)
                               attribute.name (if (and attribute.continuous (not values)) attribute.kind values))
                :ORDERED (lfor attribute columns :if attribute.levels attribute.name)
                :BOOLEANS (dfor attribute columns
                                :setv codes (truth-codes attribute.known model.reading)
                                :if codes
                                attribute.name (dfor [meaning code] (.items codes) meaning (get attribute.known code)))
                ;; A model of version 1 takes only true and false for booleans.
                :TRUTHS (if (> model.reading.rules 1) TRUTHS {})
                :NUMERAL PLAIN.pattern)
     (constants syntax "What means unknown: MARKS in any column, and GAPS unless training had them as values."
                :MARKS (marks model) :GAPS (.join " " (sorted NA-WORDS)))]))


(defn #^ Code call [#^ Syntax syntax #^ str name #^ object #* arguments]
  (Code (.format syntax.call name (.join syntax.comma (gfor argument arguments (literal argument syntax))))))

(defn #^ str literal [#^ object value #^ Syntax syntax]
  (match value
    (Code) (str value)
    (str) (+ "\"" (shown (.replace (.replace value "\\" "\\\\") "\"" "\\\"")) "\"")
    (list) (+ "[" (.join syntax.comma (gfor item value (literal item syntax))) "]")
    (dict) (+ "{" (.join syntax.comma (gfor pair (.items value)
                                            (.join syntax.colon (gfor part pair (literal part syntax))))) "}")
    (float) (repr (float value))
    (| (datetime) (date) (time)) (call syntax f"{(. (type value) __name__)}.fromisoformat" (str value))
    (timedelta) (call syntax "timedelta" value.days value.seconds value.microseconds)
    _ (str value)))
