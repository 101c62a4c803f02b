"The note that says how a table was read, and what in it deserves a second look."

(import collections.abc [Iterator Sequence]
        re
        typing [Any]
        unicodedata [normalize]
        dtree.data.dataset [Attribute Column Dataset]
        dtree.data.ids [id-columns]
        dtree.support.messages [counted listed]
        dtree.readers.columns [Roles]
        dtree.readers.numerals [PLAIN number]
        dtree.readers.table [Raw Table as-cells first-row place shown]
        dtree.readers.values [unknown-cells words])

(setv DATE (re.compile r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.](?:\d\d?|[A-Za-z]{3})[-/.]\d\d(?:\d\d)?)(?:[ T].*)?")
      ;; So many of a column's distinct values are enough to judge it by.
      SAMPLE 5000
      MOST-REMARKS 8)


(defn #^ str summary [#^ Table table #^ Roles roles #^ Dataset data]
  (let [kinds {"Numeric" (lfor each data.attributes :if each.continuous each.name)
               "Nominal" (lfor each data.attributes :if (not each.continuous) each.name)
               "Left out" (lfor at roles.ignored (get table.names at))
               "Unknown" data.reading.unknown-marks}
        remarks [#* (table-remarks table data) #* (column-remarks table roles data) #* table.remarks]
        more (- (len remarks) MOST-REMARKS)]
    (.join "\n  "
           [(.join " " [f"{table.source}: {(counted (len data) "row")}; the class is {data.target.name}"
                        f"({(listed data.target.known 4)})."
                        #* (gfor [kind names] (.items kinds) :if names f"{kind}: {(listed names 6)}.")])
            #* (cut remarks MOST-REMARKS)
            #* (if (> more 0) [f"And {(counted more "more remark")}."] [])])))

(defn #^ int unknown-count [#^ Column column]
  (if (isinstance column list)
    (sum (gfor code column (!= code code)))
    (int (.sum (!= column column)))))

(defn #^ (get Iterator str) table-remarks [#^ Table table #^ Dataset data]
  (setv ids (lfor at (id-columns data) (. data attributes [at] name))
        classless (unknown-count data.classes)
        classes (len data.target.known))
  (when ids
    (yield (+ (listed ids) (if (= (len ids) 1) " looks like an id" " look like ids")
              "; --label names examples by such a column, and --ignore leaves it out.")))
  (when classless
    (yield f"There is no class in {(counted classless "row")}, which cannot be learned from."))
  (when (< (len data) table.size)
    (yield f"Left out for a weight of 0: {(counted (- table.size (len data)) "row")}."))
  (when (> classes (max 20 (/ (len data) 10)))
    (yield (+ f"The class has {classes :,} values; if {data.target.name} is not the class, give --target. "
              "dtree predicts classes, not amounts."))))

(defn #^ (get Iterator str) column-remarks [#^ Table table #^ Roles roles #^ Dataset data]
  (setv marks (unknown-cells data.reading.unknown-marks)
        places (dfor [at name] (enumerate table.names) name at))
  (gfor attribute [#* data.attributes data.target]
        :setv at (get places attribute.name)
        :setv column (get table.columns at)
        :setv values (cut attribute.known SAMPLE)
        :setv guessed (not (or (in at table.declared) (= at roles.target) (in at roles.nominal)))
        remark (cond
                 attribute.continuous [(when guessed (spelling-remark attribute (cut (words column marks) SAMPLE)))]
                 (not values) [f"{attribute.name} has no known value."]
                 (.get table.declared at) []
                 True [(case-remark attribute values)
                       (when (!= at roles.target) (date-remark attribute values))
                       (when guessed (stray-remark table attribute column values))])
        :if remark
        remark))

(defn #^ (| str None) spelling-remark [#^ Attribute attribute #^ (get Sequence Any) cells]
  "Numbers that lost something in reading: a unit, grouping, leading zeros or digits."
  (next (gfor cell cells
              :if (isinstance cell str)
              :if (or (re.fullmatch r"0\d+|\d{16,}" cell) (not (PLAIN.fullmatch cell)))
              f"{attribute.name} is read as numbers, though written like {(shown cell)}; --nominal keeps it as text.")
        None))

(defn #^ (| str None) case-remark [#^ Attribute attribute #^ (get Sequence Any) values]
  "Values that differ only in case, spacing, width or a full stop."
  (setv #^ (get dict #(str str)) seen {})
  (next (gfor value values
              :if (isinstance value str)
              :setv other (.setdefault seen (.join " " (.split (.rstrip (.casefold (normalize "NFKC" value)) "."))) value)
              :if (!= other value)
              (+ f"{attribute.name} has {(shown other)} and {(shown value)}, "
                 "which differ only in case or form and are kept apart."))
        None))

(defn #^ (| str None) date-remark [#^ Attribute attribute #^ (get Sequence Any) values]
  (when (all (gfor value values (DATE.fullmatch (str value))))
    f"{attribute.name} holds dates, and each is a value of its own; make them numbers, or give --ignore."))

(defn #^ (| str None) stray-remark [#^ Table table #^ Attribute attribute #^ Raw column #^ (get Sequence Any) values]
  "Why a column that holds mostly numbers is nominal."
  (setv strays (min (gfor mark ".," (lfor value values :if (or (isinstance value bool) (is (number value mark) None)) value))
                    :key len))
  (cond
    (not strays)
      f"{attribute.name} is nominal, as its numbers are {(if table.line "in mixed units" "given as text")}."
    (or (<= (* 5 (len strays)) (len values)) (and (= (len strays) 1) (> (len values) 2)))
      (+ f"{attribute.name} is nominal because of {(shown (get strays 0))} "
         f"({(place table (first-row (as-cells column) (get strays 0)))}); if that means unknown, give --unknown.")))
