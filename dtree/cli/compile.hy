"dtree compile"

(import argparse [ArgumentParser Namespace]
        dtree.cli.options [group]
        dtree.data.dataset [Attribute Dataset]
        dtree.engine.fit [fit]
        dtree.engine.representations [PREDICTION has-columns moved need-of predictions]
        dtree.methods.jobs [prepare]
        dtree.methods.options [METHODS can-regress]
        dtree.support.messages [DtreeError]
        dtree.support.threads [WORTH-THREADS]
        dtree.teaching.worked.explanation [explain])

;; Enough values that a column is sorted, or counted in bins.
(setv VALUES 300)


(defn #^ None arguments [#^ ArgumentParser parser]
  (setv add (group parser "what to compile"))
  (add "methods" :nargs "*" :metavar "METHOD" :help f"{(.join ", " METHODS)} (default: auto)")
  (add "--explain" :action "store_true" :help "also what explain, compare and grade need, which takes as long again"))

(defn #^ None run [#^ Namespace options]
  (setv names (or options.methods ["auto"])
        jobs (lfor name names  regresses [False True]  :if (or (not regresses) (can-regress name))  #(name regresses)))
  (when (not (has-columns))
    (raise (DtreeError "there is nothing to compile with: install dtree with its extra `fast`")))
  (for [[name regresses] jobs]
    (setv [data method] (prepare (sample regresses) name :quiet True))
    (.update moved [(need-of method) PREDICTION])
    (predictions (. (fit data method 2) model) data True)
    (when options.explain
      (.add moved (need-of method "examine"))
      (repr (explain data :method name :quiet True)))
    (print f"Method {name} is compiled, for {(if regresses "numbers" "classes")}.")))

(defn #^ Dataset sample [#^ bool regresses]
  "A table with every kind of column that is coded in a way of its own, and enough rows for threads."
  (setv rows (range (// WORTH-THREADS 2))
        words (tuple (map str (range VALUES))))
  (Dataset [(Attribute "many") (Attribute "few") (Attribute "words" words)]
           (Attribute "target" (if regresses None #("a" "b")))
           [(lfor row rows (/ row 7)) (lfor row rows (float (% row 3))) (lfor row rows (% row (len words)))]
           (lfor row rows (// (* 2 row) (len rows))) :ids (frozenset)))
