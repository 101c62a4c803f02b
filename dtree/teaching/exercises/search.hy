"Finding tables: draw until one has the shape that was asked for, and change it until it tests its point.
For a class, make it into many that differ, but take the same work and test the same points."

(import collections [defaultdict]
        collections.abc [Iterable Iterator Sequence]
        itertools [islice]
        random [Random]
        typing [TypeAlias TypeVar]
        dtree.data.tdata [UNKNOWN]
        dtree.handout [Tdata]
        dtree.model.nested [Form nested]
        dtree.model.node [nodes]
        dtree.support.messages [DtreeError flag]
        dtree.teaching.exercises.drafts [Draft Examples]
        dtree.teaching.exercises.requests [AMOUNTS CLASSES Domain Request THEMES Theme validates])

(setv Item (TypeVar "Item")
      #^ TypeAlias Judged "tuple[Draft, list[str]]"  ; A draft and its loopholes.
      #^ TypeAlias Route "tuple[tuple[int, object], ...]"
      ;; Drawing ends after this much work, and improving after this. A clock would not repeat.
      MOST-WORK 500,000
      MOST-IMPROVING 600,000
      ;; Work is counted in cells times levels, with so much more for each table, and a number as so many more cells.
      TABLE-WORK 100
      NUMBER-WORK 3
      ;; After so many changes that close no loophole, improving starts again from a fresh table.
      PATIENCE 250
      ;; After so many that give no better draft, a loophole that no draft has closed is taken to be past closing.
      HOPELESS 750
      ;; Improving may add so many tests to the tree.
      MOST-ADDED 2
      ;; A random number below the first changes a target, and one below the second moves an unknown value.
      TARGET-CHANGES 0.25
      UNKNOWN-MOVES 0.4
      ;; A change moves a numeric target by at most this, and a variant raises them all by at most this.
      MOST-MOVED 3
      MOST-RAISED 5
      ;; The changes of a cell that are tried between one variant and the next.
      CHANGES 3
      ;; The disguises tried for an answer that nobody else has, and then for a table that nobody else has.
      FOR-NEW-ANSWER 8
      FOR-NEW-TABLE 300
      ;; How far the examples that pass through tests may differ between variants, as a share.
      LEEWAY 0.1)


