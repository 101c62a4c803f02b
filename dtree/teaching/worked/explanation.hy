"`explain`: the worked table of one node or of all, and the pruning that follows."

(import collections.abc [Iterator]
        dataclasses [asdict replace]
        fractions [Fraction]
        json
        typing [Any NamedTuple TYPE_CHECKING cast]
        dtree.data.dataset [Dataset]
        dtree.engine.frontier [MOST-SPLITS]
        dtree.engine.inspection [OpenNode open-root]
        dtree.engine.jobs [dataset prepare]
        dtree.engine.method [Method]
        dtree.model.model [Model]
        dtree.model.node [Node]
        dtree.model.outline [text]
        dtree.support.document [Block Heading Listing Report]
        dtree.support.messages [DtreeError spelled]
        dtree.teaching.worked.layout [sheet-blocks]
        dtree.teaching.worked.paths [path-text]
        dtree.teaching.worked.rules [rule-lines]
        dtree.teaching.worked.sheet [sheet]
        dtree.teaching.worked.steps [step-down steps]
        dtree.teaching.worked.style [Style style-for])

(when TYPE_CHECKING
  (import dtree.teaching.worked.smoothing [Smoothed]
          dtree.teaching.worked.verdicts [Verdicts]))

;; Pruning takes the whole tree to be learned, so a single node of a larger table than this comes without it.
;; Pessimistic pruning tells its decisions only on lists, which are slow.
(setv MOST-ROWS 100,000
      MOST-CELLS 1,000,000
      MOST-CELLS-ON-LISTS 200,000)


(defn #^ "Explanation" explain
  [#^ object data #^ object [names None]
   *
   #^ str [method "handout"] #^ object [at #()] #^ bool [all False] #^ int [digits 4] #^ bool [exact False]
   #^ object [target None] #^ object [continuous #()] #^ "bool | None" [labelled None] #^ "int | None" [n-jobs None]
   #^ Any #** options]
  "Work out the root's table, or that of the node `at` a path such as [\"color=red\"].
  With `all`, work out every node from there down. `exact` keeps weights as fractions.
  `options` are those of `learn`."
  (setv [examples chosen] (prepare (dataset data names continuous labelled target) method #** options))
  (when exact
    (setv examples (replace examples :weights (lfor weight (.weight-list examples) (Fraction (str weight))))))
  (setv root (open-root examples chosen n-jobs exact)
        node root)
  (when (not root.leaf.weight)
    (raise (DtreeError f"there are no examples to learn from: no row has a value for {examples.target.name !r}")))
  (for [step (steps at)]
    (setv node (step-down node step)))
  (Explanation examples chosen node (rule-lines root examples) all (style-for root digits exact) n-jobs))


(defclass Explanation [Report]
  "`sheets` holds each node's figures, `verdicts` each decision about pruning, and `leaves` how `auto` smoothed each leaf."

  (defn #^ None __init__ [self #^ Dataset data #^ Method method #^ OpenNode node #^ "list[str]" rules
                          #^ bool everything #^ Style style #^ "int | None" n-jobs]
    (setv self.data data  self.rules rules  self.everything everything  self.style style
          #^ "Verdicts" self.verdicts []
          #^ "list[Smoothed]" self.leaves []
          #^ "Model | None" self.model None
          finishes (is-finished-later node.method)
          self.omits-pruning (and finishes (not everything) (is-large data node.method))
          grown (if (or everything (and finishes (not self.omits-pruning))) (.learn self method node n-jobs) None)
          self.sheets (list (map sheet (if everything (descendants node grown) [node])))))

  (defn #^ "Node | None" learn [self #^ Method method #^ OpenNode node #^ "int | None" n-jobs]
    "Learn the tree, noting the decisions at and below `node`, and give what grew there, if the tree goes that way."
    (import dtree.engine.fit [fit]
            dtree.engine.pruning.smoothing [Smoothing]
            dtree.teaching.worked.smoothing [smoothed-leaves]
            dtree.teaching.worked.verdicts [concerns])
    (setv place (path-text self.data node.path)
          heard []
          [self.model _ grown] (fit self.data method n-jobs (fn [path verdict] (.append heard #(path verdict))))
          self.verdicts (lfor [path verdict] heard
                              :if (concerns self.data place path verdict)
                              #(path (cast "NamedTuple" verdict))))
    (for [[_ verdict] heard  :if (isinstance verdict Smoothing)]
      (assert grown)
      (setv self.leaves (smoothed-leaves self.model grown verdict.pull self.data place)))
    (for [[test branch] node.path]
      (setv grown (if (and grown (= (repr test) (repr grown.test))) (get grown.children branch) None)))
    grown)

  (defn #^ "list[Block]" blocks [self]
    [(.join "\n" self.rules)
     #* (gfor each self.sheets  block (sheet-blocks each self.style)  block)
     #* (if self.omits-pruning [(spelled "For a table this large, only --all shows the pruning.")] [])
     #* (if self.model (.finishing-blocks self self.model) [])])

  (defn #^ "list[Block]" finishing-blocks [self #^ Model model]
    (import dtree.teaching.worked.smoothing [smoothing-blocks]
            dtree.teaching.worked.verdicts [pruning-blocks])
    [#* (pruning-blocks self.data self.verdicts self.style self.everything)
     #* (smoothing-blocks self.leaves self.style self.everything)
     #* (if self.everything #((Heading "The tree") (Listing (text model))) #())])

  (defn #^ "dict[str, Any]" to-dict [self]
    "The figures, unrounded. Tallies follow the order of `classes`."
    (import dtree.teaching.worked.verdicts [verdict-figures])
    (defn #^ "dict[str, object]" keyed [#^ "list[tuple[str, object]]" fields]
      (dfor [name figure] fields  (if (= name "obstacle") "flaw" name) figure))
    {"method" self.style.method.name
     "classes" (list self.style.classes)
     "nodes" (lfor each self.sheets (asdict each :dict-factory keyed))
     "pruning" (lfor [path verdict] self.verdicts (verdict-figures self.data path verdict))
     "criterion" self.style.method.impurity
     "smoothing" (list (map asdict self.leaves))})

  (defn #^ str render [self #^ str [format "text"]]
    "The explanation as `text`, `markdown`, `latex`, `html` or `json`."
    (if (= format "json")
      (json.dumps (.to-dict self) :ensure-ascii False :indent 1 :default str)
      (.render (super) format))))


(defn #^ bool is-finished-later [#^ Method method]
  "Does anything change the tree once it has grown?"
  (bool (or (!= method.pruning.name "none") method.collapses method.max-leaves method.smoothing)))

(defn #^ bool is-large [#^ Dataset data #^ Method method]
  (or (> (len data) MOST-ROWS)
      (> (* (len data) (len data.attributes)) (if (= method.pruning.name "pessimistic") MOST-CELLS-ON-LISTS MOST-CELLS))))

(defn #^ "Iterator[OpenNode]" descendants [#^ OpenNode top #^ "Node | None" grown]
  "The nodes of the subtree that has `grown` at `top` or, off the tree's own paths, of the one that would grow there."
  (setv stack [#(top grown)]
        splits (+ MOST-SPLITS (len top.data)))
  (while stack
    (setv [node own] (.pop stack)
          test (cond own (if own.children own.test None)  node.splits (. node winners [0] test)  True None))
    (yield node)
    (when test
      (.extend stack (reversed (lfor [branch child] (enumerate (.below node test))
                                     #(child (if own (get own.children branch) None)))))
      (-= splits (not own)))
    (when (< splits 0)
      (raise (DtreeError "the subtree here grows almost without end; stop at light nodes with --min-weight 2")))))
