"`evaluate`: learning from some examples, and scoring on others."

(import collections.abc [Callable Iterable Sequence]
        dataclasses [replace]
        functools [partial]
        itertools [combinations]
        statistics [fmean]
        typing [Any]
        dtree.data.arithmetic [filled rows-where total]
        dtree.data.dataset [Attribute Column Dataset]
        dtree.data.folds [example-count fold-count group-folds group-numbers is-known numbered-rounds rounds time-folds]
        dtree.data.ids [shared-ids]
        dtree.data.task [for-task]
        dtree.engine.fit [fit]
        dtree.engine.method [Method]
        dtree.engine.representations [for-many-fits]
        dtree.evaluation.report [Evaluation]
        dtree.evaluation.scores [Tried added each-left-out leaf-rates scores-for standard-error]
        dtree.methods.jobs [dataset held-out prepare training-notes]
        dtree.methods.options [given-options takers]
        dtree.model.leaves [shows-risks]
        dtree.model.model [Model]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError counted flag listed note position]
        dtree.tree [conformed note-unseen])

;; The limits on leaves that are tried, as far as the trees reach.
(setv SIZES [1 2 3 4 6 8 12 16 24 32 48 64 128 256])


(defn #^ Evaluation evaluate
  [#^ object data #^ object [names None]
   *
   #^ str [method "auto"] #^ "int | None" [folds None] #^ object [test None] #^ int [seed 0]
   #^ "str | None" [group None] #^ "str | None" [time None] #^ "bool | Sequence[int]" [by-leaves False]
   #^ object [target None] #^ object [continuous #()] #^ "bool | None" [labelled None]
   #^ "int | None" [n-jobs None] #^ bool [quiet False] #^ Any #** options]
  "Score `method` on the examples `test`, or else by stratified cross-validation in 10 `folds`; or score a tree on `test`.
  The same `seed` gives the same folds. Rows with one value in the column `group` stay in one fold; with `time`, a tree
  is scored on later rows. `by-leaves` adds a score for each of some limits. `options` are those of `learn`.

      (evaluate (read \"penguins.csv\" \"species\") :by-leaves True)
      (evaluate (load \"model.json\") :test \"new.csv\")"
  (when (isinstance data Model)
    (refuse-learning :names names :method (and (!= method "auto") method) :folds folds :by-leaves by-leaves :target target
                     :group group :time time #** options)
    (return (evaluate-tree data test n-jobs)))
  (setv plan (Plan (dataset data names continuous labelled target quiet) method options n-jobs quiet
                   :folds folds :seed seed :group group :time time :test test))
  (when (and by-leaves (in "max_leaves" plan.method.refuses))
    (raise (DtreeError
             (+ f"{(flag "by-leaves" True)} needs a method that takes {(flag "max-leaves")}, which {method} does not: "
                f"give {(.join " or " (sorted (takers "max_leaves")))}"))))
  (setv tried (.tried plan plan.method)
        whole (report tried plan.text plan.method.max-leaves n-jobs))
  (when (any (gfor [model _] tried (is-risk-tree model)))
    (let [tree (if (is test None) (.learned plan plan.examples plan.method) (get tried 0 0))]
      (setv whole (replace whole :risks (leaf-rates tree tried plan.examples n-jobs)))))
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
  (replace (report [#(model tested)] "a test set" None n-jobs)
           :risks (if (is-risk-tree model) (leaf-rates model [#(model tested)] tested n-jobs) [])))

(defn #^ bool is-risk-tree [#^ Model model]
  (and (= (len model.classes) 2) (> model.leaves 1) (shows-risks model)))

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
                          * #^ "int | None" folds #^ int seed #^ "str | None" group #^ "str | None" time #^ object [test None]]
    (for [[one other] (combinations (given-options {"folds" folds  "group" group  "time" time  "test" test}) 2)
          :if (or (!= one "folds") (= other "test"))]
      (raise (DtreeError f"give {(flag one)} or {(flag other)}, not both")))
    (when (and (is group None) (is time None) (is test None))
      (setv group (usual-group given quiet)))
    (setv [self.examples self.method] (prepare (if (is group None) given (grouped-by given group)) method :quiet quiet #** options)
          self.n-jobs n-jobs
          targets self.examples.classes
          ;; Each row's group by number, and how many there are.
          #^ "tuple[list[float], int] | None" self.groups None)
    (for [text (if quiet [] (training-notes self.examples self.method))]
      (note text))
    (cond
      (is-not test None)
        (setv tested (test-set test self.examples)
              self.count 1
              self.text "a test set"
              #^ "Callable[[Dataset], Iterable[tuple[Dataset, Dataset]]]" self.rounds (fn [data] [#(data tested)]))
      (is-not group None)
        (setv self.groups (group-numbers #* (get self.examples.ignored-ids 0) targets)
              [numbers self.count] (group-folds #* self.groups folds)
              self.text f"{self.count}-fold cross-validation over {(counted (get self.groups 1) "group")} of {(shown group)}"
              self.rounds (partial numbered-rounds :numbers numbers :count self.count :timed False))
      (is-not time None)
        (setv [numbers self.count] (time-folds (times-in given time) targets folds)
              self.text f"{self.count} folds in order of {(shown time)}"
              self.rounds (partial numbered-rounds :numbers numbers :count self.count :timed True))
      True
        (setv self.count (fold-count (example-count self.examples) folds)
              self.text f"{self.count}-fold cross-validation with seed {seed}"
              ;; Folds are dealt by the classes as they were read, so that every method gets the same.
              order (if self.examples.target.continuous None (. (for-task given "classify" False) classes))
              self.rounds (partial rounds :folds self.count :seed seed :targets order))))

  (defn #^ Model learned [self #^ Dataset training #^ Method method]
    (. (fit training method self.n-jobs) model))

  (defn #^ Tried tried [self #^ Method method]
    (setv found (lfor [training held] (self.rounds (for-many-fits self.examples method self.count))
                      :if (len held)
                      #((.learned self training method) held)))
    (for [[model held] (if (is method self.method) found [])]
      (note-unseen model held))
    (when (not found)
      (raise (DtreeError f"the rows are too few, or too many share the last time, for {self.text}")))
    found))

(defn #^ "str | None" usual-group [#^ Dataset data #^ bool quiet]
  "The id that several rows share, if there is one. A tree would know such rows again by their other values too."
  (setv names (lfor [attribute _] (shared-ids data) attribute.name))
  (when (> (len names) 1)
    (raise (DtreeError (+ f"several columns look like ids that rows share: {(listed names)}; give {(flag "group" (get names 0))} "
                          "or whichever will be new in the rows to predict, so that its rows stay in one fold; "
                          f"or for folds with no groups, read the table with {(flag "keep" (.join "," names))}"
                          (* ", which leaves an ignored column ignored" (bool data.ignored-ids))))))
  (for [name names]
    (when (not quiet)
      (note (+ f"Rows with the same {name} stay in one fold, so the score is for new ones. "
               f"If it is no id, read the table with {(flag "keep" name)}.")))
    (return name))
  None)

(defn #^ "tuple[Attribute, Column]" column-of [#^ Dataset data #^ str name]
  (let [at (position name data.names "attribute")]
    #((get data.attributes at) (get data.columns at))))

(defn #^ Dataset grouped-by [#^ Dataset data #^ str name]
  "`data` with the column `name` as its one ignored id, and so as no attribute."
  (for [[attribute column] data.ignored-ids  :if (= attribute.name name)]
    (return (replace data :ignored-ids [#(attribute column)])))
  (let [at (position name data.names "attribute")]
    (replace data :ignored-ids [(column-of data name)]
             :attributes (+ (cut data.attributes at) (cut data.attributes (+ at 1) None))
             :columns (+ (cut data.columns at) (cut data.columns (+ at 1) None))
             :first-names-rows (and data.first-names-rows (> at 0)))))

(defn #^ Column times-in [#^ Dataset data #^ str name]
  (setv [attribute column] (column-of data name)
        unknown (- (len data) (int (total is-known column))))
  (when (not attribute.continuous)
    (raise (DtreeError f"{(flag "time")} needs dates, numbers or an ordered column, but {name !r} is nominal")))
  (when unknown
    (note f"Left out for an unknown {name}: {(counted unknown "row")}."))
  column)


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
