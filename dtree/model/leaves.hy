"What nodes say, in every output: their class or number, the risk where that is the point, and what their tests gain."

(import math [floor log2 log10]
        dtree.model.model [Model Visit]
        dtree.model.node [Node distribution nodes]
        dtree.model.words [exactly roughly shown])

(setv ;; Of two classes, one with less than this share is rare.
      RARE 0.2
      MOST-RISKS 3)


(defn #^ str amount [#^ Model model #^ float number]
  "A predicted number, to four digits, or more where the target varies only in those."
  (defn #^ int places [#^ float size #^ int digits]
    (if size (- digits 1 (floor (log10 (abs size)))) 0))
  (exactly (+ 0.0 (round (float number) (max 0 (places number 4) (places model.root.spread 3))))))

(defn #^ str number-name [#^ Model model]
  (if model.smoothed "estimate" "mean"))

(defn #^ str answer [#^ Model model #^ Visit visit]
  "What a node predicts."
  (if model.regresses
    (amount model (get (distribution (. (.answering model visit) node)) 0))
    (shown (.label model visit))))

(defn #^ str percent [#^ float share]
  "`share` to a tenth of a percent, and never a false 0% or 100%."
  (+ (roughly (* 100 (if (< 0.999 share 1) 0.999 share)) 1) "%"))

(defn #^ int rarest [#^ Model model]
  (min (reversed (range (len model.root.tally))) :key model.root.tally.__getitem__))

(defn #^ bool shows-risks [#^ Model model]
  "Whether the classes alone would hide what the tree found. Textbook trees are shown as their books show them."
  (setv tally model.root.tally
        rare (and (= (len tally) 2) (< (min tally) (* RARE (sum tally)))))
  (and (> (len tally) 1)
       (or (bool model.costs) (and (is-not model.root.estimate None) (or rare (has-twin-leaves model))))))

(defn #^ bool has-twin-leaves [#^ Model model]
  "Whether some test leads only to leaves of one class."
  (any (gfor node (nodes model.root)
             :if (and node.children (not (any (gfor child node.children child.children))))
             (= 1 (len (sfor child node.children (.class-at model (Visit child None 0 0))))))))

(defn #^ "list[str]" risks [#^ Model model #^ Visit visit]
  "`P(yes) = 40%`, for the rarer of two classes. Of more: the node's own, and a few that are likelier here than overall."
  (setv chances (distribution (. (.answering model visit) node))
        overall (distribution model.root)
        own (.class-at model visit)
        raised (sorted (gfor [label chance] (enumerate chances)
                             :if (and (!= label own) (> chance (get overall label))) label)
                       :key chances.__getitem__ :reverse True))
  (lfor label (if (= (len chances) 2) [(rarest model)] (cut [own #* raised] MOST-RISKS))
        f"P({(shown (get model.target.known label))}) = {(percent (get chances label))}"))


(defn #^ "dict[str, float]" importances [#^ Model model]
  "Each attribute's share of the information that the tree's tests gain, or of the squared error that they remove."
  (setv loss (if model.regresses squared-error bits)
        gains (* [0.0] (len model.attributes)))
  (for [node (nodes model.root)  :if node.children]
    (+= (get gains node.test.attribute) (max 0.0 (- (loss node) (sum (map loss node.children))))))
  (let [total (or (sum gains) 1.0)]
    (dfor [attribute gain] (zip model.attributes gains :strict True) attribute.name (/ gain total))))

(defn #^ float bits [#^ Node node]
  (let [total node.weight]
    (sum (gfor weight node.tally  :if (> weight 0)  (* weight (- (log2 total) (log2 weight)))))))

(defn #^ float squared-error [#^ Node node]
  "From the spread, which is the examples' own even where the node's number is an estimate."
  (* node.weight (** node.spread 2)))
