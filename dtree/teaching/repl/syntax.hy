"What the macros of `dtree.scheme` rest on: telling Scheme's syntax from Hy's, and quoted forms as data."

(import builtins
        collections.abc [Sequence]
        functools [cache]
        numbers [Number]
        typing [NoReturn]
        hy
        hy [models]
        hy.errors [HySyntaxError]
        hy.models [Expression List Object]
        dtree.data.quoted [is-dotted plain-atom]
        dtree.data.tdata [as-number]
        dtree.support.messages [DtreeError note])

;; Scheme that Hy lacks, and the line that shows what to write.
(setv SPELLINGS
      {"let" "Hy's let takes names and values in square brackets: (let [a 1  b 2] (+ a b))"
       "let*" "Hy's let already binds in order: (let [a 1  b (+ a 1)] b)"
       "letrec" "Hy has no letrec or named let; define the procedure inside yours: (define (loop n) ...)"
       "cond" "Hy's cond has no brackets round its clauses, and True for else: (cond (< x 0) 'low  True 'high)"
       "case" "Hy writes case as (cond (in x '(a b)) 'early  True 'late)"
       "if" "Hy's if takes three parts, (if test then else); with no else, write (when test then)"
       "unless" "Hy writes unless as (when (not test) ...)"
       "begin" "Hy writes begin as (do ...)"
       "set!" "Hy writes set! as (setv name value), after (nonlocal name) if the name is from outside"
       "else" "Hy writes else as True: (cond (< x 0) 'low  True 'high)"
       "#t" "Hy writes #t as True, and #f as False"
       "define" "write (define name value), or (define (name argument ...) body)"
       "lambda" "write (lambda (argument ...) body); for any number of arguments, (lambda (#* arguments) body)"})


(defn #^ NoReturn refuse [#^ str word]
  (raise (HySyntaxError (get SPELLINGS word))))

(defn [cache] #^ None remind [#^ str text]
  "Say once that something which works means another thing in Scheme."
  (note f"Note: {text}."))

(defn #^ str head [#^ object form]
  "The name that `form` calls, if any."
  (if (and (isinstance form Expression) form (isinstance (get form 0) models.Symbol)) (str (get form 0)) ""))

