"Sending a row down a tree. A row is a data set's values, coded as in `dtree.data.dataset`."

(import collections.abc [Iterator Sequence]
        itertools [islice]
        math [prod]
        typing [TypeAlias]
        dtree.model.model [Model Visit]
        dtree.model.node [NO-BRANCH Node SHARED Test branch-of distribution])

(setv #^ TypeAlias Row "Sequence[float]")


(defn #^ float odds-for [#^ Test test #^ "Row | None" row]
  "The odds that a `row` which has no branch of `test` belongs on the second. With no row, nothing is known of it."
  (prod (gfor [other factors] (if (is row None) #() test.surrogates)
              :setv branch (branch-of other (get (or row []) other.attribute))
              :if (>= branch 0)
              (get factors branch))
        :start (or test.odds 1.0)))

(defn #^ float share-at [#^ float odds]
  (/ odds (+ 1 odds)))

(defn #^ "list[tuple[int, float]]" ways [#^ Node node #^ int branch #^ float epsilon #^ "Row | None" [row None]]
  "The children that a `row` on `branch` goes on to, with its share in each. With none, `node` answers."
  (cond
    (and (= branch SHARED) node.test.odds) (let [second (share-at (odds-for node.test row))]
                                             [#(0 (- 1 second)) #(1 second)])
    (= branch SHARED) (let [total (sum node.tally)]
                        (lfor [each child] (enumerate node.children)
                              :setv weight (sum child.tally)
                              :if (> weight epsilon)
                              #(each (/ weight total))))
    (or (= branch NO-BRANCH) (<= (sum (. node children [branch] tally)) epsilon)) []
    True [#(branch 1.0)]))

(defn #^ "list[tuple[int, float]]" onward [#^ Node node #^ Row row #^ float epsilon]
  (if node.children (ways node (branch-of node.test (get row node.test.attribute)) epsilon row) []))

(defn #^ "Iterator[tuple[Visit, float]]" reach [#^ Node root #^ Row row #^ float epsilon]
  "The nodes that answer for `row`, each with its share."
  (setv stack [#((Visit root None 0 0) 1.0)])
  (while stack
    (setv [visit share] (.pop stack)
          [node _ _ depth] visit)
    ;; Most tests have one way on, which is quicker to take without `ways` and the stack.
    (while (and node.children
                (>= (setx branch (branch-of node.test (get row node.test.attribute))) 0)
                (> (sum (. node children [branch] tally)) epsilon))
      (setv node (get node.children branch)
            depth (+ depth 1)
            visit (tuple.__new__ Visit #(node visit branch depth))))
    (setv steps (onward node row epsilon))
    (when (not steps)
      (yield #(visit share)))
    (for [[branch part] (reversed steps)]
      (.append stack #((Visit (get node.children branch) visit branch (+ depth 1)) (* share part))))))

(defn #^ "list[float]" probabilities [#^ Node root #^ Row row #^ float epsilon]
  "The probability of each class, or the number alone."
  (setv mixed (* [0.0] (len root.tally)))
  (for [[visit share] (reach root row epsilon)]
    (setv mixed (lfor [so-far part] (zip mixed (distribution visit.node) :strict True) (+ so-far (* share part)))))
  ;; Shares can add up to a hair over 1.
  (if (> (len mixed) 1) (lfor chance mixed (min chance 1.0)) mixed))

(defn #^ float prediction [#^ Model model #^ Row row]
  "The number predicted for `row`, or its class by position. A row that ends at one node gets that node's."
  (when model.regresses
    (return (get (probabilities model.root row model.epsilon) 0)))
  (match (list (reach model.root row model.epsilon))
    [[visit _]] (.class-at model visit)
    _ (get (.tied model (probabilities model.root row model.epsilon)) 0)))

(defn #^ int leaf-number [#^ Model model #^ Row row]
  "The number of the node that answers for `row`, as in rules and exported code; 0 if the row is shared among several."
  (match (list (islice (reach model.root row model.epsilon) 2))
    [[visit _]] (get model.numbers visit.node)
    _ 0))
