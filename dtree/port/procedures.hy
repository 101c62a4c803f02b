"The port's procedures as users call them.

They take quoted Hy data or plain lists and tuples, check them, never change them, and return
plain lists, strings and numbers. A labelled point weighs 1. `dtree.handout`, `dtree.assignment` and `dtree.notes` do the work."

(import contextlib [suppress]
        types [ModuleType]
        typing [Any TypeAlias]
        dtree [assignment handout notes]
        dtree.data.dataset [Dataset]
        dtree.data.quoted [plain]
        dtree.data.tdata [checked-continuous checked-measure checked-names checked-points checked-split
                          checked-tally checked-tdata checked-weight from-points from-tdata fronts has-labels
                          is-numbering items-of training-tdata with-measures]
        dtree.handout [Atom Names Split Tally Tdata Tree]
        dtree.model.model [Model]
        dtree.model.nested [nested]
        dtree.port.limits [TooManyCopies limited]
        dtree.support.messages [position])

;; Whether a number in front of an example is its label or its weight. None is to be asked where it could be either.
(setv #^ TypeAlias Labelled "bool | None")

(defmacro of-split [result document name docstring]
  "Define `name` as that procedure of a `document`, on a split that has been checked."
  `(defn #^ ~result ~name [#^ object split * #^ Labelled [labelled None]]
     ~docstring
     ((. ~document ~name) (given-split split labelled))))


;;; The handout

(defn #^ Tdata weight-tdata [#^ object tdata * #^ Labelled [labelled None]]
  "Give each example the weight 1, unless it has a weight.

      (weight-tdata '((yes (red))))  ; ((1 yes (red)))"
  (checked-tdata (unlabelled tdata labelled)))

(defn #^ Split split-tdata
  [#^ object tdata #^ object names #^ object attribute * #^ Labelled [labelled None]]
  "Group the examples by their value of `attribute`, ? included, in the handout's order.

      (split-tdata '((1 yes (red)) (1 no (?))) '(color) 'color)
      ; ((? ((1 no (?)))) (red ((1 yes (red)))))"
  (handout.split-tdata #* (given-column tdata names attribute labelled)))

(of-split Split handout fix-split
  "Share the ? part of `split` out among the others. A split with only a ? part is unchanged.

      (fix-split '((? ((1 no (?)))) (red ((1 yes (red))))))  ; ((red ((1 yes (red)) (1 no (?)))))")

(defn #^ Tally tally-tdata [#^ object tdata * #^ Labelled [labelled None]]
  "The weight of each class, in order of first appearance.

      (tally-tdata '((1 yes (red)) (0.5 no (red))))  ; ((yes 1) (no 0.5))"
  (handout.tally-tdata (checked-tdata (unlabelled tdata labelled))))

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

(of-split float handout information-required
  "The bits still needed after `split`. A ? part counts as a part: `fix-split` first to share it out.")

(of-split float handout information-gain
  "The bits that `split` saves.")

(defn #^ Tree missing-learn-dtree
  [#^ object tdata #^ object names #^ object [continuous #()] * #^ Labelled [labelled None]]
  "A class, or (attribute (value subtree) ...). Unknowns are shared out afresh at each node."
  (learned "handout" handout "missing_learn_dtree" "missing_learn_subtree" (unlabelled tdata labelled) names continuous))

(defn #^ Tree learn-dtree
  [#^ object tdata #^ object names #^ object [continuous #()] * #^ Labelled [labelled None]]
  "The handout's regular learner, to which ? is one more value."
  (learned "id3" handout "learn_dtree" "learn_subtree" (unlabelled tdata labelled) names continuous))


;;; The assignment

(of-split float assignment information-value
  "The assignment's IV: the information in the sizes of the parts of `split`.")

(of-split float assignment gain-ratio
  "The gain of `split` over its IV, or -1 where the IV is 0.")

(defn #^ Tree id3-ratio [#^ object points #^ object names #^ object [continuous #()]]
  "Learn from `points`, each (label class values), by gain ratio. The result is
  (leaf label ...), or (node attribute ratio gain (unused-attribute ...) (value subtree) ...).

      (id3-ratio '((a yes (red)) (b no (blue))) '(color))
      ; (node color 1 1 () (red (leaf a)) (blue (leaf b)))"
  (setv attributes (checked-names names))
  (when (checked-continuous continuous attributes)
    (import dtree.methods.jobs [prepare]  dtree.teaching.labelled [labelled-tree])
    (setv data (from-points points attributes continuous))
    (return (labelled-tree (by-engine "id3-ratio" data) #* (prepare data "id3-ratio"))))
  (setv [labels examples] (checked-points points))
  (limited "id3-ratio" assignment "id3_ratio" "id3_subtree"
           (lfor [label [_ #* example]] (zip labels (training-tdata examples attributes) :strict True)
                 [label #* example])
           attributes))


;;; The notes

(defn #^ "list[float]" candidate-cuts
  [#^ object tdata #^ object names #^ object attribute * #^ Labelled [labelled None]]
  "The midpoints between neighbouring values of the continuous `attribute`.

      (candidate-cuts '((no (1)) (yes (2)) (no (4))) '(depth) 'depth)  ; (1.5 3)"
  (notes.candidate-cuts #* (given-measures tdata names attribute labelled)))

(defn #^ "float | None" best-cut
  [#^ object tdata #^ object names #^ object attribute * #^ Labelled [labelled None]]
  "The candidate cut of greatest gain, or None if there are no candidates.

      (best-cut '((no (1)) (no (2)) (yes (4))) '(depth) 'depth)  ; 3"
  (notes.best-cut #* (given-measures (unlabelled tdata labelled) names attribute False)))

(defn #^ Split bi-partition
  [#^ object tdata #^ object names #^ object attribute #^ object t * #^ Labelled [labelled None]]
  "Split the examples at the cut `t` of the continuous `attribute`.

      (bi-partition '((no (1)) (yes (2))) '(depth) 'depth 1.5)
      ; (((<= 1.5) ((1 no (1)))) ((> 1.5) ((1 yes (2)))))"
  (let [[examples attributes name] (given-measures tdata names attribute labelled)]
    (notes.bi-partition examples attributes name (checked-measure (plain t) name "the cut"))))

(of-split float notes rho
  "The notes' ρ: the fraction of the weight that is outside the ? part of `split`.")

(of-split Tally notes p-tilde
  "The notes' p̃ₖ: each class, with its fraction of the weight outside the ? part of `split`.")

(of-split Tally notes r-tilde
  "The notes' r̃ᵥ: each value of `split` but ?, with its fraction of their weight.")

(of-split float notes rho-gain
  "ρ × the gain of `split` on the examples whose value is known.")

(of-split Split notes descend
  "Send each example in the ? part of `split` down every other, its weight times that part's r̃ᵥ.")

(defn #^ Tree notes-learn-dtree
  [#^ object tdata #^ object names #^ object [continuous #()] * #^ Labelled [labelled None]]
  "The notes' tree: attributes are chosen by ρ × Gain, and those in `continuous` are cut in two."
  (learned "zhou" notes "notes_learn_dtree" "notes_learn_subtree" (unlabelled tdata labelled) names continuous))


;;; Arguments. What was said of a number in front shows in the result, so that the next procedure need not ask:
;;; a label is text, and a weight that looks like a row's number is a float.

(defn #^ Any unlabelled [#^ object tdata #^ Labelled labelled]
  "`tdata` with nothing but weights in front."
  (cond (has-labels tdata labelled) (get (checked-points tdata) 1)
        (and (is labelled False) (is-numbering (fronts tdata)))
          (lfor [weight #* example] (checked-tdata tdata)  [(float weight) #* example])
        True tdata))

(defn #^ "tuple[Tdata, Names, Atom]" given-column [#^ object tdata #^ object names #^ object attribute #^ Labelled labelled]
  "The arguments for a split, in which points keep their labels."
  (setv attributes (checked-names names)
        name (get attributes (position (plain attribute) attributes "attribute"))
        examples (checked-tdata (unlabelled tdata labelled) attributes))
  (when (has-labels tdata labelled)
    (for [[example label] (zip examples (fronts tdata) :strict True)]
      (setv (get example 0) (str label))))
  #(examples attributes name))

(defn #^ "tuple[Tdata, Names, Atom]" given-measures [#^ object tdata #^ object names #^ object attribute #^ Labelled labelled]
  (let [[examples attributes name] (given-column tdata names attribute labelled)]
    #((with-measures examples attributes [name]) attributes name)))

(defn #^ Split given-split [#^ object split #^ Labelled labelled]
  "`split` with a weight in front of each example."
  (setv parts (items-of (plain split) "a split, ((value examples) ...)")
        examples (lfor part parts  :if (is-part part)  example (get part 1)  example)
        weighted (iter (unlabelled examples labelled)))
  (checked-split (lfor part parts  (if (is-part part) [(get part 0) (lfor _ (get part 1) (next weighted))] part))))

(defn #^ bool is-part [#^ object form]
  (match form  [_ (list)] True  _ False))

(defn #^ Tree learned
  [#^ str method #^ ModuleType document #^ str learner #^ str recursion #^ object tdata #^ object names #^ object continuous]
  "By the `learner` of `document`; or by the engine, for too many copies, or for cuts, which only the notes have."
  (setv attributes (checked-names names)
        measures (checked-continuous continuous attributes))
  (with [(suppress TooManyCopies)]
    (when (or (is document notes) (not measures))
      (return (limited method document learner recursion (training-tdata tdata attributes measures) attributes
                       #* (if (is document notes) [measures] [])))))
  (nested (by-engine method (from-tdata tdata attributes continuous))))

(defn #^ Model by-engine [#^ str method #^ Dataset data]
  "The engine's `method` gives the same trees as the port, and sweeps cuts and counts copies more cheaply."
  (import dtree.api [learn])
  (learn data :method method :quiet True))
