"A tree together with the names of what it tests."

(import collections.abc [Callable Collection Iterator]
        dataclasses [dataclass]
        functools [cached-property]
        heapq [heappop heappush]
        itertools [count]
        typing [NamedTuple TypeAlias]
        dtree.data.arithmetic [total]
        dtree.data.dataset [Attribute Column Reading Value]
        dtree.model.node [Node Tally distribution nodes tie-order tied-classes untie])

(setv ;; The branches that are shown, for each node that is not folded.
      #^ TypeAlias Opened "dict[Node, list[int]]"
      ;; With space for this many of a node's branches, it is opened though the rest are not shown.
      SOME-BRANCHES 4)


(defclass Visit [NamedTuple]
  "A node as met from the root. It is its parent's child number `branch`."
  #^ Node node
  #^ "Visit | None" parent
  #^ int branch
  #^ int depth

  (defn #^ "list[Visit]" below [self]
    (lfor [branch child] (enumerate self.node.children) (Visit child self branch (+ self.depth 1)))))


(defclass [(dataclass :frozen True :eq False :repr False)] Model []
  #^ "list[Attribute]" attributes
  #^ Attribute target
  #^ Node root
  (setv #^ str method "handout"
        #^ str pruning "none"
        ;; Weights below this count as nothing, and classes this close are tied.
        #^ float epsilon 0.0
        #^ Reading reading (Reading)
        ;; Which of tied classes a node takes: the "first", the "least" or "greatest" name, or its "parent"'s.
        #^ str class-tie "first"
        ;; What it costs to miss each class; empty where all cost the same.
        #^ "tuple[float, ...]" costs #()
        ;; Whether a node's number is an estimate, drawn toward its parent's, and not the mean of its examples.
        #^ bool smoothed False
        ;; The positions of the numbers that were only ever 0 or 1, and whose cuts read as `= 0` and `= 1`.
        #^ "tuple[int, ...]" flags #())

  (defn [cached-property] #^ "list[Attribute]" worded [self]
    "The attributes as people are told of them."
    (with-flags self.attributes self.flags))

  (defn [property] #^ bool regresses [self]
    "Whether the tree predicts a number, and not a class."
    self.target.continuous)

  (defn [property] #^ "list[Value]" classes [self]
    "The classes, in training order."
    (list self.target.known))

  (defn [property] #^ Visit top [self]
    (Visit self.root None 0 0))

  (defn [cached-property] #^ int leaves [self]
    "The number of leaves that training examples reach."
    (.leaves-of self self.root))

  (defn #^ int leaves-of [self #^ Node top]
    (sum (gfor node (nodes top) (not (or node.children (.is-empty self node))))))

  (defn [property] #^ int depth [self]
    "The number of tests on the longest path."
    (max (gfor visit (.visits self) visit.depth)))

  (defn [cached-property] #^ "set[str]" tested [self]
    "The names of the attributes that the tree tests."
    (sfor node (nodes self.root) :if node.children (. self attributes [node.test.attribute] name)))

  (defn [cached-property] #^ "set[str]" stand-ins [self]
    "The names of the other attributes that it consults, if they are there, for a row that it must share."
    (- (sfor node (nodes self.root)  [other _] node.test.surrogates  (. self attributes [other.attribute] name)) self.tested))

  (defn [cached-property] #^ "set[str]" untested [self]
    "The names of the attributes that it never looks at."
    (- (sfor attribute self.attributes attribute.name) self.tested self.stand-ins))

  (defn [cached-property] #^ "dict[int, set[int]]" listed-values [self]
    "The nominal values that its tests list, by attribute."
    (setv #^ "dict[int, set[int]]" codes {})
    (for [node (nodes self.root)  :if node.test.values]
      (.update (.setdefault codes node.test.attribute (set)) node.test.values))
    codes)

  (defn [cached-property] #^ "dict[Node, int]" numbers [self]
    "Each node's number, from 1: the leaves in printed order, and then the tests. Empty nodes have none."
    (let [reached (lfor node (nodes self.root) :if (or (is node self.root) (not (.is-empty self node))) node)]
      (dfor [number node] (enumerate (sorted reached :key (fn [each] (bool each.children))) 1) node number)))

  (defn #^ bool is-empty [self #^ Node node]
    (<= (sum node.tally) self.epsilon))

  (defn [cached-property] #^ "list[int]" preference [self]
    "The classes, by position, in the order that breaks ties."
    (tie-order self.target.known self.class-tie))

  (defn #^ "list[int]" tied [self #^ Tally chances]
    "The classes of least expected cost, by position, the winner first."
    (tied-classes chances self.preference self.epsilon self.costs))

  (defn #^ Visit answering [self #^ Visit visit]
    "`visit` itself or, if its node is empty, the nearest above it that is not."
    (while (and visit.parent (.is-empty self visit.node))
      (setv visit visit.parent))
    visit)

  (defn #^ int class-at [self #^ Visit visit]
    "A node's class, by position. An empty node has its parent's."
    (untie (.answering self visit) (fn [place] (.tied self (or place.node.estimate place.node.tally))) self.class-tie))

  (defn #^ Value label [self #^ Visit visit]
    "What a node predicts: a class or a number."
    (if self.regresses
      (get (distribution (. (.answering self visit) node)) 0)
      (get self.target.known (.class-at self visit))))

  (defn #^ "Iterator[Visit]" visits [self #^ "Callable[[Visit], list[Visit]]" [below Visit.below]]
    "Every node, parents first; or only those that `below` gives, in its order."
    (setv stack [self.top])
    (while stack
      (setv visit (.pop stack))
      (yield visit)
      (.extend stack (reversed (below visit))))))


(defn #^ "list[Attribute]" with-flags [#^ "list[Attribute]" attributes #^ "Collection[int]" flags]
  (lfor [place attribute] (enumerate attributes) (if (in place flags) (._replace attribute :levels #(0 1)) attribute)))

(defn #^ int non-flags [#^ Column column]
  "How many known values are neither 0 nor 1."
  (int (total (fn [value] (& (= value value) (!= value 0) (!= value 1))) column)))

(defn #^ Opened heaviest [#^ Node root #^ "Collection[Node]" lit #^ int tips #^ int levels]
  "Open the `lit` nodes and then the heaviest, up to so many `tips` and `levels` of tests."
  (defn #^ "tuple[bool, float]" rank [#^ Node node]
    #((not-in node lit) (- node.weight)))
  (setv #^ Opened opened {}
        order (count)
        waiting [#((rank root) (next order) root 0)])
  (while waiting
    (setv [_ _ node depth] (heappop waiting)
          size (len node.children))
    (when (and size (< depth levels) (or (<= size tips) (>= tips SOME-BRANCHES)))
      (setv ranked (sorted (gfor [branch child] (enumerate node.children) #((rank child) branch)))
            (get opened node) (sorted (gfor [_ branch] (cut ranked (if (<= size tips) size (- tips 1))) branch)))
      (-= tips (- (min size tips) 1))
      (for [branch (get opened node)  :setv child (get node.children branch)]
        (heappush waiting #((rank child) (next order) child (+ depth 1))))))
  opened)

(defn #^ "list[Visit]" lineage [#^ Visit visit]
  "The visits from just below the root down to `visit`."
  (setv line [])
  (while visit.parent
    (.append line visit)
    (setv visit visit.parent))
  (cut line None None -1))
