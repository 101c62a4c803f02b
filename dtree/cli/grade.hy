"dtree grade"

(import argparse [ArgumentParser Namespace]
        json
        os
        sys
        dtree.teaching.grading.gradebook [COLUMNS entry submission-files]
        dtree.teaching.grading.grading [Grader]
        dtree.cli.options [data-arguments data-of method-arguments name-method settings]
        dtree.learner.methods [method-for]
        dtree.support.spreadsheet [write-csv])


(defn #^ None arguments [#^ ArgumentParser parser]
  (data-arguments parser)
  (.add-argument parser "submissions" :nargs "+" :metavar "SUBMISSION"
                 :help "a file with a tree as an s-expression, JSON or a Python dict, or a folder of such files")
  (method-arguments parser "handout")
  (.add-argument parser "--format" :choices ["text" "csv" "json"] :help "(default: csv for a folder, otherwise text)"))

(defn #^ None run [#^ Namespace options]
  (setv files (submission-files options.submissions options.file)
        data (data-of options)
        grader (Grader data (method-for data options.method #** (settings options data)))
        book (gfor file files (entry grader file))
        format (or options.format (if (any (map os.path.isdir options.submissions)) "csv" "text")))
  (when (!= format "text")
    (name-method options.method))
  (match format
    "csv" (write-csv sys.stdout [COLUMNS #* (gfor row book (.cells row))])
    "json" (print (json.dumps (lfor row book (.to-dict row)) :ensure-ascii False :indent 1))
    _ (print (.join "\n\n" (gfor row book (.text row))))))
