"Enough Scheme for the handout's forms to run in Hy as they stand.

At any Hy prompt:  (require dtree.scheme [use-handout]) (use-handout)"

(import builtins
        collections.abc [Callable]
        pathlib [Path]
        sys
        typing [Any]
        hy
        dtree.data.quoted [plain]
        dtree.model.sexp [sexp]
        dtree.readers.text [text-of])


(defmacro define [head #* body]
  "(define name value), or (define (name argument ...) body ...)."
  (if (isinstance head hy.models.Expression)
    `(defn ~(get head 0) [~@(cut head 1 None)] ~@body)
    `(setv ~head ~@body)))

(defmacro lambda [arguments #* body]
  `(fn [~@arguments] ~@body))

(defmacro same [one #* others]
  "`=` for the prompt. Results hold strings, and to Hy's own `=` the symbol '? is not \"?\"."
  `(hy.I.dtree/scheme.equal? ~one ~@others))

(defmacro differ [one other]
  `(not (hy.I.dtree/scheme.equal? ~one ~other)))

(defmacro use-handout []
  "Bring in the forms above, dtree's functions and the reference data, and print as the handout does."
  '(do (pragma :warn-on-core-shadow False)
       (require dtree.scheme [define lambda same :as =  differ :as !=])
       (hy.I.dtree/teaching/repl.furnish (globals))))


(defn #^ (get list Any) cons [#^ Any item #^ Any items]
  [item #* items])

(defn #^ Any car [#^ Any items]
  (get items 0))

(defn #^ (get list Any) cdr [#^ Any items]
  (list (cut items 1 None)))

(defn #^ Any cadr [#^ Any items]
  (get items 1))

(defn #^ bool null? [#^ Any items]
  (bool (equal? items [])))

(defn #^ (get list Any) map [#^ (get Callable #(... Any)) procedure #^ Any #* lists]
  (list (builtins.map procedure #* lists)))

(defn #^ Any equal? [#^ Any one #^ Any #* others]
  "Equality that holds between quoted and plain data."
  (defn #^ Any bare [#^ Any form]
    (if (isinstance form #(list tuple hy.models.Object)) (plain form) form))
  (if (= (len others) 1)
    (= (bare one) (bare (get others 0)))
    (all (gfor other others (equal? one other)))))

(defn #^ Any load [#^ (get dict #(str Any)) namespace #^ str path]
  "Scheme's `load` for a file of forms, which it runs in `namespace`; for any other file, dtree's."
  (when (not (.endswith (str path) #(".scm" ".ss" ".hy")))
    (import dtree [tree])
    (return (tree.load path)))
  (setv module (get sys.modules (get namespace "__name__")))
  (hy.eval (hy.read-many (text-of (str path) None) :filename (str path)) namespace :module module))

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
