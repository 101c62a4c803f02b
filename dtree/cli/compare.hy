"dtree compare"

(import argparse [ArgumentParser Namespace]
        dtree.cli.options [DOCUMENTS data-arguments data-of method-arguments settings]
        dtree.teaching.worked.comparison [compare])


(defn #^ None arguments [#^ ArgumentParser parser]
  (data-arguments parser)
  (method-arguments parser None)
  (.add-argument parser "--digits" :type int :choices (range 16) :default 4 :metavar "N"
                 :help "decimal places (default: 4)")
  (.add-argument parser "--format" :choices DOCUMENTS :default "text"))

(defn #^ None run [#^ Namespace options]
  (let [data (data-of options)]
    (print (.render (compare data :n-jobs -1 :methods options.method :digits options.digits #** (settings options data))
                    options.format))))
