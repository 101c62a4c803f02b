"One kind of symbol: what a quote gives in the handout's dialect.

Hy quotes code, so its 'red is not \"red\", nor its '1 a number. Here a quote gives data: lists,
strings and numbers. They remember that they were quoted, so macros and `hy.eval` still take them."

(import hy
        hy [models]
        dtree.data.quoted [is-dotted plain-atom]
        dtree.data.tdata [as-number]
        dtree.support.messages [DtreeError])


(defclass Symbol [models.Symbol]
  "A quoted name. It is its own text, under `=`, in a dict and in print."
  (setv __eq__ str.__eq__  __ne__ str.__ne__  __hash__ str.__hash__  __repr__ str.__repr__
        replace str.replace)

  (defn #^ "Symbol" __new__ [cls #^ str text]
    (str.__new__ cls text)))

(defclass Form [(get list object)]
  "A list that was quoted in round brackets.")

;; How Hy turns the two back into code.
(.update models._wrappers {Symbol (fn [symbol] (hy.read (str symbol)))
                           Form (fn [form] (models.Expression (map hy.as-model form)))})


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
  (cond (is-not fraction None) fraction
        (isinstance atom str) (Symbol atom)
        True atom))
