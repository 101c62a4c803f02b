"Telling Scheme's syntax from Hy's, for the macros of `dtree.scheme`."

(import collections.abc [Sequence]
        typing [NoReturn]
        hy.errors [HySyntaxError]
        hy.models [Expression List Object Symbol]
        dtree.data.quoted [is-dotted])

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

(defn #^ Object with-scheme-list [#^ Object form]
  "`form`, the body of a `define` or a `lambda`, with `list` meaning what it does in Scheme."
  (when (or (not (isinstance form #(Expression List)))
            (in (head form) ["quote" "quasiquote" "define" "lambda" "defn" "fn"]))
    (return form))
  ;; Hy would take these for calls, and complain only when it came to run them.
  (when (in (head form) ["begin" "set!" "let*" "letrec"])
    (refuse (head form)))
  (setv called (if (in (head form) ["map" "apply"]) 1 (if (head form) 0 None)))
  (.replace ((type form) (gfor [place part] (enumerate form)
                               (if (and (= place called) (= part 'list))
                                 'hy.I.dtree/teaching/repl/lists.scheme-list
                                 (with-scheme-list part))))
            form))
