"Private copies of a module, in which some names mean something else.

This is how limits, traces and a student's procedures get inside the port's recursions.
The port's files know nothing of them, and no other caller is affected."

(import collections.abc [Mapping]
        types [FunctionType ModuleType])


(defn #^ ModuleType rewired [#^ ModuleType module #^ "Mapping[str, object]" replacements]
  "A copy of `module` whose functions call each other's copies, or else `replacements`."
  (setv copy (ModuleType module.__name__))
  (for [[name value] (list (.items (vars module)))]
    (setattr copy name
             (cond (in name replacements) (get replacements name)
                   (and (isinstance value FunctionType) (is value.__globals__ (vars module)))
                     (FunctionType value.__code__ (vars copy) None value.__defaults__)
                   True value)))
  copy)
