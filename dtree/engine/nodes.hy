"From the engine's flat records to a model's nodes and tests, and back."

(eval-when-compile
  (require dtree.engine.macros [arity-of attribute-of cut-of fill-count first-child mean-of squares-of surrogate-count
                                unknown-of value-count weight-of]))
(import collections.abc [Callable Iterator]
        functools [cache]
        gc
        itertools [compress repeat]
        math [exp inf sqrt]
        typing [Any]
        dtree.data.arithmetic [each]
        dtree.data.dataset [Attribute as-list]
        dtree.engine.flat [Flat SHARING-HEAD SURROGATE-HEAD breadth-first split-at surrogate-at]
        dtree.engine.method [Method]
        dtree.engine.records [Floats Ints Split no-split]
        dtree.engine.surrogates [LOG-UNIT]
        dtree.engine.tables [shortest-between]
        dtree.engine.training [Training]
        dtree.model.node [NO-BRANCH NO-TEST Node Path SHARED Surrogate Test])

(setv #^ "list[int]" NO-VALUES []
      #^ "list[Node]" NO-CHILDREN [])


(defn #^ Test test-of [#^ Split split #^ Ints members #^ Training training]
  (setv end (+ split.start (* 2 split.size))
        first (+ end split.fills)
        numbers (as-list (cut members split.start first))
        branches (cut numbers 1 (* 2 split.size) 2)
        unseen (if split.size training.method.splitter.unseen NO-BRANCH)
        test (Test (int split.attribute) (int split.arity) (float split.cut) (cut numbers 0 (* 2 split.size) 2)
                   branches (int split.unknown) (tuple (cut numbers (* 2 split.size) None))
                   ;; A test that asks only whether the value is known need not have seen it.
                   (if (and (= unseen SHARED) (not (any branches))) 0 unseen)))
  (when (not split.surrogates)
    (return test))
  (setv figures (as-list (cut members first (+ first split.surrogates)))
        surrogates []
        place SHARING-HEAD)
  (while (< place split.surrogates)
    (setv [attribute rank one other size] (cut figures place (+ place SURROGATE-HEAD))
          own (if size None (.get training.surrogate-cuts #(attribute rank))))
    (.append surrogates (Surrogate (or own (surrogate-test members (+ first place) #(attribute rank) training))
                                   #((odds-of one) (odds-of other))))
    (+= place (+ SURROGATE-HEAD (* 2 size))))
  (._replace test :odds (odds-of (get figures 0)) :surrogates (tuple surrogates)))

(defn #^ Test surrogate-test [#^ Ints members #^ int place #^ "tuple[int, int]" key #^ Training training]
  (setv split (surrogate-at members place training.domain)
        column (get training.data.attributes split.attribute))
  (when split.size
    (return (._replace (test-of split members training) :unseen NO-BRANCH)))
  (setv split (with-neat-cut (._replace split :cut (shortest-between (float split.low) (float split.high))) column))
  (.setdefault training.surrogate-cuts key (test-of split members training)))

(defn [cache] #^ float odds-of [#^ int units]
  "To three digits, which is as finely as they are kept."
  (float (format (exp (* units LOG-UNIT)) ".3g")))

(defn #^ "tuple[Split, list[int]]" split-for [#^ Test test]
  "`test` as a split, without its surrogates, and its members."
  #((._replace (no-split test.attribute) :arity test.arity :unknown test.unknown :size (len test.values)
               :fills (len test.fills) :cut (float test.cut))
    [#* (gfor pair (zip test.values test.branches :strict True)  number pair  number) #* test.fills]))

(defn #^ Node leaf-of [#^ Floats summary #^ bool regresses]
  (if regresses (get (number-leaves #* (gfor figure (cut summary 3) [figure])) 0) (Node summary NO-TEST NO-CHILDREN)))

(defn #^ "list[Node]" number-leaves [#^ Floats weights #^ Floats means #^ Floats squares]
  "Leaves with these summaries. A full tree has two nodes for each row, so they are made in bulk."
  (list (map Node (zip weights :strict True) (repeat NO-TEST) (repeat NO-CHILDREN) (zip means :strict True)
             (lfor [weight error] (zip weights squares :strict True) (if error (sqrt (/ error weight)) 0.0)))))

(defn #^ "list[Any]" over [#^ Ints nodes #^ "Callable[[int], float]" figure]
  (as-list (each figure nodes)))

(defn #^ Node collect [#^ Flat tree #^ int size #^ Training training]
  "The root of the nodes that `tree`, which has `size` in all, stands for."
  (setv order (.ints training size)
        order (cut order (.run training breadth-first tree order))
        collecting (gc.isenabled))
  ;; The collector would keep going over the new nodes, which have no cycles.
  (gc.disable)
  (try
    (setv built (if training.data.target.continuous
                  (number-leaves (over order (fn [node] (weight-of tree node))) (over order (fn [node] (mean-of tree node)))
                                 (over order (fn [node] (squares-of tree node))))
                  (list (map Node (.records training tree.summaries training.width order)
                             (repeat NO-TEST) (repeat NO-CHILDREN))))
          arities (over order (fn [node] (arity-of tree node)))
          inner (.ints training (list (compress (as-list order) arities)))
          first 1)
    (for [[node place arity attribute unknown threshold members]
          (zip (compress built arities) (as-list inner) (filter None arities)
               (over inner (fn [node] (attribute-of tree node))) (over inner (fn [node] (unknown-of tree node)))
               (over inner (fn [node] (cut-of tree node)))
               (over inner (fn [node] (+ (value-count tree node) (fill-count tree node) (surrogate-count tree node))))
               :strict True)]
      (setv node.test (if members
                        (test-of (split-at tree place) tree.members training)
                        (tuple.__new__ Test #(attribute arity threshold NO-VALUES NO-VALUES unknown #() NO-BRANCH None #())))
            node.children (cut built first (+ first arity)))
      (+= first arity))
    (finally
      (when collecting
        (gc.enable))))
  (get built 0))

(defn #^ Split with-neat-cut [#^ Split split #^ Attribute attribute]
  "A cut of dates, times or levels is the roundest one between its neighbours, unless it is one of them."
  (when (or (= attribute.kind "number") (not (< split.low split.cut split.high inf)))
    (return split))
  (import dtree.data.kinds [neat-cut])
  (._replace split :cut (neat-cut attribute split.low split.high)))

(defn #^ Node stump [#^ Flat tree #^ int node #^ Training training]
  "`node` with its test, and its children as leaves."
  (setv first (int (first-child tree node))
        split (split-at tree node)
        [top #* children] (gfor summary (.records training tree.summaries training.width
                                                  [node #* (range first (+ first split.arity))])
                                (leaf-of summary training.data.target.continuous))
        top.test (test-of split tree.members training)
        top.children children)
  top)

(defn #^ "Iterator[tuple[int, Path]]" paths-in [#^ Any growth]
  "Each node of a `Growth`, parents first, with the way to it."
  (setv #^ "list[tuple[int, Path]]" stack [#(0 #())])
  (while stack
    (setv [node path] (.pop stack)
          test (test-of (split-at growth.tree node) growth.tree.members growth.training))
    (yield #(node path))
    (.extend stack (reversed (lfor [branch child] (enumerate (.children growth node))  #(child #(#* path #(test branch))))))))


;;; What a finished node costs as a leaf

(defn #^ float impurity-of [#^ Node node #^ Method method]
  "By the method's criterion, times the node's weight."
  (if method.measure.regresses
    (loss-of node)
    (let [met (list (filter None node.tally))]
      (method.criterion.impurity met (len met) (sum met) 0.0))))

(defn #^ float loss-of [#^ Node node]
  "Its training errors, or its squared error."
  (+ (- node.weight (max node.tally)) (* node.weight node.spread node.spread)))
