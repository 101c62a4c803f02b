"The formats that declare their columns before any row: Weka's ARFF, and the files of C4.5 and C5.0."

(import datetime [datetime]
        functools [partial]
        re
        dtree.support.messages [DtreeError counted]
        dtree.readers.table [Cells Field RawTable ReadOptions Stamp class-name error-at shown text-columns]
        dtree.readers.text [text-of]
        dtree.readers.values [ORDERS])

(setv ;; The cells of a column that is only declared so far.
      UNREAD (Cells [] [])
      QUOTED r"'(?:[^'\\]|\\.)*+'|\"(?:[^\"\\]|\\.)*+\""
      ;; A bare word may hold spaces and apostrophes, though Weka never writes one so.
      TOKEN (re.compile (+ QUOTED r"|%.*|[,{}]|[^\s,{}%][^,{}%\t]*+"))
      ENTRY (re.compile (+ r"\s*+([0-9]{1,9})\s++(" QUOTED r"|[^,{}]++)\s*+(?:,|$)"))
      ATTRIBUTE (re.compile (+ r"(?i)@attribute\s++(" QUOTED r"|[^\s{]++)\s*+(.*)"))
      ESCAPES {"n" "\n"  "t" "\t"  "r" "\r"}
      ;; The letters of Java's patterns for dates, as `strptime` has them.
      DATE-PARTS {"yy" "%y"  "y" "%Y"  "MMMM" "%B"  "MMM" "%b"  "M" "%m"  "d" "%d"  "D" "%j"  "EEEE" "%A"  "E" "%a"
                  "H" "%H"  "h" "%I"  "m" "%M"  "s" "%S"  "S" "%f"  "a" "%p"  "z" "%Z"  "Z" "%z"  "X" "%z"}
      ;; A short file of sparse rows can stand for more cells than fit in memory.
      MOST-CELLS 200,000,000)


;;; ARFF, whose rows are dense or sparse

