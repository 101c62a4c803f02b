"The handout on missing attributes, procedure by procedure.

    an example    (weight class (value ...)), where the value ? is unknown
    tdata         a list of examples
    a split       ((value tdata) ...)
    a tally       ((class weight) ...)

The procedures on examples trust their arguments: `dtree.teaching.procedures` checks what users pass."

(import collections [defaultdict]
        collections.abc [Sequence]
        math [nan]
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.data.tdata [Split Tdata UNKNOWN coded-tdata from-tdata]
        dtree.learner.choices [Cases Flaw Method Stop Table]
        dtree.learner.domain [Domain domain-of]
        dtree.learner.limits [check-room take-room]
        dtree.learner.scores [information ratio]
        dtree.learner.textbook [HANDOUT ID3]
        dtree.model.model [Model]
        dtree.model.nested [nested]
        dtree.model.node [Node Path Tally Test branch-of is-cut leaf majority]
        dtree.support.walk [Walk walk])


;;; Weighted examples

(defn #^ Split split-tdata [#^ Tdata tdata #^ (get Sequence Any) names #^ Any attribute]
  "Group `tdata` by the value of `attribute`, newest first, as consing would.
  It knows nothing about ? being special."
  (setv column (.index names attribute)
        parts (defaultdict list))
  (for [example tdata]
    (.append (get parts (get example 2 column)) example))
  (lfor [value part] (reversed (.items parts))  [value (cut part None None -1)]))

(defn #^ Split fix-split [#^ Split split #^ float [least-share 0]]
  "Divide the ? part of `split` among the other parts, in proportion to their weights."
  (let [known (lfor [value part] split  :if (!= value UNKNOWN)  [value part])
        missing (lfor [value part] split  :if (= value UNKNOWN)  example part  example)]
    (cond
      ;; The handout's first modification: with every value missing, change nothing.
      (not known) split
      (not missing) known
      True (lfor [[value part] share] (zip known (shares known) :strict True)
                 [value (if (> share least-share) (+ part (scale missing share)) part)]))))

(defn #^ (get list float) shares [#^ Split split]
  "Each part's fraction of the weight; equal ones where there is no weight."
  (let [weights (lfor [_ part] split  (sum (gfor [weight _ _] part  weight)))
        total (sum weights)]
    (lfor weight weights  (if total (/ weight total) (/ (len weights))))))

(defn #^ Tdata scale [#^ Tdata tdata #^ float share]
  (lfor [weight label values] tdata  [(* weight share) label values]))

