"Enough Scheme for the handout's forms to run in Hy as they stand.

At any Hy prompt:  (require dtree.scheme [use-handout]) (use-handout)"

(import builtins
        collections.abc [Callable]
        pathlib [Path]
        typing [Any]
        hy
        dtree.data.quoted [plain]
        dtree.model.sexp [sexp])


(defmacro define [head #* body]
  "(define name value), or (define (name argument ...) body ...)."
  (if (isinstance head hy.models.Expression)
    `(defn ~(get head 0) [~@(cut head 1 None)] ~@body)
    `(setv ~head ~@body)))

(defmacro lambda [arguments #* body]
  `(fn [~@arguments] ~@body))

(defmacro use-handout []
  "Bring in the forms above, dtree's functions and the reference data, and print as the handout does."
  '(do (require dtree.scheme [define lambda])
       (hy.I.dtree/repl.furnish (globals))))


(defn #^ (get list Any) cons [#^ Any item #^ Any items]
  [item #* items])

(defn #^ Any car [#^ Any items]
  (get items 0))

(defn #^ (get list Any) cdr [#^ Any items]
  (list (cut items 1 None)))

(defn #^ (get list Any) map [#^ (get Callable #(... Any)) procedure #^ Any #* lists]
  (list (builtins.map procedure #* lists)))

(defn #^ bool equal? [#^ Any one #^ Any other]
  "Equality that holds between quoted and plain data, where Hy's `=` does not."
  (bool (= (plain one) (plain other))))

(defn #^ None pp [#^ Any form]
  "Print `form` in the handout's layout."
  (print (sexp (plain form))))


(defn #^ (get dict #(str Any)) reference-data []
  "What the files of reference/data define, by name. A wheel carries them inside the package."
  (setv package (. (Path __file__) parent)
        files [#* (.glob package "reference/*.scm") #* (.glob package.parent "reference/data/*.scm")])
  (dfor file (sorted files)
        [_ name [_ value]] (plain (list (hy.read-many (.read-text file :encoding "utf-8"))))
        name value))
