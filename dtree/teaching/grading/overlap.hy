"Whether a wrong way of working can end in a tree that is graded right."

(import dtree.data.tdata [UNKNOWN]
        dtree.model.nested [keys]
        dtree.teaching.grading.branches [as-key]
        dtree.teaching.grading.choices [Choices]
        dtree.teaching.grading.figures [is-mean]
        dtree.teaching.grading.marking [fitting])


(defn #^ bool overlaps [#^ Choices wrong #^ Choices right]
  "Is some tree of `wrong` also one of `right`? This recurs, as it is for the small trees of exercises."
  (or (and right.may-stop (ends-alike wrong right))
      (any (gfor choice (range (len wrong.tests)) (test-overlaps wrong choice right)))))

(defn #^ bool ends-alike [#^ Choices wrong #^ Choices right]
  (and wrong.may-stop
       (if right.data.target.continuous
         (is-mean f"{wrong.mean :.2f}" right)
         (not (.isdisjoint (set wrong.classes) right.classes)))))

(defn #^ bool test-overlaps [#^ Choices wrong #^ int choice #^ Choices right]
  (setv test (get wrong.tests choice))
  (when (all (gfor other right.tests (!= other.attribute test.attribute)))
    (return False))
  (setv written (lfor key (keys (get wrong.data.attributes test.attribute) test) (as-key key)))
  (for [key written  :if (and test.fills (in UNKNOWN key))]
    (.remove key UNKNOWN))
  (any (gfor [own groups] (fitting written test.attribute right)
             :setv claims (lfor [group [_ below]] (zip groups (.branches wrong choice) :strict True) #(group below))
             :setv subtrees (dict claims)
             (and (all (gfor [group below] claims :if (not (or group below.empty)) (ends-alike below right)))
                  (all (gfor [group below] (.branches right own) :if (and group (not below.empty))
                             (and (in group subtrees) (overlaps (get subtrees group) below))))))))
