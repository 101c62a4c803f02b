"A student's tree, from nested lists and dicts of any shape, as one kind of record. Its words are all text.

Their text is read here too, since the libraries' parsers recur, and stop at a few hundred levels."

(import ast [literal-eval]
        collections.abc [Iterator Mapping Set]
        json
        re
        typing [Any NamedTuple TypeAlias]
        warnings [catch-warnings]
        dtree.data.quoted [is-nested plain plain-atom]
        dtree.data.tdata [brief]
        dtree.support.brackets [Form LISP error-in forms lisp-atom]
        dtree.support.messages [DtreeError]
        dtree.support.walk [Walk walk]
        dtree.teaching.branches [COMPARISONS IS-NOT Key OTHERWISE all-but])

(setv #^ TypeAlias Written Any  ; Lists, dicts and atoms in whatever shape the student gave them.
      RELATIONS #("=" "==" "!=" "/=" "<>" "≠" #* COMPARISONS)
      MEMBERSHIPS #("in" "not-in" "not in" "∈" "∉")
      ;; A key nests no deeper than (or (or (<= 2.5))).
      DEEPEST-KEY 3
      MOST-TOKENS 1,000,000
      STRING r"\"(?:[^\"\\\n]|\\.)*+\"|'(?:[^'\\\n]|\\.)*+'"
      CONSTANT r"(?:-?\d[\d.]*+(?:[eE][-+]?\d+)?|[Tt]rue|[Ff]alse|None|null|nan|NaN)(?![^\s,:)\]}])"
      ;; NumPy prints its scalars as np.str_('red').
      LITERAL (+ r"(?P<skip>(?:#(?![tf(|{])|//)[^\n]*|,|frozenset(?=\()COLON)|(?P<open>[(\[{])|(?P<close>[)\]}])"
                 "|(?P<atom>" STRING "|" CONSTANT r")|np\.\w++\((?P<scalar>" STRING "|" CONSTANT r")\)"
                 r"|np\.(?P<truth>True|False)_|(?P<stray>\S{1,30})")
      DICTS (re.compile (.replace LITERAL "COLON" "|:"))
      ;; Outside a dict, a colon belongs to an atom such as 10:30.
      LISTS (re.compile (.replace LITERAL "COLON" ""))
      ;; A group of values, {a, b}, is one atom.
      GROUPED-LISP (re.compile (+ r"\{[^{}()\n]*+\}(?![^\s()\[\]])|" (.removeprefix LISP.pattern "(?s)")) re.DOTALL))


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
        #^ "tuple[str, ...]" heaviest #())

  (defn #^ Written form [self]
    "As nested lists again."
    (defn #^ "Walk[Written]" nest [#^ Answer node]
      (setv subtrees (yield (lfor [_ below] node.branches (nest below))))
      (if (or subtrees node.points)
        [node.word #* (or node.points [])
         #* (gfor [[key _] subtree] (zip node.branches subtrees :strict True)
                  [(cond key.excluded ["not" #* key.excluded]
                         (= (len key) 1) (re.sub r"^([<>]=?) +" r"\1" (get key 0))
                         True ["or" #* key])
                   subtree])]
        node.word))
    (walk (nest self))))


(defn #^ Answer as-answer [#^ Written form]
  (walk (node-of form (set))))

(defn #^ "Walk[Answer]" node-of [#^ Written form #^ "set[int]" above]
  "`above` holds the identities of the forms that enclose this one."
  (when (isinstance form Answer)
    (return form))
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
    [[first #* others]] :if (and (all (map is-nested [first #* others])) (> (len first) 1) (not (isinstance first Key))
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

(defn #^ "list[str]" members [#^ "list[Written]" parts #^ int [depth 0]]
  (lfor form parts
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


;;; From text: an s-expression, JSON or a Python literal

(defn #^ Form read-form [#^ str text #^ int [start 0]]
  "The list that opens at `start`: a literal if it can be, and otherwise an s-expression."
  (try
    (return (next (forms (tokens (if (>= (.find text "{" start) 0) DICTS LISTS) text start) literal-atom)))
    (except [NoLiteral]
      (when (= (get text start) "{")
        (raise))))
  (next (forms (tokens GROUPED-LISP text start) lisp-word)))

(defn #^ "Iterator[re.Match[str]]" tokens [#^ "re.Pattern[str]" pattern #^ str text #^ int start]
  (for [[number token] (enumerate (.finditer pattern text start))]
    (when (= number MOST-TOKENS)
      (raise (DtreeError f"it has over {MOST-TOKENS :,} words and brackets, too many for a tree")))
    (yield token)))


(defclass NoLiteral [DtreeError])

(defn #^ str literal-atom [#^ "re.Match[str]" token]
  (when (= token.lastgroup "stray")
    (raise (NoLiteral (error-in token f"{(.group token) !r} is not a quoted string or a number"))))
  (unquoted (.group token (or token.lastgroup 0)) token))

(defn #^ str lisp-word [#^ "re.Match[str]" token]
  (if (.startswith (.group token) "\"") (unquoted (.group token) token) (lisp-atom token)))

(defn #^ str unquoted [#^ str text #^ "re.Match[str]" token]
  (try
    (cond
      (not-in (get text 0) "\"'") text
      (not-in "\\" text) (cut text 1 -1)
      (and (.startswith text "\"") (not (re.search r"\\[xU']" text))) (str (json.loads text :strict False))
      True (with [(catch-warnings :action "ignore")] (str (literal-eval text))))
    (except [[SyntaxError ValueError]]
      (raise (error-in token "a backslash in this string escapes nothing") :from None))))
