"A Hy REPL at which the handout can be pasted and followed."

(import builtins
        collections.abc [Callable]
        difflib [get-close-matches]
        fractions [Fraction]
        functools [partial]
        inspect
        re
        sys
        traceback [extract-tb]
        types [TracebackType]
        typing [Any]
        warnings
        hy
        dtree
        dtree [scheme]
        dtree.data.quoted [plain]
        dtree.data.tdata [as-number]
        dtree.model.sexp [sexp]
        dtree.scheme [Namespace]
        dtree.support.messages [CALLER DtreeError position setting]
        dtree.teaching.repl.swapping [DOCUMENTS Port Traced]
        dtree.teaching.repl.syntax [SPELLINGS])

(setv GREETING "dtree: this is Hy, not Scheme, but the handout's forms work as they stand. Ctrl-D leaves.
Try  (split-tdata missing-example-tdata missing-example-names 'size)
     (source fix-split)  (trace fix-split)
     (missing-learn-dtree missing-example-tdata missing-example-names)
Define your own fix-split, and missing-learn-dtree calls it until you (restore fix-split).
`data-sets` lists the data at hand, and (help split-tdata) describes a procedure.")


(defmacro trace [#* names]
  "Show each call of these procedures, and its result."
  `(hy.I.dtree/teaching/repl/prompt.start-tracing (globals) ~(lfor name names (str name))))

(defmacro untrace [#* names]
  "Stop tracing these procedures, or all."
  `(hy.I.dtree/teaching/repl/prompt.stop-tracing (globals) ~(lfor name names (str name))))

(defmacro restore [#* names]
  "Bring back dtree's own version of these procedures, or of all."
  `(hy.I.dtree/teaching/repl/prompt.bring-back (globals) ~(lfor name names (str name))))

(defmacro source [name]
  "Print the definition of a procedure."
  `(print (hy.I.dtree/teaching/repl/swapping.source-text ~(str name) ~name)))


(defn #^ str procedure-name [#^ Namespace namespace #^ str word]
  (let [name (hy.mangle word)]
    (when (not-in name namespace)
      (raise (NameError f"{word} is not defined" :name name)))
    (when (not (callable (get namespace name)))
      (raise (DtreeError f"{word} is not a procedure")))
    (str name)))

(defn #^ None start-tracing [#^ Namespace namespace #^ "list[str]" words]
  (for [word words  :setv name (procedure-name namespace word)]
    (when (not (isinstance (get namespace name) Traced))
      (setv (get namespace name) (Traced name (get namespace name))))))

(defn #^ None stop-tracing [#^ Namespace namespace #^ "list[str]" words]
  (for [name (or (lfor word words (procedure-name namespace word)) (list namespace))]
    (when (isinstance (get namespace name) Traced)
      (setv (get namespace name) (. namespace [name] untraced)))))

(defn #^ None bring-back [#^ Namespace namespace #^ "list[str]" words]
  (setv own (. namespace ["_dtree_port"] own))
  (for [word words]
    (position word (lfor name own (hy.unmangle name)) "procedure of dtree's called"))
  (for [name (or (lfor word words (hy.mangle word)) own)]
    (setv (get namespace name) (get own name))))


(defn #^ None furnish [#^ Namespace namespace]
  "Fill `namespace` for the handout, and adjust the REPL that it belongs to, if any."
  (setv data (scheme.reference-data)
        port (.setdefault namespace "_dtree_port" (Port namespace))
        ;; All that the port's files name, so that what `source` prints can be pasted back.
        words (dfor document (.values DOCUMENTS)  [name value] (.items (vars document))
                    :if (not (.startswith name "_"))
                    name value)
        public (dfor name dtree.__all__  name (getattr dtree name)))
  (for [[name value] (.items {#** words  #** public  #** port.own  #** data
                              "load" (partial scheme.load namespace)  "data-sets" (list data)})]
    ;; What was imported from dtree beforehand gives way, or it would not follow a student's definitions.
    (when (or (not-in (hy.mangle name) namespace) (is (get namespace (hy.mangle name)) (.get public name namespace)))
      (setv (get namespace (hy.mangle name)) value)))
  (setv callers (gfor caller (inspect.stack 0) (.get caller.frame.f-locals "self"))
        console (next (gfor caller callers :if (and (isinstance caller hy.REPL) (is caller.locals namespace)) caller) None))
  (when (and console (is-not console.output-fn written))
    (adjust console)))

(defn #^ None adjust [#^ hy.REPL console]
  "Have `console` print results in the handout's layout and slips on one line, and recall whole forms."
  (setv run console.runsource
        readline (and (.isatty sys.stdin) (.get sys.modules "readline")))

  (defn #^ None show-slip [#^ object _kind #^ BaseException error #^ "TracebackType | None" _traceback]
    (.write console (+ (slip-text error console.locals) "\n")))

  (defn #^ bool runsource [#^ str source #^ object #* arguments #^ object #** options]
    (setv [hook sys.excepthook] [sys.excepthook show-slip]
          unfinished False)
    (try
      (with [(setting CALLER "hy")]
        (setv unfinished (or (is-unfinished source) (run source #* arguments #** options))))
      (finally
        (setv sys.excepthook hook)
        (when (and readline (not unfinished) (setx line (on-one-line source)))
          (readline.add-history line))))
    unfinished)

  (setv console.runsource runsource  console.output-fn written)
  ;; Python's guesses about commas mislead in Lisp, and the error itself follows.
  (warnings.filterwarnings "ignore" :category SyntaxWarning :module "<stdin>")
  (when readline
    (readline.set-auto-history False)
    (let-tabs-paste readline)))

(defn #^ str on-one-line [#^ str source]
  "`source` without comments and line breaks, since a file of history keeps a line an entry."
  (.strip (re.sub #[[("(?:\\.|[^"\\])*")|(?:\s|;[^\n]*)+]]
                  (fn [found] (.replace (or (get found 1) " ") "\n" "\\n"))
                  source :flags re.DOTALL)))

(defn #^ bool is-unfinished [#^ str source]
  "Is a form with #t or #f still open? Hy would stop at once, and take each later line for a new mistake."
  (setv [text count] (re.subn r"#(t|f|true|false)\b" "True" source))
  (try (list (hy.read-many (if count text "")))
       (except [hy.PrematureEndOfInput] True)
       (except [SyntaxError] False)
       (else False)))

(defn #^ str written [#^ object value]
  (if (or (callable value) (isinstance value #(list tuple str int float Fraction hy.models.Object)))
    (sexp (plain value))
    (repr value)))

(defn #^ None let-tabs-paste [#^ Any readline]
  "The handout indents with tabs, so a tab completes only where a name has been started."
  (setv #^ "Callable[[str, int], str | None]" complete (or (readline.get-completer) (fn [_text _state] None)))
  (readline.set-completer (fn [text state] (cond text (complete text state)  (= state 0) " "))))


(defclass Console [hy.REPL]

  (defn #^ None interact [self #^ object #* _arguments #^ object #** _options]
    (.push self "(require dtree.scheme [use-handout]) (use-handout)")
    (.interact (super) GREETING)))


;;; One line that helps, in place of a traceback, for a slip at the prompt

;; Python's words for a slip, and ours.
(setv REWORDINGS
      {r"reader macro '#(t|f|true|false)' is not defined" (get SPELLINGS "#t")
       r"empty expressions are not allowed.*" "write the empty list as '()"
       r"Ran into a '\)' where it wasn't expected\." "a ) has no ( to close"
       r"parse error for pattern macro '(.+?)': got unexpected (?:token: .*?|end of macro call), expected: "
         r"this \1 is not as Hy writes it; expected: "
       r"'(?:list|Form|str|Symbol|int|float|bool|Fraction)' object is not callable"
         "a value stands first in round brackets, where a procedure belongs; quote data, as in '(1 2), or drop the brackets"
       r"maximum recursion depth exceeded.*" "the recursion went too deep; does it reach a case that stops?"
       r"'bool' object is not (subscriptable|iterable)" "False is not a list; assoc and member give it when they find nothing"
       r"\bForm\b" "list"
       r"'Symbol'" "'str'"})


(defn #^ str slip-text [#^ BaseException error #^ Namespace namespace]
  (+ "Error" (whereabouts error) ": " (cause error namespace)))

(defn #^ str whereabouts [#^ BaseException error]
  "The innermost of the student's own procedures that was running, and its place if it came from a file."
  (when (isinstance error SyntaxError)
    (return (if (is-file error.filename) f" at {error.filename} line {error.lineno}" "")))
  (setv frames (lfor frame (extract-tb error.__traceback__)
                     :if (or (.startswith frame.filename "<stdin>") (is-file frame.filename))
                     frame)
        named (lfor frame frames  :if (not (.startswith frame.name #("<" "_hy_")))  frame.name))
  (+ (if named f" in {(hy.unmangle (get named -1))}" "")
     (.join "" (gfor frame (cut frames -1 None) :if (is-file frame.filename) f" at {frame.filename} line {frame.lineno}"))))

(defn #^ bool is-file [#^ "str | None" path]
  "Is this a file of the student's forms, and not one of dtree's or Hy's?"
  (and (is-not path None) (.endswith (.lower path) scheme.SUFFIXES)
       (not (.startswith path #(#* hy.I.dtree.__path__ #* hy.__path__)))))

(defn #^ str cause [#^ BaseException error #^ Namespace namespace]
  (match error
    (DtreeError) (str error)
    (NameError :name (str name)) (undefined (hy.unmangle name) namespace)
    (OSError :filename (str path)) f"{path}: {error.strerror}"
    (KeyError) f"there is no key {error}"
    (SyntaxError) (reworded (get (.split (.strip (str error.msg)) "\n") -1))
    _ (reworded (or (str error) (. (type error) __name__)))))

(defn #^ str reworded [#^ str text]
  (for [[pattern ours] (.items REWORDINGS)]
    (setv text (re.sub pattern ours text)))
  ;; Python's messages spell a procedure's name as Python does.
  (re.sub r"\b(\w+)\(\)" (fn [found] (hy.unmangle (get found 1))) text))

(defn #^ str undefined [#^ str name #^ Namespace namespace]
  (let [known (gfor known [#* namespace #* (.get namespace "_hy_macros" []) #* (dir builtins) "defn" "setv"]
                    (hy.unmangle known))
        near (get-close-matches name (list known) 1 0.75)]
    (cond (in name SPELLINGS) (get SPELLINGS name)
          (is-not (as-number name) None) f"write the fraction {name} with a quote, '{name}, or as (/ {(.replace name "/" " ")})"
          (= (get name 0) ",") "a comma unquotes only after a backquote, as in `(1 ,x)"
          (in (get name 0) "‘’") f"the quotation mark in {name} is a curly one; type a straight '"
          near f"{name} is not defined; did you mean {(get near 0)}?"
          True f"{name} is not defined; define it or, if it is meant as a symbol, quote it: '{name}")))
