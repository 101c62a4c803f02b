"A table that may become an exercise: does it have the shape that was asked for, and does it test what it is about?"

(import collections [Counter]
        collections.abc [Iterator]
        dataclasses [replace]
        functools [cached-property]
        itertools [combinations]
        typing [NamedTuple]
        dtree.data.dataset [Attribute Dataset as-list]
        dtree.data.tdata [UNKNOWN from-tdata]
        dtree.engine.fit [fit]
        dtree.engine.method [Method]
        dtree.engine.nodes [impurity-of]
        dtree.handout [Tdata]
        dtree.methods.jobs [prepare]
        dtree.methods.parts [BY-ERROR]
        dtree.model.model [Model]
        dtree.model.nested [Form keys nested]
        dtree.model.node [nodes]
        dtree.model.words [shown value-name]
        dtree.support.files [inert]
        dtree.support.messages [DtreeError flag]
        dtree.teaching.exercises.requests [Keywords Request Theme deepest]
        dtree.teaching.grading.choices [Choices LeafBudget Size]
        dtree.teaching.grading.grading [Grade Grader]
        dtree.teaching.grading.marking [fitting is-mean]
        dtree.teaching.grading.mistakes [MISTAKES Mistake other-criteria unpruned with-unknowns]
        dtree.teaching.grading.submissions [as-answer as-key])

;; Options that must change the tree, if they are given.
(setv LIMITS ["max_depth" "min_weight" "min_leaf" "min_gain" "cost"])


