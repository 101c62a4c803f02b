"`exercise`: a table drawn to order, its question sheet, and a worked key; and a set of those for a class."

(import inspect [signature]
        io [StringIO]
        json
        os
        pathlib [Path]
        random [Random]
        re
        typing [Any NamedTuple]
        dtree.data.dataset [Dataset as-list]
        dtree.data.ids [names-rows]
        dtree.data.tdata [UNKNOWN]
        dtree.engine.method [Scoring]
        dtree.handout [Tdata]
        dtree.methods.jobs [dataset prepare]
        dtree.methods.options [given-options]
        dtree.model.nested [Form nested]
        dtree.model.sexp [sexp]
        dtree.readers.text [text-of]
        dtree.model.words [shown]
        dtree.support.document [Block Grid Heading Listing PAGES Report]
        dtree.support.files [write-csv]
        dtree.support.messages [DtreeError flag note position]
        dtree.teaching.exercises.drafts [Draft Examples examples-of]
        dtree.teaching.exercises.instructions [check-by-hand instructions places]
        dtree.teaching.exercises.requests [Keywords MOST-ROWS Request Theme check command-options]
        dtree.teaching.exercises.search [search variants]
        dtree.teaching.grading.gradebook [write-all]
        dtree.teaching.grading.rosters [Student]
        dtree.teaching.worked.explanation [explain])

(setv SUFFIXES {"text" "txt"  "markdown" "md"  "latex" "tex"  "html" "html"})


