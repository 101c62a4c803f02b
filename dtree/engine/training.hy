"A training set made ready for a method, and the way to run the engine's functions on it."

(import bisect [bisect-left]
        collections.abc [Callable Iterable Sequence]
        functools [cached-property]
        itertools [accumulate repeat]
        math [isnan nan]
        operator [add]
        typing [Any cast]
        dtree.data.arithmetic [or-ones total]
        dtree.data.dataset [Dataset as-list]
        dtree.engine.criteria [NUMBER-WIDTH]
        dtree.engine.flat [Flat REALS WHOLES]
        dtree.engine.groups [FEW-VALUES]
        dtree.engine.lists [Examples Lists]
        dtree.engine.method [Method]
        dtree.engine.records [BINNED CODES CONTINUOUS Cases DEEPEST Domain Floats GRID Ints Mark NOMINAL Setting Store
                              Work]
        dtree.engine.splitters [by-weights]
        dtree.engine.surrogates [SURROGATE-SPACE stamp-rows]
        dtree.engine.tables [Item]
        dtree.model.node [Test])


;; Scores that are listed in order count as equal to within this.
(setv ALIKE 1e-10)


(defn #^ "list[int]" bin-ends [#^ int levels #^ int bins]
  "The places of the values that end the bins: each bin has an equal number of the distinct values."
  (lfor number (range 1 (+ bins 1)) (- (// (* number levels) bins) 1)))


(defclass Training []
  "On lists, which need nothing installed. `root` holds the cases that have a target and a weight."
  (setv #^ int threads 1
        ;; About how many cases growth meets before it reports back.
        #^ int batch 5,000
        #^ Cases nothing (Examples [] [] []))

  (defn #^ None __init__ [self #^ Dataset data #^ Method method]
    (setv self.data data  self.method method
          self.parts method.parts  self.bins method.splitter.bins
          hidden (set method.hidden)
          ;; The attributes that may be tested.
          self.usable (lfor attribute (range (len data.attributes)) :if (not-in attribute hidden) attribute)
          self.width (if data.target.continuous NUMBER-WIDTH (len data.target.known))
          [kinds sizes starts levels] (.code self)
          ;; The cuts that surrogates have made, by attribute and rank. Many nodes make the same.
          #^ "dict[tuple[int, int], Test]" self.surrogate-cuts {}
          self.samples (is-not method.unknowns.sharing by-weights)
          ;; Space for a pair for each nominal value, for the branches of filled values, and for surrogates.
          self.spans (lfor [kind size] (zip kinds sizes :strict True)
                           (+ self.width (* 2 size (= kind NOMINAL)) (* self.samples SURROGATE-SPACE)))
          self.domain (Domain :rows (len data) :attributes (len kinds) :width self.width
                              :kinds (.ints self kinds) :sizes (.ints self sizes) :starts (.ints self starts)
                              :offsets (.ints self (list (accumulate self.spans :initial 0))) :levels levels
                              :safe-steps (.ints self (.safe-steps self sizes)) :stamps (.places self) :repeats 1.0))
    (when self.samples
      (setv by-name (lfor [attribute kind size] (zip data.attributes kinds sizes :strict True)  :if (= kind NOMINAL)
                          :setv places (dfor [place name] (enumerate (sorted attribute.known :key str))  name place)
                          name (cut attribute.known size)  (get places name)))
      (.run self stamp-rows self.root (.ints self [#* by-name 0]) (.setting self))
      (setv self.domain (._replace self.domain :repeats (/ self.weight (or (.different self self.domain.stamps) 1))))))

  (defn #^ int different [self #^ Ints numbers]
    "How many different `numbers` the root's rows have."
    (len (set (.cells self.root numbers))))

  (defn #^ Ints marks [self #^ "Iterable[int]" usable]
    "Those at the root. All attributes but the `usable` ones were used up before it."
    (let [free (set usable)]
      (.ints self (lfor attribute (range (len self.data.attributes))  mark Mark
                        (if (or (in attribute free) (!= mark Mark.USED)) DEEPEST -1)))))

  (defn #^ Ints small-ints [self #^ int size]
    "Space for so many numbers below 256."
    (cast "Ints" (bytearray size)))

  (defn #^ "tuple[Ints, Ints, Ints, Floats]" code [self]
    "Make the `store` and the `root`, and give the attributes' kinds, sizes, starts and levels."
    (setv data self.data
          kind (if data.target.continuous float int)
          targets (lfor target (as-list data.classes) (if (= target target) (kind target) nan))
          weights (.weight-list data)
          numbering (dfor [number target] (enumerate (dict.fromkeys targets))  target number)
          numbers (lfor target targets (get numbering target))
          values (list (map as-list data.columns))
          #^ Floats levels []
          kinds []  sizes []  starts []  keys [])
    (for [[attribute column] (zip data.attributes values :strict True)]
      (setv met (sorted (gfor value (set column) :if (= value value) value))
            binned (and attribute.continuous (< 0 self.bins (len met)))
            own (cond binned (lfor place (bin-ends (len met) self.bins) (get met place))
                      attribute.continuous met
                      True (list (range (len attribute.known))))
            ranks (dfor value met  value (* (bisect-left own value) (len numbering)))
            unknown (* (len own) (len numbering)))
      (.append kinds (cond binned BINNED  attribute.continuous CONTINUOUS  True NOMINAL))
      (.append sizes (len own))
      (.append starts (len levels))
      (.append keys (list (map add (map ranks.get column (repeat unknown)) numbers)))
      (.extend levels own))
    (setv rows (lfor [row target] (enumerate targets) :if (and (= target target) (get weights row)) row)
          #^ Store self.store (Lists values keys numbers (len numbering) (list (range (len data))))
          #^ Cases self.root (Examples rows (lfor row rows (get targets row)) (lfor row rows (get weights row))))
    #(kinds sizes starts levels))

  (defn #^ Cases unsorted-root [self]
    "The root, for routing alone."
    self.root)

  (defn #^ Cases unsorted [self #^ Cases cases]
    "`cases`, for routing alone."
    cases)

  (defn #^ int size-of [self #^ Cases cases]
    (len cases.rows))

  (defn [cached-property] #^ bool complete [self]
    "Whether every value is known."
    (not (any (gfor column self.data.columns
                    (isnan (if (isinstance column list) (sum column) (.min column :initial 0)))))))

  (defn [cached-property] #^ float weight [self]
    "That of the root."
    (total (fn [weight target] (* weight (= target target))) (or-ones self.data.weights self.data.classes) self.data.classes))

  (defn #^ Ints safe-steps [self #^ Ints sizes]
    sizes)

  (defn #^ Ints rows-of [self #^ Cases cases]
    (list cases.rows))

  (defn #^ Floats floats [self #^ "int | Sequence[float]" contents]
    "So many zeros, or these numbers."
    (if (isinstance contents int) (* [0.0] contents) (list contents)))

  (defn #^ Ints ints [self #^ "int | Sequence[int]" contents]
    "So many whole numbers, or these."
    (if (isinstance contents int) (* [0] contents) (list contents)))

  (defn #^ Ints places [self]
    "Space for a rank or a place for each row."
    (* [0] (len self.data)))

  (defn #^ "list[list[Item]]" records [self #^ "list[Item]" flat #^ int width #^ Ints order]
    "The records of `width` numbers that stand at these places in `flat`, as lists."
    (lfor place order (cut flat (* place width) (* (+ place 1) width))))

  (defn #^ Ints greatest [self #^ Floats numbers #^ "int | None" most #^ float least]
    "The places, ascending, of the numbers that reach `least`, or of the `most` greatest."
    (sorted (cut (sorted (gfor [place number] (enumerate numbers) :if (>= number least) place)
                         :key (fn [place] (round (/ (get numbers place) ALIKE))) :reverse True)
                 most)))

  (defn #^ Any run [self #^ "Callable[..., Any]" function #^ object #* arguments]
    "Call one of the engine's functions. Any parts and criterion come first among its `arguments`."
    (function #* arguments))

  (defn #^ Flat flat [self #^ int nodes #^ int members]
    (Flat (.ints self (* nodes WHOLES)) (.floats self (* nodes REALS)) (.floats self (* nodes self.width))
          (.ints self members)))

  (defn #^ Any own [self #^ "Work | None" at-root]
    "What the method's functions find as `search.own`, at the root or, given the work space as the root left it, below."
    (let [make self.method.chooser.own]
      (if make (make self at-root) #())))

  (defn #^ Setting setting [self #^ bool [thorough False]]
    "For one thread, at the root."
    (Setting self.method.limits (.own self None) self.domain (.work-space self thorough) (.thread-store self) -1))

  (defn #^ Store thread-store [self]
    self.store)

  (defn #^ Work work-space [self #^ bool thorough]
    (setv [floats ints] #(self.floats self.ints)
          [rows attributes width] #(self.domain.rows self.domain.attributes self.width)
          slots (+ width 1)
          values (+ (// (max self.spans :default 0) 2) 1))
    (Work :tally (floats slots) :known (floats slots) :unknown (floats slots)
          :left (floats slots) :right (floats slots) :mixed (floats slots) :means (floats slots) :precisions (floats slots)
          :furthest (floats 1) :targets (floats rows) :slots (ints width)
          :keys (floats rows) :ranks (.places self) :places (.places self)
          :runs (ints values) :order (ints values) :shares (floats values) :grid (floats (* GRID (+ width 1)))
          :grouped-ranks (.places self) :grouped-places (.places self)
          :gains (floats attributes) :unknown-gains (floats attributes)
          :members (ints (sum self.spans)) :fills (floats (* attributes slots))
          :marks (.marks self self.usable) :sample-rows (.places self) :sample-targets (floats rows) :sample-weights (floats rows)
          :codes (.small-ints self (* self.samples rows (+ attributes 1))) :cells (ints (* 2 CODES))
          :listed (floats (* 3 thorough (max rows (<< 1 FEW-VALUES)))))))
