"SVG pictures with a panel for each measure: scores against limits on leaves, and a bar for each column."

(import collections.abc [Sequence]
        html [escape]
        math [ceil floor log10]
        typing [NamedTuple]
        dtree.exports.pictures.boxes [COLOURS EDGE INK]
        dtree.exports.pictures.svg [MUTED element words])

(setv ;; Lengths are in pixels. A panel is a plot with margins around it.
      PLOT-WIDTH 330  PLOT-HEIGHT 140
      LEFT 66  RIGHT 24  ABOVE 34  BELOW 50
      HEADING 52
      ACROSS 2
      MOST-STEPS 5
      ;; A row of bars, the longest bar, and the space for its name, of so many letters at most.
      ROW 22  BAR 150  NAME 190  LETTERS 24)


(defclass Panel [NamedTuple]
  "A measure's figure for each limit or column, and the unit that follows it."
  #^ str title
  #^ "list[float]" figures
  #^ str unit)


(defn #^ str picture [#^ str title #^ int width #^ int height #^ "list[str]" content]
  (element "svg"
           [(element "title" [(escape title)])
            (element "rect" :x 0.5 :y 0.5 :width (- width 1) :height (- height 1) :rx 8 :fill "#ffffff" :stroke EDGE)
            #* content]
           :xmlns "http://www.w3.org/2000/svg" :width width :height height :viewBox f"0 0 {width} {height}" :role "img"
           :font-family "Helvetica, Arial, 'Liberation Sans', sans-serif" :fill INK))

(defn #^ str bars [#^ str title #^ "list[str]" names #^ "list[Panel]" panels]
  "A bar for each of `names` in each panel. The longest in a panel fills it."
  (setv wide (+ BAR LEFT RIGHT)
        ys (lfor row (range (len names)) (+ HEADING (* row ROW)))
        content (lfor [name y] (zip names ys :strict True)
                      (words (if (> (len name) LETTERS) f"{(cut name LETTERS)}…" name) (- NAME 10) y 12 :text-anchor "end")))
  (for [[number panel] (enumerate panels)  :setv x (+ NAME (* number wide))]
    (.append content (words panel.title x (- HEADING ROW) 13 :font-weight "bold"))
    (for [[figure y] (zip panel.figures ys :strict True)
          :setv length (if (> figure 0) (* BAR (/ figure (max panel.figures))) 0)]
      (+= content [(element "rect" :x x :y (- y 11) :width length :height 14 :fill (get COLOURS number))
                   (words f"{figure :z.1f}{panel.unit}" (+ x length 5) y 11 :fill MUTED)])))
  (picture title (+ NAME (* wide (len panels))) (+ HEADING (* ROW (len names))) content))

(defn #^ str chart [#^ str title #^ str caption #^ "list[str]" limits #^ "list[Panel]" panels]
  (setv [wide high] #((+ LEFT PLOT-WIDTH RIGHT) (+ ABOVE PLOT-HEIGHT BELOW)))
  (picture title (* ACROSS wide) (+ HEADING (* high (ceil (/ (len panels) ACROSS))))
           [(words title 18 28 15 :font-weight "bold")
            (words caption 18 46 12 :fill MUTED)
            #* (gfor [number panel] (enumerate panels)
                     :setv [row column] (divmod number ACROSS)
                     (element "g" (plot panel limits)
                              :transform f"translate({(+ LEFT (* column wide))} {(+ HEADING ABOVE (* row high))})"))]))

(defn #^ "list[str]" plot [#^ Panel panel #^ "list[str]" limits]
  (setv ticks (round-numbers panel.figures)
        [low high] #((get ticks 0) (get ticks -1))
        xs (lfor place (range (len limits)) (* PLOT-WIDTH (/ (+ place 0.5) (len limits)))))
  (defn #^ float height [#^ float figure]
    (* PLOT-HEIGHT (/ (- high figure) (- high low))))
  (setv points (list (zip xs (map height panel.figures) :strict True)))
  [(words panel.title 0 -12 13 :font-weight "bold")
   #* (gfor tick ticks (element "line" :x2 PLOT-WIDTH :y1 (height tick) :y2 (height tick) :stroke EDGE :stroke-width 0.5))
   #* (gfor tick ticks (words f"{tick :z,.7g}{panel.unit}" -6 (+ (height tick) 4) 11 :fill MUTED :text-anchor "end"))
   #* (gfor [x limit] (zip xs limits :strict True)
            (words limit x (+ PLOT-HEIGHT 17) 11 :fill MUTED :text-anchor "middle"))
   (words "leaves, at most (* is enough)" (/ PLOT-WIDTH 2) (+ PLOT-HEIGHT 34) 11 :fill MUTED :text-anchor "middle")
   (element "polyline" :points (.join " " (gfor [x y] points f"{x :.1f},{y :.1f}"))
            :fill "none" :stroke (get COLOURS 0) :stroke-width 2)
   #* (gfor [x y] points (element "circle" :cx x :cy y :r 3.5 :fill (get COLOURS 0)))])

(defn #^ "list[float]" round-numbers [#^ "Sequence[float]" figures]
  "A few evenly spaced round numbers that span `figures`."
  (setv [low high] #((min figures) (max figures))
        least (/ (or (max (- high low) (/ (abs high) 50)) 1) MOST-STEPS)
        step (min (gfor digit [1 2 5 10]
                        :setv size (* digit (** 10.0 (floor (log10 least))))
                        :if (>= size least)
                        size))
        first (floor (/ low step)))
  (lfor place (range first (+ (max (ceil (/ high step)) (+ first 1)) 1)) (* place step)))
