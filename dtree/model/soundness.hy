"Whether the parts of a model that was loaded fit together."

(import collections.abc [Iterable]
        math [isfinite isnan]
        dtree.data.dataset [Attribute]
        dtree.data.kinds [KINDS cut-text]
        dtree.model.model [Model]
        dtree.model.node [ANY-NUMBER NO-BRANCH NO-TEST Node SHARED Test nodes])

;; No training gives longer odds than these, whose products stay within floating point.
(setv LONGEST-ODDS 1e30)


(defn #^ "str | None" damage-in [#^ Model model]
  "What is wrong with `model`. A part of the wrong type may raise an error instead."
  (setv columns [model.target #* model.attributes])
  (cond
    (not (all (gfor column columns
                    value [column.name #* column.known #* column.levels]
                    (isinstance value #(str int float)))))
      "a name or a value is not text or a number"
    (any (gfor column columns  values [column.known column.levels]  (!= (len (set values)) (len values))))
      "a value is listed twice"
    (not (all (gfor column columns (in column.kind (if column.continuous KINDS ["number"])))))
      "a column is of no known kind"
    (not (has-sound-settings model))
      "its settings are wrong"
    True (next (gfor [number node] (enumerate (nodes model.root))
                     :if (not (is-sound node model))
                     f"node {number} does not fit the attributes, the classes or its children")
               None)))

(defn #^ bool has-sound-settings [#^ Model model]
  (let [reading model.reading]
    (and (all (gfor text [model.method model.pruning #* reading.unknown-marks #* reading.percents #* reading.quoting]
                    (isinstance text str)))
         (in reading.date-order [None "dmy" "mdy" "ymd"])
         (in reading.rules [1 2])
         (in model.class-tie ["first" "least" "greatest" "parent"])
         (in (len model.costs) [0 (len model.target.known)])
         (are-weights model.costs)
         (all (gfor place model.flags (and (>= place 0) (. model attributes [place] continuous))))
         (<= 0 model.epsilon 1))))

(defn #^ bool are-weights [#^ "Iterable[float]" numbers]
  (all (gfor number numbers (and (isfinite number) (>= number 0)))))

(defn #^ bool are-odds [#^ "Iterable[float]" numbers]
  (all (gfor number numbers (< (/ LONGEST-ODDS) number LONGEST-ODDS))))

(defn #^ bool is-sound [#^ Node node #^ Model model]
  (setv width (if model.regresses 1 (len model.target.known)))
  (and (= (len node.tally) width)
       (are-weights [#* node.tally node.spread])
       (if (is node.estimate None)
         (or (not model.regresses) (.is-empty model node))
         (and (= (len node.estimate) width)
              (if model.regresses (isfinite (get node.estimate 0)) (are-weights node.estimate))))
       (if (is node.test NO-TEST)
         (or (is-not node model.root) (> node.weight 0))
         (and (is-sound-test node.test model.attributes)
              (any (gfor child node.children (not (.is-empty model child))))
              (<= (abs (- node.weight (sum (gfor child node.children child.weight)))) (* 1e-3 node.weight))))))

(defn #^ bool is-sound-test [#^ Test test #^ "list[Attribute]" attributes]
  (defn #^ bool within [#^ "Iterable[int]" numbers #^ int low #^ int high]
    (all (gfor number numbers (and (is (type number) int) (<= low number) (< number high)))))
  (when (not (within [test.attribute] 0 (len attributes)))
    (return False))
  (setv attribute (get attributes test.attribute))
  (and (within [test.unknown #* test.fills] SHARED test.arity)
       (within [test.unseen] NO-BRANCH test.arity)
       (within test.branches 0 test.arity)
       (if (is test.odds None) (not test.surrogates) (and (= test.arity 2) (are-odds [test.odds])))
       (all (gfor [other factors] test.surrogates
                  (and (= other.arity (len factors) 2) (are-odds factors) (is other.odds None) (= other.unknown SHARED)
                       (= other.unseen NO-BRANCH) (is-sound-test other attributes))))
       (within test.values 0 (len attribute.known))
       (= test.values (sorted (set test.values)))
       (= (len test.values) (len test.branches))
       (if attribute.continuous
         (and (isfinite test.cut) (= test.arity (max 2 (+ test.unknown 1))) (<= test.arity 3)
              ;; This fails for a cut beyond the calendar or the levels.
              (or (= test.cut ANY-NUMBER) (is-not (cut-text attribute test.cut) None)))
         (and (isnan test.cut) (= (len (- #{#* test.branches test.unknown test.unseen} #{SHARED NO-BRANCH})) test.arity)))))
