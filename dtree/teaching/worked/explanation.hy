"`explain`: the worked table of one node or of all, and the pruning that follows."

(import collections.abc [Iterator]
        dataclasses [asdict replace]
        fractions [Fraction]
        functools [cache]
        json
        typing [Any TYPE_CHECKING]
        dtree.data.dataset [Attribute Dataset as-list]
        dtree.engine.frontier [MOST-SPLITS]
        dtree.engine.inspection [OpenNode open-root]
        dtree.engine.method [Method Scoring]
        dtree.methods.jobs [dataset prepare]
        dtree.model.model [Model]
        dtree.model.node [Node Test is-cut]
        dtree.model.words [cut-shown shown value-name]
        dtree.support.document [Block Figure Grid Heading PAGES Report]
        dtree.support.messages [DtreeError flag]
        dtree.teaching.worked.layout [sheet-blocks]
        dtree.teaching.worked.paths [are-alike path-text place-name step-down steps typeset-condition]
        dtree.teaching.worked.sheet [MOST-LISTED Sheet best-test sheet]
        dtree.teaching.worked.style [Style definitions rule-lines style-for])

(when TYPE_CHECKING
  (import dtree.exports.pictures.boxes [Box]
          dtree.teaching.worked.finishing [Finish]))

;; Pruning takes the whole tree to be learned, so a single node of a larger table than this comes without it.
;; Pessimistic pruning tells its decisions only on lists, which are slow.
(setv MOST-ROWS 100,000
      MOST-CELLS 1,000,000
      MOST-CELLS-ON-LISTS 200,000
      ;; A picture ends in at most so many boxes, or in few if each takes a long worked table that was not asked for.
      TIPS 20  FEW-TIPS 6
      ;; The pixels that a tree may fill, and still be read across an upright page.
      WIDTH 1100
      ;; A page shows a small table of examples, if it has at most so many attributes.
      MOST-COLUMNS 12)


