"`explain`: the worked table of one node or of all, and the pruning that follows."

(import collections.abc [Iterator]
        dataclasses [asdict replace]
        fractions [Fraction]
        json
        typing [Any NamedTuple TYPE_CHECKING cast]
        dtree.data.dataset [Dataset]
        dtree.engine.frontier [MOST-SPLITS]
        dtree.engine.inspection [OpenNode open-root]
        dtree.engine.method [Method]
        dtree.methods.jobs [dataset prepare]
        dtree.model.model [Model]
        dtree.model.node [Node]
        dtree.model.outline [text]
        dtree.support.document [Block Figure Heading Listing PAGES Report]
        dtree.support.messages [DtreeError flag]
        dtree.teaching.worked.layout [sheet-blocks]
        dtree.teaching.worked.paths [are-alike path-text place-name step-down steps]
        dtree.teaching.worked.rules [definitions rule-lines]
        dtree.teaching.worked.sheet [MOST-LISTED Sheet sheet]
        dtree.teaching.worked.style [Style style-for]
        dtree.teaching.worked.working [is-set-aside])

(when TYPE_CHECKING
  (import dtree.teaching.worked.finishing [Smoothed Verdicts]))

;; Pruning takes the whole tree to be learned, so a single node of a larger table than this comes without it.
;; Pessimistic pruning tells its decisions only on lists, which are slow.
(setv MOST-ROWS 100,000
      MOST-CELLS 1,000,000
      MOST-CELLS-ON-LISTS 200,000
      ;; A picture ends in at most so many boxes, or in few if each takes a long worked table that was not asked for.
      TIPS 20  FEW-TIPS 6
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
  (setv [examples chosen] (prepare (dataset data names continuous labelled target (.get options "quiet" False)) method #** options))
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
  "`sheets` holds each node's figures, `verdicts` each decision about pruning, and `leaves` how `auto` smoothed each leaf."

  (defn #^ None __init__ [self #^ Dataset data #^ Method method #^ OpenNode node #^ "list[str]" rules
                          #^ bool everything #^ Style style #^ "int | None" n-jobs]
    (setv self.data data  self.node node  self.rules rules  self.everything everything  self.style style
          #^ "Verdicts" self.verdicts []
          #^ "list[Smoothed]" self.leaves []  self.pull 0.0
          #^ "Model | None" self.model None
          #^ "Node | None" self.grown None
          finishes (is-finished-later node.method)
          self.omits-pruning (and finishes (not everything) (is-large data node.method))
          grown (if (or everything (and finishes (not self.omits-pruning))) (.learn self method node n-jobs) None)
          self.sheets (lfor [each own] (if everything (descendants node grown) [#(node grown)])
                            (sheet-of each own))))

  (defn #^ "Node | None" learn [self #^ Method method #^ OpenNode node #^ "int | None" n-jobs]
    "Learn the tree, noting the decisions at and below `node`, and give what grew there, if the tree goes that way."
    (import dtree.engine.fit [fit]
            dtree.methods.auto.estimates [Smoothing]
            dtree.teaching.worked.finishing [concerns smoothed-leaves])
    (setv place (path-text self.data node.path)
          heard []
          [self.model _ self.grown] (fit self.data method n-jobs (fn [path verdict] (.append heard #(path verdict))))
          self.verdicts (lfor [path verdict] heard
                              :if (concerns self.data place path verdict)
                              #(path (cast "NamedTuple" verdict))))
    (for [[_ verdict] heard  :if (isinstance verdict Smoothing)]
      (setv self.pull verdict.pull  self.leaves (smoothed-leaves self.model verdict self.data place)))
    (subtree self.grown node))

  (defn #^ str title [self]
    f"A {(if self.style.regresses "regression" "decision")} tree, worked step by step")

  (defn #^ "list[Block]" blocks [self]
    [(.join "\n" self.rules)
     self.growth-blocks
     #* (if self.omits-pruning [f"For a table this large, only {(flag "all" True)} shows the pruning."] [])
     #* (if self.model (.finishing-blocks self self.model) [])])

  (defn #^ "list[Block]" growth-blocks [self #^ str format]
    "What the figures mean, and the nodes. A page has the picture first, and in HTML a table for each node of that."
    (setv [above sheets] (if (or (in format PAGES) (and self.everything (= format "notebook")))
                           (.page-top self format)
                           #([] self.sheets))
          first (next (gfor each sheets :if each.information each) None)
          aside (any (gfor each sheets  working each.attributes  (and working.parts (is-set-aside working)))))
    [#* above
     #* (if (and first (in format PAGES)) [(Heading "How a test is scored")] [])
     #* (if first (definitions self.style aside) [])
     #* (gfor [place each] (enumerate sheets)
              block (sheet-blocks each self.style (is each first) (.anchor self place))
              block)])

  (defn #^ str anchor [self #^ int place]
    "Of the table at that `place`. An exercise's key may have two methods' tables on one page."
    f"{self.style.method.name}-{(+ place 1)}")

  (defn #^ "tuple[list[Block], list[Sheet]]" page-top [self #^ str format]
    "The picture and the examples, and the sheets that follow them."
    (import dtree.teaching.worked.picture [examples-grid picture])
    (setv [data top] #(self.data self.node)
          small (<= (len data) MOST-LISTED)
          sheets (dfor each self.sheets  (tuple each.path) each)
          #^ "list[Block]" table (if (and small (<= (len data.attributes) MOST-COLUMNS) (in format PAGES))
                                   [(Heading "The examples") (examples-grid data)]
                                   []))
    (when (and top.path (not top.splits))
      (return #(table self.sheets)))
    (setv learned (subtree (if self.model self.model.root None) top)
          drawn (picture top (if (and self.model learned) (replace self.model :root learned) None)
                         (if (or small self.everything) TIPS FEW-TIPS))
          linked (dfor node (if (= format "html") drawn.nodes [])  node (tuple (path-text data node.path))))
    (.update sheets (gfor [node path] (.items linked)  :if (not-in path sheets)
                          #(path (sheet-of node (subtree self.grown node)))))
    (setv anchors (dfor [place path] (enumerate sheets)  path (.anchor self place))
          caption (+ "The tree" (if top.path f" below {(place-name (path-text data top.path))}" "")
                     (cond (not (is-finished-later top.method)) "."  learned ", after any pruning."  True ", before any pruning.")
                     " n is the weight of the examples at a node."
                     (if (any (gfor box drawn.boxes (= box.kind "folded"))) " More of the tree lies below a dashed box." "")
                     (if linked " Each node links to its worked table." "")))
    #([(Figure (.markup drawn format (lfor node drawn.nodes :if linked (get anchors (get linked node)))) caption) #* table]
      (list (.values sheets))))

  (defn #^ "list[Block]" finishing-blocks [self #^ Model model]
    (import dtree.teaching.worked.finishing [pruning-blocks smoothing-blocks])
    [#* (pruning-blocks self.data self.verdicts self.style self.everything)
     #* (smoothing-blocks self.leaves self.pull self.style self.everything)
     #* (if self.everything #((Heading "The tree") (Listing (text model))) #())])

  (defn #^ "dict[str, Any]" to-dict [self]
    "The figures, unrounded. Tallies follow the order of `classes`."
    (import dtree.teaching.worked.finishing [verdict-figures])
    (defn #^ "dict[str, object]" keyed [#^ "list[tuple[str, object]]" fields]
      (dfor [name figure] fields  (if (= name "obstacle") "flaw" name) figure))
    {"method" self.style.method.name
     "classes" (list self.style.classes)
     "nodes" (lfor each self.sheets (asdict each :dict-factory keyed))
     "pruning" (lfor [path verdict] self.verdicts (verdict-figures self.data path verdict))
     "criterion" self.style.method.measure.name
     "smoothing" (list (map asdict self.leaves))})

  (defn #^ str render [self #^ str [format "text"]]
    "The explanation as `text`, `markdown`, `latex`, `html` or `json`."
    (if (= format "json")
      (json.dumps (.to-dict self) :ensure-ascii False :indent 1 :default str)
      (.render (super) format))))


(defn #^ bool is-finished-later [#^ Method method]
  "Does anything change the tree once it has grown?"
  (bool method.passes))

(defn #^ bool is-large [#^ Dataset data #^ Method method]
  (or (> (len data) MOST-ROWS)
      (> (* (len data) (len data.attributes)) (if method.pruning.reports-on-lists MOST-CELLS-ON-LISTS MOST-CELLS))))

(defn #^ Sheet sheet-of [#^ OpenNode node #^ "Node | None" grown]
  (sheet node (if (and grown grown.children) grown.test None)))

(defn #^ "Node | None" subtree [#^ "Node | None" tree #^ OpenNode node]
  "What `tree` has at `node`, if it goes that way."
  (for [[test branch] node.path]
    (setv tree (if (and tree tree.children (are-alike node.table test tree.test)) (get tree.children branch) None)))
  tree)

(defn #^ "Iterator[tuple[OpenNode, Node | None]]" descendants [#^ OpenNode top #^ "Node | None" grown]
  "The nodes of the subtree that has `grown` at `top` or, off the tree's own paths, of the one that would grow there."
  (setv stack [#(top grown)]
        splits (+ MOST-SPLITS (len top.data)))
  (while stack
    (setv [node own] (.pop stack)
          test (cond own (if own.children own.test None)  node.splits (. node winners [0] test)  True None))
    (yield #(node own))
    (when test
      (.extend stack (reversed (lfor [branch child] (enumerate (.below node test))
                                     #(child (if own (get own.children branch) None)))))
      (-= splits (not own)))
    (when (< splits 0)
      (raise (DtreeError f"the subtree here grows almost without end; stop at light nodes with {(flag "min-weight" 2)}")))))
