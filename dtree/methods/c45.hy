"C4.5, as Weka's J48 runs it.

J48 compares within EPSILON, and the order of attributes, cuts and classes breaks
its ties. Both matter for getting its tree node for node."

(eval-when-compile
  (require dtree.engine.macros [but defbar defsplitter deftreatment]))
(import math [inf log2]
        operator [pos]
        dtree.data.arithmetic [total]
        dtree.data.dataset [Dataset]
        dtree.engine.lists [has-known size-of]
        dtree.engine.method [Chooser Method Splitter]
        dtree.engine.pruning.pessimistic [EPSILON at-least]
        dtree.engine.records [Candidate Cases Domain Limits NOMINAL Obstacle Parts Scored Search Split a-test no-test]
        dtree.engine.splitters [as-it-is best-cut by-gain by-value cut-split every-value gain-ratio
                                two-way-information]
        dtree.engine.tables [clear count-up-to midpoint]
        dtree.methods.parts [BY-ENTROPY CUT-RULE DISCOUNT EACH-VALUE-RULE FirstColumn RATIO-COLUMNS Weights]
        dtree.methods.pruning [Collapsing Pessimistic])

(setv ;; Values closer than this are not cut apart.
      LEAST-GAP 1e-5
      ;; How far below the average gain a test may fall.
      GAIN-SLACK 1e-3
      ;; Each side of a cut needs this share of an even class's weight, up to so much.
      SIDE-SHARE 0.1
      MOST-SIDE 25.0
      ;; An attribute with this many values for each row is left out of the average gain.
      MANY-VALUES 0.3
      ;; Weights that average outside this range are unlikely to be counts.
      LIKELY-COUNTS #(0.5 5))


(defn #^ bool clearly-above [#^ float a #^ float b]
  (> (- a b) EPSILON))

(deftreatment discount-twice [aside]
  "Unknown values lower the gain by their share, and count as one more branch in the split information."
  (but Scored aside :extra aside.unknown))

(defsplitter two-heavy-values [scored parts search]
  "A branch for each value, if two of them have the least weight."
  (setv [found heavy] (by-value scored search)
        gain (if (< (* found.gain scored.known) EPSILON) 0.0 found.gain))
  (if (< heavy 2)
    (no-test scored.attribute Obstacle.THIN (- inf))
    (admitted found.split gain 0.0 1 found.split-information parts search)))

(defsplitter penalized-cut [cases scored parts search]
  "The cut of most gain, less a penalty for the number of cuts that were tried."
  (clear search.work.left search.width)
  (setv side (least-side (/ scored.known search.domain.width) search.limits.min-leaf)
        found (best-cut scored search by-gain 0.0 0.0 side 0.0)
        needed (- (* 2 side) EPSILON)
        penalty (/ (log2 (max 1 found.tried)) search.weight))
  (cond
    (= found.tried 0) (no-test scored.attribute Obstacle.THIN (- inf))
    (at-least penalty found.gain) (no-test scored.attribute Obstacle.NO-GAIN (- inf))
    (not (if scored.unknown (has-known cases scored.attribute needed search) (>= (size-of cases) needed)))
      (no-test scored.attribute Obstacle.THIN (- inf))
    True (admitted (cut-split found scored search) (- found.gain penalty) penalty found.tried
                   (two-way-information found.left-weight scored) parts search)))

(defn #^ float least-side [#^ float per-class #^ float least]
  "The weight that each side of a cut needs: a share of an even class's, but at `least` so much."
  (let [side (* SIDE-SHARE per-class)]
    (cond
      (at-least least side) least
      (clearly-above side MOST-SIDE) MOST-SIDE
      True side)))

(defn #^ Candidate admitted
  [#^ Split split #^ float gain #^ float penalty #^ int tried #^ float information #^ Parts parts #^ Search search]
  (a-test split (if (< (* information search.weight) EPSILON) 0.0 (parts.score gain information))
          gain penalty tried information))

(defbar near-average [candidates search]
  "The average gain of the admissible tests, but for many-valued ones unless all attributes are so."
  (setv domain search.domain
        all-many True  total 0.0  count 0)
  (for [attribute (range domain.attributes)  :if (not (is-many attribute domain))]
    (setv all-many False)
    (break))
  (for [candidate candidates  :if (= candidate.obstacle Obstacle.NONE)]
    (when (or all-many (not (is-many candidate.split.attribute domain)))
      (+= total candidate.gain)
      (+= count 1)))
  (if count (- (/ total count) GAIN-SLACK) inf))

(defn #^ bool is-many [#^ int attribute #^ Domain domain]
  (and (= (get domain.kinds attribute) NOMINAL)
       (not (clearly-above (* MANY-VALUES domain.rows) (get domain.sizes attribute)))))

(defn #^ float training-value [#^ Split split #^ Domain domain]
  "The greatest value in the whole training set that is at most the midpoint."
  (let [start (get domain.starts split.attribute)
        below (count-up-to domain.levels start (get domain.sizes split.attribute) (midpoint split.low split.high))]
    (get domain.levels (+ start below -1))))


(defclass CountedWeights [Weights]

  (defn #^ "list[str]" notes [self #^ Dataset data #^ Method method]
    (setv [low high] LIKELY-COUNTS
          mean (if (and (is-not data.weights None) (is data.counts None)) (/ (total pos data.weights) (len data)) 1))
    (if (< low mean high)
      []
      [(+ f"The weights average {mean :.3g}, and method {method.name} takes each as that many examples. "
          "If they are not counts, divide them by their mean.")])))


(setv C45
      (Method "c45" "gain ratio on the known values, among tests of at least average gain" BY-ENTROPY
              (._replace DISCOUNT :treat discount-twice :stops-if-alike False
                         :rule f"{DISCOUNT.rule} In the entropy of the branches' sizes, they count as one more branch.")
              (Splitter two-heavy-values penalized-cut as-it-is training-value every-value EACH-VALUE-RULE
                        (+ f"{CUT-RULE} Then lower the cut to the greatest value in the whole table that is not above it. "
                           f"Try only cuts that leave on each side at least {SIDE-SHARE} × (the examples with a known "
                           f"value) / (the table's classes), or {MOST-SIDE :g} if that is less. "
                           "Cut a number where it gains most, and take log2(the cuts tried) / (the node's weight) "
                           "off that gain. If nothing is left, the number has no test here.")
                        :weight-rule
                          "A test or a cut is tried only if two of its branches each hold at least {} of the examples."
                        :weighs-branches True)
              (Chooser gain-ratio by-gain "gain ratio"
                       (+ "At each node, take the test of highest gain ratio (information gain divided by the entropy of the "
                          f"branches' sizes), among those whose gain is at least the tests' average less {GAIN-SLACK}. "
                          f"Leave out of the average an attribute of words that has {MANY-VALUES} values or more for "
                          "each row of the table, unless all do; with nothing to average, make a leaf.")
                       RATIO-COLUMNS :bar near-average :bar-text "A test must reach the average gain, {}."
                       :bar-slack GAIN-SLACK :leaves-ties-open False)
              (Limits :epsilon EPSILON :tie EPSILON :min-weight 4.0 :min-leaf 2.0 :min-gap LEAST-GAP :min-score 0.0)
              :before #((FirstColumn False) (CountedWeights))
              :after #((Collapsing) (Pessimistic))
              :refuses {"criterion" "whose penalties are in bits, so it needs entropy"
                        "missing" "which has its own rule for unknown values"
                        "min_leaf" "where the least weight is that of two branches"
                        "max_leaves" "whose tests have a branch for each value"}))
