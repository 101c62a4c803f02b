"The numbers in a submission, each judged to the precision with which it was written."

(import re
        dtree.model.node [Test]
        dtree.model.words [roughly shown]
        dtree.support.messages [listed]
        dtree.teaching.grading.choices [Choices]
        dtree.teaching.grading.spelling [CONDITION Key figure find]
        dtree.teaching.grading.submissions [Answer]
        dtree.teaching.labelled [ratio-and-gain unused-at])


(defn #^ float last-place [#^ str word]
  "What the last digit of a number is worth: 0.01 for 5.06. A fraction is exact."
  (let [places (len (.join "" (re.findall r"\.(\d*)" word)))
        power (sum (map int (re.findall r"[eEdD]([-+]?\d{1,3})" word)))]
    (if (in "/" word) 0.0 (float f"1e{(- power places)}"))))

(defn #^ bool is-near [#^ str word #^ float right #^ float tolerance]
  (let [written (figure word)]
    (and (is-not written None) (<= (abs (- written right)) (+ tolerance (* 1e-12 (abs right)))))))

(defn #^ bool is-mean [#^ str word #^ Choices choices]
  "Is `word` the mean here, rounded? Rounding may not hide what the targets differ by."
  (let [spread choices.root.node.leaf.spread]
    (is-near word choices.mean (+ (/ (min (last-place word) spread) 2) (* 1e-6 spread)))))

(defn #^ Key with-exact-cut [#^ Key key #^ Test test]
  "`key` with the cut of `test` in place of any rounding of it to two places or more."
  (defn #^ str exact [#^ "re.Match[str]" found]
    (let [place (last-place (get found 2))]
      (if (and (<= place 0.01) (is-near (get found 2) test.cut (* 0.5001 place)))
        f"{(if (in (get found 1) "<=≤") "<=" ">")}{test.cut !r}"
        (get found 0))))
  (Key (gfor member key (.sub CONDITION exact member)) key.excluded))


(defn #^ "str | None" misstatement [#^ Answer answer #^ Choices choices #^ int choice]
  "What is wrong with the ratio, the gain or the unused attributes that the assignment's node states."
  (when (is answer.unused None)
    (return None))
  (setv below (lfor [_ each] (.branches choices choice) each.node)
        [ratio gain] (ratio-and-gain below))
  (for [[name word right] [#("gain ratio" answer.ratio ratio) #("gain" answer.gain gain)]
        :if (and word (not choices.data.target.continuous))
        ;; Books cut such figures off as often as they round them.
        :if (not (is-near word right (max 1e-6 (min 0.05 (last-place word)))))]
    (return f"The tree rightly tests {(shown answer.word)}, but its {name} is {(roughly right 4)}, not {(shown word)}."))
  (setv names choices.data.names
        left (unused-at (get below 0)))
  ;; The assignment does not say whether a node's own attribute is still unused.
  (if (in (sfor word answer.unused (find word names)) [(set left) (set (unused-at choices.node))])
    None
    (+ f"The tree rightly tests {(shown answer.word)}, but the unused attributes are "
       f"({(shown (listed (gfor place left (get names place))))}), not ({(shown (listed answer.unused))}).")))
