"How figures are written, and what each criterion calls them."

(import collections.abc [Sequence]
        fractions [Fraction]
        math [floor log10]
        typing [NamedTuple]
        dtree.data.dataset [Value]
        dtree.engine.inspection [OpenNode]
        dtree.engine.method [Method]
        dtree.engine.textbook [gain-ratio]
        dtree.model.words [roughly shown]
        dtree.support.messages [DtreeError])


(defclass Terms [NamedTuple]
  "A criterion's name, its symbol in formulas, its unit, and what its value after a split is called."
  #^ str name
  #^ str symbol
  #^ str unit
  #^ str after)

(setv DIGITS 4
      TERMS {"entropy" (Terms "entropy" "I" " bits" "Information required")
             "gini" (Terms "Gini index" "Gini" "" "Gini index of the split")
             "error" (Terms "error rate" "Error" "" "Error rate of the split")
             "squared-error" (Terms "squared error" "" "" "Squared error of the split")})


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

  (defn #^ str formula [self #^ "Sequence[float]" tally]
    f"{self.terms.symbol}({(.join "," (.shares self tally))})")

  (defn #^ str tally [self #^ "Sequence[float]" tally]
    (.join ", " (gfor [label weight] (zip self.classes tally :strict True) f"{(shown label)} {(.weight self weight)}"))))


(defn #^ Style style-for [#^ OpenNode node #^ int [digits DIGITS] #^ bool [exact False]]
  (when (not-in digits (range 16))
    (raise (DtreeError f"--digits must be a whole number from 0 to 15, not {digits !r}")))
  (Style node.method node.data.target.known (int digits) exact (leading-zeros (** node.leaf.spread 2))))

(defn #^ int leading-zeros [#^ float figure]
  "How many follow the decimal point."
  (if (> figure 0) (max 0 (- -1 (floor (log10 figure)))) 0))
