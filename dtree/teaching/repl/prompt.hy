"A Hy REPL at which the handout can be pasted and followed."

(import collections.abc [Callable]
        difflib [get-close-matches]
        functools [partial]
        inspect
        sys
        traceback [extract-tb]
        typing [Any]
        hy
        dtree
        dtree [scheme]
        dtree.data.quoted [plain]
        dtree.data.tdata [as-number]
        dtree.support.messages [DtreeError]
        dtree.model.sexp [sexp])

(setv GREETING "dtree: the handout's forms work here as they stand. Ctrl-D leaves.
Try  (split-tdata missing-example-tdata missing-example-names 'size)
     (explain missing-example-tdata missing-example-names)
`data-sets` lists the data at hand, and (help split-tdata) describes a procedure.")


(defn #^ None furnish [#^ (get dict #(str Any)) namespace]
  "Fill `namespace` for the handout, and adjust the REPL that is running this, if any."
  (setv data (scheme.reference-data))
  (for [[name value] (.items (| (dfor name dtree.__all__  name (getattr dtree name))
                                {"load" (partial scheme.load namespace)
                                 "data-sets" (list data)}
                                data))]
    (.setdefault namespace (hy.mangle name) value))
  (for [caller (inspect.stack 0)]
    (setv console (.get caller.frame.f-locals "self"))
    (when (isinstance console hy.REPL)
      (setv console.output-fn written)))
  (let-tabs-paste))

(defn #^ str written [#^ Any value]
  (if (isinstance value #(list tuple str int float hy.models.Object)) (sexp (plain value)) (repr value)))

(defn #^ None let-tabs-paste []
  "The handout indents with tabs, so a tab completes only where a name has been started."
  (setv readline (.get sys.modules "readline"))
  (when readline
    (setv #^ (get Callable #([str int] (| str None))) complete (or (readline.get-completer) (fn [_text _state] None)))
    (readline.set-completer (fn [text state] (cond text (complete text state)  (= state 0) " ")))))


(defn #^ str hint [#^ str name #^ (get dict #(str Any)) namespace]
  (let [near (get-close-matches name (lfor known namespace (hy.unmangle known)) 1 0.7)]
    (cond (as-number name) f"Hy writes this fraction as (/ {(.replace name "/" " ")})"
          near f"did you mean {(get near 0)}?"
          (in (get name 0) "‘’") "that quotation mark is a curly one; type a straight '"
          True f"if it is meant as a symbol, quote it: '{name}")))


(defclass Console [hy.REPL]  ; Keeps a student's mistakes to one line each.

  (defn #^ str banner [self]
    (.runsource self "(require dtree.scheme [use-handout]) (use-handout)")
    GREETING)

  (defn #^ None showtraceback [self]
    (match (sys.exception)
      (DtreeError) :as error (.write self f"Error: {error}\n")
      (NameError :name (str name))
        (.write self f"Error: {(hy.unmangle name)} is not defined; {(hint (hy.unmangle name) self.locals)}\n")
      ;; A traceback helps only where it passes through a function of the user's own.
      (Exception) :as error :if (not (any (gfor frame (extract-tb error.__traceback__)
                                                (and (!= frame.name "<module>")
                                                     (or (.startswith frame.filename "<stdin>")
                                                         (.endswith frame.filename #(".scm" ".ss")))))))
        (.write self f"Error: {error}\n")
      _ (.showtraceback (super)))))
