"What leaves say, in every output: their class or number and, where that is the point, the risk."

(import math [floor log10]
        dtree.model.model [Model Visit]
        dtree.model.node [distribution nodes]
        dtree.model.words [exactly roughly shown])

(setv ;; Of two classes, one with less than this share is rare.
      RARE 0.2
      MOST-RISKS 3)


(defn #^ str amount [#^ Model model #^ float number]
  "A predicted number, to four digits, or more where the target varies only in those."
  (defn #^ int places [#^ float size #^ int digits]
    (if size (- digits 1 (floor (log10 (abs size)))) 0))
  (exactly (+ 0.0 (round (float number) (max 0 (places number 4) (places model.root.spread 3))))))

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
  (and (not model.regresses)
       (> (len model.root.tally) 1)
       (or (bool model.costs)
           (and (is-not model.root.estimate None) (or (has-rare-class model) (has-twin-leaves model))))))

(defn #^ bool has-rare-class [#^ Model model]
  (and (= (len model.root.tally) 2) (< (min model.root.tally) (* RARE model.root.weight))))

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
