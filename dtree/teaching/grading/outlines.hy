"Trees that are written in lines: outlines, bullets, drawings, rules and nested ifs.

    color = red: cheap (3/1)          color                   if color is red then cheap          color
    |--- size <= 2.50                 ├── red → cheap                                           red/   \\blue

The data's own words say which is a test, a branch or a leaf, and the layout only where a branch belongs.
A line with any other word than those and FILLERS is no part of a tree."

(import collections.abc [Iterator]
        re
        typing [Any NamedTuple TypeAlias]
        dtree.data.dataset [Attribute Dataset truth]
        dtree.model.words [shown]
        dtree.teaching.branches [Key LONGEST-BRANCH OTHERWISE all-but either figure is-known is-leaf taken value-names]
        dtree.teaching.grading.submissions [Answer])

(setv FILLERS (.split "if elif then and is are it it's its the a we i so to on at of by for when where root node test check
                       split look ask branch branches child children subtree attribute attr feature value values class label
                       leaf predict prediction classify as return always say weights equals in case name type rule rules")
      NUMBER r"(?<![-–\w.])[-−–]?[$€£]?(?:\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|\d*\.?\d+(?:e[-+]?\d+)?)"
      ;; Bars, bullets and the numbers of a list, but not the sign of a number.
      MARGIN (+ r"(?i)(?:[|+*\s•◦▪─-╿]|(?<=\S)-|-(?!\d)|(?:rule |r)?\d+(?:\.\d+)*[.)]\s|(?:rule |r)\d+:?"
                r"|\d+(?:\.\d+)+ (?=\w)|[a-z][.)]\s|\$\d+ =)*+")
      ASIDE r"\s(?:#|//|;;|<-+|←)\s.*|,? P\(.*|(?:info\w* )?(?:gain|ig|entropy|gini|samples|n)[\"\s=:≈]+[\d.]+(?: bits)?"
      MOST-ROWS 40
      ;; Of a count such as [3 cheap/1 dear] or [3 1], or a mean.
      TALLY (re.compile r"\[(?:.* (?:mean|estimate) )?(-?[\d.][^\[\]]*)\]\s*$"))


(defclass Word [NamedTuple]
  "`gap` is what stands between it and the word before, but for asides. It `asks` if a question mark follows."
  #^ str text
  #^ int column
  #^ str gap
  #^ bool asks)

(defclass Step [NamedTuple]
  "A test on the way to a leaf, and the `key` of the branch taken. A test may be a `question`, to which the keys say
  yes or no, or be of a column that is 1 where the attribute has the value `hot`."
  #^ Attribute attribute
  #^ "str | None" hot
  (setv #^ int column 0
        #^ "Key | None" key None
        #^ "Key | None" question None)

  (defn #^ "Step | None" taking [self #^ Word word]
    "This test with `word` as its key, if it can be one."
    (setv key (if (re.search r"(?i)\bnot\b|[!/]=|<>|[≠∉¬]" word.gap) (all-but [word.text]) (Key [word.text])))
    (cond
      self.question (match (truth word.text)
                      True (._replace self :key self.question)
                      False (._replace self :key (all-but self.question)))
      self.hot (._replace self :key (if (taken key (Attribute "") (frozenset [1.0])) (Key [self.hot]) (all-but [self.hot])))
      (not (is-known word.text self.attribute)) None
      (and word.asks (not key.excluded)) (._replace self :question key)
      True (._replace self :key key))))

(setv #^ TypeAlias Rule "tuple[list[Step], Answer]")

(defclass Lost [Exception]
  "The words do not go on with the tree.")


(defclass Vocabulary []
  "The words of one data set."

  (defn #^ None __init__ [self #^ Dataset data]
    (setv self.data data  self.target data.target
          self.classes (lfor label data.target.known (shown label))
          ;; scikit-learn numbers the columns that have no names, and pandas makes a column of each value.
          self.tests {#** (dfor attribute data.attributes  value (value-names attribute)
                                (.lower (shown f"{attribute.name}_{value}")) (Step attribute value))
                      #** (dfor [place attribute] (enumerate data.attributes)  f"feature_{place}" (Step attribute None))
                      #** (dfor attribute data.attributes  name [(.lower (shown attribute.name)) (shown attribute.name)]
                                name (Step attribute None))}
          self.values (lfor attribute data.attributes  value (value-names attribute)  (shown value))
          known (whole [#* self.tests #* self.values #* self.classes #* OTHERWISE
                        "known" "unknown" "missing" "true" "false" "yes" "no"])
          bound (if (all (gfor attribute data.attributes (= attribute.kind "number")))
                  fr"{NUMBER}(?:[,/]\d[\d.]*)?"
                  r"[-−–$€£.]*\w.*?(?=:(?!\d)|\s*(?:[-=]+>|[(\[→?]|$)|\s(?:or|and|then)\b)")
          self.pattern (re.compile (+ r"(?i)[-=]+>|<>|else if"
                                      fr"|(?P<word>{known}(?!(?<=\d)\.\d)|(?:<=|>=|[<>≤≥])\s*{bound}|{NUMBER}|(?<![\w)\]])\?)"
                                      fr"(?P<asks>\?|\s\?$)?|(?P<aside>{ASIDE}"
                                      fr"|(?:,|\s(?!{known})[-–—]+)\s(?!.*(?:{known}|[<>≤≥?])).*)"
                                      r"|(?P<bracket>\([^()]*\)|\[[^\[\]]*\])"
                                      fr"|{(whole [#* FILLERS "or" "not" (str data.target.name)])}|(?P<other>[^\W_])|."))))

  (defn #^ "list[Word] | None" words [self #^ str line #^ int start #^ int end]
    "None if the line has a word of its own. What stands in brackets is an aside unless it is all tests and values."
    (setv #^ "list[Word]" found []  gap "")
    (for [token (.finditer self.pattern line start end)]
      (cond
        (get token "other") (return None)
        (get token "word") (setv found [#* found (Word (get token "word") (.start token) gap (bool (get token "asks")))]
                                 gap "")
        (get token "bracket")
          (let [inner (or (.words self line (+ (.start token) 1) (- (.end token) 1)) [])]
            (when (and inner (all (gfor word inner (is (figure word.text) None))))
              (setv found [#* found (._replace (get inner 0) :gap (+ gap (. inner [0] gap))) #* (cut inner 1 None)]
                    gap "")))
        (not (get token "aside")) (+= gap (.group token))))
    found)

  (defn #^ "Step | None" test [self #^ Word word]
    (let [step (or (.get self.tests word.text) (.get self.tests (.lower word.text)))]
      (if (and step (is-plain word)) (._replace step :column word.column) None)))

  (defn #^ "Answer | None" tallied [self #^ str line]
    "The mean or the heaviest classes that end `line`."
    (setv found (.search TALLY line)
          counts (if found (get found 1) "")
          bare (if (re.fullmatch r"\d+(,? \d+)+" counts) (re.findall r"\d+" counts) [])
          pairs (if (= (len bare) (len self.classes))
                  (zip bare self.classes :strict True)
                  (re.findall fr"(?i)(?:^|/)\s*({NUMBER}) ({(either self.classes)})\s*(?=/|$)" counts))
          weights (dfor [count label] pairs  label (or (figure count) 0.0))
          heaviest (sorted (gfor [label weight] (.items weights) :if (= weight (max (.values weights))) label)))
    (cond self.target.continuous (if counts (Answer counts) None)
          heaviest (Answer (get heaviest -1) :heaviest (tuple heaviest)))))

(defn #^ str whole [#^ "list[str]" words]
  fr"(?<![^\W_])(?:{(either words)})(?![^\W_])")

(defn #^ bool is-plain [#^ Word word]
  (not (re.search r"(?i)\b(or|not)\b|[!≠¬]" word.gap)))


(defclass Line [NamedTuple]
  "`start` is its place in the text, and `indent` the width of its margin."
  #^ str text
  #^ int start
  #^ int indent
  #^ "list[Word] | None" words)

(defclass Outline [NamedTuple]
  "Its `lines`, the rules that they make, and the line that it goes on with, though that cannot be read."
  #^ "list[Line]" lines
  #^ "list[Rule]" rules
  (setv #^ "Line | None" broken None))

(defn #^ "Iterator[Outline]" outlines [#^ str text #^ Vocabulary vocabulary]
  (setv lines (lfor found (re.finditer r".+" text)
                    :setv line (.rstrip (get found 0))
                    :setv indent (.end (next (re.finditer MARGIN line)))
                    :setv words (if (or (> (len line) LONGEST-BRANCH) (re.match r"\s*(;|#[ #]|//)" line))
                                  None
                                  (.words vocabulary line indent (len line)))
                    :if (or (!= words []) (.tallied vocabulary line))
                    (Line line (.start found) indent words))
        place 0)
  (while (< place (len lines))
    (setv found (or (drawn lines place vocabulary) (indented lines place vocabulary)))
    (+= place (max 1 (len found.lines)))
    (when found.rules
      (yield found))))


(defn #^ Outline indented [#^ "list[Line]" lines #^ int first #^ Vocabulary vocabulary]
  "The tree that starts at line `first`, with each branch before or above what it leads to."
  (setv #^ "list[Step]" path []
        #^ "list[Rule]" rules []
        ended False
        place first)
  (while (< place (len lines))
    (setv line (get lines place))
    (try
      (setv [path ended more] (follow line path ended vocabulary))
      (except [Lost]
        (break)))
    (+= place 1)
    (+= rules more)
    (when (and (not ended) (or (not path) (. path [-1] key)) (setx leaf (.tallied vocabulary line.text))
               (all (gfor below (cut lines place (+ place 1)) (or (not below.words) (<= below.indent line.indent)))))
      (setv rules [#* rules #(path leaf)]  ended True)))
  (setv own (cut lines first place)
        strays (lfor line (if own (cut lines place (+ place 1)) [])
                     :if (and (> line.indent (. own [0] indent))
                              (= line.start (+ (. own [-1] start) (len (. own [-1] text)) 1)))
                     line))
  (Outline own rules (next (iter (or strays (if ended [] (cut own -1 None)))) None)))

(defn #^ "tuple[list[Step], bool, list[Rule]]" follow
  [#^ Line line #^ "list[Step]" path #^ bool ended #^ Vocabulary vocabulary]
  "Where `line` leads from `path`, whether that has `ended` in a leaf, and the rules on the way."
  (when (is line.words None)
    (raise Lost))
  (setv #^ "list[Rule]" rules [])
  (for [[number written] (enumerate line.words)]
    (setv word (if number written (._replace written :column line.indent))
          test (.test vocabulary word)
          may-end (is-leaf word.text vocabulary.target)
          ;; The 2 of {1, 2} is a value, even if it could be a leaf.
          is-value (or (not may-end) (bool (re.match r"[^{:]*\}" (cut line.text word.column None)))))
    (cond
      ended (setv path (next-branch path word (if (< (+ number 1) (len line.words)) test None))  ended False)
      (and path (setx last (keyed (get path -1) word test is-value (= number 0)))) (setv path [#* (cut path -1) last])
      (and may-end (is-plain word)) (setv rules [#* rules #(path (Answer word.text))]  ended True)
      (and test (all (gfor step path :if (is step.attribute test.attribute) (< step.column word.column))))
        (setv path [#* path test])
      True (raise Lost)))
  #(path ended rules))

(defn #^ "Step | None" keyed [#^ Step step #^ Word word #^ "Step | None" test #^ bool is-value #^ bool starts-line]
  "`step` with `word` as its key, or as one more value of its key. A test with no key yet may only be named again."
  (setv taking (.taking step word)
        joins (re.fullmatch r"(?i)['\"]?(?:, ?|/|\}? (or) )['\"]?" word.gap))
  (when (not (or step.key taking (and test starts-line (is test.attribute step.attribute))))
    (raise Lost))
  (cond
    (not step.key) (if taking (._replace taking :column (if starts-line word.column step.column)) test)
    (not (and taking joins (or (get joins 1) is-value))) None
    (and step.key.excluded (not (get joins 1))) (._replace step :key (all-but [#* step.key.excluded word.text]))
    True (._replace step :key (Key [#* step.key word.text] step.key.excluded))))

(defn #^ "list[Step]" next-branch [#^ "list[Step]" path #^ Word word #^ "Step | None" test]
  "After a leaf comes another branch: of the innermost test that `word` fits, and that stands no further right."
  (setv fits (lfor [depth step] (enumerate path)
                   :setv other (if test (and (is step.attribute test.attribute) test) (.taking step word))
                   :if other
                   #(step.column [#* (cut path depth) other])))
  (get (or (lfor fit fits :if (<= (get fit 0) word.column) fit) (cut fits 1) (raise Lost)) -1 1))


(defn #^ "Outline | None" drawn [#^ "list[Line]" lines #^ int first #^ Vocabulary vocabulary]
  "The tree that is drawn from the top down at line `first`. Each word hangs from the nearest that it can."
  (setv #^ "list[list[Step]]" ends [[]]
        #^ "list[Rule]" rules [])
  (for [[row line] (enumerate (cut lines first (+ first MOST-ROWS)))]
    (when (or (not line.words) (re.search r":|[-=]>|→" line.text) (and (= row 1) (< (len line.words) 2)))
      (return None))
    (setv #^ "list[list[Step]]" grown []
          #^ "list[int]" used [])
    (for [word line.words]
      (setv middle (+ word.column (// (len word.text) 2))
            test (.test vocabulary word)
            #^ "list[tuple[int, int, list[Step], Step | None]]" options [])
      (when (and word.asks grown (not (. grown [-1] [-1] key)) (setx asked (.taking (get grown -1 -1) word)))
        (setv (get grown -1 -1) asked)
        (continue))
      (for [[place path] (enumerate ends)  :if (>= place (max used :default 0))]
        (setv is-test (and path (not (. path [-1] key)))
              step (if is-test (.taking (get path -1) word) test)
              longer (if step [#* (cut path (if is-test -1 None)) (._replace step :column middle)] path))
        (when (if is-test
                (and step (not-in (form-of longer) (map form-of grown)))
                (and (not-in place used) (or step (is-leaf word.text vocabulary.target))))
          ;; A word rather joins its neighbour, or takes the very next branch, than passes one by.
          (.append options #((* (abs (- middle (if path (. path [-1] column) 0))) (+ 1 (len options))) place longer step))))
      (when (not options)
        (return None))
      (setv [_ place longer step] (min options))
      (.append used place)
      (if step (.append grown longer) (.append rules #(longer (Answer word.text)))))
    (setv ends (sorted [#* grown #* (gfor [place path] (enumerate ends) :if (not-in place used) path)]
                       :key (fn [path] (. path [-1] column))))
    (when (not ends)
      (return (Outline (cut lines first (+ first row 1)) rules))))
  None)

(defn #^ "list[tuple[str, Key]]" form-of [#^ "list[Step]" path]
  (lfor step path #(step.attribute.name (or step.key (Key [])))))

(defn #^ "list[Any] | None" tree-of [#^ "list[Rule]" rules]
  "The tree of `rules` as nested lists, in a list of its own; or None if they disagree."
  (setv #^ "list[Any]" top [None])
  (for [[path leaf] rules]
    (setv branch top)
    (for [[name key] (form-of path)]
      (setv node (or (get branch -1) [name])
            (get branch -1) node)
      (when (not (and (isinstance node list) (= (get node 0) name)))
        (return None))
      (when (not-in key (gfor [other _] (cut node 1 None) other))
        (.append node [key None]))
      (setv branch (next (gfor each (cut node 1 None) :if (= (get each 0) key) each))))
    (when (not-in (get branch -1) [None leaf])
      (return None))
    (setv (get branch -1) leaf))
  top)
