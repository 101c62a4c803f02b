"Where a picture's boxes stand.

Each level of the tree is a band for edges, a band for their words and a band for
boxes, so no edge crosses any text."

(import typing [NamedTuple TypeAlias]
        dtree.exports.pictures.boxes [Box wrapped])

(setv ;; Lengths are in pixels.
      GAP 10  PADDING 7  LINE 15  BAR 9  DROP 38  NARROWEST-BOX 56
      TITLE 13  WORDS 12  NOTE 11
      ;; The left and right edges of a subtree at each level, measured from its root's centre.
      #^ TypeAlias Outline "list[tuple[float, float]]")


(defclass Frame [NamedTuple]
  "Where a box stands: its centre line, its top, its size, and the bottom of its level's tallest box."
  #^ float x
  #^ float y
  #^ float width
  #^ float height
  #^ float bottom)


(defn #^ "list[list[int]]" children-of [#^ "list[Box]" boxes]
  (setv #^ "list[list[int]]" children (lfor _ boxes []))
  (for [[number box] (enumerate boxes)  :if (is-not box.parent None)]
    (.append (get children box.parent) number))
  children)

(defn #^ int bar-height [#^ Box box]
  "A bar shows the shares of classes, so a number or a lone class has none."
  (if (> (len box.tally) 1) BAR 0))

(defn #^ "tuple[list[Frame], float]" placed [#^ "list[Box]" boxes]
  "The frame of each box, and the width of the whole tree."
  (setv children (children-of boxes)
        widths (lfor box boxes (max NARROWEST-BOX #* (gfor line (wrapped box.title) (+ (measure line TITLE) (* 2 PADDING)))
                                    #* (gfor line box.notes (+ (measure line NOTE) (* 2 PADDING)))))
        heights (lfor box boxes (+ (* LINE (len (+ (wrapped box.title) box.notes))) (bar-height box) (* 2 PADDING) 2))
        needs (lfor [box size] (zip boxes widths :strict True)
                    (max [size #* (gfor line (wrapped box.answer) (measure line WORDS))]))
        xs (centres children needs)
        #^ "dict[int, Frame]" frames {}
        #^ float y 0
        level [0])
  (while level
    (setv bottom (+ y (max (gfor number level (get heights number))))
          reach (max (gfor number level  child (get children number)  (abs (- (get xs child) (get xs number))))
                     :default 0))
    (for [number level]
      (setv (get frames number) (Frame (get xs number) y (get widths number) (get heights number) bottom)))
    (setv level (lfor number level  child (get children number)  child)
          ;; Edges that reach far sideways need further to fall.
          y (+ bottom (min (* 3 DROP) (max DROP (/ reach 6)))
               (max (gfor number level (words-height (get boxes number))) :default 0))))
  #((lfor number (range (len boxes)) (get frames number))
    (max (gfor [x need] (zip xs needs :strict True) (+ x (/ need 2))))))

(defn #^ float words-height [#^ Box box]
  (+ 5 (* LINE (len (wrapped box.answer)))))

(defn #^ float measure [#^ str text #^ float size]
  "A generous guess at the width of `text`, since the viewer chooses the font."
  (* size (sum (gfor character text
                     (cond
                       (in character " .,:;'!|ijl") 0.33
                       (in character "frt()[]-/I") 0.44
                       (or (in character "mwMW%@…") (> (ord character) 0x24f)) 1.04
                       (or (.isupper character) (in character "&<>=+#~^")) 0.78
                       True 0.63)))))


;;; From left to right, each subtree is as near to its neighbour as their outlines allow

(defn #^ "list[float]" centres [#^ "list[list[int]]" children #^ "list[float]" widths]
  "The centre of each box, with the leftmost edge at 0. Boxes are numbered parents first."
  (setv offsets (* [0.0] (len widths))
        #^ "dict[int, Outline]" outlines {})
  (for [[number below] (reversed (list (enumerate children)))]
    (setv [places outline] (packed (lfor child below (.pop outlines child)))
          middle (if places (/ (get places -1) 2) 0.0)
          half (/ (get widths number) 2)
          (get outlines number) [#((- half) half) #* (shifted outline (- middle))])
    (for [[child place] (zip below places :strict True)]
      (setv (get offsets child) (- place middle))))
  (setv (get offsets 0) (- (min (gfor [left _] (get outlines 0) left))))
  (for [[number below] (enumerate children)  child below]
    (+= (get offsets child) (get offsets number)))
  offsets)

(defn #^ "tuple[list[float], Outline]" packed [#^ "list[Outline]" subtrees]
  "Where each of `subtrees` stands, the first being at 0, and the outline of them all."
  (setv #^ "list[float]" places []
        #^ Outline whole [])
  (for [subtree subtrees]
    (setv place (max (gfor [[_ right] [left _]] (zip whole subtree :strict False) (+ (- right left) GAP)) :default 0.0)
          moved (shifted subtree place)
          whole [#* (gfor [[left _] [_ right]] (zip whole moved :strict False) #(left right))
                 #* (cut whole (len moved) None)
                 #* (cut moved (len whole) None)])
    (.append places place))
  #(places whole))

(defn #^ Outline shifted [#^ Outline outline #^ float distance]
  (lfor [left right] outline #((+ left distance) (+ right distance))))
