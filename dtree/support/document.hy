"A document of headings, paragraphs, formulas, tables and pictures. Each format has a module in `writers`."

(import collections.abc [Callable Iterable Sequence]
        importlib [import-module]
        typing [NamedTuple TypeAlias]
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

;; Text is a paragraph. A function stands for the blocks that it gives, once it is told the format.
(setv #^ TypeAlias Fixed "Heading | Passage | Listing | Grid | Figure | Text"
      #^ TypeAlias Block "Fixed | Callable[[str], Sequence[Block]]"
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
  (for [block blocks  each (if (callable block) (settled (block format) format) [block])]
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
    (when (in format PAGES)
      (match (get blocks 0)
        (Heading text) (setv (get blocks 0) (Heading text 1))
        _ (.insert blocks 0 (Heading (.title self) 1))))
    (str (.written (import-module f"dtree.support.writers.{format}") blocks)))

  (defn #^ str __repr__ [self]
    (.render self))

  (defn #^ str _repr-html_ [self]
    (str (.fragment (import-module "dtree.support.writers.html") (settled (.blocks self) "notebook")))))
