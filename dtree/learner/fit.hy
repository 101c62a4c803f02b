"From a data set to a model: grow, then prune, on either representation of cases."

(import collections.abc [Callable]
        typing [Any NamedTuple]
        dtree.data.dataset [Dataset]
        dtree.learner.choices [Method]
        dtree.learner.limits [check-room]
        dtree.learner.handout [examples-of grow]
        dtree.support.messages [DtreeError]
        dtree.model.model [Model]
        dtree.model.node [Node]
        dtree.support.walk [walk])


(defclass Engine [NamedTuple]
  "A representation of cases, and the way to run the learner's walks over it."
  #^ (get Callable #([Dataset] Any)) cases
  #^ (get Callable #(... Any)) run
  ;; Make nodes of a tree as `run` gives it.
  #^ (get Callable #([Any] Node)) collect
  ;; Call a task that works on these cases.
  #^ (get Callable #([(get Callable #([] Any)) Any] Any)) host)

(setv LISTS (Engine examples-of
                    (fn [step #* arguments] (walk (step #* arguments)))
                    (fn [root] root)
                    (fn [task _cases] (task))))

(defclass Fitted [NamedTuple]
  #^ Model model
  ;; Whether the tree had a test before any pass over it, and that tree if it grew on lists.
  #^ bool split
  #^ Any grown)


(defn #^ (get list int) usable-attributes [#^ Dataset data #^ Method method]
  (setv ids [])
  (when method.skips-ids
    (import dtree.data.ids [id-columns])
    (setv ids (id-columns data)))
  (lfor attribute (range (len data.attributes)) :if (not-in attribute ids) attribute))

(defn #^ Fitted fit [#^ Dataset data #^ Method method #^ Engine [engine LISTS]]
  (setv cases (engine.cases data))
  (when (= (sum cases.tally) 0)
    (raise (DtreeError f"there are no examples to learn from: no row has a value for {data.target.name !r}")))
  (defn #^ Fitted grow-and-prune []
    (setv grown (engine.run grow cases (usable-attributes data method) 0 method)
          root grown)
    (check-room cases.domain data)
    (for [rework (+ method.passes method.finishes)]
      (setv [root _] (engine.run rework root cases method)))
    (Fitted (Model data.attributes data.target (engine.collect root)
                   method.name method.pruning method.epsilon data.reading)
            (bool grown.children) (if (is engine LISTS) grown None)))
  (setv #^ Fitted fitted (engine.host grow-and-prune cases))
  fitted)
