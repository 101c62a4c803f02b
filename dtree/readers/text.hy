"The text of a file or of standard input."

(import codecs
        contextlib [nullcontext]
        json [detect-encoding]
        os
        sys
        unicodedata [normalize]
        dtree.support.messages [DtreeError]
        dtree.readers.table [error-at])

(setv MOST-BYTES (** 2 31)
      HEAD-BYTES (** 2 18)
      SIGNATURES {b"PK\x03\x04" "a spreadsheet workbook or a zip archive"
                  b"\xd0\xcf\x11\xe0" "a spreadsheet workbook"
                  b"\x1f\x8b" "a gzip archive"
                  b"PAR1\x15" "a Parquet file"
                  b"%PDF-" "a PDF document"})


(defn #^ str source-name [#^ str path]
  (if (= path "-") "standard input" path))

(defn #^ bytes bytes-of [#^ str path #^ int most]
  "The first `most` bytes of `path`, or somewhat more."
  (try
    (with [file (if (= path "-") (nullcontext sys.stdin.buffer) (open path "rb"))]
      (setv data (bytearray))
      (while (and (< (len data) most) (setx block (.read file HEAD-BYTES)))
        (+= data block)))
    (except [error #(OSError ValueError)]
      (raise (DtreeError f"{(source-name path)}: {(getattr error "strerror" error)}") :from None)))
  (bytes data))

(defn #^ str text-of [#^ str path #^ (| str None) encoding #^ bool [head False]]
  "The text of `path`, or only its `head`."
  (setv source (source-name path))
  (when (and (not head) (os.path.isfile path) (>= (os.path.getsize path) MOST-BYTES))
    (raise (size-error source)))
  (setv data (bytes-of path (if head HEAD-BYTES MOST-BYTES)))
  (when (>= (len data) MOST-BYTES)
    (raise (size-error source)))
  (for [[signature kind] (.items SIGNATURES)  :if (.startswith data signature)]
    (raise (DtreeError f"{source}: this is {kind}, not text; save the table as CSV")))
  (setv encoding (or encoding (detect-encoding data)))
  (try
    (.encode "" encoding)
    (setv text (.decode ((codecs.getincrementaldecoder encoding)) data (not head)))
    (except [LookupError]
      (raise (DtreeError f"--encoding {encoding !r} is no known encoding of text") :from None))
    (except [error UnicodeError]
      (raise (error-at source (+ 1 (.count data b"\n" 0 (getattr error "start" 0)))
                       f"the text is not {encoding}; name its encoding, as in --encoding cp1252 or --encoding gbk")
             :from None)))
  (when (in "\0" text)
    (raise (DtreeError f"{source}: this is not text; if it is UTF-16, give --encoding utf-16")))
  (tidied (.removesuffix (.removeprefix text "\ufeff") "\x1a")))

(defn #^ str tidied [#^ str text]
  "`text` with every line end as a newline, and one spelling for each accented letter."
  (normalize "NFC" (.replace (.replace text "\r\n" "\n") "\r" "\n")))

(defn #^ DtreeError size-error [#^ str source]
  (DtreeError f"{source}: the limit is 2 GiB, except for CSV files read with the extra dtree-hy[fast]"))
