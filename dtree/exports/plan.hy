"A tree as the tables that exported code looks things up in.

A node turns a row's cell into an answer: a nominal value, <= or > at a cut, or ?
for unknown. The answer leads on to nodes, each with a share of the row. A node with
no way on for the answer gives its own class distribution. The tables come from
`predict`'s own functions, so exported code needs no other rule of the tree."

(import math [isfinite]
        typing [NamedTuple]
        dtree.data.dataset [Attribute Value]
        dtree.data.tdata [UNKNOWN]
        dtree.support.messages [DtreeError]
        dtree.model.model [Model]
        dtree.model.node [Node is-cut nodes tie-margin]
        dtree.model.predict [distribution ways]
        dtree.data.reading [BLANKS GAPS])


(defclass Step [NamedTuple]
  "A node, numbered from 1. A leaf has no `column`, and only a continuous test has a `cut`."
  #^ int number
  #^ (| str None) column
  #^ (| float None) cut
  #^ (get dict #(Value (get dict #(int float)))) branches
  ;; The probability of each class that has any, by the class's position.
  #^ (get dict #(int float)) chances)

(defclass Plan [NamedTuple]
  #^ (get list Step) steps
  ;; The tested columns: the nominal ones with their values, and the continuous ones.
  #^ (get dict #(str (get list Value))) nominal
  #^ (get list str) continuous
  ;; What means unknown in any column, and what does so unless training had it as a value.
  #^ (get list str) marks
  #^ (get list str) gaps
  ;; The lead in probability that a later class needs over an earlier one.
  #^ float margin)


(defn #^ Plan planned [#^ Model model]
  (setv reached (lfor node (nodes model.root) :if (or (is node model.root) (not (.is-empty model node))) node)
        numbers (dfor [number node] (enumerate reached 1) node number)
        tested (lfor attribute model.attributes :if (in attribute.name model.tested) attribute))
  (for [attribute [model.target #* tested]  value attribute.known  :if (not (is-literal value))]
    (raise (DtreeError (+ f"exported code holds only text, finite numbers and booleans, but {attribute.name !r} "
                          f"has the value {value !r}; make it text before learning"))))
  (Plan (lfor node reached (step model node numbers))
        (dfor attribute tested
              :if (not attribute.continuous)
              attribute.name (lfor value attribute.known :if (not-in value BLANKS) value))
        (lfor attribute tested :if attribute.continuous attribute.name)
        (list (dict.fromkeys (gfor mark [#* BLANKS #* model.reading.unknown-marks] :if (is-not mark None) mark)))
        (sorted GAPS)
        (tie-margin [1.0] model.epsilon)))

(defn #^ bool is-literal [#^ Value value]
  (if (isinstance value float) (isfinite value) (in (type value) #(str int bool))))

(defn #^ Step step [#^ Model model #^ Node node #^ (get dict #(Node int)) numbers]
  (setv chances (dfor [label chance] (enumerate (distribution node)) :if chance label (float chance)))
  (when (not node.children)
    (return (Step (get numbers node) None None {} chances)))
  (setv attribute (get model.attributes node.test.attribute))
  (Step (get numbers node)
        attribute.name
        (when (is-cut node.test) (float node.test.cut))
        (dfor [answer branch] (answers attribute node)
              :setv onward (ways node branch model.epsilon)
              :if onward
              answer (dfor [child share] onward (get numbers (get node.children child)) (float share)))
        chances))

(defn #^ (get list (get tuple #(Value int))) answers [#^ Attribute attribute #^ Node node]
  "Each answer that `node` knows, with its branch."
  [#* (if (is-cut node.test)
        [#("<=" 0) #(">" 1)]
        (lfor [code branch] (zip node.test.values node.test.branches :strict True)
              :if (not-in (get attribute.known code) BLANKS)
              #((get attribute.known code) branch)))
   #(UNKNOWN node.test.unknown)])
