"A submission whose procedures can be called. Its worker is started afresh whenever it dies."

(import pathlib [Path]
        re
        threading [Event]
        dtree.teaching.code.languages [Language]
        dtree.teaching.code.loading [source-of]
        dtree.teaching.code.process [Died TimedOut Worker])

(setv START-SECONDS 120
      MOST-SKIPPED 5
      MOST-FORMS 10,000
      MOST-BYTES (** 2 22))


(defclass NoResult [AssertionError]
  "A call gave nothing to judge.")


(defclass Student []
  "`notes` tell of the top-level forms that failed, which cost nothing in themselves."

  (defn #^ None __init__ [self #^ Language language #^ Path file #^ float seconds #^ Event cancelled]
    (setv self.language language  self.file file  self.seconds seconds  self.cancelled cancelled
          #^ "Worker | None" self.worker None
          #^ "set[int]" self.skipped (set)
          #^ "dict[int, str]" self.notes {}
          self.timeouts 0
          self.results 0))

  (defn #^ None stop [self]
    (when self.worker
      (.stop self.worker))
    (setv self.worker None))

  (defn #^ Worker loaded [self]
    "The worker, with the file loaded but for the forms that have ended a worker before."
    (while (not self.worker)
      (when (> (len self.skipped) MOST-SKIPPED)
        (raise (NoResult "The file does not load.")))
      (setv self.worker (Worker self.language self.file self.cancelled))
      (.load self self.worker))
    self.worker)

  (defn #^ None load [self #^ Worker worker]
    (try
      (.reply worker START-SECONDS)
      (except [error Died]
        (raise (OSError f"{self.language.name} does not start: it {error}") :from None)))
    (for [number (range 1 MOST-FORMS)]
      (try
        ;; A form may import a large library, so it has longer than a call.
        (match (.ask worker [(if (in number self.skipped) "skip" "run")] (* 2 self.seconds))
          ["end"] (return)
          ["error" message] (setv (get self.notes number) f"Top-level form {number} failed: {(.tidy self message)}"))
        (except [error Died]
          (setv (get self.notes number) f"Top-level form {number} {error}, and was left out.")
          (.add self.skipped number)
          (.stop self)
          (return)))))

  (defn #^ object call [self #^ str name #^ "list[object]" arguments]
    "The result of the procedure `name`, which must leave its `arguments` as they were."
    (setv worker (.loaded self))
    (try
      (setv reply (.ask worker [name #* arguments] self.seconds))
      (except [error Died]
        (+= self.timeouts (isinstance error TimedOut))
        (.stop self)
        (raise (NoResult f"The call {error}.") :from None)))
    (match reply
      ["value" result after]
        (do (+= self.results 1)
            (when (!= (as-lists after) (as-lists arguments))
              (raise (AssertionError "The procedure changed its arguments; build new lists instead.")))
            result)
      ["error" message] (raise (NoResult f"The call failed: {(.tidy self message)}"))
      _ (raise (NoResult f"The file does not define its own {name}."))))

  (defn #^ str tidy [self #^ object message]
    "An error's `message` on one short line, without the scratch folder's name."
    (cut (.join " " (.split (.replace (str message) f"{self.file.parent}/" ""))) 300)))


(defn #^ object as-lists [#^ object data]
  (match data
    (dict) (as-lists (lfor [key value] (.items data) [key value]))
    (list) (lfor item data (as-lists item))
    _ data))

(defn #^ Path copy-into [#^ Path folder #^ Path file]
  "Copy `file` into `folder`, with the files beside it that it names, which may hold its data or helpers."
  (setv source (source-of file)
        words (set (re.findall r"[\w.-]+" source)))
  (for [other (.iterdir file.parent)]
    (when (and (& #{other.name other.stem (.replace other.stem "_" "-")} words)
               (.is-file other) (<= (. (.stat other) st-size) MOST-BYTES))
      (.write-bytes (/ folder other.name) (.read-bytes other))))
  ;; Neither Scheme knows Racket's first line.
  (.write-text (/ folder file.name) (re.sub r"(?m)^#lang .*" "" source) :encoding "utf-8")
  (/ folder file.name))
