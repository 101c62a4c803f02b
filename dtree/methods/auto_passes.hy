"What `auto` does with a grown tree. A test stays if it, with the tests below it, saves more bits than it costs.
Then what each node predicts is drawn toward what its parent does, the more so the fewer examples it has.

The constants were tuned on two thirds of the wide benchmark: see docs/benchmarks.md."

(import collections.abc [Mapping Sequence]
        dataclasses [dataclass]
        math [inf lgamma log log2 sqrt]
        operator [add]
        typing [ClassVar NamedTuple]
        dtree.data.dataset [as-list]
        dtree.engine.fit [Fitting]
        dtree.engine.method [After Method Pruning Stage]
        dtree.engine.nodes [impurity-of loss-of]
        dtree.engine.records [BINNED Domain]
        dtree.methods.auto_search [cut-bits grouping-bits]
        dtree.methods.pruning [Pessimistic]
        dtree.model.node [Node Path SHARED Tally cut-back is-cut nodes])

(setv ;; Before a test is seen, each branch is taken to have so many examples like the node's: of classes; of a number.
      CLASS-PRIOR 3.3
      NUMBER-PRIOR 10.0
      ;; Past so many bits, which only groups of many values need, a test's name is paid for in full.
      SHORT-NAME 12.0
      ;; Under a budget of leaves, the bits that an error costs.
      BUDGET-ERROR-WORTH 0.3)


(defn #^ float surcharge [#^ float size]
  "The further bits that a test costs among so many examples: their tree has more nodes, and so more lucky tests."
  (* 2.0 (log2 (max 1.0 (/ size 12,000)))))

