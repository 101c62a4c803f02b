"The notes on continuous and missing values (连续与缺失值). They build on the handout's procedures.

    D, a sample set     the handout's tdata: each example x has a weight wₓ, at first 1
    a bi-partition      a split whose values are (<= t), (> t) and perhaps ?
    a tree              a class, or (attribute (value tree) ...)"

(import fractions [Fraction]
        itertools [pairwise]
        dtree.handout [Atom Lookup Names Split Tdata Tree choose classes-in fix-split information-gain
                       part-weights pick-majority split-tdata tally-tdata values-in weight-tdata without])


;;; 2.1  Bi-partition (二分法)

(defn #^ Names known-values [#^ Tdata tdata #^ Names names #^ Atom attribute]
  "The different values that `attribute` takes on D."
  (lfor [value _] (split-tdata tdata names attribute)  :if (!= value "?")  value))

(defn #^ "list[float]" candidate-cuts [#^ Tdata tdata #^ Names names #^ Atom attribute]
  "Tₐ: the midpoint of each value aⁱ and the next, aⁱ⁺¹."
  (lfor [low high] (pairwise (sorted (known-values tdata names attribute)))  (midpoint low high)))

(defn #^ float midpoint [#^ float low #^ float high]
  "Halfway, worked in decimals as by hand: 0.3815, not 0.38150000000000006. It is always in [low, high)."
  (let [middle (float (/ (+ (Fraction (str low)) (Fraction (str high))) 2))]
    (if (< middle high) middle low)))

(defn #^ Split bi-partition [#^ Tdata tdata #^ Names names #^ Atom attribute #^ float t]
  "Dₜ⁻, whose values are not above `t`, and Dₜ⁺, whose values are. Missing values make a third part."
  (setv column (.index names attribute)
        #^ "dict[str, Tdata]" parts {"<=" []  ">" []  "?" []})
  (for [example tdata  :setv value (get example 2 column)]
    (.append (get parts (cond (= value "?") "?"  (<= value t) "<="  True ">")) example))
  (lfor [side part] (.items parts)  :if part  [(if (= side "?") "?" [side t]) part]))


;;; 3.2  Choosing an attribute when values are missing (划分属性选择)

(defn #^ Split known-parts [#^ Split split]
  "D̃: the parts with no missing value."
  (lfor [value part] split  :if (!= value "?")  [value part]))

(defn #^ float rho [#^ Split split]
  "ρ: the fraction of the weight whose value is not missing."
  (let [known (sum (part-weights (known-parts split)))]
    (if known (/ known (sum (part-weights split))) 0)))

(defn #^ float rho-gain [#^ Split split]
  "Gain(D, a) = ρ × Gain(D̃, a)."
  (* (rho split) (information-gain (known-parts split))))


;;; 3.3  Dividing the examples (样本划分)

(defn #^ Split descend [#^ Split split]
  "An example with a known value goes to its own child. One without goes to every child, weighing r̃ᵥ × wₓ.
  That is the handout's fix. The notes differ in making it after the choice, not before."
  (fix-split split))


;;; 3.4  The recursion (递归过程)

(defn #^ Tree notes-learn-dtree [#^ Tdata tdata #^ Names names #^ Names continuous]
  "Learn a tree. The attributes in `continuous` are cut in two, and the rest have a branch for each value."
  (let [weighted (weight-tdata tdata)]
    (notes-learn-subtree weighted names names continuous (classes-in weighted) (values-in weighted names))))

(defn #^ Tree notes-learn-subtree
  [#^ Tdata tdata #^ Names names #^ Names unused #^ Names continuous #^ Names classes #^ Lookup values-of]
  "Divide D by the split of greatest ρ × Gain. A child with no examples takes the majority class of D."
  (setv tally (tally-tdata tdata)
        majority (pick-majority tally classes))
  (when (or (= (len tally) 1) (are-alike tdata names unused))
    (return majority))
  (setv choices (lfor attribute unused
                      split (candidate-splits tdata names attribute continuous)
                      [attribute split])
        [best split] (choose max choices (lfor [_ split] choices  (rho-gain split)))
        children (descend split))
  (defn #^ Tree subtree [#^ Tdata part #^ Names attributes]
    (if part (notes-learn-subtree part names attributes continuous classes values-of) majority))
  [best #* (if (in best continuous)
             ;; 2.2: a continuous attribute may divide this node's descendants too.
             (lfor [side part] children  [side (subtree part unused)])
             (lfor [value part] (with-empty-parts children (values-of best))
                   [value (subtree part (without best unused))]))])

(defn #^ "list[Split]" candidate-splits [#^ Tdata tdata #^ Names names #^ Atom attribute #^ Names continuous]
  "A bi-partition for each cut of a continuous attribute; a nominal one's split, if it has a known value."
  (cond
    (in attribute continuous) (lfor t (candidate-cuts tdata names attribute)  (bi-partition tdata names attribute t))
    (known-values tdata names attribute) [(split-tdata tdata names attribute)]
    True []))

(defn #^ bool are-alike [#^ Tdata tdata #^ Names names #^ Names unused]
  "Do the examples agree on every unused attribute, missing values aside?"
  (all (gfor attribute unused  (< (len (known-values tdata names attribute)) 2))))

(defn #^ Split with-empty-parts [#^ Split split #^ Names values]
  "A part for each of an attribute's `values`, even one that no example here has."
  (let [parts (dict split)]
    (lfor value values  :if (!= value "?")  [value (.get parts value [])])))
