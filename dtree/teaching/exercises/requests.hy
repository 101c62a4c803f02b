"What an exercise must be like, and the requests that no table can meet."

(import typing [Any NamedTuple]
        dtree.teaching.grading.forks [leaves-ties-open]
        dtree.teaching.exercises.themes [MOST-CONTINUOUS MOST-NOMINAL]
        dtree.learner.methods [configure]
        dtree.support.messages [DtreeError counted])

(setv MOST-ROWS 60
      ;; These differ only in what they do with unknown values.
      BY-GAIN #{"handout" "id3" "zhou"})


(defclass Request [NamedTuple]
  #^ int seed
  #^ str method
  #^ int rows
  #^ int attributes
  #^ int continuous
  #^ int unknowns
  #^ (| int None) depth
  #^ bool unique
  #^ bool tie
  #^ (| str None) disagree

  (defn #^ str command [self]
    "The command that makes this exercise again."
    (.join " " ["dtree exercise"
                #* (gfor [name value] (.items (._asdict self))
                         :if (or value (= name "seed"))
                         (if (is value True) f"--{name}" f"--{name} {value}"))])))


(defn #^ None check [#^ Request request]
  (check-range "seed" request.seed 0 (** 2 64))
  (check-range "rows" request.rows 4 MOST-ROWS)
  (check-range "continuous" request.continuous 0 MOST-CONTINUOUS)
  (check-range "attributes" request.attributes (max 1 request.continuous) (+ MOST-NOMINAL request.continuous))
  (check-range "unknowns" request.unknowns 0 (// (* request.rows request.attributes) 3) ", a third of the values")
  (when (is-not request.depth None)
    (check-range "depth" request.depth 1 (- request.rows 1) f" with {request.rows} rows"))
  (when (is-not request.disagree None)
    (configure request.disagree))
  (setv cause (contradiction request))
  (when cause
    (raise (DtreeError cause))))

(defn #^ None check-range [#^ str option #^ Any value #^ int least #^ int most #^ str [reason ""]]
  (when (not (and (is (type value) int) (<= least value most)))
    (raise (DtreeError f"--{option} must be a whole number from {least} to {most}{reason}, not {value !r}"))))

(defn #^ (| str None) contradiction [#^ Request request]
  (setv method (configure request.method))
  (cond
    (and request.unique request.tie) "--unique asks for one right tree and --tie for several; choose one"
    (and request.tie (not (leaves-ties-open method)))
      f"method {method.name} has rules for every tie, so --tie cannot give it several right trees"
    (and (> (or request.depth 0) request.attributes) (not request.continuous) (not method.regroups))
      (+ f"--depth {request.depth} is impossible with {(counted request.attributes "nominal attribute")}, "
         "as a path tests each once; raise --attributes, or give --continuous")
    (= request.disagree method.name) f"method {method.name} cannot disagree with itself; give --disagree another"
    (and (<= #{method.name request.disagree} BY-GAIN) (not request.unknowns))
      f"methods {method.name} and {request.disagree} score alike where no value is unknown; give --unknowns"))
