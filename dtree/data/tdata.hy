"The handout's nested lists as users write them: checked, made plain, and made a data set."

(import collections [Counter]
        collections.abc [Iterable]
        fractions [Fraction]
        itertools [chain]
        math [isnan nan]
        re
        reprlib
        typing [NoReturn]
        dtree.data.dataset [Attribute Dataset as-list encode]
        dtree.data.quoted [plain]
        dtree.handout [Atom Names Split :as Split Tally Tdata :as Tdata tally-tdata]
        dtree.support.messages [DtreeError counted flag listed position])

(setv UNKNOWN "?"
      ;; Keeps sums of weights, and their logarithms, far from overflow.
      HEAVIEST 1e100
      ;; Fewer numbers than this are often in order by chance.
      FEWEST-NUMBERED 4)


(defn #^ str brief [#^ object form]
  "The start of `form`, in the handout's notation, for a message."
  (.translate (.repr BRIEF form) (str.maketrans "[]" "()" "',")))

(setv BRIEF (reprlib.Repr)
      BRIEF.maxlevel 3)

(defn #^ "list[Atom]" items-of [#^ object form #^ str expected]
  (when (not (isinstance form #(list tuple)))
    (raise (DtreeError f"expected {expected}, but got {(brief (plain form))}")))
  (list form))

(defn #^ Atom as-number [#^ Atom atom]
  "The number that `atom` is or, like 1/4, spells; otherwise None."
  (cond
    (in (type atom) #(int float Fraction)) atom
    (and (isinstance atom str) (re.fullmatch r"-?\d+/[1-9]\d*" atom)) (Fraction atom)
    True None))

(defn #^ Atom checked-weight [#^ Atom atom #^ str place]
  (let [weight (as-number atom)]
    (when (or (is weight None) (not (<= 0 weight HEAVIEST)))
      (raise (DtreeError f"{place}: the weight {(brief atom)} is not a finite number of 0 or more")))
    weight))

(defn #^ Names checked-names [#^ object form]
  (let [names (items-of (plain form) "a list of attribute names")]
    (when (any (gfor name names (isinstance name list)))
      (raise (DtreeError f"expected a list of attribute names, but got {(brief names)}")))
    (setv repeated (lfor [name times] (.items (Counter names)) :if (> times 1) name))
    (when repeated
      (raise (DtreeError f"attribute names must differ, but {(listed repeated)} is repeated")))
    names))

(defn #^ Atom checked-value [#^ Atom atom]
  "? for None and NaN."
  (if (or (is atom None) (!= atom atom)) UNKNOWN atom))


(defn #^ Tdata checked-tdata [#^ object form #^ "Names | None" [names None]]
  "A plain copy of the examples in `form`, each with a weight."
  (lfor [weight label values] (weighted form names)  [weight label (list values)]))

(defn #^ Tdata weighted [#^ object form #^ "Names | None" names]
  "The examples in `form`, checked and each with a weight. They may be the caller's own."
  (setv examples (items-of form "a list of examples"))
  (when (is-ready examples names)
    (return (if (= (len (get examples 0)) 3) examples (lfor [label values] examples #(1 label values)))))
  (setv tdata (lfor [number example] (enumerate (plain examples) 1) (checked-example example number)))
  (check-lengths tdata names)
  tdata)

(defn #^ bool is-ready [#^ Tdata examples #^ "Names | None" names]
  "Are these plain, right examples of text and whole numbers? Most are, and this is quick to tell."
  (defn #^ "set[type]" kinds [#^ "Iterable[object]" items]
    (set (map type items)))
  (and (<= (kinds examples) #{list tuple})
       (in (set (map len examples)) [#{2} #{3}])
       (let [[#* weights labels rows] (zip #* examples :strict True)]
         (and (<= (kinds rows) #{list tuple})
              (= (set (map len rows)) #{(len (if (is names None) (get rows 0) names))})
              (try (<= (kinds (.union (set labels) #* rows)) #{str int bool})
                   (except [TypeError] False))
              (not-in UNKNOWN labels)
              (all (gfor weight (chain #* weights)
                         (and (in (type weight) #(int float)) (<= 0 weight HEAVIEST))))))))

(defn #^ "list[Atom]" checked-example [#^ Atom example #^ int number]
  (defn #^ NoReturn fail [#^ str cause]
    (raise (DtreeError f"example {number}, {(brief example)}: {cause}")))
  (when (not (and (isinstance example list) (in (len example) #(2 3)) (isinstance (get example -1) list)))
    (fail "expected (class (value ...)) or (weight class (value ...))"))
  (setv [#* weight label values] example)
  (when (any (gfor atom [label #* values] (isinstance atom #(list dict set))))
    (fail "a class or a value cannot be a list"))
  (when (= (checked-value label) UNKNOWN)
    (fail "its class is unknown"))
  (when (and weight (is (as-number (get weight 0)) None))
    (fail f"the weight {(brief (get weight 0))} is not a number"))
  [(if weight (checked-weight (get weight 0) f"example {number}") 1)
   label
   (list (map checked-value values))])

(defn #^ None check-lengths [#^ Tdata tdata #^ "Names | None" names]
  (for [[number [_ label values]] (enumerate tdata 1)]
    (setv expected (len (if (is names None) (get tdata 0 2) names)))
    (when (!= (len values) expected)
      (raise (DtreeError
               (.format "example {}, {}: it has {}, but {}" number (brief [label values])
                        (counted (len values) "value")
                        (if (is names None)
                          f"example 1 has {expected}"
                          f"the names are {(brief names)}, so it needs {expected}")))))))

(defn #^ Split checked-split [#^ object form]
  "A plain copy of a split. One exact weight makes the whole numbers exact too."
  (setv #^ "dict[Atom, Tdata]" parts {})
  (for [[number part] (enumerate (items-of (plain form) "a split, ((value examples) ...)") 1)]
    (match part
      [value [#* examples]] :if (or (is-side value) (not (isinstance value #(list dict set))))
        (try
          (.extend (.setdefault parts (if (is-side value) (tuple value) (checked-value value)) [])
                   (checked-tdata examples))
          (except [error DtreeError]
            (raise (DtreeError f"in the split's part for {(brief value)}, {error}") :from None)))
      _ (raise (DtreeError f"part {number} of the split, {(brief part)}: expected (value examples)"))))
  (setv exact (any (gfor part (.values parts)  [weight _ _] part  (isinstance weight Fraction))))
  (lfor [value part] (.items parts)
        [(if (isinstance value tuple) (list value) value)
         (lfor [weight #* rest] part
               [(if (and exact (isinstance weight int)) (Fraction weight) weight) #* rest])]))

(defn #^ bool is-side [#^ object value]
  "Is this a side of a cut, (<= t) or (> t)?"
  (match value  [(| "<=" ">") (| (int) (float) (Fraction))] True  _ False))

(defn #^ Tally checked-tally [#^ object form]
  "A plain copy of a tally, with one entry for each class."
  (setv entries (items-of (plain form) "a tally, ((class weight) ...)"))
  (when (not (and entries (all (gfor entry entries (and (isinstance entry list) (= (len entry) 2)
                                                        (not (isinstance (get entry 0) list)))))))
    (raise (DtreeError f"expected a tally, ((class weight) ...), but got {(brief entries)}")))
  (tally-tdata (lfor [label weight] entries [(checked-weight weight f"the class {label}") label []])))

(defn #^ "list[Atom]" fronts [#^ object form]
  "What stands before the class, in those examples of `form` that have three parts."
  (let [found (lfor example (if (isinstance form #(list tuple)) form [])
                    :if (and (isinstance example #(list tuple)) (= (len example) 3))
                    (get example 0))]
    (if (<= (set (map type found)) #{int float str}) found (plain found))))

(defn #^ bool is-numbering [#^ "list[Atom]" atoms]
  "Are these different whole numbers, which rise or leave no gap, as those of a table's rows do?"
  (and (>= (len atoms) FEWEST-NUMBERED) (= (set (map type atoms)) #{int}) (= (len (set atoms)) (len atoms))
       (or (= atoms (sorted atoms)) (= (- (max atoms) (min atoms)) (- (len atoms) 1)))))

(defn #^ bool has-labels [#^ object form #^ "bool | None" labelled]
  "Is it a label, and not a weight, that stands in front of each example? Where both could be, `labelled` must say."
  (when (is-not labelled None)
    (return labelled))
  (setv atoms (fronts form))
  (when (is-numbering atoms)
    (raise (DtreeError (+ f"the examples start with {(listed atoms 4)}, which may be labels or weights; "
                          f"say which with {(flag "labelled" True)} or {(flag "labelled" False)}"))))
  (and (bool atoms) (all (gfor atom atoms (is (as-number atom) None)))))

(defn #^ "tuple[Names, Tdata]" checked-points [#^ object form]
  "The labels of the assignment's points, (label class (value ...)), and their examples."
  (setv points (items-of (plain form) "a list of labelled points"))
  (for [[number point] (enumerate points 1)]
    (when (not (and (isinstance point list) (= (len point) 3)))
      (raise (DtreeError f"example {number}, {(brief point)}: expected (label class (value ...))"))))
  #((lfor [label #* _] points label) (lfor [_ #* example] points example)))

(defn #^ Tdata training-tdata [#^ object form #^ Names names #^ "Names | None" [continuous None]]
  "The examples in `form` that have weight. They may be the caller's own."
  (setv examples (with-measures (weighted form names) names (or continuous []))
        tdata (lfor example examples  :if (get example 0)  example))
  (when (not tdata)
    (raise (DtreeError (+ "there are no examples to learn from" (if examples ": every weight is 0" "")))))
  tdata)


(defn #^ Names checked-continuous [#^ object form #^ Names names]
  "The attributes that `form`, a name or a list of names, makes continuous."
  (let [given (plain form)]
    (lfor name (if (isinstance given list) given [given])  (get names (position name names "attribute")))))

(defn #^ float checked-measure [#^ Atom atom #^ Atom name #^ str place]
  (let [measure (as-number atom)]
    (when (or (is measure None) (not (< (abs measure) 1e308)))
      (raise (DtreeError f"{place}: {name} is continuous, but {atom !r} is not a finite number")))
    (float measure)))

(defn #^ Tdata with-measures [#^ Tdata tdata #^ Names names #^ Names continuous]
  "`tdata` with a float, or ?, for each value of a `continuous` attribute."
  (when (not continuous)
    (return tdata))
  (lfor [number [weight label values]] (enumerate tdata 1)
        [weight label (lfor [name value] (zip names values :strict True)
                            (if (and (in name continuous) (!= value UNKNOWN))
                              (checked-measure value name f"example {number}")
                              value))]))


(defn #^ Dataset from-tdata
  [#^ object form #^ object names #^ object [continuous #()] #^ "Names | None" [labels None]]
  "The examples that have weight, as a data set. Attributes are nominal unless `continuous`."
  (setv attributes (checked-names names)
        measures (checked-continuous continuous attributes)
        [weights classes rows] (zip #* (training-tdata form attributes measures) :strict True)
        weight-list (list weights)
        [declared codes] (encode classes [])
        columns (lfor [name cells] (zip attributes (zip #* rows :strict True) :strict True)
                      (if (in name measures)
                        #(None (lfor cell cells (if (= cell UNKNOWN) nan cell)))
                        (encode cells [UNKNOWN]))))
  (Dataset (lfor [name [values _]] (zip attributes columns :strict True) (Attribute name values))
           (Attribute "class" declared)
           (lfor [_ column] columns column)
           codes weight-list labels :nameless True
           :counts (if (any (gfor weight weights (% weight 1))) None weight-list)))

(defn #^ Dataset from-points [#^ object form #^ object names #^ object [continuous #()]]
  "The assignment's labelled points as a data set."
  (let [[labels examples] (checked-points form)]
    (from-tdata examples names continuous labels)))

(defn #^ Tdata coded-tdata [#^ Dataset data]
  "The examples of `data` that have a class, with classes and nominal values as positions."
  (let [columns (lfor column (map as-list data.columns)
                      (if (isnan (sum column)) (lfor value column (if (= value value) value UNKNOWN)) column))
        rows (if columns (zip #* columns :strict True) (* [#()] (len data)))]
    (lfor [weight label values] (zip (.weight-list data) (as-list data.classes) rows :strict True)
          :if (= label label)
          #(weight (int label) values))))
