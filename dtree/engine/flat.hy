"A tree in flat sequences, as growth writes it. Children stand side by side, after their parent."

(require dtree.engine.macros [arity-of attribute-of cut-of fill-count first-child first-member high-of low-of
                              unknown-of value-count])
(import typing [NamedTuple]
        dtree.engine.records [Floats Ints Split no-split])

;; A node has this many whole numbers and this many floats. `macros` names them.
(setv WHOLES 7  REALS 3)


(defclass Flat [NamedTuple]
  ;; By node: its split and its first child, and its summary.
  #^ Ints wholes
  #^ Floats reals
  #^ Floats summaries
  ;; What the splits point into.
  #^ Ints members)

(defn #^ Split split-at [#^ Flat tree #^ int node]
  (Split (attribute-of tree node) (arity-of tree node) (unknown-of tree node)
         (first-member tree node) (value-count tree node) (fill-count tree node)
         (cut-of tree node) (low-of tree node) (high-of tree node)))

(defn #^ None put-split [#^ Flat tree #^ int node #^ Split split #^ int start #^ int first]
  "Give `node` the `split`, with its members at `start` and its children from `first`."
  (setv (attribute-of tree node) split.attribute  (arity-of tree node) split.arity  (unknown-of tree node) split.unknown
        (first-member tree node) start  (value-count tree node) split.size  (fill-count tree node) split.fills
        (cut-of tree node) split.cut  (low-of tree node) split.low  (high-of tree node) split.high
        (first-child tree node) first))

(defn #^ None make-leaf [#^ Flat tree #^ int node]
  (put-split tree node (no-split -1) 0 0))

(defn #^ int member-count [#^ Split split]
  (+ (* 2 split.size) split.fills))

(defn #^ None graft [#^ Flat tree #^ int node #^ int end #^ int members #^ Flat branch #^ int size]
  "Put the tests of `branch`, a tree of `size` nodes, at `node` and from `end` on. Its members go at `members`."
  (for [source (range size)]
    (setv split (split-at branch source))
    (put-split tree (if source (+ end source -1) node) split (+ members split.start)
               (+ end (first-child branch source) -1))))

(defn #^ int breadth-first [#^ Flat tree #^ Ints order]
  "Put in `order` the nodes that the root leads to, and give their number."
  (setv (get order 0) 0  done 0  size 1)
  (while (< done size)
    (setv node (get order done))
    (for [branch (range (arity-of tree node))]
      (setv (get order (+ size branch)) (+ (first-child tree node) branch)))
    (+= size (arity-of tree node))
    (+= done 1))
  size)
