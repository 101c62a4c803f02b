"Any learned tree in the gain-ratio assignment's form, with the points' labels at the leaves."

(import dataclasses [replace]
        dtree.assignment [gain-ratio]
        dtree.data.dataset [Dataset]
        dtree.handout [Tree information-gain]
        dtree.engine.inspection [OpenNode open-root]
        dtree.engine.method [Method]
        dtree.model.model [Model]
        dtree.model.nested [keys]
        dtree.model.node [Node is-cut]
        dtree.support.messages [DtreeError]
        dtree.support.walk [Walk walk])


(defn #^ Tree labelled-tree [#^ Model model #^ Dataset data #^ Method method]
  "`model`, which `method` learned from `data`, as `id3-ratio` writes a tree."
  (when model.regresses
    (raise (DtreeError "--format assignment shows gain ratios, which a tree that predicts a number does not have")))
  (defn #^ "Walk[Tree]" nest [#^ Node own #^ OpenNode node]
    (when (not own.children)
      (return ["leaf" #* (points-at node)]))
    (setv below (.below node own.test)
          attribute (get model.attributes own.test.attribute)
          subtrees (yield (list (map nest own.children below))))
    ["node" attribute.name #* (ratio-and-gain below) (lfor place (unused-at (get below 0)) (get data.names place))
     #* (map list (zip (keys attribute own.test) subtrees :strict True))])
  (walk (nest model.root (labelled-root data method))))

(defn #^ OpenNode labelled-root [#^ Dataset data #^ Method method]
  "Points without labels are numbered from 1, before any are left out."
  (open-root (replace data :labels (or data.labels (range 1 (+ (len data) 1)))) method))

(defn #^ "list[object]" points-at [#^ OpenNode node]
  "The labels of the points that training sends to `node`, wholly or in part."
  (lfor row (if (> node.leaf.weight node.method.limits.epsilon) (.rows node) []) (get (or node.data.labels []) row)))

(defn #^ "list[int]" unused-at [#^ OpenNode node]
  "The attributes that no test above `node` has used up."
  (let [spent (sfor [test _] node.path :if (not (or (is-cut test) node.has-groups)) test.attribute)]
    (lfor attribute (range (len node.data.attributes)) :if (not-in attribute spent) attribute)))

(defn #^ "tuple[float, float]" ratio-and-gain [#^ "list[OpenNode]" below]
  "Those of the test that has these nodes `below` it. One example stands for all of a class's weight in a branch."
  (let [split (lfor [branch node] (enumerate below)
                    [branch (lfor [label weight] (enumerate node.leaf.tally)  [weight label []])])]
    #((gain-ratio split) (information-gain split))))
