"The options that several subcommands share."

(import argparse [Action ArgumentParser BooleanOptionalAction Namespace]
        collections.abc [Callable]
        sys
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.engine.methods [CLASS-TIES IMPURITIES METHODS MISSING Options PRUNINGS]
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
  (add "--date-order" :choices ["dmy" "mdy" "ymd"] :help "how to read 01/02/24 (default: worked out)"))

(defn #^ (get dict #(str Any)) layout [#^ Namespace options]
  (picked options "encoding" "header" "separator" "decimal" "date_order"))

(defn #^ "Callable[..., Action]" file-argument [#^ ArgumentParser parser #^ str [otherwise ""]]
  "The data file, and what it may `otherwise` be. Gives the function that adds other inputs."
  (setv add (group parser "input"))
  (add "file" :metavar "FILE"
       :help f"CSV, TSV, Parquet, ARFF, C4.5's .names or .data, or s-expressions; - for standard input{otherwise}")
  add)

(defn #^ None data-arguments [#^ ArgumentParser parser]
  (setv add (group parser "columns"))
  (add "--target" :metavar "COLUMN" :help "the class or number to predict (default: the last column)")
  (add "--ignore" :action "append" :default [] :metavar "COLUMNS" :help "leave these out, as in a,b")
  (add "--nominal" :action "append" :default [] :metavar "COLUMNS" :help "their numbers or dates are codes: a,b or all")
  (add "--ordered" :action "append" :default [] :metavar "COLUMN=a,b,c" :help "its values have this order; may be repeated")
  (add "--keep" :action "append" :default [] :metavar "COLUMNS" :help "these are no ids")
  (add "--label" :metavar "COLUMN" :help "it names the examples")
  (add "--weight" :metavar "COLUMN" :help "it weighs the examples")
  (add "--count" :metavar "COLUMN" :help "each row stands for so many examples")
  (layout-arguments parser))

(defn #^ Dataset data-of [#^ Namespace options]
  (import dtree.readers.read [read])
  (read options.file #** (picked options "target" "ignore" "nominal" "ordered" "keep" "label" "weight" "count" "unknown")
        #** (layout options)))

(defn #^ (| Dataset None) examples-in [#^ (| str None) path #^ Dataset data #^ Namespace options]
  "A test or validation file, read as the training file was."
  (import dtree.readers.read [conform])
  (if (is path None)
    None
    (conform path data.attributes data.target :reading data.reading :weight options.weight :count options.count
             #** (layout options))))

(defn #^ None method-arguments [#^ ArgumentParser parser #^ (| str None) default]
  "With no `default` method, the option collects several."
  (setv add (. (.add-argument-group parser "learning") add-argument))
  (if default
    (add "--method" :choices (list METHODS) :default default :help f"(default: {default})")
    (add "--method" :choices (list METHODS) :action "append" :default [] :help "may be repeated (default: all)"))
  (add "--task" :choices ["classify" "regress"]
       :help "(default: auto and cart regress a numeric target that has fractions or over 20 values)")
  (add "--cost" :action "append" :metavar "CLASS=W" :help "missing that class costs W; may be repeated; or `balanced`")
  (add "--max-depth" :type int :metavar "N" :help "at most N tests on a path")
  (add "--max-leaves" :type int :metavar "N" :help "auto and cart: the best tree found with at most N leaves")
  (add "--min-weight" :type float :metavar "W"
       :help "the least weight of a node to split (default: 0); in c45 and auto, of two branches (default: 2 in c45)")
  (add "--min-leaf" :type float :metavar "W" :help "the least weight of each branch of a two-way test")
  (add "--min-gain" :type float :metavar "G" :help "a test must gain more than G (default: 0 in cart, otherwise any gain)")
  (add "--criterion" :choices IMPURITIES :help "(default: gini in cart, otherwise entropy)")
  (if default
    (add "--missing" :choices MISSING :help "what is done with unknown values (default: the method's own way)")
    (add "--missing" :choices [#* MISSING "all"] :action "append" :help "what is done with unknown values; may be repeated"))
  (add "--class-tie" :choices CLASS-TIES :help "which of tied classes a leaf takes (default: first)")
  (add "--empty-branches" :action "store_true" :help "a value that is absent at a node gets a leaf of the node's class")
  (setv add (. (.add-argument-group parser "pruning") add-argument))
  (add "--prune" :choices PRUNINGS :help "(default: pessimistic in c45, evidence in auto, otherwise none)")
  (add "--confidence" :type float :metavar "CF" :help "for pessimistic pruning: lower prunes more")
  (add "--significance" :type float :metavar "P" :help "for chi-squared pruning (default: 0.05)")
  (add "--alpha" :type float :metavar "A" :help "for cost-complexity pruning: a leaf's price (default: by cross-validation)")
  (add "--validation" :metavar "FILE" :help "examples for pre and reduced-error pruning"))

(defn #^ "dict[str, Any]" settings [#^ Namespace options #^ Dataset data]
  "The keywords that adjust a method."
  (| (picked options "task" #* Options._fields)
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
