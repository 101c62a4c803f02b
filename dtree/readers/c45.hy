"C4.5's files: a schema in `.names`, and rows in `.data` and `.test`."

(import os
        re
        typing [Any]
        dtree.support.messages [DtreeError counted]
        dtree.readers.table [Options Table error-at shown text-columns]
        dtree.readers.text [text-of])


(defn #^ (| Table None) c45-table [#^ str path #^ Options options]
  "The table of any of the three files, or None for rows with no .names file beside them."
  (setv [stem suffix] (os.path.splitext path)
        [names-path data-path] (lfor other [".names" ".data"] (+ stem (if (.isupper suffix) (.upper other) other)))
        named (= path names-path))
  (when (not (or named (os.path.isfile names-path)))
    (return None))
  (setv entries (schema (text-of names-path options.encoding)))
  (when (and named (not entries))
    (raise (DtreeError (+ f"{path}: this is no C4.5 schema, which lists the classes and then has a line "
                          f"`name: values.` for each attribute; give {data-path} to read the rows alone"))))
  (when entries
    (return (rows-table (if named data-path path) entries options)))
  (import dtree.readers.delimited [delimited-table])
  (let [table (delimited-table path (text-of path options.encoding) options)]
    (._replace table :remarks [f"{names-path} is no C4.5 schema, so it is not used." #* table.remarks])))

(defn #^ (get list str) pieces [#^ str text #^ str mark]
  "`text` cut at each `mark` that has no backslash before it."
  (if (in "\\" text) (re.split (+ r"(?<!\\)" (re.escape mark)) text) (.split text mark)))

(defn #^ str content [#^ str line]
  "`line` without its comment."
  (.strip (get (pieces line "|") 0)))

(defn #^ str unstopped [#^ str text]
  (if (.endswith text "\\.") text (.removesuffix text ".")))

(defn #^ str word [#^ str text]
  (re.sub r"\\(.)" r"\1" (.join " " (.split text))))

(defn #^ (get list (get tuple #(str Any))) schema [#^ str text]
  "Each column's name and type, the class last, or nothing if `text` is prose.

  A type is a tuple of values, empty if any will do, None for numbers, or \"ignore\"."
  (setv joined (.join "\n" (filter None (map content (.split text "\n"))))
        ;; An entry ends at a full stop before a blank, or at a line's end unless its list goes on.
        entries (lfor entry (re.split r"(?<!\\)\.(?:\s+|$)|(?<![,:])\n(?!,)" joined) :if entry (pieces entry ":")))
  (match entries
    [[classes] #* attributes] :if (and (in "," classes) attributes (all (gfor entry attributes (= (len entry) 2))))
      (let [columns (lfor [name kind] attributes #((word name) (column-type kind)))]
        [#* columns #((if (in "class" (dict columns)) "(class)" "class") (column-type classes))])
    _ []))

(defn #^ Any column-type [#^ str text]
  (let [kind (word text)]
    (cond
      (= kind "continuous") None
      (in kind #("ignore" "label")) "ignore"
      (re.fullmatch r"discrete( \d+)?" kind) #()
      True (tuple (dict.fromkeys (filter None (map word (pieces text ","))))))))

(defn #^ Table rows-table [#^ str path #^ (get list (get tuple #(str Any))) entries #^ Options options]
  (setv rows (dfor [number line] (enumerate (.split (text-of path options.encoding) "\n") 1)
                   :setv text (content line)
                   :if text
                   number (pieces (unstopped text) ","))
        ;; Rows to predict may lack the class.
        classed (not (and options.expected rows (all (gfor cells (.values rows) (= (len cells) (- (len entries) 1))))))
        entries (if classed entries (cut entries -1)))
  (for [[number cells] (.items rows)  :if (!= (len cells) (len entries))]
    (raise (error-at path number (+ f"{(shown (.join "," cells))} has {(counted (len cells) "value")}, "
                                    f"but the .names file describes {(len entries)}"))))
  (setv kept (lfor [[name kind] column] (zip entries (text-columns (list (.values rows)) (len entries)) :strict True)
                   :if (!= kind "ignore")
                   #(name kind (._replace column :distinct (list (map word column.distinct)))))
        lines (list rows))
  (Table path (lfor [name _ _] kept name) (lfor [_ _ column] kept column) (len rows)
         :line lines.__getitem__
         :declared (dfor [at [_ kind _]] (enumerate kept) at kind)
         :classed classed
         :remarks (lfor [name kind] entries :if (= kind "ignore") f"{name} is left out, as the .names file asks.")))
