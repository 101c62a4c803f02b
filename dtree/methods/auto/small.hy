"The tree for a slide: the best that is found with a few leaves, and not just the top of a greedy one."

(eval-when-compile
  (require dtree.engine.macros [attribute-of first-child]))
(import collections.abc [Iterator Sequence]
        dataclasses [dataclass]
        heapq [heappop heappush]
        itertools [chain]
        dtree.engine.flat [put-split split-at]
        dtree.engine.frontier [Growth Task]
        dtree.engine.method [Listener Method]
        dtree.engine.nodes [impurity-of loss-of stump]
        dtree.engine.training [Training]
        dtree.methods.auto.table [squared-error-of]
        dtree.methods.pruning [Budget]
        dtree.model.node [Node])

(setv ;; Up to so many leaves, each test is chosen by growing several out: the best of each of so many attributes,
      ;; and of the first few of those, the best whose lighter branch has each of these shares.
      FEW-LEAVES 16
      TRIED 10
      TRIED-EVENLY 3
      EVEN-SHARES [0.25 0.4]
      ;; One of those must beat the greedy test by so many bits, since the best of many is flattered.
      LEAD 10.0
      ;; The bits that an error costs, beside the impurity.
      ERROR-BITS 0.3
      ;; Losses are compared to so many places, so that rounding decides nothing.
      PLACES 9)


(defn #^ float budget-loss [#^ Node node #^ Method method]
  "What a leaf costs, where there may be only so many."
  (+ (impurity-of node method) (* ERROR-BITS (loss-of node))))

(defclass [(dataclass :frozen True)] SmallTree [Budget]

  (defn #^ bool searches [self #^ Training training]
    (and (<= 2 (or self.most 0) FEW-LEAVES) (bool (. (.own training None) strictness))))

  (defn #^ bool grow [self #^ Growth growth #^ "Listener | None" listener]
    (if (.searches self growth.training)
      (.search (Lookahead growth) (or self.most 0))
      (.grow (super) growth listener))
    True))


(defclass [(dataclass :eq False)] Spot []
  "A node in the search, with its `task` unless it must be a leaf. Once its best test is made, `fork` has the spots
  below that, and `gains` each attribute's."
  #^ "Task | None" task
  #^ float loss
  #^ float weight
  (setv #^ "list[Spot] | None" fork None
        #^ "Sequence[float]" gains #()))

(defclass Lookahead []
  "Every test that is tried is made in the one flat tree, in place of the last. The best is then put back."

  (defn #^ None __init__ [self #^ Growth growth]
    (setv self.growth growth  self.scratch (.scratch growth)
          training growth.training
          ;; Losses are counted in bits or, for a number, in the table's variance.
          self.unit (if training.data.target.continuous (/ (or (squared-error-of training.data) 1) training.weight) 1)))

  (defn #^ "list[Spot]" split [self #^ Task task #^ int [attribute -1] #^ float [least 0.0]]
    "Make the test of most gain, perhaps of one `attribute` and with branches of at `least` a weight. Give its spots."
    (setv [growth method] #(self.growth self.growth.training.method)
          setting (._replace self.scratch.setting :only attribute
                             :limits (._replace method.limits :min-leaf (max method.limits.min-leaf least)))
          tasks (.expand growth (._replace task :own (._replace task.own :near 1.0)) (._replace self.scratch :setting setting) 1)
          by-node (dfor below tasks  below.node below))
    (lfor [child leaf] (zip (.children growth task.node) (. (stump growth.tree task.node growth.training) children) :strict True)
          (Spot (.get by-node child) (/ (budget-loss leaf method) self.unit) leaf.weight)))

  (defn #^ "list[Spot]" below [self #^ Spot spot]
    (when (and spot.task (is spot.fork None))
      (setv spot.fork (.split self spot.task)
            spot.gains (list self.scratch.setting.work.gains)))
    (or spot.fork []))

  (defn #^ "tuple[float, int]" grown-out [self #^ "list[Spot]" fork #^ int most]
    "The least loss of a greedy tree of at `most` so many leaves that starts with `fork`, and its first branch's leaves."
    (setv #^ "list[tuple[float, int, Spot, int]]" heap []
          #^ "list[Spot]" order []
          fresh (lfor spot fork #(spot 2)))
    (for [_ (range (* 2 most))]
      (for [[spot leaves] fresh  :if (and (< leaves most) (.below self spot))]
        (heappush heap #((round (- (sum (gfor each (.below self spot) each.loss)) spot.loss) PLACES) (len order) spot leaves))
        (.append order spot))
      (when (not heap)
        (break))
      (setv [_ _ spot leaves] (heappop heap)
            fresh (lfor each (.below self spot) #(each (+ leaves 1)))))
    ;; For each spot, its least loss with one leaf, with two, and so on.
    (setv #^ "dict[Spot, list[float]]" curves {})
    (defn #^ "list[tuple[float, int]]" joined [#^ "list[Spot]" pair]
      (setv [one other] (gfor spot pair (.get curves spot [spot.loss])))
      (lfor extra (range (min (- most 1) (+ (len one) (len other) -1)))
            (min (gfor first (range (max 0 (- extra (len other) -1)) (min (len one) (+ extra 1)))
                       #((round (+ (get one first) (get other (- extra first))) PLACES) (+ first 1))))))
    (for [spot (reversed order)]
      (setv (get curves spot) [spot.loss #* (gfor [loss _] (joined (.below self spot)) loss)]))
    (get (joined fork) -1))

  (defn #^ "Iterator[list[Spot]]" forks [self #^ Spot spot #^ Task task]
    "Make each different test that is worth trying at a spot, the greedy one first."
    (setv ranked (sorted self.growth.training.usable :key (fn [attribute] (- (round (get spot.gains attribute) PLACES))))
          tries (+ (lfor attribute (cut ranked TRIED) #(attribute 0.0))
                   (lfor attribute (cut ranked TRIED-EVENLY)  share EVEN-SHARES  #(attribute (* share spot.weight))))
          seen (set))
    (for [fork (chain [(.below self spot)] (gfor choice tries (.split self task #* choice)))  :if fork
          :setv key #((attribute-of self.growth.tree task.node) (round (. fork [0] weight) PLACES))  :if (not-in key seen)]
      (.add seen key)
      (yield fork)))

  (defn #^ None search [self #^ int most]
    "From the root down, keep the test that does best once grown out, and give each branch the leaves that it had then."
    (setv growth self.growth
          stack [#((Spot (.first-task growth) 0.0 growth.training.weight) most)])
    (while stack
      (setv [spot leaves] (.pop stack))
      (when (and spot.task (> leaves 1) (.below self spot))
        (setv node spot.task.node
              [_ _ split child fork first]
                (min (gfor [place fork] (enumerate (.forks self spot spot.task))
                           :setv [loss first] (.grown-out self fork leaves)
                           #((+ loss (* LEAD (> place 0))) place (split-at growth.tree node) (first-child growth.tree node) fork first))))
        (put-split growth.tree node split split.start child)
        (.extend stack (zip fork [first (- leaves first)] :strict True))))))
