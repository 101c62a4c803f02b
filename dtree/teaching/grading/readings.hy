"Every tree in a student's text, each with any flaw that keeps it from being marked, and how firmly it is put forward."

(import collections.abc [Iterator]
        itertools [islice]
        re
        typing [NamedTuple]
        dtree.model.words [shown]
        dtree.support.messages [DtreeError]
        dtree.teaching.branches [CONDITION find is-known]
        dtree.teaching.grading.marking [quoted]
        dtree.teaching.grading.notation [read-form]
        dtree.teaching.grading.outlines [Outline Vocabulary outlines tree-of whole]
        dtree.teaching.grading.submissions [Answer as-answer])

(setv MOST-TREES 200
      ;; The words that lead up to a tree give its rank. The last of them counts.
      [DRAFT UNSAID ANSWER FINAL] (range 4)
      CUES (re.compile r"(?ix) \b(?:
             (draft | so\ far | at\ first | attempt\ 1 | unpruned | before\ prun | not\ (?:my|the)\ (?:final|answer)
              | (?:first|1st|initial|earlier|previous|old|original|rough)\ (?:attempt|tr[iye]|version|answer|guess))
             [^.:;\n]*
           | (answer | solution | whole | full | complete | together | result | i\ got | tree(?:\ is)?\W*$)
           | (final\b[^.:\n]* | corrected | revised | redo | submit | handing\ in | going\ with | pruned | after\ prun))")
      ;; MIT Scheme prints a value as a comment, which the handout continues on further lines.
      VALUE (re.compile r"(?m)^;Value(?: \d+)?:(.*(?:\n;[ \t]+\(.*)*)")
      COMMENT r"^[ \t]*+(?:;|#[ #!]|//).*|#\|(?s:.*?)(?:\|#|\Z)")


(defclass Reading [NamedTuple]
  "A tree and its place in the text. A list that starts as a tree but is none has only a `flaw`."
  #^ Answer answer
  #^ int start
  #^ int end
  #^ "str | None" flaw
  (setv #^ bool bracketed True
        #^ int rank UNSAID))


(defn #^ str uncommented [#^ str text]
  (.replace (.sub VALUE (fn [found] (.replace (get found 1) "\n;" "\n")) (.expandtabs text)) "\xa0" " "))

(defn #^ "tuple[list[Reading], list[str]]" readings [#^ str text #^ Vocabulary vocabulary]
  "The trees that have a leaf of the data's, and the flaws of the broken lists."
  (setv lists (list (islice (bracketed text vocabulary) (* 2 MOST-TREES)))
        lined (gfor outline (islice (outlines text vocabulary) (* 2 MOST-TREES))
                    (outlined outline lists text vocabulary)))
  #((lfor each [#* lists #* lined]
          :if (and each (any (gfor node (nodes each.answer) (or node.points (.is-leaf vocabulary node.word)))))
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
                    (any (gfor [_ leaf] rules (isinstance leaf frozenset)))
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
    (when (if node.branches (is place None) (not (.is-leaf vocabulary node.word)))
      (yield f"{(quoted node.word)} is no {(if node.branches "attribute" "class")} of the data"))
    (when (is-not place None)
      (setv attribute (get vocabulary.data.attributes place))
      (for [word words  :if (not (is-known word attribute))]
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
