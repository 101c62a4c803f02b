"Cases as columns. One node's are a block of memory, freed when nothing holds it:

    size, sorted      how many cases, and how many attributes they are sorted by
    targets, weights  a float for each case
    rows              each case's row in the store
    orders            for each sorted attribute, the cases' ranks, ascending, and then their places in the block

Each column has space for one more. A pointer into a block is good only while the block is held:
take it from an argument."

(import collections.abc [Sequence]
        typing [NamedTuple]
        numpy :as np
        dtree.data.dataset [Column]
        dtree.engine [lists]
        dtree.engine.columns.compiler [helper instead-of pointer]
        dtree.engine.records [Cases Floats Ints])

;; The most levels that are counted: with unknown, their ranks fit in a byte.
(setv FEW 255)


(defclass Columns [NamedTuple]
  "The training set, and one thread's space to count and route in."
  ;; By attribute: its place among the counted ones or the sorted ones, or else -1; and the address of its values.
  #^ Ints counted
  #^ Ints sorted
  #^ Ints addresses
  ;; The ranks of the counted attributes, by attribute and by row, and by row and attribute; and of the sorted ones.
  #^ Ints bytes
  #^ Ints row-bytes
  #^ Ints ranks
  ;; How many attributes are counted, and the first level of each, and of none, in `counts`.
  #^ int stride
  #^ Ints firsts
  #^ Floats counts
  ;; Whether counts are whole numbers at every node, so that subtracting them is exact.
  #^ bool subtracts
  ;; The table of a counted attribute.
  #^ Ints entry-ranks
  #^ Ints entry-places
  #^ Floats entry-targets
  #^ Floats entry-weights
  ;; For routing. By level: its branch. By case: its branch, and its place there.
  #^ Ints lookup
  #^ Ints taken
  #^ Ints moved
  ;; By branch: how many cases take it, its share of the rest, and where its next entry goes. Then the branches
  ;; that share.
  #^ Ints owned
  #^ Floats shares
  #^ Ints cursors
  #^ Ints sharers)


(defn [helper] #^ int words [#^ int size #^ int sorted]
  "The length of a block."
  (+ 3 (// (* (+ 5 (* 2 sorted)) (+ size 1)) 2)))

(defn [helper] #^ Cases new-block [#^ int size #^ int sorted]
  (setv block (np.empty (words size sorted) np.uint64)
        header (pointer (address block) np.int64)
        (get header 0) size
        (get header 1) sorted)
  block)

(defn [helper] #^ int address [#^ Cases cases]
  (int (np.int64 cases.ctypes.data)))

(defn [(instead-of lists.size-of)] #^ int size-of [#^ Cases cases]
  (int (get (pointer (address cases) np.int64) 0)))

(defn [helper] #^ int sorted-of [#^ Cases cases]
  (int (get (pointer (address cases) np.int64) 1)))

(defn [(instead-of lists.targets-of)] #^ Floats targets-of [#^ Cases cases]
  (pointer (+ (address cases) 16) np.float64))

(defn [(instead-of lists.weights-of)] #^ Floats weights-of [#^ Cases cases]
  (pointer (+ (address cases) 16 (* 8 (+ (lists.size-of cases) 1))) np.float64))

(defn [helper] #^ int column-at [#^ Cases cases #^ int number]
  "The address of a column of whole numbers: 0 for the rows, then the ranks and the places of each order."
  (+ (address cases) 16 (* (+ 16 (* 4 number)) (+ (lists.size-of cases) 1))))

(defn [helper] #^ Ints column [#^ Cases cases #^ int number]
  (pointer (column-at cases number) np.int32))


;;; From Python

(defn #^ Cases block-of [#^ Column rows #^ Column targets #^ Column weights #^ "Sequence[Column]" orders]
  (setv size (len rows)
        block (np.empty (words size (len orders)) np.uint64)
        (cut block 2) [size (len orders)]
        [floats wholes] (columns-of block)
        (get floats 0) targets
        (get floats 1) weights
        (get wholes 0) rows)
  (for [[number order] (enumerate orders)]
    (setv (cut wholes (+ (* 2 number) 1) (+ (* 2 number) 3)) (.reshape order 2 -1)))
  block)

(defn #^ "list[Column]" columns-of [#^ Cases block]
  "Views of a block's columns of floats, and of its columns of whole numbers."
  (setv [size orders] (.tolist (cut block 2)))
  (lfor [start kind count] [#(2 float 2) #((+ 4 (* 2 size)) np.int32 (+ (* 2 orders) 1))]
        (get (.reshape (cut (.view (cut block start None) kind) (* count (+ size 1))) count -1)
             #((slice None) (slice size)))))
