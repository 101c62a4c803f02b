"Cost-complexity pruning: cut the weakest link, again and again.

A tree costs its loss, as a mean over the whole training set, and alpha for each leaf."

(import bisect [bisect-left]
        collections.abc [Iterable Sequence]
        heapq [heappop heappush]
        itertools [accumulate pairwise]
        math [inf sqrt]
        typing [NamedTuple]
        dtree.data.dataset [Dataset as-list]
        dtree.engine.nodes [loss-of]
        dtree.model.node [Node cut-back nodes tied-classes]
        dtree.model.predict [onward])

;; Alphas this close, as a part of their size, are one.
(setv CLOSE 1e-9
      ;; A loss may be off by this share of the root's, from rounding alone.
      ROUNDING 1e-15)


(defclass Subtree [NamedTuple]
  "The best subtree from `alpha` on: its leaves, its loss in training, and perhaps its cross-validated loss."
  #^ float alpha
  #^ int leaves
  #^ float training
  (setv #^ "float | None" validated None))

(defclass WeakestLinks [NamedTuple]
  "The `sequence` of subtrees, from the largest to the lone leaf, and the place of the one `chosen` for `alpha`."
  #^ "list[Subtree]" sequence
  #^ int chosen
  #^ float alpha
  ;; How many folds chose alpha; 0 if it was given.
  #^ int folds)


(defn #^ "tuple[dict[Node, float], list[Subtree]]" weakest-links [#^ Node root]
  "The alpha from which each inner node is a leaf, unless one above it is; and the sequence of subtrees."
  (setv alphas {}
        least (* ROUNDING (loss-of root))
        ;; For each subtree: its loss and leaves once its links are cut, and those links, strongest first.
        #^ "dict[Node, list[tuple[float, float, int]]]" links {})
  (for [node (reversed (list (nodes root)))]
    (setv [heap #* others] (or (sorted (gfor child node.children (.pop links child)) :key len :reverse True) [[]]))
    (for [other others  link other]
      (heappush heap link))
    (when node.children
      (setv saved (- (loss-of node) (sum (map loss-of node.children)))
            added (- (sum (gfor child node.children (> child.weight 0))) 1))
      ;; A link below that is stronger than this one goes with it.
      (while (and heap (>= (* -1 (get heap 0 0) added root.weight) (- saved least)))
        (setv [_ more leaves] (heappop heap))
        (+= saved more)
        (+= added leaves))
      (setv (get alphas node) (if (> saved least) (/ saved (max 1 added) root.weight) 0.0))
      (heappush heap #((- (get alphas node)) saved added)))
    (setv (get links node) heap))
  (setv loss (loss-of root)
        leaves 1
        #^ "list[Subtree]" sequence [])
  (for [[negative saved added] [#* (sorted (get links root)) #(0.0 0.0 0)]]
    (when (or (not sequence) (< (- negative) (* (- 1 CLOSE) (. sequence [-1] alpha))))
      (.append sequence (Subtree (abs negative) leaves (/ (max 0.0 loss) root.weight))))
    (-= loss saved)
    (+= leaves added))
  #(alphas (cut sequence None None -1)))

(defn #^ "list[float]" held-out-losses
  [#^ Node root #^ Dataset held #^ "list[float]" alphas #^ float epsilon #^ "Sequence[int]" preference]
  "The loss on the rows `held` of the tree `root`, pruned by each of the ascending `alphas`.
  A row that is shared among leaves loses at each by its share."
  (setv [own _] (weakest-links root)
        changes (* [0.0] (+ (len alphas) 1))
        answers (dfor node (nodes root)
                      node #((bisect-left alphas (* (- 1 CLOSE) (.get own node 0.0)))
                             (if node.estimate (get node.estimate 0) (get (tied-classes node.tally preference epsilon) 0)))))
  (for [[row target weight] (zip (.rows held) (as-list held.classes) (.weight-list held) :strict True)]
    (setv stack [#(root weight (len alphas))])
    (while stack
      ;; The node answers for the alphas from the one that makes it a leaf, to the one that takes it away.
      (setv [node share end] (.pop stack)
            steps (onward node row epsilon)
            [start answer] (get answers node)
            start (if steps (min start end) 0)
            loss (* share (if held.target.continuous (** (- target answer) 2) (!= target answer))))
      (+= (get changes start) loss)
      (-= (get changes end) loss)
      (.extend stack (gfor [branch part] (if start steps []) #((get node.children branch) (* share part) start)))))
  (cut (list (accumulate changes)) -1))

(defn #^ WeakestLinks prune-weakest
  [#^ Node root #^ "float | None" alpha #^ "Iterable[tuple[Node, Dataset]]" folds #^ float epsilon
   #^ "Sequence[int]" preference]
  "Prune `root` by `alpha`, or else to the smallest subtree of least loss over `folds`: each a tree and its
  held-out rows."
  (setv [own sequence] (weakest-links root)
        count 0)
  (when (is alpha None)
    (setv typical [#* (gfor [one other] (pairwise sequence) (sqrt (* one.alpha other.alpha))) inf]
          losses (lfor [tree held] folds (held-out-losses tree held typical epsilon preference))
          count (len losses)
          means (lfor place (range (len sequence)) (max 0.0 (/ (sum (gfor each losses (get each place))) root.weight)))
          sequence (lfor [subtree mean] (zip sequence means :strict True) (._replace subtree :validated mean))
          enough (* (+ 1 CLOSE) (min means))
          alpha (max (gfor subtree sequence :if (<= (or subtree.validated 0.0) enough) subtree.alpha))))
  (for [[node limit] (.items own)  :if (<= (* (- 1 CLOSE) limit) alpha)]
    (cut-back node))
  (WeakestLinks sequence (- (sum (gfor subtree sequence (<= (* (- 1 CLOSE) subtree.alpha) alpha))) 1) alpha count))
