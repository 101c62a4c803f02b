"Two passes over the flat tree, as J48 makes them: collapse, and pessimistic pruning with subtree raising."

(eval-when-compile
  (require dtree.engine.macros [arity-of first-child]))
(import array [array]
        collections.abc [Callable]
        enum [IntEnum]
        heapq [heappop heappush]
        math [inf sqrt]
        typing [NamedTuple]
        dtree.engine.criteria [count-classes weight-and-errors]
        dtree.engine.flat [Flat make-leaf put-split split-at]
        dtree.engine.frontier [Growth]
        dtree.engine.lists [route size-of targets-of weights-of]
        dtree.engine.method [Listener]
        dtree.engine.nodes [loss-of paths-in stump test-of]
        dtree.engine.records [Cases Domain Floats Ints Store]
        dtree.engine.tables [none-like]
        dtree.support.threads [in-threads])

(setv ;; J48 compares weights and errors to within this.
      EPSILON 1e-6
      ;; The simpler tree wins unless it is worse by more than these.
      COLLAPSE-SLACK 0.001
      PRUNE-SLACK 0.1
      ;; Growth has already held these splits to their limit.
      ANY-COPIES (** 2 62)
      ;; A sum of weights that has changed by less than this has only been rounded.
      UNCHANGED 1e-9
      ;; The cases of so many of a node's nearest forebears are always held.
      NEAREST-HELD 8
      ;; Below this a confidence has no normal quantile.
      LEAST-CONFIDENCE 1e-12
      ;; Each thread gets about so many subtrees to prune, since they are not equal work.
      PARTS-EACH 4)


(defn #^ bool at-least [#^ float a #^ float b]
  (< (- b a) EPSILON))


(defclass Outcome [IntEnum]
  (setv KEEP 0  LEAF 1  RAISE 2))

