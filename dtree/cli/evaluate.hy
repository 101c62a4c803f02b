"dtree evaluate"

(import argparse [ArgumentParser Namespace]
        os
        re
        dtree.api [load]
        dtree.cli.options [costs data-arguments data-of examples-in layout method-arguments picked settings]
        dtree.engine.evaluation.evaluate [evaluate refuse-learning]
        dtree.engine.evaluation.report [Evaluation FORMATS]
        dtree.engine.jobs [prepare]
        dtree.engine.methods [Options]
        dtree.readers.read [conform]
        dtree.support.messages [DtreeError])


(defn #^ None arguments [#^ ArgumentParser parser]
  (data-arguments parser)
  (method-arguments parser "auto")
  (.set-defaults parser :method None)
  (setv add parser.add-argument
        parser.epilog "FILE may also be a saved model, to score on --test.")
  (add "--folds" :type int :metavar "N" :help "of stratified cross-validation (default: 10)")
  (add "--seed" :type int :default 0 :metavar "N" :help "for the folds (default: 0)")
  (add "--test" :metavar "FILE" :help "score on these examples instead")
  (add "--by-leaves" :action "store_true" :help "add the scores that some values of --max-leaves give")
  (add "--format" :choices FORMATS :default "text" :help "svg: a picture of the scores by leaves"))

(defn #^ None run [#^ Namespace options]
  (print (.render ((if (is-model options.file) of-model of-method) options) options.format)))

(defn #^ bool is-model [#^ str path]
  "Whether the file starts as a JSON object does, which no table may."
  (when (not (os.path.isfile path))
    (return False))
  (with [file (open path "rb")]
    (setv start (.read file 200)))
  (bool (re.match r"\W*\{\s*\"" (.replace (.decode start "ascii" "ignore") "\0" ""))))

(defn #^ Evaluation of-method [#^ Namespace options]
  (setv data (data-of options)
        method (or options.method "auto"))
  ;; The test file is read by the target's final type, so that a stray cell is blamed on its own line.
  (when options.test
    (setv [data _] (prepare data method :task options.task)))
  (evaluate data :method method :test (examples-in options.test data options) :n-jobs -1
            :by-leaves (or options.by-leaves (= options.format "svg"))
            #** (picked options "folds" "seed") #** (settings options data)))

(defn #^ Evaluation of-model [#^ Namespace options]
  (setv tree (load options.file))
  (refuse-learning :cost (costs options.cost) #** (picked options "method" "task" "folds" "by_leaves" #* Options._fields)
                   #** (dfor name ["ignore" "nominal" "ordered" "keep"] name (or (getattr options name) None)))
  (when (= options.format "svg")
    (raise (DtreeError "--format svg draws score against leaves, for training data; dtree export draws a saved tree")))
  (when (not-in options.target [None tree.target.name])
    (raise (DtreeError f"{options.file} predicts {tree.target.name !r}, not {options.target !r}")))
  (evaluate tree :n-jobs -1
            :test (and options.test
                       (conform options.test tree.attributes tree.target :reading tree.reading :unused tree.untested
                                #** (picked options "weight" "count" "unknown") #** (layout options)))))