(defn #^ "Exercise" exercise
  [#^ int [seed 1]
   *
   #^ str [method "handout"] #^ int [rows 12] #^ int [attributes 4] #^ int [continuous 0] #^ int [unknowns 0]
   #^ "int | None" [depth None] #^ bool [unique False] #^ bool [tie False] #^ "str | None" [disagree None]
   #^ object [data None] #^ Any #** options]
  "An exercise of `rows` examples with `unknowns` unknown values, and `continuous` of its `attributes` numbers.
  Its tree has `depth` levels. It may be the `unique` right one, or one of several that `tie`,
  and the method `disagree` must give a wrong root. `options` are those of `learn` that shape a tree.
  The same arguments give the same exercise. With `data`, the table is that one.

      (print (exercise 7 :unknowns 2 :unique True))"
  (setv request (Request seed method rows attributes continuous unknowns depth unique tie disagree (given-options options)))
  (when (is-not data None)
    (return (Exercise (own-draft (dataset data) request) [])))
  (check request)
  (setv made (Exercise #* (search request (Random seed))))
  (when made.draft.blemishes
    (note f"No table was found without contradictory rows and tests of one branch. More {(flag "attributes")} may help."))
  (when made.loopholes
    (note (.caveat made)))
  made)

(defn #^ Draft own-draft [#^ Dataset data #^ Request request]
  (for [[name value] (.items (._asdict request))
        :if (and (not-in name ["method" "options"]) (!= value (. (signature exercise) parameters [name] default)))]
    (raise (DtreeError f"{(flag name)} is for a table that dtree draws, so it does not go with {(flag "data")}")))
  (when (> (len data) MOST-ROWS)
    (raise (DtreeError f"a sheet has at most {MOST-ROWS} rows, but this table has {(len data) :,}")))
  (when (< (len (set (as-list data.classes))) 2)
    (raise (DtreeError f"every row has the same {data.target.name}, so there is no tree to work out")))
  (setv [data method] (prepare data request.method #** request.options)
        table (examples-of data (getattr method.pruning "validation" None))
        options (| request.options {"validation" None
                                    "task" (if data.target.continuous "regress" (.get request.options "task"))}))
  (setv draft (Draft (._replace request :seed None :rows (len data) :attributes (len table.names)
                                :continuous (len table.continuous) :options (given-options options)
                                :unknowns (sum (gfor [_ row] table.tdata (.count row UNKNOWN))))
                     (Theme "" "" "" "" {} {}) table))
  (check-by-hand (len data) #* draft.job)
  draft)


(defclass Exercise [Report]
  "Shows itself as the question sheet. `data` is its data set, `tree` a right answer, and `key` the working.
  `options` are the keywords with which `grade` judges an answer."

  (defn #^ None __init__ [self #^ Draft draft #^ "list[str]" loopholes #^ "str | None" [student None]]
    (setv self.draft draft  self.request draft.request  self.loopholes loopholes  self.student student
          self.data (get draft.job 0)
          #^ Form self.tree (nested draft.model)
          #^ Keywords self.options (| {"method" draft.request.method} (.settings draft.request)
                                      (if draft.table.held {"validation" draft.table.held} {}))
          self.key (AnswerKey self)))

  (defn #^ str caveat [self]
    (+ f"A student who {(.join ", or " self.loopholes)} can still get full marks: no table was found that rules it out. "
       f"More {(flag "rows")}, {(flag "attributes")} or {(flag "unknowns")}, or fewer other demands, may help."))

  (defn #^ Heading heading [self #^ str title]
    (Heading (if self.student f"{title}, for {(shown self.student)}" title)))

  (defn #^ "list[list[str]]" cells [self #^ Tdata tdata]
    [[#* self.draft.table.names self.draft.table.target] #* (gfor [target row] tdata (list (map str [#* row target])))])

  (defn #^ Grid grid [self #^ Tdata tdata #^ int first]
    (let [[header #* rows] (.cells self tdata)]
      (Grid ["example" #* header] (lfor [number row] (enumerate rows first) [(str number) #* row]))))

  (defn #^ "list[Block]" blocks [self]
    (setv [draft request table] #(self.draft self.request self.draft.table)
          has-unknowns (bool request.unknowns))
    [(.heading self "Exercise: learn a decision tree")
     (lines (.lstrip (if request.regresses
                       f"{draft.theme.measuring-story} Predict the last column, {table.target}."
                       f"{draft.theme.story} The class is the last column, {table.target}."))
            (when has-unknowns "A ? marks an unknown value."))
     (.grid self table.tdata 1)
     #* (if table.held #("These examples are for validation only:" (.grid self table.held (+ request.rows 1))) #())
     "Learn a tree by these rules, and show the score of each attribute at each node:"
     (numbered (instructions #* draft.job has-unknowns))
     (lines (+ "After your working, write \"Final answer:\" and the tree as (attribute (value subtree) ...), "
               f"where a leaf is a {(if request.regresses "number" "class")}.")
            (when (and (. draft job [1] splitter groups) (< request.continuous request.attributes))
              "Write a group of values as (or a b).")
            (when request.continuous "Write the values of a cut as (<= 2.5) and (> 2.5).")
            (when (and has-unknowns (= (. draft job [1] unknowns scoring) Scoring.SIDE))
              (+ "Write a side that takes ? as (or a ?)"
                 (if request.continuous " or (or (> 2.5) ?), and one that takes every number as (known)." "."))))
     #* (if request.disagree
          ["Then learn a second tree by these rules:" (numbered (instructions #* draft.rival has-unknowns))
           "Where do the two trees part, and why?"]
          [])])

  (defn #^ str csv [self #^ "Tdata | None" [tdata None]]
    "The text of the data file."
    (let [file (StringIO)]
      (write-csv file (.cells self (or tdata self.draft.table.tdata)))
      (.getvalue file)))

  (defn #^ "dict[str, str]" texts [self #^ str format]
    "What is written, by the name of its file."
    (position format (list SUFFIXES) "format")
    {f"sheet.{(get SUFFIXES format)}" (+ (.render self format) "\n")
     "data.csv" (.csv self)
     #** (if self.draft.table.held {"validation.csv" (.csv self self.draft.table.held)} {})
     f"key.{(get SUFFIXES format)}" (+ (.render self.key format) "\n")})

  (defn #^ "list[Path]" write [self #^ "str | os.PathLike[str]" folder #^ str [format "text"] #^ bool [force False]]
    "Write the sheet, the data and the key in `folder`, and give their paths. Only `force` overwrites."
    (write-all (dfor [name text] (.items (.texts self format))  (Path folder name) text) force)))

(defn #^ str lines [#^ "str | None" #* texts]
  (.join "\n" (filter None texts)))

(defn #^ Block numbered [#^ "list[str]" rules]
  (let [texts (lfor [number rule] (enumerate rules 1) f"{number}. {rule}")]
    (fn [format] (if (in format PAGES) texts [(lines #* texts)]))))


(defclass AnswerKey [Report]

  (defn #^ None __init__ [self #^ Exercise exercise]
    (setv self.exercise exercise))

  (defn #^ Form rounded [self #^ Form tree]
    "`tree` with its means two places longer than the sheet asks for."
    (cond
      (isinstance tree list) [(get tree 0) #* (gfor [key subtree] (cut tree 1 None) [key (.rounded self subtree)])]
      (isinstance tree float) (round tree (+ 2 (places self.exercise.data)))
      True tree))

  (defn #^ "list[Block]" blocks [self]
    (setv asked self.exercise
          [draft rival] #(asked.draft asked.request.disagree)
          ;; Read from the data file, these might be taken for numbers, dates or times.
          codes (lfor column [#* asked.data.attributes asked.data.target]
                      :if (and column.known (all (gfor value column.known (re.search r"\d" (str value)))))
                      column.name)
          first (get asked.data.names 0))
    [(.heading asked "Answer key")
     (Listing (sexp (.rounded self asked.tree)))
     (if (.is-unique draft)
       "This is the only right tree."
       "Other trees may be right too, where the working shows a tie. dtree grade accepts them all.")
     (when asked.loopholes (.caveat asked))
     (if asked.student
       "Grade the whole class with: dtree grade FOLDER SUBMISSIONS"
       (lines (when (is-not asked.request.seed None) f"Made by: {(.command asked.request)}")
              (+ "Grade with: dtree grade data.csv FOLDER "
                 (command-options (| asked.options (if codes {"nominal" (.join "," codes)} {})
                                     (if (names-rows asked.data first) {"keep" first} {})
                                     (if draft.table.held {"validation" "validation.csv"} {}))))))
     #* (.blocks (explain asked.data :all True #** asked.options))
     #* (if rival
          [(Heading f"The tree of method {rival}")
           (Listing (sexp (.rounded self (.rival-tree draft))))
           f"The two part at the root. {(. (.rival-grade draft) problem)}"
           #* (.blocks (explain asked.data :method rival :all True))]
          [])]))


;;; A class set: `sheets` to hand out, and `keys` with the record by which the class is graded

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
