"How a method and its figures are written."

(import collections.abc [Iterable Sequence]
        fractions [Fraction]
        itertools [groupby]
        math [floor log10]
        typing [NamedTuple]
        dtree.data.dataset [Dataset Value]
        dtree.engine.inspection [OpenNode]
        dtree.engine.method [Measure Method Stage]
        dtree.engine.splitters [gain-ratio]
        dtree.methods.jobs [training-notes]
        dtree.methods.options [named]
        dtree.model.words [roughly shown]
        dtree.support.document [Block Math Passage Text joined]
        dtree.support.messages [DtreeError counted flag listed]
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

  (defn [property] #^ bool smooths [self]
    (any (gfor step self.method.passes (= step.stage Stage.ESTIMATE))))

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

  (defn #^ float stated [self #^ float impurity #^ float weight]
    "The books add squared errors up over a `weight` of examples, and average the other impurities."
    (* impurity (if self.regresses weight 1)))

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


;;; A method's rules in a few sentences, as its options have left them, and what its figures mean

(defn #^ str method-line [#^ Method method]
  (setv usual (named method.name method.measure.regresses)
        changes [#* (if (is method.measure usual.measure) [] [f"the criterion is the {method.measure.title}"])
                 #* (if (= method.unknowns.name usual.unknowns.name) [] [method.unknowns.summary])])
  (+ f"Method {method.name}: {method.summary}." (if changes f" But here {(.join ", and " changes)}." "")))

(defn #^ "list[str]" rule-lines [#^ OpenNode root #^ Dataset data #^ Method method]
  "`method`, and what it has made of the examples `data` at the `root`."
  [(method-line method)
   #* (if method.chooser.remark [method.chooser.remark] [])
   #* (map shown (training-notes data method))
   #* (if (< (len root.data) (len data)) [f"That leaves {(len root.data) :,} of {(counted (len data) "row")}."] [])
   #* (gfor [own grown] (zip data.attributes root.data.attributes :strict True)
            pool (cut grown.known (len own.known) None)
            f"The rare values of {(shown own.name)} are searched as one, {pool}. The tree leaves them unnamed.")
   #* (cost-lines data method)])

(defn #^ "list[str]" cost-lines [#^ Dataset data #^ Method method]
  (let [costs (lfor [label cost] (zip data.target.known method.costs :strict False) f"{(shown label)} {(roughly cost 4)}")]
    (lfor step method.before  :if (and costs step.costs-rule)  f"Missing a class costs: {(listed costs)}. {step.costs-rule}")))

(defn #^ "list[Block]" definitions [#^ Style style #^ bool aside]
  "`aside` says whether some test is scored without the examples whose value is unknown."
  (setv terms style.terms
        #^ Text given (if style.regresses
                        [(Math "m") ". With a target " (Math "y") " and a weight " (Math "w") " for each, it is:"]
                        [(Math "p₁,…,pₙ") " of the weight:"]))
  [(Passage "note" [f"The {terms.title} of some examples {terms.meaning}"
                    (if style.regresses " " ". It is 0 if all are of one class. Where the classes have shares ") given])
   (Passage "formula" (joined ", with " (map Math (.split terms.definition ", with "))))
   (Passage "note"
            (+ "A test divides the examples among its branches. The "
               (if (.startswith terms.after terms.title) terms.after (.lower terms.after)) " "
               (if style.regresses
                 "adds up the branches' own, each about its own mean. The gain is the error saved, for each unit of weight."
                 (+ f"adds up each branch's own {terms.title} times its share of the weight. "
                    f"The gain is how far that is below the {terms.title} before the test."))
               (if style.by-ratio
                 " The gain ratio divides the gain by the split information, IV, which grows with the number of branches."
                 "")))
   (when aside
     (Passage "note" ["Where a value is unknown, " (Math "ρ") " is the share of the weight whose value is known. Of that, "
                      (if style.regresses "" [(Math "p̃ₖ") " is the share of each class, and "])
                      (Math "r̃ᵥ") " is the share of each branch."]))])
