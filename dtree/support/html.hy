"A document as one HTML page that fetches nothing, or as a fragment for a notebook."

(import collections.abc [Iterable Sequence]
        html [escape]
        importlib.resources [files]
        dtree.support.document [Figure Fixed Grid Heading Listing Notation Passage Text figure-columns spelt typeset])

;; A formula breaks only at a gap. A fraction's bar is its slash, so that it is copied and read aloud as 3/4.
(setv GAP "<span class=\"gap\"> </span>"
      TALL "<span class=\"tall\">(</span>{}<span class=\"tall\">)</span>"
      NOTATION (Notation "<span class=\"fraction\"><span>{}</span><span class=\"slash\">/</span><span>{}</span></span>"
                         TALL (+ TALL "<sup class=\"high\">2</sup>") "<span class=\"whole\">({})<sup>2</sup></span>"
                         "{}" "<var>{}</var>"
                         {" - " f"{GAP}− "  " + " f"{GAP}+ "  " * " f"{GAP}× "  " = " f"{GAP}= "  " ≈ " f"{GAP}≈ "
                          "-" "−"  "," ", "  "Σ" "Σ"  "log₂" "log<sub>2</sub>"  "log₂ " "log<sub>2</sub> "
                          "²" "<sup>2</sup>"  "₁" "<sub>1</sub>"  "₂" "<sub>2</sub>"  "ₙ" "<sub><var>n</var></sub>"
                          "p̃ₖ" "<var>p̃<sub>k</sub></var>"  "r̃ᵥ" "<var>r̃<sub>v</sub></var>"}
                         f",{GAP}"))


(defn #^ str written [#^ str title #^ "Sequence[Fixed]" blocks]
  (.join "\n" ["<!DOCTYPE html>" "<html lang=\"en\">" "<head>" "<meta charset=\"utf-8\"/>"
               "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"/>"
               f"<title>{(escape title)}</title>"
               "<style>" (.read-text (/ (files "dtree.support") "page.css") "utf-8") "</style>"
               "</head>" "<body>" #* (gfor block blocks (block-html block True)) "</body>" "</html>"]))

(defn #^ str fragment [#^ "Iterable[Fixed]" blocks]
  "It has no style sheet and no ids. Its classes keep MathJax from taking a name between dollar signs for a formula."
  (.join "\n" ["<div class=\"tex2jax_ignore mathjax_ignore\">" #* (gfor block blocks (block-html block False)) "</div>"]))

(defn #^ str inline [#^ Text text #^ bool on-page]
  (spelt text
         (fn [words] (.replace (escape words) "\n" "<br/>"))
         (fn [formula] (if on-page f"<span class=\"math\">{(typeset formula NOTATION)}</span>" (escape formula)))))

(defn #^ str attribute [#^ str name #^ str value]
  (if value f" {name}=\"{(escape value)}\"" ""))

(defn #^ str block-html [#^ Fixed block #^ bool on-page]
  (match block
    (Heading text level anchor) (let [tag f"h{(if on-page level (+ level 2))}"]
                                  f"<{tag}{(attribute "id" (if on-page anchor ""))}>{(escape text)}</{tag}>")
    (Passage kind text) f"<p{(attribute "class" (if on-page kind ""))}>{(inline text on-page)}</p>"
    (Listing text) f"<pre>{(escape text)}</pre>"
    (Figure markup caption) f"<figure><div class=\"wide\">{markup}</div><figcaption>{(escape caption)}</figcaption></figure>"
    (Grid) (table block on-page)
    _ f"<p>{(inline block on-page)}</p>"))

(defn #^ str table [#^ Grid grid #^ bool on-page]
  (setv sides (lfor figures (figure-columns grid) (if figures "right" "left"))
        ;; A narrow page sets the rows of a sum one under another, with each cell's title before it.
        labels (lfor title grid.header (if (and on-page grid.totals) f" data-title=\"{(escape (spelt title))}\"" "")))
  (defn #^ str cell [#^ str tag #^ Text text #^ str side #^ str [more ""]]
    f"<{tag}{more} style=\"text-align:{side}\">{(inline text on-page)}</{tag}>")
  (defn #^ str line [#^ str tag #^ "Sequence[Text]" cells #^ bool [marked False]]
    (+ (if marked "<tr class=\"marked\">" "<tr>")
       (.join "" (gfor [text side label] (zip cells sides labels :strict True) (cell tag text side label))) "</tr>"))
  (.join "\n" [(if grid.totals "<div class=\"wide\"><table class=\"sum\">" "<div class=\"wide\"><table>")
               f"<thead>{(line "th" grid.header)}</thead>" "<tbody>"
               #* (gfor [place row] (enumerate grid.rows)  :if (any row)  (line "td" row (in place grid.marked)))
               #* (gfor [words result] grid.totals
                        (+ "<tr class=\"total\">" (cell "td" words "right" f" colspan=\"{(- (len sides) 1)}\"")
                           (cell "td" result "left") "</tr>"))
               "</tbody></table></div>"]))
