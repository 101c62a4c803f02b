"dtree predict"

(import argparse [ArgumentParser Namespace]
        collections.abc [Iterable]
        functools [cache]
        itertools [chain]
        sys
        dtree.cli.options [layout layout-arguments name-method]
        dtree.data.dataset [Dataset as-list]
        dtree.engine.representations [predictions]
        dtree.model.model [Model]
        dtree.model.why [reasons]
        dtree.readers.read [raw-table]
        dtree.readers.table [Cells Table as-cells cell-list]
        dtree.support.spreadsheet [inert write-csv]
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
    (setv (get added "why") (gfor row (.rows data) (inert (.join "; " (map str (reasons tree data row)))))))
  (name-method tree.method)
  (let [columns (| (echoed table (set added)) added)]
    (write-csv sys.stdout (chain [(map inert columns)] (zip #* (.values columns) :strict True)))))

(defn #^ "dict[str, Iterable[str]]" predicted [#^ Model model #^ Dataset data]
  "The new columns."
  (setv found (as-list (predictions model data False -1)))
  (when model.regresses
    (return {"prediction" (map (cache (fn [number] f"{number :.15g}")) found)}))
  (let [classes (list (map inert model.classes))
        figure (cache (fn [chance] f"{chance :.6g}"))
        chances (as-list (predictions model data True -1))]
    {"prediction" (gfor label found (get classes (int label)))
     #** (dfor [place label] (enumerate model.classes)
               f"P({label})" (lfor row chances (figure (get row place))))}))

(defn #^ "dict[str, list[str]]" echoed [#^ Table table #^ "set[str]" taken]
  "The input's columns as text. One with the name of a new column is renamed."
  (dfor [name column] (zip ["label" #* table.names] [table.labels #* table.columns] :strict True)
        :if column
        :setv cells (as-cells column)
        (if (in name taken) f"{name} (input)" name)
        (cell-list (Cells (lfor cell cells.distinct (if (is cell None) "?" (inert cell))) cells.codes))))
