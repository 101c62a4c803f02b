"The default method, `auto`: what it makes of a table, and how it is put together."

(import dataclasses [replace]
        functools [partial]
        math [log2]
        operator [attrgetter ne pos]
        dtree.data.arithmetic [each filled total]
        dtree.data.dataset [Attribute Column Dataset as-list spread]
        dtree.data.ids [id-columns with-ids]
        dtree.engine.criteria [LOG2-E]
        dtree.engine.method [Before Chooser Method Scoring Splitter Unknowns]
        dtree.engine.records [Floats Limits]
        dtree.engine.splitters [by-gain gain-ratio values-met]
        dtree.engine.training [Training]
        dtree.methods.auto_passes [ByEvidence Smooth Unjudged budget-loss surcharge]
        dtree.methods.auto_search [BINS Prices either-side exact-cut near-best paid-cut paid-groups shortest-number]
        dtree.methods.parts [BY-ENTROPY BY-SQUARED-ERROR CUT-RULE FirstColumn TWO-GROUPS-RULE]
        dtree.methods.pruning [Budget Collapsing]
        dtree.model.node [tie-order]
        dtree.support.messages [flag listed])

(setv ;; With fewer examples than this, it cannot weigh evidence, and fits them instead.
      FEWEST-TO-JUDGE 30
      ;; The bits that growth lends each test.
      CREDIT 3.0
      ;; An attribute costs so many bits more for each halving of its gain at the root, against the best there.
      SURCHARGE 1.2)


