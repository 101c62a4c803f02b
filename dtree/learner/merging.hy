"Joining two tests of one attribute where they lead to leaves that agree.

    x <= 1: no                       x <= 2: no
    x > 1                becomes     x > 2: yes
    |   x <= 2: no
    |   x > 2: yes"

(import typing [NamedTuple]
        dtree.learner.choices [Cases Method]
        dtree.learner.scores [plus]
        dtree.model.node [Node Path SHARED Test is-cut leaf majority]
        dtree.support.walk [Walk])


(defclass Merger [NamedTuple]
  "Two branches of `test` were joined, as both gave the class `label`."
  #^ Test test
  #^ int label)

(defn #^ (get Walk (get tuple #(Node float))) merge [#^ Node root #^ Cases _cases #^ Method method]
  "A pass over a tree of two-way tests."
  (defn #^ (get Walk Node) tidy [#^ Node node #^ Path path]
    (setv children (yield (lfor [branch child] (enumerate node.children) (tidy child #(#* path #(node.test branch))))))
    (joined (Node node.tally node.test children) path method))
  #((yield :from (tidy root #())) 0.0))

(defn #^ Node joined [#^ Node node #^ Path path #^ Method method]
  (for [[side twig] (enumerate node.children)  :if (not twig.children)
        :setv inner (get node.children (- 1 side))
        :setv label (majority twig.tally method.epsilon)
        [place other] (enumerate inner.children)]
    (when (and (not other.children) (= label (majority other.tally method.epsilon))
               (can-join node.test side inner.test place))
      (method.report path (Merger node.test label))
      (setv children (lfor child inner.children
                           (if (is child other) (leaf (plus twig.tally other.tally 1)) child)))
      (return (joined (in-order (Node node.tally (joint-test node.test side inner.test place) children))
                      path method))))
  node)

(defn #^ bool can-join [#^ Test outer #^ int side #^ Test inner #^ int place]
  "Can one test send every value, unknown included, where the two do?"
  (and (= outer.attribute inner.attribute)
       (or (not (is-cut outer)) (and (= side place) (= (> inner.cut outer.cut) (= side 0))))
       (or (= outer.unknown side) (= (= outer.unknown SHARED) (= inner.unknown SHARED)))))

(defn #^ Test joint-test [#^ Test outer #^ int side #^ Test inner #^ int place]
  "`inner`, with what `outer` sent to `side` added to its branch `place`."
  (let [branches (| (dict (zip inner.values inner.branches :strict True))
                    (dfor [value branch] (zip outer.values outer.branches :strict True)
                          :if (= branch side)
                          value place))
        values (sorted branches)]
    (._replace inner :values values :branches (lfor value values (get branches value))
               :unknown (if (= outer.unknown side) place inner.unknown))))

(defn #^ Node in-order [#^ Node node]
  "`node` with the branch of its first value first."
  (let [test node.test]
    (if (= (cut test.branches 1) [1])
      (Node node.tally
            (._replace test :branches (lfor branch test.branches (- 1 branch))
                       :unknown (if (= test.unknown SHARED) SHARED (- 1 test.unknown)))
            (cut node.children None None -1))
      node)))
