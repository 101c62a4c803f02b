"dtree repl"

(import argparse [ArgumentParser Namespace]
        dtree.teaching.repl.prompt [Console])


(defn #^ None arguments [#^ ArgumentParser _parser])

(defn #^ None run [#^ Namespace _options]
  (.run (Console)))
