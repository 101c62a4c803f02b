"What a class hands in: whose each file is, and one gradebook for all."

(import collections [defaultdict]
        collections.abc [Iterator]
        os
        pathlib [Path]
        dtree.support.messages [listed]
        dtree.teaching.exercises.classes [ClassSet]
        dtree.teaching.exercises.rosters [Student words]
        dtree.teaching.grading.gradebook [Entry entry submission-files])

;; A shorter id or name counts only as the whole name of a file or folder: the 2 in "tree (2)" is nobody's.
(setv SHORTEST 3)


(defn #^ "set[str]" aliases [#^ Student student]
  "What may stand for `student` in a file's name, with the words run together: either name may come first."
  (setv parts (words student.name))
  (- (sfor some [(words student.file)
                 #* (gfor place (range (len parts)) [#* (cut parts place None) #* (cut parts place)])
                 #* (gfor handle student.handles  text [handle (get (.split handle "@") 0)]  (words text))]
           (run-together some))
     #{""}))

(defn #^ str run-together [#^ "list[str]" parts]
  "Leading zeros are dropped, as spreadsheets drop them."
  (.join "" (gfor part parts (if (.isdecimal part) (or (.lstrip part "0") "0") part))))

(defn #^ "set[int]" owners [#^ Path path #^ "dict[str, set[int]]" index]
  "The students whom `path` may mean. The file's name and its folders must agree, where several name anyone."
  (setv found (lfor part [#* path.parent.parts path.stem]  :setv some (named-in part index)  :if some  some))
  (if found (or (set.intersection #* found) (set.union #* found)) (set)))

(defn #^ "set[int]" named-in [#^ str text #^ "dict[str, set[int]]" index]
  "A name inside a longer one does not count, and an id settles which of two namesakes is meant."
  (setv parts (words text)
        spans (dfor start (range (len parts))  end (range (+ start 1) (+ (len parts) 1))
                    :setv some (cut parts start end)
                    :if (or (= some parts) (>= (len (.encode (.join "" some) :errors "replace")) SHORTEST))
                    :if (in (run-together some) index)
                    #(start end) (get index (run-together some)))
        found (lfor [[start end] some] (.items spans)
                    :if (not (any (gfor [first last] spans (and (<= first start) (<= end last) (!= (- last first) (- end start))))))
                    some))
  (if found (or (set.intersection #* found) (set.union #* found)) (set)))


(defn #^ "Iterator[tuple[Student | None, Entry]]" class-book [#^ ClassSet made #^ str folder #^ "list[str]" paths]
  "A row for each file of each student, or one that says that there is none; and last the files that are nobody's."
  (setv #^ "dict[str, set[int]]" index (defaultdict set)
        #^ "dict[int, list[str]]" handed (defaultdict list)
        own (tuple (gfor part ["keys" "sheets"] (+ (os.path.realpath (Path folder part)) os.sep)))
        strays [])
  (for [[place student] (enumerate made.students)  alias (aliases student)]
    (.add (get index alias) place))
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
      (.append strays (Entry file None (if found f"its name fits several students: {names}" "its name fits no student")
                             "unmatched"))))
  (for [[place [student table]] (enumerate (zip made.students made.tables :strict True))]
    (if (in place handed)
      (let [grader (.grader table made.method made.options)]
        (yield :from (gfor file (get handed place) #(student (entry grader file)))))
      (yield #(student (Entry "" None "nothing was handed in" "missing")))))
  (yield :from (gfor stray strays #(None stray))))
