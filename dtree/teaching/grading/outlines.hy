"A tree's outline, a line for each branch, read back as nested lists.

    color = red: cheap (3/1)                 dtree and Weka
    | color = red: [3 cheap/1 dear]          with class counts
    |	color = red [3 1]: cheap
    |--- size <= 2.50                        scikit-learn, whose leaves have lines of their own

An outline quotes nothing, so the data's names tell where its words end."

(import re
        typing [Any NamedTuple]
        dtree.data.dataset [Attribute Dataset]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError]
        dtree.teaching.branches [IS-NOT Key LONGEST-BRANCH all-but either find key-of taken value-names])

(setv INDENT r"(?P<indent>[-|+\s│├└─]*?)"
      NUMBER r"[-+]?[\d.]+(?:[eE][-+]?\d+)?"
      COUNTS r"(?P<counts>\[\s*[\d.].*?\])"
      ARROW r"(?::(?!\d)|[-=]+>|→)")


(defclass Line [NamedTuple]
  "A branch, which may end in its `leaf`; or with no `name`, the leaf of the branch above."
  #^ str text
  #^ int indent
  #^ "str | None" name
  #^ Key key
  #^ "str | frozenset[str] | None" leaf)


(defclass LineReader []
  "The patterns for the lines of one data set's outlines."

  (defn #^ None __init__ [self #^ Dataset data]
    (setv self.classes (lfor label data.target.known (str label))
          ;; scikit-learn numbers the columns that have no names, and pandas makes a column of each value.
          #^ "dict[str, tuple[Attribute, str | None]]" self.columns
          {#** (dfor attribute data.attributes  value (value-names attribute)
                     (shown f"{attribute.name}_{value}") #(attribute value))
           #** (dfor [place attribute] (enumerate data.attributes)  f"feature_{place}" #(attribute None))
           #** (dfor attribute data.attributes  (shown attribute.name) #(attribute None))}
          self.label (+ fr"(?P<label>{(either (map shown self.classes))}|[^\s\[].*?)" r"(?:\s+[(\[].*)?")
          self.start (re.compile (+ INDENT f"(?P<name>{(either self.columns)})"
                                    fr"(?:\s*(?=[=<>≤≥≠∈∉]|!=)|\s+(?=in\b|is (?:un)?known|{IS-NOT}))")
                                 re.IGNORECASE)
          self.leaf (re.compile (+ INDENT fr"(?:(?:weights: \[.*\] )?class: |always: |{ARROW}\s*){self.label}"))
          self.tally (re.compile (+ INDENT fr"(?:value: \[(?P<label>{NUMBER})\]|{COUNTS})"))))

  (defn #^ "Line | None" line [self #^ str text]
    (cond
      (> (len text) LONGEST-BRANCH) None
      (setx start (.match self.start text)) (.branch self text start)
      (setx found (or (.fullmatch self.leaf text) (.fullmatch self.tally text)))
        (Line text (width found) None (Key []) (.leaf-of self found))))

  (defn #^ "Line | None" branch [self #^ str text #^ "re.Match[str]" start]
    (setv place (find (get start "name") self.columns)
          [attribute value] (get (list (.values self.columns)) (or place 0))
          values (either (map shown (value-names attribute)))
          found (re.fullmatch (+ fr"(?P<answer>(?:[!=]?= ?(?:{values})|(?:not )?in \{{.*\}})(?: or unknown)?|.+?(?<!\s))"
                                 fr"(?:\s*+:?\s*+{COUNTS})?(?:\s*+{ARROW}\s*+{self.label})?\s*+:?")
                              (cut text (.end start) None)))
    (when (and found (is-not place None))
      (let [key (key-of (get found "answer") attribute)]
        (Line text (width start) attribute.name (if (is value None) key (one-hot-key key value))
              (.leaf-of self found)))))

  (defn #^ "str | frozenset[str] | None" leaf-of [self #^ "re.Match[str]" found]
    "The class or number that a line names, or else the heaviest classes of its counts."
    (setv parts (.groupdict found)
          counts (or (.get parts "counts") "")
          mean (re.search r" (?:mean|estimate) (.*)\]" counts)
          named (dfor label self.classes
                      :setv count (re.search fr"(?i)[\[/,]\s*(\d+\.?\d*(?:e[-+]?\d+)?) {(re.escape (shown label))}\s*[\]/,]"
                                             counts)
                      :if count
                      label (float (get count 1)))
          bare (re.findall r"\d+\.?\d*" counts)
          weights (or named
                      (if (= (len bare) (len self.classes)) (dict (zip self.classes (map float bare) :strict True)) {})))
    (cond
      (get parts "label") (str (get parts "label"))
      mean (str (get mean 1))
      weights (frozenset (gfor [label weight] (.items weights) :if (= weight (max (.values weights))) label)))))


(defn #^ int width [#^ "re.Match[str]" found]
  (len (.expandtabs (get found "indent"))))

(defn #^ Key one-hot-key [#^ Key key #^ str value]
  "The branch for a column that is 1 where the attribute has `value`, and otherwise 0."
  (if (taken key (Attribute "") (frozenset [1.0])) (Key [value]) (all-but [value])))

(defn #^ object read-outline [#^ str text #^ Dataset data]
  "The tree that `text` outlines among any other lines, or None if it has no outline."
  (setv reader (LineReader data)
        texts (in-full (lfor line (.split (.replace text "\xa0" " ") "\n") :if (.strip line "| \t\r") (.rstrip line)) data)
        lines (list (map reader.line texts))
        places (lfor [place line] (enumerate lines) :if (and line line.name) place))
  (when (not places)
    (return (next (gfor line lines :if line line.leaf) None)))
  ;; What follows the last branch belongs to the outline for as long as it has bars.
  (setv end (+ (get places -1) 1))
  (while (and (< end (len lines)) (or (.startswith (.lstrip (get texts end)) "|") (is-leaf-below lines end)))
    (+= end 1))
  (as-tree (lfor place (range (get places 0) end)
                 (or (get lines place) (raise (refusal (get texts place) "is no branch of a tree for this data"))))))

(defn #^ "list[str]" in-full [#^ "list[str]" texts #^ Dataset data]
  "Where an attribute has a line to itself, above its values, `texts` with its name on each of their lines instead."
  (setv headings (dfor attribute data.attributes  mark ["" "?" ":"]  (.lower (+ (shown attribute.name) mark)) attribute)
        ;; The attribute whose branches stand at each indentation.
        #^ "dict[int, Attribute]" above {}
        #^ "Attribute | None" heading None
        lines [])
  (for [text texts]
    (setv words (.lstrip text "-|+│├└─ \t")
          indent (.removesuffix text words)
          depth (len (.expandtabs indent))
          above (| (dfor [place attribute] (.items above) :if (<= place depth)  place attribute)
                   (if heading {depth heading} {}))
          heading (.get headings (.lower words)))
    (cond
      (or (not above) heading) (+= lines (if heading [] [text]))
      (in depth above) (+= lines [(with-name indent words (get above depth))])
      True (+= lines [(if (is (find words data.target.known) None) text f"{indent}: {words}")])))
  lines)

(defn #^ str with-name [#^ str indent #^ str words #^ Attribute attribute]
  (cond
    (re.match fr"(?i)(?:{(either (map shown (value-names attribute)))})\s*(?:$|\[|{ARROW})" words)
      f"{indent}{(shown attribute.name)} = {words}"
    (re.match r"[=<>≤≥≠]|!=" words) f"{indent}{(shown attribute.name)} {words}"
    True (+ indent words)))

(defn #^ bool is-leaf-below [#^ "list[Line | None]" lines #^ int place]
  (let [[above line] (cut lines (- place 1) (+ place 1))]
    (bool (and above line (> line.indent above.indent)))))

(defn #^ object as-tree [#^ "list[Line]" lines]
  ;; Each open test, with the indentation of its branches.
  (setv #^ "list[Any]" root [(. lines [0] name)]
        stack [#((. lines [0] indent) root)])
  (for [[line following] (zip lines [#* (cut lines 1 None) None] :strict True)  :if line.name]
    (while (and (> (len stack) 1) (< line.indent (get stack -1 0)))
      (.pop stack))
    (setv [indent test] (get stack -1)
          below (if (and following (> following.indent line.indent)) following line)
          #^ Any subtree (if (and below.name (is-not below line)) [below.name] below.leaf))
    (cond
      (!= line.indent indent) (raise (refusal line.text "is not indented like any branch above it"))
      (!= line.name (get test 0)) (raise (refusal line.text "tests another attribute than the branch before it"))
      (is subtree None) (raise (refusal line.text "has neither a class nor branches below it")))
    (.append test [line.key subtree])
    (when (isinstance subtree list)
      (.append stack #(below.indent subtree))))
  root)

(defn #^ DtreeError refusal [#^ str line #^ str cause]
  "An error that quotes the start of `line`."
  (DtreeError f"{(cut line 60) !r} {cause}"))
