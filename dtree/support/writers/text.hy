"A document as plain text."

(import collections.abc [Sequence]
        textwrap [fill]
        dtree.model.words [aligned width]
        dtree.support.document [Figure Fixed Grid Heading Listing Passage spelt])


(defn #^ str written [#^ "Sequence[Fixed]" blocks]
  (.join "\n\n" (map block-text blocks)))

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
