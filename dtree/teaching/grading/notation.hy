"The lists in a submission's text: s-expressions, JSON or Python's literals, among any other words.

The libraries' parsers recur, and stop at a few hundred levels."

(import ast [literal-eval]
        collections.abc [Iterator]
        json
        re
        warnings [catch-warnings]
        dtree.support.brackets [DEFINERS Form LISP error-in forms lisp-atom]
        dtree.support.messages [DtreeError])

(setv MOST-TOKENS 1,000,000
      MOST-FORMS 1000
      ;; A tree that is one leaf is looked for in so many lines, and in so many characters of each.
      LEAF-SEARCH 1000
      STRING r"\"(?:[^\"\\\n]|\\.)*+\"|'(?:[^'\\\n]|\\.)*+'"
      CONSTANT r"(?:-?\d[\d.]*+(?:[eE][-+]?\d+)?|[Tt]rue|[Ff]alse|None|null|nan|NaN)(?![^\s,:)\]}])"
      ;; NumPy prints its scalars as np.str_('red').
      LITERAL (+ r"(?P<skip>(?:#(?![tf(|{])|//)[^\n]*|,|frozenset(?=\()COLON)|(?P<open>[(\[{])|(?P<close>[)\]}])"
                 "|(?P<atom>" STRING "|" CONSTANT r")|np\.\w++\((?P<scalar>" STRING "|" CONSTANT r")\)"
                 r"|np\.(?P<truth>True|False)_|(?P<stray>\S{1,30})")
      DICTS (re.compile (.replace LITERAL "COLON" "|:"))
      ;; Outside a dict, a colon belongs to an atom such as 10:30.
      LISTS (re.compile (.replace LITERAL "COLON" ""))
      ;; A group of values, {a, b}, is one atom.
      GROUPED-LISP (re.compile (+ r"\{[^{}()\n]*+\}(?![^\s()\[\]])|" (.removeprefix LISP.pattern "(?s)")) re.DOTALL)
      ;; The next list, past any comments. A colon or a semicolon makes a face of a bracket.
      START (re.compile r"(?m)^[ \t]*+(?:;|#[ #!]|//).*|#\|(?s:.*?)(?:\|#|\Z)|[:;]-?\((?=[ \t]*$)|(?P<open>[(\[{])")
      ASIDE (re.compile r"[(\[{][^()\[\]{}\n]*+[)\]}]")
      STRAY-CLOSER (re.compile r"\s*+(?P<close>[)\]}])")
      ;; MIT Scheme prints a value as a comment, which the handout continues on further lines.
      VALUE (re.compile r"(?m)^;Value(?: \d+)?:(.*(?:\n;[ \t]+\(.*)*)")
      LABEL (re.compile r"^\s*(?:\$\d+ =|\w+ =|=>|[\w ]+: )"))


(defn #^ str uncommented [#^ str text]
  (.sub VALUE (fn [found] (.replace (get found 1) "\n;" "\n")) text))

(defn #^ "Iterator[Form]" read-forms [#^ str text]
  "The outermost lists of `text`. An aside in brackets need not be well formed."
  (setv place 0  count 0)
  (while (setx found (.search START text place))
    (setv place (.end found))
    (when (not found.lastgroup)
      (continue))
    (+= count 1)
    (when (> count MOST-FORMS)
      (raise (DtreeError f"it has over {MOST-FORMS :,} separate lists, too many for a tree")))
    (try
      (setv form (read-form text (.start found)))
      (except [DtreeError]
        (when (.match ASIDE text (.start found))
          (continue))
        (raise)))
    (setv place form.end)
    (when (setx closer (.match STRAY-CLOSER text place))
      (raise (error-in (or (.search (re.compile r"\S") text place) closer)
                       f"this {(get closer "close")} closes nothing that is open")))
    (yield form)))

(defn #^ Form read-form [#^ str text #^ int [start 0]]
  "The list that opens at `start`: a literal if it can be, and otherwise an s-expression."
  (try
    (return (next (forms (tokens (if (>= (.find text "{" start) 0) DICTS LISTS) text start) literal-atom)))
    (except [NoLiteral]
      (when (= (get text start) "{")
        (raise))))
  (next (forms (tokens GROUPED-LISP text start) lisp-word)))

(defn #^ "Iterator[re.Match[str]]" tokens [#^ "re.Pattern[str]" pattern #^ str text #^ int start]
  (for [[number token] (enumerate (.finditer pattern text start))]
    (when (= number MOST-TOKENS)
      (raise (DtreeError f"it has over {MOST-TOKENS :,} words and brackets, too many for a tree")))
    (yield token)))

(defn #^ bool is-definition [#^ Form form]
  (and (>= (len form) 3) (isinstance (get form 0) str) (in (.lower (get form 0)) DEFINERS)
       (isinstance (get form 1) str)))

(defn #^ object value-of [#^ Form form]
  "What `form` defines or quotes, or else itself."
  (match (if (is-definition form) (get form 2) form)
    ["quote" quoted] quoted
    value value))

(defn #^ "list[str]" lone-words [#^ str text]
  "The atoms that have a line to themselves, but for a label such as Guile's `$1 =`."
  (lfor line (cut (.splitlines text) LEAF-SEARCH)
        :if (not (.startswith line "```"))
        :setv found (lfor token (.finditer LISP (.sub LABEL "" (cut line LEAF-SEARCH)))
                          :if (not-in token.lastgroup ["skip" "quote"])
                          token)
        :if (and (= (len found) 1) (not (. found [0] lastgroup)))
        (.removesuffix (lisp-word (get found 0)) "'")))


(defclass NoLiteral [DtreeError])

(defn #^ str literal-atom [#^ "re.Match[str]" token]
  (when (= token.lastgroup "stray")
    (raise (NoLiteral (error-in token f"{(.group token) !r} is not a quoted string or a number"))))
  (unquoted (.group token (or token.lastgroup 0)) token))

(defn #^ str lisp-word [#^ "re.Match[str]" token]
  (if (.startswith (.group token) "\"") (unquoted (.group token) token) (lisp-atom token)))

(defn #^ str unquoted [#^ str text #^ "re.Match[str]" token]
  (try
    (cond
      (not-in (get text 0) "\"'") text
      (not-in "\\" text) (cut text 1 -1)
      (and (.startswith text "\"") (not (re.search r"\\[xU']" text))) (str (json.loads text :strict False))
      True (with [(catch-warnings :action "ignore")] (str (literal-eval text))))
    (except [[SyntaxError ValueError]]
      (raise (error-in token "a backslash in this string escapes nothing") :from None))))
