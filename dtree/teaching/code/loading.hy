"Running a student's Hy or Python file, one top-level form at a time."

(import __future__
        ast
        collections.abc [Callable Iterator]
        functools [partial]
        pathlib [Path]
        sys
        types [ModuleType]
        hy)


(defn #^ str source-of [#^ Path file]
  "A comment in another encoding is no reason to fail a program."
  (.read-text file :encoding "utf-8-sig" :errors "replace"))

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
  (let [postponed (is (.get (vars module) "annotations") __future__.annotations)]
    (exec (compile (ast.Module [statement] []) name "exec" (if postponed __future__.annotations.compiler-flag 0))
          (vars module))))
