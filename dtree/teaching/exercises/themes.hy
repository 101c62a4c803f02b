"Small made-up tables with readable names, drawn from a seed."

(import collections [defaultdict]
        collections.abc [Iterable Sequence]
        random [Random]
        typing [NamedTuple TypeAlias TypeVar]
        dtree.data.tdata [UNKNOWN]
        dtree.handout [Tdata])

(setv Item (TypeVar "Item")
      ;; The values that an attribute may have: words, or a range of whole numbers.
      #^ TypeAlias Domain "Sequence[str | int]"
      #^ TypeAlias Route "tuple[tuple[int, object], ...]")


(defclass Theme [NamedTuple]
  #^ str story
  #^ str target
  ;; The same two, where a number is predicted.
  #^ str measuring-story
  #^ str measure
  ;; Each attribute's values, with spaces between, or its range of whole numbers.
  #^ "dict[str, str]" nominal
  #^ "dict[str, range]" continuous

  (defn #^ Domain domain [self #^ str name]
    (if (in name self.nominal) (.split (get self.nominal name)) (get self.continuous name))))

(setv CLASSES ["yes" "no"]
      ;; Halves are easy to add, and no reader takes them for classes.
      AMOUNTS (lfor whole (range 2 14) (+ whole 0.5))
      MOST-NOMINAL 6
      MOST-CONTINUOUS 3
      THEMES
      [(Theme "A gardener noted which seedlings flowered." "flowers"
              "A gardener noted how many centimetres some seedlings grew." "growth"
              {"light" "sun shade"  "soil" "clay loam sand"  "water" "dry damp wet"
               "pot" "small large"  "feed" "fed unfed"  "sown" "early late"}
              {"height" (range 4 30)  "warmth" (range 10 28)  "age" (range 2 16)})
       (Theme "A shop noted which used bicycles sold within a week." "sold"
              "A shop noted how many days its used bicycles took to sell." "days"
              {"frame" "steel alloy carbon"  "style" "road city trail"  "paint" "fresh worn"
               "gears" "few many"  "brakes" "rim disc"  "season" "summer winter"}
              {"price" (range 80 400 20)  "years" (range 1 15)  "kilos" (range 8 20)})
       (Theme "A birdwatcher noted on which walks she saw a kingfisher." "seen"
              "A birdwatcher noted how many minutes she waited for a kingfisher." "wait"
              {"sky" "clear cloudy rainy"  "hour" "dawn noon dusk"  "river" "low high"
               "wind" "calm gusty"  "bank" "reeds trees"  "path" "quiet busy"}
              {"minutes" (range 20 120 10)  "degrees" (range 2 26)  "miles" (range 1 12)})])


(defn #^ Item pick [#^ Random random #^ "Sequence[Item]" items]
  "Of Random's methods, only `random` is promised to stay the same in every Python."
  (get items (int (* (.random random) (len items)))))

(defn #^ "list[Item]" shuffled [#^ Random random #^ "Iterable[Item]" items]
  (sorted items :key (fn [_] (.random random))))

(defn #^ "tuple[Tdata, Tdata]" draw-tdata
  [#^ Random random #^ "list[Domain]" domains #^ "Sequence[object]" targets
   #^ int size #^ int spare #^ int unknowns #^ int depth]
  "`size` examples whose targets follow a hidden tree of `depth` levels, with some values then made unknown;
  and `spare` more, which stay whole."
  (setv rows (lfor _ (range (+ size spare)) (lfor domain domains (pick random domain)))
        columns (range (len domains))
        #^ "dict[Route, tuple[list[int], float]]" tests (defaultdict (fn [] #((shuffled random columns) (.random random))))
        #^ "dict[Route, object]" leaves (defaultdict (fn [] (pick random targets)))
        tdata (lfor row rows [(get leaves (hidden-route row domains tests depth)) row]))
  (for [[row column] (cut (shuffled random (gfor row (cut rows size)  column columns  #(row column))) unknowns)]
    (setv (get row column) UNKNOWN))
  #((cut tdata size) (cut tdata size None)))

(defn #^ Route hidden-route
  [#^ "list[str | int]" row #^ "list[Domain]" domains #^ "dict[Route, tuple[list[int], float]]" tests #^ int depth]
  "The branches that `row` takes. `tests` gives each route its favourite columns and a place to cut,
  which lies in the middle three fifths of a range."
  (setv #^ Route route #())
  (for [_ (range depth)]
    (setv [favourites place] (get tests route)
          used (lfor [column _] route column)
          column (min favourites :key used.count)
          domain (get domains column)
          value (get row column))
    (+= route #(#(column (if (isinstance domain range)
                           (> (.index domain (int value)) (* (len domain) (+ 0.2 (* 0.6 place))))
                           value)))))
  route)
