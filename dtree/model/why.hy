"The reasons for a prediction, as sentences."

(import collections.abc [Callable Iterator Sequence]
        dataclasses [dataclass]
        math [inf prod]
        operator [itemgetter]
        re
        typing [Any NamedTuple TypeAlias]
        dtree.data.arithmetic [each total]
        dtree.data.dataset [Attribute Dataset Value as-list]
        dtree.model.conditions [Condition Conditions branch-conditions]
        dtree.model.leaves [amount answer rarest shows-risks]
        dtree.model.model [Model Visit lineage non-flags with-flags]
        dtree.model.node [Node branch-of distribution]
        dtree.model.predict [Row onward prediction probabilities reach]
        dtree.model.words [cut-shown membership roughly shown value-name])

(setv MOST-PATHS 5
      ;; The nodes at which a path tests one attribute, and the branch that it takes at each.
      #^ TypeAlias Turns "list[tuple[Node, int]]")


(defclass Stage [NamedTuple]
  "An attribute on a path, the `words` for what it must be, and where. One that stops the row has neither."
  #^ int place
  #^ str words
  #^ Turns turns
  ;; The step for each known value so far, or for None where it is the same for all.
  #^ "dict[float | None, str]" said)

(defclass Reason [NamedTuple]
  "One path that a `share` of the row took. Its `evidence` is the training weight of each class, or number, at its end."
  #^ float share
  #^ "list[str]" steps
  #^ "dict[Value, float]" evidence
  #^ str ending

  (defn #^ str __str__ [self]
    (+ (.join "; " self.steps) (* ": " (bool self.steps)) self.ending
       (if (< self.share 1) f" ({(part-text self.share)} of the answer)" ""))))

(defclass [(dataclass :frozen True :repr False)] Why []
  "`probabilities` is empty where the prediction is a number. The reason that does most for it comes first."
  #^ Value prediction
  #^ "dict[Value, float]" probabilities
  #^ "list[Reason]" reasons
  #^ str heading

  (defn #^ str __repr__ [self]
    (let [rest (- (len self.reasons) MOST-PATHS)]
      (.join "\n  " [self.heading #* (map str (cut self.reasons MOST-PATHS)) #* (* [f"and {rest :,} more"] (> rest 0))]))))


(defn #^ Why why [#^ Model model #^ Dataset data #^ Row row]
  "The prediction for `row` of `data`, and every path that had a part in it."
  (setv found (prediction model row)
        paths (list ((reasoner model data True) row)))
  (when model.regresses
    (return (Why found {} paths (amount model found))))
  (let [label (get model.classes (int found))
        chances (dict (zip model.classes (probabilities model.root row model.epsilon) :strict True))]
    (Why label chances paths f"{(shown label)}, with probability {(get chances label) :.3f}")))

(defn #^ "Iterator[str]" reason-texts [#^ Model model #^ Dataset data #^ "Sequence[int]" numbers]
  "Each row's first reason, given the `numbers` of the nodes that answer for the rows.

  It leaves out the row's own numbers, so rows that end at one leaf with the same words and gaps share one text."
  (setv reasons (reasoner model data False)
        columns (dfor [place name] (enumerate data.names) :if (not-in name model.untested) place (get data.columns place))
        ;; What a text depends on in each tested column: its word, or whether its number is known.
        marks (dfor [place column] (.items columns)
                    :if (in (. data attributes [place] name) model.tested)
                    :setv gaps (total (fn [value] (!= value value)) column)
                    :if (or gaps (in place model.listed-values))
                    place (if (in place model.listed-values)
                            (gfor code (as-list column) (if (= code code) code -1))
                            (as-list (each (fn [value] (= value value)) column))))
        leaves model.leaves
        row (* [0.0] (len data.attributes))
        #^ "dict[int, Callable[[Any], object]]" keys {}
        #^ "dict[object, str]" texts {})
  (for [[at cells] (enumerate (zip numbers #* (.values marks) :strict True))]
    (setv number (get cells 0)
          text (and (in number keys) (.get texts ((get keys number) cells))))
    (when (not text)
      (for [[place column] (.items columns)]
        (setv (get row place) (float (get column at))))
      (setv text (str (next (reasons row))))
      (when (<= 1 number leaves)
        (when (not-in number keys)
          (setv asked (sfor node (passed model row) node.test.attribute)
                (get keys number) (itemgetter 0 #* (gfor [slot place] (enumerate marks 1) :if (in place asked) slot))))
        (setv (get texts ((get keys number) cells)) text)))
    (yield text)))

(defn #^ "Iterator[Node]" passed [#^ Model model #^ Row row]
  "The nodes that any share of `row` comes to."
  (setv found [model.root])
  (for [node found]
    (yield node)
    (.extend found (gfor [branch _] (onward node row model.epsilon) (get node.children branch)))))


(defn #^ "Callable[[Row], Iterator[Reason]]" reasoner [#^ Model model #^ Dataset data #^ bool with-numbers]
  "A function that words a row's paths, perhaps `with-numbers` of its own."
  (setv attributes (with-flags data.attributes (lfor place model.flags :if (not (non-flags (get data.columns place))) place))
        names (lfor attribute attributes (shown attribute.name))
        continuous (lfor attribute attributes attribute.continuous)
        risk (when (and (= (len model.classes) 2) (shows-risks model)) (rarest model))
        #^ "dict[Node, Conditions]" met {model.root {}}
        #^ "dict[Node, tuple[list[Stage], dict[Value, float], str]]" plans {})

  (defn #^ "list[Stage]" stages [#^ Visit end]
    (setv #^ "dict[int, Turns]" turns {}
          stuck end.node.test.attribute)
    (for [visit (lineage end)  :if visit.parent  :setv node visit.parent.node]
      (.append (.setdefault turns node.test.attribute []) #(node visit.branch))
      (when (not-in visit.node met)
        (.update met (zip node.children (branch-conditions (get met node) node model.epsilon) :strict True))))
    [#* (gfor [place own] (.items turns) :if (!= place stuck)
              (Stage place (spoken (get attributes place) (get met end.node place)) own {}))
     #* (if end.node.children [(Stage stuck "" [] {})] [])])

  (defn #^ str step [#^ Stage stage #^ Row row #^ "dict[Node, dict[int, float]]" shares]
    (setv [place words turns said] stage
          value (get row place)
          key (if (and (= value value) (not with-numbers) (get continuous place)) None value))
    (when (in key said)
      (return (get said key)))
    (setv attribute (get attributes place)
          known (= value value)
          shared (lfor [node branch] turns :if (< (branch-of node.test value) 0) #(node branch))
          text (+ f"{(get names place)} is "
                  (cond (not known) "unknown"
                        (not (and words attribute.continuous)) (figure attribute value)
                        (and with-numbers (!= (len attribute.levels) 2)) f"{(figure attribute value)} ({words})"
                        True words)
                  (if (or (not turns) (and known shared)) ", which training never saw here" "")
                  (cond shared f"; {(shared-step model shared row shares)} {(or words "unknown")}"
                        (or known (not words)) ""
                        True f" (taken as {words})")))
    (when (and known words (not shared))
      (setv (get said key) text))
    text)

  (defn #^ "Iterator[Reason]" reasons [#^ Row row]
    (setv #^ "dict[Node, dict[int, float]]" shares {})
    (for [[end share] (ranked model (list (reach model.root row model.epsilon)))]
      (when (not-in end.node plans)
        (setv (get plans end.node) #((stages end) #* (evidence model end risk))))
      (setv [asked weights ending] (get plans end.node))
      (yield (Reason share (lfor stage asked (step stage row shares)) weights ending))))
  reasons)

(defn #^ str shared-step [#^ Model model #^ Turns turns #^ Row row #^ "dict[Node, dict[int, float]]" shares]
  "What the sharing at `turns` goes by, and how much of `row` takes them. `shares` keeps that for its other paths."
  (for [[node _] turns  :if (not-in node shares)]
    (setv (get shares node) (dict (onward node row model.epsilon))))
  (setv share (prod (gfor [node branch] turns (get shares node branch)))
        [#* others last] (or (dfor [node _] turns  [other _] node.test.surrogates
                                   :if (>= (branch-of other (get row other.attribute)) 0)
                                   (shown (. model attributes [other.attribute] name)) None)
                             ["the training examples"]))
  f"going by {(.join ", " others)}{(if others " and " "")}{last}, {(part-text share)}")

(defn #^ "list[tuple[Visit, float]]" ranked [#^ Model model #^ "list[tuple[Visit, float]]" ends]
  "`ends` by how much of the predicted class they give or, for a number, by their shares."
  (when (= (len ends) 1)
    (return ends))
  (setv parts (lfor [end share] ends (if model.regresses [share] (lfor chance (distribution end.node) (* share chance))))
        label (if model.regresses 0 (get (.tied model (list (map sum (zip #* parts :strict True)))) 0)))
  (lfor at (sorted (range (len ends)) :key (fn [at] (- (get parts at label)))) (get ends at)))

(defn #^ "tuple[dict[Value, float], str]" evidence [#^ Model model #^ Visit end #^ "int | None" risk]
  "What training had at `end`, as figures and in words. The words count the class of the `risk`, or else the node's own."
  (setv node end.node
        name (shown model.target.name)
        size f"{(roughly node.weight)} {(if end.parent "such " "")}example{(* "s" (!= node.weight 1))}")
  (when model.regresses
    (setv form (if model.smoothed "{} is estimated at {} from {}" "{} averages {} in {}"))
    (return #({(.label model end) node.weight} (.format form name (answer model end) size))))
  (let [label (if (is risk None) (.class-at model end) risk)]
    #((dfor [value weight] (zip model.classes node.tally :strict True) :if (> weight model.epsilon) value weight)
      f"{name} is {(shown (get model.classes label))} in {(roughly (get node.tally label))} of {size}")))

(defn #^ str spoken [#^ Attribute attribute #^ Condition condition]
  "The known values that meet `condition`: `above 2 and at most 7`, `red`, `not in {a, b}`."
  (setv [after until] (if (in attribute.kind ["date" "datetime" "time"]) ["after" "no later than"] ["above" "at most"])
        bounds (lfor [word bound] [#(after condition.low) #(until condition.high)]
                     :if (< (abs bound) inf)
                     f"{word} {(figure attribute bound)}"))
  (cond
    (not condition.known) ""
    (and bounds (= (len attribute.levels) 2)) (shown (get attribute.levels (= condition.high inf)))
    bounds (.join " and " bounds)
    True (re.sub "^(= |is )" "" (re.sub "^!= " "not " (membership attribute (sorted (or condition.values condition.others))
                                                                 (not condition.values))))))

(defn #^ str figure [#^ Attribute attribute #^ float value]
  "A known value. A number that is too great for a year has its thousands marked."
  (cond (not attribute.continuous) (shown (value-name attribute value))
        (and (= attribute.kind "number") (>= (abs value) 10,000)) (.removesuffix f"{(float value) :,}" ".0")
        True (cut-shown attribute value)))

(defn #^ str part-text [#^ float share]
  (cond (< share 0.01) "under 1%"  (< 0.99 share 1) "over 99%"  True f"{share :.0%}"))
