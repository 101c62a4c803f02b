"Pruning by a chi-squared test before each split."

(import collections.abc [Sequence]
        math [erfc exp lgamma log sqrt]
        typing [NamedTuple]
        dtree.model.node [Node Tally Test])


(defclass ChiSquared [NamedTuple]
  "Whether the class depends on the branch of `test`, at the level `significance`."
  #^ bool significant
  #^ Test test
  #^ "list[Tally]" observed
  #^ float statistic
  #^ int freedom
  #^ float p
  #^ float significance)

(defn #^ "list[list[float]]" expected [#^ "Sequence[Tally]" observed]
  "The tallies that the branches would have if they told nothing of the class."
  (let [totals (list (map sum (zip #* observed :strict True)))]
    (lfor tally observed (lfor total totals (/ (* total (sum tally)) (sum totals))))))

(defn #^ "tuple[float, int]" chi-squared [#^ "Sequence[Tally]" observed]
  "Pearson's statistic and its degrees of freedom. Empty branches and absent classes do not count."
  #((sum (gfor [tally even] (zip observed (expected observed) :strict True)
               [seen due] (zip tally even :strict True)
               :if due
               (/ (** (- seen due) 2) due)))
    (* (- (sum (map any observed)) 1)
       (- (sum (map any (zip #* observed :strict True))) 1))))

(defn #^ float tail [#^ float statistic #^ int freedom]
  "The chance of so large a statistic: the upper incomplete gamma function, as a finite sum."
  (let [half (/ statistic 2)
        odd (% freedom 2)]
    (if (and freedom (> half 0))
      (min 1.0 (+ (if odd (erfc (sqrt half)) 0.0)
                  (sum (gfor step (range (// freedom 2))
                             :setv power (+ step (/ odd 2))
                             (exp (- (* power (log half)) half (lgamma (+ power 1))))))))
      1.0)))

(defn #^ ChiSquared test-split [#^ Node stump #^ float significance]
  (setv observed (lfor child stump.children child.tally)
        [statistic freedom] (chi-squared observed)
        p (tail statistic freedom))
  (ChiSquared (< p significance) stump.test observed (float statistic) freedom p significance))
