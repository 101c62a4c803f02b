"One node of a tree in the making, open to questions.

The worked tables and the grader learn everything from here, and this asks the
same functions that `grow` does, so the three cannot disagree."

(import copy [copy]
        functools [cache cached-property]
        itertools [groupby]
        math [nan]
        operator [attrgetter]
        re
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.learner.choices [Candidate Flaw Method Stop always]
        dtree.learner.limits [check-room]
        dtree.learner.fit [usable-attributes]
        dtree.learner.handout [Examples examples-of grow remaining stop]
        dtree.support.messages [DtreeError position]
        dtree.model.node [Node Path SHARED TIE Test branch-of cut-test majority tie-margin]
        dtree.model.words [conditions value-name]
        dtree.support.walk [walk])


(defclass Spot []

  (defn #^ None __init__
    [self #^ Dataset data #^ Method method #^ Examples cases #^ (get list int) attributes #^ "Spot | None" parent]
    (setv self.data data  self.method method  self.cases cases  self.attributes attributes  self.parent parent))

  (defn [cached-property] #^ Any kept [self]
    "The cases, keeping each table that is asked for."
    (setv #^ Any cases (copy self.cases)
          cases.table (cache self.cases.table))
    cases)

  (defn [cached-property] #^ Stop stop [self]
    (stop self.cases self.attributes (len self.cases.path) self.method))

  (defn [cached-property] #^ (get list Candidate) candidates [self]
    (self.method.candidates self.kept self.attributes self.method))

  (defn [cached-property] #^ (get list Candidate) best [self]
    "The candidates tied for best, the winner first; none where the method stops."
    (if (= self.stop Stop.NO) (self.method.choose self.candidates self.cases self.method) []))

  (defn [property] #^ bool splits [self]
    (and (bool self.best) (= (. self best [0] flaw) Flaw.NONE)))

  (defn [cached-property] #^ (get list int) majorities [self]
    "The classes tied for the majority, the winner first. An empty node has its parent's."
    (when (and self.parent (= self.stop Stop.EMPTY))
      (return self.parent.majorities))
    (let [tally self.cases.tally
          winner (majority tally self.method.epsilon)
          margin (tie-margin tally self.method.epsilon)]
      [winner #* (gfor [label weight] (enumerate tally)
                       :if (and (!= label winner) (<= (- (max tally) weight) margin))
                       label)]))

  (defn [cached-property] #^ (get dict #(int (get list Candidate))) offers [self]
    "The candidates of each attribute."
    (dfor [attribute own] (groupby self.candidates (attrgetter "attribute"))  attribute (list own)))

  (defn #^ Candidate champion [self #^ int attribute]
    "The best candidate of one attribute."
    (let [own (get self.offers attribute)
          top (max (gfor candidate own candidate.score))]
      (next (gfor candidate own :if (>= candidate.score (- top TIE)) candidate))))

  (defn #^ Test test [self #^ Candidate candidate]
    (self.method.test candidate self.kept self.method))

  (defn #^ Node grow [self]
    "The subtree that would grow here, with no pruning."
    (let [node (walk (grow self.cases self.attributes (len self.cases.path) (._replace self.method :allows always)))]
      (check-room self.cases.domain self.data)
      node))

  (defn #^ (get list "Spot") below [self #^ Test test]
    "The node on each branch of `test`."
    (lfor part (.route self.cases test self.method.epsilon)
          (Spot self.data self.method part (remaining self.attributes test self.method) self))))


(defn #^ Spot root-spot [#^ Dataset data #^ Method method]
  (Spot data method (examples-of data) (usable-attributes data method) None))

(defn #^ (get list str) path-text [#^ Dataset data #^ Path path]
  (lfor [test branch] path (get (conditions data.attributes test) branch)))
