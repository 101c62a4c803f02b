"What an exercise must be like, and the requests that no table can meet."

(import collections.abc [Mapping]
        typing [Any NamedTuple TypeAlias]
        dtree.data.tdata [from-tdata]
        dtree.engine.jobs [prepare]
        dtree.engine.method [Method]
        dtree.engine.methods [USED-BY flag]
        dtree.support.messages [DtreeError counted]
        dtree.teaching.exercises.themes [AMOUNTS CLASSES MOST-CONTINUOUS MOST-NOMINAL]
        dtree.teaching.grading.rules [SETTLED leaves-ties-open])

(setv #^ TypeAlias Keywords "dict[str, Any]"  ; Options of `learn`, by name.
      MOST-ROWS 60
      ;; These differ only in what they do with unknown values.
      BY-GAIN #{"handout" "id3" "zhou"})


(defclass Request [NamedTuple]
  #^ int seed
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
    (| (if (= self.method "cart") {"min_gain" 0} {})
       ;; Nobody cross-validates by hand. At this price, a leaf must save a whole error.
       (if (= (.get self.options "prune") "cost-complexity") {"alpha" (round (/ (if self.regresses 3 0.7) self.rows) 2)} {})
       self.options))

  (defn #^ str command [self]
    "The command that makes this exercise again."
    (let [fields (dfor [name value] (.items (._asdict self)) :if (or value (= name "seed")) :if (!= name "options") name value)]
      f"dtree exercise {(flags (| fields self.options))}")))

(defn #^ str flags [#^ Keywords options]
  "`options` as a command line has them."
  (.join " " (gfor [name value] (.items options)
                   each (if (isinstance value Mapping) (gfor [label cost] (.items value) f"{label}={cost}") [value])
                   (if (is each True) (flag name) f"{(flag name)} {each}"))))


(defn #^ None check [#^ Request request]
  (check-range "seed" request.seed 0 (** 2 64))
  (check-range "rows" request.rows 4 MOST-ROWS)
  (check-range "continuous" request.continuous 0 MOST-CONTINUOUS)
  (check-range "attributes" request.attributes (max 1 request.continuous) (+ MOST-NOMINAL request.continuous))
  (check-range "unknowns" request.unknowns 0 (// (* request.rows request.attributes) 3) ", a third of the values")
  (when (is-not request.depth None)
    (check-range "depth" request.depth 1 (- request.rows 1) f" with {request.rows} rows"))
  (when (in "validation" request.options)
    (raise (DtreeError "an exercise draws its own validation examples, so it takes no --validation")))
  (when (is-not request.disagree None)
    (method-of request request.disagree {"task" (.get request.options "task")}))
  (setv cause (contradiction request (method-of request request.method (.settings request))))
  (when cause
    (raise (DtreeError cause))))

(defn #^ Method method-of [#^ Request request #^ str name #^ Keywords options]
  "The method `name`, tried on a table like the exercise's, so that options that do not fit are refused at once."
  (let [data (from-tdata (lfor target (if request.regresses AMOUNTS CLASSES) [target ["a"]]) ["x"])]
    (get (prepare data name :validation (if (in (.get options "prune") (get USED-BY "validation")) data None) #** options) 1)))

(defn #^ None check-range [#^ str option #^ object value #^ int least #^ int most #^ str [reason ""]]
  (when (not (and (is (type value) int) (<= least value most)))
    (raise (DtreeError f"--{option} must be a whole number from {least} to {most}{reason}, not {value !r}"))))

(defn #^ int deepest [#^ Method method]
  "The most tests on a path that the method's limits allow."
  (min method.limits.max-depth (- (or method.max-leaves MOST-ROWS) 1)))

(defn #^ "str | None" contradiction [#^ Request request #^ Method method]
  (cond
    (and request.unique request.tie) "--unique asks for one right tree and --tie for several; choose one"
    (and request.tie (not (leaves-ties-open method)))
      (+ (if (in method.name SETTLED) f"method {method.name}" f"--prune {method.pruning.name}")
         " has rules for every tie, so --tie cannot give it several right trees")
    (> (or request.depth 1) (deepest method))
      f"--max-depth and --max-leaves allow {(counted (deepest method) "level")}, but the tree needs {(or request.depth 1)}"
    (and (> (or request.depth 0) request.attributes) (not request.continuous) (or method.uses-up (= method.name "c45")))
      (+ f"--depth {request.depth} is impossible with {(counted request.attributes "nominal attribute")}, "
         "as a path tests each once; raise --attributes, or give --continuous")
    (= request.disagree method.name) f"method {method.name} cannot disagree with itself; give --disagree another"
    (and (<= #{method.name request.disagree} BY-GAIN) (not request.unknowns) (= method.impurity "entropy"))
      f"methods {method.name} and {request.disagree} score alike where no value is unknown; give --unknowns"))
