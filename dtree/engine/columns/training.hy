"A training set as columns, on which the engine's functions run compiled."

(import array [array]
        collections.abc [Callable Sequence]
        itertools [accumulate pairwise takewhile]
        threading [get-ident]
        typing [Any]
        numpy :as np
        dtree.data.dataset [Column Dataset as-list]
        dtree.engine.columns [routing tables :as column-tables]
        dtree.engine.columns.blocks [Columns FEW block-of columns-of words]
        dtree.engine.columns.coding [SPAN distinct few-levels find-bins safe-step scatter sorted-levels transpose]
        dtree.engine.columns.compiler [instead-of kernel]
        dtree.engine.method [Method]
        dtree.engine.pruning [pessimistic]
        dtree.engine.records [BINNED CONTINUOUS Cases Criterion Floats Ints NOMINAL Parts Store]
        dtree.engine.splitters [by-weights]
        dtree.engine.training [ALIKE Training bin-ends]
        dtree.support.threads [in-threads thread-count])

(defn [(instead-of pessimistic.report)] #^ None report-nothing [#^ None _listener #^ Ints _path #^ object _found]
  "Only lists have listeners."
  None)

(setv ;; These have the substitutes for what the engine asks of cases, and register them as they are loaded.
      SUBSTITUTES [routing column-tables]
      ;; An attribute is counted only if its levels times the classes are at most this many, unless it has bins.
      MOST-COUNTS 16,384
      ;; So many counts may be kept for the nodes of the frontier.
      MOST-SHELVED 10,000,000
      ;; The cases that growth meets before it reports back: alone, and where threads wait for its subtrees.
      LONG-BATCH 4,000,000
      SHORT-BATCH 200,000
      ;; Whole weights below this add up exactly, however many rows there are.
      HEAVIEST-EXACT 1e6
      ;; Summaries as wide as this are kept as arrays.
      WIDE 5)


