"A tree as a Hy module that needs only Hy."

(import dtree.exports.code.source [Syntax source]
        dtree.model.model [Model]
        dtree.support.messages [DtreeError])

(setv ;; Hy compiles some hundreds of rules a second.
      MOST-NODES 10,000
      SYNTAX (Syntax :comma " " :colon " " :step "  " :line "\n  {}" :cell "(get row {})" :call "({} {})"
                     :relation "({1} {0} {2})" :operators {"==" "="  "is not" "is-not"  "not in" "not-in"}
                     :conjunction "(and {})" :conjoiner " " :rule "(when {}\n{})" :leaf "(yield (Leaf {}))")
      PARTS
      {"imports" "datetime [UTC date datetime time timedelta]\n        "
       "number measure" "(number (if (is truth None) cell truth))"
       "any measure" "(if (= kind \"number\") (number (if (is truth None) cell truth)) (moment kind cell))"
       "head" #[hy[
"A decision tree, exported by dtree. Call predict with a dict of a row's cells, by column."

(import collections [namedtuple]
        ${imports}decimal [Decimal]
        math [isfinite prod]
        re
        unicodedata [normalize])

(setv METHOD $method
      TARGET $target)


(defn rules [row]
  "An unknown cell passes any comparison, and the leaf ends with the share of the row that then gets there."
$rules
  None)

]hy]
       "number" #[hy[

(setv Leaf (namedtuple "Leaf" "number prediction if_unknown"))

(defn predict [row]
  "The number predicted for `row`."
  (sum (gfor [leaf share] (reached row) (* share leaf.prediction))))
]hy]
       "class" #[hy[

(setv Leaf (namedtuple "Leaf" "number prediction probabilities if_unknown")
      CLASSES $classes
      ;; What it costs to miss each class, in the order that breaks ties; and how near a tie is.
      COSTS $costs
      MARGIN $margin)

(defn predict [row]
  "The class predicted for `row`."
  (match (reached row)
    [[leaf _]] leaf.prediction
    _ (let [chances (predict-proba row)
            scores (dfor [label cost] (.items COSTS) label (* (get chances label) cost))
            least (- (max (.values scores)) (* MARGIN (sum (.values scores))))]
        (next (gfor [label score] (.items scores) :if (>= score least) label)))))

(defn predict-proba [row]
  "The probability of each class."
  (let [ends (reached row)]
    (dfor [at label] (enumerate CLASSES)
          label (sum (gfor [leaf share] ends (* share (get leaf.probabilities at)))))))
]hy]
       "reading" #[hy[

(defn leaf-number [row]
  "The number of the rule that answers for `row`, or 0 if it is shared among several."
  (match (reached row)  [[leaf _]] leaf.number  _ 0))

(defn reached [row]
  "The leaves that `row` gets to, each with its share. A column that it lacks is unknown."
  (let [loose (dfor [name cell] (.items row) :if (not-in name COLUMNS) (.casefold (.strip (str name))) cell)
        cells (dfor name COLUMNS name (read name (.get row name (.get loose (.casefold (str name))))))]
    (lfor leaf (rules cells)
          :setv share (prod (gfor [name part] (.items leaf.if-unknown) :if (is (get cells name) UNKNOWN) part))
          :if share
          #(leaf share))))


(defclass Unknown []
  (setv [__eq__ __le__ __gt__] (* [(fn [self other] True)] 3)))

(setv UNKNOWN (Unknown))
;; Each tested column's type or values; those whose values have an order; and those of booleans, and their spellings.
(setv COLUMNS {$columns})
(setv ORDERED $levels)
(setv BOOLEANS $booleans)
(setv TRUTHS $truths)
;; What means unknown: MARKS in any column, and GAPS unless training had them as values.
(setv MARKS $marks)
(setv GAPS (.split $gaps))

(defn read [column cell]
  "`cell` as the rules compare it; None for a value that they do not name."
  (setv kind (get COLUMNS column)
        values (if (isinstance kind list) kind [])
        key (likeness cell)
        truth (.get TRUTHS (.lower (.strip (str cell)))))
  (cond
    (or (is cell None) (in (. (type cell) __name__) #("NAType" "NaTType")) (!= cell cell)) UNKNOWN
    (in cell values) cell
    (in key (map likeness MARKS)) UNKNOWN
    (in key (map likeness values)) (next (gfor value values :if (= (likeness value) key) value))
    (or (in key GAPS) (in column ORDERED)) UNKNOWN
    (is kind values) (.get (.get BOOLEANS column {}) truth)
    True (try $measure
              (except [[TypeError ValueError]]
                (raise (ValueError f"{column !r} holds {cell !r}, where a plain {kind} is needed") :from None)))))

(defn likeness [cell]
  "What 10, 10.0 and \" 10\" have in common, or True and \"true\"."
  (let [text (normalize "NFC" (.strip (str cell)))]
    (cond
      (re.fullmatch r"$plain" text) (Decimal text)
      (in (.lower text) #("true" "false")) (.lower text)
      True text)))

(defn number [cell]
  (if (isfinite (float cell)) (float cell) (raise ValueError)))
]hy]
       "times" #[hy[

(defn moment [kind cell]
  "A date, datetime in UTC, time or duration, from Python's own or from ISO 8601 text."
  (setv text (.strip (str cell)))
  (match kind
    "time" (.replace (time.fromisoformat text) :tzinfo None)
    "duration" (if (isinstance cell timedelta) cell (duration text))
    _ (let [found (datetime.fromisoformat text)
            found (if found.tzinfo (.replace (.astimezone found UTC) :tzinfo None) found)]
        (if (= kind "date") (.date found) found))))

(defn duration [text]
  "From 2 days 04:00:00, or either half of it."
  (setv parts (or (re.fullmatch r"(?:(\d+) days?,? ?)?(?:(\d+):(\d\d):([\d.]+))?" text) (raise ValueError))
        [days hours minutes seconds] (map float (.groups parts "0")))
  (timedelta days seconds :minutes minutes :hours hours))
]hy]})


(defn #^ str written [#^ Model model]
  (when (> (len model.numbers) MOST-NODES)
    (raise (DtreeError (+ f"the tree has {(len model.numbers) :,} nodes, and Hy is too slow to compile more than "
                          f"{MOST-NODES :,}; export it as python, which Hy can import"))))
  (source model SYNTAX PARTS))
