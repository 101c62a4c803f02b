"What SQL and modules share: the columns and values that they name, and each test as the arms of a conditional."

(import math [isfinite]
        typing [Any NamedTuple]
        dtree.data.dataset [BLANKS Attribute Value]
        dtree.data.kinds [cut-value]
        dtree.model.model [Model Visit]
        dtree.model.node [ANY-NUMBER NO-BRANCH Node SHARED Test groups is-cut nodes]
        dtree.model.predict [ways]
        dtree.model.store [needed]
        dtree.support.messages [DtreeError listed note])


(defclass Arm [NamedTuple]
  "A cell that is \"<=\" or \">\" a cut, \"in\" some values, \"known\" or \"unknown\" takes `branch`."
  #^ str relation
  #^ Any operand
  #^ int branch)

(defclass Choice [NamedTuple]
  "A cell meets at most one of the `arms`, and with none it takes the branch `otherwise`."
  #^ "list[Arm]" arms
  #^ int otherwise

  (defn [property] #^ "set[int]" branches [self]
    #{self.otherwise #* (gfor arm self.arms arm.branch)}))


(defn #^ Choice choice-of [#^ Model model #^ Test test]
  (setv attribute (get model.attributes test.attribute)
        sides (if (is-cut test)
                (lfor above [False True]
                      (lfor [place level] (enumerate attribute.levels) :if (= (> place test.cut) above) level))
                (lfor codes (groups test) (members attribute codes)))
        listing (lfor [branch values] (enumerate sides) :if values (Arm "in" values branch)))
  (cond
    (not (is-cut test)) (Choice [#* listing (Arm "unknown" None test.unknown)] test.unseen)
    attribute.levels (Choice listing test.unknown)
    (= test.cut ANY-NUMBER) (Choice [(Arm "known" None 0)] test.unknown)
    True (Choice (lfor [branch sign] (enumerate ["<=" ">"]) (Arm sign (cut-value attribute test.cut) branch)) test.unknown)))

(defn #^ Choice choice-at [#^ Model model #^ Node node]
  "Where `node` sends a row: to a child, SHARED among several, or NO-BRANCH if it answers itself."
  (defn #^ int taken [#^ int branch]
    (match (ways node branch model.epsilon)  [] NO-BRANCH  [[only _]] (int only)  _ SHARED))
  (let [[arms otherwise] (choice-of model node.test)]
    (Choice (lfor arm arms :if (!= (taken arm.branch) (taken otherwise)) (._replace arm :branch (taken arm.branch)))
            (taken otherwise))))

(defn #^ "dict[Node, Choice]" choices [#^ Model model]
  (dfor node (nodes model.root) :if (and node.children (in node model.numbers)) node (choice-at model node)))

(defn #^ "dict[Node, Visit]" ends [#^ Model model #^ "dict[Node, Choice]" tests]
  "The nodes that can answer for a row, in the order of their numbers."
  (dfor visit (sorted (gfor visit (.visits model) :if (in visit.node model.numbers) visit)
                      :key (fn [visit] (get model.numbers visit.node)))
        :if (or (not-in visit.node tests) (in NO-BRANCH (. tests [visit.node] branches)))
        visit.node visit))

(defn #^ "dict[int, list[Value]]" consulted [#^ Model model #^ bool [with-surrogates True]]
  "The attributes that tests ask about, by position, with their levels or the values that a saved model keeps."
  (setv #^ "dict[int, set[int]]" codes {})
  (for [node (nodes model.root)  :if node.children
        test [node.test #* (gfor each node.test.surrogates :if with-surrogates each.test)]]
    (.update (.setdefault codes test.attribute (set)) test.values))
  (dfor place (sorted codes)
        :setv attribute (get model.attributes place)
        place (or (list attribute.levels) (members attribute (list (needed attribute (get codes place) model.reading))))))

(defn #^ "list[Value]" members [#^ Attribute attribute #^ "list[int]" codes]
  "A real ?, as ARFF allows, is unknown in any other table."
  (lfor code codes :if (not-in (get attribute.known code) BLANKS) (get attribute.known code)))

(defn #^ "list[str]" marks [#^ Model model]
  "The texts that mean unknown."
  (list (dict.fromkeys [#* (gfor blank BLANKS :if (is-not blank None) blank) #* model.reading.unknown-marks])))

(defn #^ None check-values [#^ Model model #^ "dict[int, list[Value]]" columns]
  "Refuse values that code cannot hold, and say where it reads numbers otherwise than training did."
  (setv named (lfor [place values] (.items columns) #((. model attributes [place] name) values))
        percents (lfor [name _] named :if (in name model.reading.percents) name))
  (when model.reading.decimal-commas
    (note "The training file had decimal commas, but exported code reads only plain numbers, such as 1200.5."))
  (when percents
    (note f"Exported code takes 12% as the plain number 12, and not 0.12, in: {(listed percents)}."))
  (for [[name values] [#(model.target.name model.classes) #* named]
        value values
        :if (not (if (isinstance value float) (isfinite value) (in (type value) #(str int bool))))]
    (raise (DtreeError (+ f"exported code holds only text, finite numbers and booleans, but {name !r} "
                          f"has the value {value !r}; make it text before learning")))))
