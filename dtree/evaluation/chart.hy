"Scores against limits on leaves, as an SVG picture with a panel for each measure."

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
      MOST-STEPS 5)


(defclass Panel [NamedTuple]
  "A measure's figure for each limit, and the unit that follows it."
  #^ str title
  #^ "list[float]" figures
  #^ str unit)


(defn #^ str chart [#^ str title #^ str caption #^ "list[str]" limits #^ "list[Panel]" panels]
  (setv [wide high] #((+ LEFT PLOT-WIDTH RIGHT) (+ ABOVE PLOT-HEIGHT BELOW))
        [width height] #((* ACROSS wide) (+ HEADING (* high (ceil (/ (len panels) ACROSS))))))
  (element "svg"
           [(element "title" [(escape title)])
            (element "rect" :x 0.5 :y 0.5 :width (- width 1) :height (- height 1) :rx 8 :fill "#ffffff" :stroke EDGE)
            (words title 18 28 15 :font-weight "bold")
            (words caption 18 46 12 :fill MUTED)
            #* (gfor [number panel] (enumerate panels)
                     :setv [row column] (divmod number ACROSS)
                     (element "g" (plot panel limits)
                              :transform f"translate({(+ LEFT (* column wide))} {(+ HEADING ABOVE (* row high))})"))]
           :xmlns "http://www.w3.org/2000/svg" :width width :height height :viewBox f"0 0 {width} {height}" :role "img"
           :font-family "Helvetica, Arial, 'Liberation Sans', sans-serif" :fill INK))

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
   (words "leaves, at most" (/ PLOT-WIDTH 2) (+ PLOT-HEIGHT 34) 11 :fill MUTED :text-anchor "middle")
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
