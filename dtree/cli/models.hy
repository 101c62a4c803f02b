"The commands that take a saved tree."

(import argparse [ArgumentParser Namespace]
        collections.abc [Iterable]
        functools [cache lru-cache]
        operator [itemgetter]
        sys
        dtree.api [load]
        dtree.cli.options [group layout layout-arguments name-method]
        dtree.data.dataset [Dataset as-list name-and-value]
        dtree.engine.representations [leaf-numbers predictions]
        dtree.exports.formats [FORMATS]
        dtree.model.model [Model]
        dtree.model.why [reason-texts]
        dtree.readers.read [raw-table]
        dtree.readers.table [Cells RawTable as-cells cell-list]
        dtree.support.messages [DtreeError position]
        dtree.support.spreadsheet [csv-cell csv-cells write-columns]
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
        added (predicted tree data))
  (when options.why
    (setv texts (reason-texts tree data (as-list (leaf-numbers tree data -1)))
          (get added "why") (map ((lru-cache KEPT-REASONS) csv-cell) texts)))
  (name-method tree.method)
  (write-columns sys.stdout (| (echoed table (set added)) added)))

(defn #^ "dict[str, Iterable[str]]" predicted [#^ Model model #^ Dataset data]
  "The new columns, as cells of CSV."
  (setv found (as-list (predictions model data False -1)))
  (when model.regresses
    (return {"prediction" (map (cache (. "{:.15g}" format)) found)}))
  (let [classes (list (map csv-cell model.classes))
        figure (cache (. "{:.6g}" format))
        chances (predictions model data True -1)]
    {"prediction" (map classes.__getitem__ (map int found))
     #** (dfor [place label] (enumerate model.classes)
               f"P({label})" (map figure (if (isinstance chances list)
                                           (map (itemgetter place) chances)
                                           (as-list (get chances.T place)))))}))

(defn #^ "dict[str, list[str]]" echoed [#^ RawTable table #^ "set[str]" taken]
  "The input's columns as cells of CSV. One with a name that is `taken` is renamed."
  (defn #^ str renamed [#^ str name]
    (while (in name taken)
      (setv name f"{name} (input)"))
    (.add taken name)
    name)
  (dfor [name column] (zip ["label" #* table.names] [table.labels #* table.columns] :strict True)
        :if column
        :setv cells (as-cells column)
        (renamed name)
        (cell-list (Cells (csv-cells (lfor cell cells.distinct (if (is cell None) "?" (str cell)))) cells.codes))))


;;; dtree export

(defn #^ None export-arguments [#^ ArgumentParser parser]
  (import dtree.exports.sql.columns [DIALECTS])
  (setv add (group parser "input"))
  (add "model" :metavar "MODEL" :help "from dtree learn --save")
  (setv add (group parser "output"))
  (add "--format" :choices (list FORMATS) :required True :help "the first three are pictures")
  (setv add (group parser "pictures"))
  (add "--depth" :metavar "N" :help "fold below N tests, or `all` to fold nothing (default: fold to fit a page)")
  (add "--highlight" :action "append" :metavar "COLUMN=VALUE"
       :help "show the path of the row with this cell; may be repeated, and other columns are unknown")
  (setv add (group parser "SQL"))
  (add "--table" :metavar "NAME" :help "the table to read (default: data)")
  (add "--dialect" :choices (list DIALECTS) :help "mysql is also for MariaDB (default: sqlite)"))

(defn #^ None run-export [#^ Namespace options]
  (setv tree (load options.model)
        text (.export tree options.format
                      :depth (if (.isdecimal (or options.depth "")) (int options.depth) options.depth)
                      :highlight (and options.highlight (dict (gfor cell options.highlight (named-cell tree cell))))
                      :table options.table
                      :dialect options.dialect))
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
