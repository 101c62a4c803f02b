"How figures are written, and what each criterion calls them."

(import collections.abc [Iterable Sequence]
        fractions [Fraction]
        itertools [groupby]
        math [floor log10]
        typing [NamedTuple]
        dtree.data.dataset [Value]
        dtree.engine.inspection [OpenNode]
        dtree.engine.method [Method]
        dtree.engine.textbook [gain-ratio]
        dtree.model.words [roughly shown]
        dtree.support.document [Math Text]
        dtree.support.messages [DtreeError flag]
        dtree.teaching.worked.sheet [Example])


(defclass Terms [NamedTuple]
  "A criterion's name, its symbol in formulas, its unit, what its value after a split is called, and its definition."
  #^ str name
  #^ str symbol
  #^ str unit
  #^ str after
  #^ str meaning
  #^ Text definition)

(setv DIGITS 4
      TERMS {"entropy"
               (Terms "entropy" "I" " bits" "Information required"
                      "is how many bits it takes, on average, to name the class of one"
                      [(Math "I(p₁,…,pₙ) = -p₁ log₂ p₁ - … - pₙ log₂ pₙ") ", with " (Math "0 log₂ 0 = 0")])
             "gini"
               (Terms "Gini index" "Gini" "" "Gini index of the split"
                      "is the chance that two draws from them differ in class"
                      (Math "Gini(p₁,…,pₙ) = 1 - (p₁)² - … - (pₙ)²"))
             "error"
               (Terms "error rate" "Error" "" "Error rate of the split"
                      "is the share of them that the majority's class gets wrong"
                      (Math "Error(p₁,…,pₙ) = 1 - max(p₁,…,pₙ)"))
             "squared-error"
               (Terms "squared error" "" "" "Squared error of the split"
                      "is how far their targets lie from their mean"
                      (Math "w₁(y₁ - m)² + … + wₙ(yₙ - m)²"))})


(defclass Style [NamedTuple]
  #^ Method method
  #^ "Sequence[Value]" classes
  #^ int digits
  #^ bool exact
  ;; Further places, for a target so small that its squares would all show as 0.
  #^ int zeros

  (defn [property] #^ Terms terms [self]
    (get TERMS self.method.impurity))

  (defn [property] #^ bool regresses [self]
    (= self.method.impurity "squared-error"))

  (defn [property] #^ bool by-ratio [self]
    (is self.method.parts.score gain-ratio))

  (defn [property] #^ str score-name [self]
    (cond self.by-ratio "gain ratio"  (= self.method.name "auto") "score"  True "gain"))

  (defn #^ float rounded [self #^ float figure]
    (+ (round (float figure) (+ self.digits self.zeros)) 0.0))

  (defn #^ str number [self #^ float figure]
    (format (.rounded self figure) f".{(+ self.digits self.zeros)}f"))

  (defn #^ str weight [self #^ float weight]
    (cond
      (not self.exact) (roughly weight self.digits)
      ;; Some sums pass through floating point.
      (isinstance weight float) (str (.limit-denominator (Fraction weight)))
      True (str weight)))

  (defn #^ str over [self #^ float part #^ float whole]
    "A fraction as the handout writes it, unreduced: 4/6, 2.75/4.5."
    (if (and self.exact (or (% part 1) (% whole 1)) (not (isinstance (+ part whole) float)))
      (str (/ (Fraction part) (Fraction whole)))
      f"{(.weight self part)}/{(.weight self whole)}"))

  (defn #^ "list[str]" shares [self #^ "Sequence[float]" tally]
    (let [total (sum tally)]
      (lfor weight tally (cond (= weight 0) "0"  (= weight total) "1"  True (.over self weight total)))))

  (defn #^ str formula [self #^ "Sequence[float]" tally #^ str [symbol ""]]
    f"{(or symbol self.terms.symbol)}({(.join "," (.shares self tally))})")

  (defn #^ "list[str]" tally [self #^ "Sequence[float]" tally]
    (lfor [label weight] (zip self.classes tally :strict True) f"{(shown label)} {(.weight self weight)}"))

  (defn #^ str examples [self #^ "Iterable[Example]" examples]
    "Their labels, the heaviest first: {3, 4; 8, 10 at weight 0.5}."
    (setv by-weight (groupby (sorted examples :key (fn [example] (- example.weight)))
                             (fn [example] (.weight self example.weight))))
    (.format "{{{}}}" (.join "; " (gfor [weight alike] by-weight
                                        (+ (.join ", " (gfor example alike (shown example.label)))
                                           (if (= weight "1") "" f" at weight {weight}")))))))


(defn #^ Style style-for [#^ OpenNode node #^ int [digits DIGITS] #^ bool [exact False]]
  (when (not-in digits (range 16))
    (raise (DtreeError f"{(flag "digits")} must be a whole number from 0 to 15, not {digits !r}")))
  (Style node.method node.data.target.known (int digits) exact (leading-zeros (** node.leaf.spread 2))))

(defn #^ int leading-zeros [#^ float figure]
  "How many follow the decimal point."
  (if (> figure 0) (max 0 (- -1 (floor (log10 figure)))) 0))
