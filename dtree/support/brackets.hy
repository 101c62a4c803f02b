"Bracketed text as nested lists, read but never run. Atoms stay text.

A notation is a pattern whose groups say what each token is: `open`, `close`, `quote` (before a list),
`skip`, or `unclosed` (a lone quotation mark). Any other token is an atom."

(import collections.abc [Callable Iterable Iterator]
        re
        typing [Any]
        dtree.support.messages [DtreeError])

(setv LISP (re.compile (+ r"(?s)(?P<open>[(\[])|(?P<close>[)\]])|(?P<quote>['`])"
                          r"|(?P<skip>;[^\n]*|#\|.*?(?:\|#|\Z)|#lang [^\n]*|#(?=\())"
                          r"|\"(?:[^\"\\]|\\.)*+\"|\|[^|\n]*+\||#\{[^}\n]*+\}#|(?P<unclosed>\")|[^\s()\[\];\"]+"))
      CLOSERS {"(" ")"  "[" "]"  "{" "}"}
      DEFINERS #("define" "defvar" "defparameter" "defconstant" "def" "setv" "setq" "setf"))


(defclass Form [(get list Any)]
  "A list that knows its `opening` token, where it ends, and whether it was quoted or in square brackets."
  #^ "re.Match[str]" opening
  (setv end 0  quoted False)

  (defn [property] #^ int line [self]
    (line-of self.opening)))


(defn #^ int line-of [#^ "re.Match[str]" token]
  (+ 1 (.count token.string "\n" 0 (.start token))))

(defn #^ DtreeError error-in [#^ "re.Match[str]" token #^ str cause]
  (DtreeError f"line {(line-of token)}: {cause}"))

(defn #^ str lisp-atom [#^ "re.Match[str]" token]
  "An atom's text, without the marks of \"a b\", |a b| or Guile's #{a b}#."
  (setv text (.group token))
  (cond
    (and (> (len text) 1) (in (get text 0) "\"|") (= (get text 0) (get text -1)))
      (re.sub r"\\(.)" (fn [found] (.get {"n" "\n"  "r" "\r"  "t" "\t"} (get found 1) (get found 1))) (cut text 1 -1))
    (and (.startswith text "#{") (.endswith text "}#"))
      (re.sub r"\\x([0-9a-f]{1,5});" (fn [found] (chr (int (get found 1) 16))) (cut text 2 -2))
    True text))

(defn #^ "Iterator[Form]" forms
  [#^ "Iterable[re.Match[str]]" tokens #^ "Callable[[re.Match[str]], str]" [atom lisp-atom]
   #^ "int | None" [most-depth None]]
  "Each outermost list among `tokens`, as soon as it closes."
  (setv #^ "list[Form]" stack []
        #^ "str | None" previous None)
  (for [token tokens]
    (setv kind token.lastgroup)
    (cond
      (= kind "open")
        (let [form (Form)]
          (when (= (len stack) most-depth)
            (raise (error-in token f"lists are nested more than {most-depth} deep")))
          (setv form.opening token  form.quoted (or (= previous "quote") (= (.group token) "[")))
          (when stack
            (.append (get stack -1) form))
          (+= stack [form]))
      (= kind "close")
        (do (when (not (and stack (= (.group token) (get CLOSERS (.group (. stack [-1] opening))))))
              (raise (error-in token f"this {(.group token)} closes nothing that is open")))
            (setv closed (.pop stack)  closed.end (.end token)))
      (= kind "unclosed") (raise (error-in token "a quotation mark is never closed")))
    (when (and stack (not-in kind #("open" "close" "quote" "skip")))
      (.append (get stack -1) (atom token)))
    (when (and (= kind "close") (not stack))
      (yield closed))
    (setv previous kind))
  (for [unclosed (reversed stack)]
    (raise (error-in unclosed.opening f"the {(.group unclosed.opening)} that opens here is never closed"))))
