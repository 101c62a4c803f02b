"What the Python and Hy exports share: the rules and the tables, spelled in a given syntax."

(import collections.abc [Iterator Sequence]
        datetime [date datetime time timedelta]
        math [inf]
        string [Template]
        typing [NamedTuple]
        dtree.data.dataset [Attribute Value]
        dtree.data.kinds [cut-value]
        dtree.data.reading [GAPS PLAIN Reading TRUTHS truth-codes]
        dtree.exports.tested [check-values marks members sections takes-any-known tested-codes]
        dtree.model.conditions [Condition Rule]
        dtree.model.model [Model]
        dtree.model.node [distribution tie-margin]
        dtree.model.store [needed]
        dtree.model.words [shown])


(defclass Syntax [NamedTuple]
  "A language's patterns."
  ;; What stands between a collection's items, and between a key and its value.
  #^ str comma
  #^ str colon
  ;; A step of indentation, and a line of the table of columns.
  #^ str step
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


(defn #^ str source [#^ Model model #^ Syntax syntax #^ "dict[str, str]" parts]
  "The module, from those of its `parts` that this tree needs."
  (check-values model)
  (setv columns (dfor [place codes] (.items (tested-codes model))
                      :setv attribute (get model.attributes place)
                      attribute (readable attribute codes model.reading))
        has-times (any (gfor attribute columns (not-in attribute.kind ["number" "ordered"]))))
  (.substitute
    (Template (+ (get parts "head") (get parts (if model.regresses "number" "class")) (get parts "reading")
                 (if has-times (get parts "times") "")))
    (dfor [name value] (.items (constants model (list columns))) name (literal value syntax))
    :plain PLAIN.pattern
    :imports (if has-times (get parts "imports") "")
    :measure (get parts (if has-times "any measure" "number measure"))
    :columns (.join "" (gfor [attribute entry] (.items columns) (.format syntax.line (pair attribute.name entry syntax))))
    :rules (.join "\n" (statements model (sections model) {} syntax 1))))

(defn #^ "list[Value] | str" readable [#^ Attribute attribute #^ "set[int]" codes #^ Reading reading]
  "A column's levels, its kind, or those of its values that a saved model keeps."
  (if attribute.continuous
    (or (list attribute.levels) attribute.kind)
    (members attribute (Condition :values (frozenset (needed attribute codes reading))))))

(defn #^ "dict[str, object]" constants [#^ Model model #^ "list[Attribute]" tested]
  {"method" model.method
   "target" model.target.name
   "classes" model.classes
   "costs" (dfor label model.preference (get model.target.known label) (if model.costs (get model.costs label) 1))
   "margin" (tie-margin [1.0] model.epsilon)
   "marks" (marks model (Attribute ""))
   "gaps" (.join " " (sorted GAPS))
   "levels" (lfor attribute tested :if attribute.levels attribute.name)
   "truths" (if (> model.reading.rules 1) TRUTHS {})
   "booleans" (dfor attribute tested
                    :setv codes (truth-codes attribute.known model.reading)
                    :if codes
                    attribute.name (dfor [meaning code] (.items codes) meaning (get attribute.known code)))})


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
