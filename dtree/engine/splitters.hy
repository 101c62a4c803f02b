"Dividing a table: a branch for each value, or the best cut in one sweep."

(eval-when-compile
  (require dtree.engine.macros [but defrefiner defreviewer defsharer listed-high listed-low listed-score marked
                                member-branch member-value]))
(import collections.abc [Callable]
        math [inf nan]
        dtree.engine.criteria [xlogx]
        dtree.engine.records [Candidate Cases Cut DEEPEST Domain Floats Ints NEVER Obstacle Scored Search Split a-test
                              no-test]
        dtree.engine.tables [clear combine value-at]
        dtree.model.node [SHARED])


;; A sum of weights may be off by this share of itself, from rounding alone.
(setv ROUNDING 1e-12)


(defn #^ float branch-impurity [#^ Floats tally #^ float weight #^ Scored scored #^ Search search]
  "The impurity of a branch with this `tally`, and with its share of any unknowns."
  (setv [criterion work] #(search.criterion search.work))
  (when (= scored.sharing 0)
    (return (criterion.impurity tally search.width weight search.limits.epsilon)))
  (setv share (* weight scored.sharing))
  (combine work.mixed tally work.unknown share search.width)
  (criterion.impurity work.mixed search.width (+ weight (* share scored.unknown)) search.limits.epsilon))

(defn #^ float two-way-gain [#^ float left-weight #^ Scored scored #^ Search search]
  "The gain of setting the work space's tally `left` against the rest."
  (setv work search.work)
  (combine work.right work.known work.left -1.0 search.width)
  (* (- scored.before
        (branch-impurity work.left left-weight scored search)
        (branch-impurity work.right (- scored.known left-weight) scored search))
     (/ 1 search.weight)))

(defn #^ float split-information [#^ float terms #^ float weight #^ float extra]
  "The assignment's IV, for branches of `weight` in all whose `xlogx` add up to `terms`, and an `extra` one."
  (/ (- (xlogx (+ weight extra) 0.0) terms (xlogx extra 0.0)) (+ weight extra)))

(defn #^ float two-way-information [#^ float left-weight #^ Scored scored]
  (split-information (+ (xlogx left-weight 0.0) (xlogx (- scored.known left-weight) 0.0)) scored.known scored.extra))

(defn #^ bool may-test [#^ int attribute #^ Search search]
  (and (= (marked search.work USED attribute) DEEPEST) (or (< search.only 0) (= search.only attribute))))

(defn #^ float least-weight [#^ float weight #^ Search search]
  "The lightest branch that counts as having `weight`."
  (- weight (max search.limits.epsilon (* ROUNDING search.weight))))

(defn #^ float gain-needed [#^ Search search]
  "The least gain that passes the limit `min-gain`."
  (+ (/ search.limits.min-gain search.scale) search.limits.tie))

(defn #^ None note-test [#^ int number #^ float low #^ float high #^ float score #^ Search search]
  (setv (listed-low search.work number) low
        (listed-high search.work number) high
        (listed-score search.work number) score))

(defn #^ Split split-of [#^ Scored scored #^ Search search #^ int arity #^ int size #^ float low #^ float high]
  "A test with `arity` branches for known values, and perhaps a last one for unknowns."
  (Split :attribute scored.attribute :arity (+ arity scored.branches) :unknown (if scored.branches arity SHARED)
         :start (get search.domain.offsets scored.attribute) :size size :fills scored.fills :surrogates 0
         :cut nan :low low :high high :bits 0.0))


(defn #^ "tuple[Candidate, int]" by-value [#^ Scored scored #^ Search search]
  "The test with a branch for each value met, and how many of those have the least weight of a branch."
  (setv [size ranks places targets weights _ _] scored.table
        [add left members] #(search.criterion.add search.work.left search.work.members)
        start (get search.domain.offsets scored.attribute)
        least (least-weight search.limits.min-leaf search)
        required 0.0  terms 0.0  total 0.0  weight 0.0  arity 0  heavy 0)
  (clear left search.width)
  (for [step (range size)]
    (setv place (get places step))
    (add left 0 (get targets place) (get weights place))
    (+= weight (get weights place))
    (when (or (= (+ step 1) size) (!= (get ranks step) (get ranks (+ step 1))))
      (+= required (branch-impurity left weight scored search))
      (+= terms (xlogx weight 0.0))
      (+= total weight)
      (+= heavy (> weight least))
      (setv (member-value members start arity) (int (value-at scored.table step))
            (member-branch members start arity) arity
            weight 0.0)
      (+= arity 1)
      (clear left search.width)))
  (setv gain (max 0.0 (/ (- scored.before required) search.weight)))
  #((a-test (split-of scored search arity arity nan nan) :score gain :gain gain :penalty 0.0 :tried 1
               :split-information (split-information terms total scored.extra))
    heavy))


