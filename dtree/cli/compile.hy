"dtree compile"

(import argparse [ArgumentParser Namespace]
        dtree.data.dataset [Attribute Dataset]
        dtree.engine.fit [fit]
        dtree.engine.representations [PREDICTION has-columns moved need-of predictions]
        dtree.methods.jobs [prepare]
        dtree.methods.options [METHODS can-regress]
        dtree.support.messages [DtreeError])

;; Enough rows, all different, that columns of many values are sorted and counted in bins.
(setv ROWS 600)


(defn #^ None arguments [#^ ArgumentParser parser]
  (.add-argument (.add-argument-group parser "what to compile") "methods" :nargs "*" :metavar "METHOD"
                 :help f"{(.join ", " METHODS)} (default: auto)"))

(defn #^ None run [#^ Namespace options]
  (setv names (or options.methods ["auto"])
        jobs (lfor name names  regresses [False True]  :if (or (not regresses) (can-regress name))  #(name regresses)))
  (when (not (has-columns))
    (raise (DtreeError "there is nothing to compile with: install dtree with its extra `fast`")))
  (for [[name regresses] jobs]
    (setv [data method] (prepare (sample regresses) name :quiet True))
    (.update moved [(need-of method) PREDICTION])
    (predictions (. (fit data method) model) data True)
    (print f"Method {name} is compiled, for {(if regresses "numbers" "classes")}.")))

(defn #^ Dataset sample [#^ bool regresses]
  "A table with every kind of column that is coded in a way of its own."
  (setv rows (range ROWS)
        words (tuple (map str (range (// ROWS 2)))))
  (Dataset [(Attribute "many") (Attribute "few") (Attribute "words" words)]
           (Attribute "target" (if regresses None #("a" "b")))
           [(lfor row rows (/ row 7)) (lfor row rows (float (% row 3))) (lfor row rows (% row (len words)))]
           (lfor row rows (// (* 2 row) ROWS)) :ids (frozenset)))
