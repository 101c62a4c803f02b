"Cases as columns: the compiled tally, table and route.

An attribute with few levels is tabulated by counting. The others are sorted once,
at the root, and each split hands its parts their cases still in order."

(import bisect [bisect-right]
        typing [Any]
        numba.experimental.structref [new]
        numba.extending [overload-attribute overload-method]
        numpy :as np
        dtree.fast.compiler [OPTIONS helper whatever-types]
        dtree.fast.records [COLUMNS Record]
        dtree.learner.choices [Table]
        dtree.model.node [Test is-cut])

(setv ;; The most levels that are counted: with unknown, one for each bit of a word.
      FEW 63
      HALF (np.uint64 32)
      LOW (np.uint64 0xFFFFFFFF)
      ONE (np.uint64 1))


(defn [helper] #^ Any make-columns [#^ Any store #^ Any tally #^ Any rows #^ Any classes #^ Any weights #^ Any orders]
  (setv cases (new COLUMNS)
        cases.store store  cases.tally tally
        cases.rows rows  cases.classes classes  cases.weights weights  cases.orders orders)
  cases)

(defn [helper] #^ Any levels-of [#^ Any store #^ int attribute]
  (cut store.levels (get store.starts attribute) (get store.starts (+ attribute 1))))


;;; Table

(defn #^ Table table [#^ Any cases #^ int attribute]
  "It lies in the store's work space, and so holds until the next one is made."
  (setv store cases.store
        [tally known unknown] #(cases.tally store.known store.unknown)
        width (len tally)
        turn (get store.turns attribute)
        total (len cases.rows))
  (for [label (range width)]
    (setv (get unknown label) 0.0))
  (setv [size missing]
        (if (< turn 0)
          (count-up (get store.codes attribute) cases.rows cases.classes cases.weights (levels-of store attribute)
                    store.counts store.values store.tallies unknown)
          (run-along (cut cases.orders (* turn total) (* (+ turn 1) total)) cases.classes cases.weights
                     (levels-of store attribute) store.values store.tallies unknown)))
  (for [label (range width)]
    (setv (get known label) (max 0.0 (- (get tally label) (get unknown label)))))
  (Table (cut store.values size) (.reshape (cut store.tallies (* size width)) size width)
         known unknown (- total missing)))

