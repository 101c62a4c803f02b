"What dtree says beside its results: one kind of error, and notes."

(import difflib [get-close-matches]
        collections.abc [Iterable Sequence])


(defclass DtreeError [ValueError]
  "Bad input. The message names the place and the cause.")

(defn #^ None note [#^ str text]
  "Tell the user `text` on standard error, through the logger `dtree`."
  (import logging)
  (.warning (logging.getLogger "dtree") text))

(defn #^ str counted [#^ float number #^ str noun #^ (| str None) [plural None]]
  "`(counted 2 \"row\")` is \"2 rows\"."
  (+ f"{number :,} " (if (= number 1) noun (or plural f"{noun}s"))))

(defn #^ str listed [#^ (get Iterable object) items #^ int [most 8]]
  "The first `most` of `items` with commas between, and a count of the rest."
  (let [words (lfor item items (str item))
        rest (- (len words) most)]
    (+ (.join ", " (cut words most))
       (if (> rest 0) f" and {rest :,} more" ""))))

(defn #^ int position [#^ object name #^ (get Sequence object) names #^ str kind]
  "Where `name` stands in `names`, or an error that suggests the nearest `kind`."
  (when (not-in name names)
    (let [near (get-close-matches (str name) (lfor known names (str known)) 1)
          hint (if near f"did you mean {(get near 0) !r}?" f"the choices are {(listed names 12)}")]
      (raise (DtreeError f"there is no {kind} {name !r}; {hint}"))))
  (.index names name))
