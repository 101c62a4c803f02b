"Whether a target is a class or a number.

A reader cannot tell, since that depends on the method. It leaves a target of numbers
as classes with their `amounts` beside them or, from a data frame, as a continuous column."

(import collections.abc [Iterable]
        contextlib [suppress]
        dataclasses [replace]
        math [isfinite nan]
        numbers [Real]
        dtree.support.messages [DtreeError flag note]
        dtree.data.arithmetic [SAMPLE distinct has-fractions]
        dtree.data.dataset [Attribute Column Dataset as-list encode spread])

(setv TASKS #("classify" "regress")
      ;; Whole numbers are classes, up to so many.
      MOST-CLASSES 20)


(defn #^ Dataset for-task [#^ Dataset data #^ "str | None" task #^ bool regresses-by-default #^ bool [quiet False]]
  "`data` with the target that `task` needs, or with no task, the one that suits it and the method.

  `regresses-by-default` is whether the method can predict numbers. A second call changes nothing and says nothing."
  (when (not-in task [None #* TASKS])
    (raise (DtreeError f"{(flag "task")} must be classify or regress, and not {task !r}")))
  (when (and (= task "regress") (not regresses-by-default))
    (raise (DtreeError f"this method predicts only classes; for {(flag "task" "regress")}, give {(regressors)}")))
  (if (= (or task (default-task data regresses-by-default quiet)) "regress")
    (with-numbers data)
    (with-classes data)))

(defn #^ str default-task [#^ Dataset data #^ bool can-regress #^ bool quiet]
  (setv name (number-name data)
        numbers (if data.target.continuous data.classes (list (amounts data))))
  (cond
    (not can-regress)
      (if (and (has-fractions numbers) (or data.target.continuous (all (map isfinite numbers))))
        (raise (DtreeError (+ f"the values of {name !r} are not all whole numbers, and this method predicts classes; "
                              f"to predict a number, give {(regressors)}; or give {(as-classes)}")))
        "classify")
    data.target.continuous (do (when (not (or quiet (= data.amounts #()))) (note-regression name))
                               "regress")
    (or (> (len numbers) MOST-CLASSES) (has-fractions numbers))
      (do (when (and (not quiet) (all (map isfinite numbers))) (note-regression name))
          "regress")
    True "classify"))

(defn #^ str number-name [#^ Dataset data]
  "A target with no name of its own is called the class, but not if it is a number."
  (if (and data.nameless (not-in "target" data.names)) "target" data.target.name))

(defn #^ None note-regression [#^ str name]
  (note f"This is a regression tree; {(flag "task" "classify")} takes each value of {name} as a class."))

(defn #^ str regressors []
  f"{(flag "method" "auto")} or {(flag "method" "cart")}")

(defn #^ str as-classes []
  f"{(flag "task" "classify")} to take each value as a class")

(defn #^ "Iterable[float]" amounts [#^ Dataset data]
  "The number that each class is, or none. Classes that no reader judged count if they are Python's numbers."
  (cond
    (is-not data.amounts None) data.amounts
    (all (gfor value data.target.known (and (isinstance value Real) (not (isinstance value bool)))))
      (map as-float data.target.known)
    True #()))

(defn #^ float as-float [#^ object value]
  (with [(suppress TypeError ValueError OverflowError)]
    (return (float (if (isinstance value Real) value (str value)))))
  nan)

(defn #^ bool is-measurement [#^ Column numbers]
  "Whether `numbers` have fractions, or too many values for classes."
  (any (gfor some [(cut numbers SAMPLE) numbers] (or (has-fractions some) (> (len (distinct some)) MOST-CLASSES)))))

(defn #^ Dataset with-numbers [#^ Dataset data]
  (when data.target.continuous
    (return (replace data :amounts #())))
  (setv numbers (or (list (amounts data)) (list (map as-float data.target.known))))
  (for [[value number] (zip data.target.known numbers :strict True)  :if (not (isfinite number))]
    (raise (DtreeError (+ f"the target {data.target.name !r} holds {value !r}, which is not clearly a number; "
                          f"give {(flag "unknown" (str value))} if it means unknown, "
                          f"{(flag "decimal" ",")} or {(flag "decimal" ".")} if its comma is in doubt, or {(as-classes)}"))))
  (replace data :target (Attribute (number-name data)) :classes (spread numbers data.classes) :amounts #()))

(defn #^ Dataset with-classes [#^ Dataset data]
  (when (not data.target.continuous)
    (return (if (any (amounts data)) (replace data :amounts #()) data)))
  (setv numbers (as-list data.classes)
        kind (if (has-fractions data.classes) float int)
        [values listed] (encode (lfor number numbers (when (= number number) (kind number))) [None])
        #^ Column codes listed)
  (when (not (isinstance data.classes list))
    (import numpy)
    (setv codes (numpy.array codes float)))
  (replace data :target (Attribute data.target.name values) :classes codes :amounts #()))
