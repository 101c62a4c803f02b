"The trees that `compare` sets side by side."

(import collections.abc [Sequence]
        typing [Any NamedTuple]
        dtree.data.dataset [Dataset]
        dtree.data.task [for-task]
        dtree.engine.fit [fit]
        dtree.engine.inspection [OpenNode open-root]
        dtree.engine.jobs [prepare]
        dtree.engine.methods [METHODS MISSING REGRESSORS TAKEN-BY]
        dtree.model.model [Model Visit]
        dtree.support.messages [DtreeError listed position]
        dtree.teaching.worked.paths [way-to])


(defclass Entrant [NamedTuple]
  "A finished tree. `way` is what it does with unknown values, where several ways are compared."
  #^ str name
  #^ "str | None" way
  #^ Dataset data
  #^ Model model
  #^ OpenNode root

  (defn #^ OpenNode opened [self #^ Visit visit]
    "The examples at a node of the tree."
    (setv node self.root)
    (for [[test branch] (way-to visit)]
      (setv node (get (.below node test) branch)))
    node))


(defn #^ "tuple[list[Entrant], list[str]]" entrants
  [#^ Dataset data #^ "Sequence[str]" methods #^ "str | Sequence[str] | None" missing #^ "dict[str, Any]" options
   #^ "int | None" n-jobs]
  "The trees, and a remark on each method that has none. One that was asked for by name must fit the `options`."
  (setv asked (distinct methods (list METHODS) "method")
        data (for-task data (.get options "task") (all (gfor name asked (in name REGRESSORS))) (.get options "quiet" False))
        ways (ways-for data missing)
        names (or asked (cond (> (len ways) 1) [(if data.target.continuous "cart" "handout")]
                              data.target.continuous (list REGRESSORS)
                              True (list METHODS)))
        #^ "dict[str, Any]" settled (| options {"task" (if data.target.continuous "regress" "classify")})
        ready []
        #^ "dict[str, list[str]]" unfit {})
  (for [[label name way] (pairings names ways)]
    (try
      (.append ready #(label (if (> (len ways) 1) way None) #* (prepare data name :missing way #** settled)))
      (except [error DtreeError]
        (when asked
          (raise))
        (.append (.setdefault unfit (str error) []) label))))
  (when (< (len ready) 2)
    (raise (DtreeError (next (iter unfit) "compare needs two methods or more, or two ways of treating unknown values"))))
  (setv remarks (lfor [cause labels] (.items unfit) f"Without {(listed labels)}: {cause}.")
        found [])
  (for [[label way examples method] ready]
    (try
      (.append found (Entrant label way examples (. (fit examples method n-jobs) model) (open-root examples method n-jobs)))
      (except [error DtreeError]
        (.append remarks f"{(if way "The way" "Method")} {label} gave no tree: {error}."))))
  #(found remarks))

(defn #^ "list[str]" distinct [#^ "str | Sequence[str] | None" given #^ "Sequence[str]" choices #^ str kind]
  "One name or several, each once."
  (lfor name (dict.fromkeys (if (isinstance given str) [given] (or given [])))
        (get choices (position name choices kind))))

(defn #^ "list[str]" ways-for [#^ Dataset data #^ "str | Sequence[str] | None" missing]
  (let [ways (distinct missing [#* MISSING "all"] "way to treat unknown values")]
    (if (in "all" ways)
      (lfor way MISSING :if (not (and data.target.continuous (= way "commonest-in-class"))) way)
      ways)))

(defn #^ "list[tuple[str, str, str | None]]" pairings [#^ "list[str]" names #^ "list[str]" ways]
  "Each entrant's label, method and way. Beside several ways, a method that has a rule of its own stands once."
  (when (< (len ways) 2)
    (return (lfor name names #(name name (next (iter ways) None)))))
  (setv takers (get TAKEN-BY "missing" 0))
  (lfor name names
        way (if (or (in name takers) (not (any (gfor other names (in other takers))))) ways [None])
        #((cond (not way) name  (= (len names) 1) way  True f"{name} {way}") name way)))
