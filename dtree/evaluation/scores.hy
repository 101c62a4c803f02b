"Scores, from sums that add up over the parts of the examples; and their standard errors, from how those parts differ."

(import collections [Counter]
        collections.abc [Callable Sequence]
        itertools [accumulate compress]
        math [hypot log sqrt]
        operator [itemgetter mul pos sub]
        sys
        typing [Any TypeAlias]
        dtree.data.arithmetic [each filled or-ones ranks total totals-by-code transposed]
        dtree.data.dataset [Column Dataset as-list picked]
        dtree.engine.paths [gathered]
        dtree.engine.representations [leaf-numbers predictions]
        dtree.evaluation.report [Figures LeafRate]
        dtree.model.conditions [phrase rules]
        dtree.model.leaves [rarest]
        dtree.model.model [Model]
        dtree.model.node [TIE distribution tied-classes])

(setv ;; Weights and weighted errors by name. Those that are absent are 0.
      #^ TypeAlias Sums Any
      ;; Trees, each with the examples that were held out from it.
      #^ TypeAlias Tried "list[tuple[Model, Dataset]]"
      ;; So many rows tell which leaves of two trees are alike.
      SAMPLE 5000
      ;; Log loss takes a probability of 0 as this, as scikit-learn does, so that one row cannot make it infinite.
      LEAST-CHANCE sys.float-info.epsilon)


(defn #^ "NumberScores | ClassScores" scores-for [#^ Dataset tested #^ "tuple[float, ...]" costs #^ "int | None" n-jobs]
  (if tested.target.continuous (NumberScores tested n-jobs) (ClassScores tested costs n-jobs)))

