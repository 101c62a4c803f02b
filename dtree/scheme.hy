"The handout's dialect: Hy, with enough of Scheme's words for the handout's forms to run as they stand.

At a Hy prompt or at the top of a file:  (require dtree.scheme [use-handout]) (use-handout)"

(import pathlib [Path]
        sys
        typing [Any TypeAlias]
        hy
        hy.models [List Symbol]
        dtree.data.quoted [plain]
        dtree.model.sexp [sexp]
        dtree.teaching.repl.lists [PROCEDURES]
        dtree.teaching.repl.syntax [are-clauses are-parameters check-procedure-name head in-scheme refuse watching with-commas])

(setv #^ TypeAlias Namespace "dict[str, Any]"
      SUFFIXES #(".scm" ".ss" ".hy")  ; Of a file of forms.
      ;; Code for whether it stands outside every procedure. There, as in a `define`, Scheme's habits are expected.
      AT-TOP '(is (hy.I.builtins.locals) (hy.I.builtins.globals)))


(defmacro use-dialect []
  "Bring in the forms below and the list procedures, but none of dtree's own."
  '(do (pragma :warn-on-core-shadow False)
       (require dtree.scheme [define lambda  quote-data :as quote  quasiquote-data :as quasiquote
                              list-of :as list  checked-let :as let  checked-cond :as cond  checked-if :as if
                              watched-not :as not  watched-and :as and  watched-or :as or
                              defmacro-on-data :as defmacro]
                dtree.teaching.repl.syntax :as hy)
       (hy.I.dtree/scheme.add-procedures (globals))))

(defmacro use-handout []
  "Bring in the dialect, dtree's functions and the reference data, and print as the handout does."
  '(do (hy.R.dtree/scheme.use-dialect)
       (require dtree.teaching.repl.prompt [trace untrace source restore])
       (hy.I.dtree/teaching/repl/prompt.furnish (globals))))


(defmacro define [target #* body]
  "(define name value), or (define (name argument ...) body ...)."
  (let [forms (list (map in-scheme body))]
    (cond (head target) (check-procedure-name (get target 0))
          (and (isinstance target Symbol) body (= (head (get body 0)) "lambda")) (check-procedure-name target))
    (cond (and (isinstance target Symbol) (= (len forms) 1)) `(setv ~target ~@forms)
          (and (head target) (are-parameters target) forms) `(defn ~(get target 0) [~@(cut target 1 None)] ~@forms)
          True (refuse "define"))))

(defmacro lambda [parameters #* body]
  (if (are-parameters parameters)
    `(fn [~@parameters] ~@(map in-scheme body))
    (refuse "lambda")))

(defmacro quote-data [form]
  `(hy.I.dtree/teaching/repl/syntax.as-data (hy.R.builtins.quote ~form)))

(defmacro quasiquote-data [form]
  `(hy.I.dtree/teaching/repl/syntax.as-data (hy.R.builtins.quasiquote ~(with-commas form))))

(defmacro list-of [#* items]
  "Scheme's `list`. Given one list it copies, as Hy's does, inside `defn` or `fn` and round `map` or `filter`."
  (if (any (gfor item items (in (head item) ["map" "filter"])))
    `(hy.I.dtree/teaching/repl/lists.hy-list ~@items)
    `((hy.R.builtins.if ~AT-TOP hy.I.dtree/teaching/repl/lists.scheme-list hy.I.dtree/teaching/repl/lists.hy-list) ~@items)))

(defmacro checked-let [bindings #* body]
  (if (isinstance bindings List)
    `(hy.R.builtins.let ~bindings ~@body)
    (refuse (if (isinstance bindings Symbol) "letrec" "let"))))

(defmacro checked-cond [#* forms]
  (if (or (% (len forms) 2) (are-clauses forms)) (refuse "cond") `(hy.R.builtins.cond ~@forms)))

(defmacro checked-if [#* forms]
  (if (= (len forms) 3) `(hy.R.builtins.if ~@(watching "if" forms AT-TOP)) (refuse "if")))

(defmacro watched-not [#* forms]  `(hy.R.builtins.not ~@(watching "not" forms AT-TOP)))
(defmacro watched-and [#* forms]  `(hy.R.builtins.and ~@(watching "and" forms AT-TOP)))
(defmacro watched-or [#* forms]  `(hy.R.builtins.or ~@(watching "or" forms AT-TOP)))

(defmacro defmacro-on-data [name parameters #* body]
  (let [docstring (if (and (> (len body) 1) (isinstance (get body 0) hy.models.String)) (cut body 1) [])]
    `(hy.R.builtins.defmacro ~name ~parameters ~@docstring
       (hy.I.dtree/teaching/repl/syntax.as-code ((fn [] ~@body))))))


(defn #^ None pp [#^ object form]
  "Print `form` in the handout's layout."
  (print (sexp (plain form))))

(defn #^ object load [#^ Namespace namespace #^ str path]
  "Scheme's `load` for a file of forms, which it runs in `namespace`; for any other file, dtree's."
  (when (not (.endswith (.lower (str path)) SUFFIXES))
    (return (hy.I.dtree.load path)))
  (hy.eval (hy.read-many (.read-text (Path path) :encoding "utf-8-sig") :filename (str path) :skip-shebang True)
           namespace :module (get sys.modules (get namespace "__name__"))))

(defn #^ None display [#^ object form]
  (print (if (isinstance form str) form (sexp (plain form))) :end ""))

(defn #^ None add-procedures [#^ Namespace namespace]
  "Put the list procedures in `namespace`, under the names that it does not use yet."
  (for [[name procedure] (.items {#** PROCEDURES  "pp" pp  "display" display  "newline" print})]
    (.setdefault namespace (hy.mangle name) procedure)))

(defn #^ object __getattr__ [#^ str name]
  "Lets a program import the list procedures from here."
  (when (not-in (hy.unmangle name) PROCEDURES)
    (raise (AttributeError f"module 'dtree.scheme' has no attribute {name !r}")))
  (get PROCEDURES (hy.unmangle name)))

(defn #^ Namespace reference-data []
  "What the files of reference/data define, by name. A wheel carries them inside the package."
  (setv package (. (Path __file__) parent)
        files [#* (.glob package "reference/*.scm") #* (.glob package.parent "reference/data/*.scm")])
  (dfor file (sorted files)
        [_ name [_ value]] (plain (list (hy.read-many (.read-text file :encoding "utf-8"))))
        name value))
