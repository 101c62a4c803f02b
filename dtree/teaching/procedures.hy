"The handout's procedures as users call them.

They take quoted Hy data or plain lists and tuples, check them, never change them,
and return plain lists, strings and numbers. `dtree.learner.handout` does the work."

(import typing [Any]
        dtree.data.quoted [plain]
        dtree.data.tdata [Split Tdata brief checked-names checked-split checked-tdata checked-weight items-of]
        dtree.learner [handout scores]
        dtree.support.messages [DtreeError position])


(defn #^ Tdata weight-tdata [#^ Any tdata]
  "Give each example the weight 1, unless it has a weight.

      (weight-tdata '((yes (red))))  ; ((1 yes (red)))"
  (checked-tdata tdata))

(defn #^ Split split-tdata [#^ Any tdata #^ Any names #^ Any attribute]
  "Group the examples by their value of `attribute`, ? included, in the handout's order.

      (split-tdata '((1 yes (red)) (1 no (?))) '(color) 'color)
      ; ((? ((1 no (?)))) (red ((1 yes (red)))))"
  (setv names (checked-names names))
  (position (plain attribute) names "attribute")
  (handout.split-tdata (checked-tdata tdata names) names (plain attribute)))

(defn #^ Split fix-split [#^ Any split]
  "Share the ? part of `split` out among the others. A split with only a ? part is unchanged.

      (fix-split '((? ((1 no (?)))) (red ((1 yes (red))))))  ; ((red ((1 yes (red)) (1 no (?)))))"
  (handout.fix-split (checked-split split)))

(defn #^ (get list Any) tally-tdata [#^ Any tdata]
  "The weight of each class, in order of first appearance.

      (tally-tdata '((1 yes (red)) (0.5 no (red))))  ; ((yes 1) (no 0.5))"
  (handout.tally-tdata (checked-tdata tdata)))

(defn #^ Any pick-majority [#^ Any tally #^ Any [classes None]]
  "The heaviest class. A tie goes to the first of `classes`, by default the tally's order.

      (pick-majority '((yes 1) (no 1)) '(no yes))  ; no"
  (setv entries (items-of (plain tally) "a tally, ((class weight) ...)"))
  (when (not (and entries (all (gfor entry entries (and (isinstance entry list) (= (len entry) 2)
                                                        (not (isinstance (get entry 0) list)))))))
    (raise (DtreeError f"expected a tally, ((class weight) ...), but got {(brief entries)}")))
  (setv totals (handout.tally-tdata (lfor [label weight] entries [(checked-weight weight f"the class {label}") label []]))
        present (lfor [label _] totals label)
        order (if (is classes None) [] (items-of (plain classes) "a list of classes")))
  (handout.pick-majority totals (+ (lfor label order :if (in label present) label) present)))

(defn #^ float information [#^ Any weights]
  "The bits in a distribution, given as weights or as fractions.

      (information [1 3])  ; 0.8113, the handout's I(1/4,3/4)"
  (scores.information (lfor [number weight] (enumerate (items-of (plain weights) "a list of weights") 1)
                            (checked-weight weight f"item {number}"))))

(defn #^ float information-required [#^ Any split]
  "The bits still needed after `split`. A ? part counts as a part: `fix-split` first to share it out."
  (handout.information-required (checked-split split)))

(defn #^ float information-gain [#^ Any split]
  "The bits that `split` saves."
  (handout.information-gain (checked-split split)))

(defn #^ float gain-ratio [#^ Any split]
  "The gain of `split` over its IV, or -1 where the IV is 0."
  (handout.gain-ratio (checked-split split)))
