"`evaluate`: learning from some examples, and scoring on others."

(import collections.abc [Iterable Iterator Sequence]
        dataclasses [replace]
        statistics [fmean]
        typing [Any TypeAlias]
        dtree.data.arithmetic [filled rows-where]
        dtree.data.dataset [Dataset]
        dtree.data.folds [example-count fold-count is-known rounds]
        dtree.data.task [for-task]
        dtree.engine.fit [fit]
        dtree.engine.method [Method]
        dtree.engine.representations [for-many-fits]
        dtree.evaluation.report [Evaluation]
        dtree.evaluation.scores [added each-left-out scores-for standard-error]
        dtree.methods.jobs [dataset held-out prepare training-notes]
        dtree.methods.options [given-options takers]
        dtree.model.model [Model]
        dtree.support.messages [DtreeError flag listed note]
        dtree.tree [conformed note-unseen])

;; Trees, each with the examples that were held out from it.
(setv #^ TypeAlias Tried "list[tuple[Model, Dataset]]"
      ;; The limits on leaves that are tried, as far as the trees reach.
      SIZES [1 2 3 4 6 8 12 16 24 32 48 64 128 256])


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
  (setv plan (Plan (dataset data names continuous labelled target quiet) method options n-jobs quiet
                   :folds folds :seed seed :test test))
  (when (and by-leaves (in "max_leaves" plan.method.refuses))
    (raise (DtreeError
             (+ f"{(flag "by-leaves" True)} needs a method that takes {(flag "max-leaves")}, which {method} does not: "
                f"give {(.join " or " (sorted (takers "max_leaves")))}"))))
  (setv tried (.tried plan plan.method)
        whole (report tried plan.text plan.method.max-leaves n-jobs))
  (when (not by-leaves)
    (return whole))
  (setv largest (max (gfor [model _] tried model.leaves))
        sizes (if (isinstance by-leaves Iterable) by-leaves (lfor size SIZES :if (< size largest) size))
        limited (lfor size sizes (get (prepare plan.examples method :quiet True #** (| options {"max_leaves" size})) 1)))
  (replace whole :by-leaves [#* (gfor each limited (report (.tried plan each) plan.text each.max-leaves n-jobs)) whole]))

(defn #^ Evaluation evaluate-tree [#^ Model model #^ object test #^ "int | None" n-jobs]
  (when (is test None)
    (raise (DtreeError f"a learned tree is scored on examples that it has not seen: give {(flag "test")}")))
  ;; Rows by position have every column. Others may lack a stand-in.
  (when (not (and (isinstance test #(list tuple)) test (isinstance (get test 0) #(list tuple))))
    (setv test (conformed model test {} :target model.target)))
  (setv tested (test-set test (Dataset model.attributes model.target [] [] :reading model.reading) model.untested))
  (note-unseen model tested)
  (report [#(model tested)] "a test set" None n-jobs))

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


(defclass Plan []
  "Which examples a method learns from, and which its trees are tried on."

  (defn #^ None __init__ [self #^ Dataset given #^ str method #^ "dict[str, Any]" options #^ "int | None" n-jobs #^ bool quiet
                          * #^ "int | None" folds #^ int seed #^ object [test None]]
    (when (and (is-not test None) (is-not folds None))
      (raise (DtreeError f"give {(flag "folds")} or {(flag "test")}, not both")))
    (setv [self.examples self.method] (prepare given method :quiet quiet #** options))
    (for [text (if quiet [] (training-notes self.examples self.method))]
      (note text))
    (setv self.tested (if (is test None) None (test-set test self.examples))
          self.count (if (is test None) (fold-count self.examples folds) 1)
          self.text (if (is test None) f"{self.count}-fold cross-validation with seed {seed}" "a test set")
          ;; Folds are dealt by the classes as they were read, so that every method gets the same.
          self.order (if self.examples.target.continuous None (. (for-task given "classify" False) classes))
          self.seed seed  self.n-jobs n-jobs))

  (defn #^ "Iterator[tuple[Dataset, Dataset]]" rounds [self #^ Dataset data]
    (if (is self.tested None) (rounds data self.count self.seed self.order) (iter [#(data self.tested)])))

  (defn #^ Model learned [self #^ Dataset training #^ Method method]
    (. (fit training method self.n-jobs) model))

  (defn #^ Tried tried [self #^ Method method]
    (setv found (lfor [training held] (.rounds self (for-many-fits self.examples method self.count))
                      :if (len held)
                      #((.learned self training method) held)))
    (for [[model held] (if (is method self.method) found [])]
      (note-unseen model held))
    found))


(defn #^ Evaluation report [#^ Tried tried #^ str plan #^ "int | None" max-leaves #^ "int | None" n-jobs]
  "Standard errors come from the folds or, for one tree, from parts of its examples that are drawn at random."
  (setv [first tested] (get tried 0)
        scores (scores-for tested first.costs n-jobs)
        parts (lfor [model held] tried (.sums scores model held))
        whole (Evaluation :method first.method :target tested.target.name :plan plan :trees (len tried)
                          :examples (sum (gfor [_ held] tried (example-count held)))
                          :leaves (fmean (gfor [model _] tried model.leaves))
                          :depth (fmean (gfor [model _] tried model.depth))
                          :max-leaves max-leaves #** (.figures scores (added parts))))
  (when (and (= (len tried) 1) (> whole.examples 1))
    (setv parts (lfor [_ part] (rounds tested None 0 (filled tested.classes 0)) :if (len part) (.sums scores first part))))
  (setv others (each-left-out scores.figures parts))
  (replace whole :errors (dfor name whole.measures name (standard-error (lfor each others (get each name))))))
