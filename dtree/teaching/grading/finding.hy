"The tree that a text puts forward among its working and drafts, and any reason to doubt that it was understood."

(import collections.abc [Callable]
        difflib [get-close-matches]
        functools [cache]
        itertools [islice]
        re
        typing [TypeAlias]
        dtree.teaching.branches [Values find normal-form]
        dtree.teaching.grading.choices [Choices]
        dtree.teaching.grading.marking [Mark mark]
        dtree.teaching.grading.outlines [FILLERS Vocabulary whole]
        dtree.teaching.grading.readings [ANSWER DRAFT FINAL MOST-TREES Reading UNSAID lead-in line-at readings uncommented]
        dtree.teaching.grading.submissions [Answer])

(setv #^ TypeAlias Marker "Callable[[Answer], Mark]"
      #^ TypeAlias Path "tuple[tuple[int, Values], ...]"
      ;; After a tree, these may take it back.
      AMENDS r"(?imx) (?:
          (?:^|[.!(]) \W* (?:actually | wait | oops | edit | update | correction | (?:that|this|the\ above)\W+\w+\ wrong)\b
        | final\ (?:answer|tree|version) | answer\W*: | second\ thought | scratch\ that | ignore\ the | after\ prun
        | \b(?:should\ (?:be|say|read) | change | swap | replace)\b (?=[^.\n]*LEAF) ) (?=(?s:.){0,400}LEAF)"
      OTHER-FORMS r"(?i)\bdigraph\b|\b(graph|flowchart) (TD|TB|LR)|\\begin\{|/ +\\")


(defn #^ "tuple[Answer | None, str | None]" put-forward [#^ str text #^ Choices root #^ Marker marker]
  "The likeliest tree in `text`, and the reason if it must be held for review."
  (setv vocabulary (Vocabulary root.data)
        text (uncommented text)
        [found broken] (readings text vocabulary)
        rivals (contenders found text root)
        chosen (if rivals (.pop rivals 0) None)
        doubt (cond
                (not chosen) (get [#* (if (re.search OTHER-FORMS text) [] broken) "no tree was found in a form that dtree reads"] 0)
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
  "`text` with the data's words in place of any that are nearly them, or that they start with."
  (setv known [#* vocabulary.tests #* vocabulary.values #* vocabulary.classes #* FILLERS]
        nearest (cache (fn [word] (get [#* (get-close-matches word known 1 0.7)
                                        #* (gfor each known :if (.startswith each word) each) word]
                                       0))))
  (re.sub r"[^\W\d]{3,}" (fn [found] (nearest (get found 0))) text :count 10,000))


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
