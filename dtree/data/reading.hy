"How cells are read: the rules that hold for every table, and the record of what one table settled.

A model keeps that record, so that rows to predict are read as the training rows were."

(import collections.abc [Hashable Sequence]
        re
        typing [NamedTuple])

(setv BLANKS #(None "" "?")
      ;; Unknown among numbers, and then throughout that file. Elsewhere they are values.
      GAPS (frozenset (.split "NA N/A NaN null na n/a nan NAN NULL Null <NA> #N/A #DIV/0! #VALUE! #NUM! #REF!"))
      ;; A number that needs no interpreting.
      PLAIN (re.compile r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]{1,4})?")
      ;; Booleans as people and databases write them, in lower case.
      TRUTHS (| (dict.fromkeys ["true" "t" "yes" "y" "1" "1.0"] True)
                (dict.fromkeys ["false" "f" "no" "n" "0" "0.0"] False)))


(defclass Reading [NamedTuple]
  "What a training table settled about its cells."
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
  (let [codes (dfor [code value] (enumerate (cut values 3))  (truth value) code)]
    (if (and (> reading.rules 1) (= (len codes) (len values)) (not-in None codes)) codes {})))
