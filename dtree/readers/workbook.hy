"A sheet of a workbook. It is written out as CSV, so that its titles, totals and types are judged as a file's are."

(import csv
        io [StringIO]
        python-calamine [CalamineError CalamineWorkbook SheetVisibleEnum]
        dtree.support.messages [DtreeError flag listed position]
        dtree.readers.delimited [delimited-table]
        dtree.readers.table [RawTable ReadOptions]
        dtree.readers.text [tidied])


(defn #^ RawTable workbook-table [#^ str path #^ ReadOptions options]
  (try
    (setv book (CalamineWorkbook.from-path path)
          shown (lfor sheet book.sheets-metadata :if (= sheet.visible SheetVisibleEnum.Visible) sheet.name)
          name (or options.sheet (get (or shown book.sheet-names) 0))
          sheet (.get-sheet-by-index book (position name book.sheet-names "sheet") :load-merged-cells False))
    (except [error #(OSError DtreeError)]
      (raise (DtreeError f"{path}: {error}") :from None))
    (except [error CalamineError]
      (raise (DtreeError f"{path}: {error}, so dtree cannot read this workbook; save the table as CSV") :from None)))
  (setv rows (.to-python sheet False)
        ;; Where all fractions are kept as text, their mark is as open as in any file.
        decimal (or options.decimal (when (any (gfor row rows  cell row  (and (isinstance cell float) (% cell 1)))) "."))
        text (StringIO))
  (defn #^ str written [#^ object cell]
    (if (isinstance cell float)
      (.replace (.removesuffix (repr cell) ".0") "." (or decimal "."))
      (.replace (tidied (str cell)) "\n" " ")))
  (.writerows (csv.writer text :lineterminator "\n") (gfor row rows (map written row)))
  (setv others (if (or options.sheet (< (len shown) 2))
                 []
                 [f"{(flag "sheet")} takes another sheet: {(listed (cut shown 1 None))}."]))
  (when (and others (not options.expected) (< sheet.width 2))
    (raise (DtreeError f"{path}: the sheet {name !r} holds no table. {(get others 0)}")))
  (setv table (delimited-table f"{path}, sheet {name}" (.getvalue text) (._replace options :separator ",")))
  (._replace table :decimal decimal :remarks [#* others #* table.remarks]))