(defn #^ bool are-clauses [#^ "Sequence[Object]" forms]
  "Are these the (test result) clauses of Scheme's `cond`? Hy would take them for calls."
  (setv tests (lfor form forms :if (and (isinstance form #(Expression List)) form) (get form 0)))
  (and (= (len tests) (len forms))
       (or (any (gfor form forms (and (isinstance form Expression) (in (head form) ["else" "True"]))))
           (any (gfor test (cut tests None None 2) (and (isinstance test Expression) (not (is-dotted test))))))))

(defn #^ bool are-parameters [#^ object form]
  (and (isinstance form #(Expression List)) (not-in '. form)))

(defn #^ None check-procedure-name [#^ Object name]
  "Hy would go on using its own form wherever the name is called."
  (when (in (hy.mangle name) (get (vars builtins) "_hy_macros"))
    (raise (HySyntaxError f"{name} is one of Hy's own forms, so give your procedure another name"))))


;;; Where both languages take a form, but differently

(defn #^ Object in-scheme [#^ Object form]
  "`form`, the body of a `define` or a `lambda`, with `list` meaning what it does in Scheme, and its tests watched."
  (when (or (not (isinstance form #(Expression List))) (in (head form) ["quote" "define" "lambda" "defn" "fn"]))
    (return form))
  (when (= (head form) "quasiquote")
    (return (unquoted-in-scheme (with-commas form))))
  ;; Hy would take these for calls, and complain only when it came to run them.
  (when (in (head form) ["begin" "set!" "let*" "letrec"])
    (refuse (head form)))
  (setv called (if (in (head form) ["map" "apply"]) 1 (if (head form) 0 None))
        parts (lfor [place part] (enumerate form)
                    (if (and (= place called) (= part 'list))
                      'hy.I.dtree/teaching/repl/lists.scheme-list
                      (in-scheme part))))
  (when (and (= (head form) "cond") (are-clauses (cut form 1 None)))
    (refuse "cond"))
  (.replace ((type form) [#* (cut parts 1) #* (watching (head form) (cut parts 1 None) 'True)]) form))

(defn #^ Object unquoted-in-scheme [#^ Object form]
  (cond (in (head form) ["unquote" "unquote-splice"]) (in-scheme form)
        (isinstance form #(Expression List)) ((type form) (map unquoted-in-scheme form))
        True form))

(defn #^ "list[Object]" watching [#^ str name #^ "Sequence[Object]" arguments #^ Object is-scheme]
  "The `arguments` of the form `name`, with `tested` round those that it takes for true or false."
  (setv size (len arguments)
        tests (cond (in name ["if" "when" "not"]) (range 1)  (in name ["and" "or"]) (range (- size 1))
                    (= name "cond") (range 0 size 2)  True (range 0)))
  (lfor [place form] (enumerate arguments)
        (if (and (in place tests) (!= (head form) "unpack-iterable"))
          `(hy.I.dtree/teaching/repl/syntax.tested ~form ~is-scheme)
          form)))

(defn #^ object tested [#^ object value #^ bool is-scheme]
  (when (and is-scheme (is-not value False) (isinstance value #(Number list str)) (not value))
    (remind "Hy takes 0 and '() for false, where Scheme takes them for true; to be sure, ask (zero? x) or (null? x)"))
  value)

(defn #^ Object with-commas [#^ Object form]
  "The backquoted `form` with Scheme's ,x and ,@x as Hy's ~x and ~@x. Hy reads a comma as part of a name."
  (setv text (if (or (isinstance form models.Symbol) (is-dotted form)) (str (plain-atom form)) ""))
  (cond
    (and (.startswith text ",") (not-in text ["," ",@"])) (hy.read (+ "~" (cut text 1 None)))
    (= (head form) "unquote-splicing") (Expression ['unquote-splice #* (cut form 1 None)])
    (or text (not (isinstance form #(Expression List))) (in (head form) ["unquote" "unquote-splice"])) form
    True (let [parts (iter form)]
           ((type form) (lfor part parts
                              (match (and (isinstance part models.Symbol) (str part))
                                "," (Expression ['unquote (next parts part)])
                                ",@" (Expression ['unquote-splice (next parts part)])
                                _ (with-commas part)))))))


;;; One kind of symbol. Hy quotes code, so its 'red is not "red", nor its '1 a number. Here a quote gives data:
;;; lists, strings and numbers. They remember that they were quoted, so that they can be made code again.

(defclass Symbol [models.Symbol]
  "A quoted name. It is its own text, under `=`, in a dict and in print."
  (setv __eq__ str.__eq__  __ne__ str.__ne__  __hash__ str.__hash__  __repr__ str.__repr__
        replace str.replace)

  (defn #^ "Symbol" __new__ [cls #^ str text]
    (str.__new__ cls text)))

(defclass Form [(get list object)]
  "A list that was quoted in round brackets.")


(defn #^ object as-data [#^ object form]
  "The data that the quoted `form` stands for."
  (cond
    (is-dotted form) (Symbol (plain-atom form))
    (isinstance form Expression) (as-form form)
    (isinstance form List) (list (map as-data form))
    (isinstance form models.Tuple) (tuple (map as-data form))
    (isinstance form models.Symbol) (as-atom form)
    (isinstance form #(models.Integer models.Float models.String)) (plain-atom form)
    True form))

(defn #^ Form as-form [#^ Expression form]
  (when (in '. (cut form 1 None))
    (raise (DtreeError "there are no dotted pairs here; for (a . b), write the list (a b)")))
  (Form (map as-data form)))

(defn #^ object as-atom [#^ models.Symbol symbol]
  "A name, or the fraction or constant that Hy reads as one."
  (setv atom (plain-atom symbol)
        fraction (as-number atom))
  (when (is atom None)
    (remind "None is an unknown value here, like ?; for a value called None, write \"None\""))
  (when (and (isinstance atom str) (or (.startswith atom ",") (.endswith atom ",")))
    (raise (DtreeError f"{atom} has a comma; spaces part a list's items, and a comma unquotes only after a backquote")))
  (cond (is-not fraction None) fraction
        (isinstance atom str) (Symbol atom)
        True atom))

(defn #^ object as-code [#^ object data]
  "`data` with what was quoted in it as Hy's own forms again, for a macro to return or `hy.eval` to run."
  (match data
    (Symbol) (hy.read (str data))
    (Form) (Expression (gfor item data (hy.as-model (as-code item))))
    (| (list) (Expression) (List) (models.Tuple) (models.Dict) (models.Set))
      ((type data) (map as-code data))
    (tuple) :if (not (isinstance data Object)) (tuple (map as-code data))
    _ data))

;; `dtree.scheme` requires these under the prefix hy.
(defmacro eval [form #* others]
  `((getattr hy "eval") (hy.I.dtree/teaching/repl/syntax.as-code ~form) ~@others))

(defmacro as-model [form]
  `((getattr hy "as_model") (hy.I.dtree/teaching/repl/syntax.as-code ~form)))
