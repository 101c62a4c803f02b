"The best subtree that has at most so many leaves."

(import collections.abc [Callable]
        math [inf]
        typing [NamedTuple]
        dtree.engine.frontier [Growth grow-best-first]
        dtree.engine.nodes [impurity-of stump]
        dtree.model.node [Node TIE cut-back nodes])

;; The tree first grows to so many times as many leaves, but to at most so many more.
(setv SURPLUS-TIMES 8
      MOST-SURPLUS 128)


(defclass Trimmed [NamedTuple]
  "A tree of `grown` leaves was cut back to its best subtree of `kept`."
  #^ int grown
  #^ int kept)

(defn #^ None grow-surplus [#^ Growth growth #^ int most]
  "Grow best first, to enough leaves to choose the `most` from."
  (setv method growth.training.method)
  (defn #^ float worth [#^ int node]
    "The impurity that the split at `node` takes away, to twelve digits, so that rounding decides nothing."
    (let [found (stump growth.tree node growth.training)]
      (float (format (- (impurity-of found method) (sum (gfor child found.children (impurity-of child method)))) ".11e"))))
  (grow-best-first growth worth (min (* SURPLUS-TIMES most) (+ most MOST-SURPLUS))))

(defn #^ Trimmed keep-best [#^ Node root #^ int most #^ "Callable[[Node], float]" loss]
  "Cut the two-way tree `root` back to the subtree of at most `most` leaves whose `loss` is least."
  (setv order (list (nodes root))
        grown (// (+ (len order) 1) 2)
        excess (max 0 (- grown most))
        margin (* TIE (loss root))
        ;; For each node and each number of leaves taken from below it: the least loss, and how many each
        ;; child gave, or -1 for a leaf. The last number, `excess`, stands for that many or more.
        #^ "dict[Node, list[tuple[float, int]]]" best {}
        #^ "dict[Node, int]" sizes {})
  (for [node (reversed order)]
    (setv size (or (sum (gfor child node.children (get sizes child))) 1)
          options (* [#(inf -1)] (min size (+ excess 1))))
    (when node.children
      (for [[left [one _]] (enumerate (get best (get node.children 0)))
            [right [other _]] (enumerate (get best (get node.children 1)))
            :setv taken (min (+ left right) excess)
            :if (< (+ one other) (- (get options taken 0) margin))]
        (setv (get options taken) #((+ one other) (+ (* left (+ excess 1)) right)))))
    (when (<= (loss node) (+ (get options -1 0) margin))
      (setv (get options -1) #((loss node) -1)))
    (setv (get sizes node) size  (get best node) options))
  (setv stack [#(root excess)])
  (while stack
    (setv [node taken] (.pop stack)
          choice (get best node taken 1))
    (if (< choice 0)
      (cut-back node)
      (.extend stack (zip node.children (divmod choice (+ excess 1)) :strict True))))
  (Trimmed grown (// (+ (len (list (nodes root))) 1) 2)))
