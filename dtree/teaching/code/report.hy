"A submission's marks, as text, a gradebook's row or JSON."

(import textwrap [indent]
        typing [NamedTuple]
        dtree.model.words [shown]
        dtree.support.spreadsheet [inert]
        dtree.teaching.code.checks [PROCEDURES]
        dtree.teaching.code.languages [scheme-text])

(setv COLUMNS ["submission" "correct" "score" #* PROCEDURES "problem"])


(defclass Outcome [NamedTuple]
  "One check of one procedure. If it failed, the `problem` and the `call` that showed it."
  #^ str procedure
  #^ str check
  #^ "str | None" problem
  #^ "list[object]" call

  (defn [property] #^ bool passed [self]
    (is self.problem None)))


(defclass Report [NamedTuple]
  "A file that cannot be read has no `language` and no `outcomes`, and `notes` say why."
  #^ str submission
  #^ "str | None" language
  #^ "list[Outcome]" outcomes
  #^ "list[str]" notes

  (defn [property] #^ "list[Outcome]" failures [self]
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
                  (.join " " [f"{outcome.procedure}:" #* (cut (.splitlines (str outcome.problem)) 4)]))
            None)))

  (defn #^ "dict[str, object]" to-dict [self]
    {"submission" self.submission  "correct" self.correct  "score" self.score  "language" self.language
     "procedures" (dfor [name score] (.items self.scores)  name (round score 2))
     "problem" self.problem
     "failures" (lfor outcome self.failures (| (._asdict outcome) {"call" (scheme-text outcome.call)}))
     "notes" self.notes})

  (defn #^ "list[str]" cells [self]
    (lfor cell [self.submission (.lower (str self.correct))
                #* (gfor score [self.score #* (.values self.scores)] f"{score :.2f}")
                (or self.problem "")]
          (inert (shown cell))))

  (defn #^ str text [self]
    (setv lines [f"{self.submission}: {(if self.correct "Right" "Wrong")}. Score {self.score :.2f}."
                 #* (gfor note (cut self.notes 5) f"  {note}")])
    (for [[name score] (.items (if self.outcomes self.scores {}))]
      (.append lines f"  {name :<21} {score :.2f}")
      (for [outcome self.failures  :if (= outcome.procedure name)]
        (+= lines [f"    Failed: {outcome.check}"
                   f"      {(scheme-text outcome.call)}"
                   #* (.splitlines (indent (str outcome.problem) "      "))])))
    (.join "\n" (map shown lines))))
