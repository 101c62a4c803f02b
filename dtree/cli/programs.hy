"The commands that set and grade programs."

(import argparse [ArgumentParser Namespace]
        signal
        dtree.cli.options [group]
        dtree.cli.teaching [gradebook-arguments hand-back own-files students-of]
        dtree.support.messages [DtreeError]
        dtree.teaching.grading.gradebook [gradebook])


(defn #^ None grade-code-arguments [#^ ArgumentParser parser]
  (import dtree.teaching.code.grading [SECONDS])
  (setv add (group parser "input"))
  (add "submissions" :nargs "+" :metavar "SOLUTION"
       :help "a Hy, Python or Scheme file, or a folder of them; each is run with your rights")
  (setv add (group parser "limits"))
  (add "--timeout" :type float :default SECONDS :metavar "SECONDS"
       :help f"the time for one call of a procedure (default: {SECONDS :g})")
  (gradebook-arguments parser))

(defn #^ None run-grade-code [#^ Namespace options]
  (import dtree.teaching.code.grading [grade-files]
          dtree.teaching.code.checks [PROCEDURES])
  (when (not (> options.timeout 0))
    (raise (DtreeError f"--timeout must be above 0, but is {options.timeout :g}")))
  ;; Being told to stop must stop the students' processes too.
  (signal.signal signal.SIGTERM signal.default-int-handler)
  (hand-back options
             (gradebook options.submissions (students-of options)
                        (fn [work] (grade-files (lfor [_ file] work file) options.timeout)) (own-files options))
             ["correct" "score" #* PROCEDURES "problem"]))
