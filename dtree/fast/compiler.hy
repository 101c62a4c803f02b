"Compiling the learner as it stands, so that no rule is written twice.

Numba takes the learner's plain functions as they are. A walk is a generator only
to spare Python's stack, so here its `yield`s are struck out and it simply recurs."

(import functools [cache wraps]
        hashlib [sha256]
        inspect
        pathlib [Path]
        sys
        typing [Any]
        hy
        numba
        numba.core [event]
        numba.extending [overload overload-method register-jitable]
        dtree.fast.records [Record]
        dtree.learner [auto c45 choices cuts domain handout limits pruning scores textbook]
        dtree.support.messages [note]
        dtree.model [node])

(setv SHARED-MODULES [auto c45 choices cuts domain handout limits node pruning scores textbook]
      OPTIONS {"error_model" "numpy"  "no_cfunc_wrapper" True}
      #^ (get set Any) replaced (set))


(defn #^ Any helper [#^ Any function]
  "Let compiled code call `function`."
  ((register-jitable :forceinline True #** OPTIONS) function))

(defn #^ Any instead-of [#^ Any function #^ str [inline "never"]]
  "Have compiled code call the decorated function where the learner calls `function`."
  (.add replaced function)
  (fn [substitute] ((overload function :jit-options OPTIONS :inline inline) (whatever-types substitute))))

(defn #^ None share-learner []
  "Let compiled code call each of the learner's functions that has no substitute."
  (for [module SHARED-MODULES  function (.values (vars module))]
    (when (and (inspect.isfunction function) (= function.__module__ module.__name__) (not-in function replaced))
      (helper function))))

(defn #^ Any method-of [#^ Any function]
  "Make `function` a method of compiled code's records."
  ((overload-method Record function.__name__ :jit-options OPTIONS) (whatever-types function)))

(defn #^ Any whatever-types [#^ Any function]
  "What Numba's `overload` takes: a function from types to an implementation."
  ((wraps function) (fn [#* _] function)))

(defn #^ Any kernel [#^ Any function #^ str [variant ""]]
  "`function` compiled, for Python to call. The result is kept on disk wherever Numba can write."
  ;; Numba's cache watches only the kernel's own file, so the name stands for all the others.
  (setv function.__qualname__ f"{function.__name__}-{variant}-{(fingerprint)}")
  (try
    (numba.njit function :nogil True :cache True #** OPTIONS)
    (except [RuntimeError]
      (numba.njit function :nogil True #** OPTIONS))))

(defn [cache] #^ str fingerprint []
  (let [files [#* (gfor module SHARED-MODULES (Path (str module.__file__)))
               #* (.glob (. (Path __file__) parent) "*.hy")]]
    (cut (.hexdigest (sha256 (.join b"" (gfor file (sorted files) (.read-bytes file))))) 12)))


(defclass Recursion []
  "Stands for a walk as plain recursion. It is only made if Numba has to compile."

  (defn #^ None __init__ [self #^ Any step]
    (setv self.step step))

  (defn [property] #^ Any _numba-type_ [self]
    (numba.typeof (recursive self.step))))

(setv #^ Any recursion Recursion)

(defn [cache] #^ Any recursive [#^ Any step]
  (setv module (get sys.modules step.__module__)
        source (.read-text (Path (str module.__file__)) :encoding "utf-8")
        scope (dfor [name value] (.items (vars module))
                    name (if (inspect.isgeneratorfunction value) (Recursion value) value)))
  (for [form (hy.read-many source)]
    (when (and (= (cut form 1) '(defn)) (= (hy.mangle (get form 1 1)) step.__name__))
      (hy.eval (without-yields form) scope :module module)))
  (setv compiled (numba.njit (get scope step.__name__) :no-cpython-wrapper True #** OPTIONS)
        (get scope step.__name__) compiled)
  compiled)

(defn #^ Any without-yields [#^ Any form]
  (cond
    (not (isinstance form #(hy.models.Expression hy.models.List hy.models.Tuple))) form
    (= (cut form 1) '(yield)) (without-yields (get form -1))
    True ((type form) (map without-yields form))))


(defclass Announcer [event.Listener]
  "Says, once, that the wait is for the compiler."
  (setv said False)

  (defn #^ None on-start [self #^ Any happening]
    (when (and (not self.said) (in (fingerprint) (. happening data ["dispatcher"] py-func __qualname__)))
      (setv self.said True)
      (note "Compiling for large tables. This takes some seconds, once for each method.")))

  (defn #^ None on-end [self #^ Any _happening]))

(event.register "numba:compile" (Announcer))
