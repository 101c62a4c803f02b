"A tree in flat sequences, as growth writes it. Children stand side by side, after their parent."

(eval-when-compile
  (require dtree.engine.macros [arity-of attribute-of bits-of cut-of fill-count first-child first-member high-of low-of
                                member-branch member-value surrogate-count unknown-of value-count]))
(import collections.abc [Callable]
        math [nan]
        typing [NamedTuple]
        dtree.engine.records [Domain Floats Ints Split Store no-split]
        dtree.model.node [SHARED side-of])

;; A node has this many whole numbers and this many floats. `macros` names them.
(setv WHOLES 8  REALS 4
      ;; A test has this many numbers before its surrogates, and a surrogate this many before its values.
      SHARING-HEAD 2  SURROGATE-HEAD 5)


(defclass Flat [NamedTuple]
  ;; By node: its split and its first child, and its summary.
  #^ Ints wholes
  #^ Floats reals
  #^ Floats summaries
  ;; What the splits point into.
  #^ Ints members)

(defn #^ Split split-at [#^ Flat tree #^ int node]
  (Split (attribute-of tree node) (arity-of tree node) (unknown-of tree node)
         (first-member tree node) (value-count tree node) (fill-count tree node) (surrogate-count tree node)
         (cut-of tree node) (low-of tree node) (high-of tree node) (bits-of tree node)))

(defn #^ None put-split [#^ Flat tree #^ int node #^ Split split #^ int start #^ int first]
  "Give `node` the `split`, with its members at `start` and its children from `first`."
  (setv (attribute-of tree node) split.attribute  (arity-of tree node) split.arity  (unknown-of tree node) split.unknown
        (first-member tree node) start  (value-count tree node) split.size  (fill-count tree node) split.fills
        (cut-of tree node) split.cut  (low-of tree node) split.low  (high-of tree node) split.high
        (surrogate-count tree node) split.surrogates  (bits-of tree node) split.bits  (first-child tree node) first))

(defn #^ None make-leaf [#^ Flat tree #^ int node]
  (put-split tree node (no-split -1) 0 0))

(defn #^ int member-count [#^ Split split]
  (+ (* 2 split.size) split.fills split.surrogates))

(defn #^ int branch-for [#^ float value #^ Split split #^ Ints members]
  "The branch that a known value takes, or -1."
  (when (= split.cut split.cut)
    (return (side-of value split.cut)))
  (setv low 0  high split.size)
  (while (< low high)
    (setv middle (>> (+ low high) 1))
    (if (< (member-value members split.start middle) value) (setv low (+ middle 1)) (setv high middle)))
  (if (and (< low split.size) (= (member-value members split.start low) value)) (int (member-branch members split.start low)) -1))

(defn #^ int likelier-side
  [#^ int row #^ Split split #^ Ints members #^ "Callable[[int, int, Domain, Store], float]" value-in #^ Domain domain #^ Store store]
  "The branch that the surrogates of `split` make the likelier for a `row`. Their numbers are the log odds of the second
  branch, and the branch of a row that answers none; then for each its attribute, the last rank of its first branch,
  the log factor of each branch, a size, and so many pairs of a value and its branch."
  (setv place (+ split.start (* 2 split.size) split.fills)
        end (+ place split.surrogates)
        [odds side] #((get members place) (get members (+ place 1))))
  (+= place SHARING-HEAD)
  (while (< place end)
    (setv other (surrogate-at members place domain)
          value (value-in other.attribute row domain store)
          branch (if (= value value) (branch-for value other members) -1))
    (when (>= branch 0)
      (+= odds (get members (+ place 2 branch)))
      (setv side (int (> odds 0))))
    (setv place (+ other.start (* 2 other.size))))
  (int side))

(defn #^ Split surrogate-at [#^ Ints members #^ int place #^ Domain domain]
  (setv attribute (get members place)
        size (get members (+ place 4))
        level (+ (get domain.starts attribute) (get members (+ place 1)))
        low (if size nan (get domain.levels level)))
  (Split :attribute attribute :arity 2 :unknown SHARED :start (+ place SURROGATE-HEAD) :size size :fills 0 :surrogates 0
         :cut low :low low :high (if size nan (get domain.levels (+ level 1))) :bits 0.0))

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
