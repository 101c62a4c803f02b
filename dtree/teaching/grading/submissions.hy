"A student's tree, in any of its forms, as one kind of record. Its words are all text."

(import collections.abc [Mapping Set]
        os
        re
        typing [Any NamedTuple TypeAlias]
        dtree.data.dataset [Dataset]
        dtree.data.quoted [is-nested plain plain-atom]
        dtree.data.tdata [brief]
        dtree.readers.text [text-of]
        dtree.support.brackets [Form]
        dtree.support.messages [DtreeError]
        dtree.support.walk [Walk walk]
        dtree.teaching.branches [COMPARISONS IS-NOT Key OTHERWISE all-but either figure find]
        dtree.teaching.grading.notation [is-definition lone-words read-forms uncommented value-of]
        dtree.teaching.grading.outlines [read-outline])

(setv #^ TypeAlias Written Any  ; Lists, dicts and atoms in whatever shape the student gave them.
      MOST-BYTES (** 2 26)
      RELATIONS #("=" "==" "!=" "/=" "<>" "≠" #* COMPARISONS)
      MEMBERSHIPS #("in" "not-in" "not in" "∈" "∉")
      ;; A key nests no deeper than (or (or (<= 2.5))).
      DEEPEST-KEY 3)


(defclass Answer [NamedTuple]
  "A node of a submission: an attribute with `branches`, a class or a number, or the `points` of a (leaf ...)."
  #^ str word
  (setv #^ "tuple[tuple[Key, Any], ...]" branches #()
        #^ "list[str] | None" points None
        ;; What the assignment's (node attribute ratio gain (unused ...) branch ...) states.
        #^ "str | None" ratio None
        #^ "str | None" gain None
        #^ "list[str] | None" unused None
        ;; A leaf that gives only counts means any of its heaviest classes. `word` is the greatest.
        #^ "tuple[str, ...]" heaviest #()))


(defn #^ Answer answer-of [#^ Written submission #^ Dataset data]
  "`submission` is a tree as data, its text, or the path of a file that holds it."
  (cond
    (isinstance submission os.PathLike) (answer-in (os.fspath submission) data)
    (hasattr submission "to_list") (as-answer (.to-list submission))
    (or (is-not (type submission) str) (in submission (map str data.target.known))) (as-answer submission)
    (or (os.path.isfile submission) (re.fullmatch r"[^\n(\[{]*(/\S*|\.[a-z]+)" submission)) (answer-in submission data)
    True (read-answer submission data)))

(defn #^ Answer answer-in [#^ str path #^ Dataset data]
  (when (and (os.path.isfile path) (> (os.path.getsize path) MOST-BYTES))
    (raise (DtreeError f"{path}: it is over {(>> MOST-BYTES 20)} MiB, too large for a tree")))
  (try
    (setv text (text-of path None))
    ;; The advice to give --encoding is for the data file.
    (except [error DtreeError]
      (raise (DtreeError (re.sub r";[^;]*encoding.*" "; save the tree as plain text in UTF-8" (str error))) :from None)))
  (try
    (read-answer text data)
    (except [error DtreeError]
      (raise (DtreeError f"{path}: {error}") :from None))))


;;; Finding the tree in a text

(defn #^ Answer read-answer [#^ str text #^ Dataset data]
  "The first reading of `text` that tests an attribute of `data`, or else the first that is a tree at all."
  (setv answers []  errors [])
  (for [read [outlined bracketed lone-leaf]]
    (try
      (setv answer (read (uncommented text) data))
      (except [error DtreeError]
        (.append errors error)
        (continue)))
    (when (and answer (fits answer data))
      (return answer))
    (+= answers (if answer [answer] [])))
  (setv leaves (lfor answer answers :if (is-class answer.word data) :if (not answer.branches) answer))
  ;; A broken tree may have a class on a line of its own, but is no leaf for that.
  (when (and errors (or (not leaves) (re.search fr"(?im)(?:^|[(\[{{|-])[ \t'\"]*(?:{(either data.names)})(?!\w)" text)))
    (raise (get errors 0)))
  (get (or leaves answers (raise (DtreeError "there is no tree in it"))) 0))

(defn #^ bool fits [#^ Answer answer #^ Dataset data]
  (and (bool answer.branches) (is-not (find answer.word data.names) None)))

(defn #^ bool is-class [#^ str word #^ Dataset data]
  (is-not (if data.target.continuous (figure word) (find word data.target.known)) None))

(defn #^ "Answer | None" outlined [#^ str text #^ Dataset data]
  (let [form (read-outline text data)]
    (if (is form None) None (as-answer form))))

(defn #^ "Answer | None" lone-leaf [#^ str text #^ Dataset data]
  (let [words (lone-words text)
        classes (sfor word words :if (is-class word data) word)]
    (cond (= (len classes) 1) (Answer (.pop classes))
          (and words (= (len (.splitlines (.strip text))) 1)) (Answer (get words 0)))))

(defn #^ "Answer | None" bracketed [#^ str text #^ Dataset data]
  "The tree among the lists of `text`. Of several, one that is printed comes before the last that is defined."
  (setv trees []  errors [])
  (for [form (read-forms text)]
    (setv written (cut text (.start form.opening) form.end))
    (try
      (.append trees #((as-answer (value-of form)) (is-definition form) (.join "" (.split (.lower written)))))
      (except [error DtreeError]
        (.append errors #((len written) error)))))
  (setv fitting (lfor tree trees :if (fits (get tree 0) data) tree)
        printed (dfor [answer defined written] fitting :if (not defined)  written answer))
  (when (> (len printed) 1)
    (raise (DtreeError f"it has {(len printed)} different trees, but should have one")))
  (when (and errors (not fitting))
    (raise (get (max errors :key (fn [error] (get error 0))) 1)))
  (cond printed (get (.popitem printed) 1)
        trees (get (or fitting trees) -1 0)))


;;; From lists and dicts to an answer

(defn #^ Answer as-answer [#^ Written form]
  (walk (node-of form (set))))

(defn #^ "Walk[Answer]" node-of [#^ Written form #^ "set[int]" above]
  "`above` holds the identities of the forms that enclose this one."
  (when (and form (isinstance form frozenset))
    (let [heaviest (tuple (sorted (map word form)))]
      (return (Answer (get heaviest -1) :heaviest heaviest))))
  (when (not (is-compound form))
    (return (Answer (word form))))
  (when (in (id form) above)
    (raise (DtreeError "the tree contains itself")))
  (setv items (items-of form)
        head (if items (head-word items) None)
        #^ "dict[str, Any]" stated {})
  (when (and (= head "leaf") (not (any (map is-nested items))))
    (return (Answer "leaf" :points (list (map word (cut items 1 None))))))
  (when (and above head (= (len items) 1))
    (return (Answer (word (get items 0)))))
  ;; (node attribute ratio gain (unused ...) branch ...)
  (when (and (= head "node") (> (len items) 5) (not (any (map is-compound (cut items 1 4)))))
    (setv [_ attribute ratio gain unused #* branches] items
          stated {"ratio" (word ratio)  "gain" (word gain)  "unused" (if (is-nested unused) (list (map word unused)) [])}
          items [attribute #* branches]))
  (when (or (is head None) (< (len items) 2))
    (raise (DtreeError f"{(brief (plain items))} is not a tree: expected a class, or (attribute (value subtree) ...)")))
  (setv [keys subtrees] (zip #* (map key-and-subtree (unwrapped (cut items 1 None))) :strict True))
  (.add above (id form))
  (setv answers (yield (lfor subtree subtrees (node-of subtree above))))
  (.remove above (id form))
  (Answer (word (get items 0)) (tuple (zip (with-otherwise keys) answers :strict True)) #** stated))

(defn #^ "list[Written] | None" entries [#^ Written form]
  "The keys and values of a dict, in pairs and with any repeats; None for anything else."
  (cond
    (isinstance form Mapping) (list (.items form))
    (and (isinstance form Form) (= (.group form.opening) "{"))
      (lfor place (range 0 (len form) 2) (cut form place (+ place 2)))))

(defn #^ "list[Written]" items-of [#^ Written form]
  "A list without its dot, and {attribute: {value: subtree}} as (attribute (value subtree) ...)."
  (match (entries form)
    None (let [items (list form)]
           (if (and (is-dotted items) (is-nested (get items -1))) [#* (cut items -2) #* (get items -1)] items))
    [[attribute branches]] :if (entries branches) [attribute #* (or (entries branches) [])]
    _ (raise (DtreeError "a dict must be {attribute: {value: subtree, ...}}, with one attribute and a branch or more"))))


;;; A branch as its key and its subtree

(defn #^ bool is-compound [#^ Written form]
  (or (is-nested form) (isinstance form #(Mapping Set))))

(defn #^ "str | None" head-word [#^ Written items]
  (if (is-compound (get items 0)) None (.lower (word (get items 0)))))

(defn #^ bool is-dotted [#^ Written items]
  (and (> (len items) 2) (isinstance (get items -2) str) (= (str (get items -2)) ".")))

(defn #^ str word [#^ Written atom]
  (when (is-compound atom)
    (raise (DtreeError f"expected a name or a value, but got {(brief (plain atom))}")))
  (str (plain-atom atom)))

(defn #^ "list[Written]" unwrapped [#^ "list[Written]" branches]
  "Some programs keep a node's branches in a list of their own."
  (match branches
    [[first #* others]] :if (and (all (map is-nested [first #* others])) (> (len first) 1)
                                 (not-in (head-word first) #("or" "not" #* RELATIONS #* MEMBERSHIPS)))
      [first #* others]
    _ branches))

(defn #^ "tuple[Key, Written]" key-and-subtree [#^ Written form]
  "(key subtree), or (key . subtree), where a key such as <= 2.5 or not in {a, b} need not have brackets."
  (setv items (if (is-nested form) (list form) []))
  (when (< (len items) 2)
    (raise (DtreeError f"{(brief (plain form))} is not a branch: expected (value subtree)")))
  (when (is-dotted items)
    (del (get items -2)))
  (setv size (key-size items)
        tail (cut items size None))
  #((as-key (if (= size 1) (get items 0) (cut items size))) (if (= (len tail) 1) (get tail 0) tail)))

(defn #^ int key-size [#^ "list[Written]" items]
  "How many of a branch's `items` make its key. In (= size (big no) (small yes)), the = is a value."
  (setv head (head-word items)
        size (if (and (= head "not") (= (head-word (cut items 1 None)) "in")) 3 2)
        tail (cut items size None))
  (if (and tail
           (or (= (len tail) 1) (head-word tail))
           (or (in head RELATIONS) (= size 3)
               (and (in head MEMBERSHIPS) (.startswith (or (head-word (cut items 1 None)) "{") "{"))))
    size
    1))

(defn #^ Key as-key [#^ Written form]
  (when (isinstance form Key)
    (return form))
  (setv items (if (is-compound form) (list form) [form])
        head (if (> (len items) 1) (head-word items) None)
        rest (cut items 1 None))
  (cond
    (and (= head "not") (> (len rest) 1) (= (head-word rest) "in")) (all-but (members (cut rest 1 None)))
    (and head (re.fullmatch IS-NOT head)) (all-but (members rest))
    (in head #("or" "=" "==" "in" "∈")) (Key (members rest))
    True (Key (members [form]))))

(defn #^ "list[str]" members [#^ "list[Written]" forms #^ int [depth 0]]
  (lfor form forms
        member (match (if (and (is-compound form) (< depth DEEPEST-KEY)) (list form) None)
                 None [(word form)]
                 [sign threshold] :if (in (head-word [sign]) COMPARISONS) [(+ (word sign) (word threshold))]
                 [first #* rest] :if (and rest (= (head-word [first]) "or")) (members rest (+ depth 1))
                 items (members (or items []) (+ depth 1)))
        member))

(defn #^ "list[Key]" with-otherwise [#^ "tuple[Key, ...]" keys]
  "`keys`, with `else` as the complement of the others."
  (lfor key keys
        (if (and (= (len key) 1) (in (.lower (get key 0)) OTHERWISE))
          (Key key (lfor other keys :if (is-not other key)  member other  member))
          key)))
