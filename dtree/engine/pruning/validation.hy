"Pruning on a validation set: a change is made only where its accuracy strictly rises."

(import typing [NamedTuple TypeAlias]
        dtree.data.dataset [Dataset as-list]
        dtree.engine.method [Listener Method]
        dtree.model.node [Node Path TIE Test cut-back leaf tie-order tied-classes]
        dtree.model.predict [onward probabilities]
        dtree.support.walk [Walk walk])

;; The validation rows that reach a node, each with the share of it that does.
(setv #^ TypeAlias Visitors "list[tuple[int, float]]")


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

  (defn #^ None __init__ [self #^ Dataset validation #^ Node root #^ "list[int]" preference #^ float epsilon]
    (setv self.preference preference  self.epsilon epsilon
          self.rows (.rows validation)
          self.classes (as-list validation.classes)
          self.weights (.weight-list validation)
          everyone (lfor [row label] (enumerate self.classes) :if (= label label) #(row 1.0))
          #^ "dict[tuple[int, ...], Visitors]" self.visitors {#() everyone}
          self.beliefs (dfor [row _] everyone  row (.predict self root row))
          self.total (sum (gfor [row _] everyone (get self.weights row)))
          self.right (.score self self.beliefs)))

  (defn #^ "list[float]" predict [self #^ Node node #^ int row]
    (probabilities node (get self.rows row) self.epsilon))

  (defn #^ float score [self #^ "dict[int, list[float]]" beliefs]
    (sum (gfor [row chances] (.items beliefs)
               :if (= (get (tied-classes chances self.preference self.epsilon) 0) (get self.classes row))
               (get self.weights row))))

  (defn #^ None descend [self #^ Path path #^ Node node]
    "Send the rows that reach `node` on to its children."
    (setv place (address path))
    (.update self.visitors (dfor branch (range node.test.arity)  #(#* place branch) []))
    (for [[row share] (get self.visitors place)
          [branch part] (onward node (get self.rows row) self.epsilon)]
      (.append (get self.visitors #(#* place branch)) #(row (* share part)))))

  (defn #^ Trial try-change [self #^ Path path #^ Node old #^ Node new]
    "Put `new` in the place of `old` if the whole tree then gets more right."
    (setv changed (dfor [row share] (get self.visitors (address path))
                        row (lfor [belief lost won] (zip (get self.beliefs row) (.predict self old row)
                                                         (.predict self new row) :strict True)
                                  (+ (- belief (* share lost)) (* share won))))
          rise (- (.score self changed) (.score self (dfor row changed  row (get self.beliefs row))))
          made (> rise (* TIE self.total))
          splits (bool new.children)
          trial (Trial made splits (if splits new.test old.test) self.right (+ self.right rise) self.total))
    (when made
      (.update self.beliefs changed)
      (+= self.right rise))
    trial))

(defn #^ Referee referee-for [#^ Node root #^ Dataset data #^ Method method]
  (assert method.pruning.validation)
  (Referee method.pruning.validation root (tie-order data.target.known (or method.class-tie "first"))
           method.limits.epsilon))

(defn #^ "tuple[int, ...]" address [#^ Path path]
  (tuple (gfor [_ branch] path branch)))


(defn #^ Node reduce-errors [#^ Node root #^ Referee referee #^ "Listener | None" listener]
  "From the bottom up, make a leaf of each subtree that a leaf beats."
  (defn #^ "Walk[None]" trim [#^ Node node #^ Path path]
    (when node.children
      (.descend referee path node)
      (yield (lfor [branch child] (enumerate node.children) (trim child #(#* path #(node.test branch)))))
      (setv trial (.try-change referee path node (leaf node.tally)))
      (when listener
        (listener path trial))
      (when trial.made
        (cut-back node)))
    None)
  (walk (trim root #()))
  root)
