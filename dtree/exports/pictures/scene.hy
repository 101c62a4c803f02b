"What a picture shows: as much of the tree as was asked for or fits a page, and a caption."

(import typing [NamedTuple]
        dtree.support.messages [DtreeError counted]
        dtree.exports.pictures.boxes [Box Painter]
        dtree.exports.pictures.layout [placed]
        dtree.model.leaves [amount]
        dtree.model.model [Model Opened heaviest]
        dtree.model.predict [Row prediction]
        dtree.model.why [passed]
        dtree.model.words [shown])

(setv ;; Unless told a depth, a picture has at most this many boxes with nothing below them, and so many levels.
      TIPS 20  LEVELS 9
      ;; The pixels that the tree may then fill. With its heading it prints, readably, across a sheet of A4.
      PAGE-WIDTH 1360  PAGE-HEIGHT 900
      MOST-BOXES 5,000)


(defclass Scene [NamedTuple]
  "`boxes` are numbered from 0, parents first."
  #^ "list[Box]" boxes
  #^ "list[str]" caption)


(defn #^ Scene scene
  [#^ Model model #^ "int | str | None" [depth None] #^ "Row | None" [highlight None] #^ str [title ""]]
  "`depth` is how many tests to show on a path, or \"all\"."
  (when (not (or (in depth #(None "all")) (and (is (type depth) int) (>= depth 0))))
    (raise (DtreeError f"the depth must be a whole number from 0 up, or all, not {depth !r}")))
  (setv painter (Painter model (set (if (is highlight None) [] (passed model highlight))))
        drawn (if (is depth None) (fitted painter) (.boxes painter (down-to model depth)))
        leaves (sum (gfor box drawn (and (= box.kind "leaf") (> (sum box.tally) model.epsilon)))))
  (Scene drawn
         [#* (if (.strip (str title)) [(shown title)] [])
          f"{(shown model.target.name)}, by method {(shown model.method)}: {(counted model.leaves "leaf" "leaves")}"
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

(defn #^ Opened down-to [#^ Model model #^ "int | str" depth]
  (let [opened (dfor visit (.visits model (fn [each] (if (= each.depth depth) [] (.below each))))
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
