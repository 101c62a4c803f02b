"Routing many rows at once down a finished tree, as `dtree.model.predict` does one."

(import math [isnan]
        typing [NamedTuple]
        weakref [WeakKeyDictionary]
        numpy :as np
        dtree.data.dataset [Column Dataset]
        dtree.engine.columns.compiler [helper kernel]
        dtree.engine.records [Floats Ints]
        dtree.model.model [Model Visit]
        dtree.model.node [NO-BRANCH SHARED TIE Test is-cut]
        dtree.support.threads [in-threads thread-count])

(setv ;; Rows go down in blocks of about this many cells, which stay in the processor's cache.
      BLOCK 60,000
      #^ "WeakKeyDictionary[Model, Chart]" charts (WeakKeyDictionary))


(defclass Map [NamedTuple]
  "A tree as arrays by node, with children side by side."
  #^ Column cuts
  ;; Four for each node: the column that it asks for, where its moves start, its last move, and its first child.
  ;; A last node stands for the end of the children.
  #^ Column tests
  ;; A test's moves: where an unknown goes, and then each side or value.
  ;; A move is an inner node, or else ~(2 * node) to stop there, or ~(2 * node + 1) to be shared there.
  #^ Column moves
  ;; A node's part of an unknown value that its parent shares out, and its `width` probabilities or its number.
  #^ Column shares
  #^ Column estimates
  #^ int width)

(defclass Chart []
  "A tree's `map`, its `nodes` in the map's order, and the attribute of each column that its tests ask for."

  (defn #^ None __init__ [self #^ Model model]
    (setv nodes [model.root]  parents [0]  tests []  owners []
          #^ "list[int]" branches []
          #^ "dict[int, int]" columns {})
    (for [[number node] (enumerate nodes)]
      (setv row (if node.children (branch-row node.test) []))
      (.append tests #((if row (.setdefault columns node.test.attribute (len columns)) 0)
                       (len branches) (max 0 (- (len row) 1)) (len nodes)))
      (when row
        (.extend branches row)
        (.extend owners (* [number] (len row)))
        (.extend parents (* [number] node.test.arity))
        (.extend nodes node.children)))
    (setv table (np.array [#* tests #(0 0 0 (len nodes))] np.int32)
          tallies (np.array (lfor node nodes node.tally) float)
          weights (.sum tallies :axis 1)
          filled (> weights model.epsilon)
          [branch owner] #((np.array branches np.int64) (np.array owners np.int64))
          child (+ (get table #(owner 3)) (np.maximum branch 0))
          moves (np.select [(= branch SHARED)
                            (| (= branch NO-BRANCH) (bnot (get filled child)))
                            (= (get table #(child 2)) 0)]
                           [(bnot (+ (* 2 owner) 1)) (bnot (* 2 owner)) (bnot (* 2 child))]
                           child)
          divisors (np.where weights weights 1)
          self.estimates (if (is model.root.estimate None)
                           (/ tallies (.reshape divisors -1 1))
                           (np.array (lfor node nodes (or node.estimate node.tally)) float))
          self.map (Map (np.array (lfor node nodes node.test.cut) float) (.ravel table) (.astype moves np.int32)
                        (/ (* weights filled) (get divisors parents)) (.ravel self.estimates) (len model.root.tally))
          self.nodes nodes
          self.tested (list columns)
          [self.answers tied] (decide self.estimates model))
    ;; A tie may be settled by the nodes above.
    (when (.any (& tied filled))
      (setv visits [(Visit model.root None 0 0)])
      (for [[node parent] (cut (list (zip nodes parents :strict True)) 1 None)]
        (.append visits (Visit node (get visits parent) 0 0)))
      (for [number (.tolist (np.flatnonzero (& tied filled)))]
        (setv (get self.answers number) (.class-at model (get visits number)))))))

(defn #^ "list[int]" branch-row [#^ Test test]
  "The branch of an unknown value, of each side or value, and last of any later value."
  (when (is-cut test)
    (return [test.unknown 0 1]))
  (setv row [test.unknown #* (* [NO-BRANCH] (+ (max test.values :default -1) 2))])
  (for [[value branch] (zip test.values test.branches :strict True)]
    (setv (get row (+ value 1)) branch))
  row)

(defn #^ "tuple[Column, Column]" decide [#^ Column estimates #^ Model model]
  "For each row of `estimates`, its number or the class that `Model.tied` puts first; and whether that was a tie."
  (when model.regresses
    (return #((.ravel estimates) (np.zeros (len estimates) bool))))
  (setv worth (get (. (* estimates (or model.costs 1.0)) T) model.preference)
        near (>= worth (- (.max worth 0) (or model.epsilon (* TIE (.sum worth 0))))))
  #((.take (np.array model.preference) (.argmax near 0)) (> (.sum near 0) 1)))


(defn #^ "tuple[Chart, Column, Column]" send-down [#^ Model model #^ Dataset data #^ "int | None" n-jobs]
  "The tree's chart; each row's node there, or -1 if the row is shared among several; and those rows' mixed estimates."
  (when (not-in model charts)
    (setv (get charts model) (Chart model)))
  (setv chart (get charts model)
        columns (lfor attribute chart.tested (np.asarray (get data.columns attribute)))
        size (len data)
        ends (np.empty size np.int32)
        step (max 512 (// BLOCK (max 1 (len columns))))
        threads (thread-count n-jobs (* size (len columns))))
  (defn #^ "list[Column]" work [#^ int thread]
    (setv [first last] (gfor place [thread (+ thread 1)] (// (* size place) threads))
          block (np.empty #((len columns) (min step size)))
          going (np.empty (min step size) np.int32)
          [stack parts] #((np.empty (+ (len chart.nodes) 1) np.int32) (np.empty (+ (len chart.nodes) 1)))
          mixed (np.empty #((min step size) chart.map.width))
          found [(cut mixed 0)])
    (for [start (range first last step)]
      (setv end (min last (+ start step)))
      (for [[place column] (enumerate columns)]
        (setv (get block #(place (slice (- end start)))) (cut column start end)))
      (.append found (.copy (cut mixed ((kernel descend) chart.map block (len going) (- end start) (cut ends start end)
                                                         going stack parts mixed)))))
    found)
  #(chart ends (np.concatenate (lfor blocks (in-threads work (range threads) threads)  block blocks  block))))

(defn #^ Column predict-columns [#^ Model model #^ Dataset data #^ bool with-chances #^ "int | None" n-jobs]
  (setv [chart ends mixed] (send-down model data n-jobs)
        found (.take (if with-chances chart.estimates chart.answers) ends 0))
  (when (len mixed)
    (setv (get found (< ends 0)) (if with-chances (np.minimum mixed 1.0) (get (decide mixed model) 0))))
  found)

(defn #^ Column number-columns [#^ Model model #^ Dataset data #^ "int | None" n-jobs]
  (let [[chart ends _] (send-down model data n-jobs)]
    (.take (np.array [#* (gfor node chart.nodes (.get model.numbers node 0)) 0]) ends)))


(defn [helper] #^ int move [#^ Map tree #^ int node #^ Floats block #^ int stride #^ int row]
  (setv value (get block (+ (* (get tree.tests (* 4 node)) stride) row))
        threshold (get tree.cuts node)
        slot (if (isnan threshold) (min (+ value 1) (get tree.tests (+ (* 4 node) 2))) (+ 1.0 (> value threshold))))
  (int (get tree.moves (+ (get tree.tests (+ (* 4 node) 1)) (np.int64 (if (isnan value) 0.0 slot))))))

(defn #^ int descend
  [#^ Map tree #^ Floats block #^ int stride #^ int size #^ Ints ends #^ Ints going #^ Ints stack #^ Floats parts
   #^ Floats mixed]
  "Fill in `ends` for the `size` rows of `block`, and `mixed` for those that are shared. Give the number of those."
  (setv count (if (get tree.tests 2) size 0)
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

(defn [helper] #^ None mix
  [#^ Map tree #^ int first #^ Floats block #^ int stride #^ int row #^ Ints stack #^ Floats parts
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
    (setv node (>> (bnot found) 1))
    (if (& (bnot found) 1)
      (for [child (range (- (get tree.tests (+ (* 4 node) 7)) 1) (- (get tree.tests (+ (* 4 node) 3)) 1) -1)
            :if (get tree.shares child)]
        (setv (get stack height) (if (get tree.tests (+ (* 4 child) 2)) child (bnot (* 2 child)))
              (get parts height) (* part (get tree.shares child)))
        (+= height 1))
      (for [slot (range tree.width)]
        (+= (get mixed (+ base slot)) (* part (get tree.estimates (+ (* node tree.width) slot))))))))
