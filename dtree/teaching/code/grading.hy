"Putting solutions through the checks, as many at once as there are cores, and giving their marks."

(import collections.abc [Callable]
        concurrent.futures [ThreadPoolExecutor]
        dataclasses [dataclass]
        os
        pathlib [Path]
        tempfile [TemporaryDirectory]
        textwrap [indent]
        threading [Event]
        typing [NamedTuple]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError]
        dtree.teaching.code.checks [Call Convention PROCEDURES]
        dtree.teaching.code.solution [Language MOST-BYTES SCHEME-SUFFIXES Solution copy-into languages-of scheme-text
                                      schemes]
        dtree.teaching.code.worker [source-of]
        dtree.teaching.grading.gradebook [Result])

(setv ;; The time for one call, unless another is given.
      SECONDS 3.0
      ;; A gradebook has so many lines of the first problem, and the text so many notes.
      PROBLEM-LINES 4
      MOST-NOTES 5)


(defclass CheckResult [NamedTuple]
  "One check of one procedure. If it failed, the `problem` and the `call` that showed it."
  #^ str procedure
  #^ str check
  #^ "str | None" problem
  #^ "list[object]" call

  (defn [property] #^ bool passed [self]
    (is self.problem None)))


(defclass [dataclass] Marks [Result]
  "A file that cannot be read has no `language` and no `outcomes`, and `notes` say why."
  #^ str submission
  #^ "str | None" language
  #^ "list[CheckResult]" outcomes
  #^ "list[str]" notes

  (defn [property] #^ "list[CheckResult]" failures [self]
    (lfor outcome self.outcomes :if (not outcome.passed) outcome))

  (defn [property] #^ bool correct [self]
    (and (bool self.outcomes) (not self.failures)))

  (defn [property] #^ "dict[str, float]" scores [self]
    "For each procedure, the share of its checks that it passed."
    (dfor [name procedure] (.items PROCEDURES)
          name (/ (sum (gfor outcome self.outcomes :if (= outcome.procedure name) outcome.passed))
                  (len procedure.checks))))

  (defn [property] #^ float score [self]
    (round (/ (sum (.values self.scores)) (len PROCEDURES)) 2))

  (defn [property] #^ "str | None" problem [self]
    "The first thing wrong, on one line. Where nothing works, that is how the file loaded."
    (if (and self.notes (= self.score 0))
      (get self.notes 0)
      (next (gfor outcome self.failures
                  (.join " " [f"{outcome.procedure}:" #* (cut (.splitlines (str outcome.problem)) PROBLEM-LINES)]))
            None)))

  (defn #^ "dict[str, object]" to-dict [self]
    {"submission" self.submission  "correct" self.correct  "score" self.score  "language" self.language
     "procedures" (dfor [name score] (.items self.scores)  name (round score 2))
     "problem" self.problem
     "failures" (lfor outcome self.failures (| (._asdict outcome) {"call" (scheme-text outcome.call)}))
     "notes" self.notes})

  (defn #^ "dict[str, object]" cells [self]
    "For a gradebook."
    {"submission" self.submission  "correct" self.correct  "score" self.score  #** self.scores  "problem" self.problem})

  (defn #^ "list[str]" blocks [self]
    (setv lines [f"{(if self.correct "Right" "Wrong")}. Score {self.score :.2f}."
                 #* (gfor note (cut self.notes MOST-NOTES) f"  {note}")])
    (for [[name score] (.items (if self.outcomes self.scores {}))]
      (.append lines f"  {(.ljust name (max (map len PROCEDURES)))}  {score :.2f}")
      (for [outcome self.failures  :if (= outcome.procedure name)]
        (+= lines [f"    Failed: {outcome.check}"
                   f"      {(scheme-text outcome.call)}"
                   #* (.splitlines (indent (str outcome.problem) "      "))])))
    [(.join "\n" (map shown lines))]))


(defn #^ "list[Marks]" grade-files [#^ "list[str]" files #^ float [seconds SECONDS]]
  "The marks of each of `files`, in order. A call may take `seconds`."
  (when (!= os.name "posix")
    (raise (DtreeError "grading code needs Linux or macOS; on Windows, run it under WSL")))
  ;; Without a Scheme, say so now, and give no student a 0 for it.
  (when (any (gfor file files (.endswith (.lower file) SCHEME-SUFFIXES)))
    (schemes))
  (setv cancelled (Event)
        pool (ThreadPoolExecutor (if (hasattr os "sched_getaffinity") (len (os.sched-getaffinity 0)) (os.cpu-count))))
  (try
    (list (.map pool (fn [file] (grade-solution file seconds cancelled)) files))
    (finally
      (.set cancelled)
      (.shutdown pool :cancel-futures True))))

(defn #^ Marks grade-solution [#^ str name #^ float seconds #^ Event cancelled]
  "The best marks among the languages that the file may be in."
  (setv file (Path name)  tried [])
  (try
    (when (> (. (.stat file) st-size) MOST-BYTES)
      (raise (DtreeError f"it is over {(>> MOST-BYTES 20)} MiB, too large for a solution")))
    (setv languages (languages-of file (source-of file)))
    (except [error #(DtreeError OSError)]
      (return (Marks name None [] [f"Unreadable: {(getattr error "strerror" error)}."]))))
  (for [language languages]
    (setv [marks slow] (grade-in language name seconds cancelled))
    (.append tried marks)
    (when (or marks.correct slow)
      (break)))
  (max tried :key (fn [each] each.score)))

(defn #^ "tuple[Marks, bool]" grade-in [#^ Language language #^ str name #^ float seconds #^ Event cancelled]
  "The marks, and whether anything ran out of time."
  (with [folder (TemporaryDirectory :prefix "dtree-" :ignore-cleanup-errors True)]
    (setv solution (Solution language (copy-into (Path folder) (Path name)) seconds cancelled))
    (try
      (setv outcomes (lfor procedure PROCEDURES  outcome (grade-procedure solution procedure)  outcome))
      (finally
        (.stop solution))))
  #((Marks name language.name outcomes (list (.values solution.notes))) (> solution.timeouts 0)))

(defn #^ "list[CheckResult]" grade-procedure [#^ Solution solution #^ str name]
  "The outcomes under the convention that passes most checks or, failing that, gives results at all."
  (setv procedure (get PROCEDURES name)  tries [])
  (for [convention procedure.conventions]
    (setv [results timeouts] [solution.results solution.timeouts]
          outcomes (lfor check procedure.checks (run-check check solution name convention))
          passed (sum (gfor outcome outcomes outcome.passed)))
    (.append tries #(#(passed (> solution.results results)) outcomes))
    (when (or (= passed (len outcomes)) (> solution.timeouts timeouts))
      (break)))
  (get (max tries :key (fn [each] (get each 0))) 1))

(defn #^ CheckResult run-check [#^ "Callable[[Call], None]" check #^ Solution solution #^ str name #^ Convention convention]
  (setv #^ "list[object]" latest [])
  (defn #^ object call [#^ object #* given]
    (setv arguments (convention #* given)
          (cut latest) [name #* arguments])
    (.call solution name arguments))
  (setv title (.replace check.__name__ "_" " "))
  (try
    (check call)
    (except [error #(AssertionError RecursionError)]
      (return (CheckResult name title (str error) latest))))
  (CheckResult name title None []))
