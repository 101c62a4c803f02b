"Routing many rows at once down a finished tree, by a chart of what `dtree.model.predict` does with each value."

(eval-when-compile
  (require dtree.engine.macros [column-asked first-below first-move first-surrogate last-move]))
(import math [inf isnan nan]
        sys
        typing [NamedTuple]
        weakref [WeakKeyDictionary]
        numpy :as np
        dtree.data.dataset [Column Dataset]
        dtree.engine.columns.compiler [kernel]
        dtree.engine.records [Floats Ints]
        dtree.model.model [Model Visit]
        dtree.model.node [NO-TEST Node SHARED Surrogate Test branch-of is-cut side-of tie-margin]
        dtree.model.predict [share-at ways]
        dtree.support.threads [in-threads thread-count])

(setv ;; Rows go down in blocks of about this many cells, which stay in the processor's cache, but of at least so many rows.
      BLOCK 60,000
      FEWEST-ROWS 512
      #^ "WeakKeyDictionary[Model, Atlas]" atlases (WeakKeyDictionary))


(defclass Chart [NamedTuple]
  "A tree as arrays by node, with children side by side."
  #^ Column cuts
  ;; The column that a node asks for, its first and last move, its first child and its first surrogate: see `macros`.
  ;; One more node stands for the end of those. Then come the surrogates, whose moves are places among the `factors`.
  #^ Column forks
  ;; A test's moves: where an unknown goes, and then each side or value.
  ;; A move is an inner node, or else ~(2 * node) to stop there, or ~(2 * node + 1) to be shared there.
  #^ Column moves
  ;; A node's part of a row that its parent shares out, and its `width` probabilities or its number.
  #^ Column shares
  #^ Column estimates
  ;; A node's odds, or 0 where its children's shares stand as they are.
  #^ Column odds
  #^ Column factors
  #^ int width
  #^ int size)

(defclass Atlas []
  "A tree's `chart`; its `nodes` in that order, with their `answers`; and the attributes that its tests ask for."

  (defn #^ None __init__ [self #^ Model model]
    (setv visits [(Visit model.root None 0 0)]  shares [1.0]  factors [1.0]
          #^ "list[int]" forks []
          #^ "list[int]" moves []
          #^ "list[Surrogate]" surrogates []
          #^ "dict[int, int]" columns {})
    (defn #^ None add-fork [#^ Test test #^ "list[int]" own]
      (.extend forks [(if own (.setdefault columns test.attribute (len columns)) 0) (len moves) (max 0 (- (len own) 1))
                      (len visits) (len surrogates)])
      (.extend moves own))
    (for [[number visit] (enumerate visits)  :setv node visit.node]
      (add-fork node.test (lfor branch (if node.children (branch-row node.test) [])
                                (move-for node branch number (len visits) model.epsilon)))
      (when node.children
        (setv parts (dict (ways node SHARED model.epsilon)))
        (.extend surrogates node.test.surrogates)
        (.extend shares (gfor branch (range node.test.arity) (.get parts branch 0.0)))
        (.extend visits (gfor [branch child] (enumerate node.children) (Visit child visit branch 0)))))
    (add-fork NO-TEST [])
    (for [[test pair] surrogates]
      (add-fork test (lfor branch (branch-row test) (if (< branch 0) 0 (+ (len factors) branch))))
      (.extend factors pair))
    (setv self.nodes (lfor visit visits visit.node)
          tallies (np.array (lfor node self.nodes node.tally) float)
          self.estimates (if (is model.root.estimate None)
                           (/ tallies (np.maximum (.sum tallies 1 :keepdims True) sys.float-info.min))
                           (np.array (lfor node self.nodes (or node.estimate node.tally)) float))
          self.chart (Chart :cuts (np.array [#* (gfor node self.nodes node.test.cut) nan #* (gfor [test _] surrogates test.cut)])
                            :forks (np.array forks np.int32) :moves (np.array moves np.int32) :shares (np.array shares)
                            :estimates (.ravel self.estimates) :width (len model.root.tally) :size (len visits)
                            :odds (np.array (lfor node self.nodes (or node.test.odds 0.0))) :factors (np.array factors))
          self.tested (list columns)
          [self.answers tied] (decide self.estimates model))
    ;; A tie may be settled by the nodes above.
    (for [number (.tolist (np.flatnonzero (& tied (> (.sum tallies 1) model.epsilon))))]
      (setv (get self.answers number) (.class-at model (get visits number))))))

(defn #^ "list[int]" branch-row [#^ Test test]
  "The branch of an unknown value, of each side or value, and last of any later value."
  (lfor value [nan #* (if (is-cut test) [(- inf) inf] (range (+ (max test.values :default -1) 2)))]  (branch-of test value)))

(defn #^ int move-for [#^ Node node #^ int branch #^ int number #^ int first #^ float epsilon]
  "For a row on a `branch` of the `node` of this `number`, whose children stand from `first`."
  (cond (= branch SHARED) (bnot (+ (* 2 number) 1))
        (not (ways node branch epsilon)) (bnot (* 2 number))
        (. node children [branch] children) (+ first branch)
        True (bnot (* 2 (+ first branch)))))

(defn #^ "tuple[Column, Column]" decide [#^ Column estimates #^ Model model]
  "For each row of `estimates`, its number or its class; and whether that was a tie."
  (when model.regresses
    (return #((.ravel estimates) (np.zeros (len estimates) bool))))
  (setv worth (get (. (* estimates (or model.costs 1.0)) T) model.preference)
        near (>= worth (- (.max worth 0) (tie-margin (.sum worth 0) model.epsilon))))
  #((.take (np.array model.preference) (.argmax near 0)) (> (.sum near 0) 1)))


(defn #^ "tuple[Atlas, Column, Column]" send-down [#^ Model model #^ Dataset data #^ "int | None" n-jobs]
  "The tree's atlas; each row's node there, or -1 if the row is shared among several; and those rows' mixed estimates."
  (when (not-in model atlases)
    (setv (get atlases model) (Atlas model)))
  (setv atlas (get atlases model)
        columns (lfor attribute atlas.tested (np.asarray (get data.columns attribute)))
        size (len data)
        ends (np.empty size np.int32)
        step (max FEWEST-ROWS (// BLOCK (max 1 (len columns))))
        threads (thread-count n-jobs (* size (len columns))))
  (defn #^ "list[Column]" work [#^ int thread]
    (setv [first last] (gfor place [thread (+ thread 1)] (// (* size place) threads))
          block (np.empty #((len columns) (min step size)))
          going (np.empty (min step size) np.int32)
          [stack parts] #((np.empty (+ (len atlas.nodes) 1) np.int32) (np.empty (+ (len atlas.nodes) 1)))
          mixed (np.empty #((min step size) atlas.chart.width))
          found [(cut mixed 0)])
    (for [start (range first last step)]
      (setv end (min last (+ start step)))
      (for [[place column] (enumerate columns)]
        (setv (get block #(place (slice (- end start)))) (cut column start end)))
      (.append found (.copy (cut mixed ((kernel descend) atlas.chart (.ravel block) (len going) (- end start) (cut ends start end)
                                                         going stack parts (.ravel mixed))))))
    found)
  #(atlas ends (np.concatenate (lfor blocks (in-threads work (range threads) threads)  block blocks  block))))

(defn #^ Column predict-columns [#^ Model model #^ Dataset data #^ bool with-chances #^ "int | None" n-jobs]
  (setv [atlas ends mixed] (send-down model data n-jobs)
        found (.take (if with-chances atlas.estimates atlas.answers) ends 0))
  (when (len mixed)
    (setv (get found (< ends 0)) (if with-chances (np.minimum mixed (if model.regresses inf 1.0)) (get (decide mixed model) 0))))
  found)

(defn #^ Column number-columns [#^ Model model #^ Dataset data #^ "int | None" n-jobs]
  (let [[atlas ends _] (send-down model data n-jobs)]
    (.take (np.array [#* (gfor node atlas.nodes (.get model.numbers node 0)) 0]) ends)))


(defn #^ int move [#^ Chart tree #^ int node #^ Floats block #^ int stride #^ int row]
  (setv value (get block (+ (* (column-asked tree node) stride) row))
        threshold (get tree.cuts node)
        slot (if (isnan threshold) (min (+ value 1) (last-move tree node)) (+ 1.0 (side-of value threshold))))
  (int (get tree.moves (+ (first-move tree node) (np.int64 (if (isnan value) 0.0 slot))))))

(defn #^ int descend
  [#^ Chart tree #^ Floats block #^ int stride #^ int size #^ Ints ends #^ Ints going #^ Ints stack #^ Floats parts
   #^ Floats mixed]
  "Fill in `ends` for the `size` rows of `block`, and `mixed` for those that are shared. Give the number of those."
  (setv count (if (last-move tree 0) size 0)
        shared 0)
  (for [row (range size)]
    (setv (get ends row) (if count 0 -1)  (get going row) row))
  ;; All rows take a step before any takes the next, so that no step waits for the last.
  (while count
    (setv left 0)
    (for [place (range count)]
      (setv row (get going place)
            found (move tree (get ends row) block stride row)
            (get ends row) found
            (get going left) row)
      (+= left (>= found 0)))
    (setv count left))
  (for [row (range size)  :setv stop (bnot (get ends row))]
    (when (& stop 1)
      (mix tree (get ends row) block stride row stack parts mixed (* shared tree.width))
      (+= shared 1))
    (setv (get ends row) (if (& stop 1) -1 (>> stop 1))))
  shared)

(defn #^ None mix
  [#^ Chart tree #^ int first #^ Floats block #^ int stride #^ int row #^ Ints stack #^ Floats parts
   #^ Floats mixed #^ int base]
  "Put at `base` in `mixed` the estimate for a row that has come to the move `first`."
  (for [slot (range tree.width)]
    (setv (get mixed (+ base slot)) 0.0))
  (setv (get stack 0) first  (get parts 0) 1.0  height 1)
  (while height
    (-= height 1)
    (setv found (get stack height)  part (get parts height))
    (while (>= found 0)
      (setv found (move tree found block stride row)))
    (setv node (>> (bnot found) 1)
          odds (get tree.odds node))
    (for [surrogate (range (first-surrogate tree node) (first-surrogate tree (+ node 1)))]
      (*= odds (get tree.factors (move tree (+ tree.size 1 surrogate) block stride row))))
    (if (& (bnot found) 1)
      (for [child (range (- (first-below tree (+ node 1)) 1) (- (first-below tree node) 1) -1)
            :if (get tree.shares child)]
        (setv (get stack height) (if (last-move tree child) child (bnot (* 2 child)))
              (get parts height) (* part (cond (not odds) (get tree.shares child)
                                               (= child (first-below tree node)) (- 1 (share-at odds))
                                               True (share-at odds))))
        (+= height 1))
      (for [slot (range tree.width)]
        (+= (get mixed (+ base slot)) (* part (get tree.estimates (+ (* node tree.width) slot))))))))
