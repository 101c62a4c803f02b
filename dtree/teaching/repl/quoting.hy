"`hy.eval` and its kin for the handout's dialect, where a quote gives data. They are required under the prefix hy."

(defmacro eval [form #* others]
  `((getattr hy "eval") (hy.I.dtree/teaching/repl/symbols.as-code ~form) ~@others))

(defmacro as-model [form]
  `((getattr hy "as_model") (hy.I.dtree/teaching/repl/symbols.as-code ~form)))
