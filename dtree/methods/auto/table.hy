"What `auto` makes of a table before it grows a tree, so that no row, weight or value has more say than it should."

(import bisect [bisect-left]
        collections.abc [Sequence]
        dataclasses [replace]
        heapq [nlargest]
        itertools [compress pairwise]
        math [inf log]
        operator [lt mul ne pos truediv]
        statistics [fmean median]
        dtree.data.arithmetic [each filled largest-size or-ones rows-where total totals-by-code]
        dtree.data.dataset [Attribute Column Dataset as-list spread]
        dtree.data.folds [example-count is-known]
        dtree.data.ids [COMMON id-columns with-ids]
        dtree.engine.fit [fit]
        dtree.engine.method [Before Method]
        dtree.engine.nodes [loss-of]
        dtree.engine.representations [predictions]
        dtree.methods.auto.evidence [ByEvidence]
        dtree.model.model [Model]
        dtree.model.node [Node Test is-cut nodes tie-order]
        dtree.model.words [exactly]
        dtree.support.messages [flag listed])

(setv ;; No class's weights may be so uneven that it is worth less than this share of its examples,
      ;; while one of them has more than this share of its weight.
      LEAST-EFFECTIVE 0.2
      HEAVIEST 0.02
      ;; At most so many targets are wild, and at most this share. The tail of the rest is judged by so many more,
      ;; or by this share of a small table.
      MOST-WILD 10
      WILD-SHARE 0.05
      TAIL 20
      TAIL-SHARE 0.2
      ;; They lie so many times as far out as the next, by a step so many times what that tail leads one to expect.
      WILD-STEP 5.0
      WILD-SURPRISE 10.0
      MOST-OF-THE-WAY 0.6
      ;; Under so many examples, a leaf needs only this weight, if that halves the error, to under this share.
      MANY-EXAMPLES 1000
      LITTLE-NOISE 0.06
      FINE-LEAF 2.0
      ;; A column's values that are met once are pooled, if it has so many.
      FEWEST-POOLED 10
      POOL "(rare)")


