"dtree explain"

(import argparse [ArgumentParser Namespace]
        dtree.cli.options [DOCUMENTS data-arguments data-of method-arguments name-method picked settings]
        dtree.teaching.worked.explanation [explain])


(defn #^ None arguments [#^ ArgumentParser parser]
  (data-arguments parser)
  (method-arguments parser "handout")
  (setv add parser.add-argument)
  (add "--at" :action "append" :default [] :metavar "STEP"
       :help "go down a branch, such as color=red, 'color in {red, blue}' or 'weight<=2.5'; may be repeated")
  (add "--all" :action "store_true" :help "every node from there down, and then the tree")
  (add "--digits" :type int :default 4 :metavar "N" :help "decimal places (default: 4)")
  (add "--exact" :action "store_true" :help "weights as exact fractions")
  (add "--format" :choices [#* DOCUMENTS "json"] :default "text"))

(defn #^ None run [#^ Namespace options]
  (setv data (data-of options)
        explanation (explain data :n-jobs -1 #** (picked options "method" "at" "all" "digits" "exact") #** (settings options data)))
  (when (= options.format "json")
    (name-method options.method))
  (print (.render explanation options.format)))
