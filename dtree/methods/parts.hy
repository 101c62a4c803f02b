"The parts and passes that several methods share: measures, ways with unknown values, and passes before growth."

(import collections.abc [Sequence]
        dataclasses [replace]
        math [log2]
        operator [attrgetter mul truediv]
        typing [Any]
        dtree.data.arithmetic [each filled largest-size rows-where scaled-by-code totals-by-code]
        dtree.data.dataset [Column Dataset]
        dtree.data.ids [with-labels]
        dtree.engine.criteria [ENTROPY ERROR GINI SQUARED-ERROR]
        dtree.engine.method [Before Figure Measure Method Scoring Unknowns]
        dtree.engine.surrogates [by-surrogates]
        dtree.engine.unknowns [branch commonest commonest-in-class discount share]
        dtree.model.node [Node nodes]
        dtree.support.messages [DtreeError flag])


;;; Measures

(defn #^ "list[str]" entropy-steps [#^ Any style #^ "list[float]" weights]
  [(+ "-" (.series style " - " (lfor share (.shares style weights) f"{share} log₂ {share}")))
   (.series style " + " (lfor weight weights  :setv share (/ weight (sum weights))  (.number style (* share (log2 (/ share))))))])

(setv BY-ENTROPY
        (Measure "entropy" ENTROPY "information gain (the fall in entropy, in bits)"
                 :title "entropy" :symbol "I" :unit " bits" :after "Information required"
                 :meaning "is how many bits it takes, on average, to name the class of one"
                 :definition "I(p₁,…,pₙ) = -p₁ log₂ p₁ - … - pₙ log₂ pₙ, with 0 log₂ 0 = 0" :steps entropy-steps)
      BY-GINI
        (Measure "gini" GINI "gain (the fall in the Gini index: 1 less the sum of the classes' squared shares)"
                 :title "Gini index" :symbol "Gini" :unit "" :after "Gini index of the split"
                 :meaning "is the chance that two draws from them differ in class"
                 :definition "Gini(p₁,…,pₙ) = 1 - (p₁)² - … - (pₙ)²" :squares True
                 :steps (fn [style weights] [(+ "1 - " (.series style " - " (lfor p (.shares style weights) f"({p})²")))]))
      BY-ERROR
        (Measure "error" ERROR "gain (the fall in the share of examples outside the majority class)"
                 :title "error rate" :symbol "Error" :unit "" :after "Error rate of the split"
                 :meaning "is the share of them that the majority's class gets wrong"
                 :definition "Error(p₁,…,pₙ) = 1 - max(p₁,…,pₙ)"
                 :steps (fn [style weights] [f"1 - {(.over style (max weights) (sum weights))}"]))
      BY-SQUARED-ERROR
        (Measure "squared-error" SQUARED-ERROR "gain (the fall in the mean squared error about the mean)"
                 :title "squared error" :symbol "" :unit "" :after "Squared error of the split"
                 :meaning "is how far their targets lie from their mean"
                 :definition "w₁(y₁ - m)² + … + wₙ(yₙ - m)²" :steps (fn [_style _weights] []) :regresses True :squares True)
      ;; Those for classes.
      MEASURES (dfor measure [BY-ENTROPY BY-GINI BY-ERROR]  measure.name measure))


;;; Passes before growth

;; Past this, or below its inverse, a weight times a square would leave the range of floating point.
(setv LARGEST 1e90)

