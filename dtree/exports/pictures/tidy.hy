"Placing a tree's boxes from left to right, with each subtree as near to its neighbour as their outlines allow."

(import typing [TypeAlias])

;; The left and right edges of a subtree at each level, measured from its root's centre.
(setv #^ TypeAlias Outline (get list (get tuple #(float float))))


(defn #^ "list[float]" centres [#^ "list[list[int]]" children #^ "list[float]" widths #^ float gap]
  "The centre of each box, with the leftmost edge at 0. Boxes are numbered parents first."
  (setv offsets (* [0.0] (len widths))
        #^ "dict[int, Outline]" outlines {})
  (for [[number below] (reversed (list (enumerate children)))]
    (setv [places outline] (packed (lfor child below (.pop outlines child)) gap)
          middle (if places (/ (get places -1) 2) 0.0)
          half (/ (get widths number) 2)
          (get outlines number) [#((- half) half) #* (shifted outline (- middle))])
    (for [[child place] (zip below places :strict True)]
      (setv (get offsets child) (- place middle))))
  (setv (get offsets 0) (- (min (gfor [left _] (get outlines 0) left))))
  (for [[number below] (enumerate children)  child below]
    (+= (get offsets child) (get offsets number)))
  offsets)

(defn #^ "tuple[list[float], Outline]" packed [#^ "list[Outline]" subtrees #^ float gap]
  "Where each of `subtrees` stands, the first being at 0, and the outline of them all."
  (setv #^ "list[float]" places []
        #^ Outline whole [])
  (for [subtree subtrees]
    (setv place (max (gfor [[_ right] [left _]] (zip whole subtree :strict False) (+ (- right left) gap)) :default 0.0)
          moved (shifted subtree place)
          whole [#* (gfor [[left _] [_ right]] (zip whole moved :strict False) #(left right))
                 #* (cut whole (len moved) None)
                 #* (cut moved (len whole) None)])
    (.append places place))
  #(places whole))

(defn #^ Outline shifted [#^ Outline outline #^ float distance]
  (lfor [left right] outline #((+ left distance) (+ right distance))))
