"What dtree says beside its results: one kind of error, and notes."

(import collections.abc [Iterable Iterator Sequence]
        contextlib [contextmanager]
        contextvars [ContextVar]
        difflib [get-close-matches]
        json
        re
        shlex
        typing [Any])

(setv ;; Who is calling: "python", "hy" at the prompt, or the "shell".
      CALLER (ContextVar "caller" :default "python")
      ;; The notes so far, within a job that may come to the same one twice.
      #^ "ContextVar[set[str] | None]" SAID (ContextVar "said" :default None))


(defn [contextmanager] #^ "Iterator[None]" setting [#^ "ContextVar[Any]" variable #^ object value]
  (setv before (.set variable value))
  (try (yield) (finally (.reset variable before))))

(defn #^ str flag [#^ str name #^ object [value None]]
  "An option as whoever called would write it: `(flag \"min-weight\" 2)` is --min-weight 2, or min_weight=2 from Python."
  (setv word (.replace name "_" "-")
        literal (if (isinstance value str) (json.dumps value :ensure-ascii False) (str value)))
  (match (.get CALLER)
    "hy" (if (is value None) f":{word}" f":{word} {literal}")
    "python" (+ (.replace name "-" "_") (if (is value None) "" f"={literal}"))
    _ (cond (is value False) f"--no-{word}"
            (or (is value None) (is value True)) f"--{word}"
            ;; A value that starts with a dash, and is no number, would be taken for an option.
            True (+ f"--{word}" (if (re.match r"-(?![\d.]*$)" (str value)) "=" " ") (shlex.quote (str value))))))


(defclass DtreeError [ValueError]
  "Bad input. The message names the place and the cause.")

(defn #^ None note [#^ str text]
  "Tell the user `text` on standard error, through the logger `dtree`."
  (import logging)
  (setv said (.get SAID))
  (when (not-in text (or said #()))
    (.warning (logging.getLogger "dtree") text))
  (when (is-not said None)
    (.add said text)))

(defn #^ str counted [#^ float number #^ str noun #^ "str | None" [plural None]]
  "`(counted 2 \"row\")` is \"2 rows\"."
  (+ f"{number :,} " (if (= number 1) noun (or plural f"{noun}s"))))

(defn #^ str listed [#^ "Iterable[object]" items #^ int [most 8]]
  "The first `most` of `items` with commas between, and a count of the rest."
  (let [words (lfor item items (str item))
        rest (- (len words) most)]
    (+ (.join ", " (cut words most))
       (if (> rest 0) f" and {rest :,} more" ""))))

(defn #^ int position [#^ object name #^ "Sequence[object]" names #^ str kind]
  "Where `name` stands in `names`, or an error that suggests the nearest `kind`."
  (when (getattr name "shape" None)
    (raise (DtreeError f"give the {kind}'s name, and not a {(. (type name) __name__)}")))
  (when (not-in name names)
    (let [near (get-close-matches (str name) (lfor known names (str known)) 1)
          hint (if near f"did you mean {(get near 0) !r}?" f"the choices are {(listed names 12)}")]
      (raise (DtreeError f"there is no {kind} {name !r}; {hint}"))))
  (.index names name))
