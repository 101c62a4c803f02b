"How `auto` draws what each leaf predicts toward what its parent does."

(import dataclasses [dataclass]
        heapq [nlargest]
        dtree.data.dataset [Dataset Value]
        dtree.engine.pruning.smoothing [gentle-pull]
        dtree.model.model [Model]
        dtree.model.node [Node distribution]
        dtree.model.words [roughly shown]
        dtree.support.document [Block Grid Heading]
        dtree.support.messages [counted spelled]
        dtree.teaching.worked.paths [path-text place-name way-to]
        dtree.teaching.worked.style [Style])

;; How many leaves come with a single node's table, and how many of its likeliest classes with a leaf.
(setv MOST-LEAVES 12
      MOST-CLASSES 10)


(defclass [(dataclass :frozen True)] Smoothed []
  "A leaf's `own` class shares or mean, its `parent`'s smoothed ones, and the `estimate` and `answer` that it ends with."
  #^ "list[str]" path
  #^ float weight
  #^ "list[float]" own
  #^ "list[float]" parent
  #^ "list[float]" estimate
  #^ Value answer
  ;; By how many examples it is drawn toward its parent.
  #^ float pull
  ;; For a number: the weight of the parent's lighter branch, and the parent's own mean.
  #^ float parent-weight
  #^ "list[float]" parent-own)


(defn #^ "list[Smoothed]" smoothed-leaves [#^ Model model #^ Node grown #^ float pull #^ Dataset data #^ "list[str]" place]
  "The leaves of `model` at or below `place`. The tree as it had `grown` still has their own means."
  (setv #^ "dict[Node, Node]" twins {model.root grown}
        found [])
  (for [visit (.visits model)]
    (when visit.node.children
      (.update twins (zip visit.node.children (. twins [visit.node] children) :strict False)))
    (setv path (if visit.node.children None (path-text data (way-to visit))))
    (when (and (is-not path None) (= (cut path (len place)) place) visit.node.weight)
      (setv parent (. (or visit.parent visit) node))
      (.append found (Smoothed path visit.node.weight (own visit.node twins model)
                               (if visit.parent (distribution parent) []) (distribution visit.node) (.label model visit)
                               (if (or model.regresses (not visit.parent)) pull (gentle-pull visit.node (distribution parent) pull))
                               (min (gfor each (or parent.children [parent]) each.weight)) (own parent twins model)))))
  found)

(defn #^ "list[float]" own [#^ Node node #^ "dict[Node, Node]" twins #^ Model model]
  (if model.regresses (distribution (get twins node)) (lfor weight node.tally (/ weight node.weight))))

(defn #^ "list[Block]" smoothing-blocks [#^ "list[Smoothed]" leaves #^ Style style #^ bool everything]
  (when (not leaves)
    (return []))
  (setv pull (roughly (max (gfor leaf leaves leaf.pull)) 4)
        some (cut leaves (if everything None MOST-LEAVES))
        hidden (- (len leaves) (len some)))
  [(Heading (if style.regresses "The leaves' numbers" "The leaves' probabilities"))
   (if style.regresses
     (+ f"From the root down, each step from a parent's own mean to its child's is shrunk by n / (n + {pull}), "
        "where n is the lighter branch's weight, and added to the parent's smoothed mean:")
     (+ f"From the root down, a node's classes are counted as if it had {pull} more examples, with its "
        "parent's probabilities, or as many fewer as lets a leaf keep its majority. Each class keeps at least a trace, so none is ruled out:"))
   ((if style.regresses mean-grid probability-grid) some style)
   #* (if hidden [(spelled f"--all also shows the other {(counted hidden "leaf" "leaves")}.")] [])])

(defn #^ Grid mean-grid [#^ "list[Smoothed]" leaves #^ Style style]
  (defn #^ str step [#^ Smoothed leaf]
    (setv [parent own above] (gfor [mean] [leaf.parent leaf.own leaf.parent-own] (.number style mean)))
    f"{parent} + ({own} - {above}) * {(.over style leaf.parent-weight (+ leaf.parent-weight leaf.pull))}")
  (Grid ["leaf" "smoothed mean" ""]
        (lfor leaf leaves
              [(place-name leaf.path) (if leaf.parent (step leaf) "its own") f"= {(.number style (get leaf.estimate 0))}"])))

(defn #^ Grid probability-grid [#^ "list[Smoothed]" leaves #^ Style style]
  (defn #^ str counting [#^ Smoothed leaf #^ int label]
    (setv weight (.weight style (* leaf.weight (get leaf.own label)))
          pull leaf.pull)
    (if leaf.parent
      f"({weight} + {(roughly pull 4)} * {(.number style (get leaf.parent label))}) / {(.weight style (+ leaf.weight pull))}"
      f"{weight}/{(.weight style leaf.weight)}, a little evened out"))
  (Grid ["leaf" "class" "probability" "" ""]
        (lfor leaf leaves
              [place label] (enumerate (sorted (nlargest MOST-CLASSES (range (len leaf.estimate)) leaf.estimate.__getitem__)))
              :setv name (get style.classes label)
              [(if place "" (place-name leaf.path)) (shown name) (counting leaf label)
               f"≈ {(.number style (get leaf.estimate label))}" (if (= name leaf.answer) "chosen" "")])))
