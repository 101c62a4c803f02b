"Cases as columns. `records` lays them out; `table` and `route` work on them."

(import operator [getitem]
        typing [Any]
        numba.experimental.structref [new]
        numba.extending [overload overload-attribute]
        numpy :as np
        dtree.fast.compiler [helper]
        dtree.fast.records [COLUMNS Record STORE view])

(setv ;; The most levels that are counted: with unknown, their codes fit in a byte.
      FEW 255
      ;; What the store's `lookup` holds between uses: more than any branch.
      UNLISTED (** 2 32)
      ;; For taking pairs apart.
      HALF (np.uint64 32)
      LOW (np.uint64 0xFFFFFFFF)
      ONE (np.uint64 1))


(defn [helper] #^ Any make-columns
  [#^ Any store #^ Any tally #^ Any members #^ Any weights #^ Any memory #^ Any orders #^ int sharings]
  (setv cases (new COLUMNS)
        cases.store store  cases.tally tally  cases.members members  cases.weights weights
        cases.memory memory  cases.orders (view orders)  cases.order-memory orders
        cases.sharings sharings)
  cases)

(defn [helper] #^ Any levels-of [#^ Any store #^ int attribute]
  (cut (get store.levels attribute) (get store.lengths attribute)))

;; The store itself serves as the domain's `levels`.
((overload getitem) (fn [store _attribute] (when (= store STORE) (fn [store _attribute] (levels-of store _attribute)))))
((overload-attribute Record "domain" :inline "always") (fn [_cases] (fn [_cases] _cases.store.whole)))
;; Only the worked tables ask for a path, and they use lists.
((overload-attribute Record "path" :inline "always") (fn [_cases] (fn [_cases] 0)))
