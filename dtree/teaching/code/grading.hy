"Putting programs through an assignment's checks, as many at once as there are cores, and giving their marks."

(import concurrent.futures [ThreadPoolExecutor]
        contextlib [closing]
        os
        pathlib [Path]
        re
        signal
        tempfile [TemporaryDirectory]
        textwrap [indent]
        threading [Event]
        typing [Any NamedTuple]
        dtree.model.words [shown]
        dtree.support.document [Block Heading Listing]
        dtree.support.messages [DtreeError]
        dtree.teaching.code.assignments [ASSIGNMENTS Assignment Convention Procedure]
        dtree.teaching.code.solution [MOST-BYTES SCHEME-SUFFIXES Solution Undefined copy-into languages-of
                                      scheme-text schemes]
        dtree.teaching.code.trees [WrongTree common-mistakes]
        dtree.teaching.code.worker [source-of]
        dtree.teaching.grading.gradebook [Held Result wrong-score]
        dtree.teaching.grading.mistakes [MISTAKES]
        dtree.testing [NoResult Unclear])

(setv ;; The time for one call, unless another is given.
      SECONDS 3.0
      MOST-NOTES 5
      ;; What a starter's procedures say until they are written.
      UNWRITTEN "not written yet"
      ;; The name may well exist where the student worked.
      MISSING-NAME (re.compile r"Unbound variable|NameError|ModuleNotFoundError")
      ENDLESS (re.compile r"did not finish|RecursionError|memory or stack"))