(defn #^ float by-gain [#^ float gain #^ float _left-weight #^ Scored _scored #^ float _least-gain]
  gain)

(defn #^ Cut best-cut
  [#^ Scored scored #^ Search search #^ "Callable[[float, float, Scored, float], float]" score
   #^ float least-gain #^ float start-weight #^ float least-side #^ float floor]
  "The lowest cut of best `score`, above `floor`, that leaves `least-side` on both sides and the least gap between.
  The entries move in turn to the work space's tally `left`, which starts with `start-weight`.
  A cut's gain is worked out only if `ceiling`, which the gain cannot exceed, would beat the best so far."
  (setv [size ranks places targets weights values base] scored.table
        [add slope] #(search.criterion.add search.criterion.slope)
        [left whole known] #(search.work.left search.work.known scored.known)
        [tie thorough gap] #(search.limits.tie search.thorough search.limits.min-gap)
        safe-step (if gap (get search.domain.safe-steps scored.attribute) 1)
        least (least-weight least-side search)
        bounded (and (= scored.sharing 0) (not thorough))
        unit (/ 1 search.weight)
        left-weight start-weight  ceiling inf  tried 0
        best-step -1  best floor  best-gain 0.0  best-weight 0.0)
  (for [step (range (- size 1))]
    (setv place (get places step)  target (get targets place)  weight (get weights place))
    (add left 0 target weight)
    (+= left-weight weight)
    (+= ceiling (* weight unit (slope left whole target left-weight (- known left-weight))))
    (setv low (get ranks step)  high (get ranks (+ step 1)))
    (when (and (!= low high) (> left-weight least) (> (- known left-weight) least)
               (or (>= (- high low) safe-step) (< (+ (get values (+ base low)) gap) (get values (+ base high)))))
      (when (or (not bounded) (> (score ceiling left-weight scored least-gain) best))
        (setv ceiling (two-way-gain left-weight scored search)
              figure (score ceiling left-weight scored least-gain))
        (when thorough
          (note-test tried (get values (+ base low)) (get values (+ base high)) figure search))
        (when (> (- figure best) tie)
          (setv best-step step  best figure  best-gain ceiling  best-weight left-weight)))
      (+= tried 1)))
  (Cut best-step tried best (max 0.0 best-gain) best-weight))

(defn #^ Split cut-split [#^ Cut found #^ Scored scored #^ Search search]
  (split-of scored search 2 0 (value-at scored.table found.step) (value-at scored.table (+ found.step 1))))


;;; What several methods do with the tests that are found

(defn #^ float gain-ratio [#^ float gain #^ float split-information]
  "The assignment's. A split that divides nothing is never chosen."
  (if (> split-information 0) (/ gain split-information) NEVER))

(defreviewer best-score [candidates winner]
  (if (< winner 0) (no-test -1 Obstacle.NO-GAIN (- inf)) (get candidates winner)))

(defsharer by-weights [split]
  split)

(defrefiner as-it-is [candidate]
  candidate)

(defn #^ Split values-met [#^ Split split #^ Domain _domain #^ Ints _members]
  split)

(defn #^ Split every-value [#^ Split split #^ Domain domain #^ Ints members]
  "A branch for each of the attribute's values, met here or not."
  (setv size (get domain.sizes split.attribute)
        apart (!= split.unknown SHARED))
  (for [value (range size)]
    (setv (member-value members split.start value) value
          (member-branch members split.start value) value))
  (but Split split :arity (+ size apart) :unknown (if apart size SHARED) :size size))
