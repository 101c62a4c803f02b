"Columns that name examples instead of describing them.

Such a column splits any training set perfectly and says nothing of new rows.
It is judged once, on the whole table, since a part of a row number no longer counts the rows."

(import collections [Counter]
        collections.abc [Collection]
        dataclasses [replace]
        re
        dtree.data.dataset [Attribute Column Dataset as-list])

(setv ID-NAME (re.compile (+ r"(?i:(?:^|[\W_])(?:id|uid|uuid|guid|nr)$|^id[\W_]|"
                             r"^(?:#|no\.?|nr\.?|index|row|row[\W_]?(?:number|no)|rownames|"
                             r"unnamed: 0|\.\.\.1|__index_level_0__|serial[\W_]?(?:number|no\.?))$|"
                             r"^(?:user|customer|passenger|patient|row|record|order)id$)|"
                             r"[a-z](?:Id|ID)$|(?:编号|序号|学号)$"))
      ;; Words for the examples themselves. Such a column is an id if it numbers them.
      EXAMPLE-NAME (re.compile r"(?i)(?:case|example|instance|obs|observation|record|respondent|sample|subject)(?:\W?no\.?)?")
      ;; Distinct values are chance, not evidence, in fewer rows than these.
      FEWEST-NAMED 4
      FEWEST-WORDS 8
      FEWEST-NUMBERS 20)


(defn #^ "list[int]" id-columns [#^ Dataset data]
  "The positions of the attributes of `data` that are ids."
  (let [ids (or (. (if (is data.ids None) (with-ids data) data) ids) #())]
    (lfor [at attribute] (enumerate data.attributes)  :if (in attribute.name ids)  at)))

(defn #^ Dataset with-ids [#^ Dataset data #^ "Collection[str]" [keep #()] #^ "dict[str, str] | None" [aliases None]]
  "`data` with a record of what looks like an id, unless everything does, but for those to `keep`.

  An attribute whose name was made up is judged by its name in `aliases`."
  (setv repeats (and (is-not data.counts None) (> (total data.counts) (* 1.1 (len data))))
        found (sfor [attribute column] (zip data.attributes data.columns :strict True)
                    :setv name (.get (or aliases {}) attribute.name (str attribute.name))
                    :if (if attribute.continuous
                          (and (= attribute.kind "number") (is-numbering name column))
                          (is-naming name attribute column repeats))
                    attribute.name))
  (replace data :ids (frozenset (if (< (len found) (len data.attributes)) (.difference found keep) #()))))

(defn #^ float total [#^ Column numbers]
  (float (if (isinstance numbers list) (sum numbers) (.sum numbers))))

(defn #^ "dict[float, int]" occurrences [#^ Column column]
  "How often each known value occurs."
  (when (isinstance column list)
    (return (Counter (gfor cell column :if (= cell cell) cell))))
  (import numpy)
  (let [[values times] (numpy.unique column :return-counts True)]
    (dfor [value count] (zip (as-list values) (as-list times) :strict True)  :if (= value value)  value count)))

(defn #^ bool is-naming [#^ str name #^ Attribute attribute #^ Column column #^ bool repeats]
  "Whether a nominal column has a new value in nearly every row. In rows that are counted, values are expected to.

  In a table of some size it is enough that most rows are alone with their value,
  as with tickets that a few families share: most new rows will bring an unseen one."
  (when (< (* 4 (len attribute.known)) (len column))
    (return False))
  (setv named (ID-NAME.search name)
        times (list (.values (occurrences column)))
        size (sum times))
  (and (or (bool named) (not repeats))
       (>= size (max (if named FEWEST-NAMED FEWEST-WORDS) (/ (len column) 2)))
       (or (>= (len times) (* 0.9 size))
           (and (>= size 100) (> (* 2 (.count times 1)) size)))))

(defn #^ bool is-numbering [#^ str name #^ Column column]
  "Whether whole numbers are named as an id and nearly all distinct, or number the examples from 0 or 1."
  (setv named (ID-NAME.search name)
        size (len column))
  (when (not (and (or named (EXAMPLE-NAME.fullmatch name)) (>= size (if named FEWEST-NAMED FEWEST-NUMBERS))))
    (return False))
  (setv values (distinct-wholes column))
  (if named
    (>= (len values) (* 0.9 size))
    (and (= (len values) size) (in (get values 0) #(0 1)) (bool (= (get values -1) (+ (get values 0) size -1))))))

(defn #^ Column distinct-wholes [#^ Column column]
  "The known values in ascending order, or none if one has a fraction."
  (when (isinstance column list)
    (let [values (sorted (occurrences column))]
      (return (if (any (gfor value values (% value 1))) [] values))))
  (import numpy)
  (let [known (numpy.unique (get column (= column column)))]
    (if (numpy.array-equal known (.round known)) known [])))
