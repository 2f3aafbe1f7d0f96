"""Mandarin homographs, in the notation of `senses`. Patterns are Simplified, like token keys."""

from functools import lru_cache

from translator.languages.senses import Senses
from translator.tokens import Role, Token

_CLASSES = {
    "PRONOUN": "我 你 您 他 她 我们 你们 他们 她们",
    "COUNT": "NUMBER 这 那 哪 每 几",
    "ITEM": "THING NOUN NAME",
    "POSTURE": "着 起来 好 稳 直 了 一下 在 很 多久",
    "FEELING": "热 冷 累 饿 渴 痛 疼 想 喜欢 怕 烦 香 棒 辣 困 紧张 担心 感动 无聊 可爱 开心 难过",
    "CATEGORY": "水果 地方 物品 问题 国家 城市 动物 食物 方面 语言 科目 原因 症状 活动",
    "VEHICLE": "车 车子 汽车 机车 摩托车",
}

_TABLE = """
站 (stops) = 站(車站) same
    COUNT [站] !着
站 (stop) = 站(車站) thing
    到|进|出|下|本|终点|起点 [站]; THING [站] !POSTURE; THING [站] 在 哪|哪里; 到|在|去 NAME [站]
    到 THING [站] 了
等 (and so on) = 等等 noun
    ITEM STOP|和|与|及 ITEM [等] !PERSON|!了|!一下|!NUMBER; ITEM [等] CATEGORY
对 (pair) = 對(雙) measure
    NUMBER [对] !PRONOUN; COUNT [对] 夫妻|夫妇|情侣|耳环|父母
对 (towards) = 對(向) preposition
    !STOP|!的|!得|!很|!答|!猜|!做|!说 [对] PERSON|ITEM|DETERMINER|什么|着
    STOP [对] PERSON|ITEM|DETERMINER !是|!也|!就|!要|!知道|!STOP
照 (photograph) = 照(拍攝) verb
    [照] x|相|片|超音波|胃镜|NUMBER|张; 帮 PERSON [照]
照 (according to) = 按照 preposition
    !太阳|!阳光|!光|!灯 [照] 着|PERSON|ITEM|DETERMINER|VERB|!镜子
动 (operate) = 動手術 verb
    [动 手术]
行 (line) = 行(行列) same
    NUMBER|哪|每|几 [行]; 这|那 [行] 字
行 (all right) = 可以 verb
    STOP|也|就|都|还|才|这样|那样|PRONOUN [行] STOP|了|啊|吧
家 (classifier) = 家 particle
    COUNT [家] ITEM|ADJECTIVE|!的
家 (shop) = 家(店家) noun
    COUNT [家] !PERSON
门 (classifier) = 門 particle
    COUNT [门] 课|课程|语言|外语|生意|学问|技术
还 (return) = 還(歸還) verb
    [还] PRONOUN|钱|书|给|了; 要|没|没有|不|去 [还] STOP
长 (grow) = 長(生長) verb
    !很|!太|!DEGREE [长] 得|出|高|胖; !很|!太|!DEGREE|!变 [长] 了 ITEM|NUMBER
好 (several) = 好幾 determiner
    !VERB [好 几]; 有|买|去|等|来 [好 几]
好 (done) = 好(完成) same
    准备|做|写|煮|修|收|办|装|洗|订|想 [好] 了
好 (very) = 很 degree
    !VERB|!很|!DEGREE|!NEGATION|!ADVERB|!什么 [好] ADJECTIVE|FEELING|!好|!新
    觉得|感觉|真的|也 [好] ADJECTIVE|FEELING|!好|!新
看 (consult) = 看(就診) verb
    [看] 医生|医师|牙医|中医|门诊|急诊|牙科|眼科
看 (try) = 看(嘗試) verb
    试|试试|想想|问问|吃吃|穿穿|找找|说说|听听 [看] STOP|吧
一点 (one o'clock) = 一點鐘 time
    下午|中午|凌晨|半夜|早上|晚上 [一点] !都|!也; [一点] 见|整
加油 (refuel) = 加(汽)油 verb
    VEHICLE [加油]; VEHICLE MODAL|NEGATION|去|该 [加油]
过去 (go over) = 過去(前往) verb
    MODAL|走|跑|拿|送|开|寄|传|马上|现在|先 [过去]; PERSON [过去] STOP|找|看|拿|接|帮|一下|吧
先生 (husband) = 丈夫 person
    !谢谢 我|你|您|她 [先生]; 我|你|您|她 的 [先生]
要 (about to) = 要(將要) same
    [要] 下雨|下雪|迟到
快 (soon) = 快(即將) adverb
    !很|!DEGREE [快] 要|到|下雨|迟到|下课|下班|没|没有
走 (leave) = 走(離開) verb
    要|先|该|得|已经|PERSON [走] 了 STOP; 先 [走] STOP
路 (route) = 路(路線) same
    NUMBER|几|!半|!一 [路]; 一 [路] 公车|公交车
成 (become) = 成(變成) verb
    VERB [成] ITEM|NUMBER|PERSON; [成] 了 ITEM|PERSON
花 (spend) = 花(花費) verb
    [花] 钱|时间|多少|多少钱|很多|NUMBER; PERSON|ADVERB [花] 了
坏 (broken) = 壞掉 same
    THING [坏] 了
麻烦 (please) = 請 adverb
    STOP [麻烦] 你|您|你们 VERB|ADVERB
会 (meeting) = 會議 thing
    开|个|场 [会] STOP|了|的
"""


def _forms(token: Token) -> frozenset[str]:
    return _word_forms(token.key, token.role)


@lru_cache(maxsize=16384)
def _word_forms(key: str, role: Role) -> frozenset[str]:
    return frozenset({key, role.name})


SENSES = Senses(_TABLE, _CLASSES, _forms)
