"Reading a branch as people and programs write it, such as `color in {red, blue}` or `<= 2.5 or unknown`.

Its words are matched with the data's: 1.0 is 1, and True, TRUE and #t are all true."

(import collections.abc [Hashable Iterable]
        functools [lru-cache]
        math [inf]
        operator [ge gt le lt]
        re
        typing [Any TypeAlias]
        unicodedata [normalize]
        dtree.data.dataset [Attribute truth]
        dtree.data.kinds [DAY moment]
        dtree.data.tdata [UNKNOWN]
        dtree.model.words [shown value-name]
        dtree.readers.values [number]
        dtree.support.messages [listed])

(setv #^ TypeAlias Values "frozenset[Any]"  ; Positions or numbers, and perhaps ?.
      TRUTHS {"#t" "true"  "#f" "false"  "#true" "true"  "#false" "false"}
      LISP-TRUTHS {"true" True  "t" True  "false" False  "nil" False}
      UNKNOWNS #(UNKNOWN "" "none" "null" "nan" "unknown" "missing")
      OTHERWISE #("else" "other" "others" "otherwise" "default" "rest")
      COMPARISONS {"<=" le  "≤" le  "<" lt  ">=" ge  "≥" ge  ">" gt}
      CONDITION (re.compile r"(<=|>=|[<>≤≥])([^<>≤≥]+)$")
      ;; Longer text is no branch, and would make the patterns slow.
      LONGEST-BRANCH 20,000
      RATIO (re.compile r"(-?\d{1,18})/([1-9]\d{0,17})")
      IS-NOT r"!=|/=|<>|≠|∉|(?:is )?not[ -]in\b|(?:is )?not\b"
      RELATION (re.compile fr"(?is)(?:(?P<no>{IS-NOT})|==?|∈|(?:is )?in\b|is\b|(?=[{{(\[]))\s*(?P<operand>.+)"))


(defclass Key [(get list str)]
  "What a branch takes: values, ? or conditions such as <=2.5, all as text.
  A complement also takes every known value but those that are `excluded`."

  (defn #^ None __init__ [self #^ "Iterable[str]" members #^ "list[str] | None" [excluded None]]
    (.__init__ (super) members)
    (setv self.excluded excluded)))

(defn #^ Key all-but [#^ "list[str]" excluded]
  "Its one member is for messages."
  (Key [f"all but ({(listed excluded)})"] excluded))


(defn #^ "float | None" figure [#^ str word]
  "The number that `word` spells, also as Lisp does: 5/2 or 2.5d0."
  (let [ratio (.fullmatch RATIO (.strip word))]
    (if ratio
      (/ (int (get ratio 1)) (int (get ratio 2)))
      (number (re.sub r"(\.\d+)[dD]([-+]?\d+)$" r"\1e\2" (.replace word "–" "-"))))))

(defn [(lru-cache 4096)] #^ Hashable normal-form [#^ str word]
  "What the spellings of one number, truth or word have in common."
  (let [text (.casefold (.strip (normalize "NFKC" word)))
        amount (figure text)]
    (if (is amount None) (.get TRUTHS text text) amount)))

(defn #^ "int | None" find [#^ str word #^ "Iterable[object]" names]
  "The position of `word` among `names`: spelled the same, or else the only one with its normal form or its truth."
  (setv texts (list (map str names)))
  (when (in word texts)
    (return (.index texts word)))
  (setv meaning (normal-form word)
        stated (.get LISP-TRUTHS (str meaning))
        places (or (lfor [place text] (enumerate texts) :if (or (= (normal-form text) meaning) (= (shown text) word)) place)
                   (lfor [place text] (enumerate texts) :if (and (is-not stated None) (is (truth text) stated)) place)))
  (if (= (len places) 1) (get places 0) None))

(defn #^ bool is-leaf [#^ str word #^ Attribute target]
  (is-not (if target.continuous (figure word) (find word target.known)) None))

(defn #^ "list[str]" value-names [#^ Attribute attribute]
  (lfor code (range (len attribute.known)) (str (value-name attribute code))))


