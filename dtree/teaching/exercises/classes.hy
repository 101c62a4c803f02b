"A class set: `sheets` to hand out, and `keys` with the record by which the class is graded."

(import json
        os
        pathlib [Path]
        typing [NamedTuple]
        dtree.readers.text [text-of]
        dtree.support.messages [DtreeError]
        dtree.teaching.exercises.drafts [Examples]
        dtree.teaching.exercises.exercises [Exercise]
        dtree.teaching.exercises.requests [Keywords]
        dtree.teaching.exercises.search [variants]
        dtree.teaching.grading.gradebook [write-all]
        dtree.teaching.grading.rosters [Student])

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
