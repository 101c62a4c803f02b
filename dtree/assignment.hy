"The assignment: ID3 by gain ratio. It builds on the handout's procedures.

    a data point    (label class (value ...))
    a tree          (leaf label ...), or
                    (node attribute ratio gain (unused-attribute ...) (value tree) ...)"

(import typing [Any TypeAlias]
        dtree.handout [Atom Lookup Names Split Tdata Tree choose in-order information information-gain
                       part-weights split-tdata tally-tdata training-data values-in without])

(setv #^ TypeAlias Points "list[Any]"
      ;; An impossibly small gain ratio.
      NEVER -1.0)


;;; The gain ratio, [I(N) - E(A)] / IV(A)
;;; I(N) is the handout's `information`, E(A) its `information-required`, and I(N) - E(A) its `information-gain`.
;;; They take weights where points have labels, so A's ratio is (gain-ratio (split-tdata (as-tdata points) names A)).

(defn #^ Tdata as-tdata [#^ Points points]
  "`points` as the handout's examples: each counts once, whatever its label."
  (lfor [_ classification values] points  [1 classification values]))

(defn #^ float information-value [#^ Split split]
  "IV(A): the information in the sizes of the child nodes."
  (information (part-weights split)))

(defn #^ float gain-ratio [#^ Split split]
  "The gain of `split` over its IV. If the IV is 0, a ratio so small that it is not selected."
  (let [iv (information-value split)]
    (if (> iv 0) (/ (information-gain split) iv) NEVER)))


;;; ID3

(defn #^ Tree id3-ratio [#^ Points points #^ Names names]
  "Learn a tree from all of `points`. Only their labels appear in it."
  (id3-subtree points names names (values-in (training-data (as-tdata points)) names)))

(defn #^ Tree id3-subtree [#^ Points points #^ Names names #^ Names unused #^ Lookup values-of]
  "A node for the `unused` attribute of maximum gain ratio, or a leaf where the points have one class."
  (setv tdata (as-tdata points)
        leaf ["leaf" #* (lfor [label _ _] points  label)])
  (when (or (= (len (tally-tdata tdata)) 1) (not unused))
    (return leaf))
  (setv ratios (lfor attribute unused  (gain-ratio (split-tdata tdata names attribute)))
        best (choose max unused ratios)
        split (split-tdata tdata names best)
        rest (without best unused))
  (if (= (max ratios) NEVER)
    leaf  ; No attribute divides these points.
    ["node" best (gain-ratio split) (information-gain split) rest
     #* (lfor [value child] (in-order (child-nodes points names best) (values-of best))
              [value (id3-subtree child names rest values-of)])]))

(defn #^ Split child-nodes [#^ Points points #^ Names names #^ Atom attribute]
  "S1, S2, ..., Sv: the points with each value of `attribute`, in their own order."
  (split-tdata (cut points None None -1) names attribute))
