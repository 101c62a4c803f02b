"`grade`: is a tree one that the method allows, and if not, where and why?"

(import functools [cached-property]
        typing [Any]
        dtree.teaching.grading.forks [Fork root-fork]
        dtree.teaching.grading.marking [Mark mark]
        dtree.teaching.grading.mistakes [MISTAKES variants]
        dtree.teaching.grading.submissions [Answer answer-of]
        dtree.data.dataset [Dataset]
        dtree.engine.jobs [dataset]
        dtree.learner.methods [method-for]
        dtree.learner.choices [Method]
        dtree.support.document [Block Report]
        dtree.teaching.worked.layout [Style place-name sheet-blocks]
        dtree.teaching.worked.sheet [sheet]
        dtree.teaching.worked.spot [path-text])


(defn #^ "Grade" grade
  [#^ Any data #^ Any submission #^ Any [names None]
   *
   #^ str [method "handout"]
   #^ Any [continuous #()] #^ (| bool None) [labelled None] #^ Any #** options]
  "Grade `submission`: nested lists, a dict, their text, or a file's path. It is never run.
  `options` are those of `learn`.

      (. (grade '((yes (red)) (no (blue))) '(color (blue no) (red yes)) :names '(color)) correct)  ; True"
  (let [data (dataset data names continuous labelled)]
    (.grade (Grader data (method-for data method #** options)) (answer-of submission data))))


(defclass Grader []
  "Grades any number of answers to one exercise."

  (defn #^ None __init__ [self #^ Dataset data #^ Method method]
    (setv self.data data  self.method method  self.root (root-fork data method)))

  (defn [cached-property] #^ (get dict #(str Fork)) mistaken [self]
    (dfor [name data method] (variants self.data self.method)  name (root-fork data method)))

  (defn #^ "Grade" grade [self #^ Answer answer]
    (let [marked (mark answer self.root)]
      (Grade self.method marked
             (lfor [name root] (.items (if marked.fault self.mistaken {}))
                   :if (not (. (mark answer root) fault))
                   name)))))


(defclass Grade [Report]
  "`score` runs from 0 to 1. `node` is the path to the first wrong node, and `problem` what is wrong there.
  `mistakes` names each common mistake that gives this very tree, and `mistake` the likeliest."

  (defn #^ None __init__ [self #^ Method method #^ Mark marked #^ (get list str) mistakes]
    (setv fault marked.fault
          self.method method.name
          self.spot (if fault fault.fork.spot None)
          self.correct (is fault None)
          self.score (if fault (min 0.99 (round (float marked.credit) 2)) 1.0)
          self.node (if self.spot (path-text self.spot.data self.spot.cases.path) None)
          self.problem (if fault fault.problem None)
          self.mistakes mistakes
          self.mistake (if mistakes (get mistakes 0) None)))

  (defn #^ bool __bool__ [self]
    self.correct)

  (defn #^ (get list Block) blocks [self]
    (when (not self.spot)
      (return [f"Right, by method {self.method}. Score 1.00."]))
    (setv causes (.join "; or " (gfor name self.mistakes (get MISTAKES name))))
    [(.join "\n" [f"Wrong, by method {self.method}. Score {self.score :.2f}."
                  f"The first wrong node is at {(place-name (or self.node []))}."
                  (str self.problem)
                  #* (if causes [f"Likely mistake: {causes}."] [])])
     #* (.working self)])

  (defn #^ (get list Block) working [self]
    "The worked table at the first wrong node."
    (if self.spot
      [#* (sheet-blocks (sheet self.spot) (Style self.spot.method self.spot.data.target.known))
       #* (if (= self.spot.method.pruning "none")
            []
            [f"That is before pruning ({self.spot.method.pruning}), which dtree explain --all shows."])]
      []))

  (defn #^ (get dict #(str Any)) to-dict [self]
    (dfor name ["correct" "score" "node" "problem" "mistake"]  name (getattr self name))))
