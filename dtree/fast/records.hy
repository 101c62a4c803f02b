"Numba's types for the records that compiled code passes about."

(import typing [Any]
        numba [types]
        numba.core [cgutils]
        numba.core.datamodel.models [ArrayModel StructRefModel]
        numba.experimental [structref]
        numba.experimental.jitclass.base [imp-dtor]
        numba.extending [intrinsic register-model]
        dtree.learner.domain [Domain]
        dtree.model.node [Test])


(defclass View [types.Array]
  "An array that does not keep its memory alive, and so costs nothing to pass about.
  Counting references to arrays would take a third of the learner's time."

  (defn #^ None __init__ [self #^ Any dtype #^ int [ndim 1] #^ str [layout "C"]]
    (.__init__ (super) dtype ndim layout :name f"view({dtype}, {ndim}d, {layout})"))

  (defn #^ "View" copy [self #^ Any [dtype None] #^ Any [ndim None] #^ Any [layout None] #^ Any #** _flags]
    (View (or dtype self.dtype) (if (is ndim None) self.ndim ndim) (or layout self.layout))))

(defclass Uncounted []
  "Makes a data model hide its reference from Numba's counting."
  (defn #^ (get list Any) traverse [self #^ Any _builder] [])
  (defn #^ bool contains-nrt-meminfo [self] False))

(defclass [(register-model View)] ViewModel [Uncounted ArrayModel])

(defn [intrinsic] #^ Any view [#^ Any _context #^ Any array]
  "A view of `array`, good only while something else holds the array."
  #(((View array.dtype array.ndim array.layout) array)
    (fn [_context _builder _signature arguments] (get arguments 0))))

(defn [intrinsic] #^ Any scratch [#^ Any _context #^ Any _size]
  "Room for so many floats on the stack, good until the calling function returns."
  #((FLOATS types.int64)
    (fn [context builder _signature arguments]
      (floats-at context builder (.alloca builder (context.get-value-type types.float64) (get arguments 0)) arguments))))

(defn [intrinsic] #^ Any grid [#^ Any _context #^ Any _floats #^ Any _rows #^ Any _columns]
  "The start of `floats` as so many rows and columns. It is `reshape` without the checks."
  #(((View types.float64 2) FLOATS types.int64 types.int64)
    (fn [context builder _signature arguments]
      (floats-at context builder (. ((context.make-array FLOATS) context builder (get arguments 0)) data)
                 (cut arguments 1 None)))))

(defn [intrinsic] #^ Any new-node [#^ Any _context #^ Any _size]
  "A node of all zeros, with room for a tally of this size in the same piece of memory."
  (defn #^ Any build [#^ Any context #^ Any builder #^ Any _signature #^ Any arguments]
    (setv payload (context.get-value-type (.get-data-type NODE))
          [head step] (gfor size [(context.get-abi-sizeof payload) 8] (context.get-constant types.intp size))
          node (context.make-helper builder NODE)
          node.meminfo (context.nrt.meminfo-alloc-dtor builder (.add builder head (.mul builder (get arguments 0) step))
                                                       (imp-dtor context builder.module NODE))
          start (.bitcast builder (context.nrt.meminfo-data builder node.meminfo) (.as-pointer payload))
          tail (.bitcast builder (cgutils.gep builder start 1) (.as-pointer (context.get-value-type types.float64))))
    (.store builder (payload None) start)
    (setv fields (context.make-helper builder (.get-data-type NODE) :ref start)
          fields.tally (floats-at context builder tail arguments))
    (._getvalue node))
  #((NODE types.int64) build))

(defn #^ Any floats-at [#^ Any context #^ Any builder #^ Any data #^ Any shape]
  (setv array ((context.make-array (View types.float64 (len shape))) context builder)
        step (context.get-constant types.intp 8))
  (context.populate-array array :data data :shape shape :itemsize step :meminfo None
                          :strides [#* (gfor size (cut shape 1 None) (.mul builder size step)) step])
  (._getvalue array))


(defclass [structref.register] Record [types.StructRef]
  "A record held by reference. It goes by its name alone, so that a node may hold nodes."

  (defn #^ None __init__ [self #^ str name]
    (.__init__ types.Type self name)
    (setv self._typename name))

  (defn [property] #^ Any _fields [self]
    (tuple (.items (get FIELDS self.name)))))

(defclass Store [Record]
  "The one record that Python keeps alive, so that its references need no counting either.")

(defclass [(register-model Store)] StoreModel [Uncounted StructRefModel])

(structref.define-boxing Record structref.StructRefProxy)

(setv [NODE COLUMNS STORE] [(Record "Node") (Record "Columns") (Store "Store")]
      [FLOATS WHOLES PAIRS] (map View [types.float64 types.int64 types.uint64])
      [OWN-FLOATS OWN-PAIRS] (gfor kind [types.float64 types.uint64] (types.Array kind 1 "C"))
      NUMBERS (types.List types.int64)
      #^ (get dict #(str (get dict #(str Any)))) FIELDS
      {"Node" {"tally" FLOATS
               "test" (types.NamedTuple [types.int64 types.int64 types.float64 NUMBERS NUMBERS types.int64 (types.Tuple [])] Test)
               "children" (types.List NODE)}

       ;; The cases at one node. A pair is two 32-bit numbers in one word.
       "Columns" {"store" STORE  "tally" FLOATS  "weights" FLOATS  "sharings" types.int64
                  ;; For each case, its class and its row in the store.
                  "members" PAIRS
                  ;; What those three are views of.
                  "memory" OWN-FLOATS
                  ;; For each sorted attribute in turn, the cases in order of value: a code and a place in `members`.
                  "orders" PAIRS  "order_memory" OWN-PAIRS}

       ;; The whole training set, and room to work in. Python holds the arrays.
       "Store" {"whole" (types.NamedTuple [types.int64 types.int64 WHOLES STORE WHOLES] Domain)
                ;; By attribute and row: a value's place among its attribute's levels; one past them if unknown.
                "codes" (View types.uint32 2)
                ;; The same in less room, right for attributes with few levels.
                "bytes" (View types.uint8 2)
                ;; By attribute: its distinct values, ascending, and how many there are.
                "levels" (View types.float64 2)  "lengths" WHOLES
                ;; An attribute's turn in `orders`, or -1 if it has few enough levels to count.
                "turns" WHOLES
                ;; For making a table: tallies by level and by value met, and each class's place in them.
                "seen" (View types.uint8)
                "counts" FLOATS  "tallies" FLOATS  "values" FLOATS  "known" FLOATS  "unknown" FLOATS  "slots" PAIRS
                ;; For routing: by level, by case, and by branch.
                "lookup" WHOLES  "moves" PAIRS  "ledger" (View types.int64 2)  "shares" FLOATS}})
