"A student's program, whose procedures can be called. It runs in a worker: a process with limits, which answers each
request with one line of JSON, and is started afresh whenever it dies.

    (run), (skip)             the file's next top-level form    [more], [end] or [error text]
    (procedure argument ...)  a call     [value result], [undefined] or [error text]

Requests and replies are on the descriptors 3 and 4, so what the student prints or reads disturbs nothing."

(import collections.abc [Callable]
        contextlib [suppress]
        fractions [Fraction]
        json
        os
        pathlib [Path]
        re
        selectors [DefaultSelector EVENT-READ]
        shutil [which]
        signal
        subprocess [DEVNULL PIPE Popen]
        sys
        threading [Event]
        time [monotonic]
        typing [Any NamedTuple]
        dtree.support.messages [DtreeError]
        dtree.teaching.code.worker [source-of]
        dtree.testing [NoResult])

(setv SCHEME-SUFFIXES #(".scm" ".ss" ".sch")
      SUFFIXES #(".hy" ".py" #* SCHEME-SUFFIXES)
      WORKER (str (.with-name (Path __file__) "worker.scm"))
      SCHEMES {"Guile" #(["guile" "guile-3.0" "guile3.0"] ["--no-auto-compile" "-q" "-s" WORKER])
               "MIT Scheme" #(["mit-scheme"] ["--quiet" "--no-init-file" "--load" WORKER])}
      DIALECT (re.compile r"\((?:define|lambda|car|cdr|cadr|cons|null\?)\s")
      ;; What only Hy writes. A file that `dtree repl` loads may well end in .scm.
      NOT-SCHEME (re.compile r"(?m)^[^;\n]*(?:\((?:defn|setv|lfor|gfor|fn)\s|\(let\s+\[[^\s(\[\]]|[\s(](?:True|False)[\s)])")
      ;; A first start may have to compile dtree.
      START-SECONDS 120
      ;; How often a wait for a reply looks whether grading was cancelled.
      POLL-SECONDS 0.1
      ;; A file does not load if more than so many of its forms end the worker.
      MOST-SKIPPED 5
      ;; Once a call has run out of time, the rest have this many times less.
      IMPATIENCE 5
      MOST-FORMS 10,000
      MOST-BYTES (** 2 22)
      LONGEST-ERROR 300
      MOST-REPLY-BYTES (** 2 20)
      ;; 1 GiB of memory, files of 16 MiB or so, and an end to a loop even if the grader itself is killed.
      LIMITS "ulimit -v 1048576; ulimit -f 32768; ulimit -c 0; ulimit -t 300; exec \"$@\" 3<&0 4>&1 </dev/null >/dev/null")


;;; The languages that a solution may be in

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
            repr))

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
    _ (raise (DtreeError f"it was not run, as its name ends in none of {(.join ", " SUFFIXES)}"))))


;;; Calling its procedures

(defclass Undefined [NoResult])

(defclass Died [Exception]
  "The worker can answer no more. The message says what it did.")

(defclass TimedOut [Died])


