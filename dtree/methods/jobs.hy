"What every whole job starts with: its arguments made into a data set and a method."

(import collections.abc [Collection]
        typing [Any]
        dtree.data.dataset [Dataset]
        dtree.data.task [for-task]
        dtree.data.tdata [from-points from-tdata has-labels]
        dtree.engine.method [Method]
        dtree.methods.options [OPTION-NAMES can-regress configure named]
        dtree.methods.parts [check-size]
        dtree.support.messages [DtreeError flag listed note position])


(defn #^ Dataset dataset
  [#^ Any data #^ Any [names None] #^ Any [continuous #()] #^ "bool | None" [labelled None] #^ Any [target None]
   #^ bool [quiet False]]
  "`data` as a data set: it is one, or nested lists with their `names`, or anything that `read` takes."
  (cond
    (and (is-not target None) (or (isinstance data Dataset) (is-not names None)))
      (raise (DtreeError f"{(flag "target")} is for a file or a data frame; these data already have their class"))
    (and (hasattr data "shape") (is-not names None))
      (raise (DtreeError f"name the class column with {(flag "target" "NAME")}, or use dtree.sklearn.DTreeClassifier for X and y"))
    (isinstance data Dataset) data
    (is names None) (do
      (when (and (isinstance data #(list tuple)) data (isinstance (get data 0) #(list tuple)))
        (raise (DtreeError "examples in nested lists need their attributes' names as the second argument")))
      (import dtree.readers.read [read])
      (read data target :quiet quiet))
    (has-labels data labelled) (from-points data names continuous)
    True (from-tdata data names continuous)))

(defn #^ "tuple[Dataset, Method]" prepare [#^ Dataset data #^ str name * #^ bool [quiet False] #^ Any #** options]
  "`data` as the method `name` takes it, with the kind of target that it will predict; and that method with its `options`."
  (for [option options]
    (position option OPTION-NAMES "option"))
  (setv given data
        data (for-task data (.get options "task") (can-regress name) quiet)
        method (named name data.target.continuous))
  (when data.target.continuous
    (check-size data.classes f"value of {data.target.name !r}"))
  (for [step method.before]
    (setv [data method] (.arrange step data method quiet)))
  (when (not quiet)
    (note-first-column given [#(data method)]))
  (when (is-not (.get options "validation") None)
    (setv (get options "validation") (held-out (get options "validation") data)))
  #(data (configure method options data)))

(defn #^ None note-first-column [#^ Dataset given #^ "list[tuple[Dataset, Method]]" prepared]
  "Say what the `prepared` methods do with a first column that seems only to name the rows, unless they leave it out."
  (for [name (cut given.names (int given.first-names-rows))
        [stays deed option] [#(True f"may test {name} like any other column; if it only names the rows" "label")
                             #(False f"will use {name} as the rows' names, and not test it; to make it an attribute" "keep")]
        :setv methods (dfor [data method] prepared
                            :if (and (= stays (in name data.names)) (not-in 0 method.hidden))
                            method.name None)
        :if methods]
    (note f"Method{(* "s" (> (len methods) 1))} {(listed methods)} {deed}, read the table with {(flag option name)}.")))

(defn #^ "list[str]" training-notes [#^ Dataset data #^ Method method]
  (lfor step method.before  text (.notes step data method)  text))

(defn #^ Dataset held-out [#^ Any source #^ Dataset data #^ "Collection[str]" [unused #()]]
  "Examples with classes, to try a tree of `data` on."
  (import dtree.readers.read [conform])
  (setv nested (and (isinstance source #(list tuple)) source (isinstance (get source 0) #(list tuple))
                    (isinstance (get source 0 -1) #(list tuple)))
        continuous (lfor attribute data.attributes :if attribute.continuous attribute.name))
  (conform (if nested (dataset source data.names continuous) source)
           data.attributes data.target :reading data.reading :unused unused))
