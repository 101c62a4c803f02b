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
          sheet (.get-sheet-by-index book (position name book.sheet-names "sheet")))
    (except [error #(OSError DtreeError)]
      (raise (DtreeError f"{path}: {error}") :from None))
    (except [error CalamineError]
      (raise (DtreeError f"{path}: {error}, so dtree cannot read this workbook; save the table as CSV") :from None)))
  (setv decimal (or options.decimal ".")
        text (StringIO))
  (defn #^ str written [#^ object cell]
    (if (isinstance cell float)
      (.replace (.removesuffix (repr cell) ".0") "." decimal)
      (.replace (tidied (str cell)) "\n" " ")))
  (.writerows (csv.writer text :lineterminator "\n") (gfor row (.to-python sheet False) (map written row)))
  (setv table (delimited-table f"{path}, sheet {name}" (.getvalue text) (._replace options :separator ","))
        others (if options.sheet [] (cut shown 1 None)))
  (._replace table :decimal decimal
             :remarks [#* (if others [f"{(flag "sheet")} takes another sheet: {(listed others)}."] []) #* table.remarks]))
