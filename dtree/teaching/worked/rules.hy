"A method's rules in a few sentences, as its options have left them, and what its figures mean."

(import dtree.data.dataset [Dataset]
        dtree.engine.inspection [OpenNode]
        dtree.engine.method [Method]
        dtree.methods.jobs [training-notes]
        dtree.methods.options [named]
        dtree.model.words [roughly shown]
        dtree.support.document [Block Math Passage Text joined]
        dtree.support.messages [counted listed]
        dtree.teaching.worked.style [Style])


(defn #^ str method-line [#^ Method method]
  (setv usual (named method.name method.measure.regresses)
        changes [#* (if (is method.measure usual.measure) [] [f"the criterion is the {method.measure.title}"])
                 #* (if (= method.unknowns.name usual.unknowns.name) [] [method.unknowns.summary])])
  (+ f"Method {method.name}: {method.summary}." (if changes f" But here {(.join ", and " changes)}." "")))

(defn #^ "list[str]" rule-lines [#^ OpenNode root #^ Dataset data #^ Method method]
  "`method`, and what it has made of the examples `data` at the `root`."
  [(method-line method)
   #* (map shown (training-notes data method))
   #* (if (< (len root.data) (len data)) [f"That leaves {(len root.data) :,} of {(counted (len data) "row")}."] [])
   #* (gfor [own grown] (zip data.attributes root.data.attributes :strict True)
            pool (cut grown.known (len own.known) None)
            f"The rare values of {(shown own.name)} are searched as one, {pool}. The tree leaves them unnamed.")
   #* (if method.chooser.remark [method.chooser.remark] [])
   #* (cost-lines data method)])

(defn #^ "list[str]" cost-lines [#^ Dataset data #^ Method method]
  (let [costs (lfor [label cost] (zip data.target.known method.costs :strict False) f"{(shown label)} {(roughly cost 4)}")]
    (lfor step method.before  :if (and costs step.costs-rule)  f"Missing a class costs: {(listed costs)}. {step.costs-rule}")))

(defn #^ "list[Block]" definitions [#^ Style style #^ bool aside]
  "`aside` says whether some test is scored without the examples whose value is unknown."
  (setv terms style.terms
        #^ Text given (if style.regresses
                        [(Math "m") ". With a target " (Math "y") " and a weight " (Math "w") " for each, it is:"]
                        [(Math "p₁,…,pₙ") " of the weight:"]))
  [(Passage "note" [f"The {terms.title} of some examples {terms.meaning}"
                    (if style.regresses " " ". It is 0 if all are of one class. Where the classes have shares ") given])
   (Passage "formula" (joined ", with " (map Math (.split terms.definition ", with "))))
   (Passage "note"
            (+ f"A test divides the examples among its branches. The {(get (.lower terms.after) 0)}{(cut terms.after 1 None)} "
               (if style.regresses
                 "adds up the branches' own, each about its own mean. The gain is the error saved, for each unit of weight."
                 (+ f"adds up each branch's own {terms.title} times its share of the weight. "
                    f"The gain is how far that is below the {terms.title} before the test."))
               (if style.by-ratio
                 " The gain ratio divides the gain by the split information, IV, which grows with the number of branches."
                 "")))
   #* (if aside
        [(Passage "note" ["Where a value is unknown, " (Math "ρ") " is the share of the weight whose value is known. Of that, "
                          #* (if style.regresses [] [(Math "p̃ₖ") " is the share of each class, and "])
                          (Math "r̃ᵥ") " is the share of each branch."])]
        [])])
