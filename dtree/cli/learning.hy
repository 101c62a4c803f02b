"The commands that learn from a data file. Each imports what it needs as it runs, so that the others start quickly."

(import argparse [Action ArgumentParser Namespace]
        collections.abc [Callable Sequence]
        os
        re
        sys
        typing [Any TYPE-CHECKING]
        dtree.cli.options [data-arguments data-of examples-in file-argument group layout method-arguments name-method
                           picked settings]
        dtree.data.dataset [Dataset]
        dtree.methods.options [OPTION-NAMES]
        dtree.readers.read [files-of]
        dtree.support.files [check-output]
        dtree.support.messages [DtreeError note])
(when TYPE-CHECKING
  (import dtree.evaluation.report [Evaluation]
          dtree.tree [Tree]))

(setv DOCUMENTS ["text" "markdown" "latex" "html"]
      ;; So many bytes tell a saved model from a table.
      MODEL-START 200)


(defn #^ "Callable[..., Action]" usual-arguments
  [#^ ArgumentParser parser #^ "str | None" method #^ "Sequence[str]" formats #^ str [formats-help ""]]
  "What follows the input in every command here. Gives the function that adds other options of output."
  (setv add (group parser "output"))
  (add "--format" :choices formats :default "text" :help f"{formats-help}(default: text)")
  (method-arguments parser method)
  (data-arguments parser)
  add)


;;; dtree learn

(defn #^ None learn-arguments [#^ ArgumentParser parser]
  (file-argument parser)
  (setv add (usual-arguments parser "auto" ["text" "counts" "sexp" "json" "j48" "assignment"]
                             (+ "counts has every node's class counts, sexp and json are nested lists, j48 is Weka's text, "
                                "and assignment has gains, ratios and labels ")))
  (add "--importance" :action "store_true" :help "list the columns that mattered, below the tree")
  (add "--save" :metavar "MODEL" :help "write the tree to this file, for predict and export"))

(defn #^ None run-learn [#^ Namespace options]
  (import dtree.api [learn]
          dtree.model.outline [importance-text])
  (when options.save
    (check-output "--save" options.save
                  (gfor path [options.file options.validation]  :if path  file (files-of path)  file)))
  (setv data (data-of options)
        rules (settings options data)
        tree (learn data :method options.method :n-jobs -1 #** rules)
        text (written tree options.format data rules))
  (when options.save
    (.save tree options.save))
  (when (!= options.format "text")
    (name-method tree.method))
  (print text)
  (when options.importance
    ;; Programs read the other formats, so there the list is a note.
    (if (in options.format ["text" "counts"]) (print f"\n{(importance-text tree)}") (note (importance-text tree)))))

(defn #^ str written [#^ "Tree" tree #^ str format #^ Dataset data #^ "dict[str, Any]" rules]
  (import dtree.methods.jobs [prepare]
          dtree.model.outline [counts j48 text]
          dtree.model.sexp [json-text sexp])
  (match format
    "sexp" (sexp (.to-list tree))
    "json" (json-text (.to-list tree))
    "counts" (counts tree)
    "j48" (j48 tree)
    "assignment" (do (import dtree.teaching.labelled [labelled-tree])
                     (sexp (labelled-tree tree #* (prepare data tree.method :quiet True #** rules))))
    _ (text tree :folds (.isatty sys.stdout))))


;;; dtree explain

(defn #^ None explain-arguments [#^ ArgumentParser parser]
  (file-argument parser)
  (setv add (usual-arguments parser "handout" [#* DOCUMENTS "json"]))
  (add "--at" :action "append" :default [] :metavar "STEP"
       :help "go down a branch, such as color=red, 'color in {red, blue}' or 'weight<=2.5'; may be repeated")
  (add "--all" :action "store_true" :help "every node from there down, and then the tree")
  (add "--digits" :type int :default 4 :metavar "N" :help "decimal places (default: 4)")
  (add "--exact" :action "store_true" :help "weights as exact fractions"))

(defn #^ None run-explain [#^ Namespace options]
  (import dtree.teaching.worked.explanation [explain])
  (setv data (data-of options)
        explanation (explain data :n-jobs -1 #** (picked options "method" "at" "all" "digits" "exact")
                             #** (settings options data)))
  (when (= options.format "json")
    (name-method options.method))
  (print (.render explanation options.format)))


;;; dtree compare

(defn #^ None compare-arguments [#^ ArgumentParser parser]
  (file-argument parser)
  (setv add (usual-arguments parser None DOCUMENTS))
  (add "--digits" :type int :choices (range 16) :default 4 :metavar "N" :help "decimal places (default: 4)"))

(defn #^ None run-compare [#^ Namespace options]
  (import dtree.teaching.worked.comparison [compare])
  (let [data (data-of options)]
    (print (.render (compare data :n-jobs -1 :methods options.method :digits options.digits #** (settings options data))
                    options.format))))


;;; dtree evaluate

(defn #^ "Callable[..., Action]" fold-arguments [#^ ArgumentParser parser]
  "Gives the function that adds other ways of scoring."
  (setv add (group parser "scoring"))
  (add "--folds" :type int :metavar "N" :help "of stratified cross-validation (default: 10)")
  (add "--seed" :type int :default 0 :metavar "N" :help "for the folds (default: 0)")
  (add "--group" :metavar "COLUMN" :help "a group's rows stay in one fold (default: an id that rows share)")
  (add "--time" :metavar "COLUMN" :help "each fold is scored by a tree of earlier rows")
  add)

(defn #^ None evaluate-arguments [#^ ArgumentParser parser]
  (import dtree.evaluation.report [FORMATS])
  (file-argument parser "; or a saved model, to score on --test")
  ((fold-arguments parser) "--test" :metavar "FILE" :help "score on these examples instead")
  (setv add (usual-arguments parser "auto" FORMATS "svg is a picture of the scores by leaves "))
  (add "--by-leaves" :action "store_true" :help "add the scores that some values of --max-leaves give")
  (.set-defaults parser :method None))

(defn #^ None run-evaluate [#^ Namespace options]
  (print (.render ((if (is-model options.file) model-scores method-scores) options) options.format)))

(defn #^ bool is-model [#^ str path]
  "Whether the file starts as a JSON object does, which no table may."
  (when (not (os.path.isfile path))
    (return False))
  (with [file (open path "rb")]
    (setv start (.read file MODEL-START)))
  (bool (re.match r"\W*\{\s*\"" (.replace (.decode start "ascii" "ignore") "\0" ""))))

(defn #^ "Evaluation" method-scores [#^ Namespace options]
  (import dtree.evaluation.evaluate [evaluate]
          dtree.methods.jobs [prepare])
  (setv data (data-of options)
        method (or options.method "auto"))
  ;; The test file is read by the target's final type, so that a stray cell is blamed on its own line.
  (when options.test
    (setv [data _] (prepare data method :task options.task)))
  (evaluate data :method method :test (examples-in options.test data options) :n-jobs -1
            :by-leaves (or options.by-leaves (= options.format "svg"))
            #** (picked options "folds" "seed" "group" "time") #** (settings options data)))

(defn #^ "Evaluation" model-scores [#^ Namespace options]
  (import dtree.api [load]
          dtree.evaluation.evaluate [evaluate refuse-learning]
          dtree.tree [conformed])
  (setv tree (load options.file))
  (refuse-learning #** (picked options "method" "folds" "group" "time" "by_leaves" #* OPTION-NAMES)
                   #** (dfor name ["ignore" "nominal" "ordered" "keep"] name (or (getattr options name) None)))
  (when (= options.format "svg")
    (raise (DtreeError "--format svg draws score against leaves, for training data; dtree export draws a saved tree")))
  (when (not-in options.target [None tree.target.name])
    (raise (DtreeError f"{options.file} predicts {tree.target.name !r}, not {options.target !r}")))
  (evaluate tree :n-jobs -1
            :test (and options.test
                       (conformed tree options.test (layout options) :target tree.target
                                  #** (picked options "weight" "count" "unknown")))))


;;; dtree unknowns

(defn #^ None unknowns-arguments [#^ ArgumentParser parser]
  (file-argument parser)
  (fold-arguments parser)
  (usual-arguments parser "auto" [#* DOCUMENTS "json"] "html has a picture "))

(defn #^ None run-unknowns [#^ Namespace options]
  (import dtree.evaluation.unknowns [unknowns])
  (let [data (data-of options)]
    (print (.render (unknowns data :n-jobs -1 #** (picked options "method" "folds" "seed" "group" "time")
                              #** (settings options data))
                    options.format))))
