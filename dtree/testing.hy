"Assertions for grading students' own procedures, under pytest or any other runner.

Each takes what the student's procedure returned, and then what it was given. Order does not
matter, numbers may be off by one in the last of `places` decimals, and dicts may stand for pairs.

    assert_tally(student.tally_tdata(tdata), tdata)"

(import collections [defaultdict]
        collections.abc [Callable Mapping]
        math [isnan log log10 nan]
        numbers [Real]
        os
        pathlib [Path]
        types [ModuleType]
        typing [Any NoReturn TypeVar]
        dtree.data.quoted [plain]
        dtree.data.tdata [UNKNOWN as-number brief checked-split]
        dtree.handout [Split Tdata part-weights]
        dtree.methods.jobs [dataset]
        dtree.model.words [roughly]
        dtree.port.procedures [fix-split split-tdata tally-tdata weight-tdata]
        dtree.readers.values [number]
        dtree.support.messages [DtreeError]
        dtree.teaching.code.worker [steps student-module]
        dtree.teaching.grading.grading [Grader]
        dtree.teaching.grading.submissions [as-answer])

(setv __all__ ["assert_bits" "assert_fixed" "assert_split" "assert_tally" "assert_tree" "load_solution"]
      ;; pytest then shows the student the message, and none of this file.
      __tracebackhide__ True
      Result (TypeVar "Result"))


(defclass NoResult [AssertionError]
  "A call gave nothing to judge.")

(defclass Unclear [AssertionError]
  "A result has a shape that cannot be judged.")


(defn #^ ModuleType load-solution [#^ "str | os.PathLike[str]" path]
  "Run a student's Hy or Python file, with all your rights, and give it as a module."
  (setv module (student-module (Path path)))
  (for [step (steps (Path path) module)]
    (step))
  module)


(defn #^ None assert-bits [#^ object got #^ float expected #^ int [places 2]]
  "`got` is `expected` bits."
  (setv bits (figure got))
  (when (isnan bits)
    (raise (Unclear f"Expected a number of bits, but got {(brief (plain got))}.")))
  (when (not (is-near bits expected places))
    (fail f"Expected {expected :.4f} bits, but got {bits :.4f}."
          #* (gfor [factor hint] [#(-1 "The sign is wrong: information is the sum of -p * log2(p).")
                                  #((log 2) "That is the natural logarithm's answer; bits need log base 2.")
                                  #((log10 2) "That is log base 10's answer; bits need log base 2.")]
                   :if (is-near bits (* factor expected) places)
                   hint))))

