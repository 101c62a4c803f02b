"Finding the cut of most gain in one sweep along a table."

(import collections.abc [Sequence]
        math [e inf log2]
        typing [NamedTuple]
        dtree.learner.choices [Table]
        dtree.learner.scores [EPSILON at-least bits bits-required clearly-above zeros])

(setv LOG2-E (log2 e))


(defclass Cut [NamedTuple]
  "The cut after the row at `place` in the order, best of those `tried`."
  #^ int place
  #^ int tried
  #^ float gain
  #^ float split-information)

(defn #^ Cut best-cut
  [#^ Table table #^ (get Sequence int) order #^ float weight #^ float least-side #^ float least-gap]
  "The lowest cut of most gain that leaves `least-side` on both sides and `least-gap` between them.
  The rows move, in `order`, from right to left. Logarithms are slow, so a cut's gain
  is worked out only if `ceiling`, which it cannot exceed, is above the best so far."
  (setv [values tallies whole] #(table.values table.tallies table.known)
        known (sum whole)
        before (bits whole EPSILON)
        left (zeros (len whole))
        right (zeros (len whole))
        left-weight 0.0  ceiling 0.0
        best-place 0  best-gain 0.0  best-weight 0.0  tried 0)
  (for [[place row] (enumerate order)  :if (< place (- (len values) 1))]
    ;; Where the row is all of one class, `arrived` and `due` are that class's weights, times `moved`.
    (setv moved 0.0  squares 0.0  arrived 0.0  due 0.0)
    (for [label (range (len whole))]
      (setv part (get (get tallies row) label))
      (+= (get left label) part)
      (+= moved part)
      (+= squares (* part part))
      (+= arrived (* part (get left label)))
      (+= due (* part (get whole label))))
    (+= left-weight moved)
    (+= ceiling (if (= squares (* moved moved))
                  (* moved (steepest arrived left-weight (- due arrived) (- known left-weight)))
                  inf))
    (when (and (< (+ (get values place) least-gap) (get values (+ place 1)))
               (at-least (min left-weight (- known left-weight)) least-side))
      (+= tried 1)
      (when (> ceiling (* best-gain weight))
        (for [label (range (len whole))]
          (setv (get right label) (- (get whole label) (get left label))))
        (setv ceiling (- before (bits-required #(left right) EPSILON))
              gained (/ ceiling weight))
        (when (clearly-above gained best-gain)
          (setv best-place place  best-gain gained  best-weight left-weight)))))
  (Cut best-place tried best-gain
       (/ (bits #(best-weight (- known best-weight) (sum table.unknown)) EPSILON) weight)))

(defn #^ float steepest [#^ float left #^ float left-weight #^ float right #^ float right-weight]
  "The most bits that each unit of weight can have added, in moving left to give a class these weights.
  Gain is convex, so its slope was at most what it is now: log2 of the ratio of the class's
  shares of the two sides. And log2 x is at most (x - 1) log2 e."
  (if (> right 0)
    (* LOG2-E (- (/ (* left right-weight) (* left-weight right)) 1))
    inf))
