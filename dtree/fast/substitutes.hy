"What the learner builds differently when it is compiled. None of it is a rule."

(import bisect [bisect-right]
        types [FunctionType]
        typing [Any]
        numpy :as np
        dtree.fast.compiler [helper instead-of]
        dtree.fast.records [new-node scratch]
        dtree.learner [scores]
        dtree.model [node])


(defn [(instead-of node.leaf)] #^ Any make-leaf [#^ Any tally]
  "Its test is all zeros and its `children` must not be touched: compiled code asks `is-leaf`."
  (setv made (new-node (len tally)))
  (copy-into made.tally tally)
  made)

(defn [helper] #^ None copy-into [#^ Any target #^ Any source]
  ;; Written in place, the loop would seem to Numba to fill an array that nothing reads, and be dropped.
  (for [place (range (len source))]
    (setv (get target place) (get source place))))

(defn [(instead-of node.Node)] #^ Any make-node [#^ Any tally #^ Any test #^ Any children]
  (setv #^ Any made (node.leaf tally)
        made.test test  made.children children)
  made)

(setv XLOGX (np.array (lfor whole (range 1024) (scores.xlogx whole 0)))
      by-formula (helper (FunctionType scores.xlogx.__code__ (vars scores) "by_formula")))

(defn [(instead-of scores.xlogx)] #^ float look-up-xlogx [#^ float x #^ float tiny]
  "Weights are mostly small whole numbers, for which it is worked out beforehand."
  (let [place (& (np.int64 x) 1023)]
    (if (= place x) (float (get XLOGX place)) (float (by-formula x tiny)))))

(defn [(instead-of scores.zeros "always")] #^ Any make-zeros [#^ int size]
  (setv made (scratch size))
  (for [place (range size)]
    (setv (get made place) 0.0))
  made)

(defn [(instead-of scores.ranking)] #^ Any rank-keys [#^ Any keys]
  ;; Shell's sort, which Numba compiles ten times sooner than its own.
  (setv order (np.arange (len keys))
        gap (len keys))
  (while (> gap 1)
    (setv gap (max 1 (// (* gap 2) 5)))
    (for [start (range gap (len keys))]
      (setv moving (get order start)  place start)
      (while (and (>= place gap)
                  (> #((get keys (get order (- place gap))) (get order (- place gap))) #((get keys moving) moving)))
        (setv (get order place) (get order (- place gap)))
        (-= place gap))
      (setv (get order place) moving)))
  order)

(defn [(instead-of bisect-right)] #^ int count-up-to [#^ Any ascending #^ float bound]
  (setv low 0  high (len ascending))
  (while (< low high)
    (setv middle (>> (+ low high) 1))
    (if (<= (get ascending middle) bound) (setv low (+ middle 1)) (setv high middle)))
  low)
