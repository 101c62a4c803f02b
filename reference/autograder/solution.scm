;;; A right solution to the handout's assignment, in Scheme.

(define (sum numbers) (apply + numbers))
(define (total tdata) (sum (map car tdata)))

(define (value-of example names attribute)
  (cdr (assq attribute (map cons names (caddr example)))))

(define (group-by key tdata)
  (map (lambda (value) (list value (filter (lambda (example) (eq? (key example) value)) tdata)))
       (delete-duplicates (map key tdata))))

(define (split-tdata tdata names attribute)
  (group-by (lambda (example) (value-of example names attribute)) tdata))

(define (tally-tdata tdata)
  (map (lambda (part) (list (car part) (total (cadr part)))) (group-by cadr tdata)))

(define (all-missing? split) (equal? (map car split) '(?)))

(define (fix-split split)
  (let* ((known (remove (lambda (part) (eq? (car part) '?)) split))
         (missing (if (assq '? split) (cadr (assq '? split)) '()))
         (whole (total (append-map cadr known))))
    (define (with-share part)
      (let ((share (/ (total (cadr part)) whole)))
        (append (cadr part) (map (lambda (example) (cons (* (car example) share) (cdr example))) missing))))
    (if (all-missing? split)
        split
        (map (lambda (part) (list (car part) (with-share part))) known))))

(define (information weights)
  (sum (map (lambda (weight)
              (let ((p (/ weight (sum weights))))
                (if (zero? p) 0 (- (* p (/ (log p) (log 2)))))))
            weights)))

(define (information-required split)
  (/ (sum (map (lambda (part) (* (total (cadr part)) (information (map cadr (tally-tdata (cadr part))))))
               split))
     (total (append-map cadr split))))

(define (first-by better? key items)
  (reduce (lambda (item best) (if (better? (key item) (key best)) item best)) #f items))

(define (learn tdata names unused)
  (define (fixed name) (fix-split (split-tdata tdata names name)))
  (let* ((tally (tally-tdata tdata))
         (majority (car (first-by > cadr tally))))
    (if (or (null? (cdr tally)) (null? unused))
        majority
        (let ((best (first-by < (lambda (name) (information-required (fixed name))) unused)))
          (if (all-missing? (fixed best))
              majority
              (cons best (map (lambda (part) (list (car part) (learn (cadr part) names (delete best unused))))
                              (fixed best))))))))

(define (missing-learn-dtree tdata names)
  (learn (map (lambda (x) (cons 1 x)) tdata) names names))
