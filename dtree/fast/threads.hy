"Threads, for work that divides and for recursion that runs deep."

(import collections.abc [Callable Iterable]
        concurrent.futures [Future ThreadPoolExecutor]
        os
        threading
        typing [Any])

(setv ;; Fewer cells than this are done before threads would start.
      WORTH-THREADS 200,000
      ;; Enough for a quarter of a million levels. Only what is used takes up memory.
      STACK (* 255 1024 1024)
      STARTING (threading.Lock))


(defn #^ int thread-count [#^ (| int None) n-jobs]
  "As in scikit-learn: None is 1, -1 is every core, -2 all but one."
  (max 1 (cond (is n-jobs None) 1  (< n-jobs 0) (+ (or (os.cpu-count) 1) 1 n-jobs)  True n-jobs)))

(defn #^ (get list Any) in-threads
  [#^ (get Callable #([Any] Any)) task #^ (get Iterable Any) items #^ (| int None) n-jobs #^ int cells]
  (if (and (> (thread-count n-jobs) 1) (>= cells WORTH-THREADS))
    (with [pool (ThreadPoolExecutor (thread-count n-jobs))]
      (return (list (.map pool task items))))
    (list (map task items))))

(defn #^ Any on-deep-stack [#^ (get Callable #([] Any)) task]
  "Run `task` in a thread with a large stack. The caller, only waiting, is free to hear Ctrl-C."
  (setv #^ (get Future Any) outcome (Future))
  (defn #^ None work []
    (try
      (.set-result outcome (task))
      (except [error BaseException]
        (.set-exception outcome error))))
  (with [STARTING]
    (setv usual (threading.stack-size STACK))
    (try
      (.start (threading.Thread :target work :daemon True))
      (finally
        (threading.stack-size usual))))
  (.result outcome))
