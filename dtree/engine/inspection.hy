"One node of a tree in the making, open to questions.

The worked tables and the grader learn everything from here, and this asks the same
functions that growth does, so the three cannot disagree."

(eval-when-compile
  (require dtree.engine.macros [listed-high listed-low listed-score member-branch]))
(import copy [copy]
        functools [cached-property]
        math [inf nan]
        operator [attrgetter]
        typing [NamedTuple]
        dtree.data.dataset [Dataset as-list]
        dtree.engine.fit [training-set]
        dtree.engine.flat [member-count]
        dtree.engine.frontier [most-copies too-many-copies]
        dtree.engine.groups [FEW-VALUES]
        dtree.engine.growth [choose completed examine least-gain mark share-out stop summarize]
        dtree.engine.lists [route]
        dtree.engine.method [Method]
        dtree.engine.nodes [leaf-of split-for test-of with-neat-cut]
        dtree.engine.records [Candidate Cases FREE Floats Ints NOMINAL Obstacle Search Setting Split Stop]
        dtree.engine.representations [training-to-examine]
        dtree.engine.splitters [best-score]
        dtree.engine.training [Training]
        dtree.model.node [Node Path SHARED Test branch-of is-cut tie-order tied-classes untie]
        dtree.support.threads [in-threads])


