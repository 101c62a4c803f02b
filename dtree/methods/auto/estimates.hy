"Drawing what each node predicts toward what its parent does: the more so the fewer examples it has,
but never further than those examples allow."

(eval-when-compile
  (require dtree.engine.macros [bits-of first-child greatest-of least-of mean-of]))
(import dataclasses [dataclass]
        itertools [chain]
        math [sqrt]
        typing [NamedTuple]
        dtree.engine.criteria [weight-and-errors]
        dtree.engine.fit [Fitting]
        dtree.engine.flat [Flat]
        dtree.engine.method [After Stage]
        dtree.engine.nodes [impurity-of loss-of]
        dtree.engine.records [Floats Ints]
        dtree.model.node [Node TIE])

(setv ;; An estimate stays within its 95% interval, whose half is so many standard errors.
      INTERVAL 1.96
      ;; A leaf gives up at most this much of its majority's lead.
      LEAD-GIVEN 0.9
      ;; This much of a parent's pull is spread evenly, so that no probability dwindles to 0 down a deep tree.
      TRACE 1e-4
      ;; Even a tiny table's probabilities are drawn by this much.
      LEAST-PULL 0.1
      ;; By luck alone, a step between means can have about this squared t-statistic,
      ;; and so much more for each bit that names its test, since that was the best of many.
      LUCKY-STEP 12.0
      LUCK-PER-BIT 3.0)


(defclass Smoothing [NamedTuple]
  "By how many examples an estimate is drawn toward its parent's, unless that is too far.
  For a number: each node's own mean, and how much of the step to its children's is kept."
  #^ float pull
  #^ "dict[Node, float]" means
  #^ "dict[Node, float]" kept)

(defclass [(dataclass :frozen True)] Smooth [After]
  "The pull is at `least` so much, and the stronger, up to `noisy` more, the more of the root's impurity the leaves have."
  (setv stage Stage.ESTIMATE)
  #^ float least
  #^ float noisy

  (defn #^ None run [self #^ Fitting fitting]
    (setv [root method training] #(fitting.root fitting.method fitting.growth.training)
          order [root]
          parents [0])
    (for [[number node] (enumerate order)]
      (.extend order node.children)
      (.extend parents (* [number] (len node.children))))
    (setv left (sum (gfor node order :if (not node.children) (impurity-of node method)))
          strictness (. (.own training None) strictness)
          pull (* strictness (+ self.least (/ (* self.noisy left) (or (impurity-of root method) 1))))
          means (dfor node (if root.estimate order [])  node (get (or node.estimate []) 0))
          kept {})
    (if means
      (setv kept (smooth-means root fitting.growth.tree pull))
      (do (setv pull (max pull LEAST-PULL)
                estimates (.floats training (* (len order) training.width)))
          (.run training smooth-shares (len order) training.width (.ints training parents)
                (.ints training (lfor node order (len node.children)))
                (.floats training (list (chain.from-iterable (gfor node order node.tally)))) pull estimates)
          (for [[node estimate] (zip order (.records training estimates training.width (list (range (len order)))) :strict True)]
            (setv node.estimate estimate))))
    (.tell fitting (Smoothing pull means kept))))


(defn #^ None smooth-shares
  [#^ int size #^ int width #^ Ints parents #^ Ints arities #^ Floats tallies #^ float pull #^ Floats estimates]
  "Count each node's classes as if it had `pull` more examples with its parent's estimates, or as many fewer as keeps each
  share within its interval and a leaf's majority in the lead. The root is drawn toward even shares, by one at most."
  (for [node (range size)]
    (setv [base above] #((* node width) (* (get parents node) width))
          [weight errors] (weight-and-errors tallies base width)
          given (if node pull (min pull 1.0))
          part (/ given (+ weight given))
          leader 0)
    (for [label (range width)]
      (setv (get estimates (+ base label)) (if node (+ (* (- 1 TRACE) (get estimates (+ above label))) (/ TRACE width)) (/ 1 width)))
      (setv lead (/ (- (get tallies (+ base label)) (get tallies (+ base leader))) weight))
      (when (or (> lead TIE) (and (> lead (- TIE)) (> (get estimates (+ base label)) (get estimates (+ base leader)))))
        (setv leader label)))
    (for [label (range width)]
      (setv own (/ (get tallies (+ base label)) weight)
            toward (get estimates (+ base label))
            lead (- (/ (- weight errors) weight) own)
            behind (- toward (get estimates (+ base leader))))
      (when (!= toward own)
        (setv part (min part (/ (- (interval-end own weight (if (> toward own) INTERVAL (- INTERVAL))) own) (- toward own)))))
      (when (and (= (get arities node) 0) (> behind 0))
        (setv part (min part (/ (* LEAD-GIVEN lead) (+ (* LEAD-GIVEN lead) behind))))))
    (for [label (range width)  :setv own (/ (get tallies (+ base label)) weight)]
      (setv (get estimates (+ base label)) (+ own (* part (- (get estimates (+ base label)) own)))))))

(defn #^ float interval-end [#^ float share #^ float weight #^ float z]
  "Wilson's bound on a `share` of so many examples, `z` standard errors above or below."
  (/ (+ (* weight share) (/ (* z z) 2) (* z (sqrt (+ (* weight share (max 0.0 (- 1 share))) (/ (* z z) 4))))) (+ weight (* z z))))

(defn #^ float step-kept [#^ Node node #^ float pull #^ float bits]
  "How much of the step to each child's mean is kept: the more, the heavier the lighter child, or the further the step
  is beyond luck."
  (setv lighter (min (gfor child node.children child.weight))
        left (sum (map loss-of node.children))
        removed (- (loss-of node) left)
        luck (+ LUCKY-STEP (* LUCK-PER-BIT (max 0.0 bits))))
  (max (/ lighter (+ lighter pull))
       (if (> removed 0) (- 1 (** (min 1.0 (/ (* luck left) removed node.weight)) 2)) 0.0)))

(defn #^ "dict[Node, float]" smooth-means [#^ Node root #^ Flat tree #^ float pull]
  "Each step from a parent's mean to a child's is shrunk: give by how much. The estimate stays within
  the interval of the child's own mean, and the range of its examples, which the flat `tree` has."
  (setv stack [#(root 0)]
        kept {})
  (while stack
    (setv [node place] (.pop stack)
          above (float (mean-of tree place))
          (get kept node) (if node.children (step-kept node pull (float (bits-of tree place))) 0.0))
    (for [[number child] (enumerate node.children (first-child tree place))]
      (setv mean (float (mean-of tree number))
            reach (/ (* INTERVAL child.spread) (sqrt (max 1.0 (- child.weight 1))))
            drawn (+ (get (or node.estimate []) 0) (* (- mean above) (get kept node)))
            child.estimate [(min (max drawn (- mean reach) (float (least-of tree number)))
                                 (+ mean reach) (float (greatest-of tree number)))])
      (.append stack #(child number))))
  kept)
