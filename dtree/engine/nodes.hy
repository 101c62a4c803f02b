"From the engine's flat records to a model's nodes and tests, and back."

(import collections.abc [Sequence]
        gc
        math [inf nan sqrt]
        dtree.data.dataset [Attribute as-list]
        dtree.engine.flat [Flat REALS WHOLES breadth-first first-child split-at]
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
  (if regresses
    (let [[weight mean squares] summary]
      (Node [weight] NO-TEST NO-CHILDREN [mean] (if squares (sqrt (/ squares weight)) 0.0)))
    (Node summary NO-TEST NO-CHILDREN)))

(defn #^ Node collect [#^ Flat tree #^ int size #^ Training training]
  "The root of the nodes that `tree`, which has `size` in all, stands for."
  (setv order (.ints training size)
        order (cut order (.run training breadth-first tree order))
        collecting (gc.isenabled))
  ;; The collector would keep going over the new nodes, which have no cycles.
  (gc.disable)
  (try
    (setv regresses training.data.target.continuous
          built (lfor summary (.records training tree.summaries training.width order) (leaf-of summary regresses))
          first 1)
    (for [[node attribute arity unknown start count fills _ threshold]
          (zip built #* (.fields training tree.wholes WHOLES order) (get (.fields training tree.reals REALS order) 0)
               :strict True)
          :if arity]
      (setv node.test (if (or count fills)
                        (test-of [attribute arity unknown start count fills threshold] tree.members)
                        (Test attribute arity threshold NO-VALUES NO-VALUES unknown))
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
