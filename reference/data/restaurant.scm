;; Whether to wait for a table: Russell and Norvig, Artificial Intelligence: A Modern Approach.
;; "None" is in quotes because to Hy the bare word means unknown.

(define restaurant-names
  '(Alt Bar Fri Hun Pat Price Rain Res Type Est))

(define restaurant-tdata
  '((Yes (Yes No  No  Yes Some   $$$ No  Yes French  0-10))
    (No  (Yes No  No  Yes Full   $   No  No  Thai    30-60))
    (Yes (No  Yes No  No  Some   $   No  No  Burger  0-10))
    (Yes (Yes No  Yes Yes Full   $   Yes No  Thai    10-30))
    (No  (Yes No  Yes No  Full   $$$ No  Yes French  >60))
    (Yes (No  Yes No  Yes Some   $$  Yes Yes Italian 0-10))
    (No  (No  Yes No  No  "None" $   Yes No  Burger  0-10))
    (Yes (No  No  No  Yes Some   $$  Yes Yes Thai    0-10))
    (No  (No  Yes Yes No  Full   $   Yes No  Burger  >60))
    (No  (Yes Yes Yes Yes Full   $$$ No  Yes Italian 10-30))
    (No  (No  No  No  No  "None" $   No  No  Thai    0-10))
    (Yes (Yes Yes Yes Yes Full   $   No  No  Burger  30-60))))
