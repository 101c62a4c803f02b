"`compare`: methods side by side, and the first node where their trees part."

(import collections [deque]
        collections.abc [Hashable Sequence]
        typing [Any NamedTuple]
        dtree.data.dataset [Dataset as-list]
        dtree.engine.representations [predictions]
        dtree.engine.jobs [dataset]
        dtree.learner.methods [method-for]
        dtree.learner.fit [fit]
        dtree.learner.methods [METHODS]
        dtree.support.messages [DtreeError listed]
        dtree.model.model [Model]
        dtree.model.node [Node groups is-cut majority]
        dtree.model.words [conditions shown]
        dtree.support.document [Block Grid Heading Report]
        dtree.teaching.worked.layout [Style conclusion place-name score-name]
        dtree.teaching.worked.sheet [sheet]
        dtree.teaching.worked.spot [Spot root-spot])


(defclass Stand [NamedTuple]
  "Where one method stands: a node of its finished tree, and the examples there."
  #^ Model model
  #^ Node node
  #^ Spot spot)


(defn #^ "Comparison" compare
  [#^ Any data #^ Any [names None]
   *
   #^ (get Sequence str) [methods #()] #^ int [digits 4]
   #^ Any [target None] #^ Any [continuous #()] #^ (| bool None) [labelled None] #^ Any #** options]
  "Learn `data` by each of `methods`, by default all. `options` are those of `learn`."
  (setv data (dataset data names continuous labelled target)
        chosen (lfor name (dict.fromkeys (or methods METHODS)) (method-for data name #** options))
        roots []
        failures {})
  (when (< (len chosen) 2)
    (raise (DtreeError "compare needs two methods or more")))
  (for [method chosen]
    (try
      (setv model (. (fit data method) model))
      (.append roots (Stand model model.root (root-spot data method)))
      (except [error DtreeError]
        (setv (get failures method.name) (str error)))))
  (Comparison data roots failures digits))

(defn #^ (get dict #(Hashable int)) branch-keys [#^ Stand stand]
  "The branches that examples take, each under a key that says which examples."
  (let [test stand.node.test]
    (dfor [branch [values child]] (enumerate (zip (groups test) stand.node.children :strict True))
          :if (not (.is-empty stand.model child))
          #(test.attribute (= branch test.unknown)
            (if (is-cut test) #(branch (round (float (sum child.tally)) 6)) (tuple values)))
          branch)))

(defn #^ Hashable signature [#^ Stand stand]
  (if stand.node.children (frozenset (branch-keys stand)) (majority stand.node.tally stand.model.epsilon)))

(defn #^ (get list Stand) first-parting [#^ (get list Stand) roots]
  "Each method's stand at the highest node where they do not all do the same; none if they never part."
  (setv queue (deque [roots]))
  (while (and roots queue)
    (setv stands (.popleft queue))
    (when (> (len (set (map signature stands))) 1)
      (return stands))
    (setv below (lfor stand stands
                      :if stand.node.children
                      :setv spots (.below stand.spot stand.node.test)
                      (dfor [key branch] (.items (branch-keys stand))
                            key (Stand stand.model (get stand.node.children branch) (get spots branch)))))
    (.extend queue (gfor key (if below (get below 0) {}) (lfor children below (get children key)))))
  [])

(defn #^ float accuracy [#^ Model model #^ Dataset data]
  (/ (sum (gfor [actual predicted weight] (zip (as-list data.classes) (predictions model data False)
                                               (.weight-list data) :strict True)
                :if (= actual predicted)
                weight))
     (sum model.root.tally)))

(defn #^ str deed [#^ Stand stand]
  "What a finished tree does at a node."
  (let [[model node _] stand]
    (if node.children
      (listed (conditions model.attributes node.test) 4)
      f"the leaf {(shown (get model.classes (majority node.tally model.epsilon)))}")))


(defclass Comparison [Report]
  "`parting` holds each method's stand where they first differ."

  (defn #^ None __init__
    [self #^ Dataset data #^ (get list Stand) roots #^ (get dict #(str str)) failures #^ int digits]
    (setv self.data data  self.roots roots  self.failures failures  self.digits digits
          self.parting (first-parting roots)))

  (defn #^ (get list Block) blocks [self]
    [(Grid ["method" "leaves" "depth" "right in training" "root"]
           (lfor root self.roots
                 [root.model.method (str root.model.leaves) (str root.model.depth)
                  f"{(accuracy root.model self.data) :.1%}" (deed root)]))
     #* (gfor [name cause] (.items self.failures) f"Method {name} gave no tree: {cause}.")
     #* (if self.parting
          (.parting-blocks self)
          ["The trees divide the examples alike, and give them the same classes."])])

  (defn #^ (get list Block) parting-blocks [self]
    (setv sheets (lfor stand self.parting (sheet stand.spot))
          styles (lfor stand self.parting (Style stand.spot.method self.data.target.known self.digits))
          scores (lfor [each style] (zip sheets styles :strict True)
                       (dfor working each.attributes :if (not working.flaw)
                             working.attribute (.number style working.score))))
    [(Heading f"They first part at {(place-name (. sheets [0] path))}")
     (Grid ["attribute" #* (gfor style styles style.method.name)]
           [["scored by" #* (map score-name styles)]
            #* (gfor name self.data.names
                     :if (any (gfor column scores (in name column)))
                     [(shown name) #* (gfor column scores (.get column name "-"))])])
     #* (gfor [stand each style] (zip self.parting sheets styles :strict True)
              (.join "\n" [f"Method {style.method.name}: {(get METHODS style.method.name 1)}."
                           #* (conclusion each style)
                           #* (if (is-pruned stand) [f"Pruning then leaves this in its place: {(deed stand)}."] [])]))]))

(defn #^ bool is-pruned [#^ Stand stand]
  (and stand.spot.splits (!= (. stand spot best [0] attribute) stand.node.test.attribute)))
