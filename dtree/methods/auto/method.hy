"The default method, `auto`, put together."

(import functools [partial]
        math [inf log2]
        operator [attrgetter]
        dtree.data.dataset [Dataset as-list]
        dtree.data.folds [example-count]
        dtree.engine.criteria [LOG2-E]
        dtree.engine.method [Before Chooser Method Scoring Splitter]
        dtree.engine.records [Limits Work]
        dtree.engine.splitters [by-gain gain-ratio values-met]
        dtree.engine.training [Training]
        dtree.methods.auto.estimates [Smooth]
        dtree.methods.auto.evidence [ByEvidence]
        dtree.methods.auto.looks [second-look]
        dtree.methods.auto.search [BINS Prices exact-cut near-best paid-cut paid-groups shortest-number
                                   side-if-telling size-surcharge]
        dtree.methods.auto.small [SmallTree budget-loss]
        dtree.methods.auto.table [FineLeaves Importance RareValues Tidy WildTargets squared-error-of]
        dtree.methods.parts [BY-ENTROPY BY-SQUARED-ERROR CUT-RULE FirstColumn SURROGATE TWO-GROUPS-RULE]
        dtree.model.node [SHARED]
        dtree.support.messages [counted])

(setv ;; Up to so many examples are an illustration, which the tree fits. From so many, each test pays in full.
      ;; A leaf for each row illustrates nothing about a number, so there it is sooner.
      FEWEST 20
      ENOUGH 80
      ENOUGH-FOR-NUMBERS 28
      ;; From so many, even a few rows' repeats pay in full.
      MOST-REPEATED 400
      ;; The bits that growth lends each test.
      CREDIT 3.0
      ;; Among classes, a test must gain this part of what the best does.
      NEAR 0.8
      ;; An attribute costs so many bits more for each halving of its gain at the root, against the best there.
      SURCHARGE 0.8
      ;; Being unknown must save so many bits to get a side; or none, where it saved so many at the root,
      ;; for this attribute or on average.
      TELLING 8.0
      TELLING-AT-ROOT 4.0
      ;; A node matters if it has this share of the table's squared error.
      MATTERS 1e-3)


(defclass Strictness [Before]
  "A table too small to judge a test by is fitted instead, the more so the smaller it is."

  (defn #^ "tuple[Dataset, Method]" arrange [self #^ Dataset data #^ Method method #^ bool _quiet]
    (setv strictness (min 1.0 (max 0.0 (/ (- (size-to-judge data method) FEWEST)
                                          (- (if data.target.continuous ENOUGH-FOR-NUMBERS ENOUGH) FEWEST)))))
    #(data (._replace (.with-limits method :min-leaf (* strictness method.limits.min-leaf))
                      :chooser (._replace method.chooser :own (partial prices :strictness strictness)))))

  (defn #^ "list[str]" notes [self #^ Dataset data #^ Method _method]
    (* [(+ f"With {(counted (example-count data) "example")} there is too little to judge a test by, "
           "so the tree may not hold for others.")]
       (< (example-count data) (/ (+ FEWEST ENOUGH) 2)))))