(defn #^ Sums added [#^ "Sequence[Sums]" parts]
  (setv #^ Sums whole (Counter))
  (for [part parts]
    (.update whole part))
  whole)

(defn #^ "list[Figures]" each-left-out [#^ "Callable[[Sums], Figures]" figures #^ "Sequence[Sums]" parts]
  "The `figures` of all `parts` but one, for each in turn."
  (setv whole (added parts))
  (lfor part parts
        :setv rest (Counter (dfor [name amount] (.items whole) name (- amount (get part name))))
        :if (get rest "weight")
        (figures rest)))

(defn #^ "float | None" standard-error [#^ "list[Any]" scores]
  "The jackknife's, from the `scores` with each part left out. For a mean of k equal parts, it is their deviation / √k."
  (setv size (len scores))
  (when (and (> size 1) (not-in None scores))
    (let [mean (/ (sum scores) size)]
      (* (sqrt (/ (- size 1) size)) (hypot #* (gfor score scores (- score mean)))))))


;;; Numbers

(defclass NumberScores []
  (defn #^ None __init__ [self #^ Dataset tested #^ "int | None" n-jobs]
    ;; Measured from one of them, equal numbers have no variation at all.
    (setv self.origin (float (get tested.classes 0))  self.n-jobs n-jobs))

  (defn #^ Sums sums [self #^ Model model #^ Dataset held]
    (setv weights (or-ones held.weights held.classes)
          #^ Sums found (Counter {"weight" (total pos weights)}))
    (for [[name answers] [#("" (predictions model held False self.n-jobs))
                          #("baseline_" (filled held.classes (get (distribution model.root) 0)))
                          #("origin" (filled held.classes self.origin))]]
      (setv misses (each sub held.classes answers)
            weighed (each mul weights misses))
      (.update found {#(name "signed") (total pos weighed)
                      #(name "absolute") (total abs weighed)
                      #(name "squared") (total mul weighed misses)}))
    found)

  (defn #^ Figures figures [self #^ Sums sums]
    (setv [weight shift around] (gfor name ["weight" #("origin" "signed") #("origin" "squared")] (get sums name))
          variation (- around (* shift (/ shift weight))))
    {"weight" weight
     #** (dfor prefix ["" "baseline_"]
               :setv squared (get sums #(prefix "squared"))
               [name figure] [#("rmse" (sqrt (/ squared weight)))
                              #("mae" (/ (get sums #(prefix "absolute")) weight))
                              #("r2" (if (> variation (* TIE around)) (- 1 (/ squared variation)) None))]
               (+ prefix name) figure)}))


;;; Classes. Rows that end at one node get one answer, so they are gathered first, and the formulas meet few groups.

(defclass ClassScores []
  (defn #^ None __init__ [self #^ Dataset tested #^ "tuple[float, ...]" costs #^ "int | None" n-jobs]
    (setv self.classes (list tested.target.known)
          ;; A class that training lacked costs 1.
          self.costs (and costs (+ costs (* #(1.0) (- (len self.classes) (len costs)))))
          self.n-jobs n-jobs))

  (defn #^ Sums sums [self #^ Model model #^ Dataset held]
    (setv width (len self.classes)
          [firsts groups] (gathered (leaf-numbers model held self.n-jobs))
          some (.take held firsts)
          answers (as-list (predictions model some False self.n-jobs))
          ;; By class, and then by group. A class that training lacked has no chance.
          chances [#* (transposed (predictions model some True self.n-jobs))
                   #* (* [(* [0.0] (len some))] (- width (len model.classes)))]
          tallies (totals-by-code held.weights (each (fn [group label] (+ (* group width) label)) groups held.classes)
                                  (* width (len some)))
          sizes (totals-by-code held.weights groups (len some))
          tally (totals-by-code held.weights held.classes width)
          whole (sum tally)
          cheapest (.class-at model model.top)
          #^ Sums found (Counter))
    (.update found {"weight" whole
                    "majority" (get tally (get (tied-classes model.root.tally model.preference model.epsilon) 0))
                    "cost of root" (sum (gfor [label cost] (enumerate self.costs)
                                              :if (!= label cheapest)
                                              (* cost (get tally label))))})
    (for [[label weight] (enumerate tally)  :if weight]
      (setv own (cut tallies label None width)
            present (list (compress (range (len own)) own)))
      (for [[group chance] (zip present (as-list (picked (get chances label) present)) :strict True)]
        (+= (get found #(label (int (get answers group)))) (get own group))
        (-= (get found "surprise") (* (get own group) (log (max LEAST-CHANCE chance)))))
      ;; The weight of pairs of one of its examples and another, and of those in the right order.
      (when (< weight whole)
        (.update found {#("pairs" label) (* weight (- whole weight))
                        #("ordered" label) (ordered-pairs (get chances label) own sizes)})))
    found)

  (defn #^ Figures figures [self #^ Sums sums]
    (defn #^ "list[float]" by-class [#^ object name]
      (lfor label (range (len self.classes)) (.get sums #(name label) 0.0)))
    (setv confusion (list (map by-class (range (len self.classes))))
          sizes (list (map sum confusion))
          whole (get sums "weight")
          hits (lfor [label row] (enumerate confusion) (get row label))
          recall (shares hits sizes)
          precision (shares hits (list (map sum (zip #* confusion :strict True)))))
    {"weight" whole  "classes" self.classes  "confusion" confusion
     "precision" (dict (zip self.classes precision :strict True))  "recall" (dict (zip self.classes recall :strict True))
     "accuracy" (/ (sum hits) (or (sum sizes) whole))  "baseline" (/ (get sums "majority") whole)
     "balanced_accuracy" (mean-of recall (* [1.0] (len sizes)))
     "auc" (mean-of (shares (by-class "ordered") (by-class "pairs")) sizes)
     "log_loss" (/ (get sums "surprise") whole)
     #** (if self.costs
           {"cost" (/ (sum (gfor [cost size hit] (zip self.costs sizes hits :strict True) (* cost (- size hit)))) whole)
            "baseline_cost" (/ (get sums "cost of root") whole)}
           {})}))

(defn #^ "list[float | None]" shares [#^ "list[float]" parts #^ "list[float]" wholes]
  (lfor [part whole] (zip parts wholes :strict True) (if whole (min 1.0 (/ part whole)) None)))

(defn #^ "float | None" mean-of [#^ "list[float | None]" figures #^ "list[float]" weights]
  "The weighted mean of those `figures` that there are."
  (let [present (lfor [figure weight] (zip figures weights :strict True)  :if (is-not figure None)  #(figure weight))]
    (when present
      (/ (sum (gfor [figure weight] present (* figure weight))) (sum (gfor [_ weight] present weight))))))

(defn #^ float ordered-pairs [#^ Column chances #^ "list[float]" own #^ "list[float]" sizes]
  "The weight of the pairs in which an example of a class is given a greater chance of it than another. A tie is half.
  Groups of these `sizes` are given `chances`, and have so much of the class's `own`."
  (setv [places count] (ranks chances)
        [own sizes] (gfor weights [own sizes] (totals-by-code weights places count))
        others (list (map sub sizes own)))
  (float (+ (sum (map mul own (accumulate others :initial 0.0))) (/ (sum (map mul own others)) 2))))


;;; A risk tree's leaves

(defn #^ "list[LeafRate]" leaf-rates [#^ Model tree #^ Tried tried #^ Dataset examples #^ "int | None" n-jobs]
  "How often held-out rows have the rarer class, in each leaf of `tree`, the riskiest first; and then in all other rows.
  A leaf of another tree counts for the one of `tree` with which it has most `examples` in common."
  (setv label (rarest tree)
        sample (.take examples (list (range 0 (len examples) (+ 1 (// (len examples) SAMPLE)))))
        own (as-list (leaf-numbers tree sample n-jobs))
        #^ Sums weights (Counter)
        #^ Sums hits (Counter))
  (for [[model held] tried]
    (setv pairs (Counter (if (is model tree)
                           (gfor number (.values tree.numbers) #(number number))
                           (zip (as-list (leaf-numbers model sample n-jobs)) own :strict True)))
          alike (dfor [[number other] _] (reversed (.most-common pairs))  :if (and number other)  number other)
          numbers (leaf-numbers model held n-jobs)
          all-rows (or-ones held.weights held.classes))
    (for [[found counted] [#(weights all-rows)
                           #(hits (each (fn [weight actual] (* weight (= actual label))) all-rows held.classes))]
          [number weight] (enumerate (totals-by-code counted numbers (+ 1 (len model.numbers))))
          :setv place (.get alike number 0)]
      (+= (get found (if (<= place tree.leaves) place 0)) weight)))
  (setv overall (/ (.total hits) (.total weights))
        leaves (lfor rule (rules tree)
                     :if (not rule.visit.node.children)
                     #((get (distribution rule.visit.node) label) (get tree.numbers rule.visit.node)
                       (.join " and " (gfor [at condition] (.items rule.conditions) (phrase (get tree.attributes at) condition))))))
  (lfor [risk number text] [#* (sorted leaves :key (itemgetter 0) :reverse True)
                            #(None 0 "other rows, such as those that an unknown value shares among leaves")]
        :setv weight (get weights number)
        :if (or number weight)
        :setv rate (if weight (/ (get hits number) weight) None)
        (LeafRate number (or text "always") (get tree.classes label) risk weight rate
                  (if (and overall (is-not rate None)) (/ rate overall) None))))
