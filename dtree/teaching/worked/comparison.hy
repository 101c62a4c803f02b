"`compare`: methods, or ways of treating unknown values, side by side, and the first node where their trees part."

(import collections [deque]
        collections.abc [Hashable Sequence]
        math [sqrt]
        operator [pos]
        typing [Any NamedTuple]
        dtree.data.arithmetic [or-ones rows-where total]
        dtree.data.dataset [Dataset]
        dtree.data.folds [is-known]
        dtree.data.task [for-task]
        dtree.engine.fit [fit]
        dtree.engine.inspection [OpenNode open-root]
        dtree.engine.representations [predictions]
        dtree.methods.jobs [dataset note-first-column prepare]
        dtree.methods.options [METHODS can-regress takers]
        dtree.methods.parts [SURROGATE WAYS]
        dtree.model.leaves [answer]
        dtree.model.model [Model Visit]
        dtree.model.node [groups is-cut]
        dtree.model.words [conditions exactly shown]
        dtree.support.document [Block Grid Heading Report]
        dtree.support.messages [DtreeError SAID listed position setting]
        dtree.teaching.worked.layout [conclusion]
        dtree.teaching.worked.paths [are-alike place-name way-to]
        dtree.teaching.worked.sheet [Sheet best-test sheet]
        dtree.teaching.worked.style [Style method-line style-for])


