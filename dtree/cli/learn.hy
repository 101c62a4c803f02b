"dtree learn"

(import argparse [ArgumentParser Namespace]
        typing [Any]
        dtree.cli.options [data-arguments data-of method-arguments name-method settings spare-inputs]
        dtree.data.dataset [Dataset]
        dtree.support.messages [note]
        dtree.model.importance [importance-text]
        dtree.model.outline [counts j48]
        dtree.model.sexp [json-text sexp]
        dtree.engine.jobs [prepare]
        dtree.api [learn]
        dtree.tree [Tree])


(defn #^ None arguments [#^ ArgumentParser parser]
  (data-arguments parser)
  (method-arguments parser "auto")
  (.add-argument parser "--format" :choices ["text" "counts" "sexp" "json" "j48" "assignment"] :default "text"
                 :help (+ "counts: every node's class counts; sexp and json: nested lists; j48: Weka's text; "
                          "assignment: gains, ratios and labels"))
  (.add-argument parser "--importance" :action "store_true" :help "list the columns that mattered, below the tree")
  (.add-argument parser "--save" :metavar "MODEL" :help "write the tree to this file, for predict and export"))

(defn #^ None run [#^ Namespace options]
  (spare-inputs options "--save" options.save)
  (setv data (data-of options)
        rules (settings options data)
        tree (learn data :method options.method :n-jobs -1 #** rules)
        text (written tree options.format data rules))
  (when options.save
    (.save tree options.save))
  (when (!= options.format "text")
    (name-method tree.method))
  (print text)
  (when options.importance
    ;; Programs read the other formats, so there the list is a note.
    (if (in options.format ["text" "counts"]) (print f"\n{(importance-text tree)}") (note (importance-text tree)))))

(defn #^ str written [#^ Tree tree #^ str format #^ Dataset data #^ "dict[str, Any]" rules]
  (match format
    "sexp" (sexp (.to-list tree))
    "json" (json-text (.to-list tree))
    "counts" (counts tree)
    "j48" (j48 tree)
    "assignment" (do (import dtree.teaching.labelled [labelled-tree])
                     (sexp (labelled-tree tree #* (prepare data tree.method :quiet True #** rules))))
    _ (repr tree)))
