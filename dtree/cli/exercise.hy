"dtree exercise"

(import argparse [ArgumentParser Namespace]
        pathlib [Path]
        dtree.cli.options [costs method-arguments picked]
        dtree.engine.methods [METHODS Options]
        dtree.support.messages [DtreeError counted]
        dtree.teaching.exercises.exercises [Exercise SUFFIXES exercise]
        dtree.teaching.exercises.requests [Request])


(defn #^ None arguments [#^ ArgumentParser parser]
  (setv add (. (.add-argument-group parser "the exercise") add-argument))
  (for [[name default meaning] [#("seed" 1 "the same seed and options give the same exercise")
                                #("rows" 12 "how many examples")
                                #("attributes" 4 "how many attributes")
                                #("continuous" 0 "how many of them are numbers")
                                #("unknowns" 0 "how many values are unknown")]]
    (add f"--{name}" :type int :default default :metavar "N" :help f"{meaning} (default: {default})"))
  (add "--depth" :type int :metavar "N" :help "the tests on the longest path of the key's tree")
  (add "--unique" :action "store_true" :help "only one tree is right")
  (add "--tie" :action "store_true" :help "a tie makes several trees right")
  (add "--disagree" :choices (list METHODS) :metavar "METHOD" :help "this other method gives another root")
  (method-arguments parser "handout")
  (setv group (.add-argument-group parser "a class set")
        either (.add-mutually-exclusive-group group))
  (.add-argument either "--variants" :type int :metavar "N" :help "make N different exercises of about equal work")
  (.add-argument either "--roster" :metavar "FILE" :help "make one for each student in this CSV file or list of names")
  (.add-argument group "--encoding" :help "the roster's, such as cp1252 (default: UTF-8, or what a byte-order mark says)")
  (setv add (. (.add-argument-group parser "output") add-argument))
  (add "--format" :choices (list SUFFIXES) :default "text")
  (add "--key" :action "store_true" :help "print the worked key in place of the sheet")
  (add "--output" :metavar "FOLDER" :help "write the sheet, data.csv and the key there")
  (add "--force" :action "store_true" :help "write over files that exist"))

(defn #^ None run [#^ Namespace options]
  (cond
    (or options.roster (is-not options.variants None)) (run-for-class options)
    options.output (print #* (.write (exercise-for options) options.output options.format options.force) :sep "\n")
    True (let [made (exercise-for options)]
           (print (.render (if options.key made.key made) options.format)))))

(defn #^ Exercise exercise-for [#^ Namespace options]
  (exercise #** (picked options #* (gfor name Request._fields :if (!= name "options") name) "task" #* Options._fields)
            :cost (costs options.cost)))

(defn #^ None run-for-class [#^ Namespace options]
  (import dtree.teaching.exercises.classes [write-class]
          dtree.teaching.exercises.rosters [numbered-students read-roster])
  (when (not options.output)
    (raise (DtreeError "a class set is many files, so name a folder for them with --output")))
  (setv students (if options.roster (read-roster options.roster options.encoding) (numbered-students options.variants)))
  (write-class (exercise-for options) students options.output options.format options.force)
  (print f"{(Path options.output "sheets")}: {(counted (len students) "sheet")} with their data, to hand out")
  (print f"{(Path options.output "keys")}: their keys, to keep"))
