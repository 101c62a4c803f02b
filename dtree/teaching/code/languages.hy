"The languages that a submission may be in, and how to start and address a worker for each."

(import collections.abc [Callable]
        json
        pathlib [Path]
        re
        shutil [which]
        sys
        typing [NamedTuple]
        dtree.support.messages [DtreeError])

(setv SCHEME-SUFFIXES #(".scm" ".ss" ".sch")
      SUFFIXES #(".hy" ".py" #* SCHEME-SUFFIXES)
      [GUILE MIT WORKER] (gfor name ["guile.scm" "mit.scm" "worker.scm"] (str (.with-name (Path __file__) name)))
      SCHEMES {"Guile" #(["guile" "guile-3.0" "guile3.0"] ["--no-auto-compile" "-q" "-l" GUILE "-s" WORKER])
               "MIT Scheme" #(["mit-scheme"] ["--quiet" "--no-init-file" "--load" MIT WORKER])}
      DIALECT (re.compile r"\((?:define|lambda|car|cdr|cadr|cons|null\?)\s")
      ;; What only Hy writes. A file that `dtree repl` loads may well end in .scm.
      NOT-SCHEME (re.compile r"(?m)^[^;\n]*(?:\((?:defn|setv|lfor|gfor|fn)\s|\(let\s+\[[^\s(\[\]]|[\s(](?:True|False)[\s)])"))


(defclass Language [NamedTuple]
  #^ str name
  #^ "list[str]" command
  #^ "Callable[[object], str]" write)


(defn #^ str scheme-text [#^ object data]
  (match data
    (dict) (scheme-text (list (.items data)))
    (| (list) (tuple)) (+ "(" (.join " " (map scheme-text data)) ")")
    _ (str data)))

(defn #^ Language on-python [#^ str name]
  (Language name
            [sys.executable "-P" "-c" f"from dtree.teaching.code.worker import serve; serve({name !r})"]
            json.dumps))

(defn #^ "list[Language]" schemes []
  "Those that are installed."
  (or (lfor [name [programs arguments]] (.items SCHEMES)
            program (cut (lfor each programs :setv path (which each) :if path path) 1)
            (Language name [program #* arguments] scheme-text))
      (raise (DtreeError "grading Scheme needs Guile or MIT Scheme: install guile or mit-scheme"))))

(defn #^ "list[Language]" languages-of [#^ Path file #^ str source]
  "The ways to run `file`, likeliest first."
  (setv plain (on-python "Hy")
        dialect (on-python "the handout's dialect"))
  (match (.lower file.suffix)
    ".py" [(on-python "Python")]
    ".hy" (if (.search DIALECT source) [dialect plain] [plain dialect])
    suffix :if (in suffix SCHEME-SUFFIXES) [#* (if (.search NOT-SCHEME source) [dialect] []) #* (schemes)]
    _ (raise (DtreeError f"its name must end in one of {(.join ", " SUFFIXES)}"))))
