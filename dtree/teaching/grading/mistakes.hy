"Common mistakes, each as the data, the method or the rules with which the same learner would make it."

(import collections.abc [Callable Iterator]
        dataclasses [replace]
        itertools [islice product]
        math [inf isnan nan]
        typing [NamedTuple]
        dtree.data.dataset [Dataset]
        dtree.data.tdata [UNKNOWN coded-tdata]
        dtree.engine.inspection [Offer OpenNode open-root]
        dtree.engine.method [Method Pruning Unknowns]
        dtree.engine.records [Stop]
        dtree.handout [Tdata fix-split split-tdata]
        dtree.methods.parts [BRANCH BY-ENTROPY BY-SQUARED-ERROR COMMONEST COMMONEST-IN-CLASS DISCOUNT DROP MEASURES
                             SHARE treating]
        dtree.methods.pruning [Budget]
        dtree.methods.textbook [BY-GAIN BY-RATIO HANDOUT]
        dtree.teaching.grading.choices [Choices GainOptional Moves Rules commonest-values is-eligible margin
                                        root-choices rules-for tied-tests written-in])

(setv MISTAKES {"gain-ratio" "used gain ratio in place of gain"
                "plain-gain" "used gain in place of gain ratio"
                "criterion-entropy" "measured impurity by entropy"
                "criterion-gini" "measured impurity by the Gini index"
                "criterion-error" "measured impurity by the majority's error"
                "unknown-as-value" "treated ? as a value"
                "rho-gain" "used ρ × Gain, scoring each attribute on its known values alone"
                "shared-first" "shared the unknowns out before scoring"
                "shared-up-front" "shared the unknowns out once, up front, and not afresh at each node"
                "dropped-rows" "dropped the rows that have an unknown value"
                "filled-commonest" "filled in the commonest value"
                "filled-commonest-in-class" "filled in the commonest value of the example's class"
                "filled-up-front" "filled the unknowns in once, up front, and not afresh at each node"
                "stopped-early" "stopped where no attribute gains anything"
                "did-not-stop" "went on where the rules say to stop"
                "class-tie" "broke a tie between classes in another way"
                "column-order" "took the attributes in the order of their columns"
                "lowest-gain" "took the lowest gain, not the highest"
                "unpruned" "did not prune"}
      TREATMENTS {BRANCH "unknown-as-value"  DISCOUNT "rho-gain"  SHARE "shared-first"}
      FILLS {COMMONEST "filled-commonest"  COMMONEST-IN-CLASS "filled-commonest-in-class"}
      ;; Sharing up front multiplies rows. Past this many, no student did it.
      MOST-ROWS 5,000
      ;; The most ways of filling a whole table in that are tried.
      MOST-TABLES 16)


