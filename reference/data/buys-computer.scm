;; Who buys a computer: Han and Kamber, Data Mining: Concepts and Techniques, table 8.1.

(define buys-computer-names
  '(age income student credit_rating))

(define buys-computer-tdata
  '((no  (youth       high   no  fair))
    (no  (youth       high   no  excellent))
    (yes (middle_aged high   no  fair))
    (yes (senior      medium no  fair))
    (yes (senior      low    yes fair))
    (no  (senior      low    yes excellent))
    (yes (middle_aged low    yes excellent))
    (no  (youth       medium no  fair))
    (yes (youth       low    yes fair))
    (yes (senior      medium yes fair))
    (yes (youth       medium yes excellent))
    (yes (middle_aged medium no  excellent))
    (yes (middle_aged high   yes fair))
    (no  (senior      medium no  excellent))))