(defn #^ "Explanation" explain
  [#^ object data #^ object [names None]
   *
   #^ str [method "handout"] #^ object [at #()] #^ bool [all False] #^ int [digits 4] #^ bool [exact False]
   #^ object [target None] #^ object [continuous #()] #^ "bool | None" [labelled None] #^ "int | None" [n-jobs None]
   #^ Any #** options]
  "Work out the root's table, or that of the node `at` a path such as [\"color=red\"].
  With `all`, work out every node from there down. `exact` keeps weights as fractions.
  `options` are those of `learn`."
  (setv given (dataset data names continuous labelled target (.get options "quiet" False))
        [examples chosen] (prepare given method #** options))
  (when (and (is examples.labels None) (<= (len examples) MOST-LISTED))
    (setv examples (replace examples :labels (range 1 (+ (len examples) 1)))))
  (when exact
    (setv examples (replace examples :weights (lfor weight (.weight-list examples) (Fraction (str weight))))))
  (setv root (open-root examples chosen n-jobs exact)
        node root)
  (when (not root.leaf.weight)
    (raise (DtreeError f"there are no examples to learn from: no row has a value for {examples.target.name !r}")))
  (for [step (steps at)]
    (setv node (step-down node step)))
  (Explanation examples chosen node (rule-lines root examples chosen) all (style-for root digits exact) n-jobs))


(defclass Explanation [Report]
  "`sheets` holds each node's figures, and `finish` what follows growth, if the tree was learned."

  (defn #^ None __init__ [self #^ Dataset data #^ Method method #^ OpenNode node #^ "list[str]" rules
                          #^ bool everything #^ Style style #^ "int | None" n-jobs]
    (setv self.data data  self.node node  self.rules rules  self.everything everything  self.style style
          self.omits-pruning (and (bool method.passes) (not everything) (is-large data method))
          #^ "Finish | None" self.finish None)
    (when (or everything (and method.passes (not self.omits-pruning)))
      (import dtree.teaching.worked [finishing])
      (setv self.finish (finishing.Finish node method n-jobs)))
    (setv self.sheets (if everything (list (descendants node (.grown self node))) [(.sheet-at self node)])))

  (defn #^ "Node | None" grown [self #^ OpenNode node]
    (subtree (if self.finish self.finish.grown None) node))

  (defn #^ Sheet sheet-at [self #^ OpenNode node]
    (sheet node (test-at (.grown self node))))

  (defn #^ str title [self]
    f"A {(if self.style.regresses "regression" "decision")} tree, worked step by step")

  (defn #^ "list[Block]" blocks [self]
    [(.join "\n" self.rules)
     self.growth-blocks
     (when self.omits-pruning f"For a table this large, only {(flag "all" True)} shows the pruning.")
     #* (if self.finish (.blocks self.finish self.style self.everything) [])])

  (defn #^ "list[Block]" growth-blocks [self #^ str format]
    "What the figures mean, and the nodes. A page has the picture first, and in HTML a table for each node of that."
    (setv [above sheets] (if (or (in format PAGES) (and self.everything (= format "notebook")))
                           (.page-top self format)
                           #([] self.sheets))
          first (next (gfor each sheets :if each.information each) None)
          aside (any (gfor each sheets  working each.attributes  (and working.parts (= working.way Scoring.ASIDE)))))
    [#* above
     (when (and first (in format PAGES)) (Heading "How a test is scored"))
     #* (if first (definitions self.style aside) [])
     #* (gfor [place each] (enumerate sheets)
              block (sheet-blocks each self.style (is each first) (.anchor self place))
              block)])

  (defn #^ str anchor [self #^ int place]
    "Of the table at that `place`. An exercise's key may have two methods' tables on one page."
    f"{self.style.method.name}-{(+ place 1)}")

  (defn #^ "tuple[list[Block], list[Sheet]]" page-top [self #^ str format]
    "The picture and the examples, and the sheets that follow them."
    (import dtree.exports.pictures [svg tikz])
    (setv [data top] #(self.data self.node)
          small (<= (len data) MOST-LISTED)
          sheets (dfor each self.sheets  (tuple each.path) each)
          #^ "list[Block]" table (if (and small (<= (len data.attributes) MOST-COLUMNS) (in format PAGES))
                                   [(Heading "The examples") (examples-grid data)]
                                   []))
    (when (and top.path (not top.splits))
      (return #(table self.sheets)))
    (setv learned (subtree (if self.finish self.finish.model.root None) top)
          [model boxes nodes] (picture top (if (and self.finish learned) (replace self.finish.model :root learned) None)
                                       (if (or small self.everything) TIPS FEW-TIPS))
          linked (dfor node (if (= format "html") nodes [])  node (tuple (path-text data node.path))))
    (.update sheets (gfor [node path] (.items linked)  :if (not-in path sheets)  #(path (.sheet-at self node))))
    (setv anchors (dfor [place path] (enumerate sheets)  path (.anchor self place))
          caption (+ "The tree" (if top.path f" below {(place-name (path-text data top.path))}" "")
                     (cond (not top.method.passes) "."  learned ", after any pruning."  True ", before any pruning.")
                     " n is the weight of the examples at a node."
                     (if (any (gfor box boxes (= box.kind "folded"))) " More of the tree lies below a dashed box." "")
                     (if linked " Each node links to its worked table." ""))
          markup (if (= format "latex")
                   (tikz.drawn boxes)
                   (svg.drawn model boxes [] (lfor node nodes :if linked (get anchors (get linked node))))))
    #([(Figure markup caption) #* table] (list (.values sheets))))

  (defn #^ "dict[str, Any]" to-dict [self]
    "The figures, unrounded. Tallies follow the order of `classes`."
    (defn #^ "dict[str, object]" keyed [#^ "list[tuple[str, object]]" fields]
      (dfor [name figure] fields  (if (= name "obstacle") "flaw" name) figure))
    {"method" self.style.method.name
     "classes" (list self.style.classes)
     "nodes" (lfor each self.sheets (asdict each :dict-factory keyed))
     "pruning" (if self.finish (.decisions self.finish) [])
     "criterion" self.style.method.measure.name
     "smoothing" (list (map asdict (if self.finish self.finish.leaves [])))})

  (defn #^ str render [self #^ str [format "text"]]
    "The explanation as `text`, `markdown`, `latex`, `html` or `json`."
    (if (= format "json")
      (json.dumps (.to-dict self) :ensure-ascii False :indent 1 :default str)
      (.render (super) format))))


(defn #^ bool is-large [#^ Dataset data #^ Method method]
  (or (> (len data) MOST-ROWS)
      (> (* (len data) (len data.attributes)) (if method.pruning.reports-on-lists MOST-CELLS-ON-LISTS MOST-CELLS))))

(defn #^ "Test | None" test-at [#^ "Node | None" node]
  (if (and node node.children) node.test None))

(defn #^ "Node | None" subtree [#^ "Node | None" tree #^ OpenNode node]
  "What `tree` has at `node`, if it goes that way."
  (for [[test branch] node.path]
    (setv tree (if (and tree tree.children (are-alike node.table test tree.test)) (get tree.children branch) None)))
  tree)

(defn #^ "Iterator[Sheet]" descendants [#^ OpenNode top #^ "Node | None" grown]
  "For the subtree that has `grown` at `top` or, off the tree's own paths, of the one that would grow there."
  (setv stack [#(top grown)]
        splits (+ MOST-SPLITS (len top.data)))
  (while stack
    (setv [node own] (.pop stack)
          test (if own (test-at own) (best-test node)))
    (yield (sheet node test))
    (when test
      (.extend stack (reversed (lfor [branch child] (enumerate (.below node test))
                                     #(child (if own (get own.children branch) None)))))
      (-= splits (not own)))
    (when (< splits 0)
      (raise (DtreeError f"the subtree here grows almost without end; stop at light nodes with {(flag "min-weight" 2)}")))))


;;; What a page shows above its worked tables

(defn #^ "tuple[Model, list[Box], list[OpenNode]]" picture [#^ OpenNode top #^ "Model | None" learned #^ int tips]
  "The tree from `top` down, with at most so many `tips`: as it was `learned`, or else as it starts to grow.
  With its boxes come their nodes; for a box of several branches, the node that they leave."
  (import dtree.exports.pictures.boxes [Painter]
          dtree.exports.pictures.scene [fitted])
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
  #(model boxes nodes))

(defn #^ Model first-growth [#^ OpenNode top #^ int tips]
  "The tree that grows at `top`, heaviest node first, until it has so many `tips`. That is quick on any table."
  (setv root (replace top.leaf)
        #^ "dict[Node, OpenNode]" waiting {root top}
        method top.method)
  (while (and waiting (> tips 1))
    (setv heaviest (max waiting :key (fn [each] each.weight))
          node (.pop waiting heaviest))
    (when (setx test (best-test node))
      (setv children (dfor child (.below node test)  (replace child.leaf) child)
            heaviest.test test  heaviest.children (list children))
      (.update waiting children)
      (-= tips (- test.arity 1))))
  (Model top.data.attributes top.data.target root :method method.name :epsilon method.limits.epsilon))

(defn #^ "Box" as-growing [#^ "Box" box #^ OpenNode node]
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
