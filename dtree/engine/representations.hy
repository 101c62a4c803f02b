"Which representation does a job: plain lists, or the `fast` extra's columns.

Both give the same result. Columns take about half a second to load, and some seconds the first
time ever, so they are used once the work that this process has been given would pay for that."

(import collections [Counter]
        collections.abc [Callable Hashable]
        dataclasses [replace]
        functools [cache]
        time [perf-counter]
        typing [TypeVar]
        dtree.data.dataset [Column Dataset]
        dtree.engine.method [Method]
        dtree.engine.training [Training]
        dtree.model.model [Model]
        dtree.model.predict [leaf-number prediction probabilities]
        dtree.support.messages [note])

(setv Result (TypeVar "Result")
      OLDEST-NUMBA #(0 60)
      ;; Work is counted in cells to learn from. Predicting a row is as much as this many.
      ROW-WORK 10
      WORTH-LOADING 200,000
      ;; A job this small is about as quick on lists, and one this large is slow on them.
      TRIFLE 300
      SLOW 1,000,000
      ;; Many classes or a deep tree make few cells slow. After so many seconds, lists give way.
      PATIENCE 1.0
      #^ "Counter[Hashable]" work-given (Counter))


(defn [cache] #^ bool has-columns []
  (try
    (import numba)
    (>= (tuple (map int (cut (.split numba.__version__ ".") 2))) OLDEST-NUMBA)
    (except [ImportError] False)))

(defn [cache] #^ None suggest-columns []
  (note "This is a large job. Installing dtree with its extra `fast` would make it many times quicker."))

(defn #^ bool wants-columns [#^ Hashable kind #^ int work]
  (when (< work TRIFLE)
    (return False))
  (+= (get work-given kind) work)
  (cond
    (< (get work-given kind) WORTH-LOADING) False
    (has-columns) True
    True (do (when (>= work SLOW) (suggest-columns))
             False)))

(defn #^ None expect-refits [#^ Method method]
  "For callers that, having fitted once and come back, are likely to come back many times."
  (when (get work-given #(method.parts method.criterion))
    (.update work-given (dict.fromkeys [#(method.parts method.criterion) probabilities] WORTH-LOADING))))

(defn #^ Dataset for-many-fits [#^ Dataset data #^ Method method #^ int fits]
  "`data` for a caller that will fit parts of it so many times: as NumPy's columns, if all that work pays for them."
  (setv work (* fits (len data) (len data.attributes)))
  (when (not (and (>= work WORTH-LOADING) (wants-columns #(method.parts method.criterion) work)))
    (return data))
  (expect-refits method)
  (import numpy)
  (setv [weights counts] (gfor column [data.weights data.counts] (if (is column None) None (numpy.asarray column float))))
  (replace data :columns (list (map numpy.asarray data.columns)) :classes (numpy.asarray data.classes)
           :weights weights :counts (if (is data.counts data.weights) weights counts)))

(defn #^ Training training-for [#^ Dataset data #^ Method method #^ "int | None" [n-jobs None] #^ int [least-work 0]]
  (when (not (wants-columns #(method.parts method.criterion) (max least-work (* (len data) (len data.attributes)))))
    (return (Training data method)))
  (import dtree.engine.columns.training [ColumnTraining])
  (ColumnTraining data method n-jobs))


(defclass TooSlow [Exception])

(defn #^ Result on-quicker
  [#^ Dataset data #^ Method method #^ "int | None" n-jobs #^ bool needs-lists
   #^ "Callable[[Training, Callable[[], None]], Result]" job]
  "Do `job` on the quicker representation. It is handed a function to call now and then, which may start it afresh."
  (setv training (if needs-lists (Training data method) (training-for data method n-jobs))
        patient (or needs-lists (is-not (type training) Training))
        deadline (+ (perf-counter) PATIENCE))
  (defn #^ None check-clock []
    (nonlocal patient)
    (when (and (not patient) (> (perf-counter) deadline))
      (setv patient True)
      (when (wants-columns #(method.parts method.criterion) WORTH-LOADING)
        (raise TooSlow))))
  (try
    (job training check-clock)
    (except [TooSlow]
      (job (training-for data method n-jobs TRIFLE) check-clock))))

(defn #^ Column predictions [#^ Model model #^ Dataset data #^ bool with-chances #^ "int | None" [n-jobs None]]
  "Each row's number or its class by position, or else the probability of each class: lists, or a NumPy array."
  (cond
    (wants-columns probabilities (* ROW-WORK (len data)))
      (do (import dtree.engine.columns.predict [predict-columns])
          (predict-columns model data with-chances n-jobs))
    with-chances (lfor row (.rows data) (probabilities model.root row model.epsilon))
    True (lfor row (.rows data) (prediction model row))))

(defn #^ Column leaf-numbers [#^ Model model #^ Dataset data #^ "int | None" [n-jobs None]]
  "The number of the node that answers for each row, as `leaf-number` gives it."
  (when (not (wants-columns probabilities (* ROW-WORK (len data))))
    (return (lfor row (.rows data) (leaf-number model row))))
  (import dtree.engine.columns.predict [number-columns])
  (number-columns model data n-jobs))
