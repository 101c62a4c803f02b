"`compare`: methods, or ways of treating unknown values, side by side, and the first node where their trees part."

(import collections.abc [Sequence]
        math [sqrt]
        typing [Any]
        dtree.data.dataset [Column Dataset as-list]
        dtree.engine.jobs [dataset]
        dtree.engine.representations [predictions]
        dtree.model.leaves [answer]
        dtree.model.model [Model Visit]
        dtree.model.words [conditions shown]
        dtree.support.document [Block Grid Heading Report]
        dtree.support.messages [listed]
        dtree.teaching.worked.conclusion [conclusion]
        dtree.teaching.worked.entrants [Entrant entrants]
        dtree.teaching.worked.parting [first-parting]
        dtree.teaching.worked.paths [place-name]
        dtree.teaching.worked.rules [WAYS method-line]
        dtree.teaching.worked.sheet [Sheet sheet]
        dtree.teaching.worked.style [Style style-for])


(defn #^ "Comparison" compare
  [#^ object data #^ object [names None]
   *
   #^ "Sequence[str]" [methods #()] #^ "str | Sequence[str] | None" [missing None] #^ int [digits 4]
   #^ object [target None] #^ object [continuous #()] #^ "bool | None" [labelled None] #^ "int | None" [n-jobs None]
   #^ Any #** options]
  "Learn `data` by each of `methods`, by default all that fit it and the `options`, which are those of `learn`.
  `missing` may be several ways of treating unknown values, or \"all\"; the method is then by default the handout's."
  (Comparison #* (entrants (dataset data names continuous labelled target) methods missing options n-jobs) digits))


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
                  (deed model (next (.visits model)))]))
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
                             working.attribute (.number style working.score))))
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
              :setv pruned (and node.splits (!= (. node winners [0] attribute) visit.node.test.attribute))
              (.join "\n" [(if entrant.way f"{entrant.name}: {(get WAYS entrant.way)}." (method-line style.method))
                           #* (conclusion each style)
                           #* (cond pruned [f"Pruning then leaves this in its place: {(deed entrant.model visit)}."]
                                    (and entrant.way visit.node.children) [f"Its branches: {(deed entrant.model visit)}."]
                                    True [])]))]))


(defn #^ str scored-by [#^ Style style]
  (cond (= style.method.name "auto") (if style.by-ratio "ratio, after cost" "gain less cost")
        (or style.by-ratio style.regresses (= style.method.impurity "entropy")) style.score-name
        True f"{style.terms.symbol} gain"))

(defn #^ str deed [#^ Model model #^ Visit visit]
  "What a finished tree does at a node."
  (if visit.node.children (listed (conditions model.attributes visit.node.test) 4) f"the leaf {(answer model visit)}"))

(defn #^ str training-score [#^ Model model #^ Dataset data]
  "The share of `data` that `model` gets right, or its root mean squared error."
  (defn #^ Column loss [#^ Column actual #^ Column predicted]
    (if model.regresses (** (- actual predicted) 2) (!= actual predicted)))
  (setv predicted (predictions model data False))
  (if (isinstance predicted list)
    (setv rows (lfor [actual guess weight] (zip (as-list data.classes) predicted (.weight-list data) :strict True)
                     :if (= actual actual)
                     #(weight (loss actual guess)))
          mean (/ (sum (gfor [weight lost] rows (* weight lost))) (sum (gfor [weight _] rows weight))))
    (do (import numpy)
        (setv targets (numpy.asarray data.classes float)
              known (= targets targets)
              weights (if (is data.weights None) None (get (numpy.asarray data.weights float) known))
              mean (float (numpy.average (get (loss targets predicted) known) :weights weights)))))
  (if model.regresses f"{(float f"{(sqrt mean) :.4g}") :g}" f"{(float (- 1 mean)) :.1%}"))
