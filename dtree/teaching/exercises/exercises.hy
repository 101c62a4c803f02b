"`exercise`: a table drawn to order, its question sheet, and a worked key."

(import dataclasses [replace]
        io [StringIO]
        os
        pathlib [Path]
        random [Random]
        typing [Any]
        dtree.teaching.grading.forks [has-one-tree leaves-ties-open]
        dtree.teaching.grading.grading [Grade Grader]
        dtree.teaching.exercises.requests [Request check]
        dtree.teaching.grading.submissions [as-answer]
        dtree.teaching.exercises.themes [THEMES Theme draw-attributes draw-tdata pick]
        dtree.data.dataset [Dataset]
        dtree.data.tdata [Tdata UNKNOWN from-tdata]
        dtree.support.files [write-whole]
        dtree.learner.fit [fit]
        dtree.learner.methods [METHODS configure]
        dtree.support.messages [DtreeError position]
        dtree.model.model [Model]
        dtree.model.nested [nested]
        dtree.model.sexp [sexp]
        dtree.support.spreadsheet [write-csv]
        dtree.support.document [Block Grid Heading Listing Report]
        dtree.teaching.worked.explanation [explain])

(setv ;; The search ends after this much work, counted in cells times levels. A clock would not repeat.
      MOST-WORK 500,000
      TABLE-WORK 100
      SUFFIXES {"text" "txt"  "markdown" "md"  "latex" "tex"})


