"Numba's types for the records that compiled code passes about."

(import typing [Any]
        numba [types]
        numba.experimental [structref]
        dtree.learner.domain [Domain]
        dtree.model.node [Test])

(setv [FLOATS WHOLES PLACES PAIRS]
      (gfor kind [types.float64 types.int64 types.uint32 types.uint64] (types.Array kind 1 "C")))


(defclass [structref.register] Record [types.StructRef]
  "A record held by reference. It goes by its name alone, so that a node may hold nodes."

  (defn #^ None __init__ [self #^ str name]
    (.__init__ types.Type self name)
    (setv self._typename name))

  (defn [property] #^ Any _fields [self]
    (tuple (.items (get FIELDS self.name)))))

(structref.define-boxing Record structref.StructRefProxy)

(setv [NODE COLUMNS STORE] (map Record ["Node" "Columns" "Store"])
      #^ (get dict #(str (get dict #(str Any)))) FIELDS
      {"Node" {"tally" FLOATS
               "test" (types.NamedTuple [types.int64 types.int64 types.float64
                                         (types.List types.int64) (types.List types.int64) types.int64]
                                        Test)
               "children" (types.List NODE)}

       ;; The cases at one node: each one's row in the store, its class and its weight.
       "Columns" {"store" STORE  "tally" FLOATS
                  "rows" PLACES  "classes" PLACES  "weights" FLOATS
                  ;; For each sorted attribute in turn, the cases in order of value.
                  ;; An entry has a case's code in its high half, and its place above in its low half.
                  "orders" PAIRS}

       ;; The whole training set, and room to work in.
       "Store" {"whole" (types.NamedTuple [types.int64 types.int64 WHOLES (types.List FLOATS) WHOLES] Domain)
                ;; By attribute and row: a value's place among its attribute's levels; one past them if unknown.
                "codes" (types.Array types.uint32 2 "C")
                ;; The attributes' levels end to end, and where each attribute's start.
                "levels" FLOATS  "starts" WHOLES
                ;; An attribute's turn in `orders`, or -1 if it has few enough levels to count.
                "turns" WHOLES
                "counts" FLOATS  "values" FLOATS  "tallies" FLOATS  "known" FLOATS  "unknown" FLOATS
                "lookup" PLACES  "moves" PAIRS}})
