"""The words of Mandarin and English that relate one clause or thing to another."""

from translator.tokens import word_set

CONDITIONALS = frozenset({"如果", "要是", "假如", "若", "万一", "除非", "只要", "if", "unless"})
# Without one of these, the words around it say something else: tea or coffee, bitten by a dog.
RELATIONS = word_set(
    "or than by behind under over near between before after until without except "
    "或 或者 或是 还是 比 被 除了"
)
CONSEQUENTS = frozenset({"就", "那", "那么", "才", "then"})
WHETHER = frozenset({"know", "ask", "wonder", "see", "check", "sure", "as"})
FURTHER = frozenset({"而且", "并且", "或", "或者", "或是"})
TOPIC_OPENERS = (("至于",), ("关于",), ("as", "for"))
