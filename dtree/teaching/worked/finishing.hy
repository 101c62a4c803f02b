"What follows growth, as figures and in words: decisions about pruning, and how `auto` smooths its leaves."

(import dataclasses [dataclass replace]
        heapq [nlargest]
        math [isclose sqrt]
        typing [Any]
        dtree.data.dataset [Dataset Value as-list]
        dtree.engine.fit [fit]
        dtree.engine.inspection [OpenNode]
        dtree.engine.method [Method]
        dtree.engine.pruning.budget [Trimmed]
        dtree.engine.pruning.complexity [WeakestLinks]
        dtree.engine.pruning.pessimistic [Collapse Estimates Outcome]
        dtree.engine.pruning.trials [ChiSquared Trial expected]
        dtree.methods.auto.estimates [Smoothing TRACE]
        dtree.methods.auto.evidence [Evidence]
        dtree.methods.auto.small [SmallTree]
        dtree.model.model [Model Visit]
        dtree.model.node [Path TIE distribution]
        dtree.model.outline [text]
        dtree.model.words [conditions exactly roughly shown]
        dtree.support.document [Block Grid Heading Listing Math Text]
        dtree.support.messages [counted flag]
        dtree.teaching.worked.paths [path-text place-name way-to]
        dtree.teaching.worked.style [Style leading-zeros])

(setv KINDS {Collapse "collapse"  Estimates "pessimistic"  ChiSquared "chi-squared"  Trial "validation"
             Evidence "evidence"  WeakestLinks "cost-complexity"  Trimmed "budget"}
      ;; How many decisions, or subtrees on each side of the chosen one, come with a single node's table.
      MOST-VERDICTS 20)


