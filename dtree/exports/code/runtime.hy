"What every exported module holds beside its tests and tables. It is written in Hy, and the Python is derived from that.

Keep to forms that Hy compiles without variables of its own: no `let` or `match`, and `try` or `raise` only
in the value of a name."

(import ast
        functools [cache]
        re
        types [ModuleType]
        hy
        hy.compiler [hy-compile])

(setv FOR-NUMBERS #[hy[
(defn predict [row]
  "The number predicted for `row`."
  (sum (gfor #(leaf share) (reached row) (* share leaf.prediction))))]hy]
      FOR-CLASSES #[hy[
(defn predict [row]
  "The class predicted for `row`."
  (setv ends (reached row))
  (if (= (len ends) 1) (. ends [0] [0] prediction) (best-class (predict-proba row))))

(defn best-class [chances]
  (setv scores (dfor #(label cost) (.items COSTS) label (* (get chances label) cost))
        least (- (max (.values scores)) (* MARGIN (sum (.values scores)))))
  (next (gfor #(label score) (.items scores) :if (>= score least) label)))

(defn predict-proba [row]
  "The probability of each class."
  (setv ends (reached row))
  (dfor #(at label) (enumerate CLASSES)
        label (sum (gfor #(leaf share) ends (* share (get leaf.probabilities at))))))]hy]
      READING #[hy[
(defn leaf-number [row]
  "The number of the leaf that answers for `row`, or 0 if it is shared among several."
  (setv ends (reached row))
  (if (= (len ends) 1) (. ends [0] [0] number) 0))

(defn reached [row]
  "The leaves that `row` gets to, each with its share. A column that it lacks is unknown."
  (setv loose (dfor #(name cell) (.items row) :if (not-in name COLUMNS) (.casefold (.strip (str name))) cell)
        cells (dfor name COLUMNS name (read name (.get row name (.get loose (.casefold (str name))))))
        waiting [#(ROOT 1.0)]
        ends [])
  (while waiting
    (setv #(step share) (.pop waiting))
    (while (callable step)
      (setv step (step cells)))
    (.extend ends (if (isinstance step Leaf) [#(step share)] []))
    (.extend waiting (if (isinstance step Leaf) [] (gfor #(branch part) step #(branch (* share part))))))
  ends)

(defn by-odds [first second odds #* surrogates]
  "A row's shares. Each surrogate that holds multiplies the odds of `second` by its factor."
  (*= odds (math.prod (gfor #(holds factor) surrogates :if holds factor)))
  [#(first (/ 1 (+ 1 odds))) #(second (/ odds (+ 1 odds)))])

(defclass Unknown []
  (setv __le__ (fn [self other] False)  __gt__ __le__))

(setv UNKNOWN (Unknown))

(defn read [column cell]
  "`cell` as the tests compare it; None for a value that they do not name."
  (setv kind (get COLUMNS column)
        values (if (isinstance kind list) kind []))
  (cond
    (or (is cell None) (in (. (type cell) __name__) #("NAType" "NaTType")) (!= cell cell)) UNKNOWN
    (in cell values) cell
    True (read-loosely column kind values cell)))

(defn read-loosely [column kind values cell]
  (setv key (likeness cell)
        alike (lfor value values :if (= (likeness value) key) value)
        truth (.get TRUTHS (.lower (.strip (str cell)))))
  (cond
    (in key (map likeness MARKS)) UNKNOWN
    alike (get alike 0)
    (or (in key (.split GAPS)) (in column ORDERED)) UNKNOWN
    (is kind values) (.get (.get BOOLEANS column {}) truth)
    True (measure column kind cell truth)))

(defn likeness [cell]
  "What 10 and 10.0 have in common, as numbers or as text, and True and true."
  (setv text (normalize "NFC" (.strip (str cell))))
  (cond
    (re.fullmatch NUMERAL text) (Decimal text)
    (in (.lower text) #("true" "false")) (.lower text)
    True text))

(defn measure [column kind cell truth]
  (setv value (try $measure
                   (except [[TypeError ValueError]]
                     (raise (ValueError f"{column !r} holds {cell !r}, where a plain {kind} is needed") :from None))))
  value)

(defn number [cell]
  (setv value (if (math.isfinite (float cell)) (float cell) (raise ValueError)))
  value)]hy]
      TIMES #[hy[
(defn moment [kind cell]
  "A date, datetime in UTC, time or duration, from Python's own or from ISO 8601 text."
  (setv text (.strip (str cell)))
  (cond
    (= kind "time") (.replace (time.fromisoformat text) :tzinfo None)
    (= kind "duration") (if (isinstance cell timedelta) cell (duration text))
    (= kind "date") (.date (in-utc (datetime.fromisoformat text)))
    True (in-utc (datetime.fromisoformat text))))

(defn in-utc [found]
  (if found.tzinfo (.replace (.astimezone found UTC) :tzinfo None) found))

(defn duration [text]
  "From 2 days 04:00:00, or either half of it."
  (setv parts (re.fullmatch "(?:([0-9]+) days?,? ?)?(?:([0-9]+):([0-9]{2}):([0-9.]+))?" text)
        figures (if parts (.groups parts "0") (raise ValueError))
        #(days hours minutes seconds) (map float figures))
  (timedelta days seconds :minutes minutes :hours hours))]hy]
      NUMBER "(number (if (is truth None) cell truth))"
      SINGLE-QUOTED (re.compile r"'([^'\"\n]*)'")
      ;; A call's only argument needs no brackets of its own.
      LONE-GENERATOR (re.compile r"(?<=\w)\(\(((?:[^()\n]|\([^()]*\))* for (?:[^()\n]|\([^()]*\))*)\)\)"))


(defn #^ str imports [#^ bool regresses #^ bool has-times]
  (+ "(import math  re  collections [namedtuple]  decimal [Decimal]  unicodedata [normalize])\n"
     (if has-times "(import datetime [UTC date datetime time timedelta])\n" "")
     f"\n(setv Leaf (namedtuple \"Leaf\" \"number prediction{(if regresses "" " probabilities")}\"))"))

(defn #^ str definitions [#^ bool regresses #^ bool has-times]
  (.join "\n\n" [(if regresses FOR-NUMBERS FOR-CLASSES)
                 (.replace READING "$measure" (if has-times f"(if (= kind \"number\") {NUMBER} (moment kind cell))" NUMBER))
                 #* (if has-times [TIMES] [])]))


(defn [cache] #^ str as-python [#^ str text]
  "`text` as Hy compiles it, but with the statements, spacing and quotation marks that a person would write."
  (setv python (.join "\n\n\n" (gfor part (.split text "\n\n")
                                     :setv module (hy-compile (hy.read-many part) (ModuleType "tree") :import-stdlib False)
                                     (ast.unparse (.visit (Tidier) module)))))
  (.sub LONE-GENERATOR r"(\1)" (.sub SINGLE-QUOTED "\"\\1\"" python)))

(defclass Tidier [ast.NodeTransformer]

  (defn #^ "list[ast.AST]" visit-Return [self #^ ast.Return statement]
    "A `cond` becomes a return for each case."
    (match statement.value
      (ast.IfExp :test (ast.Constant True) :body body) (return [(ast.Return body)])
      (ast.IfExp :test test :body body :orelse (ast.IfExp) :as others)
        (return [(ast.If test [(ast.Return body)] []) #* (.visit-Return self (ast.Return others))]))
    [statement])

  (defn #^ ast.AST generic-visit [self #^ ast.AST node]
    "Hy gives a block a value even after it has raised."
    (for [[_ block] (ast.iter-fields node)]
      (match block
        [(ast.Raise) #* _unreached] (del (cut block 1 None))))
    (.generic-visit (super) node)))