(defclass Tidy [Before]
  "Ids are never tested, and what nobody put in order stands in order of name, not of its first row."

  (defn #^ "tuple[Dataset, Method]" arrange [self #^ Dataset data #^ Method method #^ bool _quiet]
    (setv data (in-sorted-order (if (is data.ids None) (with-ids data) data)))
    #(data (._replace method :hidden (tuple (id-columns data)))))

  (defn #^ "list[str]" notes [self #^ Dataset data #^ Method method]
    (let [ids (lfor attribute method.hidden (get data.names attribute))]
      (lfor first (cut ids 1)
            (+ f"Method {method.name} leaves out what looks like an id: {(listed ids)}. "
               f"To take {(if (cut ids 1 None) "one" "it")} in, read the table with {(flag "keep" first)}.")))))

(defn #^ Dataset in-sorted-order [#^ Dataset data]
  "`data` with the classes and values whose order nobody declared in order of name, not of their first rows."
  (defn #^ "tuple[Attribute, Column]" arranged [#^ Attribute attribute #^ Column column]
    (setv order (if (in attribute.name data.declared) [] (tie-order attribute.known "least")))
    (if (= order (list (range (len order))))
      #(attribute column)
      #((._replace attribute :values (tuple (gfor place order (get attribute.known place))))
        (spread (lfor [_ rank] (sorted (zip order (range (len order)) :strict True)) rank) column))))
  (setv [[target classes] #* pairs] (map arranged [data.target #* data.attributes] [data.classes #* data.columns]))
  (replace data :target target :classes classes
           :attributes (lfor [attribute _] pairs attribute) :columns (lfor [_ column] pairs column)
           :declared (frozenset [target.name #* data.names])))


(defclass Importance [Before]
  "Weights that are not counts are scaled to add up to Kish's effective number of examples."
  (setv costs-rule "That changes only which class a leaf takes: the one of most weight times cost.")

  (defn #^ "tuple[Dataset, Method]" arrange [self #^ Dataset data #^ Method method #^ bool _quiet]
    #(data (if (is-too-few data) (fitting method) method)))

  (defn #^ "tuple[Dataset, Method]" prepare [self #^ Dataset data #^ Method method]
    #((as-evidence data) method))

  (defn #^ "list[str]" notes [self #^ Dataset data #^ Method _method]
    (* [(+ f"Fewer than {FEWEST-TO-JUDGE} examples are too few to judge a test by, "
           "so the tree fits them, and may not hold for others.")]
       (is-too-few data))))

(defn #^ Dataset as-evidence [#^ Dataset data]
  (when (or (is data.weights None) (is data.weights data.counts))
    (return data))
  (setv weights (each (fn [weight target] (* weight (= target target))) data.weights data.classes)
        counts (if (is data.counts None) (filled weights 1.0) data.counts)
        whole (or (total pos weights) 1)
        squares (total (fn [weight count] (/ (** (/ weight whole) 2) (+ count (= count 0)))) weights counts))
  (if (total ne weights counts)
    (replace data :weights (each (fn [weight] (/ weight whole (or squares 1))) weights))
    data))

(defn #^ bool is-too-few [#^ Dataset data]
  (setv size 0.0)
  (for [[row target] (enumerate data.classes)
        :if (and (= target target) (or (is data.weights None) (get data.weights row)))]
    (+= size (if (is data.counts None) 1 (get data.counts row)))
    (when (>= size FEWEST-TO-JUDGE)
      (return False)))
  (< size FEWEST-TO-JUDGE))

(defn #^ Method fitting [#^ Method method]
  "For a few examples: tests are free, and all that help stay."
  (._replace (.with-limits method :min-leaf 0.0)
             :chooser (._replace method.chooser :own (partial prices :bit 0.0 :near (if method.measure.regresses 1.0 0.6))
                                 :remark f"Fewer than {FEWEST-TO-JUDGE} examples are too few to judge a test by, so the search is free.")
             :after (if method.measure.regresses
                      #((Unjudged) (Budget budget-loss))
                      #((Collapsing) (Unjudged) (Budget budget-loss) (Smooth 0.1 0.0)))))


(defn #^ Prices prices [#^ Training training #^ "Floats | None" root-gains * #^ float bit #^ float near]
  (setv data training.data
        size (if (is data.weights None) (len data) (total pos data.weights))
        gains (lfor gain (if (is root-gains None) (* [0.0] (len data.attributes)) (as-list root-gains)) (max 0.0 gain))
        unit (/ (or bit 1) (or training.weight 1))
        best (max gains :default 0.0))
  (Prices bit (- CREDIT (surcharge size)) near
          (.floats training (lfor gain gains (* SURCHARGE (log2 (/ (+ best unit) (+ gain unit))))))))

(setv AUTO
      (Method "auto" "gain ratio of two-way tests, less a cost for the search; unknown values take one side" BY-ENTROPY
              (Unknowns "side" either-side Scoring.SIDE "unknown values take one side"
                        "The examples that have a ? all go to one side of a test: the side that gains more.")
              (Splitter paid-groups paid-cut exact-cut shortest-number values-met TWO-GROUPS-RULE CUT-RULE
                        :groups 2 :bins BINS :weighs-branches True)
              (Chooser gain-ratio by-gain "ratio after cost"
                       (+ "At each node, find each attribute's test of highest {gain}. Among those that gain at least 0.6 "
                          "of what the best does, take the one of highest gain ratio: its gain divided by the entropy of "
                          "its branches' sizes.")
                       {"gain" (fn [test] (+ test.gain test.penalty))  "cost" (attrgetter "penalty")
                        "after cost" (attrgetter "gain")  "IV" (attrgetter "split_information")  "gain ratio" (attrgetter "score")}
                       :bar near-best :own (partial prices :bit 1.0 :near 0.6) :leaves-ties-open False
                       :remark (+ "That cost is the bits that name the test, more for an attribute that gained little at the "
                                  "root, less a credit; it is spread over the examples.")
                       :bar-text "After its cost, a test must gain {} here."
                       :refusal #("unpaid" "No test gains enough to pay for its search"))
              (Limits :min-leaf 1.0)
              :before #((Tidy) (FirstColumn False) (Importance))
              :after #((ByEvidence) (Budget budget-loss) (Smooth 1.0 14.0))
              :refuses {"criterion" "whose penalties are in bits, so it needs entropy"
                        "missing" "which has its own rule for unknown values"
                        "min_gain" "which asks each test for evidence instead"
                        "empty_branches" "whose tests have two branches, and no empty ones"})
      ;; For a number, explaining a small part g of the variance saves g/2 log2 e bits an example.
      AUTO-FOR-NUMBERS
      (._replace AUTO :measure BY-SQUARED-ERROR :limits (Limits :min-leaf 3.0)
                 :chooser (._replace AUTO.chooser :own (partial prices :bit (/ 2 LOG2-E) :near 1.0)
                                     :rule "At each node, take the test of highest {gain}.")
                 :after #((ByEvidence) (Budget budget-loss) (Smooth 0.0 35.0))))
