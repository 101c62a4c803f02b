"A list in a submission's text: an s-expression, JSON or a Python literal.

The libraries' parsers recur, and stop at a few hundred levels."

(import ast [literal-eval]
        collections.abc [Iterator]
        json
        re
        warnings [catch-warnings]
        dtree.support.brackets [Form LISP error-in forms lisp-atom]
        dtree.support.messages [DtreeError])

(setv MOST-TOKENS 1,000,000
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
      GROUPED-LISP (re.compile (+ r"\{[^{}()\n]*+\}(?![^\s()\[\]])|" (.removeprefix LISP.pattern "(?s)")) re.DOTALL))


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
