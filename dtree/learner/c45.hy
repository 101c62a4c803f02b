"The choices of C4.5, as Weka's J48 makes them.

J48 compares within EPSILON, and the order of attributes, cuts and classes breaks
its ties. Both matter for getting its tree node for node."

(eval-when-compile (require dtree.learner.macros [sum-for]))

(import bisect [bisect-right]
        math [isnan log2 nan]
        dtree.learner.choices [Candidate Cases Flaw Method Stop Table flawed]
        dtree.learner.domain [CONTINUOUS Domain]
        dtree.learner.cuts [best-cut]
        dtree.model.node [SHARED Tally Test cut-test errors value-test]
        dtree.learner.pruning [collapse]
        dtree.learner.scores [EPSILON at-least clearly-above gain midpoint split-information])

(setv ;; Values closer than this are not cut apart.
      LEAST-GAP 1e-5
      ;; How far below the average gain a test may fall.
      GAIN-SLACK 1e-3)


(defn #^ Stop stop [#^ Cases cases #^ (get list int) _attributes #^ Method method]
  (cond
    (< (errors cases.tally EPSILON) EPSILON) Stop.PURE
    (clearly-above (* 2 method.min-weight) (sum cases.tally)) Stop.LIGHT
    True Stop.NO))

(defn #^ (get list Candidate) candidates [#^ Cases cases #^ (get list int) attributes #^ Method method]
  "One candidate for each attribute."
  (lfor attribute attributes
        (if (= (get cases.domain.sizes attribute) CONTINUOUS)
          (score-continuous attribute (.table cases attribute) cases.tally method.min-weight)
          (score-nominal attribute (.table cases attribute) (sum cases.tally) method.min-weight))))

(defn #^ Candidate score-nominal [#^ int attribute #^ Table table #^ float weight #^ float least]
  "Admissible if two branches have the `least` weight."
  (when (< (sum-for tally table.tallies (at-least (sum tally) least)) 2)
    (return (flawed attribute Flaw.THIN)))
  (let [gained (gain table.known table.tallies weight EPSILON)]
    (admitted attribute weight (if (< (* gained (sum table.known)) EPSILON) 0.0 gained) 0.0 1
              (split-information table.tallies (sum table.unknown) EPSILON)
              nan nan SHARED)))

(defn #^ Candidate score-continuous [#^ int attribute #^ Table table #^ Tally tally #^ float least]
  "The cut of most gain, less a penalty for the number of cuts that were tried."
  (setv weight (sum tally)
        side (least-side (/ (sum table.known) (len tally)) least))
  (when (clearly-above (* 2 side) table.known-cases)
    (return (flawed attribute Flaw.THIN)))
  (setv found (best-cut table (range (len table.values)) weight side LEAST-GAP))
  (when (= found.tried 0)
    (return (flawed attribute Flaw.THIN)))
  (setv penalty (/ (log2 found.tried) weight))
  (if (at-least 0.0 (- found.gain penalty))
    (flawed attribute Flaw.NO-GAIN)
    (admitted attribute weight (- found.gain penalty) penalty found.tried found.split-information
              (get table.values found.place) (get table.values (+ found.place 1)) SHARED)))

(defn #^ float least-side [#^ float per-class #^ float least]
  "The weight that each side of a cut needs: a tenth of an even class's, from `least` up to 25."
  (let [side (* 0.1 per-class)]
    (cond
      (at-least least side) least
      (clearly-above side 25.0) 25.0
      True side)))

(defn #^ Candidate admitted
  [#^ int attribute #^ float weight #^ float gained #^ float penalty #^ int tried #^ float spread
   #^ float low #^ float high #^ int unknown]
  "A candidate scored by its gain ratio."
  (Candidate attribute Flaw.NONE (if (< (* spread weight) EPSILON) 0.0 (/ gained spread))
             gained penalty tried spread low high unknown))


(defn #^ (get list Candidate) choose [#^ (get list Candidate) scored #^ Cases cases #^ Method _method]
  (best-ratios scored (average-gain scored cases.domain)))

(defn #^ (get list Candidate) best-ratios [#^ (get list Candidate) scored #^ float average]
  "The best ratio among candidates of at least `average` gain, then any that tie with it."
  (setv best (cut scored 0)
        score 0.0)
  (for [candidate scored]
    (when (is-eligible candidate average)
      (cond
        (clearly-above candidate.score score) (setv best [candidate]  score candidate.score)
        (and (> (len best) 0) (at-least candidate.score score)) (.append best candidate))))
  best)

(defn #^ bool is-eligible [#^ Candidate candidate #^ float average]
  (and (= candidate.flaw Flaw.NONE) (>= candidate.gain (- average GAIN-SLACK))))

(defn #^ float average-gain [#^ (get list Candidate) scored #^ Domain domain]
  "Of the admissible candidates, but for many-valued ones unless all attributes are so. NaN if none."
  (let [all-many (= (len domain.sizes) (sum-for size domain.sizes (is-many size domain.rows)))]
    (mean-gain scored domain (not all-many))))

(defn #^ float mean-gain [#^ (get list Candidate) scored #^ Domain domain #^ bool without-many]
  (setv total 0.0  count 0)
  (for [candidate scored  :if (= candidate.flaw Flaw.NONE)]
    (when (not (and without-many (is-many (get domain.sizes candidate.attribute) domain.rows)))
      (+= total candidate.gain)
      (+= count 1)))
  (if count (/ total count) nan))

(defn #^ bool is-many [#^ int size #^ int rows]
  (and (!= size CONTINUOUS) (not (clearly-above (* 0.3 rows) size))))

(defn #^ Test test [#^ Candidate candidate #^ Cases cases #^ Method _method]
  "A branch for every declared value, or a cut moved down to a value of the training set."
  (let [attribute candidate.attribute]
    (if (isnan candidate.low)
      (value-test attribute (list (range (get cases.domain.sizes attribute))) False)
      (let [levels (get cases.domain.levels attribute)
            place (bisect-right levels (midpoint candidate.low candidate.high))]
        (cut-test attribute (get levels (- place 1)) SHARED)))))


(setv C45 (Method "c45" stop candidates choose test
                  :bar average-gain :passes #(collapse) :pruning "pessimistic"
                  :by-ratio True :epsilon EPSILON :min-weight 2.0))
