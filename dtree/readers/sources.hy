"Tell what a source is, and hand it to the reader of its format."

(import os
        re
        dtree.support.messages [DtreeError flag listed]
        dtree.readers.table [Given Options Table repeated]
        dtree.readers.text [is-gzip source-name text-of])

(setv LISP-SUFFIXES #(".scm" ".lisp" ".hy" ".sexp" ".ss" ".rkt")
      C45-SUFFIXES #(".names" ".data" ".test")
      LISP-START r"(?:\s|;.*|#lang .*)*+(?:#\||['`]?\(\s*['(;]|'[(\[]|\((?i:def|set[vqf]|import)|\([^,\t\n]*[(\n])"
      ARFF-START r"(?i)(?:\s|%.*)*+@(?:relation|attribute)\s"
      ;; Above this many bytes, pyarrow repays its import.
      LARGE 4,000,000)


(defn #^ Table table-of [#^ Given source #^ Options options]
  "The table in `source`, whose columns have distinct names."
  (when (not-in options.decimal [None "." ","])
    (raise (DtreeError f"{(flag "decimal")} must be . or , and not {options.decimal !r}")))
  (when (not-in options.date-order [None "dmy" "mdy" "ymd"])
    (raise (DtreeError f"{(flag "date-order")} must be dmy, mdy or ymd, and not {options.date-order !r}")))
  (let [table (cond
                (isinstance source Table) source
                (isinstance source #(str os.PathLike)) (file-table (os.fsdecode source) options)
                (hasattr source "shape") (do (import dtree.readers.frames [frame-table])
                                             (frame-table source))
                True (do (import dtree.readers.records [records-table])
                         (records-table source options)))]
    (when (< (len (set table.names)) (len table.names))
      (raise (DtreeError f"{table.source}: more than one column is named {(listed (map repr (repeated table.names)))}")))
    table))

(defn #^ "list[str]" files-of [#^ str path]
  "The files that belong to the data set at `path`: C4.5 keeps one in three."
  (let [[stem suffix] (os.path.splitext (if (is-gzip path) (cut path -3) path))]
    [path #* (gfor other C45-SUFFIXES  :if (in (.lower suffix) C45-SUFFIXES)
                   (+ stem (if (.isupper suffix) (.upper other) other)))]))

(defn #^ Table file-table [#^ str path #^ Options options]
  (setv suffix (get (os.path.splitext (.removesuffix (.lower path) ".gz")) 1))
  (when (in suffix #(".xlsx" ".xlsm" ".xls" ".ods" ".numbers"))
    (raise (DtreeError f"{path}: dtree does not read a spreadsheet workbook; save the table as CSV")))
  (when (in suffix #(".parquet" ".pq"))
    (try (import dtree.readers.arrow [parquet-file]  dtree.readers.frames [frame-table])
         (except [ImportError]
           (raise (DtreeError f"{path}: reading Parquet needs pyarrow; install dtree-hy[parquet]") :from None)))
    (return (._replace (frame-table (parquet-file path)) :source path)))
  (when (not-in suffix C45-SUFFIXES)
    (return (text-table path suffix options)))
  (import dtree.readers.c45 [c45-table])
  (setv [_ names-path data-path _] (files-of path)
        described (or (= suffix ".names") (os.path.isfile names-path)))
  (or (when described (c45-table names-path (if (= suffix ".names") data-path path) (= suffix ".names") options))
      (let [table (text-table path suffix (._replace options :header (bool options.header)))]
        (._replace table :remarks [#* (* [f"{names-path} is no C4.5 schema, so it is not used."] described)
                                   #* table.remarks]))))

(defn #^ Table text-table [#^ str path #^ str suffix #^ Options options]
  (setv source (source-name path)
        large (and (os.path.isfile path) (not (is-gzip path)) (> (os.path.getsize path) LARGE))
        text (text-of path options.encoding (when large (** 2 21))))
  (defn #^ str whole []
    (if large (text-of path options.encoding) text))
  (cond
    ;; The wrong encoding runs the lines together, or puts control characters between the letters.
    (and options.encoding (not (re.match r"\s*+[^\x00-\x08\n]*+\n|[ -~\t]*+$" text)))
      (raise (DtreeError f"{source}: the text has no lines of a table; is {(flag "encoding" options.encoding)} right?"))
    (or (= suffix ".arff") (re.match ARFF-START text))
      (do (import dtree.readers.arff [arff-table])
          (arff-table source (whole)))
    (or (in suffix LISP-SUFFIXES) (and (not-in suffix #(".csv" ".tsv")) (re.match LISP-START text)))
      (do (import dtree.readers.sexp [sexp-table])
          (sexp-table source (whole) options))
    (re.match r"\s*(?:\[\s*)?\{\s*\"" text)
      (raise (DtreeError f"{source}: this is JSON, not a table; save the data as CSV, or give a saved model to predict or export"))
    True
      (do (import dtree.readers.delimited [delimited-table])
          (or (when large (quick-table path text options))
              (delimited-table source (whole) options)))))

(defn #^ "Table | None" quick-table [#^ str path #^ str start #^ Options options]
  (try (import dtree.readers.large [large-table])
       (except [ImportError] (return None)))
  (large-table path start options))
