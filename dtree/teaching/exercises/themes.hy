"Small made-up tables with readable names, drawn from a seed."

(import collections [defaultdict]
        collections.abc [Sequence]
        random [Random]
        typing [Any NamedTuple]
        dtree.data.tdata [Tdata UNKNOWN])


(defclass Theme [NamedTuple]
  #^ str story
  #^ str target
  ;; Each attribute's values, with spaces between, or its range of whole numbers.
  #^ (get dict #(str str)) nominal
  #^ (get dict #(str range)) continuous)

(setv CLASSES ["yes" "no"]
      MOST-NOMINAL 6
      MOST-CONTINUOUS 3
      THEMES
      [(Theme "A gardener noted which seedlings flowered." "flowers"
              {"light" "sun shade"  "soil" "clay loam sand"  "water" "dry damp wet"
               "pot" "small large"  "feed" "fed unfed"  "sown" "early late"}
              {"height" (range 4 30)  "warmth" (range 10 28)  "age" (range 2 16)})
       (Theme "A shop noted which used bicycles sold within a week." "sold"
              {"frame" "steel alloy carbon"  "style" "road city trail"  "paint" "fresh worn"
               "gears" "few many"  "brakes" "rim disc"  "season" "summer winter"}
              {"price" (range 80 400 20)  "years" (range 1 15)  "kilos" (range 8 20)})
       (Theme "A birdwatcher noted on which walks she saw a kingfisher." "seen"
              {"sky" "clear cloudy rainy"  "hour" "dawn noon dusk"  "river" "low high"
               "wind" "calm gusty"  "bank" "reeds trees"  "path" "quiet busy"}
              {"minutes" (range 20 120 10)  "degrees" (range 2 26)  "miles" (range 1 12)})])


(defn #^ Any pick [#^ Random chance #^ (get Sequence Any) items]
  "Of Random's methods, only `random` is promised to stay the same in every Python."
  (get items (int (* (.random chance) (len items)))))

(defn #^ (get list Any) shuffled [#^ Random chance #^ Any items]
  (sorted items :key (fn [_] (.random chance))))

(defn #^ (get dict #(str Any)) draw-attributes [#^ Random chance #^ Theme theme #^ int nominal #^ int continuous]
  "Some of the theme's attributes, each with the values that it may have."
  (dict (+ (lfor name (cut (shuffled chance theme.nominal) nominal) #(name (.split (get theme.nominal name))))
           (cut (shuffled chance (.items theme.continuous)) continuous))))

(defn #^ Tdata draw-tdata [#^ Random chance #^ (get list Any) domains #^ int size #^ int unknowns #^ int depth]
  "Examples whose classes follow a hidden tree of `depth` levels, with some values then made unknown."
  (setv rows (lfor _ (range size) (lfor domain domains (pick chance domain)))
        columns (range (len domains))
        #^ Any tests (defaultdict (fn [] #((shuffled chance columns) (.random chance))))
        #^ Any leaves (defaultdict (fn [] (pick chance CLASSES)))
        tdata (lfor row rows [(get leaves (hidden-path row domains tests depth)) row]))
  (for [[row column] (cut (shuffled chance (gfor row rows  column columns  #(row column))) unknowns)]
    (setv (get row column) UNKNOWN))
  tdata)

(defn #^ Any hidden-path [#^ (get list Any) row #^ (get list Any) domains #^ Any tests #^ int depth]
  "The branches that `row` takes. `tests` gives each path its favourite columns and a place to cut."
  (setv #^ Any path #())
  (for [_ (range depth)]
    (setv [favourites place] (get tests path)
          used (lfor [column _] path column)
          column (min favourites :key used.count)
          domain (get domains column)
          value (get row column))
    (+= path #(#(column (if (isinstance domain range)
                          (> (.index domain value) (* (len domain) (+ 0.2 (* 0.6 place))))
                          value)))))
  path)
