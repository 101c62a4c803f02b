"The parts of the trees that courses teach: `handout`, `id3`, `id3-ratio`, `zhou` and `cart`."

(import math [floor inf isnan log10]
        dtree.engine.groups [FEW-VALUES best-grouping group-at group-split in-order-of list-values ordering-slots]
        dtree.engine.records [Candidate Cases Domain Ints Obstacle Parts Scored Search Split no-test]
        dtree.engine.splitters [Cut best-cut by-gain by-value cut-split gain-needed two-way-information]
        dtree.engine.tables [clear halfway]
        dtree.engine.unknowns [share]
        dtree.model.node [SHARED])

;; The assignment's impossibly small gain ratio.
(setv NEVER -1.0)


;;; Splitters

(defn #^ Candidate each-value [#^ Cases _cases #^ Scored scored #^ Parts parts #^ Search search #^ float _floor]
  (setv [found heavy] (by-value scored search))
  (if (and (= found.split.size 2) (< heavy 2))
    (no-test scored.attribute Obstacle.THIN (- inf))
    (Candidate found.split Obstacle.NONE (parts.score found.gain found.split-information) found.gain 0.0 1
               found.split-information)))

(defn #^ Candidate bi-partition [#^ Cases _cases #^ Scored scored #^ Parts parts #^ Search search #^ float _floor]
  "The notes' cut between a value and the next."
  (setv table scored.table)
  (when (= table.size 0)
    (return (no-test scored.attribute Obstacle.ALL-UNKNOWN (- inf))))
  (when (= (get table.ranks 0) (get table.ranks (- table.size 1)))
    (return (no-test scored.attribute Obstacle.ONE-VALUE (- inf))))
  ;; The best of the cuts that gain enough. If none does, the best of all is shown, though it cannot be chosen.
  (for [least-gain #((gain-needed search) (- inf))]
    (clear search.work.left search.width)
    (setv found (best-cut scored search parts.side-score least-gain 0.0 search.limits.min-leaf (- inf)))
    (when (> found.score NEVER)
      (break)))
  (if (< found.step 0)
    (no-test scored.attribute Obstacle.THIN (- inf))
    (two-way (cut-split found scored search) found scored search)))

(defn #^ Candidate two-groups [#^ Cases _cases #^ Scored scored #^ Parts _parts #^ Search search #^ float _floor]
  "The best of all groupings of a few values; of more, the best cut of their order by each class's share."
  (setv size (list-values scored search)
        best (Cut -1 0 (- inf) 0.0 0.0))
  (when (< size 2)
    (return (no-test scored.attribute Obstacle.ONE-VALUE (- inf))))
  (if (<= size FEW-VALUES)
    (setv best (best-grouping size scored search))
    (for [slot (ordering-slots search)]
      (setv ordered (in-order-of slot size scored search))
      (clear search.work.left search.width)
      (setv found (best-cut ordered search by-gain 0.0 0.0 search.limits.min-leaf best.score))
      (when (>= found.step 0)
        (setv best found)
        (group-at found.step size ordered search))))
  (if (< best.step 0)
    (no-test scored.attribute Obstacle.THIN (- inf))
    (two-way (group-split size scored search) best scored search)))

(defn #^ Candidate two-way [#^ Split split #^ Cut found #^ Scored scored #^ Search search]
  (Candidate split Obstacle.NONE (max 0.0 found.score) found.gain 0.0 found.tried
             (if search.limits.thorough (two-way-information found.left-weight scored) 0.0)))


;;; Scores

(defn #^ float plain-gain [#^ float gain #^ float _split-information]
  gain)

(defn #^ float gain-ratio [#^ float gain #^ float split-information]
  "The assignment's. A split that divides nothing is never chosen."
  (if (> split-information 0) (/ gain split-information) NEVER))

(defn #^ float by-ratio [#^ float gain #^ float left-weight #^ Scored scored #^ float least-gain]
  "A cut of better ratio must not hide one that has the `least-gain`."
  (if (< gain least-gain) NEVER (gain-ratio gain (two-way-information left-weight scored))))


;;; Bars

(defn #^ float no-bar [#^ "list[Candidate]" _candidates #^ Search _search]
  (- inf))

(defn #^ float unless-alike [#^ "list[Candidate]" candidates #^ Search _search]
  "The notes make a leaf where the examples agree, unknowns aside, on every attribute."
  (for [candidate candidates  :if (or (> candidate.split.size 1) (not (isnan candidate.split.low)))]
    (return (- inf)))
  inf)


;;; Last touches

(defn #^ Candidate as-it-is [#^ Cases _cases #^ Candidate candidate #^ Search _search]
  candidate)

(defn #^ float midpoint [#^ float low #^ float high]
  "Halfway between neighbours, or `low` if floating point has nothing between them."
  (let [middle (halfway low high)]
    (if (and (<= low middle) (< middle high)) middle low)))

(defn #^ float neat-midpoint [#^ Split split #^ Domain _domain]
  "The midpoint as a person would work it out: 0.3815, not 0.38150000000000006."
  (setv middle (midpoint split.low split.high)
        places (- 13 (floor (log10 (max (abs split.low) (abs split.high)))))
        neat (if (<= 0 places 22) (rounded middle places) middle))
  (if (and (< split.low neat) (< neat split.high)) neat middle))

(defn #^ float rounded [#^ float number #^ int places]
  "`number` to so many `places`, from -22 to 22, within which powers of ten are exact."
  (setv scale 1.0)
  (for [_ (range (abs places))]
    (*= scale 10))
  (if (< places 0) (* (round (/ number scale)) scale) (/ (round (* number scale)) scale)))

(defn #^ Split values-met [#^ Split split #^ Domain _domain #^ Ints _members]
  split)

(defn #^ Split every-value [#^ Split split #^ Domain domain #^ Ints members]
  "A branch for each of the attribute's values, met here or not."
  (setv size (get domain.sizes split.attribute)
        apart (!= split.unknown SHARED))
  (for [value (range size)]
    (setv (get members (+ split.start (* 2 value))) value
          (get members (+ split.start (* 2 value) 1)) value))
  (Split split.attribute (+ size apart) (if apart size SHARED) split.start size split.fills
         split.cut split.low split.high))


(setv TEXTBOOK (Parts share each-value bi-partition plain-gain by-gain no-bar as-it-is neat-midpoint values-met))
