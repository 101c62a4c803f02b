"A tree as rules: one for each leaf, with one condition for each attribute on the way to it."

(import dtree.model.conditions [Rule phrase rules]
        dtree.model.leaves [amount answer risks shows-risks]
        dtree.model.model [Model]
        dtree.model.words [roughly shown]
        dtree.support.messages [counted])

(setv SHARING #[[
An unknown value meets a condition that says "unknown". Where the tree has no such
branch, the row follows every branch, in proportion to its support, and gets the
{} over all the rules that it reaches.]])


(defn #^ str rules-text [#^ Model model]
  (setv with-risks (shows-risks model)
        found (list (rules model))
        leaves (lfor rule found  :if (not rule.is-fallback)
                     f"{(get model.numbers rule.visit.node)}. {(rule-text model rule with-risks)}")
        fallbacks (lfor rule found  :if rule.is-fallback
                        f"- {(rule-text model rule with-risks)}  [{(get model.numbers rule.visit.node)}]")
        [figure mixed whole] (if model.regresses
                               ["sd the standard deviation there" "weighted mean" "mean"]
                               ["confidence the share of it in the rule's class"
                                (if model.costs "class of least expected cost" "class that is most probable") "class"]))
  (.join "\n"
         [f"Rules for {(shown model.target.name)}, by method {(shown model.method)}: {(counted (len leaves) "rule")}"
          ""
          #* leaves
          ""
          f"Support is the training weight that reaches a rule, and {figure}."
          #* (if with-risks ["P is the probability that the tree gives."] [])
          #* (if model.root.children ["" (.format SHARING mixed)] [])
          #* (if fallbacks
               ["" f"A value that training never saw at a test gets the {whole} of all the examples there:" ""
                #* fallbacks]
               [])
          ""]))

(defn #^ str rule-text [#^ Model model #^ Rule rule #^ bool with-risks]
  (let [node rule.visit.node
        phrases (lfor [place condition] (.items rule.conditions) (phrase (get model.attributes place) condition))]
    (.format "{} {}  (support {} = {}%, {})"
             (if phrases f"if {(.join " and " phrases)} then" "always")
             (.join ", " [(answer model rule.visit) #* (if with-risks (risks model rule.visit) [])])
             (roughly node.weight)
             (roughly (/ (* 100 node.weight) model.root.weight) 1)
             (if model.regresses
               f"sd {(amount model node.spread)}"
               f"confidence {(roughly (/ (* 100 (get node.tally (.class-at model rule.visit))) node.weight) 1)}%"))))
