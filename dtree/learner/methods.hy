"The methods by name, and the options that adjust them."

(import array [array]
        functools [partial]
        importlib [import-module]
        math [inf]
        numbers [Integral Real]
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.learner.choices [Method]
        dtree.support.messages [DtreeError position])

;; Each method's module, which is loaded when it is asked for, and what it does in a line.
(setv METHODS
      {"handout" #("textbook" "gain, after sharing unknown values out among the branches")
       "id3" #("textbook" "gain, with a branch for unknown values")
       "id3-ratio" #("textbook" "gain ratio, with a branch for unknown values")
       "zhou" #("textbook" "gain on the known values, times their share ρ")
       "c45" #("c45" "gain ratio on the known values, among tests of at least average gain")
       "auto" #("auto" "gain ratio of two-way tests, less a cost for the search; unknown values may take one side")}
      PRUNINGS ["none" "pessimistic" "chi-squared" "pre" "reduced-error"]
      ;; The options that only some kinds of pruning use.
      USED-BY {"confidence" ["pessimistic"]  "significance" ["chi-squared"]  "validation" ["pre" "reduced-error"]})


(defn #^ Method named [#^ str name]
  (position name (list METHODS) "method")
  (setv #^ Method method (getattr (import-module f"dtree.learner.{(get METHODS name 0)}")
                                  (.upper (.replace name "-" "_"))))
  method)

(defn #^ Method configure
  [#^ str name
   *
   #^ (| str None) [prune None]
   #^ (| float None) [confidence None]
   #^ (| float None) [significance None]
   #^ (| Dataset None) [validation None]
   #^ (| float None) [min-weight None]
   #^ (| int None) [max-depth None]]
  "The method `name` with these options. None leaves an option as the method has it."
  (setv method (named name)
        pruning (if (is prune None) method.pruning prune))
  (position pruning PRUNINGS "kind of pruning")
  (for [[option value] (zip USED-BY [confidence significance validation] :strict True)]
    (when (and (is-not value None) (not-in pruning (get USED-BY option)))
      (raise (DtreeError f"--{option} is for --prune {(.join " or " (get USED-BY option))}, not {pruning}"))))
  (with-pruning
    (._replace method
               :pruning pruning
               :confidence (checked "confidence" confidence method.confidence Real "between 0 and 1" is-chance)
               :min-weight (checked "min-weight" min-weight method.min-weight Real "a number of 0 or more" is-size)
               :max-depth (int (min method.max-depth
                                    (checked "max-depth" max-depth inf Integral "a whole number of 0 or more" is-size))))
    (checked "significance" significance 0.05 Real "between 0 and 1" is-chance)
    validation))

(defn #^ bool is-chance [#^ float number] (< 0 number 1))
(defn #^ bool is-size [#^ float number] (<= 0 number 1e300))

(defn #^ float checked [#^ str option #^ Any value #^ float default #^ Any kind #^ str expected #^ Any is-right]
  (cond
    (is value None) default
    (and (isinstance value kind) (is-right value)) (float value)
    True (raise (DtreeError f"--{option} must be {expected}, not {value !r}"))))

(defn #^ Method with-pruning [#^ Method method #^ float significance #^ (| Dataset None) validation]
  (when (= method.pruning "none")
    (return method))
  (import statistics [NormalDist]
          dtree.learner.pruning [prune]
          dtree.learner.significance [is-significant]
          dtree.learner.validation [PrePruning reduce-errors])
  (cond
    (= method.pruning "pessimistic")
      ;; J48 holds its confidence in 32 bits.
      (let [confidence (get (array "f" [(max method.confidence 1e-12)]) 0)]
        (._replace method :passes #(#* method.passes prune) :confidence confidence
                   :z (.inv-cdf (NormalDist) (- 1 (min confidence 0.5)))))
    (= method.pruning "chi-squared") (._replace method :allows (partial is-significant significance))
    (is validation None) (raise (DtreeError f"--prune {method.pruning} needs examples to try it on: give --validation"))
    (= method.pruning "pre") (._replace method :allows (PrePruning validation))
    True (._replace method :passes #(#* method.passes (partial reduce-errors validation)))))

(defn #^ Method method-for [#^ Dataset data #^ str name #^ Any [validation None] #^ Any #** options]
  (import dtree.engine.jobs [held-out])
  (configure name :validation (if (is validation None) None (held-out validation data))
             #** (dfor [name value] (.items options) :if value :if (is-not value None) name value)
             #** (dfor [name value] (.items options) :if (is (type value) int) :if (= value 0) name value)))
