"The formats of `Tree.export`. Each has a module, loaded when asked for, with a function `written`."

(import importlib [import-module]
        dtree.support.messages [DtreeError listed position]
        dtree.model.model [Model])

(setv PICTURE ["depth" "highlight"]
      ;; Each format's options.
      #^ "dict[str, list[str]]" FORMATS
      {"svg" PICTURE  "dot" PICTURE  "mermaid" PICTURE  "rules" []  "sql" ["table" "dialect"]  "python" []  "hy" []}
      MODULES {"svg" "pictures.svg"  "dot" "pictures.dot"  "mermaid" "pictures.mermaid"  "rules" "rules"
               "sql" "sql.query"  "python" "code.python"  "hy" "code.hylang"})


(defn #^ str exported [#^ Model tree #^ str format #^ object #** options]
  "`tree` as the text of a file. An option that is None is not given. A row to `highlight` is coded already."
  (position format (list FORMATS) "format")
  (setv given (dfor [name value] (.items options) :if (is-not value None) name value))
  (for [name given  :if (not-in name (get FORMATS format))]
    (setv takers (lfor [other known] (.items FORMATS) :if (in name known) other))
    (raise (DtreeError (+ f"format {format} has no option {name !r}" (if takers f"; it is for {(listed takers)}" "")))))
  (str (.written (import-module f"dtree.exports.{(get MODULES format)}") tree #** given)))
