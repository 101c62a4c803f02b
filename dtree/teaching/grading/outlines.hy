"A tree's outline, as `dtree learn` and Weka print it, read back as nested lists.

An outline quotes nothing, so the data's names tell where its words end."

(import re
        typing [Any]
        dtree.data.dataset [Attribute Dataset]
        dtree.data.tdata [UNKNOWN]
        dtree.support.messages [DtreeError]
        dtree.model.words [shown value-name])

(setv OUTLINE (re.compile r"\s*(?:Tree for .*, by method .*|J48 \w+ tree\n-+)\n\s*"))


(defn #^ Any read-outline [#^ str text #^ Dataset data]
  (setv attributes (dfor attribute data.attributes (shown attribute.name) attribute)
        classes (dfor label data.target.known (shown label) label)
        ending (+ f": (?P<label>{(either classes)})" r" \([-+\d./eE]+\)")
        branch (re.compile (+ r"(?P<bars>(?:\|   )*)" f"(?P<name>{(either attributes)}) (?P<answer>.+?)(?:{ending})?"))
        body (get (.split (.sub OUTLINE "" text 1) "\n\n") 0)
        lone (re.fullmatch f"(?:always)?{ending}" (.strip body))
        ;; The lists that are open, one for each level.
        #^ (get list Any) stack [[]])
  (when lone
    (return (get classes (get lone "label"))))
  (for [line (.split (.strip body) "\n")]
    (setv found (.fullmatch branch (.rstrip line)))
    (when (not (and found (< (len (get found "bars")) (* 4 (len stack)))))
      (raise (DtreeError f"{(cut line 60) !r} is no branch of a tree for this data")))
    (setv attribute (get attributes (get found "name"))
          #^ Any subtree (.get classes (get found "label") []))
    (del (cut stack (+ 1 (// (len (get found "bars")) 4)) None))
    (when (not-in (cut (get stack -1) 1) [[] [attribute.name]])
      (raise (DtreeError f"{(cut line 60) !r} tests another attribute than the branch before it")))
    (setv (cut (get stack -1) 1) [attribute.name])
    (.append (get stack -1) [(key (get found "answer") attribute) subtree])
    (when (= subtree [])
      (.append stack subtree)))
  (get stack 0))

(defn #^ str either [#^ (get dict #(str Any)) words]
  (.join "|" (map re.escape (sorted words :key len :reverse True))))

(defn #^ (get list Any) key [#^ str answer #^ Attribute attribute]
  "The key of a branch that says `= red`, `<= 2.5 or unknown`, `in {a, b}` or `is unknown`."
  (setv values (dfor code (range (len attribute.known))
                     :setv value (value-name attribute code)
                     (shown value) value)
        known (if (in (cut answer 2 None) values) answer (.removesuffix answer " or unknown"))
        words (cond (= known "is unknown") [UNKNOWN]
                    (= known "is known") ["known"]
                    (.startswith known "in {") (re.findall f"(?:^|, )\"?({(either values)})\"?(?=, |$)" (cut known 4 -1))
                    True [(.removeprefix known "= ")]))
  ["or" #* (gfor word words (.get values word word)) #* (if (= known answer) [] [UNKNOWN])])
