;;; What worker.scm needs of MIT Scheme: an environment for the student, a way to catch errors, and what a record holds.

(define student (extend-top-level-environment system-global-environment))
(define (defined-by-student? name) (environment-bound? student name))
(define (attempt thunk failed)
  (call-with-current-continuation
   (lambda (return)
     (with-exception-handler
      (lambda (error)
        (return (failed (if (condition? error) (condition/report-string error) "it raised an object"))))
      thunk))))
(define (contents value)
  (cond ((hash-table? value) (map list (hash-table-keys value) (hash-table-values value)))
        ((record? value) (let ((type (record-type-descriptor value)))
                           (map (lambda (field) (list field ((record-accessor type field) value)))
                                (let ((names (record-type-field-names type)))
                                  (if (vector? names) (vector->list names) names)))))
        (else #f)))
(environment-define student 'load (lambda (file . ignored) (load file student)))
(environment-define student 'exit (lambda ignored (error "it tried to exit")))
