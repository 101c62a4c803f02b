"A tree as an SVG picture. It has no scripts or style sheets, and brings its own background."

(import collections.abc [Sequence]
        html [escape]
        itertools [accumulate]
        typing [Any]
        dtree.exports.pictures.boxes [Box COLOURS EDGE INK TINT colour fill outline thickness wrapped]
        dtree.exports.pictures.layout [BAR Frame LINE NOTE PADDING TITLE WORDS
                                       bar-height children-of measure placed words-height]
        dtree.exports.pictures.scene [scene]
        dtree.support.messages [listed]
        dtree.model.model [Model]
        dtree.model.words [roughly shown])

(setv ;; Lengths are in pixels.
      MARGIN 18  WIDEST-EDGE 22  NARROWEST 300
      ;; A picture is at least so wide for each class of the legend, which would otherwise be a long column.
      LEGEND-WIDTH 20
      MUTED "#52606d"
      MOST-IN-LEGEND 64
      ;; Past the last colour, classes take the colours again under these white strokes.
      HATCHES ["M-1 5L5 -1M1 7L7 1" "M3 0V6" "M0 3H6"])


(defn #^ str written [#^ Model model #^ Any #** options]
  (drawn model #* (scene model #** options)))

(defn #^ str drawn [#^ Model model #^ "list[Box]" boxes #^ "list[str]" caption #^ "Sequence[str]" [anchors #()]]
  "Within a page, each of `boxes` may link to one of its `anchors`."
  (setv children (children-of boxes)
        [frames span] (placed boxes)
        breadth (max span NARROWEST (* LEGEND-WIDTH (min MOST-IN-LEGEND (len model.classes)))
                  #* (gfor text caption  line (wrapped text 60)  (measure line TITLE)))
        [heading top] (headed model caption breadth)
        wide (round (+ breadth (* 2 MARGIN)))
        high (round (+ top MARGIN (max (gfor frame frames frame.bottom))))
        dimmed (any (gfor box boxes box.lit))
        cards (lfor [box frame] (zip boxes frames :strict True) (card model box frame dimmed)))
  (+ (element "svg"
              [(element "title" [(escape (or (.join ". " caption) "The tree"))])
               #* (hatches (len model.classes))
               (element "rect" :x 0.5 :y 0.5 :width (- wide 1) :height (- high 1) :rx 8 :fill "#ffffff" :stroke "#d9dee4")
               #* heading
               (element "g"
                        [#* (gfor [number below] (enumerate children)
                                  edge (edges (get frames number)
                                              (lfor child below #((get boxes child) (get frames child))))
                                  edge)
                         #* (if anchors
                              (gfor [each anchor] (zip cards anchors :strict True) (element "a" [each] :href f"#{anchor}"))
                              cards)]
                        :transform f"translate({(/ (- wide span) 2) :.1f} {top :.1f})"
                        :text-anchor "middle")]
              :xmlns "http://www.w3.org/2000/svg" :width wide :height high :viewBox f"0 0 {wide} {high}"
              :role (if anchors "group" "img")
              :font-family "Helvetica, Arial, 'Liberation Sans', sans-serif" :fill INK)
     "\n"))


;;; The parts of the picture

(defn #^ "tuple[list[str], float]" headed [#^ Model model #^ "list[str]" caption #^ float breadth]
  "The caption and the legend, and where they end."
  (setv #^ "list[str]" parts []
        #^ float x 0
        #^ float y MARGIN)
  (for [[number text] (enumerate caption)  line (wrapped text 60)]
    (+= y LINE 2)
    (.append parts (if number
                     (words line MARGIN (- y 5) WORDS :fill MUTED)
                     (words line MARGIN (- y 5) TITLE :font-weight "bold"))))
  (when (not (or caption model.classes))
    (return #(parts y)))
  (+= y (if caption 6 0))
  (for [[label value] (enumerate (cut model.classes (+ MOST-IN-LEGEND 1)))]
    (setv more (= label MOST-IN-LEGEND)
          lines (wrapped (shown value))
          name (if more
                 f"and {(- (len model.classes) label) :,} more"
                 (+ (.join " " (cut lines 1)) (* "…" (> (len lines) 1))))
          need (+ 17 (measure name WORDS)))
    (when (and x (> (+ x need) breadth))
      (setv x 0  y (+ y LINE 4)))
    (.extend parts [#* (if more [] [(element "rect" :x (+ MARGIN x) :y y :width 12 :height 12 :rx 2 :fill (paint label))])
                    (words name (+ MARGIN x 17) (+ y 10.5) WORDS)])
    (+= x need 12))
  #(parts (+ y 12 MARGIN)))

(defn #^ "list[str]" edges [#^ Frame parent #^ "list[tuple[Box, Frame]]" children]
  "The edges leave `parent` side by side, and each ends above its words."
  (setv sizes (lfor [box _] children (thickness box WIDEST-EDGE))
        squeeze (min 1 (/ (- parent.width (* 2 PADDING)) (or (sum sizes) 1)))
        floor (min (gfor [box frame] children (- frame.y (words-height box))) :default 0)
        middle (/ (+ parent.bottom floor) 2))
  (lfor [[box frame] size end] (zip children sizes (accumulate sizes) :strict True)
        :setv x (+ parent.x (* squeeze (- end (/ (+ size (sum sizes)) 2))))
        (element "path"
                 :d (.format "M{0:.1f} {1:.1f}V{2:.1f}C{0:.1f} {3:.1f} {4:.1f} {3:.1f} {4:.1f} {5:.1f}V{6:.1f}"
                             x (+ parent.y parent.height) parent.bottom middle frame.x floor (- frame.y (words-height box)))
                 :fill "none" :stroke (if box.lit INK EDGE) :stroke-width size)))

(defn #^ str card [#^ Model model #^ Box box #^ Frame frame #^ bool dimmed]
  "A box under its edge's words. Its tooltip has whatever did not fit."
  (setv left (- frame.x (/ frame.width 2))
        title (wrapped box.title)
        bar (+ frame.y PADDING 1 (* LINE (len title)))
        weights (listed (gfor [value weight] (zip model.classes box.tally :strict False)
                              :if weight
                              f"{(shown value)} {(roughly weight)}")
                        MOST-IN-LEGEND))
  (element "g"
           [(element "title" [(escape (.join "\n" (filter None [box.answer box.title weights])))])
            #* (stacked (wrapped box.answer) frame.x (- frame.y (words-height box)) WORDS)
            (element "rect" :x left :y frame.y :width frame.width :height frame.height :rx 6
                     :fill (fill box) :stroke (outline box) :stroke-width (if box.lit 2.5 1.2)
                     :stroke-dasharray (when (= box.kind "folded") "5 3"))
            #* (stacked title frame.x (+ frame.y PADDING -3) TITLE :font-weight "bold")
            #* (if (bar-height box) (proportions box (+ left PADDING) bar (- frame.width (* 2 PADDING))) [])
            #* (stacked box.notes frame.x (+ bar (bar-height box) 1) NOTE :fill (if (> box.tint TINT) INK MUTED))]
           :class (+ box.kind (* " lit" box.lit))
           :opacity (when (and dimmed (not box.lit)) 0.6)))

(defn #^ "list[str]" proportions [#^ Box box #^ float x #^ float y #^ float length]
  (lfor [label [weight end]] (enumerate (zip box.tally (accumulate box.tally) :strict True))
        :if weight
        :setv scale (/ length (sum box.tally))
        (element "rect" :x (+ x (* scale (- end weight))) :y y :width (* scale weight) :height BAR :fill (paint label))))

(defn #^ str paint [#^ int label]
  (let [kind (% label (* (len COLOURS) (+ 1 (len HATCHES))))]
    (if (< kind (len COLOURS)) (colour kind) f"url(#dtree-class-{kind})")))

(defn #^ "list[str]" hatches [#^ int classes]
  (lfor [label stroke] (enumerate (gfor stroke HATCHES  _ COLOURS  stroke) (len COLOURS))
        :if (< label classes)
        (element "pattern"
                 [(element "path" :d "M0 0H6V6H0Z" :fill (colour label))
                  (element "path" :d stroke :stroke "#ffffff" :stroke-width 1.3)]
                 :id f"dtree-class-{label}" :width 6 :height 6 :patternUnits "userSpaceOnUse")))


;;; Markup

(defn #^ "list[str]" stacked [#^ "list[str]" lines #^ float x #^ float top #^ int size #^ object #** attributes]
  (lfor [number line] (enumerate lines 1) (words line x (+ top (* number LINE) -2) size #** attributes)))

(defn #^ str words [#^ str text #^ float x #^ float y #^ int size #^ object #** attributes]
  (element "text" [(escape text)] :x x :y y :font-size size #** attributes))

(defn #^ str element [#^ str name #^ "list[str] | None" [content None] #^ object #** attributes]
  "`content` is markup already. Attributes are ours, never a user's text; one that is None is left out."
  (let [opening (.join " " [name #* (gfor [key value] (.items attributes)
                                          :if (is-not value None)
                                          :setv text (if (isinstance value float) (roughly value) value)
                                          f"{(.replace key "_" "-")}=\"{text}\"")])]
    (if content f"<{opening}>{(.join "\n" content)}</{name}>" f"<{opening}/>")))
