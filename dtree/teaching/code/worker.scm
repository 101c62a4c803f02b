;;; The process that holds a Scheme submission, loaded after guile.scm or mit.scm.
;;; solution.hy describes the requests that it answers.

(define source (open-input-file (get-environment-variable "DTREE_SUBMISSION")))
(define requests (open-input-file (get-environment-variable "DTREE_REQUESTS")))
(define replies (open-output-file (get-environment-variable "DTREE_REPLIES")))

;; MIT Scheme had these in the handout's day.
(eval '(begin
         (define list-transform-positive (let ((filter filter)) (lambda (items keep?) (filter keep? items))))
         (define list-transform-negative (let ((remove remove)) (lambda (items drop?) (remove drop? items))))
         (define list-search-positive (let ((find find)) (lambda (items wanted?) (find wanted? items)))))
      student)

(define (write-text text port)
  (write-char #\" port)
  (string-for-each (lambda (char)
                     (if (memv char '(#\" #\\)) (write-char #\\ port))
                     (write-char (if (char<=? #\space char #\~) char #\space) port))
                   text)
  (write-char #\" port))

;; A dotted pair is written as a list of two.
(define (write-items items port)
  (write-json (car items) port)
  (if (not (null? (cdr items)))
      (begin (write-char #\, port)
             (if (pair? (cdr items)) (write-items (cdr items) port) (write-json (cdr items) port)))))

(define (write-json value port)
  (cond ((null? value) (display "[]" port))
        ((pair? value) (write-char #\[ port) (write-items value port) (write-char #\] port))
        ((vector? value) (write-json (vector->list value) port))
        ((symbol? value) (write-text (symbol->string value) port))
        ((string? value) (write-text value port))
        ;; MIT Scheme writes .5 and 1., which JSON lacks, so a number goes as tagged text.
        ((number? value) (display "{\"#\":" port) (write-text (number->string value) port) (display "}" port))
        ((contents value) => (lambda (entries) (write-json entries port)))
        (else (write-text (call-with-output-string (lambda (text) (write value text))) port))))

(define (json value)
  (call-with-output-string (lambda (port) (write-json value port))))

(define (answer request arguments)
  (cond ((memq request '(run skip))
         (let ((form (read source)))
           (cond ((eof-object? form) '(end))
                 (else (if (eq? request 'run) (eval form student))
                       '(more)))))
        ((defined-by-student? request) (list 'value (apply (eval request student) arguments)))
        (else '(undefined))))

(let serve ((reply (json '(ready))))
  (display reply replies)
  (newline replies)
  (flush-output replies)
  (let ((request (read requests)))
    (if (eof-object? request)
        (exit 0)
        (serve (attempt (lambda () (json (answer (car request) (cdr request))))
                        (lambda (message) (json (list 'error message))))))))
