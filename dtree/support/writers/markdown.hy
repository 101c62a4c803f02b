"A document as Markdown."

(import collections.abc [Iterable Sequence]
        re
        dtree.support.document [Figure Fixed Grid Heading Listing Passage spelt]
        dtree.support.writers.text [cells])


(defn #^ str written [#^ "Sequence[Fixed]" blocks]
  (.join "\n\n" (map block-markdown blocks)))

(defn #^ str safe [#^ str text]
  "`text` with a backslash before whatever Markdown, or its math and links, would act on."
  (re.sub r"[\\`*_\[\]<>|$&#~@]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=^\d)[.)](?= )" r"\\\g<0>" text))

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
