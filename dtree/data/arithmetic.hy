"Arithmetic on whole columns. A formula is written once, for one row, and NumPy's columns go through it all at once."

(import collections.abc [Callable Sequence]
        operator [mul]
        dtree.data.dataset [Column as-list spread])

;; So many numbers mostly give the answer, and spare a pass over the rest.
(setv SAMPLE 200)


(defn #^ bool are-lists [#^ Column #* columns]
  (all (gfor column columns (isinstance column list))))

(defn #^ Column each [#^ "Callable[..., Column]" formula #^ Column #* columns]
  "`formula` of each row of `columns`."
  (when (are-lists #* columns)
    (return (list (map formula #* columns))))
  (import numpy)
  (formula #* (map numpy.asarray columns)))

(defn #^ float total [#^ "Callable[..., Column]" formula #^ Column #* columns]
  "The sum of `formula` over the rows of `columns`."
  (let [terms (each formula #* columns)]
    (float (if (are-lists terms) (sum terms) (.sum terms)))))

(defn #^ Column rows-where [#^ "Callable[..., Column]" condition #^ Column #* columns]
  "The positions of the rows that meet `condition`."
  (let [met (each condition #* columns)]
    (if (are-lists met) (lfor [row holds] (enumerate met) :if holds row) (get (.nonzero met) 0))))

(defn #^ Column filled [#^ Column like #^ float value]
  "A column of `value`, of the length and kind of the column `like`."
  (when (are-lists like)
    (return (* [value] (len like))))
  (import numpy)
  (numpy.full (len like) value))


(defn #^ "list[float]" totals-by-code [#^ "Column | None" weights #^ Column codes #^ int size]
  "The weight of the rows that have each of `size` codes. Without `weights`, each row weighs 1."
  (when (not (are-lists codes))
    (import numpy)
    (setv places (.astype (numpy.nan-to-num codes :nan size) numpy.intp))
    (return (as-list (cut (numpy.bincount places (numpy.asarray (or-ones weights codes) float) (+ size 1)) size))))
  (setv totals (* [0.0] size))
  (for [[code weight] (zip codes (as-list (or-ones weights codes)) :strict True)  :if (= code code)]
    (+= (get totals (int code)) weight))
  totals)

(defn #^ Column scaled-by-code [#^ "Column | None" weights #^ Column codes #^ "Sequence[float]" factors]
  "Each row's weight times the factor of its code. An unknown code's is 1."
  (each mul (or-ones weights codes) (spread factors codes 1.0)))

(defn #^ Column or-ones [#^ "Column | None" weights #^ Column like]
  (if (is weights None) (filled like 1) weights))

(defn #^ Column distinct [#^ Column column]
  "The known values in ascending order."
  (when (are-lists column)
    (return (sorted (sfor value column :if (= value value) value))))
  (import numpy)
  (numpy.unique (get column (= column column))))

(defn #^ "tuple[Column, int]" ranks [#^ Column column]
  "Each row's place among the distinct values, of which none is unknown; and how many there are."
  (when (are-lists column)
    (let [places (dfor [place value] (enumerate (distinct column)) value place)]
      (return #((lfor value column (get places value)) (len places)))))
  (import numpy)
  (let [[values found] (numpy.unique column :return-inverse True)]
    #(found (len values))))

(defn #^ "list[Column]" transposed [#^ Column rows]
  (list (if (are-lists rows) (map list (zip #* rows :strict True)) rows.T)))

(defn #^ bool has-fractions [#^ Column numbers]
  (any (gfor some [(as-list (cut numbers SAMPLE)) numbers] (len (rows-where (fn [number] (> (% number 1) 0)) some)))))

(defn #^ float largest-size [#^ Column column]
  "The greatest absolute value that is known, or 0."
  (when (are-lists column)
    (return (float (max (gfor value column :if (= value value) (abs value)) :default 0))))
  (import numpy)
  (float (numpy.nanmax (abs column) :initial 0)))
