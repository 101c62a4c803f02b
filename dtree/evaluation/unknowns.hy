"`unknowns`: how much of each column is missing, whether that tells anything, and what losing the column would cost."

(import dataclasses [asdict dataclass replace]
        math [erfc nan sqrt]
        operator [mul pos]
        typing [Any]
        dtree.data.arithmetic [each filled or-ones rows-where total totals-by-code]
        dtree.data.dataset [Column Dataset Value picked]
        dtree.evaluation.chart [Panel bars]
        dtree.evaluation.evaluate [Plan]
        dtree.evaluation.report [CLASS-MEASURES Figured Figures NUMBER-MEASURES written]
        dtree.evaluation.scores [added each-left-out scores-for standard-error]
        dtree.methods.auto.table [counts-for-something effective]
        dtree.methods.jobs [dataset]
        dtree.model.leaves [percent shows-risks]
        dtree.model.model [Model]
        dtree.model.node [TIE]
        dtree.model.words [shown]
        dtree.support.document [Block Figure Grid Passage]
        dtree.support.messages [counted listed])

(setv ;; Fewer examples than these, with the value or without it, are no evidence.
      FEWEST 10
      ;; How often chance alone may make some column seem to tell of the target.
      FALSE-ALARMS 0.01
      MOST-STAND-INS 3)


