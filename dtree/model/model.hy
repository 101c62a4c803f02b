"A tree together with the names of what it tests."

(import collections.abc [Iterator]
        dataclasses [dataclass]
        functools [cached-property]
        typing [NamedTuple]
        dtree.data.dataset [Attribute Reading Value]
        dtree.model.node [Node Tally distribution nodes tie-order tied-classes untie])


(defclass Visit [NamedTuple]
  "A node as met from the root. It is its parent's child number `branch`."
  #^ Node node
  #^ "Visit | None" parent
  #^ int branch
  #^ int depth)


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
        #^ bool smoothed False)

  (defn [property] #^ bool regresses [self]
    "Whether the tree predicts a number, and not a class."
    self.target.continuous)

  (defn [property] #^ "list[Value]" classes [self]
    "The classes, in training order."
    (list self.target.known))

  (defn [property] #^ int leaves [self]
    "The number of leaves that training examples reach."
    (sum (gfor node (nodes self.root) (not (or node.children (.is-empty self node))))))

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
    (- (sfor attribute self.attributes attribute.name) self.tested))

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

  (defn #^ "Iterator[Visit]" visits [self #^ "int | None" [deepest None]]
    "Every node, down to the depth `deepest`, parents first."
    (setv stack [(Visit self.root None 0 0)])
    (while stack
      (setv visit (.pop stack))
      (yield visit)
      (when (!= visit.depth deepest)
        (.extend stack (reversed (lfor [branch child] (enumerate visit.node.children)
                                       (Visit child visit branch (+ visit.depth 1)))))))))


(defn #^ "list[Visit]" lineage [#^ Visit visit]
  "The visits from just below the root down to `visit`."
  (setv line [])
  (while visit.parent
    (.append line visit)
    (setv visit visit.parent))
  (cut line None None -1))
