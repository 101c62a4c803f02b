"The figures of one node's worked table. As JSON, these records are what `explain` gives.

An impurity is for each unit of weight: bits, a Gini index, an error rate or a mean squared error."

(import dataclasses [dataclass]
        math [inf]
        re
        dtree.data.dataset [Attribute Value]
        dtree.data.tdata [UNKNOWN]
        dtree.engine.c45 [GAIN-SLACK]
        dtree.engine.inspection [Offer OpenNode]
        dtree.engine.records [BINNED Stop]
        dtree.model.node [ANY-NUMBER Node Test groups is-cut]
        dtree.model.words [answers cut-shown exactly shown value-name value-set]
        dtree.teaching.worked.order [branch-order examples-at]
        dtree.teaching.worked.paths [path-text]
        dtree.teaching.worked.sides [impurity mean-of pooled with-unknowns])

(setv MOST-CANDIDATES 40
      UNKNOWNS {"share" "shared"  "commonest" "filled"  "commonest-in-class" "filled"  "side" "side"})


(defclass [(dataclass :frozen True)] Part []
  "A branch as it is scored. Its `term` is its impurity times its part of the scored weight."
  #^ str value
  #^ "list[float]" tally
  ;; Its part of the known weight: the notes' r̃ᵥ.
  #^ float share
  #^ float term
  #^ "float | None" mean)

(defclass [(dataclass :frozen True)] Working []
  "An attribute's best test, or the `obstacle` to any."
  #^ str attribute
  #^ "str | None" obstacle
  #^ "float | None" cut
  #^ "list[float]" known
  #^ "list[float]" unknown
  ;; "shared" out or "filled" in before scoring, left "aside", or scored in a "branch" or on one "side".
  #^ str unknowns
  #^ "list[Part]" parts
  ;; The impurity after the split.
  #^ float required
  #^ float gain
  #^ float penalty
  #^ int tried
  #^ float split-information
  #^ float score
  ;; The candidate cuts with their scores, where the method keeps them: all, or the MOST-CANDIDATES best.
  #^ "list[tuple[float, float]]" cuts
  ;; The same in words, for groups of values too; and the best one's words, if it is a cut or two groups.
  #^ "list[tuple[str, float]]" candidates
  #^ "str | None" test
  ;; The impurity, before the split, of the examples that are scored.
  #^ float before
  ;; What unknown values become: one value, or one for each class.
  #^ "list[str]" fills
  ;; How many values are put in groups, and into how many bins they are counted; 0 if they are not.
  #^ int grouped
  #^ int bins)

(defclass [(dataclass :frozen True)] Sheet []
  #^ "list[str]" path
  #^ "list[float]" tally
  ;; The node's impurity.
  #^ float information
  ;; Why the node is a leaf, if it is.
  #^ "str | None" stop
  #^ "list[Working]" attributes
  ;; The average gain that a test must reach, where the method asks for one.
  #^ "float | None" average-gain
  ;; The tests tied for best, and the classes tied for the majority, winners first.
  #^ "list[str]" best
  #^ "list[Value]" majority
  #^ "float | None" mean
  ;; The gain, less its cost, that `auto` asks of a test.
  #^ "float | None" least-gain)


(defn #^ Sheet sheet [#^ OpenNode node]
  (setv scored (= node.stop Stop.NO)
        examples (if (and scored (not node.has-groups)) (examples-at node) [])
        tests (if scored (.all-tests node MOST-CANDIDATES) {})
        barred (and scored (< (+ node.method.limits.min-gain (* 2 (margin node))) node.bar inf)))
  (Sheet (path-text node.data node.path) (list node.leaf.tally) (impurity node.leaf node) (stop-name node)
         (lfor [attribute own] (.items tests) (working node (get node.offers attribute) own examples))
         (if (and barred (= node.method.name "c45")) (+ node.bar GAIN-SLACK) None)
         (lfor winner node.winners
               offer (or (lfor each (get tests winner.attribute) :if (>= each.score (- winner.score (margin node))) each)
                         [winner])
               (test-name (get node.data.names winner.attribute) (test-words offer.test node)))
         (lfor label node.majorities (get node.data.target.known label))
         (mean-of (if (and node.parent (= node.stop Stop.EMPTY)) node.parent.leaf node.leaf))
         (if (and barred (= node.method.name "auto")) node.bar None)))

(defn #^ "str | None" stop-name [#^ OpenNode node]
  (setv gains (gfor offer (if (= node.stop Stop.NO) (.values node.offers) []) :if offer.test offer.gain))
  (cond
    (!= node.stop Stop.NO) (.lower node.stop.name)
    node.splits None
    node.winners "all-unknown"
    (is (setx best (max gains :default None)) None) "no-test"
    (<= best (+ node.method.limits.min-gain (margin node))) "low-gain"
    (= node.method.name "auto") "unpaid"
    True "no-test"))

(defn #^ float margin [#^ OpenNode node]
  "Scores this close are tied."
  (* node.method.limits.tie (if node.data.target.continuous (** node.leaf.spread 2) 1)))

(defn #^ "str | None" test-words [#^ "Test | None" test #^ OpenNode node]
  "Where a test cuts, or how it groups more than two values."
  (when (not test)
    (return None))
  (setv attribute (get node.data.attributes test.attribute))
  (cond
    (= test.cut ANY-NUMBER) "known against unknown"
    (is-cut test) f"{(if (= attribute.kind "number") "at" "up to")} {(cut-shown attribute test.cut)}"
    (and node.has-groups (> (len test.values) 2))
      (+ "as " (.join " against " (gfor group (cut (groups test) 2) (if group (short-set attribute group) "unknown"))))
    True None))

(defn #^ str short-set [#^ Attribute attribute #^ "list[int]" codes]
  (if (> (len codes) 12)
    f"{(cut (value-set attribute (cut codes 6)) -1)} and {(- (len codes) 6) :,} more}}"
    (value-set attribute codes)))

(defn #^ str test-name [#^ object name #^ "str | None" words]
  (if words f"{name} {words}" (str name)))


(defn #^ Working working [#^ OpenNode node #^ Offer offer #^ "list[Offer]" tests #^ "list[list[float]]" examples]
  (setv test offer.test
        attribute (get node.data.attributes offer.attribute)
        [#* sides unknown] (if test (.sides node test) (.known-and-unknown node offer.attribute))
        known (pooled sides)
        unknowns (if (and test (= node.method.missing "branch") unknown.weight)
                   "branch"
                   (.get UNKNOWNS node.method.missing "aside"))
        parts (if test (parts-of node test sides unknown unknowns examples) [])
        listed (lfor each tests  :if (and each.test (> (len tests) 1))  #(each.test each.score))
        domain node.training.domain)
  (Working attribute.name
           (if test None (.replace (.lower offer.obstacle.name) "_" "-"))
           (if (and test (< test.cut ANY-NUMBER)) test.cut None)
           (list known.tally) (list unknown.tally) unknowns parts (sum (gfor part parts part.term))
           offer.gain offer.penalty offer.tried offer.split-information offer.score
           (lfor [each score] listed  :if (is-cut each)  #(each.cut score))
           (lfor [each score] listed #((re.sub "^(at|as|up to) " "" (str (test-words each node))) score))
           (test-words test node)
           (impurity (if (= unknowns "aside") known node.leaf) node)
           (lfor value (if unknown.weight offer.fills []) (fill-name attribute value))
           (if (and test node.has-groups) (len test.values) 0)
           (if (= (get domain.kinds offer.attribute) BINNED) (int (get domain.sizes offer.attribute)) 0)))

(defn #^ str fill-name [#^ Attribute attribute #^ float value]
  (cond
    (not attribute.continuous) (shown (value-name attribute value))
    (= attribute.kind "number") (exactly (float f"{value :.14g}"))
    (and attribute.levels (% value 1)) f"between {(cut-shown attribute value)} and {(cut-shown attribute (+ value 1))}"
    True (cut-shown attribute value)))

(defn #^ "list[Part]" parts-of
  [#^ OpenNode node #^ Test test #^ "list[Node]" sides #^ Node unknown #^ str unknowns #^ "list[list[float]]" examples]
  "The branches of `test` that have weight: sides in order, and values as the handout lists them."
  (setv attribute (get node.data.attributes test.attribute)
        known (sum (gfor side sides side.weight))
        shares (lfor side sides (if side.weight (/ side.weight known) 0))
        scored (with-unknowns sides unknown test (if (= unknowns "shared") shares None))
        total (sum (gfor side scored side.weight))
        labels (lfor [answer group] (zip (answers attribute test) (groups test) :strict True)
                     (cond (= answer "is unknown") UNKNOWN
                           (> (len group) 1) (.replace answer (value-set attribute group) (short-set attribute group))
                           True (.removeprefix answer "= "))))
  (lfor branch (branch-order test (if (is-cut test) [] examples))
        :setv side (get scored branch)
        :if side.weight
        (Part (get labels branch) (list side.tally) (get shares branch) (/ (* (impurity side node) side.weight) total)
              (mean-of side))))
