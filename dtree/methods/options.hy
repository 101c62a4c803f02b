"The methods by name, and the options that shape a tree. The command, `learn` and the estimators all take them from here."

(import collections.abc [Callable Mapping Sequence]
        dataclasses [replace]
        importlib [import-module]
        numbers [Integral Real]
        typing [Any NamedTuple NoReturn]
        dtree.data.dataset [Dataset]
        dtree.data.task [TASKS]
        dtree.engine.method [Method Pruning Scoring]
        dtree.engine.records [DEEPEST]
        dtree.engine.splitters [every-value]
        dtree.methods.parts [COMMONEST MEASURES SURROGATE WAYS class-weights treating]
        dtree.methods.pruning [Budget CostComplexity PRUNINGS]
        dtree.support.messages [DtreeError flag listed position])

;; Each method's module, which has it under its name in capitals and, if it can predict a number, with -FOR-NUMBERS.
(setv METHODS {"handout" "textbook"  "id3" "textbook"  "id3-ratio" "textbook"  "zhou" "textbook"  "cart" "textbook"
               "c45" "c45"  "auto" "auto.method"})

(defn #^ "Method | None" look-up [#^ str name #^ bool regresses]
  (position name (list METHODS) "method")
  (getattr (import-module f"dtree.methods.{(get METHODS name)}")
           (hy.mangle (+ (.upper name) (if regresses "-FOR-NUMBERS" "")))
           None))

(defn #^ Method named [#^ str name #^ bool [regresses False]]
  (or (look-up name regresses) (fail f"method {name} predicts only classes")))

(defn #^ bool can-regress [#^ str name]
  (bool (look-up name True)))

(defn #^ "list[str]" takers [#^ str option]
  "The methods that `option` fits."
  (lfor name METHODS :if (not-in option (. (named name) refuses)) name))

(defn #^ NoReturn fail [#^ str cause]
  (raise (DtreeError cause)))


;;; The options