(defclass FirstColumn [Before]
  "A first column that only names the rows labels them, if the method `takes-labels`."

  (defn #^ None __init__ [self #^ bool takes-labels]
    (setv self.takes-labels takes-labels))

  (defn #^ "tuple[Dataset, Method]" arrange [self #^ Dataset data #^ Method method #^ bool _quiet]
    #((if self.takes-labels (with-labels data) (replace data :first-names-rows False)) method)))

(defn #^ None check-size [#^ Column column #^ str what]
  (let [size (largest-size column)]
    (when (and size (not (<= (/ LARGEST) size LARGEST)))
      (raise (DtreeError (+ f"the largest {what} is {size :.3g} in size, but must be from {(/ LARGEST) :g} to "
                            f"{LARGEST :g}; multiply or divide the column by a power of ten"))))))

(defclass Weights [Before]
  "Weights count as examples. Each class is weighed by its cost too, so that pruning counts what errors cost."
  (setv costs-rule "Each example weighs in proportion to that throughout, and the table's total weight stays.")

  (defn #^ "list[float]" factors [self #^ Dataset data #^ "Sequence[float]" costs]
    "The costs, scaled so that the total weight stays."
    (setv weights (class-weights data)
          mean (/ (sum (map mul costs weights)) (or (sum weights) 1)))
    (lfor cost costs (/ cost (or mean 1))))

  (defn #^ "tuple[Dataset, Method]" prepare [self #^ Dataset data #^ Method method]
    (when (and method.measure.squares (is-not data.weights None))
      (check-size data.weights "weight"))
    #((if method.costs (replace data :weights (scaled-by-code data.weights data.classes (.factors self data method.costs))) data)
      (._replace method :costs #())))

  (defn #^ None restore [self #^ Node root #^ Dataset data #^ Method method]
    (setv factors (if method.costs (.factors self data method.costs) []))
    (for [node (if factors (nodes root) [])]
      (setv node.tally (list (map truediv node.tally factors))))))

(defn #^ "list[float]" class-weights [#^ Dataset data]
  (totals-by-code data.weights data.classes (len data.target.known)))

(defclass CompleteRows [Before]

  (defn #^ "tuple[Dataset, Method]" prepare [self #^ Dataset data #^ Method method]
    (setv unknowns (filled data.classes 0))
    (for [column data.columns]
      (setv unknowns (each (fn [count value] (+ count (!= value value))) unknowns column)))
    (setv rows (rows-where (fn [count] (= count 0)) unknowns))
    (when (= (len rows) 0)
      (raise (DtreeError f"every row has an unknown value, so {(flag "missing" "drop")} leaves none")))
    #((.take data rows) method)))


;;; Ways with unknown values

(setv SHARING "in every branch, with its weight shared in proportion to the branches' known weights."
      FILLING "At each node, fill each ? in afresh with the attribute's commonest value (for a number, its median) "
      SHARE (Unknowns "share" share Scoring.SHARED "unknown values are shared out among the branches"
                      f"At each node, before you score an attribute, put each example that has a ? for it {SHARING}")
      DISCOUNT (Unknowns "discount" discount Scoring.ASIDE "a test is scored on the known values, times their share ρ"
                         (+ "Score an attribute on the examples whose value is known, and multiply the gain by their share "
                            f"of the node's weight. When you split, put each example that has a ? {SHARING}")
                         :stops-if-alike True)
      BRANCH (Unknowns "branch" branch Scoring.BRANCH "unknown values have a branch of their own"
                       "Treat ? as one more value, with a branch of its own.")
      COMMONEST (Unknowns "commonest" commonest Scoring.FILLED "an unknown value becomes the commonest at the node, or the median"
                          f"{FILLING}among the examples there.")
      COMMONEST-IN-CLASS (Unknowns "commonest-in-class" commonest-in-class Scoring.FILLED
                                   "an unknown value becomes the commonest of its class at the node, or the median"
                                   f"{FILLING}among the examples there of the same class, or among all if none of those has a value."
                                   :by-class True)
      SURROGATE (._replace DISCOUNT :name "surrogate" :sharing by-surrogates
                           :summary "unknown values are shared by what the row's other values say"
                           :rule (+ "Score an attribute on the examples whose value is known, and multiply the gain by their "
                                    "share of the node's weight. When you split, put each example that has a ? in the branch "
                                    "with more known weight, or of equal ones the first."))
      DROP (Unknowns "drop" discount Scoring.ASIDE "examples with an unknown value are left out"
                     "Before you start, leave out every example that has a ?." :before #((CompleteRows)))
      WAYS (dfor way [SHARE DISCOUNT BRANCH COMMONEST COMMONEST-IN-CLASS SURROGATE DROP]  way.name way))

(defn #^ Method treating [#^ Method method #^ Unknowns way]
  "`method` with another `way` with unknown values. Leaving rows out changes nothing else."
  (._replace method :unknowns (if (is way DROP) (._replace way :stops-if-alike method.unknowns.stops-if-alike) way)))


;;; Words for tests

(setv EACH-VALUE-RULE "A test has a branch for each of an attribute's values. Test such an attribute at most once on a path."
      TWO-GROUPS-RULE "A test parts an attribute's values into two groups. The attribute may be tested again further down."
      CUT-RULE "Numbers are continuous: cut them in two, midway between neighbours, and again further down if need be."
      #^ "dict[str, Figure]" RATIO-COLUMNS
        {"gain" (attrgetter "gain")  "IV" (attrgetter "split_information")  "gain ratio" (attrgetter "score")})