(defn #^ RawTable arff-table [#^ str source #^ str text]
  (setv lines (gfor [number whole] (enumerate (.split text "\n") 1)
                    :setv line (.strip whole)
                    :if (and line (!= (get line 0) "%"))
                    #(number line))
        #^ "list[Field]" attributes [])
  (for [[number line] lines]
    (setv keyword (.lower (get (.split line) 0)))
    (when (= keyword "@data")
      (break))
    (when (not-in keyword #("@relation" "@attribute"))
      (raise (error-at source number f"expected @attribute or @data, not {(shown line)}")))
    (when (= keyword "@attribute")
      (+= attributes [(attribute source number line)]))
    (else (raise (DtreeError f"{source}: there is no @data line"))))
  (when (not attributes)
    (raise (DtreeError f"{source}: there is no @attribute line")))
  (setv body (dict lines)
        numbers (list body))
  (when (> (* (len body) (len attributes)) MOST-CELLS)
    (raise (DtreeError f"{source}: written out in full, the table is over the limit of {MOST-CELLS :,} cells")))
  ;; What a sparse row leaves out is 0, or the first declared value.
  (setv zeros (lfor field attributes (if field.values (+ "'" (.replace (get field.values 0) "\\" "\\\\") "'") "0"))
        rows (lfor [number line] (.items body) (row source number line zeros))
        [#* columns weights] (lfor [cells codes] (text-columns rows (+ (len attributes) 1))
                                   (Cells (lfor cell cells (when (not-in cell #("?" "")) (unquoted cell))) codes)))
  (RawTable source (lfor [field column] (zip attributes columns :strict True)
                         (dated source numbers (._replace field :column column)))
            (len rows) numbers.__getitem__ :literal True :decimal "."
            :weights (when (not-in weights.distinct [[] ["1"]]) (Field "" weights))))

(defn #^ Field dated [#^ str source #^ "list[int]" lines #^ Field field]
  "`field`, with its dates read if its kind is a pattern of Java's. Two figures are a year from 1950 to 2049."
  (when (in field.kind ["nominal" "number" "datetime"])
    (return field))
  (defn #^ str directive [#^ "re.Match[str]" found]
    (let [[text letter] (.group found 0 1)]
      (if letter
        (.get DATE-PARTS text (.get DATE-PARTS letter "%?"))
        (.replace (or (.strip text "'") "'") "%" "%%"))))
  (setv pattern field.kind
        form (re.sub r"([A-Za-z])\1*|'[^']*'|%" directive pattern)
        order (.lower (.join "" (re.findall "(?<=%)[YymbBdj]" form)))
        stamps (lfor cell field.cells (and cell (Stamp cell))))
  (for [stamp (filter None stamps)]
    (try (setv found (datetime.strptime stamp form))
         (except [#(ValueError re.error)]
           (setv [row cause] (. (.error field stamp f"which dtree cannot read by the pattern {pattern !r}") args))
           (return (._replace field :fault (error-at source (get lines row) cause)))))
    (setv stamp.start-time (cond
                             (not order) (.time found)
                             (and (in "%y" form) (> found.year 2049)) (.replace found (- found.year 100))
                             True found)))
  (Field field.name (Cells stamps field.rows) (if (in order ORDERS) order "datetime")))

(defn #^ str unquoted [#^ str text]
  (if (and (> (len text) 1) (in (get text 0) "'\"") (= (get text 0) (get text -1)))
    (re.sub r"\\(.)" (fn [found] (.get ESCAPES (get found 1) (get found 1))) (cut text 1 -1))
    text))

(defn #^ "list[str]" tokens [#^ str source #^ int number #^ str text]
  (let [found (lfor token (TOKEN.findall text) :if (!= (get token 0) "%") token)]
    (for [token found  :if (and (in (get token 0) "'\"") (not (re.fullmatch QUOTED token)))]
      (raise (error-at source number f"the quotation mark of {(shown token)} is never closed")))
    found))

(defn #^ Field attribute [#^ str source #^ int number #^ str line]
  (setv parts (ATTRIBUTE.fullmatch line)
        [spelled kind] (if parts (.groups parts) #("" ""))
        field (partial Field (unquoted spelled) UNREAD))
  (match (tokens source number kind)
    ["{" #* values "}"]
      (field "nominal" (tuple (dict.fromkeys (gfor value (if (in "," values) values (spaced values))
                                                   :if (!= value ",")
                                                   (unquoted (.strip value))))))
    _ :if (re.match r"(?i)(numeric|real|integer)\b" kind) (field "number")
    _ :if (re.match r"(?i)string\b" kind) (field "nominal")
    _ :if (setx date (re.match (+ r"(?i)date\b\s*(" QUOTED r"|[^%]*)") kind))
      (field (or (unquoted (.strip (get date 1))) "datetime"))
    _ (raise (error-at source number (+ "an attribute needs a name and a type: numeric, string, date or "
                                        f"{{values}} on one line, not {(shown kind)}")))))

(defn #^ "list[str]" spaced [#^ "list[str]" found]
  "The tokens `found`, cut again at blanks, which Weka takes as it does commas."
  (lfor token found  word (re.findall (+ QUOTED r"|[^\s,]+") token)  word))

(defn #^ "list[str]" row [#^ str source #^ int number #^ str line #^ "list[str]" zeros]
  "The cells of a row, still in their quotation marks, and then its weight."
  (setv cells (.split line ",")  weight "1")
  (when (or (!= (len cells) (len zeros)) (re.search r"['\"{%]" line))
    (setv found (tokens source number line))
    (match found
      [_ #* _cells "{" text "}"] (setv weight text  found (cut found -3)))
    (setv cells (if (= (get found 0) "{")
                  (sparse-cells source number line zeros)
                  (lfor token found :if (!= token ",") token))))
  (when (< (len cells) (len zeros))
    (setv cells (spaced cells)))
  (when (!= (len cells) (len zeros))
    (raise (error-at source number f"this row has {(counted (len cells) "value")}, but should have {(len zeros)}")))
  (+ cells [weight]))

(defn #^ "list[str]" sparse-cells [#^ str source #^ int number #^ str line #^ "list[str]" zeros]
  (setv cells (list zeros)
        braces (re.match (+ r"\{((?:" QUOTED r"|[^{}'\"])*+)\}") line)
        entries (if braces (.strip (get braces 1)) line)
        at 0)
  (while (< at (len entries))
    (setv entry (ENTRY.match entries at))
    (when (or (is entry None) (>= (int (get entry 1)) (len cells)))
      (raise (error-at source number (+ f"a sparse row needs pairs of a position below {(len cells)} and a value, "
                                        f"in braces, not {(shown (cut entries at None))}"))))
    (setv (get cells (int (get entry 1))) (get entry 2)  at (.end entry)))
  cells)


;;; C4.5 and C5.0: a schema in .names, and rows in .data and .test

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
    #([#* entries (entry-of (class-name kinds) (get first 0))] (len entries))))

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
         (len rows) (. (list rows) __getitem__) :classed classed :decimal "."
         :weights (next (gfor field fields :if (= field.kind "weight") (Field "" field.column)) None)
         :remarks (lfor entry entries :if (= entry.kind "ignore") f"{entry.name} is left out, as the .names file asks.")))
