"The one data set type, which every reader gives and every job takes.

A data set is held by columns of numbers. A continuous attribute's column holds
its values, and a nominal one's the position of each value among the attribute's
`values`. NaN is unknown. A column is a list or, from a large file or a data
frame, a NumPy array: of floats, or perhaps of integers if it is nominal and has no unknown."

(import collections [defaultdict]
        collections.abc [Hashable Iterable Sequence]
        dataclasses [dataclass replace]
        itertools [chain count islice]
        math [nan]
        re
        typing [Any NamedTuple TypeAlias])

(setv #^ TypeAlias Value Hashable
      #^ TypeAlias Column Any)


(defclass Attribute [NamedTuple]
  "A named column. `values` is in declared or first-seen order, or None if continuous."
  #^ str name
  (setv #^ "tuple[Value, ...] | None" values None)
  ;; What a continuous attribute's numbers stand for: "number", "date", "datetime", "time", "duration",
  ;; or "ordered" for the positions of its `levels`.
  (setv #^ str kind "number"
        #^ "tuple[Value, ...]" levels #())

  (defn [property] #^ bool continuous [self]
    (is self.values None))

  (defn [property] #^ "tuple[Value, ...]" known [self]
    "The nominal values; none if continuous."
    (or self.values #())))


(defclass Reading [NamedTuple]
  "What a training table settled about its cells. A model keeps it, to read rows to predict in the same way."
  ;; Its marks for unknown, beyond BLANKS.
  (setv #^ "tuple[str, ...]" unknown-marks #()
        #^ bool decimal-commas False
        ;; The names of the columns that were written in percent: 12% is 12.
        #^ "tuple[str, ...]" percents #()
        ;; "dmy", "mdy" or "ymd", where it had dates such as 25/03/2024.
        #^ "str | None" date-order None
        ;; The names of the columns in which a quoted "NA" was a value, and a bare one unknown.
        #^ "tuple[str, ...]" quoting #()
        ;; The model format whose rules apply. Under 1, booleans match only as true and false.
        #^ int rules 2
        ;; Whether its first column was taken for labels, so that a row given by position may start with one.
        #^ bool labelled False))


(defclass [(dataclass :frozen True :eq False :repr False)] Dataset []
  "Examples, by columns. `target` names the class column and lists the classes, or is continuous."
  #^ "list[Attribute]" attributes
  #^ Attribute target
  #^ "list[Column]" columns
  #^ Column classes
  ;; None where every example weighs 1.
  (setv #^ Column weights None)
  ;; What each example is called, where a column names them.
  (setv #^ "Sequence[Value] | None" labels None)
  (setv #^ Reading reading (Reading))
  ;; How many examples each row stands for; None where it is one. `weights` includes these.
  (setv #^ Column counts None)
  ;; The names of the attributes that are ids, judged on the whole table; None if that is still to do.
  (setv #^ "frozenset[str] | None" ids None)
  ;; The ids that rows share, among the columns that were ignored or made labels. They still group the folds.
  (setv #^ "Sequence[tuple[Attribute, Column]]" ignored-ids #())
  ;; Whether the first attribute only names or numbers the rows, as a textbook's does. `read` judges that.
  (setv #^ bool first-names-rows False)
  ;; For `dtree.data.task`: the number that each class spells, NaN for a stray word.
  ;; Empty once the target's type is settled, and None where no reader judged it.
  (setv #^ "tuple[float, ...] | None" amounts None)
  ;; The names of the nominal columns whose values stand in a declared order, and not as first seen.
  (setv #^ "frozenset[str]" declared (frozenset))
  ;; Whether the source gave the target no name, as nested lists do not.
  (setv #^ bool nameless False)

  (defn #^ int __len__ [self]
    (len self.classes))

  (defn #^ str __repr__ [self]
    (.format "<Dataset: {:,} rows, {:,} attributes, class {!r}>"
             (len self) (len self.attributes) self.target.name))

  (defn [property] #^ "list[str]" names [self]
    "The attributes' names."
    (lfor attribute self.attributes attribute.name))

  (defn #^ "list[float]" weight-list [self]
    (if (is self.weights None) (* [1] (len self)) (as-list self.weights)))

  (defn #^ "list[Sequence[float]]" rows [self]
    "The examples' values, row by row."
    (if self.columns
      (list (zip #* (map as-list self.columns) :strict True))
      (* [#()] (len self))))

  (defn #^ "Dataset" take [self #^ "Sequence[int]" rows]
    "The examples at the positions `rows`, with the same attributes and classes."
    (replace self
             :columns (lfor column self.columns (picked column rows))
             :ignored-ids (lfor [attribute column] self.ignored-ids #(attribute (picked column rows)))
             :classes (picked self.classes rows)
             :weights (picked self.weights rows)
             :counts (picked self.counts rows)
             :labels (picked self.labels rows))))


(defn #^ Column picked [#^ Column column #^ "Sequence[int]" rows]
  (cond
    (is column None) None
    (hasattr column "take") (.take column rows)
    True (lfor row rows (get column row))))

(defn #^ "list[Any]" as-list [#^ Column column]
  "`column` as a list of Python's own numbers."
  (if (isinstance column list) column (list (.tolist column))))

(defn #^ Column spread [#^ "Sequence[float]" numbers #^ Column codes #^ float [unknown nan]]
  "Each row's number, given one for each code, and one for an `unknown` code."
  (when (isinstance codes list)
    (return (lfor code codes (if (= code code) (get numbers (int code)) unknown))))
  (import numpy)
  (.take (numpy.array [#* numbers unknown] float)
         (if (= codes.dtype.kind "f") (.astype (numpy.nan-to-num codes :nan -1) numpy.intp) codes)))

(defn #^ "tuple[tuple[Value, ...], list[float]]" encode
  [#^ "Sequence[Value]" cells
   #^ "Iterable[Value]" unknowns
   #^ "Sequence[Value]" [declared #()]]
  "A nominal column's values, `declared` ones first, and each cell's position among them."
  ;; Looking a new value up gives it the next code.
  (setv marks (dict.fromkeys unknowns nan)
        #^ "dict[Value, float]" codes (defaultdict (. (count) __next__) marks)
        column (list (map codes.__getitem__ (chain declared cells))))
  (del (cut column (len declared)))
  #((tuple (islice codes (len marks) None)) column))

(defn #^ "tuple[str, str]" name-and-value [#^ str text #^ "Iterable[str]" names]
  "The two sides of COLUMN=VALUE. Either may hold an equals sign, so the longest of `names` that fits is the column."
  (let [name (max (gfor name names :if (.startswith text f"{name}=") name) :key len :default (get (.partition text "=") 0))]
    #(name (cut text (+ (len name) 1) None))))


;;; How cells are read, in every table and in the one that a model was learned from

(setv BLANKS #(None "" "?")
      ;; Unknown among numbers, and then throughout that file. Elsewhere they are values.
      NA-WORDS (frozenset (.split "NA N/A NaN null na n/a nan NAN NULL Null <NA> #N/A #DIV/0! #VALUE! #NUM! #REF!"))
      ;; A number that needs no interpreting.
      PLAIN (re.compile r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4})?")
      ;; Booleans as people and databases write them, in lower case.
      TRUTHS (| (dict.fromkeys ["true" "t" "yes" "y" "1" "1.0"] True)
                (dict.fromkeys ["false" "f" "no" "n" "0" "0.0"] False)))


(defn #^ str text-value [#^ object value]
  (if (isinstance value bytes) (.decode value "utf-8" "backslashreplace") (str value)))

(defn #^ Hashable likeness [#^ object value]
  "What 10, 10.0 and \" 10\" have in common, or True and \"true\"."
  (import decimal [Decimal]  unicodedata [normalize])
  (let [text (normalize "NFC" (.strip (text-value value)))]
    (cond
      (PLAIN.fullmatch text) (Decimal text)
      (in (.lower text) #("true" "false")) (.lower text)
      True text)))

(defn #^ "bool | None" truth [#^ object value]
  "The boolean that `value` spells, if any."
  (.get TRUTHS (.lower (.strip (str value)))))

(defn #^ "dict[bool | None, int]" truth-codes [#^ "Sequence[object]" values #^ Reading reading]
  "Where true and false stand among a column's `values`; empty unless the column is of booleans."
  ;; A third value is enough to tell that it is not.
  (let [codes (dfor [code value] (enumerate (cut values 3))  (truth value) code)]
    (if (and (> reading.rules 1) (= (len codes) (len values)) (not-in None codes)) codes {})))
