"`grade`: is a tree one that the method allows, and if not, where and why?"

(import collections.abc [Sequence]
        functools [cached-property]
        itertools [zip-longest]
        json [detect-encoding]
        math [inf]
        os
        re
        textwrap [shorten]
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.methods.jobs [dataset prepare]
        dtree.methods.pruning [CostComplexity]
        dtree.model.nested [keys]
        dtree.model.sexp [sexp]
        dtree.model.words [shown]
        dtree.readers.text [bytes-of tidied]
        dtree.support.document [Block Grid Heading Listing]
        dtree.support.messages [DtreeError flag listed]
        dtree.teaching.grading.choices [Choices GainOptional LeafBudget LeafPrice LearnersTree Rules root-choices rules-for]
        dtree.teaching.grading.finding [put-forward]
        dtree.teaching.grading.gradebook [Held Result wrong-score]
        dtree.teaching.grading.marking [Fault Mark leaf-answers mark]
        dtree.teaching.grading.mistakes [MISTAKES mistakes-for]
        dtree.teaching.grading.submissions [Answer as-answer as-key]
        dtree.teaching.worked.layout [sheet-blocks]
        dtree.teaching.worked.paths [path-text place-name]
        dtree.teaching.worked.sheet [sheet]
        dtree.teaching.worked.style [style-for])

(setv SHOWN-LEVELS 6
      BAR "│\u2003"
      MOST-BYTES (** 2 26)
      ;; Bytes that are no text, and the marks of RTF, PDF, Word and HTML.
      NOT-PLAIN (re.compile r"(?i)[\0\ufffd]|\A\s*(?:\{\\rtf|%PDF|PK\x03)|<(?:!doctype html|html|body|pre|p)[ >]")
      COLUMNS ["correct" "score" "node" "problem" "mistake"])


