"The note that says how a table was read and what in it deserves a second look; and the doubts too grave for a note."

(import collections.abc [Iterator Sequence]
        functools [partial]
        itertools [filterfalse]
        re
        unicodedata [normalize]
        dtree.data.arithmetic [total]
        dtree.data.dataset [Attribute BLANKS Dataset NA-WORDS PLAIN]
        dtree.data.ids [ID-NAME id-columns repeated-ids]
        dtree.data.kinds [moment]
        dtree.data.task [MOST-CLASSES is-measurement]
        dtree.readers.table [Cell Field MOST-SHOWN RawTable located shown]
        dtree.readers.values [STRAY-SHARE if-unknown is-numeral known-cells]
        dtree.support.messages [DtreeError counted flag listed])

(setv ;; So many of a column's distinct values are enough to judge it by.
      SAMPLE 5000
      HEAD 200
      ;; Among measurements, so few stray values, or so small a share, are surely slips.
      FEW-STRAYS 3
      SLIP-SHARE 0.05
      ;; Growing a tree for more classes than this can take all the memory there is.
      TOO-MANY-CLASSES 1000
      ;; The note lists no more than these.
      MOST-CLASSES-SHOWN 4
      MOST-NAMES-SHOWN 6
      MOST-REMARKS 8)


(defn #^ None check-doubts [#^ RawTable table #^ Dataset data #^ bool target-given]
  (when (and (not target-given) (> (len data.target.known) TOO-MANY-CLASSES) (not data.amounts) (has-rare-classes data))
    (raise (DtreeError (+ f"{table.source}: the last column, {data.target.name !r}, has {(len data.target.known) :,} values, "
                          f"too many for classes; name the column to predict with {(flag "target" "NAME")}"))))
  (for [[attribute field] (with-fields table data)
        :if (and (> (len attribute.known) MOST-CLASSES) (is-guessed field) (not (or field.kept (ID-NAME.search field.name))))
        :setv [others strays] (misfits attribute.known)
        :if (< 0 (len strays) (max (+ FEW-STRAYS 1) (* SLIP-SHARE (len attribute.known))))
        ;; Text from Python is no number, with the stray word or without.
        :if (or table.line (!= others "numbers") (not (all (gfor value attribute.known (isinstance value str)))))]
    (with [(located table)]
      (raise (.error field (get strays 0)
                     (+ f"among {others}; correct it or, {(if-unknown (get strays 0))}; "
                        f"or give {(flag "nominal" field.name)} or {(flag "ignore" field.name)}"))))))