(defclass Option [NamedTuple]
  "`apply` gives a method with a value of the option. Those that a kind of pruning takes need none."
  #^ str name
  #^ str annotation
  #^ str help
  (setv #^ "Callable[[Method, Any, Dataset], Method] | None" apply None
        #^ "str | None" metavar None
        ;; What a number is read as and must be; or the names that may be given, and what they are names of.
        #^ "tuple[type, str, Callable[[Any], bool]] | None" number None
        #^ "tuple[Sequence[str], str] | None" choices None
        #^ bool for-numbers True
        #^ str group "learning"))

(setv SIZE #(float "a number of 0 or more" (fn [number] (<= 0 number 1e300)))
      CHANCE #(float "between 0 and 1" (fn [number] (< 0 number 1)))
      ;; Past this, a cost times a weight could overflow.
      DEAREST 1e100)

(defn #^ "tuple[type, str, Callable[[Any], bool]]" whole-from [#^ int least]
  #(int f"a whole number of {least} or more" (fn [number] (>= number least))))

(defn #^ Method with-costs [#^ Method method #^ object cost #^ Dataset data]
  "`cost` is \"balanced\", or gives some classes theirs; the rest cost 1."
  (setv classes data.target.known
        weights (class-weights data)
        costs (* [1.0] (len classes)))
  (cond
    (isinstance cost Mapping)
      (for [[label amount] (.items cost)]
        (when (not (and (isinstance amount Real) (< 0 (float amount) DEAREST)))
          (fail f"the {(flag "cost")} of {label} must be a number above 0, not {amount !r}"))
        (setv place (if (in label classes) (.index classes label) (position (str label) (list (map str classes)) "class"))
              (get costs place) (float amount)))
    (= cost "balanced") (setv even (/ (sum weights) (max 1 (sum (map bool weights))))
                              costs (lfor weight weights (if weight (/ even weight) 1.0)))
    True (fail f"{(flag "cost")} takes balanced, or classes and their costs, not {cost !r}"))
  (._replace method :costs (tuple costs)))

(defn #^ Method with-least-weight [#^ Method method #^ float weight #^ Dataset _data]
  (if method.splitter.weighs-branches
    (.with-limits method :min-leaf weight :min-weight (* 2 weight))
    (.with-limits method :min-weight weight)))

(defn #^ Method with-budget [#^ Method method #^ int most #^ Dataset _data]
  (when (= method.unknowns.scoring Scoring.BRANCH)
    (fail f"{(flag "max-leaves")} needs two-way tests, but {(flag "missing" "branch")} gives unknown values a third branch"))
  (.with-pass method (next (gfor step method.after :if (isinstance step Budget) (replace step :most most)))))

(defn #^ Method with-way [#^ Method method #^ str name #^ Dataset data]
  (when (and data.target.continuous (. WAYS [name] by-class))
    (fail f"{(flag "missing" name)} is for classes, but the target is a number; give {(flag "missing" COMMONEST.name)}"))
  (when (and (= name SURROGATE.name) (not method.splitter.groups))
    (fail f"{(flag "missing" name)} needs two-way tests, which method {method.name} does not make; it is for cart"))
  (treating method (get WAYS name)))

;; In the order in which they are applied. Only `dtree.methods.jobs` reads the first, and `pruning-for` the last five.
(setv OPTIONS
      [(Option "task" "str | None" "(default: auto and cart regress a numeric target that has fractions or over 20 values)"
               :choices #(TASKS "task"))
       (Option "cost" "str | Mapping[Any, float] | None" "missing that class costs W; may be repeated; or `balanced`"
               with-costs "CLASS=W" :for-numbers False)
       (Option "criterion" "str | None" "(default: gini in cart, otherwise entropy)"
               (fn [method name _] (._replace method :measure (get MEASURES name)))
               :choices #((list MEASURES) "criterion") :for-numbers False)
       (Option "missing" "str | None" "what is done with unknown values (default: the method's own way)"
               with-way :choices #((list WAYS) "way to treat unknown values"))
       (Option "max_depth" "int | None" "at most N tests on a path"
               (fn [method depth _] (.with-limits method :max-depth (min depth DEEPEST))) "N" (whole-from 0))
       (Option "max_leaves" "int | None" "auto and cart: the best tree found with at most N leaves" with-budget "N" (whole-from 1))
       (Option "min_weight" "float | None"
               "the least weight of a node to split (default: 0); in c45 and auto, of two branches (default: 2 in c45)"
               with-least-weight "W" SIZE)
       (Option "min_leaf" "float | None" "the least weight of each branch of a two-way test"
               (fn [method weight _] (.with-limits method :min-leaf weight)) "W" SIZE)
       (Option "min_gain" "float | None" "a test must gain more than G (default: 0 in cart, otherwise any gain)"
               (fn [method gain _] (.with-limits method :min-gain gain)) "G" SIZE)
       (Option "class_tie" "str | None" "which of tied classes a leaf takes (default: first)"
               (fn [method rule _] (._replace method :class-tie rule))
               :choices #(["first" "least" "greatest" "parent"] "rule for tied classes") :for-numbers False)
       (Option "empty_branches" "bool" "a value that is absent at a node gets a leaf of the node's class"
               (fn [method _given _] (._replace method :splitter (._replace method.splitter :branches every-value)))
               :for-numbers False)
       (Option "prune" "str | None" "(default: pessimistic in c45, evidence in auto, otherwise none)"
               :choices #([#* PRUNINGS "evidence"] "kind of pruning") :group "pruning")
       (Option "confidence" "float | None" "for pessimistic pruning: lower prunes more" None "CF" CHANCE
               :for-numbers False :group "pruning")
       (Option "significance" "float | None" "for chi-squared pruning (default: 0.05)" None "P" CHANCE
               :for-numbers False :group "pruning")
       (Option "alpha" "float | None" "for cost-complexity pruning: a leaf's price (default: by cross-validation)" None "A" SIZE
               :group "pruning")
       (Option "validation" "object" "examples for pre and reduced-error pruning" None "FILE" :for-numbers False :group "pruning")]
      OPTION-NAMES (lfor option OPTIONS option.name)
      ;; The options that only some kinds of pruning take, and those kinds.
      USED-BY (dfor name OPTION-NAMES
                    :setv kinds (lfor kind (.values PRUNINGS) :if (in name kind.__match-args__) kind.name)
                    :if kinds
                    name kinds))

(defmacro with-options [choice form]
  "`form`, a `defn`, with the options that pass `choice` as keywords in place of the word OPTIONS among its parameters."
  (setv [defn name parameters #* body] form
        keywords (lfor option OPTIONS  :if (hy.eval choice {"option" option})
                       `(annotate [~(hy.models.Symbol option.name) ~(if (= option.annotation "bool") False None)] ~option.annotation)))
  `(~defn ~name ~(lfor parameter parameters  each (if (= parameter 'OPTIONS) keywords [parameter])  each) ~@body))


;;; Setting them

(defn #^ "dict[str, Any]" given-options [#^ "Mapping[str, Any]" options]
  "Those of `options` that do not leave the method as it is."
  (dfor [name value] (.items options)  :if (not (or (is value None) (is value False)))  name value))

(defn #^ Method configure [#^ Method method #^ "Mapping[str, Any]" options #^ Dataset data]
  "`method` with these `options`, to learn from `data`."
  (setv given (given-options options))
  (for [option OPTIONS  :if (in option.name given)]
    (setv (get given option.name) (checked option (get given option.name) method))
    (when option.apply
      (setv method (option.apply method (get given option.name) data))))
  (.with-pass (._replace method :given (frozenset given)) (pruning-for method given)))

(defn #^ Any checked [#^ Option option #^ Any value #^ Method method]
  (when option.number
    (setv [kind expected fits] option.number)
    (when (not (and (isinstance value (if (is kind int) Integral Real)) (fits value)))
      (fail f"{(flag option.name)} must be {expected}, not {value !r}"))
    (setv value (kind value)))
  (when option.choices
    (position value #* option.choices))
  (when (in option.name method.refuses)
    (fail (+ f"{(flag option.name)} does not fit method {method.name}, {(get method.refuses option.name)}; "
             f"it is for {(.join ", " (takers option.name))}")))
  (when (and method.measure.regresses (not option.for-numbers))
    (fail f"{(flag option.name)} is for classes, but the target is a number, which is scored by squared error"))
  value)

(defn #^ Pruning pruning-for [#^ Method method #^ "Mapping[str, Any]" given]
  (setv own method.pruning
        name (or (.get given "prune") (.asked-for own given))
        kind (if (= name own.name) (type own) (.get PRUNINGS name)))
  (for [[option kinds] (.items USED-BY)  :if (and (in option given) (not-in name kinds))]
    (fail f"{(flag option)} is for {(.join " or " (gfor each kinds (flag "prune" each)))}, not {name}"))
  (when (is kind None)
    (setv owners (gfor other METHODS :if (= (. (named other) pruning name) name) other))
    (raise (DtreeError f"{(flag "prune" name)} is for method {(listed owners)}, not {method.name}")))
  (when (and method.measure.regresses (not kind.for-numbers))
    (fail f"{(flag "prune" name)} counts errors in classes; for a number, give {(flag "prune" CostComplexity.name)}"))
  (when (and (in name (get USED-BY "validation")) (not-in "validation" given))
    (fail f"{(flag "prune" name)} needs examples to try it on: give {(flag "validation")}"))
  ;; The method's own pruning may have another default for an option.
  (kind #** (dfor [option kinds] (.items USED-BY)  :if (and (in name kinds) (or (in option given) (hasattr own option)))
                  option (.get given option (getattr own option None)))))
