"""The closed classes of Mandarin, in Simplified script, which is the segmenter's."""

import re

from translator.tokens import Role, word_set

_CLASSES = {
    Role.PARTICLE: "的 了 着 之 啊 呀 啦 喔 哦 嘛 呢 吧 嗯 呃 耶 唷 哟 呗 啰",
    Role.FUNCTION: "是 在 很 就 就是 把 得 地 所 而 于 都 一下 请问",
    Role.MODAL: "要 想 会 能 可以 能够 应该 必须 需要 想要 愿意 敢 喜欢 希望 打算 肯 愿",
    Role.WH: "什么 啥 甚么 哪里 哪儿 哪边 为什么 为何 怎么 怎样 怎么样 怎么办 如何 何时 多久 "
    "什么时候 多少钱 几点 干嘛 怎么了 多长时间",
    Role.PREPOSITION: "被 比 从 向 往 离 对 为 为了 替 由 关于 除了 跟 前 后 之后",
    Role.CONJUNCTION: "和 与 及 以及 或 或者 或是 还是 如果 要是 假如 万一 因为 所以 因此 但 但是 "
    "可是 不过 虽然 而且 并且 然后 否则 不然 要不然 除非 "
    "只要 即使 不管 无论 不论 不但 不仅 时候 时 的话",
    Role.TIME: "今天 明天 昨天 前天 后天 现在 早上 上午 中午 下午 晚上 今晚 明晚 昨晚 半夜 凌晨 "
    "今年 明年 去年 每天 每年 刚才 刚刚 最近 以前 之前 以后 未来 将来 周末 下次 上次 平常",
    Role.PERSON: "我 你 妳 您 他 她 它 我们 你们 妳们 他们 她们 咱们 大家 自己 别人 谁 爸爸 妈妈 "
    "哥哥 姊姊 姐姐 弟弟 妹妹 爷爷 奶奶 外公 外婆 叔叔 阿姨 姑姑 舅舅 太太 丈夫 妻子 儿子 孩子 "
    "朋友 同学 同事 老板 警察 司机 邻居 小姐 牠 狗 猫 小狗 小猫 老鼠 老虎 狮子 蛇 熊 狼 "
    "猴子 大象 兔子 蚊子 蜜蜂 鲨鱼 鳄鱼",
    Role.NOUN: "下一站 下一个 下一位 下一页 下一题 下一班",
    Role.DETERMINER: "这 那 这些 那些 每 哪 哪些 几 多少 别的 其他",
    Role.DEGREE: "非常 太 最 更 较 比较 特别 有点 十分",
    Role.ADVERB: "请 也 再 还 又 只 才 先 常 常常 一起 一定 已经 一直 马上 可能 千万 一点 一点点 "
    "最好 最多 最少 难道 仍",
    Role.VERB: "有 给 到 用 让 叫 帮 帮忙 等 去 来 明白 谢谢 工作 游泳 上课 下课 下雨 挂号 发烧 "
    "左转 右转 穿 丢 选 刷 掉 入内",
}
ROLES = {word: role for role, words in _CLASSES.items() for word in words.split()}
ROLE_BY_TAG = {
    **dict.fromkeys(("v", "vd", "vg", "vi", "i", "l"), Role.VERB),
    **dict.fromkeys(("a", "ad", "an", "ag", "b", "z"), Role.ADJECTIVE),
    **dict.fromkeys(("d", "dg"), Role.ADVERB),
    **dict.fromkeys(("n", "ns", "ns?", "nr?", "nz", "nt", "s", "vn", "zg"), Role.THING),
    "p": Role.PREPOSITION,
    "c": Role.CONJUNCTION,
}
LINKS = word_set("和 与 及 以及 而且 并且 且 并")  # "and", which signers show by a list
PRONOUNS = word_set("我 你 妳 您 他 她 它 我们 你们 妳们 他们 她们")
SERIAL_VERBS = word_set("去 来 到 帮 坐 搭 用")
ASKING = word_set(
    "谁 哪 哪些 几 多少 难道 哪家 哪位 哪样 什么样 怎么回事 几点钟 几时 多大"
)  # besides the wh-words that may move
WHICH_ONE = re.compile("哪一[^天]")  # 哪一天 is also "some day"
ASKING_TERM = re.compile("哪一个|怎么会")
# Several words are read as one gloss only if that hides no person, negation or question.
NOT_IN_TERM = re.compile("[我你妳您他她不没别未无非的了是吗呢谁几]|什么|多少|哪(?!一)|怎(?!么会)")
EXTENTS = word_set("大 高 远 长 重 深 宽")  # 多 before one of these asks how much
ASKING_END = re.compile("^[对是]吧$|真的假的$|^还有呢$")
PERSON_ENDINGS = tuple("人师生员士者孩儿亲客长民")
SURNAMES = (
    "陈林黄张李王吴刘蔡杨许郑谢洪郭邱曾廖赖徐周叶苏庄吕江何萧罗高潘简朱钟游彭詹胡施沈余卢梁赵颜"
    "柯翁魏孙戴范方宋邓杜傅侯曹薛丁卓阮马董温唐蓝石蒋古纪姚连冯欧程汤田康姜白汪邹尤巫黎涂龚严韩"
    "袁金童陆夏柳邵钱伍倪于谭骆熊任甘秦顾毛章史官万俞雷饶"
)
TITLES = word_set(
    "先生 小姐 老师 医生 医师 太太 同学 教授 经理 校长 主任 女士 师傅 阿姨 "
    "伯伯 叔叔 奶奶 爷爷 妈妈 老板 律师 院长 部长 市长 总统 董事长 "
    "护理师 药师 博士 警官 教练"
)

