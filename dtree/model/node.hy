"Trees. A node holds a tally, a test and a child for each of the test's branches.

Attributes, nominal values and classes are all known here by their positions.
A tally is a list of weights: one for each class or, where a number is predicted, one in all."

(import bisect [bisect-right]
        collections.abc [Callable Iterator Sequence]
        dataclasses [dataclass]
        math [inf isnan nan]
        operator [mul]
        re
        sys
        typing [Any NamedTuple TypeAlias])

(setv #^ TypeAlias Tally "Sequence[float]"
      ;; Scores this close are tied, as are classes whose shares are.
      TIE 1e-9
      ;; What a value gets in place of a branch.
      SHARED -1
      NO-BRANCH -2
      ;; No number is above this cut, so it asks only whether a value is known.
      ANY-NUMBER sys.float-info.max)


(defclass Test [NamedTuple]
  "A question about one attribute, with `arity` answers."
  #^ int attribute
  #^ int arity
  ;; A continuous value takes branch 0 up to `cut`, and branch 1 above it. NaN if nominal.
  #^ float cut
  ;; The nominal values that have a branch, ascending, and the branch of each.
  #^ "list[int]" values
  #^ "list[int]" branches
  ;; The branch of unknown values, or SHARED among all.
  #^ int unknown
  ;; Where unknown values were filled in: the branch that training gave them, by class.
  ;; Then `unknown` is the commonest value's branch, and outlines do not mention it.
  (setv #^ "tuple[int, ...]" fills #()
        ;; The branch of any other nominal value; SHARED, as one lost at random is; or NO-BRANCH, for the node to answer.
        #^ int unseen NO-BRANCH
        ;; For a row that is shared between two branches: the odds of the second, before its `surrogates` are asked.
        ;; With no odds, the shares are the children's weights.
        #^ "float | None" odds None
        #^ "tuple[Surrogate, ...]" surrogates #()))

(defclass Surrogate [NamedTuple]
  "A two-way test of another attribute. The branch that a row takes there multiplies the odds by one of the `factors`.
  An unknown value, or one that it does not list, leaves them as they are."
  #^ Test test
  #^ "tuple[float, float]" factors)

(defclass [(dataclass :slots True :eq False :repr False)] Node []
  "A leaf if it has no children. An empty leaf answers as its parent would."
  #^ Tally tally
  #^ Test test
  #^ "list[Node]" children
  ;; What the node predicts: each class's probability, or a number's mean alone. None for the tally's own shares.
  (setv #^ "Sequence[float] | None" estimate None)
  ;; A number's standard deviation here.
  (setv #^ float spread 0.0)

  (defn [property] #^ float weight [self]
    (sum self.tally)))

;; The way to a node: each test above it, and the branch taken there.
(setv #^ TypeAlias Path "tuple[tuple[Test, int], ...]"
      NO-TEST (Test -1 0 nan [] [] SHARED))


(defn #^ Node leaf [#^ Tally tally]
  (Node tally NO-TEST []))

(defn #^ None cut-back [#^ Node node]
  "Make `node` a leaf."
  (setv node.test NO-TEST  node.children []))

(defn #^ Test cut-test [#^ int attribute #^ float threshold #^ int unknown]
  (Test attribute (max 2 (+ unknown 1)) threshold [] [] unknown))

(defn #^ Test value-test [#^ int attribute #^ "list[int]" values #^ bool with-unknown]
  "A test with a branch for each of `values`, and perhaps a last one for unknowns."
  (let [size (len values)]
    (Test attribute (+ size with-unknown) nan values (list (range size)) (if with-unknown size SHARED))))

(defn #^ bool is-cut [#^ Test test]
  (not (isnan test.cut)))

(defn #^ int side-of [#^ float value #^ float threshold]
  "The branch that a known continuous value takes."
  (int (> value threshold)))

(defn #^ int branch-of [#^ Test test #^ float value]
  "The branch that `value` takes: its number, SHARED or NO-BRANCH."
  (cond
    (isnan value) test.unknown
    (is-cut test) (side-of value test.cut)
    True (let [place (- (bisect-right test.values value) 1)]
           (if (and (>= place 0) (= (get test.values place) value))
             (get test.branches place)
             test.unseen))))

(defn #^ "list[list[int]]" groups [#^ Test test]
  "The nominal values of each branch."
  (setv #^ "list[list[int]]" members (lfor _ (range test.arity) []))
  (for [[value branch] (zip test.values test.branches :strict True)]
    (.append (get members branch) value))
  members)

(defn #^ "list[int]" tie-order [#^ "Sequence[object]" classes #^ str rule]
  "The positions of `classes`, in the order in which `rule` prefers them. Names that are numbers go by size."
  (defn #^ "tuple[float, str]" size [#^ int place]
    (let [name (str (get classes place))]
      #((if (re.fullmatch r"-?\d+(\.\d*)?" name) (float name) inf) name)))
  (let [places (list (range (len classes)))]
    (if (in rule ["least" "greatest"]) (sorted places :key size :reverse (= rule "greatest")) places)))

(defn #^ float tie-margin [#^ float total #^ float epsilon]
  "Classes are tied within `epsilon` or, if that is 0, within a share TIE of their `total`."
  (or epsilon (* TIE total)))

(defn #^ "list[int]" tied-classes [#^ Tally tally #^ "Sequence[int]" order #^ float epsilon #^ "Sequence[float]" [costs #()]]
  "The heaviest classes, in `order`; with `costs`, those of least expected cost."
  (setv worth (if costs (list (map mul tally costs)) tally)
        least (- (max worth) (tie-margin (sum worth) epsilon)))
  (lfor label order  :if (>= (get worth label) least)  label))

(defn #^ int untie [#^ Any place #^ "Callable[[Any], list[int]]" tied-at #^ "str | None" rule]
  "The first of the classes that are `tied-at` a `place`. By the rule \"parent\", the places above it narrow them first."
  (setv tied (tied-at place))
  (while (and (= rule "parent") (> (len tied) 1) (setx place place.parent))
    (setv tied (or (lfor label (tied-at place) :if (in label tied) label) tied)))
  (get tied 0))

(defn #^ "list[float]" distribution [#^ Node node]
  "What `node` predicts: each class's probability, or a number's mean alone."
  (let [total node.weight]
    (if (is node.estimate None) (lfor weight node.tally (/ weight total)) (list node.estimate))))

(defn #^ "Iterator[Node]" nodes [#^ Node root]
  "Every node of a tree, parents first."
  (setv stack [root])
  (while stack
    (setv node (.pop stack))
    (yield node)
    (.extend stack (reversed node.children))))

(defn #^ Node unflatten [#^ "list[tuple[Tally, Test]]" flat]
  "The tree whose nodes, parents first, have these tallies and tests."
  (setv #^ "list[Node]" built [])
  (for [[tally test] (reversed flat)]
    (.append built (Node tally test (lfor _ (range test.arity) (.pop built)))))
  (setv [root] built)
  root)
