"A submission's text as nested lists: s-expressions, JSON or Python's literals, read but never run.

Atoms stay text. The libraries' parsers recur, and stop at a few hundred levels."

(import ast [literal-eval]
        collections.abc [Iterable]
        itertools [islice]
        json
        re
        typing [Any]
        warnings [catch-warnings]
        dtree.support.messages [DtreeError]
        dtree.readers.sexp [DEFINERS TOKEN atom])

(setv MOST-TOKENS 1,000,000
      CLOSERS {"(" ")"  "[" "]"  "{" "}"}
      STRING r"\"(?:[^\"\\\n]|\\.)*+\"|'(?:[^'\\\n]|\\.)*+'"
      CONSTANT r"(?:-?\d[\d.]*+(?:[eE][-+]?\d+)?|[Tt]rue|[Ff]alse|None|null|nan|NaN)(?![^\s,:)\]}])"
      ;; NumPy prints its scalars as np.str_('red'). Anything else is a stray.
      LITERAL (re.compile (+ r"(?:#(?![tf(|])|//)[^\n]*|,|(?P<colon>:)|(?P<token>[()\[\]{}]|" STRING "|" CONSTANT ")"
                             r"|np\.\w++\((?P<scalar>" STRING "|" CONSTANT r")\)|np\.(?P<truth>True|False)_"
                             r"|(?P<stray>\S{1,30})"))
      ;; What may stand before a tree: a Markdown fence, `tree =`, or MIT Scheme's `;Value:`.
      WRAPPING (re.compile r"(?m)^```.*|^\w++ *= *(?=[(\[{])|^;Value(?: \d+)?:"))


(defclass Pairs [(get list Any)]
  "A dict as it was written: key, value, key, value, with any repeats.")


(defn #^ Any read-form [#^ str text]
  "The one form that `text` holds, bare or defined."
  (setv text (.sub WRAPPING "" text)
        ;; Outside a dict, a colon belongs to an atom such as 10:30.
        ignored (if (in "{" text) [None "colon"] [None])
        literals (lfor found (matches LITERAL text) :if (not-in found.lastgroup ignored) found)
        stray (next (gfor found literals :if (in found.lastgroup ["stray" "colon"]) found) None))
  (when (and stray (= (.group (get literals 0)) "{"))
    (raise (fault stray f"{(.group stray) !r} is not a quoted string or a number")))
  (setv forms (nest (if stray
                      (gfor found (matches TOKEN text)
                            :if (not (or (in (.group found) #("\n" "'" "`" "#"))
                                         (.startswith (.group found) #(";" "#|" "#lang "))))
                            found)
                      literals)))
  ;; A file may define its data first, and the tree last.
  (when (not (and forms (all (gfor form (cut forms -1) (is-not (defined form) form)))))
    (raise (DtreeError (if forms "expected one tree and no other text" "there is no tree in it"))))
  (defined (get forms -1)))

(defn #^ (get list Any) matches [#^ (get re.Pattern str) pattern #^ str text]
  (let [found (list (islice (.finditer pattern text) MOST-TOKENS))]
    (when (= (len found) MOST-TOKENS)
      (raise (DtreeError f"it has over {MOST-TOKENS :,} words and brackets, too many for a tree")))
    found))

(defn #^ Any defined [#^ Any form]
  (match form
    [(str head) (str) value] :if (in head DEFINERS) value
    _ form))

(defn #^ (get list Any) nest [#^ (get Iterable Any) tokens]
  (setv #^ (get list Any) stack [#(None [])])
  (for [found tokens]
    (setv token (.group found (or found.lastgroup 0))
          [opening items] (get stack -1))
    (cond
      (in token CLOSERS) (let [form (if (= token "{") (Pairs) [])]
                           (.append items form)
                           (.append stack #(found form)))
      (not-in token (.values CLOSERS)) (.append items (unquoted token found))
      (and opening (= token (get CLOSERS (.group opening)))) (.pop stack)
      True (raise (fault found f"this {token} closes nothing that is open"))))
  (setv [opening forms] (get stack -1))
  (when opening
    (raise (fault opening f"the {(.group opening)} that opens here is never closed")))
  (list forms))

(defn #^ str unquoted [#^ str token #^ Any found]
  (when (= token "\"")
    (raise (fault found "a quotation mark is never closed")))
  (try
    (cond
      (not-in (get token 0) "\"'") (atom token)
      (not-in "\\" token) (cut token 1 -1)
      (and (.startswith token "\"") (not (re.search r"\\[xU']" token))) (str (json.loads token :strict False))
      True (with [(catch-warnings :action "ignore")] (str (literal-eval token))))
    (except [[SyntaxError ValueError]]
      (raise (fault found "a backslash in this string escapes nothing") :from None))))

(defn #^ DtreeError fault [#^ Any found #^ str cause]
  (DtreeError f"line {(+ 1 (.count found.string "\n" 0 (.start found)))}: {cause}"))
