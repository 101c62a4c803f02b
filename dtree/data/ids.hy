"Columns that name examples instead of describing them.

Such a column splits any training set perfectly and says nothing of new rows."

(import collections [Counter]
        itertools [pairwise]
        re
        dtree.data.dataset [Attribute Column Dataset as-list])

(setv ID-NAME (re.compile (+ r"(?i:(?:^|[\W_])(?:id|uid|uuid|guid|nr)$|^id[\W_]|"
                             r"^(?:#|no\.?|nr\.?|index|row|row[\W_]?(?:number|no)|rownames|"
                             r"unnamed: 0|serial[\W_]?(?:number|no\.?))$|"
                             r"^(?:user|customer|passenger|patient|row|record|order)id$)|"
                             r"[a-z](?:Id|ID)$|(?:编号|序号|学号)$"))
      ;; These count up by one in an orderly experiment, and a bare array has no names to go by.
      MEASURE-NAME (re.compile r"(?i)x\d*|[nt]|.*(?:age|year|month|week|day|hour|minute|second|time|dose|size|count).*")
      ;; Distinct values are chance, not evidence, in fewer rows than these.
      FEWEST-NAMED 4
      FEWEST-WORDS 8
      FEWEST-NUMBERS 20
      SAMPLE 2000)


(defn #^ (get list int) id-columns [#^ Dataset data]
  "The positions of the attributes of `data` that look like ids, unless all do."
  (let [found (lfor [at [attribute column]] (enumerate (zip data.attributes data.columns :strict True))
                    :if (if (is attribute.values None)
                          (is-numbering attribute column (= at 0))
                          (is-naming attribute column))
                    at)]
    (if (< (len found) (len data.attributes)) found [])))

(defn #^ Column known [#^ Column column]
  (if (isinstance column list)
    (lfor cell column :if (= cell cell) cell)
    (get column (= column column))))

(defn #^ (get list int) counts [#^ Column cells]
  "How often each distinct value occurs."
  (if (isinstance cells list)
    (list (.values (Counter cells)))
    (do (import numpy)
        (as-list (get (numpy.unique cells :return-counts True) 1)))))

(defn #^ bool is-naming [#^ Attribute attribute #^ Column column]
  "Whether a nominal column has a new value in nearly every row.

  In a table of some size it is enough that most rows are alone with their value,
  as with tickets that a few families share: most new rows will bring an unseen one."
  (setv fewest (if (ID-NAME.search attribute.name) FEWEST-NAMED FEWEST-WORDS)
        declared (len attribute.known))
  (when (or (< declared fewest) (< (* 4 declared) (len column)))
    (return False))
  (setv times (counts (known column))
        size (sum times))
  (and (>= size (max fewest (/ (len column) 2)))
       (or (>= (len times) (* 0.9 size))
           (and (>= size 100) (> (* 2 (.count times 1)) size)))))

(defn #^ bool is-numbering [#^ Attribute attribute #^ Column column #^ bool first]
  "Whether a numeric column is named as an id and nearly all distinct, or is the first and counts the rows."
  (setv named (ID-NAME.search attribute.name))
  (when (not (or named first))
    (return False))
  (setv head (as-list (cut column SAMPLE)))
  (if named
    (and (>= (len column) FEWEST-NAMED)
         (all (gfor cell (known head) (= (% cell 1) 0)))
         (>= (len (counts (known column))) (* 0.9 (len column))))
    (and (>= (len column) FEWEST-NUMBERS)
         (in (get head 0) #(0 1))
         (all (gfor [above below] (pairwise head) (= below (+ above 1))))
         (= (get column -1) (+ (get head 0) (len column) -1))
         (not (MEASURE-NAME.fullmatch attribute.name)))))
