"The notes on continuous and missing values (连续与缺失值). They build on the handout's procedures.

    D, a sample set     the handout's tdata: each example x has a weight wₓ, at first 1
    a bi-partition      a split whose values are (<= t), (> t) and perhaps ?
    a tree              a class, or (attribute (value tree) ...)"

(import collections.abc [Sequence]
        fractions [Fraction]
        itertools [pairwise]
        dtree.handout [Atom Lookup Names Split Tally Tdata Tree choose classes-in column fix-split fractions
                       information-gain is-missing part-weights pick-majority split-tdata tally-tdata training-data
                       values-in without])


;;; 2.1  Bi-partition (二分法)

(defn #^ Names known-values [#^ Tdata tdata #^ Names names #^ Atom attribute]
  "The different values that `attribute` takes on D."
  (lfor [value _] (known-parts (split-tdata tdata names attribute))  value))

(defn #^ "list[float]" candidate-cuts [#^ Tdata tdata #^ Names names #^ Atom attribute]
  "Tₐ: the midpoint of each value aⁱ and the next, aⁱ⁺¹."
  (lfor [low high] (pairwise (sorted (sfor value (known-values tdata names attribute)  (float value))))
        (midpoint low high)))

(defn #^ float midpoint [#^ float low #^ float high]
  "Halfway, worked in decimals as by hand: 0.3815, not 0.38150000000000006. It is always in [low, high)."
  (let [middle (float (/ (+ (Fraction (str low)) (Fraction (str high))) 2))]
    (if (< middle high) middle low)))

(defn #^ Split bi-partition [#^ Tdata tdata #^ Names names #^ Atom attribute #^ float t]
  "Dₜ⁻, whose values are not above `t`, and Dₜ⁺, whose values are. Missing values make a third part."
  (setv #^ "dict[Atom, Tdata]" parts {"<=" []  ">" []})
  (for [[example value] (zip tdata (column tdata names attribute) :strict True)]
    (.append (.setdefault parts (cond (is-missing value) value  (<= value t) "<="  True ">") []) example))
  (lfor [side part] (.items parts)  :if part  [(if (is-missing side) side [side t]) part]))

(defn #^ "float | None" best-cut [#^ Tdata tdata #^ Names names #^ Atom attribute]
  "The t in Tₐ of greatest Gain(D, a, t), the least of equals. None if the values are all the same."
  (let [cuts (candidate-cuts tdata names attribute)]
    (when cuts
      (choose max cuts (lfor t cuts  (rho-gain (bi-partition tdata names attribute t)))))))


;;; 3.1  The proportions (比例计算)

(defn #^ Split known-parts [#^ Split split]
  "D̃: the parts with no missing value."
  (lfor [value part] split  :if (not (is-missing value))  [value part]))

(defn #^ float rho [#^ Split split]
  "ρ: the fraction of the weight whose value is not missing."
  (let [known (sum (part-weights (known-parts split)))]
    (if known (/ known (sum (part-weights split))) 0)))

(defn #^ Tally p-tilde [#^ Split split]
  "p̃ₖ: each class k, with its fraction of D̃."
  (proportions (tally-tdata (lfor [_ part] (known-parts split)  example part  example))))

(defn #^ Tally r-tilde [#^ Split split]
  "r̃ᵥ: each value aᵛ, with its fraction of D̃."
  (let [known (known-parts split)]
    (proportions (lfor [[value _] weight] (zip known (part-weights known) :strict True)  [value weight]))))

(defn #^ Tally proportions [#^ Tally tally]
  (lfor [[key _] fraction] (zip tally (fractions (lfor [_ weight] tally  weight)) :strict True)  [key fraction]))


;;; 3.2  Choosing an attribute when values are missing (划分属性选择)

(defn #^ float rho-gain [#^ Split split]
  "Gain(D, a) = ρ × Gain(D̃, a)."
  (* (rho split) (information-gain (known-parts split))))


;;; 3.3  Dividing the examples (样本划分)

(defn #^ Split descend [#^ Split split]
  "An example with a known value goes to its own child. One without goes to every child, weighing r̃ᵥ × wₓ.
  That is the handout's fix. The notes differ in making it after the choice, not before."
  (fix-split split))


;;; 3.4  The recursion (递归过程)

(defn #^ Tree notes-learn-dtree [#^ Tdata tdata #^ Names names #^ "Sequence[Atom]" [continuous #()]]
  "Learn a tree. The attributes in `continuous` are cut in two, and the rest have a branch for each value."
  (let [weighted (training-data tdata)
        measures (lfor name names  :if (in (str name) (map str continuous))  name)]
    (notes-learn-subtree weighted names names measures (classes-in weighted) (values-in weighted names))))

(defn #^ Tree notes-learn-subtree
  [#^ Tdata tdata #^ Names names #^ Names unused #^ Names continuous #^ Names classes #^ Lookup values-of]
  "Divide D by the split of greatest ρ × Gain. A child with no examples takes the majority class of D."
  (setv tally (tally-tdata tdata)
        majority (pick-majority tally classes))
  (when (or (= (len tally) 1) (are-alike tdata names unused))
    (return majority))
  (setv choices (lfor attribute unused
                      :setv split (best-split tdata names attribute continuous)
                      :if (known-parts split)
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

(defn #^ Split best-split [#^ Tdata tdata #^ Names names #^ Atom attribute #^ Names continuous]
  "A nominal attribute's split, or a continuous one's bi-partition at its best cut, if it has one."
  (if (in attribute continuous)
    (let [t (best-cut tdata names attribute)]
      (if (is t None) [] (bi-partition tdata names attribute t)))
    (split-tdata tdata names attribute)))

(defn #^ bool are-alike [#^ Tdata tdata #^ Names names #^ Names unused]
  "Do the examples agree on every unused attribute, missing values aside?"
  (all (gfor attribute unused  (< (len (known-values tdata names attribute)) 2))))

(defn #^ Split with-empty-parts [#^ Split split #^ Names values]
  "A part for each of an attribute's `values`, even one that no example here has."
  (let [parts (dict split)]
    (lfor value values  :if (not (is-missing value))  [value (.get parts value [])])))
