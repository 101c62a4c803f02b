"The tree for a slide: the best that is found with a few leaves, and not just the top of a greedy one."

(require dtree.engine.macros [attribute-of first-child])
(import dataclasses [dataclass]
        heapq [heappop heappush]
        dtree.engine.flat [put-split split-at]
        dtree.engine.frontier [Growth Task]
        dtree.engine.method [Listener Method]
        dtree.engine.nodes [impurity-of loss-of stump]
        dtree.methods.auto.evidence [TUNE]
        dtree.methods.auto.table [squared-error-of]
        dtree.methods.pruning [Budget]
        dtree.model.node [Node TIE])

(setv ;; Up to so many leaves, each test is chosen by trying so many attributes and growing each out.
      FEW-LEAVES 16
      TRIED 6)


(defn #^ float budget-loss [#^ Node node #^ Method method]
  "What a leaf costs, where there may be only so many."
  (+ (impurity-of node method) (* (get TUNE "budget") (loss-of node))))


(defclass Spot []
  "A node in the search. `fork` has the spots below its test, once that has been made."

  (defn #^ None __init__ [self #^ "Task | None" task #^ float loss #^ float weight]
    (setv self.task task  self.loss loss  self.weight weight
          #^ "list[Spot] | None" self.fork None
          #^ "list[float]" self.gains [])))

(defclass [(dataclass :frozen True)] SmallTree [Budget]

  (defn #^ bool grow [self #^ Growth growth #^ "Listener | None" listener]
    (if (<= 2 (or self.most 0) FEW-LEAVES)
      (.search (Lookahead growth) (or self.most 0))
      (.grow (super) growth listener))
    True))

(defclass Lookahead []

  (defn #^ None __init__ [self #^ Growth growth]
    (setv self.growth growth  self.scratch (.scratch growth)))

  (defn #^ "list[Spot]" split [self #^ Spot spot #^ "int | None" [attribute None] #^ float [balance 0.0]]
    "Make the spot's best test, or the best of one `attribute`, and give the spots below it."
    (when (not spot.task)
      (return []))
    (setv [growth task] #(self.growth spot.task)
          training growth.training
          limits training.method.limits
          setting (._replace self.scratch.setting :only (if (is attribute None) -1 attribute)
                             :limits (._replace limits :min-leaf (max limits.min-leaf (* balance spot.weight))))
          left (dfor below (.expand growth (._replace task :own (._replace task.own :near (get TUNE "small-near"))) (._replace self.scratch :setting setting) 1)  below.node below))
    (when (is attribute None)
      (setv spot.gains (list self.scratch.setting.work.gains)))
    (lfor [child leaf] (zip (.children growth task.node) (. (stump growth.tree task.node training) children) :strict True)
          (Spot (.get left child) (budget-loss leaf training.method) leaf.weight)))

  (defn #^ "list[Spot]" below [self #^ Spot spot]
    (when (is spot.fork None)
      (setv spot.fork (.split self spot)))
    spot.fork)

  (defn #^ "list[tuple[float, int]]" least-losses [self #^ "list[Spot]" fork #^ int most]
    "For each number of leaves from 2 to `most`, the least loss of a greedy tree below a test, and its first branch's leaves."
    (setv #^ "list[tuple[float, int, Spot, int]]" heap []
          fresh (lfor spot fork #(spot 2))
          order [])
    (for [_ (range (* 2 most))]
      (for [[spot leaves] fresh  :if (and (< leaves most) (.below self spot))]
        (heappush heap #((round (- (sum (gfor each (.below self spot) each.loss)) spot.loss) 9) (len order) spot leaves))
        (.append order spot))
      (when (not heap)
        (break))
      (setv [_ _ spot leaves] (heappop heap)
            fresh (lfor each (.below self spot) #(each (+ leaves 1)))))
    (setv #^ "dict[Spot, list[float]]" curves {})
    (defn #^ "list[tuple[float, int]]" joined [#^ "list[Spot]" pair]
      (setv [one other] (gfor spot pair (.get curves spot [spot.loss])))
      (lfor size (range (min (- most 1) (+ (len one) (len other) -1)))
            (min (gfor first (range (max 0 (- size (len other) -1)) (min (len one) (+ size 1)))
                       #((round (+ (get one first) (get other (- size first))) 9) (+ first 1))))))
    (for [spot (reversed order)]
      (setv (get curves spot) [spot.loss #* (gfor [loss _] (joined (.below self spot)) loss)]))
    (joined fork))

  (defn #^ None search [self #^ int most]
    "From the root down, keep the test that does best once grown out, and give each branch the leaves that it had then."
    (setv growth self.growth
          stack [#((Spot (.first-task growth) (squared-error-of growth.training.data) growth.training.weight) most)])
    (while stack
      (setv [spot leaves] (.pop stack))
      (when (and spot.task (> leaves 1) (.below self spot))
        (setv node spot.task.node
              best None)
        (setv ranked (sorted growth.training.usable :key (fn [each] (- (round (get spot.gains each) 9))))
              unit (if growth.training.data.target.continuous (/ spot.loss spot.weight) 1)
              seen (set))
        (for [[attribute balance] [#(None 0.0) #* (gfor each (cut ranked (get TUNE "tried")) #(each 0.0))
                                   #* (gfor each (cut ranked (get TUNE "balanced"))  share [0.25 0.4]  #(each share))]
              :setv fork (if (is attribute None) spot.fork (.split self spot attribute balance))
              :if (and fork (not-in (setx key #((attribute-of growth.tree node) (round (. fork [0] weight) 6))) seen))
              :do (.add seen key)
              :if fork]
          (setv losses (.least-losses self fork leaves)
                [loss first] (get losses -1))
          (when (or (not best) (< loss (* (- 1 TIE) (get best 0))))
            (setv best #((- loss (if best 0 (* (get TUNE "margin") unit))) (split-at growth.tree node) (first-child growth.tree node) fork first))))
        (setv [_ split child fork first] best)
        (put-split growth.tree node split split.start child)
        (.extend stack (zip fork [first (- leaves first)] :strict True))))))
