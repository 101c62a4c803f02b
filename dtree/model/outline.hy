"A tree as indented text, a line for each branch: our own, and J48's."

(import collections.abc [Callable]
        functools [cache]
        dtree.support.messages [DtreeError counted]
        dtree.model.model [Model Visit]
        dtree.model.node [Node SHARED Test is-cut majority nodes]
        dtree.model.words [conditions roughly shown])


(defn #^ (get list str) outline
  [#^ Model model
   #^ (get Callable #([Test] (get list str))) branches
   #^ (get Callable #([float] str)) weight-text]
  "`branches` words a test's branches. A leaf adds its class, its weight and any errors."
  (setv branches-at (cache (fn [node] (branches node.test))))
  (defn #^ str ending [#^ Visit visit]
    ;; Nine places, so that the order in which weights were summed never shows.
    (let [tally visit.node.tally
          [weight right] (gfor figure [(sum tally) (get tally (majority tally model.epsilon))]
                               (if (< figure 1e-3) figure (round (float figure) 9)))]
      (.format ": {} ({}{})" (shown (.label model visit)) (weight-text weight)
               (if (> (- weight right) model.epsilon) f"/{(weight-text (- weight right))}" ""))))
  (or (lfor visit (.visits model)
            :if visit.parent
            (+ (* "|   " (- visit.depth 1))
               (get (branches-at visit.parent.node) visit.branch)
               (if visit.node.children "" (ending visit))))
      [(ending (Visit model.root None 0 0))]))

(defn #^ str text [#^ Model model]
  (let [lines (outline model (fn [test] (conditions model.attributes test)) roughly)]
    (.join "\n" [(.format "Tree for {}, by method {}: {}, depth {}"
                          (shown model.target.name) model.method (counted model.leaves "leaf" "leaves") model.depth)
                 ""
                 #* (if model.root.children lines [(+ "always" (get lines 0))])])))


(defn #^ str j48 [#^ Model model]
  "The text that Weka prints."
  (defn #^ (get list str) branches [#^ Test test]
    (setv attribute (get model.attributes test.attribute))
    (when (or (!= test.unknown SHARED) (> (len test.values) test.arity))
      (raise (DtreeError (+ f"J48's text has no form for the branches that method {model.method} makes on "
                            f"{attribute.name !r}; use --method c45, or --format text"))))
    (if (is-cut test)
      (lfor sign ["<=" ">"] f"{attribute.name} {sign} {(j48-threshold test.cut)}")
      (lfor code test.values f"{attribute.name} = {(get attribute.known code)}")))
  (setv #^ (get list Node) every (list (nodes model.root)))
  (.join "\n" [(if (= model.pruning "none") "J48 unpruned tree" "J48 pruned tree")
               "------------------"
               #* (if model.root.children [""] [])
               #* (outline model branches j48-weight)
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
