"Pruning on a validation set: a change is made only where its accuracy strictly rises."

(import collections.abc [Sequence]
        typing [NamedTuple TypeAlias]
        dtree.data.dataset [Dataset as-list]
        dtree.learner.choices [Cases Method]
        dtree.learner.scores [plus]
        dtree.model.node [Node Path TIE Test leaf majority]
        dtree.model.predict [onward probabilities]
        dtree.support.walk [Walk])

;; The validation rows that reach a node, each with the share of it that does.
(setv #^ TypeAlias Visitors (get list (get tuple #(int float))))


(defclass Trial [NamedTuple]
  "A change that was tried: splitting by `test` or, if not `splits`, making a leaf in its place."
  #^ bool made
  #^ bool splits
  #^ Test test
  ;; The validation weight that the whole tree gets right, and all that there is.
  #^ float before
  #^ float after
  #^ float total)


(defclass Referee []
  "Keeps what a changing tree predicts for each validation row."

  (defn #^ None __init__ [self #^ Dataset validation #^ Node root #^ Method method]
    (setv self.method method
          self.rows (.rows validation)
          self.classes (as-list validation.classes)
          self.weights (.weight-list validation)
          everyone (lfor [row label] (enumerate self.classes) :if (= label label) #(row 1.0))
          #^ (get dict #((get tuple #(int ...)) Visitors)) self.visitors {#() everyone}
          self.beliefs (dfor [row _] everyone  row (.predict self root row))
          self.total (sum (gfor [row _] everyone (get self.weights row)))
          self.right (.score self self.beliefs)))

  (defn #^ (get list float) predict [self #^ Node node #^ int row]
    (probabilities node (get self.rows row) self.method.epsilon))

  (defn #^ float score [self #^ (get dict #(int (get list float))) beliefs]
    (sum (gfor [row chances] (.items beliefs)
               :if (= (majority chances self.method.epsilon) (get self.classes row))
               (get self.weights row))))

  (defn #^ None descend [self #^ Path path #^ Node node]
    "Send the rows that reach `node` on to its children."
    (setv place (address path))
    (.update self.visitors (dfor branch (range node.test.arity)  #(#* place branch) []))
    (for [[row share] (get self.visitors place)
          [branch part] (onward node (get self.rows row) self.method.epsilon)]
      (.append (get self.visitors #(#* place branch)) #(row (* share part)))))

  (defn #^ bool accepts [self #^ Path path #^ Node old #^ Node new]
    "Put `new` in the place of `old` if the whole tree then gets more right."
    (setv changed (dfor [row share] (get self.visitors (address path))
                        row (plus (plus (get self.beliefs row) (.predict self old row) (- share))
                                  (.predict self new row) share))
          rise (- (.score self changed) (.score self (dfor row changed  row (get self.beliefs row))))
          made (> rise (* TIE self.total))
          splits (bool new.children))
    (self.method.report path (Trial made splits (if splits new.test old.test)
                                    self.right (+ self.right rise) self.total))
    (when made
      (.update self.beliefs changed)
      (+= self.right rise))
    made))

(defn #^ (get tuple #(int ...)) address [#^ Path path]
  (tuple (gfor [_ branch] path branch)))


(defclass PrePruning []
  "A method's `allows`: split only where the one-level tree beats the leaf."

  (defn #^ None __init__ [self #^ Dataset validation]
    (setv self.validation validation))

  (defn #^ bool __call__ [self #^ Cases cases #^ Test test #^ (get Sequence Cases) parts #^ Method method]
    (setv unsplit (leaf cases.tally)
          stump (Node cases.tally test (lfor part parts (leaf part.tally))))
    (when (not cases.path)
      (setv self.referee (Referee self.validation unsplit method)))
    (.descend self.referee cases.path stump)
    (.accepts self.referee cases.path unsplit stump)))


(defn #^ (get Walk (get tuple #(Node float))) reduce-errors
  [#^ Dataset validation #^ Node root #^ Cases _cases #^ Method method]
  "From the bottom up, make a leaf of each subtree that a leaf beats."
  (setv referee (Referee validation root method))
  (defn #^ (get Walk Node) trim [#^ Node node #^ Path path]
    (when (not node.children)
      (return node))
    (.descend referee path node)
    (setv children (yield (lfor [branch child] (enumerate node.children) (trim child #(#* path #(node.test branch)))))
          kept (Node node.tally node.test children))
    (if (.accepts referee path kept (leaf node.tally)) (leaf node.tally) kept))
  (setv trimmed (yield :from (trim root #())))
  #(trimmed (- referee.total referee.right)))
