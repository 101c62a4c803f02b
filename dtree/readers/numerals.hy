"Numbers as people and spreadsheets spell them: 1.5, 1,5, 1 200, $4.50, (3), 12%."

(import collections.abc [Sequence]
        contextlib [suppress]
        functools [cache]
        math [inf]
        re
        dtree.data.reading [PLAIN]
        dtree.readers.table [Cell])

(setv ;; From here up, a float stands for several whole numbers.
      EXACT (** 2 53)
      PLAIN-CHARACTERS (re.compile r"[-+.0-9eE]*")
      INFINITY (re.compile r"(?ai)[-+]?inf(?:inity)?")
      UNIT (re.compile r"[$€£¥₹%]")
      ;; Full-width digits and signs, and the typographer's minus.
      NARROW (str.maketrans "０１２３４５６７８９．，＋－−％￥" "0123456789.,+--%¥"))


(defn [cache] #^ "re.Pattern[str]" spelling [#^ str decimal]
  (let [point (re.escape decimal)
        gap (+ r"['’\s" (if (= decimal ".") "," ".") "]")
        whole (+ r"(?:\d+|[1-9]\d{0,2}(?:" gap r"\d{3})+)")]
    (re.compile (+ r"(?:[$€£¥₹]\s*(?=\())?(?P<owed>\()?(?P<sign>[-+]?)(?:[$€£¥₹]\s*(?P<inner>-?))?"
                   fr"(?P<digits>{whole}(?:{point}\d*)?|{point}\d+)(?P<power>[eE][-+]?\d+)?"
                   ;; 20.75- is a bookkeeper's debit, but 65- is a band of ages.
                   r"(?P<after>(?<=[.,]\d)-|(?<=[.,]\d\d)-)?(?:\s?[$€£¥₹%])?(?(owed)\))"))))

(defn #^ "float | None" number [#^ Cell cell #^ str [decimal "."]]
  "The number in `cell`, or None. A unit is dropped, so 12% is 12."
  (if (isinstance cell str)
    (spelled-number (.translate (.strip cell) NARROW) decimal)
    (try (float cell)
         (except [OverflowError] inf)
         (except [#(TypeError ValueError)] None))))

(defn #^ bool is-numeral [#^ str cell]
  (bool (or (PLAIN.fullmatch cell) (any (gfor mark ".," (is-not (number cell mark) None))))))

(defn #^ "float | None" spelled-number [#^ str text #^ str decimal]
  (let [parts (.fullmatch (spelling decimal) text)]
    (cond
      parts (* (if (or (get parts "owed") (in "-" (.group parts "sign" "inner" "after"))) -1 1)
               (float (+ (.replace (re.sub fr"[^\d{decimal}]" "" (get parts "digits")) "," ".")
                         (or (get parts "power") ""))))
      ;; A spreadsheet's accounting format writes nothing owed as a dash.
      (re.fullmatch r"[$€£¥₹]\s*-|-\s*[$€£¥₹]" text) 0.0
      (.fullmatch INFINITY text) (float text))))

(defn #^ "list[float] | None" plain-numbers [#^ "Sequence[Cell]" cells]
  "The numbers in `cells`, if all are text that needs no interpreting."
  (with [(suppress TypeError ValueError)]
    (when (.fullmatch PLAIN-CHARACTERS (.join "" cells))
      (return (list (map float cells)))))
  None)

(defn #^ "list[float] | None" numbers [#^ "Sequence[Cell]" cells #^ str decimal]
  "The numbers in `cells`, or None unless all are numbers of one unit."
  (setv plain (plain-numbers cells))
  (when (and (is-not plain None) (or (= decimal ".") (not-in "." (.join "" cells))))
    (return plain))
  (setv found [])
  (for [cell cells]
    (setv value (number cell decimal))
    (when (is value None)
      (return None))
    (.append found value))
  (when (not (mixes-units cells))
    found))

(defn #^ bool mixes-units [#^ "Sequence[Cell]" cells]
  "A bare 5 may stand among prices, but beside 5% it could be 5% or 500%."
  (let [units (UNIT.findall (.join "" (gfor cell cells :if (isinstance cell str) cell)))]
    (or (> (len (set units)) 1)
        (and (in "%" units) (< (len units) (len cells))))))
