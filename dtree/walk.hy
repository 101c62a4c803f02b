"Recursion that keeps its own stack, for trees deeper than Python allows.

A walk is a generator. Where it would recur, it yields a list of walks and is
sent the list of their results:

    (defn height [node]
      (+ 1 (max (yield (lfor child node.children (height child))) :default 0)))
    (walk (height root))"

(import collections.abc [Generator]
        typing [Any TypeAlias TypeVar])

(setv Result (TypeVar "Result")
      #^ TypeAlias Walk (get Generator #((get list Any) (get list Result) Result)))


(defn #^ Result walk [#^ (get Walk Result) start]
  "Run the walk `start`, and all that it yields, and return its result."
  (setv #^ (get list Any) stack []
        #^ Any current start
        #^ Any results None
        #^ (get list Any) steps [])
  (while True
    (if (and (is-not results None) (< (len results) (len steps)))
      (do (.append stack #(current steps results))
          (setv current (get steps (len results))  results None))
      (try
        (setv steps (.send current results)  results [])
        (except [done StopIteration]
          (when (not stack)
            (setv #^ Result result done.value)
            (return result))
          (setv [current steps results] (.pop stack))
          (.append results done.value))))))
