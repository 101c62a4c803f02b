"A document of headings, paragraphs, formulas, tables and pictures. `html` and `latex` write it as a page."

(import collections.abc [Callable Iterable Sequence]
        importlib [import-module]
        re
        textwrap [fill]
        typing [NamedTuple TypeAlias]
        dtree.model.words [aligned width]
        dtree.support.messages [position])


(defclass Math [NamedTuple]
  "A formula as plain text writes it, such as I(3/4,1/4) * 4/6. It holds figures and symbols, never a user's text."
  #^ str text)

;; Words, a formula, or several of these in a row. A newline in the words ends a line.
(setv #^ TypeAlias Text "str | Math | Sequence[Text]")

(defclass Heading [NamedTuple]
  "Of `level` 1 for the document, 2 for a section and 3 for a part of one. A link may lead to its `anchor`."
  #^ str text
  (setv #^ int level 2
        #^ str anchor ""))

(defclass Passage [NamedTuple]
  "A paragraph of some `kind`: a `formula` set apart, a `result`, or a `note`, which a document says only once."
  #^ str kind
  #^ Text text)

(defclass Listing [NamedTuple]
  "Lines whose spacing matters."
  #^ str text)

(defclass Grid [NamedTuple]
  "A table. Plain text leaves out the header of a `bare` one, as the handout does."
  #^ "Sequence[Text]" header
  #^ "Sequence[Sequence[Text]]" rows
  (setv #^ bool bare False
        ;; Lines below the rows: some words, and a result for the last column.
        #^ "Sequence[tuple[Text, Text]]" totals #()
        ;; The positions of the rows that a page makes stand out.
        #^ "Sequence[int]" marked #()))

(defclass Figure [NamedTuple]
  "A picture, in the `markup` of the format that is being written."
  #^ str markup
  #^ str caption)

;; Text is a paragraph, and None is nothing. A function stands for the blocks that it gives, once it is told the format.
(setv #^ TypeAlias Fixed "Heading | Passage | Listing | Grid | Figure | Text"
      #^ TypeAlias Block "Fixed | Callable[[str], Sequence[Block]] | None"
      WRITERS ["text" "markdown" "latex" "html"]
      ;; The formats that are whole pages, with a title.
      PAGES ["latex" "html"])


(defn #^ str spelt [#^ Text text #^ "Callable[[str], str]" [words str] #^ "Callable[[str], str]" [formula str]]
  "`text`, with its `words` and each `formula` as these functions write them."
  (cond
    (isinstance text str) (words text)
    (isinstance text Math) (formula text.text)
    True (.join "" (gfor piece text (spelt piece words formula)))))

(defn #^ "list[Text]" joined [#^ str between #^ "Iterable[Text]" texts]
  (cut (lfor text texts  piece #(between text)  piece) 1 None))

(defn #^ "list[Fixed]" settled [#^ "Sequence[Block]" blocks #^ str format]
  "`blocks` as `format` has them, with each note only where it first stands."
  (setv #^ "dict[object, Fixed]" found {})
  (for [block blocks  :if (is-not block None)  each (if (callable block) (settled (block format) format) [block])]
    (.setdefault found (if (and (isinstance each Passage) (= each.kind "note")) (spelt each.text) (len found)) each))
  (list (.values found)))


(defclass Report []
  "A result that shows itself: as text at a prompt, and with tables in a notebook."

  (defn #^ "list[Block]" blocks [self]
    (raise NotImplementedError))

  (defn #^ str title [self]
    "Of a page that does not start with a heading."
    (. (type self) __name__))

  (defn #^ str render [self #^ str [format "text"]]
    "The report as `text` or `markdown`, or as a whole page of `latex` or `html`."
    (position format WRITERS "format")
    (setv blocks (settled (.blocks self) format))
    (when (not-in format PAGES)
      (return (.join "\n\n" (map (if (= format "text") block-text block-markdown) blocks))))
    (setv [title body] (match blocks  [(Heading text) #* rest] #(text rest)  _ #((.title self) blocks)))
    (str (.written (import-module f"dtree.support.{format}") title [(Heading title 1) #* body])))

  (defn #^ str __repr__ [self]
    (.render self))

  (defn #^ str _repr-html_ [self]
    (str (.fragment (import-module "dtree.support.html") (settled (.blocks self) "notebook")))))


;;; Plain text and Markdown

(defn #^ str block-text [#^ Fixed block]
  (match block
    (Heading text) f"{text}\n{(* "=" (min 79 (width text)))}"
    (Passage "formula" text) f"    {(spelt text)}"
    (Passage "note" text) (fill (spelt text) 100)
    (Passage _ text) (spelt text)
    (| (Listing text) (Figure text)) text
    (Grid) (.join "\n" (aligned (cut (cells block) (int block.bare) None)))
    _ (spelt block)))

(defn #^ "list[list[str]]" cells [#^ Grid grid]
  "The header, the rows, and the totals in the last two columns."
  (lfor row [grid.header #* grid.rows #* (gfor total grid.totals [#* (* [""] (- (len grid.header) 2)) #* total])]
        (lfor cell row (spelt cell))))

(defn #^ str safe [#^ str text]
  "`text` with a backslash before whatever Markdown, or its math, links and lists, would act on."
  (re.sub r"^(\d+)([.)] )" r"\1\\\2"
          (re.sub r"[\\`*_\[\]<>|$&#~@]|:(?=\S)|(?<=www)\.|^[-+=]" r"\\\g<0>" (.lstrip text))))

(defn #^ str block-markdown [#^ Fixed block]
  (defn #^ str line [#^ "Iterable[str]" cells]
    f"| {(.join " | " cells)} |")
  (match block
    (Heading text level) f"{(* "#" level)} {(safe text)}"
    (Passage _ text) (block-markdown text)
    (| (Listing text) (Figure text)) (.join "\n" (gfor row (.split text "\n") f"    {row}"))
    (Grid) (let [[header #* rows] (cells block)]
             (.join "\n" [(line (map safe header)) (line (* ["---"] (len header)))
                          #* (gfor row rows :if (any row) (line (map safe row)))]))
    _ (.join "\\\n" (map safe (.split (spelt block) "\n")))))


;;; What HTML and LaTeX share: reading a formula, and telling a column of figures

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
