"Limits on the port's recursions, put round them from outside."

(import collections.abc [Callable]
        types [ModuleType]
        typing [NamedTuple]
        dtree.handout [Split Tdata Tree]
        dtree.support.messages [DtreeError]
        dtree.teaching.rewiring [rewired])

(setv ;; Sharing unknowns out can grow a tree almost without end. Growth ends after
      ;; this many inner nodes, and one more for each example.
      MOST-SPLITS 20,000
      ;; The port makes every copy that fixing a split calls for. The engine only counts them.
      MOST-COPIES 1,000,000
      ;; The levels that may be on Python's stack at once.
      MOST-LEVELS 40)


(defclass TooManyCopies [Exception]
  "The engine should learn this tree.")

(defclass Postponed [NamedTuple]
  "Stands for a subtree until the levels above it have left the stack."
  #^ "tuple[object, ...]" arguments)


(defn #^ Tree limited [#^ ModuleType document #^ str learner #^ str recursion #^ Tdata tdata #^ object #* arguments]
  "Call the procedure `learner` of `document`, with a watch on its `recursion`."
  (setv copy (rewired document {})
        recur (getattr copy recursion)
        most (+ MOST-SPLITS (len tdata))
        level 0  splits 0  postponed False)

  (defn #^ Tree watched [#^ object #* arguments]
    (nonlocal level splits postponed)
    (when (= level MOST-LEVELS)
      (setv postponed True)
      (return (Postponed arguments)))
    (+= level 1)
    (setv tree (recur #* arguments))
    (-= level 1)
    (+= splits (and (isinstance tree list) (isinstance (get tree -1) list)))
    (when (> splits most)
      (raise (DtreeError
               (+ f"the tree passed the limit of {most :,} inner nodes, because each unknown value sends its "
                  "example down every branch; stop at light nodes with --min-weight 1, or use --method c45"))))
    tree)

  (setattr copy recursion watched)
  (when (hasattr copy "fix_split")
    (setattr copy "fix_split" (sparing copy.fix-split)))
  (setv tree ((getattr copy learner) tdata #* arguments))
  (when postponed
    (finish tree watched))
  tree)

(defn #^ None finish [#^ Tree tree #^ "Callable[..., Tree]" learn]
  "Learn each postponed subtree of `tree`, in its place."
  (setv stack [tree])
  (while stack
    (setv items (.pop stack))
    (for [[place item] (enumerate items)]
      (when (isinstance item Postponed)
        (setv (get items place) (learn #* item.arguments))))
    (.extend stack (gfor item items  :if (isinstance item list)  item))))

(defn #^ "Callable[[Split], Split]" sparing [#^ "Callable[[Split], Split]" fix-split]
  "`fix-split`, but declining a split that calls for too many copies."
  (defn #^ Split fix [#^ Split split]
    (for [[value part] split]
      (when (and (= value "?") (> (* (len part) (- (len split) 1)) MOST-COPIES))
        (raise TooManyCopies)))
    (fix-split split))
  fix)
