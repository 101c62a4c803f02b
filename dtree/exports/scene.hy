"What a picture of a tree shows, whatever draws it: boxes with their words and colours, and a caption."

(import dataclasses [replace]
        heapq [heappop heappush]
        itertools [count]
        re
        typing [Any NamedTuple TypeAlias]
        dtree.support.messages [DtreeError counted]
        dtree.model.model [Model]
        dtree.model.node [Node Tally errors majority]
        dtree.model.predict [onward probabilities]
        dtree.model.words [answers roughly shown width]
        dtree.readers.read [conform])

(setv ;; Unless told a depth, a picture has at most this many boxes with nothing below them.
      TIPS 20
      ;; With room for this many of a node's branches, the rest may share a box.
      SOME-BRANCHES 6
      MOST-BOXES 5,000
      ;; Words are wrapped at so many columns and lines. A word may be longer, so that no cut is broken.
      COLUMNS 18  LONGEST-WORD 26  LINES 4
      ;; Okabe and Ito's colours, which colour-blind readers can tell apart.
      COLOURS ["#0072b2" "#e69f00" "#009e73" "#cc79a7" "#56b4e9" "#d55e00" "#f0e442" "#555555"]
      INK "#1f2933"  EDGE "#b4bcc6"
      ;; The branches that are drawn, for each node that is open.
      #^ TypeAlias Opened (get dict #(Node (get list int))))


(defclass Box [NamedTuple]
  "A test, a leaf or something folded. `answer` words the edge from the box whose number is `parent`."
  #^ str kind
  #^ (| int None) parent
  #^ str answer
  #^ str title
  #^ (get list str) notes
  #^ Tally tally
  #^ int label
  ;; Its part of the training weight, and whether the highlighted row comes here.
  #^ float part
  #^ bool lit)

(defclass Scene [NamedTuple]
  "`boxes` are numbered from 0, parents first."
  #^ (get list Box) boxes
  #^ (get list str) caption)


(defn #^ Scene scene [#^ Model model #^ (| int str None) [depth None] #^ Any [highlight None]]
  "`depth` is how many tests to show on a path, or \"all\". `highlight` is a row."
  (when (not (or (in depth #(None "all")) (and (is (type depth) int) (>= depth 0))))
    (raise (DtreeError f"the depth must be a whole number from 0 up, or all, not {depth !r}")))
  (setv row (when (is-not highlight None) (coded model highlight))
        lit (if (is row None) (set) (path-of model row))
        opened (if (is depth None)
                 (heaviest model.root lit)
                 (dfor visit (.visits model (when (isinstance depth int) depth))
                       :if (and visit.node.children (!= visit.depth depth))
                       visit.node (list (range visit.node.test.arity))))
        size (+ 1 (sum (map len (.values opened)))))
  (when (> size MOST-BOXES)
    (raise (DtreeError f"the picture would have {size :,} nodes, and the most is {MOST-BOXES :,}; give a smaller depth")))
  (setv drawn (boxes model opened lit)
        leaves (sum (gfor box drawn (and (= box.kind "leaf") (> (sum box.tally) model.epsilon)))))
  (Scene drawn
         [f"{(shown model.target.name)}, by method {(shown model.method)}: {(counted model.leaves "leaf" "leaves")}"
          #* (if (any (gfor box drawn (= box.kind "folded")))
               [f"Folded: dashed boxes hide {(counted (- model.leaves leaves) "leaf" "leaves")}"]
               [])
          #* (if (is highlight None) [] [f"Highlighted: a row predicted as {(shown (prediction model row))}"])]))

(defn #^ Any coded [#^ Model model #^ Any row]
  "`row` as `predict` reads it. A column that it lacks is unknown."
  (setv cells (if (hasattr row "keys") (| (dfor attribute model.attributes attribute.name None) (dict row)) row))
  (get (.rows (conform [cells] model.attributes :reading model.reading)) 0))

(defn #^ object prediction [#^ Model model #^ Any row]
  (get model.classes (majority (probabilities model.root row model.epsilon) model.epsilon)))

(defn #^ (get set Node) path-of [#^ Model model #^ Any row]
  "The nodes that any share of `row` passes."
  (setv passed [model.root])
  (for [node passed]
    (.extend passed (lfor [branch _] (onward node row model.epsilon) (get node.children branch))))
  (set passed))

(defn #^ Opened heaviest [#^ Node root #^ (get set Node) lit]
  "Open the `lit` nodes and then the heaviest, while there is room."
  (defn #^ (get tuple #(bool float)) rank [#^ Node node]
    #((not-in node lit) (- (sum node.tally))))
  (setv #^ Opened opened {}
        order (count)
        waiting [#((rank root) (next order) root)]
        room TIPS)
  (while waiting
    (setv [_ _ node] (heappop waiting)
          size (len node.children))
    (when (and size (or (<= size room) (>= room SOME-BRANCHES)))
      (setv ranked (sorted (gfor [branch child] (enumerate node.children) #((rank child) branch)))
            (get opened node) (sorted (gfor [_ branch] (cut ranked (if (<= size room) size (- room 1))) branch)))
      (-= room (- (min size room) 1))
      (for [branch (get opened node)  :setv child (get node.children branch)]
        (heappush waiting #((rank child) (next order) child)))))
  opened)

(defn #^ (get list Box) boxes [#^ Model model #^ Opened opened #^ (get set Node) lit]
  (setv #^ (get list Box) drawn []
        ;; Each entry is a box to come: its parent, its edge's words, and the nodes that it stands for.
        #^ (get list (get tuple #((| int None) str (get list Node)))) stack [#(None "" [model.root])])
  (while stack
    (setv [parent answer members] (.pop stack)
          node (get members 0)
          tally (lfor weights (zip #* (gfor member members member.tally) :strict True) (sum weights))
          label (if (and (is-not parent None) (<= (sum tally) model.epsilon))
                  (. drawn [parent] label)
                  (majority tally model.epsilon))
          kind (cond (> (len members) 1) "folded"  (in node opened) "test"  node.children "folded"  True "leaf"))
    (when (= kind "test")
      (.extend stack (gfor [words children] (reversed (edges model node (get opened node)))
                           #((len drawn) words children))))
    (.append drawn (Box kind parent answer
                        (shown (if (= kind "test")
                                 (. model attributes [node.test.attribute] name)
                                 (get model.classes label)))
                        (notes model kind members tally label)
                        tally label (/ (sum tally) (sum model.root.tally)) (not (.isdisjoint lit members)))))
  drawn)

(defn #^ (get list (get tuple #(str (get list Node)))) edges [#^ Model model #^ Node node #^ (get list int) branches]
  "The words and the child of each of `branches`, and then one edge for all the others."
  (setv words (answers (get model.attributes node.test.attribute) node.test)
        others (lfor branch (sorted (.difference (set (range node.test.arity)) branches)) (get node.children branch)))
  [#* (gfor branch branches #((.removeprefix (get words branch) "= ") [(get node.children branch)]))
   #* (if others [#(f"{(len others) :,} other branches" others)] [])])

(defn #^ (get list str) notes [#^ Model model #^ str kind #^ (get list Node) members #^ Tally tally #^ int label]
  (setv weight (sum tally)
        size f"n = {(roughly weight (if (< weight 10) 2 (int (< weight 100))))}")
  (cond
    (= kind "test") [size]
    (<= weight model.epsilon) ["no examples"]
    True [f"{size}, {(min (/ (get tally label) weight) (if (> (errors tally model.epsilon) 0) 0.99 1)) :.0%}"
          #* (if (= kind "folded")
               [(counted (sum (gfor member members (. (replace model :root member) leaves))) "leaf" "leaves")]
               [])]))


(defn #^ str colour [#^ int label]
  (get COLOURS (% label (len COLOURS))))

(defn #^ str fill [#^ Box box]
  "White for a test, and otherwise a pale tint of the class's colour."
  (let [strength (if (= box.kind "test") 0 0.16)]
    (+ "#" (.hex (bytes (gfor level (bytes.fromhex (cut (colour box.label) 1 None))
                              (round (- 255 (* strength (- 255 level))))))))))

(defn #^ str outline [#^ Box box]
  (cond box.lit INK  (= box.kind "test") "#7b8794"  True (colour box.label)))

(defn #^ float thickness [#^ Box box #^ float widest]
  "The width of the edge to `box`, in proportion to its weight, but never too thin to see."
  (round (max 1.0 (* widest box.part)) 2))

(defn #^ (get list str) wrapped [#^ str text #^ int [columns COLUMNS]]
  "`text` in a few lines, and an ellipsis if it needs more."
  (setv #^ (get list str) lines [])
  (for [word (.split text " ")
        piece (re.findall f".{{1,{(if (= (width word) (len word)) LONGEST-WORD (// LONGEST-WORD 2))}}}" word)]
    (if (and lines (or (in (get lines -1) #("<=" ">")) (< (width (+ (get lines -1) piece)) columns)))
      (+= (get lines -1) " " piece)
      (.append lines piece)))
  (if (> (len lines) LINES)
    [#* (cut lines (- LINES 1)) (if (.endswith text " or unknown") "… or unknown" "…")]
    lines))
