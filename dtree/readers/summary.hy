"The note that says how a table was read, and what in it deserves a second look."

(import collections.abc [Iterator Sequence]
        re
        unicodedata [normalize]
        dtree.data.dataset [NA-WORDS PLAIN Attribute Column Dataset]
        dtree.data.ids [id-columns]
        dtree.data.kinds [moment]
        dtree.data.task [MOST-CLASSES is-measurement]
        dtree.support.messages [counted flag listed]
        dtree.readers.roles [Roles]
        dtree.readers.table [Cell Raw RawTable as-cells first-row place shown]
        dtree.readers.values [STRAY-SHARE if-unknown known-cells number unknown-cells])

(setv ;; So many of a column's distinct values are enough to judge it by.
      SAMPLE 5000
      DATE-SAMPLE 200
      ;; The note lists no more than these.
      MOST-CLASSES-SHOWN 4
      MOST-NAMES-SHOWN 6
      MOST-REMARKS 8)


(defn #^ str summary [#^ RawTable table #^ Roles roles #^ Dataset data]
  (let [kinds {"Numeric" (lfor each data.attributes :if (and each.continuous (= each.kind "number")) each.name)
               "Dates and times" (lfor each data.attributes :if (not-in each.kind ["number" "ordered"]) each.name)
               "Ordered" (lfor each data.attributes :if (= each.kind "ordered") each.name)
               "Nominal" (lfor each data.attributes :if (not each.continuous) each.name)
               "Left out" (lfor at roles.ignored (get table.names at))
               "Unknown" data.reading.unknown-marks}
        ids (lfor at (id-columns data) (. data attributes [at] name))
        remarks [#* (table-remarks table data) #* (column-remarks table roles data) #* table.remarks]
        more (- (len remarks) MOST-REMARKS)]
    (.join "\n  "
           [(.join " " [f"{table.source}: {(counted (len data) "row")};"
                        (if (is-amount data)
                          f"the target is {data.target.name}, a number."
                          f"the {(target-word data)} is {data.target.name} ({(listed data.target.known MOST-CLASSES-SHOWN)}).")
                        #* (gfor [kind names] (.items kinds) :if names f"{kind}: {(listed names MOST-NAMES-SHOWN)}.")
                        #* (if ids [(id-remark data ids)] [])])
            #* (cut remarks MOST-REMARKS)
            #* (if (> more 0) [f"And {(counted more "more remark")}."] [])])))

(defn #^ str id-remark [#^ Dataset data #^ "list[str]" ids]
  "What becomes of a first column that names the rows depends on the method, so the job says that."
  (+ (listed ids) (if (= (len ids) 1) " looks like an id" " look like ids")
     (if (and data.first-names-rows (= ids (cut data.names 1)))
       "."
       f"; {(flag "ignore" (get ids -1))} leaves such a column out.")))

(defn #^ str target-word [#^ Dataset data]
  "A target of numbers may be predicted as one, however few they are."
  (if (or data.target.continuous data.amounts) "target" "class"))

(defn #^ bool is-amount [#^ Dataset data]
  (or data.target.continuous (is-measurement (list (or data.amounts #())))))

(defn #^ int unknown-count [#^ Column column]
  (if (isinstance column list)
    (sum (gfor code column (!= code code)))
    (int (.sum (!= column column)))))

(defn #^ "Iterator[str]" table-remarks [#^ RawTable table #^ Dataset data]
  (setv classless (unknown-count data.classes)
        classes (len data.target.known))
  (when classless
    (yield f"There is no {(target-word data)} in {(counted classless "row")}, which cannot be learned from."))
  (when (< (len data) table.size)
    (yield f"Left out for a weight of 0: {(counted (- table.size (len data)) "row")}."))
  ;; With under ten rows to a class, the last column is more likely a name or a remark.
  (when (and (> classes (max MOST-CLASSES (/ (len data) 10))) (not (is-amount data)))
    (yield f"The class has {classes :,} values; if {data.target.name} is not the class, give {(flag "target" "NAME")}.")))

(defn #^ "Iterator[str]" column-remarks [#^ RawTable table #^ Roles roles #^ Dataset data]
  (setv marks (unknown-cells data.reading.unknown-marks)
        places (dfor [at name] (enumerate table.names) name at))
  (gfor attribute [#* data.attributes data.target]
        :setv at (get places attribute.name)
        :setv column (get table.columns at)
        :setv values (cut attribute.known SAMPLE)
        :setv guessed (not (or (in at table.declared) (= at roles.target) (in at roles.nominal) roles.all-nominal))
        remark (cond
                 (!= attribute.kind "number") []
                 attribute.continuous [(when guessed (spelling-remark attribute (cut (known-cells column marks) SAMPLE)))]
                 (not values) [f"{attribute.name} has no known value."]
                 (.get table.declared at) []
                 True [(case-remark attribute values)
                       (when (not (or (in at roles.nominal) roles.all-nominal (and (= at roles.target) data.amounts)))
                         (na-remark attribute column data))
                       (when guessed (date-remark attribute))
                       (when guessed (stray-remark table attribute column values))])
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

(defn #^ "str | None" date-remark [#^ Attribute attribute]
  "Why a column that holds mostly dates or times is nominal."
  (setv values (cut attribute.known DATE-SAMPLE))
  (when (< (* 2 (sum (gfor value values (bool (re.search r"\d[-/.:]\w+[-/.:]\d" (str value)))))) (len values))
    (return None))
  (setv strays (min (gfor order ["dmy" "mdy"] (lfor value (cut attribute.known SAMPLE) :if (not (moment value order)) value))
                    :key len))
  (when (< 0 (* 2 (len strays)) (len values))
    (+ f"{attribute.name} is nominal, as {(shown (get strays 0))} is no date or time like the others; "
       f"{(if-unknown (get strays 0))}.")))

(defn #^ "str | None" na-remark [#^ Attribute attribute #^ Raw column #^ Dataset data]
  "NA among words may be Namibia."
  (next (gfor mark data.reading.unknown-marks
              :if (and (in mark NA-WORDS) (in mark column.distinct) (not-in mark attribute.known))
              (+ f"{mark} is unknown in {attribute.name}, as it is among numbers; "
                 f"to keep it as a value, give {(flag "nominal" attribute.name)}."))
        None))

(defn #^ "str | None" stray-remark [#^ RawTable table #^ Attribute attribute #^ Raw column #^ "Sequence[Cell]" values]
  "Why a column that holds mostly numbers is nominal."
  (setv strays (min (gfor mark ".," (lfor value values :if (or (isinstance value bool) (is (number value mark) None)) value))
                    :key len))
  (cond
    (not strays)
      f"{attribute.name} is nominal, as its numbers are {(if table.line "in mixed units" "given as text")}."
    (or (<= (/ (len strays) (len values)) STRAY-SHARE) (and (= (len strays) 1) (> (len values) 2)))
      (+ f"{attribute.name} is nominal because of {(shown (get strays 0))} "
         f"({(place table (first-row (as-cells column) (get strays 0)))}); {(if-unknown (get strays 0))}.")))
