"Matching a student's words with the data's: 1.0 is 1, and True, TRUE and #t are all true."

(import collections.abc [Hashable Iterable]
        functools [lru-cache]
        operator [ge gt le lt]
        re
        typing [Any]
        unicodedata [normalize]
        dtree.data.dataset [Attribute]
        dtree.data.tdata [UNKNOWN]
        dtree.model.words [value-name]
        dtree.readers.numerals [number])

(setv TRUTHS {"#t" "true"  "#f" "false"}
      UNKNOWNS #(UNKNOWN "" "none" "null" "nan" "unknown" "missing")
      COMPARISONS {"<=" le  "≤" le  "<" lt  ">=" ge  "≥" ge  ">" gt}
      CONDITION (re.compile r"(<=|>=|[<>≤≥])([^<>≤≥]+)$"))


(defn [(lru-cache 4096)] #^ Hashable gist [#^ str word]
  (let [text (.casefold (.strip (normalize "NFKC" word)))
        figure (number text)]
    (if (is figure None) (.get TRUTHS text text) figure)))

(defn #^ (| int None) find [#^ str word #^ (get Iterable object) names]
  "The position of `word` among `names`: spelled the same, or else the only one with its gist."
  (setv texts (list (map str names)))
  (when (in word texts)
    (return (.index texts word)))
  (setv places (lfor [place text] (enumerate texts) :if (= (gist text) (gist word)) place))
  (if (= (len places) 1) (get places 0) None))

(defn #^ (get frozenset Any) taken [#^ (get list str) key #^ Attribute attribute #^ (get frozenset Any) values]
  "Those of a node's `values`, which are coded and may include ?, that a branch with this `key` takes."
  (.intersection values (gfor member key  value (meant member attribute values)  value)))

(defn #^ (get list Any) meant [#^ str member #^ Attribute attribute #^ (get frozenset Any) values]
  (setv code (find member (gfor place (range (len attribute.known)) (value-name attribute place)))
        condition (.search CONDITION member)
        threshold (if (and condition attribute.continuous) (number (get condition 2)) None))
  (cond
    (is-not code None) [code]
    (in (gist member) UNKNOWNS) [UNKNOWN]
    (and attribute.continuous (= member "known")) (list (- values #{UNKNOWN}))
    (and condition (is-not threshold None))
      (lfor value values :if (and (!= value UNKNOWN) ((get COMPARISONS (get condition 1)) value threshold)) value)
    True []))
