"dtree exercise"

(import argparse [ArgumentParser Namespace]
        dtree.teaching.exercises.exercises [SUFFIXES exercise]
        dtree.teaching.exercises.requests [Request]
        dtree.cli.options [picked]
        dtree.learner.methods [METHODS])


(defn #^ None arguments [#^ ArgumentParser parser]
  (setv add (. (.add-argument-group parser "the exercise") add-argument))
  (for [[name default meaning] [#("seed" 1 "the same seed and options give the same exercise")
                                #("rows" 12 "how many examples")
                                #("attributes" 4 "how many attributes")
                                #("continuous" 0 "how many of them are numbers")
                                #("unknowns" 0 "how many values are unknown")]]
    (add f"--{name}" :type int :default default :metavar "N" :help f"{meaning} (default: {default})"))
  (add "--method" :choices (list METHODS) :default "handout" :help "(default: handout)")
  (add "--depth" :type int :metavar "N" :help "the tests on the longest path of the key's tree")
  (add "--unique" :action "store_true" :help "only one tree is right")
  (add "--tie" :action "store_true" :help "a tie makes several trees right")
  (add "--disagree" :choices (list METHODS) :metavar "METHOD" :help "this other method gives another root")
  (setv add (. (.add-argument-group parser "output") add-argument))
  (add "--format" :choices (list SUFFIXES) :default "text")
  (add "--key" :action "store_true" :help "print the worked key in place of the sheet")
  (add "--output" :metavar "FOLDER" :help "write the sheet, data.csv and the key there")
  (add "--force" :action "store_true" :help "write over files that exist"))

(defn #^ None run [#^ Namespace options]
  (let [made (exercise #** (picked options #* Request._fields))]
    (if options.output
      (print #* (.write made options.output options.format options.force) :sep "\n")
      (print (.render (if options.key made.key made) options.format)))))