(defn #^ None assert-tally [#^ object got #^ object tdata #^ int [places 2]]
  "`got` is the tally of `tdata`, ((class weight) ...). Classes of no weight may be listed or not."
  (setv entries (pairs got "a tally, ((class weight) ...)")
        weights (dfor [label weight] entries  label (figure weight))
        expected (dict (tally-tdata tdata))
        counts (dict (tally-tdata (lfor [_ #* example] (weight-tdata tdata) example))))
  (when (any (map isnan (.values weights)))
    (raise (Unclear f"Expected a tally, ((class weight) ...), but got {(brief entries)}.")))
  (for [label (differences weights expected places)]
    (fail f"The class {label} weighs {(roughly (.get expected label 0) 4)}, but the tally is {(brief entries)}."
          (if (differences weights counts places) "" "It counts the examples; add up their weights instead."))))

(defn #^ None assert-split [#^ object got #^ object tdata #^ object names #^ object attribute #^ int [places 2]]
  "`got` is `tdata` split on `attribute`, ((value examples) ...)."
  (setv split (split-of got)
        expected (split-tdata tdata names attribute))
  (when (any (gfor [_ part] split  [_ _ values] part  (!= (len values) (len (get expected 0 1 0 2)))))
    (raise (Unclear "Each example should keep all its values.")))
  (when (and (.get (dict expected) UNKNOWN) (not (.get (dict split) UNKNOWN)))
    (fail "The split has no ? part." "To split-tdata, ? is a value like any other; fixing the split comes later."))
  (compare-parts split expected [] places "Each example goes to the part for its value, with its weight unchanged."))

(defn #^ None assert-fixed [#^ object got #^ object split #^ int [places 2]]
  "`got` is `split` with its ? part shared out. A shared example may keep its ?, or take its part's value."
  (setv fixed (split-of got)
        given (checked-split split)
        expected (fix-split given)
        ;; The attribute that was split on agrees with its part in every example.
        agreement (gfor [value part] given  [_ _ values] part  (lfor each values (= each value)))
        ignored (lfor [column agrees] (enumerate (zip #* agreement :strict True)) :if (all agrees) column))
  (when (and (.get (dict fixed) UNKNOWN) (not-in UNKNOWN (dict expected)))
    (raise ((if (= fixed given) Unclear AssertionError)
            "The fixed split still has a ? part.\nShare its examples out among the other parts, and leave it out.")))
  (setv known (lfor [value part] given :if (!= value UNKNOWN) [value part])
        by-counts (lfor [value part] known
                        :setv share (/ (len part) (sum (gfor [_ other] known (len other))))
                        [value (+ part (lfor [weight #* rest] (.get (dict given) UNKNOWN []) [(* weight share) #* rest]))]))
  (compare-parts fixed expected ignored places
                 (cond
                   (not known) "Where every value is missing, return the split as it is."
                   (not (differences (dict (zip (dict fixed) (part-weights fixed) :strict True))
                                     (dict (zip (dict known) (part-weights by-counts) :strict True)) places))
                     "It uses counts for weights: a part's share is its weight over the known weight."
                   True "Each ? example goes to every part, with its own weight times that part's share of the known weight.")))

(defn #^ None assert-tree
  [#^ object got #^ object data #^ object [names None]
   *
   #^ str [method "handout"] #^ object [continuous #()] #^ "bool | None" [labelled None] #^ Any #** options]
  "`got`, as nested lists or dicts, is a tree that `method` allows on `data` under some breaking of ties."
  (let [graded (.grade (Grader (dataset data names continuous labelled) method #** options) (readable as-answer got))]
    (when (not graded.correct)
      (fail (.render graded)))))


(defn #^ NoReturn fail [#^ str #* lines]
  (raise (AssertionError (.join "\n" (filter None lines))) :from None))

(defn #^ Result readable [#^ "Callable[[object], Result]" read #^ object got]
  "What `read` makes of `got`. A wrong shape is the student's failure, not an error in the test."
  (try
    (read got)
    (except [error DtreeError]
      (raise (Unclear f"The result has the wrong shape: {error}.") :from None))))

(defn #^ float figure [#^ object atom]
  "The number that `atom` is, or NaN."
  (let [amount (number (if (isinstance atom Real) atom (as-number (plain atom))))]
    (if (is amount None) nan amount)))

(defn #^ bool is-near [#^ float one #^ float other #^ int places]
  (< (abs (- one other)) (** 10.0 (- places))))

(defn #^ "list[Any]" differences [#^ "dict[Any, float]" got #^ "dict[Any, float]" expected #^ int places]
  "The keys whose weights differ. One that is absent weighs 0."
  (lfor key (| expected got) :if (not (is-near (.get got key 0) (.get expected key 0) places)) key))

(defn #^ "list[Any]" pairs [#^ object got #^ str shape]
  (setv entries (plain (if (isinstance got Mapping) (list (.items got)) got)))
  (when (not (and (isinstance entries list)
                  (all (gfor entry entries (match entry  [key _] (not (isinstance key #(list dict set))))))))
    (raise (Unclear f"Expected {shape}, but got {(brief entries)}.")))
  (setv keys (lfor [key _] entries key))
  (for [key keys  :if (> (.count keys key) 1)]
    (fail f"Expected {shape}, but {key} has more than one entry."))
  (list entries))

(defn #^ Split split-of [#^ object got]
  (list (readable checked-split (pairs got "a split, ((value examples) ...)"))))

(defn #^ None compare-parts [#^ Split got #^ Split expected #^ "list[int]" ignored #^ int places #^ str rule]
  (defn #^ "dict[object, float]" weights [#^ Tdata part]
    (setv #^ "dict[object, float]" totals (defaultdict int))
    (for [[weight label values] part]
      (+= (get totals #(label (tuple (gfor [column value] (enumerate values) (if (in column ignored) "_" value)))))
          weight))
    totals)
  (for [value (| (dict expected) (dict got))]
    (setv found (weights (.get (dict got) value []))
          due (weights (.get (dict expected) value [])))
    (for [example (differences found due places)]
      (fail (+ f"In the part for {value}, the example {(brief (plain example))} should weigh "
               f"{(roughly (.get due example 0) 4)} in all, but weighs {(roughly (.get found example 0) 4)}.")
            rule))))
