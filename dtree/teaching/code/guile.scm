;;; What worker.scm needs of Guile: an environment for the student, and a way to catch errors.

(define get-environment-variable getenv)
(define flush-output force-output)
(define student (make-fresh-user-module))
(define (defined-by-student? name) (module-bound? student name))
(define (attempt thunk failed)
  (catch #t thunk
    (lambda (key . details)
      (failed (if (eq? key 'quit)
                  "it tried to exit"
                  (call-with-output-string (lambda (port) (print-exception port #f key details))))))))
;; The handout is written for MIT Scheme, which has all these without asking.
(eval '(begin
         (use-modules (srfi srfi-1) (srfi srfi-9) (srfi srfi-11)
                      ((srfi srfi-69)
                       #:select ((make-hash-table . make-equal-hash-table)
                                 (make-hash-table . make-strong-eqv-hash-table)
                                 hash-table-set! hash-table-ref hash-table-ref/default hash-table-update!
                                 hash-table-update!/default hash-table-keys hash-table-values hash-table->alist)))
         (define true #t)
         (define false #f)
         (define exact inexact->exact)
         (define inexact exact->inexact)
         (define load primitive-load)
         (define pp write)
         (define (square x) (* x x))
         (define (log x . base)
           (if (null? base) ((@ (guile) log) x) (/ ((@ (guile) log) x) ((@ (guile) log) (car base)))))
         (define (log2 x) (/ ((@ (guile) log) x) ((@ (guile) log) 2)))
         (define (fold-left combine start . lists)
           (if (null? (car lists))
               start
               (apply fold-left combine (apply combine start (map car lists)) (map cdr lists))))
         (define (reduce-left combine empty items)
           (if (null? items) empty (fold-left combine (car items) (cdr items))))
         (define (sublist items start end) (list-tail (list-head items end) start)))
      student)
