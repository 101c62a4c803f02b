"An attribute's table, from columns.

An attribute with few levels is counted. The others are sorted once, at the root,
and each split hands its parts their cases still in order."

(import typing [Any]
        numba.cpython.unsafe.numbers [trailing-zeros]
        numpy :as np
        dtree.fast.columns [HALF LOW ONE levels-of]
        dtree.fast.compiler [helper]
        dtree.fast.records [grid]
        dtree.learner.choices [Table])


(defn #^ Table table [#^ Any cases #^ int attribute]
  "It lies in the store's work space, and so holds until the next one is made."
  (setv store cases.store
        [tally known slots] #(cases.tally store.known store.slots)
        turn (get store.turns attribute)
        total (len cases.members)
        width 0)
  (for [label (range (len tally))]
    (setv (get slots label) width  (get known width) (get tally label))
    (+= width (> (get tally label) 0)))
  (setv width (max 1 width)
        unknown (cut store.unknown width))
  (for [slot (range width)]
    (setv (get unknown slot) 0.0))
  (setv [size missing]
        (if (< turn 0)
          (count-up (get store.bytes attribute) cases.members cases.weights slots (levels-of store attribute)
                    store.seen store.counts store.values store.tallies unknown)
          (run-along (cut cases.orders (* turn total) (* (+ turn 1) total)) cases.members cases.weights slots
                     (levels-of store attribute) store.values store.tallies unknown)))
  (for [slot (range width)]
    (setv (get known slot) (max 0.0 (- (get known slot) (get unknown slot)))))
  (Table (cut store.values size) (grid store.tallies size width) (cut known width) unknown (- total missing) missing))

(defn [helper] #^ (get tuple #(int int)) count-up
  [#^ Any codes #^ Any members #^ Any weights #^ Any slots #^ Any levels
   #^ Any seen #^ Any counts #^ Any values #^ Any tallies #^ Any unknown]
  "Fill in a table by counting, and give its size and the number of unknowns. `seen` and `counts` are left all 0."
  (setv width (np.uint64 (len unknown))
        words (.view seen np.uint64)
        size 0  missing 0)
  (for [place (range (len members))]
    (setv code (get codes (& (get members place) LOW)))
    (+= (get counts (+ (* code width) (get slots (>> (get members place) HALF)))) (get weights place))
    (setv (get seen code) 1)
    (+= missing (= code (len levels))))
  ;; Eight levels at a time, since a small node has few of them.
  (for [word (range (+ (// (len levels) 8) 1))]
    (setv flags (get words word)  (get words word) 0)
    (while flags
      (setv level (np.uint64 (+ (* 8 word) (np.int64 (>> (trailing-zeros flags) (np.uint64 3)))))
            target (if (< level (np.uint64 (len levels))) (cut tallies (* size (len unknown)) None) unknown))
      (&= flags (- flags ONE))
      (for [slot (range width)]
        (setv (get target slot) (get counts (+ (* level width) slot))
              (get counts (+ (* level width) slot)) 0.0))
      (when (< level (np.uint64 (len levels)))
        (setv (get values size) (get levels level))
        (+= size 1))))
  #(size missing))

(defn [helper] #^ (get tuple #(int int)) run-along
  [#^ Any order #^ Any members #^ Any weights #^ Any slots #^ Any levels #^ Any values #^ Any tallies #^ Any unknown]
  "Fill in a table from cases in order of value, and give its size and the number of unknowns."
  (setv width (np.uint64 (len unknown))
        end (len order)
        size (np.uint64 0)
        last LOW)
  (while (and (> end 0) (= (>> (get order (- end 1)) HALF) (np.uint64 (len levels))))
    (-= end 1)
    (setv place (& (get order end) LOW))
    (+= (get unknown (get slots (>> (get members place) HALF))) (get weights place)))
  (for [cell (range (* (min end (len levels)) (len unknown)))]
    (setv (get tallies cell) 0.0))
  (for [step (range end)]
    (setv code (>> (get order step) HALF)
          place (& (get order step) LOW))
    (+= size (np.uint64 (!= code last)))
    (setv last code
          (get values (- size ONE)) (get levels code))
    (+= (get tallies (+ (* (- size ONE) width) (get slots (>> (get members place) HALF)))) (get weights place)))
  #((int size) (- (len order) end)))
