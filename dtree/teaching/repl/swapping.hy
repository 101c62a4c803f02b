"The port as one prompt sees it: its procedures traced, shown, or swapped for a student's own."

(import collections.abc [Mapping]
        functools [partial update-wrapper wraps]
        inspect [signature unwrap]
        linecache
        textwrap [indent]
        types [FunctionType ModuleType]
        hy
        dtree
        dtree [assignment handout notes]
        dtree.data.dataset [Dataset]
        dtree.data.quoted [plain]
        dtree.data.tdata [as-number brief checked-split checked-tally items-of]
        dtree.handout [Names Split Tally]
        dtree.model.sexp [sexp]
        dtree.port [procedures]
        dtree.port.limits [rewired]
        dtree.scheme [Namespace]
        dtree.support.messages [DtreeError listed note]
        dtree.teaching.repl.lists [Items Procedure])

(setv DOCUMENTS {"handout" handout  "assignment" assignment  "notes" notes}
      ;; Each of the port's procedures, and its document.
      HOMES (dfor [home document] (.items DOCUMENTS)  [name value] (.items (vars document))
                  :if (and (isinstance value FunctionType) (= value.__module__ document.__name__))
                  name home))


(defn #^ FunctionType original [#^ str name]
  (setv #^ FunctionType procedure (getattr (get DOCUMENTS (get HOMES name)) name))
  procedure)


;;; Showing a definition

(defn #^ str source-text [#^ str word #^ object procedure]
  "The definition of `procedure`, known as `word`. One of the port's learners comes with its recursion."
  (setv inner (if (callable procedure) (unwrap procedure) None))
  (when (not (isinstance inner FunctionType))
    (raise (DtreeError f"{word} is not a procedure written in Hy, so it has no source to show")))
  (when (not (and (in inner.__name__ HOMES) (.startswith inner.__module__ "dtree.")))
    (return (definition word inner)))
  (setv function (original inner.__name__)
        recursions (lfor name function.__code__.co-names
                         :if (and (.endswith name "_subtree") (!= name function.__name__))
                         (original name)))
  (.join "\n\n" (gfor each [function #* recursions] (definition word each))))

(defn #^ str definition [#^ str word #^ FunctionType function]
  "The lines of the top-level form in which `function` was written."
  (setv code function.__code__
        lines (linecache.getlines code.co-filename))
  (for [form (hy.read-many (.join "" lines) :skip-shebang True)]
    (when (<= form.start-line code.co-firstlineno form.end-line)
      (return (.rstrip (.join "" (cut lines (- form.start-line 1) form.end-line))))))
  (raise (DtreeError f"the source of {word} is not at hand")))


;;; Showing each call and its result, indented, in the handout's layout

(defn #^ str hanging [#^ str lead #^ str text]
  "`text` after `lead`, with its later lines under its first."
  (+ lead (cut (indent text (* " " (len lead))) (len lead) None)))

(defn #^ str call-text [#^ str word #^ "list[object]" arguments]
  "A call on one line if it fits; otherwise with an argument a line, as the handout writes `split-tdata`."
  (let [texts (lfor argument arguments (sexp (plain argument)))
        line (+ "(" (.join " " [word #* texts]) ")")]
    (if (and (< (len line) 72) (not-in "\n" line))
      line
      (hanging f"({word} " (+ (.join "\n" texts) ")")))))

(defclass Traced []
  "The procedure `untraced`, printing as it is called."

  ;; How many traced calls are under way.
  (setv depth 0)

  (defn #^ None __init__ [self #^ str name #^ Procedure untraced]
    (update-wrapper self untraced)
    (setv self.word (hy.unmangle name)  self.untraced untraced))

  (defn #^ object __call__ [self #^ object #* arguments #^ object #** options]
    (setv margin (* "|  " Traced.depth)
          keywords (lfor [key value] (.items options)  part [f":{(hy.unmangle key)}" value]  part))
    (print (indent (call-text self.word [#* arguments #* keywords]) margin))
    (+= Traced.depth 1)
    (try
      (setv result (self.untraced #* arguments #** options))
      (finally (-= Traced.depth 1)))
    (print (indent (hanging ";Value: " (sexp (plain result))) margin))
    result))


;;; What a student's procedure must return. Parts and classes with nothing in them are let through, and dropped.

(defn #^ Split a-split [#^ object result]
  (lfor [value part] (checked-split result)  :if part  [value part]))

(defn #^ Tally a-tally [#^ object result]
  (lfor [label weight] (checked-tally result)  :if weight  [label weight]))

(defn #^ object a-class [#^ object result]
  (when (or (is result None) (isinstance result list))
    (raise (DtreeError f"expected a class, but got {(brief result)}")))
  result)

(defn #^ object a-number [#^ object result]
  (when (or (is (as-number result) None) (!= result result))
    (raise (DtreeError f"expected a number, but got {(brief result)}")))
  result)

(setv #^ "dict[str, Procedure]" RESULTS
      {"tally_tdata" a-tally
       "best_cut" (fn [t] (if (is t None) t (a-number t)))
       "pick_majority" a-class
       "candidate_cuts" (fn [cuts] (list (map a-number (items-of cuts "a list of cuts"))))
       #** (dict.fromkeys (.split "split_tdata fix_split bi_partition descend") a-split)
       #** (dict.fromkeys (.split "information information_required information_gain information_value
                                   gain_ratio rho rho_gain")
                          a-number)})

(defn #^ bool accepts [#^ Procedure procedure #^ int count]
  (try (.bind (signature procedure) #* (range count))
       (except [TypeError] False)
       (else True)))

(defn #^ Items as-they-expect [#^ str name #^ Procedure theirs #^ Items arguments]
  "The port's `arguments`, made to suit the other ways in which the handout lets a procedure be written."
  (match name
    ;; The handout's I(1/4,3/4) takes fractions, which serve as weights too.
    "information" (let [shares (handout.fractions #* arguments)]
                    (if (accepts theirs 0) shares [shares]))
    "pick_majority" :if (not (accepts theirs 2)) [(handout.in-order #* arguments)]
    _ arguments))

(defn #^ Procedure guarded [#^ str name #^ Procedure theirs]
  "A student's procedure as the port calls it: on copies, and with its result checked."
  (setv word (hy.unmangle name)
        parameters (list (. (signature (original name)) parameters))
        remedy f"; (restore {word}) brings back dtree's")
  (defn #^ object call [#^ object #* arguments]
    (setv copies (as-they-expect name theirs (plain arguments)))
    (when (not (accepts theirs (len copies)))
      (raise (DtreeError f"your {word} must take ({(.join " " parameters)}) to stand in for dtree's{remedy}")))
    (setv result (theirs #* copies))
    (try
      ((get RESULTS name) (plain (if (isinstance result Mapping) (list (.items result)) result)))
      (except [error DtreeError]
        (raise (DtreeError f"in the result of your {word}: {error}{remedy}") :from None))))
  call)

(defn #^ object by-engine [#^ Names unheard #^ str method #^ Dataset data]
  (when unheard
    (note f"The engine learns this tree, so it does not call your {(listed (map hy.unmangle unheard))}."))
  (procedures.by-engine method data))


(defclass Port []
  "The port as the prompt with this `namespace` sees it. `own` holds the procedures that the prompt starts with."

  (defn #^ None __init__ [self #^ Namespace namespace]
    (setv self.namespace namespace
          self.own (dfor name HOMES  name (.stand-in self name))))

  (defn #^ Procedure stand-in [self #^ str name]
    "The procedure `name`, checked if it is public, which calls whatever the other names then mean."
    (setv public (in name dtree.__all__))
    (defn [(wraps (if public (getattr procedures name) (original name)))]
      #^ object call [#^ object #* arguments #^ object #** options]
      (let [modules (.modules self name)]
        ((getattr (get modules (if public "procedures" (get HOMES name))) name) #* arguments #** options)))
    call)

  (defn #^ bool is-swapped [self #^ str name]
    (let [current (.get self.namespace name)]
      (and (callable current)
           (not-in (getattr current "untraced" current) [(get self.own name) (getattr procedures name)]))))

  (defn #^ "dict[str, ModuleType]" modules [self #^ str caller]
    "Copies of the documents and their checks. The `caller` is left as it was, so a student's own may call it."
    (setv swapped (lfor name RESULTS  :if (and (!= name caller) (.is-swapped self name))  name)
          replacements (dfor name swapped  name (guarded name (get self.namespace name)))
          copies {})
    (for [[home document] (.items DOCUMENTS)]
      (setv copy (rewired document replacements)
            (get copies home) copy)
      (for [name HOMES  :if (= (get HOMES name) home)  :setv current (.get self.namespace name)]
        (when (and (isinstance current Traced) (is current.untraced (get self.own name)) (!= name caller))
          (setattr copy name (Traced name (getattr copy name))))
        (setv (get replacements name) (getattr copy name))))
    {#** copies  "procedures" (rewired procedures {#** copies  "by_engine" (partial by-engine swapped)})}))
