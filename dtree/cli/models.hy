"The commands that take a saved tree."

(import argparse [ArgumentParser Namespace]
        collections.abc [Iterable Iterator]
        functools [lru-cache]
        sys
        dtree.api [load]
        dtree.cli.options [group layout layout-arguments name-method]
        dtree.data.arithmetic [transposed]
        dtree.data.dataset [Column Dataset as-list name-and-value]
        dtree.engine.paths [gathered]
        dtree.engine.representations [leaf-numbers predictions]
        dtree.exports.formats [FORMATS]
        dtree.model.model [Model]
        dtree.model.why [reason-texts]
        dtree.readers.read [raw-table]
        dtree.readers.table [Cells Numbers Raw as-cells cell-list]
        dtree.support.files [cell-texts csv-cell write-parts]
        dtree.support.messages [DtreeError position]
        dtree.tree [Tree])

;; Rows that reach the same leaf have the same reason, and so many are quoted only once.
(setv KEPT-REASONS 10,000)


;;; dtree predict

(defn #^ None predict-arguments [#^ ArgumentParser parser]
  (setv add (group parser "input"))
  (add "model" :metavar "MODEL" :help "from dtree learn --save")
  (add "file" :metavar "FILE" :help "rows to predict, with columns matched by name; - for standard input")
  (setv add (group parser "output"))
  (add "--why" :action "store_true" :help "add each row's paths through the tree, and the evidence at their ends")
  (layout-arguments parser))

(defn #^ None run-predict [#^ Namespace options]
  "Write the file's own columns, then the prediction and each class's probability."
  (setv tree (load options.model)
        table (raw-table options.file tree.attributes #** (layout options))
        data (.conform tree table options.unknown #** (layout options))
        numbers (leaf-numbers tree data -1)
        added ["prediction" #* (gfor label tree.target.known f"P({label})") #* (if options.why ["why"] [])]
        fields [#* (if table.labels [(._replace table.labels :name "label")] []) #* table.fields]
        lines (and table.lines (table.lines))
        parts [#* (if lines [lines] (echoed (lfor field fields field.column) table.size))
               (predicted tree data numbers)])
  (when options.why
    (.append parts (map ((lru-cache KEPT-REASONS) csv-cell) (reason-texts tree data (as-list numbers)))))
  (name-method tree.method)
  (write-parts sys.stdout [#* (renamed (lfor field fields field.name) (set added)) #* added] parts))

(defn #^ "Iterable[str]" predicted [#^ Model model #^ Dataset data #^ Column numbers]
  "Each row's new cells. Rows that end at one node, by its number, get the same, so only one of them is asked."
  (setv [rows groups] (gathered numbers)
        some (.take data rows)
        found (as-list (predictions model some False -1))
        classes (list (map csv-cell model.target.known))
        figures (* ",%.6g" (len classes))
        texts (if model.regresses
                (lfor number found f"{number :.15g}")
                (list (map (. f"%s{figures}" __mod__)
                           (zip (gfor code found (get classes (int code)))
                                #* (map as-list (transposed (predictions model some True -1))) :strict True)))))
  (map texts.__getitem__ (as-list groups)))

(defn #^ "list[Iterable[str]]" echoed [#^ "list[Raw]" columns #^ int size]
  (when (any (gfor column columns (and (isinstance column Numbers) column.arrow)))
    (import dtree.cli.echo [arrow-lines])
    (return [(arrow-lines columns size)]))
  (lfor [distinct codes] (map as-cells columns) (cell-list (Cells (cell-texts distinct) codes))))

(defn #^ "Iterator[str]" renamed [#^ "list[str]" names #^ "set[str]" taken]
  "The input's `names`, made to differ from those that are `taken`."
  (for [name names]
    (while (in name taken)
      (setv name f"{name} (input)"))
    (.add taken name)
    (yield name)))


;;; dtree export

(defn #^ None export-arguments [#^ ArgumentParser parser]
  (import dtree.exports.dialects [DIALECTS])
  (setv add (group parser "input"))
  (add "model" :metavar "MODEL" :help "from dtree learn --save")
  (setv add (group parser "output"))
  (add "--format" :choices (list FORMATS) :required True :help "the first three are pictures")
  (setv add (group parser "pictures"))
  (add "--depth" :metavar "N" :help "fold below N tests, or `all` to fold nothing (default: fold to fit a page)")
  (add "--highlight" :action "append" :metavar "COLUMN=VALUE"
       :help "show the path of the row with this cell; may be repeated, and other columns are unknown")
  (add "--title" :metavar "TEXT" :help "a heading above the picture")
  (setv add (group parser "SQL"))
  (add "--table" :metavar "NAME" :help "the table to read (default: data)")
  (add "--dialect" :choices (list DIALECTS) :help "mysql is also for MariaDB (default: sqlite)")
  (add "--plain" :action "store_true" :default None
       :help "a bare CASE on the tested columns, which gives NULL where a row would have to be shared"))

(defn #^ None run-export [#^ Namespace options]
  (setv tree (load options.model)
        text (.export tree options.format
                      :depth (if (.isdecimal (or options.depth "")) (int options.depth) options.depth)
                      :title options.title
                      :highlight (and options.highlight (dict (gfor cell options.highlight (named-cell tree cell))))
                      :table options.table
                      :dialect options.dialect
                      :plain options.plain))
  (when (!= options.format "rules")
    (name-method tree.method))
  (print text :end ""))

(defn #^ "tuple[str, str]" named-cell [#^ Tree tree #^ str text]
  (when (not-in "=" text)
    (raise (DtreeError f"--highlight {text}: expected COLUMN=VALUE")))
  (setv names (lfor attribute tree.attributes attribute.name)
        [name value] (name-and-value text names))
  (position name names "column")
  #(name value))