(defn #^ (get list Any) tally-tdata [#^ Tdata tdata]
  "The weight of each class, in order of first appearance."
  (setv #^ (get dict #(Any float)) tally (defaultdict int))
  (for [[weight label _] tdata]
    (+= (get tally label) weight))
  (lfor [label weight] (.items tally)  [label weight]))

(defn #^ Any pick-majority [#^ (get list Any) tally #^ (get Sequence Any) classes]
  "The heaviest class of `tally`. A tie goes to the first of `classes`."
  (let [weights (dict tally)]
    (get classes (majority (lfor label classes (.get weights label 0)) 0))))


;;; Information

(defn #^ (get list Tally) part-weights [#^ Split split]
  (lfor [_ part] split  (lfor [_ weight] (tally-tdata part)  weight)))

(defn #^ float information-required [#^ Split split]
  "The bits still needed after `split`: each part's information, times its share."
  (sum (gfor [weights share] (zip (part-weights split) (shares split) :strict True)
             (* (information weights) share))))

(defn #^ float information-gain [#^ Split split]
  "The information in all of the examples, less what is required after `split`."
  (let [whole [["all" (lfor [_ part] split  example part  example)]]]
    (max 0.0 (- (information-required whole) (information-required split)))))

(defn #^ float gain-ratio [#^ Split split]
  "The gain over the information in the parts' sizes."
  (ratio (information-gain split) (information (shares split))))


;;; Learning

(defn #^ Any missing-learn-dtree [#^ Any tdata #^ Any names #^ Any [continuous #()]]
  "A class, or (attribute (value subtree) ...). Unknowns are shared out afresh at each node."
  (learn-with HANDOUT (from-tdata tdata names continuous)))

(defn #^ Any learn-dtree [#^ Any tdata #^ Any names #^ Any [continuous #()]]
  "The handout's regular learner, to which ? is one more value."
  (learn-with ID3 (from-tdata tdata names continuous)))

(defn #^ Any learn-with [#^ Method method #^ Dataset data]
  (let [cases (examples-of data)
        root (walk (grow cases (list (range (len data.attributes))) 0 method))]
    (check-room cases.domain data)
    (nested (Model data.attributes data.target root))))

(defn #^ (get Walk Node) grow [#^ Cases cases #^ (get list int) attributes #^ int depth #^ Method method]
  "Tally, stop, choose the best split, fix it, and recur on each part."
  (when (!= (stop cases attributes depth method) Stop.NO)
    (return (leaf cases.tally)))
  (setv best (method.choose (method.candidates cases attributes method) cases method))
  ;; The handout's second modification: no split on an attribute with no known value.
  (when (or (not best) (= (. best [0] flaw) Flaw.ALL-UNKNOWN))
    (return (leaf cases.tally)))
  (setv test (method.test (get best 0) cases method))
  (when (not (take-room cases test))
    (return (leaf cases.tally)))
  (setv parts (.route cases test method.epsilon)
        unused (remaining attributes test method))
  (if (method.allows cases test parts method)
    (Node cases.tally test (yield (lfor part parts  (grow part unused (+ depth 1) method))))
    (leaf cases.tally)))

(defn #^ Stop stop [#^ Cases cases #^ (get list int) attributes #^ int depth #^ Method method]
  "Why these cases make a leaf without any scoring, if they do."
  (when (<= (sum cases.tally) method.epsilon)
    (return Stop.EMPTY))
  (let [reason (method.stop cases attributes method)]
    (if (and (= reason Stop.NO) (>= depth method.max-depth)) Stop.DEEP reason)))

(defn #^ (get list int) remaining [#^ (get list int) attributes #^ Test test #^ Method method]
  "A nominal attribute is used once on a path; a continuous one may be cut again."
  (if (or (is-cut test) method.regroups)
    attributes
    (lfor attribute attributes  :if (!= attribute test.attribute)  attribute)))


;;; All that `grow` and its methods ask of examples: tally, table and route

(defclass Examples []
  "The tdata at one node, with classes and nominal values given by position."

  (defn #^ None __init__ [self #^ Tdata tdata #^ Domain domain #^ Path [path #()] #^ int [sharings 0]]
    (setv self.tdata tdata  self.domain domain  self.path path  self.sharings sharings
          weights (dict (tally-tdata tdata))
          #^ Tally self.tally (lfor label (range domain.classes)  (.get weights label 0))))

  (defn #^ Split split [self #^ int attribute]
    (split-tdata self.tdata (range (len self.domain.sizes)) attribute))

  (defn #^ Table table [self #^ int attribute]
    "The tally of each part of the split on `attribute`. Most time is spent here, so it takes one pass."
    (setv #^ (get list float) nothing (* [0] self.domain.classes)
          #^ (get dict #(Any (get list float))) parts (defaultdict nothing.copy))
    (for [[weight label values] self.tdata]
      (+= (get parts (get values attribute) label) weight))
    (let [unknown (.pop parts UNKNOWN nothing)
          values (sorted parts)
          tallies (lfor value values  (get parts value))
          known (list (map sum (zip nothing #* tallies :strict True)))
          missing (if (any unknown) (.count (lfor [_ _ row] self.tdata  (get row attribute)) UNKNOWN) 0)]
      (Table values tallies known unknown (- (len self.tdata) missing) missing)))

  (defn #^ (get Sequence "Examples") route [self #^ Test test #^ float least-share]
    "Split by `test`, and fix the split. A value with no branch is shared like an unknown."
    (setv #^ (get dict #(object Tdata)) parts (dfor branch [#* (range test.arity) UNKNOWN]  branch []))
    (for [[value part] (.split self test.attribute)]
      (let [branch (branch-of test (if (= value UNKNOWN) nan value))]
        (.extend (get parts (if (< branch 0) UNKNOWN branch)) part)))
    (lfor [branch part] (fix-split (list (.items parts)) least-share)
          (Examples part self.domain #(#* self.path #(test branch)) (+ self.sharings (bool (get parts UNKNOWN)))))))

(defn #^ Examples examples-of [#^ Dataset data]
  (Examples (coded-tdata data) (domain-of data)))
