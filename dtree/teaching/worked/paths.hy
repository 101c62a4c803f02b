"The way to a node: in words, and as `--at` gives it.

A step is any branch as a tree prints it, or its short form: color=red, size=?, weight<=2.5."

(import re
        typing [NamedTuple]
        dtree.data.dataset [Dataset]
        dtree.data.quoted [plain]
        dtree.data.tdata [UNKNOWN]
        dtree.engine.inspection [OpenNode]
        dtree.engine.method [Scoring]
        dtree.model.model [Visit lineage]
        dtree.model.node [ANY-NUMBER Path SHARED Test branch-of cut-test groups value-test]
        dtree.model.words [conditions shown]
        dtree.support.messages [DtreeError flag position]
        dtree.teaching.branches [find group key-of measure value-names])


(defn #^ Path way-to [#^ Visit visit]
  (tuple (gfor each (lineage visit)  :if each.parent  #(each.parent.node.test each.branch))))

(defn #^ Test as-printed [#^ Dataset data #^ Test test]
  "`test` as a model of `data` has it, but for its surrogates. Only `auto` grows tests of values that `data` lacks."
  (when (>= (max test.values :default -1) (len (. data attributes [test.attribute] known)))
    (import dtree.methods.auto.table [unnamed])
    (setv test (unnamed data test)))
  (._replace test :odds None :surrogates #()))

(defn #^ bool are-alike [#^ Dataset data #^ Test one #^ Test other]
  (= (repr (as-printed data one)) (repr (as-printed data other))))

(defn #^ "list[str]" branch-texts [#^ Dataset data #^ Test test]
  (conditions data.attributes (as-printed data test)))

(defn #^ "list[str]" path-text [#^ Dataset data #^ Path path]
  (lfor [test branch] path (get (branch-texts data test) branch)))

(defn #^ str place-name [#^ "list[str]" path]
  (cond (not path) "the root"
        (> (len path) 12) (.join ", " [#* (cut path 3) "..." #* (cut path -8 None)])
        True (.join ", " path)))

(defn #^ str typeset-condition [#^ str condition]
  "A side of a cut as a page shows it: x ≤ 2.5."
  (re.sub r"^([^=]* )?<= (?=[^=<>{]*$)" r"\1≤ " condition))


;;; Following steps

;; What each kind of attribute is cut at.
(setv CUT-AT {"number" "NUMBER"  "ordered" "LEVEL"  "date" "DATE"  "datetime" "DATE"  "time" "TIME"  "duration" "DURATION"})


(defclass Step [NamedTuple]
  "As it was `written`: an attribute by position, a `sign` (=, !=, <=, >, in, not in or is), and the `text` after that.
  `words` are the values or the condition that it names, and `or-unknown` says whether it adds the unknown values."
  #^ str written
  #^ int attribute
  #^ str sign
  #^ str text
  #^ "list[str]" words
  #^ bool or-unknown)


(defn #^ "list[str]" steps [#^ object at]
  "A path as steps of text. It may be given as one step, a list of steps or pairs, or a dict."
  (defn #^ str written [#^ object step]
    (match step
      [name [#* values]] (.format "{} in {{{}}}" name (.join ", " (gfor value values f"\"{(shown value)}\"")))
      [#* parts] (.join "=" (map str parts))
      _ (str step)))
  (let [path (plain (cond (is at None) []  (isinstance at dict) (list (.items at))  True at))]
    (list (map written (if (isinstance path list) path [path])))))

(defn #^ OpenNode step-down [#^ OpenNode node #^ str written]
  "The node below `node` that a step leads to."
  (setv step (parse written node.data)
        attribute (get node.data.attributes step.attribute))
  (when (not-in step.attribute node.attributes)
    (raise (refusal step f"method {node.method.name} cannot test {attribute.name} here")))
  (setv test (or (. node offers [step.attribute] test) (plain-test node step.attribute))
        printed (branch-texts node.table test)
        [test branch] (cond
                        (in written printed) #(test (.index printed written))
                        (= step.sign "is") (by-presence step test)
                        (= #(step.sign step.text) #("=" "?")) (by-presence (._replace step :text "unknown") test)
                        attribute.continuous (by-cut step test node)
                        True (by-values step test node)))
  (when (< branch 0)
    (raise (refusal step f"method {node.method.name} makes no such branch at this node")))
  (get (.below node test) branch))

(defn #^ Step parse [#^ str written #^ Dataset data]
  "Names and values may hold signs themselves, so the first reading that starts with a name wins."
  (setv known (lfor name data.names (str name))
        readings (lfor sign (re.finditer r"<=|>|!?=|( not)? in(?= *\{)| is(?= (un)?known$)" written)
                       #((.strip (cut written (.start sign))) (.strip (.group sign))
                         (.strip (cut written (.end sign) None)))))
  (when (not readings)
    (raise (DtreeError (+ (flag "at" written) ": expected a step such as color=red, 'color in {red, blue}' or 'weight<=2.5'"))))
  (setv [name sign text] (max readings :key (fn [reading] (in (get reading 0) known)))
        place (position name known "attribute")
        key (key-of f"{sign} {text}" (get data.attributes place))
        or-unknown (in UNKNOWN (cut key 1 None)))
  (Step written place sign text (lfor word (or key.excluded key) :if (!= word UNKNOWN) word) or-unknown))

(defn #^ DtreeError refusal [#^ Step step #^ str cause]
  (DtreeError f"{(flag "at" step.written)}: {cause}"))

(defn #^ Test plain-test [#^ OpenNode node #^ int index]
  "A test of an attribute that offers none here."
  (setv attribute (get node.data.attributes index)
        apart (= node.method.unknowns.scoring Scoring.BRANCH))
  (if attribute.continuous
    (cut-test index 0.0 (if apart 2 SHARED))
    (value-test index (list (range (len attribute.known))) apart)))


;;; Each of these takes the attribute's best test, and gives the test and the branch that a step means

(defn #^ "tuple[Test, int]" by-presence [#^ Step step #^ Test best]
  (setv apart (and (= best.arity 2) (>= best.unknown 0)
                   (or (= best.cut ANY-NUMBER) (and (bool best.values) (not-in best.unknown best.branches)))))
  #(best (cond (= step.text "known") (if apart (- 1 best.unknown) SHARED)
               (> (len (set best.fills)) 1) SHARED
               True best.unknown)))

(defn #^ "tuple[Test, int]" by-cut [#^ Step step #^ Test best #^ OpenNode node]
  (setv attribute (get node.data.attributes step.attribute)
        form (get CUT-AT attribute.kind)
        branch (int (= step.sign ">")))
  (when (not-in step.sign ["<=" ">"])
    (raise (refusal step (+ f"{attribute.name} is {(if attribute.levels "ordered" "continuous")}, "
                            f"so write {attribute.name}<={form} or >{form}"))))
  (setv bound (.strip (.removeprefix (get step.words 0) step.sign))
        threshold (if attribute.levels
                    (place-of bound (list (map str attribute.levels)) f"level of {attribute.name} called")
                    (measure bound attribute node.data.reading.date-order)))
  (when (is threshold None)
    (raise (refusal step f"{step.text !r} is not a {(.lower form)}")))
  #((with-unknowns (._replace best :cut (float threshold)) best step branch node) branch))

(defn #^ "tuple[Test, int]" by-values [#^ Step step #^ Test best #^ OpenNode node]
  "One value leads to the branch that it takes, and a group of them stands against all the others."
  (setv attribute (get node.data.attributes step.attribute)
        names (value-names attribute)
        ;; A group needs no braces if it has commas.
        words (lfor word step.words  each (if (or (in word names) (not-in "," word)) [word] (group f"{{{word}}}" names))  each)
        one (and (= (len words) 1) (or (not (.startswith step.text "{")) (.startswith step.text (get words 0)))))
  (when (in step.sign ["<=" ">"])
    (raise (refusal step f"{attribute.name} is nominal, so write {attribute.name}=VALUE")))
  (setv codes (sorted (sfor word words (place-of word names f"value of {attribute.name} called"))))
  (when (in step.sign ["!=" "not in"])
    (setv codes (lfor value best.values :if (not-in value codes) value)
          one (and (= (len codes) 1) (not node.has-groups))))
  (when (or one (not codes) (in codes (groups best)))
    (setv branch (if codes (branch-of best (get codes 0)) SHARED))
    (return #((with-unknowns best best step branch node) branch)))
  (when (not node.has-groups)
    (raise (refusal step f"method {node.method.name} has a branch for each value; cart and auto have groups")))
  (setv values (sorted #{#* best.values #* codes})
        unknown (if (and (= node.method.unknowns.scoring Scoring.BRANCH) (>= best.unknown 0)) 2 (min best.unknown 1))
        test (._replace best :arity (max 2 (+ unknown 1)) :unknown unknown
                        :values values :branches (lfor value values (int (not-in value codes)))))
  #((with-unknowns test best step 0 node) 0))

(defn #^ int place-of [#^ str word #^ "list[str]" names #^ str kind]
  (let [place (find word names)]
    (if (is place None) (position word names kind) place)))

(defn #^ Test with-unknowns [#^ Test test #^ Test best #^ Step step #^ int branch #^ OpenNode node]
  "`test`, which is the user's own, with unknown values sent where the method or the step sends them."
  (setv fills (tuple (gfor value (. node offers [step.attribute] fills) (branch-of test value)))
        takes-sides (= node.method.unknowns.scoring Scoring.SIDE))
  (cond
    (and takes-sides step.or-unknown) (._replace test :unknown branch)
    (= test best) best
    fills (._replace test :fills fills :unknown (get fills 0))
    (and takes-sides test.values (!= test.unknown SHARED)) (._replace test :unknown (- 1 branch))
    True test))
