"The process that holds a Hy or Python solution. `solution.hy` describes the requests that it answers."

(import __future__
        ast
        collections.abc [Callable Iterable Iterator Mapping]
        decimal [Decimal]
        functools [partial]
        json
        numbers [Real]
        os
        pathlib [Path]
        sys
        traceback [walk-tb]
        types [FrameType ModuleType]
        hy)

(setv PACKAGE (+ (str (get (. (Path __file__) parents) 2)) os.sep)
      ;; The functions that every tree of dtree's own comes through.
      LEARNERS ["fit" "missing_learn_subtree" "id3_subtree" "notes_learn_subtree"]
      #^ "set[str]" OWN (set))


;;; Running a file, one top-level form at a time

(defn #^ str source-of [#^ Path file]
  "A comment in another encoding is no reason to fail a program."
  (.read-text file :encoding (json.detect-encoding (.read-bytes file)) :errors "replace"))

(defn #^ ModuleType student-module [#^ Path file]
  (setv module (ModuleType "student_solution")
        (get sys.modules module.__name__) module)
  ;; A quoted form calls on `hy` when it runs, which may be long after the file has loaded.
  (.update (vars module) :__file__ (str file) :hy hy)
  module)

(defn #^ None add-dialect [#^ ModuleType module]
  "Give `module` what `dtree repl` gives its prompt."
  (for [form (hy.read-many "(require dtree.scheme [use-handout]) (use-handout)")]
    (hy.eval form (vars module) :module module)))

(defn #^ "Iterator[Callable[[], object]]" steps [#^ Path file #^ ModuleType module]
  "For each top-level form of `file`, a function that runs it in `module`."
  (if (!= (.lower file.suffix) ".py")
    (for [form (hy.read-many (source-of file) :filename (str file) :skip-shebang True)]
      (yield (partial hy.eval form (vars module) :module module)))
    (for [statement (. (ast.parse (source-of file) (str file)) body)]
      (yield (partial run-statement statement (str file) module)))))

(defn #^ None run-statement [#^ ast.stmt statement #^ str name #^ ModuleType module]
  "A statement alone does not know of the file's `from __future__ import annotations`, so all are compiled with it."
  (exec (compile (ast.Module [statement] []) name "exec" __future__.annotations.compiler-flag) (vars module)))


;;; Answering requests

(defn #^ object with-symbols [#^ object data]
  "`data` with words that equal both '? and \"?\", since Hy may be written with either."
  (match data
    (str) (hy.I.dtree/teaching/repl/syntax.Symbol data)
    (| (list) (tuple)) ((type data) (map with-symbols data))
    (dict) (dfor [key value] (.items data)  (with-symbols key) (with-symbols value))
    _ data))

(defn #^ object as-json [#^ object value #^ "tuple[int, ...]" [above #()]]
  "A dict becomes pairs, as do an object's fields. Functions, classes and links back to what is `above` are left out."
  (cond
    (or (is value None) (isinstance value bool)) value
    (isinstance value str) (str value)
    (isinstance value hy.models.Keyword) value.name
    (isinstance value int) (int value)
    (isinstance value #(Real Decimal)) (float value)
    (or (in (id value) above) (hasattr value "__qualname__")) None
    True (lfor item (cond (isinstance value Mapping) (.items value)
                          (isinstance value Iterable) value
                          True (gfor name (getattr value "__slots__" (getattr value "__dict__" []))
                                     #(name (getattr value name None))))
               (as-json item #(#* above (id value))))))

(defn #^ str described [#^ BaseException error #^ Path file]
  "`error`, and the last line of `file` that it passed through."
  (setv lines (lfor [frame line] (walk-tb error.__traceback__) :if (= frame.f-code.co-filename (str file)) line))
  (match error
    (SyntaxError) :if error.lineno f"line {error.lineno}: {error.msg}"
    _ (+ (if lines f"line {(get lines -1)}: " "")
         (match error
           (SystemExit) "it tried to exit"
           (MemoryError) "it ran out of memory"
           _ f"{(. (type error) __name__)}: {error}"))))

(defn #^ "list[object]" call [#^ ModuleType module #^ str name #^ "list[object]" arguments]
  "A procedure that hands its job to dtree's own of that name, or to a learner, is not the student's."
  (setv procedure (getattr module (hy.mangle name) None)
        borrowed [])
  (defn #^ None watch [#^ FrameType frame #^ str event #^ object _argument]
    (when (and (= event "call") (in frame.f-code.co-name [(hy.mangle name) #* LEARNERS])
               (.startswith frame.f-code.co-filename PACKAGE))
      (.append borrowed frame)))
  (when (or (not (callable procedure)) (.startswith (str (getattr procedure "__module__" "")) "dtree."))
    (return ["undefined"]))
  ;; Watching is slow, and one whole call shows it.
  (sys.settrace (if (in name OWN) None watch))
  (try
    (setv result (as-json (procedure #* arguments)))
    (finally
      (sys.settrace None)))
  (when borrowed
    (return ["undefined"]))
  (.add OWN name)
  ["value" result])

(defn #^ "list[object]" step [#^ "Iterator[Callable[[], object]]" forms #^ bool wanted]
  (setv form (next forms None))
  (when (and form wanted)
    (form))
  [(if form "more" "end")])

(defn #^ None serve [#^ str language]
  (setv file (Path (get os.environ "DTREE_SUBMISSION"))
        module (student-module file)
        forms (steps file module)
        replies (open "/dev/fd/4" "w" :buffering 1)
        (cut sys.argv) [(str file)]
        own-id (os.getpid))
  (.append sys.path (os.getcwd))
  (when (= language "the handout's dialect")
    (add-dialect module))
  (print (json.dumps ["ready"]) :file replies)
  (for [line (open "/dev/fd/3")]
    (setv [request #* arguments] (ast.literal-eval line))
    (try
      (setv reply (if (in request ["run" "skip"])
                    (step forms (= request "run"))
                    (call module request (lfor each arguments (if (= language "Python") each (with-symbols each))))))
      (except [error BaseException]
        (setv reply ["error" (described error file)])))
    ;; A copy made by `os.fork` must not answer too.
    (when (!= (os.getpid) own-id)
      (os._exit 0))
    (print (json.dumps reply) :file replies)))
