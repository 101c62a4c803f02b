"A tree as nested lists: a class, or (attribute (key subtree) ...).

A key is a value, ? for unknown, (<= cut), (> cut), (known), (not key) for any other known value,
or (or key ...) for several. A cut among dates or times is their text, and a branch of ordered values
lists them, since the nested lists do not know their order."

(import typing [Any TypeAlias]
        dtree.data.dataset [Attribute]
        dtree.data.kinds [DAY cut-text]
        dtree.data.tdata [UNKNOWN as-number brief checked-names checked-value items-of]
        dtree.data.quoted [plain]
        dtree.support.messages [DtreeError counted position]
        dtree.model.model [Model Visit]
        dtree.model.node [ANY-NUMBER Test groups is-cut side-of]
        dtree.model.words [excluded value-name]
        dtree.support.walk [Walk walk])

(setv NO-DEFAULT (object)
      ;; An atom, or a list of forms.
      #^ TypeAlias Form Any)


(defn #^ Form nested [#^ Model model]
  (defn #^ "Walk[Form]" nest [#^ Visit visit]
    (setv node visit.node)
    (when (not node.children)
      (return (.label model visit)))
    (setv attribute (get model.attributes node.test.attribute)
          subtrees (yield (list (map nest (.below visit)))))
    [attribute.name #* (map list (zip (keys attribute node.test) subtrees :strict True))])
  (walk (nest model.top)))

(defn #^ "list[Form]" keys [#^ Attribute attribute #^ Test test]
  "The key of each branch of `test`."
  (setv #^ "list[list[Form]]" known
        (cond
          (= test.cut ANY-NUMBER) [[["known"]] []]
          (is-cut test) (cut [#* (sides attribute test.cut) []] test.arity)
          True (lfor group (groups test) (lfor code group (value-name attribute code)))))
  (when (>= test.unseen 0)
    (let [others (lfor code (excluded test) (value-name attribute code))]
      (setv (get known test.unseen) [(if others ["not" (either others)] ["known"])])))
  (lfor [branch members] (enumerate known) (either (+ members (* [UNKNOWN] (= branch test.unknown))))))

(defn #^ Form either [#^ "list[Form]" members]
  (if (= (len members) 1) (get members 0) ["or" #* members]))

(defn #^ "list[list[Form]]" sides [#^ Attribute attribute #^ float threshold]
  "The keys up to `threshold`, and those above it."
  (when (= attribute.kind "ordered")
    (let [size (+ (int threshold) 1)]
      (return [(list (cut attribute.levels size)) (list (cut attribute.levels size None))])))
  (let [limit (if (= attribute.kind "number") threshold (cut-text attribute threshold))]
    [[["<=" limit]] [[">" limit]]]))

(defn #^ bool takes [#^ Form key #^ Form value]
  "Does the branch with this `key` take `value`?"
  (match key
    ["or" #* members] (any (gfor member members (takes member value)))
    ["not" other] (not (or (= value UNKNOWN) (takes other value)))
    ["known"] (!= value UNKNOWN)
    [(| "<=" ">") _] :if (= value UNKNOWN) False
    [sign threshold] :if (and (in sign ["<=" ">"]) (is-not (as-number threshold) None))
      (if (is (as-number value) None)
        (raise (DtreeError f"the value {value !r} is not a number, so it cannot take {(brief key)}"))
        (= (side-of (as-number value) (as-number threshold)) (= sign ">")))
    [sign threshold] :if (and (in sign ["<=" ">"]) (isinstance threshold str))
      (= (is-later value threshold) (= sign ">"))
    _ (= key value)))

(defn #^ bool is-later [#^ Form value #^ str threshold]
  "Whether the date, time or duration `value` is above `threshold`. A date takes in its whole day."
  (import dtree.data.kinds [moment])
  (setv [own limit] (map moment [value threshold]))
  (when (not (and own limit (= (= (get own 0) "datetime") (= (get limit 0) "datetime"))))
    (raise (DtreeError f"the value {value !r} cannot be compared with {threshold !r}; write dates as 2024-03-25")))
  (if (and (= (get limit 0) "datetime") (not-in ":" threshold))
    (>= (get own 1) (+ (get limit 1) DAY))
    (> (get own 1) (get limit 1))))

(defn #^ Form classify [#^ Form tree #^ Form names #^ Form values #^ Form [default NO-DEFAULT]]
  "The class that the nested-list `tree` gives to `values`.
  An unknown value follows every branch, and answers if they agree. Failing that,
  or for a value with no branch, the answer is `default`, or else an error.

      (classify '(size (small cheap) (large expensive)) '(size) '(small))  ; cheap"
  (setv names (checked-names names)
        values (list (map checked-value (items-of (plain values) "a list of values"))))
  (when (!= (len values) (len names))
    (raise (DtreeError f"{(brief values)} has {(counted (len values) "value")}, but the names are {(brief names)}")))
  (setv outcomes (walk (follow (plain tree) names values))
        doubts (lfor [_ doubt] outcomes :if doubt doubt)
        classes (list (dict.fromkeys (gfor [label _] outcomes label))))
  (cond
    (and (not doubts) (= (len classes) 1)) (get classes 0)
    (is-not default NO-DEFAULT) (plain default)
    True (raise (DtreeError
                  (+ (if doubts (get doubts 0) f"the unknown values lead to different classes, {(brief classes)}")
                     "; give classify a default, or use dtree.learn and tree.predict, which weighs the branches")))))

(defn #^ "Walk[list[Form]]" follow [#^ Form tree #^ "list[Form]" names #^ "list[Form]" values]
  "Each way that `values` can end in `tree`, as (class None) or (None doubt)."
  (when (not (isinstance tree list))
    (return [#(tree None)]))
  (when (not (and (> (len tree) 1)
                  (all (gfor branch (cut tree 1 None) (and (isinstance branch list) (= (len branch) 2))))))
    (raise (DtreeError f"{(brief tree)} is not a tree: expected a class, or (attribute (value subtree) ...)")))
  (setv [attribute #* branches] tree
        value (get values (position attribute names "attribute"))
        taken (or (lfor [key subtree] branches :if (takes key value) subtree)
                  (lfor [_ subtree] branches :if (= value UNKNOWN) subtree))
        outcomes (yield (lfor subtree taken (follow subtree names values))))
  (or (lfor some outcomes  outcome some  outcome)
      [#(None f"the tree has no branch for {attribute} = {value}")]))
