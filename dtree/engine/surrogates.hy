"Surrogates: the tests of other attributes that tell most about the branch of a two-way test, found on a sample.

A sample goes by the rows' stamps, so neither the order of the rows nor writing a counted row out changes it."

(eval-when-compile
  (require dtree.engine.macros [but defsharer marked member-branch member-value]))
(import math [floor log log2 sqrt]
        dtree.engine.criteria [xlogx]
        dtree.engine.flat [SHARING-HEAD SURROGATE-HEAD branch-for]
        dtree.engine.groups [ODD-PLACE]
        dtree.engine.lists [gather rows-of size-of table-of value-in weights-of]
        dtree.engine.records [CODES Cases DEEPEST Domain Floats Ints NOMINAL Search Setting Split UNKNOWN-CODE Work]
        dtree.engine.tables [add-entries clear last-rank value-at]
        dtree.engine.unknowns [set-aside]
        dtree.model.node [SHARED TIE])

(setv ;; Stamps are below this prime, and are stirred by multiplying with this.
      STAMPS 2,147,483,647
      STIR 48,271
      ;; Rows are stamped so many at a time, which stay in the processor's cache.
      STAMPED 1024
      ;; Surrogates are sought among about so many different rows, or so many times the root of a node's number if that is more.
      SAMPLE 300.0
      SAMPLE-ROOTS 4.0
      MOST-SURROGATES 3
      ;; Each counts this part as much as the one before, since they mostly say the same thing.
      FADING 0.75
      ;; A surrogate must save so many bits, besides those that name it and its attribute.
      LEAST-BITS 3.0
      ;; It lists at most so many nominal values, each of at least this weight, so that none is rare.
      MOST-LISTED 32
      LEAST-WEIGHT 5.0
      ;; Each count starts from this, so that no odds are infinite; and bits this close are equal.
      UNSEEN-WEIGHT 0.5
      TIE-BITS 1e-6
      ;; Logarithms of odds are kept as whole numbers of these.
      LOG-UNIT 0.01
      SURROGATE-SPACE (+ SHARING-HEAD (* MOST-SURROGATES (+ SURROGATE-HEAD (* 2 MOST-LISTED)))))


;;; Samples

(defn #^ bool has-codes [#^ int attribute #^ Domain domain #^ Work work]
  "May a sample be asked about this attribute? Not if it has more nominal values than there are codes."
  (and (= (marked work USED attribute) DEEPEST)
       (or (!= (get domain.kinds attribute) NOMINAL) (< (get domain.sizes attribute) CODES))))

(defn #^ None stamp-rows [#^ Cases cases #^ Ints by-name #^ Setting setting]
  "`by-name` has each nominal attribute's values in turn, as their places in the order of their names."
  (setv [_ _ domain work store _] setting
        rows (rows-of cases))
  (for [start (range 0 (size-of cases) STAMPED)]
    (setv size (min STAMPED (- (size-of cases) start))
          factor 1  first 0)
    (for [step (range size)]
      (setv (get work.sample-rows step) (get rows (+ start step))  (get work.keys step) 0.0))
    (for [attribute (range domain.attributes)]
      (setv named (* (get domain.sizes attribute) (= (get domain.kinds attribute) NOMINAL)))
      (when (= (marked work USED attribute) DEEPEST)
        (gather attribute work.sample-rows size work.codes 0 domain store)
        (setv factor (% (* factor STIR) STAMPS))
        (for [step (range size)  :setv code (get work.codes step)]
          (+= (get work.keys step) (* factor (if (< code named CODES) (get by-name (+ first code)) code)))))
      (+= first named))
    (for [step (range size)  :setv stamp (% (+ (int (get work.keys step)) STIR) STAMPS)]
      (setv (get domain.stamps (get work.sample-rows step)) (% (* (% (* stamp stamp) STAMPS) (+ stamp STIR)) STAMPS)))))

(defn #^ int draw-sample [#^ Cases cases #^ float wanted #^ Search search]
  "Put about so many different rows of the node in the work space's sample, with their codes. Give their number."
  (setv [work domain rows weights] #(search.work search.domain (rows-of cases) (weights-of cases))
        limit (* STAMPS (/ (* wanted domain.repeats) search.weight))
        size 0)
  (for [place (range (size-of cases))  :if (< (get domain.stamps (get rows place)) limit)]
    (setv (get work.sample-rows size) (get rows place)
          (get work.sample-targets size) (get work.targets place)
          (get work.sample-weights size) (get weights place))
    (+= size 1))
  (for [attribute (range domain.attributes)  :if (has-codes attribute domain work)]
    (gather attribute work.sample-rows size work.codes (* attribute size) domain search.store))
  size)


