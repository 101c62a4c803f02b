"The choices of `auto`."

(require dtree.learner.macros [sum-for])

(import math [isnan log2 nan]
        dtree.learner.c45 [admitted best-ratios least-side stop]
        dtree.learner.choices [Candidate Cases Flaw Method Table flawed]
        dtree.learner.cuts [best-cut]
        dtree.learner.domain [CONTINUOUS Domain]
        dtree.learner.pruning [collapse]
        dtree.learner.scores [EPSILON at-least clearly-above gain neat-midpoint plus split-information bits zeros]
        dtree.model.node [SHARED Test cut-test majority])


(defn candidates [cases attributes method]
  (lfor attribute attributes (get (divide attribute cases method) 0)))

(defn ranked [table label]
  (lfor [_ place] (sorted (lfor place (range (len table.values))
                                #((round (/ (get table.tallies place label) (sum (get table.tallies place))) 9) place)))
        place))

(defn reordered [table order]
  (Table (lfor place (range (len order)) (float place))
         (lfor place order (list (get table.tallies place)))
         table.known table.unknown table.known-cases))

(defn divide [attribute cases method]
  (setv table (.table cases attribute)
        k method.k
        weight (sum cases.tally)
        size (len table.values)
        continuous (= (get cases.domain.sizes attribute) CONTINUOUS)
        order (lfor place (range 0) place))
  (when (= size 0)
    (return #((flawed attribute Flaw.ALL-UNKNOWN) order 0)))
  (if continuous
    (setv found (best-cut table weight (if (get k 0) (least-side table method.min-weight) method.min-weight) 0.0)
          penalty (* (get k 1) (log2 (max 1 found.tried))))
    (do
      (setv classes (lfor [_ label] (sorted (lfor [label w] (enumerate table.known) :if (> w 0) #((- w) label))) label)
            order (ranked table (get classes 0))
            found (best-cut (reordered table order) weight method.min-weight 0.0))
      (when (and (> (len classes) 2) (> size 2))
        (for [label (cut classes 1 (int (get k 2)))]
          (setv other (ranked table label)
                rival (best-cut (reordered table other) weight method.min-weight 0.0))
          (when (clearly-above rival.gain found.gain)
            (setv found rival  order other))))
      (setv penalty (+ (* (get k 3) (log2 (max 1 (- size 1)))) (* (get k 4) (max 0 (- size 2)))))))
  (setv gained found.gain  spread found.split-information  unknown SHARED  place found.place  tried found.tried)
  (when (and (> (sum table.unknown) EPSILON) (>= (get k 5) 0))
    (setv cost (/ (get k 5) weight)
          missing (list table.unknown))
    (when (> tried 0)
      (setv left (lfor _ table.known 0.0))
      (for [row (range (+ place 1))]
        (setv left (plus left (get table.tallies (if continuous row (get order row))) 1.0)))
      (setv right (plus table.known left -1.0))
      (for [side (range 2)]
        (setv branches [(plus left missing (- 1.0 side)) (plus right missing (float side))]
              joined (- (gain cases.tally branches weight EPSILON) cost))
        (when (clearly-above joined gained)
          (setv gained joined  unknown side  spread (split-information branches 0.0 EPSILON)))))
    (when (at-least (min (sum missing) (sum table.known)) method.min-weight)
      (setv branches [(list table.known) missing]
            alone (- (gain cases.tally branches weight EPSILON) cost))
      (when (clearly-above alone (max 0.0 (- gained (/ penalty weight))))
        (setv gained alone  unknown 1  penalty 0.0  place (- size 1)  tried 1  spread (split-information branches 0.0 EPSILON)))))
  (setv penalty (/ (+ penalty (get k 8)) weight))
  #((cond
      (= tried 0) (flawed attribute Flaw.THIN)
      (at-least 0.0 (- gained penalty)) (flawed attribute Flaw.NO-GAIN)
      True (admitted attribute weight (- gained penalty) penalty tried (** spread (get k 6))
                     (if continuous (get table.values place) nan)
                     (if continuous (get table.values (min (- size 1) (+ place 1))) nan) unknown))
    order place))

(defn average-gain [scored domain]
  (let [gains (lfor candidate scored :if (= candidate.flaw Flaw.NONE) candidate.gain)]
    (if gains (/ (sum gains) (len gains)) nan)))

(defn choose [scored cases method]
  (best-ratios scored (* (get method.k 7) (average-gain scored cases.domain))))

(defn test [candidate cases method]
  (when (not (isnan candidate.low))
    (return (cut-test candidate.attribute
                      (if (= candidate.low candidate.high) 1e308 (neat-midpoint candidate.low candidate.high))
                      candidate.unknown)))
  (setv [_ order place] (divide candidate.attribute cases method)
        values (lfor value (. (.table cases candidate.attribute) values) (int value))
        branches (lfor _ values 0))
  (for [row (cut order (+ place 1) None)]
    (setv (get branches row) 1))
  (Test candidate.attribute 2 nan values branches candidate.unknown))

(setv AUTO (Method "auto" stop candidates choose test
                   :bar average-gain :passes #(collapse) :pruning "pessimistic"
                   :by-ratio True :regroups True :skips-ids True :epsilon EPSILON :min-weight 2.0
                   :k #(1.0 1.0 3.0 1.0 0.0 1.0 1.0 1.0 0.0 0.0 0.0 0.0)))
