;; The handout on missing attributes, step by step.  Run: hy reference/handout.hy

(require dtree.scheme [define lambda])
(import dtree [classify explain fix-split information-required missing-learn-dtree split-tdata tally-tdata]
        dtree.scheme [cons map pp reference-data])

(define names (get (reference-data) "missing-example-names"))
(define tdata (get (reference-data) "missing-example-tdata"))

(print "Weight every example from the start:")
(define weighted (map (lambda (x) (cons 1 x)) tdata))
(pp weighted)

(print "\nsplit-tdata takes ? for one more value of size:")
(define by-size (split-tdata weighted names 'size))
(pp by-size)

(print "\nfix-split shares those examples out, 1/4 small and 3/4 large:")
(pp (fix-split by-size))

(print "\nEach part can now be tallied:")
(for [[value part] (fix-split by-size)]
  (pp [value (tally-tdata part)]))

(print "\nThe information required, in bits:")
(for [attribute names]
  (pp [attribute (round (information-required (fix-split (split-tdata weighted names attribute))) 4)]))
(print "The handout prints 0.88 for size, which is 0.72 + 0.16, the sum of its rounded terms.")

(print "\nColor requires least, so split on it:")
(pp (split-tdata weighted names 'color))

(print "\nThe fractions must be worked out again below. Under red they are 2/3 and 1/3.\n")
(print (explain weighted names :at "color=red" :digits 2))

(print "\nA split with no known value stays as it is, and its examples make a majority leaf:")
(pp (fix-split '((? ((1 yes (red ?)) (1 no (blue ?)) (1 no (red ?)))))))
(pp (missing-learn-dtree '((yes (?)) (no (?)) (no (?))) '(size)))

(print "\nThe whole tree, and the class of something blue and tall:")
(define tree (missing-learn-dtree weighted names))
(pp tree)
(pp (classify tree names '(blue tall ?)))
