"dtree grade"

(import argparse [ArgumentParser Namespace]
        collections [Counter]
        json
        os
        sys
        dtree.cli.options [data-arguments data-of method-arguments name-method settings]
        dtree.engine.methods [Options flag]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError counted note]
        dtree.support.spreadsheet [write-csv]
        dtree.teaching.grading.grading [GradebookRow gradebook-cell grade-file submission-files Grader])


(defn #^ None arguments [#^ ArgumentParser parser]
  (data-arguments parser)
  (.add-argument parser "submissions" :nargs "+" :metavar "SUBMISSION"
                 :help "a file with a tree as an s-expression, JSON, a Python dict or an outline, or a folder of such files")
  (method-arguments parser "handout")
  (.add-argument parser "--format" :choices ["text" "csv" "json"] :help "(default: csv for a folder, otherwise text)")
  (.set-defaults parser :method None)
  (setv parser.epilog "FILE may also be the folder of a class set, which dtree exercise --variants or --roster wrote."))

(defn #^ None run [#^ Namespace options]
  (setv [method book] (if (os.path.isdir options.file) (for-class options) (for-file options))
        format (or options.format (if (any (map os.path.isdir options.submissions)) "csv" "text"))
        rows (lfor [who row] book (| who (.to-dict row))))
  (when (!= format "text")
    (name-method method))
  (match format
    "csv" (write-csv sys.stdout [(get rows 0) #* (gfor row rows (map gradebook-cell (.values row)))])
    "json" (print (json.dumps rows :ensure-ascii False :indent 1))
    _ (print (.join "\n\n" (gfor [who row] book
                                 (+ (if (.get who "student") f"{(shown (get who "student"))}: " "") (.text row)))))))

(defn #^ "tuple[str, list[tuple[dict[str, object], GradebookRow]]]" for-file [#^ Namespace options]
  (setv files (submission-files options.submissions options.file)
        data (data-of options)
        grader (Grader data (or options.method "handout") #** (settings options data)))
  #(grader.method.name (lfor file files #({} (grade-file grader file)))))

(defn #^ "tuple[str, list[tuple[dict[str, object], GradebookRow]]]" for-class [#^ Namespace options]
  (import dtree.teaching.exercises.classes [class-book read-class])
  (setv made (read-class options.file))
  (for [name ["method" "task" "cost" #* Options._fields]
        :setv given (getattr options name)
        :if (not (or (is given None) (is given False) (= given (.get made.options name (if (= name "method") made.method None)))))]
    (raise (DtreeError f"{options.file}: a class set is graded by the rules on its sheets, so leave {(flag name)} out")))
  (setv book (list (class-book made options.file options.submissions))
        kinds (Counter (gfor [_ row] book :if (is row.grade None) row.kind))
        files (Counter (gfor [student _] book :if student student.file)))
  (for [[count noun text] [#((get kinds "missing") "student" "handed nothing in")
                           #((get kinds "unmatched") "file" "could not be matched to a student by name")
                           #((sum (gfor count (.values files) (> count 1))) "student" "handed in several files, each with its row")]
        :if count]
    (note f"{(counted count noun)} {text}."))
  #(made.method (lfor [student row] book
                      #({"student" (and student student.name)  "id" (and student (next (iter student.handles) None))} row))))
