"A tree as a module that needs only Python's standard library, or only Hy."

(import collections.abc [Callable Iterator Sequence]
        datetime [date datetime time timedelta]
        math [inf]
        typing [NamedTuple]
        dtree.data.dataset [Attribute NA-WORDS PLAIN Reading TRUTHS Value truth-codes]
        dtree.data.kinds [cut-value]
        dtree.exports.code.runtime [as-python definitions imports]
        dtree.exports.tested [check-values marks members sections takes-any-known tested-codes]
        dtree.model.conditions [Condition Rule]
        dtree.model.model [Model]
        dtree.model.node [distribution tie-margin]
        dtree.model.store [needed]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError])


(defclass Syntax [NamedTuple]
  "A language's patterns."
  ;; What it makes of Hy's source, and the module's layout.
  #^ "Callable[[str], str]" from-hy
  #^ str module
  ;; A comment, and a constant's name and value.
  #^ str comment
  #^ str constant
  ;; What stands between a collection's items, and between a key and its value.
  #^ str comma
  #^ str colon
  ;; A step of indentation, the table of columns, and a line of it.
  #^ str step
  #^ str table
  #^ str line
  #^ str cell
  #^ str call
  ;; A comparison: its left side, its operator and its right side.
  #^ str relation
  ;; The operators that are spelled otherwise than in Python.
  #^ "dict[str, str]" operators
  ;; Several conditions together, and what stands between them.
  #^ str conjunction
  #^ str conjoiner
  ;; A rule's condition and body; and the body that gives a leaf.
  #^ str rule
  #^ str leaf)

(setv ;; Hy compiles some hundreds of rules a second.
      MOST-HY-NODES 10,000
      ABOUT "A decision tree, exported by dtree. Call predict with a dict of a row's cells, by column."
      ABOUT-RULES "An unknown cell passes any comparison, and the leaf ends with the share of the row that then gets there."
      PYTHON (Syntax :from-hy as-python
                     :module (+ f"\"\"\"{ABOUT}\"\"\"\n\n{{imports}}\n\n{{names}}\n\n\n"
                                f"def rules(row):\n    \"\"\"{ABOUT-RULES}\"\"\"\n{{rules}}\n\n\n"
                                "{tables}\n\n{definitions}\n")
                     :comment "# {}" :constant "{} = {}" :comma ", " :colon ": " :step "    "
                     :table "{{{}\n}}" :line "\n    {}," :cell "row[{}]" :call "{}({})"
                     :relation "{0} {1} {2}" :operators {} :conjunction "{}" :conjoiner " and "
                     :rule "if {}:\n{}" :leaf "yield Leaf({})")
      HY (Syntax :from-hy str
                 :module (+ f"\"{ABOUT}\"\n\n{{imports}}\n\n{{names}}\n\n\n"
                            f"(defn rules [row]\n  \"{ABOUT-RULES}\"\n{{rules}}\n  None)\n\n\n"
                            "{tables}\n\n{definitions}\n")
                 :comment ";; {}" :constant "(setv {} {})" :comma " " :colon " " :step "  "
                 :table "{{{}}}" :line "\n  {}" :cell "(get row {})" :call "({} {})"
                 :relation "({1} {0} {2})" :operators {"==" "="  "is not" "is-not"  "not in" "not-in"}
                 :conjunction "(and {})" :conjoiner " " :rule "(when {}\n{})" :leaf "(yield (Leaf {}))"))


(defn #^ str python-module [#^ Model model]
  (source model PYTHON))

(defn #^ str hy-module [#^ Model model]
  (when (> (len model.numbers) MOST-HY-NODES)
    (raise (DtreeError (+ f"the tree has {(len model.numbers) :,} nodes, and Hy is too slow to compile more than "
                          f"{MOST-HY-NODES :,}; export it as python, which Hy can import"))))
  (source model HY))

(defn #^ str source [#^ Model model #^ Syntax syntax]
  (check-values model)
  (setv columns (dfor [place codes] (.items (tested-codes model))
                      :setv attribute (get model.attributes place)
                      attribute (column-entry attribute codes model.reading))
        has-times (any (gfor attribute columns (not-in attribute.kind ["number" "ordered"]))))
  (.format syntax.module
           :imports (syntax.from-hy (imports has-times))
           :names (constants syntax None :METHOD model.method :TARGET model.target.name)
           :rules (.join "\n" (statements model (sections model) {} syntax 1))
           :tables (.join "\n" [#* (if model.regresses [] [(class-tables model syntax)])
                                #* (column-tables model columns syntax)])
           :definitions (syntax.from-hy (definitions model.regresses has-times))))

(defn #^ "list[Value] | str" column-entry [#^ Attribute attribute #^ "set[int]" codes #^ Reading reading]
  "A column's levels, its kind, or those of its values that a saved model keeps."
  (if attribute.continuous
    (or (list attribute.levels) attribute.kind)
    (members attribute (Condition :values (frozenset (needed attribute codes reading))))))

(defn #^ str constants [#^ Syntax syntax #^ "str | None" comment #^ object #** values]
  (.join "\n" [#* (if comment [(.format syntax.comment comment)] [])
               #* (gfor [name value] (.items values) (.format syntax.constant name (literal value syntax)))]))

(defn #^ str class-tables [#^ Model model #^ Syntax syntax]
  (constants syntax "The classes; what it costs to miss each, in the order that breaks ties; and how near a tie is."
             :CLASSES model.classes
             :COSTS (dfor label model.preference  (get model.target.known label) (if model.costs (get model.costs label) 1))
             :MARGIN (tie-margin 1.0 model.epsilon)))

(defn #^ "list[str]" column-tables [#^ Model model #^ "dict[Attribute, list[Value] | str]" columns #^ Syntax syntax]
  (setv lines (gfor [attribute entry] (.items columns) (.format syntax.line (pair attribute.name entry syntax))))
  [(.format syntax.comment "Each tested column's type or values.")
   (.format syntax.constant "COLUMNS" (.format syntax.table (.join "" lines)))
   (constants syntax "The columns whose values have an order, those of booleans, and how booleans and numbers are spelled."
              :ORDERED (lfor attribute columns :if attribute.levels attribute.name)
              :BOOLEANS (dfor attribute columns
                              :setv codes (truth-codes attribute.known model.reading)
                              :if codes
                              attribute.name (dfor [meaning code] (.items codes) meaning (get attribute.known code)))
              ;; A model of version 1 takes only true and false for booleans.
              :TRUTHS (if (> model.reading.rules 1) TRUTHS {})
              :NUMERAL PLAIN.pattern)
   (constants syntax "What means unknown: MARKS in any column, and GAPS unless training had them as values."
              :MARKS (marks model (Attribute "")) :GAPS (.join " " (sorted NA-WORDS)))])


(defn #^ "Iterator[str]" statements
  [#^ Model model #^ "Sequence[Rule]" found #^ "dict[str, float]" above #^ Syntax syntax #^ int depth]
  "A statement for each rule. `above` has the shares of unknown values on the way here."
  (for [rule (sorted found :key (fn [each] each.is-fallback))]
    (setv named (lfor [place condition] (.items rule.conditions) #((get model.attributes place) condition))
          shares (| above (dfor [attribute condition] named
                                attribute.name (* (.get above attribute.name 1.0) condition.share)))
          tests (lfor [attribute condition] named  test (relations attribute condition syntax)  test)
          body (if rule.inside
                 (.join "\n" (statements model rule.inside shares syntax (+ depth 1)))
                 (+ (* syntax.step (+ depth (bool tests))) (leaf model rule shares syntax))))
    (yield (match tests
             [] body
             [test] (+ (* syntax.step depth) (.format syntax.rule test body))
             _ (+ (* syntax.step depth)
                  (.format syntax.rule (.format syntax.conjunction (.join syntax.conjoiner tests)) body))))))

(defn #^ str leaf [#^ Model model #^ Rule rule #^ "dict[str, float]" shares #^ Syntax syntax]
  (let [node rule.visit.node
        parts [(get model.numbers node) (.label model rule.visit)
               #* (if model.regresses [] [(distribution node)]) shares]]
    (.format syntax.leaf (.join syntax.comma (gfor part parts (literal part syntax))))))

(defn #^ "list[str]" relations [#^ Attribute attribute #^ Condition condition #^ Syntax syntax]
  "The comparisons that make up `condition`."
  (defn #^ str related [#^ str operator #^ str other]
    (.format syntax.relation (.format syntax.cell (literal attribute.name syntax))
             (.get syntax.operators operator operator) other))
  (let [values (members attribute condition)]
    (cond
      (not condition.known) [(related "is" "UNKNOWN")]
      (takes-any-known condition) [(related "is not" "UNKNOWN")]
      (and attribute.continuous (not attribute.levels))
        (lfor [operator threshold] [#(">" condition.low) #("<=" condition.high)]  :if (< (abs threshold) inf)
              (related operator (literal (cut-value attribute threshold) syntax)))
      condition.others [(related "not in" (literal values syntax))]
      (= (len values) 1) [(related "==" (literal (get values 0) syntax))]
      ;; An unknown value is in any list but an empty one.
      True [(related "in" (literal (or values ["?"]) syntax))])))


(defn #^ str literal [#^ object value #^ Syntax syntax]
  (defn #^ str call [#^ str name #^ object #* arguments]
    (.format syntax.call name (.join syntax.comma (gfor argument arguments (literal argument syntax)))))
  (match value
    (str) (+ "\"" (shown (.replace (.replace value "\\" "\\\\") "\"" "\\\"")) "\"")
    (list) (+ "[" (.join syntax.comma (gfor item value (literal item syntax))) "]")
    (dict) (+ "{" (.join syntax.comma (gfor [key item] (.items value) (pair key item syntax))) "}")
    (float) (repr (float value))
    (datetime) (call "datetime.fromisoformat" (str value))
    (date) (call "date.fromisoformat" (str value))
    (time) (call "time.fromisoformat" (str value))
    (timedelta) (call "timedelta" value.days value.seconds value.microseconds)
    _ (str value)))

(defn #^ str pair [#^ object key #^ object value #^ Syntax syntax]
  (+ (literal key syntax) syntax.colon (literal value syntax)))
