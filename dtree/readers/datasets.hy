"A data set as a table again, to be coded for another model."

(import dtree.data.dataset [Attribute Column Dataset as-list]
        dtree.data.kinds [cut-value]
        dtree.readers.table [Cell Cells Numbers Raw Table factor])


(defn #^ Table dataset-table [#^ Dataset data]
  (Table "the data set" [#* data.names data.target.name]
         (lfor [attribute column] (zip [#* data.attributes data.target] [#* data.columns data.classes] :strict True)
               (raw-column attribute column data))
         (len data)
         :literal True
         :classed True
         :labels (when (is-not data.labels None) (factor data.labels))))

(defn #^ Raw raw-column [#^ Attribute attribute #^ Column column #^ Dataset data]
  (setv in-percent (in attribute.name data.reading.percents))
  (defn #^ Cell cell [#^ float code]
    (cond
      (not attribute.continuous) (get attribute.known (int code))
      in-percent (.replace f"{code}%" "." (if data.reading.decimal-commas "," "."))
      True (cut-value attribute code)))
  (defn #^ Cells cells []
    (let [[codes rows] (factor (lfor code (as-list column) (when (= code code) code)))]
      (Cells (lfor code codes (when (is-not code None) (cell code))) rows)))
  (if (and attribute.continuous (= attribute.kind "number") (not (or in-percent (isinstance column list))))
    (Numbers column cells :finite True)
    (cells)))
