"The criteria. Only these functions know what the numbers in a summary or a tally mean.

A summary describes a node of the tree: the weight of each class, or a number's weight, mean,
squared error, least and greatest. A tally is what the search adds up. It has a slot for each class that the node has,
or a weight and a sum of targets that are measured from the node's mean in its standard deviations.
The sum of squares is left out, since it is the same before and after any split."

(eval-when-compile
  (require dtree.engine.macros [defimpurity x-log-x]))
(import math [e inf log2 sqrt]
        dtree.engine.records [Criterion Floats Work])

(setv LOG2-E (log2 e)
      ;; The length of a number's summary.
      NUMBER-WIDTH 5)


;;; Classes

(defn #^ None count-classes [#^ Floats targets #^ Floats weights #^ int size #^ Floats out #^ int base #^ int width]
  "`summarize`: write at `base` the summary of `size` cases. Columns have their own."
  (setv #^ "dict[float, float]" totals (dict.fromkeys (range width) 0))
  (for [[target weight] (zip (cut targets size) weights :strict True)]
    (+= (get totals target) weight))
  (setv (cut out base (+ base width)) (.values totals)))

(defn #^ "tuple[float, float]" weight-and-errors [#^ Floats summary #^ int base #^ int width]
  "`measure`: a summary's weight, and its loss as a leaf."
  (setv most 0.0  others 0.0)
  (for [label (range width)]
    (+= others (min most (get summary (+ base label))))
    (setv most (max most (get summary (+ base label)))))
  #((+ most others) others))

(defn #^ "tuple[int, float]" number-classes
  [#^ Floats summary #^ int base #^ int classes #^ Floats targets #^ int size #^ Work work]
  "`localize`: put the node's tally and targets in `work`, and give the tally's width and the scale of gains."
  (setv [slots local] #(work.slots work.targets)
        width 0)
  (for [label (range classes)]
    (setv (get slots label) width
          (get work.tally width) (float (get summary (+ base label))))
    (+= width (> (get summary (+ base label)) 0)))
  (for [place (range size)]
    (setv (get local place) (get slots (int (get targets place)))))
  #(width 1.0))

(defn #^ None add-class [#^ Floats tallies #^ int base #^ float target #^ float weight]
  "`add`: count a case in the tally at `base`."
  (+= (get tallies (+ base (int target))) weight))

(defn #^ "tuple[float, float]" class-in [#^ Floats tallies #^ int base #^ int slot]
  "`unpack`: the target and the weight of a case that stands for one slot of a tally."
  #((float slot) (get tallies (+ base slot))))


;;; Numbers

(defn #^ None average [#^ Floats targets #^ Floats weights #^ int size #^ Floats out #^ int base #^ int _width]
  ;; Measuring from the first target makes the error of equal targets exactly 0.
  (setv origin (if size (get targets 0) 0.0)  weight 0.0  total 0.0  squares 0.0
        least origin  greatest origin)
  (for [place (range size)]
    (setv least (min least (get targets place))  greatest (max greatest (get targets place)))
    (+= weight (get weights place))
    (+= total (* (get weights place) (- (get targets place) origin))))
  (setv mean (if (> weight 0) (+ origin (/ total weight)) 0.0))
  (for [place (range size)]
    (setv distance (- (get targets place) mean))
    (+= squares (* (get weights place) distance distance)))
  (setv (get out base) weight  (get out (+ base 1)) mean  (get out (+ base 2)) squares
        (get out (+ base 3)) least  (get out (+ base 4)) greatest))

(defn #^ "tuple[float, float]" weight-and-squares [#^ Floats summary #^ int base #^ int _width]
  #((get summary base) (get summary (+ base 2))))

(defn #^ "tuple[int, float]" standardize
  [#^ Floats summary #^ int base #^ int _width #^ Floats targets #^ int size #^ Work work]
  (setv [weight mean squares] #((get summary base) (get summary (+ base 1)) (get summary (+ base 2)))
        variance (if (> squares 0) (/ squares weight) 1.0)
        unit (/ 1 (sqrt variance))
        (get work.tally 0) weight
        (get work.tally 1) 0.0
        (get work.furthest 0) (* unit (max (- mean (get summary (+ base 3))) (- (get summary (+ base 4)) mean))))
  (for [place (range size)]
    (setv (get work.targets place) (* (- (get targets place) mean) unit)))
  #(2 variance))

(defn #^ None add-number [#^ Floats tallies #^ int base #^ float target #^ float weight]
  (+= (get tallies base) weight)
  (+= (get tallies (+ base 1)) (* weight target)))

(defn #^ "tuple[float, float]" number-in [#^ Floats tallies #^ int base #^ int slot]
  (let [weight (if slot 0.0 (get tallies base))]
    #((if (> weight 0) (/ (get tallies (+ base 1)) weight) 0.0) weight)))


;;; Impurities, each times the tally's `weight`. Weights up to `epsilon` count as nothing.

(defn #^ float xlogx [#^ float x #^ float epsilon]
  (x-log-x x epsilon))

(defimpurity entropy [tally width weight epsilon]
  (setv bits (xlogx weight epsilon))
  (for [slot (range width)]
    (-= bits (xlogx (get tally slot) epsilon)))
  bits)

(defimpurity gini [tally width weight]
  (setv squares 0.0)
  (for [slot (range width)]
    (+= squares (* (get tally slot) (get tally slot))))
  (if (> weight 0) (- weight (/ squares weight)) 0.0))

(defimpurity error [tally width]
  (get (weight-and-errors tally 0 width) 1))

(defimpurity squared-error [tally weight]
  (if (> weight 0) (- (/ (* (get tally 1) (get tally 1)) weight)) 0.0))


;;; Slopes let a sweep pass over cuts that cannot be the best

(defn #^ float entropy-slope [#^ Floats left #^ Floats whole #^ float target #^ float left-weight #^ float right-weight]
  "`slope`: the most that each unit of weight can have gained, in taking a case of `target` to the `left`.
  Gain is convex, so its slope was at most what it is now: log2 of the ratio of the class's shares
  of the two sides. And log2 x is at most (x - 1) log2 e."
  (setv slot (int target)
        behind (* left-weight (- (get whole slot) (get left slot))))
  (if (> behind 0) (* LOG2-E (- (/ (* (get left slot) right-weight) behind) 1)) inf))

(defn #^ float any-slope [#^ Floats _left #^ Floats _whole #^ float _target #^ float _left-weight #^ float _right-weight]
  inf)


(setv ENTROPY (Criterion count-classes weight-and-errors number-classes add-class class-in entropy entropy-slope)
      GINI (._replace ENTROPY :impurity gini :slope any-slope)
      ERROR (._replace GINI :impurity error)
      SQUARED-ERROR (Criterion average weight-and-squares standardize add-number number-in squared-error any-slope))
