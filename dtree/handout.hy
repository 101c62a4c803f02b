"A6: handling missing attributes. The handout, procedure by procedure.

    an example    (weight class (value ...)), where the value ? is missing
    tdata         a list of examples
    a split       ((value tdata) ...)
    a tally       ((class weight) ...)
    a tree        a class, or (attribute (value tree) ...)"

(import collections [defaultdict]
        collections.abc [Callable]
        functools [cache]
        math [log2]
        typing [Any TypeAlias])

(setv #^ TypeAlias Atom Any  ; a class, an attribute or a value
      #^ TypeAlias Names "list[Atom]"
      #^ TypeAlias Tdata "list[Any]"
      #^ TypeAlias Split "list[Any]"
      #^ TypeAlias Tally "list[Any]"
      #^ TypeAlias Tree Any
      #^ TypeAlias Lookup "Callable[[Atom], Names]"
      ;; Hy's quoted '? is not the text "?", and Python has its own word for no value.
      MISSING ["?" '? '"?" None 'None]
      ;; Scores this close differ only by rounding.
      TIE 1e-9)


;;; Weight, split, fix, tally

(defn #^ Tdata weight-tdata [#^ Tdata tdata]
  "Weight the training data right from the start: 1 for each example that has no weight yet."
  (lfor example tdata  (if (= (len example) 2) [1 #* example] example)))

(defn #^ Split split-tdata [#^ Tdata tdata #^ Names names #^ Atom attribute]
  "Group `tdata` by `attribute`, newest first, as consing would. It doesn't know that ? is special."
  (setv parts (defaultdict list))
  (for [[example value] (zip tdata (column tdata names attribute) :strict True)]
    (.append (get parts value) example))
  (lfor [value part] (reversed (.items parts))  [value (cut part None None -1)]))

(defn #^ Split fix-split [#^ Split split]
  "Divide the ? part of `split` among the others, by the distribution of the values present."
  (setv present (lfor [value part] split  :if (not (is-missing value))  [value part])
        missing (lfor [value part] split  :if (is-missing value)  example part  example))
  (cond
    (is-all-missing split) split  ; the first modification
    (not missing) present
    True (lfor [[value part] fraction] (zip present (fractions (part-weights present)) :strict True)
               [value (+ part (lfor [weight label values] missing  :if (> fraction 0)
                                    [(* weight fraction) label values]))])))

(defn #^ bool is-missing [#^ Atom value]
  "Whether `value` is ?, however it is written. Among numbers, that is NaN."
  (if (isinstance value #(int float)) (!= value value) (in value MISSING)))

(defn #^ bool is-all-missing [#^ Split split]
  "Whether the one value of `split` is ?."
  (all (gfor [value _] split  (is-missing value))))

(defn #^ Tally tally-tdata [#^ Tdata tdata]
  "Count the weighted examples of each class."
  (setv weights (defaultdict list))
  (for [[weight label _] tdata]
    (.append (get weights label) weight))
  (lfor label weights  [label (sum (get weights label))]))

(defn #^ Atom pick-majority [#^ Tally tally #^ "Names | None" [classes None]]
  "The heaviest class of `tally`. A tie goes to the first of `classes`, or else of the tally."
  (let [weights (dict (if classes (in-order tally classes) tally))]
    (choose max (list weights) (fractions (list (.values weights))))))


;;; Information

(defn #^ float information [#^ "list[float]" weights]
  "The bits needed to tell an example's class: (information [1 3]) is I(1/4,3/4)."
  (sum (gfor p (fractions weights)  :if (> p 0)  (* p (- (log2 p)))) 0.0))

(defn #^ float information-required [#^ Split split]
  "The information in each part of `split`, times that part's fraction of the weight."
  (let [tallies (lfor [_ part] split  (lfor [_ weight] (tally-tdata part)  weight))]
    (sum (gfor [weights fraction] (zip tallies (fractions (lfor weights tallies  (sum weights))) :strict True)
               (* (information weights) fraction)))))

(defn #^ float information-gain [#^ Split split]
  "The information required before `split`, less that required after it."
  (let [unsplit [["all" (lfor [_ part] split  example part  example)]]]
    (max 0.0 (- (information-required unsplit) (information-required split)))))


;;; Learning

(defn #^ Tree missing-learn-dtree [#^ Tdata tdata #^ Names names]
  "Learn a tree. Missing values can't be fixed up front, so each node fixes its own splits."
  (let [weighted (training-data tdata)]
    (missing-learn-subtree weighted names names (classes-in weighted) (values-in weighted names))))

(defn #^ Tree missing-learn-subtree
  [#^ Tdata tdata #^ Names names #^ Names unused #^ Names classes #^ Lookup values-of]
  "Split on the `unused` attribute whose fixed split requires the least information, and learn a tree for each part."
  (setv tally (tally-tdata tdata))
  (when (or (= (len tally) 1) (not unused))
    (return (pick-majority tally classes)))
  (setv bits (lfor attribute unused  (information-required (fix-split (split-tdata tdata names attribute))))
        best (choose min unused bits)
        split (fix-split (split-tdata tdata names best)))
  (if (is-all-missing split)
    (pick-majority tally classes)  ; the second modification
    [best #* (lfor [value part] (in-order split (values-of best))
                   [value (missing-learn-subtree part names (without best unused) classes values-of)])]))

(defn #^ Tree learn-dtree [#^ Tdata tdata #^ Names names]
  "The regular learner, which fixes nothing: to it, ? is one more value."
  (let [weighted (training-data tdata)]
    (learn-subtree weighted names names (classes-in weighted) (values-in weighted names))))

(defn #^ Tree learn-subtree [#^ Tdata tdata #^ Names names #^ Names unused #^ Names classes #^ Lookup values-of]
  "`missing-learn-subtree` without `fix-split`, and so without the second modification."
  (setv tally (tally-tdata tdata))
  (when (or (= (len tally) 1) (not unused))
    (return (pick-majority tally classes)))
  (setv bits (lfor attribute unused  (information-required (split-tdata tdata names attribute)))
        best (choose min unused bits))
  [best #* (lfor [value part] (in-order (split-tdata tdata names best) (values-of best))
                 [value (learn-subtree part names (without best unused) classes values-of)])])


;;; What the handout leaves to the reader

(defn #^ Tdata training-data [#^ Tdata tdata]
  "The examples that weigh something. There must be some."
  (or (lfor example (weight-tdata tdata)  :if (get example 0)  example)
      (raise (ValueError "there are no examples to learn from"))))

(defn #^ Names column [#^ Tdata tdata #^ Names names #^ Atom attribute]
  "Each example's value of `attribute`, with ? for None and NaN."
  (let [place (.index names attribute)]
    (lfor [_ _ values] tdata  :setv value (get values place)  (if (or (is value None) (!= value value)) "?" value))))

(defn #^ "list[float]" part-weights [#^ Split split]
  "The total weight of each part of `split`."
  (lfor [_ part] split  (sum (gfor [weight _ _] part  weight))))

(defn #^ "list[float]" fractions [#^ "list[float]" weights]
  "Each of `weights` over their sum; equal fractions where there is no weight."
  (let [total (sum weights)]
    (lfor weight weights  (if total (/ weight total) (/ 1 (len weights))))))

(defn #^ Atom choose [#^ "Callable[[list[float]], float]" extreme #^ Names choices #^ "list[float]" scores]
  "The first of `choices` whose score is the `min`, or the `max`, of `scores`."
  (let [best (extreme scores)]
    (next (gfor [choice score] (zip choices scores :strict True)  :if (<= (abs (- score best)) TIE)  choice))))

(defn #^ Names classes-in [#^ Tdata tdata]
  "The classes, in order of first appearance."
  (list (dfor [_ label _] tdata  label None)))

(defn #^ Lookup values-in [#^ Tdata tdata #^ Names names]
  "A procedure that gives an attribute's values in order of first appearance, but with ? last."
  (defn [cache] #^ Names values-of [#^ Atom attribute]
    (sorted (dict.fromkeys (column tdata names attribute)) :key is-missing))
  values-of)

(defn #^ Split in-order [#^ Split split #^ Names values]
  "The parts of `split` in the order of `values`, so that every node lists its branches alike."
  (let [parts (dict split)]
    (lfor value values  :if (in value parts)  [value (get parts value)])))

(defn #^ Names without [#^ Atom used #^ Names attributes]
  "The `attributes` that are left once one is `used`."
  (lfor attribute attributes  :if (!= attribute used)  attribute))
