"One kind of symbol: what a quote gives in the handout's dialect.

Hy quotes code, so its 'red is not \"red\", nor its '1 a number. Here a quote gives data: lists,
strings and numbers. They remember that they were quoted, so that they can be made code again."

(import hy
        hy [models]
        dtree.data.quoted [is-dotted plain-atom]
        dtree.data.tdata [as-number]
        dtree.support.messages [DtreeError]
        dtree.teaching.repl.syntax [remind])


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
    (isinstance form models.Expression) (as-form form)
    (isinstance form models.List) (list (map as-data form))
    (isinstance form models.Tuple) (tuple (map as-data form))
    (isinstance form models.Symbol) (as-atom form)
    (isinstance form #(models.Integer models.Float models.String)) (plain-atom form)
    True form))

(defn #^ Form as-form [#^ models.Expression form]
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
    (Form) (models.Expression (gfor item data (hy.as-model (as-code item))))
    (| (list) (models.Expression) (models.List) (models.Tuple) (models.Dict) (models.Set))
      ((type data) (map as-code data))
    (tuple) :if (not (isinstance data models.Object)) (tuple (map as-code data))
    _ data))
