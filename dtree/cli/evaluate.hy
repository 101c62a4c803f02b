"dtree evaluate"

(import argparse [ArgumentParser Namespace]
        dtree.cli.options [DOCUMENTS data-arguments data-of examples-in method-arguments picked settings]
        dtree.engine.evaluation [evaluate])


(defn #^ None arguments [#^ ArgumentParser parser]
  (data-arguments parser)
  (method-arguments parser "auto")
  (setv add parser.add-argument)
  (add "--folds" :type int :metavar "N" :help "of stratified cross-validation (default: 10)")
  (add "--seed" :type int :default 0 :metavar "N" :help "for the folds (default: 0)")
  (add "--test" :metavar "FILE" :help "score on these examples instead")
  (add "--format" :choices DOCUMENTS :default "text"))

(defn #^ None run [#^ Namespace options]
  (let [data (data-of options)]
    (print (.render (evaluate data :test (examples-in options.test data options) :n-jobs -1
                              #** (picked options "method" "folds" "seed") #** (settings options data))
                    options.format))))
