"The boxes of a picture, whatever draws it: their words and colours."

(import re
        typing [NamedTuple TypeAlias]
        dtree.support.messages [counted]
        dtree.model.leaves [amount answer rarest risks shows-risks]
        dtree.model.model [Model Visit]
        dtree.model.node [NO-TEST Node Tally distribution nodes]
        dtree.model.words [answers roughly shown width])

(setv ;; Words are wrapped at so many columns and lines. A word may be longer, so that no cut is broken.
      COLUMNS 18  LONGEST-WORD 26  LINES 4
      ;; Okabe and Ito's colours, which colour-blind readers can tell apart.
      COLOURS ["#0072b2" "#e69f00" "#009e73" "#cc79a7" "#56b4e9" "#d55e00" "#f0e442" "#555555"]
      INK "#1f2933"  EDGE "#b4bcc6"
      ;; How much of its colour a leaf has: as a rule, and at the least and greatest number or risk.
      TINT 0.16  PALEST 0.03  DEEPEST 0.42
      ;; The branches that are drawn, for each node that is open.
      #^ TypeAlias Opened "dict[Node, list[int]]")


(defclass Box [NamedTuple]
  "A test, a leaf or something folded. `answer` words the edge from the box whose number is `parent`."
  #^ str kind
  #^ "int | None" parent
  #^ str answer
  #^ str title
  #^ "list[str]" notes
  #^ Tally tally
  ;; The class whose colour it has, and how much of that.
  #^ int label
  #^ float tint
  ;; Its part of the training weight, and whether the highlighted row comes here.
  #^ float part
  #^ bool lit
  ;; Its node; None if it stands for several branches.
  #^ "Visit | None" visit)


(defclass Painter []
  "Makes the boxes of a tree, however it is folded. The `lit` nodes are highlighted."

  (defn #^ None __init__ [self #^ Model model #^ "set[Node]" lit]
    (setv self.model model
          self.lit lit
          self.with-risks (shows-risks model)
          #^ "dict[Node, int]" self.leaves {})
    (for [node (reversed (list (nodes model.root)))]
      (setv (get self.leaves node)
            (if node.children (sum (map self.leaves.__getitem__ node.children)) (int (not (.is-empty model node))))))
    ;; Where a number or one risk is the point, leaves are shaded by it.
    (setv self.shaded (cond  model.regresses 0  (and self.with-risks (= (len model.classes) 2)) (rarest model)))
    (let [figures (lfor [node size] (.items self.leaves)
                        :if (and size (is-not self.shaded None))
                        (get (distribution node) (or self.shaded 0)))]
      (setv self.least (min figures :default 0.0)
            self.span (- (max figures :default 0.0) self.least))))

  (defn #^ "list[Box]" boxes [self #^ Opened opened]
    "The boxes, parents first."
    (setv #^ "list[Box]" drawn []
          ;; Each entry is a box to come: its parent's number, its edge's words, and the nodes that it stands for.
          #^ "list[tuple[int | None, str, list[Visit]]]" stack [#(None "" [(next (.visits self.model))])])
    (while stack
      (setv [parent words members] (.pop stack)
            node (. members [0] node)
            kind (cond (> (len members) 1) "folded"  (in node opened) "test"  node.children "folded"  True "leaf"))
      (when (= kind "test")
        (.extend stack (gfor [edge below] (reversed (edges self.model (get members 0) (get opened node)))
                             #((len drawn) edge below))))
      (.append drawn (.box self kind parent words members)))
    drawn)

  (defn #^ Box box [self #^ str kind #^ "int | None" parent #^ str words #^ "list[Visit]" members]
    (let [model self.model
          visit (pooled members)
          node visit.node
          source (. (.answering model visit) node)]
      (Box kind parent words
           (if (= kind "test") (shown (. model attributes [node.test.attribute] name)) (answer model visit))
           [#* (.notes self kind visit)
            #* (if (= kind "folded")
                 [(counted (sum (gfor member members (get self.leaves member.node))) "leaf" "leaves")]
                 [])]
           node.tally
           (if (is self.shaded None) (.class-at model visit) self.shaded)
           (cond
             (= kind "test") 0.0
             (or (is self.shaded None) (not self.span)) TINT
             True (+ PALEST (* (- DEEPEST PALEST) (/ (- (get (distribution source) self.shaded) self.least) self.span))))
           (float (/ node.weight model.root.weight))
           (any (gfor member members (in member.node self.lit)))
           (if (= (len members) 1) visit None))))

  (defn #^ "list[str]" notes [self #^ str kind #^ Visit visit]
    (setv model self.model
          weight visit.node.weight
          size f"n = {(roughly weight (if (< weight 10) 2 (int (< weight 100))))}")
    (cond
      (<= weight model.epsilon) ["no examples"]
      model.regresses [size #* (if (= kind "test") [f"mean {(answer model visit)}"]
                                 (if visit.node.spread [f"sd {(amount model visit.node.spread)}"] []))]
      (and self.with-risks (or (!= kind "test") (is-not self.shaded None)))
        [size #* (gfor risk (risks model visit)  line (wrapped risk 24)  line)]
      (= kind "test") [size]
      True (let [right (get visit.node.tally (.class-at model visit))]
             [f"{size}, {(min (float (/ right weight)) (if (> weight right) 0.99 1)) :.0%}"]))))


(defn #^ "list[tuple[str, list[Visit]]]" edges [#^ Model model #^ Visit visit #^ "list[int]" branches]
  "The words and the child of each of `branches`, and then one edge for all the others."
  (setv test visit.node.test
        words (answers (get model.attributes test.attribute) test)
        below (lfor [branch child] (enumerate visit.node.children) (Visit child visit branch (+ visit.depth 1)))
        others (lfor branch (sorted (.difference (set (range test.arity)) branches)) (get below branch)))
  [#* (gfor branch branches #((.removeprefix (get words branch) "= ") [(get below branch)]))
   #* (if others [#(f"{(len others) :,} other branches" others)] [])])

(defn #^ Visit pooled [#^ "list[Visit]" siblings]
  "One node for all of `siblings`, with their weight and their mean answer."
  (when (= (len siblings) 1)
    (return (get siblings 0)))
  (let [members (lfor visit siblings visit.node)
        tally (lfor weights (zip #* (gfor node members node.tally) :strict True) (sum weights))
        parts (lfor node members :if node.weight
                    (lfor figure (distribution node) (/ (* figure node.weight) (sum tally))))]
    (._replace (get siblings 0) :node (Node tally NO-TEST [] (lfor figures (zip #* parts :strict True) (sum figures))))))


(defn #^ str colour [#^ int label]
  (get COLOURS (% label (len COLOURS))))

(defn #^ str fill [#^ Box box]
  "White for a test, and otherwise a pale tint of the class's colour."
  (+ "#" (.hex (bytes (gfor level (bytes.fromhex (cut (colour box.label) 1 None))
                            (round (- 255 (* box.tint (- 255 level)))))))))

(defn #^ str outline [#^ Box box]
  (cond box.lit INK  (= box.kind "test") "#7b8794"  True (colour box.label)))

(defn #^ float thickness [#^ Box box #^ float widest]
  "The width of the edge to `box`, in proportion to its weight, but never too thin to see."
  (round (max 1.0 (* widest box.part)) 2))

(defn #^ "list[str]" wrapped [#^ str text #^ int [columns COLUMNS]]
  "`text` in a few lines, and an ellipsis if it needs more."
  (setv #^ "list[str]" lines [])
  (for [word (.split text " ")
        piece (re.findall f".{{1,{(if (= (width word) (len word)) LONGEST-WORD (// LONGEST-WORD 2))}}}" word)]
    (if (and lines (or (in (get lines -1) #("<=" "≤" ">")) (< (width (+ (get lines -1) piece)) columns)))
      (+= (get lines -1) " " piece)
      (.append lines piece)))
  (if (> (len lines) LINES)
    [#* (cut lines (- LINES 1)) (if (.endswith text " or unknown") "… or unknown" "…")]
    lines))
