"What SQL and modules share: the columns and values that they name, and how their rules are laid out."

(import math [inf isfinite]
        dtree.data.dataset [BLANKS Attribute Value]
        dtree.model.conditions [Condition Rule rules]
        dtree.model.model [Model]
        dtree.model.node [nodes]
        dtree.support.messages [DtreeError listed note])

(setv ;; A tree of up to so many nodes is one flat list of rules. In a larger one, a row would have too many to try.
      FLAT-NODES 48
      ;; Parsers nest only so far, so below this depth the rules are flat however many they are.
      LEVELS 6)


(defn #^ "list[Rule]" sections [#^ Model model]
  (list (rules model LEVELS FLAT-NODES)))

(defn #^ "dict[int, set[int]]" tested-codes [#^ Model model]
  "The codes of the values that tests name, for each tested attribute by position."
  (setv #^ "dict[int, set[int]]" codes {})
  (for [node (nodes model.root)  :if node.children]
    (.update (.setdefault codes node.test.attribute (set)) node.test.values))
  (dfor place (sorted codes) place (get codes place)))

(defn #^ "dict[int, list[Value]]" tested-values [#^ Model model]
  (dfor [place codes] (.items (tested-codes model))
        place (members (get model.attributes place) (Condition :values (frozenset codes)))))

(defn #^ "list[Value]" members [#^ Attribute attribute #^ Condition condition]
  "The nominal values or levels that `condition` lists. A real ?, as ARFF allows, is unknown in any other table."
  (if attribute.levels
    (lfor [place level] (enumerate attribute.levels)  :if (< condition.low place)  :if (<= place condition.high)  level)
    (lfor code (sorted (or condition.values condition.others))
          :if (not-in (get attribute.known code) BLANKS)
          (get attribute.known code))))

(defn #^ bool takes-any-known [#^ Condition condition]
  (and (= #(condition.low condition.high) #((- inf) inf)) (is condition.values None) (not condition.others)))

(defn #^ "list[str]" marks [#^ Model model #^ Attribute attribute]
  "The texts that mean unknown in the column of `attribute`."
  (list (dict.fromkeys [#* (gfor blank BLANKS :if (is-not blank None) blank)
                        #* (gfor mark model.reading.unknown-marks
                                 :if (not-in mark (+ attribute.known attribute.levels)) mark)])))

(defn #^ None check-values [#^ Model model]
  "Refuse values that code cannot hold, and say where it reads numbers otherwise than training did."
  (when model.reading.decimal-commas
    (note "The training file had decimal commas, but exported code reads only plain numbers, such as 1200.5."))
  (let [percents (sorted (.intersection model.tested model.reading.percents))]
    (when percents
      (note f"Exported code takes 12% as the plain number 12, and not 0.12, in: {(listed percents)}.")))
  (for [[attribute values] [#(model.target model.classes)
                            #* (gfor [place values] (.items (tested-values model))
                                     #((get model.attributes place) values))]
        value values
        :if (not (if (isinstance value float) (isfinite value) (in (type value) #(str int bool))))]
    (raise (DtreeError (+ f"exported code holds only text, finite numbers and booleans, but {attribute.name !r} "
                          f"has the value {value !r}; make it text before learning")))))
