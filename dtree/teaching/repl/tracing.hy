"Showing each call of a procedure and its result, indented, in the handout's layout."

(import functools [update-wrapper]
        textwrap [indent]
        hy
        dtree.data.quoted [plain]
        dtree.model.sexp [sexp]
        dtree.teaching.repl.lists [Procedure])


(defn #^ str hanging [#^ str lead #^ str text]
  "`text` after `lead`, with its later lines under its first."
  (+ lead (cut (indent text (* " " (len lead))) (len lead) None)))

(defn #^ str call-text [#^ str word #^ "list[object]" arguments]
  "A call on one line if it fits; otherwise with an argument a line, as the handout writes `split-tdata`."
  (let [texts (lfor argument arguments (sexp (plain argument)))
        line (+ "(" (.join " " [word #* texts]) ")")]
    (if (and (< (len line) 72) (not-in "\n" line))
      line
      (hanging f"({word} " (+ (.join "\n" texts) ")")))))


(defclass Traced []
  "The procedure `untraced`, printing as it is called."

  ;; How many traced calls are under way.
  (setv depth 0)

  (defn #^ None __init__ [self #^ str name #^ Procedure untraced]
    (update-wrapper self untraced)
    (setv self.word (hy.unmangle name)  self.untraced untraced))

  (defn #^ object __call__ [self #^ object #* arguments #^ object #** options]
    (setv margin (* "|  " Traced.depth)
          keywords (lfor [key value] (.items options)  part [f":{(hy.unmangle key)}" value]  part))
    (print (indent (call-text self.word [#* arguments #* keywords]) margin))
    (+= Traced.depth 1)
    (try
      (setv result (self.untraced #* arguments #** options))
      (finally (-= Traced.depth 1)))
    (print (indent (hanging ";Value: " (sexp (plain result))) margin))
    result))
