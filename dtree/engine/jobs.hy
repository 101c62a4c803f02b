"What every whole job starts with: its arguments made into a data set and a method."

(import collections.abc [Collection]
        dataclasses [replace]
        typing [Any]
        weakref [WeakKeyDictionary]
        dtree.data.dataset [Dataset]
        dtree.data.ids [id-columns with-ids with-labels]
        dtree.data.quoted [plain]
        dtree.data.task [for-task]
        dtree.data.tdata [as-number from-points from-tdata]
        dtree.engine.costs [costs-of]
        dtree.engine.method [Method]
        dtree.engine.methods [METHODS Options REGRESSORS TEXTBOOK-METHODS configure named]
        dtree.engine.preparation [check-scale in-sorted-order]
        dtree.support.messages [DtreeError flag note position])

;; The notes on each data set so far. It is prepared once for each method that is compared on it.
(setv #^ "WeakKeyDictionary[Dataset, set[str]]" SAID (WeakKeyDictionary))


(defn #^ Dataset dataset
  [#^ Any data #^ Any [names None] #^ Any [continuous #()] #^ "bool | None" [labelled None] #^ Any [target None]]
  "`data` as a data set: it is one, or nested lists with their `names`, or anything that `read` takes."
  (cond
    (and (is-not target None) (or (isinstance data Dataset) (is-not names None)))
      (raise (DtreeError "target is for a file or a data frame; these data already have their class"))
    (and (hasattr data "shape") (is-not names None))
      (raise (DtreeError "name the class column with target=, or use dtree.sklearn.DTreeClassifier for X and y"))
    (isinstance data Dataset) data
    (is names None) (do
      (when (and (isinstance data #(list tuple)) data (isinstance (get data 0) #(list tuple)))
        (raise (DtreeError "examples in nested lists need their attributes' names as the second argument")))
      (import dtree.readers.read [read])
      (read data target))
    (if (is labelled None) (has-labels data) labelled) (from-points data names continuous)
    True (from-tdata data names continuous)))

(defn #^ bool has-labels [#^ Any data]
  "Is the first of each example's three parts a label, and not a weight?"
  (setv firsts (plain (lfor example (if (isinstance data #(list tuple)) data [])
                            :if (and (isinstance example #(list tuple)) (= (len example) 3))
                            (get example 0))))
  (when (and (> (len firsts) 3) (= firsts (list (range 1 (+ (len firsts) 1)))))
    (raise (DtreeError (+ "the examples start with 1, 2, 3 and so on, which may be labels or weights; "
                          "say which with labelled=True or labelled=False"))))
  (and (bool firsts) (all (gfor first firsts (is (as-number first) None)))))

(defn #^ "tuple[Dataset, Method]" prepare
  [#^ Dataset data #^ str name
   * #^ "str | None" [task None] #^ object [cost None] #^ object [validation None]
   #^ bool [quiet False] #^ Any #** options]
  "`data` with the kind of target that the method `name` will predict, and that method with its `options`."
  (position name (list METHODS) "method")
  (for [option options]
    (position option [#* Options._fields "task" "cost"] "option"))
  (setv takes-labels (in name [#* TEXTBOOK-METHODS "cart"]))
  (when (and data.first-names-rows (not quiet) (not (and (. (named name) tidies) (in 0 (id-columns data)))))
    (note-first-column data takes-labels))
  (setv data (if takes-labels (with-labels data) (replace data :first-names-rows False))
        data (for-task data task (in name REGRESSORS) quiet))
  (when (. (named name) tidies)
    (setv data (in-sorted-order (if (is data.ids None) (with-ids data) data))))
  (setv method (configure name (Options #** options :validation (if (is validation None) None (held-out validation data)))
                          data.target.continuous))
  (check-scale data method)
  #(data (if (is cost None) method (._replace method :costs (costs-of cost data)))))

(defn #^ None note-first-column [#^ Dataset data #^ bool takes-labels]
  (setv name (get data.names 0)
        text (if takes-labels
               (+ f"{name} only names the rows, so it labels them; "
                  f"to make it an attribute, read the table with {(flag "keep" name)}.")
               (+ f"Under {(if (in 0 (id-columns data)) "c45" "c45 and auto")}, {name} stays an attribute; "
                  f"if it only names the rows, read the table with {(flag "label" name)}."))
        said (.setdefault SAID data (set)))
  (when (not-in text said)
    (.add said text)
    (note text)))

(defn #^ Dataset held-out [#^ Any source #^ Dataset data #^ "Collection[str]" [unused #()]]
  "Examples with classes, to try a tree of `data` on."
  (import dtree.readers.read [conform])
  (setv nested (and (isinstance source #(list tuple)) source (isinstance (get source 0) #(list tuple))
                    (isinstance (get source 0 -1) #(list tuple)))
        continuous (lfor attribute data.attributes :if attribute.continuous attribute.name))
  (conform (if nested (dataset source data.names continuous) source)
           data.attributes data.target :reading data.reading :unused unused))
