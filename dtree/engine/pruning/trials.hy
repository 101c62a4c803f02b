"Pruning that tries one test at a time: on a validation set, or by a chi-squared test.

On a validation set, a change is made only where its accuracy strictly rises."

(import collections.abc [Callable Sequence]
        math [erfc exp lgamma log sqrt]
        typing [NamedTuple TypeAlias]
        dtree.data.dataset [Dataset as-list]
        dtree.engine.flat [make-leaf]
        dtree.engine.frontier [Growth grow-if-allowed]
        dtree.engine.method [Listener]
        dtree.engine.nodes [stump]
        dtree.model.node [Node Path TIE Tally Test cut-back leaf tied-classes]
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


;;; Chi-squared

(defclass ChiSquared [NamedTuple]
  "Whether the class depends on the branch of `test`, at the level `significance`."
  #^ bool significant
  #^ Test test
  #^ "list[Tally]" observed
  #^ float statistic
  #^ int freedom
  #^ float p
  #^ float significance)

(defn #^ "list[list[float]]" expected [#^ "Sequence[Tally]" observed]
  "The tallies that the branches would have if they told nothing of the class."
  (let [totals (list (map sum (zip #* observed :strict True)))]
    (lfor tally observed (lfor total totals (/ (* total (sum tally)) (sum totals))))))

(defn #^ "tuple[float, int]" chi-squared [#^ "Sequence[Tally]" observed]
  "Pearson's statistic and its degrees of freedom. Empty branches and absent classes do not count."
  #((sum (gfor [tally even] (zip observed (expected observed) :strict True)
               [seen due] (zip tally even :strict True)
               :if due
               (/ (** (- seen due) 2) due)))
    (* (- (sum (map any observed)) 1)
       (- (sum (map any (zip #* observed :strict True))) 1))))

(defn #^ float tail [#^ float statistic #^ int freedom]
  "The chance of so large a statistic: the upper incomplete gamma function, as a finite sum."
  (let [half (/ statistic 2)
        odd (% freedom 2)]
    (if (and freedom (> half 0))
      (min 1.0 (+ (if odd (erfc (sqrt half)) 0.0)
                  (sum (gfor step (range (// freedom 2))
                             :setv power (+ step (/ odd 2))
                             (exp (- (* power (log half)) half (lgamma (+ power 1))))))))
      1.0)))

(defn #^ ChiSquared test-split [#^ Node stump #^ float significance]
  (setv observed (lfor child stump.children child.tally)
        [statistic freedom] (chi-squared observed)
        p (tail statistic freedom))
  (ChiSquared (< p significance) stump.test observed (float statistic) freedom p significance))


;;; Trying each split as it is made

(defn #^ None grow-by-trial
  [#^ Growth growth #^ "Callable[[Node, Path], ChiSquared | Trial]" verdict-on #^ "Listener | None" listener]
  "Take back each split, and grow no further there, unless the verdict on its stump bears it out."
  (setv #^ "dict[int, Path]" paths {0 #()})
  (defn #^ bool allows [#^ int node]
    (setv found (stump growth.tree node growth.training)
          path (.pop paths node)
          verdict (verdict-on found path))
    (when listener
      (listener path verdict))
    (.update paths (gfor [branch child] (enumerate (.children growth node)) #(child #(#* path #(found.test branch)))))
    (when (not (get verdict 0))
      (make-leaf growth.tree node))
    (bool (get verdict 0)))
  (grow-if-allowed growth allows))

(defn #^ "Callable[[Node, Path], Trial]" on-validation [#^ Dataset validation #^ "list[int]" preference #^ float epsilon]
  (setv #^ "Referee | None" referee None)
  (defn #^ Trial verdict-on [#^ Node found #^ Path path]
    (nonlocal referee)
    ;; The root is tried first, and its tally is not known until then.
    (setv referee (or referee (Referee validation (leaf found.tally) preference epsilon)))
    (.descend referee path found)
    (.try-change referee path (leaf found.tally) found))
  verdict-on)
