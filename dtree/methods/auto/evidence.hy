"How `auto` prunes: a test stays if it, with the tests below it, saves more bits than it costs.

The constants were tuned on two thirds of the wide benchmark: see docs/benchmarks.md."

(eval-when-compile
  (require dtree.engine.macros [arity-of bits-of first-child greatest-of least-of squares-of weight-of]))
(import collections.abc [Mapping]
        dataclasses [dataclass]
        math [inf lgamma log2 sqrt]
        typing [ClassVar NamedTuple]
        dtree.data.dataset [Dataset]
        dtree.engine.criteria [LOG2-E weight-and-errors]
        dtree.engine.fit [Fitting]
        dtree.engine.flat [Flat make-leaf]
        dtree.engine.method [Pruning]
        dtree.engine.nodes [paths-in]
        dtree.engine.records [Criterion FREE Floats]
        dtree.engine.surrogates [TIE-BITS]
        dtree.methods.auto.search [Prices choosing-bits size-surcharge]
        dtree.methods.pruning [Pessimistic]
        dtree.model.node [TIE])


(defclass Costs [NamedTuple]
  "The bits that any test costs; those for each bit that it takes to name its attribute, a row, and its cut;
  those that it gets back for the square root of the errors that it puts right; and the least that its name counts for."
  #^ float test
  #^ float attribute
  #^ float row
  #^ float naming
  #^ float errors
  #^ float least-name)

(setv ;; Before a test is seen, each branch is taken to have some examples like the node's: so many in a table
      ;; with no noise, and so many in one that is all noise.
      CLASS-PRIORS #(0.3 30.0)
      NUMBER-PRIORS #(6.0 54.0)
      ;; Until a first pruning has shown how noisy it is, the share of a table's impurity that is taken for noise.
      USUAL-NOISE 0.5
      CLASS-COSTS (Costs :test 2.7 :attribute 0.3 :row 0.15 :naming 0.5 :errors 1.4 :least-name 0.0)
      NUMBER-COSTS (Costs :test 0.0 :attribute 0.3 :row 0.2 :naming 0.4 :errors 0.0 :least-name 0.0)
      ;; Those are low, as a tree with some real tests is likely to have more. To show that it has any, it pays these.
      ;; What the second look has found counts toward that: see `promising`.
      FULL-COSTS (Costs :test 1.0 :attribute 1.0 :row 0.0 :naming 1.0 :errors 0.0 :least-name (- inf))
      ;; No test is let off more of its name than so many bits, which only groups of many values would be.
      MOST-LET-OFF 6.0)

(defclass Evidence [NamedTuple]
  "The bits that a node's subtree saves, after paying for the tests below it, and what its own test costs."
  #^ bool kept
  #^ float saved
  #^ float cost)


(defn #^ float class-saving [#^ Floats one #^ int one-base #^ Floats other #^ int other-base #^ int width #^ float prior]
  "The bits saved by naming the classes of two tallies apart, and not together. Either way their shares are learned
  example by example, starting from `prior` examples like the two together."
  (setv left 0.0  right 0.0  nats 0.0)
  (for [label (range width)]
    (+= left (get one (+ one-base label)))
    (+= right (get other (+ other-base label))))
  (for [label (range width)  :setv own (get one (+ one-base label))  :setv rest (get other (+ other-base label))
        :if (> (+ own rest) 0)]
    (+= nats (apart own rest (/ (* prior (+ own rest)) (+ left right)))))
  (* LOG2-E (- nats (apart left right prior))))

(defn #^ float apart [#^ float one #^ float other #^ float prior]
  "The logarithm of how much likelier it is to meet so many examples in two runs, each from the `prior`, than in one."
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

(defn #^ None weigh-tests
  [#^ Flat tree #^ int size #^ int width #^ Costs costs #^ float fixed #^ float prior #^ Prices prices
   #^ Floats saved #^ Floats spent]
  "Fill in, for each test, what it saves with those below it, and what it costs, of which `fixed` is the same for all.
  The less strict the prices, the more it is the errors put right that count."
  (for [node (range (- size 1) -1 -1)  :if (arity-of tree node)]
    (setv first (first-child tree node)
          [one other] #((* first width) (* (+ first 1) width))
          naming (max (bits-of tree node) costs.least-name))
    (if prices.of-classes
      (setv [weight errors] (weight-and-errors tree.summaries (* node width) width)
            mended (- errors (get (weight-and-errors tree.summaries one width) 1)
                      (get (weight-and-errors tree.summaries other width) 1) (* TIE weight))
            bits (+ (* prices.strictness (class-saving tree.summaries one tree.summaries other width prior))
                    (* (max costs.errors (- 1 prices.strictness)) (sqrt (max 0.0 mended)))))
      (setv weight (weight-of tree node)
            bits (number-saving tree node prior)))
    (for [child (range first (+ first 2))  :if (arity-of tree child)]
      (+= bits (max 0.0 (- (get saved child) (get spent child)))))
    (setv cost (+ fixed (* costs.row (log2 weight)) (max (* costs.naming naming) (- naming MOST-LET-OFF)))
          (get saved node) bits
          (get spent node) (if (= (bits-of tree node) FREE) 0.0 (* prices.strictness cost)))))

(defn #^ float noise-left [#^ Criterion criterion #^ Flat tree #^ int size #^ int width #^ bool of-classes
                           #^ Floats saved #^ Floats spent #^ Floats tally]
  "The share of the root's impurity that would be left in the leaves, if the tests that do not pay were cut.
  That takes the place of what each node `saved`."
  (setv own 0.0)
  (for [node (range (- size 1) -1 -1)]
    (for [slot (range width)]
      (setv (get tally slot) (get tree.summaries (+ (* node width) slot))))
    (setv [weight loss] (criterion.measure tally 0 width)
          own (if of-classes (criterion.impurity tally width weight 0.0) loss)
          first (first-child tree node)
          (get saved node) (if (> (get saved node) (+ (get spent node) TIE-BITS)) (+ (get saved first) (get saved (+ first 1))) own)))
  (if own (/ (get saved 0) own) 0.0))

(defn #^ float prior-at [#^ float noise #^ bool of-classes]
  (let [[least most] (if of-classes CLASS-PRIORS NUMBER-PRIORS)]
    (float (* least (** (/ most least) noise)))))

(defn #^ None cut-unpaid [#^ Flat tree #^ int size #^ Floats saved #^ Floats spent]
  (for [node (range size)  :if (<= (get saved node) (+ (get spent node) TIE-BITS))]
    (make-leaf tree node)))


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
          [saved spent] #((.floats training growth.size) (.floats training growth.size)))
    (defn #^ bool pays [#^ Costs costs #^ float noise]
      (setv fixed (+ costs.test (* costs.attribute (log2 (max 1 (len training.usable)))) (size-surcharge training.weight)))
      (.run training weigh-tests tree growth.size training.width costs fixed (prior-at noise prices.of-classes) prices saved spent)
      (bool (> (get saved 0) (get spent 0))))
    (setv costs (if prices.of-classes CLASS-COSTS NUMBER-COSTS))
    (when (and (pays FULL-COSTS USUAL-NOISE) (pays costs USUAL-NOISE))
      (pays costs (.run training noise-left training.method.criterion tree growth.size training.width prices.of-classes
                        saved spent (.floats training training.width))))
    (for [[node path] (reversed (if fitting.listener (list (paths-in growth)) []))  :if (.children growth node)]
      (setv [bits cost] #((float (get saved node)) (float (get spent node))))
      (.tell fitting (Evidence (> bits (+ cost TIE-BITS)) bits cost) path))
    (.run training cut-unpaid tree growth.size saved spent))

  (defn #^ "list[str]" rules [self #^ Dataset data]
    (if data.target.continuous
      ["When the tree has grown, replace by a leaf any subtree whose leaves all have the same mean."]
      ["When the tree has grown, replace by a leaf any subtree that gets no more of the examples right than one."])))
