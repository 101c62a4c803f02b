"The commands that set and grade programs."

(import argparse [ArgumentParser Namespace]
        pathlib [Path]
        signal
        dtree.cli.options [group]
        dtree.cli.teaching [gradebook-arguments hand-back own-files students-of]
        dtree.support.messages [DtreeError]
        dtree.teaching.code.assignments [ASSIGNMENTS Assignment]
        dtree.teaching.code.grading [SECONDS grade-files]
        dtree.teaching.code.packages [NOTATIONS archive student-files]
        dtree.teaching.grading.gradebook [gradebook write-all])

(setv WEIGHTS {"metavar" "NAME=POINTS,..."  "help" "other points for these procedures; 0 leaves one out"})


(defn #^ Assignment assignment-of [#^ Namespace options]
  (.with-weights (get ASSIGNMENTS options.assignment) (if options.weights (.split options.weights ",") [])))

(defn #^ None assignment-arguments [#^ ArgumentParser parser]
  (setv add (group parser "the assignment"))
  (add "assignment" :choices (list ASSIGNMENTS))
  (add "--language" :choices (list NOTATIONS) :required True)
  (add "--weights" #** WEIGHTS)
  (setv add (group parser "output"))
  (add "--output" :metavar "FOLDER" :required True :help "write the students' files and the autograder there")
  (add "--force" :action "store_true" :help "write over files that exist"))

(defn #^ None run-assignment [#^ Namespace options]
  (setv assignment (assignment-of options)
        notation (get NOTATIONS options.language)
        points (dfor each assignment.procedures  each.name each.points)
        weights (lfor each (. ASSIGNMENTS [options.assignment] procedures) f"{each.name}={(.get points each.name 0) :g}")
        [handed kept] [(Path options.output "student") (Path options.output "autograder.zip")])
  ;; The archive is claimed with the rest, so that nothing is written if anything is in the way.
  (write-all (| (dfor [name text] (.items (student-files assignment notation))  (/ handed name) text) {kept ""})
             options.force)
  (.write-bytes kept (archive options.assignment assignment notation weights))
  (print f"{handed}: the specification, a starter, data and public tests, to hand out")
  (print f"{kept}: for Gradescope; it holds a solution, so keep it from students"))

(defn #^ None grade-code-arguments [#^ ArgumentParser parser]
  (setv add (group parser "input"))
  (add "submissions" :nargs "+" :metavar "SOLUTION"
       :help "a Hy, Python or Scheme file, or a folder of them; each is run with your rights")
  (setv add (group parser "marking"))
  (add "--assignment" :choices (list ASSIGNMENTS) :default "handout" :help "(default: handout)")
  (add "--weights" #** WEIGHTS)
  (add "--timeout" :type float :default SECONDS :metavar "SECONDS"
       :help f"the time for one call of a procedure (default: {SECONDS :g})")
  (gradebook-arguments parser))

(defn #^ None run-grade-code [#^ Namespace options]
  (setv assignment (assignment-of options))
  (when (not (> options.timeout 0))
    (raise (DtreeError f"--timeout must be above 0, but is {options.timeout :g}")))
  ;; Being told to stop must stop the students' processes too.
  (signal.signal signal.SIGTERM signal.default-int-handler)
  (hand-back options
             (gradebook options.submissions (students-of options)
                        (fn [work] (grade-files (lfor [_ file] work file) options.timeout assignment))
                        (own-files options))
             ["correct" "score" #* (gfor each assignment.procedures each.name) "problem"]))
