"Growing a whole tree: the frontier's nodes are handed to `grow` in one of three orders."

(import collections.abc [Callable]
        heapq [heappop heappush]
        operator [attrgetter]
        threading [Condition]
        typing [NamedTuple]
        dtree.engine.flat [Flat arity-of first-child graft]
        dtree.engine.growth [Budget UNUSED grow]
        dtree.engine.records [Cases Ints Store Work]
        dtree.engine.tables [Item]
        dtree.engine.training [Training]
        dtree.support.messages [DtreeError]
        dtree.support.threads [in-threads])

(setv ;; Sharing unknowns out can grow a tree almost without end. Growth ends after so many inner
      ;; nodes and one more for each row, or so many nodes in all and four more for each row.
      MOST-SPLITS 20,000
      MOST-NODES 5,000,000
      ;; The most cells that one split may copy in sharing unknowns, unless the table has more.
      MOST-CELLS 100,000,000
      ;; A thread writes about so many nodes before it adds them to the tree.
      PAGE 4096)


(defn #^ int most-copies [#^ Training training]
  (max (// MOST-CELLS (+ training.domain.attributes 3)) (* 2 training.domain.rows)))

(defn #^ DtreeError too-many-copies [#^ Training training #^ int attribute]
  (DtreeError (+ f"{(get training.data.names attribute) !r} has so many values and unknowns that a branch for each "
                 f"would take over {(most-copies training) :,} copies of examples; "
                 "use --method auto, or leave it out with --ignore")))


(defn #^ None copy-start [#^ "list[Item]" new #^ "list[Item]" old]
  (let [size (min (len new) (len old))]
    (setv (cut new size) (cut old size))))


(defclass Task [NamedTuple]
  "A node of the frontier. `used` has the depth at which its path used each attribute up."
  #^ Cases cases
  #^ int node
  #^ int depth
  #^ Ints used)

(defclass Bench [NamedTuple]
  "Where one thread grows a page of the tree."
  #^ Flat page
  #^ Work work
  #^ Store store)


(defclass Growth []
  "A tree of `size` nodes, in `tree`, and the work of growing it."

  (defn #^ None __init__ [self #^ Training training]
    (setv self.training training
          self.page (max 2 (min PAGE (* 2 training.domain.rows) (// (* 256 PAGE) (max 1 training.width))))
          self.tree (.flat training self.page self.page)
          self.size 1  self.members 0  self.splits 0
          self.changed (Condition)))

  (defn #^ Task first-task [self]
    (setv usable (set self.training.usable))
    (Task self.training.root 0 0
          (.ints self.training
                 (lfor attribute (range self.training.domain.attributes) (if (in attribute usable) UNUSED -1)))))

  (defn #^ Bench bench [self]
    (let [widest (max self.training.spans :default 0)]
      (Bench (.flat self.training (+ self.page widest 3) (+ (* 8 self.page) widest)) #* (.work-space self.training))))

  (defn #^ "list[Task]" expand [self #^ Task task #^ Bench bench #^ int stint]
    "Grow from `task` until about `stint` cases have been met, and give the tasks that are left."
    (setv training self.training
          method training.method
          (cut bench.work.used) task.used
          [left nodes members splits culprit]
            (.run training grow method.parts method.criterion task.cases task.depth bench.page
                  (Budget stint self.page (* 8 self.page) (most-copies training) method.uses-up)
                  method.limits training.domain bench.work bench.store)
          used (.copy bench.work.used))
    (when (>= culprit 0)
      (raise (too-many-copies training culprit)))
    (with [self.changed]
      (setv end self.size)
      (.attach self task.node bench.page nodes members)
      (+= self.splits splits)
      (.check-size self))
    (lfor [cases node depth] left (Task cases (+ end node -1) depth used)))

  (defn #^ None attach [self #^ int node #^ Flat page #^ int nodes #^ int members]
    (setv width self.training.width
          [size filled] #((+ self.size nodes -1) (+ self.members members)))
    (when (or (> (* size width) (len self.tree.summaries)) (> filled (len self.tree.members)))
      (setv larger (.flat self.training (* 2 size) (* 2 (max filled self.page))))
      (copy-start larger.wholes self.tree.wholes)
      (copy-start larger.reals self.tree.reals)
      (copy-start larger.summaries self.tree.summaries)
      (copy-start larger.members self.tree.members)
      (setv self.tree larger))
    (.run self.training graft self.tree node self.size self.members page nodes)
    (setv (cut self.tree.summaries (* node width) (* (+ node 1) width)) (cut page.summaries width)
          (cut self.tree.summaries (* self.size width) (* size width)) (cut page.summaries width (* nodes width))
          (cut self.tree.members self.members filled) (cut page.members members)
          self.size size
          self.members filled))

  (defn #^ None check-size [self]
    (setv rows self.training.domain.rows
          ;; Two-way tests can go on parting slivers from a heavy node, so only a least branch bounds them.
          remedy (if self.training.method.two-way
                   "ask for heavier branches with --min-leaf 1"
                   "stop at light nodes with --min-weight 2"))
    (when (> self.splits (+ MOST-SPLITS rows))
      (raise (DtreeError (+ f"the tree passed the limit of {(+ MOST-SPLITS rows) :,} inner nodes, because each "
                            "unknown value sends its example down every branch; "
                            f"{remedy}, or use --method auto"))))
    (when (> self.size (+ MOST-NODES (* 4 rows)))
      (raise (DtreeError (+ f"the tree passed the limit of {(+ MOST-NODES (* 4 rows)) :,} nodes, because its tests "
                            "have a branch for each of many values; use --method auto")))))

  (defn #^ range children [self #^ int node]
    (range (first-child self.tree node) (+ (first-child self.tree node) (arity-of self.tree node)))))


(defn #^ None grow-all [#^ Growth growth #^ "Callable[[], None]" between-stints]
  "Depth first. Each thread takes the newest task, so separate subtrees go to separate threads."
  (setv tasks [(.first-task growth)]
        busy 0  failed False)
  (defn #^ "Task | None" next-task []
    (nonlocal busy)
    (with [growth.changed]
      (.wait-for growth.changed (fn [] (or tasks failed (not busy))))
      (when (and tasks (not failed))
        (+= busy 1)
        (return (.pop tasks))))
    None)
  (defn #^ None work [#^ int _thread]
    (nonlocal busy failed)
    (setv bench (.bench growth))
    (try
      (while (setx task (next-task))
        (setv left (.expand growth task bench growth.training.stint))
        (between-stints)
        (with [growth.changed]
          (.extend tasks left)
          (-= busy 1)
          (.notify-all growth.changed)))
      (except [BaseException]
        (with [growth.changed]
          (setv failed True)
          (.notify-all growth.changed))
        (raise))))
  (in-threads work (range growth.training.threads) growth.training.threads)
  None)

(defn #^ None grow-best-first [#^ Growth growth #^ "Callable[[int], float]" worth #^ int leaves]
  "Go on below the split of most `worth`, until the splits so chosen make so many `leaves`."
  (setv bench (.bench growth)
        #^ "list[tuple[float, int, list[Task]]]" heap []
        tasks [(.first-task growth)])
  (for [_ (range leaves)]
    (for [task tasks  :setv below (.expand growth task bench 1)  :if below]
      (heappush heap #((- (worth task.node)) task.node below)))
    (setv tasks (if heap (get (heappop heap) 2) []))
    (when (not tasks)
      (break))))

(defn #^ None grow-if-allowed [#^ Growth growth #^ "Callable[[int], bool]" allows]
  "Depth first and node by node, going on below only the splits that `allows`."
  (setv bench (.bench growth)
        tasks [(.first-task growth)])
  (while tasks
    (setv task (.pop tasks)
          below (.expand growth task bench 1))
    (when (and (.children growth task.node) (allows task.node))
      (.extend tasks (sorted below :key (attrgetter "node") :reverse True)))))
