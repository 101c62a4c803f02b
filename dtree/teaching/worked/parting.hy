"The first node where several trees part."

(import collections [deque]
        collections.abc [Hashable]
        dtree.model.model [Visit]
        dtree.model.node [groups is-cut]
        dtree.teaching.worked.entrants [Entrant])


(defn #^ "list[Visit]" first-parting [#^ "list[Entrant]" entrants]
  "Each tree's node at the highest place where they do not all do the same; none if they never part."
  (setv queue (deque [(lfor entrant entrants (next (.visits entrant.model)))]))
  (while (and entrants queue)
    (setv visits (.popleft queue)
          keys (list (map branch-keys entrants visits)))
    (when (or (> (len (set (map signature entrants visits keys))) 1) (cuts-differ (get entrants 0) visits))
      (return visits))
    (.extend queue (gfor key (get keys 0)
                         (lfor [visit own] (zip visits keys :strict True)  :setv branch (get own key)
                               (Visit (get visit.node.children branch) visit branch (+ visit.depth 1))))))
  [])

(defn #^ "dict[Hashable, int]" branch-keys [#^ Entrant entrant #^ Visit visit]
  "The branches that examples take, each under a key that says which. Values go by name, as methods order them differently."
  (setv test visit.node.test
        attributes entrant.model.attributes)
  (dfor [branch [values child]] (enumerate (zip (groups test) visit.node.children :strict True))
        :if (not (.is-empty entrant.model child))
        #(test.attribute (and (= branch test.unknown) (not test.fills))
          (if (is-cut test) branch (frozenset (gfor value values (. attributes [test.attribute] known [value])))))
        branch))

(defn #^ Hashable signature [#^ Entrant entrant #^ Visit visit #^ "dict[Hashable, int]" keys]
  (cond visit.node.children (frozenset keys)
        entrant.model.regresses None
        True (.label entrant.model visit)))

(defn #^ bool cuts-differ [#^ Entrant first #^ "list[Visit]" visits]
  "Do these nodes' cuts, which are all of one attribute, divide the `first` tree's examples there differently?"
  (setv tests (dfor visit visits  :if (is-cut visit.node.test)  visit.node.test.cut visit.node.test))
  (when (< (len tests) 2)
    (return False))
  (setv node (.opened first (get visits 0)))
  (> (len (sfor test (.values tests) (round (float (. (.sides node test) [0] weight)) 6))) 1))
