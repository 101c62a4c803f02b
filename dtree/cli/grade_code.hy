"dtree grade-code"

(import argparse [ArgumentParser Namespace]
        json
        os
        signal
        sys
        dtree.support.messages [DtreeError listed]
        dtree.support.spreadsheet [write-csv]
        dtree.teaching.code.grading [SECONDS grade-files]
        dtree.teaching.code.languages [SUFFIXES]
        dtree.teaching.code.report [COLUMNS]
        dtree.teaching.grading.grading [submission-files])


(defn #^ None arguments [#^ ArgumentParser parser]
  (.add-argument parser "solutions" :nargs "+" :metavar "SOLUTION"
                 :help "a Hy, Python or Scheme file, or a folder of them; each is run with your rights")
  (.add-argument parser "--format" :choices ["text" "csv" "json"] :help "(default: csv for a folder, otherwise text)")
  (.add-argument parser "--timeout" :type float :default SECONDS :metavar "SECONDS"
                 :help f"the time for one call of a procedure (default: {SECONDS :g})"))

(defn #^ None run [#^ Namespace options]
  (when (not (> options.timeout 0))
    (raise (DtreeError f"--timeout must be above 0, but is {options.timeout :g}")))
  (setv files (lfor file (submission-files options.solutions)
                    :if (or (in file options.solutions) (.endswith (.lower file) SUFFIXES))
                    file))
  (when (not files)
    (raise (DtreeError f"{(listed options.solutions)}: no file in it ends in {(listed SUFFIXES)}")))
  ;; Being told to stop must stop the students' processes too.
  (signal.signal signal.SIGTERM signal.default-int-handler)
  (setv reports (grade-files files options.timeout))
  (match (or options.format (if (any (map os.path.isdir options.solutions)) "csv" "text"))
    "csv" (write-csv sys.stdout [COLUMNS #* (gfor report reports (.cells report))])
    "json" (print (json.dumps (lfor report reports (.to-dict report)) :ensure-ascii False :indent 1))
    _ (print (.join "\n\n" (gfor report reports (.text report))))))
