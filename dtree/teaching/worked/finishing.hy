"What follows growth, as figures and in words: decisions about pruning, and how `auto` smooths its leaves."

(import dataclasses [dataclass]
        heapq [nlargest]
        typing [NamedTuple TypeAlias]
        dtree.data.dataset [Dataset Value]
        dtree.engine.pruning.budget [Trimmed]
        dtree.engine.pruning.complexity [WeakestLinks]
        dtree.engine.pruning.pessimistic [Collapse Estimates Outcome]
        dtree.engine.pruning.trials [ChiSquared Trial expected]
        dtree.methods.auto.evidence [Evidence]
        dtree.model.model [Model]
        dtree.model.node [Node Path distribution]
        dtree.model.words [conditions exactly roughly shown]
        dtree.support.document [Block Grid Heading Math Text]
        dtree.support.messages [counted flag]
        dtree.teaching.worked.paths [path-text place-name way-to]
        dtree.teaching.worked.style [Style leading-zeros])

(setv KINDS {Collapse "collapse"  Estimates "pessimistic"  ChiSquared "chi-squared"  Trial "validation"
             Evidence "evidence"  WeakestLinks "cost-complexity"  Trimmed "budget"}
      ;; How many decisions, or subtrees on each side of the chosen one, come with a single node's table.
      MOST-VERDICTS 20
      #^ TypeAlias Verdicts "list[tuple[Path, NamedTuple]]")


(defn #^ bool concerns [#^ Dataset data #^ "list[str]" place #^ Path path #^ object verdict]
  "Is `verdict` a decision about the whole tree, or about a node at or below `place`?"
  (and (in (type verdict) KINDS)
       (or (isinstance verdict #(WeakestLinks Trimmed)) (= (path-text data (cut path (len place))) place))))

(defn #^ "dict[str, object]" verdict-figures [#^ Dataset data #^ Path path #^ NamedTuple verdict]
  {"path" (path-text data path)
   "kind" (get KINDS (type verdict))
   #** (dfor [name figure] (.items (._asdict verdict))
             name (cond (= name "test") (get data.names figure.attribute)
                        (= name "outcome") (.lower figure.name)
                        (= name "sequence") (lfor subtree figure (._asdict subtree))
                        True figure))})

(defn #^ "list[Block]" pruning-blocks [#^ Dataset data #^ Verdicts verdicts #^ Style style #^ bool everything]
  (setv kinds (sfor [_ verdict] verdicts (type verdict))
        hidden (if everything 0 (max 0 (- (len verdicts) MOST-VERDICTS)))
        ;; `auto` grows many deep tests only to prune them, so those near the top say more than the last.
        places (sorted (range (len verdicts)) :key (fn [place] (if (in Evidence kinds) (- (len (get verdicts place 0))) 0))))
  [#* (if (- kinds #{Trimmed}) [(Heading f"Pruning: {style.method.pruning.name}")] [])
   #* (if (in Evidence kinds)
        [(+ "From the bottom up, a test stays if it and the tests kept below it save more bits, in naming the examples' "
            f"{(if style.regresses "numbers" "classes")}, than it costs to name the test."
            (if style.regresses "" " Errors put right count toward that.")
            " If no tree pays the full price of its names, it is a lone leaf.")]
        [])
   #* (if hidden
        [f"{(flag "all" True)} also shows the {(counted hidden "decision")} {(if (in Evidence kinds) "below" "before")} these."]
        [])
   #* (gfor place (sorted (cut places hidden None))
            :setv [path verdict] (get verdicts place)
            block (verdict-blocks data path verdict style everything)
            block)])

(defn #^ "list[Block]" verdict-blocks [#^ Dataset data #^ Path path #^ object verdict #^ Style style #^ bool everything]
  (setv place f"At {(place-name (path-text data path))}")
  (cond
    (isinstance verdict ChiSquared) (chi-squared-blocks data place verdict style)
    (isinstance verdict WeakestLinks) (sequence-blocks verdict style everything)
    (isinstance verdict Trimmed) [(Heading "The budget of leaves") (budget-text verdict style)]
    True [f"{place}: {(decision data verdict style)}"]))

(defn #^ str decision [#^ Dataset data #^ object verdict #^ Style style]
  (setv [number weight] #(style.number style.weight))
  (match verdict
    (Collapse as-leaf as-tree)
      f"the subtree makes {(weight as-tree)} training errors, and a leaf {(weight as-leaf)}. Collapse it."
    (Estimates outcome as-leaf as-tree as-branch _)
      (+ f"the errors expected are {(number as-tree)} as it stands, {(number as-leaf)} as a leaf, "
         f"and {(number as-branch)} as its largest branch. "
         (get {Outcome.KEEP "Keep it."  Outcome.LEAF "Make it a leaf."  Outcome.RAISE "Raise that branch."} outcome))
    (Evidence kept saved cost)
      f"it saves {saved :.{style.digits}f} bits, and costs {cost :.{style.digits}f}. {(if kept "Keep it." "Make it a leaf.")}"
    (Trial made splits test before after total)
      (let [name (shown (get data.names test.attribute))]
        (+ f"validation accuracy is {(.over style before total)}, and {(.over style after total)} "
           (if splits f"with a split on {name}. " f"with a leaf in place of the test of {name}. ")
           (cond made (if splits "It rises, so split." "It rises, so make it a leaf.")
                 splits "It does not rise, so this is a leaf."
                 True "It does not rise, so keep the test.")))
    _ (raise (TypeError verdict))))

(defn #^ "list[Block]" chi-squared-blocks [#^ Dataset data #^ str place #^ ChiSquared verdict #^ Style style]
  (setv [significant test observed statistic freedom p significance] verdict)
  [f"{place}: is the split on {(shown (get data.names test.attribute))} more than chance?"
   (Grid ["seen (expected)" #* (map shown style.classes)]
         (lfor [condition seen due] (zip (conditions data.attributes test) observed (expected observed) :strict True)
               :if (any seen)
               [condition #* (gfor [a b] (zip seen due :strict True) f"{(.weight style a)} ({(.weight style b)})")]))
   [(Math f"χ² = {(.number style statistic)}") f", degrees of freedom {freedom}, " (Math f"p = {(.number style p)}")
    (if significant f". That is below {significance}, so split." f". That is not below {significance}, so this is a leaf.")]])

(defn #^ "list[Block]" sequence-blocks [#^ WeakestLinks links #^ Style style #^ bool everything]
  (setv loss (if style.regresses "mean squared error" "error rate")
        near (lfor [place subtree] (enumerate links.sequence)
                   :if (or everything (<= (abs (- place links.chosen)) MOST-VERDICTS))
                   #(place subtree))
        leaves (counted (. links sequence [links.chosen] leaves) "leaf" "leaves"))
  (defn #^ str alpha [#^ float figure]
    (.number (._replace style :zeros (leading-zeros figure)) figure))
  [(+ f"A tree costs its {loss} in training, and α for each leaf. As α rises, the weakest link is cut: the test that saves "
      "the least error for each leaf that it adds. Each of these subtrees costs least from its α to the next:")
   (Grid ["α" "leaves" "training error" #* (if links.folds ["cross-validated error"] []) ""]
         (lfor [place subtree] near
               [(alpha subtree.alpha) f"{subtree.leaves :,}" (.number style subtree.training)
                #* (if links.folds [(.number style (or subtree.validated 0.0))] [])
                (if (= place links.chosen) "chosen" "")])
         :marked [(- links.chosen (get near 0 0))])
   #* (if (< (len near) (len links.sequence)) [f"{(flag "all" True)} shows all {(len links.sequence) :,} subtrees."] [])
   (cond links.folds (+ f"The smallest subtree of least error over {links.folds} folds has {leaves}, "
                        f"so α = {(alpha links.alpha)}.")
         (is (getattr style.method.pruning "alpha" None) None) "The tree is a leaf already."
         True f"With α = {(exactly links.alpha)}, the tree has {leaves}.")])

(defn #^ str budget-text [#^ Trimmed trimmed #^ Style style]
  (setv [grown kept most] (gfor count [#* trimmed (or style.method.max-leaves 0)] (counted count "leaf" "leaves")))
  (+ f"The tree may have {most}. Grown best test first"
     (if style.method.pruning.is-idle "" ", and pruned") f", it has {grown}"
     (if (= trimmed.grown trimmed.kept)
       ", so it stays as it is."
       f". Of its subtrees within the budget, the one that fits the examples best has {kept}, and is kept.")))


;;; Drawing what each leaf predicts toward what its parent does

;; How many leaves come with a single node's table, and how many of its likeliest classes with a leaf.
(setv MOST-LEAVES 12
      MOST-CLASSES 10)


(defclass [(dataclass :frozen True)] Smoothed []
  "A leaf's `own` class shares or mean, its `parent`'s smoothed ones, and the `estimate` and `answer` that it ends with."
  #^ "list[str]" path
  #^ float weight
  #^ "list[float]" own
  #^ "list[float]" parent
  #^ "list[float]" estimate
  #^ Value answer
  ;; By how many examples it is drawn toward its parent.
  #^ float pull
  ;; For a number: the weight of the parent's lighter branch, and the parent's own mean.
  #^ float parent-weight
  #^ "list[float]" parent-own)


(defn #^ "list[Smoothed]" smoothed-leaves [#^ Model model #^ Node grown #^ float pull #^ Dataset data #^ "list[str]" place]
  "The leaves of `model` at or below `place`. The tree as it had `grown` still has their own means."
  (setv #^ "dict[Node, Node]" twins {model.root grown}
        found [])
  (for [visit (.visits model)]
    (when visit.node.children
      (.update twins (zip visit.node.children (. twins [visit.node] children) :strict False)))
    (setv path (if visit.node.children None (path-text data (way-to visit))))
    (when (and (is-not path None) (= (cut path (len place)) place) visit.node.weight)
      (setv parent (. (or visit.parent visit) node))
      (.append found (Smoothed path visit.node.weight (own visit.node twins model)
                               (if visit.parent (distribution parent) []) (distribution visit.node) (.label model visit)
                               (if (or model.regresses (not visit.parent)) pull (gentle-pull visit.node (distribution parent) pull))
                               (min (gfor each (or parent.children [parent]) each.weight)) (own parent twins model)))))
  found)

(defn #^ "list[float]" own [#^ Node node #^ "dict[Node, Node]" twins #^ Model model]
  (if model.regresses (distribution (get twins node)) (lfor weight node.tally (/ weight node.weight))))

(defn #^ "list[Block]" smoothing-blocks [#^ "list[Smoothed]" leaves #^ Style style #^ bool everything]
  (when (not leaves)
    (return []))
  (setv pull (roughly (max (gfor leaf leaves leaf.pull)) 4)
        some (cut leaves (if everything None MOST-LEAVES))
        hidden (- (len leaves) (len some)))
  [(Heading (if style.regresses "The leaves' numbers" "The leaves' probabilities"))
   (if style.regresses
     (+ f"From the root down, each step from a parent's own mean to its child's is shrunk by n / (n + {pull}), "
        "where n is the lighter branch's weight, and added to the parent's smoothed mean:")
     (+ f"From the root down, a node's classes are counted as if it had {pull} more examples, with its "
        "parent's probabilities, or as many fewer as lets a leaf keep its majority. Each class keeps at least a trace, so none is ruled out:"))
   ((if style.regresses mean-grid probability-grid) some style)
   #* (if hidden [f"{(flag "all" True)} also shows the other {(counted hidden "leaf" "leaves")}."] [])])

(defn #^ Grid mean-grid [#^ "list[Smoothed]" leaves #^ Style style]
  (defn #^ str step [#^ Smoothed leaf]
    (setv [parent own above] (gfor [mean] [leaf.parent leaf.own leaf.parent-own] (.number style mean)))
    f"{parent} + ({own} - {above}) * {(.over style leaf.parent-weight (+ leaf.parent-weight leaf.pull))}")
  (Grid ["leaf" "smoothed mean" ""]
        (lfor leaf leaves
              [(place-name leaf.path) (if leaf.parent (Math (step leaf)) "its own")
               (Math f"= {(.number style (get leaf.estimate 0))}")])))

(defn #^ Grid probability-grid [#^ "list[Smoothed]" leaves #^ Style style]
  (defn #^ Text counting [#^ Smoothed leaf #^ int label]
    (setv weight (.weight style (* leaf.weight (get leaf.own label)))
          pull leaf.pull)
    (if leaf.parent
      (Math (+ f"({weight} + {(roughly pull 4)} * {(.number style (get leaf.parent label))}) / "
               (.weight style (+ leaf.weight pull))))
      f"{weight}/{(.weight style leaf.weight)}, a little evened out"))
  (Grid ["leaf" "class" "probability" "" ""]
        (lfor leaf leaves
              [place label] (enumerate (sorted (nlargest MOST-CLASSES (range (len leaf.estimate)) leaf.estimate.__getitem__)))
              :setv name (get style.classes label)
              [(if place "" (place-name leaf.path)) (shown name) (counting leaf label)
               (Math f"≈ {(.number style (get leaf.estimate label))}") (if (= name leaf.answer) "chosen" "")])))
