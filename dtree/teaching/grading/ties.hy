"What a method may do at a node, under every way of breaking its ties."

(import collections.abc [Sequence]
        dataclasses [replace]
        itertools [islice product]
        math [inf isnan]
        typing [NamedTuple TypeAlias]
        dtree.data.dataset [Dataset as-list]
        dtree.engine.inspection [Offer OpenNode open-root]
        dtree.engine.records [Stop]
        dtree.model.node [Test branch-of tied-classes])

(setv #^ TypeAlias Moves "list[Test | None]"  ; Tests, and None for a leaf.
      FILLING ["commonest" "commonest-in-class"]
      ;; The most ways of filling in one attribute at one node that are tried.
      MOST-FILLINGS 64)


(defn #^ Moves best-moves [#^ OpenNode node]
  "An all-unknown attribute among the best allows a leaf."
  (if (and (= node.stop Stop.NO) (in node.method.missing FILLING))
    (moves-after-filling node)
    (or (lfor offer node.best offer.test) [None])))

(defn #^ Moves tied-tests [#^ OpenNode node #^ Offer offer]
  "All the tests of `offer`'s attribute that are as good as it."
  (lfor each (or (.tests node offer.attribute None) [offer]) each.test))

(defn #^ bool is-eligible [#^ OpenNode node #^ Offer offer]
  (and (is-not offer.test None) (>= offer.gain node.bar) (> offer.score node.method.limits.min-score)))

(defn #^ float margin [#^ OpenNode node]
  "Scores this close are tied. For a number they are in its squared units."
  (* node.method.limits.tie (or (** node.leaf.spread 2) 1)))


;;; Ties between commonest values

(defclass Filling [NamedTuple]
  "An attribute's best score with its unknown values filled in one way, and the tests that have it."
  #^ float score
  #^ Moves moves)

(defn #^ Moves moves-after-filling [#^ OpenNode node]
  "A test may be chosen if it is best when every other attribute is filled in as badly as its ties allow."
  (setv fillings (lfor offer (.values node.offers) (fillings-of node offer))
        floor (max (gfor own fillings (min (gfor filling own filling.score))) :default (- inf)))
  [#* (gfor own fillings  filling own  :if (>= filling.score (- floor (margin node)))  move filling.moves  move)
   #* (if (or (= floor (- inf)) (not node.splits)) [None] [])])

(defn #^ "list[Filling]" fillings-of [#^ OpenNode node #^ Offer offer]
  "The method's own filling comes first."
  (setv ways (islice (product #* (commonest-values node offer.attribute)) 1 MOST-FILLINGS))
  [(if (is-eligible node offer) (Filling offer.score (tied-tests node offer)) (Filling (- inf) []))
   #* (gfor values ways (filled node offer.attribute values))])

(defn #^ "list[list[int]]" commonest-values [#^ OpenNode node #^ int attribute]
  "The values tied for commonest, in one list for all examples or in one for each class. No list if nothing is filled in."
  (setv data node.data
        size (len (. data attributes [attribute] known))
        cases (lfor row (if size (.rows node) [])
                    #((get data.columns attribute row) (get data.classes row) (if (is data.weights None) 1 (get data.weights row))))
        lacking (sfor [value label _] cases :if (isnan value) label))
  (defn #^ "list[int]" commonest [#^ "int | None" among]
    (setv tally (* [0.0] size))
    (for [[value label weight] cases  :if (and (not (isnan value)) (in among [None label]))]
      (+= (get tally (int value)) weight))
    (if (any tally) (tied-classes tally (range size) 0.0) []))
  (cond
    (not (and size lacking)) []
    (= node.method.missing "commonest") [(commonest None)]
    True (lfor label (range (len data.target.known))
               (cut (or (commonest label) (commonest None)) (if (in label lacking) None 1)))))

(defn #^ "list[float]" written-in [#^ Dataset data #^ int attribute #^ "Sequence[float]" values]
  "The column of `attribute` with its unknown values replaced: by the one of `values`, or by that of the row's class."
  (lfor [value label] (zip (as-list (get data.columns attribute)) (as-list data.classes) :strict True)
        (if (and (isnan value) (not (isnan label))) (get values (if (> (len values) 1) (int label) 0)) value)))

(defn #^ Filling filled [#^ OpenNode node #^ int attribute #^ "tuple[int, ...]" values]
  "What the engine finds when `values` are written in for the unknown ones."
  (setv data (.take node.data (.rows node))
        ;; The weights already count any costs.
        alone (open-root (replace data :attributes [(get data.attributes attribute)] :columns [(written-in data attribute values)])
                         (._replace node.method :costs #())))
  (if alone.splits
    (Filling (. alone winners [0] score)
             (lfor offer alone.best  :if offer.test
                   :setv branches (tuple (gfor value values (branch-of offer.test value)))
                   (._replace offer.test :attribute attribute :unknown (get branches 0) :fills branches)))
    (Filling (- inf) [])))
