"Patterns within one attribute: runs of neighbouring values whose targets depart from the node's by more than chance."

(eval-when-compile
  (require dtree.engine.macros [but]))
(import math [inf log2]
        dtree.engine.criteria [LOG2-E]
        dtree.engine.lists [table-of]
        dtree.engine.records [BINNED Candidate Cases Floats Obstacle Scored Search Split Table no-split no-test]
        dtree.engine.surrogates [TIE-BITS]
        dtree.engine.tables [clear combine ends-value value-at]
        dtree.engine.unknowns [set-aside]
        dtree.methods.auto.search [Prices chance-bits side-if-telling values-in very-values]
        dtree.model.node [TIE])

(setv ;; A pattern must save so many bits more than name it.
      MARGIN 6.0
      ;; A class rarer than this counts as this common, or a few of its examples together would pass for a pattern.
      RARE-CLASS 0.05
      ;; Targets up to so many standard deviations out make no long tail.
      USUAL-REACH 2.0
      ;; Neighbouring values are looked at in runs of 1, of this many, of this many times as many, and so on,
      ;; if a run weighs at least so much.
      RUN 8
      LIGHTEST-RUN 4.0
      ;; A bin with this weight may hide a pattern. All such are opened, up to so much weight; past that, one in so many.
      FULL-BIN 16.0
      OPENED 1024.0
      OPENED-ONE-IN 16)


(defn #^ Candidate promising [#^ Split split #^ int partner #^ float promise #^ Scored aside #^ Search search]
  "The pattern has paid for the name of `split`, and what it saves besides stands to that test's credit."
  (Candidate (but Split split :bits (- promise)
                  :unknown (if (> (. (side-if-telling aside search) unknown) 0) 1 split.unknown))
             Obstacle.NONE :score 0.0 :gain 0.0 :penalty 0.0 :tried 1 :split-information 0.0 :partner partner :promise promise))

(defn #^ float departure [#^ Floats tallies #^ int base #^ int slot #^ float weight #^ Search search]
  "How far one slot of a tally of this `weight` is from its share of the node's."
  (- (get tallies (+ base slot)) (* weight (get search.work.means slot))))

