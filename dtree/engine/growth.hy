"Growth: take a node from the frontier, score the attributes, choose, and divide the cases."

(eval-when-compile
  (require dtree.engine.macros [but fill-branch marked]))
(import math [isnan]
        typing [NamedTuple TypeAlias]
        dtree.engine.flat [Flat branch-for make-leaf member-count put-split]
        dtree.engine.lists [count-cases route shelves-in size-of table-of take-out targets-of weights-of]
        dtree.engine.records [Candidate Cases Criterion DEEPEST Domain FREE Floats Ints Limits Mark NOMINAL Obstacle
                              Parts Search Setting Split Stop Work no-test]
        dtree.engine.splitters [gain-needed may-test]
        dtree.engine.tables [none-like]
        dtree.engine.unknowns [set-aside]
        dtree.model.node [SHARED])

(setv MARKS (len Mark)
      ;; A node of the frontier: its cases, number and depth; its shelf; and the width of its counts there, or 0 for none.
      ;; It is no record, as Numba crashes if Ctrl-C comes while it hands one back.
      #^ TypeAlias Pending "tuple[Cases, int, int, int, int]")


(defn #^ None summarize [#^ Criterion criterion #^ Cases cases #^ Floats summaries #^ int node #^ int width]
  (criterion.summarize (targets-of cases) (weights-of cases) (size-of cases) summaries (* node width) width))

(defn #^ Stop stop [#^ "tuple[float, float]" measure #^ int depth #^ Limits limits]
  "Why a node of this weight and loss is a leaf without any scoring, if it is."
  (let [[weight loss] measure]
    (cond
      (<= weight limits.epsilon) Stop.EMPTY
      (<= loss limits.epsilon) Stop.PURE
      (< weight (- limits.min-weight (if limits.epsilon limits.epsilon (* limits.tie limits.min-weight)))) Stop.LIGHT
      (>= depth limits.max-depth) Stop.DEEP
      True Stop.NO)))

(defn #^ Search begin-search [#^ Pending pending #^ Floats summaries #^ bool thorough #^ Criterion criterion #^ Setting setting]
  (setv [limits own domain work store only] setting
        [cases node depth shelf counted] pending
        base (* node domain.width)
        [width scale] (criterion.localize summaries base domain.width (targets-of cases) (size-of cases) work)
        search (Search criterion limits own domain work store only thorough depth shelf width
                       (float (get (criterion.measure summaries base domain.width) 0)) scale))
  (when (!= width counted)
    (count-cases cases search))
  search)

(defn #^ "tuple[bool, bool]" hand-down [#^ "list[Cases]" children #^ int largest #^ Floats summaries #^ int node #^ Search search]
  "Where it is quicker than counting the largest child afresh, take the others out of `node`'s counts.
  Say if that was done, and if it left an only other child counted too."
  (setv others (- (size-of (get children largest)))
        kept False)
  (for [child children]
    (+= others (size-of child)))
  (when (or (= (+ search.shelf 1) (shelves-in search.store)) (> others (size-of (get children largest))))
    (return #(False False)))
  (for [branch (range (len children))  :if (!= branch largest)  :setv child (get children branch)]
    (search.criterion.localize summaries (* node search.domain.width) search.domain.width
                               (targets-of child) (size-of child) search.work)
    (setv kept (take-out child (= (len children) 2) search)))
  #(True kept))

(defn #^ bool may-grow [#^ Floats summaries #^ int node #^ int depth #^ Criterion criterion #^ Setting setting]
  (= (stop (criterion.measure summaries (* node setting.domain.width) setting.domain.width) depth setting.limits) Stop.NO))

(defn #^ "list[Candidate]" candidates [#^ Cases cases #^ Parts parts #^ Search search]
  "The best test of each attribute that the path has not used up."
  (setv found (none-like (no-test 0 Obstacle.NONE 0.0))
        best 0.0)
  (for [attribute (range search.domain.attributes)  :if (may-test attribute search)]
    (setv scored (parts.unknowns (set-aside attribute (table-of cases attribute search) search) search)
          candidate (cond
                      (and (= scored.table.size 0) (not scored.branches))
                        (no-test attribute Obstacle.ALL-UNKNOWN scored.blank-score)
                      (= (get search.domain.kinds attribute) NOMINAL) (parts.nominal cases scored parts search best)
                      True (parts.continuous cases scored parts search best)))
    (.append found candidate)
    (setv (get search.work.gains attribute) candidate.gain
          best (max best candidate.gain)))
  found)

(defn #^ float least-gain [#^ "list[Candidate]" found #^ Parts parts #^ Search search]
  "The gain that a test must reach to be chosen."
  (max (parts.bar found search) (gain-needed search)))

(defn #^ int choose [#^ "list[Candidate]" found #^ float bar #^ Limits limits]
  "The place of the first best score among the candidates that reach the `bar`, or -1."
  (setv winner -1  best limits.min-score)
  (for [place (range (len found))  :setv candidate (get found place)]
    (when (and (>= candidate.gain bar) (> (- candidate.score best) limits.tie))
      (setv winner place  best candidate.score)))
  winner)

(defn #^ Split completed [#^ Split split #^ Parts parts #^ Domain domain #^ Work work]
  "`split` with its threshold or all its branches, and with the branches of any values that were filled in."
  (setv done (if (isnan split.low)
               (parts.branches split domain work.members)
               (but Split split :size 0 :cut (parts.threshold split domain)))
        base (* split.attribute (+ domain.width 1)))
  (for [label (range split.fills)]
    (setv (fill-branch work.members done label) (branch-for (get work.fills (+ base 1 label)) done work.members)))
  (but Split done :unknown (if split.fills (branch-for (get work.fills base) done work.members) done.unknown)))


(defn #^ None mark [#^ Work work #^ Split split #^ bool uses-up #^ int depth]
  "Note, for the nodes below, what `split` does with its attribute."
  (when (and uses-up (isnan split.cut))
    (setv (marked work USED split.attribute) depth))
  (when (= split.bits FREE)
    (setv (marked work EXACT split.attribute) (min depth (marked work EXACT split.attribute))))
  (if (= split.unknown SHARED)
    (setv (marked work SHARED split.attribute) (min depth (marked work SHARED split.attribute)))
    (setv (marked work SIDED split.attribute) (min depth (marked work SIDED split.attribute)))))

(defn #^ None unmark [#^ Ints marks #^ int attributes #^ int depth]
  "Growth has come back up to `depth`, so the marks that were made there or below are off its path."
  (for [place (range (* MARKS attributes))]
    (setv (get marks place) (if (>= (get marks place) depth) DEEPEST (get marks place)))))

(defclass Batch [NamedTuple]
  "When `grow` hands back its frontier: after meeting so many cases, or writing so many nodes or members."
  #^ int cases
  #^ int nodes
  #^ int members
  ;; The most cases that one split may make, with its shared copies.
  #^ int copies
  ;; Whether a nominal test uses its attribute up.
  #^ bool uses-up)

(defn #^ "tuple[list[Pending], int, int, int, int]" grow
  [#^ Parts parts #^ Criterion criterion #^ Cases root #^ int root-depth #^ Flat tree #^ Batch batch #^ Setting setting]
  "Grow `tree` depth first from `root`, until done or at the end of the `batch`. Give what is left of the frontier;
  the numbers of nodes, members and splits; and any attribute that made too many copies."
  (setv [limits domain work] #(setting.limits setting.domain setting.work)
        width domain.width
        frontier [#(root 0 root-depth 0 0)]
        met 0  nodes 1  members 0  splits 0)
  (summarize criterion root tree.summaries 0 width)
  (make-leaf tree 0)
  (when (not (may-grow tree.summaries 0 root-depth criterion setting))
    (.pop frontier))
  (while (and frontier (< met batch.cases) (< nodes batch.nodes) (< members batch.members))
    (setv pending (.pop frontier)
          [cases node depth shelf _] pending)
    (+= met (size-of cases))
    (unmark work.marks domain.attributes depth)
    (setv search (begin-search pending tree.summaries False criterion setting)
          found (candidates cases parts search)
          winner (parts.review cases found (choose found (least-gain found parts search) limits) search))
    ;; The handout's second modification: no split on an attribute with no known value.
    (when (!= winner.obstacle Obstacle.NONE)
      (continue))
    (setv split (parts.sharing cases (completed (. (parts.refine cases winner search) split) parts domain work) search)
          children (route cases split work.members limits.epsilon batch.copies domain setting.store))
    (when (not children)
      (return #(frontier nodes members splits split.attribute)))
    (put-split tree node split members nodes)
    (for [place (range (member-count split))]
      (setv (get tree.members (+ members place)) (get work.members (+ split.start place))))
    (mark work split batch.uses-up depth)
    (setv largest 0)
    (for [branch (range split.arity)]
      (summarize criterion (get children branch) tree.summaries (+ nodes branch) width)
      (make-leaf tree (+ nodes branch))
      (when (> (size-of (get children branch)) (size-of (get children largest)))
        (setv largest branch)))
    (setv [handed kept] (if (may-grow tree.summaries (+ nodes largest) (+ depth 1) criterion setting)
                          (hand-down children largest tree.summaries node search)
                          #(False False)))
    ;; The largest child waits on this shelf, so those that go before it on the next are at most half as large.
    (for [turn (range split.arity)  :setv branch (% (+ largest turn) split.arity)
          :if (may-grow tree.summaries (+ nodes branch) (+ depth 1) criterion setting)]
      (.append frontier #((get children branch) (+ nodes branch) (+ depth 1)
                          (+ shelf (and handed (> turn 0))) (* search.width (if turn kept handed)))))
    (+= nodes split.arity)
    (+= members (member-count split))
    (+= splits 1))
  #(frontier nodes members splits -1))

(defn #^ "tuple[list[Candidate], Candidate, float, float]" examine
  [#^ Parts parts #^ Criterion criterion #^ Cases cases #^ Floats summary #^ int depth #^ Setting setting]
  "What `grow` would find at one node: the candidates, each refined; the test taken; the gain that a test needs;
  and the scale of gains."
  (setv search (begin-search #(cases 0 depth 0 0) summary True criterion setting)
        found (candidates cases parts search)
        bar (least-gain found parts search)
        winner (parts.review cases found (choose found bar setting.limits) search))
  (for [place (range (len found))  :setv candidate (get found place)]
    (when (= candidate.split.attribute winner.split.attribute)
      (setv candidate winner))
    (when (= candidate.obstacle Obstacle.NONE)
      (setv (get found place) (parts.refine cases candidate search))))
  #(found winner bar search.scale))

(defn #^ Split share-out
  [#^ Parts parts #^ Criterion criterion #^ Cases cases #^ Floats summary #^ int depth #^ Split split #^ Setting setting]
  "`split`, whose members are in the work space, with what `grow` would find for sharing its unknown values."
  (parts.sharing cases split (begin-search #(cases 0 depth 0 0) summary True criterion setting)))
