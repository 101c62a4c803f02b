"Judging the tree that a program returns, in whatever shape: lists, dicts or records, with any tags and extra fields.

No word of a check's table has two meanings, so the words alone tell a class from an attribute, and that from a value."

(import collections [Counter]
        collections.abc [Callable Iterator]
        re
        threading [Lock]
        typing [Any NamedTuple]
        dtree.assignment [NEVER as-tdata gain-ratio information-value]
        dtree.data.tdata [brief]
        dtree.handout [Names Tdata Tree information-gain information-required split-tdata weight-tdata]
        dtree.methods.jobs [dataset]
        dtree.notes [candidate-cuts]
        dtree.teaching.grading.grading [Grade Grader]
        dtree.teaching.grading.submissions [as-answer]
        dtree.teaching.worked.paths [place-name]
        dtree.testing [NoResult Unclear fail figure is-near])

(setv SIDES {"<=" "<="  "≤" "<="  "le" "<="  "left" "<="  ">" ">"  "gt" ">"  "right" ">"}
      CUT (re.compile r"(<=|>)(?: ?(-?\d+\.?\d*))?")
      ;; The students' threads share each table's grader, which fills in its nodes as it goes.
      GRADING (Lock))


(defclass Node [NamedTuple]
  "A test of the student's, with the `numbers` that it states and the `rows` that reach it."
  #^ str attribute
  #^ "list[str]" keys
  #^ "list[float]" numbers
  #^ Tdata rows)


(defclass WrongTree [AssertionError]

  (defn #^ None __init__ [self #^ Grade grade #^ bool is-leaf]
    (.__init__ (super) f"The first wrong node is at {(place-name (or grade.node []))}. {grade.problem}")
    (setv self.grade grade  self.is-leaf is-leaf)))


(defclass Table []
  "The `rows` of a check, which are labelled points if each has three parts."

  (defn #^ None __init__ [self #^ Tdata rows #^ Names names #^ "Names | None" [continuous None]]
    (setv self.rows rows  self.names names  self.continuous (or continuous [])
          self.arguments [rows names #* (if (is continuous None) [] [continuous])]
          self.labelled (= (len (get rows 0)) 3)
          self.leaves (sfor row rows (get row 0))
          self.owners (dfor row rows  [name value] (zip names (get row -1) :strict True)  value name)
          #^ "Grader | None" self.grader None))

  (defn #^ None judge [self #^ object got #^ str method #^ "Callable[[Node, Names], None]" check-node]
    "`got` is a tree that `method` allows, and each of its tests passes `check-node`."
    (setv #^ "list[Node]" nodes []
          form (.tidied self [got]))
    (when (not (.has-leaf self form))
      (raise ((cond (any (gfor leaf self.leaves (in leaf (str got)))) Unclear
                    (any (gfor row self.rows (in (get row -2) (str got)))) AssertionError
                    True NoResult)
              f"Expected a tree with {(if self.labelled "labels" "classes")} at its leaves, but got {(brief got)}.")))
    (try
      (setv tree (.read self form self.rows nodes))
      (except [Unclear]
        (raise (Unclear f"The tree has a shape that cannot be read: {(brief got)}.") :from None)))
    (for [node nodes  :if (= node.keys ["?"])]
      (has-known-values node self.names))
    (with [GRADING]
      (setv self.grader (or self.grader (Grader (dataset self.rows self.names self.continuous self.labelled) method))
            grade (.grade self.grader (as-answer tree)))
      (when (not grade.correct)
        (raise (WrongTree grade (not nodes)))))
    (for [node nodes]
      (check-node node self.names)))

  (defn #^ bool is-key [self #^ object word]
    (and (isinstance word str)
         (or (= word "?") (in word self.owners) (bool (and self.continuous (.fullmatch CUT word))))))

  (defn #^ bool has-leaf [self #^ "list[Any]" form]
    (any (gfor [_ word] (atoms form) (in word self.leaves))))

  (defn #^ "list[Any]" tidied [self #^ "list[Any]" form]
    "`form` with only numbers and the table's words. A field stands without its name, and a side with its cut."
    (lfor item form
          kept (match item
                 [(str) :as side  (| (int) (float)) :as t  #* rest] :if (and self.continuous (in side SIDES))
                   [(if rest (.tidied self [f"{(get SIDES side)}{t}" #* rest]) f"{(get SIDES side)}{t}")]
                 [(str) :as name  field] :if (not (.tidied self [name])) (.tidied self [field])
                 (list) [(.tidied self item)]
                 _ (.word self item))
          kept))

  (defn #^ "list[Any]" word [self #^ Any atom]
    (cond (and self.continuous (in atom SIDES)) [(get SIDES atom)]
          (or (in (type atom) [int float]) (.is-key self atom) (in atom self.leaves) (in atom self.names)) [atom]
          True []))

  (defn #^ "list[Any]" without-branches [self #^ "list[Any]" form #^ "list[tuple[str, list[Any]]]" branches]
    "`form` but for its `branches`, which are collected: the outermost lists that have one value and lead to a leaf."
    (setv own [])
    (for [item form]
      (match (if (isinstance item list) (list (filter self.is-key item)) None)
        None (.append own item)
        [key] (when (.has-leaf self item)
                (.append branches #(key (lfor each item :if (!= each key) each))))
        _ (.append own (.without-branches self item branches))))
    own)

  (defn #^ Tree read [self #^ "list[Any]" form #^ Tdata rows #^ "list[Node]" nodes]
    "`form` as (attribute (value tree) ...). Its tests are added to `nodes`."
    (setv #^ "list[tuple[str, list[Any]]]" branches []
          own (list (atoms (.without-branches self form branches)))
          numbers (lfor [_ word] own :if (not (isinstance word str)) word)
          named (outermost own self.names)
          leaves (lfor [depth word] own :if (in word self.leaves) #(depth word)))
    (when (not branches)
      (return (if self.labelled
                (do (only (gfor [depth _] leaves depth)) ["leaf" #* (gfor [_ label] leaves label)])
                ;; A leaf may carry its tally.
                (only (if (and numbers (not named)) (outermost own self.leaves) (gfor [_ label] leaves label))))))
    (setv keys (lfor [key _] branches (if (in key ["<=" ">"]) f"{key}{(only numbers)}" key))
          owners (sfor key keys (.get self.owners key))
          ;; The unused attributes may stand beside it, or its position in its place.
          attribute (only (or (& named owners) named
                              (gfor [place name] (enumerate self.names)
                                    :if (and (in place numbers) (in name owners)) name)))
          column (.index self.names attribute))
    (.append nodes (Node attribute keys numbers rows))
    [attribute #* (gfor [key [_ subtree]] (zip keys branches :strict True)
                        [key (.read self subtree (lfor row rows :if (takes key (get row -1 column)) row) nodes)])]))


(defn #^ "Iterator[tuple[int, Any]]" atoms [#^ "list[Any]" form #^ int [depth 0]]
  (gfor item form  found (if (isinstance item list) (atoms item (+ depth 1)) [#(depth item)])  found))

(defn #^ "set[str]" outermost [#^ "list[tuple[int, Any]]" found #^ Any words]
  (let [least (min (gfor [depth word] found :if (in word words) depth) :default 0)]
    (sfor [depth word] found :if (and (= depth least) (in word words)) word)))

(defn #^ Any only [#^ Any items]
  (match (list (set items))
    [item] item
    _ (raise Unclear)))

(defn #^ bool takes [#^ str key #^ Any value]
  (let [side (.fullmatch CUT key)]
    (or (in value [key "?"])
        (bool (and side (not (isinstance value str)) (= (<= value (float (get side 2))) (= (get side 1) "<=")))))))


(defn #^ "list[str]" common-mistakes [#^ "list[Grade]" grades]
  "Those that give most of the wrong trees, and at least three. Fewer may fit a mistake by chance."
  (with [GRADING]
    (lfor [name count] (.most-common (Counter (gfor grade grades  name grade.mistakes  name)))
          :if (> count (max 2 (/ (len grades) 2)))
          name)))


;;; What each document asks of a test, beyond its being the right one

(defn #^ None has-known-values [#^ Node node #^ Names _names]
  (when (in "?" node.keys)
    (fail f"The tree has a ? branch under {node.attribute}."
          "Where the best attribute has no known value, return a leaf of the majority class.")))

(defn #^ None states-its-gain [#^ Node node #^ Names names]
  (setv split (split-tdata (as-tdata node.rows) names node.attribute)
        [ratio gain left] [(gain-ratio split) (information-gain split) (information-required split)])
  (defn #^ bool is-among [#^ float number #^ "list[float]" others]
    (any (gfor other others (is-near (figure number) (figure other) 2))))
  (when (= ratio NEVER)
    (fail f"The tree tests {node.attribute} where it has one value." "An attribute whose IV is 0 must never be chosen."))
  (when (not (and (or (is-among ratio node.numbers) (is-among gain node.numbers))
                  (all (gfor number node.numbers :if (% number 1)
                             (is-among number [ratio gain left (+ gain left) (information-value split)])))))
    (fail f"A test of {node.attribute} has ratio {ratio :.4f} and gain {gain :.4f}, but states {(brief node.numbers)}.")))

(defn #^ None cuts-halfway [#^ Node node #^ Names names]
  (has-known-values node names)
  (for [side (filter None (map CUT.fullmatch node.keys))
        :if (not (any (gfor t (candidate-cuts (weight-tdata node.rows) names node.attribute)
                            (is-near (float (get side 2)) t 2))))]
    (fail f"The tree cuts {node.attribute} at {(get side 2)}."
          "A cut lies halfway between two neighbouring values at its node.")))
