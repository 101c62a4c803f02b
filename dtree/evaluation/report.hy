"The report that `evaluate` gives."

(import collections.abc [Mapping]
        dataclasses [dataclass field]
        math [floor isclose isfinite log10]
        typing [Any NamedTuple TypeAlias]
        dtree.data.dataset [Value]
        dtree.model.words [roughly shown]
        dtree.support.document [Block Grid Passage Report WRITERS]
        dtree.support.messages [DtreeError counted flag position])

(setv ;; Some of an evaluation's fields, by name.
      #^ TypeAlias Figures "dict[str, Any]"
      CLASS-MEASURES {"accuracy" "Accuracy"  "balanced_accuracy" "Balanced accuracy"  "auc" "AUC"  "log_loss" "Log loss"}
      NUMBER-MEASURES {"rmse" "RMSE"  "mae" "MAE"  "r2" "R²"}
      PERCENTS ["accuracy" "baseline" "balanced_accuracy" "precision" "recall" "rate"]
      FORMATS [#* WRITERS "json" "svg"]
      ;; No one can read a wider matrix or a longer list; `confusion` and `risks` still have them.
      MOST-COLUMNS 40  MOST-LEAVES 40)


(defclass LeafRate [NamedTuple]
  "A leaf's `risk` of the class `label`; the `weight` and `rate` of its held-out rows; and that over the rate of all."
  #^ int leaf
  #^ str rule
  #^ Value label
  #^ "float | None" risk
  #^ float weight
  #^ "float | None" rate
  #^ "float | None" lift)

(defclass Figured [Report]
  "A report that programs can read too."

  (defn #^ Figures to-dict [self]
    (raise NotImplementedError))

  (defn #^ str render [self #^ str [format "text"]]
    "The report as `text`, `markdown`, `latex`, `html` or `json`."
    (import json)
    (position format [#* WRITERS "json"] "format")
    (if (= format "json") (json.dumps (for-json (.to-dict self)) :ensure-ascii False :indent 2) (.render (super) format))))


(defclass [(dataclass :frozen True :repr False :kw-only True)] Evaluation [Figured]
  "How well trees did on examples held out from them. A figure that does not apply is None."
  #^ str method
  #^ str target
  #^ str plan
  ;; How many examples were scored, and their weight in all.
  #^ int examples
  #^ float weight
  ;; How many trees were tried, their mean size, and the limit that they had.
  #^ int trees
  #^ float leaves
  #^ float depth
  #^ "int | None" max-leaves
  (setv #^ "list[Value]" classes (field :default-factory list)
        ;; The weight of each actual class, by row, that was given each class, by column.
        #^ "list[list[float]]" confusion (field :default-factory list)
        ;; For each class, the part of its predictions that were right, and of its examples that were found.
        #^ "dict[Value, float | None]" precision (field :default-factory dict)
        #^ "dict[Value, float | None]" recall (field :default-factory dict)
        #^ "float | None" accuracy None
        ;; The accuracy of always answering the training set's majority class.
        #^ "float | None" baseline None
        #^ "float | None" balanced-accuracy None
        #^ "float | None" auc None
        #^ "float | None" log-loss None
        ;; The mean cost of an example, and that of always answering the cheapest class.
        #^ "float | None" cost None
        #^ "float | None" baseline-cost None
        #^ "float | None" rmse None
        #^ "float | None" mae None
        #^ "float | None" r2 None
        ;; The same, for always answering the training set's mean.
        #^ "float | None" baseline-rmse None
        #^ "float | None" baseline-mae None
        #^ "float | None" baseline-r2 None
        ;; The standard error of each measure.
        #^ "dict[str, float | None]" errors (field :default-factory dict)
        ;; For a risk tree.
        #^ "list[LeafRate]" risks (field :default-factory list)
        ;; An evaluation for each limit on the leaves, if they were asked for.
        #^ "list[Evaluation]" by-leaves (field :default-factory list))

  (defn [property] #^ "Mapping[str, str]" measures [self]
    "The titles of the measures that apply, by name."
    (cond
      (not self.classes) NUMBER-MEASURES
      (is self.cost None) CLASS-MEASURES
      True (| CLASS-MEASURES {"cost" "Mean cost"})))

  (defn [property] #^ str heading [self]
    (+ f"Method {self.method}, by {self.plan}, on {(counted self.examples "example")}"
       (if (isclose self.weight self.examples) "." f" of total weight {(roughly self.weight)}.")))

  (defn [property] #^ str chief-measure [self]
    (cond  (not self.classes) "rmse"  (is-not self.cost None) "cost"  (and self.risks self.auc) "auc"  True "accuracy"))

  (defn [property] #^ "Evaluation | None" enough [self]
    "The smallest of `by-leaves` whose chief measure is within one standard error of the best."
    (setv name self.chief-measure)
    (defn #^ float loss [#^ Evaluation each]
      (* (float (getattr each name)) (if (in name ["rmse" "cost"]) 1 -1)))
    (setv best (min self.by-leaves :key loss :default self)
          worst (+ (loss best) (or (get best.errors name) 0)))
    (min (gfor each self.by-leaves :if (<= (loss each) worst) each) :key (fn [each] each.leaves) :default None))

  (defn #^ "list[str]" limits [self]
    (let [enough self.enough]
      (lfor each self.by-leaves (+ (str (or each.max-leaves "any")) (* "*" (is each enough))))))

  (defn #^ Figures to-dict [self]
    "The figures that apply, unrounded."
    (setv others (cond
                   (not self.classes) (lfor name self.measures f"baseline_{name}")
                   True ["baseline" #* (* ["baseline_cost"] (in "cost" self.measures)) "classes" "confusion"
                         "precision" "recall"]))
    (| (dfor name ["method" "target" "plan" "examples" "weight" "trees" "leaves" "depth" "max_leaves"
                   #* self.measures "errors" #* others]
             name (getattr self name))
       (if self.risks {"risks" (lfor each self.risks (._asdict each))} {})
       (if self.by-leaves
         {"by_leaves" (lfor each self.by-leaves (| (.to-dict each) {"enough" (is each self.enough)}))}
         {})))

  (defn #^ str render [self #^ str [format "text"]]
    "The report as `text`, `markdown`, `latex`, `html` or `json`, or its scores by leaves as `svg`."
    (position format FORMATS "format")
    (if (= format "svg") (.picture self) (.render (super) format)))

  (defn #^ str picture [self]
    (import dtree.evaluation.chart [Panel chart])
    (when (not self.by-leaves)
      (raise (DtreeError f"the picture is of score against number of leaves; give {(flag "by-leaves" True)}")))
    (chart f"Score against number of leaves, for {(shown self.target)}" self.heading
           (.limits self)
           (lfor [name title] (.items self.measures)
                 :setv figures (lfor each self.by-leaves (getattr each name))
                 :if (and (not-in None figures) (all (map isfinite figures)))
                 (if (in name PERCENTS) (Panel title (lfor figure figures (* 100 figure)) "%")
                     (Panel title figures "")))))

  (defn #^ str figure [self #^ str name]
    (written (getattr self name) name (.get self.errors name)))

  (defn #^ "list[Block]" blocks [self]
    [self.heading #* (.score-blocks self) #* (.risk-blocks self) #* (.size-blocks self)])

  (defn #^ "list[Block]" score-blocks [self]
    (setv size f"{(roughly self.leaves 1)} {(if (= self.leaves 1) "leaf" "leaves")}, depth {(roughly self.depth 1)}"
          sized (if (= self.trees 1) "Tree size" "Mean tree size"))
    (if self.classes
      [(Grid ["measure" "value"] [#* (.class-rows self) [sized size]] :bare True) (.confusion-grid self)]
      [(Grid ["measure" "tree" "always the mean"]
             (lfor [name title] (.items self.measures) [title (.figure self name) (.figure self f"baseline_{name}")]))
       f"{sized}: {size}."]))

  (defn #^ "list[Block]" risk-blocks [self]
    (if self.risks
      [(Grid ["Leaf" f"P({(shown (. self risks [0] label))})" "Held out" "Rate" "Lift" "Rule"]
             (lfor each (cut self.risks MOST-LEAVES)
                   [(str (or each.leaf "-")) (written each.risk "rate") (roughly each.weight) (written each.rate "rate")
                    (if (is each.lift None) "-" f"{each.lift :.2f}") each.rule]))
       (Passage "note" (+ "Rate is that class's share of a leaf's held-out rows, and lift is that over its share of all."
                          (* " The tree is the whole table's; a fold's leaf counts for the one that it overlaps most."
                             (> self.trees 1))
                          (* f" Only the {MOST-LEAVES} riskiest are shown." (> (len self.risks) MOST-LEAVES))))]
      []))

  (defn #^ "list[Block]" size-blocks [self]
    (if self.by-leaves
      ["Score against number of leaves:"
       (Grid ["At most" "Leaves" #* (.values self.measures)]
             (lfor [each limit] (zip self.by-leaves (.limits self) :strict True)
                   [limit (roughly each.leaves 1) #* (map each.figure self.measures)])
             :marked (lfor [row each] (enumerate self.by-leaves) :if (is each self.enough) row))
       f"* The smallest within one standard error of the best {(get self.measures self.chief-measure)}."]
      []))

  (defn #^ "list[list[str]]" class-rows [self]
    (setv baselines {"accuracy" #("baseline" "Majority baseline")  "cost" #("baseline_cost" "Cost with no tree")})
    (lfor measure (.items self.measures)
          [name title] [measure #* (if (in (get measure 0) baselines) [(get baselines (get measure 0))] [])]
          [title (.figure self name)]))

  (defn #^ Grid confusion-grid [self]
    (setv columns (if (<= (len self.classes) MOST-COLUMNS) (len self.classes) 0))
    (Grid ["actual \\ predicted" #* (map shown (cut self.classes columns)) "precision" "recall"]
          (lfor [label row] (zip self.classes self.confusion :strict True)
                [(shown label) #* (map roughly (cut row columns))
                 (written (get self.precision label) "precision") (written (get self.recall label) "recall")]))))


(defn #^ str written [#^ "float | None" figure #^ str name #^ "float | None" [error None]]
  "A percentage, a score to three places, or an amount to four digits; and its standard `error`, in the same form."
  (when (is figure None)
    (return "-"))
  (setv form (cond
               (in name PERCENTS) "z.1%"
               (.endswith name #("auc" "log_loss" "r2")) "z.3f"
               (< 1e-4 (abs figure) 1e12) f",.{(max 0 (- 3 (floor (log10 (abs figure)))))}f"
               True ".4g"))
  (.join " ± " (gfor number [figure error] :if (is-not number None) (format number form))))

(defn #^ object for-json [#^ object value]
  "`value` with text for what JSON lacks, and null for a figure that overflowed."
  (cond
    (isinstance value dict) (dfor [key item] (.items value) (str key) (for-json item))
    (isinstance value list) (list (map for-json value))
    (isinstance value float) (if (isfinite value) value None)
    (or (is value None) (isinstance value int)) value
    True (str value)))
