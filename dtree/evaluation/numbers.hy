"Scoring trees that predict a number."

(import math [sqrt]
        operator [mul pos]
        dtree.data.arithmetic [each filled total]
        dtree.data.dataset [Column Dataset]
        dtree.engine.representations [predictions]
        dtree.evaluation.report [Figures]
        dtree.model.model [Model]
        dtree.model.node [distribution])


(defclass Errors []
  "Weighted sums of squared and of absolute errors."

  (defn #^ None __init__ [self]
    (setv self.squared 0.0  self.absolute 0.0))

  (defn #^ None add [self #^ Dataset held #^ Column predicted]
    (setv misses (each (fn [actual answer] (abs (- actual answer))) held.classes predicted)
          weighed (each mul (weights-of held) misses))
    (+= self.squared (total mul weighed misses))
    (+= self.absolute (total pos weighed))))


(defclass NumberScores []
  "Sums over the trees that have been tried, each on its part of the examples `tested`."

  (defn #^ None __init__ [self #^ Dataset tested]
    (setv weights (weights-of tested)
          ;; Measured from one of them, equal numbers have exactly their own mean.
          origin (float (get tested.classes 0))
          self.weight (total pos weights)
          mean (+ origin (/ (total (fn [weight actual] (* weight (- actual origin))) weights tested.classes) self.weight))
          self.of-tree (Errors)
          self.of-training-mean (Errors)
          self.of-own-mean (Errors))
    (.add self.of-own-mean tested (filled tested.classes mean)))

  (defn #^ None add [self #^ Model model #^ Dataset held #^ "int | None" n-jobs]
    (.add self.of-tree held (predictions model held False n-jobs))
    (.add self.of-training-mean held (filled held.classes (get (distribution model.root) 0))))

  (defn #^ Figures figures [self]
    (setv variation self.of-own-mean.squared)
    {"weight" self.weight
     #** (dfor [prefix errors] [#("" self.of-tree) #("baseline_" self.of-training-mean)]
               [name figure] [#("rmse" (sqrt (/ errors.squared self.weight)))
                              #("mae" (/ errors.absolute self.weight))
                              #("r2" (if variation (- 1 (/ errors.squared variation)) None))]
               (+ prefix name) figure)}))


(defn #^ Column weights-of [#^ Dataset data]
  (if (is data.weights None) (filled data.classes 1.0) data.weights))
