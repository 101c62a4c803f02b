"A gradebook, whatever was graded: a row for each file and each student, and the forms in which it is written."

(import collections [Counter defaultdict]
        collections.abc [Callable Iterable Sequence]
        json
        os
        pathlib [Path]
        sys
        typing [Any NamedTuple]
        dtree.model.words [shown]
        dtree.support.document [Block Heading Report]
        dtree.support.files [check-output inert write-csv write-whole]
        dtree.support.messages [DtreeError counted flag listed note]
        dtree.teaching.grading.rosters [Student index-of owners with-files])


(defn #^ float wrong-score [#^ float share]
  "Rounding never gives wrong work full marks."
  (min 0.99 (round (float share) 2)))


(defclass Result [Report]
  "What came of one piece of work. Each kind of work has a subclass, whose `blocks` are its text."
  (setv #^ "bool | None" correct False
        #^ "float | None" score None
        #^ "str | None" problem None)

  (defn #^ "dict[str, Any]" to-dict [self]
    "For JSON."
    {"correct" self.correct  "score" self.score  "problem" self.problem})

  (defn #^ "dict[str, Any]" cells [self]
    "For CSV, by column."
    (.to-dict self))

  (defn #^ "list[Block]" feedback [self]
    "For the student's page."
    (.blocks self))

  (defn #^ "list[dict[str, Any]]" tests [self]
    "For Gradescope, each with its `name`, `score`, `max_score` and `output`."
    [{"name" "Answer"  "score" self.score  "max_score" 1  "output" (.render self)}]))

(defclass Ungraded [Result]
  "The `mistake` says why: the work is missing, unmatched, or up for review."

  (defn #^ None __init__ [self #^ str mistake #^ str problem #^ "float | None" [score None]]
    (setv self.mistake mistake  self.problem problem  self.score score))

  (defn #^ "dict[str, Any]" to-dict [self]
    (| (.to-dict (super)) {"mistake" self.mistake}))

  (defn #^ "list[Block]" blocks [self]
    [f"{(.capitalize self.mistake)}: {(shown self.problem)}"]))

(defclass Held [Ungraded]
  "Work that was not understood, and so has no mark. `likely` is the result of its likeliest `reading`."

  (defn #^ None __init__ [self #^ str reason #^ "Result | None" [likely None] #^ str [reading "as it stands"]]
    (.__init__ (super) "review" (+ reason (if (is likely None) "." f". Read {reading}, it would score {likely.score :.2f}.")))
    (setv self.correct None  self.likely likely))

  (defn #^ "dict[str, Any]" to-dict [self]
    (| (.to-dict (super)) {"likely" (if (is self.likely None) None (.to-dict self.likely))}))

  (defn #^ "list[Block]" blocks [self]
    [f"Held for review: {(shown self.problem)}"]))


(defclass Row [NamedTuple]
  #^ "Student | None" student
  #^ str submission
  #^ Result result)


;;; From folders to rows

(defn #^ "list[Row]" gradebook
  [#^ "list[str]" paths #^ "list[Student]" students
   #^ "Callable[[list[tuple[Student | None, str]]], Iterable[Result]]" grade #^ "Sequence[str]" [own #()]]
  "A row for each file in `paths`, but for the instructor's `own` files and folders, and for each student with none.
  `grade` is given all the files at once, each with its student. With no `students`, no file needs one."
  (setv index (index-of students)
        #^ "dict[int, list[str]]" handed (defaultdict list)
        unmatched [])
  (for [[file names] (submissions paths own)]
    (setv found (if students (next (filter None (gfor name names (owners name index))) (set)) #{0})
          several (listed (gfor place (sorted found) :if students (. students [place] file))))
    (if (= (len found) 1)
      (.append (get handed (min found)) file)
      (.append unmatched
               (Row None file (Ungraded "unmatched"
                                        (if found f"its name fits several students: {several}" "its name fits no student"))))))
  (setv #^ "list[tuple[Student | None, str]]" work
          (lfor [place student] (enumerate (or students [None]))  file (.get handed place [""])  #(student file))
        results (iter (grade (lfor [student file] work :if file #(student file)))))
  [#* (lfor [student file] work (Row student file (if file (next results) (Ungraded "missing" "nothing was handed in" 0.0))))
   #* unmatched])

(defn #^ "list[tuple[str, list[Path]]]" submissions [#^ "list[str]" paths #^ "Sequence[str]" own]
  "Each file, with the parts of its path that may name its student. A note tells what a folder holds besides."
  (when (not (any (gfor path paths (or (= path "-") (os.path.lexists path)))))
    (raise (DtreeError f"{(listed paths)}: no such file or folder")))
  (setv kept-out (set (map os.path.realpath own))
        #^ "list[tuple[str, list[Path]]]" found []
        passed [])
  (for [path paths]
    (when (not (os.path.isdir path))
      (.append found #(path [(Path (os.path.basename path)) (Path path)])))
    (for [[folder folders files]
            (if (os.path.isdir path) (os.walk path :onerror (fn [error] (.append passed error.filename))) [])
          name [#* files #* folders]
          :setv file (Path folder name)]
      (cond
        ;; A broken link keeps its row, but a pipe or a link to a folder is not followed.
        (or (.startswith name #("." "__")) (in (os.path.realpath file) kept-out)
            (if (in name folders) (.is-symlink file) (and (os.path.exists file) (not (.is-file file)))))
          (do (.append passed (str file))
              (.remove (if (in name folders) folders files) name))
        (in name files) (.append found #((str file) [(.relative-to file path)])))))
  (when passed
    (note f"Not taken for submissions: {(shown (listed (sorted passed) (len passed)))}."))
  (when (not found)
    (raise (DtreeError f"{(listed paths)}: there are no submissions in it")))
  (if (any (map os.path.isdir paths)) (sorted found) found))


;;; Writing

(defn #^ None print-gradebook [#^ "list[Row]" rows #^ str format #^ "list[str]" columns]
  "`columns` are those of the results, in CSV."
  (defn #^ "dict[str, Any]" whose [#^ Row row]
    (setv [name handles _] (or row.student (Student "" [])))
    (| (if (. rows [0] student) {"student" (or name None)  "id" (next (iter handles) None)} {})
       {"submission" row.submission}))
  (match format
    "csv" (write-csv sys.stdout [[#* (whose (get rows 0)) #* columns]
                                 #* (gfor row rows
                                          (map cell [#* (.values (whose row)) #* (map (. (.cells row.result) get) columns)]))])
    "json" (print (json.dumps (lfor row rows (| (whose row) (dict.fromkeys (if (isinstance row.result Ungraded) columns []))
                                                (.to-dict row.result)))
                              :ensure-ascii False :indent 1))
    "gradescope" (print (json.dumps (gradescope rows) :indent 1))
    _ (print (.join "\n\n" (gfor [student file result] rows
                                 (.join ": " [#* (map shown (filter None [(and student student.name) file]))
                                             (.render result)]))))))

(defn #^ str cell [#^ object value]
  (inert (shown (match value
                  None ""
                  (bool) (.lower (str value))
                  (float) f"{value :.2f}"
                  _ (str value)))))

(defn #^ "dict[str, Any]" gradescope [#^ "list[Row]" rows]
  "The results.json of one student, who may have handed in other files beside the answer. Held work has no score."
  (setv answers (lfor row rows :if (or (is-not row.result.score None) (is-not (getattr row.result "likely" None) None)) row)
        result (match (or answers rows)
                 [row] row.result
                 several (Held f"there should be one answer, but there are {(listed (gfor row several row.submission))}"))
        tests (if (is result.score None) [] (.tests result)))
  {#** (if (is result.score None) {} {"score" (round (* result.score (sum (gfor test tests (get test "max_score")))) 2)})
   "output" (.join "\n" [(get (.splitlines (.render result)) 0)
                         #* (gfor row rows :if (is-not row.result result) f"Not graded: {(shown row.submission)}")])
   "output_format" "text"  "test_output_format" "text"  "test_name_format" "text"  "tests" tests})

(defn #^ None note-totals [#^ "list[Row]" rows]
  "What is left for the instructor to do."
  (setv kinds (Counter (gfor row rows :if (isinstance row.result Ungraded) row.result.mistake))
        files (Counter (gfor row rows :if row.student row.student.file)))
  (for [[count noun text] [#((get kinds "missing") "student" "handed nothing in")
                           #((get kinds "unmatched") "file" "could not be matched to a student by name")
                           #((sum (gfor count (.values files) (> count 1))) "student"
                             "handed in several files, each with its row")]
        :if count]
    (note f"{(counted count noun)} {text}."))
  (when (or (get kinds "review") (> (len rows) 1))
    (note f"{(get kinds "review")} of {(counted (sum (gfor row rows (bool row.submission))) "file")} held for review.")))


(defclass FeedbackPage [Report]

  (defn #^ None __init__ [self #^ str name #^ "list[Row]" rows]
    (setv self.name name  self.rows rows))

  (defn #^ "list[Block]" blocks [self]
    [(Heading f"Feedback for {(shown self.name)}")
     #* (gfor [_ file result] self.rows
              block [#* (if (> (len self.rows) 1) [(Heading (shown (os.path.basename file)))] []) #* (.feedback result)]
              block)]))

(defn #^ None write-feedback [#^ "list[Row]" rows #^ str folder]
  "A page for each student, or with no roster for each file."
  (setv files (lfor row rows :if row.submission (os.path.abspath row.submission))
        top (os.path.commonpath (list (map os.path.dirname files)))
        students (if (. rows [0] student)
                   (lfor row rows row.student)
                   (with-files (lfor file files (Student (get (os.path.splitext (os.path.relpath file top)) 0) []))))
        #^ "dict[str, FeedbackPage]" pages {})
  (for [[student row] (zip students rows :strict True)  :if student]
    (setv path (os.path.join folder f"{student.file}.html"))
    (check-output "--feedback" path files)
    (.append (. (.setdefault pages path (FeedbackPage student.name [])) rows) row))
  (write-all (dfor [path page] (.items pages)  (Path path) (+ (.render page "html") "\n")) True)
  (note f"{folder}: {(counted (len pages) "page")} of feedback."))

(defn #^ "list[Path]" write-all [#^ "dict[Path, str]" texts #^ bool force]
  (for [path texts  :if (and (os.path.lexists path) (not force))]
    (raise (DtreeError f"{path} exists; choose another folder, or give {(flag "force" True)} to write over it")))
  (for [[path text] (.items texts)]
    (try
      (os.makedirs path.parent :exist-ok True)
      (except [error OSError]
        (raise (DtreeError f"{path.parent}: cannot make this folder: {error.strerror}") :from None)))
    (write-whole path text))
  (list texts))
