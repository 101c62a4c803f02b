"From a data set to the columns at the root."

(import typing [Any NamedTuple]
        numba.experimental.structref [new]
        numpy :as np
        dtree.data.dataset [Dataset]
        dtree.fast.columns [FEW HALF UNLISTED make-columns]
        dtree.fast.compiler [kernel]
        dtree.fast.records [STORE view]
        dtree.fast.threads [in-threads]
        dtree.learner.domain [Domain domain-of])


(defclass Root [NamedTuple]
  "Compiled code's cases, with what Python needs to know of them."
  #^ Any columns
  #^ Any tally
  #^ Domain domain
  ;; What `columns` has views of.
  #^ Any kept)

(defn #^ Root root-of [#^ Dataset data #^ (| int None) n-jobs]
  (setv codes (np.empty #((len data.attributes) (len data)) np.uint32)
        classes (np.asarray data.classes)
        kept (= classes classes)
        rows (.astype (np.flatnonzero kept) np.uint32)
        ;; A row's place among the cases. Rows with no class still count among the levels.
        places (np.where kept (- (np.cumsum kept) 1) -1)
        orders (np.empty #((len data.attributes) (len rows)) np.uint64))

  (defn #^ Any code-column [#^ int attribute]
    "Fill in one attribute's codes and, if it has many levels, its order. Give its levels."
    (setv column (np.asarray (get data.columns attribute))
          declared (get data.attributes attribute))
    (when (and (not declared.continuous) (<= (len declared.known) FEW))
      (np.fmin column (len declared.known) :out (get codes attribute) :casting "unsafe")
      (return (np.arange (len declared.known) :dtype float)))
    (setv values (np.fmin column np.inf :dtype float)
          levels (np.arange (if declared.continuous (len values) (len declared.known)) :dtype float))
    (cut levels (rank values (ascending values) declared.continuous places
                      levels (get codes attribute) (get orders attribute))))

  (setv levels (in-threads code-column (range (len data.attributes)) n-jobs codes.size)
        sizes (np.array (list (map len levels)) np.int64)
        many (np.flatnonzero (> sizes FEW))
        turns (np.full (len sizes) -1)
        (get turns many) (np.arange (len many))
        listed (domain-of data [])
        #^ Any domain-sizes (np.array listed.sizes np.int64)
        #^ Any room (np.array listed.room)
        domain (._replace listed :sizes domain-sizes :room room)
        labels (.astype (get classes rows) np.uint32)
        weights (if (is data.weights None) (np.ones (len rows)) (get (np.asarray data.weights float) rows))
        tally (.astype (np.bincount labels weights domain.classes) float))
  (setv most (max 2 (.max sizes :initial 0))
        width domain.classes
        arrays #(codes (.astype codes np.uint8) (np.concatenate [[] #* levels]) (np.cumsum [0 #* sizes]) turns domain.sizes domain.room
                 (np.zeros (* (+ FEW 2) width)) (np.empty (* (+ most 1) width)) (np.empty most)
                 (np.empty width) (np.empty width) (np.empty width np.uint64)
                 (np.full (+ most 1) UNLISTED) (np.empty (len rows) np.uint64) (np.zeros #(4 (+ most 2)) np.int64)
                 (np.empty (+ most 2))
                 tally (| (<< (.astype labels np.uint64) HALF) rows) weights))
  (setv [columns store] (assemble #* arrays (.ravel (get orders many))))
  (Root columns tally domain #(store arrays)))

(defn #^ Any ascending [#^ Any values]
  "The rows in order of value. Small whole numbers sort several times faster as such."
  (with [(np.errstate :invalid "ignore")]
    (setv small (.astype values np.int16)))
  (if (np.array-equal small values) (np.argsort small :kind "stable") (np.argsort values)))

(defn [kernel] #^ int rank
  [#^ Any values #^ Any rows #^ bool continuous #^ Any places #^ Any levels #^ Any codes #^ Any order]
  "Code a column, in which infinity is unknown, and give its number of levels."
  (setv count (if continuous 0 (len levels))
        filled 0)
  (for [row rows]
    (setv value (get values row))
    (when (and continuous (< value np.inf) (or (= count 0) (!= value (get levels (- count 1)))))
      (setv (get levels count) value)
      (+= count 1))
    (setv code (cond (= value np.inf) count  continuous (- count 1)  True (int value))
          (get codes row) code)
    (when (>= (get places row) 0)
      (setv (get order filled) (| (<< (np.uint64 code) HALF) (np.uint64 (get places row))))
      (+= filled 1)))
  count)

(defn [kernel] #^ Any assemble
  [#^ Any codes #^ Any bytes #^ Any levels #^ Any starts #^ Any turns #^ Any sizes #^ Any room
   #^ Any counts #^ Any tallies #^ Any values #^ Any known #^ Any unknown #^ Any slots
   #^ Any lookup #^ Any moves #^ Any ledger #^ Any shares
   #^ Any tally #^ Any members #^ Any weights #^ Any orders]
  (setv store (new STORE)
        store.codes (view codes)  store.bytes (view bytes)
        store.levels (view levels)  store.starts (view starts)  store.turns (view turns)
        store.counts (view counts)  store.tallies (view tallies)  store.values (view values)
        store.known (view known)  store.unknown (view unknown)  store.slots (view slots)
        store.lookup (view lookup)  store.moves (view moves)  store.ledger (view ledger)  store.shares (view shares)
        store.whole (Domain (get codes.shape 1) (len tally) (view sizes) store (view room)))
  #((make-columns store (view tally) (view members) (view weights) weights orders 0) store))
