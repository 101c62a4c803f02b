"Arithmetic on whole columns. A formula is written once, for one row, and NumPy's columns go through it all at once."

(import collections.abc [Callable]
        dtree.data.dataset [Column])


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