(defclass Tidy [Before]
  "Ids are never tested, and what nobody put in order stands in order of name, not of its first row."

  (defn #^ "tuple[Dataset, Method]" arrange [self #^ Dataset data #^ Method method #^ bool _quiet]
    (setv data (in-sorted-order (if (is data.ids None) (with-ids data) data)))
    #(data (._replace method :hidden (tuple (id-columns data)))))

  (defn #^ "list[str]" notes [self #^ Dataset data #^ Method method]
    (let [ids (lfor attribute method.hidden (get data.names attribute))]
      (lfor first (cut ids 1)
            (+ f"Method {method.name} leaves out what looks like an id: {(listed ids)}. "
               f"To take {(if (cut ids 1 None) "one" "it")} in, read the table with {(flag "keep" first)}.")))))

(defn #^ Dataset in-sorted-order [#^ Dataset data]
  "`data` with the classes and values whose order nobody declared in order of name, not of their first rows."
  (defn #^ "tuple[Attribute, Column]" arranged [#^ Attribute attribute #^ Column column]
    (setv order (if (in attribute.name data.declared) [] (tie-order attribute.known "least")))
    (if (= order (list (range (len order))))
      #(attribute column)
      #((._replace attribute :values (tuple (gfor place order (get attribute.known place))))
        (spread (lfor [_ rank] (sorted (zip order (range (len order)) :strict True)) rank) column))))
  (setv [[target classes] #* pairs] (map arranged [data.target #* data.attributes] [data.classes #* data.columns]))
  (replace data :target target :classes classes
           :attributes (lfor [attribute _] pairs attribute) :columns (lfor [_ column] pairs column)
           :declared (frozenset [target.name #* data.names])))


;;; Weights

(defclass Importance [Before]
  "Rows with no target or weight are left out. Weights that are not counts are trimmed where a few would outweigh
  the rest, and scaled to add up to Kish's effective number of examples."
  (setv costs-rule "That changes only which class a leaf takes: the one of most weight times cost.")

  (defn #^ "tuple[Dataset, Method]" prepare [self #^ Dataset data #^ Method method]
    (setv data (rows-that-count data))
    (when (are-counts data)
      (return #(data method)))
    (setv weights (trimmed data)
          scale (/ (effective weights (or-ones data.counts weights)) (total pos weights)))
    #((replace data :weights (each (fn [weight] (* weight scale)) weights)) method))

  (defn #^ "list[str]" notes [self #^ Dataset data #^ Method _method]
    (setv rows (if (are-counts data) [] (rows-where counts-for-something data.classes data.weights))
          kept (.take data rows)
          heavy (if (len rows) (rows-where lt (trimmed kept) kept.weights) []))
    (if (len heavy)
      [(+ f"The weight of {(row-names data (lfor place heavy (get rows place)))} would outweigh the other rows, "
          "so it is trimmed. If the weights count examples, " f"read the column with {(flag "count" "COLUMN")}.")]
      [])))

(defn #^ Column counts-for-something [#^ Column target #^ Column weight]
  (& (= target target) (> weight 0)))

(defn #^ Dataset rows-that-count [#^ Dataset data]
  (let [rows (if (is data.weights None)
               (rows-where is-known data.classes)
               (rows-where counts-for-something data.classes data.weights))]
    (if (in (len rows) [0 (len data)]) data (.take data rows))))

(defn #^ bool are-counts [#^ Dataset data]
  (or (is data.weights None) (is data.weights data.counts) (not (total ne data.weights (or-ones data.counts data.weights)))
      (not (total pos data.weights))))

(defn #^ float effective [#^ Column weights #^ Column counts]
  "Kish's number: how many examples of equal weight would tell as much."
  (let [whole (total pos weights)]
    (/ (total (fn [weight count] (/ (** (/ weight whole) 2) count)) weights counts))))

(defn #^ Column trimmed [#^ Dataset data]
  "The weights, with the limit on an example's halved, class by class, until they are even enough."
  (setv weights data.weights
        counts (or-ones data.counts weights)
        size (max 1 (len data.target.known))
        classes (if data.target.continuous (filled weights 0) data.classes)
        examples (totals-by-code counts classes size)
        top (largest-size (each truediv weights counts))
        limits (* [top] size))
  (while True
    (setv scaled (each (fn [weight] (/ weight top)) weights)
          squared (each (fn [weight count] (/ (* weight weight) count)) scaled counts)
          uneven (lfor [whole squares count limit] (zip (totals-by-code scaled classes size) (totals-by-code squared classes size)
                                                        examples limits :strict True)
                       (and (< (* whole whole) (* LEAST-EFFECTIVE count squares)) (> (/ limit top) (* HEAVIEST whole)))))
    (when (not (any uneven))
      (return weights))
    (setv limits (lfor [limit halve] (zip limits uneven :strict True) (if halve (/ limit 2) limit))
          weights (each (fn [weight count limit] (+ (* weight (<= weight (* count limit))) (* count limit (> weight (* count limit)))))
                        data.weights counts (spread limits classes)))))

(defn #^ str row-names [#^ Dataset data #^ "Sequence[int]" rows]
  (+ (if (> (len rows) 1) "rows " "row ") (listed (gfor row rows (if data.labels (get data.labels row) f"{(+ row 1) :,}")))))


;;; Numbers

(defn #^ Model trial-tree [#^ Dataset data #^ Method method]
  (. (fit data (._replace method :after #((ByEvidence)))) model))

(defclass FineLeaves [Before]
  "Leaves of several examples average noise away. A small table that has hardly any is better served by finer ones."

  (defn #^ "tuple[Dataset, Method]" arrange [self #^ Dataset data #^ Method method #^ bool _quiet]
    (when (or (not (< 0 (example-count data) MANY-EXAMPLES)) (<= method.limits.min-leaf FINE-LEAF))
      (return #(data method)))
    (setv fine (.with-limits method :min-leaf FINE-LEAF)
          left (error-left data fine))
    #(data (if (and (< left LITTLE-NOISE) (< (* 2 left) (error-left data method))) fine method))))

(defn #^ float error-left [#^ Dataset data #^ Method method]
  "The share of the squared error that a trial tree leaves."
  (let [root (. (trial-tree data method) root)]
    (/ (sum (gfor node (nodes root) :if (not node.children) (loss-of node))) (or (loss-of root) 1))))

(defclass WildTargets [Before]
  "A few targets that lie far beyond the rest, and that no test sets apart, are taken for slips and left out.
  Once arranged, it leaves out those further than `reach` from the `middle`."

  (defn #^ None __init__ [self #^ float [middle 0.0] #^ float [reach inf]]
    (setv self.middle middle  self.reach reach))

  (defn #^ Column wild-rows [self #^ Dataset data]
    (if (< self.reach inf) (rows-where (fn [target] (> (abs (- target self.middle)) self.reach)) data.classes) []))

  (defn #^ "tuple[Dataset, Method]" arrange [self #^ Dataset data #^ Method method #^ bool _quiet]
    (setv found (WildTargets #* (far-out (rows-that-count data)))
          rows (as-list (.wild-rows found data)))
    (when (not rows)
      (return #(data method)))
    (setv suspects (.take data rows)
          lenient (.with-limits method :min-leaf (max FINE-LEAF (min method.limits.min-leaf (example-count suspects))))
          guesses (predictions (trial-tree data lenient) suspects False)
          [predicted actual] (gfor numbers [guesses suspects.classes] (total (fn [number] (abs (- number found.middle))) numbers)))
    ;; If a tree goes most of the way to them, they are a group of their own.
    #(data (if (> predicted (* MOST-OF-THE-WAY actual))
             lenient
             (._replace method :before (tuple (gfor step method.before (if (is step self) found step)))))))

  (defn #^ "tuple[Dataset, Method]" prepare [self #^ Dataset data #^ Method method]
    #((if (len (.wild-rows self data))
        (.take data (rows-where (fn [target] (<= (abs (- target self.middle)) self.reach)) data.classes))
        data)
      method))

  (defn #^ "list[str]" notes [self #^ Dataset data #^ Method _method]
    (let [rows (as-list (.wild-rows self data))]
      (if rows
        [(+ f"The target of {(row-names data rows)} ({(listed (gfor row rows (exactly (float (get data.classes row)))))}) lies far "
            "beyond all the others, and no column accounts for that, so the tree is learned without "
            f"{(if (> (len rows) 1) "them" "it")}. {(flag "method" "cart")} keeps every row.")]
        []))))

(defn #^ "tuple[float, float]" far-out [#^ Dataset data]
  "The middle of the targets, and a distance from it that only wild ones pass. In a long tail, the steps between the
  furthest targets are, in logarithms and times their rank, all of about one size."
  (setv size (len data)
        mean (/ (total pos data.classes) (or size 1))
        gaps (each (fn [target] (abs (- target mean))) data.classes)
        widest (largest-size gaps))
  ;; Wild targets are so few that each is several standard deviations out, by any mean.
  (when (not (and widest (< (total (fn [gap] (** (/ gap widest) 2)) gaps) (* 2 (min MOST-WILD (* WILD-SHARE size))))))
    (return #(0.0 inf)))
  (setv targets (as-list data.classes)
        middle (median targets)
        tail (min TAIL (int (* TAIL-SHARE size)))
        furthest (lfor distance (nlargest (+ MOST-WILD tail 1) (gfor target targets (abs (- target middle)))) :if distance distance)
        steps (lfor [rank [far near]] (enumerate (pairwise furthest) 1)  (* rank (log (/ far near)))))
  (for [count (range (int (min MOST-WILD (* WILD-SHARE size) (- (len steps) (/ tail 2)))) 0 -1)]
    (setv reach (get furthest count))
    (when (and (> (get furthest (- count 1)) (* WILD-STEP reach))
               (> (get steps (- count 1)) (* WILD-SURPRISE (fmean (cut steps count (+ count tail)))))
               (<= (examples-beyond data middle (* 2 reach)) MOST-WILD))
      (return #(middle (* 2 reach)))))
  #(0.0 inf))

(defn #^ float examples-beyond [#^ Dataset data #^ float middle #^ float reach]
  (total (fn [target count] (* count (> (abs (- target middle)) reach))) data.classes (or-ones data.counts data.classes)))


;;; Rare values

(defclass RareValues [Before]
  "A column's rare values are searched as one. In the tree they are left unnamed, and a new value goes with them."

  (defn #^ "dict[int, list[int]]" pools [self #^ Dataset data #^ Method method]
    "The rare values of each attribute that has many. Where most rows are alone with theirs, a few rows are still rare."
    (dfor [place attribute] (enumerate data.attributes)
          :if (and (> (len attribute.known) FEWEST-POOLED) (not-in place method.hidden))
          :setv times (totals-by-code data.counts (get data.columns place) (len attribute.known))
          :setv least (if (> (* 2 (.count times 1)) (sum times)) COMMON 2)
          :setv rare (lfor [code count] (enumerate times) :if (< 0 count least) code)
          :if (and (>= (len rare) FEWEST-POOLED) (any (gfor count times (>= count least))))
          place rare))

  (defn #^ "tuple[Dataset, Method]" prepare [self #^ Dataset data #^ Method method]
    (setv [attributes columns] #((list data.attributes) (list data.columns)))
    (for [[place rare] (.items (.pools self data method))]
      (setv values (. attributes [place] known)
            pooled (set rare)
            (get attributes place) (._replace (get attributes place) :values #(#* values POOL))
            (get columns place) (spread (lfor code (range (len values)) (if (in code pooled) (len values) code)) (get columns place))))
    #((replace data :attributes attributes :columns columns) method))

  (defn #^ None restore [self #^ Node root #^ Dataset data #^ Method _method]
    (defn #^ Test common [#^ Test test]
      (let [size (bisect-left test.values (len (. data attributes [test.attribute] known)))]
        (._replace test :values (cut test.values size) :branches (cut test.branches size))))
    (for [node (nodes root)  :if node.children
          :if (or (>= node.test.unseen 0) (has-pool data node.test) (any (gfor each node.test.surrogates (has-pool data each.test))))]
      (setv others (gfor each node.test.surrogates (if each.test.values (._replace each :test (common each.test)) each))
            node.test (._replace (unnamed data node.test)
                                 :surrogates (tuple (gfor each others :if (or (is-cut each.test) (= (len (set each.test.branches)) 2)) each)))))))

(defn #^ bool has-pool [#^ Dataset data #^ Test test]
  (and (bool test.values) (= (get test.values -1) (len (. data attributes [test.attribute] known)))))

(defn #^ Test unnamed [#^ Dataset data #^ Test test]
  "`test` as a model of `data` has it. The pool goes where a new value does, and the values there need no names."
  (setv unseen (if (has-pool data test) (get test.branches -1) test.unseen)
        others (lfor branch test.branches (!= branch unseen)))
  (._replace test :values (list (compress test.values others)) :branches (list (compress test.branches others)) :unseen unseen))

(defn #^ float squared-error-of [#^ Dataset data]
  (setv weights (or-ones data.weights data.classes)
        mean (/ (total mul weights data.classes) (or (total pos weights) 1)))
  (total (fn [weight target] (* weight (** (- target mean) 2))) weights data.classes))
