"Nested lists as text: s-expressions in the handout's layout, and JSON of any depth."

(import collections.abc [Callable]
        fractions [Fraction]
        itertools [takewhile zip-longest]
        json
        re
        typing [Any TypeAlias]
        hy
        dtree.model.words [exactly padded width]
        dtree.support.walk [Walk walk])

(setv #^ TypeAlias Form Any  ; an atom, or a list of forms
      LINE 79)


(defn #^ str atom-text [#^ object atom]
  "A bare symbol wherever that would read back as the same text."
  (cond
    (isinstance atom float) (exactly atom)
    (isinstance atom #(int Fraction (type None))) (str atom)
    (and (isinstance atom str) (.isprintable atom) (re.fullmatch r"[^\s()\[\]{}\"'`;,~#|\\]+" atom)) atom
    (isinstance atom str) (json.dumps atom :ensure-ascii False)
    (and (callable atom) (hasattr atom "__name__")) f"#[procedure {(hy.unmangle atom.__name__)}]"
    True (repr atom)))

(defn #^ bool is-list [#^ Form form]
  (isinstance form #(list tuple)))

(defn #^ bool is-flat [#^ Form form]
  (not (and (is-list form) (any (map is-list form)))))

(defn #^ bool is-example [#^ Form form]
  (and (is-list form) (in (len form) #(2 3)) (is-list (get form -1))
       (is-flat (get form -1)) (is-flat (cut form -1))))

(defn #^ bool is-tdata [#^ Form form]
  (and (is-list form) (> (len form) 0) (all (map is-example form))))

(defn #^ bool is-split [#^ Form form]
  (and (is-list form)
       (all (gfor part form (and (is-list part) (= (len part) 2) (is-tdata (get part 1)))))))


(defn #^ str sexp [#^ Form form]
  "`form` as the handout would print it: an example a line, in columns; a tree with its branches aligned."
  (setv examples (cond (is-tdata form) form
                       (is-split form) (lfor [_ part] form  example part  example)
                       True [])
        widths (lfor column (zip-longest #* (map cells examples) :fillvalue "") (max (map width column)))
        #^ "list[str]" pieces [])

  (defn #^ "Walk[None]" lay [#^ Form item #^ str before #^ int column #^ int key-width]
    "Write `before`, then `item` from `column` on, with its first element padded to `key-width`."
    (setv short (if examples None (one-line item (- LINE column key-width) key-width)))
    (.append pieces before)
    (cond
      short (.append pieces short)
      (and examples (is-example item)) (.append pieces (example-text item widths))
      (is-flat item) (.append pieces (filled item column))
      True (do
        (setv lead (head-length item key-width)
              head (.join "" (gfor part (cut item lead) (+ (padded (flat-text part) key-width) " ")))
              rest (cut item lead None)
              ;; Hang the rest under its first element while that leaves space.
              hangs (or (= lead 0) (and (= lead 1) (< (+ column (width head)) (- LINE 20))))
              indent (min LINE (+ column 1 (if hangs (width head) 1)))
              newline (+ "\n" (* " " indent))
              keys (max (gfor part rest (if (is-keyed part) (width (flat-text (get part 0))) 0))))
        (.append pieces (+ "(" (if hangs head (.rstrip head))))
        (yield (lfor [place part] (enumerate rest)
                     (lay part (if (and hangs (= place 0)) "" newline) indent
                          (if (and (> (len rest) 1) (is-keyed part)) keys 0))))
        (.append pieces ")")))
    None)

  (walk (lay form "" 0 0))
  (.join "" pieces))

(defn #^ bool is-keyed [#^ Form form]
  "Is this a (key subtree) or a (value examples)?"
  (and (is-list form) (= (len form) 2) (is-flat (get form 0))))

(defn #^ int head-length [#^ Form form #^ int key-width]
  "How many elements stay on the first line: a branch's key, a tree's attribute, or a record's fields."
  (defn #^ int leading [#^ "Callable[[Form], bool]" belongs]
    (len (list (takewhile belongs form))))
  (let [atoms (leading (fn [part] (not (is-list part))))]
    (cond key-width 1  (> atoms 1) (leading is-flat)  True atoms)))

(defn #^ str flat-text [#^ Form form]
  (if (is-list form) (+ "(" (.join " " (map atom-text form)) ")") (atom-text form)))

(defn #^ str filled [#^ Form form #^ int column]
  "A list of atoms, on as many lines as it needs."
  (when (not (is-list form))
    (return (atom-text form)))
  (setv #^ "list[list[str]]" lines [[]])
  (for [text (map atom-text form)]
    (when (and (get lines -1) (> (width (.join " " [#* (get lines -1) text])) (max 40 (- LINE column))))
      (.append lines []))
    (.append (get lines -1) text))
  (+ "(" (.join (+ "\n " (* " " column)) (gfor line lines (.join " " line))) ")"))

(defn #^ "str | None" one-line [#^ Form form #^ int columns #^ int [key-width 0]]
  "`form` on one line, or None if that takes more than `columns`."
  (when (not (is-list form))
    (return (atom-text form)))
  (setv #^ "list[str]" parts [])
  (for [part form]
    (setv text (if (> columns 2) (one-line part (- columns 2)) None))
    (when (or (is text None) (> (width text) columns))
      (return None))
    (-= columns (+ (width text) 1))
    (.append parts (padded text (if parts 0 key-width))))
  (+ "(" (.join " " parts) ")"))

(defn #^ "list[str]" cells [#^ Form example]
  (lfor atom [#* (cut example -1) #* (get example -1)] (atom-text atom)))

(defn #^ str example-text [#^ Form example #^ "list[int]" widths]
  (let [texts (list (map padded (cells example) widths))
        lead (- (len example) 1)]
    (.format "({} ({}))" (.join " " (cut texts lead)) (.rstrip (.join " " (cut texts lead None))))))


(defn #^ str json-text [#^ Form form]
  "Nested lists as JSON, deeper than `json.dumps` can go."
  (defn #^ "Walk[str]" dump [#^ Form item]
    (when (not (is-list item))
      (return (json.dumps item :ensure-ascii False :default str)))
    (+ "[" (.join ", " (yield (list (map dump item)))) "]"))
  (walk (dump form)))
