"Finding the cut of most gain in one sweep along a table."

(import collections.abc [Sequence]
        typing [NamedTuple]
        dtree.learner.choices [Table]
        dtree.learner.scores [EPSILON at-least bits clearly-above xlogx zeros])


(defclass Cut [NamedTuple]
  "The cut after the row at `place` in the order, best of those `tried`."
  #^ int place
  #^ int tried
  #^ float gain
  #^ float split-information)

(defn #^ Cut best-cut
  [#^ Table table #^ (get Sequence int) order #^ float weight #^ float least-side #^ float least-gap]
  "The lowest cut of most gain that leaves `least-side` on both sides and `least-gap` between them.
  Each row, in `order`, moves from right to left, and only its own classes' terms are worked out again."
  (setv [values tallies whole] #(table.values table.tallies table.known)
        known (sum whole)
        before (bits whole EPSILON)
        left (zeros (len whole))
        terms (zeros (len whole))
        left-weight 0.0  all-terms 0.0
        best-place 0  best-gain 0.0  best-weight 0.0  tried 0)
  (for [label (range (len whole))]
    (setv (get terms label) (xlogx (get whole label) EPSILON))
    (+= all-terms (get terms label)))
  (for [[place row] (enumerate order)  :if (< place (- (len values) 1))]
    (for [[label moved] (enumerate (get tallies row))]
      (when moved
        (+= (get left label) moved)
        (+= left-weight moved)
        (setv term (+ (xlogx (get left label) EPSILON) (xlogx (- (get whole label) (get left label)) EPSILON)))
        (+= all-terms (- term (get terms label)))
        (setv (get terms label) term)))
    (when (and (< (+ (get values place) least-gap) (get values (+ place 1)))
               (at-least (min left-weight (- known left-weight)) least-side))
      (+= tried 1)
      (setv after (- (+ (xlogx left-weight EPSILON) (xlogx (- known left-weight) EPSILON)) all-terms)
            gained (/ (- before after) weight))
      (when (clearly-above gained best-gain)
        (setv best-place place  best-gain gained  best-weight left-weight))))
  (Cut best-place tried best-gain
       (/ (bits #(best-weight (- known best-weight) (sum table.unknown)) EPSILON) weight)))
