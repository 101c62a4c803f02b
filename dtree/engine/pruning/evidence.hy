"How `auto` finishes a tree: a test stays if the evidence for it is more than it takes to name it,
and each node's estimate is drawn toward its parent's."

(import collections.abc [Sequence]
        math [lgamma log log2]
        os
        typing [NamedTuple]
        dtree.engine.auto [grouping-bits]
        dtree.engine.pruning.losses [loss-of]
        dtree.model.node [Node SHARED cut-back is-cut nodes])

(setv T (dict :prior 3.0 :columns 0.3 :rows 0.7 :base 0.0 :groups 0.7 :floor 1e-4 :nprior 3.0 :nscale 1.0 :tail 0.0 :nbase 0.0))


(defclass Evidence [NamedTuple]
  "The bits that a node's subtree saves, after paying for the tests below it, and what its own test costs."
  #^ bool kept
  #^ float saved
  #^ float cost)


(defn #^ "list[float]" drawn [#^ Node node #^ "Sequence[float]" toward #^ float pull]
  "The class shares at `node`, as if it had `pull` more examples with the shares `toward`."
  (let [total (+ node.weight pull)]
    (lfor [weight share] (zip node.tally toward :strict True) (/ (+ weight (* pull share)) total))))

(defn #^ float class-bits [#^ Node node #^ "Sequence[float]" prior]
  "The bits that name the classes at `node`, one by one, learning their shares from the `prior` counts on."
  (/ (- (lgamma (+ node.weight (sum prior))) (lgamma (sum prior))
        (sum (gfor [weight count] (zip node.tally prior :strict True) :if weight (- (lgamma (+ weight count)) (lgamma count)))))
     (log 2)))

(defn #^ float bits-saved [#^ Node node]
  "By the test at `node`, were its children leaves."
  (when node.estimate
    (setv n node.weight  v (/ (loss-of node) n)  k (get T "tail"))
    (return (* (get T "nscale") 0.5 n (log2 (/ (+ (loss-of node) (* (get T "nprior") v)) (+ (sum (map loss-of node.children)) (* (get T "nprior") v)))))))
  (setv even (* [(/ 1 (len node.tally))] (len node.tally))
        prior (lfor share (drawn node even 0.5) (* (get T "prior") share)))
  (- (class-bits node prior) (sum (gfor child node.children (class-bits child prior)))))

(defn #^ float test-bits [#^ Node node #^ int attributes]
  (+ (get T (if node.estimate "nbase" "base")) (* (get T "columns") (log2 attributes))
     (max (* (get T "rows") (log2 node.weight))
          (if (is-cut node.test) 0.0 (* (get T "groups") (grouping-bits (len node.test.values) (!= node.test.unknown SHARED)))))))

(defn #^ "dict[Node, Evidence]" weigh-evidence [#^ Node root #^ int attributes]
  "The evidence for each test of the tree, children first."
  (setv #^ "dict[Node, Evidence]" found {})
  (for [node (reversed (list (nodes root)))  :if node.children]
    (setv saved (+ (bits-saved node)
                   (sum (gfor child node.children  :if child.children
                              (max 0.0 (- (. found [child] saved) (. found [child] cost))))))
          cost (test-bits node attributes)
          (get found node) (Evidence (> saved cost) saved cost)))
  found)

(defn #^ None smooth [#^ Node root #^ float pull]
  "Draw each node's estimate toward its parent's by `pull` examples."
  (setv size (len root.tally)
        regresses (bool root.estimate)
        stack [#(root (list (or root.estimate (drawn root (* [(/ 1 size)] size) (min pull 1.0)))) (or root.estimate []))])
  (while stack
    (setv [node node.estimate mean] (.pop stack))
    (for [child node.children]
      (.append stack #(child
                       (if regresses
                         [(+ (get node.estimate 0) (/ (- (get child.estimate 0) (get mean 0)) (+ 1 (/ pull node.weight))))]
                         (drawn child (lfor share node.estimate (+ (* (- 1 (get T "floor")) share) (/ (get T "floor") size))) pull))
                       child.estimate)))))
