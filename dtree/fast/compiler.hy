"Compiling the learner as it stands, so that no rule is written twice.

Numba takes the learner's plain functions as they are. A walk is a generator only
to spare Python's stack, so here its `yield`s are struck out and it simply recurs."

(import bisect [bisect-right]
        functools [cache wraps]
        hashlib [sha256]
        inspect
        pathlib [Path]
        sys
        types [FunctionType]
        typing [Any]
        hy
        numba
        numba.core [event]
        numba.extending [overload overload-method register-jitable]
        numpy :as np
        dtree.fast.records [Record new-node scratch]
        dtree.learner [auto c45 choices cuts domain handout limits pruning scores textbook]
        dtree.messages [note]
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
  (let [files [#* (gfor module SHARED-MODULES (Path (str module.__file__))) #* (.glob (. (Path __file__) parent) "*.hy")]]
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


;;; What the learner builds differently when it is compiled

(defn [(instead-of node.leaf)] #^ Any make-leaf [#^ Any tally]
  "Its test is all zeros and its `children` must not be touched: compiled code asks `is-leaf`."
  (setv made (new-node (len tally)))
  (copy-into made.tally tally)
  made)

(defn [helper] #^ None copy-into [#^ Any target #^ Any source]
  ;; Written in place, the loop would seem to Numba to fill an array that nothing reads, and be dropped.
  (for [place (range (len source))]
    (setv (get target place) (get source place))))

(defn [(instead-of node.Node)] #^ Any make-node [#^ Any tally #^ Any test #^ Any children]
  (setv #^ Any made (node.leaf tally)
        made.test test  made.children children)
  made)

(setv XLOGX (np.array (lfor whole (range 1024) (scores.xlogx whole 0)))
      by-formula (helper (FunctionType scores.xlogx.__code__ (vars scores) "by_formula")))

(defn [(instead-of scores.xlogx)] #^ float look-up-xlogx [#^ float x #^ float tiny]
  "Weights are mostly small whole numbers, for which it is worked out beforehand."
  (let [place (& (np.int64 x) 1023)]
    (if (= place x) (float (get XLOGX place)) (float (by-formula x tiny)))))

(defn [(instead-of scores.zeros "always")] #^ Any make-zeros [#^ int size]
  (setv made (scratch size))
  (for [place (range size)]
    (setv (get made place) 0.0))
  made)

(defn [(instead-of scores.ranking)] #^ Any rank-keys [#^ Any keys]
  ;; Shell's sort, which Numba compiles ten times sooner than its own.
  (setv order (np.arange (len keys))
        gap (len keys))
  (while (> gap 1)
    (setv gap (max 1 (// (* gap 2) 5)))
    (for [start (range gap (len keys))]
      (setv moving (get order start)  place start)
      (while (and (>= place gap)
                  (> #((get keys (get order (- place gap))) (get order (- place gap))) #((get keys moving) moving)))
        (setv (get order place) (get order (- place gap)))
        (-= place gap))
      (setv (get order place) moving)))
  order)

(defn [(instead-of bisect-right)] #^ int count-up-to [#^ Any ascending #^ float bound]
  (setv low 0  high (len ascending))
  (while (< low high)
    (setv middle (>> (+ low high) 1))
    (if (<= (get ascending middle) bound) (setv low (+ middle 1)) (setv high middle)))
  low)

(for [module SHARED-MODULES  function (.values (vars module))]
  (when (and (inspect.isfunction function) (= function.__module__ module.__name__) (not-in function replaced))
    (helper function)))
