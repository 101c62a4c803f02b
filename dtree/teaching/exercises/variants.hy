"One exercise made into many that differ, but take the same work and test the same points."

(import collections.abc [Iterator]
        random [Random]
        dtree.data.tdata [UNKNOWN]
        dtree.handout [Tdata]
        dtree.model.nested [Form nested]
        dtree.model.node [nodes]
        dtree.support.messages [DtreeError]
        dtree.teaching.exercises.drafts [Draft]
        dtree.teaching.exercises.exercises [Exercise]
        dtree.teaching.exercises.search [changed tests-in]
        dtree.teaching.exercises.themes [CLASSES pick shuffled]
        dtree.teaching.grading.rules [leaves-ties-open])

(setv ;; The changes of a cell that are tried between one variant and the next.
      CHANGES 3
      ;; The disguises tried for an answer that nobody else has, and then for a table that nobody else has.
      FOR-NEW-ANSWER 8
      FOR-NEW-TABLE 300
      ;; How far the examples that pass through tests may differ, as a share.
      LEEWAY 0.1)


(defn #^ "Iterator[Draft]" variants [#^ Exercise model #^ int count]
  "Each is a few cells away from the last, and has its rows, columns, values and classes swapped about."
  (setv chance (Random model.request.seed)
        draft model.draft
        #^ "set[str]" tables (set)
        #^ "set[str]" answers (set))
  (for [made (range count)]
    (for [attempt (range FOR-NEW-TABLE)]
      (for [_ (range (if (% attempt FOR-NEW-ANSWER) 0 CHANGES))]
        (setv other (changed draft chance))
        (when (and (is-equal-work other model.draft) (is-as-good other model))
          (setv draft other)
          (break)))
      (setv variant (disguised draft chance)
            table (str (sorted (gfor [target row] variant.table.tdata
                                     (str [target (sorted (zip variant.table.names row :strict True))]))))
            answer (in-order (nested variant.model)))
      (when (and (not-in table tables) (or (>= attempt FOR-NEW-ANSWER) (not-in answer answers))
                 (is-equal-work variant model.draft) (or (is-blind-to-names draft) (is-as-good variant model)))
        (break))
      (else
        (raise (DtreeError f"only {made :,} different tables of equal work were found; raise --rows or --attributes"))))
    (.add tables table)
    (.add answers answer)
    (yield variant)))

(defn #^ str in-order [#^ Form tree]
  "`tree` as text that does not depend on the order of its branches."
  (match tree
    [name #* branches] (str [name (sorted (gfor [key subtree] branches f"{key} {(in-order subtree)}"))])
    _ (str tree)))

(defn #^ bool is-as-good [#^ Draft draft #^ Exercise model]
  (and (.is-as-asked draft) (all (gfor gap (.gaps draft) (in gap model.gaps)))))

(defn #^ bool is-blind-to-names [#^ Draft draft]
  "Whether no rule goes by the names or the order of things, so that a disguise is as good as its original."
  (and (leaves-ties-open (get draft.job 1)) (not draft.request.disagree)
       (.isdisjoint #{"class_tie" "cost" "empty_branches" "max_leaves"} draft.request.options)))

(defn #^ bool is-equal-work [#^ Draft draft #^ Draft model]
  (and (.is-usable draft)
       (= (tests-in draft) (tests-in model))
       (= draft.model.depth model.model.depth)
       (<= (abs (- draft.model.leaves model.model.leaves)) 1)
       (<= (abs (- (/ (examples-tested draft) (examples-tested model)) 1)) LEEWAY)))

(defn #^ float examples-tested [#^ Draft draft]
  (sum (gfor node (nodes draft.grown.root) :if node.children node.weight)))


(defn #^ Draft disguised [#^ Draft draft #^ Random chance]
  "The same problem in other words. Each nominal attribute becomes one with as many values, and numbers may be mirrored."
  (setv [theme table] #(draft.theme draft.table)
        spare (shuffled chance theme.nominal)
        names []
        #^ "list[dict[object, object]]" codes [])
  (for [name table.names]
    (setv domain (.domain theme name)
          nominal (in name theme.nominal)
          other (if nominal (next (gfor each spare :if (and (not-in each names) (= (len (.domain theme each)) (len domain))) each)) name)
          values (if nominal (shuffled chance (.domain theme other)) (cut domain None None (pick chance [1 -1]))))
    (.append names other)
    (.append codes {UNKNOWN UNKNOWN  #** (dict (zip domain values :strict True))}))
  (setv order (shuffled chance (range (len names)))
        classes (dict (zip CLASSES (shuffled chance CLASSES) :strict True))
        shift (pick chance (range 6)))
  (defn #^ Tdata rewritten [#^ Tdata tdata]
    (lfor [target row] (shuffled chance tdata)
          [(if draft.request.regresses (+ target shift) (get classes target))
           (lfor column order (get codes column (get row column)))]))
  (Draft draft.request theme (._replace table :names (lfor column order (get names column))
                                        :tdata (rewritten table.tdata) :held (rewritten table.held))))
