"Which representation does a job: plain lists, or the `fast` extra's compiled columns.

Both give the same result. Columns must be loaded, and the first time ever compiled. So a process keeps to lists until
they have taken, or are sure to take, as long as that would. It then never waits over twice as long as it had to."

(import collections [defaultdict]
        collections.abc [Callable]
        dataclasses [replace]
        functools [cache partial]
        importlib [import-module]
        time [perf-counter]
        typing [NamedTuple TypeVar]
        dtree.data.dataset [Column Dataset]
        dtree.engine.method [Method]
        dtree.engine.records [Criterion Parts]
        dtree.engine.training [Training]
        dtree.model.model [Model]
        dtree.model.predict [Row leaf-number prediction probabilities]
        dtree.support.messages [note])

(setv Result (TypeVar "Result")
      OLDEST-NUMBA #(0 60)
      ;; Times are in seconds on a machine that does REFERENCE-WORK in REFERENCE-TIME.
      REFERENCE-WORK "sum(number * number for number in range(500_000))"
      REFERENCE-TIME 0.02
      ;; To load compiled code; to compile prediction; and a job that is about as quick on lists.
      LOADING 0.3  COMPILING-PREDICTION 2.5  TRIFLE 1e-4
      ;; The least that lists take: to learn from a nominal cell, and a continuous one; to predict a row.
      NOMINAL-CELL 4e-7  CONTINUOUS-CELL 2.5e-6  ROW 5e-6
      ;; A worked table takes lists about so many times that least.
      EXAMINING 3.0
      ;; After so long on lists, a note says how to be quicker.
      SLOW 3.0
      ;; The time that each need has spent on lists, and those that have moved to columns.
      #^ "dict[Need, float]" spent (defaultdict float)
      #^ "set[Need]" moved (set))


(defclass Need [NamedTuple]
  "A job's main kernel: the `function` of a `module`, for these `rules`. And how long the job's kernels take to compile."
  #^ str module
  #^ str function
  #^ "tuple[Parts | Criterion, ...]" rules
  #^ float compiling)

(setv PREDICTION (Need "dtree.engine.columns.predict" "descend" #() COMPILING-PREDICTION))

(defn #^ Need need-of [#^ Method method #^ str [function "grow"]]
  (Need "dtree.engine.growth" function #(method.parts method.criterion) method.compiling))

(defn [cache] #^ bool has-columns []
  (try
    (import numba)
    (and (>= (tuple (map int (cut (.split numba.__version__ ".") 2))) OLDEST-NUMBA) (not numba.config.DISABLE-JIT))
    (except [ImportError] False)))

(defn [cache] #^ bool is-compiled [#^ Need need]
  (import dtree.engine.columns.compiler [kernel])
  ;; A method's kernel is known by its code, with the substitutes that training registers.
  (when need.rules
    (import-module "dtree.engine.columns.training"))
  (. (kernel (getattr (import-module need.module) need.function) #* need.rules) is-cached))

(defn [cache] #^ float slowness []
  "How many times as long as on the reference machine things take here."
  (import timeit [timeit])
  (/ (timeit REFERENCE-WORK :number 1) REFERENCE-TIME))

(defn [cache] #^ None suggest-columns [#^ str command]
  (note (+ "This takes a while in plain Python. "
           (if (has-columns) f"Running `{command}` once, with the method's name," "Installing dtree with its extra `fast`")
           " would make it quicker.")))

(defn #^ bool wants-columns [#^ Need need #^ float ahead]
  "Should columns do a job that would take lists at least `ahead` seconds more?"
  (cond
    (in need moved) (> ahead TRIFLE)
    (< (+ (get spent need) ahead) LOADING) False
    (and (has-columns) (or (is-compiled need) (> (max ahead (/ (get spent need) (slowness))) need.compiling)))
      (do (.add moved need) True)
    True (do (when (> (max ahead (get spent need)) SLOW)
               (suggest-columns (if (= need.function "examine") "dtree compile --explain" "dtree compile")))
             False)))

(defn #^ float least-time [#^ Dataset data]
  "To learn from `data` on lists."
  (* (len data) (sum (gfor attribute data.attributes (if attribute.continuous CONTINUOUS-CELL NOMINAL-CELL)))))


;;; Learning

(defn #^ Training on-columns [#^ Dataset data #^ Method method #^ "int | None" n-jobs]
  (import dtree.engine.columns.training [ColumnTraining])
  (ColumnTraining data method n-jobs))

(defn #^ Dataset for-many-fits [#^ Dataset data #^ Method method #^ int fits]
  "`data` for a caller that will fit parts of it so many times: as NumPy's columns, if all that work pays for them."
  (when (not (wants-columns (need-of method) (* fits (least-time data))))
    (return data))
  (import numpy)
  (setv [weights counts] (gfor column [data.weights data.counts] (if (is column None) None (numpy.asarray column float))))
  (replace data :columns (list (map numpy.asarray data.columns)) :classes (numpy.asarray data.classes)
           :weights weights :counts (if (is data.counts data.weights) weights counts)))

(defn #^ Training training-to-examine [#^ Dataset data #^ Method method #^ "int | None" n-jobs]
  (if (wants-columns (need-of method "examine") (* EXAMINING (least-time data)))
    (on-columns data method n-jobs)
    (Training data method)))

(defclass TooSlow [Exception])

(defn #^ Result on-quicker
  [#^ Dataset data #^ Method method #^ "int | None" n-jobs #^ bool needs-lists
   #^ "Callable[[Training, Callable[[], None]], Result]" job]
  "Do `job` on the quicker representation. It is handed a function to call now and then, which may start it afresh."
  (setv need (need-of method)
        ahead (least-time data)
        clock (perf-counter))
  (defn #^ None check-clock []
    (nonlocal clock)
    (+= (get spent need) (- (perf-counter) clock))
    (when (and (not needs-lists) (wants-columns need ahead))
      (raise TooSlow))
    (setv clock (perf-counter)))
  (try
    (check-clock)
    (job (Training data method) check-clock)
    (except [TooSlow]
      (job (on-columns data method n-jobs) (fn [] None)))))


;;; Predicting

(defn #^ "list[Result]" row-by-row [#^ "Callable[[Row], Result]" answer #^ Dataset data]
  (setv start (perf-counter)
        answers (list (map answer (.rows data))))
  (+= (get spent PREDICTION) (- (perf-counter) start))
  answers)

(defn #^ Column predictions [#^ Model model #^ Dataset data #^ bool with-chances #^ "int | None" [n-jobs None]]
  "Each row's number or its class by position, or else the probability of each class: lists, or a NumPy array."
  (cond
    (wants-columns PREDICTION (* ROW (len data)))
      (do (import dtree.engine.columns.predict [predict-columns])
          (predict-columns model data with-chances n-jobs))
    with-chances (row-by-row (fn [row] (probabilities model.root row model.epsilon)) data)
    True (row-by-row (partial prediction model) data)))

(defn #^ Column leaf-numbers [#^ Model model #^ Dataset data #^ "int | None" [n-jobs None]]
  "The number of the node that answers for each row, as `leaf-number` gives it."
  (when (not (wants-columns PREDICTION (* ROW (len data))))
    (return (row-by-row (partial leaf-number model) data)))
  (import dtree.engine.columns.predict [number-columns])
  (number-columns model data n-jobs))