(defn #^ "Iterator[tuple[Attribute, Field]]" with-fields [#^ RawTable table #^ Dataset data]
  (zip [#* data.attributes data.target] [#* (gfor field table.fields :if (= field.role "attribute") field) table.target]
       :strict True))

(defn #^ bool is-guessed [#^ Field field]
  (and (= field.role "attribute") (not (or field.kind field.nominal))))

(defn #^ "tuple[str, list[Cell]]" misfits [#^ "Sequence[Cell]" values]
  "What most of `values` are, if they are numbers or dates, and those that are not."
  (defn #^ bool is-number [#^ str decimal #^ Cell value]
    (and (not (isinstance value bool)) (is-numeral value decimal)))
  (defn #^ bool is-time [#^ str order #^ Cell value]
    (bool (and (re.search r"\d(?:[-/.:]|, )\w" (str value)) (moment value order))))
  (setv head (cut values HEAD)
        tests [(partial is-number ".") (partial is-number ",") (partial is-time "dmy") (partial is-time "mdy")]
        fits (max tests :key (fn [test] (sum (map test head)))))
  (if (> (* 2 (sum (map fits head))) (len head))
    #((if (is fits.func is-number) "numbers" "dates or times") (list (filterfalse fits values)))
    #("" [])))

(defn #^ bool has-rare-classes [#^ Dataset data]
  "With under ten rows to a class, the last column is more likely a name or a remark."
  (> (len data.target.known) (max MOST-CLASSES (/ (len data) 10))))


(defn #^ str summary [#^ RawTable table #^ Dataset data]
  (let [kinds {"Numeric" (lfor each data.attributes :if (and each.continuous (= each.kind "number")) each.name)
               "Dates and times" (lfor each data.attributes :if (not-in each.kind ["number" "ordered"]) each.name)
               "Ordered" (lfor each data.attributes :if (= each.kind "ordered") each.name)
               "Nominal" (lfor each data.attributes :if (not each.continuous) each.name)
               "Left out" (lfor field table.fields :if (= field.role "ignore") field.name)
               "Unknown" data.reading.unknown-marks}
        ids (lfor at (id-columns data) (. data attributes [at] name))
        incomplete (sum (gfor column data.columns (bool (total (fn [value] (!= value value)) column))))
        remarks [#* (table-remarks table data) #* (column-remarks table data) #* table.remarks]
        classes (listed (gfor label (map str data.target.known)
                              (if (and (.isprintable label) (<= (len label) MOST-SHOWN)) label (shown label)))
                        MOST-CLASSES-SHOWN)
        more (- (len remarks) MOST-REMARKS)]
    (.join "\n  "
           [(.join " " [f"{table.source}: {(counted (len data) "row")};"
                        (cond
                          (is-amount data) f"the target is {(if data.nameless "" f"{data.target.name}, ")}a number."
                          data.nameless f"the classes are {classes}."
                          True f"the {(target-word data)} is {data.target.name} ({classes}).")
                        #* (gfor [kind names] (.items kinds) :if names f"{kind}: {(listed names MOST-NAMES-SHOWN)}.")
                        #* (if incomplete [f"Incomplete: {incomplete :,} of {(counted (len data.columns) "column")}."] [])
                        #* (if ids [(id-remark data ids)] [])])
            #* (cut remarks MOST-REMARKS)
            #* (if (> more 0) [f"And {(counted more "more remark")}."] [])])))

(defn #^ str id-remark [#^ Dataset data #^ "list[str]" ids]
  "What becomes of a first column that names the rows depends on the method, so the job says that.
  An id that rows share is not to be left out, as it groups the folds."
  (+ (listed ids) (if (= (len ids) 1) " looks like an id" " look like ids")
     (if (or (and data.first-names-rows (= ids (cut data.names 1))) (in (get ids -1) (repeated-ids data)))
       "."
       f"; {(flag "ignore" (get ids -1))} leaves such a column out.")))

(defn #^ str target-word [#^ Dataset data]
  "A target of numbers may be predicted as one, however few they are."
  (if (or data.target.continuous data.amounts) "target" "class"))

(defn #^ bool is-amount [#^ Dataset data]
  (or data.target.continuous (is-measurement (list (or data.amounts #())))))

(defn #^ "Iterator[str]" table-remarks [#^ RawTable table #^ Dataset data]
  (setv classless (int (total (fn [code] (!= code code)) data.classes)))
  (when classless
    (yield f"There is no {(target-word data)} in {(counted classless "row")}, which cannot be learned from."))
  (when (< (len data) table.size)
    (yield f"Left out for a weight of 0: {(counted (- table.size (len data)) "row")}."))
  (when (and (has-rare-classes data) (not (is-amount data)))
    (yield (+ f"The class has {(len data.target.known) :,} values; "
              f"if {data.target.name} is not the class, give {(flag "target" "NAME")}."))))

(defn #^ "Iterator[str]" column-remarks [#^ RawTable table #^ Dataset data]
  (setv marks #{#* BLANKS #* data.reading.unknown-marks})
  (gfor [attribute field] (with-fields table data)
        :setv values (cut attribute.known SAMPLE)
        remark (cond
                 (or (!= attribute.kind "number") field.values) []
                 attribute.continuous
                   [(when (is-guessed field) (spelling-remark attribute (cut (known-cells field marks) SAMPLE)))]
                 (not values) [f"{attribute.name} has no known value."]
                 True [(case-remark attribute values)
                       (when (not (or field.nominal (and (= field.role "target") data.amounts)))
                         (na-remark attribute field data))
                       (when (is-guessed field) (stray-remark table field attribute.known))])
        :if remark
        remark))

(defn #^ "str | None" spelling-remark [#^ Attribute attribute #^ "Sequence[Cell]" cells]
  "Numbers that lost something in reading: a unit, grouping, leading zeros or digits."
  (next (gfor cell cells
              :if (isinstance cell str)
              :if (or (re.fullmatch r"0\d+|\d{16,}" cell) (not (PLAIN.fullmatch cell)))
              (+ f"{attribute.name} is read as numbers, though written like {(shown cell)}; "
                 f"{(flag "nominal" attribute.name)} keeps it as text."))
        None))

(defn #^ "str | None" case-remark [#^ Attribute attribute #^ "Sequence[Cell]" values]
  "Values that differ only in case, spacing, width or a full stop."
  (setv #^ "dict[str, str]" seen {})
  (next (gfor value values
              :if (isinstance value str)
              :setv other (.setdefault seen (.join " " (.split (.rstrip (.casefold (normalize "NFKC" value)) "."))) value)
              :if (!= other value)
              (+ f"{attribute.name} has {(shown other)} and {(shown value)}, "
                 "which differ only in case or form and are kept apart."))
        None))

(defn #^ "str | None" na-remark [#^ Attribute attribute #^ Field field #^ Dataset data]
  "NA among words may be Namibia."
  (next (gfor mark data.reading.unknown-marks
              :if (and (in mark NA-WORDS) (in mark field.cells) (not-in mark attribute.known))
              (+ f"{mark} is unknown in {attribute.name}, as it is among numbers; "
                 f"to keep it as a value, give {(flag "nominal" attribute.name)}."))
        None))

(defn #^ "str | None" stray-remark [#^ RawTable table #^ Field field #^ "Sequence[Cell]" values]
  "Why a column that holds mostly numbers or dates is nominal."
  (match (misfits values)
    ["numbers" []]
      f"{field.name} is nominal, as its numbers are {(if table.line "in mixed units or have another decimal mark" "given as text")}."
    ["dates or times" []]
      f"{field.name} is nominal, as it mixes dates with times, or has its days and months in another order."
    [others [first #* more]] :if (or (!= others "numbers") (not more) (<= (/ (+ (len more) 1) (len values)) STRAY-SHARE))
      (+ f"{field.name} is nominal because of {(shown first)} ({(.place table (.first-row field first))}); "
         f"{(if-unknown first)}.")))
