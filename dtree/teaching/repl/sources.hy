"The text of a procedure's definition, whether it is the port's or a student's."

(import inspect [unwrap]
        linecache
        types [FunctionType]
        hy
        dtree.support.messages [DtreeError]
        dtree.teaching.repl.swapping [HOMES original])


(defn #^ str source-text [#^ str word #^ object procedure]
  "The definition of `procedure`, known as `word`. One of the port's learners comes with its recursion."
  (setv inner (if (callable procedure) (unwrap procedure) None))
  (when (not (isinstance inner FunctionType))
    (raise (DtreeError f"{word} is not a procedure written in Hy, so it has no source to show")))
  (when (not (and (in inner.__name__ HOMES) (.startswith inner.__module__ "dtree.")))
    (return (definition word inner)))
  (setv function (original inner.__name__)
        recursions (lfor name function.__code__.co-names
                         :if (and (.endswith name "_subtree") (!= name function.__name__))
                         (original name)))
  (.join "\n\n" (gfor each [function #* recursions] (definition word each))))

(defn #^ str definition [#^ str word #^ FunctionType function]
  "The lines of the top-level form in which `function` was written."
  (setv code function.__code__
        lines (linecache.getlines code.co-filename))
  (for [form (hy.read-many (.join "" lines) :skip-shebang True)]
    (when (<= form.start-line code.co-firstlineno form.end-line)
      (return (.rstrip (.join "" (cut lines (- form.start-line 1) form.end-line))))))
  (raise (DtreeError f"the source of {word} is not at hand")))
