"The files of C4.5 and C5.0: a schema in `.names`, and rows in `.data` and `.test`."

(import re
        dtree.support.messages [DtreeError counted]
        dtree.readers.table [Cells Field RawTable ReadOptions error-at shown text-columns]
        dtree.readers.text [text-of])


(setv UNREAD (Cells [] []))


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

(defn #^ "tuple[list[Field], int]" schema [#^ str path #^ str text]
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
                        (entry-of name "ignore")
                        (entry-of name kind))))
  (if named
    #(entries (.index (lfor entry entries entry.name) head))
    #([#* entries (entry-of (if (in "class" kinds) "(class)" "class") (get first 0))] (len entries))))

(defn #^ Field entry-of [#^ str name #^ str text]
  "A column whose cells are still to come. Its kind may also be \"ignore\" or \"weight\"."
  (let [kind (word text)]
    (Field name UNREAD #* (cond
                            (= kind "continuous") [(if (= name "case weight") "weight" "number")]
                            (in kind #("ignore" "label")) ["ignore"]
                            (in kind #("date" "time" "timestamp")) ["datetime"]
                            (re.fullmatch r"discrete( \d+)?" kind) ["nominal"]
                            (.startswith kind "[ordered]") ["ordered" (listing (.removeprefix (.strip text) "[ordered]"))]
                            True ["nominal" (listing text)]))))

(defn #^ RawTable data-table [#^ str path #^ "list[Field]" entries #^ int target #^ ReadOptions options]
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
  (setv fields (lfor [entry [cells codes]] (zip present (text-columns (list (.values rows)) (len present)) :strict True)
                     :setv words (list (map word cells))
                     ;; C5.0 lets any attribute be not applicable.
                     :setv more (if (and entry.values (= entry.kind "nominal") (in "N/A" words)) #("N/A") #())
                     (._replace entry :column (Cells words codes) :values (+ entry.values more))))
  (RawTable path (sorted (gfor field fields :if (not-in field.kind ["ignore" "weight"]) field)
                         :key (fn [field] (= field.name (. entries [target] name))))
         (len rows) (. (list rows) __getitem__)
         :weights (next (gfor field fields :if (= field.kind "weight") (Field "" field.column)) None)
         :classed classed
         :remarks (lfor entry entries :if (= entry.kind "ignore") f"{entry.name} is left out, as the .names file asks.")))
