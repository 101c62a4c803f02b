;; The weather with numbers and one unknown outlook: J. R. Quinlan, C4.5, 1993.

(define weather-unknown-names
  '(outlook temperature humidity windy))

(define weather-unknown-tdata
  '((no  (sunny    85 85 false))
    (no  (sunny    80 90 true))
    (yes (overcast 83 78 false))
    (yes (rain     70 96 false))
    (yes (rain     68 80 false))
    (no  (rain     65 70 true))
    (yes (overcast 64 65 true))
    (no  (sunny    72 95 false))
    (yes (sunny    69 70 false))
    (yes (rain     75 80 false))
    (yes (sunny    75 70 true))
    (yes (?        72 90 true))
    (yes (overcast 81 75 false))
    (no  (rain     71 80 true))))
