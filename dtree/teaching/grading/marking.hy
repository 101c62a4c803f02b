"Walking a submission beside the trees that a method allows."

(import typing [Any NamedTuple]
        dtree.teaching.grading.forks [Fork]
        dtree.teaching.grading.spelling [find gist taken]
        dtree.teaching.grading.submissions [Answer]
        dtree.data.tdata [UNKNOWN]
        dtree.support.messages [listed]
        dtree.model.node [is-cut]
        dtree.model.words [conditions exactly shown]
        dtree.support.walk [Walk walk])


(defclass Fault [NamedTuple]
  #^ Fork fork
  #^ str problem)

(defclass Mark [NamedTuple]
  "A subtree's share of its credit, and its highest wrong node."
  #^ float credit
  (setv #^ (| Fault None) fault None))


(defn #^ Mark mark [#^ Answer answer #^ Fork root]
  (walk (mark-node answer root)))

(defn #^ (get Walk Mark) mark-node [#^ (| Answer None) answer #^ Fork fork]
  "A wrong node earns nothing. A right test shares its credit equally with each of its branches."
  (when (is answer None)
    (return (wrong fork "This branch is missing, though examples take it.")))
  (when (not answer.branches)
    (return (mark-leaf answer fork)))
  (setv data fork.spot.data
        attribute (find answer.word data.names))
  (when (is attribute None)
    (return (wrong fork f"There is no attribute {(quoted answer.word)}. {(expected fork)}")))
  (setv choices (lfor [choice test] (enumerate fork.tests) :if (= test.attribute attribute) choice))
  (when (not choices)
    (return (wrong fork f"The tree tests {(shown answer.word)}. {(expected fork)}")))
  (setv claims (lfor [key subtree] answer.branches
                     #((taken key (get data.attributes attribute) (.values fork attribute)) subtree))
        groups (lfor [group _] claims :if group group)
        subtrees (dict claims)
        choice (next (gfor choice choices :if (divides-alike groups (.branches fork choice)) choice) None))
  (when (is choice None)
    (return (wrong fork (misdivision groups fork (get choices 0)))))
  (for [[[key subtree] [group _]] (zip answer.branches claims :strict True)]
    (when (not (or group (is-empty-leaf subtree fork)))
      (return (wrong fork (+ f"No example takes the branch {(quoted (listed key))}, so it must be left out "
                             f"or be a leaf of the majority here, {(classes fork fork.majorities)}.")))))
  (setv marks (yield (lfor [group below] (.branches fork choice)
                           :if (and group (or (in group subtrees) (not below.empty)))
                           (mark-node (.get subtrees group) below))))
  (Mark (/ (+ 1 (sum (gfor each marks each.credit))) (+ 1 (len marks)))
        (min (gfor each marks :if each.fault each.fault) :key depth :default None)))

(defn #^ Mark mark-leaf [#^ Answer answer #^ Fork fork]
  (setv points (if (is answer.points None) [] (lfor [label _] fork.points (str label))))
  (cond
    (not fork.classes) (wrong fork f"The tree has a leaf. {(expected fork)}")
    (is answer.points None) (if (in (label-of answer fork) fork.classes)
                              (Mark 1)
                              (wrong fork f"The leaf says {(quoted answer.word)}. {(expected fork)}"))
    (= (set (map gist answer.points)) (set (map gist points))) (Mark 1)
    True (wrong fork f"The leaf lists other points than those that come here: {(shown (listed points))}.")))

(defn #^ bool divides-alike [#^ (get list (get frozenset Any)) groups #^ (get list Any) branches]
  "Is each group of values that of one of `branches`, and no two of the same?"
  (and (bool groups) (= (len groups) (len (.intersection (set groups) (gfor [group _] branches group))))))

(defn #^ bool is-empty-leaf [#^ Answer answer #^ Fork parent]
  (and (not answer.branches) (or (= answer.points []) (in (label-of answer parent) parent.majorities))))

(defn #^ (| int None) label-of [#^ Answer answer #^ Fork fork]
  (find answer.word fork.spot.data.target.known))

(defn #^ int depth [#^ Fault fault]
  (len fault.fork.spot.cases.path))


;;; What is said of a wrong node

(defn #^ Mark wrong [#^ Fork fork #^ str problem]
  (Mark 0 (Fault fork problem)))

(defn #^ str quoted [#^ str word]
  (repr (if (> (len word) 60) (+ (cut word 57) "...") word)))

(defn #^ str classes [#^ Fork fork #^ (get list int) labels]
  (.join " or " (gfor label labels (shown (get fork.spot.data.target.known label)))))

(defn #^ str expected [#^ Fork fork]
  (setv tests (lfor test (cut fork.tests 8)
                    (+ (shown (get fork.spot.data.names test.attribute))
                       (if (is-cut test) f" at {(exactly test.cut)}" "")))
        choices [#* (if tests [f"tests {(.join " or " tests)}"] [])
                 #* (if fork.classes [f"has the leaf {(classes fork fork.classes)}"] [])])
  f"Method {fork.spot.method.name} {(.join ", or " choices)} here.")

(defn #^ str misdivision [#^ (get list (get frozenset Any)) groups #^ Fork fork #^ int choice]
  (setv test (get fork.tests choice)
        name (shown (get fork.spot.data.names test.attribute))
        right (listed (conditions fork.spot.data.attributes test)))
  (cond
    (and (is-cut test) (not groups))
      f"{name} is continuous, so its branches are {right}. If its numbers are codes, grade with --nominal."
    (and (< test.unknown 0) (any (gfor group groups (in UNKNOWN group))))
      f"The tree gives unknown values of {name} a branch. Method {fork.spot.method.name} shares them out."
    True f"The tree rightly tests {name}, but its branches do not divide the examples as these do: {right}."))
