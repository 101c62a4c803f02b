"The three assignments. Their specifications, starters, public tests and checks are all derived from what is here."

(import collections.abc [Callable]
        functools [partial]
        random [Random]
        re
        typing [Any NamedTuple TypeAlias]
        dtree.assignment [as-tdata gain-ratio id3-ratio]
        dtree.data.tdata [brief]
        dtree.handout [Names Split Tdata fix-split information information-gain information-required missing-learn-dtree
                       part-weights split-tdata tally-tdata weight-tdata]
        dtree.notes [candidate-cuts descend notes-learn-dtree rho-gain]
        dtree.support.messages [DtreeError position]
        dtree.teaching.code.trees [Table cuts-halfway has-known-values states-its-gain]
        dtree.testing [assert-bits assert-fixed assert-split assert-tally fail figure is-near])

(setv #^ TypeAlias Convention "Callable[..., list[Any]]")


(defclass Procedure [NamedTuple]
  "A case is a list of arguments, or for a learner a table. `judge` takes a result and its case, and `right` gives one.
  Each of the `conventions` makes a case's arguments into those that some right programs take."
  #^ str name
  #^ str parameters
  #^ float points
  #^ str summary
  #^ "Callable[..., Any]" right
  #^ "Callable[[Any, Any], None]" judge
  #^ "dict[str, list[Any]]" checks
  (setv #^ "tuple[Convention, ...]" conventions #()
        #^ bool required False))

(defclass Assignment [NamedTuple]
  "The learner is the last of the `procedures`. Each `public` table has just one right tree."
  #^ str title
  #^ "list[str]" rules
  #^ "list[Table]" public
  #^ "list[Procedure]" procedures

  (defn #^ "Assignment" with-weights [self #^ "list[str]" weights]
    "With other points for the procedures that `weights` name, each as NAME=POINTS."
    (setv points (dfor each self.procedures  each.name each.points))
    (for [weight weights  :setv [name _ number] (.partition (.replace (.strip weight) "_" "-") "=")]
      (position name (list points) "procedure")
      (when (not (re.fullmatch r"[0-9]{1,6}(\.[0-9]+)?" number))
        (raise (DtreeError f"a weight is NAME=POINTS, with 0 points or more, but got {weight !r}")))
      (setv (get points name) (float number)))
    (when (not (get points (. self procedures [-1] name)))
      (raise (DtreeError f"{(. self procedures [-1] name)} is the assignment itself, so it needs some points")))
    (._replace self :procedures (lfor each self.procedures :if (get points each.name)
                                      (._replace each :points (get points each.name))))))


;;; Tables

(setv NAMES ["color" "height" "size"]
      TDATA (lfor line ["expensive red tall large" "expensive blue short ?" "cheap blue tall large"
                        "expensive red tall small" "cheap red short ?" "expensive red short large"]
                  :setv [label #* values] (.split line)
                  [label values])
      CLASSES ["oak" "elm" "ash" "fir" "yew"]
      VALUES {"soil" ["clay" "sand" "loam" "peat"]  "slope" ["flat" "steep"]  "light" ["sun" "shade" "dapple"]
              "wind" ["calm" "gusty"]  "water" ["dry" "damp" "wet"]}
      MEASURES {"rain" (range -6 16)  "acidity" [4.5 5.0 5.5 6.25 7.0 8.5]}
      ;; Neither attribute gains anything until the other has been tested.
      EITHER-OR [["oak" ["clay" "flat" "calm"]] ["elm" ["clay" "flat" "gusty"]]
                 ["elm" ["clay" "steep" "calm"]] ["oak" ["clay" "steep" "gusty"]]]
      EITHER-OR-NAMES ["soil" "slope" "wind"])

(defn #^ Table table
  [#^ int seed #^ int size #^ int width * #^ int [classes 2] #^ float [unknown 0] #^ "int | None" [measures None]
   #^ bool [labelled False] #^ bool [blank False]]
  "`size` random rows of `width` attributes. A `blank` table has one attribute with no known value."
  (setv chance (Random seed)
        continuous (cut (list MEASURES) (or measures 0))
        names (.sample chance [#* continuous #* (.sample chance (list VALUES) (- width (len continuous)))] width)
        empty (and blank (.choice chance names))
        rows (lfor _ (range size)
                   [(.choice chance (cut CLASSES classes))
                    (lfor name names (if (or (= name empty) (< (.random chance) unknown))
                                 "?"
                                 (.choice chance (get (| VALUES MEASURES) name))))]))
  (Table (if labelled (as-points rows) rows) names (if (is measures None) None continuous)))

(defn #^ "list[Table]" tables [#^ int seed #^ int count #^ Any #** options]
  (lfor number (range count) (table (+ seed number) (+ 10 (* 2 number)) (+ 3 (% number 2)) #** options)))

(defn #^ Tdata as-points [#^ Tdata rows]
  "Labelled, and with one class for each combination of values."
  (let [classes (dfor [label values] rows  (tuple values) label)]
    (lfor [number [_ values]] (enumerate rows 1) [f"p{number}" (get classes (tuple values)) values])))

(defn #^ Tdata uneven [#^ Tdata rows]
  "Weighted as below the root, where examples have been shared out before."
  (lfor [number row] (enumerate rows) [(get [1 0.5 0.25 2 0.75] (% number 5)) #* row]))

(setv OTHER (table 1 12 4 :classes 4 :unknown 0.25)
      ;; The first has missing values, so that no procedure with another purpose passes it.
      #^ "list[list[Any]]" SPLITTINGS
        [#* (gfor tdata [(weight-tdata TDATA) (uneven TDATA)]  name (reversed NAMES)  [tdata NAMES name])
         #* (gfor name OTHER.names [(uneven OTHER.rows) OTHER.names name])]
      SPLITS (lfor case SPLITTINGS [(split-tdata #* case)])
      POINTS (table 2 12 4 :classes 3 :labelled True)
      MEASURED (table 3 9 3 :unknown 0.2 :measures 2))


;;; Conventions

(defn #^ Any as-tuples [#^ Any form]
  "A list of examples as Python programs often have it."
  (lfor example form (tuple (gfor part example (if (isinstance part list) (tuple part) part)))))

(defn #^ Split fixed [#^ Tdata tdata #^ Names names #^ str name]
  (fix-split (split-tdata tdata names name)))

(defn #^ Split point-split [#^ Tdata points #^ Names names #^ str name]
  (split-tdata (as-tdata points) names name))

(setv #^ "tuple[Convention, ...]" OF-EXAMPLES #((fn [rows #* rest] [(as-tuples rows) #* rest]))
      #^ "tuple[Convention, ...]" OF-A-SPLIT
        #((fn [split] [(dict split)])
          (fn [split] [(dfor [value part] split  value (as-tuples part))])
          (fn [split] [(lfor [value part] split #(value (as-tuples part)))]))
      #^ "tuple[Convention, ...]" OF-A-TABLE
        (tuple (gfor order [(fn [rows #* rest] [rows #* rest])
                            (fn [rows names #* rest] [names rows #* rest])
                            (fn [rows names #* rest] [rows names names #* rest])]
                     weigh [list weight-tdata]
                     pack [list as-tuples]
                     (partial (fn [order weigh pack rows #* rest] (order (pack (weigh rows)) #* rest))
                              order weigh pack))))


;;; Procedures that several assignments have

(defn #^ Procedure measure
  [#^ str name #^ str parameters #^ float points #^ str summary #^ "Callable[..., float]" right
   #^ "dict[str, list[Any]]" checks #^ "tuple[Convention, ...]" conventions]
  "One that gives a number. Any negative number is as impossible as another."
  (defn #^ None judge [#^ object got #^ "list[Any]" case]
    (when (not (and (< (right #* case) 0) (< (figure got) 0)))
      (assert-bits got (right #* case))))
  (Procedure name parameters points summary right judge checks conventions))

(setv INFORMATION
        (measure "information" "fractions" 5 "The entropy, in bits, of a list of fractions that add up to 1." information
                 {"bits of distributions" [[[0.25 0.75]] [[0.5 0.5]] [[0.5 0.25 0.125 0.125]]]}
                 #(list
                   (fn [fractions] [(list (zip CLASSES fractions :strict False))])
                   (fn [fractions] [(dict (zip CLASSES fractions :strict False))])
                   (fn [fractions] [(lfor [label p] (zip CLASSES fractions :strict False) [p label ["clay"]])])))
      FIX-SPLIT
        (Procedure "fix-split" "split" 5 "The split with its ? part shared among the other parts." fix-split
                   (fn [got case] (assert-fixed got #* case))
                   {"shares out missing values" (sorted SPLITS :key (fn [case] (not-in "?" (dict #* case))))
                    "keeps a split with every value missing"
                      [[[["?" [[1 "oak" ["clay" "?"]] [0.5 "elm" ["sand" "?"]]]]]]]}
                   OF-A-SPLIT))

(defn #^ Procedure of-points [#^ str name #^ str summary #^ "Callable[[Split], float]" right]
  (measure name "points names attribute" 10 summary (fn [#* case] (right (point-split #* case)))
           {"each attribute" (lfor each POINTS.names [POINTS.rows POINTS.names each])
            "an attribute with one value" [[(as-points EITHER-OR) EITHER-OR-NAMES "soil"]]}
           #(#* OF-EXAMPLES (fn [#* case] [(point-split #* case)]))))

(defn #^ None assert-cuts [#^ Any got #^ "list[Any]" case]
  (setv due (candidate-cuts #* case))
  (when (not (and (isinstance got list) (= (len got) (len due))
                  (all (gfor [one other] (zip (sorted (map figure got)) due :strict True) (is-near one other 2)))))
    (fail f"Expected the cuts {(brief due)}, but got {(brief got)}.")))


(setv EXAMPLES "An example is (class (value ...)), with a value for each of the attributes in names; ? is a value
                that is not known. The learner first puts the weight 1 in front of each, and every other procedure
                takes these weighted examples. A split is ((value examples) ...)."
      ENTROPY "The entropy of some examples is the sum of -p * log2(p) over the classes' shares p of them. A split's
               gain is that entropy less the mean of its parts' entropies, each part counting by its share."
      SHARING "To share a split's ? part out, copy each of its examples into every other part, and multiply the
               copy's weight by that part's share of the known weight. Do so afresh at each node.")

(setv ASSIGNMENTS
  {"handout"
   (Assignment
     "Decision trees with missing values"
     [EXAMPLES ENTROPY SHARING
      "At each node, test the unused attribute whose split gains most once it is shared out, even if it gains
       nothing. A node is a leaf of its heaviest class if it has one class or no unused attribute."
      "An attribute may have no known value at a node. Its split then stays as it is, and if it is the best, the node
       is a leaf."
      "A tree is a class, or (attribute (value tree) ...)."]
     [(table 100 8 3) (table 108 9 3 :unknown 0.2) (table 107 10 3 :classes 3 :unknown 0.2) (table 1 5 1 :blank True)]
     [(Procedure "split-tdata" "tdata names attribute" 10 "The split of the examples by the attribute, ? included."
                 split-tdata (fn [got case] (assert-split got #* case))
                 {"splits on each attribute" SPLITTINGS} OF-EXAMPLES True)
      (Procedure "tally-tdata" "tdata" 5 "The weight of each class, as ((class weight) ...)."
                 tally-tdata (fn [got case] (assert-tally got #* case))
                 {"tallies by weight" (lfor [tdata _ _] (cut SPLITTINGS 0 7 3) [tdata])} OF-EXAMPLES True)
      FIX-SPLIT
      INFORMATION
      (measure "information-required" "split" 5 "The mean entropy of the parts of a split that has been shared out."
               information-required
               {"bits after each split" (lfor case SPLITTINGS [(fixed #* case)])}
               #(#* OF-A-SPLIT (fn [split] [split (sum (part-weights split))])
                 (fn [split] (next (gfor case SPLITTINGS :if (= (fixed #* case) split) case)))))
      (Procedure "missing-learn-dtree" "tdata names" 70 "The tree for examples that have no weights yet."
                 missing-learn-dtree (fn [got case] (.judge case got "handout" has-known-values))
                 {"the handout's table" [(Table TDATA NAMES)]
                  "no missing values" [#* (tables 10 4) (table 1 3 2 :classes 1) (Table EITHER-OR EITHER-OR-NAMES)]
                  "missing values" (tables 20 8 :unknown 0.2)
                  "three or more classes" [#* (tables 30 5 :classes 3 :unknown 0.15)
                                           #* (tables 40 3 :classes 5 :unknown 0.15)]
                  "examples that are shared again and again" (tables 50 8 :unknown 0.4)
                  "an attribute with every value missing" (tables 60 4 :unknown 0.1 :blank True)
                  "a leaf where every value is missing"
                    (lfor seed (range 4) (table seed 7 (+ 1 (% seed 2)) :classes 3 :unknown 1))}
                 OF-A-TABLE True)])

   "gain-ratio"
   (Assignment
     "ID3 by gain ratio"
     ["A point is (label class (value ...)), with a value for each of the attributes in names. No value is missing,
       and points with the same values have the same class."
      ENTROPY
      "A split's IV is the entropy of its parts' shares, and its gain ratio is its gain over its IV. Where the IV is
       0, take the ratio to be -1, so that the attribute is never chosen."
      "Learn from all the points. A node whose points have one class is a leaf. Any other tests the unused attribute
       with the greatest ratio, even if that is 0, and has a branch for each value that its points have."
      "A tree is (leaf label ...), or (node attribute ratio gain (unused ...) (value tree) ...). The words leaf and
       node stand as they are, and unused are the attributes left for the nodes below."]
     [(table 100 8 3 :labelled True) (table 101 10 4 :classes 3 :labelled True)]
     [(._replace INFORMATION :points 10)
      (of-points "information-gain" "The gain of splitting the points by the attribute." information-gain)
      (of-points "gain-ratio" "The gain ratio of that split." gain-ratio)
      (Procedure "id3-ratio" "points names" 70 "The tree for the points."
                 id3-ratio (fn [got case] (.judge case got "id3-ratio" states-its-gain))
                 {"two classes" [#* (tables 10 8 :labelled True) (table 1 3 2 :classes 1 :labelled True)]
                  "three classes" (tables 20 8 :classes 3 :labelled True)
                  "five classes" (tables 30 6 :classes 5 :labelled True)
                  "no gain, and an IV of 0" [(Table (as-points EITHER-OR) EITHER-OR-NAMES)
                                             (Table (as-points (lfor [label [a b c]] EITHER-OR [label [c b a]]))
                                                    (cut EITHER-OR-NAMES None None -1))]}
                 OF-A-TABLE True)])

   "notes"
   (Assignment
     "Decision trees with continuous and missing values"
     [EXAMPLES ENTROPY
      "Score a split by the gain of its known parts alone, times their share of the node's weight. An attribute named
       in continuous has numbers for values. It splits in two, at the best of the cuts halfway between neighbouring
       known values at the node, and may be tested again further down. Any other attribute has a part for each value,
       and is tested once on a path."
      "At each node, test the attribute with the best score, even if that is 0, and only then share its split out. A
       node is a leaf of its heaviest class if it has one class, or if no attribute that is left has two known values
       there."
      SHARING
      "A tree is a class, (attribute (value tree) ...), or (attribute ((<= cut) tree) ((> cut) tree)). A value that
       no example at a node has needs no branch."]
     [(table 101 8 2 :measures 1) (table 100 9 3 :unknown 0.2 :measures 0)
      (table 110 10 3 :classes 3 :unknown 0.15 :measures 1)]
     [(Procedure "candidate-cuts" "tdata names attribute" 10 "The cuts of a continuous attribute."
                 candidate-cuts assert-cuts
                 {"midpoints of known values" (lfor name MEASURES [(uneven MEASURED.rows) MEASURED.names name])} OF-EXAMPLES)
      (measure "rho-gain" "split" 10 "The score of a split that may have a ? part."
               rho-gain {"each split" SPLITS} OF-A-SPLIT)
      (._replace FIX-SPLIT :name "descend" :right descend :points 10
                 :checks (dict (cut (list (.items FIX-SPLIT.checks)) 1)))
      (Procedure "notes-learn-dtree" "tdata names continuous" 70 "The tree for examples that have no weights yet."
                 notes-learn-dtree (fn [got case] (.judge case got "zhou" cuts-halfway))
                 {"nominal attributes" [#* (tables 10 3 :measures 0) (Table EITHER-OR EITHER-OR-NAMES [])]
                  "continuous attributes" [(table 1 12 1 :measures 1) #* (tables 20 4 :measures 2)]
                  "missing values" (tables 30 7 :unknown 0.3 :measures 0)
                  "continuous and missing values" (tables 40 5 :unknown 0.2 :measures 1)
                  "three or more classes" (tables 50 3 :classes 4 :unknown 0.1 :measures 1)
                  "an attribute with every value missing" (tables 60 3 :blank True :measures 1)}
                 OF-A-TABLE True)])})
