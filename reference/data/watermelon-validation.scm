;; The validation half of set 2.0: Zhou Zhihua, Machine Learning, table 4.2.

(define watermelon-validation-names
  '(脐部 色泽 根蒂 敲声 纹理 触感))

(define watermelon-validation-tdata
  '((是 (凹陷 青绿 蜷缩 沉闷 清晰 硬滑))
    (是 (凹陷 浅白 蜷缩 浊响 清晰 硬滑))
    (是 (稍凹 乌黑 稍蜷 浊响 清晰 硬滑))
    (否 (稍凹 乌黑 稍蜷 沉闷 稍糊 硬滑))
    (否 (平坦 浅白 硬挺 清脆 模糊 硬滑))
    (否 (平坦 浅白 蜷缩 浊响 模糊 软粘))
    (否 (凹陷 青绿 稍蜷 浊响 稍糊 硬滑))))