(defclass Outcome [NamedTuple]
  "One check of one procedure, with how many of its `cases` passed before the `call` that gave an `error`."
  #^ str procedure
  #^ str check
  #^ int cases
  #^ "BaseException | None" error
  #^ "list[object]" call

  (defn [property] #^ bool passed [self]
    (is self.error None))

  (defn [property] #^ str problem [self]
    "A second line names the mistake."
    (str (or self.error "")))

  (defn [property] #^ bool is-understood [self]
    "A learner that is called in the wrong way may well give a leaf."
    (or (> self.cases 0)
        (not (or (isinstance self.error #(NoResult Unclear RecursionError)) (getattr self.error "is_leaf" False))))))


(defclass Marks [Result]
  "`parts` has the outcomes of each procedure that counts. One that does not leaves its points to the learner."

  (defn #^ None __init__ [self #^ Assignment assignment #^ str language #^ "dict[str, list[Outcome]]" parts
                          #^ "list[str]" notes]
    (setv points (dfor each assignment.procedures  each.name each.points)
          learner (. assignment procedures [-1] name)
          self.language language  self.parts parts  self.notes notes
          self.points (| (dfor name parts  name (get points name))
                         {learner (sum (gfor name points :if (or (= name learner) (not-in name parts))
                                             (get points name)))})
          self.scores (dfor [name part] (.items parts)  name (/ (sum (gfor each part each.passed)) (len part)))
          self.outcomes (lfor part (.values parts)  each part  each)
          self.failures (lfor each self.outcomes :if (not each.passed) each)
          self.correct (not self.failures)
          earned (/ (sum (gfor name parts (* (get self.points name) (get self.scores name)))) (sum (.values points)))
          self.score (if self.failures (wrong-score earned) 1.0)
          self.grades (lfor each self.failures :if (isinstance each.error WrongTree) each.error.grade)
          self.causes (lfor name (cut (common-mistakes self.grades) 1)
                            f"Likely mistake in the learner: {(get MISTAKES name)}.")
          self.problem (next (gfor each (sorted self.failures :key (fn [each] (isinstance each.error Undefined)))
                                   (.join " " [(summary each) #* self.causes]))
                             None)))

  (defn #^ "dict[str, Any]" to-dict [self]
    (| (.to-dict (super))
       {"language" self.language
        "procedures" (dfor [name score] (.items self.scores)  name (round score 2))
        "failures" (lfor each self.failures
                         {"procedure" each.procedure  "check" each.check  "problem" each.problem
                          "call" (scheme-text each.call)})
        "notes" self.notes}))

  (defn #^ "dict[str, Any]" cells [self]
    (| (.to-dict (super)) self.scores))

  (defn #^ "list[str]" lines [self #^ str name]
    "What the procedure `name` failed."
    (lfor each (get self.parts name)  :if (not each.passed)
          line [f"Failed: {each.check}" #* (.splitlines (indent f"{(scheme-text each.call)}\n{each.problem}" "  "))]
          (shown line)))

  (defn #^ "list[Block]" blocks [self]
    [(Listing (.join "\n" [f"{(if self.correct "Right" "Wrong")}. Score {self.score :.2f}."
                           #* (gfor note [#* self.causes #* (cut self.notes MOST-NOTES)] f"  {(shown note)}")
                           #* (gfor [name score] (.items self.scores)
                                    line [f"  {(.ljust name (max (map len self.scores)))}  {score :.2f}"
                                          #* (gfor each (.lines self name) f"    {each}")]
                                    line)]))])

  (defn #^ "list[Block]" feedback [self]
    (+ (.blocks self) (lfor grade (cut self.grades 1)
                            block [(Heading "The first wrong node") #* (cut (.blocks grade) 1 None)]  block)))

  (defn #^ "list[dict[str, Any]]" tests [self]
    (lfor [name points] (.items self.points)
          {"name" name  "score" (round (* points (get self.scores name)) 2)  "max_score" points
           "output" (.join "\n" (.lines self name))})))

(defclass HeldProgram [Held]

  (defn #^ "list[Block]" blocks [self]
    [#* (.blocks (super)) #* (if (is self.likely None) [] (.blocks self.likely))]))

(defn #^ str summary [#^ Outcome outcome]
  (.join " " [f"{outcome.procedure}:" #* (.splitlines outcome.problem)]))


;;; Running the checks

(defn #^ "list[Result]" grade-files
  [#^ "list[str]" files #^ float [seconds SECONDS] #^ Assignment [assignment (get ASSIGNMENTS "handout")]]
  "The result of each of `files`, in order. A call may take `seconds`."
  (when (not (hasattr signal "SIGKILL"))
    (raise (DtreeError "grading code needs Linux or macOS; on Windows, run it under WSL")))
  ;; Without a Scheme, say so now, and give no student a 0 for it.
  (when (any (gfor file files (.endswith (.lower file) SCHEME-SUFFIXES)))
    (schemes))
  (setv cancelled (Event)
        pool (ThreadPoolExecutor (if (hasattr os "sched_getaffinity") (len (os.sched-getaffinity 0)) (os.cpu-count))))
  (try
    (list (.map pool (fn [file] (grade-file (Path file) assignment seconds cancelled)) files))
    (finally
      (.set cancelled)
      (.shutdown pool :cancel-futures True))))

(defn #^ Result grade-file [#^ Path file #^ Assignment assignment #^ float seconds #^ Event cancelled]
  "A program that fails to run is tried in the next language that it may be in. A mark is better than none."
  (setv #^ "list[Result]" tried [])
  (try
    (when (> (. (.stat file) st-size) MOST-BYTES)
      (raise (DtreeError f"it is over {(>> MOST-BYTES 20)} MiB, too large for a solution")))
    (setv languages (languages-of file (source-of file)))
    (except [error #(DtreeError OSError)]
      (return (Held (str (getattr error "strerror" error))))))
  (for [language languages]
    (with [folder (TemporaryDirectory :prefix "dtree-" :ignore-cleanup-errors True)
           solution (closing (Solution language (copy-into (Path folder) file) seconds cancelled))]
      (setv parts (dfor each assignment.procedures  each.name (run-procedure solution each))))
    (setv result (verdict assignment language.name parts (list (.values solution.notes))))
    (.append tried result)
    (when (or result.correct solution.timeouts
              (and (isinstance result Marks) (not (any (gfor each result.failures (isinstance each.error NoResult))))))
      (break)))
  (max tried :key (fn [each] #((isinstance each Marks) (getattr (getattr each "likely" each) "score" 0)))))

(defn #^ "list[Outcome]" run-procedure [#^ Solution solution #^ Procedure procedure]
  "The outcomes under the convention that fits best."
  (setv tries []  timeouts solution.timeouts)
  (for [convention [(fn [#* given] (list given)) #* procedure.conventions]]
    (setv outcomes (lfor check procedure.checks (run-check solution procedure check convention)))
    (.append tries outcomes)
    (when (or (all (gfor each outcomes each.passed)) (> solution.timeouts timeouts))
      (break)))
  (max tries :key evidence))

(defn #^ "list[int]" evidence [#^ "list[Outcome]" outcomes]
  "How well a convention fits. The last of several checks has the corner cases, which any may pass by chance."
  (lfor counts (zip #* (gfor each (or (cut outcomes -1) outcomes)
                             #(each.cases each.is-understood (isinstance each.error Unclear)
                               (bool (or (.search MISSING-NAME each.problem) (.search ENDLESS each.problem)))))
                    :strict True)
        (sum counts)))

(defn #^ Outcome run-check [#^ Solution solution #^ Procedure procedure #^ str check #^ Convention convention]
  (for [[number case] (enumerate (get procedure.checks check))]
    (setv call [procedure.name #* (convention #* (getattr case "arguments" case))])
    (try
      (procedure.judge (.call solution call) case)
      (except [error #(AssertionError RecursionError)]
        (return (Outcome procedure.name check number (.with-traceback error None) call)))))
  (Outcome procedure.name check (+ number 1) None []))


;;; A mark only where the program was understood

(defn #^ Result verdict
  [#^ Assignment assignment #^ str language #^ "dict[str, list[Outcome]]" parts #^ "list[str]" notes]
  (setv [#* helpers learner] assignment.procedures
        trees (get parts learner.name)
        learns (or (any (cut (evidence trees) 2)) (and (. trees [-1] passed) (.search ENDLESS (. trees [0] problem))))
        is-right (all (gfor each trees each.passed))
        counted (dict parts)
        remarks [])
  (for [helper helpers  :setv first (get parts helper.name 0)]
    (cond
      (or (isinstance first.error Undefined) (in UNWRITTEN first.problem))
        (when (not helper.required) (del (get counted helper.name)))
      ;; A helper that serves a working learner may follow a convention of the student's own.
      (and (or learns (not helper.required))
           (or (not first.is-understood) (and is-right (= first.cases 0) (not-in "\n" first.problem))))
        (do (del (get counted helper.name))
            (.append remarks f"Not marked, as it may work in a way of its own: {(summary first)}"))))
  (setv marks (Marks assignment language counted [#* notes #* remarks])
        doubts [#* (gfor each marks.failures :if (isinstance each.error Undefined) each)
                #* (gfor part (.values parts)  each part
                         :if (and (not is-right) (.search MISSING-NAME each.problem))  each)
                #* (gfor each trees
                         :if (or (isinstance each.error Unclear) (not (or learns (in UNWRITTEN each.problem)))) each)])
  (when (not doubts)
    (return marks))
  (setv has-work (any (gfor each marks.outcomes (not (isinstance each.error Undefined))))
        reasons (dict.fromkeys [(summary (get doubts 0)) #* (cut notes 1) #* (if has-work [marks.problem] [])]))
  (HeldProgram (.join ". " (gfor reason reasons (.rstrip (str reason) "."))) (if has-work marks None)))
