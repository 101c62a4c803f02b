"What a score does with unknown values. Each way starts from what `set-aside` gives."

(eval-when-compile
  (require dtree.engine.macros [but defbar deftreatment]))
(import math [inf isnan]
        dtree.engine.records [Candidate NOMINAL Scored Search Table]
        dtree.engine.tables [add-entries clear combine ends-value halfway sorted-table value-at]
        dtree.model.node [TIE])

;; In place of a class's slot: all of them.
(setv EVERY-CLASS -1)


(defn #^ Scored set-aside [#^ int attribute #^ Table table #^ Search search]
  "Tally the known values apart from the unknown ones, and leave those out of the table."
  (setv work search.work
        size table.size)
  (while (and (> size 0) (= (get table.ranks (- size 1)) (get search.domain.sizes attribute)))
    (-= size 1))
  (clear work.unknown search.width)
  (setv unknown (add-entries work.unknown 0 table size table.size search)
        known (if size (- search.weight unknown) 0.0))
  (combine work.known work.tally work.unknown -1.0 search.width)
  (Scored :attribute attribute :table (but Table table :size size) :entries table.size :known known :unknown unknown
          :before (search.criterion.impurity work.known search.width known search.limits.epsilon)
          :sharing 0.0 :extra 0.0 :branches False :blank-score (- inf) :fills 0))

(defn #^ float whole-impurity [#^ Search search]
  (search.criterion.impurity search.work.tally search.width search.weight search.limits.epsilon))


(deftreatment discount [aside]
  "The notes' ρ × Gain: what the known values gain, over the whole weight."
  aside)

(deftreatment share [aside search]
  "The handout's fixed split. An attribute with no known value may be chosen, with a gain of 0."
  (but Scored aside :before (whole-impurity search) :blank-score 0.0
       :sharing (if (and (> aside.unknown 0) (> aside.known 0)) (/ 1 aside.known) 0.0)))

(deftreatment branch [aside search]
  "Unknown is one more value."
  (but Scored aside :extra aside.unknown :branches (> aside.unknown 0)
       :before (- (whole-impurity search)
                  (search.criterion.impurity search.work.unknown search.width aside.unknown search.limits.epsilon))))

(deftreatment commonest [aside search]
  "Fill in the commonest value at the node, or the median of a number."
  (fill aside search False))

(deftreatment commonest-in-class [aside search]
  "Fill in the value that is commonest in the example's own class."
  (fill aside search True))

(defbar unless-alike [candidates]
  "The notes make a leaf where the examples agree, unknowns aside, on every attribute."
  (for [candidate candidates  :if (or (> candidate.split.size 1) (not (isnan candidate.split.low)))]
    (return (- inf)))
  inf)

(defbar no-bar []
  (- inf))


(defn #^ Scored fill [#^ Scored aside #^ Search search #^ bool by-class]
  "The work space's `fills` get the attribute's typical value, and then the one for each class."
  (setv [work table] #(search.work aside.table)
        classes search.domain.width
        base (* aside.attribute (+ classes 1)))
  (when (= table.size 0)
    (return aside))
  (setv overall (typical aside search EVERY-CLASS 0.0)
        (get work.fills base) overall
        size table.size)
  (for [slot (range classes)]
    (setv (get work.mixed slot) (if (and by-class (< slot search.width) (> (get work.unknown slot) 0))
                                  (typical aside search slot overall)
                                  overall)))
  (for [label (range classes)]
    (setv (get work.fills (+ base 1 label))
          (if (and by-class (is-present label search)) (get work.mixed (get work.slots label)) overall)))
  (when (> aside.unknown 0)
    (for [step (range size)]
      (setv (get work.keys step) (value-at table step)
            (get work.places step) (get table.places step)))
    (for [step (range size aside.entries)]
      (setv place (get table.places step)
            (get work.keys step) (if by-class (get work.mixed (int (get table.targets place))) overall)
            (get work.places step) place))
    (setv table (sorted-table work aside.entries table.targets table.weights)))
  (combine work.known work.tally work.tally 0.0 search.width)
  (but Scored aside :table table :known search.weight :unknown 0.0 :before (whole-impurity search)
       :fills (if by-class classes 1)))

(defn #^ bool is-present [#^ int label #^ Search search]
  "Does the node have this class? One that it lacks has no slot of its own, but the next class's."
  (< (get search.work.slots label)
     (if (< (+ label 1) search.domain.width) (get search.work.slots (+ label 1)) search.width)))

(defn #^ float typical [#^ Scored aside #^ Search search #^ int slot #^ float default]
  "The commonest value, the first on a tie, or the median, among the entries of one class or of all."
  (setv table aside.table
        nominal (= (get search.domain.kinds aside.attribute) NOMINAL)
        total (if (= slot EVERY-CLASS) aside.known (get search.work.known slot))
        margin (* TIE search.weight)
        found default  most 0.0  passed 0.0  weight 0.0)
  (for [step (range table.size)]
    (setv place (get table.places step))
    (when (or (= slot EVERY-CLASS) (= slot (get table.targets place)))
      (+= weight (get table.weights place)))
    (when (and (> weight 0) (ends-value table step))
      (setv value (value-at table step)
            short (- (/ total 2) passed))
      (cond
        nominal (when (> weight (+ most margin)) (setv found value  most weight))
        (> short margin) (setv found value)
        ;; Exactly half lies below this value, so the median is midway to it.
        (> short (- margin)) (setv found (halfway found value)))
      (+= passed weight)
      (setv weight 0.0)))
  found)
