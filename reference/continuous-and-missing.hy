;; The notes on continuous and missing values.  Run: hy reference/continuous-and-missing.hy

(import dtree [explain learn]
        dtree.scheme [pp reference-data])

(setv data (reference-data)
      names (get data "watermelon-continuous-names")
      tdata (get data "watermelon-continuous-tdata")
      measures ["密度" "含糖率"])

(print "A continuous attribute is cut in two at the best midpoint between its values.\n")
(print (explain (lfor [label values] tdata [label (cut values -2 None)]) measures
                :method "zhou" :continuous measures :digits 3))

(print "\nWith those two attributes alone, 含糖率 is cut twice on one path:")
(pp (.to-list (learn (lfor [label values] tdata [label (cut values -2 None)]) measures
                     :method "zhou" :continuous measures)))

(print "\nWith all eight, the tree is the book's figure 4.8:")
(pp (.to-list (learn tdata names :method "zhou" :continuous measures)))

(setv names (get data "watermelon-missing-names")
      tdata (get data "watermelon-missing-tdata"))

(print "\nWith unknown values, an attribute scores ρ × its gain on the examples where it is known.\n")
(print (explain tdata names :method "zhou" :digits 3))

(print "\nAn example whose value is unknown goes down every branch, its weight times r̃ᵥ. This is figure 4.9:\n")
(print (learn tdata names :method "zhou"))
