"Limits on the port's recursions, put round them from outside.

Limits, traces and a student's procedures all get inside a recursion by way of a private copy of its module.
The port's files know nothing of them, and no other caller is affected."

(import collections.abc [Callable Mapping]
        functools [cached-property partial]
        types [FunctionType ModuleType]
        typing [NamedTuple]
        dtree.handout [Atom Names Split Tdata Tree]
        dtree.support.messages [DtreeError flag])

(setv ;; Sharing unknowns out can grow a tree almost without end. Growth ends after
      ;; this many inner nodes, and one more for each example.
      MOST-SPLITS 20,000
      ;; The port copies examples to fix each split and to try each cut. The engine only counts them,
      ;; so it takes over from a learner that would make more copies than this in all.
      MOST-COPIES 3,000,000
      ;; The levels that may be on Python's stack at once.
      MOST-LEVELS 40)


(defclass TooManyCopies [Exception]
  "The engine should learn this tree.")

(defclass Postponed [NamedTuple]
  "Stands for a subtree until the levels above it have left the stack."
  #^ "tuple[object, ...]" arguments)

(defclass IndexedNames [(get list Atom)]
  "Names that find their place at once, since a table may have thousands."

  (defn [cached-property] #^ "dict[Atom, int]" places [self]
    (dfor [place name] (enumerate self)  name place))

  (defn #^ int index [self #^ Atom name #^ object #* _bounds]
    (get self.places name)))


(defn #^ ModuleType rewired [#^ ModuleType module #^ "Mapping[str, object]" replacements]
  "A copy of `module` whose functions call each other's copies, or else `replacements`."
  (setv copy (ModuleType module.__name__))
  (for [[name value] (list (.items (vars module)))]
    (setattr copy name (.get replacements name value))
    (when (and (not-in name replacements) (isinstance value FunctionType) (is value.__globals__ (vars module)))
      (setattr copy name (FunctionType value.__code__ (vars copy) None value.__defaults__))
      (setv (. (getattr copy name) __kwdefaults__) value.__kwdefaults__)))
  copy)

(defn #^ Tree limited
  [#^ str method #^ ModuleType document #^ str learner #^ str recursion #^ Tdata tdata #^ Names names #^ object #* arguments]
  "Call the procedure `learner` of `document`, with a watch on its `recursion`. The engine's `method` is its equal."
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
                  "example down every branch; to stop at light nodes, give the same examples and names to `learn`, "
                  f"with {(flag "method" method)} and {(flag "min-weight" 1)}"))))
    tree)

  (setattr copy recursion watched)
  (count-copies copy)
  (setv tree ((getattr copy learner) tdata (IndexedNames names) #* arguments))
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

(defn #^ None count-copies [#^ ModuleType document]
  "Have the procedures of `document` that copy examples give up before they pass MOST-COPIES between them."
  (setv copies 0)
  (defn #^ Split counted [#^ "Callable[..., Split]" procedure #^ "Callable[..., int]" cost #^ object #* arguments]
    (nonlocal copies)
    (+= copies (cost #* arguments))
    (when (> copies MOST-COPIES)
      (raise TooManyCopies))
    (procedure #* arguments))
  (setv #^ "dict[str, Callable[..., int]]" costs {"fix_split" shared-copies  "bi_partition" cut-copies})
  (for [[name cost] (.items costs)  :if (hasattr document name)]
    (setattr document name (partial counted (getattr document name) cost))))

(defn #^ int shared-copies [#^ Split split]
  (sum (gfor [value part] split  :if (= value "?")  (* (len part) (- (len split) 1)))))

(defn #^ int cut-copies [#^ Tdata tdata #^ object #* _others]
  (len tdata))