(defclass Estimates [NamedTuple]
  "The errors expected of a node as a leaf, as it stands, and as its `largest` branch."
  #^ Outcome outcome
  #^ float as-leaf
  #^ float as-tree
  #^ float as-branch
  #^ int largest)

(defclass Pruner [NamedTuple]
  #^ Flat tree
  ;; By node: the errors expected of its subtree, and whether another thread has pruned it already.
  #^ Floats expected
  #^ Ints done
  ;; One thread's tally to work in.
  #^ Floats tally
  ;; The estimate's confidence, and the normal quantile that goes with it.
  #^ float confidence
  #^ float z
  #^ float epsilon
  ;; Whether every value is known. Then a subtree that is sent more cases cannot expect fewer errors.
  #^ bool complete
  #^ Domain domain
  #^ Store store)


(defn #^ None collapse [#^ Flat tree #^ int size #^ int width #^ Floats errors]
  "Make a leaf of each subtree that gets no more of the training set right than a leaf would.
  `errors` gets those of each subtree as it grew."
  (for [node (range (- size 1) -1 -1)]
    (setv own (get (weight-and-errors tree.summaries (* node width) width) 1)
          (get errors node) (if (arity-of tree node) (sum-of-children errors tree node) own))
    (when (>= (get errors node) (- own COLLAPSE-SLACK))
      (make-leaf tree node))))

(defn #^ float sum-of-children [#^ Floats figures #^ Flat tree #^ int node]
  (setv total 0.0)
  (for [branch (range (arity-of tree node))]
    (+= total (get figures (+ (first-child tree node) branch))))
  total)


(defn #^ "list[Cases]" divide [#^ Cases cases #^ int node #^ Pruner pruner]
  (route cases (split-at pruner.tree node) pruner.tree.members pruner.epsilon ANY-COPIES pruner.domain pruner.store))

(defn #^ None prune
  [#^ Cases root #^ int top #^ Pruner pruner #^ Cases nothing #^ "Callable[[list[int], Estimates], None] | None" listener]
  "Prune the subtree at `top`, children first. Summaries are taken afresh from the cases `root`."
  (setv [tree width] #(pruner.tree pruner.domain.width)
        ;; Nodes to enter, with their depth below `top`; and the path to the present one, with its cases.
        frontier [#(root top 0)]
        path (none-like top)
        held (none-like root))
  (while (or frontier path)
    (if (and frontier (= (get (get frontier -1) 2) (len path)))
      (do (setv [cases node depth] (.pop frontier))
          (when (get pruner.done node)
            (setv (get pruner.done node) 0)
            (continue))
          (count-classes (targets-of cases) (weights-of cases) (size-of cases) tree.summaries (* node width) width)
          (setv (get pruner.expected node) (estimate tree.summaries (* node width) pruner))
          (when (arity-of tree node)
            (.append path node)
            (.append held cases)
            (let-go held depth nothing)
            (setv children (divide cases node pruner))
            (for [branch (range (- (len children) 1) -1 -1)]
              (.append frontier #((get children branch) (+ (first-child tree node) branch) (+ depth 1))))))
      (do (route-again held path pruner nothing)
          (setv node (get path -1)
                cases (.pop held)
                found (weigh cases node pruner (is-not listener None)))
          (report listener path found)
          (.pop path)
          (cond
            (= found.outcome Outcome.LEAF) (make-leaf tree node)
            (= found.outcome Outcome.KEEP) (setv (get pruner.expected node) found.as-tree)
            True (do (setv child (+ (first-child tree node) found.largest)
                           split (split-at tree child))
                     (put-split tree node split split.start (first-child tree child))
                     (.append frontier #(cases node (len path)))))))))

(defn #^ None report [#^ "Callable[[list[int], Estimates], None] | None" listener #^ Ints path #^ Estimates found]
  (when listener
    (listener path found)))

(defn #^ None let-go [#^ "list[Cases]" held #^ int depth #^ Cases nothing]
  "Down a long chain of nearly equal nodes, hold the cases of fewer and fewer of the distant ones."
  (setv far (- depth (* NEAREST-HELD (& depth (- depth)))))
  (when (and (< 0 far depth) (< (size-of (get held far)) (* 2 (size-of (get held depth)))))
    (setv (get held far) nothing)))

(defn #^ None route-again [#^ "list[Cases]" held #^ Ints path #^ Pruner pruner #^ Cases nothing]
  "Get back the cases at the end of `path`, if they were let go."
  (setv start (- (len held) 1))
  (while (and (> start 0) (= (size-of (get held start)) 0))
    (-= start 1))
  (for [depth (range (+ start 1) (len held))]
    (setv parent (get path (- depth 1))
          (get held depth) (get (divide (get held (- depth 1)) parent pruner)
                                (- (get path depth) (first-child pruner.tree parent))))
    (let-go held depth nothing)))

(defn #^ Estimates weigh [#^ Cases cases #^ int node #^ Pruner pruner #^ bool thorough]
  "What becomes of `node`, whose children have been pruned."
  (setv [tree width] #(pruner.tree pruner.domain.width)
        as-leaf (get pruner.expected node)
        as-tree (sum-of-children pruner.expected tree node)
        largest 0  most 0.0)
  (for [branch (range (arity-of tree node))]
    (setv weight (get (weight-and-errors tree.summaries (* (+ (first-child tree node) branch) width) width) 0))
    (when (at-least weight most)
      (setv largest branch  most weight)))
  (setv child (+ (first-child tree node) largest)
        as-branch (if (arity-of tree child)
                    (estimate-below cases child pruner (if thorough inf (+ as-tree PRUNE-SLACK EPSILON)))
                    as-leaf))
  (Estimates (cond (at-least (+ (min as-tree as-branch) PRUNE-SLACK) as-leaf) Outcome.LEAF
                   (at-least (+ as-tree PRUNE-SLACK) as-branch) Outcome.RAISE
                   True Outcome.KEEP)
             as-leaf as-tree as-branch largest))

(defn #^ float estimate-below [#^ Cases root #^ int top #^ Pruner pruner #^ float enough]
  "The errors expected if the cases `root` were sent down the subtree at `top`, counted until they pass `enough`."
  (setv [tree width tally] #(pruner.tree pruner.domain.width pruner.tally)
        frontier [#(root top False)]
        expected 0.0
        least (get pruner.expected top))
  (while (and frontier (<= (+ expected (* least pruner.complete)) (+ enough EPSILON)))
    (setv [cases node shared] (.pop frontier))
    (-= least (get pruner.expected node))
    (count-classes (targets-of cases) (weights-of cases) (size-of cases) tally 0 width)
    (cond
      (or (= (arity-of tree node) 0) (= (size-of cases) 0)) (+= expected (estimate tally 0 pruner))
      ;; With nothing shared on the way, a node can only have gained cases. If it has not, they need no routing.
      (and (not shared) (< (- (get (weight-and-errors tally 0 width) 0)
                              (get (weight-and-errors tree.summaries (* node width) width) 0))
                           UNCHANGED))
        (+= expected (get pruner.expected node))
      True (do (setv children (divide cases node pruner)
                     copies (- (size-of cases)))
               (for [child children]
                 (+= copies (size-of child)))
               (+= least (get pruner.expected node))
               (for [branch (range (len children))]
                 (.append frontier
                          #((get children branch) (+ (first-child tree node) branch) (or shared (!= copies 0))))))))
  (+ expected (if frontier (* least pruner.complete) 0.0)))

(defn #^ float estimate [#^ Floats summaries #^ int base #^ Pruner pruner]
  "The errors expected of a leaf: the upper end of a confidence interval round those seen."
  (setv [weight errors] (weight-and-errors summaries base pruner.domain.width))
  (if (< weight EPSILON) 0.0 (+ errors (added-errors weight errors pruner.confidence pruner.z))))

(defn #^ float added-errors [#^ float n #^ float e #^ float confidence #^ float z]
  "What to add to `e` errors in `n`: exact for none, and interpolated from there to one."
  (cond
    (> confidence 0.5) 0.0
    (< e 1) (let [none (* n (- 1 (** confidence (/ 1 n))))]
              (+ none (* e (- (normal-bound n 1.0 z) none))))
    True (normal-bound n e z)))

(defn #^ float normal-bound [#^ float n #^ float e #^ float z]
  "Wilson's upper bound with a continuity correction, less `e`."
  (let [h (+ e 0.5)  zz (* z z)]
    (if (>= h n)
      (max (- n e) 0.0)
      (- (/ (* n (+ h (/ zz 2) (* z (sqrt (+ (* h (- 1 (/ h n))) (/ zz 4)))))) (+ n zz)) e))))


;;; Running them, in threads, and telling a listener of each decision

(defclass Collapse [NamedTuple]
  "The training errors of a leaf, and of the subtree whose place it took."
  #^ float as-leaf
  #^ float as-tree)


(defn #^ None collapse-tree [#^ Growth growth #^ "Listener | None" listener]
  (setv training growth.training
        errors (.floats training growth.size)
        inner (sfor node (range (if listener growth.size 0)) :if (.children growth node) node))
  (.run training collapse growth.tree growth.size training.width errors)
  (when listener
    (for [[node path] (paths-in growth)  :if (and (in node inner) (not (.children growth node)))]
      (listener path (Collapse (loss-of (stump growth.tree node training)) (float (get errors node)))))))

(defn #^ None prune-pessimistically [#^ Growth growth #^ float confidence #^ "Listener | None" listener]
  "Threads each prune whole subtrees, and then one prunes the top of the tree."
  (import statistics [NormalDist])
  (setv [training tree] #(growth.training growth.tree)
        ;; J48 holds its confidence in 32 bits.
        confidence (get (array "f" [(max confidence LEAST-CONFIDENCE)]) 0)
        expected (.floats training growth.size)
        done (.ints training growth.size)
        root (.unsorted-root training))
  (defn #^ Pruner pruner []
    (Pruner tree expected done (.floats training training.width) confidence
            (.inv-cdf (NormalDist) (- 1 (min confidence 0.5))) training.method.limits.epsilon training.complete
            training.domain (.thread-store training)))
  (defn #^ None prune-part [#^ "tuple[int, int, Cases]" part]
    (.run training prune (get part 2) (get part 1) (pruner) training.nothing None)
    (setv (get done (get part 1)) 1))
  (defn #^ None tell [#^ "list[int]" line #^ Estimates estimates]
    (assert listener)
    (listener (tuple (gfor [node child] (zip line (cut line 1 None) :strict False)
                           #((test-of (split-at tree node) tree.members training) (- child (first-child tree node)))))
              estimates))
  (when (> training.threads 1)
    (in-threads prune-part (subtrees growth root (pruner) (* PARTS-EACH training.threads)) training.threads))
  (.run training prune root 0 (pruner) training.nothing (if listener tell None))
  None)

(defn #^ "list[tuple[int, int, Cases]]" subtrees [#^ Growth growth #^ Cases root #^ Pruner pruner #^ int count]
  "About `count` subtrees that hold the tree's work between them, the largest first, each with its node and cases."
  (setv training growth.training
        parts [#(0 0 root)])
  (for [_ (range count)  :if parts]
    (setv [_ node cases] (heappop parts))
    (for [[child part] (zip (.children growth node)
                            (if (.children growth node) (.run training divide cases node pruner) [])
                            :strict True)
          :if (.children growth child)]
      (heappush parts #((- (.size-of training part)) child part))))
  (sorted parts))
