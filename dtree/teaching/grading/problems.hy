"What is said of a wrong node."

(import dtree.data.tdata [UNKNOWN]
        dtree.model.node [Test groups is-cut]
        dtree.model.words [conditions cut-shown shown value-set]
        dtree.support.messages [listed spelled]
        dtree.teaching.grading.choices [Choices]
        dtree.teaching.grading.spelling [Key Values]
        dtree.teaching.grading.submissions [Answer])


(defn #^ str leaf [#^ Choices choices]
  f"The tree has a leaf. {(expected choices)}")

(defn #^ str label [#^ Answer answer #^ Choices choices]
  f"The leaf says {(quoted answer.word)}. {(expected choices)}")

(defn #^ str points [#^ Choices choices]
  f"The leaf lists other points than those that come here: {(shown (listed choices.points))}.")

(defn #^ str no-attribute [#^ Answer answer #^ Choices choices]
  f"There is no attribute {(quoted answer.word)}. {(expected choices)}")

(defn #^ str empty-branch [#^ Key key #^ Choices choices]
  (+ f"No example takes the branch {(quoted (listed key))}, so it must be left out or be a leaf of the "
     f"{(if choices.data.target.continuous "mean" "majority")} here, {(answers choices)}."))

(defn #^ str pruned [#^ Answer answer]
  f"The tree tests {(shown answer.word)}, but this subtree costs no less than a leaf, so pruning removes it.")

(defn #^ str test [#^ Answer answer #^ int attribute #^ "list[Values]" claims #^ Choices choices]
  "`claims` are the values that the branches of `answer` take."
  (setv right (next (gfor each choices.tests :if (= each.attribute attribute) each) None))
  (when (not right)
    (return f"The tree tests {(shown answer.word)}. {(expected choices)}"))
  (setv name (shown (get choices.data.names attribute))
        branches (listed (conditions choices.data.attributes right)))
  (cond
    (and (is-cut right) (not (any claims)))
      (+ f"{name} is continuous, so its branches are {branches}. " (spelled "If its numbers are codes, read it with --nominal."))
    (and (or right.fills (< right.unknown 0)) (any (gfor group claims (in UNKNOWN group))))
      (+ f"The tree gives unknown values of {name} a branch. "
         f"Method {choices.node.method.name} {(if right.fills "fills them in" "shares them out")}.")
    True f"The tree rightly tests {name}, but its branches do not divide the examples as these do: {branches}."))


(defn #^ str quoted [#^ str word]
  (repr (if (> (len word) 60) (+ (cut word 57) "...") word)))

(defn #^ str answers [#^ Choices choices]
  "What a leaf may say here."
  (if choices.data.target.continuous
    f"{choices.mean :.8g}"
    (.join " or " (gfor place choices.classes (shown (get choices.data.target.known place))))))

(defn #^ str named [#^ Test right #^ Choices choices]
  (let [attribute (get choices.data.attributes right.attribute)]
    (+ (shown attribute.name)
       (cond (is-cut right) f" at {(cut-shown attribute right.cut)}"
             (< (len (set right.branches)) (len right.values))
               f" for {(value-set attribute (min (filter None (groups right)) :key len))}"
             True ""))))

(defn #^ str expected [#^ Choices choices]
  (setv tests (dict.fromkeys (gfor right (cut choices.tests 8) (named right choices)))
        moves [#* (if tests [f"tests {(.join " or " tests)}"] [])
               #* (if choices.may-stop [f"has the leaf {(answers choices)}"] [])])
  f"Method {choices.node.method.name} {(.join ", or " moves)} here.")
