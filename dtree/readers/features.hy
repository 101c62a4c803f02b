"An estimator's X and y as a data set."

(import numpy
        dtree.data.dataset [Dataset]
        dtree.support.messages [DtreeError]
        dtree.readers.arrays [array-column]
        dtree.readers.columns [dataset]
        dtree.readers.objects [SOURCE]
        dtree.readers.roles [Roles columns-at orders-of several]
        dtree.readers.sources [table-of]
        dtree.readers.table [Array Cells Given Options Table])


(defn #^ Dataset from-arrays [#^ Array X #^ Array y #^ Array [weights None] #^ Given [nominal #()] *
                              #^ Given [keep #()] #^ Given [ordered #()] #^ bool [regress False]]
  "The data set of the frame or array `X` and the class codes `y`, or with `regress`, the numbers `y`.

  `nominal` and `keep` hold names of columns, positions counted from 0, or a boolean for each column."
  (setv table (table-of X (Options))
        width (len table.names)
        y (numpy.asarray y (if regress float numpy.intp))
        classes (if regress [] (list (range (+ (.max y :initial -1) 1))))
        every (and (isinstance nominal str) (= nominal "all") (not-in "all" table.names)))
  (when (= table.size 0)
    (raise (DtreeError f"{SOURCE}: there are no rows of data")))
  (for [[name given] [#("y" y) #("sample_weight" weights)]
        :if (and (is-not given None) (!= (numpy.shape given) #(table.size)))]
    (raise (DtreeError f"{name} has the shape {(numpy.shape given)}, but X has {table.size :,} rows")))
  (dataset (._replace table
                      :names [#* table.names "class"]
                      :columns [#* table.columns (if regress (array-column "y" y) (Cells classes y))]
                      :declared (| table.declared {width (if regress None (tuple classes))})
                      :weights (when (is-not weights None) (array-column "weight" (numpy.asarray weights))))
           (Roles width :nominal (if every #() (features-at table nominal "nominal")) :all-nominal every
                  :kept (features-at table keep "keep") :ordered (orders-of (._replace table :named True) ordered)
                  :regress regress)
           (Options)))

(defn #^ "set[int]" features-at [#^ Table table #^ Given given #^ str option]
  (setv names (several given)
        width (len table.names))
  (when (and names (all (gfor name names (isinstance name #(bool numpy.bool_)))))
    (when (!= (len names) width)
      (raise (DtreeError f"{option} is a mask of {(len names)} booleans, but X has {width} columns")))
    (return (sfor [at chosen] (enumerate names) :if chosen at)))
  (setv places (sfor name names :if (and (isinstance name #(int numpy.integer)) (<= 0 name (- width 1))) (int name)))
  (.union places (columns-at (._replace table :named True) (lfor name names :if (not-in name places) name) option)))
