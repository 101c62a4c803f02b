"Saved models: versioned JSON with a flat list of nodes, parents first."

(import json
        math [isfinite isnan nan]
        os
        pathlib [Path]
        typing [Any]
        dtree.data.dataset [Attribute]
        dtree.data.reading [Reading]
        dtree.support.files [write-whole]
        dtree.support.messages [DtreeError]
        dtree.model.model [Model]
        dtree.model.node [NO-TEST Node SHARED Test nodes unflatten])

(setv FORMAT "dtree-model"
      VERSION 1)


(defn #^ (get dict #(str Any)) flatten [#^ Model model]
  {"format" FORMAT  "version" VERSION
   "method" model.method  "pruning" model.pruning  "epsilon" model.epsilon
   "unknown_marks" model.reading.unknown-marks  "decimal_commas" model.reading.decimal-commas
   "target" (._asdict model.target)
   "attributes" (lfor attribute model.attributes (._asdict attribute))
   "nodes" (lfor node (nodes model.root)
                 ;; Whole numbers stay so: from Python 3.12, `sum` rounds them differently from floats.
                 (| {"tally" (lfor weight node.tally (if (isinstance weight int) weight (float weight)))}
                    (if node.children
                      (| (._asdict node.test) {"cut" (if (isnan node.test.cut) None node.test.cut)})
                      {})))})

(defn #^ Model rebuild [#^ (get dict #(str Any)) saved]
  (defn #^ Attribute attribute [#^ (get dict #(str Any)) fields]
    (let [values (get fields "values")]
      (Attribute (get fields "name") (if (is values None) None (tuple values)))))
  (defn #^ Test test [#^ (get dict #(str Any)) fields]
    (let [found (Test #* (gfor name (cut Test._fields -1) (get fields name)))]
      (if (is found.cut None) (._replace found :cut nan) found)))
  (Model (list (map attribute (get saved "attributes")))
         (attribute (get saved "target"))
         (unflatten (lfor fields (get saved "nodes")
                          #((get fields "tally") (if (in "attribute" fields) (test fields) NO-TEST))))
         (get saved "method") (get saved "pruning") (get saved "epsilon")
         (Reading (tuple (get saved "unknown_marks")) (bool (get saved "decimal_commas")))))


(defn #^ None save [#^ Model model #^ (| str (get os.PathLike str)) path]
  (for [attribute [model.target #* model.attributes]  value [attribute.name #* attribute.known]]
    (when (not (is-atom value))
      (raise (DtreeError (+ f"{path}: a model file holds only text, numbers and booleans, but {attribute.name !r} "
                            f"has the value {value !r}; make it text before learning")))))
  (write-whole path (+ (json.dumps (flatten model) :ensure-ascii False :separators #("," ":")) "\n")))

(defn #^ Model restore [#^ (| str (get os.PathLike str)) path]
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
          flaw (if (= (get saved "version") VERSION) (flaw-in model) "its version is not one that dtree wrote"))
    (except [[LookupError TypeError ValueError OverflowError]]
      (setv flaw "a part of it is missing or of the wrong kind")))
  (when flaw
    (raise (DtreeError f"{path}: the model is damaged: {flaw}")))
  model)


(defn #^ bool is-atom [#^ Any value]
  (isinstance value #(str int float)))

(defn #^ (| str None) flaw-in [#^ Model model]
  (setv columns [model.target #* model.attributes])
  (cond
    (not (all (gfor column columns  value [column.name #* column.known]  (is-atom value))))
      "a name or a value is not text or a number"
    (any (gfor column columns (!= (len (set column.known)) (len column.known))))
      "a value is listed twice"
    (not (and (all (gfor text [model.method model.pruning #* model.reading.unknown-marks] (isinstance text str)))
              (<= 0 model.epsilon 1)))
      "its settings are wrong"
    True (next (gfor [number node] (enumerate (nodes model.root))
                     :if (not (is-sound node model))
                     f"node {number} does not fit the attributes, the classes or its children")
               None)))

(defn #^ bool is-sound [#^ Node node #^ Model model]
  (and (= (len node.tally) (len model.target.known))
       (all (gfor weight node.tally (and (isfinite weight) (>= weight 0))))
       (if (is node.test NO-TEST)
         (or (is-not node model.root) (> (sum node.tally) 0))
         (and (is-sound-test node.test model.attributes)
              (any (gfor child node.children (not (.is-empty model child))))
              (<= (abs (- (sum node.tally) (sum (gfor child node.children (sum child.tally)))))
                  (* 1e-3 (sum node.tally)))))))

(defn #^ bool is-sound-test [#^ Test test #^ (get list Attribute) attributes]
  (defn #^ bool within [#^ Any numbers #^ int low #^ int high]
    (all (gfor number numbers (and (is (type number) int) (<= low number) (< number high)))))
  (and (within [test.attribute] 0 (len attributes))
       (within [test.unknown] SHARED test.arity)
       (within test.branches 0 test.arity)
       (within test.values 0 (len (. attributes [test.attribute] known)))
       (= test.values (sorted (set test.values)))
       (= (len test.values) (len test.branches))
       (if (. attributes [test.attribute] continuous)
         (and (isfinite test.cut) (= test.arity (max 2 (+ test.unknown 1))) (<= test.arity 3))
         (and (isnan test.cut) (= (len (- #{#* test.branches test.unknown} #{SHARED})) test.arity)))))
