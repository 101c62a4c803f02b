"A table that may become an exercise: does it have the shape that was asked for, and does it test what it is about?"

(import collections.abc [Iterator]
        dataclasses [replace]
        functools [cached-property]
        typing [NamedTuple]
        dtree.data.dataset [Dataset]
        dtree.data.tdata [UNKNOWN from-tdata]
        dtree.handout [Tdata]
        dtree.engine.fit [fit]
        dtree.engine.jobs [prepare]
        dtree.engine.method [Method Pruning]
        dtree.engine.methods [flag]
        dtree.model.model [Model]
        dtree.model.nested [Form nested]
        dtree.model.node [nodes]
        dtree.teaching.exercises.requests [Keywords Request deepest]
        dtree.teaching.exercises.themes [Theme]
        dtree.teaching.grading.choices [has-one-tree]
        dtree.teaching.grading.grading [Grade Grader]
        dtree.teaching.grading.mistakes [MISTAKES Mistake other-criteria unpruned with-unknowns]
        dtree.teaching.grading.overlap [overlaps]
        dtree.teaching.grading.rules [Budgeted]
        dtree.teaching.grading.submissions [as-answer])

;; Options that must change the tree, if they are given.
(setv LIMITS ["max_depth" "min_weight" "min_leaf" "min_gain" "cost"])


(defclass Table [NamedTuple]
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


(defclass Draft []

  (defn #^ None __init__ [self #^ Request request #^ Theme theme #^ Table table]
    (setv self.request request  self.theme theme  self.table table))

  (defn #^ "tuple[Dataset, Method]" prepared [self #^ str name #^ Keywords options]
    (prepare (.dataset self.table) name #** (.keywords self.table options)))

  (defn [cached-property] #^ "tuple[Dataset, Method]" job [self]
    (.prepared self self.request.method (.settings self.request)))

  (defn [cached-property] #^ Model model [self]
    (. (fit #* self.job) model))

  (defn [cached-property] #^ Model grown [self]
    "The tree before any pruning, which is what a student has to work out."
    (let [[data method] self.job]
      (if (unpruned data method) (. (fit data (._replace method :pruning (Pruning) :max-leaves None)) model) self.model)))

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
           (all (gfor cells (zip #* (gfor [_ row] self.table.tdata row) :strict True) (> (len (- (set cells) #{UNKNOWN})) 1)))
           (if request.depth
             (= self.model.depth request.depth)
             (>= self.model.depth (min 2 request.attributes (deepest (get self.job 1)))))
           (or (not (or request.unique request.tie)) (= (bool request.unique) (.is-unique self)))
           ;; Lower down, methods often differ in ways that teach nothing, such as a test with one branch.
           (or (not request.disagree)
               (and (isinstance (.rival-tree self) list) (= (. (.rival-grade self) node) []))))))

  (defn #^ bool is-unique [self]
    (let [root self.grader.root]
      (if (isinstance root.rules Budgeted) (= (.count-trees root.rules root) 1) (has-one-tree root))))

  (defn #^ bool rewards [self #^ Mistake mistake]
    "Can `mistake` give a right tree? Under a budget of leaves, only its first tree is tried."
    (if (isinstance self.grader.root.rules Budgeted)
      (not (. (.mark self.grader (as-answer (nested (. (fit mistake.data mistake.method) model)))) fault))
      (overlaps (.root mistake) self.grader.root)))

  (defn #^ "Iterator[str]" gaps [self]
    "Each way to get full marks while missing the point of the exercise."
    (setv [data method] self.job
          options self.request.options
          found (set))
    (for [mistake [#* (with-unknowns data method)
                   #* (if (or (in "prune" options) (in "max_leaves" options)) (unpruned data method) [])
                   #* (gfor other (other-criteria data method)
                            :if (and (in "criterion" options) (!= other.method.impurity "error"))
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
        (let [[data method] (.prepared self self.request.method (| settings {option None}))]
          (or (= method (get self.job 1)) (not (.rewards self (Mistake "" data method)))))
      True True)))
