"What dtree says beside its results: one kind of error, and notes."

(import collections.abc [Iterable Sequence]
        contextvars [ContextVar]
        difflib [get-close-matches]
        re
        shlex)

(setv ;; Messages are written with the command's flags. They are respelled unless a command is running.
      IN-SHELL (ContextVar "in_shell" :default False)
      AT-PROMPT (ContextVar "at_prompt" :default False)
      ;; The values that can be told from the next word of a sentence: numbers, choices, a step, and a column that ends one.
      VALUE (+ r"\d+\b|[,.](?!\S)|(?:auto|cart|c45|handout|classify|regress|dmy|mdy|cp1252|gbk|text|assignment|branch|drop"
               r"|commonest[-a-z]*|none|pre|pessimistic|chi-squared|reduced-error|cost-complexity|evidence|NAME)\b"
               r"|(?<=--at ).+?(?=: )|(?<=give --nominal ).+(?=\.$)")
      FLAG (+ r"(?<![^\s(])--([a-z]+(?:-[a-z]+)*)(?: (" VALUE "))?")
      AS-SUBJECT (re.compile r" (?:must|is|needs|does|')")
      SWITCHES {"all" "all=True"  "by-leaves" "by_leaves=True"  "force" "force=True"  "header" "header=True"
                "no-header" "header=False"  "tie" "tie=True"  "unique" "unique=True"})


(defn #^ str spelled [#^ str text]
  "`text` for whoever called: from Python, `--min-weight 2` is `min_weight=2`. A quoted command stays as it is."
  (defn #^ str argument [#^ "re.Match[str]" found]
    (setv [name value] (.groups found)
          keyword (.replace (or name "") "-" "_"))
    (cond (not name) (.group found)
          (in name SWITCHES) (+ (get SWITCHES name) (if value f" {value}" ""))
          value f"{keyword}={(if (or (.isdigit value) (= value "NAME")) value f"\"{value}\"")}"
          (.match AS-SUBJECT found.string (.end found)) keyword
          True f"{keyword}="))
  (if (.get IN-SHELL) text (re.sub (+ "`[^`]*`|" FLAG) argument text :flags re.MULTILINE)))


(defn #^ str flag [#^ str name #^ object [value None]]
  "An option as whoever called would write it: `(flag \"min-weight\" 2)` is --min-weight 2, or min_weight=2 from Python."
  (setv word (.replace name "_" "-")
        keyword (.replace name "-" "_")
        literal (if (isinstance value str) f"\"{value}\"" (str value)))
  (cond
    (.get AT-PROMPT) (if (is value None) f":{word}" f":{word} {literal}")
    (not (.get IN-SHELL)) (if (is value None) keyword f"{keyword}={literal}")
    (is value False) f"--no-{word}"
    (or (is value None) (is value True)) f"--{word}"
    True f"--{word} {(shlex.quote (str value))}"))


(defclass DtreeError [ValueError]
  "Bad input. The message names the place and the cause."

  (defn #^ None __init__ [self #^ object #* parts]
    (.__init__ (super) #* (gfor part parts (if (isinstance part str) (spelled part) part)))))

(defn #^ None note [#^ str text]
  "Tell the user `text` on standard error, through the logger `dtree`."
  (import logging)
  (.warning (logging.getLogger "dtree") (spelled text)))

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
  (when (not-in name names)
    (let [near (get-close-matches (str name) (lfor known names (str known)) 1)
          hint (if near f"did you mean {(get near 0) !r}?" f"the choices are {(listed names 12)}")]
      (raise (DtreeError f"there is no {kind} {name !r}; {hint}"))))
  (.index names name))
