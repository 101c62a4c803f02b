"The options that several subcommands share."

(import argparse [Action ArgumentParser BooleanOptionalAction Namespace]
        collections.abc [Callable]
        sys
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.methods.options [METHODS OPTION-NAMES OPTIONS]
        dtree.support.messages [DtreeError])


(defn #^ "Callable[..., Action]" group [#^ ArgumentParser parser #^ str heading]
  "The function that adds an argument under a new `heading` of the help."
  (. (.add-argument-group parser heading) add-argument))

(defn #^ None layout-arguments [#^ ArgumentParser parser]
  (setv add (group parser "how the file is written"))
  (add "--unknown" :action "append" :default [] :metavar "TEXT" :help "another mark for an unknown value")
  (add "--encoding" :metavar "NAME" :help "such as cp1252 or gbk (default: UTF-8, or what a byte-order mark says)")
  (add "--header" :action BooleanOptionalAction :help "whether the first row holds names (default: yes, except in .data)")
  (add "--separator" :metavar "CHARACTER" :help "what stands between columns (default: worked out)")
  (add "--decimal" :choices ["." ","] :metavar "MARK" :help "the decimal mark, . or , (default: worked out)")
  (add "--sheet" :metavar "NAME" :help "of a workbook (default: the first)")
  (add "--date-order" :choices ["dmy" "mdy" "ymd"] :help "how to read 01/02/24 (default: worked out)"))

(defn #^ (get dict #(str Any)) layout [#^ Namespace options]
  (picked options "encoding" "header" "separator" "decimal" "date_order" "sheet"))

(defn #^ "Callable[..., Action]" file-argument [#^ ArgumentParser parser #^ str [otherwise ""]]
  "The data file, and what it may `otherwise` be. Gives the function that adds other inputs."
  (setv add (group parser "input"))
  (add "file" :metavar "FILE"
       :help f"CSV, TSV, Excel, Parquet, Feather, ARFF, C4.5's .names or .data, or s-expressions; - for standard input{otherwise}")
  add)

(setv COLUMN-OPTIONS {"target" #("COLUMN" "the class or number to predict (default: the last column)")
                      "ignore" #("COLUMNS" "leave these out, as in a,b")
                      "nominal" #("COLUMNS" "their numbers or dates are codes: a,b or all")
                      "ordered" #("COLUMN=a,b,c" "its values have this order; may be repeated")
                      "keep" #("COLUMNS" "these are attributes, though they look like ids")
                      "label" #("COLUMN" "it names the examples")
                      "weight" #("COLUMN" "it weighs the examples")
                      "count" #("COLUMN" "each row stands for so many examples")})

(defn #^ None column-arguments [#^ "Callable[..., Action]" add #^ str #* names]
  (for [name names  :setv [metavar meaning] (get COLUMN-OPTIONS name)]
    (add f"--{name}" :metavar metavar :help meaning #** (if (= metavar "COLUMN") {} {"action" "append"  "default" []}))))

(defn #^ None data-arguments [#^ ArgumentParser parser]
  (column-arguments (group parser "columns") #* COLUMN-OPTIONS)
  (layout-arguments parser))

(defn #^ Dataset data-of [#^ Namespace options]
  (import dtree.readers.read [read])
  (read options.file #** (picked options #* COLUMN-OPTIONS "unknown") #** (layout options)))

(defn #^ (| Dataset None) examples-in [#^ (| str None) path #^ Dataset data #^ Namespace options]
  "A test or validation file, read as the training file was."
  (import dtree.readers.read [conform raw-table]
          dtree.readers.text [names-any])
  (when (is path None)
    (return None))
  (setv table (raw-table path data.attributes :weight (or options.weight options.count)
                         :unknown data.reading.unknown-marks #** (layout options))
        ;; Some methods test a first column that only names the rows, and others never ask for it.
        absent (lfor name (cut data.names (int data.first-names-rows)) :if (not (names-any table.names [name])) name))
  (conform table data.attributes data.target :reading data.reading :weight options.weight :count options.count
           :unused absent #** (layout options)))

(defn #^ None method-arguments [#^ ArgumentParser parser #^ (| str None) default]
  "With no `default` method, it and the way with unknown values may each be given several times."
  (setv groups (dfor name (dict.fromkeys (gfor option OPTIONS option.group))  name (.add-argument-group parser name)))
  (.add-argument (get groups "learning") "--method" :choices (list METHODS) :action (if default "store" "append")
                 :default (or default []) :help (if default f"(default: {default})" "may be repeated (default: all)"))
  (for [option OPTIONS]
    (setv #^ "dict[str, Any]" form
            (cond (= option.annotation "bool") {"action" "store_true"}
                  option.number {"type" (get option.number 0)  "metavar" option.metavar}
                  (not option.choices) {"action" (if (= option.name "cost") "append" "store")  "metavar" option.metavar}
                  (and (= option.name "missing") (not default)) {"choices" [#* (get option.choices 0) "all"]  "action" "append"}
                  True {"choices" (get option.choices 0)}))
    (.add-argument (get groups option.group) (+ "--" (.replace option.name "_" "-")) :help option.help #** form)))

(defn #^ "dict[str, Any]" settings [#^ Namespace options #^ Dataset data]
  "The keywords that adjust a method."
  (| (picked options #* OPTION-NAMES)
     {"cost" (costs options.cost)  "validation" (examples-in options.validation data options)}))

(defn #^ "str | dict[str, float] | None" costs [#^ "list[str] | None" given]
  (when (in given [None ["balanced"]])
    (return (if given "balanced" None)))
  (try
    (dfor text (or given [])  :setv [label amount] (.rsplit text "=" 1)  label (float amount))
    (except [ValueError]
      (raise (DtreeError f"--cost takes CLASS=NUMBER, or else balanced alone, not {(.join " " (or given [])) !r}")
             :from None))))

(defn #^ (get dict #(str Any)) picked [#^ Namespace options #^ str #* names]
  (dfor name names  name (getattr options name)))

(defn #^ None name-method [#^ str method]
  "For output that has no place to name its method."
  (print f"Method {method}." :file sys.stderr))
