"The records that pass between `grow`, a method and a representation of cases."

(import collections.abc [Callable Sequence]
        enum [IntEnum]
        math [nan]
        typing [Any NamedTuple Protocol]
        dtree.learner.domain [Domain]
        dtree.model.node [Path SHARED Tally Test])


(defclass Table [NamedTuple]
  "One attribute at one node: the values met, ascending, and the tally of each.
  Columns leave out of these tallies the classes that the node does not have."
  #^ (get Sequence float) values
  #^ (get Sequence Tally) tallies
  #^ Tally known
  #^ Tally unknown
  ;; How many cases there are of each kind, whatever they weigh.
  #^ int known-cases
  #^ int unknown-cases)

(defclass Cases [Protocol]
  "The weighted examples at a node, as nested lists or as columns."
  #^ Domain domain
  #^ Tally tally
  #^ Path path
  ;; How many of the tests on that path had cases to share out.
  #^ int sharings

  (defn #^ Table table [self #^ int attribute]
    (raise NotImplementedError))

  (defn #^ (get Sequence "Cases") route [self #^ Test test #^ float least-share]
    "The cases on each branch. Unknowns are shared among those with more than `least-share`."
    (raise NotImplementedError)))


(defclass Stop [IntEnum]
  "Why a node is a leaf before any attribute is scored."
  (setv NO 0  EMPTY 1  PURE 2  LIGHT 3  DEEP 4  SPENT 5  ALIKE 6))

(defclass Flaw [IntEnum]
  "Why an attribute offers no test."
  (setv NONE 0  ALL-UNKNOWN 1  ONE-VALUE 2  THIN 3  NO-GAIN 4))

(defclass Unknowns [IntEnum]
  "What a score does with unknown values."
  (setv SHARE 0  BRANCH 1  DISCOUNT 2))

(defclass Candidate [NamedTuple]
  "A scored way to split a node."
  #^ int attribute
  #^ Flaw flaw
  #^ float score
  ;; In bits for each unit of weight, less `penalty`.
  #^ float gain
  #^ float penalty
  ;; How many tests of the attribute this is the best of.
  #^ int tried
  #^ float split-information
  ;; The neighbouring values that a cut falls between; NaN if nominal.
  #^ float low
  #^ float high
  ;; The branch of unknown values, or SHARED.
  #^ int unknown)

(defn #^ Candidate flawed [#^ int attribute #^ Flaw flaw]
  (Candidate attribute flaw 0.0 0.0 0.0 0 0.0 nan nan SHARED))


(defn #^ bool always [#^ Cases _cases #^ Test _test #^ (get Sequence Cases) _parts #^ "Method" _method]
  True)

(defn #^ float no-bar [#^ (get list Candidate) _scored #^ Domain _domain]
  nan)

(defn #^ None unheard [#^ Path _path #^ Any _verdict]
  None)

(defclass Method [NamedTuple]
  "The choices handed to `grow`, and to pruning after it."
  #^ str name
  ;; Is this node a leaf, whatever the scores?
  #^ (get Callable #([Cases (get list int) "Method"] Stop)) stop
  ;; Score the attributes that are left.
  #^ (get Callable #([Cases (get list int) "Method"] (get list Candidate))) candidates
  ;; The candidates tied for best, the winner first. None makes a leaf.
  #^ (get Callable #([(get list Candidate) Cases "Method"] (get list Candidate))) choose
  ;; The test that a candidate stands for.
  #^ (get Callable #([Candidate Cases "Method"] Test)) test
  ;; The gain that `choose` asks of a test, for the worked tables; NaN if it asks none.
  (setv #^ (get Callable #([(get list Candidate) Domain] float)) bar no-bar)
  ;; Pruning before a split: may the cases be divided into these parts?
  (setv #^ (get Callable #([Cases Test (get Sequence Cases) "Method"] bool)) allows always)
  ;; Hears each decision about pruning.
  (setv #^ (get Callable #([Path Any] None)) report unheard)
  ;; The walks that rework the grown tree: `passes`, which end with the `pruning`, and then `finishes`.
  (setv #^ (get tuple #(Any ...)) passes #()
        #^ str pruning "none"
        #^ (get tuple #(Any ...)) finishes #())

  (setv #^ Unknowns unknowns Unknowns.DISCOUNT
        #^ bool by-ratio False
        ;; Do values absent from a node get a branch? May an attribute be tested again?
        #^ bool empty-branches False
        #^ bool regroups False
        #^ bool skips-ids False
        ;; Work out in full even figures that cannot change a decision, for `report`.
        #^ bool thorough False
        ;; Weights below this count as nothing.
        #^ float epsilon 0.0
        #^ float min-weight 0.0
        #^ int max-depth (** 2 31)
        ;; The pessimistic estimate's confidence, and the normal quantile that goes with it.
        #^ float confidence 0.25
        #^ float z 0.0))
