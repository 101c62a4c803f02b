"The port's procedures as users call them.

They take quoted Hy data or plain lists and tuples, check them, never change them, and return
plain lists, strings and numbers. `dtree.handout`, `dtree.assignment` and `dtree.notes` do the work."

(import dtree [assignment handout notes]
        dtree.data.dataset [Dataset]
        dtree.data.quoted [plain]
        dtree.data.tdata [checked-continuous checked-measure checked-names checked-points checked-split
                          checked-tally checked-tdata checked-weight from-points from-tdata items-of
                          training-tdata with-measures]
        dtree.handout [Atom Names Split Tally Tdata Tree]
        dtree.model.model [Model]
        dtree.model.nested [nested]
        dtree.support.messages [position]
        dtree.teaching.limits [TooManyCopies limited])


;;; The handout

(defn #^ Tdata weight-tdata [#^ object tdata]
  "Give each example the weight 1, unless it has a weight.

      (weight-tdata '((yes (red))))  ; ((1 yes (red)))"
  (checked-tdata tdata))

(defn #^ Split split-tdata [#^ object tdata #^ object names #^ object attribute]
  "Group the examples by their value of `attribute`, ? included, in the handout's order.

      (split-tdata '((1 yes (red)) (1 no (?))) '(color) 'color)
      ; ((? ((1 no (?)))) (red ((1 yes (red)))))"
  (handout.split-tdata #* (checked-column tdata names attribute)))

(defn #^ Split fix-split [#^ object split]
  "Share the ? part of `split` out among the others. A split with only a ? part is unchanged.

      (fix-split '((? ((1 no (?)))) (red ((1 yes (red))))))  ; ((red ((1 yes (red)) (1 no (?)))))"
  (handout.fix-split (checked-split split)))

(defn #^ Tally tally-tdata [#^ object tdata]
  "The weight of each class, in order of first appearance.

      (tally-tdata '((1 yes (red)) (0.5 no (red))))  ; ((yes 1) (no 0.5))"
  (handout.tally-tdata (checked-tdata tdata)))

(defn #^ Atom pick-majority [#^ object tally #^ object [classes None]]
  "The heaviest class. A tie goes to the first of `classes`, by default the tally's order.

      (pick-majority '((yes 1) (no 1)) '(no yes))  ; no"
  (setv totals (checked-tally tally)
        present (lfor [label _] totals label)
        order (items-of (if (is classes None) [] (plain classes)) "a list of classes"))
  (handout.pick-majority totals (list (dict.fromkeys (+ (lfor label order :if (in label present) label) present)))))

(defn #^ float information [#^ object weights]
  "The bits in a distribution, given as weights or as fractions.

      (information [1 3])  ; 0.8113, the handout's I(1/4,3/4)"
  (handout.information (lfor [number weight] (enumerate (items-of (plain weights) "a list of weights") 1)
                             (checked-weight weight f"item {number}"))))

(defn #^ float information-required [#^ object split]
  "The bits still needed after `split`. A ? part counts as a part: `fix-split` first to share it out."
  (handout.information-required (checked-split split)))

(defn #^ float information-gain [#^ object split]
  "The bits that `split` saves."
  (handout.information-gain (checked-split split)))

(defn #^ Tree missing-learn-dtree [#^ object tdata #^ object names #^ object [continuous #()]]
  "A class, or (attribute (value subtree) ...). Unknowns are shared out afresh at each node."
  (setv attributes (checked-names names))
  (try
    (when (not (checked-continuous continuous attributes))
      (return (limited handout "missing_learn_dtree" "missing_learn_subtree"
                       (training-tdata tdata attributes) attributes)))
    (except [TooManyCopies]))
  (nested (by-engine "handout" (from-tdata tdata attributes continuous))))

(defn #^ Tree learn-dtree [#^ object tdata #^ object names #^ object [continuous #()]]
  "The handout's regular learner, to which ? is one more value."
  (setv attributes (checked-names names))
  (if (checked-continuous continuous attributes)
    (nested (by-engine "id3" (from-tdata tdata attributes continuous)))
    (limited handout "learn_dtree" "learn_subtree" (training-tdata tdata attributes) attributes)))


;;; The assignment

(defn #^ float information-value [#^ object split]
  "The assignment's IV: the information in the sizes of the parts of `split`."
  (assignment.information-value (checked-split split)))

(defn #^ float gain-ratio [#^ object split]
  "The gain of `split` over its IV, or -1 where the IV is 0."
  (assignment.gain-ratio (checked-split split)))

(defn #^ Tree id3-ratio [#^ object points #^ object names #^ object [continuous #()]]
  "Learn from `points`, each (label class values), by gain ratio. The result is
  (leaf label ...), or (node attribute ratio gain (unused-attribute ...) (value subtree) ...).

      (id3-ratio '((a yes (red)) (b no (blue))) '(color))
      ; (node color 1 1 () (red (leaf a)) (blue (leaf b)))"
  (setv attributes (checked-names names))
  (when (checked-continuous continuous attributes)
    (import dtree.engine.jobs [prepare]  dtree.teaching.labelled [labelled-tree])
    (setv data (from-points points attributes continuous))
    (return (labelled-tree (by-engine "id3-ratio" data) #* (prepare data "id3-ratio"))))
  (setv [labels examples] (checked-points points))
  (limited assignment "id3_ratio" "id3_subtree"
           (lfor [label [_ #* example]] (zip labels (training-tdata examples attributes) :strict True)
                 [label #* example])
           attributes))


;;; The notes

(defn #^ "list[float]" candidate-cuts [#^ object tdata #^ object names #^ object attribute]
  "The midpoints between neighbouring values of the continuous `attribute`.

      (candidate-cuts '((no (1)) (yes (2)) (no (4))) '(depth) 'depth)  ; (1.5 3)"
  (setv [examples attributes name] (checked-column tdata names attribute))
  (notes.candidate-cuts (with-measures examples attributes [name]) attributes name))

(defn #^ Split bi-partition [#^ object tdata #^ object names #^ object attribute #^ object t]
  "Split the examples at the cut `t` of the continuous `attribute`.

      (bi-partition '((no (1)) (yes (2))) '(depth) 'depth 1.5)
      ; (((<= 1.5) ((1 no (1)))) ((> 1.5) ((1 yes (2)))))"
  (setv [examples attributes name] (checked-column tdata names attribute))
  (notes.bi-partition (with-measures examples attributes [name]) attributes name
                      (checked-measure (plain t) name "the cut")))

(defn #^ float rho [#^ object split]
  "The notes' ρ: the fraction of the weight that is outside the ? part of `split`."
  (notes.rho (checked-split split)))

(defn #^ float rho-gain [#^ object split]
  "ρ × the gain of `split` on the examples whose value is known."
  (notes.rho-gain (checked-split split)))

(defn #^ Split descend [#^ object split]
  "Send each example in the ? part of `split` down every other, its weight times that part's r̃ᵥ."
  (notes.descend (checked-split split)))

(defn #^ Tree notes-learn-dtree [#^ object tdata #^ object names #^ object [continuous #()]]
  "The notes' tree: attributes are chosen by ρ × Gain, and those in `continuous` are cut in two."
  (setv attributes (checked-names names)
        measures (checked-continuous continuous attributes))
  (try
    (return (limited notes "notes_learn_dtree" "notes_learn_subtree"
                     (training-tdata tdata attributes measures) attributes measures))
    (except [TooManyCopies]))
  (nested (by-engine "zhou" (from-tdata tdata attributes continuous))))


(defn #^ "tuple[Tdata, Names, Atom]" checked-column [#^ object tdata #^ object names #^ object attribute]
  (let [attributes (checked-names names)
        column (position (plain attribute) attributes "attribute")]
    #((checked-tdata tdata attributes) attributes (get attributes column))))

(defn #^ Model by-engine [#^ str method #^ Dataset data]
  "The engine's `method` gives the same trees as the port, and sweeps cuts and counts copies more cheaply."
  (import dtree.api [learn])
  (learn data :method method :quiet True))
