"Any learned tree in the gain-ratio assignment's form, with the points' labels at the leaves."

(import collections [defaultdict]
        dtree.assignment [gain-ratio]
        dtree.data.dataset [Dataset]
        dtree.handout [Split Tree information-gain]
        dtree.model.model [Model]
        dtree.model.nested [keys]
        dtree.model.node [Node is-cut]
        dtree.model.predict [reach]
        dtree.support.messages [DtreeError]
        dtree.support.walk [Walk walk])

;; These methods group a nominal attribute's values, and so may test it again below.
(setv REGROUPING ["auto" "cart"])


(defn #^ Tree labelled-tree [#^ Model model #^ Dataset data]
  "`model` as `id3-ratio` writes a tree. Points without labels are numbered from 1."
  (when model.regresses
    (raise (DtreeError "--format assignment shows gain ratios, which a tree that predicts a number does not have")))
  (setv labels (defaultdict list))
  (for [[label row] (zip (or data.labels (range 1 (+ (len data) 1))) (.rows data) :strict True)
        [visit _] (reach model.root row model.epsilon)]
    (.append (get labels visit.node) label))
  (defn #^ "Walk[Tree]" nest [#^ Node node #^ "list[str]" names]
    (when (not node.children)
      (return ["leaf" #* (get labels node)]))
    (setv attribute (get model.attributes node.test.attribute)
          reusable (or (is-cut node.test) (in model.method REGROUPING))
          unused (lfor name names  :if (or reusable (!= name attribute.name))  name)
          split (split-at node)
          subtrees (yield (lfor child node.children (nest child unused))))
    ["node" attribute.name (gain-ratio split) (information-gain split) unused
     #* (map list (zip (keys attribute node.test) subtrees :strict True))])
  (walk (nest model.root (lfor attribute model.attributes attribute.name))))

(defn #^ Split split-at [#^ Node node]
  "The split that `node` makes, with one example standing for all of a class's weight in a branch."
  (lfor [branch child] (enumerate node.children)
        [branch (lfor [label weight] (enumerate child.tally)  [weight label []])]))
