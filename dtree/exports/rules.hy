"A tree as rules: one for each leaf, with one condition for each attribute on the way to it."

(import dtree.model.conditions [Rule phrase rules]
        dtree.model.leaves [amount answer number-name risks shows-risks]
        dtree.model.model [Model]
        dtree.model.node [SHARED nodes]
        dtree.model.words [MOST-VALUES roughly shown value-set]
        dtree.support.messages [counted listed])

(setv SHARING #[[
An unknown value meets a condition that says "unknown". Where the tree has no such
branch, the row follows every branch, {}, and gets the
{} over all the rules that it reaches.]])


(defn #^ str rules-text [#^ Model model]
  (setv with-risks (shows-risks model)
        tests (lfor node (nodes model.root) :if node.children node.test)
        [figure mixed whole] (if model.regresses
                               ["sd the standard deviation there" "weighted average" (number-name model)]
                               ["confidence the share of it in the rule's class"
                                (if model.costs "class of least expected cost" "class that is most probable") "class"])
        shares (if (any (gfor test tests test.odds)) "in the shares that `why` gives" "in proportion to its support")
        #^ "list[str]" leaves []
        #^ "list[str]" fallbacks []
        #^ "dict[str, list[int]]" long-lists {})
  (for [rule (rules model)  :setv number (get model.numbers rule.visit.node)  :setv text (rule-text model rule with-risks)]
    (if rule.is-fallback (.append fallbacks f"- {text}  [{number}]") (.append leaves f"{number}. {text}"))
    (for [[place condition] (.items rule.conditions)
          :setv codes (or condition.values condition.others)
          :if (> (len codes) MOST-VALUES)]
      (.append (.setdefault long-lists (value-set (get model.attributes place) (sorted codes) True) []) number)))
  (.join "\n"
         [f"Rules for {(shown model.target.name)}, by method {(shown model.method)}: {(counted (len leaves) "rule")}"
          ""
          #* leaves
          ""
          f"Support is the training weight that reaches a rule, and {figure}."
          #* (if with-risks ["P is the probability that the tree gives."] [])
          #* (if (and model.regresses model.smoothed) ["A rule's number is an estimate, which may differ from its rows' mean."] [])
          #* (if tests ["" (.format SHARING shares mixed)] [])
          #* (if (any (gfor test tests (= test.unseen SHARED))) ["So does a row whose value training never saw at a test."] [])
          #* (if fallbacks
               ["" f"A value that training never saw at a test gets the {whole} of all the examples there:" ""
                #* fallbacks]
               [])
          #* (gfor [text numbers] (.items long-lists) f"\nThe whole list in rule{(* "s" (> (len numbers) 1))} {(listed numbers)}: {text}")
          ""]))

(defn #^ str rule-text [#^ Model model #^ Rule rule #^ bool with-risks]
  (let [node rule.visit.node
        phrases (lfor [place condition] (.items rule.conditions) (phrase (get model.worded place) condition))]
    (.format "{} {}  (support {} = {}%, {})"
             (if phrases f"if {(.join " and " phrases)} then" "always")
             (.join ", " [(answer model rule.visit) #* (if with-risks (risks model rule.visit) [])])
             (roughly node.weight)
             (roughly (/ (* 100 node.weight) model.root.weight) 1)
             (if model.regresses
               f"sd {(amount model node.spread)}"
               f"confidence {(roughly (/ (* 100 (get node.tally (.class-at model rule.visit))) node.weight) 1)}%"))))
