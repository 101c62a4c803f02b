"The formulas that every method scores by. Weights below `tiny` count as nothing."

(eval-when-compile (require dtree.learner.macros [sum-for]))

(import collections.abc [Sequence]
        math [floor log10 log2]
        dtree.model.node [Tally])

(setv EPSILON 1e-6)


(defn #^ bool clearly-above [#^ float a #^ float b]
  (> (- a b) EPSILON))

(defn #^ bool at-least [#^ float a #^ float b]
  (< (- b a) EPSILON))

(defn #^ float xlogx [#^ float x #^ float tiny]
  (if (> x tiny) (* x (log2 x)) 0.0))

(defn #^ float bits [#^ Tally weights #^ float tiny]
  "The information in `weights`, times their sum."
  (- (xlogx (sum weights) tiny) (sum-for weight weights (xlogx weight tiny))))

(defn #^ float information [#^ Tally weights]
  "The handout's I: the bits needed to tell the class of one example."
  (let [total (sum weights)]
    (if total (max 0.0 (/ (bits weights 0.0) total)) 0.0)))

(defn #^ float bits-required [#^ (get Sequence Tally) branches #^ float tiny]
  "The bits still needed, over all the weight, once the branch is known."
  (sum-for tally branches (bits tally tiny)))

(defn #^ float gain [#^ Tally whole #^ (get Sequence Tally) branches #^ float weight #^ float tiny]
  "The bits saved by dividing `whole` into `branches`, for each unit of a node's `weight`.
  Where `whole` is only the known part of the node, this is the notes' ρ × Gain."
  (max 0.0 (/ (- (bits whole tiny) (bits-required branches tiny)) weight)))

(defn #^ float split-information [#^ (get Sequence Tally) branches #^ float unknown #^ float tiny]
  "The assignment's IV: the information in the branches' sizes, `unknown` being one more."
  (let [total (+ unknown (sum-for tally branches (sum tally)))
        parts (+ (xlogx unknown tiny) (sum-for tally branches (xlogx (sum tally) tiny)))]
    (/ (- (xlogx total tiny) parts) total)))

(defn #^ float ratio [#^ float gained #^ float spread]
  "The assignment's gain ratio: -1, so never chosen, where a split divides nothing."
  (if (> spread 0) (/ gained spread) -1.0))

(defn #^ float midpoint [#^ float low #^ float high]
  "Halfway between neighbours, or `low` if floating point has nothing between them."
  (let [middle (/ (+ low high) 2)]
    (if (and (<= low middle) (< middle high)) middle low)))

(defn #^ float neat-midpoint [#^ float low #^ float high]
  "The midpoint as a person would work it out: 0.3815, not 0.38150000000000006."
  (let [middle (midpoint low high)
        places (- 13 (floor (log10 (max (abs low) (abs high)))))]
    ;; Powers of ten are exact up to the 22nd.
    (if (<= 0 places 22)
      (let [scale (** 10.0 (float places))
            neat (/ (round (* middle scale)) scale)]
        (if (and (< low neat) (< neat high)) neat middle))
      middle)))

(defn #^ (get list float) zeros [#^ int size]
  "A tally to work in. When compiled it lasts only as long as its caller, so it must not be returned."
  (* [0.0] size))

(defn #^ (get list float) plus [#^ Tally tally #^ Tally other #^ float times]
  "`tally` with `other` added so many `times`."
  (lfor label (range (len tally)) (+ (get tally label) (* times (get other label)))))

(defn #^ (get list int) ranking [#^ (get list int) keys]
  "The places of `keys`, from the least key up. Equal keys keep their order."
  (sorted (range (len keys)) :key keys.__getitem__))
