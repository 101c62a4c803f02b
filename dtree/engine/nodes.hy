"From the engine's flat records to a model's nodes and tests, and back."

(require dtree.engine.macros [arity-of attribute-of cut-of fill-count first-child first-member mean-of squares-of
                              unknown-of value-count weight-of])
(import collections.abc [Callable Sequence]
        gc
        itertools [compress repeat]
        math [inf nan sqrt]
        typing [Any]
        dtree.data.arithmetic [each]
        dtree.data.dataset [Attribute as-list]
        dtree.engine.flat [Flat breadth-first split-at]
        dtree.engine.method [Method]
        dtree.engine.records [Floats Ints Split]
        dtree.engine.training [Training]
        dtree.model.node [NO-TEST Node Test])

(setv #^ "list[int]" NO-VALUES []
      #^ "list[Node]" NO-CHILDREN [])


(defn #^ Test test-of [#^ "Sequence[float]" split #^ Ints members]
  "The test that a split, or the first seven of its numbers, stands for."
  (setv [attribute arity unknown start size fills] (map int (cut split 6))
        numbers (as-list (cut members start (+ start (* 2 size) fills))))
  (Test attribute arity (float (get split 6)) (cut numbers 0 (* 2 size) 2) (cut numbers 1 (* 2 size) 2) unknown
        (tuple (cut numbers (* 2 size) None))))

(defn #^ "tuple[Split, list[int]]" split-for [#^ Test test]
  "`test` as a split, and its members."
  #((Split test.attribute test.arity test.unknown 0 (len test.values) (len test.fills) (float test.cut) nan nan)
    [#* (gfor pair (zip test.values test.branches :strict True)  number pair  number) #* test.fills]))

(defn #^ Node leaf-of [#^ Floats summary #^ bool regresses]
  (if regresses (get (number-leaves #* (gfor figure summary [figure])) 0) (Node summary NO-TEST NO-CHILDREN)))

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
    (for [[node attribute arity unknown start count fills threshold]
          (zip (compress built arities) (over inner (fn [node] (attribute-of tree node))) (filter None arities)
               (over inner (fn [node] (unknown-of tree node))) (over inner (fn [node] (first-member tree node)))
               (over inner (fn [node] (value-count tree node))) (over inner (fn [node] (fill-count tree node)))
               (over inner (fn [node] (cut-of tree node))) :strict True)]
      (setv node.test (if (or count fills)
                        (test-of [attribute arity unknown start count fills threshold] tree.members)
                        (tuple.__new__ Test #(attribute arity threshold NO-VALUES NO-VALUES unknown #())))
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
        top.test (test-of split tree.members)
        top.children children)
  top)


;;; What a finished node costs as a leaf

(defn #^ float impurity-of [#^ Node node #^ Method method]
  "By the method's criterion, times the node's weight."
  (if method.measure.regresses
    (loss-of node)
    (method.criterion.impurity (list node.tally) (len node.tally) node.weight 0.0)))

(defn #^ float loss-of [#^ Node node]
  "Its training errors, or its squared error."
  (+ (- node.weight (max node.tally)) (* node.weight node.spread node.spread)))
