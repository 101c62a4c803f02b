"The parts that a test makes of columns.

In each part, the cases that took its branch come first, and then the shared ones."

(import bisect [bisect-right]
        typing [Any]
        numpy :as np
        dtree.fast.columns [HALF LOW UNLISTED levels-of make-columns]
        dtree.fast.compiler [helper]
        dtree.fast.records [view]
        dtree.model.node [Test is-cut])

;; The rows of the store's ledger. By branch: how many cases take it, with one more entry for those
;; to be shared; where its part starts; and where its next case goes. Then the branches that share.
(setv OWN 0  START 1  NEXT 2  SHARERS 3)


(defn #^ Any route [#^ Any cases #^ Test test #^ float least-share]
  (setv store cases.store
        arity test.arity
        width (len cases.tally)
        [own starts] #((get store.ledger OWN) (get store.ledger START))
        sharers (apportion store test cases.members cases.weights least-share)
        total (get starts arity)
        memory (np.empty (+ (* arity width) total total))
        tallies (cut (view memory) (* arity width))
        weights (cut (view memory) (* arity width) (+ (* arity width) total))
        members (.view (cut (view memory) (+ (* arity width) total) None) np.uint64))
  (deal cases.members cases.weights store.moves own starts sharers store.shares arity members weights tallies)
  (setv turns (// (len cases.orders) (max 1 (len cases.members)))
        orders cases.order-memory)
  (when turns
    (setv orders (np.empty (* turns total) np.uint64))
    (deal-orders cases.orders turns store.moves own starts sharers (cut (get store.ledger NEXT) arity) (view orders))
    ;; Growth never comes back to a node, and pruning needs no order.
    (setv cases.order-memory (np.empty 0 np.uint64)
          cases.orders (view cases.order-memory)))
  (lfor branch (range arity)
        :setv start (get starts branch)
        :setv end (get starts (+ branch 1))
        (make-columns store (cut tallies (* branch width) (* (+ branch 1) width))
                      (cut members start end) (cut weights start end) memory
                      (if turns (piece orders (* start turns) (* end turns)) orders)
                      (+ cases.sharings (> (get own arity) 0)))))

(defn [helper] #^ Any apportion [#^ Any store #^ Test test #^ Any members #^ Any weights #^ float least-share]
  "Note in `moves` each case's branch and its rank there, fill in the ledger, and give the branches that share."
  (setv [codes lookup moves shares] #((get store.codes test.attribute) store.lookup store.moves store.shares)
        [own starts sharers] #((get store.ledger OWN) (get store.ledger START) (get store.ledger SHARERS))
        levels (levels-of store test.attribute)
        bytes (get store.bytes test.attribute)
        few (< (get store.turns test.attribute) 0)
        arity test.arity
        unknown (if (< test.unknown 0) arity test.unknown)
        by-cut (is-cut test)
        above (if by-cut (bisect-right levels test.cut) 0))
  (for [branch (range (+ arity 1))]
    (setv (get own branch) 0  (get shares branch) 0.0))
  (setv (get lookup (len levels)) unknown)
  (for [place (range (len test.values))]
    (setv (get lookup (get test.values place)) (get test.branches place)))
  (for [place (range (len members))]
    (setv row (& (get members place) LOW)
          code (if few (np.uint32 (get bytes row)) (get codes row))
          taken (np.uint64 (if by-cut
                             (+ (>= code above) (* (= code (len levels)) (- unknown 1)))
                             (min arity (get lookup code))))
          (get moves place) (| (<< taken HALF) (np.uint64 (get own taken))))
    (+= (get own taken) 1))
  (when (get own arity)
    (for [place (range (len members))]
      (+= (get shares (>> (get moves place) HALF)) (get weights place))))
  (setv (get lookup (len levels)) UNLISTED)
  (for [value test.values]
    (setv (get lookup value) UNLISTED))
  (setv known (sum (cut shares arity))
        count 0)
  (for [branch (range arity)]
    (setv (get shares branch) (if known (/ (get shares branch) known) (/ 1 arity))
          shared (> (get shares branch) least-share)
          (get starts (+ branch 1)) (+ (get starts branch) (get own branch) (* shared (get own arity)))
          (get sharers count) branch)
    (+= count shared))
  (cut sharers count))

(defn [helper] #^ None deal
  [#^ Any members #^ Any weights #^ Any moves #^ Any own #^ Any starts #^ Any sharers #^ Any shares #^ int arity
   #^ Any new-members #^ Any new-weights #^ Any tallies]
  "Put each case in its part, or a share of it in each part that shares, and tally the parts."
  (setv width (np.uint64 (// (len tallies) arity)))
  (for [cell (range (len tallies))]
    (setv (get tallies cell) 0.0))
  (defn #^ None put [#^ Any branch #^ Any rank #^ Any member #^ float weight]
    (setv slot (+ (np.uint64 (get starts branch)) rank)
          (get new-members slot) member
          (get new-weights slot) weight)
    (+= (get tallies (+ (* branch width) (>> member HALF))) weight))
  (for [place (range (len members))]
    (setv taken (>> (get moves place) HALF)
          rank (& (get moves place) LOW))
    (if (< taken (np.uint64 arity))
      (put taken rank (get members place) (get weights place))
      (for [sharer sharers]
        (put (np.uint64 sharer) (+ rank (np.uint64 (get own sharer))) (get members place)
             (* (get weights place) (get shares sharer)))))))

(defn [helper] #^ None deal-orders
  [#^ Any orders #^ int turns #^ Any moves #^ Any own #^ Any starts #^ Any sharers #^ Any cursors #^ Any dealt]
  "Put the parts' orders in `dealt`, end to end."
  (setv size (// (len orders) turns))
  (for [turn (range turns)]
    (for [branch (range (len cursors))]
      (setv (get cursors branch)
            (+ (* turns (get starts branch)) (* turn (- (get starts (+ branch 1)) (get starts branch))))))
    (for [entry (cut orders (* turn size) (* (+ turn 1) size))]
      (setv move (get moves (& entry LOW))
            taken (>> move HALF)
            moved (| (& entry (bnot LOW)) (& move LOW)))
      (if (< taken (np.uint64 (len cursors)))
        (do (setv (get dealt (np.uint64 (get cursors taken))) moved)
            (+= (get cursors taken) 1))
        (for [sharer sharers]
          (setv (get dealt (get cursors sharer)) (+ moved (np.uint64 (get own sharer))))
          (+= (get cursors sharer) 1))))))

(defn [helper] #^ Any piece [#^ Any whole #^ int start #^ int end]
  "A small piece of a large array is copied, so that it does not keep the rest alive."
  (if (> (len whole) (max 4096 (* 2 (- end start)))) (.copy (cut whole start end)) (cut whole start end)))
