"Saved models: versioned JSON with a flat list of nodes, parents first.

A saved model holds only the values that predicting needs, so it does not leak the table it came from."

(import json
        math [isfinite isnan nan]
        os
        pathlib [Path]
        typing [Any TypeAlias]
        dtree.data.dataset [Attribute BLANKS NA-WORDS Reading Value likeness text-value truth-codes]
        dtree.model.model [Model]
        dtree.model.node [NO-BRANCH NO-TEST Node Surrogate Test nodes unflatten]
        dtree.support.files [write-whole]
        dtree.support.messages [DtreeError])

(setv FORMAT "dtree-model"
      VERSION 3
      DATA-SUFFIXES (.split ".csv .tsv .arff .names .data .test .parquet .pq .gz .scm .lisp .hy .sexp .ss .rkt")
      ;; One of JSON's objects.
      #^ TypeAlias Fields "dict[str, Any]")


(defn #^ Fields flatten [#^ Model model]
  (setv #^ "list[set[int]]" mentioned (lfor _ model.attributes (set)))
  (for [node (nodes model.root)  :if node.children  test [node.test #* (gfor each node.test.surrogates each.test)]]
    (.update (get mentioned test.attribute) test.values))
  (setv kept (lfor [attribute codes] (zip model.attributes mentioned :strict True)
                   (needed attribute codes model.reading)))
  {"format" FORMAT  "version" VERSION
   "method" model.method  "pruning" model.pruning  "epsilon" model.epsilon  "smoothed" model.smoothed
   "flags" (list model.flags)
   "class_tie" model.class-tie  "costs" (list (map float model.costs))  "reading" (._asdict model.reading)
   "target" (attribute-fields model.target (list model.target.known) True)
   "attributes" (lfor [attribute codes] (zip model.attributes kept :strict True)
                      (attribute-fields attribute (lfor code codes (get attribute.known code))
                                        (or (in attribute.name model.tested) (in attribute.name model.stand-ins))))
   "nodes" (lfor node (nodes model.root)
                 (| (node-fields node) (if node.children (test-fields node.test kept) {})))})

(defn #^ "dict[int, int]" needed [#^ Attribute attribute #^ "set[int]" mentioned #^ Reading reading]
  "The new position of each value that a test mentions, or that would be read as something else if it were missing."
  (when (not mentioned)
    (return {}))
  (setv values attribute.known
        taken (sfor value [#* BLANKS #* NA-WORDS #* reading.unknown-marks #* (gfor code mentioned (get values code))]
                    (likeness value))
        codes (lfor [code value] (enumerate values) :if (or (in code mentioned) (in (likeness value) taken)) code))
  ;; With maybe gone, yes and no would become booleans and match 1 and 0; and a boolean needs both its values.
  (for [code (range (len values))
        :if (and (not-in code (cut codes 3)) (truth-codes (lfor at (cut codes 3) (get values at)) reading))]
    (.append codes code))
  (dfor [place code] (enumerate (sorted codes)) code place))

(defn #^ Fields attribute-fields [#^ Attribute attribute #^ "list[Value]" values #^ bool tested]
  (| {"name" attribute.name  "values" (when (not attribute.continuous) values)}
     (if (= attribute.kind "number") {} {"kind" attribute.kind  "levels" (if tested attribute.levels [])})))

(defn #^ Fields node-fields [#^ Node node]
  ;; Whole numbers stay so: from Python 3.12, `sum` rounds them differently from floats.
  (| {"tally" (lfor weight node.tally (if (isinstance weight int) weight (float weight)))}
     (if (and (is-not node.estimate None) (all (map isfinite node.estimate)))
         {"estimate" (list (map float node.estimate))} {})
     (if (> node.spread 0) {"spread" (float node.spread)} {})))

(defn #^ Fields test-fields [#^ Test test #^ "list[dict[int, int]]" places]
  (| {"attribute" (int test.attribute)  "arity" (int test.arity)  "cut" (when (not (isnan test.cut)) (float test.cut))
      "values" (lfor code test.values (get places test.attribute code))  "branches" (list (map int test.branches))
      "unknown" (int test.unknown)}
     (if test.fills {"fills" (list (map int test.fills))} {})
     (if (= test.unseen NO-BRANCH) {} {"unseen" (int test.unseen)})
     (if test.odds {"odds" test.odds} {})
     (if test.surrogates
       {"surrogates" (lfor [other factors] test.surrogates (| (test-fields other places) {"factors" (list factors)}))}
       {})))

(defn #^ Fields upgraded [#^ Fields saved]
  "A model of an older format as one of today's. Format 1 reads its columns by the rules that it had."
  (match (get saved "version")
    1 (| saved {"class_tie" "first"  "costs" []  "smoothed" False
                "reading" {"unknown_marks" (get saved "unknown_marks")
                           "decimal_commas" (get saved "decimal_commas")  "rules" 1}})
    2 (| saved {"smoothed" (= (get saved "method") "auto")})
    _ saved))

(defn #^ Model rebuild [#^ Fields given]
  (defn #^ Attribute attribute [#^ Fields fields]
    (let [values (get fields "values")]
      (Attribute (get fields "name") (when (is-not values None) (tuple values))
                 (.get fields "kind" "number") (tuple (.get fields "levels" [])))))
  (defn #^ Test test [#^ Fields fields]
    (Test (get fields "attribute") (get fields "arity") (if (is (get fields "cut") None) nan (get fields "cut"))
          (get fields "values") (get fields "branches") (get fields "unknown") (tuple (.get fields "fills" []))
          (.get fields "unseen" NO-BRANCH) (.get fields "odds")
          (tuple (gfor other (.get fields "surrogates" []) (Surrogate (test other) (tuple (get other "factors")))))))
  (setv saved (upgraded given)
        root (unflatten (lfor fields (get saved "nodes")
                              #((get fields "tally") (if (in "attribute" fields) (test fields) NO-TEST))))
        #^ Fields settings (dfor [name value] (.items (get saved "reading"))
                                 name (if (isinstance value list) (tuple value) value)))
  (for [[node fields] (zip (nodes root) (get saved "nodes") :strict True)]
    (setv node.estimate (.get fields "estimate")  node.spread (.get fields "spread" 0.0)))
  (Model (list (map attribute (get saved "attributes"))) (attribute (get saved "target")) root
         :method (get saved "method") :pruning (get saved "pruning") :epsilon (get saved "epsilon")
         :reading (Reading #** settings) :class-tie (get saved "class_tie") :costs (tuple (get saved "costs"))
         :smoothed (get saved "smoothed") :flags (tuple (.get saved "flags" []))))


(defn #^ None save [#^ Model model #^ "str | os.PathLike[str]" path]
  "A value that JSON lacks, such as an interval, is saved as its text, by which it still matches."
  (when (holds-data (Path path))
    (raise (DtreeError f"{path}: saving the model would write over the data in this file; choose another name")))
  (setv saved (flatten model))
  (for [fields [(get saved "target") #* (get saved "attributes")]
        :setv values (or (get fields "values") (.get fields "levels" []))
        :if (< (len (sfor value values (if (isinstance value #(str int float)) value (text-value value)))) (len values))]
    (raise (DtreeError (+ f"{path}: {(get fields "name") !r} has different values with the same text; "
                           "make them text before learning"))))
  (write-whole path (+ (json.dumps saved :ensure-ascii False :separators #("," ":") :default text-value) "\n")))

(defn #^ bool holds-data [#^ Path path]
  "Whether `path` is named as a data file is, and holds something other than a model."
  (when (not (and (in (.lower path.suffix) DATA-SUFFIXES) (os.path.isfile path) (os.access path os.R-OK)))
    (return False))
  (with [file (open path "rb")]
    (setv start (.read file 100)))
  (and (bool start) (not-in (.encode FORMAT) start)))

(defn #^ Model restore [#^ "str | os.PathLike[str]" path]
  (import dtree.model.soundness [damage-in])
  (try
    (setv saved (json.loads (.read-bytes (Path path))))
    (except [error OSError]
      (raise (DtreeError f"{path}: {error.strerror}") :from None))
    (except [error [ValueError RecursionError]]
      (raise (DtreeError f"{path}: not a dtree model, or a damaged one: it is not JSON ({error})") :from None)))
  (when (not (and (isinstance saved dict) (= (.get saved "format") FORMAT)))
    (raise (DtreeError f"{path}: not a dtree model; make one with `dtree learn FILE --save MODEL`")))
  (when (and (isinstance (.get saved "version") int) (> (get saved "version") VERSION))
    (raise (DtreeError (+ f"{path}: the model has version {(get saved "version")}, newer than the {VERSION} "
                          "that this dtree reads; upgrade dtree"))))
  (try
    (setv model (rebuild saved)
          damage (if (in (get saved "version") (range 1 (+ VERSION 1))) (damage-in model) "its version is not one that dtree wrote"))
    (except [[LookupError TypeError ValueError OverflowError AttributeError]]
      (setv damage "a part of it is missing or of the wrong kind")))
  (when damage
    (raise (DtreeError f"{path}: the model is damaged: {damage}")))
  model)
