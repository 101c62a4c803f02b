"An assignment as files: what students are given, and an archive for Gradescope."

(import io [BytesIO]
        json
        pathlib [Path]
        re
        textwrap [fill]
        typing [Any NamedTuple]
        zipfile [ZIP-DEFLATED ZipFile ZipInfo]
        hy
        dtree.teaching.code.assignments [Assignment Procedure]
        dtree.teaching.code.grading [UNWRITTEN]
        dtree.teaching.code.solution [scheme-text])

(setv HERE (. (Path __file__) parent)
      WIDTH 110
      SETUP #[sh[
#!/usr/bin/env bash
# Gradescope runs this once, as it builds the image. Choose Ubuntu 22.04 or later.
set -euo pipefail
root=${AUTOGRADER_ROOT:-/autograder}
python=python3
python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' || python=python3.11
apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install -y "$python-venv" @schemes@
"$python" -m venv "$root/venv"
"$root/venv/bin/pip" install hy==@hy@
# Hy compiles dtree at its first run, which no student should wait for.
PYTHONPATH=$root/source "$root/venv/bin/python" -P -m dtree grade-code "$root/source/starter@suffix@" --assignment @assignment@
]sh]
      RUN #[sh[
#!/usr/bin/env bash
set -euo pipefail
weights=@weights@
root=${AUTOGRADER_ROOT:-/autograder}
cd "$root/submission"
program=solution@suffix@
[ -f "$program" ] || program=.
PYTHONPATH=$root/source "$root/venv/bin/python" -P -m dtree grade-code "$program" \
  --assignment @assignment@ --weights "$weights" --format gradescope > "$root/results/results.json"
]sh])


(defclass Notation [NamedTuple]
  "How a language writes a comment, a procedure, a definition and a list of its tests, and how the tests are run."
  #^ str suffix
  #^ str comment
  #^ str stub
  #^ str definition
  #^ str tests
  #^ str command

  (defn #^ str name [self #^ str words]
    (if (= self.suffix ".py") (.replace (.replace words "-" "_") " " ", ") words))

  (defn #^ str data [self #^ Any form]
    (match self.suffix
      ".scm" (scheme-text form)
      ".py" (json.dumps form)
      _ (.replace (json.dumps form) "," ""))))

(setv NOTATIONS
      {"scheme" (Notation ".scm" ";;" "(define ({0} {1})\n  (error \"{2}\"))" "(define {0}\n  '({1}))" "tests.scm"
                          "`mit-scheme --quiet --load tests.scm` or `guile tests.scm`")
       "hy" (Notation ".hy" ";;" "(defn {0} [{1}]\n  (raise (NotImplementedError \"{2}\")))" "(setv {0}\n  [{1}])"
                      "tests.py" "`hy tests.py`")
       "python" (Notation ".py" "#" "def {0}({1}):\n    raise NotImplementedError(\"{2}\")" "{0} = [\n   {1}]" "tests.py"
                          "`python3 tests.py`")})


(defn #^ "dict[str, str]" student-files [#^ Assignment assignment #^ Notation notation]
  {"README.md" (specification assignment notation)
   f"solution{notation.suffix}" (starter assignment notation)
   f"data{notation.suffix}"
     (.join "\n" (gfor [number table] (enumerate assignment.public 1)
                       [name form] (zip (.split (. assignment procedures [-1] parameters)) table.arguments :strict True)
                       :setv between (+ (if (= notation.suffix ".py") "," "") (if (is form table.rows) "\n   " " "))
                       (+ (.format notation.definition f"{name}{number}" (.join between (map notation.data form))) "\n")))
   notation.tests (public-tests assignment notation)})

(defn #^ str starter [#^ Assignment assignment #^ Notation notation]
  (.join "\n" (gfor each assignment.procedures
                    :setv stub (.format notation.stub (.name notation each.name) (.name notation each.parameters) UNWRITTEN)
                    f"{notation.comment} {(if each.required "" "Optional. ")}{each.summary}\n{stub}\n")))

