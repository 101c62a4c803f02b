"Compiling the engine as it stands, so that no rule is written twice."

(eval-when-compile
  (require dtree.engine.macros [repack-record unpack-record]))
(import collections.abc [Callable Iterable]
        enum [EnumType]
        functools [cache wraps]
        hashlib [sha256]
        inspect
        os
        pathlib [Path]
        sys
        typing [Any TypeVar]
        llvmlite [ir]
        numba
        numba [types]
        numba.core [cgutils event]
        numba.extending [intrinsic overload register-jitable]
        numpy :as np
        dtree.engine.records [Criterion Parts]
        dtree.support.messages [note])

(setv Function (TypeVar "Function" :bound "Callable[..., Any]")
      JIT-OPTIONS {"error_model" "numpy"}
      ;; With NUMBA_BOUNDSCHECK=1, arrays stand in for pointers, so that Numba can catch an overrun.
      CHECKS-BOUNDS (bool numba.config.BOUNDSCHECK)
      ;; What compiled code runs where the engine calls a function: the function itself, or its substitute.
      #^ "dict[object, Callable[..., Any]]" known {})


(defn #^ "dict[str, object]" options-for [#^ "Callable[..., Any]" function]
  "Some records are dozens of words, too many to pass, so whatever takes one is inlined.
  With arrays in them, that would take many minutes to compile."
  (| JIT-OPTIONS {"forceinline" (any (gfor kind (.values function.__annotations__)  :if (not CHECKS-BOUNDS)
                                       (in (getattr kind "__name__" "") ["Search" "Scored" "Work" "Chart"])))}))

(defn #^ "Callable[[Function], Function]" instead-of [#^ object function]
  "Have compiled code call the decorated function where the engine calls `function`."
  (defn #^ Function register [#^ Function substitute]
    ((overload function :jit-options (options-for substitute)) ((wraps substitute) (fn [#* _types] substitute)))
    (setv (get known function) substitute)
    substitute)
  register)

(defn #^ "list[object]" take-in [#^ "Iterable[Callable[..., Any]]" functions]
  "Let compiled code call `functions`, and all that they call. Give all that their compiled form depends on."
  (setv found (list (dict.fromkeys functions))
        #^ "list[object]" facts [])
  (for [function found]
    (when (not-in function known)
      (setv (get known function) ((register-jitable #** (options-for function)) function)))
    (setv source (get known function)
          code source.__code__)
    (.append facts [code.co-code code.co-names (lfor each code.co-consts :if (!= each source.__doc__) each)])
    (for [name code.co-names  :setv value (.get source.__globals__ name)]
      (cond (inspect.isfunction value) (when (not-in value found) (.append found value))
            (isinstance value #(int float tuple)) (.append facts value)
            (isinstance value EnumType) (.append facts (list value))
            (isinstance value np.ndarray) (.append facts (.tobytes value))
            True (.append facts (getattr value "_fields" None)))))
  facts)


(defn #^ Any emit-pointer [#^ Any _context #^ Any address #^ Any kind]
  (setv result (types.CPointer kind.dtype))
  #((result address kind)
    (fn [context builder _signature arguments] (.inttoptr builder (get arguments 0) (.get-value-type context result)))))

(defn #^ Any emit-prefetch [#^ Any _context #^ Any numbers #^ Any _place]
  "Have the processor start to fetch one of `numbers`, which need not exist."
  (defn #^ Any build [#^ Any context #^ Any builder #^ Any _signature #^ Any arguments]
    (when CHECKS-BOUNDS
      (return (.get-dummy-value context)))
    (setv [byte whole] #((.as-pointer (ir.IntType 8)) (ir.IntType 32))
          call (.declare-intrinsic builder.module "llvm.prefetch" [byte]
                                   (ir.FunctionType (ir.VoidType) [byte whole whole whole])))
    (.call builder call
           [(.bitcast builder (.gep builder (get arguments 0) [(get arguments 1)]) byte) #* (map whole [0 3 1])])
    (.get-dummy-value context))
  #((types.none numbers types.int64) build))

(defn #^ Any pointed [#^ Any kind]
  "A type, with pointers for its arrays. An array of uint64 is a block of cases, which must keep its memory alive."
  (cond
    CHECKS-BOUNDS kind
    (and (isinstance kind types.Array) (!= kind.dtype types.uint64)) (types.CPointer kind.dtype)
    (isinstance kind types.NamedTuple) (types.NamedTuple (list (map pointed kind)) kind.instance-class)
    (isinstance kind types.Tuple) (types.Tuple (list (map pointed kind)))
    True kind))

(defn #^ Any emit-with-pointers [#^ Any _context #^ Any arguments]
  "A kernel's `arguments`, with pointers for the arrays in them. Python holds those until the kernel returns."
  (defn #^ Any convert [#^ Any context #^ Any builder #^ Any kind #^ Any value]
    (cond
      (= (pointed kind) kind) (do (.incref context.nrt builder kind value) value)
      (isinstance kind types.Array) (. ((cgutils.create-struct-proxy kind) context builder :value value) data)
      True (.make-tuple context builder (pointed kind)
                        (lfor [place item] (enumerate kind)
                              (convert context builder item (.extract-value builder value place))))))
  #(((pointed arguments) arguments)
    (fn [context builder _signature values] (convert context builder arguments (get values 0)))))

(setv #^ "Callable[[int, type], list[Any]]" bare-pointer (intrinsic emit-pointer)
      #^ "Callable[[list[int], int], None]" prefetch (intrinsic emit-prefetch)
      #^ "Callable[[tuple[object, ...]], tuple[object, ...]]" with-pointers (intrinsic emit-with-pointers))

(defn #^ "list[Any]" pointer [#^ int address #^ type kind #^ int _size]
  "So many numbers of one `kind`, from `address` on. Unlike an array, a pointer costs nothing to pass about."
  (bare-pointer address kind))

(when CHECKS-BOUNDS
  (defn [(instead-of pointer)] #^ Any array-at [#^ int address #^ type kind #^ int size]
    (numba.carray (bare-pointer address kind) size)))


(defclass Kernel []
  "A function compiled for Python to call, and kept on disk wherever Numba can write."

  (defn #^ None __init__ [self #^ "Callable[..., Any]" function #^ object facts]
    ;; Numba's cache watches only this file, so the name stands for the `facts` of all the others.
    (setv version [numba.__version__ sys.version CHECKS-BOUNDS (int numba.config.OPT) (os.path.getmtime __file__)]
          self.name (cut (.hexdigest (sha256 (.encode (repr [facts version])))) 16)
          function.__qualname__ self.name)
    (try
      (setv self.compiled (numba.njit function :nogil True :cache True #** JIT-OPTIONS))
      (except [RuntimeError]
        (setv self.compiled (numba.njit function :nogil True #** JIT-OPTIONS)))))

  (defn [property] #^ bool is-cached [self]
    (let [folder self.compiled.stats.cache-path]
      (bool (or self.compiled.signatures (and folder (list (.glob (Path folder) f"*{self.name}*")))))))

  (defn #^ Any __call__ [self #^ object #* arguments]
    (try
      (self.compiled #* arguments)
      (except [[MemoryError IndexError]]
        (raise))
      ;; Ctrl-C comes as this where it meets Numba handing a result back.
      (except [error SystemError]
        (raise (or error.__cause__ error) :from None))
      ;; Kernels raise nothing else, so the cache is damaged. This empties it.
      (except [Exception]
        (.recompile self.compiled)
        (self.compiled #* arguments)))))

(defn [cache] #^ Kernel kernel [#^ "Callable[..., Any]" function #^ "Parts | Criterion" #* rules]
  "`function` compiled. It gets pointers for arrays, and first any `rules`: a criterion, or parts and a criterion."
  ;; Numba takes a function as a constant, but not a record of them.
  (setv #^ "dict[type, Any]" given (dfor rule rules  (type rule) rule))
  (unpack-record Parts (.get given Parts (* [None] (len Parts._fields))))
  (unpack-record Criterion (.get given Criterion (* [None] (len Criterion._fields))))
  (defn #^ Any plain [#^ Any #* arguments]
    (function #* (with-pointers arguments)))
  (defn #^ Any by-criterion [#^ Any #* arguments]
    (function (repack-record Criterion) #* (with-pointers arguments)))
  (defn #^ Any by-method [#^ Any #* arguments]
    (function (repack-record Parts) (repack-record Criterion) #* (with-pointers arguments)))
  (setv #^ "list[Any]" parts (lfor rule rules  part rule  part))
  (Kernel (get [plain by-criterion by-method] (len rules))
          [(take-in [function #* parts]) (lfor part parts part.__name__)]))


(defclass Announcer [event.Listener]
  "Says, once, that the wait is for the compiler."
  (setv said False)

  (defn #^ None on-start [self #^ Any happening]
    (when (and (not self.said) (= (. happening data ["dispatcher"] py-func __module__) __name__))
      (setv self.said True)
      (note "Compiling for large tables. This takes some seconds, once for each method.")))

  (defn #^ None on-end [self #^ Any _happening]))

(event.register "numba:compile" (Announcer))
