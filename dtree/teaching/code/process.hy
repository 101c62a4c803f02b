"A worker: a process with limits, which answers each request with one line of JSON.

    (run), (skip)             the file's next top-level form    [more], [end] or [error text]
    (procedure argument ...)  a call     [value result arguments], [undefined] or [error text]

Requests and replies have pipes of their own, so what the student prints or reads disturbs nothing."

(import contextlib [suppress]
        fractions [Fraction]
        json
        os
        pathlib [Path]
        selectors [DefaultSelector EVENT-READ]
        signal [SIGKILL]
        subprocess [DEVNULL Popen]
        sys
        threading [Event]
        time [monotonic]
        dtree.teaching.code.languages [Language])

(setv MOST-REPLY-BYTES (** 2 20)
      ;; 1 GiB of memory, files of 16 MiB or so, and an end to a loop even if the grader itself is killed.
      LIMITS "ulimit -v 1048576; ulimit -f 32768; ulimit -c 0; ulimit -t 300; exec \"$@\"")


(defclass Died [Exception]
  "The worker can answer no more. The message says what it did.")

(defclass TimedOut [Died])


(defclass Worker []

  (defn #^ None __init__ [self #^ Language language #^ Path file #^ Event cancelled]
    (setv [their-requests self.requests] (os.pipe)
          [self.replies their-replies] (os.pipe)
          self.language language  self.file file  self.cancelled cancelled)
    (try
      (setv self.process (Popen ["/bin/sh" "-c" LIMITS "sh" #* language.command]
                                :stdin DEVNULL :stdout DEVNULL :stderr DEVNULL :cwd file.parent
                                :env (environment file their-requests their-replies)
                                :pass-fds [their-requests their-replies] :start-new-session True))
      (finally
        (os.close their-requests)
        (os.close their-replies))))

  (defn #^ "list[object]" ask [self #^ "list[object]" request #^ float seconds]
    ;; If it has gone, reading will tell.
    (with [(suppress BrokenPipeError)]
      (os.write self.requests (.encode (+ (self.language.write request) "\n"))))
    (.reply self seconds))

  (defn #^ "list[object]" reply [self #^ float seconds]
    (try
      (setv reply (json.loads (.read-line self seconds) :object-hook scheme-number))
      (except [#(ValueError RecursionError)]
        (setv reply None)))
    (when (not (and reply (isinstance reply list)))
      (raise (Died "gave a result that cannot be read")))
    (list reply))

  (defn #^ bytes read-line [self #^ float seconds]
    (setv deadline (+ (monotonic) seconds)  line b"")
    (with [selector (DefaultSelector)]
      (.register selector self.replies EVENT-READ)
      (while (not (.endswith line b"\n"))
        (setv block (if (.select selector 0.1) (os.read self.replies MOST-REPLY-BYTES) None))
        (+= line (or block b""))
        (cond
          (.is-set self.cancelled) (raise KeyboardInterrupt)
          (= block b"") (raise (Died "exited, crashed, or ran out of memory or stack"))
          (> (len line) MOST-REPLY-BYTES) (raise (Died "gave a result of over 1 MiB"))
          (and (not block) (> (monotonic) deadline)) (raise (TimedOut f"did not finish in {seconds :g} s")))))
    line)

  (defn #^ None stop [self]
    "End the process, and all that it started."
    (with [(suppress OSError)]
      (os.killpg self.process.pid SIGKILL))
    (.wait self.process)
    (for [pid (detached self.file)]
      (with [(suppress OSError)]
        (os.kill pid SIGKILL)))
    (os.close self.requests)
    (os.close self.replies)))


(defn #^ "dict[str, str]" environment [#^ Path file #^ int requests #^ int replies]
  (| (dict os.environ)
     {"DTREE_SUBMISSION" (str file)  "DTREE_REQUESTS" f"/dev/fd/{requests}"  "DTREE_REPLIES" f"/dev/fd/{replies}"
      "PYTHONPATH" (.join os.pathsep [(str (get (. (Path __file__) parents) 3))
                                      #* (gfor path sys.path :if path (os.path.abspath path))])
      "PYTHONPYCACHEPREFIX" (or sys.pycache-prefix "")
      ;; The same marks on every run, no windows, and no memory set aside for threads.
      "PYTHONHASHSEED" "0"  "PYTHONUTF8" "1"  "MPLBACKEND" "agg"  "OPENBLAS_NUM_THREADS" "1"  "GC_MARKERS" "1"}))

(defn #^ "list[int]" detached [#^ Path file]
  "On Linux, the processes that the worker for `file` started outside its group. They inherit its environment."
  (setv mark (os.fsencode f"DTREE_SUBMISSION={file}\0")  found [])
  (for [name (if (os.path.isdir "/proc") (os.listdir "/proc") [])  :if (.isdigit name)]
    (with [(suppress OSError)]
      (when (in mark (.read-bytes (Path "/proc" name "environ")))
        (.append found (int name)))))
  found)

(defn #^ object scheme-number [#^ "dict[str, object]" entries]
  "The number that {\"#\": \"1/4\"} stands for. One that is complex or infinite stays text."
  (when (!= (list entries) ["#"])
    (return entries))
  (with [(suppress ValueError ArithmeticError)]
    (let [number (Fraction (str (get entries "#")))]
      (return (if (= number.denominator 1) (int number) (float number)))))
  (get entries "#"))
