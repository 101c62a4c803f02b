"One line that helps, in place of a traceback, for a slip at the prompt."

(import difflib [get-close-matches]
        builtins
        re
        traceback [extract-tb]
        hy
        dtree.data.tdata [as-number]
        dtree.scheme [Namespace]
        dtree.teaching.repl.syntax [SPELLINGS])

;; Python's words for a slip, and ours.
(setv REWORDINGS
      {r"reader macro '#(t|f|true|false)' is not defined" (get SPELLINGS "#t")
       r"empty expressions are not allowed.*" "write the empty list as '()"
       r"Ran into a '\)' where it wasn't expected\." "a ) has no ( to close"
       r"parse error for pattern macro '(.+?)': got unexpected (?:token: .*?|end of macro call), expected: "
         r"this \1 is not as Hy writes it; expected: "
       r"'(?:list|Form|str|Symbol|int|float|bool|Fraction)' object is not callable"
         "a value stands first in round brackets, where a procedure belongs; quote data, as in '(1 2), or drop the brackets"
       r"maximum recursion depth exceeded.*" "the recursion went too deep; does it reach a case that stops?"
       r"'bool' object is not (subscriptable|iterable)" "False is not a list; assoc and member give it when they find nothing"
       r"\bForm\b" "list"
       r"'Symbol'" "'str'"})


(defn #^ str slip-text [#^ BaseException error #^ Namespace namespace]
  (+ "Error" (whereabouts error) ": " (cause error namespace)))

(defn #^ str whereabouts [#^ BaseException error]
  "The innermost of the student's own procedures that was running, and its place if it came from a file."
  (when (isinstance error SyntaxError)
    (return (if (is-file error.filename) f" at {error.filename} line {error.lineno}" "")))
  (setv frames (lfor frame (extract-tb error.__traceback__)
                     :if (or (.startswith frame.filename "<stdin>") (is-file frame.filename))
                     frame)
        named (lfor frame frames  :if (not (.startswith frame.name #("<" "_hy_")))  frame.name))
  (+ (if named f" in {(hy.unmangle (get named -1))}" "")
     (.join "" (gfor frame (cut frames -1 None) :if (is-file frame.filename) f" at {frame.filename} line {frame.lineno}"))))

(defn #^ bool is-file [#^ "str | None" path]
  "Is this a file of the student's forms, and not one of dtree's or Hy's?"
  (and (is-not path None) (.endswith (.lower path) #(".scm" ".ss" ".hy"))
       (not (.startswith path #(#* hy.I.dtree.__path__ #* hy.__path__)))))

(defn #^ str cause [#^ BaseException error #^ Namespace namespace]
  (setv text (match error
               (NameError :name (str name)) (undefined (hy.unmangle name) namespace)
               (OSError :filename (str path)) f"{path}: {error.strerror}"
               (KeyError) f"there is no key {error}"
               (SyntaxError) (get (.splitlines (.strip (str error.msg))) -1)
               _ (or (str error) (. (type error) __name__))))
  (for [[pattern ours] (.items REWORDINGS)]
    (setv text (re.sub pattern ours text)))
  ;; Python's messages spell a procedure's name as Python does.
  (re.sub r"\b(\w+)\(\)" (fn [found] (hy.unmangle (get found 1))) text))

(defn #^ str undefined [#^ str name #^ Namespace namespace]
  (let [known (gfor known [#* namespace #* (.get namespace "_hy_macros" []) #* (dir builtins) "defn" "setv"]
                    (hy.unmangle known))
        near (get-close-matches name (list known) 1 0.75)]
    (cond (in name SPELLINGS) (get SPELLINGS name)
          (is-not (as-number name) None) f"write the fraction {name} with a quote, '{name}, or as (/ {(.replace name "/" " ")})"
          (= (get name 0) ",") "a comma unquotes only after a backquote, as in `(1 ,x)"
          (in (get name 0) "‘’") f"the quotation mark in {name} is a curly one; type a straight '"
          near f"{name} is not defined; did you mean {(get near 0)}?"
          True f"{name} is not defined; define it or, if it is meant as a symbol, quote it: '{name}")))
