"Telling Scheme's syntax from Hy's, for the macros of `dtree.scheme`."

(import builtins
        collections.abc [Sequence]
        functools [cache]
        numbers [Number]
        typing [NoReturn]
        hy
        hy.errors [HySyntaxError]
        hy.models [Expression List Object Symbol]
        dtree.data.quoted [is-dotted plain-atom]
        dtree.support.messages [note])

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
  (if (and (isinstance form Expression) form (isinstance (get form 0) Symbol)) (str (get form 0)) ""))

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
  (setv text (if (or (isinstance form Symbol) (is-dotted form)) (str (plain-atom form)) ""))
  (cond
    (and (.startswith text ",") (not-in text ["," ",@"])) (hy.read (+ "~" (cut text 1 None)))
    (= (head form) "unquote-splicing") (Expression ['unquote-splice #* (cut form 1 None)])
    (or text (not (isinstance form #(Expression List))) (in (head form) ["unquote" "unquote-splice"])) form
    True (let [parts (iter form)]
           ((type form) (lfor part parts
                              (match (and (isinstance part Symbol) (str part))
                                "," (Expression ['unquote (next parts part)])
                                ",@" (Expression ['unquote-splice (next parts part)])
                                _ (with-commas part)))))))
