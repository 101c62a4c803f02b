"What an exercise must be like, and the requests that no table can meet."

(import collections.abc [Iterator Mapping]
        shlex
        typing [Any NamedTuple TypeAlias]
        dtree.data.dataset [Dataset]
        dtree.data.tdata [from-tdata]
        dtree.engine.method [Method]
        dtree.methods.auto.method [FEWEST]
        dtree.methods.jobs [prepare]
        dtree.methods.options [USED-BY named]
        dtree.methods.parts [SURROGATE]
        dtree.support.messages [DtreeError counted flag]
        dtree.teaching.exercises.instructions [is-auto]
        dtree.teaching.exercises.themes [AMOUNTS CLASSES MOST-CONTINUOUS MOST-NOMINAL])

(setv #^ TypeAlias Keywords "dict[str, Any]"  ; Options of `learn`, by name.
      MOST-ROWS 60
      ;; Under auto, these options go by figures that no sheet gives rules for, and these prunings by surrogates.
      NOT-BY-HAND ["cost" "max_leaves"]
      PRUNINGS-NOT-BY-HAND ["pessimistic" "pre" "reduced-error"]
      ;; The price of a leaf, if none is given: it must save a whole error, or so much squared error.
      LEAF-IN-ERRORS 0.7
      LEAF-IN-SQUARES 3)


(defclass Request [NamedTuple]
  ;; An instructor's own table has none.
  #^ "int | None" seed
  #^ str method
  #^ int rows
  #^ int attributes
  #^ int continuous
  #^ int unknowns
  #^ "int | None" depth
  #^ bool unique
  #^ bool tie
  #^ "str | None" disagree
  ;; The options that shape the tree, as they were given.
  #^ Keywords options

  (defn [property] #^ bool regresses [self]
    (= (.get self.options "task") "regress"))

  (defn [property] #^ bool validates [self]
    (in (.get self.options "prune") (get USED-BY "validation")))

  (defn #^ Keywords settings [self]
    "The options in force. A sheet must settle two things that `learn` and `grade` would leave open."
    (| (if (= (. (named self.method) limits min-gain) 0) {"min_gain" 0} {})
       ;; Nobody cross-validates by hand.
       (if (= (.get self.options "prune") "cost-complexity")
         {"alpha" (round (/ (if self.regresses LEAF-IN-SQUARES LEAF-IN-ERRORS) self.rows) 2)}
         {})
       self.options))

  (defn #^ str command [self]
    "The command that makes this exercise again."
    (let [fields (dfor [name value] (.items (._asdict self))
                       :if (or value (= name "seed")) :if (!= name "options") name value)]
      f"dtree exercise {(command-options (| fields self.options))}")))

(defn #^ str command-options [#^ Keywords options]
  "`options` as a command line has them, also for a caller in Python."
  (.join " " (gfor [name value] (.items options)
                   each (if (isinstance value Mapping) (gfor [label cost] (.items value) f"{label}={cost}") [value])
                   (+ "--" (.replace name "_" "-") (if (is each True) "" f" {(shlex.quote (str each))}")))))


