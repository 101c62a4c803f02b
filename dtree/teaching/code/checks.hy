"What is asked of each procedure of the handout's assignment.

A check is given `call`, which runs the student's procedure, and fails with an AssertionError."

(import collections.abc [Callable]
        functools [cache]
        random [Random]
        threading [Lock]
        typing [Any NamedTuple TypeAlias]
        dtree.handout [Tdata]
        dtree.port.procedures [fix-split information-required split-tdata weight-tdata]
        dtree.testing [assert-bits assert-fixed assert-split assert-tally tree-assertion])

(setv #^ TypeAlias Call "Callable[..., object]"
      #^ TypeAlias Convention "Callable[..., list[Any]]"
      NAMES ["color" "height" "size"]
      TDATA [["expensive" ["red" "tall" "large"]]
             ["expensive" ["blue" "short" "?"]]
             ["cheap" ["blue" "tall" "large"]]
             ["expensive" ["red" "tall" "small"]]
             ["cheap" ["red" "short" "?"]]
             ["expensive" ["red" "short" "large"]]]
      WEIGHTED (weight-tdata TDATA)
      ;; As below the root, where examples have been shared out before.
      UNEVEN (lfor [weight example] (zip [1 0.5 0.25 2 0.75 1] TDATA :strict True) [weight #* example])
      ;; The students' threads share each table's grader, which fills in its nodes as it goes.
      GRADING (Lock))


(defclass Procedure [NamedTuple]
  "Each of the `conventions` makes a check's arguments into those that some right solutions take."
  #^ "list[Callable[[Call], None]]" checks
  #^ "list[Convention]" conventions)


(defn #^ None splits-on-each-attribute [#^ Call call]
  (for [tdata [WEIGHTED UNEVEN]  name NAMES]
    (assert-split (call tdata NAMES name) tdata NAMES name)))

(defn #^ None tallies-by-weight [#^ Call call]
  (for [tdata [WEIGHTED UNEVEN]]
    (assert-tally (call tdata) tdata)))

(defn #^ None shares-out-missing-values [#^ Call call]
  (for [tdata [WEIGHTED UNEVEN]  name NAMES]
    (let [split (split-tdata tdata NAMES name)]
      (assert-fixed (call split) split))))

(defn #^ None keeps-a-split-with-every-value-missing [#^ Call call]
  (let [split [["?" [[1 "yes" ["red" "?"]] [1 "no" ["blue" "?"]] [1 "no" ["red" "?"]]]]]]
    (assert-fixed (call split) split)))

(defn #^ None bits-of-distributions [#^ Call call]
  (for [[fractions bits] [#([0.25 0.75] 0.8113) #([0.5 0.5] 1) #([1 0] 0) #((* [0.25] 4) 2)]]
    (assert-bits (call fractions) bits)))

(defn #^ None bits-after-each-split [#^ Call call]
  (for [tdata [WEIGHTED UNEVEN]  name NAMES]
    (assert-bits (call tdata NAMES name) (information-required (fixed tdata NAMES name)))))

(defn #^ None the-handouts-tree [#^ Call call]
  (check-tree call TDATA NAMES))

(defn #^ None a-leaf-where-every-value-is-missing [#^ Call call]
  (check-tree call [["yes" ["?"]] ["no" ["?"]] ["no" ["?"]]] ["size"]))

(defn #^ None trees-of-other-tables [#^ Call call]
  (setv chance (Random 6)
        columns [["red" "blue" "green" "?"] [#* (* ["tall" "short"] 2) "?"] [#* (* ["large" "small"] 2) "?"]])
  (for [_ (range 25)]
    (check-tree call
                (lfor _ (range 10) [(.choice chance ["cheap" "expensive"]) (lfor values columns (.choice chance values))])
                NAMES)))

(defn #^ None check-tree [#^ Call call #^ Tdata tdata #^ "list[str]" names]
  (setv tree (call tdata names))
  (with [GRADING]
    ((judge (tuple (gfor [label values] tdata #(label (tuple values)))) (tuple names)) tree)))

(defn [cache] #^ "Callable[[object], None]" judge [#^ "tuple[object, ...]" tdata #^ "tuple[str, ...]" names]
  (tree-assertion tdata names))


;;; The handout shows how split-tdata is called, and leaves the rest to the student.

(defn #^ "list[object]" as-given [#^ object #* arguments]
  (list arguments))

(defn #^ Tdata fixed [#^ Tdata tdata #^ "list[str]" names #^ str name]
  (fix-split (split-tdata tdata names name)))

(defn #^ Tdata as-tally [#^ "list[float]" fractions]
  (lfor [number fraction] (enumerate fractions) [f"class{number}" fraction]))

(setv PROCEDURES
  {"split-tdata" (Procedure [splits-on-each-attribute] [as-given])
   "tally-tdata" (Procedure [tallies-by-weight] [as-given])
   "fix-split" (Procedure [shares-out-missing-values keeps-a-split-with-every-value-missing]
                          [as-given (fn [split] [(dict split)])])
   "information" (Procedure [bits-of-distributions]
                            [as-given
                             list
                             (fn [fractions] [(as-tally fractions)])
                             (fn [fractions] [(dict (as-tally fractions))])])
   "information-required" (Procedure [bits-after-each-split]
                                     [(fn [#* given] [(fixed #* given)])
                                      (fn [#* given] [(dict (fixed #* given))])
                                      as-given])
   "missing-learn-dtree" (Procedure [the-handouts-tree a-leaf-where-every-value-is-missing trees-of-other-tables]
                                    [as-given
                                     (fn [tdata names] [(weight-tdata tdata) names])
                                     (fn [tdata names] [names tdata])])})
