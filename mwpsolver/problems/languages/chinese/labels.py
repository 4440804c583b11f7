"""Chinese labels of problems, as parts of verbose patterns."""

_INDEX = r"(?:\d{1,3}|[一二三四五六七八九十]{1,3})"

# "五、六年级" are two grades, and "第3题有…" speaks of a question.
LABEL = rf"""(?:第{_INDEX}题|(?:例题?|[习问]?题|题目|练习)[ ]?{_INDEX})(?:[.．、:：](?!\d)|\s)
    | 【例题?{_INDEX}】
    | (?:[一二三四五六七八九十]、(?![二三四五六七八九十])|[(（][一二三四五六七八九十][)）])"""
NO_LABEL_BEFORE = "[一二三四五六]?班|[二三四五六]年级"  # （3）班 and 3、四年级
MARKS = "分"
