"Macros for the engine's records, flat sequences and signatures. They expand to what Numba can compile."

(import hy.models [Keyword Sequence Symbol])


;;; Records

(defn #^ "list[Symbol]" fields-of [#^ Symbol record]
  (lfor name (. (getattr hy.I.dtree/engine/records (str record)) _fields)  (Symbol name)))

(defmacro but [record original #* changes]
  "A `record` like the `original` but for some fields:  (but Scored aside :before impurity :sharing sharing)"
  (setv new (dfor [key value] (zip (cut changes None None 2) (cut changes 1 None 2) :strict True)  (hy.mangle key.name) value)
        arguments (lfor name (fields-of record)  part [(Keyword name) (.pop new (str name) `(. ~original ~name))]  part))
  (assert (not new) f"{record} has no field {(list new)}")
  `(~record ~@arguments))

(defmacro unpack-record [record value]
  "Give each field of a `record` a variable of its own."
  `(setv ~(fields-of record) ~value))

(defmacro repack-record [record]
  "The `record` of those variables."
  `(~record ~@(fields-of record)))


;;; Flat sequences

(defmacro defaccessors [sequence #* names]
  "Name the numbers that each item has in a record's flat `sequence`. They are macros, so `setv` takes them too."
  `(do ~@(gfor [place name] (enumerate names)
               `(defmacro ~name [record item]
                  `(get (. ~record ~'~sequence) (+ (* ~~(len names) ~item) ~~place))))))

;; A node of a `Flat` tree: its split, and its first child.
(defaccessors wholes  attribute-of arity-of unknown-of first-member value-count fill-count surrogate-count first-child)
(defaccessors reals  cut-of low-of high-of bits-of)
;; Its summary, where a number is predicted.
(defaccessors summaries  weight-of mean-of squares-of least-of greatest-of)

;; A test that a thorough search has noted in its `Work`: a cut's neighbours, or a group's bits as `low`.
(defaccessors listed  listed-low listed-high listed-score)

;; A node of a `Chart`, for prediction.
(defaccessors forks  column-asked first-move last-move first-below first-surrogate)

(defmacro member-value [members start number]
  "One of the values of a nominal test, whose `members` stand from `start`."
  `(get ~members (+ ~start (* 2 ~number))))

(defmacro member-branch [members start number]
  `(get ~members (+ ~start (* 2 ~number) 1)))

(defmacro fill-branch [members split label]
  "The branch that `split` gives to the unknown values of a class."
  `(get ~members (+ (. ~split start) (* 2 (. ~split size)) ~label)))

(defmacro marked [work mark attribute]
  "The depth at which the present path gave an attribute a `Mark`, or else DEEPEST."
  `(get (. ~work marks) (+ (* ~(len hy.I.dtree/engine/records.Mark) ~attribute) ~(int (getattr hy.I.dtree/engine/records.Mark (str mark))))))


;;; Signatures

(defn #^ object with-signature [#^ object returns #^ Sequence signature #^ Symbol name #^ Sequence used #^ Sequence body]
  (setv parameters (lfor [_ parameter kind] signature
                         `(annotate ~(if (in parameter used) parameter (Symbol f"_{parameter}")) ~kind)))
  `(defn (annotate ~name ~returns) ~parameters ~@body))

(defmacro defsignature [definer returns signature]
  "Make `definer` a `defn` for functions of one signature. Each lists only the parameters that it uses."
  `(defmacro ~definer [name used #* body]
     (with-signature '~returns '~signature name used body)))

;; The functions of `Parts`, which says what each is for.
(defsignature deftreatment Scored [#^ Scored aside  #^ Search search])
(defsignature defsplitter Candidate [#^ Cases cases  #^ Scored scored  #^ Parts parts  #^ Search search  #^ float rival])
(defsignature defbar float [#^ "list[Candidate]" candidates  #^ Search search])
(defsignature defrefiner Candidate [#^ Cases cases  #^ Candidate candidate  #^ Search search])
(defsignature defreviewer Candidate [#^ Cases cases  #^ "list[Candidate]" candidates  #^ int winner  #^ Search search])
(defsignature defsharer Split [#^ Cases cases  #^ Split split  #^ Search search])
(defsignature defimpurity float [#^ Floats tally  #^ int width  #^ float weight  #^ float epsilon])


;;; A formula that both representations need in line

(defmacro x-log-x [x epsilon]
  `(if (> ~x ~epsilon) (* ~x (log2 ~x)) 0.0))
