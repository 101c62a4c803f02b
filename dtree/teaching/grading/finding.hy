"The tree that a text puts forward among its working and drafts, and any reason to doubt that it was understood."

(import collections.abc [Callable Iterator]
        difflib [get-close-matches]
        functools [cache]
        itertools [islice]
        re
        typing [NamedTuple TypeAlias]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError]
        dtree.teaching.branches [CONDITION Values figure find is-known is-leaf normal-form]
        dtree.teaching.grading.choices [Choices]
        dtree.teaching.grading.marking [Mark mark quoted]
        dtree.teaching.grading.outlines [FILLERS Outline Vocabulary outlines tree-of whole]
        dtree.teaching.grading.submissions [Answer as-answer read-form])

(setv #^ TypeAlias Marker "Callable[[Answer], Mark]"
      #^ TypeAlias Path "tuple[tuple[int, Values], ...]"
      MOST-TREES 200
      ;; The words that lead up to a tree give its rank. The last of them counts.
      [DRAFT UNSAID ANSWER FINAL] (range 4)
      CUES (re.compile r"(?ix) \b(?:
             (draft | so\ far | at\ first | attempt\ 1 | (?<!J48\ )unpruned | before\ prun | not\ (?:my|the)\ (?:final|answer)
              | (?:first|1st|initial|earlier|previous|old|original|rough)\ (?:attempt|tr[iye]|version|answer|guess))
             [^.:;\n]*
           | (answer | solution | whole | full | complete | together | result | i\ got | tree(?:\ is)?\W*$)
           | (final\b[^.:\n]* | corrected | revised | redo | submit | handing\ in | going\ with | pruned | after\ prun))")
      ;; MIT Scheme prints a value as a comment, which the handout continues on further lines.
      VALUE (re.compile r"(?m)^;Value(?: \d+)?:(.*(?:\n;[ \t]+\(.*)*)")
      COMMENT r"^[ \t]*+(?:;|#[ #!]|//).*|#\|(?s:.*?)(?:\|#|\Z)"
      ;; After a tree, these may take it back.
      AMENDS r"(?imx) (?:
          (?:^|[.!(]) \W* (?:actually | wait | oops | sorry | edit | update | correction
                             | (?:that|this|the\ above)\W+\w+\ wrong)\b
        | final\ (?:answer|tree|version) | answer\W*: | second\ thought | scratch\ that | ignore\ the | after\ prun
        | \b(?:should\ (?:be|say|read) | change | swap | replace)\b (?=[^.\n]*LEAF) ) (?=(?s:.){0,400}LEAF)"
      JOINT r"(?<=[^\W\d])[-_ ](?=[^\W\d])"
      OTHER-FORMS r"(?i)\bdigraph\b|\b(graph|flowchart) (TD|TB|LR)|\\begin\{|/ +\\")