(defclass ColumnTraining [Training]
  (setv nothing (block-of [] [] [] []))

  (defn #^ None __init__ [self #^ Dataset data #^ Method method #^ "int | None" n-jobs]
    (setv self.threads (thread-count n-jobs (* (len data) (len data.attributes)))
          self.batch (if (= self.threads 1) LONG-BATCH (min (len data) SHORT-BATCH)))
    (.__init__ (super) data method))

  (defn #^ "tuple[Ints, Ints, Ints, Floats]" code [self]
    (setv data self.data
          size (len data)
          targets (np.asarray data.classes float)
          weights (if (is data.weights None) 1.0 (np.asarray data.weights float))
          kept (if (is data.weights None) (= targets targets) (& (= targets targets) (> weights 0)))
          rows (np.arange size :dtype np.int32)
          self.numbers None
          #^ "dict[int, list[Column]]" self.spaces {}
          self.cases #(rows targets weights))
    (when (not (.all kept))
      (setv self.numbers (.astype (np.where kept (- (np.cumsum kept) 1) -1) np.int32)
            self.cases #((get rows kept) (get targets kept) (get (np.broadcast-to weights size) kept))))
    ;; The rows of these that are never touched take no memory.
    (setv #^ Column self.bytes (np.empty #((len data.attributes) size) np.uint8)
          #^ Column self.ranks (np.empty #((len data.attributes) size) np.int32)
          self.values (lfor [attribute column] (zip data.attributes data.columns :strict True)
                            (if attribute.continuous (np.require column float ["C" "W"]) None))
          coded (dict (zip self.usable (in-threads self.code-column self.usable self.threads) :strict True))
          unused #(NOMINAL (np.empty 0) None)
          codings (lfor attribute (range (len data.attributes)) (.get coded attribute unused))
          levels (lfor [_ own _] codings own)
          orders (lfor [_ _ order] codings order)
          sizes (list (map len levels))
          #^ Column flat (np.concatenate [(np.empty 0) #* levels])
          starts (list (accumulate sizes :initial 0))
          self.levels (lfor [start end] (pairwise starts) (cut flat start end)))
    (.clear self.spaces)
    ;; Subtracting counts is exact where they are whole numbers at every node.
    (setv self.subtracts (and (not data.target.continuous)
                              (bool (and (np.all (= weights (np.floor weights))) (< (np.max weights) HEAVIEST-EXACT)))
                              (or (is-not self.method.unknowns.sharing by-weights) self.complete)))
    (.assemble self sizes (lfor attribute self.usable :if (is (get orders attribute) None) attribute)
               (lfor attribute self.usable :if (is-not (get orders attribute) None) attribute))
    (setv self.root (block-of #* self.cases (lfor order orders :if (is-not order None) order)))
    #((lfor [kind _ _] codings kind) sizes starts flat))

  (defn #^ "tuple[int, Column, Column]" code-column [self #^ int number]
    "Fill in an attribute's ranks. Give its kind, its levels and, unless it is counted, the root's order by it."
    (setv attribute (get self.data.attributes number)
          [values bytes] #((get self.values number) (get self.bytes number))
          declared (len attribute.known)
          most (or self.bins (min FEW (// MOST-COUNTS self.width))))
    (cond
      (and (not attribute.continuous) (<= declared most))
        (do (np.fmin (get self.data.columns number) declared :out bytes :casting "unsafe")
            #(NOMINAL (np.arange declared :dtype float) None))
      (and attribute.continuous (is-not (setx levels (few-levels values bytes most)) None))
        #(CONTINUOUS levels None)
      (and attribute.continuous self.bins) (.bin-column self values bytes)
      True (.sort-column self number most)))

  (defn #^ "list[Column]" space [self]
    "For an order and for sorting. Fresh memory is slow, so each thread's is used again."
    (.setdefault self.spaces (get-ident) (lfor kind [np.int32 np.int64] (np.empty (* 2 (len self.data)) kind))))

  (defn #^ "tuple[int, Column, None]" bin-column [self #^ Column values #^ Column ranks]
    (setv levels (distinct values (cut (.view (get (.space self) 1) float) (len values)))
          ends (np.array (bin-ends (len levels) (min self.bins (len levels))))
          starts (np.append (.take levels (np.append 0 (+ (cut ends -1) 1))) np.inf))
    ((kernel find-bins) values (len values) starts (len ends) (np.zeros (+ SPAN 2) np.int32) ranks)
    #((if (> (len levels) self.bins) BINNED CONTINUOUS) (.take levels ends) None))

  (defn #^ "tuple[int, Column, Column]" sort-column [self #^ int number #^ int most]
    (setv attribute (get self.data.attributes number)
          size (len self.data)
          [order space] (.space self)
          levels (.copy (sorted-levels (np.require (get self.data.columns number) float ["C" "W"]) order space)))
    (when (not attribute.continuous)
      (setv (cut order size) (.take (.astype (np.append levels (len attribute.known)) np.int32) (cut order size))
            levels (np.arange (len attribute.known) :dtype float)))
    (setv is-counted (<= (len levels) most))
    ((kernel scatter) order size (get (if is-counted self.bytes self.ranks) number))
    #((if attribute.continuous CONTINUOUS NOMINAL) levels (if is-counted None (.order-of-cases self order))))

  (defn #^ Column order-of-cases [self #^ Column order]
    "An `order` of the rows as one of the cases. Rows that are no cases still count among the levels."
    (when (is self.numbers None)
      (return (.copy order)))
    (setv [ranks rows] (.reshape order 2 -1)
          places (.take self.numbers rows))
    (np.concatenate [(get ranks (>= places 0)) (get places (>= places 0))]))

  (defn #^ Ints safe-steps [self #^ Ints _sizes]
    (lfor levels self.levels (safe-step levels self.method.limits.min-gap)))

  (defn #^ None assemble [self #^ Ints sizes #^ Ints counted #^ Ints ordered]
    "Put the counted attributes' ranks together, and the sorted ones', and make the store but for its work space."
    (setv places (np.full #(2 (len sizes)) -1 np.int32))
    (for [[row attributes ranks] [#(0 counted self.bytes) #(1 ordered self.ranks)]
          [number attribute] (enumerate attributes)]
      (setv (get places #(row attribute)) number)
      (when (!= number attribute)
        (setv (get ranks number) (get ranks attribute))))
    (setv by-row (np.empty (* (len counted) (len self.data)) np.uint8))
    ((kernel transpose) (.ravel self.bytes) (len counted) (len self.data) by-row)
    (setv self.most-values (max (gfor attribute self.data.attributes (len attribute.known)) :default 0)
          #^ Store self.store
            (dict :counted (get places 0) :sorted (get places 1)
                  :addresses (.ints self (lfor values self.values (if (is values None) 0 values.ctypes.data)))
                  :bytes (.ravel self.bytes) :row-bytes by-row :ranks (.ravel self.ranks) :stride (len counted)
                  :firsts (.ints self (list (accumulate (gfor number counted (+ (get sizes number) 1)) :initial 0))))))

  (defn #^ Store thread-store [self]
    (setv [floats ints] #(self.floats self.ints)
          entries (+ (* (+ FEW 1) self.width) 1)
          #^ Column entry-ranks (np.empty entries np.int32)
          #^ Column entry-places (np.arange entries :dtype np.int32)
          branches (+ self.most-values 5)
          cells (* (int (get self.store "firsts" -1)) self.width)
          shelves (if self.subtracts (max 2 (min (.bit-length (len self.data)) (// MOST-SHELVED (+ cells 1)))) 1))
    (Columns #** self.store :counts (floats (* shelves cells)) :shelves shelves
             :entry-ranks entry-ranks :entry-places entry-places
             :entry-targets (floats entries) :entry-weights (floats entries)
             :lookup (+ (ints branches) routing.UNLISTED) :taken (.places self) :moved (.places self)
             :owned (ints branches) :shares (floats branches) :cursors (ints (* 2 branches)) :sharers (ints branches)))

  (defn #^ Cases unsorted-root [self]
    (block-of #* self.cases []))

  (defn #^ Cases unsorted [self #^ Cases cases]
    (setv block (.copy (cut cases (words (.size-of self cases) 0)))
          (get block 1) 0)
    block)

  (defn #^ int size-of [self #^ Cases cases]
    (int (get cases 0)))

  (defn #^ Ints rows-of [self #^ Cases cases]
    (as-list (get (columns-of cases) 1 0)))

  (defn #^ Column floats [self #^ "int | Sequence[float]" contents]
    (if (isinstance contents int) (np.zeros contents) (np.array contents float)))

  (defn #^ Column ints [self #^ "int | Sequence[int]" contents]
    (if (isinstance contents int) (np.zeros contents np.int64) (np.array contents np.int64)))

  (defn #^ Column small-ints [self #^ int size]
    (np.empty size np.uint8))

  (defn #^ int different [self #^ Column numbers]
    (let [ascending (np.sort (.take numbers (get self.cases 0)))]
      (+ (int (np.count-nonzero (np.diff ascending))) 1)))

  (defn #^ Column places [self]
    (np.empty (len self.data) np.int32))

  (defn #^ Column records [self #^ Column flat #^ int width #^ Ints order]
    (setv taken (.take (.reshape flat -1 width) order 0))
    (if (< width WIDE)
      (.tolist taken)
      ;; Making an object of each of many numbers would take longer than finding them did.
      (let [numbers (array "d" (.tobytes taken))]
        (lfor start (range 0 (len numbers) width) (cut numbers start (+ start width))))))

  (defn #^ Ints greatest [self #^ Column numbers #^ "int | None" most #^ float least]
    (setv places (np.flatnonzero (>= numbers least))
          rounded (np.rint (/ (get numbers places) ALIKE)))
    (when (and most (< most (len places)))
      (setv bound (get (np.partition rounded (- most)) (- most))
            places (np.concatenate [(get places (> rounded bound)) (get places (= rounded bound))])))
    (sorted (.tolist (cut places most))))

  (defn #^ Any run [self #^ "Callable[..., Any]" function #^ object #* arguments]
    (let [rules (tuple (takewhile (fn [argument] (isinstance argument #(Parts Criterion))) arguments))]
      ((kernel function #* rules) #* (cut arguments (len rules) None)))))
