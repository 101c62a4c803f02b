"Routing many rows at once down a finished tree, as `dtree.model.predict` does one."

(import math [isnan]
        typing [Any NamedTuple]
        weakref [WeakKeyDictionary]
        numpy :as np
        dtree.data.dataset [Dataset]
        dtree.fast.compiler [helper kernel]
        dtree.fast.threads [in-threads thread-count]
        dtree.model.model [Model]
        dtree.model.node [NO-BRANCH SHARED Test is-cut majority side-of])

(setv ;; Rows go down in blocks of about this many cells, which stay in the processor's cache.
      BLOCK 60,000
      FORK (np.dtype [#("cut" float) #("column" np.uint32) #("start" np.uint32) #("last" np.uint32)
                      #("first_child" np.uint32) #("arity" np.uint32)]
                     :align True)
      #^ (get WeakKeyDictionary #(Model "Chart")) charts (WeakKeyDictionary))


(defclass Chart [NamedTuple]
  "A tree as arrays by node, with children side by side."
  #^ Any forks
  ;; From a fork's `start` to `start + last`: where an unknown goes, and then each side or value.
  ;; A move is an inner node, or else ~(2 * node) to stop there, or ~(2 * node + 1) to be shared there.
  #^ Any moves
  ;; A node's part of an unknown value that its parent shares out.
  #^ Any shares
  #^ Any chances
  #^ Any labels
  ;; The attribute of each column that the forks ask for.
  #^ Any tested)


(defn #^ Any predict-columns [#^ Model model #^ Dataset data #^ bool with-chances #^ (| int None) n-jobs]
  (when (not-in model charts)
    (setv (get charts model) (chart-of model)))
  (setv chart (get charts model)
        columns (lfor attribute chart.tested (np.asarray (get data.columns attribute)))
        size (len data)
        labels (np.empty size np.int64)
        chances (np.zeros #((if with-chances size 0) (len model.classes)))
        step (max 512 (// BLOCK (max 1 (len columns))))
        workers (thread-count n-jobs))
  (defn #^ None work [#^ int worker]
    (setv block (np.empty #((len columns) (min step size))))
    (for [start (range (* worker step) size (* workers step))]
      (setv end (min size (+ start step)))
      (for [[place column] (enumerate columns)]
        (setv (get block #(place (slice (- end start)))) (cut column start end)))
      (descend #* (cut chart -1) block model.epsilon (cut labels start end) (cut chances start end))))
  (in-threads work (range workers) n-jobs (* size (len columns)))
  (if with-chances chances labels))

(defn #^ Chart chart-of [#^ Model model]
  (setv nodes [model.root]  parents [0]  forks []  owners []
        #^ (get list int) branches []
        #^ (get dict #(int int)) columns {})
  (for [[number node] (enumerate nodes)]
    (setv row (if node.children (branch-row node.test) []))
    (.append forks #(node.test.cut (if row (.setdefault columns node.test.attribute (len columns)) 0)
                     (len branches) (max 0 (- (len row) 1)) (len nodes) node.test.arity))
    (.extend branches row)
    (.extend owners (* [number] (len row)))
    (.extend parents (* [number] node.test.arity))
    (.extend nodes node.children))
  (setv table (np.array forks FORK)
        tallies (np.array (lfor node nodes node.tally) float)
        weights (.sum tallies :axis 1)
        filled (> weights model.epsilon)
        [branch owner] #((np.array branches np.int64) (np.array owners np.int64))
        child (+ (get table "first_child" owner) (np.maximum branch 0))
        moves (np.select [(= branch SHARED)
                          (| (= branch NO-BRANCH) (bnot (get filled child)))
                          (= (get table "arity" child) 0)]
                         [(bnot (+ (* 2 owner) 1)) (bnot (* 2 owner)) (bnot (* 2 child))]
                         child)
        divisors (np.where weights weights 1)
        chances (/ tallies (.reshape divisors -1 1)))
  (Chart table (.astype moves np.int32) (/ (* weights filled) (get divisors parents))
         chances (majorities chances model.epsilon) (list columns)))

(defn #^ (get list int) branch-row [#^ Test test]
  "The branch of an unknown value, of each side or value, and last of any later value."
  (when (is-cut test)
    (return [test.unknown 0 1]))
  (setv row [test.unknown #* (* [NO-BRANCH] (+ (max test.values :default -1) 2))])
  (for [[value branch] (zip test.values test.branches :strict True)]
    (setv (get row (+ value 1)) branch))
  row)


(defn [kernel] #^ Any majorities [#^ Any chances #^ float epsilon]
  (setv labels (np.empty (len chances) np.int64))
  (for [node (range (len chances))]
    (setv (get labels node) (majority (get chances node) epsilon)))
  labels)

(defn [helper] #^ int move [#^ Any fork #^ Any moves #^ float value]
  (let [slot (if (isnan fork.cut) (min (+ value 1) fork.last) (+ 1.0 (side-of value fork.cut)))]
    (setv #^ int found (get moves (+ fork.start (np.uint32 (if (isnan value) 0.0 slot)))))
    found))

(defn [kernel] #^ None descend
  [#^ Any forks #^ Any moves #^ Any shares #^ Any node-chances #^ Any node-labels
   #^ Any block #^ float epsilon #^ Any labels #^ Any chances]
  "Fill in `labels` and, unless it is empty, `chances` for the rows of `block`."
  ;; All rows take a step before any takes the next, so that no step waits for the last.
  (setv at (np.full (len labels) (if (len moves) 0 -1) np.int32)
        going (np.arange (len labels) :dtype np.uint32)
        count (if (len moves) (len labels) 0))
  (while count
    (setv left (np.uint64 0))
    (for [place (range count)]
      (setv row (get going place)
            fork (get forks (np.uint32 (get at row)))
            found (move fork moves (get block #(fork.column row)))
            (get at row) found
            (get going left) row)
      (+= left (np.uint64 (>= found 0))))
    (setv count (int left)))
  (setv #^ Any mixed (np.empty (get node-chances.shape 1))
        stack (np.empty (+ (len forks) 1) np.int64)
        parts (np.empty (+ (len forks) 1)))
  (for [row (range (len labels))]
    (setv stop (bnot (get at row)))
    (if (or (& stop 1) (len chances))
      (do (mix forks moves shares node-chances block row (get at row) stack parts mixed)
          (setv (get labels row) (majority mixed epsilon))
          (for [label (range (if (len chances) (len mixed) 0))]
            (setv (get chances #(row label)) (get mixed label))))
      (setv (get labels row) (get node-labels (>> stop 1))))))

(defn [helper] #^ None mix
  [#^ Any forks #^ Any moves #^ Any shares #^ Any chances #^ Any block #^ int row #^ int first
   #^ Any stack #^ Any parts #^ Any mixed]
  "Put in `mixed` the class probabilities of a row that has come to the move `first`."
  (for [label (range (len mixed))]
    (setv (get mixed label) 0.0))
  (setv (get stack 0) first  (get parts 0) 1.0  height 1)
  (while height
    (-= height 1)
    (setv found (get stack height)  part (get parts height))
    (while (>= found 0)
      (setv found (move (get forks found) moves (get block #((. forks [found] column) row)))))
    (setv node (>> (bnot found) 1)
          fork (get forks node))
    (if (& (bnot found) 1)
      (for [child (range (+ (np.int64 fork.first-child) (np.int64 fork.arity) -1) (- (np.int64 fork.first-child) 1) -1)]
        (when (get shares child)
          (setv (get stack height) (if (. forks [child] arity) child (bnot (* 2 child)))
                (get parts height) (* part (get shares child)))
          (+= height 1)))
      (for [label (range (len mixed))]
        (+= (get mixed label) (* part (get chances #(node label))))))))
