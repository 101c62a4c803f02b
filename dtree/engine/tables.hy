"Small operations on tables, tallies and cuts, which the splitters share."

(import math [floor isinf log10]
        typing [TypeVar]
        dtree.engine.records [CODES Floats Ints Search Table UNKNOWN-CODE Work])

(setv Item (TypeVar "Item")
      ;; Floating point holds the powers of ten up to this one exactly, and any number of so many digits.
      EXACT-PLACES 22
      EXACT-DIGITS 15)


(defn #^ "list[Item]" none-like [#^ Item example]
  "An empty list, whose type the compiler can tell."
  (setv items [example])
  (.pop items)
  items)

(defn #^ float value-at [#^ Table table #^ int step]
  (get table.values (+ table.base (get table.ranks step))))

(defn #^ bool ends-value [#^ Table table #^ int step]
  "Is this entry the last of its value?"
  (or (= (+ step 1) table.size) (!= (get table.ranks step) (get table.ranks (+ step 1)))))

(defn #^ int code-of [#^ int rank #^ int levels]
  "A value's rank or, among too many `levels`, the part of them that it lies in."
  (cond (= rank levels) UNKNOWN-CODE  (< levels CODES) rank  True (// (* rank UNKNOWN-CODE) levels)))

(defn #^ int last-rank [#^ int code #^ int levels]
  "The greatest rank that has a `code`."
  (if (< levels CODES) code (// (- (* (+ code 1) levels) 1) UNKNOWN-CODE)))

(defn #^ None clear [#^ Floats tally #^ int width]
  (for [slot (range width)]
    (setv (get tally slot) 0.0)))

(defn #^ None combine [#^ Floats out #^ Floats tally #^ Floats other #^ float times #^ int width]
  "Make `out` the `tally` with `other` added so many `times`."
  (for [slot (range width)]
    (setv (get out slot) (+ (get tally slot) (* times (get other slot))))))

(defn #^ float add-entries [#^ Floats tallies #^ int base #^ Table table #^ int start #^ int end #^ Search search]
  "Count the entries from `start` to `end` in the tally at `base`, and give their weight."
  (setv add search.criterion.add
        total 0.0)
  (for [step (range start end)]
    (setv place (get table.places step))
    (add tallies base (get table.targets place) (get table.weights place))
    (+= total (get table.weights place)))
  total)

(defn #^ float halfway [#^ float low #^ float high]
  "The mean of two numbers, even where their sum would overflow."
  (if (isinf (+ low high)) (+ (/ low 2) (/ high 2)) (/ (+ low high) 2)))

(defn #^ int count-up-to [#^ Floats ascending #^ int start #^ int size #^ float bound]
  "How many of the `size` numbers from `start` are at most `bound`."
  (setv low 0  high size)
  (while (< low high)
    (setv middle (>> (+ low high) 1))
    (if (<= (get ascending (+ start middle)) bound) (setv low (+ middle 1)) (setv high middle)))
  low)

(defn #^ None sort-by-key [#^ Floats keys #^ Ints items #^ int first #^ int end]
  "Sort `keys` and `items` together, by key, from `first` to `end`. It is Shell's sort, which is short and
  needs no stack."
  (setv gap (- end first))
  (while (> gap 1)
    (setv gap (max 1 (// (* gap 2) 5)))
    (for [start (range (+ first gap) end)]
      (setv key (get keys start)  item (get items start)  place start)
      (while (and (>= place (+ first gap)) (> (get keys (- place gap)) key))
        (setv (get keys place) (get keys (- place gap))
              (get items place) (get items (- place gap)))
        (-= place gap))
      (setv (get keys place) key  (get items place) item))))

(defn #^ None sort-entries [#^ Work work #^ int size]
  "Sort the work space's `keys`, and its `places` with them."
  (setv order (sorted (range size) :key work.keys.__getitem__)
        (cut work.places size) (lfor step order (get work.places step))
        (cut work.keys size) (lfor step order (get work.keys step))))

(defn #^ Table sorted-table [#^ Work work #^ int size #^ Floats targets #^ Floats weights]
  "The table of the `size` entries whose values and places stand in the work space's `keys` and `places`."
  (setv keys work.keys
        rank 0)
  (sort-entries work size)
  (for [step (range size)]
    (+= rank (!= (get keys step) (get keys rank)))
    (setv (get keys rank) (get keys step)
          (get work.ranks step) rank))
  (Table size work.ranks work.places targets weights keys 0))


;;; Where a cut falls between its neighbours

(defn #^ float midpoint [#^ float low #^ float high]
  "Halfway between neighbours, or `low` if floating point has nothing between them."
  (let [middle (halfway low high)]
    (if (and (<= low middle) (< middle high)) middle low)))

(defn #^ float rounded [#^ float number #^ int places]
  "`number` to so many `places`, which are at most EXACT-PLACES either way."
  (setv scale (** 10.0 (abs places)))
  (if (< places 0) (* (round (/ number scale)) scale) (/ (round (* number scale)) scale)))

(defn #^ int leading-place [#^ float low #^ float high]
  "The decimal place of the first digit of the larger of two numbers: 0 for the units, 1 for the tenths."
  (- (floor (log10 (max (abs low) (abs high))))))

(defn #^ float shortest-between [#^ float low #^ float high]
  "The number of fewest digits between two, and of those the nearest to their midpoint."
  (setv middle (midpoint low high)
        first (- (leading-place low high) 1))
  (for [places (range (max first (- EXACT-PLACES)) (+ (min (+ first EXACT-DIGITS) EXACT-PLACES) 1))]
    (setv number (+ (rounded middle places) 0.0))
    (when (and (< low number) (< number high))
      (return number)))
  middle)
