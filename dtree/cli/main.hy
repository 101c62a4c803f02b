"Choosing a subcommand, and ending without a traceback."

(import argparse [ArgumentParser]
        gc
        importlib [import-module]
        io [TextIOWrapper]
        os
        sys
        dtree.support.messages [DtreeError IN-SHELL])

(setv COMMANDS {"repl" "a Hy REPL where the handout's forms work as they stand"
                "learn" "learn a tree from a file, and print or save it"
                "explain" "show the worked table of a node, or of all nodes"
                "predict" "classify a file's rows with a saved tree"
                "evaluate" "measure accuracy, by cross-validation or on a test file"
                "export" "write a saved tree as a picture, rules or code"
                "grade" "grade students' trees, allowing for ties"
                "grade-code" "grade students' Hy, Python or Scheme solutions to the handout"
                "exercise" "make an exercise with a worked answer key"
                "compare" "show where the methods part on one data set"})


(defn #^ None run [#^ (get list str) words]
  (setv parser (ArgumentParser :prog "dtree" :description "A decision-tree learner that shows its work.")
        commands (.add-subparsers parser :dest "command" :metavar "COMMAND"))
  (for [[name summary] (.items COMMANDS)]
    (setv command (.add-parser commands name :help summary
                               :description f"{(.upper (get summary 0))}{(cut summary 1 None)}."))
    ;; Only the command that was asked for is loaded.
    (when (= (cut words 1) [name])
      (setv module (import-module f"dtree.cli.{(.replace name "-" "_")}"))
      (module.arguments command)))
  (setv options (.parse-args parser (or words ["--help"])))
  (setv token (.set IN-SHELL True))
  (try
    (module.run options)
    (finally
      (.reset IN-SHELL token)))
  (.flush sys.stdout))

(defn #^ None main []
  (for [stream [sys.stdout sys.stderr]  :if (isinstance stream TextIOWrapper)]
    (.reconfigure stream :encoding "utf-8" :errors "backslashreplace"))
  ;; Examples are millions of small lists with no cycles, which the collector would keep going over.
  (gc.set-threshold 100,000)
  (try
    (run (cut sys.argv 1 None))
    (except [KeyboardInterrupt]
      (sys.exit 130))
    (except [BrokenPipeError]
      ;; Python would flush again as it exits, and complain.
      (os.dup2 (os.open os.devnull os.O-WRONLY) (.fileno sys.stdout))
      (sys.exit 141))
    (except [error [DtreeError OSError]]
      (print f"dtree: {error}" :file sys.stderr)
      (sys.exit 2))))
