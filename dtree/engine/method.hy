"What a method is made of: parts that growth calls, and passes before and after it. Each describes itself.

`dtree.methods` has the methods. Text that is called a `rule` is for a question sheet, whose reader must be able
to follow it by hand; the rest is for worked tables."

(import collections.abc [Callable Mapping]
        dataclasses [dataclass]
        enum [IntEnum StrEnum]
        operator [attrgetter]
        typing [Any ClassVar NamedTuple TypeAlias]
        dtree.data.dataset [Dataset]
        dtree.engine.records [Candidate Cases Criterion Domain Ints Limits Parts Scored Search Split Work]
        dtree.engine.splitters [best-score by-weights]
        dtree.engine.unknowns [no-bar unless-alike]
        dtree.model.node [NO-BRANCH Node Path])

(setv ;; Hears each decision about pruning: where it was made, and a record of its figures.
      #^ TypeAlias Listener "Callable[[Path, object], None]"
      ;; A function of a test's figures: its `gain`, `penalty`, `split-information` and `score`.
      #^ TypeAlias Figure "Callable[[Any], float]")


;;; Parts

(defclass Measure [NamedTuple]
  "A criterion by its `name` for the option, and its words."
  #^ str name
  #^ Criterion criterion
  #^ str gain-rule
  ;; What it is called, its symbol and its unit in formulas, and what its value after a split is called.
  #^ str title
  #^ str symbol
  #^ str unit
  #^ str after
  #^ str meaning
  #^ str definition
  ;; The steps that work it out for some weights, written in a worked table's style.
  #^ "Callable[[Any, list[float]], list[str]]" steps
  ;; Whether it is that of a number; and whether it squares weights, which must then be of a moderate size.
  (setv #^ bool regresses False
        #^ bool squares False))

(defclass Scoring [StrEnum]
  "Where the examples with an unknown value are when a test is scored."
  (setv ASIDE "aside"  SHARED "shared"  FILLED "filled"  BRANCH "branch"  SIDE "side"))

(defclass Unknowns [NamedTuple]
  "A way with unknown values, by its `name` for the option."
  #^ str name
  #^ "Callable[[Scored, Search], Scored]" treat
  #^ Scoring scoring
  #^ str summary
  #^ str rule
  ;; Whether a node is a leaf when its examples agree, unknowns aside; and whether what is filled in goes by class.
  (setv #^ bool stops-if-alike False
        #^ bool by-class False
        #^ "tuple[Before, ...]" before #()
        #^ "Callable[[Cases, Split, Search], Split]" sharing by-weights))

(defclass Splitter [NamedTuple]
  "How an attribute's best test is found and finished. `Parts` describes the functions."
  #^ "Callable[[Cases, Scored, Parts, Search, float], Candidate]" nominal
  #^ "Callable[[Cases, Scored, Parts, Search, float], Candidate]" continuous
  #^ "Callable[[Cases, Candidate, Search], Candidate]" refine
  #^ "Callable[[Split, Domain], float]" threshold
  #^ "Callable[[Split, Domain, Ints], Split]" branches
  #^ str nominal-rule
  #^ str continuous-rule
  ;; With {} for the least weight of a branch.
  (setv #^ str weight-rule "A test with two branches needs both to hold at least {} of the examples."
        ;; Up to how many values every two groups are tried; 0 where each value has a branch, which uses the attribute up.
        #^ int groups 0
        ;; The most levels that a continuous attribute is counted in, or 0 for all of its values.
        #^ int bins 0
        ;; What becomes of a nominal value that a test never saw.
        #^ int unseen NO-BRANCH
        ;; Whether a thorough search lists each cut and grouping.
        #^ bool lists-tests False
        ;; Whether the option for a node's least weight sets that of two branches.
        #^ bool weighs-branches False))

(defclass Chooser [NamedTuple]
  "Which of the attributes' best tests a node takes. `Parts` describes the functions."
  #^ "Callable[[float, float], float]" score
  #^ "Callable[[float, float, Scored, float], float]" side-score
  #^ str score-name
  ;; With {gain} for the measure's rule.
  #^ str rule
  ;; The table that compares the attributes.
  #^ "Mapping[str, Figure]" columns
  (setv #^ "Callable[[list[Candidate], Search], float] | None" bar None
        #^ "Callable[[Cases, list[Candidate], int, Search], Candidate]" review best-score
        ;; What a worked table says: of the method at the start; of the bar, with {} for it; and where no test passes.
        #^ str remark ""
        #^ str bar-text ""
        #^ float bar-slack 0.0
        #^ "tuple[str, str]" refusal #("no-test" "No attribute offers a test that the method accepts")
        ;; Whether any of tied tests is as right as the first.
        #^ bool leaves-ties-open True
        ;; What its functions find as `search.own`: given a training set, and below the root its work space.
        #^ "Callable[[Any, Work | None], object] | None" own None))


;;; Passes

(defclass Before []
  "A pass over the examples, before growth."
  ;; What becomes of the costs of classes, if it is this pass that sees to them.
  (setv #^ "ClassVar[str]" costs-rule "")

  (defn #^ "tuple[Dataset, Method]" arrange [self #^ Dataset data #^ "Method" method #^ bool _quiet]
    "Once, on the whole table, before the options are set."
    #(data method))

  (defn #^ "tuple[Dataset, Method]" prepare [self #^ Dataset data #^ "Method" method]
    "On each set of examples that a tree is grown from."
    #(data method))

  (defn #^ None restore [self #^ Node _root #^ Dataset _data #^ "Method" _method]
    "Undo in the finished tree whatever `prepare` did for growth's sake alone.")

  (defn #^ "list[str]" notes [self #^ Dataset _data #^ "Method" _method]
    "What whoever learns a tree should be told."
    []))

(defclass Stage [IntEnum]
  "The order of the passes after growth. A method has at most one of each."
  (setv COLLAPSE 0  PRUNE 1  BUDGET 2  ESTIMATE 3))

(defclass After []
  "A pass over the grown tree. Those that work on its flat form come before any that ask for its nodes."
  #^ "ClassVar[Stage]" stage
  (setv ;; Whether any of tied tests is still as right as the first; and whether it can report only from lists.
        #^ "ClassVar[bool]" leaves-ties-open False
        #^ "ClassVar[bool]" reports-on-lists False
        ;; The leaves that it allows.
        #^ "int | None" most None)

  (defn [property] #^ bool is-idle [self]
    False)

  (defn #^ bool grow [self #^ Any _growth #^ "Listener | None" _listener]
    "Grow the tree in an order of its own, if it needs one, and say whether it did."
    False)

  (defn #^ None run [self #^ Any _fitting])

  (defn #^ "list[str]" rules [self #^ Dataset _data]
    []))

(defclass [(dataclass :frozen True)] Pruning [After]
  "No pruning, and what all kinds share. A kind's fields are the options that it takes."
  (setv stage Stage.PRUNE
        #^ "ClassVar[str]" name "none"
        #^ "ClassVar[bool]" for-numbers True)

  (defn #^ str why-no-test [self #^ bool was-split]
    (if was-split
      "pruning removed every test, as none was expected to do better than a leaf"
      "no test had enough examples in its branches and enough evidence for it"))

  (defn [property] #^ bool is-idle [self]
    (is (type self) Pruning))

  (defn #^ str asked-for [self #^ "Mapping[str, object]" _options]
    "The kind of pruning that these options ask for, if they name none and this is the method's own."
    self.name))


;;; The whole

(defclass Method [NamedTuple]
  #^ str name
  #^ str summary
  #^ Measure measure
  #^ Unknowns unknowns
  #^ Splitter splitter
  #^ Chooser chooser
  #^ Limits limits
  #^ "tuple[Before, ...]" before
  #^ "tuple[After, ...]" after
  ;; The options that do not fit, and why.
  #^ "Mapping[str, str]" refuses
  (setv ;; None leaves a tie to the first class, and a grader free to accept any.
        #^ "str | None" class-tie None
        ;; What it costs to miss each class; empty where all cost the same.
        #^ "tuple[float, ...]" costs #()
        ;; The attributes that are never tested.
        #^ "tuple[int, ...]" hidden #()
        ;; The options that were set.
        #^ "frozenset[str]" given (frozenset)
        ;; Whether a cut of a number that is only ever 0 or 1 reads as `= 0` and `= 1`.
        #^ bool names-flags False
        ;; The seconds that its growth takes to compile, on the machine of docs/benchmarks.md.
        #^ float compiling 15.0)

  (defn [property] #^ Criterion criterion [self]
    self.measure.criterion)

  (defn [property] #^ Parts parts [self]
    (setv [splitter chooser] #(self.splitter self.chooser))
    (Parts :unknowns self.unknowns.treat :nominal splitter.nominal :continuous splitter.continuous
           :score chooser.score :side-score chooser.side-score
           :bar (or chooser.bar (if self.unknowns.stops-if-alike unless-alike no-bar))
           :review chooser.review :refine splitter.refine :threshold splitter.threshold :branches splitter.branches
           :sharing self.unknowns.sharing))

  (defn [property] #^ "list[After]" passes [self]
    "The passes after growth that do something."
    (lfor step self.after  :if (not step.is-idle)  step))

  (defn [property] #^ Pruning pruning [self]
    (next (gfor step self.after :if (isinstance step Pruning) step) (Pruning)))

  (defn [property] #^ "int | None" max-leaves [self]
    (next (gfor step self.after :if step.most step.most) None))

  (defn [property] #^ bool leaves-ties-open [self]
    "May a student break ties either way? Not where the method has rules for them, or prunes by the whole tree."
    (and self.chooser.leaves-ties-open (< (len self.passes) 2) (all (gfor step self.passes step.leaves-ties-open))))

  (defn #^ "Method" with-pass [self #^ After new]
    "The method with `new` in place of any pass of the same stage."
    (let [others (gfor step self.after :if (!= step.stage new.stage) step)]
      (._replace self :after (tuple (sorted [#* others new] :key (attrgetter "stage"))))))

  (defn #^ "Method" with-limits [self #^ Any #** changes]
    (._replace self :limits (._replace self.limits #** changes))))
