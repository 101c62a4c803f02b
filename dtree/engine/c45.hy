"The parts of C4.5, as Weka's J48 runs it.

J48 compares within EPSILON, and the order of attributes, cuts and classes breaks
its ties. Both matter for getting its tree node for node."

(import math [inf log2]
        dtree.engine.lists [has-known size-of]
        dtree.engine.records [Candidate Cases Domain NOMINAL Obstacle Parts Scored Search Split no-test]
        dtree.engine.splitters [best-cut by-gain by-value cut-split two-way-information]
        dtree.engine.tables [clear count-up-to]
        dtree.engine.textbook [as-it-is every-value gain-ratio midpoint])

(setv EPSILON 1e-6
      ;; Values closer than this are not cut apart.
      LEAST-GAP 1e-5
      ;; How far below the average gain a test may fall.
      GAIN-SLACK 1e-3)


(defn #^ bool clearly-above [#^ float a #^ float b]
  (> (- a b) EPSILON))

(defn #^ bool at-least [#^ float a #^ float b]
  (< (- b a) EPSILON))

(defn #^ Scored discount-twice [#^ Scored aside #^ Search _search]
  "Unknown values lower the gain by their share, and count as one more branch in the split information."
  (Scored aside.attribute aside.table aside.entries aside.known aside.unknown aside.before
          0.0 aside.unknown False aside.vacant 0))


(defn #^ Candidate two-heavy-values [#^ Cases _cases #^ Scored scored #^ Parts parts #^ Search search #^ float _floor]
  "A branch for each value, if two of them have the least weight."
  (setv [found heavy] (by-value scored search)
        gain (if (< (* found.gain scored.known) EPSILON) 0.0 found.gain))
  (if (< heavy 2)
    (no-test scored.attribute Obstacle.THIN (- inf))
    (admitted found.split gain 0.0 1 found.split-information parts search)))

(defn #^ Candidate penalized-cut [#^ Cases cases #^ Scored scored #^ Parts parts #^ Search search #^ float _floor]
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
  "The weight that each side of a cut needs: a tenth of an even class's, from `least` up to 25."
  (let [side (* 0.1 per-class)]
    (cond
      (at-least least side) least
      (clearly-above side 25.0) 25.0
      True side)))

(defn #^ Candidate admitted
  [#^ Split split #^ float gain #^ float penalty #^ int tried #^ float information #^ Parts parts #^ Search search]
  (Candidate split Obstacle.NONE (if (< (* information search.weight) EPSILON) 0.0 (parts.score gain information))
             gain penalty tried information))


(defn #^ float near-average [#^ "list[Candidate]" candidates #^ Search search]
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
  (and (= (get domain.kinds attribute) NOMINAL) (not (clearly-above (* 0.3 domain.rows) (get domain.sizes attribute)))))

(defn #^ float training-value [#^ Split split #^ Domain domain]
  "The greatest value in the whole training set that is at most the midpoint."
  (let [start (get domain.starts split.attribute)
        below (count-up-to domain.levels start (get domain.sizes split.attribute) (midpoint split.low split.high))]
    (get domain.levels (+ start below -1))))


(setv C45 (Parts discount-twice two-heavy-values penalized-cut gain-ratio by-gain near-average as-it-is training-value
                 every-value))