;;; The search

(defsharer by-surrogates [cases split search]
  (when (and (!= split.unknown SHARED) (= split.size 0))
    (return split))
  (setv [work domain] #(search.work search.domain)
        size (draw-sample cases (max SAMPLE (* SAMPLE-ROOTS (sqrt (/ search.weight domain.repeats)))) search)
        ;; Each sampled case's branch stands after the attributes' codes. One with no branch weighs nothing.
        sides (* domain.attributes size)
        first (+ split.start (* 2 split.size) split.fills)
        place (+ first SHARING-HEAD)
        [left right] #(0.0 0.0))
  (for [step (range size)  :setv value (value-in split.attribute (get work.sample-rows step) domain search.store)]
    (setv branch (if (= value value) (branch-for value split work.members) -1)
          (get work.codes (+ sides step)) (max 0 branch))
    (*= (get work.sample-weights step) (>= branch 0))
    (+= left (* (get work.sample-weights step) (= branch 0)))
    (+= right (* (get work.sample-weights step) (= branch 1))))
  (setv [(get work.members first) (get work.members (+ first 1))] (by-known-values cases split search)
        least (+ LEAST-BITS (log2 domain.attributes))
        may-pay (> (side-bits left right) least))
  (for [attribute (range domain.attributes)]
    (setv (get work.fills attribute) (if (and may-pay (!= attribute split.attribute) (has-codes attribute domain work))
                                       (try-surrogate attribute size -1 1.0 search)
                                       0.0)))
  (for [number (range MOST-SURROGATES)]
    (setv best 0)
    (for [attribute (range domain.attributes)  :if (> (get work.fills attribute) (+ (get work.fills best) TIE-BITS))]
      (setv best attribute))
    (when (> (get work.fills best) least)
      (try-surrogate best size place (** FADING number) search)
      (+= place (+ SURROGATE-HEAD (* 2 (get work.members (+ place 4)))))
      (setv (get work.fills best) 0.0)))
  (but Split split :surrogates (- place first)))

(defn #^ "tuple[int, int]" by-known-values [#^ Cases cases #^ Split split #^ Search search]
  "The handout's proportions, as the log odds of the second branch; and the branch that the unknown values disturb less.
  If they always took the heavier, test after test of one attribute could pile them all on one extreme leaf."
  (setv aside (set-aside split.attribute (table-of cases split.attribute search) search)
        [work table] #(search.work aside.table)
        [left right] #(0.0 0.0))
  (clear work.left search.width)
  (clear work.right search.width)
  (for [step (range table.size)]
    (if (= (branch-for (value-at table step) split work.members) 0)
      (+= left (add-entries work.left 0 table step (+ step 1) search))
      (+= right (add-entries work.right 0 table step (+ step 1) search))))
  #((in-units (log (/ (+ right UNSEEN-WEIGHT) (+ left UNSEEN-WEIGHT))))
    (int (< (disturbance work.right right aside.unknown search) (- (disturbance work.left left aside.unknown search) TIE-BITS)))))

(defn #^ float disturbance [#^ Floats tally #^ float weight #^ float unknown #^ Search search]
  "The squared error that examples of this `tally` would gain, if the `unknown` ones had a part in their estimate."
  (setv total 0.0)
  (for [slot (range (if weight search.width 0))]
    (+= total (** (- (/ (+ (get tally slot) (get search.work.unknown slot)) (+ weight unknown)) (/ (get tally slot) weight)) 2)))
  (* weight total))

(defn #^ int in-units [#^ float logarithm]
  (int (floor (+ (/ logarithm LOG-UNIT) ODD-PLACE))))

(defn #^ float try-surrogate [#^ int attribute #^ int size #^ int place #^ float counts #^ Search search]
  "The bits that an attribute's best test saves, less those that name it, in telling the sample's branches.
  Given a `place`, write it there among the members, with its log factors times what it `counts`."
  (setv [work grid] #(search.work search.work.grid)
        [base sides] #((* attribute size) (* search.domain.attributes size))
        levels (get search.domain.sizes attribute)
        nominal (= (get search.domain.kinds attribute) NOMINAL)
        codes (min levels UNKNOWN-CODE)
        [left right met] #(0.0 0.0 0))
  ;; By code, the weight on each branch.
  (clear grid (* 2 codes))
  (for [step (range size)]
    (+= (get grid (+ (* 2 (get work.codes (+ base step))) (get work.codes (+ sides step)))) (get work.sample-weights step)))
  (for [code (range codes)  :setv weight (+ (get grid (* 2 code)) (get grid (+ (* 2 code) 1)))]
    (when (and nominal (or (< weight LEAST-WEIGHT) (= met MOST-LISTED)))
      (setv (get grid (* 2 code)) 0.0  (get grid (+ (* 2 code) 1)) 0.0  weight 0.0))
    (+= met (> weight 0))
    (+= left (get grid (* 2 code)))
    (+= right (get grid (+ (* 2 code) 1))))
  (setv [low-left low-right middle] (if nominal (leaning-left grid codes left right) (widest-cut grid codes left right)))
  (when (>= place 0)
    (setv (get work.members place) attribute  (get work.members (+ place 1)) (last-rank middle levels)
          (get work.members (+ place 2)) (log-factor low-left low-right left right counts)
          (get work.members (+ place 3)) (log-factor (- left low-left) (- right low-right) left right counts)
          (get work.members (+ place 4)) (* met nominal))
    (list-leanings (* codes nominal) (+ place SURROGATE-HEAD) left right work))
  (- (side-bits left right) (side-bits low-left low-right) (side-bits (- left low-left) (- right low-right))
     (if nominal (- met 1.0) (log2 (max 1.0 (- met 1.0)))) (* LEAST-BITS (< met 2))))

(defn #^ "tuple[float, float, int]" leaning-left [#^ Floats grid #^ int codes #^ float left #^ float right]
  "The weight on each branch of the nominal values that lean left, and no cut."
  (setv [low-left low-right] #(0.0 0.0))
  (for [code (range codes)  :setv one (get grid (* 2 code))  :setv other (get grid (+ (* 2 code) 1))]
    (+= low-left (* one (leans-left one other left right)))
    (+= low-right (* other (leans-left one other left right))))
  #(low-left low-right 0))

(defn #^ "tuple[float, float, int]" widest-cut [#^ Floats grid #^ int codes #^ float left #^ float right]
  "The weight on each branch up to the cut where their shares differ most, and the code amid the empty ones there."
  (setv [below-left below-right low-left low-right] #(0.0 0.0 0.0 0.0)
        margin (* TIE left right)
        widest margin  last 0)
  (for [code (range (- codes 1))]
    (+= below-left (get grid (* 2 code)))
    (+= below-right (get grid (+ (* 2 code) 1)))
    (setv gap (abs (- (* below-left right) (* below-right left))))
    (when (> gap widest)
      (setv widest (+ gap margin)  low-left below-left  low-right below-right  last code)))
  (setv end last)
  (while (and (< (+ end 2) codes) (= 0 (get grid (* 2 (+ end 1))) (get grid (+ (* 2 (+ end 1)) 1))))
    (+= end 1))
  #(low-left low-right (// (+ last end) 2)))

(defn #^ None list-leanings [#^ int codes #^ int start #^ float left #^ float right #^ Work work]
  "Among the members from `start`, write each code that the grid has, with the branch to which it leans."
  (setv number 0)
  (for [code (range codes)  :setv one (get work.grid (* 2 code))  :setv other (get work.grid (+ (* 2 code) 1))  :if (+ one other)]
    (setv (member-value work.members start number) code
          (member-branch work.members start number) (int (not (leans-left one other left right))))
    (+= number 1)))

(defn #^ bool leans-left [#^ float one #^ float other #^ float left #^ float right]
  (> (* one right) (* other left (+ 1 TIE))))

(defn #^ float side-bits [#^ float left #^ float right]
  (- (xlogx (+ left right) 0.0) (xlogx left 0.0) (xlogx right 0.0)))

(defn #^ int log-factor [#^ float one #^ float other #^ float left #^ float right #^ float counts]
  "How much likelier a surrogate's branch is for the cases on the `right`, of which it has `other`, than on the `left`."
  (in-units (* counts (log (/ (* (+ other UNSEEN-WEIGHT) (+ left (* 2 UNSEEN-WEIGHT)))
                              (* (+ one UNSEEN-WEIGHT) (+ right (* 2 UNSEEN-WEIGHT))))))))
