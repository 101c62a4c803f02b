"How `auto` prunes: a test stays if it, with the tests below it, saves more bits than it costs.

The constants were tuned on two thirds of the wide benchmark: see docs/benchmarks.md."

(require dtree.engine.macros [arity-of bits-of first-child greatest-of least-of squares-of weight-of])
(import collections.abc [Mapping]
        dataclasses [dataclass]
        math [lgamma log2 sqrt]
        typing [ClassVar NamedTuple]
        dtree.engine.criteria [LOG2-E weight-and-errors]
        dtree.engine.fit [Fitting]
        dtree.engine.flat [Flat make-leaf]
        dtree.engine.method [Pruning]
        dtree.engine.nodes [paths-in]
        dtree.engine.records [FREE Floats]
        dtree.engine.surrogates [TIE-BITS]
        dtree.methods.auto.search [Prices choosing-bits]
        dtree.methods.pruning [Pessimistic]
        dtree.model.node [TIE])


(defclass Costs [NamedTuple]
  #^ float strictness
  #^ bool of-classes
  #^ float prior
  #^ float test
  #^ float row
  #^ float naming
  #^ float errors
  #^ float short)

(defclass Evidence [NamedTuple]
  "The bits that a node's subtree saves, after paying for the tests below it, and what its own test costs."
  #^ bool kept
  #^ float saved
  #^ float cost)


(defn #^ float class-saving [#^ Floats one #^ int one-base #^ Floats other #^ int other-base #^ int width #^ float prior]
  "The bits saved by naming the classes of two tallies apart, and not together. Either way their shares are learned
  example by example, starting from so many `prior` examples like the two together."
  (setv left 0.0  right 0.0  nats 0.0)
  (for [label (range width)]
    (+= left (get one (+ one-base label)))
    (+= right (get other (+ other-base label))))
  (for [label (range width)  :setv own (get one (+ one-base label))  :setv rest (get other (+ other-base label))
        :if (> (+ own rest) 0)]
    (+= nats (apart own rest (/ (* prior (+ own rest)) (+ left right)))))
  (* LOG2-E (- nats (apart left right prior))))

(defn #^ float apart [#^ float one #^ float other #^ float prior]
  (if (> (min one other) 0)
    (- (+ (lgamma (+ one prior)) (lgamma (+ other prior))) (lgamma (+ one other prior)) (lgamma prior))
    0.0))

(defn #^ float number-saving [#^ Flat tree #^ int node #^ float prior]
  "The bits that the step between two means saves. It is judged by each branch's own spread too, or an outlier would
  pass for evidence. Branches that do not overlap save at least what it takes to say which examples are the greater."
  (setv [one other] #((first-child tree node) (+ (first-child tree node) 1))
        [weight squares] #((weight-of tree node) (squares-of tree node))
        after (+ (squares-of tree one) (squares-of tree other))
        ratio (/ (weight-of tree one) (weight-of tree other))
        noise (+ (max after (+ (/ (squares-of tree one) ratio) (* (squares-of tree other) ratio))) (/ (* prior squares) weight))
        overlap (and (<= (least-of tree one) (greatest-of tree other)) (<= (least-of tree other) (greatest-of tree one))))
  (max (* 0.5 weight (log2 (+ 1 (/ (max 0.0 (- squares after)) noise))))
       (if overlap 0.0 (- (choosing-bits weight (weight-of tree one)) 1))))

(defn #^ None weigh-tests [#^ Flat tree #^ int size #^ int width #^ Costs costs #^ Floats saved #^ Floats spent]
  "Fill in, for each test, what it saves with those below it, and what it costs."
  (for [node (range (- size 1) -1 -1)  :if (arity-of tree node)]
    (setv first (first-child tree node)
          naming (bits-of tree node))
    (if costs.of-classes
      (setv [weight errors] (weight-and-errors tree.summaries (* node width) width)
            mended (max 0.0 (- errors (get (weight-and-errors tree.summaries (* first width) width) 1)
                               (get (weight-and-errors tree.summaries (* (+ first 1) width) width) 1) (* TIE weight)))
            bits (+ (* costs.strictness (class-saving tree.summaries (* first width) tree.summaries (* (+ first 1) width)
                                                      width costs.prior))
                    (* (max costs.errors (- 1 costs.strictness)) (sqrt mended))))
      (setv weight (weight-of tree node)
            bits (number-saving tree node costs.prior)))
    (for [child (range first (+ first 2))  :if (arity-of tree child)]
      (+= bits (max 0.0 (- (get saved child) (get spent child)))))
    (setv (get saved node) bits
          (get spent node) (* costs.strictness (!= naming FREE)
                              (+ costs.test (* costs.row (log2 weight)) (max (* costs.naming naming) (- naming costs.short)))))))

(defn #^ None cut-unpaid [#^ Flat tree #^ int size #^ Floats saved #^ Floats spent]
  (for [node (range size)  :if (<= (get saved node) (+ (get spent node) TIE-BITS))]
    (make-leaf tree node)))


(setv TUNE {"grouping" 1.3 "convincing" 10.0 "small" 32.0 "credit" 3.0 "near" 0.8 "surcharge" 1.2 "unknown" 8.0 "unknown-low" 0.0 "unknown-root" 4.0
            "prior" 3.3 "test" 2.2 "attribute" 0.3 "row" 0.15 "naming" 0.5 "errors" 1.4 "large" 2.0 "leaf" 1.0 "least" 1.0 "noisy" 14.0 "budget" 0.3 "margin" 0 "gap" 0.0 "balanced" 3 "small-near" 1.0 "tried" 10 "pool" 1 "together" 2.0}
      TUNE-N (| TUNE {"near" 1.0 "prior" 10.0 "test" 0.0 "row" 0.3 "naming" 0.4 "leaf" 5.0 "least" 0.0 "noisy" 35.0 "reach" 1.96}))

(defn #^ float surcharge [#^ float size]
  "The further bits that a test costs among so many examples: their tree has more nodes, and so more lucky tests."
  (log2 (max 1.0 (/ size 12,000))))

(defclass [(dataclass :frozen True)] ByEvidence [Pruning]
  "A `confidence` asks for pessimistic pruning in its place."
  (setv name "evidence"
        #^ "ClassVar[float]" confidence 0.05)

  (defn #^ str why-no-test [self #^ bool _was-split]
    "no test told more about the target than chance would")

  (defn #^ str asked-for [self #^ "Mapping[str, object]" options]
    (if (is (.get options "confidence") None) self.name Pessimistic.name))

  (defn #^ None run [self #^ Fitting fitting]
    (setv growth fitting.growth
          [training tree] #(growth.training growth.tree)
          #^ Prices prices (.own training None)
          t (if prices.of-classes TUNE TUNE-N)
          attributes (log2 (max 1 (len training.usable)))
          large (* (get t "large") (surcharge training.weight))
          [saved spent] #((.floats training growth.size) (.floats training growth.size)))
    (for [costs [(Costs prices.strictness prices.of-classes (get t "prior") (+ 1 attributes large) 0.0 1.0 0.0 0.0)
                 (Costs prices.strictness prices.of-classes (get t "prior") (+ (get t "test") (* (get t "attribute") attributes) large)
                        (get t "row") (get t "naming") (get t "errors") 6.0)]]
      (.run training weigh-tests tree growth.size training.width costs saved spent)
      (when (<= (get saved 0) (get spent 0))
        (break)))
    (for [[node path] (reversed (if fitting.listener (list (paths-in growth)) []))  :if (.children growth node)]
      (setv [bits cost] #((float (get saved node)) (float (get spent node))))
      (.tell fitting (Evidence (> bits (+ cost TIE-BITS)) bits cost) path))
    (.run training cut-unpaid tree growth.size saved spent)))
