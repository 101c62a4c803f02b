"Cases as plain lists, and all that the engine asks of cases. `columns` has each of these again, compiled."

(import collections [Counter defaultdict]
        collections.abc [Callable Sequence]
        functools [cached-property]
        operator [itemgetter]
        typing [Any NamedTuple]
        dtree.engine.records [Domain Floats Ints Search Split Table]
        dtree.engine.tables [sorted-table])

;; A key is a rank and a target's number, in one integer that sorts by rank.
(setv HALF 32  LOW (- (<< 1 HALF) 1))


(defclass Lists [NamedTuple]
  "The training set. By attribute and row: the value, and the key. By row: the number of its target."
  #^ "list[Floats]" values
  #^ "list[Ints]" keys
  #^ Ints numbers
  ;; 0, 1, 2 and so on: the places of a table's entries.
  #^ Ints places)

(defclass Examples []
  "The cases at a node: rows of the training set, with their targets and their weights here."

  (defn #^ None __init__ [self #^ Ints rows #^ Floats targets #^ Floats weights]
    (setv self.rows rows  self.targets targets  self.weights weights
          ;; Once they are counted: each target, by its number, as the criterion tallies it.
          #^ "dict[int, float]" self.local {}
          self.whole False))

  (defn [cached-property] #^ "Callable[[Sequence[Any]], Sequence[Any]]" cells [self]
    "A function that takes these rows' cells from a column."
    (let [rows self.rows]
      (if (> (len rows) 1) (itemgetter #* rows) (fn [column] (lfor row rows (get column row)))))))


(defn #^ int size-of [#^ Examples cases]
  (len cases.rows))

(defn #^ Floats targets-of [#^ Examples cases]
  cases.targets)

(defn #^ Floats weights-of [#^ Examples cases]
  cases.weights)

(defn #^ None count-cases [#^ Examples cases #^ Search search #^ float _times]
  "Get ready to give tables. Where the store `subtracts`, counting -1 `times` takes the cases out of the last count."
  (setv cases.local (dict (zip (.cells cases search.store.numbers) search.work.targets :strict False))
        cases.whole (= (.count cases.weights 1) (len cases.weights))))

(defn #^ bool subtracts [#^ Lists _store]
  False)

(defn #^ Table table-of [#^ Examples cases #^ int attribute #^ Search search]
  (setv keys (.cells cases (get search.store.keys attribute))
        #^ "dict[int, Any]" weights (if cases.whole (Counter keys) (defaultdict float))
        local cases.local)
  (when (not cases.whole)
    (for [[key weight] (zip keys cases.weights :strict True)]
      (+= (get weights key) weight)))
  (setv order (sorted weights))
  (Table (len order) (lfor key order (>> key HALF)) search.store.places (lfor key order (get local (& key LOW)))
         (lfor key order (get weights key)) search.domain.levels (get search.domain.starts attribute)))

(defn #^ Table exact-table [#^ Examples cases #^ int attribute #^ int low #^ int high #^ Search search]
  "The table of the very values of the cases whose ranks run from `low` to `high`."
  (setv [store work] #(search.store search.work)
        places (lfor [place key] (enumerate (.cells cases (get store.keys attribute)))
                     :if (<= low (>> key HALF) high)
                     place)
        (cut work.places (len places)) places
        (cut work.keys (len places)) (lfor place places (get store.values attribute (get cases.rows place))))
  (sorted-table work (len places) work.targets cases.weights))

(defn #^ bool has-known [#^ Examples cases #^ int attribute #^ float least #^ Search search]
  "Do at least `least` of the cases, whatever they weigh, have a value for `attribute`?"
  (>= (sum (gfor value (.cells cases (get search.store.values attribute)) (= value value))) least))

(defn #^ "list[Examples]" route
  [#^ Examples cases #^ Split split #^ Ints members #^ float least-share #^ int most #^ Domain _domain #^ Lists store]
  "The cases on each branch; none if they would be over `most` in all. A case with no branch is
  shared among the branches that have more than `least-share` of the others' weight."
  (setv end (+ split.start (* 2 split.size))
        branches (dict (zip (cut members split.start end 2) (cut members (+ split.start 1) end 2) :strict True))
        #^ "list[Ints]" places (lfor _ (range (+ split.arity 1)) []))
  (for [[place value] (enumerate (.cells cases (get store.values split.attribute)))]
    (.append (get places (cond (!= value value) (if (> split.fills 1)
                                                  (get members (+ end (int (get cases.targets place))))
                                                  split.unknown)
                               (= split.cut split.cut) (> value split.cut)
                               True (.get branches value -1)))
             place))
  (setv shared (.pop places)
        weights (lfor own places (lfor place own (get cases.weights place)))
        totals (if shared (list (map sum weights)) [])
        known (sum totals)
        sharers (lfor [branch total] (enumerate totals)
                      :setv share (if known (/ total known) (/ 1 split.arity))
                      :if (> share least-share)
                      #(branch share)))
  (when (> (* (len shared) (len sharers)) most)
    (return []))
  (for [[branch share] sharers]
    (.extend (get places branch) shared)
    (.extend (get weights branch) (gfor place shared (* (get cases.weights place) share))))
  (lfor [own heavy] (zip places weights :strict True)
        (Examples (lfor place own (get cases.rows place)) (lfor place own (get cases.targets place)) heavy)))
