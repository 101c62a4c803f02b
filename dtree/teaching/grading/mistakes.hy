"Common mistakes, each as the method or the data with which the same learner would make it."

(import collections.abc [Iterator]
        dataclasses [replace]
        functools [partial]
        math [isnan nan]
        typing [Any]
        dtree.teaching.grading.forks [leaves-ties-open]
        dtree.data.dataset [Dataset]
        dtree.data.tdata [Tdata UNKNOWN coded-tdata]
        dtree.learner.choices [Candidate Cases Method Unknowns always]
        dtree.learner.handout [fix-split split-tdata]
        dtree.learner.methods [named]
        dtree.learner.textbook [choose is-open]
        dtree.model.node [TIE])

(setv MISTAKES {"gain-ratio" "used gain ratio in place of gain"
                "plain-gain" "used gain in place of gain ratio"
                "unknown-as-value" "treated ? as a value"
                "rho-gain" "used ρ × Gain, scoring each attribute on its known values alone"
                "shared-first" "shared the unknowns out before scoring"
                "shared-up-front" "shared the unknowns out once, up front, and not afresh at each node"
                "dropped-rows" "dropped the rows that have an unknown value"
                "stopped-early" "stopped where no attribute gains anything"
                "column-order" "took the attributes in the order of their columns"
                "lowest-gain" "took the lowest gain, not the highest"
                "unpruned" "did not prune"}
      TREATMENTS {Unknowns.BRANCH "unknown-as-value"  Unknowns.DISCOUNT "rho-gain"  Unknowns.SHARE "shared-first"}
      ;; Sharing up front multiplies rows. Past this many, no student did it.
      MOST-ROWS 5,000)


(defn #^ (get Iterator (get tuple #(str Dataset Method))) variants [#^ Dataset data #^ Method method]
  "Each mistake that `method` leaves room for on `data`, the likelier first."
  (when (!= method.pruning "none")
    (yield #("unpruned" data (._replace method :pruning "none" :allows always
                                        :passes (. (named method.name) passes)))))
  (when (not (leaves-ties-open method))
    (return))
  (setv whole (lfor [place row] (enumerate (.rows data)) :if (not (any (map isnan row))) place))
  (when (< (len whole) (len data))
    (for [[unknowns name] (.items TREATMENTS)  :if (!= unknowns method.unknowns)]
      (yield #(name data (._replace method :unknowns unknowns :empty-branches False))))
    (for [[name other] [#("shared-up-front" (shared-up-front data)) #("dropped-rows" (.take data whole))]  :if other]
      (yield #(name other method))))
  (yield #("stopped-early" data (._replace method :choose choose-gainful)))
  (yield #((if method.by-ratio "plain-gain" "gain-ratio") data (._replace method :by-ratio (not method.by-ratio))))
  (for [[name chooser] [#("column-order" choose-first) #("lowest-gain" choose-lowest)]]
    (yield #(name data (._replace method :choose (partial either-way chooser))))))


(defn #^ (get list Candidate) either-way [#^ Any chooser #^ (get list Candidate) scored #^ Cases cases #^ Method method]
  "Some students pass over an attribute that has one value at the node, and some do not."
  (let [dividing (sfor attribute (sfor candidate scored candidate.attribute)
                       :if (> (len (. (.table cases attribute) values)) 1)
                       attribute)]
    [#* (chooser scored cases method)
     #* (chooser (lfor candidate scored :if (in candidate.attribute dividing) candidate) cases method)]))

(defn #^ (get list Candidate) choose-gainful [#^ (get list Candidate) scored #^ Cases cases #^ Method method]
  (choose (lfor candidate scored :if (> candidate.gain TIE) candidate) cases method))

(defn #^ (get list Candidate) choose-first [#^ (get list Candidate) scored #^ Cases cases #^ Method method]
  (let [first (next (gfor candidate scored :if (is-open candidate method) candidate.attribute) None)]
    (choose (lfor candidate scored :if (= candidate.attribute first) candidate) cases method)))

(defn #^ (get list Candidate) choose-lowest [#^ (get list Candidate) scored #^ Cases cases #^ Method method]
  (let [top (max (gfor candidate scored candidate.score) :default 0)]
    (choose (lfor candidate scored (._replace candidate :score (- top candidate.score))) cases method)))


(defn #^ (| Dataset None) shared-up-front [#^ Dataset data]
  "`data` with every attribute's split fixed at the root, and the values written in."
  (setv columns (range (len data.attributes))
        #^ Tdata tdata (coded-tdata data))
  (for [column columns]
    (setv split (split-tdata tdata columns column))
    (when (> (* (len split) (len (.get (dict split) UNKNOWN []))) MOST-ROWS)
      (return None))
    (setv tdata (lfor [value part] (fix-split split)
                      [weight label values] part
                      [weight label [#* (cut values column) value #* (cut values (+ column 1) None)]])))
  (setv [weights classes rows] (zip #* tdata :strict True))
  (replace data :weights (list weights) :classes (list classes) :labels None
           :columns (lfor cells (zip #* rows :strict True) (lfor cell cells (if (= cell UNKNOWN) nan cell)))))