(defn #^ "Exercise" exercise
  [#^ int [seed 1]
   *
   #^ str [method "handout"] #^ int [rows 12] #^ int [attributes 4] #^ int [continuous 0] #^ int [unknowns 0]
   #^ (| int None) [depth None] #^ bool [unique False] #^ bool [tie False] #^ (| str None) [disagree None]]
  "An exercise of `rows` examples with `unknowns` unknown values, and `continuous` of its `attributes` numbers.
  Its tree has `depth` levels. It may be the `unique` right one, or one of several that `tie`,
  and the method `disagree` must give a wrong root. The same arguments give the same exercise.

      (print (exercise 7 :unknowns 2 :unique True))"
  (setv request (Request seed method rows attributes continuous unknowns depth unique tie disagree))
  (check request)
  (setv chance (Random seed)
        theme (pick chance THEMES)
        work 0.0
        tries 0)
  (while (< work MOST-WORK)
    (setv domains (draw-attributes chance theme (- attributes continuous) continuous)
          tdata (draw-tdata chance (list (.values domains)) rows unknowns (or depth (pick chance [2 3])))
          drawn (Exercise request theme (list domains) tdata))
    (when (.is-as-asked drawn)
      (return drawn))
    (+= work TABLE-WORK (* rows (+ attributes (* 3 continuous)) (+ 1 drawn.model.depth) (+ 1 (/ unknowns rows))))
    (+= tries 1))
  (raise (DtreeError (+ f"none of {tries :,} tables of {rows} rows had {(wishes request)}; "
                        "drop one of those, change the size, or try another --seed"))))

(defn #^ str wishes [#^ Request request]
  (.join " and " (gfor [wished text] [#(True f"a tree of depth {(or request.depth "2 or more")}")
                                      #(request.unique "one right answer")
                                      #(request.tie "several right answers")
                                      #(request.disagree f"another root by method {request.disagree}")]
                       :if wished
                       text)))


(defclass Exercise [Report]
  "Shows itself as the question sheet. `data` is its data set, `tree` a right answer, and `key` the working."

  (defn #^ None __init__ [self #^ Request request #^ Theme theme #^ (get list str) names #^ Tdata tdata]
    (setv data (from-tdata tdata names (lfor name names :if (in name theme.continuous) name))
          self.request request
          self.story theme.story
          self.table [[#* names theme.target] #* (gfor [label row] tdata [#* (map str row) label])]
          #^ Dataset self.data (replace data :target (._replace data.target :name theme.target))
          self.method (configure request.method)
          #^ Model self.model (. (fit self.data self.method) model)
          self.tree (nested self.model)
          self.key (Key self)))

  (defn #^ bool is-as-asked [self]
    (let [request self.request]
      (and (if request.depth (= self.model.depth request.depth) (>= self.model.depth (min 2 request.attributes)))
           (all (gfor [_ #* cells] (zip #* self.table :strict True) (> (len (- (set cells) #{UNKNOWN})) 1)))
           (or (not (or request.unique request.tie)) (= (bool request.unique) (.is-unique self)))
           (or (not request.disagree) (.parts-at-root self)))))

  (defn #^ bool is-unique [self]
    (has-one-tree (. (Grader self.data self.method) root)))

  (defn #^ Any rival-tree [self]
    (nested (. (fit self.data (configure (str self.request.disagree))) model)))

  (defn #^ bool parts-at-root [self]
    "Lower down, methods often differ in ways that teach nothing, such as a test with one branch."
    (and (isinstance (.rival-tree self) list) (= (. (.rival-grade self) node) [])))

  (defn #^ Grade rival-grade [self]
    (.grade (Grader self.data self.method) (as-answer (.rival-tree self))))

  (defn #^ (get list Block) blocks [self]
    (setv [header #* rows] self.table
          request self.request)
    [(Heading "Exercise: learn a decision tree")
     (.join "\n" [f"{self.story} The class is the last column, {self.data.target.name}."
                  #* (if request.unknowns ["A ? marks an unknown value."] [])
                  #* (if request.continuous
                       ["Numbers are continuous: cut them in two, and again further down if need be."]
                       [])])
     (Grid ["example" #* header] (lfor [number row] (enumerate rows 1) [(str number) #* row]))
     (.join "\n" [f"Learn a tree by {(described request.method)}"
                  "Show the score of each attribute at each node."
                  #* (if (leaves-ties-open self.method)
                       ["Do not prune, and go on even where the best gain is 0. Break ties as you like."]
                       [f"Then prune it as method {request.method} does."])
                  "Hand in the tree as (attribute (value subtree) ...), where a leaf is a class."
                  #* (if request.continuous ["Write the values of a cut as (<= 2.5) and (> 2.5)."] [])])
     #* (if request.disagree
          [f"Then learn one by {(described request.disagree)}\nWhere do the two part, and why?"]
          [])])

  (defn #^ str csv [self]
    "The text of the data file."
    (let [file (StringIO)]
      (write-csv file self.table)
      (.getvalue file)))

  (defn #^ (get list Path) write
    [self #^ (| str (get os.PathLike str)) folder #^ str [format "text"] #^ bool [force False]]
    "Write the sheet, the data and the key in `folder`, and give their paths. Only `force` overwrites."
    (position format (list SUFFIXES) "format")
    (setv texts {(Path folder f"sheet.{(get SUFFIXES format)}") (+ (.render self format) "\n")
                 (Path folder "data.csv") (.csv self)
                 (Path folder f"key.{(get SUFFIXES format)}") (+ (.render self.key format) "\n")})
    (for [path texts  :if (and (os.path.lexists path) (not force))]
      (raise (DtreeError f"{path} exists; choose another folder, or give --force to write over it")))
    (try
      (os.makedirs folder :exist-ok True)
      (except [error OSError]
        (raise (DtreeError f"{folder}: cannot make this folder: {error.strerror}") :from None)))
    (for [[path text] (.items texts)]
      (write-whole path text))
    (list texts)))

(defn #^ str described [#^ str method]
  f"method {method}: {(get METHODS method 1)}.")


(defclass Key [Report]

  (defn #^ None __init__ [self #^ Exercise exercise]
    (setv self.exercise exercise))

  (defn #^ (get list Block) blocks [self]
    (setv asked self.exercise
          rival asked.request.disagree)
    [(Heading "Answer key")
     (Listing (sexp asked.tree))
     (if (.is-unique asked)
       "This is the only right tree."
       "Other trees are right too, where the working shows a tie. dtree grade accepts them all.")
     (.join "\n" [f"Made by: {(.command asked.request)}"
                  f"Grade with: dtree grade data.csv FOLDER --method {asked.request.method}"])
     #* (.blocks (explain asked.data :method asked.request.method :all True))
     #* (if rival (.rival-blocks self rival) [])])

  (defn #^ (get list Block) rival-blocks [self #^ str rival]
    (setv graded (.rival-grade self.exercise))
    [(Heading f"The tree of method {rival}")
     (Listing (sexp (.rival-tree self.exercise)))
     f"The two part at the root. {graded.problem}"
     #* (.blocks (explain self.exercise.data :method rival :all True))]))