(defclass Reading [NamedTuple]
  "A tree and its place in the text. A list that starts as a tree but is none has only a `flaw`."
  #^ Answer answer
  #^ int start
  #^ int end
  #^ "str | None" flaw
  (setv #^ bool bracketed True
        #^ int rank UNSAID))


(defn #^ "tuple[Answer | None, str | None]" put-forward [#^ str text #^ Choices root #^ Marker marker]
  "The likeliest tree in `text`, and the reason if it must be held for review."
  (setv vocabulary (Vocabulary root.data)
        text (uncommented text)
        [found broken] (readings text vocabulary)
        rivals (contenders found text root)
        chosen (if rivals (.pop rivals 0) None)
        doubt (cond
                (not chosen) (if (and broken (not (re.search OTHER-FORMS text)))
                               (get broken 0)
                               "no tree was found in a form that dtree reads")
                (> (len found) MOST-TREES) "it has too many trees"
                chosen.flaw chosen.flaw
                (and rivals (any (gfor each [chosen #* rivals] (. (marker each.answer) fault))))
                  f"it has {(+ (len rivals) 1)} different trees, and does not say which is the answer"
                True (doubt-of chosen found text root vocabulary marker)))
  (when (and doubt (not rivals))
    (setv text (respelt text vocabulary)
          chosen (get [#* (contenders (get (readings text vocabulary) 0) text root) chosen] 0)))
  #((if chosen chosen.answer None) doubt))

(defn #^ str respelt [#^ str text #^ Vocabulary vocabulary]
  "`text` with the data's words in place of any that are nearly them, or that they start with.
  A name of several words is taken whole, whatever joins them."
  (setv phrases (dfor each [#* (map shown vocabulary.data.names) #* vocabulary.values #* vocabulary.classes]
                      :if (re.search JOINT each)
                      joint "-_ "
                      (.lower (re.sub JOINT joint each)) each)
        known [#* vocabulary.tests #* vocabulary.values #* vocabulary.classes #* FILLERS]
        nearest (cache (fn [word] (get [#* (get-close-matches word known 1 0.7)
                                        #* (gfor each known :if (.startswith each word) each) word]
                                       0))))
  (re.sub fr"(?i){(whole [#* phrases #* (.values phrases)])}|(?P<word>[^\W\d]{{3,}})"
          (fn [found] (if (get found "word") (nearest (get found 0)) (.get phrases (.lower (get found 0)) (get found 0))))
          text :count 10,000))


;;; Every tree in the text, with any flaw that keeps it from being marked

(defn #^ str uncommented [#^ str text]
  (.replace (.sub VALUE (fn [found] (.replace (get found 1) "\n;" "\n")) (.expandtabs text)) "\xa0" " "))

(defn #^ "tuple[list[Reading], list[str]]" readings [#^ str text #^ Vocabulary vocabulary]
  "The trees that have a leaf of the data's, and the flaws of the broken lists."
  (setv lists (list (islice (bracketed text vocabulary) (* 2 MOST-TREES)))
        lined (gfor outline (islice (outlines text vocabulary) (* 2 MOST-TREES))
                    (outlined outline lists text vocabulary)))
  #((lfor each [#* lists #* lined]
          :if (and each (any (gfor node (nodes each.answer) (or node.points (is-leaf node.word vocabulary.target)))))
          :setv cues (lfor found (.finditer CUES (lead-in text each.start))
                           (get [DRAFT ANSWER FINAL] (- (or found.lastindex 1) 1)))
          (._replace each :flaw (or each.flaw (next (flaws-in each text vocabulary) None))
                     :rank (get [each.rank #* cues] -1)))
    (lfor each lists :if (not each.answer.word) (str each.flaw))))

(defn #^ "Iterator[Reading]" bracketed [#^ str text #^ Vocabulary vocabulary]
  "The lists that start with an attribute. None inside a broken one is taken for a tree."
  (setv heads (whole ["node" "leaf" #* (map str vocabulary.data.names)])
        opening (re.compile fr"(?im){COMMENT}|(?P<open>[(\[{{])\s*['\"|]?{heads}")
        end 0)
  (while (setx found (.search opening text end))
    (setv [start end] (.span found))
    (when (not (get found "open"))
      (continue))
    (setv end (.find (+ text "\n\n") "\n\n" start))
    (try
      (setv form (read-form text start)
            end form.end
            spare (and (re.match r"\)\s*\)" (cut text (- end 1) (+ end 80)))
                       (<= (.count text "(" 0 start) (.count text ")" 0 start)))
            reading (Reading (as-answer form) start end
                             (if spare f"{(line-at text end)}: a ) closes nothing that is open" None)))
      (except [error DtreeError]
        (setv reading (Reading (Answer "") start end (str error)))))
    (yield reading)))

(defn #^ "Reading | None" outlined [#^ Outline outline #^ "list[Reading]" lists #^ str text #^ Vocabulary vocabulary]
  "None if the outline's words are only those of `lists`."
  (setv [lines rules stray] outline
        [start last] (lfor side [0 -1]  :setv line (get lines side)
                           (+ line.start (if line.words (. line words [side] column) 0)))
        end (+ (. lines [-1] start) (len (. lines [-1] text)))
        [opens closes] (lfor place [start last] (dfor each lists :if (<= each.start place each.end)  each.answer.word each))
        tree (tree-of rules)
        answer (as-answer (get (or tree (tree-of (cut rules 1)) []) 0))
        where (line-at text start)
        ;; Counts alone are often working, and so is a class on a line of its own.
        is-slight (if answer.branches
                    (any (gfor [_ leaf] rules leaf.heaviest))
                    (bool (re.search (whole (list (map str vocabulary.data.names))) text re.IGNORECASE))))
  (when (any (& (set opens) (set closes)))
    (return None))
  (Reading answer start end
           (cond (any opens) f"{where}: the list that opens here closes too soon"
                 (and opens (in "close" (str (. opens [""] flaw)))) (. opens [""] flaw)
                 stray f"{(line-at text stray.start)} is not understood as part of the tree"
                 (not tree) f"{where}: the branches that start here contradict each other"
                 (re.search r"(?is)\band\b.*\b(else|otherwise|default)\b" (cut text start end))
                   f"{where}: rules with a default do not say what the tree is")
           False (if is-slight DRAFT UNSAID)))

(defn #^ "Iterator[str]" flaws-in [#^ Reading reading #^ str text #^ Vocabulary vocabulary]
  (for [node (nodes reading.answer)  :if (is node.points None)]
    (setv place (find node.word vocabulary.data.names)
          words (lfor [key _] node.branches  word (or key.excluded key)  word))
    (when (if node.branches (is place None) (not (is-leaf node.word vocabulary.target)))
      (yield f"{(quoted node.word)} is no {(if node.branches "attribute" "class")} of the data"))
    (when (is-not place None)
      (setv attribute (get vocabulary.data.attributes place))
      ;; A bare number that no row has may be a cut whose sign was left out, or was not read.
      (for [word words  :if (or (not (is-known word attribute))
                                (and (= attribute.kind "number") attribute.continuous (is-not (figure word) None)
                                     (not-in (figure word) (get vocabulary.data.columns place))))]
        (yield f"{(quoted word)} is no value of {(shown node.word)}"))
      (when (and attribute.continuous (not reading.bracketed) (> (len (list (filter CONDITION.match words))) 2))
        (yield f"{(shown node.word)} is cut at several places at once"))))
  (when (and (= (len reading.answer.branches) 1)
             (not (and reading.bracketed (= (.strip text) (cut text reading.start reading.end)))))
    (yield "the tree that was read has only one branch at its root")))

(defn #^ "list[Answer]" nodes [#^ Answer root]
  (setv found [root])
  (for [node found]
    (.extend found (gfor [_ below] node.branches below)))
  found)

(defn #^ str lead-in [#^ str text #^ int start]
  "The last line with words before `start`."
  (get ["" #* (re.findall r"(?m)^(?!\s*```).*[^\W\d_]{2}.*" (cut text (max 0 (- start 500)) start))] -1))

(defn #^ str line-at [#^ str text #^ int place]
  (+ "line " (str (+ 1 (.count text "\n" 0 place)))))


;;; Which of them is the answer

(defn #^ "list[Reading]" contenders [#^ "list[Reading]" found #^ str text #^ Choices root]
  "The tree that is put forward most firmly, and then any others that may be meant in its place."
  (when (not (<= 2 (len found) MOST-TREES))
    (return (cut found 1)))
  (setv ranked (sorted found :key (fn [each] #(each.rank (not each.flaw) each.start)) :reverse True)
        rules (dfor each found  each.start (rules-of each.answer root)))
  (defn #^ bool is-within [#^ Reading part #^ Reading other]
    (all (gfor [path leaf] (get rules part.start)
               (any (gfor [longer same] (get rules other.start)
                          (and (= leaf same) (= path (cut longer (- (len longer) (len path)) None))))))))
  (defn #^ bool is-smaller [#^ Reading part #^ Reading other]
    (< (len (get rules part.start)) (len (get rules other.start))))
  (defn #^ bool is-working [#^ Reading part #^ Reading other]
    "Is `part` a copy of `other`, a piece of it, or a smaller sketch?"
    (cond
      (is-within other part) (and (is-within part other) (> (.index ranked part) (.index ranked other)))
      (<= part.rank other.rank) (or (is-within part other) (and (bool part.flaw) (is-smaller part other)))
      ;; The result for a subtree is still a piece.
      True (and (= #(part.rank other.rank) #(ANSWER UNSAID)) (!= part.answer.word other.answer.word)
                (is-within part other))))
  (setv [chosen #* others] (or (lfor each ranked :if (not (any (gfor other ranked (is-working each other)))) each) ranked))
  (defn #^ bool is-rival [#^ Reading other]
    (cond
      (= other.rank chosen.rank) True
      (= other.rank DRAFT) (and (= chosen.rank UNSAID) (> other.start chosen.start))
      (< other.start chosen.start) (is-within chosen other)
      True (or (= other.answer.word chosen.answer.word) (not (is-smaller other chosen))
               (bool (re.search r"(?i)\b(or|maybe|instead|alternatively)\b" (lead-in text other.start))))))
  [chosen #* (filter is-rival others)])

(defn #^ "set[tuple[Path, object]]" rules-of [#^ Answer answer #^ Choices root]
  "The way to each leaf. A test with one branch is no step, and a leaf that is not the data's, such as ..., is left out."
  (setv #^ "list[tuple[Path, Answer]]" paths [#(#() answer)]
        target root.data.target)
  (for [[path node] paths  :setv place (find node.word root.data.names)  [key below] node.branches]
    (setv is-step (> (len node.branches) 1))
    (.append paths #((if (and is-step (is-not place None)) #(#* path #(place (.taken root key place))) path) below)))
  (sfor [path node] paths
        :if (not node.branches)
        :setv leaf (if target.continuous (normal-form node.word) (find node.word target.known))
        :if (or node.points (isinstance leaf #(int float)))
        #(path (if node.points (frozenset node.points) leaf))))


(defn #^ "str | None" doubt-of
  [#^ Reading chosen #^ "list[Reading]" found #^ str text #^ Choices root #^ Vocabulary vocabulary #^ Marker marker]
  "What in the rest of `text` suggests that `chosen` is not the answer."
  (setv fault (. (marker chosen.answer) fault)
        leaf (whole (or vocabulary.classes vocabulary.values root.data.names))
        [before after] (lfor side [(cut text chosen.start) (cut text chosen.end None)] (re.search leaf side re.IGNORECASE))
        of-a-branch (re.search (whole ["subtree" "branch" #* vocabulary.values]) (lead-in text chosen.start) re.IGNORECASE)
        amended (.search (re.compile (.replace AMENDS "LEAF" leaf)) text chosen.start)
        unclaimed (< chosen.rank ANSWER)
        tree f"the tree at {(line-at text chosen.start)}")
  (cond
    amended f"{(line-at text (.start amended))} may amend {tree}"
    (and (= chosen.rank DRAFT) (or before after)) f"{tree} may be working or a draft"
    (and unclaimed (re.search OTHER-FORMS (cut text chosen.end None))) f"another form, which is not read, follows {tree}"
    ;; A right tree is not read by accident, but a piece of one reads as a wrong tree.
    (not fault) None
    (and fault.may-be-misread (not chosen.bracketed)) f"{tree} lacks or merges branches, so it may have been misread"
    (if fault.choices.parent
      (and unclaimed after (not (any (gfor [_ below] chosen.answer.branches below.branches))))
      (or (and (< chosen.rank FINAL) (or before after) (is-right-below chosen.answer root))
          (and unclaimed after (or before of-a-branch))
          (and unclaimed (any (gfor each found :if (and (is-not each chosen) (> each.rank DRAFT))
                                    (. (marker each.answer) credit))))))
      f"{tree} may be only a part of the answer"))

(defn #^ bool is-right-below [#^ Answer answer #^ Choices root]
  "Is `answer` a subtree of a right tree?"
  (setv places [root])
  (for [place (islice places MOST-TREES)  choice (range (len place.tests))]
    (.extend places (gfor [_ below] (.branches place choice) :if below.tests below)))
  (any (gfor place (cut places 1 MOST-TREES) (not (. (mark answer place) fault)))))
