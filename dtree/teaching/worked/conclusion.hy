"What a node becomes, and why."

(import dtree.model.words [exactly shown]
        dtree.support.messages [listed]
        dtree.teaching.worked.sheet [MOST-CANDIDATES Sheet]
        dtree.teaching.worked.style [Style])

(setv STOPS {"empty" "No example comes here"
             "pure" "All the examples are of one class"
             "light" "The node is too light for the minimum weight"
             "deep" "The node is at the depth limit"
             "spent" "No attribute is left"
             "alike" "The examples agree on every attribute that is left"
             "all-unknown" "It has no known value to split on"
             "unpaid" "No test gains enough to pay for its search"
             "no-test" "No attribute offers a test that the method accepts"}
      TIE-RULES {"first" "The first wins"
                 "least" "The least name wins"
                 "greatest" "The greatest name wins"
                 "parent" "The one that leads in the nearest node above wins, or else the first"})


(defn #^ "list[str]" conclusion [#^ Sheet sheet #^ Style style]
  (setv best (list (map shown sheet.best))
        least style.method.limits.min-gain
        lines [])
  (when (is-not sheet.average-gain None)
    (.append lines f"A test must reach the average gain, {(.number style sheet.average-gain)}."))
  (when (is-not sheet.least-gain None)
    (.append lines f"After its cost, a test must gain {(.number style sheet.least-gain)} here."))
  (when (and best (> least 0))
    (.append lines f"A test must gain more than {(exactly least)}."))
  (when (> (len best) 1)
    ;; Of an attribute's tests, only the best few are listed.
    (let [tied (if (< (len best) MOST-CANDIDATES) (listed best) f"{(listed (cut best 8))} and many more")]
      (.append lines f"Tie for the best {style.score-name}: {tied}. The first wins.")))
  (when (= sheet.stop "all-unknown")
    (.append lines f"The choice is {(get best 0)}."))
  (when (and sheet.stop (> (len sheet.majority) 1))
    (.append lines (+ f"Tie for the majority: {(listed (map shown sheet.majority))}. "
                      f"{(get TIE-RULES (or style.method.class-tie "first"))}.")))
  [#* lines (if sheet.stop
              f"{(reason sheet.stop style)}, so this is a leaf{(answer sheet style)}."
              f"So we split on {(get best 0)}.")])

(defn #^ str reason [#^ str stop #^ Style style]
  (setv least style.method.limits.min-gain)
  (cond
    (= stop "low-gain") (if least f"No test gains more than {(exactly least)}" "No test gains anything")
    (and (= stop "pure") style.regresses) "All the examples have one target value"
    True (get STOPS stop)))

(defn #^ str answer [#^ Sheet sheet #^ Style style]
  (setv inherits (= sheet.stop "empty"))
  (cond
    style.regresses f" of {(if inherits "its parent's" "their")} mean: {(.number style (or sheet.mean 0.0))}"
    inherits f" of its parent's majority: {(shown (get sheet.majority 0))}"
    style.method.costs f" of the least expected cost: {(shown (get sheet.majority 0))}"
    True f": {(shown (get sheet.majority 0))}"))
