"What every node knows of the whole training set."

(import collections.abc [Sequence]
        typing [NamedTuple]
        dtree.data.dataset [Dataset as-list])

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
  ;; For `limits`: how many more inner nodes may grow, and the attribute, if any, that made too many copies.
  #^ (get list int) room)

(defn #^ Domain domain-of [#^ Dataset data #^ (| (get Sequence (get Sequence float)) None) [levels None]]
  (Domain (len data)
          (len data.target.known)
          (lfor attribute data.attributes (if attribute.continuous CONTINUOUS (len attribute.known)))
          (if (is levels None)
            (lfor [attribute column] (zip data.attributes data.columns :strict True)
                  (sorted (sfor value (if attribute.continuous (as-list column) [])  :if (= value value)  value)))
            levels)
          [(+ MOST-SPLITS (len data)) -1]))
