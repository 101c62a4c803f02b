"Recursion that keeps its own stack, for trees deeper than Python allows.

A walk is a generator. Where it would recur, it yields a walk and is sent its
result, or yields a list of walks and is sent the list of their results:

    (defn height [node]
      (+ 1 (max (yield (lfor child node.children (height child))) :default 0)))
    (walk (height root))"

(import collections.abc [Generator]
        typing [Any TypeAlias TypeVar])

(setv Result (TypeVar "Result")
      #^ TypeAlias Walk "Generator[Any, Any, Result]")


(defn #^ Result walk [#^ "Walk[Result]" start]
  "Run the walk `start`, and all that it yields, and return its result."
  (setv #^ "list[Walk[Any]]" stack [start]
        #^ Any answer None)
  (while stack
    (try
      (setv step (.send (get stack -1) answer)
            answer None)
      (.append stack (if (isinstance step list) (each step) step))
      (except [done StopIteration]
        (.pop stack)
        (setv answer done.value))))
  (setv #^ Result result answer)
  result)

(defn #^ "Walk[list[Any]]" each [#^ "list[Any]" steps]
  (setv results [])
  (for [step steps]
    (.append results (yield step)))
  results)
