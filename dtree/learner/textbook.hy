"The choices of the course documents: `handout`, `id3`, `id3-ratio` and `zhou`."

(eval-when-compile (require dtree.learner.macros [sum-for]))

(import math [isnan nan]
        dtree.learner.choices [Candidate Cases Flaw Method Stop Table Unknowns flawed]
        dtree.learner.domain [CONTINUOUS]
        dtree.model.node [SHARED TIE Tally Test cut-test value-test]
        dtree.learner.scores [gain neat-midpoint plus ratio split-information])


(defn #^ Stop stop [#^ Cases cases #^ (get list int) attributes #^ Method method]
  (cond
    (= 1 (sum-for weight cases.tally (> weight 0))) Stop.PURE
    (< (sum cases.tally) (* method.min-weight (- 1 TIE))) Stop.LIGHT
    (not attributes) Stop.SPENT
    (and (= method.unknowns Unknowns.DISCOUNT) (are-alike cases attributes)) Stop.ALIKE
    True Stop.NO))

(defn #^ bool are-alike [#^ Cases cases #^ (get list int) attributes]
  "Do the cases agree on all of `attributes`, unknowns aside?"
  (for [attribute attributes]
    (when (> (len (. (.table cases attribute) values)) 1)
      (return False)))
  True)


(defn #^ (get list Candidate) candidates [#^ Cases cases #^ (get list int) attributes #^ Method method]
  "One candidate for each nominal attribute, and one for each cut of a continuous one."
  (lfor attribute attributes
        candidate (score-attribute cases attribute method)
        candidate))

(defn #^ (get list Candidate) score-attribute [#^ Cases cases #^ int attribute #^ Method method]
  (let [table (.table cases attribute)
        size (len table.values)
        nominal (!= (get cases.domain.sizes attribute) CONTINUOUS)]
    (cond
      (and nominal (or (> size 0) (= method.unknowns Unknowns.BRANCH)))
        [(score (lfor tally table.tallies (list tally)) nan nan attribute table cases method)]
      (= size 0) [(flawed attribute Flaw.ALL-UNKNOWN)]
      (= size 1) [(flawed attribute Flaw.ONE-VALUE)]
      True (score-cuts attribute table cases method))))

(defn #^ (get list Candidate) score-cuts [#^ int attribute #^ Table table #^ Cases cases #^ Method method]
  "The notes' bi-partition: a cut between each value and the next."
  (setv left (lfor _ table.known 0.0)
        scored [])
  (for [place (range (- (len table.values) 1))]
    (setv left (plus left (get table.tallies place) 1.0))
    (.append scored (score [left (plus table.known left -1.0)]
                           (get table.values place) (get table.values (+ place 1))
                           attribute table cases method)))
  scored)

(defn #^ Candidate score
  [#^ (get list (get list float)) known #^ float low #^ float high
   #^ int attribute #^ Table table #^ Cases cases #^ Method method]
  "The candidate whose branches have the tallies `known`, before unknowns are counted."
  (let [branches (with-unknowns known table method.unknowns)
        whole (if (= method.unknowns Unknowns.DISCOUNT) table.known cases.tally)
        gained (gain whole branches (sum cases.tally) 0.0)
        spread (if method.by-ratio (split-information branches 0.0 0.0) 0.0)]
    (Candidate attribute Flaw.NONE (if method.by-ratio (ratio gained spread) gained) gained 0.0 1 spread
               low high (if (> (len branches) (len known)) (len known) SHARED))))

(defn #^ (get list (get list float)) with-unknowns
  [#^ (get list (get list float)) known #^ Table table #^ Unknowns unknowns]
  "The tallies that are scored: unknowns shared out, made a branch, or left aside."
  (cond
    (or (= unknowns Unknowns.DISCOUNT) (= (sum table.unknown) 0)) known
    (= unknowns Unknowns.BRANCH) (+ known [(list table.unknown)])
    True (lfor tally known (plus tally table.unknown (share tally table)))))

(defn #^ float share [#^ Tally tally #^ Table table]
  "The notes' r̃ᵥ: a branch's part of the known weight."
  (/ (sum tally) (sum table.known)))


(defn #^ (get list Candidate) choose [#^ (get list Candidate) scored #^ Cases _cases #^ Method method]
  "The candidates tied for the best score, in the order of attributes and cuts."
  (let [open (lfor candidate scored :if (is-open candidate method) candidate)
        best (max (+ [0.0] (lfor candidate open candidate.score)))]
    (lfor candidate open :if (>= candidate.score (- best TIE)) candidate)))

(defn #^ bool is-open [#^ Candidate candidate #^ Method method]
  "May this be chosen? In the handout an all-unknown attribute may, with a gain of 0."
  (or (= candidate.flaw Flaw.NONE)
      (and (= candidate.flaw Flaw.ALL-UNKNOWN) (= method.unknowns Unknowns.SHARE))))

(defn #^ Test test [#^ Candidate candidate #^ Cases cases #^ Method method]
  (let [attribute candidate.attribute]
    (cond
      (not (isnan candidate.low))
        (cut-test attribute (neat-midpoint candidate.low candidate.high) candidate.unknown)
      method.empty-branches
        (value-test attribute (list (range (get cases.domain.sizes attribute))) False)
      True
        (value-test attribute (lfor value (. (.table cases attribute) values) (int value))
                    (!= candidate.unknown SHARED)))))


(setv HANDOUT (Method "handout" stop candidates choose test :unknowns Unknowns.SHARE)
      ID3 (._replace HANDOUT :name "id3" :unknowns Unknowns.BRANCH)
      ID3-RATIO (._replace ID3 :name "id3-ratio" :by-ratio True)
      ZHOU (._replace HANDOUT :name "zhou" :unknowns Unknowns.DISCOUNT :empty-branches True))