# A classifier only says that something is counted; a measure says how much.
CLASSIFIERS = word_set("个 位 只 张 本 条 件 辆 台 支 枝 颗 间 部 把 顶 封 棵")
MEASURES = word_set(
    "个月 个小时 个钟头 个星期 个礼拜 点钟 分钟 小时 公斤 公里 公分 公尺 块钱 点 分 秒 天 年 月 "
    "日 号 周 岁 元 块 杯 碗 瓶 包 盒 份 双 次 遍 楼 页 度 题 课 站 班 路 种 倍 折 排 片 名"
)
CLOCK_AND_CALENDAR = word_set("点 点钟 月 日")
NUMERAL_IDIOMS = word_set("千万 万一 十分 一点 一点点 一一 一半")
DATE = re.compile("[上下这每]?个?(星期|礼拜|周)[一二三四五六日天]?|[上下这每]个?月")

NEGATORS = {
    "不": "不",
    "没": "沒有",
    "没有": "沒有",
    "别": "不要",
    "勿": "不要",
    "甭": "不用",
    "不是": "不是",
    "还没": "還沒",
    "还没有": "還沒",
    "未": "未",
    "尚未": "尚未",
    "从未": "從未",
    "从来没有": "從來沒有",
    "不曾": "不曾",
    "无": "無",
    "非": "非",
    "并非": "不是",
}
NEGATIVE_MODALS = word_set(
    "不要 不想 不会 不能 不可以 不可 不用 不必 不该 不应该 不需要 不想要 不愿意 不敢 不喜欢 不肯 "
    "不准 不许 无法 没办法 没有办法 没法 禁止 严禁"
)
# Spelled with a negator, but negating nothing.
NOT_NEGATIONS = re.compile(
    "不错|不客气|对不起|不好意思|差不多|不过|不但|不仅|不管|不论|不然|不久|不断|不少|不得了|"
    "了不起|不得不|不小心|不幸|不料|不如|不禁|忍不住|怪不得|说不定|不知不觉|甜不辣|不倒翁|要不|"
    "不要紧|不用谢|不见不散|不可思议|不免|不时(?![尚髦])|无奈|"
    "无比|不已|不懈|不光(?![彩滑])|迫不及待|爱不释手|美不胜收|"
    "(?:络绎|滔滔)不绝|"
    "没有?关系|没有?问题|没错|[淹沉埋出]没|没收|无聊|无论|无线|无尾熊|无人机|无所谓|无数|"
    "非常|非洲|[除是南]非|未来|[特分区类性个差离告识级派辨鉴判道送]别|别[人的墅名针扭处致离称号样国]"
)
NEGATING = re.compile("[不没别勿甭未无非]|禁止|严禁")
A_NOT_A = re.compile(
    r"(?<![不没])(?:(?P<half>喜|可|知|认|好|需|同|明|舒|方|清|愿|记|应|高|开|漂)不"
    r"(?P<whole>(?=(?P=half))(?:喜欢|可以|知道|认识|好吃|好看|需要|同意|明白|舒服|方便|清楚|"
    r"愿意|记得|应该|高兴|开心|漂亮))"
    r"|(?P<verb>[^不没我你他她]{1,2})[不没](?P=verb)(?!起)|(?P<formal>[是能可])否)"
)

