"Decisions about pruning, as figures and in words."

(import collections.abc [Iterator Sequence]
        typing [Any NamedTuple]
        dtree.data.dataset [Dataset]
        dtree.learner.choices [Cases Method]
        dtree.learner.merging [Merger]
        dtree.learner.pruning [Estimates Outcome collapse]
        dtree.learner.significance [ChiSquared expected]
        dtree.learner.validation [Trial]
        dtree.model.node [Node Path errors]
        dtree.model.words [conditions shown]
        dtree.support.walk [walk]
        dtree.support.document [Block Grid]
        dtree.teaching.worked.layout [Style place-name]
        dtree.teaching.worked.spot [path-text])


(defclass Collapse [NamedTuple]
  "The training errors of a subtree, and of the leaf that took its place."
  #^ float as-leaf
  #^ float as-tree)

(defn #^ (get Iterator (get tuple #(Path Collapse))) collapses [#^ Node grown #^ Cases cases #^ Method method]
  "The topmost subtrees of `grown` that the method collapses."
  (setv #^ (get list (get tuple #(Path Node))) stack (if (in collapse method.passes) [#(#() grown)] []))
  (while stack
    (setv [path node] (.pop stack)
          [kept wrong] (walk (collapse node cases method)))
    (cond
      kept.children (.extend stack (reversed (lfor [branch child] (enumerate node.children)
                                                   #(#(#* path #(node.test branch)) child))))
      node.children (yield #(path (Collapse (errors node.tally method.epsilon) wrong))))))

(defn #^ (get dict #(str Any)) verdict-figures [#^ Dataset data #^ Path path #^ Any verdict]
  {"path" (path-text data path)
   "kind" (get {Collapse "collapse"  Estimates "pessimistic"  ChiSquared "chi-squared"  Trial "validation"
                Merger "merge"}
               (type verdict))
   #** (dfor [name figure] (.items (._asdict verdict))
             name (cond (= name "test") (get data.names figure.attribute)
                        (= name "outcome") (.lower figure.name)
                        True figure))})

(defn #^ (get Sequence Block) verdict-blocks [#^ Dataset data #^ Path path #^ Any verdict #^ Style style]
  (setv place f"At {(place-name (path-text data path))}"
        number style.number
        weight style.weight)
  (match verdict
    (Collapse as-leaf as-tree)
      [f"{place}: the subtree makes {(weight as-tree)} training errors, and a leaf {(weight as-leaf)}. Collapse it."]
    (Estimates outcome as-leaf as-tree as-branch _)
      [(+ f"{place}: the errors expected are {(number as-tree)} as it stands, {(number as-leaf)} as a leaf, "
          f"and {(number as-branch)} as its largest branch. "
          (get {Outcome.KEEP "Keep it."  Outcome.LEAF "Make it a leaf."  Outcome.RAISE "Raise that branch."} outcome))]
    (Merger test label)
      [(+ f"{place}: two branches on {(shown (get data.names test.attribute))} "
          f"both give {(shown (get style.classes label))}. Merge them.")]
    (Trial made splits test before after total)
      (let [name (shown (get data.names test.attribute))]
        [(+ f"{place}: validation accuracy is {(.over style before total)}, and {(.over style after total)} "
            (if splits f"with a split on {name}. " f"with a leaf in place of the test of {name}. ")
            (cond made (if splits "It rises, so split." "It rises, so make it a leaf.")
                  splits "It does not rise, so this is a leaf."
                  True "It does not rise, so keep the test."))])
    (ChiSquared significant test observed statistic freedom p significance)
      (return [f"{place}: is the split on {(shown (get data.names test.attribute))} more than chance?"
               (Grid ["seen (expected)" #* (map shown style.classes)]
                     (lfor [condition seen due]
                           (zip (conditions data.attributes test) observed (expected observed) :strict True)
                           :if (any seen)
                           [condition #* (gfor [a b] (zip seen due :strict True) f"{(weight a)} ({(weight b)})")]))
               (+ f"χ² = {(number statistic)}, degrees of freedom {freedom}, p = {(number p)}. "
                  (if significant
                    f"That is below {significance}, so split."
                    f"That is not below {significance}, so this is a leaf."))])
    _ (raise (TypeError verdict))))
