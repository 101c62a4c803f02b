"What the way to a node asks of a row, merged into one condition for each attribute."

(import collections.abc [Iterator Sequence]
        math [inf]
        typing [NamedTuple TypeAlias]
        dtree.data.dataset [Attribute]
        dtree.model.model [Model Visit]
        dtree.model.node [ANY-NUMBER NO-BRANCH Node SHARED Test groups is-cut]
        dtree.model.predict [ways]
        dtree.model.words [comparison cut-shown excluded membership shown])


(defclass Condition [NamedTuple]
  "A known value meets it if low < number <= high, or if it is among `values` and not among `others`."
  (setv #^ float low (- inf)
        #^ float high inf
        #^ "frozenset[int] | None" values None
        #^ "tuple[int, ...]" others #()
        ;; Whether any known value does.
        #^ bool known True
        ;; The share of a row that gets here if its value is unknown.
        #^ float share 1.0
        ;; Whether a test on the way shares such a row out, and whether one has a branch for it.
        #^ bool shared False
        #^ bool named False))

(setv #^ TypeAlias Conditions "dict[int, Condition]")

(defclass Rule [NamedTuple]
  "A row that meets `conditions` is answered by the node of `visit`."
  #^ Conditions conditions
  #^ Visit visit

  (defn [property] #^ bool is-fallback [self]
    "Whether an inner node answers, for a value that training never saw there."
    (bool self.visit.node.children)))


(defn #^ "list[Conditions]" branch-conditions [#^ Conditions above #^ Node node #^ float epsilon]
  "The conditions of each child of `node`, whose own are `above`."
  (let [test node.test
        old (.get above test.attribute (Condition))
        shares (if (= test.unknown SHARED) (dict (ways node SHARED epsilon)) {test.unknown 1.0})]
    (lfor [branch values] (enumerate (groups test))
          (| above {test.attribute (._replace (narrowed old test branch values)
                                              :share (* old.share (.get shares branch 0.0))
                                              :shared (or old.shared (> (len shares) 1))
                                              :named (or old.named (= test.unknown branch)))}))))

(defn #^ Condition narrowed [#^ Condition old #^ Test test #^ int branch #^ "list[int]" values]
  "The known values of `old` that take `branch` of `test`, which has the nominal `values`."
  (cond
    (= branch test.unseen) (without old (excluded test))
    (not (is-cut test)) (let [left (.intersection (frozenset values) (if (is old.values None) values old.values))]
                          (without (._replace old :values left) old.others))
    (= test.cut ANY-NUMBER) (._replace old :known (and old.known (= branch 0)))
    (= branch 0) (._replace old :high (min old.high test.cut) :known (and old.known (< old.low test.cut)))
    (= branch 1) (._replace old :low (max old.low test.cut) :known (and old.known (< test.cut old.high)))
    True (._replace old :known False)))

(defn #^ Condition without [#^ Condition old #^ "Sequence[int]" values]
  (if (is old.values None)
    (._replace old :others (tuple (sorted #{#* old.others #* values})))
    (let [left (.difference old.values values)]
      (._replace old :values left :others #() :known (bool left)))))

(defn #^ "Iterator[Conditions]" unseen [#^ Conditions above #^ Test test]
  "The conditions of the values that stop at `test`, if there can be any."
  (let [left (without (.get above test.attribute (Condition)) test.values)]
    (when (and (not (is-cut test)) (= test.unseen NO-BRANCH) left.known)
      (yield (| above {test.attribute (Condition :values left.values :others left.others :share 0.0)})))))

(defn #^ "Iterator[Rule]" rules [#^ Model model]
  "A rule for every way in which a row can end."
  (setv #^ "list[tuple[Conditions, Visit]]" stack [#({} model.top)])
  (while stack
    (setv [conditions visit] (.pop stack)
          node visit.node)
    (cond
      (and visit.parent (.is-empty model node)) (yield (Rule conditions visit.parent))
      (not node.children) (yield (Rule conditions visit))
      True (let [below (zip (branch-conditions conditions node model.epsilon) (.below visit) :strict True)]
             (yield :from (gfor other (unseen conditions node.test) (Rule other visit)))
             (.extend stack (reversed (list below)))))))


(defn #^ str known-phrase [#^ Attribute attribute #^ Condition condition]
  "What `condition` asks of a known value: `2.5 < x <= 7`."
  (let [name (shown attribute.name)
        [low high] #(condition.low condition.high)]
    (cond
      (not condition.known) f"{name} is unknown"
      condition.values f"{name} {(membership attribute (sorted condition.values))}"
      (= #(low high) #((- inf) inf)) f"{name} {(membership attribute condition.others True)}"
      (= low (- inf)) f"{name} {(comparison attribute high False)}"
      (= high inf) f"{name} {(comparison attribute low True)}"
      True f"{(cut-shown attribute low)} < {name} <= {(cut-shown attribute high)}")))

(defn #^ str phrase [#^ Attribute attribute #^ Condition condition]
  "`condition` in words, which mention unknown values where a branch on the way takes them."
  (let [known (known-phrase attribute condition)]
    (cond
      (not (and condition.known condition.named condition.share)) known
      condition.shared f"({known} or, in part, unknown)"
      True f"({known} or unknown)")))
