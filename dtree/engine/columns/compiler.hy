"Compiling the engine as it stands, so that no rule is written twice."

(import collections.abc [Callable]
        functools [cache wraps]
        hashlib [sha256]
        inspect
        pathlib [Path]
        types [ModuleType]
        typing [Any TypeVar]
        llvmlite [ir]
        numba
        numba [types]
        numba.core [cgutils event]
        numba.extending [intrinsic overload register-jitable]
        dtree.engine.records [Criterion Parts]
        dtree.support.messages [note])

(setv Function (TypeVar "Function" :bound "Callable[..., Any]")
      OPTIONS {"error_model" "numpy"}
      ;; The functions that compiled code can call.
      #^ "set[object]" known (set))


(defn #^ "dict[str, object]" options-for [#^ "Callable[..., Any]" function]
  "A search, a score, a work space and a map are dozens of words, too many to pass, so whatever takes one is inlined."
  (| OPTIONS {"forceinline" (any (gfor kind (.values function.__annotations__)
                                       (in (getattr kind "__name__" "") ["Search" "Scored" "Work" "Map"])))}))

(defn #^ Function helper [#^ Function function]
  "Let compiled code call `function`."
  (.add known function)
  ((register-jitable #** (options-for function)) function)
  function)

(defn #^ "Callable[[Function], Function]" instead-of [#^ object function]
  "Have compiled code call the decorated function where the engine calls `function`."
  (defn #^ Function register [#^ Function substitute]
    ((overload function :jit-options (options-for substitute)) ((wraps substitute) (fn [#* _types] substitute)))
    (.add known substitute)
    substitute)
  (.add known function)
  register)

(defn #^ None share [#^ ModuleType #* modules]
  "Let compiled code call each function of `modules` that has no substitute."
  (for [module modules  function (.values (vars module))]
    (when (and (inspect.isfunction function) (= function.__module__ module.__name__) (not-in function known))
      (helper function))))


(defn #^ Any emit-pointer [#^ Any _context #^ Any address #^ Any kind]
  "The numbers of one `kind` that start at `address`. Unlike an array, a pointer costs nothing to pass about."
  (setv result (types.CPointer kind.dtype))
  #((result address kind)
    (fn [context builder _signature arguments] (.inttoptr builder (get arguments 0) (.get-value-type context result)))))

(defn #^ Any emit-prefetch [#^ Any _context #^ Any numbers #^ Any _place]
  "Have the processor start to fetch one of `numbers`, which need not exist."
  (defn #^ Any build [#^ Any context #^ Any builder #^ Any _signature #^ Any arguments]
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

(setv #^ "Callable[[int, type], list[Any]]" pointer (intrinsic emit-pointer)
      #^ "Callable[[list[int], int], None]" prefetch (intrinsic emit-prefetch)
      #^ "Callable[[tuple[object, ...]], tuple[object, ...]]" with-pointers (intrinsic emit-with-pointers))


(defclass Kernel []
  "A function compiled for Python to call, and kept on disk wherever Numba can write."

  (defn #^ None __init__ [self #^ "Callable[..., Any]" function #^ object [variant ""]]
    ;; Numba's cache watches only the kernel's own file, so the name stands for all the others.
    (setv function.__qualname__ f"{function.__name__}-{(digest (.encode f"{(fingerprint)} {variant}"))}")
    (try
      (setv self.compiled (numba.njit function :nogil True :cache True #** OPTIONS))
      (except [RuntimeError]
        (setv self.compiled (numba.njit function :nogil True #** OPTIONS)))))

  (defn #^ Any __call__ [self #^ object #* arguments]
    (try
      (self.compiled #* arguments)
      (except [MemoryError]
        (raise))
      ;; Ctrl-C comes as this where it meets Numba handing a result back.
      (except [error SystemError]
        (raise (or error.__cause__ error) :from None))
      ;; Kernels raise nothing else, so the cache is damaged. This empties it.
      (except [Exception]
        (.recompile self.compiled)
        (self.compiled #* arguments)))))

(defn #^ str digest [#^ bytes content]
  (cut (.hexdigest (sha256 content)) 12))

(defn [cache] #^ str fingerprint []
  (let [engine (. (Path __file__) parent parent)]
    (digest (.join b"" (gfor file [#* (sorted (.rglob engine "*.hy")) (/ engine.parent "model" "node.hy")]
                             (.read-bytes file))))))

(defn [cache] #^ Kernel kernel [#^ "Callable[..., Any]" function #^ "Parts | Criterion" #* rules]
  "`function` compiled. It gets pointers for arrays, and first any `rules`: a criterion, or parts and a criterion."
  (setv #^ "list[Any]" functions (lfor rule rules  part rule  part)
        #^ "list[Any]" padded (+ (* [None] (+ (len Parts._fields) (len Criterion._fields))) functions)
        [unknowns nominal continuous score side-score bar refine threshold branches
         summarize measure localize add unpack impurity slope]
          (cut padded (len functions) None))
  ;; Numba takes a function as a constant, but not a record of them.
  (defn #^ Any plain [#^ Any #* arguments]
    (function #* (with-pointers arguments)))
  (defn #^ Any by-criterion [#^ Any #* arguments]
    (function (Criterion summarize measure localize add unpack impurity slope) #* (with-pointers arguments)))
  (defn #^ Any by-method [#^ Any #* arguments]
    (function (Parts unknowns nominal continuous score side-score bar refine threshold branches)
              (Criterion summarize measure localize add unpack impurity slope) #* (with-pointers arguments)))
  (for [each [function #* functions]  :if (not-in each known)]
    (helper each))
  (Kernel (get [plain by-criterion by-method] (len rules))
          (lfor each [function #* functions] #(each.__module__ each.__name__ each.__code__.co-code))))


(defclass Announcer [event.Listener]
  "Says, once, that the wait is for the compiler."
  (setv said False)

  (defn #^ None on-start [self #^ Any happening]
    (when (and (not self.said) (= (. happening data ["dispatcher"] py-func __module__) __name__))
      (setv self.said True)
      (note "Compiling for large tables. This takes some seconds, once for each method.")))

  (defn #^ None on-end [self #^ Any _happening]))

(event.register "numba:compile" (Announcer))
