"The tree that `learn` and `load` give. Pickles name this module, so it stays here."

(import collections.abc [Callable Mapping Sequence]
        dataclasses [fields]
        os
        typing [Any]
        dtree.data.dataset [Dataset Value as-list]
        dtree.engine.representations [predictions]
        dtree.model.model [Model]
        dtree.model.nested [nested]
        dtree.model.outline [text]
        dtree.model.why [Why why]
        dtree.support.messages [DtreeError counted listed note])


(defn #^ "Tree" as-tree [#^ Model model]
  (Tree #* (gfor field (fields model) (getattr model field.name))))

(defn #^ "Tree" unpickle [#^ "dict[str, object]" saved]
  (import dtree.model.store [rebuild])
  (as-tree (rebuild saved)))

(defn #^ None note-unseen [#^ Model model #^ Dataset data]
  (setv unseen (lfor [old new] (zip model.attributes data.attributes :strict True)
                     value (cut new.known (len old.known) None)
                     :if (in old.name model.tested)
                     f"{old.name} = {value}"))
  (when unseen
    (note f"Unseen in training wherever the tree tests it, so answered by that node: {(listed unseen)}.")))


(defclass Tree [Model]
  "A learned tree. Printing it shows a line for each branch.

  Rows to predict are dicts, lists of values in the attributes' order, a data
  frame, a data set or a file. `?` and None are unknown."

  (defn #^ "list[Value]" predict [self #^ Any rows #^ "int | None" [n-jobs None]]
    "Each row's number, or its most probable class."
    (let [found (as-list (predictions self (.conform self rows) False n-jobs))]
      (if self.regresses found (list (map self.target.known.__getitem__ found)))))

  (defn #^ "list[dict[Value, float]]" predict-proba [self #^ Any rows #^ "int | None" [n-jobs None]]
    "For each row, a dict of each class's probability."
    (when self.regresses
      (raise (DtreeError f"the tree predicts the number {self.target.name !r}, so it has no probabilities; use predict")))
    (lfor chances (as-list (predictions self (.conform self rows) True n-jobs))
          (dict (zip self.target.known chances :strict True))))

  (defn #^ Why why [self #^ Any row]
    "The prediction for one row, with the evidence on every path that the row takes."
    (setv data (.conform self (if (isinstance row #(Mapping list tuple)) [row] row)))
    (when (!= (len data) 1)
      (raise (DtreeError f"why takes one row, not {(counted (len data) "row")}")))
    (why self data (get (.rows data) 0)))

  (defn [property] #^ "dict[str, float]" importances [self]
    "Each attribute's share of the information gained or, for a number, of the squared error removed."
    (import dtree.model.importance [importances])
    (importances self))

  (defn #^ Dataset conform [self #^ Any rows #^ "Sequence[str]" [unknown #()] #^ Any #** layout]
    "`rows` coded as this tree's attributes are. Values that it never saw get a note."
    (import dtree.readers.read [conform])
    (when (= (getattr rows "ndim" 2) 1)
      (setv rows [(if (hasattr rows "to_dict") (.to-dict rows) rows)]))
    (setv data (conform rows self.attributes :unknown unknown
                        :unused self.untested :reading self.reading #** layout))
    (note-unseen self data)
    data)

  (defn #^ Any to-list [self]
    "The tree as nested lists: a class, or [attribute, [value, subtree], ...]."
    (nested self))

  (defn #^ None save [self #^ "str | os.PathLike[str]" path]
    "Write the tree to `path` as JSON, for `load`."
    (import dtree.model.store [save])
    (save self path))

  (defn #^ str export [self #^ str format * #^ object [highlight None] #^ object #** options]
    "The tree as `svg`, `dot`, `mermaid`, `rules`, `sql`, `python` or `hy`."
    (import dtree.exports.formats [exported])
    (when (hasattr highlight "to_dict")
      (setv highlight (.to-dict highlight)))
    ;; The columns that a row to highlight lacks are unknown.
    (when (isinstance highlight Mapping)
      (let [given (sfor name highlight (.casefold (.strip (str name))))]
        (setv highlight (| (dfor attribute self.attributes
                                 :if (not-in (.casefold (str attribute.name)) given) attribute.name None)
                           (dict highlight)))))
    (exported self format #** options
              :highlight (when (is-not highlight None) (get (.rows (.conform self [highlight])) 0))))

  (defn #^ str __repr__ [self]
    (text self))

  (defn #^ str _repr-svg_ [self]
    (.export self "svg"))

  (defn #^ "tuple[Callable[..., Tree], tuple[object]]" __reduce__ [self]
    "Pickle a flat list of nodes, since a deep tree would overflow the stack."
    (import dtree.model.store [flatten])
    #(unpickle #((flatten self)))))
