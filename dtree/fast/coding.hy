"From a data set to the columns at the root."

(import typing [Any NamedTuple]
        numba.experimental.structref [new]
        numpy :as np
        dtree.data.dataset [Dataset]
        dtree.fast.columns [FEW HALF levels-of make-columns]
        dtree.fast.compiler [kernel]
        dtree.fast.records [STORE]
        dtree.fast.threads [in-threads]
        dtree.learner.domain [Domain domain-of])


(defclass Root [NamedTuple]
  "Compiled code's cases, with what Python needs to know of them."
  #^ Any columns
  #^ Any tally
  #^ Domain domain)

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
    (cut levels (rank values (np.argsort values) declared.continuous places
                      levels (get codes attribute) (get orders attribute))))

  (setv levels (in-threads code-column (range (len data.attributes)) n-jobs codes.size)
        sizes (np.array (list (map len levels)) np.int64)
        many (np.flatnonzero (> sizes FEW))
        turns (np.full (len sizes) -1)
        (get turns many) (np.arange (len many))
        domain (domain-of data [])
        domain (._replace domain :sizes (np.array domain.sizes np.int64) :room (np.array domain.room))
        labels (.astype (get classes rows) np.uint32)
        weights (if (is data.weights None) (np.ones (len rows)) (get (np.asarray data.weights float) rows))
        tally (np.bincount labels weights domain.classes))
  (Root (assemble codes (np.concatenate [[] #* levels]) (np.cumsum [0 #* sizes]) turns domain.sizes domain.room
                  (.astype tally float) rows labels weights (.ravel (get orders many)))
        tally domain))

(defn [kernel] #^ int rank
  [#^ Any values #^ Any ascending #^ bool continuous #^ Any places #^ Any levels #^ Any codes #^ Any order]
  "Code a column, in which infinity is unknown, and give its number of levels."
  (setv count (if continuous 0 (len levels))
        filled 0)
  (for [row ascending]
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
  [#^ Any codes #^ Any levels #^ Any starts #^ Any turns #^ Any sizes #^ Any room
   #^ Any tally #^ Any rows #^ Any classes #^ Any weights #^ Any orders]
  (setv store (new STORE)
        store.codes codes  store.levels levels  store.starts starts  store.turns turns
        width (len tally)
        most 0)
  (for [attribute (range (len sizes))]
    (setv most (max most (len (levels-of store attribute)))))
  (setv store.whole (Domain (get codes.shape 1) width sizes
                            (lfor attribute (range (len sizes)) (levels-of store attribute)) room)
        store.counts (np.zeros (* (+ FEW 1) width))
        store.values (np.empty most)  store.tallies (np.empty (* most width))
        store.known (np.empty width)  store.unknown (np.empty width)
        store.lookup (np.zeros (+ most 1) np.uint32)  store.moves (np.empty (len rows) np.uint64))
  (make-columns store tally rows classes weights orders))
