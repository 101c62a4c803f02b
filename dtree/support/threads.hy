"Threads, for work that divides."

(import collections.abc [Callable Iterable]
        os
        typing [TypeVar])

(setv Item (TypeVar "Item")
      Result (TypeVar "Result")
      ;; Fewer cells than this are done before threads would start.
      WORTH-THREADS 200,000)


(defn #^ int thread-count [#^ "int | None" n-jobs #^ int cells]
  "For a job of so many `cells`. As in scikit-learn, None is 1, -1 is every core, and -2 all but one."
  (max 1 (cond (or (is n-jobs None) (< cells WORTH-THREADS)) 1
               (< n-jobs 0) (+ (or (os.cpu-count) 1) 1 n-jobs)
               True n-jobs)))

(defn #^ "list[Result]" in-threads [#^ "Callable[[Item], Result]" task #^ "Iterable[Item]" items #^ int threads]
  "What `task` gives for each of `items`. The caller's thread takes part, and so hears Ctrl-C."
  (setv queue (enumerate (list items))
        #^ "dict[int, Result]" results {})
  (defn #^ None work []
    (for [[place item] queue]
      (setv (get results place) (task item))))
  (if (= threads 1)
    (work)
    (do (import concurrent.futures [ThreadPoolExecutor])
        (with [pool (ThreadPoolExecutor (- threads 1))]
          (setv others (lfor _ (range (- threads 1)) (.submit pool work)))
          (work)
          (for [other others]
            (.result other)))))
  (lfor place (range (len results)) (get results place)))
