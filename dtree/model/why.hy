"The reasons for one prediction."

(import dataclasses [dataclass]
        math [isnan]
        typing [NamedTuple]
        dtree.data.dataset [Attribute Dataset Value]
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
  (setv found (prediction model row))
  (when model.regresses
    (return (Why found {} (reasons model data row) (amount model found))))
  (let [label (get model.classes (int found))
        chances (dict (zip model.classes (probabilities model.root row model.epsilon) :strict True))]
    (Why label chances (reasons model data row) f"{(shown label)}, with probability {(get chances label) :.3f}")))

(defn #^ "list[Reason]" reasons [#^ Model model #^ Dataset data #^ Row row]
  (setv #^ "dict[Node, Conditions]" met {model.root {}})
  (defn #^ Conditions conditions [#^ Visit end]
    (for [visit (lineage end)  :if (and visit.parent (not-in visit.node met))]
      (.update met (branches (. visit parent node))))
    (get met end.node))
  (defn #^ "dict[Node, Conditions]" branches [#^ Node node]
    (dict (zip node.children (branch-conditions (get met node) node model.epsilon) :strict True)))
  (lfor [visit share] (reach model.root row model.epsilon)
        (Reason share (steps data.attributes (conditions visit) visit.node row model.epsilon)
                #* (evidence model visit.node))))

(defn #^ "list[str]" steps
  [#^ "list[Attribute]" attributes #^ Conditions conditions #^ Node end #^ Row row #^ float epsilon]
  "A step for each attribute on the way. The last says why a row got no further than an inner node."
  (setv texts (dfor [place condition] (.items conditions)
                    place (if (and (isnan (get row place)) (or condition.shared (not condition.named)))
                            f"{(known-phrase (get attributes place) condition)} (unknown, so shared)"
                            (phrase (get attributes place) condition))))
  (when (not end.children)
    (return (list (.values texts))))
  (let [tested end.test.attribute
        branch (branch-of end.test (get row tested))
        last (if (= branch NO-BRANCH)
               (Condition :values (frozenset [(int (get row tested))]))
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
