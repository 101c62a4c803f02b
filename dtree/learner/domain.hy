"What every node knows of the whole training set, and the limit on a tree's size."

(import collections.abc [Sequence]
        typing [NamedTuple]
        dtree.data.dataset [Dataset as-list]
        dtree.messages [DtreeError])

(setv CONTINUOUS -1
      ;; Sharing unknowns out can grow a tree almost without end. Growth ends after
      ;; this many inner nodes, and one more for each example.
      MOST-SPLITS 20,000)


(defclass Domain [NamedTuple]
  #^ int rows
  #^ int classes
  ;; For each attribute, its number of values or CONTINUOUS.
  #^ (get Sequence int) sizes
  ;; For each continuous attribute, its distinct values, ascending.
  #^ (get Sequence (get Sequence float)) levels
  ;; One number, which counts down: how many more inner nodes may grow.
  #^ (get list int) room)

(defn #^ Domain domain-of [#^ Dataset data #^ (| (get Sequence (get Sequence float)) None) [levels None]]
  (Domain (len data)
          (len data.target.known)
          (lfor attribute data.attributes (if attribute.continuous CONTINUOUS (len attribute.known)))
          (if (is levels None)
            (lfor [attribute column] (zip data.attributes data.columns :strict True)
                  (sorted (sfor value (if attribute.continuous (as-list column) [])  :if (= value value)  value)))
            levels)
          [(+ MOST-SPLITS (len data))]))

(defn #^ bool take-room [#^ Domain domain]
  "Count one more inner node, and say whether there is room for it."
  (-= (get domain.room 0) 1)
  (>= (get domain.room 0) 0))

(defn #^ None check-room [#^ Domain domain]
  (when (< (get domain.room 0) 0)
    (raise (DtreeError
             (+ f"the tree passed the limit of {(+ MOST-SPLITS domain.rows) :,} inner nodes, because each "
                "unknown value sends its example down every branch; stop at light nodes with "
                "--min-weight 1, or use --method c45")))))