(defclass Mistake [NamedTuple]
  "With no `rules`, they are the method's own."
  #^ str name
  #^ Dataset data
  #^ Method method
  (setv #^ "Rules | None" rules None)

  (defn #^ Choices root [self]
    (root-choices self.data self.method (or self.rules (rules-for self.data self.method)))))


(defn #^ "Iterator[Mistake]" mistakes-for [#^ Dataset data #^ Method method]
  "Each mistake that `method` leaves open on `data`, the likelier first."
  (yield :from (unpruned data method))
  (when (not method.leaves-ties-open)
    (return))
  (when method.class-tie
    (yield (Mistake "class-tie" data (._replace method :class-tie None))))
  (yield :from (with-unknowns data method))
  (setv limits method.limits)
  (yield (if (< limits.min-gain 0)
           (Mistake "stopped-early" data (.with-limits method :min-gain 0.0))
           (Mistake "did-not-stop" data (.with-limits method :min-gain (- inf)) (GainOptional))))
  (when (or limits.min-weight limits.min-leaf (< limits.max-depth (len data)))
    (yield (Mistake "did-not-stop" data (.with-limits method :min-weight 0.0 :min-leaf 0.0 :max-depth (len data)))))
  (cond
    (is method.chooser BY-RATIO) (yield (Mistake "plain-gain" data (._replace method :chooser BY-GAIN)))
    (not method.splitter.groups) (yield (Mistake "gain-ratio" data (._replace method :chooser BY-RATIO))))
  (yield :from (other-criteria data method))
  (yield (Mistake "column-order" data method (Preferring (fn [offer] offer.attribute))))
  (yield (Mistake "lowest-gain" data method (Preferring (fn [offer] offer.score)))))

(defn #^ "list[Mistake]" unpruned [#^ Dataset data #^ Method method]
  (if (or (not method.pruning.is-idle) method.max-leaves)
    [(Mistake "unpruned" data (.with-pass (.with-pass method (Pruning)) (Budget)))]
    []))

(defn #^ "list[Mistake]" other-criteria [#^ Dataset data #^ Method method]
  (lfor measure (.values MEASURES)
        :if (not (or data.target.continuous (is measure method.measure)))
        (Mistake f"criterion-{measure.name}" data (._replace method :measure measure))))

(defn #^ "Iterator[Mistake]" with-unknowns [#^ Dataset data #^ Method method]
  "The wrong ways with unknown values. Those that rewrite the table suit any method."
  (setv whole (lfor [place row] (enumerate (.rows data)) :if (not (any (map isnan row))) place)
        swappable (not-in "missing" method.refuses)
        own method.unknowns.name)
  (when (= (len whole) (len data))
    (return))
  (for [[way name] (.items TREATMENTS)
        :if (and swappable (!= way.name own) (not (and (is way BRANCH) method.max-leaves)))]
    (yield (Mistake name data (treating method way))))
  (for [[name other] [#("shared-up-front" (shared-up-front data))
                      #("dropped-rows" (and (!= own DROP.name) (.take data whole)))]
        :if other]
    (yield (Mistake name other method)))
  (for [way (if data.target.continuous [COMMONEST] (list FILLS))]
    (when (and swappable (!= way.name own))
      (yield (Mistake (get FILLS way) data (treating method way))))
    (for [table (filled-up-front data way)]
      (yield (Mistake (if (= way.name own) "filled-up-front" (get FILLS way)) table method)))))


(defclass Preferring [Rules]
  "The attribute that `rank` puts lowest is tested. Some students pass over one that has one value at the node."

  (defn #^ None __init__ [self #^ "Callable[[Offer], float]" rank]
    (setv self.rank rank))

  (defn #^ Moves moves [self #^ OpenNode node]
    (setv offers (lfor offer (if (= node.stop Stop.NO) (.values node.offers) []) :if (is-eligible node offer) offer)
          dividing (lfor offer offers :if (> offer.split-information 0) offer))
    ;; A rank may be a column's position, and two of those must never tie.
    (lfor some (if (= dividing offers) [offers] [offers dividing])
          :setv least (min (map self.rank some) :default 0)
          move (or (lfor offer some :if (<= (self.rank offer) (+ least (min 0.5 (margin node))))
                         test (tied-tests node offer)  test)
                   [None])
          move)))


(defn #^ "Iterator[Dataset]" filled-up-front [#^ Dataset data #^ Unknowns way]
  "`data` with the values written in that `way` would fill in at the root, however their ties are broken."
  (setv method (._replace HANDOUT :measure (if data.target.continuous BY-SQUARED-ERROR BY-ENTROPY))
        root (open-root data (treating method way))
        ways (lfor [attribute offer] (.items root.offers)
                   (list (islice (product #* (or (commonest-values root attribute)
                                                 (gfor value (or offer.fills [nan]) [value])))
                                 MOST-TABLES))))
  (gfor fills (islice (product #* ways) MOST-TABLES)
        (replace data :columns (lfor [attribute values] (enumerate fills) (written-in data attribute values)))))

(defn #^ "Dataset | None" shared-up-front [#^ Dataset data]
  "`data` with every attribute's split fixed at the root, and the values written in."
  (setv columns (list (range (len data.attributes)))
        ;; A row's number stands in for its class, which may be any number.
        #^ Tdata tdata (lfor [weight row values] (coded-tdata (replace data :classes (list (range (len data)))))
                             :if (= (get data.classes row) (get data.classes row))
                             [weight row values]))
  (for [column columns]
    (setv split (split-tdata tdata columns column))
    (when (> (* (len split) (len (.get (dict split) UNKNOWN []))) MOST-ROWS)
      (return None))
    (setv tdata (lfor [value part] (fix-split split)
                      [weight row values] part
                      [weight row [#* (cut values column) value #* (cut values (+ column 1) None)]])))
  (setv [weights places rows] (zip #* tdata :strict True))
  (replace (.take data places) :weights (list weights) :counts None
           :columns (lfor cells (zip #* rows :strict True) (lfor cell cells (if (= cell UNKNOWN) nan cell)))))