_PLAIN = "[去来吃喝买卖看听说写走坐等懂做给带用到动怕忙累痛疼冷热贵大小高快慢远近好对在哭睡]"
_CONCRETE = "[水茶汤酒饭菜药肉鱼面书票字信车船手脸碗门窗灯]|咖啡|牛奶|电视|电影|火车|飞机|衣服"
# Dictionary words of the segmenter that are only their parts side by side.
PHRASES = tuple(
    re.compile(pattern)
    for pattern in (
        "([我你他她]们?|这|那)([会要想是有能在的去来爱家]|不.*|没.*)",
        f"(不|没有?|别|勿)({_PLAIN})",
        "(不能|不会|不要|不是|不可|不敢)(不)",
        "([也都还就并绝决请]|从来|千万|一定)([不没别勿].*)",
        "([一二三四五六七八九十]+)(月)([一二三四五六七八九十]+)",
        f"([一两二三四五六七八九十]+)([杯碗瓶本张条包盒])({_CONCRETE})",
        "(太)(紧张|[饱旧短紧胖瘦油重轻湿干甜咸辣苦吵暗亮长低差脏挤松薄厚深]了?)",
        "(太|最)([多少好大小快慢高忙累难贵远近冷热早晚久]了?)",
        "(很|十分(?!钟|之)|非常|有点(?!儿))(.+)",
        "([我你他她])([爱恨帮想])([我你他她])",
        "([妳您])([是好])",
        "([^为除不罢得算])(了|吗|吧|呢)",
        "(..)(吗|吧|呢|呀|啊|啦|喔)",
        "(别)([^人的墅名针扭处致离称号样国])",
        "(别)([^人的])(了)",
        "(别)([^人的墅名针扭处致离称号样国具出有].)",
        "(比较)(.+)",
        "(谢谢|感谢)([你妳您])",
        "([妳您你我他她])(自己)",
        "(没)(生气|时间)",
        "(不)([让给])",
        "(跟)([我你他她])([来走去])",
        "(几)([个位只张本条件])(.)",
        "([别没不])([^人的有是如])([我你他她])",
        "([帮给找爱叫请问等跟和对教送]|告诉|谢谢)([我你他她]{1,2}们?)",
        f"({_PLAIN}|[想要请])([一两二三四五六七八九十几][下个杯碗次遍本张点])",
        "([想要会能请])([去来吃喝买看说])",
        "(在|去|到)(家|哪里?|哪儿|这里|那里)",
        "([这那哪每几])([个位只张本条件辆台间杯碗次种天岁楼号块])",
        "(几)([月日袋项包瓶份双页题课站班路分秒])",
        "(今天|明天|昨天|每天)(..)",
        "([有做吃说是干])(什么)",
    )
)
# A long word that is just its parts, which is split if one of them is a gloss: 換衣服, 注意安全.
COMPOSITE = re.compile(
    "[换吹玩搭骑穿晒吃喝买卖看](?!笑|具|档|守|护|家)|新(?=手机|衣服|朋友|同学)|[热冰](?=咖啡|牛奶)"
)
VERB_AND_OBJECT = re.compile(f"([喝吃买卖看写坐搭洗开关])({_CONCRETE})")
# With these, a thing that comes first could be read as the one that acts.
REVERSIBLE = word_set("撞 咬 追 打 推 踢 压 砸 碰 伤 害 杀 吓 刺 烫 撞到 打到 碰到")
NO_AGENTS = frozenset({"它", "牠", "狗", "猫", "小狗", "小猫"})
AFFIXES = frozenset("子儿头们性化色")  # characters that need no sign of their own
