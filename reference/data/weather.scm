;; Whether to play, by the weather: J. R. Quinlan, Induction of Decision Trees, 1986.
;; Labelled points, (label class (value ...)), as the gain-ratio assignment takes them.

(define weather-names
  '(outlook temperature humidity windy))

(define weather-points
  '((d1  no  (sunny    hot  high   false))
    (d2  no  (sunny    hot  high   true))
    (d3  yes (overcast hot  high   false))
    (d4  yes (rain     mild high   false))
    (d5  yes (rain     cool normal false))
    (d6  no  (rain     cool normal true))
    (d7  yes (overcast cool normal true))
    (d8  no  (sunny    mild high   false))
    (d9  yes (sunny    cool normal false))
    (d10 yes (rain     mild normal false))
    (d11 yes (sunny    mild normal true))
    (d12 yes (overcast mild high   true))
    (d13 yes (overcast hot  normal false))
    (d14 no  (rain     mild high   true))))
