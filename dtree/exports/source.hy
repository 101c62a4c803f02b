"What the Python and Hy exports share: their tables, and how those are spelled."

(import string [Template]
        typing [Any NamedTuple]
        dtree.exports.plan [Plan Step]
        dtree.model.model [Model]
        dtree.model.words [shown]
        dtree.data.reading [PLAIN])


(defclass Syntax [NamedTuple]
  "What stands between a collection's items, between a key and its value, and around a table's lines."
  #^ str comma
  #^ str colon
  #^ str line)


(defn #^ str source [#^ Model model #^ Plan plan #^ str template #^ Syntax syntax]
  "`template` with the tables of `plan` in place of its $names."
  (defn #^ str table [#^ (get dict #(Any Any)) entries]
    (.join "" (gfor entry (.items entries) (.format syntax.line (pair entry syntax)))))
  (.substitute (Template template)
               (dfor [name value] (.items {"method" model.method  "target" model.target.name  "classes" model.classes
                                           "margin" plan.margin  "marks" plan.marks  "gaps" plan.gaps})
                     name (literal value syntax))
               :plain PLAIN.pattern
               :values (table plan.nominal)
               :nodes (table (dfor step plan.steps step.number (record model step)))))

(defn #^ (get dict #(str Any)) record [#^ Model model #^ Step step]
  (dfor [name value] (.items {"column" step.column
                              "cut" step.cut
                              "next" (or step.branches None)
                              "classes" (dfor [label chance] (.items step.chances) (get model.target.known label) chance)})
        :if (is-not value None)
        name value))

(defn #^ str literal [#^ Any value #^ Syntax syntax]
  (match value
    (str) (+ "\"" (shown (.replace (.replace value "\\" "\\\\") "\"" "\\\"")) "\"")
    (list) (+ "[" (.join syntax.comma (gfor item value (literal item syntax))) "]")
    (dict) (+ "{" (.join syntax.comma (gfor entry (.items value) (pair entry syntax))) "}")
    _ (str value)))

(defn #^ str pair [#^ (get tuple #(Any Any)) entry #^ Syntax syntax]
  (.join syntax.colon (gfor part entry (literal part syntax))))
