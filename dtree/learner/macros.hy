"The learner's one macro.

A plain `require` costs milliseconds at each start, so modules require it only when
they are compiled, unless `dtree.fast.compiler` must expand it again in a walk."

(defmacro sum-for [target items term]
  "The sum of `term` for each `target` in `items`.
  It is `(sum (gfor target items term))` as a loop, which Numba can compile."
  (let [total (hy.gensym "total")]
    `(do (setv (annotate ~total float) 0)
         (for [~target ~items] (+= ~total ~term))
         ~total)))
