"Columns that name examples instead of describing them.

Such a column splits any training set perfectly and says nothing of new rows.
It is judged once, on the whole table, since a part of a row number no longer counts the rows.
Method auto leaves out every such column. The textbook methods and cart take a first one for the rows' labels."

(import collections.abc [Collection]
        dataclasses [replace]
        itertools [pairwise]
        re
        dtree.data.arithmetic [distinct has-fractions total totals-by-code]
        dtree.data.dataset [Attribute Column Dataset Value as-list])

(setv ;; The id of anything, such as a patient with several rows; and that, or a name for the rows' own numbers.
      KEY-NAME (re.compile (+ r"(?i:(?:^|[\W_])(?:id|uid|uuid|guid)$|[\W_]nr$|^id[\W_]|"
                              r"^(?:user|customer|passenger|patient|row|record|order)id$)|"
                              r"[a-z](?:Id|ID)$|(?:编号|学号)$"))
      ID-NAME (re.compile (+ KEY-NAME.pattern
                             r"|序号$|(?i:^(?:#|no\.?|nr\.?|index|row|row[\W_]?(?:number|no)|rownames|"
                             r"unnamed: 0|\.\.\.1|__index_level_0__|serial[\W_]?(?:number|no\.?))$)"))
      ;; Up to so many values, as of a few stores, are kinds that new rows will have too.
      MOST-KINDS 10
      ;; Words for the examples themselves. Such a column is an id if it numbers them.
      EXAMPLE-NAME (re.compile r"(?i)(?:case|example|instance|obs|observation|record|respondent|sample|subject)(?:\W?no\.?)?")
      ;; Distinct values are chance, not evidence, in fewer rows than these.
      FEWEST-NAMED 4
      FEWEST-WORDS 8
      FEWEST-NUMBERS 20
      FEWEST-SHARED 100
      FEWEST-CAPITALISED 5
      ;; A value of so many rows is common, and a column with this share of its rows in common values is no id.
      COMMON 5
      COMMON-SHARE 0.1
      ;; The share of an id's values that are distinct. The rest may be slips, or namesakes.
      NEARLY-ALL 0.9)

