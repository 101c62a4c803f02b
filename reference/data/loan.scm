;; Who gets a loan, by age, job, house and credit: Li Hang, Statistical Learning Methods, table 5.1.

(define loan-names
  '(年龄 有工作 有自己的房子 信贷情况))

(define loan-tdata
  '((否 (青年 否 否 一般))
    (否 (青年 否 否 好))
    (是 (青年 是 否 好))
    (是 (青年 是 是 一般))
    (否 (青年 否 否 一般))
    (否 (中年 否 否 一般))
    (否 (中年 否 否 好))
    (是 (中年 是 是 好))
    (是 (中年 否 是 非常好))
    (是 (中年 否 是 非常好))
    (是 (老年 否 是 非常好))
    (是 (老年 否 是 好))
    (是 (老年 是 否 好))
    (是 (老年 是 否 非常好))
    (否 (老年 否 否 一般))))
