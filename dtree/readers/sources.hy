"Tell what a source is, and hand it to the reader of its format."

(import os
        re
        dtree.support.messages [DtreeError listed]
        dtree.readers.table [Options Table repeated]
        typing [Any])

(setv LISP-SUFFIXES #(".scm" ".lisp" ".hy" ".sexp" ".ss" ".rkt")
      LISP-START r"(?:\s|;.*|#lang .*)*+(?:#\||['`]?\(\s*['(;]|'[(\[]|\((?i:def|set[vqf]|import)|\([^,\t\n]*[(\n])"
      ARFF-START r"(?i)(?:\s|%.*)*+@(?:relation|attribute)\s"
      ;; Above this many bytes, pyarrow repays its import.
      LARGE 4,000,000)


(defn #^ Table table-of [#^ Any source #^ Options options]
  "The table in `source`, whose columns have distinct names."
  (when (not-in options.decimal [None "." ","])
    (raise (DtreeError f"--decimal must be . or , and not {options.decimal !r}")))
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

(defn #^ Table file-table [#^ str path #^ Options options]
  (import dtree.readers.text [source-name text-of])
  (setv suffix (.lower (get (os.path.splitext path) 1))
        source (source-name path)
        options (if (and (is options.header None) (in suffix #(".data" ".test")))
                  (._replace options :header False)
                  options))
  (when (in suffix #(".names" ".data" ".test"))
    (import dtree.readers.c45 [c45-table])
    (setv table (c45-table path options))
    (when table
      (return table)))
  (setv large (and (os.path.isfile path) (> (os.path.getsize path) LARGE))
        text (text-of path options.encoding :head large))
  (defn #^ str whole []
    (if large (text-of path options.encoding) text))
  (cond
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

(defn #^ (| Table None) quick-table [#^ str path #^ str head #^ Options options]
  (try (import dtree.readers.large [large-table])
       (except [ImportError] (return None)))
  (large-table path head options))