(defclass Offer [NamedTuple]
  "A test that an attribute offers, or the `obstacle` to any. For a number, gains are in its squared units."
  #^ int attribute
  #^ Obstacle obstacle
  #^ "Test | None" test
  #^ float score
  ;; For each unit of the node's weight, less `penalty`.
  #^ float gain
  #^ float penalty
  ;; How many of the attribute's tests there are.
  #^ int tried
  #^ float split-information
  ;; The values that stand in for unknown ones: one for all, or one for each class.
  #^ "list[float]" fills
  ;; For a test that was chosen for what lies below it: see `Candidate`.
  #^ int partner
  #^ float promise
  ;; The bits saved by knowing whether the value is unknown, where the method asks that.
  #^ float unknown-gain)

(defclass Findings [NamedTuple]
  #^ "dict[int, Offer]" offers
  #^ "list[Offer]" winners
  #^ float bar
  ;; The test of best score, if the method's review takes neither it nor another.
  #^ "Offer | None" refused)


(defn #^ "OpenNode" open-root [#^ Dataset data #^ Method method #^ "int | None" [n-jobs None] #^ bool [exact False]]
  "The root, for `data` and `method` as `prepare` gave them. Only lists can keep weights `exact`."
  (setv [examples method] (training-set data method)
        training (if exact (Training examples method) (training-to-examine examples method n-jobs)))
  (OpenNode training (.setting training True) training.root training.usable #() None data))


(defclass OpenNode []
  "The cases at the end of `path`, and the `attributes` that may be tested there.
  `data` and `method` are as growth has them: see `training-set`. `table` is the data as a model knows them."

  (defn #^ None __init__ [self #^ Training training #^ Setting setting #^ Cases cases #^ "list[int]" attributes
                          #^ Path path #^ "OpenNode | None" parent #^ Dataset table]
    (setv self.training training  self.setting setting  self.cases cases  self.attributes attributes
          self.path path  self.parent parent  self.data training.data  self.method training.method  self.table table
          ;; The attributes that `tests` has searched already.
          #^ "dict[int, tuple[Candidate, Offer]]" self.seen {}))

  (defn [cached-property] #^ Floats summary [self]
    (setv out (.floats self.training self.training.width))
    (.run self.training summarize self.method.criterion self.cases out 0 self.training.width)
    out)

  (defn [cached-property] #^ Node leaf [self]
    "The node as a leaf: its tally or, for a number, its weight, mean and spread."
    (leaf-of (as-list self.summary) self.data.target.continuous))

  (defn [property] #^ bool has-groups [self]
    "Whether a nominal test makes two groups of values, and not a branch for each."
    (bool self.method.splitter.groups))

  (defn #^ "list[int]" rows [self]
    "The rows of `data` that come here, wholly or in part, ascending."
    (sorted (.rows-of self.training self.cases)))

  (defn [cached-property] #^ Stop stop [self]
    (setv reason (stop (self.method.criterion.measure self.summary 0 self.training.width) (len self.path) self.method.limits))
    (cond
      (not-in reason [Stop.NO Stop.DEEP]) reason
      (not (or self.has-groups self.attributes)) Stop.SPENT
      (and self.method.unknowns.stops-if-alike (= self.bar inf)
           (all (gfor offer (.values self.offers) (!= offer.obstacle Obstacle.THIN))))
        Stop.ALIKE
      True reason))

  (defn [cached-property] #^ "list[int]" heaviest [self]
    "The classes of most weight or, where growth has not weighed them by their costs, of least expected cost."
    (let [method self.method]
      (tied-classes self.leaf.tally (tie-order self.data.target.known (or method.class-tie "first"))
                    method.limits.epsilon method.costs)))

  (defn [cached-property] #^ "list[int]" majorities [self]
    "The classes tied for the majority, the winner first. An empty node has its parent's; a number has none."
    (when self.data.target.continuous
      (return []))
    (when (and self.parent (= self.stop Stop.EMPTY))
      (return self.parent.majorities))
    (list (dict.fromkeys [(untie self (attrgetter "heaviest") self.method.class-tie) #* self.heaviest])))

  (defn #^ "list[Split]" splits-above [self]
    "Those of the path. A test does not say whether it was free, so the node that made it is asked."
    (setv lineage [self])
    (while (setx parent (. lineage [-1] parent))
      (.append lineage parent))
    (lfor [node [test _]] (zip (reversed lineage) self.path :strict False)
          :setv free (and (is-not self.method.chooser.review best-score) (= (. node offers [test.attribute] promise) inf))
          (._replace (get (split-for test) 0) :bits (if free FREE 0.0))))

  (defn #^ "tuple[list[Candidate], Candidate, float, float]" examine [self #^ "list[int]" attributes]
    (setv work self.setting.work
          splits (.splits-above self)
          (cut work.marks) (.marks self.training attributes))
    (for [[depth split] (enumerate splits)]
      (mark work split False depth))
    (setv #^ "tuple[list[Candidate], Candidate, float, float]" found
            (.run self.training examine self.training.parts self.method.criterion self.cases self.summary (len self.path)
                  self.setting))
    found)

  (defn [cached-property] #^ Findings findings [self]
    (setv [fresh taken bar scale] (.examine self (lfor attribute self.attributes :if (not-in attribute self.seen) attribute))
          seen (| self.seen (dfor candidate fresh  candidate.split.attribute #(candidate (.offer self candidate scale))))
          found (lfor attribute self.attributes (get seen attribute 0))
          offers (dfor attribute self.attributes  attribute (get seen attribute 1))
          ;; Attributes are seen one by one only where tests are listed, and there the bar needs no tallies.
          bar (if self.seen (least-gain found self.training.parts (.bare-search self scale)) bar)
          best (choose found bar self.method.limits)
          ;; The test taken was chosen before the candidates were refined, and the review may have overruled the scores.
          winner (cond self.seen best  (< taken.split.attribute 0) -1  True (.index self.attributes taken.split.attribute)))
    (Findings offers
              (lfor [place candidate] (if (< winner 0) [] (enumerate (cut found winner None)))
                    :if (or (= place 0)
                            (and (< taken.partner 0) (>= candidate.gain bar)
                                 (<= (abs (- candidate.score (. found [winner] score))) self.method.limits.tie)))
                    (get offers candidate.split.attribute))
              (* bar scale)
              (if (< winner 0 (+ best 1)) (get offers (get self.attributes best)) None)))

  (defn #^ Search bare-search [self #^ float scale]
    (Search self.method.criterion #* self.setting True (len self.path) 0 0 self.leaf.weight scale))

  (defn [property] #^ "dict[int, Offer]" offers [self]
    "Each attribute's best test."
    self.findings.offers)

  (defn [property] #^ float bar [self]
    "The gain that a test must reach to be chosen."
    self.findings.bar)

  (defn [property] #^ "list[Offer]" winners [self]
    "The best test of each attribute that ties for the best score, the winner first; none where the method stops."
    (if (= self.stop Stop.NO) self.findings.winners []))

  (defn [cached-property] #^ "list[Offer]" best [self]
    "Every test that ties for the best score, the winner first."
    (lfor winner self.winners  offer (or (.tests self winner.attribute None) [winner])  offer))

  (defn [property] #^ bool splits [self]
    (and (bool self.winners) (is-not (. self winners [0] test) None)))

  (defn #^ Offer offer [self #^ Candidate candidate #^ float scale]
    (setv work self.setting.work
          split candidate.split
          attribute (int split.attribute)
          base (* attribute (+ self.training.width 1)))
    (Offer attribute (Obstacle candidate.obstacle)
           (if (= candidate.obstacle Obstacle.NONE)
             (test-of (with-neat-cut (completed split self.training.parts self.training.domain work)
                                     (get self.data.attributes attribute))
                      work.members self.training)
             None)
           (if (> candidate.score (- inf)) (* candidate.score scale) 0.0) (* candidate.gain scale) (* candidate.penalty scale)
           candidate.tried candidate.split-information
           (as-list (cut work.fills (+ base 1) (+ base 1 split.fills)))
           (int candidate.partner) (float candidate.promise) (float (get work.unknown-gains attribute))))

  (defn #^ "list[Offer]" tests [self #^ int attribute #^ "int | None" most]
    "The `most` best of an attribute's cuts or groupings, or with None those tied for its best, in the order in which
    they were tried. Only some splitters keep them. Each has its test and score; its other figures are the best's."
    (setv work self.setting.work
          nominal (= (get self.training.domain.kinds attribute) NOMINAL))
    (when (or (not self.method.splitter.lists-tests) (and nominal (not self.has-groups)))
      (return []))
    (setv [[best] _ _ scale] (.examine self [attribute])
          split best.split
          (get self.seen attribute) #(best (.offer self best scale)))
    (when (or (!= best.obstacle Obstacle.NONE) (> split.size FEW-VALUES))
      (return []))
    (setv scores (cut work.listed 2 (* 3 best.tried) 3))
    (defn #^ Offer listed [#^ int number]
      (setv [low high score] (map float [(listed-low work number) (listed-high work number) (listed-score work number)]))
      (for [value (range split.size)]
        (setv (member-branch work.members split.start value) (& (>> (int low) value) 1)))
      (.offer self (._replace best :score (max 0.0 score) :split (if nominal split (._replace split :low low :high high)))
              scale))
    (list (map listed (.greatest self.training scores most (if most (- inf) (- best.score self.method.limits.tie))))))

  (defn #^ "dict[int, list[Offer]]" all-tests [self #^ int most]
    "`tests` for every attribute, on the training set's threads."
    (defn #^ "list[Offer]" own [#^ int attribute]
      (setv twin (copy self))
      (when (> self.training.threads 1)
        (setv twin.setting (._replace (.setting self.training True) :own self.setting.own)))
      (.tests twin attribute most))
    (dict (zip self.attributes (in-threads own self.attributes self.training.threads) :strict True)))

  (defn #^ "tuple[Split, Ints]" shared [self #^ Test test #^ bool wanted]
    "`test` as a split, with any surrogates that it gets here if they are `wanted`, and its members.
    A model's test may leave the values of one branch unnamed."
    (setv [training work] #(self.training self.setting.work)
          values (list (range (len (. self data attributes [test.attribute] known))))
          [split members] (split-for (if (< test.unseen 0)
                                       test
                                       (._replace test :values values :branches (lfor value values (branch-of test value))))))
    (when (not (and wanted training.samples (= test.arity 2) (> self.leaf.weight 0)))
      (return #(split (.ints training members))))
    (setv (cut work.marks) (.marks training training.usable)
          (cut work.members (len members)) members)
    #((.run training share-out training.parts self.method.criterion self.cases self.summary (len self.path) split self.setting)
      work.members))

  (defn #^ "tuple[Test, int]" with-surrogates [self #^ Test test]
    "And the branch that training gives a row which answers none of them."
    (setv [split members] (.shared self test True)
          found (test-of split members self.training))
    #((._replace test :odds found.odds :surrogates found.surrogates)
      (if split.surrogates (int (get members (+ (- (member-count split) split.surrogates) 1))) 0)))

  (defn #^ "list[Cases]" divide [self #^ Cases cases #^ Test test]
    (setv training self.training
          [split members] (.shared self test (= test.unknown SHARED))
          #^ "list[Cases]" children (.run training route cases split members self.method.limits.epsilon
                                          (most-copies training) training.domain self.setting.store))
    (when (not children)
      (raise (too-many-copies training test.attribute)))
    children)

  (defn [cached-property] #^ Setting setting-below [self]
    "What the root finds may bear on the nodes below it."
    (when (or self.path (not self.method.chooser.own))
      (return self.setting))
    (.examine self self.attributes)
    (._replace self.setting :own (.own self.training self.setting.work)))

  (defn #^ "list[OpenNode]" below [self #^ Test test]
    "The node on each branch of `test`."
    (setv left (lfor attribute self.attributes
                     :if (or (!= attribute test.attribute) (is-cut test) self.has-groups)
                     attribute))
    (lfor [branch cases] (enumerate (.divide self self.cases test))
          (OpenNode self.training self.setting-below cases left #(#* self.path #(test branch)) self self.table)))

  (defn #^ "list[Node]" sides [self #^ Test test]
    "As leaves: the cases whose known value takes each branch of `test`, and last those whose value is unknown."
    (lfor cases (.divide self (.unsorted self.training self.cases)
                         (._replace test :arity (+ test.arity 1) :unknown test.arity :fills #()))
          (. (OpenNode self.training self.setting cases [] #() None self.table) leaf)))

  (defn #^ "list[Node]" known-and-unknown [self #^ int attribute]
    "As leaves: the cases that have a value for `attribute`, and those that have none."
    (setv column (get self.data.attributes attribute)
          values (list (range (len column.known))))
    (.sides self (Test attribute 1 (if column.continuous inf nan) values (* [0] (len values)) SHARED))))
