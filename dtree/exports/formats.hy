"The formats of `Tree.export`. Each has a module, loaded when asked for, with a function `written`."

(import importlib [import-module]
        typing [Any]
        dtree.support.messages [DtreeError listed position]
        dtree.model.model [Model])

(setv PICTURE ["depth" "highlight"]
      ;; Each format's options.
      #^ (get dict #(str (get list str))) FORMATS
      {"svg" PICTURE  "dot" PICTURE  "mermaid" PICTURE  "rules" []  "sql" ["table"]  "python" []  "hy" []})


(defn #^ str exported [#^ Model tree #^ str format #^ Any #** options]
  "`tree` as the text of a file. An option that is None is not given.

      (exported tree \"svg\" :depth 2 :highlight {\"color\" \"red\"})"
  (position format (list FORMATS) "format")
  (setv given (dfor [name value] (.items options) :if (is-not value None) name value))
  (for [name given  :if (not-in name (get FORMATS format))]
    (setv takers (lfor [other known] (.items FORMATS) :if (in name known) other))
    (raise (DtreeError (+ f"format {format} has no option {name !r}" (if takers f"; it is for {(listed takers)}" "")))))
  (str (.written (import-module f"dtree.exports.{(if (= format "hy") "hylang" format)}") tree #** given)))