(defn #^ Values taken [#^ Key key #^ Attribute attribute #^ Values values #^ bool [phrases True]]
  "Those of a node's `values`, which are coded and may include ?, that a branch with this `key` takes.
  Its members may be whole `phrases`, as a dict's keys are."
  (defn #^ bool is-value [#^ str member]
    (is-not (find member (value-names attribute)) None))
  (defn #^ Values named [#^ "list[str]" members]
    (.intersection values (gfor member members
                                value (if (and phrases (not (is-value member)))
                                        (taken (key-of member attribute) attribute values False)
                                        (meant member attribute values))
                                value)))
  ;; Where the data has a value called `other`, the word means that.
  (if (or (is key.excluded None) (is-value (get key 0)))
    (named key)
    (| (named key) (- values #{UNKNOWN} (named key.excluded)))))

(defn #^ bool is-known [#^ str member #^ Attribute attribute]
  "Can `member` stand in the key of a branch of `attribute`?"
  (setv values (if attribute.continuous [(- inf) inf (measure member attribute)] (range (len attribute.known))))
  (or (in (.lower member) OTHERWISE)
      (bool (taken (Key [member]) attribute (- (frozenset [UNKNOWN #* values]) #{None})))))

(defn #^ "Iterable[object]" meant [#^ str member #^ Attribute attribute #^ Values values]
  (setv code (find member (value-names attribute))
        known (- values #{UNKNOWN})
        condition (.search CONDITION member))
  (cond
    (is-not code None) [code]
    (in (normal-form member) UNKNOWNS) [UNKNOWN]
    (= member "known") known
    condition (compared (get condition 1) (get condition 2) attribute known)
    attribute.continuous [(measure member attribute)]
    True []))

(defn #^ "float | None" measure [#^ str word #^ Attribute attribute #^ "str | None" [date-order None]]
  "The number that stands for `word` in a column of `attribute`."
  (match attribute.kind
    "number" (figure word)
    "ordered" (find word attribute.levels)
    kind (match #(kind (moment word date-order))
           #("date" #("datetime" seconds)) (// seconds DAY)
           #("datetime" #("datetime" seconds)) seconds
           #((| "time" "duration") #((| "time" "duration") seconds)) seconds)))

(defn #^ "list[object]" compared [#^ str sign #^ str bound #^ Attribute attribute #^ Values known]
  "The `known` values on one side of `bound`. Nominal ones count as the numbers that they spell."
  (setv threshold (measure (.strip bound) attribute))
  (lfor value known
        :setv amount (if attribute.continuous value (figure (str (get attribute.known (int value)))))
        :if (and (is-not threshold None) (is-not amount None) ((get COMPARISONS sign) amount threshold))
        value))

(defn #^ Key key-of [#^ str text #^ Attribute attribute]
  "The key of a branch that says `= red`, `color != red`, `<= 2.5 or unknown`, `not in {a, b}` or `is unknown`."
  (setv names (value-names attribute)
        said (re.sub fr"(?i)^{(re.escape attribute.name)}(?:\s+|(?=[=!≠]))" "" text)
        known (if (in (cut said 2 None) names) said (.removesuffix said " or unknown"))
        relation (if (< (len known) LONGEST-BRANCH) (.fullmatch RELATION known) None))
  (cond
    (= known "is unknown") (setv key (Key [UNKNOWN]))
    (not relation) (setv key (Key [known]))
    True (setv members (group (get relation "operand") names)
               key (if (get relation "no") (all-but members) (Key members))))
  (Key (if (= known said) key [#* key UNKNOWN]) key.excluded))

(defn #^ "list[str]" group [#^ str text #^ "list[str]" names]
  "The members of {a, b}, ['a', 'b'] or (a b). Any other `text` is one value."
  (when (or (is-not (find text names) None) (not (re.fullmatch r"(?s)[{(\[].*[})\]]" text)))
    (return [(if (in text names) text (re.sub r"^(['\"])(.*)\1$" r"\2" text))]))
  (setv other (if (in "," text) r"[^,]+?" r"\S+?")
        member (.join "|" [(either (map shown names)) other]))
  (lfor found (re.finditer fr"\s*(['\"]?)({member})\1(?:\s*,|\s*$|{(if (in "," text) "$" " ")})" (cut text 1 -1))
        (get found 2)))

(defn #^ str either [#^ "Iterable[str]" words]
  "A pattern for any of `words`, longest first."
  (or (.join "|" (map re.escape (sorted (filter None words) :key len :reverse True))) "(?!)"))
