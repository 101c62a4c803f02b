"The figures of one node's worked table. As JSON, these records are what `explain` gives."

(import dataclasses [dataclass]
        heapq [nlargest]
        math [isnan nan]
        operator [attrgetter]
        dtree.data.dataset [Value]
        dtree.data.tdata [UNKNOWN]
        dtree.learner.choices [Candidate Flaw Stop Unknowns]
        dtree.learner.scores [information neat-midpoint plus]
        dtree.model.node [ANY-NUMBER SHARED Test branch-of is-cut]
        dtree.model.words [answers exactly]
        dtree.teaching.worked.spot [Spot path-text])

(setv MOST-CUTS 40)


(defclass [(dataclass :frozen True)] Part []
  "A branch as it is scored. Its `term` is its information times its part of the scored weight."
  #^ str value
  #^ (get list float) tally
  ;; Its part of the known weight: the notes' r̃ᵥ.
  #^ float share
  #^ float term)

(defclass [(dataclass :frozen True)] Working []
  "An attribute's best test. `flaw` says why there is none."
  #^ str attribute
  #^ (| str None) flaw
  #^ (| float None) cut
  #^ (get list float) known
  #^ (get list float) unknown
  ;; "shared" out before scoring, left "aside", or scored in a "branch".
  #^ str unknowns
  #^ (get list Part) parts
  #^ float required
  #^ float gain
  #^ float penalty
  #^ int tried
  #^ float split-information
  #^ float score
  ;; The candidate cuts with their scores, where the method keeps them: all, or the MOST-CUTS best.
  #^ (get list (get tuple #(float float))) cuts)

(defclass [(dataclass :frozen True)] Sheet []
  #^ (get list str) path
  #^ (get list float) tally
  #^ float information
  ;; Why the node is a leaf, if it is.
  #^ (| str None) stop
  #^ (get list Working) attributes
  ;; The average gain that a test must reach, where the method asks for one.
  #^ (| float None) average-gain
  ;; The tests tied for best, and the classes tied for the majority, winners first.
  #^ (get list str) best
  #^ (get list Value) majority)


(defn #^ Sheet sheet [#^ Spot spot]
  (setv scored (= spot.stop Stop.NO)
        average (if scored (spot.method.bar spot.candidates spot.cases.domain) nan))
  (Sheet (path-text spot.data spot.cases.path)
         (list spot.cases.tally)
         (information spot.cases.tally)
         (cond (not scored) (.lower spot.stop.name)
               spot.splits None
               spot.best "all-unknown"
               True "no-test")
         (lfor attribute (if scored spot.attributes []) (working spot attribute))
         (if (isnan average) None average)
         (lfor candidate spot.best (test-name spot candidate))
         (lfor label spot.majorities (get spot.data.target.known label))))

(defn #^ str test-name [#^ Spot spot #^ Candidate candidate]
  (let [name (str (get spot.data.names candidate.attribute))]
    (if (or (isnan candidate.low) (isnan candidate.high)) name f"{name} at {(exactly (. (.test spot candidate) cut))}")))

(defn #^ Working working [#^ Spot spot #^ int attribute]
  (setv candidate (.champion spot attribute)
        table (.table spot.kept attribute)
        test (if (= candidate.flaw Flaw.NONE) (.test spot candidate) None)
        unknowns (cond (!= candidate.unknown SHARED) "branch"
                       (= spot.method.unknowns Unknowns.SHARE) "shared"
                       True "aside")
        parts (if test (parts-of spot test unknowns) [])
        offers (get spot.offers attribute)
        best-cuts (nlargest MOST-CUTS offers :key (attrgetter "score")))
  (Working (get spot.data.names attribute)
           (if test None (.replace (.lower candidate.flaw.name) "_" "-"))
           (if (and test (< test.cut ANY-NUMBER)) test.cut None)
           (list table.known) (list table.unknown) unknowns parts
           (sum (gfor part parts part.term))
           candidate.gain candidate.penalty (max candidate.tried (len offers))
           candidate.split-information candidate.score
           (sorted (gfor offer best-cuts :if (> (len offers) 1) #((neat-midpoint offer.low offer.high) offer.score)))))

(defn #^ (get list Part) parts-of [#^ Spot spot #^ Test test #^ str unknowns]
  "The branches of `test` that have weight: sides in order, and values as the handout lists them."
  (setv table (.table spot.kept test.attribute)
        #^ (get list (get list float)) known (lfor _ (range test.arity) (lfor _ table.known 0)))
  (for [[value tally] (zip table.values table.tallies :strict True)  :setv branch (branch-of test value)]
    (setv (get known branch) (plus (get known branch) tally 1)))
  (setv shares (lfor tally known (if (any tally) (/ (sum tally) (sum table.known)) 0))
        scored (lfor [branch tally] (enumerate known)
                     (plus tally table.unknown
                           (if (= unknowns "shared") (get shares branch) (int (= branch test.unknown)))))
        total (sum (map sum scored))
        labels (lfor answer (answers (get spot.data.attributes test.attribute) test)
                     (if (= answer "is unknown") UNKNOWN (.removeprefix answer "= ")))
        met (if (is-cut test)
              (list (range test.arity))
              (lfor [value _] (reversed (.split spot.cases test.attribute))
                    (branch-of test (if (= value UNKNOWN) nan value)))))
  (lfor branch (dict.fromkeys met)
        :if (!= branch SHARED)
        :setv tally (get scored branch)
        (Part (get labels branch) tally (get shares branch) (/ (* (information tally) (sum tally)) total))))