(defn [helper] #^ (get tuple #(int int)) count-up
  [#^ Any codes #^ Any rows #^ Any classes #^ Any weights #^ Any levels
   #^ Any counts #^ Any values #^ Any tallies #^ Any unknown]
  "Fill in a table by counting, and give its size and the number of unknowns. `counts` is left all 0."
  (setv width (np.uint64 (len unknown))
        seen (np.uint64 0)
        size 0  missing 0)
  (for [place (range (len rows))]
    (setv code (get codes (get rows place)))
    (+= (get counts (+ (* code width) (get classes place))) (get weights place))
    (|= seen (<< ONE code))
    (+= missing (= code (len levels))))
  (for [level (range (+ (len levels) 1))]
    (when (& seen (<< ONE (np.uint64 level)))
      (setv start (* (np.uint64 level) width))
      (if (< level (len levels))
        (do (setv (get values size) (get levels level))
            (move-out counts start tallies (* (np.uint64 size) width) width)
            (+= size 1))
        (move-out counts start unknown (np.uint64 0) width))))
  #(size missing))

(defn [helper] #^ None move-out [#^ Any source #^ int start #^ Any target #^ int place #^ int width]
  (for [step (range width)]
    (setv (get target (+ place step)) (get source (+ start step))
          (get source (+ start step)) 0.0)))

(defn [helper] #^ (get tuple #(int int)) run-along
  [#^ Any order #^ Any classes #^ Any weights #^ Any levels #^ Any values #^ Any tallies #^ Any unknown]
  "Fill in a table from cases in order of value, and give its size and the number of unknowns."
  (setv width (np.uint64 (len unknown))
        end (len order)
        size (np.uint64 0)
        last LOW)
  (while (and (> end 0) (= (>> (get order (- end 1)) HALF) (np.uint64 (len levels))))
    (-= end 1)
    (setv place (& (get order end) LOW))
    (+= (get unknown (get classes place)) (get weights place)))
  (for [cell (range (* (min end (len levels)) (len unknown)))]
    (setv (get tallies cell) 0.0))
  (for [step (range end)]
    (setv code (>> (get order step) HALF)
          place (& (get order step) LOW))
    (+= size (np.uint64 (!= code last)))
    (setv last code
          (get values (- size ONE)) (get levels code))
    (+= (get tallies (+ (* (- size ONE) width) (get classes place))) (get weights place)))
  #((np.int64 size) (- (len order) end)))


;;; Route

(defn #^ Any route [#^ Any cases #^ Test test #^ float least-share]
  "In each part the cases that took its branch come first, and then the shared ones."
  (setv store cases.store
        [rows classes weights] #(cases.rows cases.classes cases.weights)
        arity test.arity
        width (len cases.tally)
        ;; One more than there are branches: the last is for the cases to share.
        own (np.zeros (+ arity 1) np.int64)
        tallies (np.zeros (* (+ arity 1) width)))
  (assign-branches store test rows classes weights own tallies)
  (setv shares (branch-shares tallies arity least-share)
        starts (np.zeros (+ arity 1) np.int64))
  (for [branch (range arity)]
    (setv (get starts (+ branch 1))
          (+ (get starts branch) (get own branch) (if (get shares branch) (get own arity) 0))))
  (setv total (get starts arity)
        sharers (lfor branch (range arity) :if (get shares branch) branch)
        [new-rows new-classes new-weights] #((np.empty total np.uint32) (np.empty total np.uint32) (np.empty total))
        moves store.moves)
  (for [place (range (len rows))]
    (setv branch (np.int64 (>> (get moves place) HALF))
          rank (np.int64 (& (get moves place) LOW)))
    (if (< branch arity)
      (let [slot (np.uint64 (+ (get starts branch) rank))]
        (setv (get new-rows slot) (get rows place)  (get new-classes slot) (get classes place)
              (get new-weights slot) (get weights place)))
      (for [sharer sharers]
        (let [slot (np.uint64 (+ (get starts sharer) (get own sharer) rank))
              weight (* (get weights place) (get shares sharer))]
          (setv (get new-rows slot) (get rows place)  (get new-classes slot) (get classes place)
                (get new-weights slot) weight)
          (+= (get tallies (+ (* sharer width) (get classes place))) weight)))))
  (setv turns (// (len cases.orders) (max 1 (len rows)))
        orders (divide-orders cases.orders turns moves own starts sharers))
  ;; Growth never comes back to a node, and pruning needs no order.
  (when turns
    (setv cases.orders (np.empty 0 np.uint64)))
  (lfor branch (range arity)
        :setv start (get starts branch)
        :setv end (get starts (+ branch 1))
        (make-columns store (cut tallies (* branch width) (* (+ branch 1) width))
                      (cut new-rows start end) (cut new-classes start end) (cut new-weights start end)
                      (piece orders (* start turns) (* end turns)))))

(defn [helper] #^ None assign-branches
  [#^ Any store #^ Test test #^ Any rows #^ Any classes #^ Any weights #^ Any own #^ Any tallies]
  "Count and tally each branch's own cases, and note in `moves` each case's branch and rank in it."
  (setv [codes lookup moves] #((get store.codes test.attribute) store.lookup store.moves)
        levels (levels-of store test.attribute)
        unknown (if (< test.unknown 0) test.arity test.unknown)
        width (// (len tallies) (len own))
        by-cut (is-cut test)
        above (if by-cut (bisect-right levels test.cut) 0))
  ;; `lookup` holds one more than a value's branch, and is left all 0.
  (for [place (range (len test.values))]
    (setv (get lookup (get test.values place)) (+ (get test.branches place) 1)))
  (for [place (range (len rows))]
    (setv code (get codes (get rows place))
          found (if by-cut (np.int64 (>= code above)) (- (np.int64 (get lookup code)) 1))
          branch (np.uint64 (cond (= code (len levels)) unknown  (< found 0) test.arity  True found))
          (get moves place) (| (<< branch HALF) (np.uint64 (get own branch))))
    (+= (get own branch) 1)
    (+= (get tallies (+ (* branch (np.uint64 width)) (get classes place))) (get weights place)))
  (for [value test.values]
    (setv (get lookup value) 0)))

(defn [helper] #^ Any branch-shares [#^ Any tallies #^ int arity #^ float least-share]
  (setv width (// (len tallies) (+ arity 1))
        shares (np.zeros arity)
        known 0.0)
  (for [branch (range arity)]
    (setv (get shares branch) (sum (cut tallies (* branch width) (* (+ branch 1) width))))
    (+= known (get shares branch)))
  (for [branch (range arity)]
    (setv share (if known (/ (get shares branch) known) (/ 1 arity))
          (get shares branch) (if (> share least-share) share 0.0)))
  shares)

(defn [helper] #^ Any divide-orders [#^ Any orders #^ int turns #^ Any moves #^ Any own #^ Any starts #^ Any sharers]
  "The parts' orders, end to end."
  (setv arity (- (len own) 1)
        divided (np.empty (* turns (get starts arity)) np.uint64)
        cursors (np.empty arity np.uint64)
        size (// (len orders) (max 1 turns)))
  (for [turn (range turns)]
    (for [branch (range arity)]
      (setv (get cursors branch)
            (+ (* turns (get starts branch)) (* turn (- (get starts (+ branch 1)) (get starts branch))))))
    (for [entry (cut orders (* turn size) (* (+ turn 1) size))]
      (setv move (get moves (& entry LOW))
            taken (>> move HALF)
            moved (| (& entry (bnot LOW)) (& move LOW)))
      (if (< taken (np.uint64 arity))
        (do (setv (get divided (get cursors taken)) moved)
            (+= (get cursors taken) ONE))
        (for [sharer sharers]
          (setv (get divided (get cursors sharer)) (+ moved (np.uint64 (get own sharer))))
          (+= (get cursors sharer) ONE)))))
  divided)

(defn [helper] #^ Any piece [#^ Any whole #^ int start #^ int end]
  "A small piece of a large array is copied, so that it does not keep the rest alive."
  (if (> (len whole) (max 4096 (* 2 (- end start)))) (.copy (cut whole start end)) (cut whole start end)))


((overload-method Record "table" :jit-options OPTIONS) (whatever-types table))
((overload-method Record "route" :jit-options OPTIONS) (whatever-types route))
((overload-attribute Record "domain" :inline "always") (fn [_cases] (fn [_cases] _cases.store.whole)))
((overload-attribute Record "path" :inline "always") (fn [_cases] (fn [_cases] 0)))
