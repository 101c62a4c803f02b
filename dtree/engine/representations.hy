"Which representation does a job: nested lists, or the `fast` extra's columns.

Both give the same result. Columns take about half a second to load, and some
seconds the first time ever, so they are used for a kind of job once the work that
this process has been given of that kind would pay for it."

(import collections [Counter]
        collections.abc [Hashable]
        importlib.util [find-spec]
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.learner.choices [Method always unheard]
        dtree.learner.fit [Engine LISTS]
        dtree.support.messages [note]
        dtree.model.model [Model]
        dtree.model.node [majority]
        dtree.model.predict [probabilities])

(setv ;; Work is counted in cells to learn from. Predicting a row is as much as this many.
      ROW-WORK 10
      WORTH-LOADING 200,000
      ;; A job this small is about as quick on lists, and one this large is slow on them.
      TRIFLE 750
      SLOW 1,000,000
      #^ (get Counter Hashable) work-given (Counter))


(defn #^ bool wants-columns [#^ Hashable kind #^ int work]
  (when (< work TRIFLE)
    (return False))
  (+= (get work-given kind) work)
  (cond
    (< (get work-given kind) WORTH-LOADING) False
    (find-spec "numba") True
    True (do (when (>= work SLOW)
               (note "This is a large job. Installing dtree with its extra `fast` would make it many times quicker."))
             False)))

(defn #^ None expect-refits [#^ Method method]
  "For callers that, having fitted once and come back, are likely to come back many times."
  (when (get work-given method.candidates)
    (.update work-given (dict.fromkeys [method.candidates probabilities] WORTH-LOADING))))

(defn #^ Engine engine-for [#^ Dataset data #^ Method method #^ (| int None) [n-jobs None] #^ int [times 1]]
  "The engine to learn from `data` so many `times`. Choices that are closures need lists."
  (if (and (is method.allows always)
           (is method.report unheard)
           (wants-columns method.candidates (* times (len data) (len data.attributes))))
    (do (import dtree.fast.engine [columns])
        (columns n-jobs))
    LISTS))

(defn #^ Any predictions [#^ Model model #^ Dataset data #^ bool with-chances #^ (| int None) [n-jobs None]]
  "Each row's class, by position, or else the probability of each class: lists, or a NumPy array."
  (if (wants-columns probabilities (* ROW-WORK (len data)))
    (do (import dtree.fast.predict [predict-columns])
        (predict-columns model data with-chances n-jobs))
    (lfor row (.rows data)
          :setv chances (probabilities model.root row model.epsilon)
          (if with-chances chances (majority chances model.epsilon)))))
