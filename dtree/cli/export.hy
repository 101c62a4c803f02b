"dtree export"

(import argparse [ArgumentParser Namespace]
        dtree.cli.options [name-method]
        dtree.data.dataset [name-and-value]
        dtree.exports.formats [FORMATS]
        dtree.exports.sql.dialects [DIALECTS]
        dtree.support.messages [DtreeError position]
        dtree.api [load]
        dtree.tree [Tree])


(defn #^ None arguments [#^ ArgumentParser parser]
  (setv add parser.add-argument)
  (add "model" :metavar "MODEL" :help "from dtree learn --save")
  (add "--format" :choices (list FORMATS) :required True :help "the first three are pictures")
  (add "--depth" :metavar "N"
       :help "pictures: fold below N tests, or `all` to fold nothing (default: fold to fit a page)")
  (add "--highlight" :action "append" :metavar "COLUMN=VALUE"
       :help "pictures: show the path of the row with this cell; may be repeated, and other columns are unknown")
  (add "--table" :metavar "NAME" :help "sql: the table to read (default: data)")
  (add "--dialect" :choices (list DIALECTS) :help "sql: the database; mysql is also for MariaDB (default: sqlite)"))

(defn #^ None run [#^ Namespace options]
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
