"What a page shows above its worked tables: the tree from a node down, and the table of examples."

(import dataclasses [replace]
        functools [cache]
        typing [NamedTuple]
        dtree.data.dataset [Attribute Dataset as-list]
        dtree.engine.inspection [OpenNode]
        dtree.exports.pictures [svg tikz]
        dtree.exports.pictures.boxes [Box Painter]
        dtree.exports.pictures.scene [fitted]
        dtree.model.model [Model]
        dtree.model.node [Node is-cut]
        dtree.model.words [cut-shown shown value-name]
        dtree.support.document [Grid]
        dtree.teaching.worked.paths [typeset-condition])

;; The pixels that a tree may fill, and still be read across an upright page.
(setv WIDTH 1100)


(defclass Picture [NamedTuple]
  "`nodes` has the node of each of the `boxes`; for a box of several branches, the node that they leave."
  #^ Model model
  #^ "list[Box]" boxes
  #^ "list[OpenNode]" nodes

  (defn #^ str markup [self #^ str format #^ "list[str]" anchors]
    (if (= format "latex") (tikz.drawn self.boxes) (svg.drawn self.model self.boxes [] anchors))))


(defn #^ Picture picture [#^ OpenNode top #^ "Model | None" learned #^ int tips]
  "The tree from `top` down, with at most so many `tips`: as it was `learned`, or else as it starts to grow."
  (setv below (cache (fn [node branches] (.below node branches.test)))
        model (or learned (first-growth top tips))
        #^ "list[Box]" boxes []
        #^ "list[OpenNode]" nodes [])
  (for [box (fitted (Painter model (set)) tips WIDTH)]
    (setv node (if (is box.parent None) top (get nodes box.parent)))
    (when (and box.visit box.visit.parent)
      (setv node (get (below node box.visit.parent.node) box.visit.branch))
      (when (is-cut box.visit.parent.node.test)
        (setv box (._replace box :answer (typeset-condition box.answer)))))
    (.append nodes node)
    (.append boxes (if learned box (as-growing box node))))
  (Picture model boxes nodes))

(defn #^ Model first-growth [#^ OpenNode top #^ int tips]
  "The tree that grows at `top`, heaviest node first, until it has so many `tips`. That is quick on any table."
  (setv root (replace top.leaf)
        #^ "dict[Node, OpenNode]" waiting {root top}
        method top.method)
  (while (and waiting (> tips 1))
    (setv heaviest (max waiting :key (fn [each] each.weight))
          node (.pop waiting heaviest))
    (when (setx test (and node.splits (. node winners [0] test)))
      (setv children (dfor child (.below node test)  (replace child.leaf) child)
            heaviest.test test  heaviest.children (list children))
      (.update waiting children)
      (-= tips (- test.arity 1))))
  (Model top.data.attributes top.data.target root :method method.name :epsilon method.limits.epsilon))

(defn #^ Box as-growing [#^ Box box #^ OpenNode node]
  "A box that answers as its node's table does. Below one that is folded, nobody has counted the leaves."
  (when (and box.visit node.majorities (!= box.kind "test"))
    (setv label (get node.majorities 0)
          box (._replace box :label label :title (shown (get node.data.target.known label)))))
  (cond (= box.kind "folded") (._replace box :notes [#* (cut box.notes -1) "…"])
        (and (= box.kind "leaf") node.splits) (._replace box :kind "folded" :notes [#* box.notes "…"])
        True box))


(defn #^ Grid examples-grid [#^ Dataset data]
  (defn #^ str cell [#^ Attribute attribute #^ float value]
    (cond (!= value value) "?"
          attribute.continuous (cut-shown attribute value)
          True (shown (value-name attribute value))))
  (setv columns [#* (zip data.attributes data.columns :strict True) #(data.target data.classes)
                 #* (if (all (gfor weight (.weight-list data) (= weight 1))) [] [#((Attribute "weight") data.weights)])])
  (Grid ["example" #* (gfor [attribute _] columns (shown attribute.name))]
        (list (zip (map shown (if (is data.labels None) [] data.labels))
                   #* (gfor [attribute column] columns (lfor value (as-list column) (cell attribute (float value))))
                   :strict True))))
