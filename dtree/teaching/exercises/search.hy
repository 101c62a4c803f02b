"Finding a table: draw until one has the shape that was asked for, and then change it until it tests its point."

(import collections.abc [Iterator]
        itertools [islice]
        random [Random]
        typing [TypeAlias]
        dtree.data.tdata [UNKNOWN]
        dtree.handout [Tdata]
        dtree.model.node [nodes]
        dtree.support.messages [DtreeError]
        dtree.teaching.exercises.drafts [Draft Table]
        dtree.teaching.exercises.requests [Request]
        dtree.teaching.exercises.themes [AMOUNTS CLASSES THEMES Theme draw-names draw-tdata pick])

(setv #^ TypeAlias Mended "tuple[Draft, list[str]]"  ; A draft and its gaps.
      ;; Drawing ends after this much work, counted in cells times levels, and mending after this. A clock would not repeat.
      MOST-WORK 500,000
      MOST-MENDING 600,000
      TABLE-WORK 100
      ;; After so many changes that close no gap, mending starts again from a fresh table.
      PATIENCE 250
      ;; After so many that give no better draft, a gap that no draft has closed is taken to be past closing.
      HOPELESS 750
      ;; Mending may add so many tests to the tree.
      MOST-ADDED 2)


(defn #^ Mended search [#^ Request request #^ Random chance]
  "The best draft found, and the gaps that it still has."
  (setv theme (pick chance THEMES)
        draft (first-as-asked request theme chance)
        best #(draft (list (.gaps draft)))
        never-closed (set (get best 1))
        improved 0)
  (for [[tries [other gaps]] (enumerate (mendings #* best chance))]
    (&= never-closed (set gaps))
    (when (< (len gaps) (len (get best 1)))
      (setv best #(other gaps)  improved tries))
    (when (and never-closed (> (- tries improved) HOPELESS))
      (break)))
  best)

(defn #^ "Iterator[Mended]" mendings [#^ Draft draft #^ "list[str]" gaps #^ Random chance]
  "The draft in hand after each try. A change is kept if it opens no more gaps than it closes."
  (setv most (+ (tests-in draft) MOST-ADDED)
        work 0.0
        idle 0)
  (while (and gaps (< work MOST-MENDING))
    (setv afresh (> idle PATIENCE)
          other (if afresh (drawn draft.request draft.theme chance) (changed draft chance)))
    (+= work (work-of other))
    (+= idle 1)
    (cond
      (not (.is-as-asked other)) None
      afresh (setv draft other  gaps (list (.gaps other))  most (+ (tests-in other) MOST-ADDED)  idle 0)
      (<= (tests-in other) most) (let [left (list (islice (.gaps other) (+ (len gaps) 1)))]
                                   (when (< (len left) (len gaps))
                                     (setv idle 0))
                                   (when (<= (len left) (len gaps))
                                     (setv draft other  gaps left))))
    (yield #(draft gaps))))

(defn #^ Draft first-as-asked [#^ Request request #^ Theme theme #^ Random chance]
  (setv work 0.0
        tries 0)
  (while (< work MOST-WORK)
    (setv draft (drawn request theme chance))
    (when (.is-as-asked draft)
      (return draft))
    (+= work (work-of draft))
    (+= tries 1))
  (raise (DtreeError (+ f"none of {tries :,} tables of {request.rows} rows had {(wishes request)}; "
                        "drop one of those, change the size, or try another --seed"))))

(defn #^ float work-of [#^ Draft draft]
  (let [request draft.request]
    (+ TABLE-WORK (* request.rows (+ request.attributes (* 3 request.continuous))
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


(defn #^ Draft drawn [#^ Request request #^ Theme theme #^ Random chance]
  (setv names (draw-names chance theme (- request.attributes request.continuous) request.continuous)
        [tdata held] (draw-tdata chance (list (map theme.domain names)) (if request.regresses AMOUNTS CLASSES) request.rows
                                 (if request.validates (// request.rows 2) 0) request.unknowns
                                 (or request.depth (pick chance [2 3]))))
  (Draft request theme (Table names (lfor name names :if (in name theme.continuous) name)
                              (if request.regresses theme.measure theme.target) tdata held)))

(defn #^ Draft changed [#^ Draft draft #^ Random chance]
  "`draft` with one target or value changed. An unknown value moves elsewhere."
  (setv table draft.table
        #^ Tdata tdata (lfor [target row] table.tdata [target (list row)])
        cells (lfor [_ row] tdata  column (range (len table.names))  #(row column))
        [row column] (pick chance cells)
        lacking (lfor [each place] cells :if (= (get each place) UNKNOWN) #(each place))
        draw (.random chance))
  (defn #^ object another [#^ int place #^ object value]
    (pick chance (lfor each (.domain draft.theme (get table.names place)) :if (!= each value) each)))
  (cond
    (< draw 0.25) (let [example (pick chance tdata)
                        target (get example 0)]
                    (setv (get example 0) (pick chance (if draft.request.regresses
                                                         (lfor each AMOUNTS :if (<= 1 (abs (- each target)) 3) each)
                                                         (lfor each CLASSES :if (!= each target) each)))))
    (= (get row column) UNKNOWN) None
    (and lacking (< draw 0.4)) (let [[other place] (pick chance lacking)]
                                 (setv (get other place) (another place UNKNOWN)
                                       (get row column) UNKNOWN))
    True (setv (get row column) (another column (get row column))))
  (Draft draft.request draft.theme (._replace table :tdata tdata)))
