"Putting submissions through the checks, as many at once as there are cores."

(import collections.abc [Callable]
        concurrent.futures [ThreadPoolExecutor]
        os
        pathlib [Path]
        tempfile [TemporaryDirectory]
        threading [Event]
        dtree.support.messages [DtreeError]
        dtree.teaching.code.checks [Call Convention PROCEDURES]
        dtree.teaching.code.languages [Language SCHEME-SUFFIXES languages-of schemes]
        dtree.teaching.code.loading [source-of]
        dtree.teaching.code.report [Outcome Report]
        dtree.teaching.code.student [MOST-BYTES Student copy-into])

(setv SECONDS 3.0)


(defn #^ "list[Report]" grade-files [#^ "list[str]" files #^ float [seconds SECONDS]]
  "A report on each of `files`, in order. A call may take `seconds`."
  (when (!= os.name "posix")
    (raise (DtreeError "grading code needs Linux or macOS; on Windows, run it under WSL")))
  ;; Without a Scheme, say so now, and give no student a 0 for it.
  (when (any (gfor file files (.endswith (.lower file) SCHEME-SUFFIXES)))
    (schemes))
  (setv cancelled (Event)
        pool (ThreadPoolExecutor (if (hasattr os "sched_getaffinity") (len (os.sched-getaffinity 0)) (os.cpu-count))))
  (try
    (list (.map pool (fn [file] (grade-file file seconds cancelled)) files))
    (finally
      (.set cancelled)
      (.shutdown pool :cancel-futures True))))

(defn #^ Report grade-file [#^ str name #^ float seconds #^ Event cancelled]
  "The best report among the languages that the file may be in."
  (setv file (Path name)  reports [])
  (try
    (setv languages (languages-of file (checked-source file)))
    (except [error #(DtreeError OSError)]
      (return (Report name None [] [f"Unreadable: {(getattr error "strerror" error)}."]))))
  (for [language languages]
    (setv [report slow] (grade-in language name seconds cancelled))
    (.append reports report)
    (when (or report.correct slow)
      (break)))
  (max reports :key (fn [report] report.score)))

(defn #^ str checked-source [#^ Path file]
  (when (> (. (.stat file) st-size) MOST-BYTES)
    (raise (DtreeError f"it is over {(>> MOST-BYTES 20)} MiB, too large for a solution")))
  (source-of file))

(defn #^ "tuple[Report, bool]" grade-in [#^ Language language #^ str name #^ float seconds #^ Event cancelled]
  "The report, and whether anything ran out of time."
  (with [folder (TemporaryDirectory :prefix "dtree-" :ignore-cleanup-errors True)]
    (setv student (Student language (copy-into (Path folder) (Path name)) seconds cancelled))
    (try
      (setv outcomes (lfor procedure PROCEDURES  outcome (grade-procedure student procedure)  outcome))
      (finally
        (.stop student))))
  #((Report name language.name outcomes (list (.values student.notes))) (> student.timeouts 0)))

(defn #^ "list[Outcome]" grade-procedure [#^ Student student #^ str name]
  "The outcomes under the convention that passes most checks or, failing that, gives results at all."
  (setv procedure (get PROCEDURES name)  tries [])
  (for [convention procedure.conventions]
    (setv [results timeouts] [student.results student.timeouts]
          outcomes (lfor check procedure.checks (run-check check student name convention))
          passed (sum (gfor outcome outcomes outcome.passed)))
    (.append tries #(#(passed (> student.results results)) outcomes))
    (when (or (= passed (len outcomes)) (> student.timeouts timeouts))
      (break)))
  (get (max tries :key (fn [each] (get each 0))) 1))

(defn #^ Outcome run-check [#^ "Callable[[Call], None]" check #^ Student student #^ str name #^ Convention convention]
  (setv #^ "list[object]" latest [])
  (defn #^ object call [#^ object #* given]
    (setv arguments (convention #* given)
          (cut latest) [name #* arguments])
    (.call student name arguments))
  (setv title (.replace check.__name__ "_" " "))
  (try
    (check call)
    (except [error #(AssertionError RecursionError)]
      (return (Outcome name title (str error) latest))))
  (Outcome name title None []))
