"A student's tree, in any of its forms, as one kind of record. Its words are all text."

(import collections.abc [Mapping]
        os
        re
        typing [Any NamedTuple]
        dtree.teaching.grading.notation [Pairs read-form]
        dtree.teaching.grading.outlines [OUTLINE read-outline]
        dtree.data.dataset [Dataset]
        dtree.data.quoted [is-nested plain plain-atom]
        dtree.data.tdata [brief]
        dtree.support.messages [DtreeError]
        dtree.readers.text [text-of]
        dtree.support.walk [Walk walk])

(setv MOST-BYTES (** 2 26)
      SIGNS #("<=" "<" ">" ">=" "≤" "≥"))


(defclass Answer [NamedTuple]
  "A node of a submission: an attribute with `branches`, a class, or the `points` of a (leaf ...)."
  #^ str word
  ;; A branch's key is what it takes: values, ? or conditions such as <=2.5.
  (setv #^ (get tuple #((get tuple #((get list str) Any)) ...)) branches #()
        #^ (| (get list str) None) points None))


(defn #^ Answer answer-of [#^ Any submission #^ Dataset data]
  "`submission` is a tree as data, its text, or the path of a file that holds it."
  (cond
    (isinstance submission os.PathLike) (answer-in (os.fspath submission) data)
    (hasattr submission "to_list") (as-answer (.to-list submission))
    (or (is-not (type submission) str) (in submission (map str data.target.known))) (as-answer submission)
    (or (os.path.isfile submission) (re.fullmatch r"[^\n(\[{]*(/\S*|\.[a-z]+)" submission)) (answer-in submission data)
    True (read-answer submission data)))

(defn #^ Answer answer-in [#^ str path #^ Dataset data #^ (| str None) [encoding None]]
  (when (and (os.path.isfile path) (> (os.path.getsize path) MOST-BYTES))
    (raise (DtreeError f"{path}: it is over {(>> MOST-BYTES 20)} MiB, too large for a tree")))
  ;; `encoding` is the data file's, which a submission need not share.
  (setv text (try (text-of path None)
                  (except [error DtreeError]
                    (when (not encoding)
                      (raise (DtreeError (.replace (str error) "save the table as CSV" "save the tree as plain text"))
                             :from None))
                    (text-of path encoding))))
  (try
    (read-answer text data)
    (except [error DtreeError]
      (raise (DtreeError f"{path}: {error}") :from None))))

(defn #^ Answer read-answer [#^ str text #^ Dataset data]
  (let [spaced (.replace text "\xa0" " ")]
    (as-answer (if (.match OUTLINE spaced) (read-outline spaced data) (read-form text)))))

(defn #^ Answer as-answer [#^ Any form]
  (walk (node-of form (set))))

(defn #^ (get Walk Answer) node-of [#^ Any form #^ (get set int) above]
  "`above` holds the identities of the forms that enclose this one."
  (when (not (or (is-nested form) (isinstance form Mapping)))
    (return (Answer (word form))))
  (when (in (id form) above)
    (raise (DtreeError "the tree contains itself")))
  (setv items (items-of form)
        head (if (and items (not (is-nested (get items 0)))) (.lower (word (get items 0))) None))
  (when (and (= head "leaf") (not (any (map is-nested items))))
    (return (Answer "leaf" :points (list (map word (cut items 1 None))))))
  ;; The assignment's (node attribute ratio gain (unused ...) branch ...).
  (when (and (= head "node") (> (len items) 5) (not (is-nested (get items 1))))
    (setv items [(get items 1) #* (cut items 5 None)]))
  (when (or (is head None) (< (len items) 2))
    (raise (DtreeError f"{(brief (plain items))} is not a tree: expected a class, or (attribute (value subtree) ...)")))
  (setv [keys subtrees] (zip #* (map branch-of (cut items 1 None)) :strict True))
  (.add above (id form))
  (setv answers (yield (lfor subtree subtrees (node-of subtree above))))
  (.remove above (id form))
  (Answer (word (get items 0)) (tuple (zip keys answers :strict True))))

(defn #^ (| (get list Any) None) entries [#^ Any form]
  "The keys and values of a dict, in pairs; None for anything else."
  (cond
    (isinstance form Mapping) (list (.items form))
    (isinstance form Pairs) (lfor place (range 0 (len form) 2) (cut form place (+ place 2)))))

(defn #^ (get list Any) items-of [#^ Any form]
  "A list as it is, and {attribute: {value: subtree}} as (attribute (value subtree) ...)."
  (match (entries form)
    None (list form)
    [[attribute branches]] :if (entries branches) [attribute #* (or (entries branches) [])]
    _ (raise (DtreeError "a dict must be {attribute: {value: subtree, ...}}, with one attribute and a branch or more"))))

(defn #^ (get tuple #((get list str) Any)) branch-of [#^ Any form]
  (match form
    [key subtree] #((members (plain key)) subtree)
    [sign threshold subtree] :if (in (plain sign) SIGNS) #((members (plain [sign threshold])) subtree)
    _ (raise (DtreeError f"{(brief (plain form))} is not a branch: expected (value subtree)"))))

(defn #^ (get list str) members [#^ Any key]
  (lfor member (match key  ["or" #* several] several  _ [key])
        (match member
          [sign threshold] :if (in sign SIGNS) (+ sign (word threshold))
          ["known"] "known"
          _ (word member))))

(defn #^ str word [#^ Any atom]
  (when (or (is-nested atom) (isinstance atom Mapping))
    (raise (DtreeError f"expected a name or a value, but got {(brief (plain atom))}")))
  (str (plain-atom atom)))
