"How values, weights and branches are written for people."

(import collections.abc [Sequence]
        unicodedata [combining east-asian-width]
        dtree.data.dataset [Attribute Value]
        dtree.data.kinds [cut-text]
        dtree.model.node [ANY-NUMBER Test groups is-cut])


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

(defn #^ str value-set [#^ Attribute attribute #^ "Sequence[int]" codes]
  "{a, b}, with quotes round a value that has a comma."
  (let [names (gfor code codes (shown (value-name attribute code)))]
    (+ "{" (.join ", " (gfor name names (if (in "," name) f"\"{name}\"" name))) "}")))

(defn #^ str membership [#^ Attribute attribute #^ "Sequence[int]" codes]
  (if (= (len codes) 1) f"= {(shown (value-name attribute (get codes 0)))}" f"in {(value-set attribute codes)}"))

(defn #^ "list[str]" answers [#^ Attribute attribute #^ Test test]
  "What each branch of `test` says of its attribute: `= red`, `<= 2.5 or unknown`, `in {a, b}`."
  (let [known (cond
                (= test.cut ANY-NUMBER) ["is known" ""]
                (is-cut test) (let [text (cut-shown attribute test.cut)] (cut [f"<= {text}" f"> {text}" ""] test.arity))
                True (lfor group (groups test) (if group (membership attribute group) "")))]
    (lfor [branch answer] (enumerate known)
          (cond
            (!= branch test.unknown) answer
            (not answer) "is unknown"
            test.fills answer
            True f"{answer} or unknown"))))

(defn #^ "list[str]" conditions [#^ "Sequence[Attribute]" attributes #^ Test test]
  "Each branch of `test` in full: `color = red`."
  (let [attribute (get attributes test.attribute)]
    (lfor answer (answers attribute test) f"{(shown attribute.name)} {answer}")))
