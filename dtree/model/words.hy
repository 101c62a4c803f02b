"How values, weights and branches are written for people."

(import collections.abc [Sequence]
        unicodedata [combining east-asian-width]
        dtree.data.dataset [Attribute Value]
        dtree.data.kinds [cut-text]
        dtree.model.node [ANY-NUMBER Test groups is-cut]
        dtree.support.messages [listed])

;; A list of more values than this shows only half so many.
(setv MOST-VALUES 12)


(defn #^ int width [#^ str text]
  "The columns that `text` fills in a terminal: two for a Chinese character."
  (if (.isascii text)
    (len text)
    (sum (gfor character text  :if (not (combining character))
               (if (in (east-asian-width character) "WF") 2 1)))))

(defn #^ str padded [#^ str text #^ int columns]
  (+ text (* " " (- columns (width text)))))

(defn #^ "list[str]" aligned [#^ "Sequence[Sequence[str]]" rows #^ str [gap "  "]]
  "The lines of a table, with each column as wide as its widest cell."
  (let [widths (lfor column (zip #* rows :strict True) (max (map width column)))]
    (lfor row rows (.rstrip (.join gap (map padded row widths))))))

(defn #^ str shown [#^ object value]
  "`value` on one line, with control characters spelled out."
  (let [text (str value)]
    (if (.isprintable text)
      text
      (.join "" (gfor character text
                      (if (.isprintable character) character (cut (repr character) 1 -1)))))))

(defn #^ str exactly [#^ float number]
  "The shortest text that reads back as `number`: 20, 0.3815, 3e-06."
  (.removesuffix (repr (float number)) ".0"))

(defn #^ str roughly [#^ float weight #^ int [digits 2]]
  "`weight` to `digits` places, without trailing zeros, and never a false 0."
  (let [rounded (round (float weight) digits)]
    (if (or rounded (< (abs weight) 1e-12)) (exactly (+ rounded 0.0)) f"{(float weight) :.1g}")))

(defn #^ str cut-shown [#^ Attribute attribute #^ float threshold]
  "A cut as a number, a date, a time or a level."
  (shown (cut-text attribute threshold)))

(defn #^ Value value-name [#^ Attribute attribute #^ float code]
  "A nominal value. A real ?, as ARFF allows, is quoted to keep it apart from unknown."
  (let [value (get attribute.known (int code))]
    (if (= value "?") "'?'" value)))

(defn #^ str value-set [#^ Attribute attribute #^ "Sequence[int]" codes #^ bool [whole False]]
  "{a, b}, with quotes round a value that has a comma. Unless `whole`, a long list ends with a count."
  (let [names (gfor code codes (shown (value-name attribute code)))
        most (if (or whole (<= (len codes) MOST-VALUES)) (len codes) (// MOST-VALUES 2))]
    (+ "{" (listed (gfor name names (if (in "," name) f"\"{name}\"" name)) most) "}")))

(defn #^ str membership [#^ Attribute attribute #^ "Sequence[int]" codes #^ bool [denied False]]
  "`= a` or `in {a, b}`; if `denied`, `!= a` or `not in {a, b}`."
  (match codes
    [] (* "is known" denied)
    [code] f"{(* "!" denied)}= {(shown (value-name attribute code))}"
    _ f"{(* "not " denied)}in {(value-set attribute codes)}"))

(defn #^ str comparison [#^ Attribute attribute #^ float threshold #^ bool above]
  "A side of a cut. Where there are only two levels, it is one of them."
  (if (= (len attribute.levels) 2)
    f"= {(shown (get attribute.levels above))}"
    f"{(if above ">" "<=")} {(cut-shown attribute threshold)}"))

(defn #^ "list[int]" excluded [#^ Test test]
  "The only values that do not take the branch for unseen ones."
  (lfor [value branch] (zip test.values test.branches :strict True) :if (!= branch test.unseen) value))

(defn #^ "list[str]" answers [#^ Attribute attribute #^ Test test]
  "What each branch of `test` says of its attribute: `= red`, `<= 2.5 or unknown`, `not in {a, b}`."
  (lfor [branch group] (enumerate (groups test))
        :setv answer (cond
                       (= test.cut ANY-NUMBER) (* "is known" (= branch 0))
                       (is-cut test) (if (< branch 2) (comparison attribute test.cut (= branch 1)) "")
                       (= branch test.unseen) (membership attribute (excluded test) True)
                       True (membership attribute group))
        (cond
          (!= branch test.unknown) answer
          (not answer) "is unknown"
          test.fills answer
          True f"{answer} or unknown")))

(defn #^ "list[str]" conditions [#^ "Sequence[Attribute]" attributes #^ Test test]
  "Each branch of `test` in full: `color = red`."
  (let [attribute (get attributes test.attribute)]
    (lfor answer (answers attribute test) f"{(shown attribute.name)} {answer}")))
