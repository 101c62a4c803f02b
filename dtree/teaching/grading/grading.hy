"`grade`: is a tree one that the method allows, and if not, where and why?"

(import collections.abc [Callable]
        functools [cached-property partial]
        math [inf]
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.engine.method [Method]
        dtree.methods.jobs [dataset prepare]
        dtree.methods.pruning [CostComplexity]
        dtree.support.document [Block]
        dtree.support.messages [DtreeError flag]
        dtree.teaching.grading.choices [Choices Rules root-choices]
        dtree.teaching.grading.gradebook [Held Result]
        dtree.teaching.grading.marking [Fault Mark mark]
        dtree.teaching.grading.mistakes [MISTAKES mistakes-for]
        dtree.teaching.grading.rules [GainOptional LeafBudget LeafPrice LearnersTree rules-for]
        dtree.teaching.grading.submissions [Answer answer-in answer-of]
        dtree.teaching.worked.layout [sheet-blocks]
        dtree.teaching.worked.paths [path-text place-name]
        dtree.teaching.worked.sheet [sheet]
        dtree.teaching.worked.style [style-for])

(setv BEST-WRONG-SCORE 0.99
      COLUMNS ["correct" "score" "node" "problem" "mistake"])


(defn #^ "Grade" grade
  [#^ object data #^ object submission #^ object [names None]
   *
   #^ str [method "handout"]
   #^ object [continuous #()] #^ "bool | None" [labelled None] #^ object [target None] #^ Any #** options]
  "Grade `submission`: nested lists, a dict, their text, or a file's path. It is never run.
  `options` are those of `learn`.

      (. (grade '((yes (red)) (no (blue))) '(color (blue no) (red yes)) :names '(color)) correct)  ; True"
  (let [grader (Grader (dataset data names continuous labelled target (.get options "quiet" False)) method #** options)]
    (.grade grader (answer-of submission grader.data))))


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
    (Grade self.method (.mark self answer) (partial self.diagnose answer)))

  (defn #^ "list[str]" diagnose [self #^ Answer answer]
    (list (dict.fromkeys (gfor [name root] self.mistaken :if (not (. (mark answer root) fault)) name)))))


(defclass Grade [Result]
  "`score` runs from 0 to 1. `node` is the path to the first wrong node, and `problem` what is wrong there.
  `mistakes` names each common mistake that gives this very tree, and `mistake` the likeliest."

  (defn #^ None __init__ [self #^ Method method #^ Mark marked #^ "Callable[[], list[str]]" diagnose]
    (setv fault marked.fault
          self.method method.name
          #^ "Fault | None" self.fault fault
          self.correct (is fault None)
          self.score (if fault (min BEST-WRONG-SCORE (round (float marked.credit) 2)) 1.0)
          self.node (if fault (path-text fault.choices.data fault.choices.node.path) None)
          self.problem (if fault fault.problem None)
          self.diagnose diagnose))

  (defn [cached-property] #^ "list[str]" mistakes [self]
    (if self.fault (self.diagnose) []))

  (defn [property] #^ "str | None" mistake [self]
    (next (iter self.mistakes) None))

  (defn #^ bool __bool__ [self]
    (bool self.correct))

  (defn #^ "list[Block]" blocks [self]
    (when (not self.fault)
      (return [f"Right, by method {self.method}. Score 1.00."]))
    (setv causes (.join "; or " (gfor name self.mistakes (get MISTAKES name)))
          node self.fault.choices.node
          cutting (if node.method.max-leaves (flag "max-leaves") node.method.pruning.name))
    [(.join "\n" [f"Wrong, by method {self.method}. Score {self.score :.2f}."
                  f"The first wrong node is at {(place-name (or self.node []))}."
                  (str self.problem)
                  #* (if causes [f"Likely mistake: {causes}."] [])])
     #* (sheet-blocks (sheet node) (style-for node))
     #* (if (= cutting "none") [] [f"That is before pruning ({cutting}), which `dtree explain --all` shows."])])

  (defn #^ "dict[str, object]" to-dict [self]
    (dfor name COLUMNS  name (getattr self name)))

  (defn #^ "dict[str, object]" cells [self]
    (| (.to-dict self) {"node" (and self.fault (place-name (or self.node [])))})))


(defn #^ Result grade-file [#^ Grader grader #^ str file]
  (try
    (.grade grader (answer-in file grader.data))
    (except [error DtreeError]
      (Held (.lstrip (.removeprefix (str error) file) ":, ")))))
