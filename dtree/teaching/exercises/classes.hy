"A class set: `sheets` to hand out, `keys` with the record by which the class is graded, and its gradebook."

(import collections [defaultdict]
        functools [partial]
        json
        os
        pathlib [Path]
        typing [NamedTuple]
        dtree.readers.text [text-of]
        dtree.support.messages [DtreeError listed]
        dtree.teaching.exercises.drafts [Examples]
        dtree.teaching.exercises.exercises [Exercise write-all]
        dtree.teaching.exercises.requests [Keywords]
        dtree.teaching.exercises.rosters [Student index-of owners]
        dtree.teaching.exercises.search [variants]
        dtree.teaching.grading.grading [GradebookRow grade-file submission-files])

(setv RECORD (Path "keys" "class.json")
      VERSION 1)


(defclass ClassSet [NamedTuple]
  #^ str method
  #^ Keywords options
  #^ "list[Student]" students
  #^ "list[Examples]" tables)


(defn #^ None write-class [#^ Exercise original #^ "list[Student]" students #^ str folder #^ str format #^ bool force]
  "A variant of `original` for each of `students`."
  (setv request original.request
        record (Path folder RECORD)
        #^ "dict[Path, str]" texts {}
        entries [])
  (when (and (os.path.lexists record) (not force))
    (raise (DtreeError f"{folder} already holds a class set; choose another folder, or give --force to write over it")))
  (for [[student draft] (zip students (variants original.draft original.loopholes (len students)) :strict True)]
    (setv label (if (or (not student.handles) (in (get student.handles 0) student.name))
                  student.name
                  f"{student.name} ({(get student.handles 0)})"))
    (for [[name text] (.items (.texts (Exercise draft original.loopholes label) format))
          :setv [kind suffix] (.split name ".")]
      (setv (get texts (Path folder (if (= kind "key") "keys" "sheets")
                             f"{student.file}{(if (= kind "validation") ".validation" "")}.{suffix}"))
            text))
    (.append entries {"student" (._asdict student)  "table" (._asdict draft.table)}))
  (setv (get texts record) (json.dumps {"version" VERSION  "made_by" (.command request)  "method" request.method
                                        "options" (.settings request)  "variants" entries}
                                       :ensure-ascii False))
  (write-all texts force)
  None)

(defn #^ ClassSet read-class [#^ str folder]
  (setv path (Path folder RECORD))
  (when (not (.is-file path))
    (raise (DtreeError (+ f"{folder} is a folder, but has no {RECORD}; give a data file, "
                          "or a folder that `dtree exercise --variants` or `dtree exercise --roster` wrote"))))
  (setv text (text-of (str path) None))
  (try
    (setv record (json.loads text))
    (when (!= (get record "version") VERSION)
      (raise (ValueError)))
    (setv entries (get record "variants")
          students (lfor entry entries (Student #** (get entry "student"))))
    (for [student students]
      (.join "" [student.name student.file #* student.handles]))
    (ClassSet (get record "method") (dict (get record "options")) students
              (lfor entry entries (Examples #** (get entry "table"))))
    (except [[ValueError KeyError TypeError RecursionError]]
      (raise (DtreeError f"{path}: it is damaged, or from another version of dtree; make the set again with the same options")
             :from None))))


(defn #^ "list[tuple[Student | None, GradebookRow]]" class-book [#^ ClassSet made #^ str folder #^ "list[str]" paths]
  "A row for each file of each student, or one that says that there is none; and last the files that are nobody's."
  (setv index (index-of made.students)
        #^ "dict[int, list[str]]" handed (defaultdict list)
        own (tuple (gfor part ["keys" "sheets"] (+ (os.path.realpath (Path folder part)) os.sep)))
        unmatched [])
  (for [path paths
        file (submission-files [path])
        :if (not (and (os.path.isdir path) (.startswith (os.path.realpath file) own)
                      (not (.startswith (+ (os.path.realpath path) os.sep) own))))]
    (setv found (if (os.path.isdir path)
                  (owners (.relative-to (Path file) path) index)
                  (or (owners (Path (. (Path file) name)) index) (owners (Path file) index)))
          names (listed (gfor place (sorted found) (. made students [place] file))))
    (if (= (len found) 1)
      (.append (get handed (min found)) file)
      (let [trouble (if found f"its name fits several students: {names}" "its name fits no student")]
        (.append unmatched (GradebookRow file None trouble "unmatched")))))
  [#* (gfor [place [student table]] (enumerate (zip made.students made.tables :strict True))
            row (if (in place handed)
                  (map (partial grade-file (.grader table made.method made.options)) (get handed place))
                  [(GradebookRow "" None "nothing was handed in" "missing")])
            #(student row))
   #* (gfor row unmatched #(None row))])