(defn #^ "Comparison" compare
  [#^ object data #^ object [names None]
   *
   #^ "Sequence[str]" [methods #()] #^ "str | Sequence[str] | None" [missing None] #^ int [digits 4]
   #^ object [target None] #^ object [continuous #()] #^ "bool | None" [labelled None] #^ "int | None" [n-jobs None]
   #^ Any #** options]
  "Learn `data` by each of `methods`, by default all that fit it and the `options`, which are those of `learn`.
  `missing` may be several ways of treating unknown values, or \"all\"; the method is then by default the handout's."
  (with [(setting SAID (set))]
    (setv given (dataset data names continuous labelled target (.get options "quiet" False)))
    (return (Comparison #* (entrants given methods missing options n-jobs) digits))))


(defclass Comparison [Report]
  "`parting` holds each entrant's node where they first differ, and `remarks` says which have no tree, and why."

  (defn #^ None __init__ [self #^ "list[Entrant]" entrants #^ "list[str]" remarks #^ int digits]
    (setv self.entrants entrants  self.remarks remarks
          self.styles (lfor entrant entrants (style-for entrant.root digits))
          self.parting (first-parting entrants)))

  (defn #^ "list[Block]" blocks [self]
    (setv by-way (any (gfor entrant self.entrants entrant.way))
          regresses (any (gfor style self.styles style.regresses))
          below-root (not (and self.parting (is (. self parting [0] parent) None))))
    [(Grid [(if by-way "unknowns" "method") "leaves" "depth" (if regresses "RMSE in training" "right in training") "root"]
           (lfor entrant self.entrants  :setv model entrant.model
                 [entrant.name (str model.leaves) (str model.depth) (training-score model entrant.data)
                  (deed model model.top)]))
     #* self.remarks
     ;; How the ways score an attribute differs even where their choice does not.
     #* (if (and by-way below-root)
          #((Heading "At the root") (.score-grid self (lfor entrant self.entrants (sheet entrant.root))))
          #())
     #* (cond
          self.parting (.parting-blocks self)
          (< (len self.entrants) 2) []
          by-way [(+ "The trees have the same tests" (if regresses "." " and the same classes."))]
          True [(+ "The trees divide the examples alike" (if regresses "." ", and give them the same classes."))])])

  (defn #^ Grid score-grid [self #^ "list[Sheet]" sheets]
    (setv scores (lfor [each style] (zip sheets self.styles :strict True)
                       (dfor working each.attributes  :if (not working.obstacle)
                             working.attribute (if working.partner "see below" (.number style working.score)))))
    (Grid ["attribute" #* (gfor entrant self.entrants entrant.name)]
          [["scored by" #* (map scored-by self.styles)]
           #* (gfor name (. self entrants [0] data names)
                    :if (any (gfor column scores (in name column)))
                    [(shown name) #* (gfor column scores (.get column name "-"))])]))

  (defn #^ "list[Block]" parting-blocks [self]
    (setv nodes (list (map Entrant.opened self.entrants self.parting))
          sheets (list (map sheet nodes)))
    [(Heading f"They first part at {(place-name (. sheets [0] path))}")
     (.score-grid self sheets)
     #* (gfor [entrant visit node each style] (zip self.entrants self.parting nodes sheets self.styles :strict True)
              :setv best (best-test node)
              :setv changed (and best (not (and visit.node.children (are-alike node.table best visit.node.test))))
              :setv cause (if style.method.max-leaves "The budget of leaves, with any pruning," "Pruning")
              (.join "\n" [(if entrant.way f"{entrant.name}: {style.method.unknowns.summary}." (method-line style.method))
                           #* (conclusion each style)
                           #* (cond changed [f"{cause} then leaves this in its place: {(deed entrant.model visit)}."]
                                    (and entrant.way visit.node.children) [f"Its branches: {(deed entrant.model visit)}."]
                                    True [])]))]))


(defn #^ str scored-by [#^ Style style]
  (+ (if (and style.shows-impurity style.terms.symbol) f"{style.terms.symbol} " "") style.score-name))

(defn #^ str deed [#^ Model model #^ Visit visit]
  "What a finished tree does at a node."
  (if visit.node.children (listed (conditions model.attributes visit.node.test) 4) f"the leaf {(answer model visit)}"))

(defn #^ str training-score [#^ Model model #^ Dataset data]
  "The share of `data` that `model` gets right, or its root mean squared error."
  (setv rows (rows-where is-known data.classes)
        known (if (< (len rows) (len data)) (.take data rows) data)
        weights (or-ones known.weights known.classes)
        mean (/ (total (fn [weight actual predicted]
                         (* weight (if model.regresses (** (- actual predicted) 2) (!= actual predicted))))
                       weights known.classes (predictions model known False))
                (total pos weights)))
  (if model.regresses (exactly (float f"{(sqrt mean) :.4g}")) f"{(- 1 mean) :.1%}"))


;;; The trees that are set side by side

(defclass Entrant [NamedTuple]
  "A finished tree. `way` is what it does with unknown values, where several ways are compared."
  #^ str name
  #^ "str | None" way
  #^ Dataset data
  #^ Model model
  #^ OpenNode root

  (defn #^ OpenNode opened [self #^ Visit visit]
    "The examples at a node of the tree."
    (setv node self.root)
    (for [[test branch] (way-to visit)]
      (setv node (get (.below node test) branch)))
    node))


(defn #^ "tuple[list[Entrant], list[str]]" entrants
  [#^ Dataset data #^ "Sequence[str]" methods #^ "str | Sequence[str] | None" missing #^ "dict[str, Any]" options
   #^ "int | None" n-jobs]
  "The trees, and a remark on each method that has none. One that was asked for by name must fit the `options`."
  (setv asked (distinct methods (list METHODS) "method")
        data (for-task data (.get options "task") (all (map can-regress asked)) (.get options "quiet" False))
        ways (ways-for data missing)
        names (or asked (cond (> (len ways) 1) [(if data.target.continuous "cart" "handout")]
                              data.target.continuous (list (filter can-regress METHODS))
                              True (list METHODS)))
        #^ "dict[str, Any]" settled (| options {"task" (if data.target.continuous "regress" "classify")  "quiet" True})
        ready []
        #^ "dict[str, list[str]]" unfit {})
  (for [[label name way] (pairings names ways)]
    (try
      (.append ready #(label (if (> (len ways) 1) way None) #* (prepare data name :missing way #** settled)))
      (except [error DtreeError]
        ;; Of all the ways, a method without two-way tests takes the others.
        (when (and asked (not (and (= way SURROGATE.name) (not-in way (ways-named missing)))))
          (raise))
        (.append (.setdefault unfit (str error) []) label))))
  (when (< (len ready) 2)
    (raise (DtreeError (next (iter unfit) "compare needs two methods or more, or two ways of treating unknown values"))))
  (when (not (.get options "quiet"))
    (note-first-column data (lfor [_ _ examples method] ready #(examples method))))
  (setv remarks (lfor [cause labels] (.items unfit) f"Without {(listed labels)}: {cause}.")
        found [])
  (for [[label way examples method] ready]
    (try
      (.append found (Entrant label way examples (. (fit examples method n-jobs) model) (open-root examples method n-jobs)))
      (except [error DtreeError]
        (.append remarks f"{(if way "The way" "Method")} {label} gave no tree: {error}."))))
  #(found remarks))

(defn #^ "list[str]" distinct [#^ "str | Sequence[str] | None" given #^ "Sequence[str]" choices #^ str kind]
  "One name or several, each once."
  (lfor name (dict.fromkeys (if (isinstance given str) [given] (or given [])))
        (get choices (position name choices kind))))

(defn #^ "list[str]" ways-named [#^ "str | Sequence[str] | None" missing]
  (distinct missing [#* WAYS "all"] "way to treat unknown values"))

(defn #^ "list[str]" ways-for [#^ Dataset data #^ "str | Sequence[str] | None" missing]
  (let [ways (ways-named missing)]
    (if (in "all" ways)
      (lfor way (.values WAYS) :if (not (and data.target.continuous way.by-class)) way.name)
      ways)))

(defn #^ "list[tuple[str, str, str | None]]" pairings [#^ "list[str]" names #^ "list[str]" ways]
  "Each entrant's label, method and way. Beside several ways, a method that has a rule of its own stands once."
  (when (< (len ways) 2)
    (return (lfor name names #(name name (next (iter ways) None)))))
  (setv fitting (takers "missing"))
  (lfor name names
        way (if (or (in name fitting) (not (any (gfor other names (in other fitting))))) ways [None])
        #((cond (not way) name  (= (len names) 1) way  True f"{name} {way}") name way)))


;;; The first node where they part

(defn #^ "list[Visit]" first-parting [#^ "list[Entrant]" entrants]
  "Each tree's node at the highest place where they do not all do the same; none if they never part."
  (setv queue (deque [(lfor entrant entrants entrant.model.top)]))
  (while (and entrants queue)
    (setv visits (.popleft queue)
          keys (list (map branch-keys entrants visits)))
    (when (or (> (len (set (map signature entrants visits keys))) 1) (cuts-differ (get entrants 0) visits))
      (return visits))
    (.extend queue (gfor key (get keys 0)
                         (lfor [visit own] (zip visits keys :strict True)  :setv branch (get own key)
                               (Visit (get visit.node.children branch) visit branch (+ visit.depth 1))))))
  [])

(defn #^ "dict[Hashable, int]" branch-keys [#^ Entrant entrant #^ Visit visit]
  "The branches that examples take, each under a key that says which. Values go by name, as methods order them differently."
  (setv test visit.node.test
        attributes entrant.model.attributes)
  (dfor [branch [values child]] (enumerate (zip (groups test) visit.node.children :strict True))
        :if (not (.is-empty entrant.model child))
        #(test.attribute (and (= branch test.unknown) (not test.fills))
          (if (is-cut test) branch (frozenset (gfor value values (. attributes [test.attribute] known [value])))))
        branch))

(defn #^ Hashable signature [#^ Entrant entrant #^ Visit visit #^ "dict[Hashable, int]" keys]
  (cond visit.node.children (frozenset keys)
        entrant.model.regresses None
        True (.label entrant.model visit)))

(defn #^ bool cuts-differ [#^ Entrant first #^ "list[Visit]" visits]
  "Do these nodes' cuts, which are all of one attribute, divide the `first` tree's examples there differently?"
  (setv tests (dfor visit visits  :if (is-cut visit.node.test)  visit.node.test.cut visit.node.test))
  (when (< (len tests) 2)
    (return False))
  (setv node (.opened first (get visits 0)))
  (> (len (sfor test (.values tests) (round (float (. (.sides node test) [0] weight)) 6))) 1))