(defclass Costs [NamedTuple]
  "The bits that any test costs; those for each bit that it takes to name its attribute, a row, and its cut;
  and those that it gets back for the square root of the errors that it puts right."
  #^ float test
  #^ float attribute
  #^ float row
  #^ float naming
  #^ float errors)

(setv CLASS-COSTS (Costs 2.2 0.3 0.15 0.5 1.4)
      NUMBER-COSTS (Costs 0.0 0.3 0.3 0.4 0.0)
      ;; Those are low, as a tree with some real tests is likely to have more. To show that it has any, it pays these.
      FULL-COSTS (Costs 1.0 1.0 0.0 1.0 0.0))

(defclass Evidence [NamedTuple]
  "The bits that a node's subtree saves, after paying for the tests below it, and what its own test costs."
  #^ bool kept
  #^ float saved
  #^ float cost)


(defn #^ float class-bits [#^ Tally tally #^ "Sequence[float]" prior]
  "The bits that name the classes of `tally` one by one, learning their shares from the `prior` counts on."
  (/ (- (lgamma (+ (sum tally) CLASS-PRIOR)) (lgamma CLASS-PRIOR)
        (- (sum (map lgamma (map add tally prior))) (sum (map lgamma prior))))
     (log 2)))

(defn #^ "tuple[float, float]" savings [#^ Node node]
  "The bits that the test at `node` saves, were its children leaves, and the errors that it puts right."
  (setv [one other] node.children
        weight node.weight)
  (if node.estimate
    (let [after (+ (loss-of one) (loss-of other))
          ;; The step between the means is judged by each branch's own spread too, or an outlier would pass for evidence.
          noise (max after (+ (* other.weight one.spread one.spread) (* one.weight other.spread other.spread)))
          prior (* NUMBER-PRIOR node.spread node.spread)]
      #((* 0.5 weight (log2 (+ 1 (/ (max 0.0 (- (loss-of node) after)) (+ noise prior))))) 0.0))
    (let [prior (lfor part node.tally (* CLASS-PRIOR (/ (+ part (/ 0.5 (len node.tally))) (+ weight 0.5))))]
      #((- (class-bits node.tally prior) (class-bits one.tally prior) (class-bits other.tally prior))
        (max 0.0 (round (float (- (+ (max one.tally) (max other.tally)) (max node.tally))) 9))))))

(defn #^ float naming-bits [#^ Node node #^ "Sequence[float]" values]
  "The bits that name the test at `node`. `values` has the number of each attribute's."
  (let [test node.test]
    (if (is-cut test)
      (cut-bits (min (get values test.attribute) (+ node.weight 1)) False)
      (grouping-bits (len test.values) (in (sum test.branches) [1 (- (len test.values) 1)]) (!= test.unknown SHARED)))))

(defn #^ "dict[Node, Evidence]" weigh-evidence [#^ Node root #^ Domain domain]
  "The evidence for each test of the tree, children first."
  (setv values (lfor [kind size] (zip (as-list domain.kinds) (as-list domain.sizes) :strict True)
                     (if (= kind BINNED) inf size))
        tests (lfor node (reversed (list (nodes root)))  :if node.children
                    #(node #* (savings node) (naming-bits node values))))
  (defn #^ "dict[Node, Evidence]" weigh [#^ Costs costs]
    (setv #^ "dict[Node, Evidence]" found {}
          #^ "dict[Node, float]" gains {}
          fixed (+ costs.test (* costs.attribute (log2 (max 1 domain.attributes))) (surcharge root.weight)))
    (for [[node bits errors naming] tests]
      (setv [one other] node.children
            saved (+ bits (* costs.errors (sqrt errors)) (.get gains one 0.0) (.get gains other 0.0))
            cost (+ fixed (* costs.row (log2 node.weight))
                    (max (* costs.naming naming) (if node.test.values (- naming (* (- 1 costs.naming) SHORT-NAME)) 0.0)))
            (get gains node) (max 0.0 (- saved cost))
            (get found node) (Evidence (> saved cost) saved cost)))
    found)
  (let [strict (weigh FULL-COSTS)]
    (if (and tests (. strict [root] kept)) (weigh (if root.estimate NUMBER-COSTS CLASS-COSTS)) strict)))

(defn #^ float budget-loss [#^ Node node #^ Method method]
  "What a leaf costs, where there may be only so many."
  (+ (impurity-of node method) (* BUDGET-ERROR-WORTH (loss-of node))))

(defclass [(dataclass :frozen True)] ByEvidence [Pruning]
  "Among too few examples it `judges` nothing. A `confidence` asks for pessimistic pruning in its place."
  (setv name "evidence"
        #^ "ClassVar[float]" confidence 0.05
        #^ "ClassVar[bool]" judges True)

  (defn [property] #^ bool is-idle [self]
    (not self.judges))

  (defn #^ str why-no-test [self #^ bool _was-split]
    "no test told more about the target than chance would")

  (defn #^ str asked-for [self #^ "Mapping[str, object]" options]
    (if (is (.get options "confidence") None) self.name Pessimistic.name))

  (defn #^ None run [self #^ Fitting fitting]
    (setv paths (if fitting.listener (paths-in fitting.root) {}))
    (for [[node evidence] (.items (weigh-evidence fitting.root fitting.growth.training.domain))]
      (.tell fitting evidence (.get paths node #()))
      (when (not evidence.kept)
        (cut-back node)))))

(defclass Unjudged [ByEvidence]
  (setv judges False))

(defn #^ "dict[Node, Path]" paths-in [#^ Node root]
  (setv #^ "dict[Node, Path]" paths {root #()})
  (for [node (nodes root)  [branch child] (enumerate node.children)]
    (setv (get paths child) #(#* (get paths node) #(node.test branch))))
  paths)


;;; Estimates

;; This much of a parent's pull is spread evenly, so that no probability dwindles to 0 down a deep tree.
(setv TRACE 1e-4)


(defclass Smoothing [NamedTuple]
  "By how many examples each estimate was drawn toward its parent's."
  #^ float pull)


(defclass [(dataclass :frozen True)] Smooth [After]
  "The pull is at `least` so much, and the stronger, up to `noisy` more, the more of the root's impurity the leaves have."
  (setv stage Stage.ESTIMATE)
  #^ float least
  #^ float noisy

  (defn #^ None run [self #^ Fitting fitting]
    (setv [root method] #(fitting.root fitting.method)
          left (sum (gfor node (nodes root) :if (not node.children) (impurity-of node method)))
          pull (+ self.least (/ (* self.noisy left) (or (impurity-of root method) 1))))
    ((if root.estimate smooth-means smooth-shares) root pull)
    (.tell fitting (Smoothing pull))))

(defn #^ None smooth-shares [#^ Node root #^ float pull]
  (setv size (len root.tally)
        root.estimate (drawn root (* [(/ 1 size)] size) (min pull 1.0)))
  (for [node (nodes root)  child node.children]
    (setv toward (lfor share (or node.estimate []) (+ (* (- 1 TRACE) share) (/ TRACE size)))
          child.estimate (drawn child toward (gentle-pull child toward pull)))))

(defn #^ "list[float]" drawn [#^ Node node #^ "Sequence[float]" toward #^ float pull]
  "The class shares at `node`, as if it had `pull` more examples with the shares `toward`."
  (let [total (+ node.weight pull)]
    (lfor [weight share] (zip node.tally toward :strict True) (/ (+ weight (* pull share)) total))))

(defn #^ float gentle-pull [#^ Node node #^ "Sequence[float]" toward #^ float pull]
  "`pull`, or as much less as lets a leaf keep its own majority."
  (when node.children
    (return pull))
  (setv pairs (lfor [weight share] (zip node.tally toward :strict True) #((round (float weight) 9) share))
        [most own] (max pairs))
  (min [pull #* (gfor [weight share] pairs
                      :if (> share own)
                      (* 0.9 (/ (- most weight) (- share own))))]))

(defn #^ None smooth-means [#^ Node root #^ float pull]
  "Each step from a parent's mean to a child's is shrunk by the weight of the lighter child, within the means
  that there are."
  (setv means (dfor node (nodes root)  node (get (or node.estimate []) 0))
        [low high] #((min (.values means)) (max (.values means))))
  (for [node (nodes root)  child node.children]
    (setv lighter (min (gfor each node.children each.weight))
          step (* (- (get means child) (get means node)) (/ lighter (+ lighter pull)))
          child.estimate [(min high (max low (+ (get (or node.estimate []) 0) step)))])))