(defclass Finish []
  "The tree as it has `grown` and as a `model`. `verdicts` holds each decision about the whole tree or about a node at or
  below `node`, with its path, and `leaves` how `auto` smoothed each leaf there."

  (defn #^ None __init__ [self #^ OpenNode node #^ Method method #^ "int | None" n-jobs]
    (setv self.node node
          place (path-text node.table node.path)
          #^ "list[Any]" heard []
          [self.model _ self.grown] (fit node.table method n-jobs (fn [#* told] (.append heard told)))
          self.verdicts (lfor [path verdict] heard
                              :if (in (type verdict) KINDS)
                              :if (or (isinstance verdict #(WeakestLinks Trimmed))
                                      (= (path-text node.table (cut path (len place))) place))
                              #(path verdict))
          #^ "list[Smoothed]" self.leaves []  self.pull 0.0)
    (for [[_ verdict] heard  :if (isinstance verdict Smoothing)]
      (setv self.pull verdict.pull  self.leaves (smoothed-leaves self.model verdict node.table place))))

  (defn #^ "list[dict[str, object]]" decisions [self]
    (lfor [path verdict] self.verdicts
          {"path" (path-text self.node.table path)
           "kind" (get KINDS (type verdict))
           #** (dfor [name figure] (.items (._asdict verdict))
                     name (cond (= name "test") (get self.node.table.names figure.attribute)
                                (= name "outcome") (.lower figure.name)
                                (= name "sequence") (lfor subtree figure (._asdict subtree))
                                True figure))}))

  (defn #^ "list[Block]" blocks [self #^ Style style #^ bool everything]
    (setv verdicts self.verdicts
          kinds (sfor [_ verdict] verdicts (type verdict))
          by-evidence (in Evidence kinds)
          hidden (if everything 0 (max 0 (- (len verdicts) MOST-VERDICTS)))
          ;; `auto` grows many deep tests only to prune them, so those near the top say more than the last.
          places (sorted (range (len verdicts)) :key (fn [place] (if by-evidence (- (len (get verdicts place 0))) 0))))
    [(when (- kinds #{Trimmed}) (Heading f"Pruning: {style.method.pruning.name}"))
     (when by-evidence (evidence-text style))
     (when hidden
       f"{(flag "all" True)} also shows the {(counted hidden "decision")} {(if by-evidence "below" "before")} these.")
     #* (gfor place (sorted (cut places hidden None))
              block (.verdict-blocks self #* (get verdicts place) style everything)
              block)
     #* (if self.leaves (smoothing-blocks self.leaves self.pull style everything) [])
     #* (if everything #((Heading "The tree") (Listing (text self.model))) #())])

  (defn #^ "list[Block]" verdict-blocks [self #^ Path path #^ object verdict #^ Style style #^ bool everything]
    (setv data self.node.table
          place f"At {(place-name (path-text data path))}")
    (match verdict
      (ChiSquared) (chi-squared-blocks data place verdict style)
      (WeakestLinks) (sequence-blocks verdict style everything)
      (Trimmed) [(Heading "The budget of leaves") (budget-text self.node verdict)]
      _ [f"{place}: {(decision data verdict style)}"])))


(defn #^ str evidence-text [#^ Style style]
  (+ "From the bottom up, a test stays if it and the tests kept below it save more bits, in naming the examples' "
     (if style.regresses
       (+ "numbers, than it costs. The step between two means is judged against the branches' spread; branches that "
          "do not overlap save at least the bits that say which examples are the greater. A free cut costs nothing. ")
       (+ "classes, than it costs. The saving is what is left after learning each branch's shares, and errors put "
          "right add to it. "))
     "The cost is a part of the bits that name the test, and rises with the attributes and the examples; "
     "a small table pays less. The noisier the table, the less a few examples are believed. "
     "But the tree must first pay for its names in full. If it cannot, "
     "the figures are at that price, and it is a lone leaf."))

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
      f"it saves {(.bits style saved)}, and costs {cost :.{style.digits}f}. {(if kept "Keep it." "Make it a leaf.")}"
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
   (when (< (len near) (len links.sequence)) f"{(flag "all" True)} shows all {(len links.sequence) :,} subtrees.")
   (cond links.folds (+ f"The smallest subtree of least error over {links.folds} folds has {leaves}, "
                        f"so α = {(alpha links.alpha)}.")
         (is (getattr style.method.pruning "alpha" None) None) "The tree is a leaf already."
         True f"With α = {(exactly links.alpha)}, the tree has {leaves}.")])

(defn #^ str budget-text [#^ OpenNode node #^ Trimmed trimmed]
  (setv [grown kept most] (gfor count [#* trimmed (or node.method.max-leaves 0)] (counted count "leaf" "leaves")))
  (+ f"The tree may have {most}. "
     (if (any (gfor step node.method.passes (and (isinstance step SmallTree) (.searches step node.training))))
       (+ "So few leave time for a search. From the root down, the best tests of several attributes, and some with more even "
          "branches, are each grown out to the leaves that are left. The test of most gain is taken, unless another then "
          "fits clearly better. So a test may not be the one that its node's table chooses. So grown")
       "Grown best test first")
     (if node.method.pruning.is-idle "" ", and pruned") f", it has {grown}"
     (if (= trimmed.grown trimmed.kept)
       ", so it stays as it is."
       f". Of its subtrees within the budget, the one that fits the examples best has {kept}, and is kept.")))


;;; Drawing what each leaf predicts toward what its parent does

;; How many leaves come with a single node's table, and how many of its likeliest classes with a leaf.
(setv MOST-LEAVES 12
      MOST-CLASSES 10)


(defclass [(dataclass :frozen True)] Smoothed []
  "A leaf's `own` class shares or mean, the estimate of its `parent` that it is drawn toward, and the `estimate` and
  `answer` that it ends with."
  #^ "list[str]" path
  #^ float weight
  #^ "list[float]" own
  #^ "list[float]" parent
  #^ "list[float]" estimate
  #^ Value answer
  ;; By how many examples it is drawn.
  #^ float pull
  ;; For a number: the part of its step that is `kept`, the weight of the parent's lighter branch, the parent's own mean,
  ;; the leaf's standard error, and whether it is held to its "range" or its "interval".
  (setv #^ float kept 1.0
        #^ float parent-weight 0.0
        #^ "float | None" parent-own None
        #^ float error 0.0
        #^ "str | None" held None)

  (defn [property] #^ float drawn [self]
    "A number's estimate before it is held."
    (if (is self.parent-own None)
      (get self.own 0)
      (+ (get self.parent 0) (* (- (get self.own 0) self.parent-own) self.kept)))))


(defn #^ "list[Smoothed]" smoothed-leaves [#^ Model model #^ Smoothing smoothing #^ Dataset data #^ "list[str]" place]
  "The leaves of `model` at or below `place`."
  (setv targets (set (as-list data.classes)))
  (lfor visit (.visits model)
        :if (and visit.node.weight (not visit.node.children))
        :setv path (path-text data (way-to visit))
        :if (= (cut path (len place)) place)
        (if model.regresses
          (smoothed-number path visit smoothing targets)
          (smoothed-shares path visit smoothing.pull (.label model visit)))))

(defn #^ Smoothed smoothed-shares [#^ "list[str]" path #^ Visit visit #^ float most #^ Value answer]
  "The pull is read off from how far the shares have moved."
  (setv node visit.node
        own (lfor weight node.tally (/ weight node.weight))
        even (/ 1 (len own))
        toward (if visit.parent
                 (lfor share (distribution visit.parent.node) (+ share (* TRACE (- even share))))
                 (* [even] (len own)))
        [start goal end] (max (zip own toward (distribution node) :strict True)
                              :key (fn [ends] (abs (- (get ends 0) (get ends 1)))))
        pull (cond (> (abs (- goal end)) TIE) (abs (/ (* node.weight (- end start)) (- goal end)))
                   visit.parent most
                   True 0.0))
  (Smoothed path node.weight own toward (distribution node) answer pull))

(defn #^ Smoothed smoothed-number [#^ "list[str]" path #^ Visit visit #^ Smoothing smoothing #^ "set[float]" targets]
  (setv node visit.node
        [estimate] (distribution node)
        leaf (Smoothed path node.weight [(get smoothing.means node)] [] [estimate] estimate smoothing.pull))
  (when visit.parent
    (setv parent visit.parent.node
          leaf (replace leaf :parent (distribution parent) :parent-own (get smoothing.means parent)
                        :kept (get smoothing.kept parent) :parent-weight (min (gfor each parent.children each.weight))
                        :error (/ node.spread (sqrt (max 1.0 (- node.weight 1)))))))
  (if (isclose leaf.drawn estimate :rel-tol 1e-12 :abs-tol (* TIE (. (or visit.parent visit) node spread)))
    leaf
    (replace leaf :held (if (or (in estimate targets) (not leaf.error)) "range" "interval"))))

(defn #^ "list[Block]" smoothing-blocks [#^ "list[Smoothed]" leaves #^ float most #^ Style style #^ bool everything]
  "`most` is the pull where nothing holds a leaf back."
  (setv pull (roughly most style.digits)
        some (cut leaves (if everything None MOST-LEAVES))
        hidden (- (len leaves) (len some)))
  [(Heading (if style.regresses "The leaves' numbers" "The leaves' probabilities"))
   (if style.regresses
     (+ f"From the root down, each step from a parent's mean to its child's is multiplied by n / (n + {pull}), where n is the "
        "lighter branch's weight, or by more if the step is far beyond luck. It is then added to the parent's estimate. "
        "The result is held within the range of the child's examples, and within the confidence interval of their mean, "
        "which is so many standard errors each way:")
     (+ f"From the root down, a node's classes are counted as if it had a further weight of {pull}, with its parent's "
        "probabilities and a trace of every class. It gets less if a share would leave its confidence interval, or a "
        "leaf would lose most of its majority's lead. The root is drawn a little toward even shares:"))
   ((if style.regresses number-grid probability-grid) some style)
   (when hidden f"{(flag "all" True)} also shows the other {(counted hidden "leaf" "leaves")}.")])

(defn #^ Grid number-grid [#^ "list[Smoothed]" leaves #^ Style style]
  (setv number style.number)
  (defn #^ "list[Text]" cells [#^ Smoothed leaf]
    (setv [[own] [estimate]] #(leaf.own leaf.estimate)
          above (> leaf.drawn estimate)
          whole (+ leaf.parent-weight leaf.pull))
    [(if (is leaf.parent-own None)
       "its mean"
       (Math (+ f"{(number (get leaf.parent 0))} + ({(number own)} - {(number leaf.parent-own)}) * "
                (if (isclose (* leaf.kept whole) leaf.parent-weight)
                  (.over style leaf.parent-weight whole)
                  (roughly leaf.kept (* 2 style.digits)))
                f" = {(number leaf.drawn)}")))
     (cond (not leaf.held) ""
           (= leaf.held "range") f"its {(if above "greatest" "least")} target"
           True (Math (+ f"{(number own)} {(if above "+" "-")} {(roughly (/ (abs (- estimate own)) leaf.error) 4)} * "
                         (number leaf.error))))
     (number estimate)])
  (Grid ["leaf" "drawn toward its parent" "held to" "estimate"] (lfor leaf leaves [(place-name leaf.path) #* (cells leaf)])))

(defn #^ Grid probability-grid [#^ "list[Smoothed]" leaves #^ Style style]
  (defn #^ Text counting [#^ Smoothed leaf #^ int label]
    (Math (+ f"({(.weight style (* leaf.weight (get leaf.own label)))} + {(roughly leaf.pull style.digits)} * "
             f"{(.number style (get leaf.parent label))}) / {(roughly (+ leaf.weight leaf.pull) style.digits)}")))
  (Grid ["leaf" "class" "probability" "" ""]
        (lfor leaf leaves
              [place label] (enumerate (sorted (nlargest MOST-CLASSES (range (len leaf.estimate)) leaf.estimate.__getitem__)))
              :setv name (get style.classes label)
              [(if place "" (place-name leaf.path)) (shown name) (counting leaf label)
               (Math f"≈ {(.number style (get leaf.estimate label))}") (if (= name leaf.answer) "chosen" "")])))
