"Many submissions, a row each. A file that cannot be read costs only its own row."

(import os
        pathlib [Path]
        typing [NamedTuple]
        dtree.teaching.grading.grading [Grade Grader]
        dtree.teaching.grading.submissions [answer-in]
        dtree.support.messages [DtreeError listed]
        dtree.model.words [shown]
        dtree.support.spreadsheet [inert]
        dtree.teaching.worked.paths [place-name])


(defclass Entry [NamedTuple]
  "A file's grade, or else the `trouble` with it and what `kind` that is: unreadable, missing or unmatched."
  #^ str submission
  #^ "Grade | None" grade
  (setv #^ str trouble ""
        #^ str kind "unreadable")

  (defn #^ "dict[str, object]" to-dict [self]
    (| {"submission" self.submission}
       (if (is self.grade None)
         {"correct" False  "score" (if (= self.kind "unmatched") None 0.0)  "node" None
          "problem" self.trouble  "mistake" self.kind}
         (.to-dict self.grade))))

  (defn #^ str text [self]
    (+ (if self.submission f"{(shown self.submission)}: " "")
       (if (is self.grade None) f"{(.capitalize self.kind)}: {(shown self.trouble)}" (.render self.grade)))))

(defn #^ str cell [#^ object value]
  "One of the values of `to-dict`, for a spreadsheet."
  (inert (shown (match value
                  None ""
                  (bool) (.lower (str value))
                  (float) f"{value :.2f}"
                  (list) (place-name value)
                  _ (str value)))))


(defn #^ "list[str]" submission-files [#^ "list[str]" paths #^ "str | None" [data-file None]]
  "`paths`, with each folder replaced by the files in and below it, but for the data."
  (when (not (any (gfor path paths (or (= path "-") (os.path.lexists path)))))
    (raise (DtreeError f"{(listed paths)}: no such file or folder")))
  (setv data (and data-file (os.path.realpath data-file))
        files (lfor path paths
                    file (if (os.path.isdir path)
                           (gfor file (files-below (Path path)) :if (!= (os.path.realpath file) data) file)
                           [path])
                    file))
  (when (not files)
    (raise (DtreeError f"{(listed paths)}: there are no submissions in it")))
  files)

(defn #^ "list[str]" files-below [#^ Path folder]
  "Hidden files are passed over, as are pipes and devices. A broken link keeps its row."
  (sorted (gfor path (.rglob folder "*")
                :if (not (any (gfor part (. (.relative-to path folder) parts) (.startswith part #("." "__")))))
                :if (or (os.path.isfile path) (not (os.path.exists path)))
                (str path))))

(defn #^ Entry entry [#^ Grader grader #^ str file]
  (try
    (setv answer (answer-in file grader.data))
    (except [error DtreeError]
      (return (Entry file None (.lstrip (.removeprefix (str error) file) ":, ")))))
  (Entry file (.grade grader answer)))
