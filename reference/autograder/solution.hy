"A right solution to the handout's assignment. It uses nothing from dtree."

(import math [log2])


(defn #^ list split-tdata [#^ list tdata #^ list names #^ str attribute]
  (let [column (.index names attribute)]
    (lfor value (dict.fromkeys (gfor [_ _ values] tdata (get values column)))
          [value (lfor example tdata :if (= (get example 2 column) value) example)])))

(defn #^ float total [#^ list tdata]
  (sum (gfor [weight _ _] tdata weight)))

(defn #^ list tally-tdata [#^ list tdata]
  (lfor label (dict.fromkeys (gfor [_ label _] tdata label))
        [label (sum (gfor [weight other _] tdata :if (= other label) weight))]))

(defn #^ bool is-all-missing [#^ list split]
  (= (lfor [value _] split value) ["?"]))

(defn #^ list fix-split [#^ list split]
  (setv known (lfor [value part] split :if (!= value "?") [value part])
        missing (.get (dict split) "?" [])
        whole (sum (gfor [_ part] known (total part))))
  (if (is-all-missing split)
    split
    (lfor [value part] known
          :setv share (/ (total part) whole)
          [value (+ part (lfor [weight label values] missing [(* weight share) label values]))])))

(defn #^ float information [#^ list weights]
  (sum (gfor weight weights :if (> weight 0) :setv p (/ weight (sum weights)) (- (* p (log2 p))))))

(defn #^ float information-required [#^ list split]
  (/ (sum (gfor [_ part] split (* (total part) (information (lfor [_ weight] (tally-tdata part) weight)))))
     (sum (gfor [_ part] split (total part)))))

(defn #^ object learn [#^ list tdata #^ list names #^ list unused]
  (setv tally (dict (tally-tdata tdata))
        majority (max tally :key tally.get))
  (when (or (= (len tally) 1) (not unused))
    (return majority))
  (setv splits (dfor name unused name (fix-split (split-tdata tdata names name)))
        best (min unused :key (fn [name] (information-required (get splits name))))
        rest (lfor name unused :if (!= name best) name))
  (if (is-all-missing (get splits best))
    majority
    [best #* (gfor [value part] (get splits best) [value (learn part names rest)])]))

(defn #^ object missing-learn-dtree [#^ list tdata #^ list names]
  (learn (lfor [label values] tdata [1 label values]) names names))
