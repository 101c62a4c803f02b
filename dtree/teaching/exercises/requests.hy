"What an exercise must be like, the requests that no table can meet, and the themes that tables are drawn on."

(import collections.abc [Mapping Sequence]
        typing [Any NamedTuple TypeAlias]
        dtree.data.tdata [from-tdata]
        dtree.engine.method [Method]
        dtree.methods.jobs [prepare]
        dtree.methods.options [USED-BY named]
        dtree.support.messages [CALLER DtreeError counted flag setting]
        dtree.teaching.exercises.instructions [check-by-hand])

(setv #^ TypeAlias Keywords "dict[str, Any]"  ; Options of `learn`, by name.
      MOST-ROWS 60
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

(defn #^ bool validates [#^ Keywords options]
  (in (.get options "prune") (get USED-BY "validation")))

(defn #^ str command-options [#^ Keywords options]
  "`options` as a command line has them, also for a caller in Python."
  (with [(setting CALLER "shell")]
    (return (.join " " (gfor [name value] (.items options)
                             each (if (isinstance value Mapping) (gfor [label cost] (.items value) f"{label}={cost}") [value])
                             (flag name each))))))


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
  (setv data (from-tdata (lfor target (if request.regresses AMOUNTS CLASSES) [target ["a"]]) ["x"])
        [taken method] (prepare data name :validation (if (validates options) data None) #** options))
  (check-by-hand request.rows taken method)
  method)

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


;;; Themes

(setv #^ TypeAlias Domain "Sequence[str | int]")  ; The values that an attribute may have: words, or a range.

(defclass Theme [NamedTuple]
  #^ str story
  #^ str target
  ;; The same two, where a number is predicted.
  #^ str measuring-story
  #^ str measure
  ;; Each attribute's values, with spaces between, or its range of whole numbers.
  #^ "dict[str, str]" nominal
  #^ "dict[str, range]" continuous

  (defn #^ Domain domain [self #^ str name]
    (if (in name self.nominal) (.split (get self.nominal name)) (get self.continuous name))))

(setv CLASSES ["yes" "no"]
      ;; Halves are easy to add, and no reader takes them for classes.
      AMOUNTS (lfor whole (range 2 14) (+ whole 0.5))
      MOST-NOMINAL 6
      MOST-CONTINUOUS 3
      THEMES
      [(Theme "A gardener noted which seedlings flowered." "flowers"
              "A gardener noted how many centimetres some seedlings grew." "growth"
              {"light" "sun shade"  "soil" "clay loam sand"  "water" "dry damp wet"
               "pot" "small large"  "feed" "fed unfed"  "sown" "early late"}
              {"height" (range 4 30)  "warmth" (range 10 28)  "age" (range 2 16)})
       (Theme "A shop noted which used bicycles sold within a week." "sold"
              "A shop noted how many days its used bicycles took to sell." "days"
              {"frame" "steel alloy carbon"  "style" "road city trail"  "paint" "fresh worn"
               "gears" "few many"  "brakes" "rim disc"  "season" "summer winter"}
              {"price" (range 80 400 20)  "years" (range 1 15)  "kilos" (range 8 20)})
       (Theme "A birdwatcher noted on which walks she saw a kingfisher." "seen"
              "A birdwatcher noted how many minutes she waited for a kingfisher." "wait"
              {"sky" "clear cloudy rainy"  "hour" "dawn noon dusk"  "river" "low high"
               "wind" "calm gusty"  "bank" "reeds trees"  "path" "quiet busy"}
              {"minutes" (range 20 120 10)  "degrees" (range 2 26)  "miles" (range 1 12)})])
