"Which representation does a job: nested lists, or the `fast` extra's columns.

Both give the same result. Columns cost about half a second to load, so they are
used once the work that lists have done in this process would have paid for that."

(import importlib.util [find-spec]
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.learner.choices [Method always unheard]
        dtree.learner.fit [Engine LISTS]
        dtree.messages [note]
        dtree.model.model [Model]
        dtree.model.predict [probabilities]
        dtree.model.node [majority])

(setv ;; Work is counted in cells to learn from. Predicting a row is as much as this many.
      ROW-WORK 10
      WORTH-LOADING 200,000
      ;; A job this small is as quick on lists, and one this large is slow on them.
      TRIFLE 1,000
      SLOW 1,000,000
      work-done [0])


(defn #^ bool wants-columns [#^ int work]
  (when (< work TRIFLE)
    (return False))
  (+= (get work-done 0) work)
  (cond
    (< (get work-done 0) WORTH-LOADING) False
    (find-spec "numba") True
    True (do (when (>= work SLOW)
               (note "This is a large job. Installing dtree with its extra `fast` would make it many times quicker."))
             False)))

(defn #^ Engine engine-for [#^ Dataset data #^ Method method #^ (| int None) [n-jobs None] #^ int [times 1]]
  "The engine to learn from `data` so many `times`. Choices that are closures need lists."
  (if (and (is method.allows always)
           (is method.report unheard)
           (wants-columns (* times (len data) (len data.attributes))))
    (do (import dtree.fast.engine [columns])
        (columns n-jobs))
    LISTS))

(defn #^ Any predictions [#^ Model model #^ Dataset data #^ bool with-chances #^ (| int None) [n-jobs None]]
  "Each row's class, by position, or else the probability of each class: lists, or a NumPy array."
  (if (wants-columns (* ROW-WORK (len data)))
    (do (import dtree.fast.predict [predict-columns])
        (predict-columns model data with-chances n-jobs))
    (lfor row (.rows data)
          :setv chances (probabilities model.root row model.epsilon)
          (if with-chances chances (majority chances model.epsilon)))))
