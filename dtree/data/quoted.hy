"Quoted Hy data as plain lists, strings and numbers.

`'a` is not equal to `\"a\"`, nor `'1` to `1`, so whatever a user passes is made
plain once, where it enters."

(import typing [Any TypeAlias]
        hy
        hy [models]
        dtree.support.walk [Walk walk])

(setv #^ TypeAlias Form Any  ; an atom, or a list of forms
      CONSTANTS {"True" True  "False" False  "None" None})


(defn #^ Form plain [#^ Form form]
  "A copy of `form` in which every sequence is a list and every atom is Python's own."
  (get (walk (plain-items [form])) 0))

(defn #^ "Walk[Form]" plain-items [#^ Form items]
  (let [nested (iter (yield (lfor item items :if (is-nested item) (plain-items item))))]
    (lfor item items (if (is-nested item) (next nested) (plain-atom item)))))

(defn #^ bool is-nested [#^ Form form]
  (and (isinstance form #(list tuple)) (not (is-dotted form))))

(defn #^ bool is-dotted [#^ Form form]
  "Hy reads the name `a.b` as `(. a b)`, and `.a` as `(. None a)`."
  (and (isinstance form models.Expression)
       (> (len form) 2)
       (all (gfor part form (isinstance part models.Symbol)))
       (not (.strip (get form 0) "."))))

(defn #^ Form plain-atom [#^ Form form]
  (match form
    (models.Expression) (.lstrip (hy.repr form) "'")
    (models.Symbol) (.get CONSTANTS (str form) (str form))
    (| (models.String) (models.Keyword)) (str form)
    (models.Integer) (int form)
    (models.Float) (float form)
    ;; NumPy's scalars.
    _ :if (= (getattr form "ndim" None) 0) (.item form)
    _ form))
