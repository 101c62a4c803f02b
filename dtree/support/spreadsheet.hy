"Writing CSV in which users' text stays text."

(import collections.abc [Iterable]
        csv
        re
        typing [TextIO])

(setv FORMULA (re.compile r"\s*[-+=@]|[\t\r]")
      ;; A number or a lone sign, such as the class +, is no formula.
      HARMLESS (re.compile r"\s*[-+]([\d.,]+([eE][-+]?\d+)?)?\s*"))


(defn #^ str inert [#^ object cell]
  "`cell` as text, behind an apostrophe if a spreadsheet would take it for a formula."
  (let [text (str cell)]
    (if (and (.match FORMULA text) (not (.fullmatch HARMLESS text))) f"'{text}" text)))

(defn #^ None write-csv [#^ TextIO file #^ (get Iterable (get Iterable object)) rows]
  "Write `rows`, whose users' text has been made `inert`."
  (.writerows (csv.writer file :lineterminator "\n") rows))
