;; The gain-ratio assignment.  Run: hy reference/gain-ratio.hy
;; Its own data, a4.dat, is not to be had, so Quinlan's weather table stands in.

(import dtree [explain id3-ratio]
        dtree.scheme [pp reference-data])

(setv names (get (reference-data) "weather-names")
      points (get (reference-data) "weather-points"))

(defn rounded [tree]
  (cond (isinstance tree list) (lfor part tree (rounded part))
        (isinstance tree float) (round tree 6)
        True tree))

(print "Each point has a label, a class and its values:")
(pp points)

(print "\nThe root takes the attribute with the greatest [I(N) - E(A)] / IV(A).\n")
(print (explain points names :method "id3-ratio"))

(print "\nAn inner node is (node attribute ratio gain (unused ...) branch ...), and a leaf has only labels:")
(pp (rounded (id3-ratio points names)))

(print "\nAn attribute with one value has an IV of 0. It scores -1, and is never chosen:")
(pp (id3-ratio '((a yes (farm red)) (b no (farm green))) '(site tint)))