(defn #^ None check [#^ Request request]
  (check-range "seed" request.seed 0 (** 2 64))
  (check-range "rows" request.rows 4 MOST-ROWS)
  (check-range "continuous" request.continuous 0 MOST-CONTINUOUS)
  (check-range "attributes" request.attributes (max 1 request.continuous) (+ MOST-NOMINAL request.continuous))
  (check-range "unknowns" request.unknowns 0 (// (* request.rows request.attributes) 3) ", a third of the values")
  (when (is-not request.depth None)
    (check-range "depth" request.depth 1 (- request.rows 1) f" with {request.rows} rows"))
  (when (in "validation" request.options)
    (raise (DtreeError f"an exercise draws its own validation examples, so it takes no {(flag "validation")}")))
  (when (is-not request.disagree None)
    (method-of request request.disagree {"task" (.get request.options "task")}))
  (setv cause (contradiction request (method-of request request.method (.settings request))))
  (when cause
    (raise (DtreeError cause))))

(defn #^ Method method-of [#^ Request request #^ str name #^ Keywords options]
  "The method `name`, tried on a table like the exercise's, so that options that do not fit are refused at once."
  (let [data (from-tdata (lfor target (if request.regresses AMOUNTS CLASSES) [target ["a"]]) ["x"])
        validation (if (in (.get options "prune") (get USED-BY "validation")) data None)]
    (setv [taken method] (prepare data name :validation validation #** options))
    (check-by-hand request.rows taken method)
    method))

(defn #^ None check-by-hand [#^ int rows #^ Dataset data #^ Method method]
  "Refuse a job for which the sheet's rules would not give the method's tree."
  (when (is method.unknowns SURROGATE)
    (raise (DtreeError f"surrogates cannot be found by hand; {(flag "missing" "discount")} scores tests in the same way")))
  (for [cause (if (is-auto method) (beyond-rules rows data method) [])]
    (raise (DtreeError f"method {method.name} cannot be followed by hand {cause}; method cart can"))))

(defn #^ "Iterator[str]" beyond-rules [#^ int rows #^ Dataset data #^ Method method]
  (when (> rows FEWEST)
    (yield f"on more than {FEWEST} rows"))
  (for [option NOT-BY-HAND  :if (in option method.given)]
    (yield f"with {(flag option)}"))
  (when (in method.pruning.name PRUNINGS-NOT-BY-HAND)
    (yield f"with {(flag "prune" method.pruning.name)}"))
  (when (and (> (len data.target.known) 2) (not (all (gfor attribute data.attributes attribute.continuous))))
    (yield "where it groups words for more than two classes"))
  (when (or method.hidden (any (gfor step method.before
                                     :setv [kept _] (.prepare step data method)
                                     (or (< (len kept) (len data)) (!= (list kept.attributes) (list data.attributes))))))
    (yield "where it sets aside an id, a wild target or rare values")))

(defn #^ None check-range [#^ str option #^ object value #^ int least #^ int most #^ str [reason ""]]
  (when (not (and (is (type value) int) (<= least value most)))
    (raise (DtreeError f"{(flag option)} must be a whole number from {least} to {most}{reason}, not {value !r}"))))

(defn #^ int deepest [#^ Method method]
  "The most tests on a path that the method's limits allow."
  (min method.limits.max-depth (- (or method.max-leaves MOST-ROWS) 1)))

(defn #^ object scoring-of [#^ Method method]
  "All that picks the root's test, where no value is unknown."
  [method.measure method.chooser method.splitter.nominal method.splitter.continuous])

(defn #^ "str | None" contradiction [#^ Request request #^ Method method]
  (cond
    (and request.unique request.tie)
      f"{(flag "unique" True)} asks for one right tree and {(flag "tie" True)} for several; choose one"
    (and request.tie (not method.leaves-ties-open))
      (+ (if method.chooser.leaves-ties-open (flag "prune" method.pruning.name) f"method {method.name}")
         f" has rules for every tie, so {(flag "tie" True)} cannot give it several right trees")
    (> (or request.depth 1) (deepest method))
      (+ f"{(flag "max-depth")} and {(flag "max-leaves")} allow {(counted (deepest method) "level")}, "
         f"but the tree needs {(or request.depth 1)}")
    (and (> (or request.depth 0) request.attributes) (not request.continuous) (not method.splitter.groups))
      (+ f"{(flag "depth" request.depth)} is impossible with {(counted request.attributes "nominal attribute")}, "
         f"as a path tests each once; raise {(flag "attributes")}, or give {(flag "continuous")}")
    (= request.disagree method.name)
      f"method {method.name} cannot disagree with itself; give {(flag "disagree")} another"
    (and request.disagree (not request.unknowns) (= (scoring-of method) (scoring-of (named request.disagree))))
      f"methods {method.name} and {request.disagree} score alike where no value is unknown; give {(flag "unknowns")}"))
