"The tree that a text puts forward among its working and drafts, and any reason to doubt that it was understood."

(import collections.abc [Callable Iterator]
        difflib [get-close-matches]
        functools [cache]
        itertools [islice]
        re
        typing [NamedTuple TypeAlias]
        dtree.data.dataset [Dataset]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError]
        dtree.teaching.branches [CONDITION Values find is-known normal-form]
        dtree.teaching.grading.choices [Choices]
        dtree.teaching.grading.marking [Fault mark quoted]
        dtree.teaching.grading.notation [read-form]
        dtree.teaching.grading.outlines [FILLERS Vocabulary outlines tree-of whole]
        dtree.teaching.grading.submissions [Answer as-answer])

(setv #^ TypeAlias Rules "set[tuple[tuple[object, ...], object]]"  ; The branches that lead to each leaf.
      MOST-TREES 200
      ;; The words that lead up to a tree say how firmly it is put forward. The last of them counts.
      [DRAFT UNSAID ANSWER FINAL] (range 4)
      CUES (re.compile
             r"(?ix) \b(?: (draft | so\ far | at\ first | attempt\ 1 | wrong | incorrect | ignore | unpruned | before\ prun
                            | (?:first|1st|initial|earlier|previous|old|original|rough)\ (?:attempt|tr[iye]|version|answer|guess)
                            | not\ (?:my|the)\ (?:final|answer)) [^.:;\n]*
                         | (answer | solution | whole | full | complete | together | result | tree(?:\ is)?\W*$)
                         | (final\b[^.:\n]* | corrected | revised | redo | submit | handing\ in | going\ with | pruned | after\ prun))")
      ;; After a tree, these may take it back.
      AMENDS r"(?: (?:^|[.!(]) \W* (?:actually | wait | oops | edit | update | correction | (?:that|this|the\ above)\W+\w+\ wrong)\b
                 | final\ (?:answer|tree|version) | answer\W*: | second\ thought | scratch\ that | ignore\ the | after\ prun
                 | \b(?:should\ (?:be|say|read) | change | swap | replace)\b (?=[^.\n]*LEAF) ) (?=(?s:.){0,400}LEAF)"
      OTHER-FORMS r"(?i)\bdigraph\b|\b(graph|flowchart) (TD|TB|LR)|\\begin\{|/ +\\"
      ;; MIT Scheme prints a value as a comment, which the handout continues on further lines.
      VALUE (re.compile r"(?m)^;Value(?: \d+)?:(.*(?:\n;[ \t]+\(.*)*)")
      COMMENT r"^[ \t]*+(?:;|#[ #!]|//).*|#\|(?s:.*?)(?:\|#|\Z)")


