"The choices of `auto`: two-way tests that must pay for the search that found them.

An attribute's values are put in order, continuous ones by size and nominal ones by
their share of the majority class, and cut where the gain is greatest. Unknown
values are shared out, as in C4.5, unless they say something about the class."

(import math [floor isnan log2 nan]
        typing [Any]
        dtree.learner.c45 [admitted best-ratios mean-gain stop]
        dtree.learner.choices [Candidate Cases Flaw Method Table flawed]
        dtree.learner.cuts [Cut best-cut]
        dtree.learner.domain [CONTINUOUS Domain]
        dtree.learner.merging [merge]
        dtree.learner.pruning [collapse]
        dtree.learner.scores [EPSILON at-least bits clearly-above gain neat-midpoint plus ranking]
        dtree.model.node [ANY-NUMBER SHARED Test cut-test majority])

(setv ;; What a test costs, in bits: this many for each bit that it takes to say which test it is,
      SEARCH-COST 1.3
      ;; and this many more if it reads a meaning into unknown values.
      UNKNOWN-COST 2.0)


(defn #^ (get list Candidate) candidates [#^ Cases cases #^ (get list int) attributes #^ Method method]
  (lfor attribute attributes (score attribute cases method.min-weight)))

(defn #^ Candidate score [#^ int attribute #^ Cases cases #^ float least]
  (setv table (.table cases attribute)
        size (len table.values)
        weight (sum cases.tally)
        continuous (= (get cases.domain.sizes attribute) CONTINUOUS))
  (when (= size 0)
    (return (flawed attribute Flaw.ALL-UNKNOWN)))
  (setv [found unknown] (if continuous
                          (best-division table (range size) weight least)
                          (best-division table (by-class-share table) weight least)))
  (when (= found.tried 0)
    (return (flawed attribute Flaw.THIN)))
  (setv penalty (/ (+ (* SEARCH-COST (if continuous (log2 found.tried) (grouping-bits size)))
                      (if (= unknown SHARED) 0.0 UNKNOWN-COST))
                   weight))
  (when (at-least 0.0 (- found.gain penalty))
    (return (flawed attribute Flaw.NO-GAIN)))
  (admitted attribute weight (- found.gain penalty) penalty found.tried found.split-information
            (if continuous (get table.values found.place) nan)
            (if (and continuous (< (+ found.place 1) size)) (get table.values (+ found.place 1)) nan)
            unknown))

(defn #^ (get list int) by-class-share [#^ Table table]
  "The table's rows, from the one with most of the majority class to the one with least."
  (let [label (majority table.known EPSILON)]
    ;; Rounding lets equal shares tie, and so keep their order.
    (ranking (lfor tally table.tallies (floor (- 0.5 (/ (* 1e9 (get tally label)) (sum tally))))))))

(defn #^ float grouping-bits [#^ int size]
  "The bits that it takes to name one way of making two groups of `size` values."
  (if (< size 50) (log2 (max 1.0 (- (** 2.0 (- size 1)) 1))) (- size 1.0)))

(defn #^ (get tuple #(Cut int)) best-division [#^ Table table #^ Any order #^ float weight #^ float least]
  "The best cut of the rows in `order`, and the branch of unknown values: SHARED, or a side
  if that gains UNKNOWN-COST more. A cut after the last row tests whether the value is known."
  (setv best (best-cut table order weight least 0.0)
        unknown SHARED)
  (when (< (sum table.unknown) EPSILON)
    (return #(best unknown)))
  (setv left (lfor _ table.known 0.0)
        bar (+ best.gain (/ UNKNOWN-COST weight)))
  (for [[place row] (enumerate order)  :if (<= place best.place)]
    (for [[label moved] (enumerate (get table.tallies row))]
      (+= (get left label) moved)))
  (setv right (plus table.known left -1.0))
  (for [[place side low high] [#(best.place 0 (plus left table.unknown 1.0) right)
                               #(best.place 1 left (plus right table.unknown 1.0))
                               #((- (len table.values) 1) 1 (list table.known) (list table.unknown))]]
    (setv gained (gain (plus low high 1.0) [low high] weight EPSILON))
    (when (and (clearly-above gained bar) (at-least (min (sum low) (sum high)) least))
      (setv best (Cut place (max 1 best.tried) gained (/ (bits #((sum low) (sum high)) EPSILON) weight))
            unknown side
            bar gained)))
  #(best unknown))


(defn #^ (get list Candidate) choose [#^ (get list Candidate) scored #^ Cases cases #^ Method _method]
  (best-ratios scored (average-gain scored cases.domain)))

(defn #^ float average-gain [#^ (get list Candidate) scored #^ Domain domain]
  (mean-gain scored domain False))

(defn #^ Test test [#^ Candidate candidate #^ Cases cases #^ Method method]
  (setv attribute candidate.attribute)
  (when (not (isnan candidate.low))
    (return (cut-test attribute (if (isnan candidate.high) ANY-NUMBER (neat-midpoint candidate.low candidate.high))
                      candidate.unknown)))
  (setv table (.table cases attribute)
        order (by-class-share table)
        [found unknown] (best-division table order (sum cases.tally) method.min-weight)
        sides (lfor _ order 0))
  (for [row (cut order (+ found.place 1) None)]
    (setv (get sides row) 1))
  ;; Branches stand in the order of their first values.
  (setv first (get sides 0))
  (Test attribute 2 nan (lfor value table.values (int value)) (lfor side sides (^ side first))
        (if (= unknown SHARED) SHARED (^ unknown first)) #()))


(setv AUTO (Method "auto" stop candidates choose test
                   :bar average-gain :passes #(collapse) :pruning "pessimistic" :finishes #(merge)
                   :by-ratio True :regroups True :skips-ids True
                   :epsilon EPSILON :min-weight 1.0 :confidence 0.05))