(defn #^ "Grade" grade
  [#^ object data #^ Any submission #^ object [names None]
   *
   #^ str [method "handout"]
   #^ object [continuous #()] #^ "bool | None" [labelled None] #^ object [target None] #^ Any #** options]
  "Grade `submission`: nested lists, a dict, their text, or a file's path. It is never run.
  One that a gradebook would hold for review is an error. `options` are those of `learn`.

      (. (grade '((yes (red)) (no (blue))) '(color (blue no) (red yes)) :names '(color)) correct)  ; True"
  (setv grader (Grader (dataset data names continuous labelled target (.get options "quiet" False)) method #** options)
        is-text (and (is (type submission) str) (not-in submission (map str grader.data.target.known)))
        is-path (or (isinstance submission os.PathLike)
                    (and is-text (or (os.path.isfile submission) (re.fullmatch r"[^\n(\[{]*(/\S*|\.[a-z]+)" submission))))
        result (cond is-path (.grade-file grader (os.fspath submission))
                     is-text (.grade-text grader submission)
                     True (.grade grader (as-answer (if (hasattr submission "to_list") (.to-list submission) submission)))))
  (when (isinstance result Held)
    (raise (DtreeError (+ (if is-path f"{submission}: " "") (str result.problem)))))
  result)


(defclass Grader []
  "Grades any number of answers to one exercise."

  (defn #^ None __init__ [self #^ Dataset data #^ str name #^ Any #** options]
    (setv [self.data self.method] (prepare data name #** options)
          rules (rules-for self.data self.method)
          method self.method)
    (when (isinstance rules LeafPrice)
      (setv self.method (.with-pass method (CostComplexity rules.alpha))))
    ;; Programs of CART differ on whether to stop where nothing is gained.
    (when (and (= method.limits.min-gain 0) (is (.get options "min_gain") None) (is (type rules) Rules))
      (setv rules (GainOptional)
            method (.with-limits method :min-gain (- inf))))
    (setv self.root (root-choices self.data method rules)))

  (defn [cached-property] #^ "list[tuple[str, Choices]]" mistaken [self]
    (lfor mistake (mistakes-for self.data self.method) #(mistake.name (.root mistake))))

  (defn [cached-property] #^ Choices learners-own [self]
    (root-choices self.data self.method (LearnersTree self.data self.method)))

  (defn #^ Mark mark [self #^ Answer answer]
    "A budget of leaves is met or missed by the whole tree, so the learner's own shows where a wrong one strays."
    (let [marked (mark answer self.root)]
      (if (and marked.fault (isinstance self.root.rules LeafBudget)) (mark answer self.learners-own) marked)))

  (defn #^ "Grade" grade [self #^ Answer answer]
    (Grade self answer))

  (defn #^ "Grade | Held" grade-text [self #^ str text #^ "str | None" [trouble None]]
    "It is held if there is any `trouble` with its file, or any doubt of its tree."
    (setv [answer doubt] (put-forward text self.root self.mark))
    (when (is answer None)
      (return (Held (str (or trouble doubt)))))
    (setv graded (.grade self answer)
          reason (or trouble doubt
                     (and self.method.costs graded.fault graded.fault.answer graded.fault.answer.heaviest
                          "a leaf has only counts, which do not say its class where classes have costs")))
    (if reason
      (Held reason graded f"as {(shorten (.join " " (.split (sexp (.form answer)))) 400)}")
      graded))

  (defn #^ "Grade | Held" grade-file [self #^ str file]
    (try
      (setv content (bytes-of file MOST-BYTES))
      (except [error DtreeError]
        (return (Held (.removeprefix (str error) f"{file}: ")))))
    (when (>= (len content) MOST-BYTES)
      (return (Held f"it is over {(>> MOST-BYTES 20)} MiB, too large for a tree")))
    (setv text (tidied (.decode content (detect-encoding content) "replace")))
    (.grade-text self text (if (.search NOT-PLAIN text) "it is not plain text in UTF-8 or UTF-16" None))))


(defclass Grade [Result]
  "`score` runs from 0 to 1. `node` is the path to the first wrong node, and `problem` what is wrong there.
  `mistakes` names each common mistake that gives this very tree, and `mistake` the likeliest."

  (defn #^ None __init__ [self #^ Grader grader #^ Answer answer]
    (setv marked (.mark grader answer)
          fault marked.fault
          self.grader grader  self.answer answer  self.method grader.method.name
          #^ "Fault | None" self.fault fault
          self.correct (is fault None)
          self.score (if fault (wrong-score marked.credit) 1.0)
          self.node (if fault (path-text fault.choices.data fault.choices.node.path) None)
          self.problem (if fault fault.problem None)))

  (defn [cached-property] #^ "list[str]" mistakes [self]
    (list (dict.fromkeys (gfor [name root] (if self.fault self.grader.mistaken [])
                               :if (not (. (mark self.answer root) fault))
                               name))))

  (defn [property] #^ "str | None" mistake [self]
    (next (iter self.mistakes) None))

  (defn #^ bool __bool__ [self]
    (bool self.correct))

  (defn #^ "list[Block]" blocks [self #^ "Sequence[Block]" [between #()]]
    (when (not self.fault)
      (return [f"Right, by method {self.method}. Score 1.00." #* between]))
    (setv causes (.join "; or " (gfor name self.mistakes (get MISTAKES name)))
          node self.fault.choices.node
          cutting (if node.method.max-leaves (flag "max-leaves") node.method.pruning.name))
    [(.join "\n" [f"Wrong, by method {self.method}. Score {self.score :.2f}."
                  f"The first wrong node is at {(place-name (or self.node []))}."
                  (str self.problem)
                  #* (if causes [f"Likely mistake: {causes}."] [])])
     #* between
     #* (sheet-blocks (sheet node) (style-for node))
     #* (if (= cutting "none") [] [f"That is before pruning ({cutting}), which `dtree explain --all` shows."])])

  (defn #^ "list[Block]" feedback [self]
    (setv #^ "list[Block]" blocks [(Heading "Your tree, as it was read") (Listing (sexp (.form self.answer)))])
    (when self.fault
      (setv sides [(if self.fault.answer (outline self.fault.answer) ["no branch"])
                   (outline (right-answer self.fault.choices))])
      (+= blocks [(Heading "From the first wrong node down")
                  (Grid ["Your tree" "The worked answer"] (list (zip-longest #* sides :fillvalue "")))]))
    (.blocks self blocks))

  (defn #^ "dict[str, object]" to-dict [self]
    (dfor name COLUMNS  name (getattr self name)))

  (defn #^ "dict[str, object]" cells [self]
    (| (.to-dict self) {"node" (and self.fault (place-name (or self.node [])))})))


(defn #^ Answer right-answer [#^ Choices choices #^ int [levels SHOWN-LEVELS]]
  "The top of one right tree."
  (when choices.may-stop
    (return (Answer (leaf-answers choices))))
  (setv test (get choices.tests 0)
        attribute (get choices.data.attributes test.attribute))
  (Answer attribute.name
          (tuple (gfor [key [_ below]] (zip (keys attribute test) (.branches choices 0) :strict True)
                       :if (and levels (not below.empty))
                       #((as-key key) (right-answer below (- levels 1)))))))

(defn #^ "list[str]" outline [#^ Answer answer #^ int [depth 0]]
  (setv lines [(shown (.join " " [answer.word #* (or answer.points [])]))])
  (when (and answer.branches (= depth (- SHOWN-LEVELS 1)))
    (return [f"{(get lines 0)} …"]))
  (for [[key below] answer.branches]
    (setv [first #* rest] (outline below (+ depth 1)))
    (+= lines [f"{(* BAR depth)}├ {(shown (listed key))} → {first}" #* rest]))
  lines)