(defclass Solution []
  "`notes` tell of the top-level forms that failed, which cost nothing in themselves."

  (defn #^ None __init__ [self #^ Language language #^ Path file #^ float seconds #^ Event cancelled]
    (setv self.language language  self.file file  self.seconds seconds  self.cancelled cancelled
          #^ Any self.worker None
          #^ "set[int]" self.skipped (set)
          #^ "dict[int, str]" self.notes {}
          #^ "dict[str, list[object]]" self.replies {}
          self.timeouts 0))

  (defn #^ object call [self #^ "list[object]" request]
    "The result of a procedure on its arguments. Conventions may coincide, and the same call is made only once."
    (setv text (self.language.write request))
    (when (not-in text self.replies)
      (while (not self.worker)
        (.start self))
      (try
        (setv (get self.replies text) (.ask self request (/ self.seconds (if self.timeouts IMPATIENCE 1))))
        (except [error Died]
          (+= self.timeouts (isinstance error TimedOut))
          (.close self)
          (raise (NoResult f"The call {error}.") :from None))))
    (match (get self.replies text)
      ["value" result] result
      ["error" message] (raise (NoResult f"The call failed: {(.tidy self message)}"))
      _ (raise (Undefined f"The file does not define its own {(get request 0)}."))))

  (defn #^ str tidy [self #^ object message]
    "An error's `message` on one short line, without the scratch folder's name."
    (cut (.join " " (.split (.replace (str message) f"{self.file.parent}/" ""))) LONGEST-ERROR))

  (defn #^ None start [self]
    "Start a worker, and load the file but for the forms that have ended one before."
    (when (> (len self.skipped) MOST-SKIPPED)
      (raise (NoResult "The file does not load.")))
    (setv self.worker (Popen ["/bin/sh" "-c" LIMITS "sh" #* self.language.command]
                             :stdin PIPE :stdout PIPE :stderr DEVNULL :bufsize 0 :start-new-session True
                             :cwd self.file.parent :env (environment self.file)))
    (try
      (.read-line self START-SECONDS)
      (except [error Died]
        (raise (OSError f"{self.language.name} does not start: it {error}") :from None)))
    (for [number (range 1 MOST-FORMS)]
      (try
        ;; A form may import a large library, so it has longer than a call.
        (match (.ask self [(if (in number self.skipped) "skip" "run")] (* 2 self.seconds))
          ["end"] (return)
          ["error" message] (setv (get self.notes number) f"Top-level form {number} failed: {(.tidy self message)}"))
        (except [error Died]
          (setv (get self.notes number) f"Top-level form {number} {error}, and was left out.")
          (.add self.skipped number)
          (.close self)
          (return)))))

  (defn #^ "list[object]" ask [self #^ "list[object]" request #^ float seconds]
    ;; If the worker has gone, reading will tell.
    (with [(suppress BrokenPipeError)]
      (.write self.worker.stdin (.encode (+ (self.language.write request) "\n"))))
    (with [(suppress ValueError RecursionError)]
      (match (json.loads (.read-line self seconds) :object-hook scheme-number)
        [kind #* details] (return [kind #* details])))
    (raise (Died "gave a result that cannot be read")))

  (defn #^ bytes read-line [self #^ float seconds]
    (setv deadline (+ (monotonic) seconds)  line b"")
    (with [selector (DefaultSelector)]
      (.register selector self.worker.stdout EVENT-READ)
      (while (not (.endswith line b"\n"))
        (setv block (if (.select selector POLL-SECONDS) (.read self.worker.stdout MOST-REPLY-BYTES) None))
        (+= line (or block b""))
        (cond
          (.is-set self.cancelled) (raise KeyboardInterrupt)
          (= block b"") (raise (Died "exited, crashed, or ran out of memory or stack"))
          (> (len line) MOST-REPLY-BYTES) (raise (Died "gave a result of over 1 MiB"))
          (and (not block) (> (monotonic) deadline)) (raise (TimedOut f"did not finish in {seconds :g} s")))))
    line)

  (defn #^ None close [self]
    "End the worker, and all that it started."
    (when self.worker
      (with [_ self.worker  _ (suppress OSError)]
        (os.killpg self.worker.pid signal.SIGKILL))
      (kill-detached self.file))
    (setv self.worker None)))


(defn #^ Path copy-into [#^ Path folder #^ Path file]
  "Copy `file` into `folder`, with the files beside it that it names, which may hold its data or helpers."
  (setv source (source-of file)
        words (set (re.findall r"[\w.-]+" source)))
  (for [other (.iterdir file.parent)]
    (when (and (& #{other.name other.stem (.replace other.stem "_" "-")} words)
               (.is-file other) (<= (. (.stat other) st-size) MOST-BYTES))
      (.write-bytes (/ folder other.name) (.read-bytes other))))
  ;; Neither Scheme knows Racket's first line.
  (.write-text (/ folder file.name) (re.sub r"(?m)^#lang .*" "" source) :encoding "utf-8")
  (/ folder file.name))

(defn #^ "dict[str, str]" environment [#^ Path file]
  (| (dict os.environ)
     {"DTREE_SUBMISSION" (str file)
      "PYTHONPATH" (.join os.pathsep [(str (get (. (Path __file__) parents) 3))
                                      #* (gfor path sys.path :if path (os.path.abspath path))])
      "PYTHONPYCACHEPREFIX" (or sys.pycache-prefix "")
      ;; The same marks on every run, no windows, and no memory set aside for threads.
      "PYTHONHASHSEED" "0"  "PYTHONUTF8" "1"  "MPLBACKEND" "agg"  "OPENBLAS_NUM_THREADS" "1"  "GC_MARKERS" "1"}))

(defn #^ None kill-detached [#^ Path file]
  "On Linux, end the processes that the worker for `file` started outside its group. They inherit its environment."
  (for [name (if (os.path.isdir "/proc") (os.listdir "/proc") [])  :if (.isdigit name)]
    (with [(suppress OSError)]
      (when (in (os.fsencode f"DTREE_SUBMISSION={file}\0") (.read-bytes (Path "/proc" name "environ")))
        (os.kill (int name) signal.SIGKILL)))))

(defn #^ object scheme-number [#^ "dict[str, object]" entries]
  "The number that {\"#\": \"1/4\"} stands for. One that is complex or infinite stays text."
  (when (!= (list entries) ["#"])
    (return entries))
  (with [(suppress ValueError ArithmeticError)]
    (let [number (Fraction (str (get entries "#")))]
      (return (if (= number.denominator 1) (int number) (float number)))))
  (get entries "#"))