(defn #^ None note-precisions [#^ Floats tally #^ float weight #^ Search search]
  "Note each slot's mean, and one over its variance, for a unit of weight.
  A number is measured in standard deviations, and its total is 0."
  (setv #^ Prices prices search.own)
  (for [slot (range search.width)  :setv share (/ (get tally slot) weight)]
    (setv (get search.work.means slot) share
          (get search.work.precisions slot) (if prices.of-classes (/ 1 (max RARE-CLASS share)) (float slot)))))

(defn #^ float pearson [#^ Floats tallies #^ int base #^ float weight #^ Search search]
  "A tally's term in Pearson's statistic."
  (setv total 0.0)
  (for [slot (range search.width)  :setv gap (departure tallies base slot weight search)]
    (+= total (* gap gap (get search.work.precisions slot))))
  (/ (* total (trust tallies base weight search)) weight))

(defn #^ float trust [#^ Floats tallies #^ int base #^ float weight #^ Search search]
  "The part of a tally's statistic that counts where a number has a long tail, by Bernstein's inequality.
  Without it, one far target would pass for a pattern."
  (let [tail (- (get search.work.furthest 0) USUAL-REACH)]
    (if (and (> tail 0) weight) (/ weight (+ weight (* tail (abs (get tallies (+ base 1))) (/ 1 3)))) 1.0)))

(defn #^ float excess-bits [#^ float statistic #^ int tallies #^ Search search]
  "The bits saved by supposing that so many `tallies`, with this Pearson's `statistic`, differ by more than chance."
  (setv #^ Prices prices search.own
        each 0.0)
  (for [slot (range search.width)  :setv share (get search.work.means slot)]
    (+= each (* (get search.work.precisions slot) (if prices.of-classes (* share (- 1 share)) 1.0))))
  (setv freedom (max TIE (* each (- tallies 1)))
        ratio (max 1.0 (/ statistic freedom)))
  (* 0.5 freedom (- (* LOG2-E (- ratio 1)) (log2 ratio))))


;;; Runs

(defn #^ Candidate within-one [#^ Cases cases #^ int attribute #^ Search search]
  "A cut amid the runs of neighbouring values that differ from the rest, in bins or inside them."
  (setv aside (set-aside attribute (table-of cases attribute search) search)
        known aside.table
        bins (values-in known))
  (note-precisions search.work.known (max TIE aside.known) search)
  (setv best (in-runs known aside search))
  (when (and (= (get search.domain.kinds attribute) BINNED) (> bins 0) (> search.weight (* FULL-BIN bins)))
    (setv opened (very-values cases known attribute (min OPENED-ONE-IN (+ (int (/ search.weight OPENED)) 1)) search)
          found (in-runs opened aside search))
    (when (> found.promise (+ best.promise TIE-BITS))
      (setv best found)))
  best)

(defn #^ Candidate in-runs [#^ Table table #^ Scored aside #^ Search search]
  (setv [attribute values] #(aside.attribute (values-in table))
        [length best-length most best-total] #(1 0 0.0 0.0))
  (while (<= (* 3 length) values)
    (when (>= (* length search.weight) (* LIGHTEST-RUN values))
      (setv [total together _ _] (sweep-runs table length values inf aside search))
      (when (> (max (- total 1) together) (+ most TIE-BITS))
        (setv most (max (- total 1) together)  best-length length  best-total total)))
    (*= length RUN))
  (when (= best-length 0)
    (return (no-test attribute Obstacle.NO-GAIN (- inf))))
  (setv [_ _ first last] (sweep-runs table best-length values (- (/ best-total 2) TIE-BITS) aside search)
        ;; The cut stands at that run's edge, on the side of the table's middle.
        step (if (or (= first 0) (and (< last (- table.size 1))
                                      (< (+ (get table.ranks first) (get table.ranks last))
                                         (+ (get table.ranks 0) (get table.ranks (- table.size 1))))))
               last
               (- first 1))
        blank (no-split attribute))
  (promising (but Split blank :arity 2 :low (value-at table step) :high (value-at table (+ step 1)))
             attribute most aside search))

(defn #^ "tuple[float, float, int, int]" sweep-runs [#^ Table table #^ int length #^ int values #^ float enough #^ Scored aside #^ Search search]
  "What the runs of `length` values save: those that can each pay for their own name, and one bit spread over all;
  and all together. Or stop at the run that makes the first `enough`, and give its first and last entries."
  (setv [work add] #(search.work search.criterion.add)
        #^ Prices prices search.own
        price (+ (log2 (/ (* search.domain.attributes values) length)) MARGIN)
        [total statistic weight] #(0.0 0.0 0.0)
        [met runs first] #(0 0 0))
  (clear work.left search.width)
  (for [step (range table.size)  :setv place (get table.places step)]
    (add work.left 0 (get table.targets place) (get table.weights place))
    (+= weight (get table.weights place))
    (+= met (ends-value table step))
    (when (or (= met length) (= (+ step 1) table.size))
      (setv own (pearson work.left 0 weight search))
      (+= statistic own)
      (+= runs 1)
      (+= total (/ met values))
      ;; The statistic is quick, and the gain is worked out only where it might pay.
      (when (> (* 2 own) price)
        (combine work.right work.known work.left -1.0 search.width)
        (setv gained (- aside.before (search.criterion.impurity work.left search.width weight 0.0)
                        (search.criterion.impurity work.right search.width (- aside.known weight) 0.0)))
        (+= total (max 0.0 (- (* prices.worth gained (trust work.left 0 weight search)) price (* 2 (chance-bits inf search))))))
      (when (>= total enough)
        (return #(total 0.0 first step)))
      (clear work.left search.width)
      (setv weight 0.0  met 0  first (+ step 1))))
  #(total (- (excess-bits statistic runs search) (log2 search.domain.attributes) (* 2 MARGIN)) 0 0))
