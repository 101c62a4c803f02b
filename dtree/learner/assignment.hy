"The gain-ratio assignment's own form of tree, with the points' labels at the leaves."

(import collections [defaultdict]
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.data.tdata [from-points]
        dtree.learner.choices [Method]
        dtree.learner.fit [fit]
        dtree.learner.handout [remaining]
        dtree.learner.scores [gain ratio split-information]
        dtree.learner.textbook [ID3-RATIO]
        dtree.model.model [Model]
        dtree.model.nested [keys]
        dtree.model.node [Node]
        dtree.model.predict [reach]
        dtree.support.walk [Walk walk])


(defn #^ Any id3-ratio [#^ Any points #^ Any names #^ Any [continuous #()]]
  "Learn from `points`, each (label class values), by gain ratio. The result is
  (leaf label ...), or (node attribute ratio gain (unused-attribute ...) (value subtree) ...).

      (id3-ratio '((a yes (red)) (b no (blue))) '(color))
      ; (node color 1 1 () (red (leaf a)) (blue (leaf b)))"
  (let [data (from-points points names continuous)]
    (labelled-tree (. (fit data ID3-RATIO) model) data ID3-RATIO)))

(defn #^ Any labelled-tree [#^ Model model #^ Dataset data #^ Method method]
  "`model` in the assignment's form. Points without labels are numbered from 1."
  (setv labels (defaultdict list))
  (for [[label row] (zip (or data.labels (range 1 (+ (len data) 1))) (.rows data) :strict True)
        [visit _] (reach model.root row model.epsilon)]
    (.append (get labels visit.node) label))
  (defn #^ (get Walk Any) nest [#^ Node node #^ (get list int) attributes]
    (when (not node.children)
      (return ["leaf" #* (get labels node)]))
    (setv attribute (get model.attributes node.test.attribute)
          branches (lfor child node.children child.tally)
          gained (gain node.tally branches (sum node.tally) 0.0)
          unused (remaining attributes node.test method)
          subtrees (yield (lfor child node.children (nest child unused))))
    ["node" attribute.name (ratio gained (split-information branches 0.0 0.0)) gained
     (lfor other unused (. model attributes [other] name))
     #* (map list (zip (keys attribute node.test) subtrees :strict True))])
  (walk (nest model.root (list (range (len model.attributes))))))