(defclass Reading [NamedTuple]
  "A tree, where it stands in the text, and any `flaw` that keeps it from being marked."
  #^ Answer answer
  #^ int start
  #^ int end
  #^ "str | None" flaw
  (setv #^ bool bracketed False
        #^ int rank UNSAID))


(defn #^ "tuple[Answer | None, str | None]" put-forward [#^ str text #^ Choices root #^ "Callable[[Answer], Fault | None]" fault-of]
  "The likeliest tree in `text`, and the reason if it must be held for review."
  (setv vocabulary (Vocabulary root.data)
        plain (uncommented text)
        [answer doubt] (choose plain root vocabulary fault-of))
  #((if doubt (or (get (choose (respelt plain vocabulary) root vocabulary fault-of) 0) answer) answer) doubt))

(defn #^ str uncommented [#^ str text]
  (.replace (.sub VALUE (fn [found] (.replace (get found 1) "\n;" "\n")) (.expandtabs text)) "\xa0" " "))

(defn #^ str respelt [#^ str text #^ Vocabulary vocabulary]
  "`text` with the data's words in place of any that are nearly them."
  (setv known [#* vocabulary.tests #* vocabulary.values #* vocabulary.classes #* FILLERS]
        nearest (cache (fn [word] (get [#* (get-close-matches word known 1 0.7) #* (gfor each known :if (.startswith each word) each) word] 0))))
  (re.sub r"[^\W\d]{3,}" (fn [found] (nearest (get found 0))) text :count 10,000))

(defn #^ "tuple[Answer | None, str | None]" choose
  [#^ str text #^ Choices root #^ Vocabulary vocabulary #^ "Callable[[Answer], Fault | None]" fault-of]
  (setv [found troubles] (readings text root.data vocabulary))
  (when (not (<= 1 (len found) MOST-TREES))
    (return #(None (if found "it has too many trees" (next (iter troubles) "no tree was found in a form that dtree reads")))))
  (setv live (sorted (or (lfor each found :if (> each.rank DRAFT) each) found)
                     :key (fn [each] #(each.rank (not each.flaw) each.start)))
        rules (dfor each live  each.start (if (> (len live) 1) (rules-of each.answer root) (set))))
  (defn #^ bool is-within [#^ Reading part #^ Reading other]
    (all (gfor [path leaf] (get rules part.start)
               (any (gfor [longer same] (get rules other.start)
                          (and (= leaf same) (= path (cut longer (- (len longer) (len path)) None))))))))
  (defn #^ bool is-working [#^ Reading part #^ Reading other]
    "Is `part` a copy of `other`, a piece of it, or a smaller sketch?"
    (if (is-within other part)
      (and (is-within part other) (< (.index live part) (.index live other)))
      (and (< part.rank FINAL)
           (or (is-within part other)
               (and (bool part.flaw) (<= part.rank other.rank) (< (len (get rules part.start)) (len (get rules other.start))))))))
  (setv [#* others chosen] (or (lfor each live :if (not (any (gfor other live (is-working each other)))) each) live)
        rivals (lfor each others
                     :if (or (= each.rank chosen.rank) (is-within chosen each)
                             (and (> each.start chosen.start)
                                  (or (= each.answer.word chosen.answer.word)
                                      (>= (len (get rules each.start)) (len (get rules chosen.start)))
                                      (re.search r"(?i)\b(or|maybe|instead|alternatively)\b" (lead-in text each.start)))))
                     each)
        fault (fault-of chosen.answer)
        leaf (whole (or vocabulary.classes vocabulary.values root.data.names))
        part (whole ["subtree" "branch" #* vocabulary.values])
        [before after] (lfor side [(cut text chosen.start) (cut text chosen.end None)] (re.search leaf side re.IGNORECASE))
        amended (.search (re.compile (+ "(?imx)" (.replace AMENDS "LEAF" leaf))) text chosen.start)
        where (line-at text chosen.start))
  #(chosen.answer
    (cond
      (and chosen.flaw (or fault (not chosen.bracketed) (.startswith chosen.flaw "line"))) chosen.flaw
      (and rivals (or fault (any (gfor each rivals (fault-of each.answer)))))
        f"it has {(+ (len rivals) 1)} different trees, and does not say which is the answer"
      amended f"{(line-at text (.start amended))} may amend the tree at {where}"
      (and (= chosen.rank DRAFT) (or before after)) f"the only tree that was read, at {where}, may be working or a draft"
      (and (< chosen.rank ANSWER) (re.search OTHER-FORMS (cut text chosen.end None)))
        f"a tree in a form that dtree does not read follows the one at {where}"
      ;; A right tree is not read by accident, but a piece of one reads as a wrong tree.
      (not fault) None
      (and fault.may-be-misread (not chosen.bracketed)) f"the tree at {where} lacks or merges branches, so it may have been misread"
      (if (is fault.choices root)
        (or (and (< chosen.rank FINAL) (or before after) (is-right-below chosen.answer root))
            (and (< chosen.rank ANSWER)
                 (or (and after (or before (re.search part (lead-in text chosen.start) re.IGNORECASE)))
                     (any (gfor each live :if (is-not each chosen) (. (mark each.answer root) credit))))))
        (and (< chosen.rank ANSWER) after (not (any (gfor [_ below] chosen.answer.branches below.branches)))))
        f"the tree at {where} may be only a part of the answer")))

(defn #^ bool is-right-below [#^ Answer answer #^ Choices root]
  "Is `answer` a subtree of a right tree?"
  (setv places [root])
  (for [place (islice places MOST-TREES)  choice (range (len place.tests))]
    (.extend places (gfor [_ below] (.branches place choice) :if below.tests below)))
  (any (gfor place (cut places 1 MOST-TREES) (not (. (mark answer place) fault)))))


;;; Every tree in a text

(defn #^ "tuple[list[Reading], list[str]]" readings [#^ str text #^ Dataset data #^ Vocabulary vocabulary]
  "The trees that have a leaf of the data's, and what is wrong with the lists that look like trees but are none."
  (setv #^ "list[Reading]" lists []
        #^ "list[tuple[range, str]]" broken []
        opening (re.compile fr"(?im){COMMENT}|(?P<open>[(\[{{])\s*['\"|]?{(whole ["node" "leaf" #* (map str data.names)])}")
        place 0)
  (while (and (setx found (.search opening text place)) (<= (+ (len lists) (len broken)) MOST-TREES))
    (setv start (.start found)  place (.end found)  end None)
    (try
      (when (get found "open")
        (setv form (read-form text start)  end form.end
              answer (as-answer form)  place end
              extra (and (re.match r"\s*[)\]}]" (cut text end (+ end 80))) (<= (.count text "(" 0 start) (.count text ")" 0 start))
                         (= (get text start) "(")))
        (.append lists (Reading answer start end (if extra f"{(line-at text end)}: a bracket closes nothing that is open" None) True)))
      (except [error DtreeError]
        ;; No list inside one that is broken is taken for a tree.
        (setv place (or end (.find (+ text "\n\n") "\n\n" start)))
        (.append broken #((range start place) (str error))))))
  ;; Counts alone are often working, and so is a class on a line of its own.
  (setv names-tests (re.search (whole (list (map str data.names))) text re.IGNORECASE)
        trees (list lists))
  (for [[lines rules stray] (islice (outlines text vocabulary) (* 2 MOST-TREES))  :setv tree (tree-of rules)]
    (setv [start last] (lfor side [0 -1]  :setv line (get lines side)
                             (+ line.start (if line.words (. line words [side] column) 0)))
          end (+ (. lines [-1] start) (len (. lines [-1] text)))
          answer (as-answer (get (or tree (tree-of (cut rules 1)) []) 0))
          [opens closes] (lfor place [start last] (sfor each lists :if (<= each.start place each.end) each.answer.word))
          flaws [#* (gfor [span error] broken :if (and (in "close" error) (in start span)) error)
                 #* (if opens [f"{(line-at text start)}: the list that opens here closes too soon"] [])
                 #* (if stray [f"{(line-at text stray.start)} is not understood as part of the tree"] [])
                 #* (if (re.search r"(?is)\band\b.*\b(else|otherwise|default)\b" (cut text start end))
                      [f"{(line-at text start)}: rules with a default do not say what the tree is"]
                      [])
                 #* (if tree [] [f"{(line-at text start)}: the branches that start here contradict each other"])])
    (when (not (& opens closes))
      (.append trees (Reading answer start end (next (iter flaws) None) False
                              (if (if answer.branches (any (gfor [_ leaf] rules (isinstance leaf frozenset))) names-tests) DRAFT UNSAID)))))
  #((lfor each trees
          :if (any (gfor node (nodes each.answer) (or (is-not node.points None) (.is-leaf vocabulary node.word))))
          (._replace each :flaw (or each.flaw (next (flaws-in each text data vocabulary) None))
                     :rank (rank-of (lead-in text each.start) each.rank)))
    (lfor [_ error] broken error)))

(defn #^ "Iterator[str]" flaws-in [#^ Reading reading #^ str text #^ Dataset data #^ Vocabulary vocabulary]
  (setv root reading.answer)
  (for [node (nodes root)  :if (is node.points None)]
    (setv place (find node.word data.names)
          words (lfor [key _] node.branches  word (or key.excluded key)  word))
    (when (if node.branches (is place None) (not (.is-leaf vocabulary node.word)))
      (yield f"{(quoted node.word)} is no {(if node.branches "attribute" "class")} of the data"))
    (for [word words  :if (and (is-not place None) (not (is-known word (get data.attributes place))))]
      (yield f"{(quoted word)} is no value of {(shown node.word)}"))
    (when (and (not reading.bracketed) (> (sum (gfor word words (bool (.match CONDITION word)))) 2)
               (. data attributes [(or place 0)] continuous))
      (yield f"{(shown node.word)} is cut at several places at once")))
  (when (and (= (len root.branches) 1) (not (and reading.bracketed (= (.strip text) (cut text reading.start reading.end)))))
    (yield "the only tree that was read has one branch at its root")))

(defn #^ "list[Answer]" nodes [#^ Answer root]
  (setv found [root])
  (for [node found]
    (.extend found (gfor [_ below] node.branches below)))
  found)

(defn #^ Rules rules-of [#^ Answer answer #^ Choices root]
  "A test with one branch is no step, and a leaf that is not the data's, such as ..., is left out."
  (setv #^ "list[tuple[tuple[tuple[int, Values], ...], Answer]]" paths [#(#() answer)]
        target root.data.target)
  (for [[path node] paths  :setv place (find node.word root.data.names)  [key below] node.branches]
    (.append paths #((if (or (is place None) (= (len node.branches) 1)) path #(#* path #(place (.taken root key place)))) below)))
  (sfor [path node] paths
        :if (not node.branches)
        :setv leaf (if target.continuous (normal-form node.word) (find node.word target.known))
        :if (or node.points (isinstance leaf #(int float)))
        #(path (if node.points (frozenset node.points) leaf))))

(defn #^ str lead-in [#^ str text #^ int start]
  "The last line with words before `start`."
  (get ["" #* (re.findall r"(?m)^(?!\s*```).*[^\W\d_]{2}.*" (cut text (max 0 (- start 500)) start))] -1))

(defn #^ int rank-of [#^ str words #^ int unsaid]
  (get [unsaid #* (gfor found (.finditer CUES words) (get [DRAFT ANSWER FINAL] (- (or found.lastindex 1) 1)))] -1))

(defn #^ str line-at [#^ str text #^ int place]
  (+ "line " (str (+ 1 (.count text "\n" 0 place)))))
