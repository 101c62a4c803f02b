"The reasons for one prediction."

(import dataclasses [dataclass]
        math [isnan]
        typing [NamedTuple]
        dtree.data.dataset [Attribute Dataset Value]
        dtree.model.model [Model Visit lineage]
        dtree.model.node [NO-BRANCH SHARED branch-of majority]
        dtree.model.predict [Row probabilities reach]
        dtree.model.words [conditions roughly shown value-name])


(defclass Reason [NamedTuple]
  "One path that a `share` of the row took, and the training weight of each class at its end."
  #^ float share
  #^ (get list str) steps
  #^ (get dict #(Value float)) evidence

  (defn #^ str __str__ [self]
    (.format "{}{}: {}"
             (if (< self.share 1) f"{(roughly (* 100 self.share) 1)}% by " "")
             (or (.join ", " self.steps) "all examples")
             (.join ", " (gfor [label weight] (.items self.evidence) f"{(shown label)} {(roughly weight)}")))))

(defclass [(dataclass :frozen True :repr False)] Why []
  #^ Value prediction
  #^ (get dict #(Value float)) probabilities
  #^ (get list Reason) reasons

  (defn #^ str __repr__ [self]
    (.join "\n" [f"{(shown self.prediction)}, with probability {(get self.probabilities self.prediction) :.3f}"
                 #* (gfor reason self.reasons f"  {reason}")])))


(defn #^ Why why [#^ Model model #^ Dataset data #^ Row row]
  "The prediction for `row` of `data`, and every path that had a part in it."
  (let [chances (probabilities model.root row model.epsilon)]
    (Why (get model.classes (majority chances model.epsilon))
         (dict (zip model.classes chances :strict True))
         (lfor [visit share] (reach model.root row model.epsilon)
               (Reason share
                       (+ (lfor step (lineage visit) (step-text model step row))
                          (if visit.node.children [(stop-text data.attributes visit row)] []))
                       (dfor [label weight] (zip model.classes visit.node.tally :strict True)
                             :if (> weight model.epsilon)
                             label weight))))))

(defn #^ str step-text [#^ Model model #^ Visit visit #^ Row row]
  (assert visit.parent)
  (let [test visit.parent.node.test
        condition (get (conditions model.attributes test) visit.branch)]
    (if (= (branch-of test (get row test.attribute)) SHARED) f"{condition} (unknown, so shared)" condition)))

(defn #^ str stop-text [#^ (get list Attribute) attributes #^ Visit visit #^ Row row]
  "Why a row got no further than an inner node."
  (let [test visit.node.test
        attribute (get attributes test.attribute)
        value (get row test.attribute)]
    (if (and (= (branch-of test value) NO-BRANCH) (not (isnan value)))
      f"{(shown attribute.name)} = {(shown (value-name attribute value))} (unseen here)"
      f"{(get (conditions attributes test) (branch-of test value))} (unseen here)")))
