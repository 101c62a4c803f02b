"The commands that set and grade work. All need the grader; each imports the rest as it runs."

(import argparse [ArgumentParser Namespace]
        collections [Counter]
        collections.abc [Iterable]
        json
        os
        pathlib [Path]
        sys
        typing [TypeAlias]
        dtree.cli.options [costs data-arguments data-of file-argument group method-arguments name-method picked
                           settings]
        dtree.methods.options [METHODS OPTION-NAMES]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError counted flag note]
        dtree.support.spreadsheet [write-csv]
        dtree.teaching.grading.grading [GradebookRow Grader grade-file gradebook-cell submission-files])

;; Each row, after the columns that say whose it is.
(setv #^ TypeAlias Gradebook "list[tuple[dict[str, object], GradebookRow]]")


;;; dtree exercise

(defn #^ None exercise-arguments [#^ ArgumentParser parser]
  (import dtree.teaching.exercises.exercises [SUFFIXES])
  (setv add (group parser "the exercise"))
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
  (setv class-set (.add-argument-group parser "a class set")
        either (.add-mutually-exclusive-group class-set))
  (.add-argument either "--variants" :type int :metavar "N" :help "make N different exercises of about equal work")
  (.add-argument either "--roster" :metavar "FILE" :help "make one for each student in this CSV file or list of names")
  (.add-argument class-set "--encoding" :metavar "NAME"
                 :help "the roster's, such as cp1252 (default: UTF-8, or what a byte-order mark says)")
  (setv add (group parser "output"))
  (add "--format" :choices (list SUFFIXES) :default "text" :help "(default: text)")
  (add "--key" :action "store_true" :help "print the worked key in place of the sheet")
  (add "--output" :metavar "FOLDER" :help "write the sheet, data.csv and the key there")
  (add "--force" :action "store_true" :help "write over files that exist")
  (method-arguments parser "handout"))

(defn #^ None run-exercise [#^ Namespace options]
  (import dtree.teaching.exercises.classes [write-class]
          dtree.teaching.exercises.exercises [exercise]
          dtree.teaching.exercises.requests [Request]
          dtree.teaching.exercises.rosters [numbered-students read-roster])
  (setv students (cond options.roster (read-roster options.roster options.encoding)
                       (is-not options.variants None) (numbered-students options.variants)))
  (when (and students (not options.output))
    (raise (DtreeError "a class set is many files, so name a folder for them with --output")))
  (setv keywords (picked options #* (- (set Request._fields) #{"options"}) #* OPTION-NAMES)
        (get keywords "cost") (costs options.cost)
        made (exercise #** keywords))
  (cond
    students (do (write-class made students options.output options.format options.force)
                 (print f"{(Path options.output "sheets")}: {(counted (len students) "sheet")} with their data, to hand out")
                 (print f"{(Path options.output "keys")}: their keys, to keep"))
    options.output (print #* (.write made options.output options.format options.force) :sep "\n")
    True (print (.render (if options.key made.key made) options.format))))


;;; dtree grade

(defn #^ None grade-arguments [#^ ArgumentParser parser]
  (setv add (file-argument parser "; or the folder of a class set, which dtree exercise wrote"))
  (add "submissions" :nargs "+" :metavar "SUBMISSION"
       :help "a file with a tree as an s-expression, JSON, a Python dict or an outline, or a folder of such files")
  (gradebook-arguments parser)
  (method-arguments parser "handout")
  (data-arguments parser)
  (.set-defaults parser :method None))

(defn #^ None run-grade [#^ Namespace options]
  (setv [method book] (if (os.path.isdir options.file) (for-class options) (for-file options))
        format (gradebook-format options)
        records (lfor [who row] book (| who (.to-dict row))))
  (when (!= format "text")
    (name-method method))
  (print-gradebook format records records
                   (gfor [who row] book (+ (if (.get who "student") f"{(shown (get who "student"))}: " "") (.text row)))))

(defn #^ "tuple[str, Gradebook]" for-file [#^ Namespace options]
  (setv files (submission-files options.submissions options.file)
        data (data-of options)
        grader (Grader data (or options.method "handout") #** (settings options data)))
  #(grader.method.name (lfor file files #({} (grade-file grader file)))))

(defn #^ "tuple[str, Gradebook]" for-class [#^ Namespace options]
  (import dtree.teaching.exercises.classes [class-book read-class])
  (setv made (read-class options.file))
  (for [name ["method" #* OPTION-NAMES]
        :setv given (getattr options name)
        :if (not (or (is given None) (is given False) (= given (.get {"method" made.method  #** made.options} name))))]
    (raise (DtreeError f"{options.file}: a class set is graded by the rules on its sheets, so leave {(flag name)} out")))
  (setv book (class-book made options.file options.submissions)
        kinds (Counter (gfor [_ row] book :if (is row.grade None) row.kind))
        files (Counter (gfor [student _] book :if student student.file)))
  (for [[count noun text] [#((get kinds "missing") "student" "handed nothing in")
                           #((get kinds "unmatched") "file" "could not be matched to a student by name")
                           #((sum (gfor count (.values files) (> count 1))) "student"
                             "handed in several files, each with its row")]
        :if count]
    (note f"{(counted count noun)} {text}."))
  #(made.method (lfor [student row] book
                      #({"student" (and student student.name)  "id" (and student (next (iter student.handles) None))} row))))


;;; Gradebooks

(defn #^ None gradebook-arguments [#^ ArgumentParser parser]
  (setv add (group parser "output"))
  (add "--format" :choices ["text" "csv" "json"] :help "(default: csv for a folder, otherwise text)"))

(defn #^ str gradebook-format [#^ Namespace options]
  (or options.format (if (any (map os.path.isdir options.submissions)) "csv" "text")))

(defn #^ None print-gradebook
  [#^ str format #^ "Iterable[dict[str, object]]" rows #^ "Iterable[object]" records #^ "Iterable[str]" texts]
  "The `rows` as CSV, the `records` as JSON, or the `texts`."
  (match format
    "csv" (let [table (list rows)]
            (write-csv sys.stdout [(get table 0) #* (gfor row table (map gradebook-cell (.values row)))]))
    "json" (print (json.dumps (list records) :ensure-ascii False :indent 1))
    _ (print (.join "\n\n" texts))))
