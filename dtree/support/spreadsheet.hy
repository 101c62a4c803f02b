"Writing CSV in which users' text stays text."

(import collections.abc [Iterable]
        csv
        itertools [compress islice]
        re
        typing [TextIO])

(setv FORMULA (re.compile r"\s*[-+=@]|[\t\r]")
      ;; A number or a lone sign, such as the class +, is no formula.
      HARMLESS (re.compile r"\s*[-+]([\d.,]+([eE][-+]?\d+)?)?\s*")
      NEEDS-QUOTES (re.compile r"[,\"\r\n]"))


(defn #^ str inert [#^ object cell]
  "`cell` as text, behind an apostrophe if a spreadsheet would take it for a formula."
  (let [text (str cell)]
    (if (and (.match FORMULA text) (not (.fullmatch HARMLESS text))) f"'{text}" text)))

(defn #^ None write-csv [#^ TextIO file #^ "Iterable[Iterable[object]]" rows]
  "Write `rows`, whose users' text has been made `inert`."
  (.writerows (csv.writer file :lineterminator "\n") rows))

(defn #^ str csv-cell [#^ object cell]
  "`cell` made `inert`, and in quotation marks if it needs them."
  (let [text (inert cell)]
    (if (.search NEEDS-QUOTES text) (+ "\"" (.replace text "\"" "\"\"") "\"") text)))

(defn #^ "list[str]" cell-texts [#^ "Iterable[object]" cells]
  "The `csv-cell` of each of `cells`, with ? for None. Most columns need no change, which is quick to tell."
  (setv texts (lfor cell cells (if (is cell None) "?" (str cell)))
        suspects (compress texts (map FORMULA.match texts)))
  (if (or (.search NEEDS-QUOTES (.join "" texts)) (not (all (map HARMLESS.fullmatch suspects))))
    (list (map csv-cell texts))
    texts))

(defn #^ None write-parts [#^ TextIO file #^ "Iterable[str]" names #^ "Iterable[Iterable[str]]" parts]
  "Write a header, and rows in `parts`, each of which is one or more `csv-cell`s for every row."
  (write-csv file [(map inert names)])
  (setv lines (map (. "," join) (zip #* parts :strict True)))
  (while (setx block (list (islice lines 1000)))
    (.write file (+ (.join "\n" block) "\n"))))
