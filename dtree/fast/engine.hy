"The engine that runs the learner's own walks, compiled, over columns."

(import array [array]
        functools [cache partial]
        typing [Any NamedTuple]
        numpy :as np
        dtree.fast [route table]
        dtree.fast.coding [Root root-of]
        dtree.fast.compiler [kernel method-of recursion]
        dtree.fast.threads [on-deep-stack]
        dtree.learner.choices [Method always unheard]
        dtree.learner.fit [Engine LISTS]
        dtree.learner.handout [grow]
        dtree.learner.pruning [collapse prune]
        dtree.model.node [NO-TEST Node Test is-leaf unflatten])

;; A method's fields from here on are plain numbers. Compiled code has 0 for the others that it never reads.
(setv FIRST-NUMBER (.index Method._fields "unknowns")
      #^ Any CompiledMethod Method)

(method-of table.table)
(method-of route.route)


(defclass Held [NamedTuple]
  "A tree in compiled code's memory, and the number of its root's children."
  #^ Any node
  #^ int children)

(defn #^ Engine columns [#^ (| int None) n-jobs]
  (Engine (partial root-of :n-jobs n-jobs) run collect host))

(defn #^ Any host [#^ Any task #^ Root cases]
  (try
    (on-deep-stack task)
    (except [KeyboardInterrupt]
      (setv (get cases.domain.room 0) -1)  ; With no room left, growth ends at once.
      (raise))))

(defn #^ Any run [#^ Any step #^ Any #* arguments]
  (setv [#* inputs method] arguments
        numbers (cut method FIRST-NUMBER None))
  (when (is step grow)
    (let [[cases attributes depth] inputs
          compiled (grower method.stop method.candidates method.choose method.test)]
      (return (Held #* (compiled cases.columns (np.array attributes np.int64) depth numbers)))))
  (setv [tree root] inputs)
  (when (not-in step [collapse prune])
    (return (LISTS.run step (collect tree) root method)))  ; Any other pass runs as Python.
  (setv [node errors] ((reworker step) tree.node root.columns numbers))
  #((._replace tree :node node) errors))

(defn [cache] #^ Any grower [#^ Any stop #^ Any candidates #^ Any choose #^ Any test]
  "`grow`, compiled with these choices."
  (setv recur (recursion grow))
  (defn #^ Any growing [#^ Any cases #^ Any attributes #^ int depth #^ Any numbers]
    (let [method (CompiledMethod 0 stop candidates choose test 0 always unheard 0 0 0 #* numbers)
          root (recur cases (list attributes) depth method)]
      #(root root.test.arity)))
  (kernel growing (get (.split candidates.__module__ ".") -1)))

(defn [cache] #^ Any reworker [#^ Any step]
  "A pass over a grown tree, compiled for every method at once."
  (setv recur (recursion step))
  (defn #^ Any reworking [#^ Any node #^ Any cases #^ Any numbers]
    (recur node cases (CompiledMethod 0 0 0 0 0 0 always unheard 0 0 0 #* numbers)))
  (kernel reworking step.__name__))


(defn #^ Node collect [#^ Any tree]
  "The tree as Python's nodes."
  (when (isinstance tree Node)
    (return tree))
  (setv [tallies shapes cuts members] (spread-out tree.node)
        weights (array "d" (.tobytes tallies))
        width (get tallies.shape 1)
        members (.tolist members))
  (unflatten (lfor [place threshold attribute arity unknown start size]
                   (zip (range 0 (len weights) width) (.tolist cuts) #* (.tolist shapes.T) :strict True)
                   #((cut weights place (+ place width))
                     (if arity
                       (Test attribute arity threshold (cut members start (+ start size))
                             (cut members (+ start size) (+ start size size)) unknown)
                       NO-TEST)))))

(defn [kernel] #^ Any spread-out [#^ Any root]
  "The nodes, parents first, as arrays. `members` has each test's values, and then their branches."
  (setv stack [root]
        nodes (cut stack 0)
        size 0)
  (while stack
    (setv node (.pop stack))
    (.append nodes node)
    (when (not (is-leaf node))
      (+= size (* 2 (len node.test.values)))
      (for [branch (range (- (len node.children) 1) -1 -1)]
        (.append stack (get node.children branch)))))
  (setv tallies (np.empty #((len nodes) (len root.tally)))
        shapes (np.zeros #((len nodes) 5) np.int64)
        cuts (np.zeros (len nodes))
        members (np.empty size np.int64)
        start 0)
  (for [[place node] (enumerate nodes)]
    (for [[label weight] (enumerate node.tally)]
      (setv (get tallies #(place label)) weight))
    (when (not (is-leaf node))
      (setv test node.test
            (get cuts place) test.cut)
      (for [[column figure] (enumerate #(test.attribute test.arity test.unknown start (len test.values)))]
        (setv (get shapes #(place column)) figure))
      (for [numbers #(test.values test.branches)  number numbers]
        (setv (get members start) number)
        (+= start 1))))
  #(tallies shapes cuts members))
