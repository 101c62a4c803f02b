"The blocks that a split makes of a block."

(eval-when-compile
  (require dtree.engine.macros [fill-branch member-branch member-value]))
(import math [isnan]
        numpy :as np
        dtree.engine.columns.blocks [Columns WORD column column-at length-of new-block sorted-of values-of]
        dtree.engine.columns.compiler [instead-of pointer]
        dtree.engine.flat [likelier-side]
        dtree.engine.lists [route size-of targets-of value-in weights-of]
        dtree.engine.records [BINNED Cases Domain Ints Split]
        dtree.engine.tables [count-up-to none-like]
        dtree.model.node [side-of])

;; What `lookup` holds between uses: more than any branch.
(setv UNLISTED (** 2 30)
      ;; For fewer cases, finding a cut's rank takes longer than comparing their values.
      WORTH-RANKS 64)


(defn [(instead-of route)] #^ "list[Cases]" route-on-columns
  [#^ Cases cases #^ Split split #^ Ints members #^ float least-share #^ int most #^ Domain domain #^ Columns store]
  (setv attribute split.attribute
        children (none-like cases))
  (if (>= (get store.counted attribute) 0)
    (choose-branches cases split members store.bytes (* (get store.counted attribute) domain.rows) domain store)
    (choose-branches cases split members store.ranks (* (get store.sorted attribute) domain.rows) domain store))
  (for [place (range (if split.surrogates (size-of cases) 0))  :if (= (get store.taken place) split.arity)]
    (setv (get store.taken place) (likelier-side (get (column cases 0) place) split members value-in domain store)))
  (setv sharers (apportion cases split.arity least-share store)
        shared (get store.owned split.arity))
  (when (<= (* shared sharers) most)
    (for [branch (range split.arity)]
      (.append children (new-block (+ (get store.owned branch) (* shared (> (get store.shares branch) least-share)))
                                   (sorted-of cases))))
    (if (and (= split.arity 2) (= sharers 2)) (deal-two cases children store) (deal cases children sharers store)))
  children)

(defn #^ None choose-branches
  [#^ Cases cases #^ Split split #^ Ints members #^ Ints ranks #^ int base #^ Domain domain #^ Columns store]
  "Note each case's branch in `taken`; past the last if it is to be shared."
  (setv [rows size taken lookup] #((column cases 0) (size-of cases) store.taken store.lookup)
        levels (get domain.sizes split.attribute)
        unknown (if (< split.unknown 0) split.arity split.unknown))
  (if (isnan split.cut)
    (do (setv (get lookup levels) unknown)
        (for [number (range split.size)]
          (setv (get lookup (member-value members split.start number)) (member-branch members split.start number)))
        (for [place (range size)]
          (setv (get taken place) (min split.arity (get lookup (get ranks (+ base (get rows place)))))))
        (setv (get lookup levels) UNLISTED)
        (for [number (range split.size)]
          (setv (get lookup (member-value members split.start number)) UNLISTED)))
    (choose-sides cases split unknown ranks base domain store))
  (when (> split.fills 1)
    (for [place (range size)  :if (= (get ranks (+ base (get rows place))) levels)]
      (setv (get taken place) (fill-branch members split (int (get (targets-of cases) place)))))))

(defn #^ None choose-sides
  [#^ Cases cases #^ Split split #^ int unknown #^ Ints ranks #^ int base #^ Domain domain #^ Columns store]
  (setv [rows size taken] #((column cases 0) (size-of cases) store.taken)
        levels (get domain.sizes split.attribute)
        values (values-of split.attribute domain store))
  (when (< size WORTH-RANKS)
    (for [place (range size)  :setv value (get values (get rows place))]
      (setv (get taken place) (+ (side-of value split.cut) (* (isnan value) unknown))))
    (return))
  (setv above (count-up-to domain.levels (get domain.starts split.attribute) levels split.cut)
        ;; The cut may fall inside a bin.
        divided (if (and (= (get domain.kinds split.attribute) BINNED) (< above levels)) above -1))
  (for [place (range size)]
    (setv rank (get ranks (+ base (get rows place)))
          (get taken place) (+ (>= rank above) (* (= rank levels) (- unknown 1))))
    (when (= rank divided)
      (setv (get taken place) (side-of (get values (get rows place)) split.cut)))))

(defn #^ int apportion [#^ Cases cases #^ int arity #^ float least-share #^ Columns store]
  "Count the cases of each branch, work out the branches' shares, and give the number of those that share."
  (setv [taken owned shares weights] #(store.taken store.owned store.shares (weights-of cases))
        known 0.0  sharers 0)
  (for [branch (range (+ arity 1))]
    (setv (get owned branch) 0  (get shares branch) 0.0))
  (if (= arity 2)
    (do (setv right 0  shared 0)
        (for [place (range (size-of cases))]
          (+= right (& (get taken place) 1))
          (+= shared (>> (get taken place) 1)))
        (setv (get owned 0) (- (size-of cases) right shared)  (get owned 1) right  (get owned 2) shared))
    (for [place (range (size-of cases))]
      (+= (get owned (get taken place)) 1)))
  (for [place (range (if (get owned arity) (size-of cases) 0))]
    (+= (get shares (get taken place)) (get weights place)))
  (for [branch (range arity)]
    (+= known (get shares branch)))
  (for [branch (range arity)]
    (setv (get shares branch) (if known (/ (get shares branch) known) (/ 1 arity))
          (get store.sharers sharers) branch)
    (+= sharers (> (get shares branch) least-share)))
  sharers)

(defn #^ None deal [#^ Cases cases #^ "list[Cases]" children #^ int sharers #^ Columns store]
  "Copy each case to its branch's block, or a share of it to each block that shares."
  (setv [size arity] #((size-of cases) (len children))
        [taken moved owned cursors] #(store.taken store.moved store.owned store.cursors)
        [rows targets weights] #((column cases 0) (targets-of cases) (weights-of cases)))
  (for [branch (range (+ arity 1))]
    (setv (get cursors branch) 0))
  (for [place (range size)]
    (setv (get moved place) (get cursors (get taken place)))
    (+= (get cursors (get taken place)) 1))
  (aim cursors children 0)
  (for [place (range size)]
    (if (< (get taken place) arity)
      (put-case cursors (get taken place) (get moved place) (get rows place) (get targets place) (get weights place))
      (for [number (range sharers)  :setv branch (get store.sharers number)]
        (put-case cursors branch (+ (get owned branch) (get moved place)) (get rows place) (get targets place)
                  (* (get weights place) (get store.shares branch))))))
  (for [order (range (sorted-of cases))]
    (setv ranks (column cases (+ (* 2 order) 1))
          places (column cases (+ (* 2 order) 2)))
    (aim cursors children (+ (* 2 order) 1))
    (for [step (range size)  :setv place (get places step)]
      (if (< (get taken place) arity)
        (put-entry cursors (get taken place) (get ranks step) (get moved place))
        (for [number (range sharers)  :setv branch (get store.sharers number)]
          (put-entry cursors branch (get ranks step) (+ (get owned branch) (get moved place))))))))

(defn #^ None deal-two [#^ Cases cases #^ "list[Cases]" children #^ Columns store]
  "`deal` for two branches, where most time goes. It has no jumps to mispredict: all is written to both blocks,
  but a block moves on only for its own. So a write may land just past a column, in the gap that follows it."
  (setv [size low high] #((size-of cases) (get children 0) (get children 1))
        [taken moved] #(store.taken store.moved)
        [rows low-rows high-rows] #((column cases 0) (column low 0) (column high 0))
        [targets low-targets high-targets] #((targets-of cases) (targets-of low) (targets-of high))
        [weights low-weights high-weights] #((weights-of cases) (weights-of low) (weights-of high))
        [low-share high-share] #((get store.shares 0) (get store.shares 1))
        orders (sorted-of cases)
        left 0  right 0)
  (for [place (range size)]
    (setv side (get taken place)  row (get rows place)  target (get targets place)  weight (get weights place)
          (get low-rows left) row  (get low-targets left) target
          (get low-weights left) (* weight (if (= side 2) low-share 1.0))
          (get high-rows right) row  (get high-targets right) target
          (get high-weights right) (* weight (if (= side 2) high-share 1.0)))
    ;; From here on, its place in each block, or -1.
    (when orders
      (setv (get taken place) (if (= side 1) -1 left)
            (get moved place) (if (= side 0) -1 right)))
    (+= left (!= side 1))
    (+= right (!= side 0)))
  (for [number (range 1 (* 2 orders) 2)]
    (setv [ranks low-ranks high-ranks] #((column cases number) (column low number) (column high number))
          [places low-places high-places] #((column cases (+ number 1)) (column low (+ number 1))
                                            (column high (+ number 1)))
          left 0  right 0)
    (for [step (range size)]
      (setv rank (get ranks step)  one (get taken (get places step))  other (get moved (get places step))
            (get low-ranks left) rank  (get low-places left) one
            (get high-ranks right) rank  (get high-places right) other)
      (+= left (>= one 0))
      (+= right (>= other 0)))))

(defn #^ None aim [#^ Ints cursors #^ "list[Cases]" children #^ int number]
  "Set two `cursors` for each branch: the address of one of its block's columns, and that columns' length."
  (for [branch (range (len children))]
    (setv (get cursors (* 2 branch)) (column-at (get children branch) number)
          (get cursors (+ (* 2 branch) 1)) (length-of (get children branch)))))

(defn #^ None put-case [#^ Ints cursors #^ int branch #^ int place #^ int row #^ float target #^ float weight]
  (setv [rows size] #((get cursors (* 2 branch)) (get cursors (+ (* 2 branch) 1)))
        (get (pointer rows np.int32 size) place) row
        (get (pointer (- rows (* 2 WORD size)) np.float64 size) place) target
        (get (pointer (- rows (* WORD size)) np.float64 size) place) weight))

(defn #^ None put-entry [#^ Ints cursors #^ int branch #^ int rank #^ int place]
  (setv [ranks size] #((get cursors (* 2 branch)) (get cursors (+ (* 2 branch) 1)))
        entry (pointer ranks np.int32 (+ size 1))
        (get entry 0) rank
        (get entry size) place
        (get cursors (* 2 branch)) (+ ranks (// WORD 2))))
