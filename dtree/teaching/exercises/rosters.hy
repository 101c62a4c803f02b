"A class's students, from a spreadsheet's CSV or a plain list, each with a name that is safe for a file."

(import collections [Counter]
        csv
        re
        sys
        typing [NamedTuple]
        unicodedata [category combining normalize]
        dtree.readers.text [source-name text-of]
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
      DEVICES (re.compile r"(?i)con|prn|aux|nul|(com|lpt)\d"))


(defclass Student [NamedTuple]
  "`handles` are the ids and addresses that the roster gives, and `file` the name of the student's files."
  #^ str name
  #^ "list[str]" handles
  (setv #^ str file ""))


(defn #^ "list[str]" words [#^ str text]
  "The words and numbers of `text`, without case or accents."
  (re.findall r"[^\W\d_]+|\d+"
              (.join "" (gfor letter (normalize "NFKD" (.casefold text)) :if (not (or (combining letter) (in letter "'’"))) letter))))

(defn #^ "list[Student]" numbered-students [#^ int count]
  (when (not (<= 1 count MOST-STUDENTS))
    (raise (DtreeError f"--variants must be a whole number from 1 to {MOST-STUDENTS :,}, not {count}")))
  (lfor number (range 1 (+ count 1))
        :setv digits (.zfill (str number) (len (str count)))
        (Student f"variant {digits}" [digits] f"variant-{digits}")))

(defn #^ "list[Student]" read-roster [#^ str path #^ "str | None" encoding]
  (setv source (source-name path)
        rows (rows-of (text-of path encoding) source)
        start (next (gfor place (range (min 5 (len rows))) :if (is-header rows place) (+ place 1)) 0)
        kinds (if start (list (map heading (get rows (- start 1) 1))) [])
        #^ "dict[int, Student]" found {})
  (when (and (not start) (is-other-header rows))
    (setv start 1))
  (for [[line cells] (cut rows start None)
        :setv student (student-in cells kinds)
        :if (not-in (.join "" (words student.name)) NOBODY)]
    (when (not (and (<= 1 (len student.name) LONGEST-NAME) (not-in "Cc" (map category student.name))))
      (raise (DtreeError f"{source}, line {line}: expected a student's name or id, but got {(cut (.join ", " cells) 60) !r}")))
    (setv (get found line) student))
  (when (not (<= 1 (len found) MOST-STUDENTS))
    (raise (DtreeError f"{source}: a roster needs from 1 to {MOST-STUDENTS :,} students, but it has {(len found) :,}")))
  (check-distinct found source)
  (with-files (list (.values found))))

(defn #^ "list[tuple[int, list[str]]]" rows-of [#^ str text #^ str source]
  "The number and the cells of each line that is not blank or a comment. Name <address> is two cells."
  (setv reader (csv.reader (.splitlines (re.sub r"\Asep=.\n" "\n" text) True) :skipinitialspace True
                           :delimiter (max "\t;," :key (fn [mark] (sum (gfor line (.split text "\n") (in mark (.strip line))))))))
  (try
    (lfor row reader
          :setv cells (lfor cell row  part (re.split r"<(\S+@\S+)>$" cell)  :if (or part (not cell))  (.join " " (.split part)))
          :if (and (any (map words cells)) (not (.startswith (get cells 0) #("# " "```"))))
          #(reader.line-num cells))
    (except [error csv.Error]
      (raise (DtreeError f"{source}, line {reader.line-num}: {error}") :from None))))

(defn #^ "str | None" heading [#^ str cell]
  (next (gfor [kind pattern] (.items HEADINGS) :if (re.fullmatch pattern (.join "" (words cell))) kind) None))

(defn #^ bool is-header [#^ "list[tuple[int, list[str]]]" rows #^ int place]
  "Is this row the header? A word that other rows have too, such as a role, is no heading, and Sid is a name."
  (let [others (sfor [number [_ cells]] (enumerate rows) :if (!= number place)  cell cells  cell)
        cells (get rows place 1)]
    (or (> (len (set (filter None (map heading cells)))) 1)
        (any (gfor cell cells (and (heading cell) (not-in cell others) (!= cell "Sid")))))))

(defn #^ bool is-handle [#^ str cell]
  (bool (re.fullmatch r"\S*[\d@]\S*" cell)))

(defn #^ bool is-other-header [#^ "list[tuple[int, list[str]]]" rows]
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
  (Student (or name (next (iter handles) "")) handles))

(defn #^ None check-distinct [#^ "dict[int, Student]" students #^ str source]
  (setv #^ "dict[str, int]" lines {})
  (for [[line student] (.items students)
        :setv first (.setdefault lines (.casefold (str student)) line)
        :if (!= first line)]
    (raise (DtreeError f"{source}, lines {first} and {line}: {student.name !r} is there twice; add an id to tell them apart"))))


(defn #^ str file-name [#^ str text]
  "Letters, digits and hyphens, within what every system allows."
  (let [spaced (.join "" (gfor letter text
                               :if (and (not-in letter "'’") (.encode letter (sys.getfilesystemencoding) "ignore"))
                               (if (in (get (category letter) 0) "LMN") letter " ")))
        name (.strip (cut (.join "-" (.split spaced)) 50) "-")]
    (if (or (not name) (.fullmatch DEVICES name)) f"student-{name}" name)))

(defn #^ "list[Student]" with-files [#^ "list[Student]" students]
  "Namesakes get their ids as well, or else numbers. Some systems do not tell case or accents apart."
  (defn #^ str gist [#^ str name]
    (.join "" (words name)))
  (setv times (Counter (gfor student students (gist (file-name student.name))))
        #^ "dict[str, Student]" named {})
  (for [student students]
    (setv stem (file-name student.name)
          number 1)
    (when (and (> (get times (gist stem)) 1) student.handles)
      (+= stem f"-{(cut (file-name (get student.handles 0)) 12)}"))
    (setv file (if (and (> (get times (gist stem)) 1) (not student.handles)) f"{stem}-1" stem))
    (while (in (gist file) named)
      (+= number 1)
      (setv file f"{stem}-{number}"))
    (setv (get named (gist file)) (._replace student :file file)))
  (list (.values named)))
