"The text of a file or of standard input."

(import codecs
        contextlib [AbstractContextManager nullcontext]
        json [detect-encoding]
        os
        sys
        typing [BinaryIO cast]
        unicodedata [normalize]
        zlib
        dtree.support.messages [DtreeError flag]
        dtree.readers.table [error-at])

(setv MOST-BYTES (** 2 31)
      BLOCK (** 2 18))


(defn #^ str source-name [#^ str path]
  (if (= path "-") "standard input" path))

(defn #^ bool is-gzip [#^ str path]
  (.endswith (.lower path) ".gz"))

(defn #^ "AbstractContextManager[BinaryIO]" opened [#^ str path]
  (when (is-gzip path)
    (import gzip)
    (return (cast BinaryIO (gzip.open path))))
  (if (= path "-") (nullcontext sys.stdin.buffer) (open path "rb")))

(defn #^ bytes bytes-of [#^ str path #^ int most]
  "The first `most` bytes of `path`, or somewhat more."
  (try
    (with [file (opened path)]
      (setv data (bytearray))
      (while (and (< (len data) most) (setx block (.read file BLOCK)))
        (+= data block)))
    (except [error #(OSError ValueError EOFError zlib.error)]
      (raise (DtreeError f"{(source-name path)}: {(or (getattr error "strerror" None) error)}") :from None)))
  (bytes data))

(defn #^ str text-of [#^ str path #^ "str | None" encoding #^ "int | None" [most None]]
  "The text of `path`, or of about its first `most` bytes."
  (setv source (source-name path)
        too-large (and (not most) (os.path.isfile path) (>= (os.path.getsize path) MOST-BYTES))
        data (if too-large b"" (bytes-of path (or most MOST-BYTES))))
  (when (or too-large (>= (len data) MOST-BYTES))
    (raise (DtreeError f"{source}: the limit is 2 GiB, except for Parquet and plain CSV files read with dtree-hy[fast]")))
  (setv name (or encoding (detect-encoding data)))
  (try
    (.encode "" name)
    (setv text (.decode ((codecs.getincrementaldecoder name)) data (not most)))
    (except [LookupError]
      (raise (DtreeError f"{(flag "encoding")} {encoding !r} is no known encoding of text") :from None))
    (except [error UnicodeError]
      (raise (error-at source (+ 1 (.count data b"\n" 0 (getattr error "start" 0)))
                       (if encoding
                         f"the text is not {name}, as {(flag "encoding" name)} says; name another encoding, or none for UTF-8"
                         (+ f"this is not text in {name}; if it is text, name its encoding, "
                            f"as in {(flag "encoding" "cp1252")} or {(flag "encoding" "gbk")}")))
             :from None)))
  (tidied (.removesuffix (.removeprefix text "\ufeff") "\x1a")))

(defn #^ str tidied [#^ str text]
  "`text` with every line end as a newline, and one spelling for each accented letter."
  (normalize "NFC" (.replace (.replace text "\r\n" "\n") "\r" "\n")))
