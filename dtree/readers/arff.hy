"Weka's ARFF: declarations of attributes, then dense or sparse rows."

(import datetime [datetime]
        re
        dtree.support.messages [DtreeError counted]
        dtree.readers.table [Cells Field RawTable Stamp error-at shown text-columns]
        dtree.readers.values [ORDERS])

(setv QUOTED r"'(?:[^'\\]|\\.)*+'|\"(?:[^\"\\]|\\.)*+\""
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


(defn #^ RawTable arff-table [#^ str source #^ str text]
  (setv lines (gfor [number whole] (enumerate (.split text "\n") 1)
                    :setv line (.strip whole)
                    :if (and line (!= (get line 0) "%"))
                    #(number line))
        #^ "list[tuple[str, str, tuple[str, ...], str]]" attributes [])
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
  (setv names (lfor [name #* _] attributes name)
        body (list lines))
  (when (> (* (len body) (len names)) MOST-CELLS)
    (raise (DtreeError f"{source}: written out in full, the table is over the limit of {MOST-CELLS :,} cells")))
  ;; What a sparse row leaves out is 0, or the first declared value.
  (setv zeros (lfor [_ _ values _] attributes
                    (if values (+ "'" (.replace (get values 0) "\\" "\\\\") "'") "0"))
        rows (lfor [number line] body (row source number line zeros))
        [#* columns weights] (lfor [cells codes] (text-columns rows (+ (len names) 1))
                                   (Cells (list (map cell-value cells)) codes))
        numbers (lfor [number _] body number))
  (RawTable source (lfor [[name kind values pattern] column] (zip attributes columns :strict True)
                         (if pattern (dated source numbers (Field name column) pattern) (Field name column kind values)))
            (len rows) numbers.__getitem__ :literal True
            :weights (when (not-in weights.distinct [[] ["1"]]) (Field "" weights))))

(defn #^ Field dated [#^ str source #^ "list[int]" lines #^ Field field #^ str pattern]
  "`field`, whose dates are written by Java's `pattern`. Two figures are a year from 1950 to 2049."
  (defn #^ str directive [#^ "re.Match[str]" found]
    (let [[text letter] (.group found 0 1)]
      (if letter
        (.get DATE-PARTS text (.get DATE-PARTS letter "%?"))
        (.replace (or (.strip text "'") "'") "%" "%%"))))
  (setv form (re.sub r"([A-Za-z])\1*|'[^']*'|%" directive pattern)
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

(defn #^ "str | None" cell-value [#^ str token]
  "Only a bare `?` is unknown."
  (when (not-in token #("?" ""))
    (unquoted token)))

(defn #^ str unquoted [#^ str text]
  (if (and (> (len text) 1) (in (get text 0) "'\"") (= (get text 0) (get text -1)))
    (re.sub r"\\(.)" (fn [found] (.get ESCAPES (get found 1) (get found 1))) (cut text 1 -1))
    text))

(defn #^ "list[str]" tokens [#^ str source #^ int number #^ str text]
  (let [found (lfor token (TOKEN.findall text) :if (!= (get token 0) "%") token)]
    (for [token found  :if (and (in (get token 0) "'\"") (not (re.fullmatch QUOTED token)))]
      (raise (error-at source number f"the quotation mark of {(shown token)} is never closed")))
    found))

(defn #^ "tuple[str, str, tuple[str, ...], str]" attribute [#^ str source #^ int number #^ str line]
  "An attribute's name, its kind, its values, and the pattern of its dates."
  (setv parts (ATTRIBUTE.fullmatch line)
        [spelled kind] (if parts (.groups parts) #("" ""))
        name (unquoted spelled))
  (match (tokens source number kind)
    ["{" #* values "}"] #(name "nominal" (tuple (dict.fromkeys (gfor value (if (in "," values) values (spaced values))
                                                                     :if (!= value ",")
                                                                     (unquoted (.strip value))))) "")
    _ :if (re.match r"(?i)(numeric|real|integer)\b" kind) #(name "number" #() "")
    _ :if (re.match r"(?i)string\b" kind) #(name "nominal" #() "")
    _ :if (setx date (re.match (+ r"(?i)date\b\s*(" QUOTED r"|[^%]*)") kind))
      #(name "datetime" #() (unquoted (.strip (get date 1))))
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
