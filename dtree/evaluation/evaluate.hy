"`evaluate`: learning from some examples, and scoring on others."

(import collections.abc [Iterable Sequence]
        dataclasses [replace]
        statistics [fmean]
        typing [Any]
        dtree.data.arithmetic [rows-where]
        dtree.data.dataset [Dataset]
        dtree.data.folds [example-count fold-count is-known rounds]
        dtree.data.task [for-task]
        dtree.engine.fit [fit]
        dtree.engine.method [Method]
        dtree.engine.representations [for-many-fits]
        dtree.evaluation.classes [ClassScores]
        dtree.evaluation.numbers [NumberScores]
        dtree.evaluation.report [Evaluation]
        dtree.methods.jobs [dataset held-out prepare training-notes]
        dtree.methods.options [given-options takers]
        dtree.model.model [Model]
        dtree.support.messages [DtreeError flag listed note]
        dtree.tree [conformed note-unseen])

;; The limits on leaves that are tried, as far as the trees reach.
(setv SIZES [1 2 3 4 6 8 12 16 24 32 48 64 128 256])


(defn #^ Evaluation evaluate
  [#^ object data #^ object [names None]
   *
   #^ str [method "auto"] #^ "int | None" [folds None] #^ object [test None] #^ int [seed 0]
   #^ "bool | Sequence[int]" [by-leaves False]
   #^ object [target None] #^ object [continuous #()] #^ "bool | None" [labelled None]
   #^ "int | None" [n-jobs None] #^ bool [quiet False] #^ Any #** options]
  "Score `method` on the examples `test`, or else by stratified cross-validation in 10 `folds`; or score a tree on `test`.
  The same `seed` gives the same folds. `by-leaves` adds a score for each of some limits. `options` are those of `learn`.

      (evaluate (read \"penguins.csv\" \"species\") :by-leaves True)
      (evaluate (load \"model.json\") :test \"new.csv\")"
  (when (isinstance data Model)
    (refuse-learning :names names :method (and (!= method "auto") method) :folds folds :by-leaves by-leaves :target target
                     #** options)
    (return (evaluate-tree data test n-jobs)))
  (when (and (is-not test None) (is-not folds None))
    (raise (DtreeError f"give {(flag "folds")} or {(flag "test")}, not both")))
  (setv given (dataset data names continuous labelled target quiet)
        [examples chosen] (prepare given method :quiet quiet #** options))
  (when (and by-leaves (in "max_leaves" chosen.refuses))
    (raise (DtreeError
             (+ f"{(flag "by-leaves" True)} needs a method that takes {(flag "max-leaves")}, which {method} does not: "
                f"give {(.join " or " (sorted (takers "max_leaves")))}"))))
  (for [text (if quiet [] (training-notes examples chosen))]
    (note text))
  (setv tested (if (is test None) None (test-set test examples))
        count (if (is tested None) (fold-count examples folds) 1)
        plan (if (is tested None) f"{count}-fold cross-validation with seed {seed}" "a test set")
        ;; Folds are dealt by the classes as they were read, so that every method gets the same.
        order (if examples.target.continuous None (. (for-task given "classify" False) classes)))
  (defn #^ "list[Trial]" tried [#^ "list[Method]" methods]
    (setv whole (for-many-fits examples chosen (* count (len methods)))
          scored (if (is tested None) (with-targets whole) tested)
          trials (lfor each methods (Trial scored each.costs each.max-leaves n-jobs)))
    (for [[training held] (if (is tested None) (rounds whole folds seed order) [#(whole tested)])
          :if (len held)
          [each trial] (zip methods trials :strict True)]
      (setv model (. (fit training each n-jobs) model))
      (when (is each chosen)
        (note-unseen model held))
      (.add trial model held))
    trials)
  (setv [trial] (tried [chosen])
        report (.report trial method plan))
  (when (not by-leaves)
    (return report))
  (setv sizes (if (isinstance by-leaves Iterable) by-leaves (lfor size SIZES :if (< size (max trial.leaves)) size))
        others (dfor [name value] (.items options) :if (!= name "max_leaves") name value)
        limited (lfor size sizes (get (prepare examples method :quiet True :max-leaves size #** others) 1)))
  (replace report :by-leaves [#* (gfor each (if limited (tried limited) []) (.report each method plan)) report]))

(defn #^ Evaluation evaluate-tree [#^ Model model #^ object test #^ "int | None" n-jobs]
  (when (is test None)
    (raise (DtreeError f"a learned tree is scored on examples that it has not seen: give {(flag "test")}")))
  ;; Rows by position have every column. Others may lack a stand-in.
  (when (not (and (isinstance test #(list tuple)) test (isinstance (get test 0) #(list tuple))))
    (setv test (conformed model test {} :target model.target)))
  (setv tested (test-set test (Dataset model.attributes model.target [] [] :reading model.reading) model.untested)
        trial (Trial tested model.costs None n-jobs))
  (note-unseen model tested)
  (.add trial model tested)
  (.report trial model.method "a test set"))

(defn #^ None refuse-learning [#^ object #** options]
  (for [option (given-options options)]
    (raise (DtreeError
             f"{(flag option)} is for learning, but this tree is already learned; give its training data instead"))))

(defn #^ Dataset test-set [#^ object test #^ Dataset data #^ "Iterable[str]" [unused #()]]
  (setv tested (with-targets (held-out test data (set unused)))
        strangers (cut tested.target.known (len data.target.known) None))
  (when (not (len tested))
    (raise (DtreeError f"no row of the test set has a value for {data.target.name !r}")))
  (when strangers
    (note f"The test set has classes that training lacks, so they count as wrong: {(listed strangers)}."))
  tested)

(defn #^ Dataset with-targets [#^ Dataset data]
  "The rows of `data` that can be scored."
  (let [rows (rows-where is-known data.classes)]
    (if (= (len rows) (len data)) data (.take data rows))))


(defclass Trial []
  "Trees, each tried on its part of the examples `tested`."

  (defn #^ None __init__
    [self #^ Dataset tested #^ "tuple[float, ...]" costs #^ "int | None" max-leaves #^ "int | None" n-jobs]
    (setv #^ "ClassScores | NumberScores" self.scores
            (if tested.target.continuous (NumberScores tested) (ClassScores tested costs))
          #^ "list[int]" self.leaves []
          #^ "list[int]" self.depths []
          self.target tested.target.name  self.examples (example-count tested)
          self.max-leaves max-leaves  self.n-jobs n-jobs))

  (defn #^ None add [self #^ Model model #^ Dataset held]
    (.add self.scores model held self.n-jobs)
    (.append self.leaves model.leaves)
    (.append self.depths model.depth))

  (defn #^ Evaluation report [self #^ str method #^ str plan]
    (Evaluation :method method :target self.target :plan plan :examples self.examples :trees (len self.leaves)
                :leaves (fmean self.leaves) :depth (fmean self.depths) :max-leaves self.max-leaves
                #** (.figures self.scores))))
