"The formats of `Tree.export`. Each has a function, whose module is loaded when asked for."

(import pkgutil [resolve-name]
        dtree.support.messages [DtreeError listed position]
        dtree.model.model [Model])

(setv PICTURE ["depth" "highlight" "title"]
      ;; Each format's options.
      #^ "dict[str, list[str]]" FORMATS
      {"svg" PICTURE  "dot" PICTURE  "mermaid" PICTURE  "rules" []  "sql" ["table" "dialect" "plain"]  "python" []  "hy" []}
      WRITERS {"svg" "pictures.svg:written"  "dot" "pictures.graphs:dot"  "mermaid" "pictures.graphs:mermaid"
               "rules" "rules:rules_text"  "sql" "query:sql"
               "python" "code.source:python_module"  "hy" "code.source:hy_module"})


(defn #^ str exported [#^ Model tree #^ str format #^ object #** options]
  "`tree` as the text of a file. An option that is None is not given. A row to `highlight` is coded already."
  (position format (list FORMATS) "format")
  (setv given (dfor [name value] (.items options) :if (is-not value None) name value))
  (for [name given  :if (not-in name (get FORMATS format))]
    (setv takers (lfor [other known] (.items FORMATS) :if (in name known) other))
    (raise (DtreeError (+ f"format {format} has no option {name !r}" (if takers f"; it is for {(listed takers)}" "")))))
  (str ((resolve-name f"dtree.exports.{(get WRITERS format)}") tree #** given)))
