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
  (setv domain (domain-of data [])
        classes (np.asarray data.classes)
        kept (= classes classes)
        rows (.astype (np.flatnonzero kept) np.uint64)
        labels (.astype (get classes rows) np.uint64)
        weights (if (is data.weights None) (np.ones (len rows)) (get (np.asarray data.weights float) rows))
        tally (.astype (np.bincount (.astype labels int) weights domain.classes) float)
        ;; Rows with no class are no cases, but their values still count among the levels.
        [codes levels lengths turns orders] (coded data (np.where kept (- (np.cumsum kept) 1) -1) n-jobs)
        #^ Any room (np.array domain.room)
        arrays #(codes (.astype codes np.uint8) levels lengths turns (np.array domain.sizes np.int64) room
                 #* (work-space (max 2 (.max lengths :initial 0)) domain.classes (len rows))
                 tally (| (<< labels HALF) rows) weights)
        [columns store] (assemble #* arrays orders))
  (Root columns tally (._replace domain :room room) #(store arrays)))

(defn #^ (get tuple #(Any ...)) coded [#^ Dataset data #^ Any places #^ (| int None) n-jobs]
  "The store's codes, levels, lengths and turns, and the root's orders. `places` has each row's among the cases."
  ;; Much of `levels` and `orders` is never touched, and so takes no memory.
  (setv width (len data.attributes)
        codes (np.empty #(width (len data)) np.uint32)
        levels (np.empty #(width (max [(len data) #* (gfor attribute data.attributes (len attribute.known))])))
        orders (np.empty #(width (+ (.max places :initial -1) 1)) np.uint64))

  (defn #^ int code-column [#^ int attribute]
    "Fill in one attribute's rows of those, and give its number of levels."
    (setv column (np.asarray (get data.columns attribute))
          continuous (. data attributes [attribute] continuous)
          size (len (. data attributes [attribute] known))
          (get levels #(attribute (slice size))) (np.arange size))
    (when (and (not continuous) (<= size FEW))
      (np.fmin column size :out (get codes attribute) :casting "unsafe")
      (return size))
    (setv values (np.fmin column np.inf :dtype float))
    (int (rank values (ascending values) continuous size places
               (get levels attribute) (get codes attribute) (get orders attribute))))

  (setv lengths (np.array (in-threads code-column (range width) n-jobs codes.size) np.int64)
        many (np.flatnonzero (> lengths FEW))
        turns (np.full width -1))
  (for [[turn attribute] (enumerate many)]
    (setv (get turns attribute) turn  (get orders turn) (get orders attribute)))
  #(codes levels lengths turns (.ravel (cut orders (len many)))))

(defn #^ (get tuple #(Any ...)) work-space [#^ int levels #^ int classes #^ int cases]
  "The store's arrays from `seen` to `shares`, for attributes of at most so many `levels`."
  #((np.zeros (+ FEW 1) np.uint8) (np.zeros (* (+ FEW 2) classes)) (np.empty (* (+ levels 1) classes)) (np.empty levels)
    (np.empty classes) (np.empty classes) (np.empty classes np.uint64)
    (np.full (+ levels 1) UNLISTED) (np.empty cases np.uint64) (np.zeros #(4 (+ levels 2)) np.int64)
    (np.empty (+ levels 2))))

(defn #^ Any ascending [#^ Any values]
  "The rows in order of value. Small whole numbers sort several times faster as such."
  (with [(np.errstate :invalid "ignore")]
    (setv small (.astype values np.int16)))
  (if (np.array-equal small values) (np.argsort small :kind "stable") (np.argsort values)))

(defn [kernel] #^ int rank
  [#^ Any values #^ Any rows #^ bool continuous #^ int size #^ Any places
   #^ Any levels #^ Any codes #^ Any order]
  "Code a column, in which infinity is unknown, and give its number of levels."
  (setv count size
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
  [#^ Any codes #^ Any bytes #^ Any levels #^ Any lengths #^ Any turns #^ Any sizes #^ Any room
   #^ Any seen #^ Any counts #^ Any tallies #^ Any values #^ Any known #^ Any unknown #^ Any slots
   #^ Any lookup #^ Any moves #^ Any ledger #^ Any shares
   #^ Any tally #^ Any members #^ Any weights #^ Any orders]
  (setv store (new STORE)
        store.codes (view codes)  store.bytes (view bytes)
        store.levels (view levels)  store.lengths (view lengths)  store.turns (view turns)
        store.seen (view seen)
        store.counts (view counts)  store.tallies (view tallies)  store.values (view values)
        store.known (view known)  store.unknown (view unknown)  store.slots (view slots)
        store.lookup (view lookup)  store.moves (view moves)  store.ledger (view ledger)  store.shares (view shares)
        store.whole (Domain (get codes.shape 1) (len tally) (view sizes) store (view room)))
  #((make-columns store (view tally) (view members) (view weights) weights orders 0) store))
