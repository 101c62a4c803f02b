"`explain`: the worked table of one node or of all, and the pruning that follows."

(import collections.abc [Iterator]
        dataclasses [asdict replace]
        fractions [Fraction]
        json
        typing [Any]
        dtree.data.quoted [plain]
        dtree.engine.jobs [dataset]
        dtree.learner.methods [method-for]
        dtree.learner.fit [fit]
        dtree.learner.methods [METHODS]
        dtree.support.messages [DtreeError counted]
        dtree.model.model [Model]
        dtree.model.node [Node Path]
        dtree.model.outline [text]
        dtree.support.document [Block Heading Listing Report]
        dtree.teaching.worked.layout [Style sheet-blocks]
        dtree.teaching.worked.sheet [sheet]
        dtree.teaching.worked.spot [Spot path-text root-spot step-down])

;; How many pruning decisions come with a single node's table. They take the whole tree
;; to be learned, so a table of more cells than these comes without them.
(setv MOST-VERDICTS 20
      MOST-CELLS 1,000,000)


(defn #^ "Explanation" explain
  [#^ Any data #^ Any [names None]
   *
   #^ str [method "handout"] #^ Any [at #()] #^ bool [all False] #^ int [digits 4] #^ bool [exact False]
   #^ Any [target None] #^ Any [continuous #()] #^ (| bool None) [labelled None] #^ Any #** options]
  "Work out the root's table, or that of the node `at` a path such as [\"color=red\"].
  With `all`, work out every node from there down. `exact` keeps weights as fractions.
  `options` are those of `learn`."
  (when (not-in digits (range 16))
    (raise (DtreeError f"--digits must be a whole number from 0 to 15, not {digits !r}")))
  (setv data (dataset data names continuous labelled target))
  (when exact
    (setv data (replace data :weights (lfor weight (.weight-list data) (Fraction (str weight))))))
  (setv spot (root-spot data (method-for data method #** options)))
  (for [step (steps at)]
    (setv spot (step-down spot step)))
  (Explanation spot all (Style spot.method data.target.known (int digits) exact)))

(defn #^ (get list str) steps [#^ Any at]
  "A path as steps of text. It may be given as one step, a list of steps or pairs, or a dict."
  (let [path (plain (if (isinstance at dict) (list (.items at)) at))]
    (lfor step (if (isinstance path list) path [path])
          (if (isinstance step list) (.join "=" (map str step)) (str step)))))


(defclass Explanation [Report]
  "`sheets` holds each node's figures, and `verdicts` each decision about pruning."

  (defn #^ None __init__ [self #^ Spot spot #^ bool everything #^ Style style]
    (setv self.data spot.data  self.style style  self.everything everything
          #^ (get list (get tuple #(Path Any))) self.verdicts []
          #^ (| Model None) self.model None
          spots [spot])
    (setv prunes (or (bool spot.method.passes) (!= spot.method.pruning "none"))
          self.omits-pruning (and prunes (not everything) (> (* (len spot.data) (len spot.attributes)) MOST-CELLS)))
    (when (or everything (and prunes (not self.omits-pruning)))
      (setv grown (.learn self spot))
      (when everything
        (setv spots (list (descendants spot grown)))))
    (setv self.sheets (list (map sheet spots))))

  (defn #^ Node learn [self #^ Spot spot]
    "Learn the tree, noting the decisions at and below `spot`, and give what grew there."
    (setv method spot.method
          heard []
          fitted (fit self.data (._replace method :thorough True
                                           :report (fn [path verdict] (.append heard #(path verdict)))))
          place (path-text self.data spot.cases.path))
    (when method.passes
      (import dtree.teaching.worked.verdicts [collapses])
      (setv heard [#* (collapses fitted.grown spot.cases method) #* heard]))
    (setv self.model fitted.model
          self.verdicts (lfor [path verdict] heard
                              :if (= (path-text self.data (cut path (len place))) place)
                              #(path verdict)))
    (grown-at spot fitted.grown))

  (defn #^ (get list Block) blocks [self]
    (let [method self.style.method]
      [f"Method {method.name}: {(get METHODS method.name 1)}."
       #* (gfor each self.sheets  block (sheet-blocks each self.style)  block)
       #* (.pruning-blocks self)
       #* (if (and self.model self.everything) #((Heading "The tree") (Listing (text self.model))) #())]))

  (defn #^ (get list Block) pruning-blocks [self]
    (when (not self.verdicts)
      (return (if self.omits-pruning ["For a table this large, only --all shows the pruning."] [])))
    (import dtree.teaching.worked.verdicts [verdict-blocks])
    (setv hidden (if self.everything 0 (max 0 (- (len self.verdicts) MOST-VERDICTS))))
    [(Heading f"Pruning: {self.style.method.pruning}")
     #* (if hidden [f"--all also shows the {(counted hidden "decision")} before these."] [])
     #* (gfor [path verdict] (cut self.verdicts hidden None)
              block (verdict-blocks self.data path verdict self.style)
              block)])

  (defn #^ (get dict #(str Any)) to-dict [self]
    "The figures, unrounded. Tallies follow the order of `classes`."
    (import dtree.teaching.worked.verdicts [verdict-figures])
    {"method" self.style.method.name
     "classes" (list self.style.classes)
     "nodes" (list (map asdict self.sheets))
     "pruning" (lfor [path verdict] self.verdicts (verdict-figures self.data path verdict))})

  (defn #^ str render [self #^ str [format "text"]]
    "The explanation as `text`, `markdown`, `latex`, `html` or `json`."
    (if (= format "json")
      (json.dumps (.to-dict self) :ensure-ascii False :indent 1 :default str)
      (.render (super) format))))


(defn #^ Node grown-at [#^ Spot spot #^ Node root]
  "The subtree of `root` at `spot` or, off the tree's own paths, the one that would grow there."
  (setv node root)
  (for [[test branch] spot.cases.path]
    (when (!= (repr test) (repr node.test))
      (return (.grow spot)))
    (setv node (get node.children branch)))
  node)

(defn #^ (get Iterator Spot) descendants [#^ Spot top #^ Node grown]
  (setv stack [#(top grown)])
  (while stack
    (setv [spot node] (.pop stack))
    (yield spot)
    (when node.children
      (.extend stack (reversed (list (zip (.below spot node.test) node.children :strict True)))))))
