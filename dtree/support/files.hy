"Safe writing: a file whole or not at all, never over an input, and with no formula for a spreadsheet."

(import collections.abc [Iterable]
        contextlib [suppress]
        itertools [compress islice]
        os
        pathlib [Path]
        re
        typing [TextIO]
        dtree.support.messages [DtreeError])


(defn #^ None check-output [#^ str option #^ str path #^ "Iterable[str]" inputs]
  "Refuse an output at `path` that is one of the `inputs` under any name. The input - is standard input."
  (for [source inputs  :if (os.path.isfile path)]
    (setv same False)
    (with [(suppress OSError ValueError)]
      (setv same (os.path.samestat (os.stat path) (os.stat (if (= source "-") 0 source)))))
    (when same
      (raise (DtreeError f"{option} {path} would write over the data; choose another name")))))

(defn #^ None write-whole [#^ "str | os.PathLike[str]" path #^ str text]
  "Put `text` at `path` in one step, so that a failure or Ctrl-C leaves what was there."
  (setv target (Path path))
  (try
    (if (and (.exists target) (not (.is-file target)))
      (.write-text target text "utf-8" "backslashreplace")  ; A device or a pipe cannot be replaced.
      (replace-file (.resolve target) text))
    (except [error OSError]
      (raise (DtreeError f"{path}: cannot write it: {error.strerror}") :from None)))
  None)

(defn #^ None replace-file [#^ Path target #^ str text]
  (setv draft (.with-name target f".dtree-{(.hex (os.urandom 4))}"))
  (try
    (with [file (open draft "x" :encoding "utf-8" :errors "backslashreplace" :newline "")]
      (when (.exists target)
        (.chmod draft (. (.stat target) st-mode)))
      (.write file text)
      (.flush file)
      (os.fsync (.fileno file)))
    (.replace draft target)
    (finally
      (.unlink draft :missing-ok True))))


;;; CSV in which users' text stays text

(setv FORMULA (re.compile r"\s*[-+=@]|[\t\r]")
      ;; A number or a lone sign, such as the class +, is no formula.
      HARMLESS (re.compile r"\s*[-+]([\d.,]+([eE][-+]?\d+)?)?\s*")
      NEEDS-QUOTES (re.compile r"[,\"\r\n]"))


(defn #^ str inert [#^ object cell]
  "`cell` as text, behind an apostrophe if a spreadsheet would take it for a formula."
  (let [text (str cell)]
    (if (and (.match FORMULA text) (not (.fullmatch HARMLESS text))) f"'{text}" text)))

(defn #^ str csv-cell [#^ object cell]
  "`cell` made `inert`, and in quotation marks if it needs them."
  (let [text (inert cell)]
    (if (.search NEEDS-QUOTES text) (+ "\"" (.replace text "\"" "\"\"") "\"") text)))

(defn #^ None write-csv [#^ TextIO file #^ "Iterable[Iterable[object]]" rows]
  (.writelines file (gfor row rows (+ (.join "," (map csv-cell row)) "\n"))))

(defn #^ "list[str]" cell-texts [#^ "Iterable[object]" cells]
  "The `csv-cell` of each of `cells`, with ? for None. Most columns need no change, which is quick to tell."
  (setv texts (lfor cell cells (if (is cell None) "?" (str cell)))
        suspects (compress texts (map FORMULA.match texts)))
  (if (or (.search NEEDS-QUOTES (.join "" texts)) (not (all (map HARMLESS.fullmatch suspects))))
    (list (map csv-cell texts))
    texts))

(defn #^ None write-parts [#^ TextIO file #^ "Iterable[str]" names #^ "Iterable[Iterable[str]]" parts]
  "Write a header, and rows in `parts`, each of which is one or more `csv-cell`s for every row."
  (write-csv file [names])
  (setv lines (map (. "," join) (zip #* parts :strict True)))
  (while (setx block (list (islice lines 1000)))
    (.write file (+ (.join "\n" block) "\n"))))
