"The commands that set and grade programs."

(import argparse [ArgumentParser Namespace]
        signal
        dtree.cli.options [group]
        dtree.cli.teaching [gradebook-arguments gradebook-format print-gradebook]
        dtree.support.messages [DtreeError listed]
        dtree.teaching.grading.grading [submission-files])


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
          dtree.teaching.code.solution [SUFFIXES])
  (when (not (> options.timeout 0))
    (raise (DtreeError f"--timeout must be above 0, but is {options.timeout :g}")))
  (setv files (lfor file (submission-files options.submissions)
                    :if (or (in file options.submissions) (.endswith (.lower file) SUFFIXES))
                    file))
  (when (not files)
    (raise (DtreeError f"{(listed options.submissions)}: no file in it ends in {(listed SUFFIXES)}")))
  ;; Being told to stop must stop the students' processes too.
  (signal.signal signal.SIGTERM signal.default-int-handler)
  (setv marks (grade-files files options.timeout))
  (print-gradebook (gradebook-format options) (gfor each marks (.row each)) (gfor each marks (.to-dict each))
                   (gfor each marks (.text each))))
