"What a picture shows: as much of the tree as was asked for or fits a page, and a caption."

(import heapq [heappop heappush]
        itertools [count]
        typing [NamedTuple]
        dtree.support.messages [DtreeError counted]
        dtree.exports.pictures.boxes [Box Opened Painter]
        dtree.exports.pictures.layout [placed]
        dtree.model.leaves [amount]
        dtree.model.model [Model]
        dtree.model.node [Node]
        dtree.model.predict [Row onward prediction]
        dtree.model.words [shown])

(setv ;; Unless told a depth, a picture has at most this many boxes with nothing below them, and so many levels.
      TIPS 20  LEVELS 9
      ;; The pixels that the tree may then fill. With its heading it prints, readably, across a sheet of A4.
      PAGE-WIDTH 1360  PAGE-HEIGHT 900
      ;; With space for this many of a node's branches, the rest may share a box.
      SOME-BRANCHES 4
      MOST-BOXES 5,000)


(defclass Scene [NamedTuple]
  "`boxes` are numbered from 0, parents first."
  #^ "list[Box]" boxes
  #^ "list[str]" caption)


(defn #^ Scene scene [#^ Model model #^ "int | str | None" depth #^ "Row | None" highlight]
  "`depth` is how many tests to show on a path, or \"all\"."
  (when (not (or (in depth #(None "all")) (and (is (type depth) int) (>= depth 0))))
    (raise (DtreeError f"the depth must be a whole number from 0 up, or all, not {depth !r}")))
  (setv painter (Painter model (if (is highlight None) (set) (path-of model highlight)))
        drawn (if (is depth None) (fitted painter) (.boxes painter (down-to model depth)))
        leaves (sum (gfor box drawn (and (= box.kind "leaf") (> (sum box.tally) model.epsilon)))))
  (Scene drawn
         [f"{(shown model.target.name)}, by method {(shown model.method)}: {(counted model.leaves "leaf" "leaves")}"
          #* (if painter.span
               [f"Darker: a greater {(if model.regresses "number" f"P({(shown (get model.classes (or painter.shaded 0)))})")}"]
               [])
          #* (if (any (gfor box drawn (= box.kind "folded")))
               [f"Folded: dashed boxes hide {(counted (- model.leaves leaves) "leaf" "leaves")}"]
               [])
          #* (if (is highlight None) [] [f"Highlighted: a row predicted as {(predicted model highlight)}"])]))

(defn #^ str predicted [#^ Model model #^ Row row]
  (let [found (prediction model row)]
    (if model.regresses (amount model found) (shown (get model.classes (int found))))))

(defn #^ "set[Node]" path-of [#^ Model model #^ Row row]
  "The nodes that any share of `row` passes."
  (setv passed [model.root])
  (for [node passed]
    (.extend passed (lfor [branch _] (onward node row model.epsilon) (get node.children branch))))
  (set passed))

(defn #^ Opened down-to [#^ Model model #^ "int | str" depth]
  (let [opened (dfor visit (.visits model (when (isinstance depth int) depth))
                     :if (and visit.node.children (!= visit.depth depth))
                     visit.node (list (range visit.node.test.arity)))
        size (+ 1 (sum (map len (.values opened))))]
    (when (> size MOST-BOXES)
      (raise (DtreeError f"the picture would have {size :,} nodes, and the most is {MOST-BOXES :,}; give a smaller depth")))
    opened))

(defn #^ "list[Box]" fitted [#^ Painter painter #^ int [tips TIPS] #^ int [width PAGE-WIDTH]]
  "The boxes of the tree, folded further and further until they fit the page."
  (setv levels LEVELS)
  (while True
    (setv drawn (.boxes painter (heaviest painter.model.root painter.lit tips levels))
          [frames span] (placed drawn))
    (cond
      (= (len drawn) 1) (return drawn)
      (> span width) (-= tips 1)
      (> (max (gfor frame frames frame.bottom)) PAGE-HEIGHT) (-= levels 1)
      True (return drawn))))

(defn #^ Opened heaviest [#^ Node root #^ "set[Node]" lit #^ int tips #^ int levels]
  "Open the `lit` nodes and then the heaviest, up to so many `tips` and `levels` of tests."
  (defn #^ "tuple[bool, float]" rank [#^ Node node]
    #((not-in node lit) (- node.weight)))
  (setv #^ Opened opened {}
        order (count)
        waiting [#((rank root) (next order) root 0)])
  (while waiting
    (setv [_ _ node depth] (heappop waiting)
          size (len node.children))
    (when (and size (< depth levels) (or (<= size tips) (>= tips SOME-BRANCHES)))
      (setv ranked (sorted (gfor [branch child] (enumerate node.children) #((rank child) branch)))
            (get opened node) (sorted (gfor [_ branch] (cut ranked (if (<= size tips) size (- tips 1))) branch)))
      (-= tips (- (min size tips) 1))
      (for [branch (get opened node)  :setv child (get node.children branch)]
        (heappush waiting #((rank child) (next order) child (+ depth 1))))))
  opened)
