"The methods by name, and the options that adjust them."

(import collections.abc [Callable]
        math [inf]
        numbers [Integral Real]
        typing [Any NamedTuple NoReturn]
        dtree.data.dataset [Dataset]
        dtree.engine.criteria [CRITERIA ENTROPY GINI LOG2-E]
        dtree.engine.method [Method Pruning]
        dtree.engine.preparation [FEWEST-TO-JUDGE]
        dtree.engine.records [Limits]
        dtree.engine.textbook [TEXTBOOK by-ratio every-value gain-ratio no-bar two-groups unless-alike]
        dtree.engine.unknowns [TREATMENTS]
        dtree.support.messages [DtreeError position])

(setv METHODS {"handout" "gain, after sharing unknown values out among the branches"
               "id3" "gain, with a branch for unknown values"
               "id3-ratio" "gain ratio, with a branch for unknown values"
               "zhou" "gain on the known values, times their share ρ"
               "cart" "two-way tests, by the Gini index or the squared error of the known values"
               "c45" "gain ratio on the known values, among tests of at least average gain"
               "auto" "gain ratio of two-way tests, less a cost for the search; unknown values take one side"}
      TEXTBOOK-METHODS #("handout" "id3" "id3-ratio" "zhou")
      REGRESSORS #("cart" "auto")
      IMPURITIES ["entropy" "gini" "error"]
      MISSING [#* TREATMENTS "drop"]
      CLASS-TIES ["first" "least" "greatest" "parent"]
      PRUNINGS ["none" "pessimistic" "chi-squared" "pre" "reduced-error" "cost-complexity" "evidence"]
      ;; The options that only some kinds of pruning use.
      USED-BY {"confidence" ["pessimistic"]  "significance" ["chi-squared"]  "validation" ["pre" "reduced-error"]
               "alpha" ["cost-complexity"]}
      ;; The options that only some methods take, and why the others do not.
      TAKEN-BY {"criterion" #([#* TEXTBOOK-METHODS "cart"] "whose penalties are in bits, so it needs entropy")
                "missing" #([#* TEXTBOOK-METHODS "cart"] "which has its own rule for unknown values")
                "min_gain" #([#* TEXTBOOK-METHODS "cart" "c45"] "which asks each test for evidence instead")
                "min_leaf" #([#* TEXTBOOK-METHODS "cart" "auto"] "where --min-weight is the least weight of two branches")
                "empty_branches" #([#* TEXTBOOK-METHODS "c45"] "whose tests have two branches, and no empty ones")
                "max_leaves" #(REGRESSORS "whose tests have a branch for each value")})

(setv SIZE #(Real "a number of 0 or more" (fn [number] (<= 0 number 1e300)))
      CHANCE #(Real "between 0 and 1" (fn [number] (< 0 number 1)))
      ;; For each option that is a number: its type, what is expected of it, and a test of that.
      #^ "dict[str, tuple[type, str, Callable[[Any], bool]]]" RANGES
        {"min_weight" SIZE  "min_leaf" SIZE  "min_gain" SIZE  "alpha" SIZE  "confidence" CHANCE  "significance" CHANCE
         "max_depth" #(Integral "a whole number of 0 or more" (fn [number] (>= number 0)))
         "max_leaves" #(Integral "a whole number of 1 or more" (fn [number] (>= number 1)))})

(defclass Options [NamedTuple]
  "What shapes a tree, as `learn` describes it. None leaves an option as the method has it."
  (setv #^ "int | None" max-depth None
        #^ "float | None" min-weight None
        #^ "float | None" min-leaf None
        #^ "float | None" min-gain None
        #^ "int | None" max-leaves None
        #^ "str | None" criterion None
        #^ "str | None" missing None
        #^ "str | None" class-tie None
        #^ "bool | None" empty-branches None
        #^ "str | None" prune None
        #^ "float | None" confidence None
        #^ "float | None" significance None
        #^ "float | None" alpha None
        #^ "Dataset | None" validation None))


(defn #^ Method named [#^ str name #^ bool [regresses False]]
  (position name (list METHODS) "method")
  (setv handout (Method name TEXTBOOK ENTROPY (Limits) "entropy" "share")
        method (match name
                 "handout" handout
                 "id3" (treating handout "branch")
                 "id3-ratio" (by-gain-ratio (treating handout "branch"))
                 "zhou" (with-empty-branches (treating handout "discount"))
                 "cart" (treating (Method name (._replace TEXTBOOK :nominal two-groups) GINI (Limits :min-gain 0.0)
                                          "gini" "" :uses-up False :two-way True)
                                  "discount")
                 "c45" (c45)
                 _ (auto regresses)))
  (if regresses (measuring method "squared-error") method))

(defn #^ Method c45 []
  (import dtree.engine.c45 [C45 EPSILON LEAST-GAP])
  (Method "c45" C45 ENTROPY
          (Limits :epsilon EPSILON :tie EPSILON :min-weight 4.0 :min-leaf 2.0 :min-gap LEAST-GAP :min-score 0.0)
          "entropy" "discount" (Pruning "pessimistic") :uses-up False :collapses True))

(defn #^ Method auto [#^ bool regresses]
  (import dtree.engine.auto [AUTO BINS])
  ;; For a number, explaining a small part g of the variance saves g/2 log2 e bits an example.
  (Method "auto" AUTO ENTROPY
          (if regresses (Limits :min-leaf 3.0 :near 1.0 :price (/ 2 LOG2-E)) (Limits :min-leaf 1.0 :near 0.6))
          "entropy" "side" (Pruning "evidence" :confidence 0.05) :uses-up False :two-way True :bins BINS
          :tidies True :weighs-evidence True :fewest FEWEST-TO-JUDGE
          :smoothing (if regresses #(0.0 35.0) #(1.0 14.0))))

(defn #^ Method swapping [#^ Method method #^ "Callable[..., Any]" #** parts]
  (._replace method :parts (._replace method.parts #** parts)))

(defn #^ Method measuring [#^ Method method #^ str impurity]
  (._replace method :criterion (get CRITERIA impurity) :impurity impurity))

(defn #^ Method treating [#^ Method method #^ str missing]
  "`method` with another way of treating unknown values. Only the notes' way stops at examples that are alike."
  (._replace (if (= missing "drop")
               method
               (swapping method :unknowns (get TREATMENTS missing) :bar (if (= missing "discount") unless-alike no-bar)))
             :missing missing))

(defn #^ Method by-gain-ratio [#^ Method method]
  (swapping method :score gain-ratio :side-score by-ratio))

(defn #^ Method with-empty-branches [#^ Method method]
  (swapping method :branches every-value))


(defn #^ Method configure [#^ str name #^ Options options #^ bool [regresses False]]
  "The method `name` with these `options`, for classes or for a number."
  (setv method (named name regresses))
  (check options name regresses)
  (when options.criterion
    (setv method (measuring method options.criterion)))
  (when options.missing
    (setv method (treating method options.missing)))
  (when options.empty-branches
    (setv method (with-empty-branches method)))
  (._replace method :limits (limits-of method options) :pruning (pruning-of method options regresses)
             :max-leaves (and options.max-leaves (int options.max-leaves)) :class-tie options.class-tie
             :fixed-leaf (not (is options.min-leaf options.min-weight None))))

(defn #^ Limits limits-of [#^ Method method #^ Options options]
  (setv #^ "dict[str, Any]" given (dfor name ["min_weight" "min_leaf" "min_gain"]
                                        :if (is-not (getattr options name) None)
                                        name (float (getattr options name))))
  ;; Where a method has its own least weight of a branch, --min-weight sets that, for two branches.
  (when (and method.limits.min-leaf (is-not options.min-weight None))
    (setv given (| {"min_leaf" (float options.min-weight)} given {"min_weight" (* 2.0 options.min-weight)})))
  (._replace method.limits #** given
             :max-depth (int (min method.limits.max-depth (if (is options.max-depth None) inf options.max-depth)))))

(defn #^ Pruning pruning-of [#^ Method method #^ Options options #^ bool regresses]
  (setv name (or options.prune
                 (if (and method.weighs-evidence (is-not options.confidence None)) "pessimistic" method.pruning.name))
        given (dfor option USED-BY  :if (is-not (getattr options option) None)  option (getattr options option)))
  (for [option given  :if (not-in name (get USED-BY option))]
    (fail f"--{option} is for --prune {(.join " or " (get USED-BY option))}, not {name}"))
  (cond
    (and regresses (not-in name ["none" "cost-complexity" "evidence"]))
      (fail f"--prune {name} counts errors in classes; for a number, give --prune cost-complexity")
    (and (= name "evidence") (not method.weighs-evidence))
      (fail f"--prune evidence is for method auto, not {method.name}")
    (and (in name (get USED-BY "validation")) (is options.validation None))
      (fail f"--prune {name} needs examples to try it on: give --validation"))
  (._replace method.pruning :name name #** given))

(defn #^ None check [#^ Options options #^ str name #^ bool regresses]
  (setv given (dfor [option value] (.items (._asdict options))
                    :if (not (or (is value None) (is value False)))
                    option value))
  (for [[option value] (.items given)  :if (in option RANGES)  :setv [number-type expected fits] (get RANGES option)]
    (when (not (and (isinstance value number-type) (fits value)))
      (fail f"{(flag option)} must be {expected}, not {value !r}")))
  (for [[option choices kind] [#("criterion" IMPURITIES "criterion") #("missing" MISSING "way to treat unknown values")
                               #("class_tie" CLASS-TIES "rule for tied classes") #("prune" PRUNINGS "kind of pruning")]
        :if (in option given)]
    (position (get given option) choices kind))
  (for [[option [takers reason]] (.items TAKEN-BY)  :if (and (in option given) (not-in name takers))]
    (fail f"{(flag option)} does not fit method {name}, {reason}; it is for {(.join ", " takers)}"))
  (for [option ["criterion" "class_tie"]  :if (and regresses (in option given))]
    (fail f"{(flag option)} is for classes, but the target is a number, which is scored by squared error"))
  (when (and regresses (= options.missing "commonest-in-class"))
    (fail "--missing commonest-in-class is for classes, but the target is a number; give --missing commonest"))
  (when (and (= name "cart") (= options.missing "branch") options.max-leaves)
    (fail "--max-leaves needs two-way tests, but --missing branch gives unknown values a third branch")))

(defn #^ str flag [#^ str option]
  (+ "--" (.replace option "_" "-")))

(defn #^ NoReturn fail [#^ str cause]
  (raise (DtreeError cause)))
