"Drawing what each node predicts toward what its parent does, the more so the fewer examples it has."

(import collections.abc [Sequence]
        typing [NamedTuple]
        dtree.engine.method [Method]
        dtree.engine.pruning.losses [impurity-of]
        dtree.model.node [Node nodes])

;; This much of a parent's pull is spread evenly, so that no probability dwindles to 0 down a deep tree.
(setv TRACE 1e-4)


(defclass Smoothing [NamedTuple]
  "By how many examples each estimate was drawn toward its parent's."
  #^ float pull)


(defn #^ Smoothing smooth [#^ Node root #^ Method method]
  "The pull is the stronger, the more of the root's impurity the leaves still have."
  (assert method.smoothing)
  (setv [least noisy] method.smoothing
        leaves (lfor node (nodes root) :if (not node.children) node)
        pull (+ least (/ (* noisy (sum (gfor leaf leaves (impurity-of leaf method)))) (or (impurity-of root method) 1))))
  ((if root.estimate smooth-means smooth-shares) root pull)
  (Smoothing pull))

(defn #^ None smooth-shares [#^ Node root #^ float pull]
  (setv size (len root.tally)
        root.estimate (drawn root (* [(/ 1 size)] size) (min pull 1.0)))
  (for [node (nodes root)  child node.children]
    (setv toward (lfor share (or node.estimate []) (+ (* (- 1 TRACE) share) (/ TRACE size)))
          child.estimate (drawn child toward (gentle-pull child toward pull)))))

(defn #^ "list[float]" drawn [#^ Node node #^ "Sequence[float]" toward #^ float pull]
  "The class shares at `node`, as if it had `pull` more examples with the shares `toward`."
  (let [total (+ node.weight pull)]
    (lfor [weight share] (zip node.tally toward :strict True) (/ (+ weight (* pull share)) total))))

(defn #^ float gentle-pull [#^ Node node #^ "Sequence[float]" toward #^ float pull]
  "`pull`, or as much less as lets a leaf keep its own majority."
  (when node.children
    (return pull))
  (setv pairs (lfor [weight share] (zip node.tally toward :strict True) #((round (float weight) 9) share))
        [most own] (max pairs))
  (min [pull #* (gfor [weight share] pairs
                      :if (> share own)
                      (* 0.9 (/ (- most weight) (- share own))))]))

(defn #^ None smooth-means [#^ Node root #^ float pull]
  "Each step from a parent's mean to a child's is shrunk by the weight of the lighter child, within the means
  that there are."
  (setv means (dfor node (nodes root)  node (get (or node.estimate []) 0))
        [low high] #((min (.values means)) (max (.values means))))
  (for [node (nodes root)  child node.children]
    (setv lighter (min (gfor each node.children each.weight))
          step (* (- (get means child) (get means node)) (/ lighter (+ lighter pull)))
          child.estimate [(min high (max low (+ (get (or node.estimate []) 0) step)))])))