(defclass Examples [NamedTuple]
  "Examples are (target (value ...)). `held` are those for validation, if the pruning needs any."
  #^ "list[str]" names
  #^ "list[str]" continuous
  #^ str target
  #^ Tdata tdata
  #^ Tdata held

  (defn #^ Dataset dataset [self]
    (let [data (from-tdata self.tdata self.names self.continuous)]
      (replace data :target (._replace data.target :name self.target))))

  (defn #^ Keywords keywords [self #^ Keywords options]
    "`options`, with the validation examples."
    (| options {"quiet" True  "validation" (or self.held None)}))

  (defn #^ Grader grader [self #^ str method #^ Keywords options]
    (Grader (.dataset self) method #** (.keywords self options))))

(defn #^ Examples examples-of [#^ Dataset data #^ "Dataset | None" held]
  "An instructor's own table. Each cell is one line, and no formula in the data file."
  (for [attribute data.attributes  :if (and attribute.continuous (!= attribute.kind "number"))]
    (raise (DtreeError
            f"a sheet has words and numbers, but {attribute.name} has neither; give {(flag "nominal" attribute.name)}")))
  (when (or (is-not data.weights None) (any (gfor label (as-list data.classes) (!= label label))))
    (raise (DtreeError "on a sheet, each row needs a known target and counts once")))
  (defn #^ str word [#^ object text]
    (inert (shown text)))
  (defn #^ object cell [#^ Attribute attribute #^ float value]
    (cond (!= value value) UNKNOWN
          attribute.continuous (if (% value 1) value (int value))
          True (word (value-name attribute value))))
  (defn #^ Tdata rows [#^ Dataset part]
    (lfor [label row] (zip (as-list part.classes) (.rows part) :strict True)
          [(cell part.target label) (list (map cell part.attributes row))]))
  (Examples (list (map word data.names)) (lfor attribute data.attributes :if attribute.continuous (word attribute.name))
            (word data.target.name) (rows data) (if held (rows held) [])))


(defclass Draft []

  (defn #^ None __init__ [self #^ Request request #^ Theme theme #^ Examples table]
    (setv self.request request  self.theme theme  self.table table))

  (defn #^ "tuple[Dataset, Method]" prepared [self #^ str name #^ Keywords options]
    (prepare (.dataset self.table) name #** (.keywords self.table options)))

  (defn [cached-property] #^ "tuple[Dataset, Method]" job [self]
    (.prepared self self.request.method (.settings self.request)))

  (defn [cached-property] #^ Model model [self]
    (. (fit #* self.job) model))

  (defn [cached-property] #^ Model grown [self]
    "The tree before any pruning, which is what a student has to work out."
    (next (gfor whole (unpruned #* self.job) (. (fit whole.data whole.method) model)) self.model))

  (defn [cached-property] #^ Grader grader [self]
    (.grader self.table self.request.method (.settings self.request)))

  (defn [cached-property] #^ "tuple[Dataset, Method]" rival [self]
    (.prepared self (str self.request.disagree) {"task" (.get self.request.options "task")}))

  (defn #^ Form rival-tree [self]
    (nested (. (fit #* self.rival) model)))

  (defn #^ Grade rival-grade [self]
    (.grade self.grader (as-answer (.rival-tree self))))

  (defn #^ bool is-usable [self]
    "Can a tree be learned at all?"
    (let [tdata self.table.tdata]
      (and (> (len (sfor [target _] tdata target)) 1)
           (or (!= (.get self.request.options "missing") "drop") (any (gfor [_ row] tdata (not-in UNKNOWN row)))))))

  (defn #^ bool is-as-asked [self]
    (let [request self.request]
      (and (.is-usable self)
           (all (gfor cells (zip #* (gfor [_ row] self.table.tdata row) :strict True)
                      (> (len (- (set cells) #{UNKNOWN})) 1)))
           (if request.depth
             (= self.model.depth request.depth)
             (>= self.model.depth (min 2 request.attributes (deepest (get self.job 1)))))
           (or (not (or request.unique request.tie)) (= (bool request.unique) (.is-unique self)))
           ;; Lower down, methods often differ in ways that teach nothing, such as a test with one branch.
           (or (not request.disagree)
               (and (isinstance (.rival-tree self) list) (= (. (.rival-grade self) node) []))))))

  (defn [cached-property] #^ int blemishes [self]
    "The tests with one branch, and the pairs of rows that differ only in their targets, unless tied classes are the point."
    (+ (sum (gfor node (nodes self.grown.root) (= 1 (sum (gfor child node.children (> child.weight 0))))))
       (sum (gfor [[target row] [other alike]] (combinations (if (in "class_tie" self.request.options) [] self.table.tdata) 2)
                  (and (!= target other)
                       (all (gfor [one two] (zip row alike :strict True) (or (= one two) (in UNKNOWN [one two])))))))))

  (defn #^ bool is-unique [self]
    (let [root self.grader.root]
      (if (isinstance root.rules LeafBudget) (= (trees-within root.rules root) 1) (has-one-tree root))))

  (defn #^ bool rewards [self #^ Mistake mistake]
    "Can `mistake` give a right tree? Under a budget of leaves, only its first tree is tried."
    (if (isinstance self.grader.root.rules LeafBudget)
      (not (. (.mark self.grader (as-answer (nested (. (fit mistake.data mistake.method) model)))) fault))
      (overlaps (.root mistake) self.grader.root)))

  (defn #^ "Iterator[str]" loopholes [self]
    "Each way to get full marks while missing the point of the exercise."
    (setv [data method] self.job
          options self.request.options
          found (set))
    (for [mistake [#* (with-unknowns data method)
                   #* (if (or (in "prune" options) (in "max_leaves" options)) (unpruned data method) [])
                   #* (gfor other (other-criteria data method)
                            :if (and (in "criterion" options) (is-not other.method.measure BY-ERROR))
                            other)]
          :if (and (not-in mistake.name found) (.rewards self mistake))]
      (.add found mistake.name)
      (yield (get MISTAKES mistake.name)))
    (for [option options  :if (not (.matters self option))]
      (yield f"ignored {(flag option)}")))

  (defn #^ bool matters [self #^ str option]
    (setv settings (.settings self.request)
          model self.model)
    (cond
      (= option "class_tie") (any (gfor node (nodes model.root) :if (not (or node.children (.is-empty model node)))
                                        (> (len (.tied model node.tally)) 1)))
      (= option "empty_branches") (any (gfor node (nodes model.root) (.is-empty model node)))
      (in option LIMITS)
        (let [[data method] (.prepared self self.request.method (| settings {option None}))
              [_ own] self.job]
          (or (= [method.limits method.max-leaves method.costs] [own.limits own.max-leaves own.costs])
              (not (.rewards self (Mistake "" data method)))))
      True True)))


;;; Which trees are right. These recur, as an exercise's trees are small.

(defn #^ bool has-one-tree [#^ Choices choices]
  (and (<= (+ (len choices.tests) (* choices.may-stop (max 1 (len choices.classes)))) 1)
       (all (gfor [_ below] (if choices.tests (.branches choices 0) []) :if (not below.empty) (has-one-tree below)))))

(defn #^ int trees-within [#^ LeafBudget budget #^ Choices root]
  "How many trees are right under `budget`."
  (defn #^ "Counter[Size]" sizes [#^ Choices choices #^ int most]
    (setv as-leaf (Size 0.0 (impurity-of choices.node.leaf choices.node.method) 1)
          found (Counter {as-leaf (or (len choices.classes) 1)}))
    (for [choice (range (if (> most 1) (len choices.tests) 0))
          :setv [left right] (lfor [_ below] (.branches choices choice) (sizes below (- most 1)))
          one left
          other right
          :if (<= (+ one.leaves other.leaves) most)]
      ;; Sums that differ only by rounding are one size.
      (+= (get found (Size 0.0 (round (+ one.impurity other.impurity) 12) (+ one.leaves other.leaves)))
          (* (get left one) (get right other))))
    found)
  (sum (gfor [size trees] (.items (sizes root budget.most)) :if (.keeps budget root.node size) trees)))

(defn #^ bool overlaps [#^ Choices wrong #^ Choices right]
  "Is some tree of `wrong` also one of `right`?"
  (or (and right.may-stop (ends-alike wrong right))
      (any (gfor below (cut wrong.undivided 1) (overlaps below right)))
      (any (gfor below (cut right.undivided 1) (overlaps wrong below)))
      (any (gfor choice (range (len wrong.tests)) (test-overlaps wrong choice right)))))

(defn #^ bool ends-alike [#^ Choices wrong #^ Choices right]
  (and wrong.may-stop
       (if right.data.target.continuous
         (is-mean f"{wrong.mean :.2f}" right)
         (not (.isdisjoint (set wrong.classes) right.classes)))))

(defn #^ bool test-overlaps [#^ Choices wrong #^ int choice #^ Choices right]
  (setv test (get wrong.tests choice))
  (when (all (gfor other right.tests (!= other.attribute test.attribute)))
    (return False))
  (setv written (lfor key (keys (get wrong.data.attributes test.attribute) test) (as-key key)))
  (for [key written  :if (and test.fills (in UNKNOWN key))]
    (.remove key UNKNOWN))
  (any (gfor [own groups] (fitting written test.attribute right)
             :setv claims (lfor [group [_ below]] (zip groups (.branches wrong choice) :strict True) #(group below))
             :setv subtrees (dict claims)
             (and (all (gfor [group below] claims :if (not (or group below.empty)) (ends-alike below right)))
                  (all (gfor [group below] (.branches right own) :if (and group (not below.empty))
                             (and (in group subtrees) (overlaps (get subtrees group) below))))))))
