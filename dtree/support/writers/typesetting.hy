"What HTML and LaTeX share: reading a formula, and telling a column of figures."

(import re
        typing [NamedTuple]
        dtree.support.document [Grid spelt])

(setv NUMBER r"\d[\d.]*(?:e[-+]\d+)?"
      TOKEN (re.compile (.join "|" [rf"\((?P<sum>[^()]*)\) / (?P<divisor>{NUMBER}(?:/{NUMBER})?)"
                                    rf"(?P<top>{NUMBER}) ?/ ?(?P<bottom>{NUMBER})"
                                    r"\((?P<tall>[^()]*/[^()]*)\)(?P<squared>²)?"
                                    r"\((?P<whole>[^()]*)\)²"
                                    r"(?P<word>\d[\d.]*e[-+]\d+|(?!log)[A-Za-z]{2,})"
                                    r"log₂ ?|p̃ₖ|r̃ᵥ| [-+*=≈] |."])))


(defclass Notation [NamedTuple]
  "Templates for a fraction, brackets around one, their square, any other square, a word and a variable; and other `signs`."
  #^ str fraction
  #^ str tall
  #^ str tall-squared
  #^ str squared
  #^ str word
  #^ str variable
  #^ "dict[str, str]" signs
  ;; A comma at which a line may end.
  #^ str loose-comma)


(defn #^ str typeset [#^ str formula #^ Notation notation]
  (defn #^ str set-token [#^ "re.Match[str]" found]
    (setv token (.group found)
          parts (lfor part (.group found "sum" "divisor" "top" "bottom" "tall" "whole")  :if part  (typeset part notation)))
    (cond
      (get found "tall") (.format (if (get found "squared") notation.tall-squared notation.tall) #* parts)
      (get found "whole") (.format notation.squared #* parts)
      parts (.format notation.fraction #* parts)
      (get found "word") (.format notation.word token)
      (and (= token ",") (> (.count formula ",") 3)) notation.loose-comma
      (in token notation.signs) (get notation.signs token)
      (.isalpha token) (.format notation.variable token)
      True token))
  (.sub TOKEN set-token formula))

(defn #^ "list[bool]" figure-columns [#^ Grid grid]
  "For each column, whether it holds only numbers, which line up on the right."
  (lfor [_ #* column] (zip grid.header #* grid.rows :strict True)
        (and (any column) (all (gfor cell column (re.fullmatch r"(-?\d+(,\d{3})*(\.\d+)?%?|[-?])?" (spelt cell)))))))
