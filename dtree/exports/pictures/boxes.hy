"The boxes of a picture, whatever draws it: their words and colours."

(import functools [cache]
        re
        typing [NamedTuple]
        dtree.support.messages [counted]
        dtree.model.leaves [amount answer number-name rarest risks shows-risks]
        dtree.model.model [Model Opened Visit]
        dtree.model.node [NO-TEST Node Tally distribution nodes]
        dtree.model.words [answers roughly shown width])

(setv ;; Words are wrapped at so many columns and lines. A word may be longer, so that no cut is broken.
      COLUMNS 18  LONGEST-WORD 26  LINES 4
      ;; Where the words of a long name meet: days_since, North-East, totalSpend.
      JOINTS r"(?<=[-_/.])(?=[^\W\d_])|(?<=[a-z])(?=[A-Z])"
      ;; Okabe and Ito's colours, which colour-blind readers can tell apart.
      COLOURS ["#0072b2" "#e69f00" "#009e73" "#cc79a7" "#56b4e9" "#d55e00" "#f0e442" "#555555"]
      INK "#1f2933"  EDGE "#b4bcc6"
      ;; How much of its colour a leaf has: as a rule, and at the least and greatest number or risk.
      TINT 0.16  PALEST 0.03  DEEPEST 0.42)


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
          self.leaves (cache model.leaves-of))
    ;; Where a number or one risk is the point, leaves are shaded by it.
    (setv self.shaded (cond  model.regresses 0  (and self.with-risks (= (len model.classes) 2)) (rarest model)))
    (let [figures (lfor node (nodes model.root)
                        :if (not (or (is self.shaded None) (.is-empty model node)))
                        (get (distribution node) (or self.shaded 0)))]
      (setv self.least (min figures :default 0.0)
            self.span (- (max figures :default 0.0) self.least))))

  (defn #^ "list[Box]" boxes [self #^ Opened opened]
    "The boxes, parents first."
    (setv #^ "list[Box]" drawn []
          ;; Each entry is a box to come: its parent's number, its edge's words, and the nodes that it stands for.
          #^ "list[tuple[int | None, str, list[Visit]]]" stack [#(None "" [self.model.top])])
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
          source (. (.answering model visit) node)
          [title #* notes] (.words self kind visit)]
      (Box kind parent words title
           (if (= kind "folded")
             [#* notes (counted (sum (gfor member members (self.leaves member.node))) "leaf" "leaves")]
             notes)
           node.tally
           (if (is self.shaded None) (.class-at model visit) self.shaded)
           (cond
             (= kind "test") 0.0
             (or (is self.shaded None) (not self.span)) TINT
             True (+ PALEST (* (- DEEPEST PALEST) (/ (- (get (distribution source) self.shaded) self.least) self.span))))
           (float (/ node.weight model.root.weight))
           (any (gfor member members (in member.node self.lit)))
           (if (= (len members) 1) visit None))))

  (defn #^ "list[str]" words [self #^ str kind #^ Visit visit]
    "A box's title, and then its notes."
    (setv [model node] #(self.model visit.node)
          weight node.weight
          own (answer model visit)
          title (if (= kind "test") (shown (. model attributes [node.test.attribute] name)) own)
          size f"n = {(roughly weight (if (< weight 10) 2 (int (< weight 100))))}")
    (cond
      (<= weight model.epsilon) [title "no examples"]
      model.regresses [title size #* (if (= kind "test") [f"{(number-name model)} {own}"]
                                       (if node.spread [f"sd {(amount model node.spread)}"] []))]
      (and (is-not self.shaded None) (!= kind "test")) [#* (risks model visit) size #* (wrapped f"predicts {own}" 24)]
      (and self.with-risks (or (!= kind "test") (is-not self.shaded None)))
        [title size #* (gfor risk (risks model visit)  line (wrapped risk 24)  line)]
      (= kind "test") [title size]
      True (let [right (get node.tally (.class-at model visit))]
             [title f"{size}, {(min (float (/ right weight)) (if (> weight right) 0.99 1)) :.0%}"]))))


(defn #^ "list[tuple[str, list[Visit]]]" edges [#^ Model model #^ Visit visit #^ "list[int]" branches]
  "The words and the child of each of `branches`, and then one edge for all the others."
  (setv test visit.node.test
        words (answers (get model.worded test.attribute) test)
        below (.below visit)
        others (lfor branch (sorted (.difference (set (range test.arity)) branches)) (get below branch)))
  [#* (gfor branch branches #((re.sub "^!= " "not " (.removeprefix (get words branch) "= ")) [(get below branch)]))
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
        :setv most (if (= (width word) (len word)) LONGEST-WORD (// LONGEST-WORD 2))
        [place piece] (enumerate (gfor part (if (> (len word) most) (re.split JOINTS word) [word])
                                       piece (re.findall f".{{1,{most}}}" part)
                                       piece))
        :setv added (if place piece f" {piece}")]
    (if (and lines (or (in (get lines -1) #("<=" "≤" ">")) (<= (width (+ (get lines -1) added)) columns)))
      (+= (get lines -1) added)
      (.append lines piece)))
  (if (> (len lines) LINES)
    [#* (cut lines (- LINES 1)) (if (.endswith text " or unknown") "… or unknown" "…")]
    lines))
