"A tree as indented text, a line for each branch: our own, one with class counts, and J48's."

(import collections.abc [Callable Iterable Iterator]
        functools [cache]
        dtree.data.dataset [truth]
        dtree.model.leaves [answer risks shows-risks]
        dtree.model.model [Model Visit]
        dtree.model.node [SHARED Test is-cut nodes]
        dtree.model.words [conditions cut-shown roughly shown]
        dtree.support.messages [DtreeError counted flag])


(defn #^ "list[str]" outline
  [#^ "Iterable[Visit]" visits #^ "Callable[[Test], list[str]]" branches #^ "Callable[[Visit], str]" ending
   #^ str [indent "|   "]]
  "A line for each node below the root. `branches` words a test's branches, and `ending` what follows those."
  (setv branches-at (cache (fn [node] (branches node.test))))
  (lfor visit visits
        :if visit.parent
        (+ (* indent (- visit.depth 1)) (get (branches-at visit.parent.node) visit.branch) (ending visit))))

(defn #^ str leaf-text [#^ Model model #^ Visit visit #^ "Callable[[float], str]" weight-text]
  "A leaf's class or number, its weight and any errors."
  ;; Nine places, so that the order in which weights were summed never shows.
  (let [tally visit.node.tally
        [weight right] (gfor figure [(sum tally) (get tally (if model.regresses 0 (.class-at model visit)))]
                             (if (< figure 1e-3) figure (round (float figure) 9)))]
    (.format ": {} ({}{})" (answer model visit) (weight-text weight)
             (if (> (- weight right) model.epsilon) f"/{(weight-text (- weight right))}" ""))))

(defn #^ str text [#^ Model model]
  (setv with-risks (shows-risks model))
  (defn #^ str ending [#^ Visit visit]
    (if visit.node.children
      ""
      (.join ", " [(leaf-text model visit roughly) #* (if with-risks (risks model visit) [])])))
  (.join "\n" [(.format "Tree for {}, by method {}: {}, depth {}"
                        (shown model.target.name) model.method (counted model.leaves "leaf" "leaves") model.depth)
               ""
               #* (or (outline (.visits model) (fn [test] (conditions model.attributes test)) ending)
                      [(+ "always" (ending (next (.visits model))))])]))

(defn #^ str counts [#^ Model model]
  "Every node with the weight of each class, in the order of their names, or with its weight and mean."
  (setv names (sorted (gfor [label value] (enumerate model.classes) #((shown value) label))))
  (defn #^ str tally-text [#^ Visit visit]
    (if model.regresses
      f"[{(roughly visit.node.weight)} with mean {(answer model visit)}]"
      (+ "[" (.join "/" (gfor [name label] names f"{(roughly (get visit.node.tally label))} {name}")) "]")))
  (.join "\n| " [(tally-text (next (.visits model)))
                 #* (outline (yes-first model) (fn [test] (conditions model.attributes test))
                             (fn [visit] f": {(tally-text visit)}") "| ")]))

(defn #^ "Iterator[Visit]" yes-first [#^ Model model]
  "Every node, parents first, with a branch for yes or true before its siblings."
  (setv stack [(Visit model.root None 0 0)])
  (while stack
    (setv visit (.pop stack)
          test visit.node.test
          yes (sfor [code branch] (zip test.values test.branches :strict True)
                    :if (truth (. model attributes [test.attribute] known [code]))
                    branch))
    (yield visit)
    (.extend stack (gfor branch (sorted (reversed (range test.arity)) :key yes.__contains__)
                         (Visit (get visit.node.children branch) visit branch (+ visit.depth 1))))))


(defn #^ str j48 [#^ Model model]
  "The text that Weka prints."
  (when model.regresses
    (raise (DtreeError f"J48's text has no form for a tree that predicts a number; use {(flag "format" "text")}")))
  (defn #^ str ending [#^ Visit visit]
    (if visit.node.children "" (leaf-text model visit j48-weight)))
  (defn #^ "list[str]" branches [#^ Test test]
    (setv attribute (get model.attributes test.attribute))
    (when (or (and (!= test.unknown SHARED) (not test.fills)) (> (len test.values) test.arity))
      (raise (DtreeError (+ f"J48's text has no form for the branches that method {model.method} makes on "
                            f"{attribute.name !r}; use {(flag "method" "c45")}, or {(flag "format" "text")}"))))
    (if (is-cut test)
      (let [threshold (if (= attribute.kind "number") (j48-threshold test.cut) (cut-shown attribute test.cut))]
        (lfor sign ["<=" ">"] f"{attribute.name} {sign} {threshold}"))
      (lfor code test.values f"{attribute.name} = {(get attribute.known code)}")))
  (setv every (list (nodes model.root)))
  (.join "\n" [(if (= model.pruning "none") "J48 unpruned tree" "J48 pruned tree")
               "------------------"
               #* (if model.root.children [""] [])
               #* (or (outline (.visits model) branches ending) [(ending (next (.visits model)))])
               ""
               f"Number of Leaves  : \t{(sum (gfor node every (not node.children)))}"
               ""
               f"Size of the tree : \t{(len every)}"]))

(defn #^ str j48-weight [#^ float weight]
  "Two places, halves rounded up, as Java writes a double."
  (import decimal [Context Decimal ROUND-HALF-UP])
  (let [rounded (float (.quantize (Decimal weight) (Decimal "0.01") :context (Context 400 ROUND-HALF-UP)))]
    (if (< rounded 1e7)
      (repr rounded)
      (let [digits (.rstrip (.replace f"{rounded :.2f}" "." "") "0")]
        f"{(get digits 0)}.{(or (cut digits 1 None) 0)}E{(- (len (str (int rounded))) 1)}"))))

(defn #^ str j48-threshold [#^ float threshold]
  (.rstrip (.rstrip f"{threshold :.6f}" "0") "."))
