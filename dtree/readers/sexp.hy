"Examples as s-expressions, read but never evaluated.

    (define names '(color size))
    (define tdata '((cheap (red small)) ...))

An example is `(class (value ...))`, perhaps with a label or a weight in front."

(import fractions [Fraction]
        re
        typing [Any]
        dtree.data.dataset [PLAIN]
        dtree.support.brackets [DEFINERS LISP Form forms]
        dtree.support.messages [DtreeError counted flag]
        dtree.readers.table [Field RawTable ReadOptions class-name error-at factor plain-names shown text-columns])

(setv RATIO (re.compile r"[0-9]{1,18}/[1-9][0-9]{0,17}")
      MOST-DEPTH 100)


(defn #^ "list[Form]" parse [#^ str source #^ str text]
  (try
    (list (forms (LISP.finditer text) :most-depth MOST-DEPTH))
    (except [error DtreeError]
      (raise (DtreeError f"{source}, {error}") :from None))))

(defn #^ "list[Form]" data-lists [#^ "list[Form]" outermost]
  "The lists among `outermost`, bare or defined. A definition that computes something is passed over."
  (lfor form outermost
        :setv head (.lower (str (get (or form [""]) 0)))
        :if (not-in head #("import" "require" "provide"))
        found (if (in head DEFINERS) (map constant (cut form 2 None 2)) [(or (constant form) form)])
        :if found
        found))

(defn #^ "Form | None" constant [#^ Any form]
  "The list that `form` quotes."
  (match form
    ["quote" (Form)] (let [#^ Form quoted (get form 1)] quoted)
    (Form :quoted True) form))

(defn #^ bool is-flat [#^ object form]
  (and (isinstance form Form) (all (gfor item form (isinstance item str)))))

(defn #^ bool is-example [#^ object form]
  (and (isinstance form Form) (in (len form) #(2 3)) (is-flat (get form -1))
       (all (gfor item (cut form -1) (isinstance item str)))))

(defn #^ RawTable sexp-table [#^ str source #^ str text #^ ReadOptions options]
  (setv lists (data-lists (parse source text))
        names (next (filter is-flat lists) None)
        tables (lfor form lists :if (isinstance (get form 0) Form) form)
        rows (if tables (get tables 0) (lfor form lists :if (not (is-flat form)) form)))
  (when (not rows)
    (raise (DtreeError f"{source}: there is no list of examples, such as '((yes (red tall)) (no (blue short)))")))
  ;; The names may also head the list of examples.
  (when (and (is names None) (is-flat (get rows 0)) (is-example (get rows -1)))
    (setv [names #* rows] rows))
  (setv classed (not (and options.expected (all (map is-flat rows))))
        width (len (or names (if classed (get (checked source (get rows 0) (get rows 0)) -1) (get rows 0)))))
  (for [row rows]
    (setv values (if classed (get (checked source row (get rows 0)) -1) row))
    (when (!= (len values) width)
      (raise (error-at source row.line f"this example has {(counted (len values) "value")}, but should have {width}"))))
  (setv columns (text-columns (if classed (lfor row rows [#* (get row -1) (get row -2)]) rows) (+ width classed))
        table (RawTable source (list (map Field [#* (or names (plain-names width)) (class-name (or names []))] columns))
                        (len rows) (fn [at] (. rows [at] line)) :named (bool names) :classed classed
                        :remarks (lfor other (cut tables 1 None)
                                       f"The further list of examples on line {other.line} is left out.")))
  (if (and classed (= (len (get rows 0)) 3))
    (with-heads table rows options)
    table))

(defn #^ Form checked [#^ str source #^ Any row #^ Any first]
  "`row`, if it is an example of the same shape as the `first`."
  (when (not (and (is-example row) (= (len row) (len first))))
    (raise (error-at source (getattr row "line" (getattr first "line" 1))
                     (+ "examples must all be (class (value ...)), or all have a label or a weight in front; "
                        f"found {(shown (outline row))}"))))
  (let [#^ Form example row] example))

(defn #^ str outline [#^ object form]
  (if (isinstance form Form) (+ "(" (.join " " (map outline form)) ")") (str form)))

(defn #^ RawTable with-heads [#^ RawTable table #^ "list[Form]" rows #^ ReadOptions options]
  "`table` with the first items of its examples as its weights or its labels."
  (setv heads (lfor row rows (get row 0)))
  (cond
    (and (is-not options.weight None) (not-in options.weight table.names))
      (let [weights (lfor head heads (if (RATIO.fullmatch head) (float (Fraction head)) head))]
        (._replace table :weights (Field "" (factor weights))))
    (or (is-not options.label None) options.expected
        (not (all (gfor head heads (or (PLAIN.fullmatch head) (RATIO.fullmatch head))))))
      (._replace table :labels (Field "" (factor heads)))
    True
      (raise (error-at table.source (. rows [0] line)
                       (+ "each example starts with a number, which may be its label or its weight; "
                          f"say which with {(flag "label" "NAME")} or {(flag "weight" "NAME")}")))))
