"Growing a whole tree: the frontier's nodes are handed to `grow` in one of three orders."

(eval-when-compile
  (require dtree.engine.macros [arity-of first-child]))
(import collections.abc [Callable]
        heapq [heappop heappush]
        operator [attrgetter]
        threading [Condition]
        typing [Any NamedTuple]
        dtree.engine.flat [Flat graft]
        dtree.engine.growth [Batch grow]
        dtree.engine.records [Cases Ints Setting]
        dtree.engine.tables [Item]
        dtree.engine.training [Training]
        dtree.support.messages [DtreeError flag]
        dtree.support.threads [in-threads])

(setv ;; Sharing unknowns out can grow a tree almost without end. Growth ends after so many inner
      ;; nodes and one more for each row, or so many nodes in all and four more for each row.
      MOST-SPLITS 20,000
      MOST-NODES 5,000,000
      ;; The most cells that one split may copy in sharing unknowns, unless the table has more.
      MOST-CELLS 100,000,000
      ;; A thread writes about so many nodes before it adds them to the tree.
      PAGE 4096
      ;; A page has space for so many members of each node's test, and for summaries of up to this width.
      PAGE-MEMBERS 8
      PAGE-WIDTH 256)


(defn #^ int most-copies [#^ Training training]
  (max (// MOST-CELLS (+ training.domain.attributes 3)) (* 2 training.domain.rows)))

(defn #^ DtreeError too-many-copies [#^ Training training #^ int attribute]
  (setv name (get training.data.names attribute))
  (DtreeError (+ f"{name !r} has so many values and unknowns that a branch for each "
                 f"would take over {(most-copies training) :,} copies of examples; "
                 f"use the default method, or leave it out with {(flag "ignore" name)}")))


(defn #^ None copy-start [#^ "list[Item]" new #^ "list[Item]" old]
  (let [size (min (len new) (len old))]
    (setv (cut new size) (cut old size))))


(defclass Task [NamedTuple]
  "A node of the frontier. The `marks` are its path's, and `own` is the method's."
  #^ Cases cases
  #^ int node
  #^ int depth
  #^ Ints marks
  #^ Any own)

(defclass Scratch [NamedTuple]
  "Where one thread grows a page of the tree."
  #^ Flat page
  #^ Setting setting)


(defclass Growth []
  "A tree of `size` nodes, in `tree`, and the work of growing it. It calls `between-batches` now and then."

  (defn #^ None __init__ [self #^ Training training #^ "Callable[[], None]" between-batches]
    (setv self.training training  self.between-batches between-batches
          self.page (max 2 (min PAGE (* 2 training.domain.rows) (// (* PAGE-WIDTH PAGE) (max 1 training.width))))
          self.tree (.flat training self.page self.page)
          self.size 1  self.members 0  self.splits 0
          self.changed (Condition)
          #^ object self.own-below None))

  (defn #^ Task first-task [self]
    (Task self.training.root 0 0 (.marks self.training self.training.usable) (.own self.training None)))

  (defn #^ Scratch scratch [self]
    (let [widest (max self.training.spans :default 0)]
      (Scratch (.flat self.training (+ self.page widest 3) (+ (* PAGE-MEMBERS self.page) widest))
               (.setting self.training))))

  (defn #^ "list[Task]" expand [self #^ Task task #^ Scratch scratch #^ int batch]
    "Grow from `task` until about `batch` cases have been met, and give the tasks that are left."
    (setv training self.training
          method training.method
          work scratch.setting.work
          (cut work.marks) task.marks
          ;; What the root finds may bear on the nodes below it, so it is a batch of its own.
          at-root (= task.depth 0)
          [left nodes members splits culprit]
            (.run training grow training.parts method.criterion task.cases task.depth scratch.page
                  (Batch :cases (if at-root 1 batch) :nodes self.page :members (* PAGE-MEMBERS self.page)
                         :copies (most-copies training) :uses-up (not method.splitter.groups))
                  (._replace scratch.setting :own task.own))
          marks (.copy work.marks)
          self.own-below (or self.own-below (.own training work)))
    (when (>= culprit 0)
      (raise (too-many-copies training culprit)))
    (with [self.changed]
      (setv end self.size)
      (.attach self task.node scratch.page nodes members)
      (+= self.splits splits)
      (.check-size self))
    (.between-batches self)
    (lfor [cases node depth _ _] left (Task cases (+ end node -1) depth marks self.own-below)))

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
          remedy (if self.training.method.splitter.groups
                   f"ask for heavier branches with {(flag "min-leaf" 1)}"
                   f"stop at light nodes with {(flag "min-weight" 2)}"))
    (when (> self.splits (+ MOST-SPLITS rows))
      (raise (DtreeError (+ f"the tree passed the limit of {(+ MOST-SPLITS rows) :,} inner nodes, because each "
                            "unknown value sends its example down every branch; "
                            f"{remedy}, or use the default method"))))
    (when (> self.size (+ MOST-NODES (* 4 rows)))
      (raise (DtreeError (+ f"the tree passed the limit of {(+ MOST-NODES (* 4 rows)) :,} nodes, because its tests "
                            "have a branch for each of many values; use the default method")))))

  (defn #^ range children [self #^ int node]
    (range (first-child self.tree node) (+ (first-child self.tree node) (arity-of self.tree node)))))


(defn #^ None grow-all [#^ Growth growth]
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
    (setv scratch (.scratch growth))
    (try
      (while (setx task (next-task))
        (setv left (.expand growth task scratch growth.training.batch))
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
  (setv scratch (.scratch growth)
        #^ "list[tuple[float, int, list[Task]]]" heap []
        tasks [(.first-task growth)])
  (for [_ (range leaves)]
    (for [task (reversed tasks)  :setv below (.expand growth task scratch 1)  :if below]
      (heappush heap #((- (worth task.node)) task.node below)))
    (setv tasks (if heap (get (heappop heap) 2) []))
    (when (not tasks)
      (break))))

(defn #^ None grow-if-allowed [#^ Growth growth #^ "Callable[[int], bool]" allows]
  "Depth first and node by node, going on below only the splits that `allows`."
  (setv scratch (.scratch growth)
        tasks [(.first-task growth)])
  (while tasks
    (setv task (.pop tasks)
          below (.expand growth task scratch 1))
    (when (and (.children growth task.node) (allows task.node))
      (.extend tasks (sorted below :key (attrgetter "node") :reverse True)))))
