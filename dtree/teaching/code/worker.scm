;;; The process that holds a Scheme submission. solution.hy describes the requests that it answers.

;; Each Scheme gives an environment for the student, a way to catch errors, and what tables and records hold.
(cond-expand
 (guile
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
  (define (entries value)
    (cond ((hash-table? value) (hash-map->list list value))
          (((@ (srfi srfi-69) hash-table?) value)
           ((@ (srfi srfi-69) hash-table-fold) value (lambda (k v all) (cons (list k v) all)) '()))
          (else #f)))
  (define field-names record-type-fields)
  ;; The handout is written for MIT Scheme, which has all these without asking.
  (eval '(begin
           (use-modules (srfi srfi-1) (srfi srfi-9) (srfi srfi-11)
                        ((srfi srfi-69)
                         :select ((make-hash-table . make-equal-hash-table)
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
           (define (assert holds . ignored) (if (not holds) (error "Assertion failed")))
           (define (del-assq key alist) ((@ (srfi srfi-1) alist-delete) key alist eq?))
           (define (del-assoc key alist) ((@ (srfi srfi-1) alist-delete) key alist))
           (define (sublist items start end) (list-tail (list-head items end) start)))
        student))
 (mit
  (define student (extend-top-level-environment system-global-environment))
  (define (defined-by-student? name) (environment-bound? student name))
  (define (attempt thunk failed)
    (call-with-current-continuation
     (lambda (return)
       (with-exception-handler
        (lambda (error)
          (return (failed (if (condition? error) (condition/report-string error) "it raised an object"))))
        thunk))))
  (define (entries value) (and (hash-table? value) (map list (hash-table-keys value) (hash-table-values value))))
  (define (field-names type)
    (let ((names (record-type-field-names type))) (if (vector? names) (vector->list names) names)))
  (environment-define student 'load (lambda (file . ignored) (load file student)))
  (environment-define student 'exit (lambda ignored (error "it tried to exit")))))

(define source (open-input-file (get-environment-variable "DTREE_SUBMISSION")))
(define requests (open-input-file "/dev/fd/3"))
(define replies (open-output-file "/dev/fd/4"))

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
        ((entries value) => (lambda (pairs) (write-json pairs port)))
        ((record? value) (let ((type (record-type-descriptor value)))
                           (write-json (map (lambda (field) (list field ((record-accessor type field) value)))
                                            (field-names type))
                                       port)))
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
