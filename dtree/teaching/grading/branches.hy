"A submitted branch as its key and its subtree, however a student or a program wrote the two."

(import collections.abc [Mapping Set]
        re
        typing [Any TypeAlias]
        dtree.data.quoted [is-nested plain plain-atom]
        dtree.data.tdata [brief]
        dtree.support.messages [DtreeError]
        dtree.teaching.grading.spelling [COMPARISONS IS-NOT Key OTHERWISE all-but])

(setv #^ TypeAlias Written Any  ; Lists, dicts and atoms in whatever shape the student gave them.
      RELATIONS #("=" "==" "!=" "/=" "<>" "≠" #* COMPARISONS)
      MEMBERSHIPS #("in" "not-in" "not in" "∈" "∉"))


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

(defn #^ "tuple[Key, Written]" branch-of [#^ Written form]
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
        member (match (if (and (is-compound form) (< depth 3)) (list form) None)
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