(defn #^ "list[list[Any]]" examples [#^ Assignment assignment #^ Procedure procedure]
  "Each public call's arguments, and its result."
  (lfor arguments (if (is procedure (get assignment.procedures -1))
                    (gfor table assignment.public table.arguments)
                    (gfor cases (.values procedure.checks) (get cases 0)))
        [arguments (json.loads (json.dumps (procedure.right #* arguments))
                               :parse-float (fn [text] (round (float text) 4)))]))

(defn #^ str public-tests [#^ Assignment assignment #^ Notation notation]
  "Only calls and their results, so that it gives no solution away."
  (setv python (get NOTATIONS "python")
        own (if (= notation.tests python.tests) python notation))
  (filled (.read-text (/ HERE f"{notation.tests}.in") :encoding "utf-8")
          :solution f"solution{notation.suffix}"
          :cases (.join (if (is own python) ",\n    " "\n    ")
                        (gfor each assignment.procedures  example (examples assignment each)
                              (.data own [(.name own each.name) (if each.required "required" "optional") #* example])))))

(defn #^ str specification [#^ Assignment assignment #^ Notation notation]
  (setv learner (get assignment.procedures -1)
        [[_ tree] #* _] (examples assignment learner))
  (defn #^ str paragraph [#^ str text]
    (fill (.join " " (.split text)) WIDTH :break-on-hyphens False))
  (.join "\n\n"
         [f"# {assignment.title}"
          (paragraph (+ f"Write a program that learns a decision tree. Fill in `solution{notation.suffix}`, and hand it in."
                        (if (= notation.suffix ".scm") "" " Below, brackets are lists, and words strings.")))
          #* (gfor rule assignment.rules (paragraph (.replace rule "*" "×")))
          (paragraph f"Ties may go either way, and lists be in any order. The first table in `data{notation.suffix}` gives:")
          f"    {(.data notation tree)}"
          (.join "\n" ["| Procedure | Arguments | Result | Points |" "|---|---|---|---|"
                       #* (gfor each assignment.procedures
                                (+ f"| `{(.name notation each.name)}` | `{(.name notation each.parameters)}` "
                                   f"| {each.summary} | {each.points :g}{(if each.required "" ", optional")} |"))])
          (paragraph (+ "An optional procedure is marked only if you write it; otherwise its points go to the learner. "
                        f"Run the public tests with {notation.command}. They need the shapes given here. "
                        "Your program will be marked on other tables, with other names and up to five classes."))
          ""]))

(defn #^ str filled [#^ str template #^ str #** blanks]
  (re.sub r"@(\w+)@" (fn [found] (get blanks (get found 1))) template))

(defn #^ bytes archive [#^ str name #^ Assignment assignment #^ Notation notation #^ "list[str]" weights]
  "Gradescope's two scripts, and dtree's source for them to run."
  (setv package (get HERE.parents 1)
        scripts (dfor [script text] [#("setup.sh" SETUP) #("run_autograder" RUN)]
                      script (filled text :assignment name :suffix notation.suffix :weights (.join "," weights)
                                     :hy hy.__version__ :schemes (if (= notation.suffix ".scm") "guile-3.0 mit-scheme" "")))
        written (BytesIO))
  (with [zipped (ZipFile written "w")]
    (for [[path text] (.items (| scripts
                                 {f"starter{notation.suffix}" (starter assignment notation)}
                                 (dfor file (sorted (.rglob package "*")) :if (in file.suffix [".hy" ".py" ".scm"])
                                       (.as-posix (.relative-to file package.parent))
                                       (.read-text file :encoding "utf-8"))))]
      (setv entry (ZipInfo path)
            entry.external-attr (<< (if (in path scripts) 0o100755 0o100644) 16))
      (.writestr zipped entry text ZIP-DEFLATED)))
  (.getvalue written))
