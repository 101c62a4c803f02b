"A tree as rules: one for each leaf, with one condition for each attribute on the way to it."

(import collections.abc [Iterator]
        math [inf]
        typing [NamedTuple TypeAlias]
        dtree.data.dataset [Attribute]
        dtree.support.messages [counted]
        dtree.model.model [Model Visit]
        dtree.model.node [ANY-NUMBER Node SHARED Test groups is-cut majority]
        dtree.model.words [exactly membership roughly shown value-set])

(setv SHARING #[[
An unknown value meets a condition that says "unknown". Where the tree has no such
branch, the row follows every branch, in proportion to its support, and gets the
class that is most probable over all the rules that it reaches.]])


(defclass Condition [NamedTuple]
  "What a path asks of an attribute: low < number <= high, or one of `values`, or to be unknown."
  (setv #^ float low (- inf)
        #^ float high inf
        #^ (| (get frozenset int) None) values None
        #^ bool known True
        ;; What the path's tests do with an unknown value: "taken", "shared" or sent "elsewhere".
        #^ (get frozenset str) fates (frozenset)))

(setv #^ TypeAlias Conditions (get dict #(int Condition)))


(defn #^ str written [#^ Model model]
  (setv found (list (paths model))
        rules (lfor [visit conditions] found
                    :if (not (or visit.node.children (.is-empty model visit.node)))
                    (rule model (phrases model conditions) visit.node))
        defaults (lfor [visit conditions] found  default (fallbacks model visit conditions)  default))
  (.join "\n"
         [f"Rules for {(shown model.target.name)}, by method {(shown model.method)}: {(counted (len rules) "rule")}"
          ""
          #* (gfor [number text] (enumerate rules 1) f"{number}. {text}")
          ""
          "Support is the training weight that reaches a rule, and confidence the share of it in the rule's class."
          #* (if model.root.children ["" SHARING] [])
          #* (if defaults
              ["" "A value that training never saw at a test gets the class of all the examples there:" ""]
              [])
          #* (gfor text defaults f"- {text}")
          ""]))

(defn #^ (get Iterator (get tuple #(Visit Conditions))) paths [#^ Model model]
  "Every node, with the merged conditions that lead to it."
  (setv #^ (get dict #(Node Conditions)) waiting {model.root {}})
  (for [visit (.visits model)]
    (setv node visit.node
          above (.pop waiting node))
    (yield #(visit above))
    (for [[branch [child values]] (enumerate (zip node.children (groups node.test) :strict True))]
      (setv (get waiting child)
            (| above {node.test.attribute
                     (narrowed (.get above node.test.attribute (Condition)) node.test branch values)})))))

(defn #^ Condition narrowed [#^ Condition old #^ Test test #^ int branch #^ (get list int) values]
  "What is left of `old` after `branch` of `test`, which takes the nominal `values`."
  (let [fate (.get {branch "taken"  SHARED "shared"} test.unknown "elsewhere")
        new (._replace old :fates (| old.fates #{fate}))]
    (cond
      (not (is-cut test)) (let [left (.intersection (frozenset values) (if (is old.values None) values old.values))]
                            (._replace new :values left :known (bool left)))
      (= test.cut ANY-NUMBER) (._replace new :known (and old.known (= branch 0)))
      (= branch 0) (._replace new :high (min old.high test.cut))
      (= branch 1) (._replace new :low (max old.low test.cut))
      True (._replace new :known False))))

(defn #^ (get list str) fallbacks [#^ Model model #^ Visit visit #^ Conditions conditions]
  "The rules by which an inner node answers: for an empty leaf, and for a value with no branch."
  (setv node visit.node)
  (cond
    (and visit.parent (.is-empty model node)) [(rule model (phrases model conditions) visit.parent.node)]
    (or (not node.children) (is-cut node.test)) []
    True (let [attribute (get model.attributes node.test.attribute)
               allowed (. (.get conditions node.test.attribute (Condition)) values)
               others (dfor [place condition] (.items conditions) :if (!= place node.test.attribute) place condition)
               left (.difference (or allowed (frozenset)) node.test.values)]
           (cond
             (is allowed None) [(rule model [#* (phrases model others)
                                             f"{(shown attribute.name)} not in {(value-set attribute node.test.values)}"]
                                      node)]
             left [(rule model (phrases model (| others {node.test.attribute (Condition :values left)})) node)]
             True []))))


(defn #^ str rule [#^ Model model #^ (get list str) conditions #^ Node node]
  (let [label (majority node.tally model.epsilon)
        weight (sum node.tally)]
    (.format "{} {}  (support {} = {}%, confidence {}%)"
             (if conditions f"if {(.join " and " conditions)} then" "always")
             (shown (get model.target.known label))
             (roughly weight)
             (roughly (/ (* 100 weight) (sum model.root.tally)) 1)
             (roughly (/ (* 100 (get node.tally label)) weight) 1))))

(defn #^ (get list str) phrases [#^ Model model #^ Conditions conditions]
  (lfor [place condition] (.items conditions) (phrase (get model.attributes place) condition)))

(defn #^ str phrase [#^ Attribute attribute #^ Condition condition]
  (setv name (shown attribute.name)
        codes (sorted (or condition.values []))
        known (cond
                codes f"{name} {(membership attribute codes)}"
                (= #(condition.low condition.high) #((- inf) inf)) f"{name} is known"
                (= condition.low (- inf)) f"{name} <= {(exactly condition.high)}"
                (= condition.high inf) f"{name} > {(exactly condition.low)}"
                True f"{(exactly condition.low)} < {name} <= {(exactly condition.high)}"))
  (cond
    (or (not condition.known) (>= condition.low condition.high)) f"{name} is unknown"
    (= condition.fates #{"taken"}) f"({known} or unknown)"
    (= condition.fates #{"taken" "shared"}) f"({known} or, in part, unknown)"
    True known))
