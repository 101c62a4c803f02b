"Weka's ARFF: declarations of attributes, then dense or sparse rows."

(import re
        dtree.support.messages [DtreeError counted]
        dtree.readers.table [Cells Declared RawTable error-at shown text-columns])

(setv QUOTED r"'(?:[^'\\]|\\.)*+'|\"(?:[^\"\\]|\\.)*+\""
      ;; A bare word may hold spaces and apostrophes, though Weka never writes one so.
      TOKEN (re.compile (+ QUOTED r"|%.*|[,{}]|[^\s,{}%][^,{}%\t]*+"))
      ENTRY (re.compile (+ r"\s*+([0-9]{1,9})\s++(" QUOTED r"|[^,{}]++)\s*+(?:,|$)"))
      ATTRIBUTE (re.compile (+ r"(?i)@attribute\s++(" QUOTED r"|[^\s{]++)\s*+(.*)"))
      ESCAPES {"n" "\n"  "t" "\t"  "r" "\r"}
      ;; A short file of sparse rows can stand for more cells than fit in memory.
      MOST-CELLS 200,000,000)


(defn #^ RawTable arff-table [#^ str source #^ str text]
  (setv lines (gfor [number whole] (enumerate (.split text "\n") 1)
                    :setv line (.strip whole)
                    :if (and line (!= (get line 0) "%"))
                    #(number line))
        #^ "list[tuple[str, Declared, str]]" attributes [])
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
  (setv names (lfor [name _ _] attributes name)
        body (list lines))
  (when (> (* (len body) (len names)) MOST-CELLS)
    (raise (DtreeError f"{source}: written out in full, the table is over the limit of {MOST-CELLS :,} cells")))
  ;; What a sparse row leaves out is 0, or the first declared value.
  (setv zeros (lfor [_ values _] attributes
                    (if values (+ "'" (.replace (get values 0) "\\" "\\\\") "'") "0"))
        rows (lfor [number line] body (row source number line zeros))
        [#* columns weights] (lfor [cells codes] (text-columns rows (+ (len names) 1))
                                   (Cells (list (map cell-value cells)) codes))
        numbers (lfor [number _] body number))
  (RawTable source names (list columns) (len rows)
         :line numbers.__getitem__
         :declared (dfor [at [_ values _]] (enumerate attributes) at values)
         :kinds (dfor [at [_ _ kind]] (enumerate attributes) :if kind at kind)
         :literal True
         :weights (when (not-in weights.distinct [[] ["1"]]) weights)))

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

(defn #^ "tuple[str, Declared, str]" attribute [#^ str source #^ int number #^ str line]
  "An attribute's name, its values (None for numbers, and none for strings and dates), and a date's kind."
  (setv parts (ATTRIBUTE.fullmatch line)
        [name kind] (if parts (.groups parts) #("" "")))
  #((unquoted name)
    (match (tokens source number kind)
      ["{" #* values "}"] (tuple (dict.fromkeys (gfor value (if (in "," values) values (spaced values))
                                                      :if (!= value ",")
                                                      (unquoted (.strip value)))))
      [word #* _rest] :if (re.match r"(?i)(numeric|real|integer)\b" word) None
      [word #* _rest] :if (re.match r"(?i)(string|date)\b" word) #()
      _ (raise (error-at source number (+ "an attribute needs a name and a type: numeric, string, date or "
                                          f"{{values}} on one line, not {(shown kind)}"))))
    (cond
      (not (re.match r"(?i)date\b" kind)) ""
      (re.search r"d[-/.]M" kind) "dmy"
      (re.search r"y[-/.]M" kind) "ymd"
      (re.search r"M[-/.]d" kind) "mdy"
      True "datetime")))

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