;; What textbooks write over the column that names their rows.
(setv ROW-WORDS (frozenset (.split "
        id tid rid sid pid cid sn sno srno slno serial roll no nr № nº n° # row index
        example ex eg instance inst case sample record obs observation item object entry tuple point datapoint
        name person people who subject respondent participant individual patient customer client user student
        applicant candidate employee member passenger player borrower owner friend
        animal specimen mushroom melon watermelon fruit car house movie film book song product restaurant
        email message document doc transaction application loan
        beispiel exemple ejemplo exemplo esempio nom nombre nome пример номер имя
        编号 編號 序号 序號 样本 樣本 样例 示例 实例 姓名 名称 名字 番号 名前 번호 이름"))
      ;; These may head a measurement too, so their numbers must look like a count of the rows.
      COUNTING-WORDS (frozenset (.split "day weekend trial run game match number num i tag jour día dia 天 日 日期"))
      ;; Past this many rows, days are a series in time.
      MOST-DAYS 100
      ;; A part of a numbered table, such as its training rows, has at least this share of the numbers.
      SMALLEST-PART (/ 1 3)
      ;; D1, x_12, #3 or x₄.
      SERIAL (re.compile r"(\D+)[\d₀-₉]+[)}$]*|\d+[.)]"))


(defn #^ "list[int]" id-columns [#^ Dataset data]
  "The positions of the attributes of `data` that are ids."
  (let [ids (or (. (if (is data.ids None) (with-ids data) data) ids) #())]
    (lfor [at attribute] (enumerate data.attributes)  :if (in attribute.name ids)  at)))

(defn #^ Dataset with-ids [#^ Dataset data #^ "Collection[str]" [keep #()] #^ "dict[str, str] | None" [aliases None]
                           #^ "list[Column] | None" [whole None]]
  "`data` with a record of what looks like an id, unless everything does, but for those to `keep`.

  An attribute whose name was made up is judged by its name in `aliases`. The `whole` columns have rows that count 0 too."
  (setv repeats (has-repeats data)
        found (sfor [attribute column] (zip data.attributes data.columns :strict True)
                    :setv name (.get (or aliases {}) attribute.name (str attribute.name))
                    :setv named (bool (ID-NAME.search name))
                    :if (if attribute.continuous
                          (and (= attribute.kind "number") (is-numbering name column))
                          (is-naming attribute column named (and repeats (not named))))
                    :if (or named attribute.continuous (not (and repeats (is-cross-table (or whole data.columns)))))
                    attribute.name))
  (replace data :ids (.difference (frozenset [#* (if (< (len found) (len data.attributes)) found #()) #* (repeated-ids data)])
                                  keep)))

(defn #^ "list[str]" repeated-ids [#^ Dataset data]
  (lfor [attribute column] (zip data.attributes data.columns :strict True)  :if (is-repeated-id attribute column)  attribute.name))

(defn #^ "list[tuple[Attribute, Column]]" shared-ids [#^ Dataset data]
  "The ids that rows share: first those that are no attributes, and none that was to be kept."
  [#* data.ignored-ids
   #* (gfor [attribute column] (zip data.attributes data.columns :strict True)
            :if (and (or (is data.ids None) (in attribute.name data.ids)) (is-repeated-id attribute column))
            #(attribute column))])

(defn #^ bool is-repeated-id [#^ Attribute attribute #^ Column column]
  "Whether it is named as an id, and has more than a few words or whole numbers, on several rows each."
  (and (= attribute.kind "number") (bool (KEY-NAME.search (str attribute.name)))
       (< MOST-KINDS (len (distinct-wholes column)) (* NEARLY-ALL (total (fn [cell] (= cell cell)) column)))))

(defn #^ bool has-repeats [#^ Dataset data]
  "Whether the rows stand for a tenth more examples than there are rows."
  (and (is-not data.counts None) (> (total abs data.counts) (* 1.1 (len data)))))

(defn #^ bool is-cross-table [#^ "list[Column]" columns]
  "Whether some rows differ only in their class, as where each city and class has its count."
  (< (len (set (zip #* (map as-list columns) :strict True))) (len (get columns 0))))

(defn #^ bool is-naming [#^ Attribute attribute #^ Column column #^ bool named #^ bool counted]
  "Whether a nominal column has a new value in nearly every row.

  In a table of some size, whose rows are not `counted`, it is enough that most rows are alone with their value,
  as with tickets that a few families share: most new rows will bring an unseen one."
  ;; An id is known in half of the rows, and half of those are alone, so most columns need no counting.
  (when (< (* 4 (len attribute.known)) (len column))
    (return False))
  (setv times (list (filter None (totals-by-code None column (len attribute.known))))
        size (sum times))
  (and (>= size (max (if named FEWEST-NAMED FEWEST-WORDS) (/ (len column) 2)))
       (or (>= (len times) (* NEARLY-ALL size))
           (and (not counted) (>= size FEWEST-SHARED) (> (* 2 (.count times 1)) size)
                (< (sum (gfor count times :if (>= count COMMON) count)) (* COMMON-SHARE size))))))

(defn #^ bool is-numbering [#^ str name #^ Column column]
  "Whether whole numbers are named as an id and nearly all distinct, or number the examples from 0 or 1."
  (setv named (ID-NAME.search name)
        size (len column))
  (when (not (and (or named (EXAMPLE-NAME.fullmatch name)) (>= size (if named FEWEST-NAMED FEWEST-NUMBERS))))
    (return False))
  (setv values (distinct-wholes column))
  (if named
    (>= (len values) (* NEARLY-ALL size))
    (and (= (len values) size) (is-count values))))

(defn #^ Column distinct-wholes [#^ Column column]
  "The known values in ascending order, or none if one has a fraction."
  (let [values (distinct column)]
    (if (has-fractions values) [] values)))


;;; A first column that labels the rows

(defn #^ Dataset with-labels [#^ Dataset data]
  "`data` with the attribute that only names its rows, if it has one, as their labels."
  (when (not data.first-names-rows)
    (return data))
  (setv [first #* attributes] data.attributes
        [cells #* columns] data.columns)
  (defn #^ Value label [#^ float cell]
    (cond  (!= cell cell) "?"  first.continuous (int cell)  True (get first.known (int cell))))
  (replace data :attributes attributes :columns columns :labels (list (map label (as-list cells)))
           :first-names-rows False :reading (._replace data.reading :labelled True)))

(defn #^ bool names-rows [#^ Dataset data #^ "str | None" heading]
  "Whether the first attribute only names or numbers the rows. Its `heading` is None in a file with no header."
  (when (or (is-not data.labels None) (< (len data.attributes) 2) (< (len data) 2))
    (return False))
  (setv attribute (get data.attributes 0)
        word (head-word (or heading ""))
        named (or (in word ROW-WORDS) (bool (ID-NAME.search (or heading ""))))
        values (lfor value (if (>= (len attribute.known) (* NEARLY-ALL (len data))) attribute.known #()) (str value)))
  (when (and values (not (all (map str.isdecimal values))))
    (return (or named (in word COUNTING-WORDS)
                (and (or (not (has-repeats data)) (in 0 (id-columns data))) (are-names values)))))
  (when (not (and (or named (in word COUNTING-WORDS) (is heading None)) (= attribute.kind "number")))
    (return False))
  (setv numbers (if attribute.continuous (distinct-wholes (get data.columns 0)) (sorted (map float values))))
  (cond
    named (>= (len numbers) (* NEARLY-ALL (len data)))
    (< (len numbers) (len data)) False
    (is heading None) (and (>= (len data) FEWEST-NAMED) (is-count numbers))
    True (and (<= (len data) MOST-DAYS) (is-part-of-count numbers))))

(defn #^ str head-word [#^ str heading]
  "The word that says what a column holds: example, in Training Example, ExampleNumber or example_#."
  (setv spaced (re.sub r"(?<=[a-z])(?=[A-Z])" " " heading)
        words (re.findall r"[^\W_]+°?|[#№]" (.lower spaced)))
  (cond
    ;; Not Hours per Day, nor Visits of the Patient.
    (or (not words) (.intersection #{"per" "of" "each" "by" "in"} words)) ""
    (and (> (len words) 1) (in (get words -1) #("number" "num"))) (get words -2)
    True (get words -1)))

(defn #^ bool are-names [#^ "list[str]" values]
  "Whether distinct `values` are names by their look alone: a series such as D1, D2, proper names, or many words."
  (setv size (len values)
        stems (sfor value values  :setv found (SERIAL.fullmatch value)  (and found (or (.group found 1) ""))))
  (or (and (>= size FEWEST-NAMED) (= (len stems) 1) (not-in None stems) (not (re.search "[<>=≤≥]" (get values 0))))
      (and (>= size FEWEST-CAPITALISED) (all (gfor value values (and (.istitle value) (.isalpha (cut value 1))))))
      (and (>= size FEWEST-WORDS) (> (* 2 (sum (gfor value values (.isalpha (cut value 1))))) size))))

(defn #^ bool is-count [#^ Column numbers]
  "Whether distinct whole `numbers`, in ascending order, count from 0 or 1 without a gap."
  (and (in (get numbers 0) #(0 1)) (bool (= (get numbers -1) (+ (get numbers 0) (len numbers) -1)))))

(defn #^ bool is-part-of-count [#^ Column numbers]
  "Whether they run without a gap, or are like 1, 2, 8, 9, 11, and not like 0, 7, 14 or 1, 2, 30, 90."
  (let [steps (sfor [low high] (pairwise numbers) (- high low))]
    (or (= steps #{1})
        (and (> (len steps) 1) (bool (<= 1 (get numbers 0) (get numbers -1) (/ (len numbers) SMALLEST-PART)))))))
