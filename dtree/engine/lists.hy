"Cases as plain lists, and all that the engine asks of cases. `columns` has each of these again, compiled."

(eval-when-compile
  (require dtree.engine.macros [fill-branch]))
(import collections [Counter]
        collections.abc [Callable Sequence]
        functools [cached-property]
        itertools [compress]
        operator [itemgetter not_]
        typing [Any NamedTuple TypeAlias]
        dtree.engine.flat [likelier-side]
        dtree.engine.records [Domain Floats Ints Search Split Table]
        dtree.engine.tables [code-of sorted-table])

;; A function that takes the cells at some places from a column.
(setv #^ TypeAlias Picker "Callable[[Sequence[Any]], Sequence[Any]]")


(defclass Lists [NamedTuple]
  "The training set. By attribute and row: the value, and the key. By row: the number of its target."
  #^ "list[Floats]" values
  #^ "list[Ints]" keys
  #^ Ints numbers
  ;; A key is a rank times this, plus the target's number, so keys sort by rank.
  #^ int spread
  ;; 0, 1, 2 and so on: the places of a table's entries.
  #^ Ints places)

(defclass Examples []
  "The cases at a node: rows of the training set, with their targets and their weights here."

  (defn #^ None __init__ [self #^ Ints rows #^ Floats targets #^ Floats weights]
    (setv self.rows rows  self.targets targets  self.weights weights
          ;; Once they are counted: each target, by its number, as the criterion tallies it.
          #^ "dict[int, float]" self.local {}))

  (defn [cached-property] #^ Picker cells [self]
    (picker self.rows))

  (defn [cached-property] #^ "tuple[Picker, Picker, Floats]" by-weight [self]
    "The rows of weight 1, which can simply be counted; the others; and the weights of those."
    (setv whole (lfor weight self.weights (= weight 1))
          others (list (map not_ whole)))
    #((picker (list (compress self.rows whole))) (picker (list (compress self.rows others)))
      (list (compress self.weights others)))))

(defn #^ Picker picker [#^ Ints places]
  (if (> (len places) 1) (itemgetter #* places) (fn [column] (lfor place places (get column place)))))


(defn #^ int size-of [#^ Examples cases]
  (len cases.rows))

(defn #^ Ints rows-of [#^ Examples cases]
  cases.rows)

(defn #^ float value-in [#^ int attribute #^ int row #^ Domain _domain #^ Lists store]
  (get store.values attribute row))

(defn #^ None gather [#^ int attribute #^ Ints rows #^ int size #^ Ints out #^ int base #^ Domain domain #^ Lists store]
  "Put the codes of so many `rows` in `out`, from `base` on."
  (setv [keys spread levels] #((get store.keys attribute) store.spread (get domain.sizes attribute))
        ranks (lfor row (cut rows size) (// (get keys row) spread))
        codes (dfor rank (set ranks)  rank (code-of rank levels))
        (cut out base (+ base size)) (map codes.__getitem__ ranks)))

(defn #^ Floats targets-of [#^ Examples cases]
  cases.targets)

(defn #^ Floats weights-of [#^ Examples cases]
  cases.weights)

(defn #^ None count-cases [#^ Examples cases #^ Search search]
  "Get ready to give tables."
  (setv cases.local (dict (zip (.cells cases search.store.numbers) search.work.targets :strict False))))

(defn #^ int shelves-in [#^ Lists _store]
  "How many nodes' counts can be kept at once. Lists count afresh for each table."
  1)

(defn #^ bool take-out [#^ Examples _cases #^ bool _may-keep #^ Search _search]
  "Given a shelf to spare, take some of a node's cases out of its counts. Say if theirs were kept on the next shelf."
  (raise NotImplementedError))

(defn #^ Table table-of [#^ Examples cases #^ int attribute #^ Search search]
  (setv [whole others fractions] cases.by-weight
        [keys spread local] #((get search.store.keys attribute) search.store.spread cases.local)
        #^ "dict[int, Any]" weights (Counter (whole keys)))
  (for [[key weight] (zip (others keys) fractions :strict True)]
    (setv (get weights key) (+ (.get weights key 0) weight)))
  (setv order (sorted weights))
  (Table (len order) (lfor key order (// key spread)) search.store.places (lfor key order (get local (% key spread)))
         (lfor key order (get weights key)) search.domain.levels (get search.domain.starts attribute)))

(defn #^ Table exact-table [#^ Examples cases #^ int attribute #^ int low #^ int high #^ int step #^ Search search]
  "The table of the very values of the cases whose rank is `high`, or one of those below it from `low` on by `step`."
  (setv [store work] #(search.store search.work)
        wanted #{high #* (range low high step)}
        places (lfor [place key] (enumerate (.cells cases (get store.keys attribute)))  :if (in (// key store.spread) wanted)  place)
        (cut work.places (len places)) places
        (cut work.keys (len places)) (lfor place places (get store.values attribute (get cases.rows place))))
  (sorted-table work (len places) work.targets cases.weights))

(defn #^ bool has-known [#^ Examples cases #^ int attribute #^ float least #^ Search search]
  "Do at least `least` of the cases, whatever they weigh, have a value for `attribute`?"
  (>= (sum (gfor value (.cells cases (get search.store.values attribute)) (= value value))) least))

(defn #^ "list[Examples]" route
  [#^ Examples cases #^ Split split #^ Ints members #^ float least-share #^ int most #^ Domain domain #^ Lists store]
  "The cases on each branch; none if they would be over `most` in all. A case with no branch goes by the surrogates, or is
  shared among the branches that have more than `least-share` of the others' weight."
  (setv end (+ split.start (* 2 split.size))
        branches (dict (zip (cut members split.start end 2) (cut members (+ split.start 1) end 2) :strict True))
        #^ "list[Ints]" places (lfor _ (range (+ split.arity 1)) []))
  (setv values (.cells cases (get store.values split.attribute))
        [threshold unknown] #(split.cut split.unknown)
        taken (if (= threshold threshold)
                (lfor value values (if (= value value) (> value threshold) unknown))
                (lfor value values (if (= value value) (.get branches value -1) unknown))))
  (when (> split.fills 1)
    (setv taken (lfor [value target branch] (zip values cases.targets taken :strict True)
                      (if (= value value) branch (fill-branch members split (int target))))))
  (when split.surrogates
    (setv taken (lfor [row branch] (zip cases.rows taken :strict True)
                      (if (< branch 0) (likelier-side row split members value-in domain store) branch))))
  (for [[place branch] (enumerate taken)]
    (.append (get places branch) place))
  (setv shared (.pop places)
        weights (lfor own places (list ((picker own) cases.weights)))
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
        :setv pick (picker own)
        (Examples (list (pick cases.rows)) (list (pick cases.targets)) heavy)))
