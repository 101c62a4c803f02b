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
        dtree.engine.columns.compiler [instead-of pointer]
        dtree.engine.lists [size-of targets-of weights-of]
        dtree.engine.records [Cases Domain Floats Ints])

;; The most levels that are counted: with unknown, their ranks fit in a byte.
(setv FEW 255
      ;; A block starts with so many words, of so many bytes.
      HEADER 2
      WORD 8)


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
  ;; For how many nodes `counts` has space.
  #^ int shelves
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


(defn #^ int words [#^ int size #^ int sorted]
  "The length of a block: its header, two columns of whole words, and the rest of half words."
  (+ HEADER (* 2 (+ size 1)) (// (+ (* (+ (* 2 sorted) 1) (+ size 1)) 1) 2)))

(defn #^ Cases new-block [#^ int size #^ int sorted]
  (setv block (np.empty (words size sorted) np.uint64)
        header (pointer (address block) np.int64 HEADER)
        (get header 0) size
        (get header 1) sorted)
  block)

(defn #^ int address [#^ Cases cases]
  (int (np.int64 cases.ctypes.data)))

(defn [(instead-of size-of)] #^ int block-size [#^ Cases cases]
  (int (get (pointer (address cases) np.int64 HEADER) 0)))

(defn #^ int sorted-of [#^ Cases cases]
  (int (get (pointer (address cases) np.int64 HEADER) 1)))

(defn #^ int length-of [#^ Cases cases]
  "That of each of a block's columns."
  (+ (size-of cases) 1))

(defn [(instead-of targets-of)] #^ Floats block-targets [#^ Cases cases]
  (pointer (+ (address cases) (* WORD HEADER)) np.float64 (length-of cases)))

(defn [(instead-of weights-of)] #^ Floats block-weights [#^ Cases cases]
  (pointer (+ (address cases) (* WORD (+ HEADER (length-of cases)))) np.float64 (length-of cases)))

(defn #^ int column-at [#^ Cases cases #^ int number]
  "The address of a column of whole numbers: 0 for the rows, then the ranks and the places of each order."
  (+ (address cases) (* WORD HEADER) (* (// WORD 2) (+ 4 number) (length-of cases))))

(defn #^ Ints column [#^ Cases cases #^ int number]
  (pointer (column-at cases number) np.int32 (length-of cases)))

(defn #^ Floats values-of [#^ int attribute #^ Domain domain #^ Columns store]
  "A continuous attribute's very values, by row."
  (pointer (get store.addresses attribute) np.float64 domain.rows))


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