(defclass [(dataclass :frozen True :kw-only True)] Gaps []
  "What is missing from one column. A figure that does not apply is None."
  #^ str name
  ;; How many examples lack it, and their share of all.
  #^ int unknown
  #^ float share
  ;; The columns that the tree asks in its place; None if the tree does not test it.
  #^ "list[str] | None" stand-ins
  ;; The score that is lost without it, and the standard error of that.
  #^ "float | None" lost
  #^ "float | None" lost-error
  ;; The target's mean, or the share of the class `label`, where the column is unknown and where it is known.
  (setv #^ Value label None
        #^ "float | None" where-unknown None
        #^ "float | None" where-known None
        ;; The chance of such a difference by luck, allowing for the number of columns and classes.
        #^ "float | None" p-value None
        #^ "bool | None" differs None)

  (defn #^ str evidence [self]
    (setv form (if (is self.label None) "mean" "accuracy"))
    (cond
      (not self.unknown) "-"
      (is self.differs None) "too few to tell"
      True (+ (if self.differs "differs: " "may be chance: ") (if (is self.label None) "mean" f"P({(shown self.label)})")
              f" {(written self.where-unknown form)} against {(written self.where-known form)}"))))

(defclass [(dataclass :frozen True :repr False :kw-only True)] Unknowns [Figured]
  "The gaps in each of a table's `columns`, and the `score` with all of them, by some `measure`."
  #^ str method
  #^ str target
  #^ str plan
  #^ int examples
  #^ str measure
  #^ "float | None" score
  #^ "list[Gaps]" columns

  (defn #^ Figures to-dict [self]
    (asdict self))

  (defn #^ "list[Block]" blocks [self]
    (setv title (get (| CLASS-MEASURES NUMBER-MEASURES) self.measure)
          names (lfor gaps self.columns (shown gaps.name))
          panels [(Panel "Unknown" (lfor gaps self.columns (* 100 gaps.share)) "%")
                  (Panel f"{title} lost without it" (lfor gaps self.columns (* 100 (or gaps.lost 0))) "")])
    (defn #^ "list[Block]" picture [#^ str format]
      (if (in format ["html" "notebook"])
        [(Figure (bars "Unknown values by column" names panels) "Losses are in points: hundredths of the score.")]
        []))
    [(+ f"Unknown values in {(sum (gfor gaps self.columns (bool gaps.unknown)))} of {(counted (len names) "column")}, "
        f"on {(counted self.examples "example")}.\n"
        f"Method {self.method}, by {self.plan}: {title} {(written self.score self.measure)}.")
     picture
     (Grid ["Column" "Unknown" f"{(shown self.target)}, where unknown and known" "Stand-ins" f"{title} lost"]
           (lfor [name gaps] (zip names self.columns :strict True)
                 [name (if gaps.unknown f"{gaps.unknown :,} ({(percent gaps.share)})" "0") (.evidence gaps)
                  (if (is gaps.stand-ins None) "not tested" (or (listed (map shown gaps.stand-ins) MOST-STAND-INS) "none"))
                  (written gaps.lost self.measure gaps.lost-error)])
           :marked (lfor [row gaps] (enumerate self.columns) :if gaps.differs row))
     (Passage "note" (+ "The loss, ± its standard error, is that of the same trees with the column blanked in the held-out "
                        "rows. A tree that is learned without the column may lose less."))]))


(defn #^ Unknowns unknowns
  [#^ object data #^ object [names None]
   *
   #^ str [method "auto"] #^ "int | None" [folds None] #^ int [seed 0] #^ "str | None" [group None] #^ "str | None" [time None]
   #^ object [target None] #^ object [continuous #()] #^ "bool | None" [labelled None]
   #^ "int | None" [n-jobs None] #^ bool [quiet False] #^ Any #** options]
  "For each column: how much is unknown, whether the target differs there, what stands in for it, and the
  cross-validated score that is lost without it. The arguments are those of `evaluate`.

      (unknowns (read \"penguins.csv\" \"species\"))"
  (setv given (dataset data names continuous labelled target quiet)
        plan (Plan given method options n-jobs quiet :folds folds :seed seed :group group :time time)
        tried (.tried plan plan.method)
        tree (.learned plan plan.examples plan.method)
        measure (cond  tree.regresses "r2"  (shows-risks tree) "auc"  True "accuracy")
        scores (scores-for plan.examples tree.costs n-jobs)
        parts (lfor [model held] tried (.sums scores model held))
        counts (or-ones given.counts given.classes)
        examples (int (total pos counts))
        blanks (lfor column given.columns (int (total (fn [count value] (* count (!= value value))) counts column))))
  (defn #^ "list[Any]" scored [#^ "list[Any]" sums]
    "The score of all folds, and then with each left out."
    (lfor figures [(.figures scores (added sums)) #* (each-left-out scores.figures sums)] (get figures measure)))
  (setv complete (scored parts))
  (defn #^ Gaps gaps-in [#^ str name #^ Column column #^ int unknown]
    (setv without (scored (lfor [[model held] part] (zip tried parts :strict True)
                                (if (in name (| model.tested model.stand-ins)) (.sums scores model (blanked held name)) part)))
          [lost #* others] (gfor [full less] (zip complete without :strict True) (if (is full None) None (- full less))))
    (Gaps :name name :unknown unknown :share (/ unknown examples) :stand-ins (stand-ins tree name)
          :lost lost :lost-error (standard-error others)
          #** (if unknown (difference plan.examples column (sum (map bool blanks)) plan.groups) {})))
  (Unknowns :method method :target tree.target.name :plan plan.text :examples examples :measure measure
            :score (get complete 0) :columns (list (map gaps-in given.names given.columns blanks))))

(defn #^ Dataset blanked [#^ Dataset data #^ str name]
  (replace data :columns (lfor [own column] (zip data.names data.columns :strict True)
                               (if (= own name) (filled column nan) column))))

(defn #^ "list[str] | None" stand-ins [#^ Model tree #^ str name]
  "The surrogates of the tests on `name`, those of the heaviest test first."
  (setv names (lfor attribute tree.attributes attribute.name)
        tests (lfor visit (sorted (.visits tree) :key (fn [visit] (- visit.node.weight)))
                    :if (and visit.node.children (= name (get names visit.node.test.attribute)))
                    visit.node.test))
  (when tests
    (list (dict.fromkeys (gfor test tests  [other _] test.surrogates  (get names other.attribute))))))


;;; Whether the target differs

(defn #^ Figures difference [#^ Dataset data #^ Column column #^ int columns #^ "tuple[list[float], int] | None" groups]
  "The target's mean, or the class that differs most, where `column` is unknown and known. So many `columns` are tried.
  The rows that one of the `groups` has on a side count as one example, of all their weight."
  (setv weights (or-ones data.weights data.classes)
        usable (each counts-for-something data.classes weights)
        sides [(rows-where (fn [value used] (& used (!= value value))) column usable)
               (rows-where (fn [value used] (& used (= value value))) column usable)])
  (defn #^ float worth [#^ Column rows]
    (when (is groups None)
      (return (effective (picked weights rows) (picked (or-ones data.counts weights) rows))))
    (let [[numbers count] groups]
      (effective (totals-by-code (picked weights rows) (picked numbers rows) count) (* [1] count))))
  (setv sizes (lfor rows sides (if (len rows) (worth rows) 0)))
  (when (< (round (min sizes)) FEWEST)
    (return {}))
  (defn #^ "list[tuple[float, float]]" moments [#^ Column rows]
    "The mean and variance of the number, or of being in each class."
    (setv [own values] #((picked weights rows) (picked data.classes rows))
          whole (total pos own))
    (when (not data.target.continuous)
      (return (lfor part (totals-by-code own values (len data.target.known))
                    :setv share (min 1.0 (/ part whole))
                    #(share (* share (- 1 share))))))
    (setv mean (/ (total mul own values) whole))
    [#(mean (/ (total (fn [weight value] (* weight (** (- value mean) 2))) own values) whole))])
  (setv by-side (list (map moments sides)))
  (defn #^ "tuple[float, Any, float, float]" compared [#^ "int | None" label]
    ;; The variance is the greater of all examples' and the two sides' own, so that neither a rare class nor a
    ;; stray number passes for evidence.
    (setv [[mean spread] [other-mean other-spread]] (gfor side by-side (get side (or label 0)))
          [size other-size] sizes
          gap (abs (- mean other-mean))
          variance (max (+ (/ spread size) (/ other-spread other-size))
                        (+ (/ spread other-size) (/ other-spread size) (/ (** gap 2) (sum sizes)))))
    #((if (> gap (* TIE (abs mean))) (erfc (/ gap (sqrt (* 2 variance)))) 1.0) label mean other-mean))
  ;; Of two classes, the rarer tells all.
  (setv totals (if data.target.continuous [] (totals-by-code weights data.classes (len data.target.known)))
        labels (if (= (len totals) 2) [(int (<= (get totals 1) (get totals 0)))] (list (range (len totals))))
        [chance label unknown known] (if labels (min (map compared labels)) (compared None))
        p-value (min 1.0 (* chance columns (max 1 (len labels)))))
  {"label" (if labels (get data.target.known label) None)  "where_unknown" unknown  "where_known" known
   "p_value" p-value  "differs" (< p-value FALSE-ALARMS)})
