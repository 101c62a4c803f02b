"A class's students: read from a spreadsheet's CSV or a plain list, given safe names for files, and found in files' names."

(import collections [Counter defaultdict]
        pathlib [Path]
        re
        sys
        typing [NamedTuple]
        unicodedata [category combining normalize]
        dtree.readers.text [Row rows-of source-name text-of]
        dtree.support.messages [DtreeError])

(setv MOST-STUDENTS 5,000
      LONGEST-NAME 200
      ;; What a column's heading may be, as its `words` run together.
      HEADINGS {"first" r"(student|preferred)?(first|given|fore)(names?)?|vorname|prenom"
                "last" r"(student)?(last|family|sur)(names?)?|nachname|apellidos?"
                "name" r"(student|full|display|sortable)?s?(names?)|students?|pupils?|learners?|participants?|nom|nombre|姓名|氏名"
                "id" (+ r"(student|sis|sisuser|sislogin|user|login|net|orgdefined|roll|candidate|s|u)?(id|idnumber)"
                        r"|(student|roll|candidate|registration)(number|no)|matri\w+|username|login|学号")
                "email" r"(student)?e?mail(address|adresse)?"}
      ;; Canvas puts these among its students.
      NOBODY #{"pointspossible" "studenttest" "teststudent"}
      ;; Windows allows no file these names.
      DEVICES (re.compile r"(?i)con|prn|aux|nul|(com|lpt)\d")
      ;; The header stands among the first so many rows.
      HEADER-ROWS 5
      ;; A file's name takes so many characters of a student's name, and of a namesake's id.
      NAME-IN-FILE 50
      ID-IN-FILE 12
      ;; A shorter id or name counts only as the whole name of a file or folder: the 2 in "tree (2)" is nobody's.
      SHORTEST 3
      ;; Nor is the 101 of CS101.
      COURSE (re.compile r"(?i)(?<=[a-z]{2})(?<!id)(?<!student)\d{3,4}(?!\d)")
      ;; Alone, these words name nobody.
      COMMON #{"variant" "student" "tree"})


(defclass Student [NamedTuple]
  "`handles` are the ids and addresses that the roster gives, and `file` the name of the student's files."
  #^ str name
  #^ "list[str]" handles
  (setv #^ str file ""))


(defn #^ "list[str]" words [#^ str text]
  "The words and numbers of `text`, without case or accents."
  (re.findall r"[^\W\d_]+|\d+"
              (.join "" (gfor letter (normalize "NFKD" (.casefold text))
                              :if (not (or (combining letter) (in letter "'’"))) letter))))

(defn #^ str letters [#^ str text]
  (.join "" (words text)))

(defn #^ "list[Student]" numbered-students [#^ int count]
  (when (not (<= 1 count MOST-STUDENTS))
    (raise (DtreeError f"--variants must be a whole number from 1 to {MOST-STUDENTS :,}, not {count}")))
  (lfor number (range 1 (+ count 1))
        :setv digits (.zfill (str number) (len (str count)))
        (Student f"variant {digits}" [digits] f"variant-{digits}")))

(defn #^ "list[Student]" read-roster [#^ str path #^ "str | None" encoding]
  (setv source (source-name path)
        rows (roster-rows source (text-of path encoding))
        start (next (gfor place (range (min HEADER-ROWS (len rows))) :if (is-header rows place) (+ place 1)) 0)
        kinds (if start (list (map heading (get rows (- start 1) 1))) [])
        #^ "dict[int, Student]" found {})
  (when (and (not start) (is-other-header rows))
    (setv start 1))
  (for [[line cells] (cut rows start None)
        :setv student (student-in cells kinds)
        :if (not-in (letters student.name) NOBODY)]
    (when (not (and (<= 1 (len student.name) LONGEST-NAME) (not-in "Cc" (map category student.name))))
      (raise (DtreeError
               f"{source}, line {line}: expected a student's name or id, but got {(cut (.join ", " cells) 60) !r}")))
    (setv (get found line) student))
  (when (not (<= 1 (len found) MOST-STUDENTS))
    (raise (DtreeError f"{source}: a roster needs from 1 to {MOST-STUDENTS :,} students, but it has {(len found) :,}")))
  (check-distinct found source)
  (with-files (list (.values found))))

(defn #^ "list[Row]" roster-rows [#^ str source #^ str text]
  "The rows that are not blank or a comment. Name <address> is two cells.
  A list's rows need not be of one width, so the separator is the one that most lines have."
  (setv separator (max "\t;," :key (fn [mark] (sum (gfor line (.split text "\n") (in mark (.strip line)))))))
  (lfor row (rows-of source text separator (if (re.match r"sep=.\n" text) 2 1))
        :setv cells (lfor cell row.cells  part (re.split r"<(\S+@\S+)>$" cell)  :if (or part (not cell))
                          (.join " " (.split part)))
        :if (and (any (map words cells)) (not (.startswith (get cells 0) #("# " "```"))))
        (Row row.line cells)))

(defn #^ "str | None" heading [#^ str cell]
  (next (gfor [kind pattern] (.items HEADINGS) :if (re.fullmatch pattern (letters cell)) kind) None))

(defn #^ bool is-header [#^ "list[Row]" rows #^ int place]
  "Is this row the header? A word that other rows have too, such as a role, is no heading, and Sid is a name."
  (let [others (sfor [number [_ cells]] (enumerate rows) :if (!= number place)  cell cells  cell)
        cells (get rows place 1)]
    (or (> (len (set (filter None (map heading cells)))) 1)
        (any (gfor cell cells (and (heading cell) (not-in cell others) (!= cell "Sid")))))))

(defn #^ bool is-handle [#^ str cell]
  (bool (re.fullmatch r"\S*[\d@]\S*" cell)))

(defn #^ bool is-other-header [#^ "list[Row]" rows]
  "Is the first row a header in words that we do not know, since it alone has no id or address?"
  (let [marked (lfor [_ cells] rows (any (map is-handle cells)))]
    (and (> (len rows) 2) (not (get marked 0)) (all (cut marked 1 None)))))

(defn #^ Student student-in [#^ "list[str]" cells #^ "list[str | None]" kinds]
  "Under a header that names the students, the `kinds` of the columns say what the `cells` are. Otherwise their looks do."
  (defn #^ "list[str]" under [#^ str kind]
    (lfor [cell own] (zip cells kinds :strict False) :if (and cell (= own kind)) cell))
  (setv named (and (> (len kinds) 1) (any kinds))
        parts [#* (cut (under "first") 1) #* (cut (or (under "last") (under "name")) 1)]
        handles (if named [#* (under "id") #* (under "email")] (lfor cell cells :if (is-handle cell) cell))
        name (cond (not named) (.join ", " (gfor cell cells :if (and cell (not (is-handle cell))) cell))
                   (and (under "name") (or (not (under "first")) (under "last"))) (get (under "name") 0)
                   True (.join " " parts)))
  (Student (or name (next (iter handles) "")) (lfor handle handles (.removesuffix handle ".0"))))

(defn #^ None check-distinct [#^ "dict[int, Student]" students #^ str source]
  (setv #^ "dict[str, int]" lines {})
  (for [[line student] (.items students)
        :setv first (.setdefault lines (.casefold (str student)) line)
        :if (!= first line)]
    (raise (DtreeError
             f"{source}, lines {first} and {line}: {student.name !r} is there twice; add an id to tell them apart"))))


;;; Names for files

(defn #^ str file-name [#^ str text]
  "Letters, digits and hyphens, within what every system allows."
  (let [spaced (.join "" (gfor letter text
                               :if (and (not-in letter "'’") (.encode letter (sys.getfilesystemencoding) "ignore"))
                               (if (in (get (category letter) 0) "LMN") letter " ")))
        name (.strip (cut (.join "-" (.split spaced)) NAME-IN-FILE) "-")]
    (if (or (not name) (.fullmatch DEVICES name)) f"student-{name}" name)))

(defn #^ "list[Student]" with-files [#^ "list[Student]" students]
  "Namesakes get their ids as well, or else numbers. Some systems do not tell case or accents apart."
  (setv times (Counter (gfor student students (letters (file-name student.name))))
        #^ "dict[str, Student]" named {})
  (for [student students]
    (setv stem (file-name student.name)
          number 1)
    (when (and (> (get times (letters stem)) 1) student.handles)
      (+= stem f"-{(cut (file-name (get student.handles 0)) ID-IN-FILE)}"))
    (setv file (if (and (> (get times (letters stem)) 1) (not student.handles)) f"{stem}-1" stem))
    (while (in (letters file) named)
      (+= number 1)
      (setv file f"{stem}-{number}"))
    (setv (get named (letters file)) (._replace student :file file)))
  (list (.values named)))


;;; Whose a file is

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
  (for [[place student] (enumerate students)  text [student.name #* (words student.name)]  :if (not-in text COMMON)]
    (.add (get index (alone text)) place))
  index)

(defn #^ str alone [#^ str text]
  "The entry for a name as the roster has it, or one word of it, as the whole name of a file or folder."
  f"only {(.join " " (words text))}")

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
  "A name inside a longer one does not count, and an id settles which of two namesakes is meant.
  Of Wei Li and Li Wei, a file that is named exactly for one means that one."
  (setv parts (words text)
        spans (dfor [start first] (enumerate parts)  :if (not-in first (.findall COURSE text))
                    end (range (+ start 1) (+ (len parts) 1))
                    :setv some (cut parts start end)
                    :if (or (= some parts) (>= (len (.encode (.join "" some) :errors "replace")) SHORTEST))
                    :if (in (run-together some) index)
                    #(start end) (get index (run-together some)))
        found (lfor [[start end] some] (.items spans)
                    :if (not (any (gfor [low high] spans (and (<= low start end high) (!= #(low high) #(start end))))))
                    some))
  (setv exact (.get index (alone (re.sub r"_\d+_assignsubmission.*" "" text)) (set)))
  (or (& (agreed found) exact) (agreed found) exact))
