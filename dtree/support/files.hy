"Writing a file whole or not at all, and never over an input."

(import collections.abc [Iterable]
        contextlib [suppress]
        os
        pathlib [Path]
        dtree.support.messages [DtreeError])


(defn #^ None check-output [#^ str option #^ str path #^ "Iterable[str]" inputs]
  "Refuse an output at `path` that is one of the `inputs` under any name. The input - is standard input."
  (for [source inputs  :if (os.path.isfile path)]
    (setv same False)
    (with [(suppress OSError ValueError)]
      (setv same (os.path.samestat (os.stat path) (os.stat (if (= source "-") 0 source)))))
    (when same
      (raise (DtreeError f"{option} {path} would write over the data; choose another name")))))

(defn #^ None write-whole [#^ "str | os.PathLike[str]" path #^ str text]
  "Put `text` at `path` in one step, so that a failure or Ctrl-C leaves what was there."
  (setv target (Path path))
  (try
    (if (and (.exists target) (not (.is-file target)))
      (.write-text target text :encoding "utf-8")  ; A device or a pipe cannot be replaced.
      (replace-file (.resolve target) text))
    (except [error OSError]
      (raise (DtreeError f"{path}: cannot write it: {error.strerror}") :from None)))
  None)

(defn #^ int replace-file [#^ Path target #^ str text]
  (setv draft (.with-name target f".{target.name}.{(.hex (os.urandom 4))}"))
  (try
    (with [file (open draft "x" :encoding "utf-8" :newline "")]
      (when (.exists target)
        (.chmod draft (. (.stat target) st-mode)))
      (setv written (.write file text))
      (.flush file)
      (os.fsync (.fileno file)))
    (.replace draft target)
    (finally
      (.unlink draft :missing-ok True)))
  written)
