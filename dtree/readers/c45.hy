"The files of C4.5 and C5.0: a schema in `.names`, and rows in `.data` and `.test`."

(import re
        typing [NamedTuple]
        dtree.support.messages [DtreeError counted]
        dtree.readers.table [Declared RawTable ReadOptions error-at shown text-columns]
        dtree.readers.text [text-of])


(defclass Entry [NamedTuple]
  "A column. Its `kind` is one of a table's, or \"ignore\" or \"weight\"."
  #^ str name
  #^ Declared values
  (setv #^ str kind ""))


(defn #^ "RawTable | None" c45-table [#^ str names-path #^ str path #^ bool required #^ ReadOptions options]
  "The rows in `path`, or None if `names-path` holds prose and is not `required`."
  (setv text (text-of names-path options.encoding)
        [entries target] (schema names-path text))
  (when entries
    (return (data-table path entries target options)))
  (when (or required (is-attempt text))
    (raise (DtreeError (+ f"{names-path}: this is no C4.5 schema, which lists the classes or names the target, and then has "
                          f"a line `name: values.` for each attribute; move it away to read {path} alone"))))
  None)

(defn #^ bool is-attempt [#^ str text]
  "Whether `text` was meant as a schema: most of its lines are declarations, and one is of numbers."
  (let [lines (list (filter None (map content (.split text "\n"))))]
    (and (any (gfor line lines (re.fullmatch r"[^:]+:\s*continuous\.?" line)))
         (>= (* 2 (sum (gfor line lines (bool (re.fullmatch r"[^:]+:\s*(?:continuous\.?|[^,]+,.+)" line))))) (len lines)))))

(defn #^ "list[str]" pieces [#^ str text #^ str mark]
  "`text` cut at each `mark` that has no backslash before it."
  (if (in "\\" text) (re.split (+ r"(?<!\\)" (re.escape mark)) text) (.split text mark)))

(defn #^ str content [#^ str line]
  "`line` without its comment."
  (.strip (get (pieces line "|") 0)))

(defn #^ str without-stop [#^ str text]
  (if (.endswith text "\\.") text (.removesuffix text ".")))

(defn #^ str word [#^ str text]
  (re.sub r"\\(.)" r"\1" (.join " " (.split text))))

(defn #^ "tuple[str, ...]" listing [#^ str text]
  (tuple (dict.fromkeys (filter None (map word (pieces text ","))))))

(defn #^ "tuple[list[Entry], int]" schema [#^ str path #^ str text]
  "The columns and the target's position; no columns if `text` is prose."
  (setv joined (.join "\n" (filter None (map content (.split text "\n"))))
        ;; An entry ends at a full stop before a blank, or at a line's end unless its list goes on.
        [first #* rest] (or (lfor entry (re.split r"(?<!\\)\.(?:\s+|$)|(?<![,:])\n(?!,)" joined) :if entry (pieces entry ":"))
                            [[""]])
        head (word (get first 0))
        kinds (dfor [name #* kind] rest  (word name) (.join ":" kind))
        named (in head kinds))
  (for [[name kind] (.items kinds)  :if (and (or named (in "," head)) (.startswith kind "="))]
    (raise (DtreeError f"{path}: {name !r} is defined by a formula, which dtree does not work out; put it in the data")))
  (when (and named (> (len first) 1))
    (raise (DtreeError (+ f"{path}: the target {head !r} is to be cut into bands, which dtree does not do; "
                          "put the bands in the data"))))
  (when (not (and rest (= (len first) 1) (or named (in "," head)) (all (gfor entry rest (= (len entry) 2)))))
    (return #([] 0)))
  (setv included (listing (.get kinds "attributes included" ""))
        excluded (listing (.get kinds "attributes excluded" ""))
        entries (lfor [spelled kind] rest
                      :setv name (word spelled)
                      :if (not-in name ["attributes included" "attributes excluded"])
                      (if (and (not-in name [head "case weight"]) (or (in name excluded) (and included (not-in name included))))
                        (Entry name #() "ignore")
                        (entry-of name kind))))
  (if named
    #(entries (.index (lfor entry entries entry.name) head))
    #([#* entries (entry-of (if (in "class" kinds) "(class)" "class") (get first 0))] (len entries))))

(defn #^ Entry entry-of [#^ str name #^ str text]
  (let [kind (word text)]
    (cond
      (= kind "continuous") (Entry name None (if (= name "case weight") "weight" ""))
      (in kind #("ignore" "label")) (Entry name #() "ignore")
      (in kind #("date" "time" "timestamp")) (Entry name #() "datetime")
      (re.fullmatch r"discrete( \d+)?" kind) (Entry name #())
      (.startswith kind "[ordered]") (Entry name (listing (.removeprefix (.strip text) "[ordered]")) "ordered")
      True (Entry name (listing text)))))

(defn #^ RawTable data-table [#^ str path #^ "list[Entry]" entries #^ int target #^ ReadOptions options]
  "The table, with its target last."
  (setv rows (dfor [number line] (enumerate (.split (text-of path options.encoding) "\n") 1)
                   :setv text (content line)
                   :if text
                   number (pieces (without-stop text) ","))
        ;; Rows to predict may lack the class.
        classed (not (and options.expected rows (all (gfor cells (.values rows) (= (len cells) (- (len entries) 1))))))
        present (lfor [at entry] (enumerate entries) :if (or classed (!= at target)) entry))
  (for [[number cells] (.items rows)  :if (!= (len cells) (len present))]
    (raise (error-at path number (+ f"{(shown (.join "," cells))} has {(counted (len cells) "value")}, "
                                    f"but the .names file describes {(len present)}"))))
  (setv columns (sorted (gfor [entry column] (zip present (text-columns (list (.values rows)) (len present)) :strict True)
                              #(entry (._replace column :distinct (list (map word column.distinct)))))
                        :key (fn [pair] (is (get pair 0) (get entries target))))
        kept (lfor [entry column] columns :if (not-in entry.kind ["ignore" "weight"]) #(entry column))
        lines (list rows))
  (RawTable path (lfor [entry _] kept entry.name) (lfor [_ column] kept column) (len rows)
         :line lines.__getitem__
         ;; C5.0 lets any attribute be not applicable.
         :declared (dfor [at [entry column]] (enumerate kept)
                         at (if (and entry.values (not entry.kind) (in "N/A" column.distinct))
                              #(#* entry.values "N/A")
                              entry.values))
         :kinds (dfor [at [entry _]] (enumerate kept) :if entry.kind at entry.kind)
         :weights (next (gfor [entry column] columns :if (= entry.kind "weight") column) None)
         :classed classed
         :remarks (lfor entry entries :if (= entry.kind "ignore") f"{entry.name} is left out, as the .names file asks.")))
