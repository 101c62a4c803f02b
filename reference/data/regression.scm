;; A number to predict from x: Li Hang, Statistical Learning Methods, the regression exercise of chapter 5.

(define regression-names
  '(x))

(define regression-tdata
  '((4.50 (1))
    (4.75 (2))
    (4.91 (3))
    (5.34 (4))
    (5.80 (5))
    (7.05 (6))
    (7.90 (7))
    (8.23 (8))
    (8.70 (9))
    (9.00 (10))))
