"A tree as a Hy module that needs only Hy."

(import dtree.exports.plan [planned]
        dtree.exports.source [Syntax source]
        dtree.support.messages [DtreeError]
        dtree.model.model [Model])

(setv ;; Hy compiles roughly a thousand nodes a second.
      MOST-NODES 10,000
      TEMPLATE #[hy[
"A decision tree, exported by dtree. Call predict with a dict of a row's cells, by column."

(import decimal [Decimal]
        math [isfinite nan]
        re
        unicodedata [normalize])

(setv METHOD $method
      TARGET $target
      CLASSES $classes)

;; A row starts at node 1. The node's column gives an answer: a value, a side of
;; the cut, or "?" for unknown. "next" sends each answer on, as {node share-of-the-row}.
;; Where there is no way on, "classes" gives the probability of each class.
(setv NODES {$nodes})

;; The values that each nominal column had in training.
(setv VALUES {$values})

;; MARKS mean unknown in any column, and GAPS unless training had them as values.
(setv MARKS $marks
      GAPS $gaps)

;; The lead in probability that a later class needs over an earlier one.
(setv MARGIN $margin)


(defn predict [row]
  "The most probable class of `row`."
  (setv winner (get CLASSES 0)  best 0.0)
  (for [[label chance] (.items (predict-proba row))]
    (when (> (- chance best) MARGIN)
      (setv winner label  best chance)))
  winner)

(defn predict-proba [row]
  "The probability of each class. A column that `row` lacks is unknown."
  (setv cells (| (dfor [name cell] (.items row) (.strip (str name)) cell) (dict row))
        chances (dict.fromkeys CLASSES 0.0)
        stack [#(1 1.0)])
  (while stack
    (setv [number share] (.pop stack)
          node (get NODES number)
          onward (and (in "next" node) (.get (get node "next") (answer node (.get cells (get node "column"))))))
    (if onward
      (.extend stack (gfor [child part] (reversed (.items onward)) #(child (* share part))))
      (for [[label chance] (.items (get node "classes"))]
        (+= (get chances label) (* share chance)))))
  chances)

(defn answer [node cell]
  "What `cell` says to `node`; None for a value that training never saw."
  (setv column (get node "column"))
  (cond
    (or (is cell None) (in (. (type cell) __name__) #("NAType" "NaTType")) (!= cell cell)) "?"
    (in cell (.get VALUES column [])) cell
    (in (likeness cell) UNKNOWN) "?"
    (in column VALUES) (.get (get ALIKE column) (likeness cell) (when (in (likeness cell) GAPS) "?"))
    (in (likeness cell) GAPS) "?"
    True (let [number (try (float cell) (except [ValueError] nan))]
           (when (not (isfinite number))
             (raise (ValueError f"{column !r} holds {cell !r}, where a plain number is needed")))
           (if (<= number (get node "cut")) "<=" ">"))))

(defn likeness [cell]
  "What 10, 10.0 and \" 10\" have in common, or True and \"true\"."
  (let [text (normalize "NFC" (.strip (str cell)))]
    (cond
      (re.fullmatch r"$plain" text) (Decimal text)
      (in (.lower text) #("true" "false")) (.lower text)
      True text)))

(setv UNKNOWN (set (map likeness MARKS))
      ALIKE (dfor [column values] (.items VALUES)
                  column (dfor value (reversed values) (likeness value) value)))
]hy])


(defn #^ str written [#^ Model model]
  (setv plan (planned model))
  (when (> (len plan.steps) MOST-NODES)
    (raise (DtreeError (+ f"the tree has {(len plan.steps) :,} nodes, and Hy is too slow to compile more than "
                          f"{MOST-NODES :,}; export it as python, which Hy can import"))))
  (source model plan TEMPLATE (Syntax "  " " " "\n  {}")))
