"dtree predict"

(import argparse [ArgumentParser Namespace]
        collections.abc [Iterable]
        functools [cache lru-cache]
        operator [itemgetter]
        sys
        dtree.cli.options [layout layout-arguments name-method]
        dtree.data.dataset [Dataset as-list]
        dtree.engine.representations [leaf-numbers predictions]
        dtree.model.model [Model]
        dtree.model.why [reason-texts]
        dtree.readers.read [raw-table]
        dtree.readers.table [Cells Table as-cells cell-list]
        dtree.support.spreadsheet [csv-cell csv-cells write-columns]
        dtree.api [load])


(defn #^ None arguments [#^ ArgumentParser parser]
  (setv add parser.add-argument)
  (add "model" :metavar "MODEL" :help "from dtree learn --save")
  (add "file" :metavar "FILE" :help "rows to predict, with columns matched by name; - for standard input")
  (add "--why" :action "store_true" :help "add each row's paths through the tree, and the evidence at their ends")
  (layout-arguments parser))

(defn #^ None run [#^ Namespace options]
  "Write the file's own columns, then the prediction and each class's probability."
  (setv tree (load options.model)
        table (raw-table options.file tree.attributes #** (layout options))
        data (.conform tree table options.unknown #** (layout options))
        added (predicted tree data))
  (when options.why
    (setv texts (reason-texts tree data (as-list (leaf-numbers tree data -1)))
          (get added "why") (map ((lru-cache 10,000) csv-cell) texts)))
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

(defn #^ "dict[str, list[str]]" echoed [#^ Table table #^ "set[str]" taken]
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
