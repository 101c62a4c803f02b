"Choosing a command, and ending without a traceback."

(import argparse [Action ArgumentParser Namespace RawDescriptionHelpFormatter]
        copy [copy]
        gc
        importlib [import-module]
        io [TextIOWrapper]
        os
        sys
        textwrap [indent]
        typing [NamedTuple]
        dtree
        dtree.support.messages [CALLER DtreeError SAID setting])


(defclass Command [NamedTuple]
  "`module` has `arguments` and `run`; or, if it holds several commands, NAME-arguments and run-NAME."
  #^ str module
  #^ str usage
  #^ str summary
  #^ str example)

(setv COMMANDS
      {"repl" (Command "repl" "" "a Hy REPL where the handout's forms work as they stand"
                       "echo \"(information '(0.25 0.75))\" | dtree repl")
       "learn" (Command "learning" "FILE [options]" "learn a tree from a file, and print or save it"
                        "dtree learn weather.csv --target play --save model.json")
       "explain" (Command "learning" "FILE [options]" "show the worked table of a node, or of all nodes"
                          "dtree explain weather.csv --method id3 --at outlook=sunny")
       "compare" (Command "learning" "FILE [options]" "show where the methods part on one data set"
                          "dtree compare weather.csv --method id3 --method cart")
       "evaluate" (Command "learning" "FILE [options]" "measure accuracy, by cross-validation or on a test file"
                           "dtree evaluate weather.csv --method c45 --folds 5")
       "unknowns" (Command "learning" "FILE [options]" "report on each column's unknown values, and their cost"
                           "dtree unknowns weather.csv --format html > unknowns.html")
       "predict" (Command "models" "MODEL FILE [options]" "predict a file's rows with a saved tree"
                          "dtree predict model.json weather.csv --why")
       "export" (Command "models" "MODEL --format NAME [options]" "write a saved tree as a picture, rules or code"
                         "dtree export model.json --format svg > tree.svg")
       "exercise" (Command "teaching" "[options]" "make an exercise with a worked answer key"
                           "dtree exercise --seed 8 --unknowns 2 --unique --output week3")
       "grade" (Command "teaching" "FILE SUBMISSION... [options]" "grade students' trees, allowing for ties"
                        "dtree grade weather.csv answers --method id3")
       "assignment" (Command "programs" "NAME --language NAME --output FOLDER" "write a programming assignment and its autograder"
                             "dtree assignment gain-ratio --language scheme --output a4")
       "grade-code" (Command "programs" "SOLUTION... [options]" "grade Hy, Python or Scheme programs for an assignment"
                             "dtree grade-code solutions --format csv > marks.csv")
       "compile" (Command "compile" "[METHOD...]" "compile for large tables now, as for a container image"
                          "dtree compile c45")}
      ;; A shell reports a program that a signal ended by 128 plus the signal's number.
      INTERRUPTED 130
      PIPE-CLOSED 141
      BAD-INPUT 2)


(defclass Formatter [RawDescriptionHelpFormatter]
  "An option's choices stand in its help, which wraps, and not after its name, which does not."

  (defn #^ None add-argument [self #^ Action action]
    (when (and action.choices (not action.metavar))
      (setv [#* others last] action.choices
            text (or action.help "")
            action (copy action)
            action.metavar "NAME"
            action.help (+ f"{(.join ", " others)} or {last}" (if (in (cut text 1) "(") " " "; ") text)))
    (.add-argument (super) action)))

(defn #^ str examples [#^ str #* lines]
  (+ "example:\n" (indent (.join "\n" lines) "  ")))

(defn #^ ArgumentParser parser-for [#^ "list[str]" words]
  "Only the command that `words` ask for is loaded."
  (setv parser (ArgumentParser "dtree" "dtree COMMAND [options]" :formatter-class Formatter
                               :description "A decision-tree learner that shows its work."
                               :epilog (examples (. COMMANDS ["learn"] example) "dtree learn --help"))
        commands (.add-subparsers parser :prog "dtree" :title "commands" :metavar "COMMAND"))
  (defn #^ None without-command [#^ Namespace options]
    (if options.version (print "dtree" dtree.__version__) (.print-help parser)))
  (.add-argument parser "--version" :action "store_true" :help "show the version and exit")
  (.set-defaults parser :run without-command)
  (for [[name command] (.items COMMANDS)]
    (setv own (.add-parser commands name :help command.summary :usage (.strip f"dtree {name} {command.usage}")
                           :description f"{(.upper (get command.summary 0))}{(cut command.summary 1 None)}."
                           :epilog (examples command.example) :formatter-class Formatter))
    (when (= (cut words 1) [name])
      (setv module (import-module f"dtree.cli.{command.module}")
            [declare action]
              (gfor function (if (= command.module name) ["arguments" "run"] [f"{name}-arguments" f"run-{name}"])
                    (getattr module (.replace function "-" "_"))))
      (declare own)
      (.set-defaults own :run action)))
  parser)

(defn #^ None run [#^ "list[str]" words]
  (setv options (.parse-args (parser-for words) words))
  (with [_ (setting CALLER "shell")  _ (setting SAID (if (= (cut words 1) ["repl"]) None (set)))]
    (options.run options))
  (.flush sys.stdout))

(defn #^ None main []
  ;; Python has None for a stream that is closed, and would print notes among the results.
  (setv sys.stdin (or sys.stdin (open os.devnull))
        sys.stderr (or sys.stderr (open os.devnull "w")))
  (when (is sys.stdout None)
    (refuse "standard output is closed"))
  (for [stream [sys.stdout sys.stderr]  :if (isinstance stream TextIOWrapper)]
    (.reconfigure stream :encoding "utf-8" :errors "backslashreplace"))
  ;; Examples are millions of small lists with no cycles, which the collector would keep going over.
  (gc.set-threshold 100,000)
  (try
    (run (cut sys.argv 1 None))
    (except [KeyboardInterrupt]
      (sys.exit INTERRUPTED))
    (except [BrokenPipeError]
      (discard-output)
      (sys.exit PIPE-CLOSED))
    (except [MemoryError]
      (refuse "there is not enough memory for this; is the target right? Fewer rows, columns or classes need less"))
    (except [error DtreeError]
      (refuse error))
    (except [error OSError]
      (try (.flush sys.stdout) (except [OSError] (discard-output)))
      (refuse error))
    ;; Nor need it go over all of Numba as the process ends, which takes longer than most fits.
    (finally (gc.freeze))))

(defn #^ None discard-output []
  "Python would flush again as it exits, and complain."
  (os.dup2 (os.open os.devnull os.O-WRONLY) (.fileno sys.stdout)))

(defn #^ None refuse [#^ object cause]
  (print f"dtree: {cause}" :file sys.stderr)
  (sys.exit BAD-INPUT))
