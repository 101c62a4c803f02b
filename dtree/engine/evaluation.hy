"`evaluate`: how well a method does on examples that it did not learn from."

(import collections.abc [Iterator Sequence]
        dataclasses [dataclass]
        typing [Any]
        dtree.data.dataset [Dataset Value as-list]
        dtree.engine.representations [predictions]
        dtree.engine.jobs [dataset held-out prepare]
        dtree.engine.folds [stratify]
        dtree.engine.fit [fit]
        dtree.support.messages [DtreeError counted listed note]
        dtree.model.node [majority]
        dtree.model.words [roughly shown]
        dtree.api [note-training]
        dtree.support.document [Block Grid Report])


(defn #^ "Evaluation" evaluate
  [#^ Any data #^ Any [names None]
   *
   #^ str [method "auto"] #^ (| int None) [folds None] #^ Any [test None] #^ int [seed 0]
   #^ Any [target None] #^ Any [continuous #()] #^ (| bool None) [labelled None]
   #^ (| int None) [n-jobs None] #^ Any #** options]
  "Score `method` on the examples `test`, or else by stratified cross-validation in 10 `folds`.
  The same `seed` gives the same folds. `options` are those of `learn`."
  (setv [data chosen] (prepare (dataset data names continuous labelled target) method #** options))
  (note-training data chosen)
  (if (is test None)
    (setv held (stratify data folds seed)
          fits (len held)
          #^ (get Iterator (get tuple #(Dataset Dataset))) rounds
            (gfor rows held #((.take data (sorted (- (set (range (len data))) (set rows)))) (.take data rows)))
          classes data.target.known
          plan f"{fits}-fold cross-validation with seed {seed}")
    (setv tested (test-set test data folds)
          fits 1
          rounds (iter [#(data tested)])
          classes tested.target.known
          plan "a test set"))
  (setv confusion (lfor _ classes (* [0.0] (len classes)))
        by-majority 0.0
        models [])
  (for [[training testing] rounds]
    (setv model (. (fit training chosen n-jobs) model)
          usual (majority model.root.tally model.epsilon))
    (.append models model)
    (for [[actual predicted weight] (zip (as-list testing.classes) (as-list (predictions model testing False n-jobs))
                                         (.weight-list testing) :strict True)
          :if (= actual actual)]
      (+= (get confusion (int actual) predicted) weight)
      (+= by-majority (* weight (= actual usual)))))
  (Evaluation chosen.name plan (list classes) confusion (/ by-majority (sum (map sum confusion)))
              (/ (sum (gfor model models model.leaves)) (len models))
              (/ (sum (gfor model models model.depth)) (len models))))

(defn #^ Dataset test-set [#^ Any test #^ Dataset data #^ (| int None) folds]
  (when (is-not folds None)
    (raise (DtreeError "give --folds or --test, not both")))
  (setv tested (held-out test data))
  (when (not (any (gfor label tested.classes (= label label))))
    (raise (DtreeError f"no row of the test set has a value for {data.target.name !r}")))
  (setv strangers (cut tested.target.known (len data.target.known) None))
  (when strangers
    (note f"The test set has classes that training lacks, so they count as wrong: {(listed strangers)}."))
  tested)

(defclass [(dataclass :frozen True :repr False)] Evaluation [Report]
  #^ str method
  #^ str plan
  #^ (get list Value) classes
  ;; The weight of each actual class, by row, that was given each class, by column.
  #^ (get list (get list float)) confusion
  ;; The accuracy of always answering the training set's majority class.
  #^ float baseline
  ;; The mean size of the trees.
  #^ float leaves
  #^ float depth

  (defn [property] #^ float accuracy [self]
    (/ (sum (gfor [place row] (enumerate self.confusion) (get row place))) (sum (map sum self.confusion))))

  (defn [property] #^ (get dict #(Value (| float None))) precision [self]
    "For each class, the part of its predictions that were right. None if it was never predicted."
    (.hit-rates self (list (zip #* self.confusion :strict True))))

  (defn [property] #^ (get dict #(Value (| float None))) recall [self]
    "For each class, the part of its examples that were found. None if it had none."
    (.hit-rates self self.confusion))

  (defn #^ (get dict #(Value (| float None))) hit-rates [self #^ (get Sequence (get Sequence float)) lines]
    (dfor [place line] (enumerate lines)
          (get self.classes place) (if (any line) (/ (get line place) (sum line)) None)))

  (defn #^ (get list Block) blocks [self]
    (defn #^ str percent [#^ (| float None) part]
      (if (is part None) "-" f"{part :.1%}"))
    (setv [precision recall] [self.precision self.recall]
          ;; No one can read a wider matrix; `confusion` still has it.
          columns (if (<= (len self.classes) 40) (len self.classes) 0))
    [f"Method {self.method}, by {self.plan}, on {(roughly (sum (map sum self.confusion)))} examples."
     (Grid ["measure" "value"]
           [["Accuracy" (percent self.accuracy)]
            ["Majority baseline" (percent self.baseline)]
            ["Mean tree size" f"{(roughly self.leaves 1)} leaves, depth {(roughly self.depth 1)}"]]
           :bare True)
     (Grid ["actual \\ predicted" #* (map shown (cut self.classes columns)) "precision" "recall"]
           (lfor [label row] (zip self.classes self.confusion :strict True)
                 [(shown label) #* (map roughly (cut row columns))
                  (percent (get precision label)) (percent (get recall label))]))]))
