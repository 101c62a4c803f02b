"The reasons for a prediction."

(import collections.abc [Callable Iterator Sequence]
        dataclasses [dataclass]
        functools [cache]
        math [isnan]
        typing [NamedTuple]
        dtree.data.dataset [Attribute Dataset Value as-list]
        dtree.model.conditions [Condition Conditions branch-conditions known-phrase phrase]
        dtree.model.leaves [amount]
        dtree.model.model [Model Visit lineage]
        dtree.model.node [NO-BRANCH Node branch-of distribution]
        dtree.model.predict [Row prediction probabilities reach]
        dtree.model.words [roughly shown])


(defclass Reason [NamedTuple]
  "One path that a `share` of the row took. Its `evidence` is the training weight of each class, or mean, at its end."
  #^ float share
  #^ "list[str]" steps
  #^ "dict[Value, float]" evidence
  #^ str ending

  (defn #^ str __str__ [self]
    (.format "{}{}: {}"
             (if (< self.share 1) f"{(roughly (* 100 self.share) 1)}% by " "")
             (or (.join ", " self.steps) "all examples")
             self.ending)))

(defclass [(dataclass :frozen True :repr False)] Why []
  "`probabilities` is empty where the prediction is a number."
  #^ Value prediction
  #^ "dict[Value, float]" probabilities
  #^ "list[Reason]" reasons
  #^ str heading

  (defn #^ str __repr__ [self]
    (.join "\n" [self.heading #* (gfor reason self.reasons f"  {reason}")])))


(defn #^ Why why [#^ Model model #^ Dataset data #^ Row row]
  "The prediction for `row` of `data`, and every path that had a part in it."
  (setv found (prediction model row)
        paths ((reasoner model data.attributes) row))
  (when model.regresses
    (return (Why found {} paths (amount model found))))
  (let [label (get model.classes (int found))
        chances (dict (zip model.classes (probabilities model.root row model.epsilon) :strict True))]
    (Why label chances paths f"{(shown label)}, with probability {(get chances label) :.3f}")))

(defn #^ "Iterator[str]" reason-texts [#^ Model model #^ Dataset data #^ "Sequence[int]" numbers]
  "Each row's paths in words, given the `numbers` of the nodes that answer for the rows.

  Rows that end at one leaf, and lack the same values, share one text."
  (setv reasons (reasoner model data.attributes)
        leaves model.leaves
        columns (dfor [place name] (enumerate data.names) :if (in name model.tested) place (as-list (get data.columns place)))
        unknowns (lfor column (.values columns) :if (any (map isnan column)) (map isnan column))
        row (* [0.0] (len data.attributes))
        #^ "dict[object, str]" texts {})
  (for [[at key] (enumerate (zip numbers #* unknowns :strict True))]
    (when (or (not-in key texts) (not (<= 1 (get key 0) leaves)))
      (for [[place column] (.items columns)]
        (setv (get row place) (get column at)))
      (setv (get texts key) (.join "; " (map str (reasons row)))))
    (yield (get texts key))))

(defn #^ "Callable[[Row], list[Reason]]" reasoner [#^ Model model #^ "list[Attribute]" attributes]
  "A function that gives a row's paths. It words each way of ending at a node only once."
  (setv #^ "dict[Node, Conditions]" met {model.root {}})
  (defn #^ None meet [#^ Visit end]
    (for [visit (lineage end)  :if (and visit.parent (not-in visit.node met))]
      (setv node (. visit parent node))
      (.update met (zip node.children (branch-conditions (get met node) node model.epsilon) :strict True))))
  (defn [cache] #^ "tuple[list[str], dict[Value, float], str]" worded
    [#^ Node end #^ "tuple[int, ...]" unknown #^ "float | None" unseen]
    #((steps attributes (get met end) end unknown unseen model.epsilon) #* (evidence model end)))
  (defn #^ Reason reason [#^ Row row #^ Visit end #^ float share]
    (setv node end.node)
    (when (not-in node met)
      (meet end))
    (Reason share #* (worded node (tuple (lfor place (get met node) :if (isnan (get row place)) place))
                             (when node.children (get row node.test.attribute)))))
  (fn [row] (lfor [end share] (reach model.root row model.epsilon) (reason row end share))))

(defn #^ "list[str]" steps [#^ "list[Attribute]" attributes #^ Conditions conditions #^ Node end
                            #^ "Sequence[int]" unknown #^ "float | None" unseen #^ float epsilon]
  "A step for each attribute on the way. At an inner node, the last says which `unseen` value got no further."
  (setv texts (dfor [place condition] (.items conditions)
                    place (if (and (in place unknown) (or condition.shared (not condition.named)))
                            f"{(known-phrase (get attributes place) condition)} (unknown, so shared)"
                            (phrase (get attributes place) condition))))
  (when (is unseen None)
    (return (list (.values texts))))
  (let [tested end.test.attribute
        branch (branch-of end.test unseen)
        last (if (= branch NO-BRANCH)
               (Condition :values (frozenset [(int unseen)]))
               (get (branch-conditions conditions end epsilon) branch tested))]
    [#* (gfor [place text] (.items texts) :if (!= place tested) text)
     f"{(phrase (get attributes tested) last)} (unseen here)"]))

(defn #^ "tuple[dict[Value, float], str]" evidence [#^ Model model #^ Node node]
  "What training had at `node`, as figures and in words."
  (when model.regresses
    (let [[mean] (distribution node)]
      (return #({mean node.weight} f"{(amount model mean)} ({(roughly node.weight)})"))))
  (let [weights (dfor [label weight] (zip model.classes node.tally :strict True)
                      :if (> weight model.epsilon)  label weight)]
    #(weights (.join ", " (gfor [label weight] (.items weights) f"{(shown label)} {(roughly weight)}")))))
