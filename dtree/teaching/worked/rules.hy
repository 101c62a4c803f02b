"A method's rules in a few sentences, as its options have left them, and what its figures mean."

(import dtree.data.dataset [Dataset]
        dtree.engine.inspection [OpenNode]
        dtree.engine.method [Method]
        dtree.engine.methods [METHODS named]
        dtree.engine.preparation [FEWEST-TO-JUDGE]
        dtree.model.words [roughly shown]
        dtree.support.document [Block Math Passage Text]
        dtree.support.messages [counted listed]
        dtree.teaching.worked.style [Style TERMS])

(setv WAYS {"share" "unknown values are shared out among the branches"
            "discount" "a test is scored on the known values, times their share ρ"
            "branch" "unknown values have a branch of their own"
            "commonest" "an unknown value becomes the commonest at the node, or the median"
            "commonest-in-class" "an unknown value becomes the commonest of its class at the node, or the median"
            "drop" "examples with an unknown value are left out"})


(defn #^ str method-line [#^ Method method]
  (setv usual (named method.name (= method.impurity "squared-error"))
        changes [#* (if (= method.impurity usual.impurity) [] [f"the criterion is the {(. TERMS [method.impurity] name)}"])
                 #* (if (= method.missing usual.missing) [] [(get WAYS method.missing)])])
  (+ f"Method {method.name}: {(get METHODS method.name)}." (if changes f" But here {(.join ", and " changes)}." "")))

(defn #^ "list[str]" rule-lines [#^ OpenNode root #^ Dataset data]
  "The method of `root`, and what it has made of the examples `data`."
  (setv method root.method
        ids (lfor [place name] (enumerate data.names) :if (not-in place root.attributes) (shown name))
        lines [(method-line method)])
  (when (< (len root.data) (len data))
    (.append lines f"That leaves {(len root.data) :,} of {(counted (len data) "row")}."))
  (when (= method.name "auto")
    (.append lines (if method.limits.price
                     (+ "That cost is the bits that name the test, more for an attribute that gained little at the root, "
                        "less a credit; it is spread over the examples.")
                     f"Fewer than {FEWEST-TO-JUDGE} examples are too few to judge a test by, so the search is free.")))
  (when ids
    (.append lines f"The method leaves out what looks like an id: {(listed ids)}."))
  (when method.costs
    (.append lines (+ "Missing a class costs: "
                      (listed (gfor [label cost] (zip data.target.known method.costs :strict True)
                                    f"{(shown label)} {(roughly cost 4)}"))
                      (if (= method.name "auto")
                        ". That changes only which class a leaf takes."
                        ". Each example below weighs in proportion to that."))))
  lines)

(defn #^ "list[Block]" definitions [#^ Style style #^ bool aside]
  "`aside` says whether some test is scored without the examples whose value is unknown."
  (setv terms style.terms
        #^ Text given (if style.regresses
                        [(Math "m") ". With a target " (Math "y") " and a weight " (Math "w") " for each, it is:"]
                        [(Math "p₁,…,pₙ") " of the weight:"]))
  [(Passage "note" [f"The {terms.name} of some examples {terms.meaning}"
                    (if style.regresses " " ". It is 0 if all are of one class. Where the classes have shares ") given])
   (Passage "formula" terms.definition)
   (Passage "note"
            (+ f"A test divides the examples among its branches. The {(get (.lower terms.after) 0)}{(cut terms.after 1 None)} "
               (if style.regresses
                 "adds up the branches' own, each about its own mean. The gain is the error saved, for each unit of weight."
                 (+ f"adds up each branch's own {terms.name} times its share of the weight. "
                    f"The gain is how far that is below the {terms.name} before the test."))
               (if style.by-ratio
                 " The gain ratio divides the gain by the split information, IV, which grows with the number of branches."
                 "")))
   #* (if aside
        [(Passage "note" ["Where a value is unknown, " (Math "ρ") " is the share of the weight whose value is known. Of that, "
                          #* (if style.regresses [] [(Math "p̃ₖ") " is the share of each class, and "])
                          (Math "r̃ᵥ") " is the share of each branch."])]
        [])])
