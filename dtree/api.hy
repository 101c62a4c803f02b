"`learn` and `load`."

(require dtree.methods.options [with-options])
(import collections.abc [Mapping]
        os
        typing [Any]
        dtree.engine.fit [Fitted fit]
        dtree.engine.method [Method Stage]
        dtree.methods.jobs [dataset prepare training-notes]
        dtree.methods.options [OPTION-NAMES]
        dtree.support.messages [flag note]
        dtree.tree [Tree as-tree])


(with-options True (defn #^ Tree learn
  [#^ object data #^ object [names None]
   *
   #^ str [method "auto"] OPTIONS
   #^ object [target None] #^ object [continuous #()] #^ "bool | None" [labelled None]
   #^ "int | None" [n-jobs None] #^ bool [quiet False]]
  "Learn a tree from a data set, from anything that `read` takes, or from nested lists and their `names`.
  An option that is None stays as the method has it.

      (learn (read \"penguins.csv\" \"species\") :method \"c45\")
      (learn missing-example-tdata missing-example-names :method \"handout\")"
  (setv options (dfor [name value] (.items (locals))  :if (in name OPTION-NAMES)  name value)
        [examples chosen] (prepare (dataset data names continuous labelled target quiet) method :quiet quiet #** options)
        fitted (fit examples chosen n-jobs))
  (for [text (if quiet [] [#* (training-notes examples chosen) #* (lone-leaf-notes fitted chosen)])]
    (note text))
  (as-tree fitted.model)))

(defn #^ Tree load [#^ "str | os.PathLike[str]" path]
  "The tree that `Tree.save` wrote to `path`. The file is data: loading it runs nothing."
  (import dtree.model.store [restore])
  (as-tree (restore path)))


(defn #^ "list[str]" lone-leaf-notes [#^ Fitted fitted #^ Method method]
  (setv root fitted.model.root
        prunes (any (gfor step method.passes (<= step.stage Stage.PRUNE))))
  (if (and (not root.children) (or root.spread (> (sum (map bool root.tally)) 1))
           method.limits.max-depth (!= method.max-leaves 1) (or fitted.split prunes))
    [(+ f"The tree is a lone leaf: {(.why-no-test method.pruning fitted.split)}. "
        f"{(flag "method" (if root.spread "cart" "handout"))}, without {(flag "prune")}, shows the whole unpruned tree.")]
    []))