(defn #^ Judged search [#^ Request request #^ Random random]
  "The best draft found, and the loopholes that it still has."
  (setv theme (pick random THEMES)
        draft (first-as-asked request theme random)
        best #(draft (list (.loopholes draft)))
        never-closed (set (get best 1))
        improved 0)
  (for [[tries [other loopholes]] (enumerate (improvements #* best random))]
    (&= never-closed (set loopholes))
    (when (< #(other.blemishes (len loopholes)) #((. best [0] blemishes) (len (get best 1))))
      (setv best #(other loopholes)  improved tries))
    (when (and (or never-closed (. best [0] blemishes)) (> (- tries improved) HOPELESS))
      (break)))
  best)

(defn #^ "Iterator[Judged]" improvements [#^ Draft draft #^ "list[str]" loopholes #^ Random random]
  "The draft in hand after each try. A change is kept if it removes a blemish, or adds none and no loophole either."
  (setv most (+ (tests-in draft) MOST-ADDED)
        work 0.0
        idle 0)
  (while (and (or draft.blemishes loopholes) (< work MOST-IMPROVING))
    (setv afresh (> idle PATIENCE)
          other (if afresh (drawn draft.request draft.theme random) (changed draft random)))
    (+= work (work-of other))
    (+= idle 1)
    (cond
      (not (.is-as-asked other)) None
      (or afresh (< other.blemishes draft.blemishes))
        (setv draft other  loopholes (list (.loopholes other))  most (+ (tests-in other) MOST-ADDED)  idle 0)
      (and (= other.blemishes draft.blemishes) (<= (tests-in other) most))
        (let [left (list (islice (.loopholes other) (+ (len loopholes) 1)))]
          (when (< (len left) (len loopholes))
            (setv idle 0))
          (when (<= (len left) (len loopholes))
            (setv draft other  loopholes left))))
    (yield #(draft loopholes))))

(defn #^ Draft first-as-asked [#^ Request request #^ Theme theme #^ Random random]
  (setv work 0.0
        tries 0)
  (while (< work MOST-WORK)
    (setv draft (drawn request theme random))
    (when (.is-as-asked draft)
      (return draft))
    (+= work (work-of draft))
    (+= tries 1))
  (raise (DtreeError (+ f"none of {tries :,} tables of {request.rows} rows had {(wishes request)}; "
                        f"drop one of those, change the size, or try another {(flag "seed")}"))))

(defn #^ float work-of [#^ Draft draft]
  (let [request draft.request]
    (+ TABLE-WORK (* request.rows (+ request.attributes (* NUMBER-WORK request.continuous))
                     (+ 1 (if (.is-usable draft) draft.model.depth 0)) (+ 1 (/ request.unknowns request.rows))))))

(defn #^ int tests-in [#^ Draft draft]
  (sum (gfor node (nodes draft.grown.root) (bool node.children))))

(defn #^ str wishes [#^ Request request]
  (.join " and " (gfor [wished text] [#(True f"a tree of depth {(or request.depth "2 or more")}")
                                      #(request.unique "one right answer")
                                      #(request.tie "several right answers")
                                      #(request.disagree f"another root by method {request.disagree}")]
                       :if wished
                       text)))


;;; Drawing

(defn #^ Item pick [#^ Random random #^ "Sequence[Item]" items]
  "Of Random's methods, only `random` is promised to stay the same in every Python."
  (get items (int (* (.random random) (len items)))))

(defn #^ "list[Item]" shuffled [#^ Random random #^ "Iterable[Item]" items]
  (sorted items :key (fn [_] (.random random))))

(defn #^ Draft drawn [#^ Request request #^ Theme theme #^ Random random]
  "Examples whose targets follow a hidden tree, with some values then made unknown. Those for validation stay whole."
  (setv names (+ (cut (shuffled random theme.nominal) (- request.attributes request.continuous))
                 (cut (shuffled random theme.continuous) request.continuous))
        domains (list (map theme.domain names))
        columns (range (len names))
        depth (or request.depth (pick random [2 3]))
        size request.rows
        rows (lfor _ (range (+ size (if (validates request.options) (// size 2) 0))) (lfor domain domains (pick random domain)))
        #^ "Sequence[object]" targets (if request.regresses AMOUNTS CLASSES)
        #^ "dict[Route, tuple[list[int], float]]" tests (defaultdict (fn [] #((shuffled random columns) (.random random))))
        #^ "dict[Route, object]" leaves (defaultdict (fn [] (pick random targets)))
        tdata (lfor row rows [(get leaves (hidden-route row domains tests depth)) row]))
  (for [[row column] (cut (shuffled random (gfor row (cut rows size)  column columns  #(row column))) request.unknowns)]
    (setv (get row column) UNKNOWN))
  (Draft request theme (Examples names (lfor name names :if (in name theme.continuous) name)
                                 (if request.regresses theme.measure theme.target) (cut tdata size) (cut tdata size None))))

(defn #^ Route hidden-route
  [#^ "list[str | int]" row #^ "list[Domain]" domains #^ "dict[Route, tuple[list[int], float]]" tests #^ int depth]
  "The branches that `row` takes. `tests` gives each route its favourite columns and a place to cut,
  which lies in the middle three fifths of a range."
  (setv #^ Route route #())
  (for [_ (range depth)]
    (setv [favourites place] (get tests route)
          used (lfor [column _] route column)
          column (min favourites :key used.count)
          domain (get domains column)
          value (get row column))
    (+= route #(#(column (if (isinstance domain range)
                           (> (.index domain (int value)) (* (len domain) (+ 0.2 (* 0.6 place))))
                           value)))))
  route)

(defn #^ Draft changed [#^ Draft draft #^ Random random]
  "`draft` with one target or value changed. An unknown value moves elsewhere."
  (setv table draft.table
        #^ Tdata tdata (lfor [target row] table.tdata [target (list row)])
        cells (lfor [_ row] tdata  column (range (len table.names))  #(row column))
        [row column] (pick random cells)
        lacking (lfor [each place] cells :if (= (get each place) UNKNOWN) #(each place))
        draw (.random random))
  (defn #^ object another [#^ int place #^ object value]
    (pick random (lfor each (.domain draft.theme (get table.names place)) :if (!= each value) each)))
  (cond
    (< draw TARGET-CHANGES)
      (let [example (pick random tdata)
            target (get example 0)]
        (setv (get example 0) (pick random (if draft.request.regresses
                                             (lfor each AMOUNTS :if (<= 1 (abs (- each target)) MOST-MOVED) each)
                                             (lfor each CLASSES :if (!= each target) each)))))
    (= (get row column) UNKNOWN) None
    (and lacking (< draw UNKNOWN-MOVES))
      (let [[other place] (pick random lacking)]
        (setv (get other place) (another place UNKNOWN)
              (get row column) UNKNOWN))
    True (setv (get row column) (another column (get row column))))
  (Draft draft.request draft.theme (._replace table :tdata tdata)))


;;; Variants

(defn #^ "Iterator[Draft]" variants [#^ Draft original #^ "list[str]" loopholes #^ int count]
  "Each is a few cells away from the last, and has its rows, columns, values and classes swapped about."
  (setv random (Random original.request.seed)
        draft original
        #^ "set[str]" tables (set)
        #^ "set[str]" answers (set))
  (for [made (range count)]
    (for [attempt (range FOR-NEW-TABLE)]
      (for [_ (range (if (% attempt FOR-NEW-ANSWER) 0 CHANGES))]
        (setv other (changed draft random))
        (when (and (is-equal-work other original) (is-as-good other loopholes))
          (setv draft other)
          (break)))
      (setv variant (disguised draft random)
            table (str (sorted (gfor [target row] variant.table.tdata
                                     (str [target (sorted (zip variant.table.names row :strict True))]))))
            answer (in-order (nested variant.model)))
      (when (and (not-in table tables) (or (>= attempt FOR-NEW-ANSWER) (not-in answer answers))
                 (is-equal-work variant original) (or (is-blind-to-names draft) (is-as-good variant loopholes)))
        (break))
      (else
        (raise (DtreeError (+ f"only {made :,} different tables of equal work were found; "
                              f"raise {(flag "rows")} or {(flag "attributes")}")))))
    (.add tables table)
    (.add answers answer)
    (yield variant)))

(defn #^ str in-order [#^ Form tree]
  "`tree` as text that does not depend on the order of its branches."
  (match tree
    [name #* branches] (str [name (sorted (gfor [key subtree] branches f"{key} {(in-order subtree)}"))])
    _ (str tree)))

(defn #^ bool is-as-good [#^ Draft draft #^ "list[str]" loopholes]
  (and (.is-as-asked draft) (all (gfor each (.loopholes draft) (in each loopholes)))))

(defn #^ bool is-blind-to-names [#^ Draft draft]
  "Whether no rule goes by the names or the order of things, so that a disguise is as good as its original."
  (and (. (get draft.job 1) leaves-ties-open) (not draft.request.disagree)
       (.isdisjoint #{"class_tie" "cost" "empty_branches" "max_leaves"} draft.request.options)))

(defn #^ bool is-equal-work [#^ Draft draft #^ Draft original]
  (and (.is-usable draft)
       (<= draft.blemishes original.blemishes)
       (= (tests-in draft) (tests-in original))
       (= draft.model.depth original.model.depth)
       (<= (abs (- draft.model.leaves original.model.leaves)) 1)
       (<= (abs (- (/ (examples-tested draft) (examples-tested original)) 1)) LEEWAY)))

(defn #^ float examples-tested [#^ Draft draft]
  (sum (gfor node (nodes draft.grown.root) :if node.children node.weight)))


(defn #^ Draft disguised [#^ Draft draft #^ Random random]
  "The same problem in other words. Each nominal attribute becomes one with as many values, and numbers may be mirrored."
  (setv [theme table] #(draft.theme draft.table)
        spare (shuffled random theme.nominal)
        names []
        #^ "list[dict[object, object]]" codes [])
  (for [name table.names]
    (setv domain (.domain theme name)
          nominal (in name theme.nominal)
          other (if nominal
                  (next (gfor each spare :if (and (not-in each names) (= (len (.domain theme each)) (len domain))) each))
                  name)
          values (if nominal (shuffled random (.domain theme other)) (cut domain None None (pick random [1 -1]))))
    (.append names other)
    (.append codes {UNKNOWN UNKNOWN  #** (dict (zip domain values :strict True))}))
  (setv order (shuffled random (range (len names)))
        classes (dict (zip CLASSES (shuffled random CLASSES) :strict True))
        shift (pick random (range (+ MOST-RAISED 1))))
  (defn #^ Tdata rewritten [#^ Tdata tdata]
    (lfor [target row] (shuffled random tdata)
          [(if draft.request.regresses (+ target shift) (get classes target))
           (lfor column order (get codes column (get row column)))]))
  (Draft draft.request theme (._replace table :names (lfor column order (get names column))
                                        :tdata (rewritten table.tdata) :held (rewritten table.held))))
