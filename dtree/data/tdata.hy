"The handout's nested lists as users write them: checked, made plain, and made a data set."

(import collections [Counter]
        collections.abc [Iterable]
        fractions [Fraction]
        itertools [chain repeat]
        math [isnan nan]
        re
        reprlib
        typing [Any NoReturn TypeAlias]
        dtree.data.dataset [Attribute Dataset as-list encode]
        dtree.data.quoted [plain]
        dtree.support.messages [DtreeError counted listed position])

(setv #^ TypeAlias Tdata (get list Any)
      #^ TypeAlias Split (get list Any)
      UNKNOWN "?"
      ;; Keeps sums of weights, and their logarithms, far from overflow.
      HEAVIEST 1e100)


(defn #^ str brief [#^ Any form]
  "The start of `form`, in the handout's notation, for a message."
  (.translate (.repr BRIEF form) (str.maketrans "[]" "()" "',")))

(setv BRIEF (reprlib.Repr)
      BRIEF.maxlevel 3)

(defn #^ (get list Any) items-of [#^ Any form #^ str expected]
  (when (not (isinstance form #(list tuple)))
    (raise (DtreeError f"expected {expected}, but got {(brief (plain form))}")))
  (list form))

(defn #^ Any as-number [#^ Any atom]
  "The number that `atom` is or, like 1/4, spells; otherwise None."
  (cond
    (in (type atom) #(int float Fraction)) atom
    (and (isinstance atom str) (re.fullmatch r"-?\d+/[1-9]\d*" atom)) (Fraction atom)
    True None))

(defn #^ Any checked-weight [#^ Any atom #^ str place]
  (let [weight (as-number atom)]
    (when (or (is weight None) (not (<= 0 weight HEAVIEST)))
      (raise (DtreeError f"{place}: the weight {(brief atom)} is not a finite number of 0 or more")))
    weight))

(defn #^ (get list Any) checked-names [#^ Any form]
  (let [names (items-of (plain form) "a list of attribute names")]
    (when (any (gfor name names (isinstance name list)))
      (raise (DtreeError f"expected a list of attribute names, but got {(brief names)}")))
    (setv repeated (lfor [name times] (.items (Counter names)) :if (> times 1) name))
    (when repeated
      (raise (DtreeError f"attribute names must differ, but {(listed repeated)} is repeated")))
    names))

(defn #^ Any checked-value [#^ Any atom]
  "? for None and NaN."
  (if (or (is atom None) (!= atom atom)) UNKNOWN atom))


(defn #^ Tdata checked-tdata [#^ Any form #^ (| (get list Any) None) [names None]]
  "A plain copy of the examples in `form`, each with a weight."
  (lfor [weight label values] (weighted form names)  [weight label (list values)]))

(defn #^ (get Iterable Any) weighted [#^ Any form #^ (| (get list Any) None) names]
  "The examples in `form`, checked and each with a weight. They may be the caller's own."
  (setv examples (items-of form "a list of examples"))
  (when (is-ready examples names)
    (return (if (= (len (get examples 0)) 3) examples (gfor [label values] examples #(1 label values)))))
  (setv tdata (lfor [number example] (enumerate (plain examples) 1) (checked-example example number)))
  (check-lengths tdata names)
  tdata)

(defn #^ bool is-ready [#^ Tdata examples #^ (| (get list Any) None) names]
  "Are these plain, right examples of text and whole numbers? Most are, and this is quick to tell."
  (defn #^ (get set type) kinds [#^ Any items]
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

(defn #^ (get list Any) checked-example [#^ Any example #^ int number]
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
    (fail f"the weight {(brief (get weight 0))} is not a number; only id3-ratio takes labelled points"))
  [(if weight (checked-weight (get weight 0) f"example {number}") 1)
   label
   (list (map checked-value values))])

(defn #^ None check-lengths [#^ Tdata tdata #^ (| (get list Any) None) names]
  (for [[number [_ label values]] (enumerate tdata 1)]
    (setv expected (len (if (is names None) (get tdata 0 2) names)))
    (when (!= (len values) expected)
      (raise (DtreeError
               (.format "example {}, {}: it has {}, but {}" number (brief [label values])
                        (counted (len values) "value")
                        (if (is names None)
                          f"example 1 has {expected}"
                          f"the names are {(brief names)}, so it needs {expected}")))))))

(defn #^ Split checked-split [#^ Any form]
  "A plain copy of a split. One exact weight makes the whole numbers exact too."
  (setv #^ (get dict #(Any Tdata)) parts {})
  (for [[number part] (enumerate (items-of (plain form) "a split, ((value examples) ...)") 1)]
    (match part
      [value [#* examples]] :if (not (isinstance value list))
        (try
          (.extend (.setdefault parts (checked-value value) []) (checked-tdata examples))
          (except [error DtreeError]
            (raise (DtreeError f"in the split's part for {value}, {error}") :from None)))
      _ (raise (DtreeError f"part {number} of the split, {(brief part)}: expected (value examples)"))))
  (setv exact (any (gfor part (.values parts)  [weight _ _] part  (isinstance weight Fraction))))
  (lfor [value part] (.items parts)
        [value (lfor [weight #* rest] part
                     [(if (and exact (isinstance weight int)) (Fraction weight) weight) #* rest])]))


(defn #^ Dataset from-tdata [#^ Any form #^ Any names #^ Any [continuous #()] #^ Any [labels None]]
  "The examples that have weight, as a data set. Attributes are nominal unless `continuous`."
  (setv names (checked-names names)
        continuous (plain continuous)
        numeric (sfor name (if (isinstance continuous list) continuous [continuous])
                      (position name names "attribute"))
        tdata (list (weighted form names))
        numbers (lfor [number [weight _ _]] (enumerate tdata 1) :if weight number))
  (when (not numbers)
    (raise (DtreeError (+ "there are no examples to learn from" (if tdata ": every weight is 0" "")))))
  (setv [weights classes rows] (zip #* (gfor number numbers (get tdata (- number 1))) :strict True)
        [declared codes] (encode classes [])
        columns (lfor [place [name cells]] (enumerate (zip names (zip #* rows :strict True) :strict True))
                      (if (in place numeric)
                        #(None (list (map checked-measure cells (repeat name) numbers)))
                        (encode cells [UNKNOWN]))))
  (Dataset (lfor [name [values _]] (zip names columns :strict True) (Attribute name values))
           (Attribute "class" declared)
           (lfor [_ column] columns column)
           codes (list weights) labels))

(defn #^ float checked-measure [#^ Any atom #^ str name #^ int number]
  (let [measure (as-number atom)]
    (cond
      (= atom UNKNOWN) nan
      (and (is-not measure None) (< (abs measure) 1e308)) (float measure)
      True (raise (DtreeError
                    f"example {number}: {name} is continuous, but {atom !r} is not a finite number")))))

(defn #^ Dataset from-points [#^ Any form #^ Any names #^ Any [continuous #()]]
  "The assignment's labelled points, (label class (value ...)), as a data set."
  (setv points (items-of (plain form) "a list of labelled points"))
  (for [[number point] (enumerate points 1)]
    (when (not (and (isinstance point list) (= (len point) 3)))
      (raise (DtreeError f"example {number}, {(brief point)}: expected (label class (value ...))"))))
  (from-tdata (lfor [_ #* example] points example) names continuous (lfor [label #* _] points label)))

(defn #^ Tdata coded-tdata [#^ Dataset data]
  "The examples of `data` that have a class, with classes and nominal values as positions."
  (let [columns (lfor column (map as-list data.columns)
                      (if (isnan (sum column)) (lfor value column (if (= value value) value UNKNOWN)) column))
        rows (if columns (zip #* columns :strict True) (* [#()] (len data)))]
    (lfor [weight label values] (zip (.weight-list data) (as-list data.classes) rows :strict True)
          :if (= label label)
          #(weight (int label) values))))
