"The records that the engine's parts hand one another.

Growth is written once, and runs either as Python on lists or compiled on columns. So it keeps to
what both can do: records, loops, and flat sequences that are only indexed. Compiled, such a
sequence is a bare pointer, which is why a size goes with it. It has no comprehensions or inner
functions either: beside those, Numba drops writes through a pointer as unused.

Attributes, nominal values and classes are known by their positions. A value's rank is its
position among its attribute's levels: the distinct values, ascending. Unknown ranks last."

(import collections.abc [Callable]
        enum [IntEnum]
        math [inf nan]
        typing [Any NamedTuple TypeAlias]
        dtree.model.node [SHARED TIE])

(setv #^ TypeAlias Floats "list[float]"
      #^ TypeAlias Ints "list[int]"
      ;; The weighted examples at a node, and the training set, as a representation holds them.
      #^ TypeAlias Cases Any
      #^ TypeAlias Store Any)


(defclass Stop [IntEnum]
  "Why a node is a leaf, whatever its tests would score."
  (setv NO 0  EMPTY 1  PURE 2  LIGHT 3  DEEP 4  SPENT 5  ALIKE 6))

(defclass Mark [IntEnum]
  "What the tests above a node may have done with an attribute: used it up, shared its unknowns, given them a side,
  or found that its tests are FREE."
  (setv USED 0  SHARED 1  SIDED 2  EXACT 3))

(defclass Obstacle [IntEnum]
  "Why an attribute offers no test."
  (setv NONE 0  ALL-UNKNOWN 1  ONE-VALUE 2  THIN 3  NO-GAIN 4))

(setv NOMINAL 0  CONTINUOUS 1
      ;; Continuous, with several values to a level. The level is the greatest of them.
      BINNED 2
      ;; As the bits of a test: it is known to hold, and costs nothing.
      FREE (- inf)
      ;; A sample knows a value by one of so many codes, the last for unknown. A grid has three tallies for each.
      CODES 256
      UNKNOWN-CODE (- CODES 1)
      GRID (* 3 CODES)
      ;; The assignment's impossibly small gain ratio.
      NEVER -1.0
      ;; Deeper than any tree. As the depth of a mark, it says that there is none.
      DEEPEST (** 2 30))


(defclass Domain [NamedTuple]
  "What every node knows of the whole training set."
  #^ int rows
  #^ int attributes
  ;; The length of a node's summary: the number of classes, or a few figures for a number.
  #^ int width
  ;; By attribute: its kind, its number of levels, where those start in `levels`,
  ;; and where its test's values go in the work space's `members`.
  #^ Ints kinds
  #^ Ints sizes
  #^ Ints starts
  #^ Ints offsets
  #^ Floats levels
  ;; By attribute: ranks this far apart are sure to have the least gap between their levels,
  ;; which need not be looked up.
  #^ Ints safe-steps
  ;; For drawing samples. By row: a number that is as good as random, but goes by its values alone.
  ;; And the weight of the rows, for each different one.
  #^ Ints stamps
  #^ float repeats)

(defclass Work [NamedTuple]
  "One thread's work space."
  ;; Tallies: of the node, of an attribute's known and unknown values, and of a test's sides.
  #^ Floats tally
  #^ Floats known
  #^ Floats unknown
  #^ Floats left
  #^ Floats right
  #^ Floats mixed
  #^ Floats means
  #^ Floats precisions
  ;; For a number: how many standard deviations the node's furthest target lies from its mean.
  #^ Floats furthest
  ;; The node's targets as the criterion tallies them, and each class's slot in a tally.
  #^ Floats targets
  #^ Ints slots
  ;; A table that has been sorted afresh.
  #^ Floats keys
  #^ Ints ranks
  #^ Ints places
  ;; For grouping: by value met, where its entries start, its place in an order and its tally; and the table in
  ;; that order.
  #^ Ints runs
  #^ Ints order
  #^ Floats shares
  #^ Floats grid
  #^ Ints grouped-ranks
  #^ Ints grouped-places
  ;; By attribute: its best test's gain and what being unknown gains, that test's values and branches,
  ;; the values that fill its unknowns, and its marks.
  #^ Floats gains
  #^ Floats unknown-gains
  #^ Ints members
  #^ Floats fills
  #^ Ints marks
  ;; A sample of the node's cases: their rows, targets and weights; by attribute and case, their codes; by code, a cell.
  #^ Ints sample-rows
  #^ Floats sample-targets
  #^ Floats sample-weights
  #^ Ints codes
  #^ Ints cells
  ;; In a thorough search, three numbers for each test of the last attribute: see `listed-low`.
  #^ Floats listed)

(defclass Table [NamedTuple]
  "One attribute at one node, as `size` entries in order of rank. The target and the weight of an entry
  stand at its place, and its value at `base` plus its rank. Cases that agree may share an entry."
  #^ int size
  #^ Ints ranks
  #^ Ints places
  #^ Floats targets
  #^ Floats weights
  #^ Floats values
  #^ int base)

(defclass Scored [NamedTuple]
  "What an attribute's tests are scored on, once its unknown values have been dealt with."
  #^ int attribute
  ;; The entries to divide, and how many there are with the unknown ones that follow them.
  #^ Table table
  #^ int entries
  ;; The weights of the work space's tallies `known` and `unknown`.
  #^ float known
  #^ float unknown
  ;; The impurity that the branches' own is taken from.
  #^ float before
  ;; How much of `unknown` a branch takes for each unit of its own weight.
  #^ float sharing
  ;; A weight that counts as one more branch in the split information, and whether it gets that branch.
  #^ float extra
  #^ bool branches
  ;; The score of having no known value, and how many values stand in `fills`.
  #^ float blank-score
  #^ int fills)

(defclass Split [NamedTuple]
  "A test, flat. Some `members` hold, from `start`, `size` pairs of a value and its branch,
  then for each of `fills` classes the branch of its unknown values, and then so many numbers for `surrogates`."
  #^ int attribute
  #^ int arity
  #^ int unknown
  #^ int start
  #^ int size
  #^ int fills
  #^ int surrogates
  ;; The threshold, and the neighbouring values that it falls between; NaN if nominal.
  #^ float cut
  #^ float low
  #^ float high
  ;; What it takes to name it among its attribute's tests, for a method that counts that; below 0, a credit.
  #^ float bits)

(defclass Candidate [NamedTuple]
  "An attribute's best test."
  #^ Split split
  #^ Obstacle obstacle
  #^ float score
  ;; For each unit of the node's weight, less `penalty`.
  #^ float gain
  #^ float penalty
  ;; How many of the attribute's tests this is the best of.
  #^ int tried
  #^ float split-information
  ;; For a test that was chosen for what lies below it: the attribute that it was tried with, or else -1;
  ;; and the bits that they promise to save.
  #^ int partner
  #^ float promise)

(defclass Cut [NamedTuple]
  "The cut after the entry at `step`, best of those `tried`. With none good enough, `step` is -1."
  #^ int step
  #^ int tried
  #^ float score
  #^ float gain
  #^ float left-weight)

(defn #^ Cut no-cut [#^ float floor]
  "What a search starts from, if it wants more than the score `floor`."
  (Cut :step -1 :tried 0 :score floor :gain 0.0 :left-weight 0.0))

(defn #^ Split no-split [#^ int attribute]
  (Split :attribute attribute :arity 0 :unknown SHARED :start 0 :size 0 :fills 0 :surrogates 0
         :cut nan :low nan :high nan :bits 0.0))

(defn #^ Candidate no-test [#^ int attribute #^ Obstacle obstacle #^ float score]
  (Candidate (no-split attribute) obstacle score :gain 0.0 :penalty 0.0 :tried 0 :split-information 0.0 :partner -1 :promise 0.0))

(defn #^ Candidate a-test [#^ Split split #^ float score #^ float gain #^ float penalty #^ int tried #^ float split-information]
  (Candidate split Obstacle.NONE score gain penalty tried split-information :partner -1 :promise 0.0))


(defclass Criterion [NamedTuple]
  "All that the engine knows of tallies. `criteria` describes each function."
  #^ "Callable[[Floats, Floats, int, Floats, int, int], None]" summarize
  #^ "Callable[[Floats, int, int], tuple[float, float]]" measure
  #^ "Callable[[Floats, int, int, Floats, int, Work], tuple[int, float]]" localize
  #^ "Callable[[Floats, int, float, float], None]" add
  #^ "Callable[[Floats, int, int], tuple[float, float]]" unpack
  #^ "Callable[[Floats, int, float, float], float]" impurity
  #^ "Callable[[Floats, Floats, float, float, float], float]" slope)

(defclass Limits [NamedTuple]
  "Where growth stops, and what counts as equal."
  (setv ;; Weights up to this count as nothing, and scores this close are tied.
        #^ float epsilon 0.0
        #^ float tie TIE
        ;; A node needs this weight to be split, and a branch this.
        #^ float min-weight 0.0
        #^ float min-leaf 0.0
        ;; A cut needs this gap between its neighbours.
        #^ float min-gap 0.0
        #^ int max-depth DEEPEST
        ;; A test must gain more than this, and score more than this.
        #^ float min-gain (- inf)
        #^ float min-score (/ NEVER 2)))

(defclass Setting [NamedTuple]
  "All that a thread needs to search a node, but the method's functions. `own` is for those alone to read."
  #^ Limits limits
  #^ Any own
  #^ Domain domain
  #^ Work work
  #^ Store store
  ;; The one attribute that may be tested, or -1 for any.
  #^ int only)

(defclass Search [NamedTuple]
  "A search for the best test of one node, whose tally has `width` slots and this `weight`."
  #^ Criterion criterion
  #^ Limits limits
  #^ Any own
  #^ Domain domain
  #^ Work work
  #^ Store store
  #^ int only
  ;; Whether to work out and keep even figures that cannot change the choice.
  #^ bool thorough
  #^ int depth
  ;; Where the store keeps this node's counts.
  #^ int shelf
  #^ int width
  #^ float weight
  ;; What a gain of 1 is in the target's own units.
  #^ float scale)

(defclass Parts [NamedTuple]
  "The rules of a method, each a function that can be swapped."
  ;; What becomes of unknown values.
  #^ "Callable[[Scored, Search], Scored]" unknowns
  ;; The splitters: an attribute's best test, given the gain of its best `rival` so far.
  #^ "Callable[[Cases, Scored, Parts, Search, float], Candidate]" nominal
  #^ "Callable[[Cases, Scored, Parts, Search, float], Candidate]" continuous
  ;; A test's score, from its gain and its split information.
  ;; And a cut's, from its gain, its weights and the gain that it needs.
  #^ "Callable[[float, float], float]" score
  #^ "Callable[[float, float, Scored, float], float]" side-score
  ;; The gain that a test must reach, given all the candidates.
  #^ "Callable[[list[Candidate], Search], float]" bar
  ;; The test that the node takes, given the place of the best score, or -1.
  #^ "Callable[[Cases, list[Candidate], int, Search], Candidate]" review
  ;; Last touches to it: any change, where its cut falls, which values get a branch, and how unknown ones are shared.
  #^ "Callable[[Cases, Candidate, Search], Candidate]" refine
  #^ "Callable[[Split, Domain], float]" threshold
  #^ "Callable[[Split, Domain, Ints], Split]" branches
  #^ "Callable[[Cases, Split, Search], Split]" sharing)