(defn #^ int size-to-judge [#^ Dataset data #^ Method method]
  "Where a few rows are met again and again, always with the same target, they show no noise, and count once."
  (setv size (example-count data))
  (when (not (< FEWEST size MOST-REPEATED))
    (return size))
  (setv shown (gfor [place column] (enumerate data.columns) :if (not-in place method.hidden) (map repr (as-list column)))
        examples (sfor [target #* cells] (zip (as-list data.classes) #* shown :strict True) :if (= target target) #(target #* cells))
        rows (len (sfor example examples (cut example 1 None))))
  (if (= rows (len examples)) (max rows (+ FEWEST 1)) size))

(defn #^ Prices prices [#^ Training training #^ "Work | None" at-root * #^ float [strictness 1.0]]
  (setv of-classes (not training.data.target.continuous)
        ;; For a number, explaining a small part g of the variance saves g/2 log2 e bits an example.
        worth (if of-classes 1.0 (/ LOG2-E 2))
        zeros (* [0.0] training.domain.attributes)
        bits (lfor gain (if at-root (as-list at-root.gains) zeros) (+ 1 (* worth training.weight (max 0.0 gain))))
        best (max bits :default 1.0)
        told (if at-root (as-list at-root.unknown-gains) zeros)
        usual (/ (sum told) (or (sum (map bool told)) 1)))
  (Prices :worth worth :of-classes of-classes :strictness strictness
          :credit (- CREDIT (size-surcharge training.weight)) :near (if of-classes NEAR 1.0)
          :surcharges (.floats training (lfor own bits (* SURCHARGE (log2 (/ best own)))))
          :unknown-costs (.floats training (lfor own told (* strictness TELLING (<= (max own usual) TELLING-AT-ROOT))))
          :least-error (cond (not strictness) inf  of-classes 0.0  True (* MATTERS (squared-error-of training.data)))
          :least-exact (* training.method.limits.min-leaf (bool (& training.method.given #{"min_leaf" "min_weight"})))))

(setv AUTO
      (Method "auto" "gain ratio of two-way tests, less a cost for the search" BY-ENTROPY
              (._replace SURROGATE :name "side" :treat side-if-telling :scoring Scoring.SIDE :stops-if-alike False
                         :summary "unknown values take one side where being unknown tells something"
                         :rule (+ "The examples that have a ? all go to one side of a test, or stand alone against the rest: "
                                  "whichever gains most."))
              (Splitter paid-groups paid-cut exact-cut shortest-number values-met TWO-GROUPS-RULE CUT-RULE
                        :groups 2 :bins BINS :weighs-branches True :unseen SHARED)
              (Chooser gain-ratio by-gain "ratio after cost"
                       (+ "At each node, find each attribute's test of highest {gain}. " f"Among those that gain at least {NEAR} "
                          "of what the best does, take the one of highest gain ratio: its gain divided by the entropy of "
                          "its branches' sizes.")
                       {"gain" (fn [test] (+ test.gain test.penalty))  "cost" (attrgetter "penalty")
                        "after cost" (attrgetter "gain")  "IV" (attrgetter "split_information")  "gain ratio" (attrgetter "score")}
                       :bar near-best :review second-look :own prices :leaves-ties-open False
                       :remark (+ "That cost is the bits that name the test, more for an attribute that gained little at the "
                                  "root, less a credit; it is spread over the examples. A small table pays only a part of it.")
                       :bar-text "After its cost, a test must gain {} here."
                       :refusal #("unpaid" "No test gains enough to pay for its search and for its branches' estimates"))
              (Limits :min-leaf 1.0) :compiling 55.0 :names-flags True
              :before #((Tidy) (FirstColumn False) (Strictness) (Importance) (RareValues))
              :after #((ByEvidence) (SmallTree budget-loss) (Smooth 1.0 14.0))
              :refuses {"criterion" "whose penalties are in bits, so it needs entropy"
                        "missing" "which has its own rule for unknown values"
                        "min_gain" "which asks each test for evidence instead"
                        "empty_branches" "whose tests have two branches, and no empty ones"})
      AUTO-FOR-NUMBERS
      (._replace AUTO :measure BY-SQUARED-ERROR :limits (Limits :min-leaf 5.0)
                 :chooser (._replace AUTO.chooser :rule (+ "At each node, find each attribute's test of highest {gain}. Of those that gain "
                                                           "most, take the one of highest gain ratio: its gain divided by the "
                                                           "entropy of its branches' sizes."))
                 :before #((Tidy) (FirstColumn False) (Strictness) (WildTargets) (FineLeaves) (Importance) (RareValues))
                 :after #((ByEvidence) (SmallTree budget-loss) (Smooth 0.0 35.0))))
