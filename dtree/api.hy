"`learn` and `load`."

(import collections.abc [Mapping]
        os
        dtree.data.dataset [Dataset]
        dtree.engine.fit [Fitted fit]
        dtree.engine.jobs [dataset prepare]
        dtree.engine.method [Method]
        dtree.engine.preparation [hidden-attributes is-too-few]
        dtree.support.messages [flag listed note]
        dtree.tree [Tree as-tree])


(defn #^ Tree learn
  [#^ object data #^ object [names None]
   *
   #^ str [method "auto"] #^ "str | None" [task None]
   #^ "int | None" [max-depth None] #^ "int | None" [max-leaves None]
   #^ "float | None" [min-weight None] #^ "float | None" [min-leaf None] #^ "float | None" [min-gain None]
   #^ "str | None" [criterion None] #^ "str | None" [missing None]
   #^ "str | None" [class-tie None] #^ bool [empty-branches False] #^ "str | Mapping[object, float] | None" [cost None]
   #^ "str | None" [prune None] #^ "float | None" [confidence None] #^ "float | None" [significance None]
   #^ "float | None" [alpha None] #^ object [validation None]
   #^ object [target None] #^ object [continuous #()] #^ "bool | None" [labelled None]
   #^ "int | None" [n-jobs None] #^ bool [quiet False]]
  "Learn a tree from a data set, from anything that `read` takes, or from nested lists and their `names`.
  An option that is None stays as the method has it.

      (learn (read \"penguins.csv\" \"species\") :method \"c45\")
      (learn missing-example-tdata missing-example-names :method \"handout\")"
  (setv [examples chosen]
          (prepare (dataset data names continuous labelled target) method :task task :quiet quiet
                   :max-depth max-depth :max-leaves max-leaves
                   :min-weight min-weight :min-leaf min-leaf :min-gain min-gain
                   :criterion criterion :missing missing :class-tie class-tie :empty-branches empty-branches :cost cost
                   :prune prune :confidence confidence :significance significance :alpha alpha :validation validation)
        fitted (fit examples chosen n-jobs))
  (when (not quiet)
    (note-training examples chosen)
    (note-lone-leaf fitted chosen))
  (as-tree fitted.model))

(defn #^ Tree load [#^ "str | os.PathLike[str]" path]
  "The tree that `Tree.save` wrote to `path`. The file is data: loading it runs nothing."
  (import dtree.model.store [restore])
  (as-tree (restore path)))


(defn #^ None note-training [#^ Dataset data #^ Method method]
  (setv ids (lfor attribute (hidden-attributes data method) (. data attributes [attribute] name)))
  (when ids
    (note (+ f"Method {method.name} leaves out what looks like an id: {(listed ids)}. "
             f"To take {(if (cut ids 1 None) "one" "it")} in, read the table with {(flag "keep" (get ids 0))}.")))
  (when (is-too-few data method)
    (note (+ f"Fewer than {method.fewest} examples are too few to judge a test by, "
             "so the tree fits them, and may not hold for others.")))
  (when (and (= method.name "c45") (is-not data.weights None) (is data.counts None))
    (let [mean (/ (sum (.weight-list data)) (len data))]
      (when (not (< 0.5 mean 5))
        (note (+ f"The weights average {(float mean) :.3g}, and method c45 takes each as that many examples. "
                 "If they are not counts, divide them by their mean."))))))

(defn #^ None note-lone-leaf [#^ Fitted fitted #^ Method method]
  (setv root fitted.model.root)
  (when (and (not root.children) (or root.spread (> (sum (map bool root.tally)) 1))
             method.limits.max-depth (!= method.max-leaves 1)
             (or fitted.split (!= method.pruning.name "none") method.collapses))
    (note (+ "The tree is a lone leaf: "
             (cond (= method.pruning.name "evidence") "no test told more about the target than chance would. "
                   (= method.pruning.name "pre") "no test did better than a leaf on the validation examples. "
                   fitted.split "pruning removed every test, as none was expected to do better than a leaf. "
                   True "no test had enough examples in its branches and enough evidence for it. ")
             f"{(flag "method" (if root.spread "cart" "handout"))}, without {(flag "prune")}, shows the whole unpruned tree."))))
