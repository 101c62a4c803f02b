"What a class hands in: whose each file is, and one gradebook for all."

(import collections [defaultdict]
        collections.abc [Iterator]
        os
        pathlib [Path]
        dtree.support.messages [listed]
        dtree.teaching.exercises.classes [ClassSet]
        dtree.teaching.exercises.drafts [Table]
        dtree.teaching.exercises.rosters [Student words]
        dtree.teaching.grading.gradebook [Entry entry submission-files])

;; A shorter id or name counts only as the whole name of a file or folder: the 2 in "tree (2)" is nobody's.
(setv SHORTEST 3
      COMMON #{"variant" "student" "tree"})


(defn #^ "set[str]" aliases [#^ Student student]
  "What may stand for `student` in a file's name, with the words run together: either name may come first,
  and middle names may be left out."
  (setv parts (words student.name))
  (- (sfor some [(words student.file)
                 #* (gfor place (range (len parts)) [#* (cut parts place None) #* (cut parts place)])
                 #* (if (> (len parts) 2) [[(get parts 0) (get parts -1)] [(get parts -1) (get parts 0)]] [])
                 #* (gfor handle student.handles  text [handle (get (.split handle "@") 0)]  (words text))]
           (run-together some))
     #{""}))

(defn #^ "dict[str, set[int]]" index-of [#^ "list[Student]" students]
  "The positions of the students for whom each alias may stand."
  (setv #^ "dict[str, set[int]]" index (defaultdict set))
  (for [[place student] (enumerate students)  alias (aliases student)]
    (.add (get index alias) place))
  (for [[place student] (enumerate students)  word (words student.name)  :if (not-in word COMMON)]
    (.add (get index (alone word)) place))
  index)

(defn #^ str alone [#^ str word]
  "The entry for one word of a name, which counts only as the whole name of a file or folder."
  f"only {word}")

(defn #^ str run-together [#^ "list[str]" parts]
  "Leading zeros are dropped, as spreadsheets drop them."
  (.join "" (gfor part parts (if (.isdecimal part) (or (.lstrip part "0") "0") part))))

(defn #^ "set[int]" owners [#^ Path path #^ "dict[str, set[int]]" index]
  "The students whom `path` may mean. The file's name and its folders must agree, where several name anyone."
  (agreed (lfor part [#* path.parent.parts path.stem]  :setv some (named-in part index)  :if some  some)))

(defn #^ "set[int]" agreed [#^ "list[set[int]]" clues]
  "The students who fit all the `clues`, or else those who fit any."
  (if clues (or (set.intersection #* clues) (set.union #* clues)) (set)))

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
  (or (agreed found) (.get index (alone (.join " " parts)) (set))))


(defn #^ "Iterator[tuple[Student | None, Entry]]" class-book [#^ ClassSet made #^ str folder #^ "list[str]" paths]
  "A row for each file of each student, or one that says that there is none; and last the files that are nobody's."
  (setv index (index-of made.students)
        #^ "dict[int, list[str]]" handed (defaultdict list)
        own (tuple (gfor part ["keys" "sheets"] (+ (os.path.realpath (Path folder part)) os.sep)))
        strays [])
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
    (for [row (entries made table (get handed place))]
      (yield #(student row))))
  (for [stray strays]
    (yield #(None stray))))

(defn #^ "list[Entry]" entries [#^ ClassSet made #^ Table table #^ "list[str]" files]
  (if files
    (let [grader (.grader table made.method made.options)]
      (lfor file files (entry grader file)))
    [(Entry "" None "nothing was handed in" "missing")]))
