"Scoring trees that predict a class.

Rows that end at one node get one answer, so they are gathered first, and the formulas meet few groups, not many rows."

(import itertools [groupby]
        math [log]
        operator [itemgetter]
        sys
        typing [NamedTuple]
        dtree.data.arithmetic [are-lists]
        dtree.data.dataset [Column Dataset as-list]
        dtree.engine.paths [group-key grouped]
        dtree.engine.representations [leaf-numbers predictions]
        dtree.evaluation.report [Figures]
        dtree.model.model [Model Visit]
        dtree.model.node [Tally tied-classes])

;; Log loss takes a probability of 0 as this, as scikit-learn does, so that one row cannot make it infinite.
(setv LEAST-CHANCE sys.float-info.epsilon)


(defclass Group [NamedTuple]
  "Rows with one answer: the weight of each class among them, the class they are given, and each one's probability."
  #^ Tally tally
  #^ int predicted
  #^ "list[float]" chances)


(defclass ClassScores []
  "Sums over the trees that have been tried, each on its part of the examples `tested`."

  (defn #^ None __init__ [self #^ Dataset tested #^ "tuple[float, ...]" costs]
    (setv self.classes (list tested.target.known)
          width (len self.classes)
          ;; A class that training lacked costs 1.
          self.costs (and costs (+ costs (* #(1.0) (- width (len costs)))))
          self.confusion (lfor _ (range width) (* [0.0] width))
          ;; By class: the weight of pairs of one of its examples and another, and of those in the right order.
          self.pairs (* [0.0] width)
          self.ordered (* [0.0] width)
          self.surprise 0.0
          self.right-by-majority 0.0
          self.cost-of-root 0.0))

  (defn #^ None add [self #^ Model model #^ Dataset held #^ "int | None" n-jobs]
    (setv groups (groups-of model held n-jobs)
          tally (lfor weights (zip #* (gfor group groups group.tally) :strict True) (sum weights))
          whole (sum tally)
          cheapest (.class-at model (Visit model.root None 0 0)))
    (+= self.right-by-majority (get tally (get (tied-classes model.root.tally model.preference model.epsilon) 0)))
    (+= self.cost-of-root
        (sum (gfor [label cost] (enumerate self.costs) :if (!= label cheapest) (* cost (get tally label)))))
    (for [group groups  [actual weight] (enumerate group.tally)  :if weight]
      (+= (get self.confusion actual group.predicted) weight)
      (-= self.surprise (* weight (log (max LEAST-CHANCE (get group.chances actual))))))
    (let [sizes (lfor group groups (sum group.tally))]
      (for [[label weight] (enumerate tally)  :if (< 0 weight whole)]
        (+= (get self.pairs label) (* weight (- whole weight)))
        (+= (get self.ordered label) (ordered-pairs groups sizes label)))))

  (defn #^ Figures figures [self]
    (setv sizes (list (map sum self.confusion))
          whole (sum sizes)
          hits (lfor [label row] (enumerate self.confusion) (get row label))
          recall (shares hits sizes)
          precision (shares hits (list (map sum (zip #* self.confusion :strict True)))))
    {"weight" whole  "classes" self.classes  "confusion" self.confusion
     "precision" (dict (zip self.classes precision :strict True))  "recall" (dict (zip self.classes recall :strict True))
     "accuracy" (/ (sum hits) whole)  "baseline" (/ self.right-by-majority whole)
     "balanced_accuracy" (mean-of recall (* [1.0] (len sizes)))
     "auc" (mean-of (shares self.ordered self.pairs) sizes)
     "log_loss" (/ self.surprise whole)
     #** (if self.costs
           {"cost" (/ (sum (gfor [cost size hit] (zip self.costs sizes hits :strict True) (* cost (- size hit)))) whole)
            "baseline_cost" (/ self.cost-of-root whole)}
           {})}))


(defn #^ "list[float | None]" shares [#^ "list[float]" parts #^ "list[float]" wholes]
  (lfor [part whole] (zip parts wholes :strict True) (if whole (min 1.0 (/ part whole)) None)))

(defn #^ "float | None" mean-of [#^ "list[float | None]" figures #^ "list[float]" weights]
  "The weighted mean of those `figures` that there are."
  (let [present (lfor [figure weight] (zip figures weights :strict True)  :if (is-not figure None)  #(figure weight))]
    (when present
      (/ (sum (gfor [figure weight] present (* figure weight))) (sum (gfor [_ weight] present weight))))))

(defn #^ float ordered-pairs [#^ "list[Group]" groups #^ "list[float]" sizes #^ int label]
  "The weight of the pairs in which an example of class `label` is given a greater chance of it than another. A
  tie is half."
  (setv ranked (sorted (gfor [group size] (zip groups sizes :strict True)
                             #((get group.chances label) (get group.tally label) size)))
        found 0.0
        below 0.0)
  (for [[_ tied] (groupby ranked (itemgetter 0))]
    (setv [_ own size] (map sum (zip #* tied :strict True)))
    (+= found (* own (+ below (/ (- size own) 2))))
    (+= below (- size own)))
  found)


(defn #^ "list[Group]" groups-of [#^ Model model #^ Dataset held #^ "int | None" n-jobs]
  (setv numbers (leaf-numbers model held n-jobs)
        width (len held.target.known)
        [firsts tallies] ((if (are-lists numbers) gather-lists gather-columns) numbers held)
        examples (.take held firsts))
  (lfor [tally predicted chances] (zip tallies #* (gfor with-chances [False True]
                                                        (as-list (predictions model examples with-chances n-jobs)))
                                       :strict True)
        (Group tally (int predicted) (+ chances (* [0.0] (- width (len chances)))))))

(defn #^ "tuple[Column, list[list[float]]]" gather-lists [#^ Column numbers #^ Dataset held]
  "Each group's first row, and its tally."
  (setv #^ "dict[int, tuple[int, list[float]]]" found {})
  (for [[row [number label weight]] (enumerate (zip numbers (as-list held.classes) (.weight-list held) :strict True))]
    (+= (get (.setdefault found (group-key number row) #(row (* [0.0] (len held.target.known)))) 1 (int label)) weight))
  #((lfor [row _] (.values found) row) (lfor [_ tally] (.values found) tally)))

(defn #^ "tuple[Column, list[list[float]]]" gather-columns [#^ Column numbers #^ Dataset held]
  (import numpy)
  (setv width (len held.target.known)
        [firsts places] (grouped numbers)
        tallies (numpy.bincount (+ (* places width) (numpy.asarray held.classes int)) held.weights
                                (* width (len firsts))))
  #(firsts (.tolist (.reshape (.astype tallies float) -1 width))))
