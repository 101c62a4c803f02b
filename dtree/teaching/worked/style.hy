"How figures are written."

(import collections.abc [Iterable Sequence]
        fractions [Fraction]
        itertools [groupby]
        math [floor log10]
        typing [NamedTuple]
        dtree.data.dataset [Value]
        dtree.engine.inspection [OpenNode]
        dtree.engine.method [Measure Method]
        dtree.engine.splitters [gain-ratio]
        dtree.model.words [roughly shown]
        dtree.support.messages [DtreeError flag]
        dtree.teaching.worked.sheet [Example])


(setv DIGITS 4
      ;; A longer sum is written with dots.
      MOST-TERMS 6)


(defclass Style [NamedTuple]
  #^ Method method
  #^ "Sequence[Value]" classes
  #^ int digits
  #^ bool exact
  ;; Further places, for a target so small that its squares would all show as 0.
  #^ int zeros

  (defn [property] #^ Measure terms [self]
    self.method.measure)

  (defn [property] #^ bool regresses [self]
    self.method.measure.regresses)

  (defn [property] #^ bool by-ratio [self]
    (is self.method.chooser.score gain-ratio))

  (defn [property] #^ str score-name [self]
    self.method.chooser.score-name)

  (defn [property] #^ bool shows-impurity [self]
    "Whether a test's impurity stands beside its gain, as in the books that do not count in bits."
    (and (not self.terms.unit) (= (len self.method.chooser.columns) 1)))

  (defn #^ str series [self #^ str sign #^ "list[str]" terms]
    (.join sign (if (> (len terms) MOST-TERMS) [#* (cut terms 3) "…" (get terms -1)] terms)))

  (defn #^ float rounded [self #^ float figure]
    (+ (round (float figure) (+ self.digits self.zeros)) 0.0))

  (defn #^ str number [self #^ float figure]
    (format (.rounded self figure) f".{(+ self.digits self.zeros)}f"))

  (defn #^ str bits [self #^ float figure]
    f"{(.number (._replace self :zeros 0) figure)} bits")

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
