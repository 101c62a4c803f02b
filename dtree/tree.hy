"The tree that `learn` and `load` give. Pickles name this module, so it stays here."

(import collections [Counter]
        collections.abc [Callable Iterable Iterator Mapping Sequence]
        dataclasses [fields]
        itertools [islice]
        math [isnan]
        os
        typing [Any]
        dtree.data.arithmetic [rows-where total]
        dtree.data.dataset [Dataset Value as-list spread]
        dtree.engine.representations [leaf-numbers predictions]
        dtree.model.leaves [importances]
        dtree.model.model [Model non-flags]
        dtree.model.nested [nested]
        dtree.model.node [NO-BRANCH SHARED]
        dtree.model.outline [text]
        dtree.model.why [Why passed why]
        dtree.support.messages [DtreeError counted listed note])


(defn #^ "Tree" as-tree [#^ Model model]
  (Tree #* (gfor field (fields model) (getattr model field.name))))

(defn #^ "Tree" unpickle [#^ "dict[str, object]" saved]
  (import dtree.model.store [rebuild])
  (as-tree (rebuild saved)))

(defn #^ "set[str]" lacking [#^ "Iterable[str]" names #^ "Iterable[object]" given]
  (let [folded (sfor name given (.casefold (.strip (str name))))]
    (sfor name names :if (not-in (.casefold (.strip (str name))) folded) name)))

(defn #^ Dataset conformed [#^ Model model #^ Any rows #^ "dict[str, Any]" layout #^ Any #** options]
  "`rows` coded as the model's attributes are. A stand-in may be absent, and is judged only if a row must be shared."
  (import dtree.readers.read [conform raw-table])
  (defn #^ Dataset without [#^ "set[str]" names]
    (conform rows model.attributes :unused (| model.untested names) :reading model.reading #** layout #** options))
  (match rows
    _ :if (not model.stand-ins) (return (without (set)))
    [row] (setv given (if (hasattr row "keys") (.keys row) model.stand-ins))
    (Dataset) (setv given rows.names)
    _ (setv rows (raw-table rows model.attributes :weight (or (.get options "weight") (.get options "count")) #** layout)
            given (if rows.named rows.names model.stand-ins)))
  (try
    (without (lacking model.stand-ins given))
    (except [error DtreeError]
      (setv data (without model.stand-ins))
      (when (in 0 (leaf-numbers model data))
        (raise (DtreeError f"{error}. That column only stands in for unknown values, so it may be left out") :from None))
      data)))

(defn #^ "Iterator[tuple[int, str]]" unseen-cells [#^ Model model #^ Dataset data #^ int place]
  "For each row that comes to a test of this column with a value that no test lists: where it goes, and the value."
  (setv attribute (get data.attributes place)
        unlisted (lfor code (range (len attribute.known)) (not-in code (get model.listed-values place)))
        leaves model.leaves
        some (.take data (rows-where (fn [flag] (= flag 1)) (spread unlisted (get data.columns place)))))
  (gfor row (.rows (.take some (rows-where (fn [number] (| (= number 0) (> number leaves))) (leaf-numbers model some))))
        node (islice (gfor node (passed model row) :if (and (= node.test.attribute place) (< node.test.unseen 0)) node) 1)
        #(node.test.unseen f"{attribute.name} = {(get attribute.known (int (get row place)))}")))

(defn #^ None note-unseen [#^ Model model #^ Dataset data]
  "Count the rows with unseen values, and name the tested columns that are blank."
  (setv found (Counter (gfor [place codes] (.items model.listed-values)
                             :if (> (len (. data attributes [place] known)) (len codes))
                             cell (unseen-cells model data place)
                             cell))
        blank (lfor [name column] (zip data.names data.columns :strict True)
                    :if (and (> (len data) 1) (in name model.tested) (isnan (get column 0)))
                    :if (not (total (fn [value] (= value value)) column))
                    name))
  (for [[way outcome] [#(SHARED "shared as an unknown value is") #(NO-BRANCH "answered by that node")]
        :setv cells (lfor [[own value] size] (.most-common found) :if (= own way) f"{value} ({(counted size "row")})")
        :if cells]
    (note f"Unseen in training where the tree tests it, so {outcome}: {(listed cells)}."))
  (setv odd (lfor place model.flags  :setv size (non-flags (get data.columns place))  :if size
                  f"{(. data attributes [place] name)} ({(counted size "row")})"))
  (when odd
    (note f"Only 0 or 1 in training, so a number above 0 counts as 1, and one below as 0: {(listed odd)}."))
  (when blank
    (note f"Unknown in all {(len data) :,} rows, though the tree tests it: {(listed blank)}.")))


(defclass Tree [Model]
  "A learned tree. Printing it shows a line for each branch.

  Rows to predict are dicts, lists of values in the attributes' order, a data
  frame, a data set or a file. `?` and None are unknown. A `layout` is as for `read`: `decimal`, `sheet` and so on."

  (defn #^ "list[Value]" predict [self #^ Any rows #^ "int | None" [n-jobs None] #^ Any #** layout]
    "Each row's number, or its most probable class."
    (let [found (as-list (predictions self (.conform self rows #** layout) False n-jobs))]
      (if self.regresses found (list (map self.target.known.__getitem__ found)))))

  (defn #^ "list[dict[Value, float]]" predict-proba
    [self #^ Any rows #^ "int | None" [n-jobs None] #^ Any #** layout]
    "For each row, a dict of each class's probability."
    (when self.regresses
      (raise (DtreeError f"the tree predicts the number {self.target.name !r}, so it has no probabilities; use predict")))
    (lfor chances (as-list (predictions self (.conform self rows #** layout) True n-jobs))
          (dict (zip self.target.known chances :strict True))))

  (defn #^ Why why [self #^ Any row #^ Any #** layout]
    "The prediction for one row, with the evidence on every path that the row takes."
    (setv data (.conform self (if (isinstance row #(Mapping list tuple)) [row] row) #** layout))
    (when (!= (len data) 1)
      (raise (DtreeError f"why takes one row, not {(counted (len data) "row")}")))
    (why self data (get (.rows data) 0)))

  (defn [property] #^ "dict[str, float]" importances [self]
    "Each attribute's share of the information gained or, for a number, of the squared error removed."
    (importances self))

  (defn #^ Dataset conform [self #^ Any rows #^ "Sequence[str]" [unknown #()] #^ Any #** layout]
    "`rows` coded as this tree's attributes are. Unseen values and blank columns get a note."
    (when (= (getattr rows "ndim" 2) 1)
      (setv rows [(if (hasattr rows "to_dict") (.to-dict rows) rows)]))
    (setv data (conformed self rows layout :unknown unknown))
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
      (setv highlight (| (dict.fromkeys (lacking self.tested highlight)) (dict highlight))))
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
