;; The six examples of the handout on missing attributes.

(define missing-example-names
  '(color height size))

(define missing-example-tdata
  '((expensive (red  tall  large))
    (expensive (blue short ?))
    (cheap     (blue tall  large))
    (expensive (red  tall  small))
    (cheap     (red  short ?))
    (expensive (red  short large))))
