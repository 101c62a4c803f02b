"The commands that set and grade work. All need the grader; each imports the rest as it runs."

(import argparse [ArgumentParser Namespace]
        collections.abc [Iterator]
        os
        pathlib [Path]
        dtree.cli.options [column-arguments costs data-arguments data-of file-argument group method-arguments
                           name-method picked settings]
        dtree.methods.options [METHODS OPTION-NAMES]
        dtree.support.files [check-output]
        dtree.support.messages [DtreeError counted flag]
        dtree.teaching.grading.gradebook [Result Row gradebook note-totals print-gradebook write-feedback]
        dtree.teaching.grading.grading [COLUMNS Grader]
        dtree.teaching.grading.rosters [Student numbered-students read-roster])


;;; dtree exercise

(setv SHEET-COLUMNS #("target" "ignore" "nominal" "keep" "label"))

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
  (setv add (group parser "your own table"))
  (add "--data" :metavar "FILE" :help "set the exercise on this table")
  (column-arguments add #* SHEET-COLUMNS)
  (add "--encoding" :metavar "NAME" :help "its or the roster's, such as cp1252 (default: UTF-8)")
  (setv add (group parser "output"))
  (add "--format" :choices (list SUFFIXES) :default "text" :help "(default: text)")
  (add "--key" :action "store_true" :help "print the worked key in place of the sheet")
  (add "--output" :metavar "FOLDER" :help "write the sheet, data.csv and the key there")
  (add "--force" :action "store_true" :help "write over files that exist")
  (method-arguments parser "handout"))

(defn #^ None run-exercise [#^ Namespace options]
  (import dtree.readers.read [read]
          dtree.teaching.exercises.exercises [exercise write-class]
          dtree.teaching.exercises.requests [Request])
  (setv students (cond options.roster (students-of options)
                       (is-not options.variants None) (numbered-students options.variants)))
  (when (and students (not options.output))
    (raise (DtreeError "a class set is many files, so name a folder for them with --output")))
  (when (and students options.data)
    (raise (DtreeError "a class set has a table for each student; for one table, give --roster to dtree grade")))
  (for [name SHEET-COLUMNS  :if (and (getattr options name) (not options.data))]
    (raise (DtreeError f"{(flag name)} is for --data")))
  (setv keywords (picked options #* (- (set Request._fields) #{"options"}) #* OPTION-NAMES)
        (get keywords "cost") (costs options.cost)
        data (and options.data (read options.data #** (picked options #* SHEET-COLUMNS "encoding")))
        made (exercise :data data #** keywords))
  (when (and options.data options.output)
    (check-output "--output" (os.path.join options.output "data.csv") [options.data]))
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
  (setv [method rows] (if (os.path.isdir options.file) (for-class options) (for-file options)))
  (when (!= (gradebook-format options) "text")
    (name-method method))
  (hand-back options rows COLUMNS))

(defn #^ "tuple[str, list[Row]]" for-file [#^ Namespace options]
  (setv data (data-of options)
        grader (Grader data (or options.method "handout") #** (settings options data)))
  #(grader.method.name
    (gradebook options.submissions (students-of options) (fn [work] (gfor [_ file] work (.grade-file grader file)))
               (own-files options options.file options.validation))))

(defn #^ "tuple[str, list[Row]]" for-class [#^ Namespace options]
  (import dtree.teaching.exercises.exercises [read-class])
  (setv made (read-class options.file))
  (for [name ["method" "roster" #* OPTION-NAMES]
        :setv given (getattr options name)
        :if (not (or (is given None) (is given False) (= given (.get {"method" made.method  #** made.options} name))))]
    (raise (DtreeError f"{options.file}: a class set has its own rules and students, so leave {(flag name)} out")))
  (defn #^ "Iterator[Result]" grade [#^ "list[tuple[Student | None, str]]" work]
    (gfor [student file] work  :if student
          (.grade-file (.grader (get made.tables (.index made.students student)) made.method made.options) file)))
  #(made.method (gradebook options.submissions made.students grade
                           (own-files options f"{options.file}/keys" f"{options.file}/sheets"))))


;;; Gradebooks

(defn #^ None gradebook-arguments [#^ ArgumentParser parser]
  (setv add (group parser "gradebook"))
  (add "--format" :choices ["text" "csv" "json" "gradescope"]
       :help "gradescope is one student's results.json (default: csv for a folder, otherwise text)")
  (add "--roster" :metavar "FILE" :help "match the files to the students in this CSV file or list of names")
  (add "--feedback" :metavar "FOLDER" :help "write a page for each student there"))

(defn #^ str gradebook-format [#^ Namespace options]
  (or options.format (if (any (map os.path.isdir options.submissions)) "csv" "text")))

(defn #^ "list[Student]" students-of [#^ Namespace options]
  (if options.roster (read-roster options.roster (getattr options "encoding" None)) []))

(defn #^ "list[str]" own-files [#^ Namespace options #^ "str | None" #* others]
  "What is the instructor's, if it lies among the submissions."
  (list (filter None [options.roster options.feedback #* others])))

(defn #^ None hand-back [#^ Namespace options #^ "list[Row]" rows #^ "list[str]" columns]
  "Print the gradebook, write any feedback, and say what is left to do."
  (print-gradebook rows (gradebook-format options) columns)
  (when options.feedback
    (write-feedback rows options.feedback))
  (note-totals rows))
