"The figures of one node's worked table. As JSON, these records are what `explain` gives.

An impurity is for each unit of weight: bits, a Gini index, an error rate or a mean squared error."

(import collections.abc [Sequence]
        dataclasses [dataclass replace]
        math [inf sqrt]
        re
        dtree.data.dataset [Attribute Value as-list]
        dtree.data.tdata [UNKNOWN]
        dtree.engine.inspection [Offer OpenNode]
        dtree.engine.method [Scoring]
        dtree.engine.nodes [impurity-of]
        dtree.engine.records [BINNED Stop]
        dtree.model.node [ANY-NUMBER Node SHARED Test branch-of groups is-cut leaf]
        dtree.model.words [answers conditions cut-shown exactly shown value-name value-set]
        dtree.teaching.worked.paths [are-alike branch-texts path-text])

(setv MOST-CANDIDATES 40
      ;; The examples of a table of so many rows are listed. Nobody works one of more than MOST-BY-HAND by hand.
      MOST-LISTED 40  MOST-BY-HAND 1000)


(defclass [(dataclass :frozen True)] Example []
  "An example by its `label`, with its class or number, and the `weight` that it has where it is listed."
  #^ Value label
  #^ Value target
  #^ float weight)

(defclass [(dataclass :frozen True)] Part []
  "A branch as it is scored. Its `term` is its impurity, `information`, times its part of the scored weight."
  #^ str value
  #^ "list[float]" tally
  ;; Its part of the known weight: the notes' r̃ᵥ.
  #^ float share
  #^ float term
  #^ "float | None" mean
  #^ float information
  #^ "list[Example]" examples

  (defn [property] #^ float weight [self]
    (sum self.tally)))

(defclass [(dataclass :frozen True)] Telling []
  "The `bits` that being unknown saves, and those `needed` for a side; unless a test `above` has settled that."
  #^ float bits
  #^ float needed
  #^ bool above)

(defclass [(dataclass :frozen True)] Sharing []
  "The `odds` of the second of two `branches`, and for each of the `surrogates` its two answers with their factors."
  #^ str attribute
  #^ "list[str]" branches
  #^ float odds
  #^ "list[list[tuple[str, float]]]" surrogates
  ;; The branch that training gives a row which answers none.
  #^ int otherwise)

(defclass [(dataclass :frozen True)] Working []
  "An attribute's best test, or the `obstacle` to any."
  #^ str attribute
  #^ "str | None" obstacle
  #^ "float | None" cut
  #^ "list[float]" known
  #^ "list[float]" unknown
  #^ Scoring unknowns
  #^ "list[Part]" parts
  ;; The impurity after the split.
  #^ float required
  #^ float gain
  #^ float penalty
  #^ int tried
  #^ float split-information
  #^ float score
  ;; The best cuts or groupings with their scores, where the method keeps them; and the words for the very best.
  #^ "list[tuple[str, float]]" candidates
  #^ "str | None" test
  ;; The impurity, before the split, of the examples that are scored.
  #^ float before
  ;; What unknown values become: one value, or one for each class.
  #^ "list[str]" fills
  ;; How many values are put in groups, and into how many bins they are counted; 0 if they are not.
  #^ int grouped
  #^ int bins
  #^ "Telling | None" telling
  ;; For a test that is taken for what lies below it, and has no score: the attribute that it was tried with,
  ;; which may be its own, and the bits that they promise. A cut that is free has no such figure.
  #^ "str | None" partner
  #^ "float | None" promise

  (defn [property] #^ float weight [self]
    (+ (sum self.known) (sum self.unknown)))

  (defn [property] #^ float scored [self]
    "The weight that it is scored on."
    (sum (gfor part self.parts part.weight)))

  (defn [property] #^ "Scoring | None" way [self]
    "What becomes of its unknown values, if it has any."
    (if (any self.unknown) self.unknowns None)))

(defclass [(dataclass :frozen True)] Sheet []
  #^ "list[str]" path
  #^ "list[float]" tally
  ;; The node's impurity.
  #^ float information
  ;; Why the node is a leaf, if it is.
  #^ "str | None" stop
  #^ "list[Working]" attributes
  ;; The tests tied for best, and the classes tied for the majority, winners first.
  #^ "list[str]" best
  #^ "list[Value]" majority
  #^ "float | None" mean
  ;; The gain that a test must reach, where the method sets a bar.
  #^ "float | None" least-gain
  #^ "list[Example]" examples
  ;; The test of best score, if the method refuses it; and the branches that the tree has, if not the best test's.
  #^ "str | None" refused
  #^ "list[str]" instead
  #^ "Sharing | None" sharing)


(defn #^ Sheet sheet [#^ OpenNode node #^ "Test | None" [grown None]]
  "`grown` is the test that the tree has here, if that is known."
  (setv scored (= node.stop Stop.NO)
        best (best-test node)
        examples (listed-examples node)
        tests (if scored (.all-tests node MOST-CANDIDATES) {})
        barred (and scored (any (gfor offer (.values node.offers) offer.test))
                    (< (+ node.method.limits.min-gain (* 2 (margin node))) node.bar inf)))
  (defn #^ str named [#^ Offer offer]
    (test-name (get node.data.names offer.attribute) (test-words offer.test node)))
  (Sheet (path-text node.table node.path) (list node.leaf.tally) (impurity node.leaf node) (stop-name node)
         (lfor [attribute own] (.items tests) (working node (get node.offers attribute) own examples))
         (lfor winner node.winners
               offer (or (lfor each (get tests winner.attribute) :if (>= each.score (- winner.score (margin node))) each)
                         [winner])
               (named offer))
         (lfor label node.majorities (get node.data.target.known label))
         (mean-of (if (and node.parent (= node.stop Stop.EMPTY)) node.parent.leaf node.leaf))
         (if (and barred node.method.chooser.bar) (+ node.bar node.method.chooser.bar-slack) None)
         (list (.values examples))
         (if (and scored node.findings.refused) (named node.findings.refused) None)
         (if (and grown best (not (are-alike node.table grown best))) (branch-texts node.table grown) [])
         (sharing node (or grown best))))

(defn #^ "Test | None" best-test [#^ OpenNode node]
  (if node.splits (. node winners [0] test) None))

(defn #^ "Sharing | None" sharing [#^ OpenNode node #^ "Test | None" test]
  "How `test` shares unknown values by surrogates, if it has any of either."
  (when (not (and test node.training.samples (= test.unknown SHARED)))
    (return None))
  (setv [full otherwise] (.with-surrogates node test))
  (if (and full.odds (or full.surrogates (. (.sides node test) [-1] weight)))
    (Sharing (get node.data.names test.attribute) (branch-texts node.table test) full.odds
             (lfor each full.surrogates (list (zip (conditions node.data.attributes each.test) each.factors :strict True)))
             otherwise)
    None))

(defn #^ "str | None" stop-name [#^ OpenNode node]
  (setv gains (gfor offer (if (= node.stop Stop.NO) (.values node.offers) []) :if offer.test offer.gain))
  (cond
    (!= node.stop Stop.NO) (.lower node.stop.name)
    node.splits None
    node.winners "all-unknown"
    (is (setx best (max gains :default None)) None) "no-test"
    (<= best (+ node.method.limits.min-gain (margin node))) "low-gain"
    True (get node.method.chooser.refusal 0)))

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
      (+ "as " (.join " against " (gfor group (cut (groups test) 2) (if group (value-set attribute group) "unknown"))))
    True None))

(defn #^ str test-name [#^ object name #^ "str | None" words]
  (if words f"{name} {words}" (str name)))


(defn #^ Working working [#^ OpenNode node #^ Offer offer #^ "list[Offer]" tests #^ "dict[int, Example]" examples]
  (setv test offer.test
        attribute (get node.data.attributes offer.attribute)
        [#* sides unknown] (if test (.sides node test) (.known-and-unknown node offer.attribute))
        known (pooled sides)
        scoring node.method.unknowns.scoring
        unknowns (if (or (and (= scoring Scoring.BRANCH) (not (and test unknown.weight)))
                         (and (= scoring Scoring.SIDE) test (= test.unknown SHARED)))
                   Scoring.ASIDE
                   scoring)
        parts (if test (parts-of node test sides unknown (= unknowns Scoring.SHARED) examples) [])
        before (impurity (if (= unknowns Scoring.ASIDE) known node.leaf) node)
        required (sum (gfor part parts part.term))
        unscored (>= offer.partner 0)
        domain node.training.domain)
  (Working attribute.name
           (if test None (.replace (.lower offer.obstacle.name) "_" "-"))
           (if (and test (< test.cut ANY-NUMBER)) test.cut None)
           (list known.tally) (list unknown.tally) unknowns parts required
           (if unscored (/ (* (- before required) (sum (gfor part parts part.weight))) node.leaf.weight) offer.gain)
           offer.penalty offer.tried offer.split-information offer.score
           (lfor each tests  :if (> (len tests) 1)
                 #((re.sub "^(at|as|up to) " "" (str (test-words each.test node))) each.score))
           (test-words test node) before
           (lfor value (if unknown.weight offer.fills []) (fill-name attribute value))
           (if (and test node.has-groups) (len test.values) 0)
           (if (= (get domain.kinds offer.attribute) BINNED) (int (get domain.sizes offer.attribute)) 0)
           (if (and (= scoring Scoring.SIDE) known.weight unknown.weight)
             (Telling offer.unknown-gain (float (get node.setting.own.unknown-costs offer.attribute))
                      (any (gfor [above _] node.path (= above.attribute offer.attribute))))
             None)
           (if unscored (get node.data.names offer.partner) None)
           (if (and unscored (< offer.promise inf)) offer.promise None)))

(defn #^ str fill-name [#^ Attribute attribute #^ float value]
  (cond
    (not attribute.continuous) (shown (value-name attribute value))
    (= attribute.kind "number") (exactly (float f"{value :.14g}"))
    (and attribute.levels (% value 1)) f"between {(cut-shown attribute value)} and {(cut-shown attribute (+ value 1))}"
    True (cut-shown attribute value)))

(defn #^ "list[Part]" parts-of
  [#^ OpenNode node #^ Test test #^ "list[Node]" sides #^ Node unknown #^ bool shared #^ "dict[int, Example]" examples]
  "The branches of `test` that have weight, with the `unknown` examples `shared` out or else put where it sends them."
  (setv known (sum (gfor side sides side.weight))
        shares (lfor side sides (if side.weight (/ side.weight known) 0)))
  (defn #^ Node taken [#^ int branch]
    (if (> (len test.fills) 1)
      (leaf (lfor [weight filled] (zip unknown.tally test.fills :strict True) (* weight (= filled branch))))
      (replace unknown :tally (lfor weight unknown.tally (* weight (if shared (get shares branch) (= branch test.unknown)))))))
  (setv scored (if unknown.weight (lfor [branch side] (enumerate sides) (pooled [side (taken branch)])) sides)
        total (sum (gfor side scored side.weight))
        words (answers (get node.data.attributes test.attribute) test))
  (lfor branch (branch-order node test)
        :setv [side share answer] #((get scored branch) (get shares branch) (get words branch))
        :if side.weight
        (Part (if (= answer "is unknown") UNKNOWN (.removeprefix answer "= ")) (list side.tally) share
              (/ (* (impurity side node) side.weight) total) (mean-of side) (impurity side node)
              (examples-on node examples test branch (* share shared)))))

(defn #^ "list[int]" branch-order [#^ OpenNode node #^ Test test]
  "As the handout lists values: in the order of the examples, which each split reverses, with the shared ones last."
  (defn #^ int taken [#^ Test test #^ int row]
    (branch-of test (get node.data.columns test.attribute row)))
  (setv rows (if (or (is-cut test) node.has-groups (> (len node.data) MOST-BY-HAND)) [] (.rows node)))
  (for [[above _] node.path]
    (setv rows (lfor shared [False True]  row (reversed rows)  :if (= shared (< (taken above row) 0))  row)))
  (lfor branch (dict.fromkeys [#* (gfor row rows (taken test row)) #* (range test.arity)])  :if (>= branch 0)  branch))


;;; The examples on each side of a test, as leaves that can be added up

(defn #^ "float | None" mean-of [#^ Node side]
  (if side.estimate (get side.estimate 0) None))

(defn #^ float impurity [#^ Node side #^ OpenNode node]
  (if (> (+ (sum (map bool side.tally)) (bool side.spread)) 1)
    (max 0.0 (/ (impurity-of side node.method) side.weight))
    0.0))

(defn #^ Node pooled [#^ "Sequence[Node]" sides]
  "The leaf of all the examples of `sides`."
  (setv whole (leaf (list (map sum (zip #* (gfor side sides side.tally) :strict True))))
        numbers (lfor side sides  :if (and side.estimate side.weight)
                      #((/ side.weight whole.weight) side.estimate side.spread)))
  (when numbers
    (setv mean (sum (gfor [share [own] _] numbers (* share own)))
          whole.estimate [mean]
          whole.spread (sqrt (sum (gfor [share [own] spread] numbers (* share (+ (** spread 2) (** (- own mean) 2))))))))
  whole)


;;; The examples one by one

(defn #^ "dict[int, Example]" listed-examples [#^ OpenNode node]
  "The examples at `node` by row, if the table is small and has labels."
  (setv data node.data)
  (when (or (is data.labels None) (> (len data) MOST-LISTED))
    (return {}))
  (setv [weights targets] #((.weight-list data) (as-list data.classes)))
  (dfor row (.rows node)
        :setv [weight target] #((get weights row) (get targets row))
        :if (and weight (= target target))
        row (Example (get data.labels row) (if data.target.continuous target (get data.target.known (int target)))
                     (* weight (part-at node row)))))

(defn #^ float part-at [#^ OpenNode node #^ int row]
  "How much of an example that comes to `node` does so: it was shared wherever its value was unknown,
  unless surrogates sent it one way."
  (setv #^ float part 1)
  (while (and node.parent (not node.training.samples))
    (setv [test _] (get node.path -1))
    (when (= (branch-of test (get node.data.columns test.attribute row)) SHARED)
      (*= part (/ node.leaf.weight node.parent.leaf.weight)))
    (setv node node.parent))
  part)

(defn #^ "list[Example]" examples-on
  [#^ OpenNode node #^ "dict[int, Example]" examples #^ Test test #^ int branch #^ float share]
  "Those of the `examples` that are scored on a branch, which takes a `share` of any that are shared."
  (lfor [row example] (.items examples)
        :setv value (get node.data.columns test.attribute row)
        :setv taken (if (and (!= value value) (> (len test.fills) 1))
                      (get test.fills (int (get node.data.classes row)))
                      (branch-of test value))
        :if (or (= taken branch) (and (= taken SHARED) share))
        (if (= taken branch) example (replace example :weight (* example.weight share)))))
