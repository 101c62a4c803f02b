;; The training half of set 2.0: Zhou Zhihua, Machine Learning, table 4.2.
;; 脐部 stands first because the book gives it the tie at the root.

(define watermelon-train-names
  '(脐部 色泽 根蒂 敲声 纹理 触感))

(define watermelon-train-tdata
  '((是 (凹陷 青绿 蜷缩 浊响 清晰 硬滑))
    (是 (凹陷 乌黑 蜷缩 沉闷 清晰 硬滑))
    (是 (凹陷 乌黑 蜷缩 浊响 清晰 硬滑))
    (是 (稍凹 青绿 稍蜷 浊响 清晰 软粘))
    (是 (稍凹 乌黑 稍蜷 浊响 稍糊 软粘))
    (否 (平坦 青绿 硬挺 清脆 清晰 软粘))
    (否 (凹陷 浅白 稍蜷 沉闷 稍糊 硬滑))
    (否 (稍凹 乌黑 稍蜷 浊响 清晰 软粘))
    (否 (平坦 浅白 蜷缩 浊响 模糊 硬滑))
    (否 (稍凹 青绿 蜷缩 沉闷 稍糊 硬滑))))
