"A tree as indented text, a line for each branch: our own, one with class counts, and J48's."

(import collections.abc [Callable Iterable]
        functools [cache partial]
        dtree.data.dataset [truth]
        dtree.model.leaves [answer importances number-name risks shows-risks]
        dtree.model.model [Model Visit heaviest]
        dtree.model.node [SHARED Test is-cut nodes]
        dtree.model.words [aligned conditions cut-shown roughly shown]
        dtree.support.messages [DtreeError counted flag])

;; Folded, a tree of more leaves than this has only half so many tips.
(setv MOST-LEAVES 50)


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

(defn #^ str text [#^ Model model #^ bool [folds False]]
  "With `folds`, a large tree shows only its heaviest branches."
  (setv with-risks (shows-risks model)
        leaves model.leaves
        opened (if (and folds (> leaves MOST-LEAVES)) (heaviest model.root #() (// MOST-LEAVES 2) MOST-LEAVES) {}))
  (defn #^ "list[Visit]" below [#^ Visit visit]
    (lfor each (.below visit) :if (or (not opened) (in each.branch (.get opened visit.node []))) each))
  (defn #^ str ending [#^ Visit visit]
    (setv node visit.node)
    (if (and node.children (or (not opened) (in node opened)))
      ""
      (+ (.join ", " [(leaf-text model visit roughly) #* (if with-risks (risks model visit) [])])
         (if node.children f" ... {(counted (.leaves-of model node) "leaf" "leaves")}" ""))))
  (setv seen (list (.visits model below))
        hidden (- leaves (sum (gfor visit seen (not (or visit.node.children (.is-empty model visit.node)))))))
  (.join "\n" [(.format "Tree for {}, by method {}: {}, depth {}"
                        (shown model.target.name) model.method (counted leaves "leaf" "leaves") model.depth)
               ""
               #* (or (outline seen (partial conditions model.worded) ending) [(+ "always" (ending model.top))])
               #* (if hidden ["" f"Folded: {hidden :,} leaves are hidden. To see them all, add | more or > FILE."] [])]))

(defn #^ str counts [#^ Model model]
  "Every node with the weight of each class, in the order of their names, or with its weight and number."
  (setv names (sorted (gfor [label value] (enumerate model.classes) #((shown value) label))))
  (defn #^ str tally-text [#^ Visit visit]
    (if model.regresses
      f"[{(roughly visit.node.weight)} with {(number-name model)} {(answer model visit)}]"
      (+ "[" (.join "/" (gfor [name label] names f"{(roughly (get visit.node.tally label))} {name}")) "]")))
  (defn #^ "list[Visit]" yes-first [#^ Visit visit]
    (let [test visit.node.test
          yes (sfor [code branch] (zip test.values test.branches :strict True)
                    :if (truth (. model attributes [test.attribute] known [code]))
                    branch)]
      (sorted (.below visit) :key (fn [each] (not-in each.branch yes)))))
  (.join "\n| " [(tally-text model.top)
                 #* (outline (.visits model yes-first) (partial conditions model.worded)
                             (fn [visit] f": {(tally-text visit)}") "| ")]))

(defn #^ str importance-text [#^ Model model]
  "The columns that the tree tests, the most important first."
  (let [ranked (sorted (.items (importances model)) :key (fn [entry] (- (get entry 1))))
        rows (lfor [name share] ranked  :if (in name model.tested)  [(shown name) f"{share :6.1%}"])
        measure (if model.regresses "squared error removed" "information gained")]
    (if rows
      (.join "\n" [f"Columns by their share of the {measure}:" "" #* (aligned rows)])
      "The tree tests no column.")))


(defn #^ str j48 [#^ Model model]
  "The text that Weka prints."
  (when model.regresses
    (raise (DtreeError f"J48's text has no form for a tree that predicts a number; use {(flag "format" "text")}")))
  (defn #^ str ending [#^ Visit visit]
    (if visit.node.children "" (leaf-text model visit j48-weight)))
  (defn #^ "list[str]" branches [#^ Test test]
    (setv attribute (get model.attributes test.attribute))
    (when (or (and (!= test.unknown SHARED) (not test.fills)) (> (len test.values) test.arity) (>= test.unseen 0))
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
               #* (or (outline (.visits model) branches ending) [(ending model.top)])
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
