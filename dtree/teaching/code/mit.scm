;;; What worker.scm needs of MIT Scheme: an environment for the student, and a way to catch errors.

(define student (extend-top-level-environment system-global-environment))
(define (defined-by-student? name) (environment-bound? student name))
(define (attempt thunk failed)
  (call-with-current-continuation
   (lambda (return)
     (with-exception-handler
      (lambda (error)
        (return (failed (if (condition? error) (condition/report-string error) "it raised an object"))))
      thunk))))
(environment-define student 'load (lambda (file . ignored) (load file student)))
(environment-define student 'exit (lambda ignored (error "it tried to exit")))
