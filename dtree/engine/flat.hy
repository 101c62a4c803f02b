"A tree in flat sequences, as growth writes it. Children stand side by side, after their parent."

(import math [nan]
        typing [NamedTuple]
        dtree.engine.records [Floats Ints Split]
        dtree.model.node [SHARED])

;; A node has this many whole numbers, of which these two link the tree, and this many floats.
(setv WHOLES 7  ARITY 1  FIRST 6
      REALS 3)


(defclass Flat [NamedTuple]
  ;; By node: its split and its first child, and its summary.
  #^ Ints wholes
  #^ Floats reals
  #^ Floats summaries
  ;; What the splits point into.
  #^ Ints members)

(defn #^ int arity-of [#^ Flat tree #^ int node]
  (get tree.wholes (+ (* WHOLES node) ARITY)))

(defn #^ int first-child [#^ Flat tree #^ int node]
  (get tree.wholes (+ (* WHOLES node) FIRST)))

(defn #^ Split split-at [#^ Flat tree #^ int node]
  (setv [wholes reals] #(tree.wholes tree.reals)
        [w r] #((* WHOLES node) (* REALS node)))
  (Split (get wholes w) (get wholes (+ w 1)) (get wholes (+ w 2))
         (get wholes (+ w 3)) (get wholes (+ w 4)) (get wholes (+ w 5))
         (get reals r) (get reals (+ r 1)) (get reals (+ r 2))))

(defn #^ None put-split [#^ Flat tree #^ int node #^ Split split #^ int start #^ int first]
  "Give `node` the `split`, with its members at `start` and its children from `first`."
  (setv [wholes reals] #(tree.wholes tree.reals)
        [w r] #((* WHOLES node) (* REALS node))
        (get wholes w) split.attribute  (get wholes (+ w 1)) split.arity  (get wholes (+ w 2)) split.unknown
        (get wholes (+ w 3)) start  (get wholes (+ w 4)) split.size  (get wholes (+ w 5)) split.fills
        (get wholes (+ w FIRST)) first
        (get reals r) split.cut  (get reals (+ r 1)) split.low  (get reals (+ r 2)) split.high))

(defn #^ None make-leaf [#^ Flat tree #^ int node]
  (put-split tree node (Split -1 0 SHARED 0 0 0 nan nan nan) 0 0))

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
