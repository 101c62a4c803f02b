;; The notes on continuous and missing values.  Run: hy reference/continuous-and-missing.hy

(import dtree [candidate-cuts descend explain notes-learn-dtree rho rho-gain split-tdata tally-tdata]
        dtree.scheme [pp reference-data])

(setv data (reference-data)
      names (get data "watermelon-continuous-names")
      tdata (get data "watermelon-continuous-tdata")
      measures ["密度" "含糖率"])

(print "A continuous attribute is cut in two at the best midpoint between its values.\n")
(print (explain (lfor [label values] tdata [label (cut values -2 None)]) measures
                :method "zhou" :continuous measures :digits 3))

(print "\nThe candidate cuts of 密度:")
(pp (candidate-cuts tdata names '密度))

(print "\nWith those two attributes alone, 含糖率 is cut twice on one path:")
(pp (notes-learn-dtree (lfor [label values] tdata [label (cut values -2 None)]) measures measures))

(print "\nWith all eight, the tree is the book's figure 4.8:")
(pp (notes-learn-dtree tdata names measures))

(setv names (get data "watermelon-missing-names")
      tdata (get data "watermelon-missing-tdata"))

(print "\nWith unknown values, an attribute scores ρ × its gain on the examples where it is known.\n")
(print (explain tdata names :method "zhou" :digits 3))

(print "\nρ and ρ × Gain for 纹理, the best:")
(setv split (split-tdata tdata names '纹理))
(pp [(round (rho split) 3) (round (rho-gain split) 3)])

(print "\nAn example whose value is unknown goes down every branch, its weight times r̃ᵥ:")
(for [[value part] (descend split)]
  (pp [value (lfor [label weight] (tally-tdata part) [label (round weight 3)])]))

(print "\nThe whole tree is figure 4.9:")
(pp (notes-learn-dtree tdata names))
