"The list procedures that the homework needs. Each refuses a symbol where it needs a list."

(import builtins
        collections.abc [Callable Iterable]
        functools [cmp-to-key reduce]
        itertools [product]
        math
        numbers [Number]
        typing [Any TypeAlias]
        hy.pyops
        dtree.data.quoted [plain]
        dtree.data.tdata [brief]
        dtree.support.messages [DtreeError])

(setv #^ TypeAlias Item Any
      #^ TypeAlias Items "list[Item]"
      #^ TypeAlias Procedure "Callable[..., Item]")


(defn #^ bool is-atom [#^ object item]
  (or (isinstance item str) (not (isinstance item Iterable))))

(defn #^ Items items-for [#^ str name #^ Item items]
  "`items` as the list that the procedure `name` needs."
  (when (is-atom items)
    (raise (DtreeError f"{name} needs a list, but got {(brief (plain items))}")))
  (if (isinstance items list) items (list items)))

(defn #^ Items hy-list [#^ Item #* items]
  "A list of `items`. As in Hy, one collection alone is copied."
  (list (if (and (= (len items) 1) (not (is-atom (get items 0)))) (get items 0) items)))

(defn #^ Items scheme-list [#^ Item #* items]
  "A list of `items`. As in Scheme, one list alone goes inside another."
  (match items
    [(list) :as only] [only]
    _ (hy-list #* items)))


(defn #^ Items cons [#^ Item item #^ Item items]
  "`items` with `item` in front."
  (when (is-atom items)
    (raise (DtreeError (+ f"cons needs a list second, but got {(brief (plain items))}; "
                          "there are no dotted pairs here, so write (list a b) and take b with cadr"))))
  [item #* items])

(defn #^ Procedure accessor [#^ str name #^ str path]
  "A procedure that takes the car for each a in `path` and the cdr for each d, from the right."
  (defn #^ Item access [#^ Item items]
    (setv part items)
    (for [step (reversed path)]
      (when (or (is-atom part) (not part))
        (raise (DtreeError f"cannot take the {name} of {(brief (plain items))}")))
      (setv part (if (= step "a") (get part 0) (list (cut part 1 None)))))
    part)
  (setv access.__name__ name  access.__qualname__ name)
  access)

(defn #^ Items append [#^ Item #* lists]
  (lfor items lists  item (items-for "append" items)  item))

(defn #^ Items map [#^ Procedure procedure #^ Item #* lists]
  (list (builtins.map (if (is procedure list) hy-list procedure) #* (gfor items lists (items-for "map" items)))))

(defn #^ Items filter [#^ Procedure keep #^ Item items]
  (list (builtins.filter keep (items-for "filter" items))))

(defn #^ Item apply [#^ Procedure procedure #^ Item #* arguments]
  "Call `procedure` on the items of the last argument, after any others."
  (let [spread [#* (cut arguments -1) #* (items-for "apply" (get arguments -1))]]
    (cond (in procedure [min max]) (procedure spread)
          (is procedure list) spread
          True (procedure #* spread))))

(defn #^ bool equal? [#^ object one #^ object other]
  (or (= one other) (= (plain one) (plain other))))

(defn #^ Item assoc [#^ object key #^ Item entries]
  "The first of `entries` that starts with `key`, or False."
  (next (gfor entry (items-for "assoc" entries)
              :if (= (cut (list (items-for "each entry of assoc" entry)) 1) [key])
              entry)
        False))

(defn #^ Item member [#^ object item #^ Item items]
  "The rest of `items` from `item` on, or False."
  (let [all-items (items-for "member" items)]
    (and (in item all-items) (cut all-items (.index all-items item) None))))


(setv PATHS (dfor size [1 2 3 4]  steps (product "ad" :repeat size)  :setv path (.join "" steps)  f"c{path}r" path)
      #^ "dict[str, object]" PROCEDURES
      {#** (dfor [name path] (.items (| PATHS {"first" "a"  "second" "ad"  "third" "add"}))  name (accessor name path))
       #** (dfor name (.split "+ - * / < <= = != >= > not")  name (getattr hy.pyops (hy.mangle name)))
       "cons" cons  "append" append  "map" map  "filter" filter  "apply" apply
       "assoc" assoc  "assq" assoc  "assv" assoc  "member" member  "memq" member
       "equal?" equal?  "eq?" equal?  "eqv?" equal?
       "length" (fn [items] (len (items-for "length" items)))
       "reverse" (fn [items] (cut (items-for "reverse" items) None None -1))
       "list-ref" (fn [items place] (get (items-for "list-ref" items) place))
       "last" (fn [items] ((accessor "last" "a") (cut (items-for "last" items) -1 None)))
       "append-map" (fn [procedure #* lists] (append #* (map procedure #* lists)))
       "reduce" (fn [combine default items]
                  (reduce (fn [so-far item] (combine item so-far)) (or (items-for "reduce" items) [default])))
       "delete-duplicates" (fn [items] (reduce (fn [kept item] (if (in item kept) kept [#* kept item]))
                                               (items-for "delete-duplicates" items) []))
       "delete" (fn [item items] (lfor other (items-for "delete" items) :if (!= other item) other))
       "remove" (fn [drop items] (lfor item (items-for "remove" items) :if (not (drop item)) item))
       "fold-left" (fn [combine start items] (reduce combine (items-for "fold-left" items) start))
       "fold-right" (fn [combine start items]
                      (reduce (fn [rest item] (combine item rest)) (reversed (items-for "fold-right" items)) start))
       "for-each" (fn [procedure #* lists] (map procedure #* lists) None)
       "sort" (fn [items before] (sorted (items-for "sort" items) :key (cmp-to-key (fn [a b] (if (before a b) -1 0)))))
       "null?" (fn [item] (and (isinstance item #(list tuple)) (not item)))
       "pair?" (fn [item] (and (isinstance item #(list tuple)) (bool item)))
       "list?" (fn [item] (isinstance item #(list tuple)))
       "symbol?" (fn [item] (isinstance item str))
       "number?" (fn [item] (and (isinstance item Number) (not (isinstance item bool))))
       "zero?" (fn [number] (= number 0))
       "log" math.log  "sqrt" math.sqrt  "expt" pow  "exact->inexact" float
       ;; `map` and `filter` give lists here, and Hy programs take the `next` of them.
       "next" (fn [items #* default] (next (iter items) #* default))})
