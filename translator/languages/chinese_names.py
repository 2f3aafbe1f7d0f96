"""Names of people and places among Mandarin words, in Simplified script.

The segmenter's own tags are only a hint: it takes 顧客 and 金黃 for people, and 東西 for a place.
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from translator.languages.chinese_words import ROLES, SURNAMES, TITLES
from translator.tokens import word_set

Segment = tuple[str, str]  # a word, and its jieba tag or one of ours
NAME, PLACE = "name", "place"

_DOUBLE_SURNAMES = "欧阳|司马|诸葛|上官|司徒|张简|范姜"
# Few everyday words begin with these.
_PLAIN_SURNAMES = frozenset(
    "陈林黄张李王吴刘蔡杨郑郭邱廖赖徐吕萧潘朱彭詹沈卢赵魏邓薛阮董蒋姚冯汪邹龚韩袁邵倪谭骆俞宋侯曹柯翁"
    "傅杜梁苏罗胡洪孙范唐秦"
)
_FAMILIAR = (
    "明美华英强芳玲婷伟杰豪琪君慧娟莉丽刚军兰敏雯萱宇翔凯志芬惠宏辉燕莲娜欣涵轩宝倩蓉珍霞勇红"
)
_GIVEN = frozenset(
    f"{_FAMILIAR}怡雅淑家俊建文国佳宗承冠柏彦廷信哲铭智正德世永荣龙祥福义雄庆成忠仁良昌兴进平安民"
    "玉秀丽月金春梅香凤桂素碧静宜诗思雨心郁佩珊如玮筱钰馨瑜晴妤庭恩品子睿宥语彤芸洁蕙仪雪琴云真依林"
    "书育嘉政伦维弘峰霖宪贤鸿达元立振耀胜清泰东中大小光天海山泽浩博皓毅钧纬威健康圣奕昱佑祐任士汉"
    "坤源瑞裕丰顺武斌彬松波涛鹏飞磊超亮红萍颖琳璇蓁茹茜薇菁菲媛婉妮冰青丹晓亚伊瑶琼贞卿娥珠绮韵羽柔"
    "孟邦启绍钦锦隆富茂盛景新之一以可又友力学菊枝樱桦枫"
)
_FOREIGN = frozenset(
    "阿埃艾爱安奥澳巴芭白柏拜班邦保鲍贝本比彼毕宾波伯勃博布查达戴黛丹道德登迪狄蒂丁东杜顿多俄厄恩尔"
    "法凡菲斐费芬佛夫弗福伏盖甘冈哥戈格葛根古哈海罕汉翰豪荷赫亨胡华霍基吉加贾杰捷金卡喀凯坎康考柯科可"
    "克肯库奎拉腊莱赖兰朗劳勒雷蕾黎里理利莉丽列林琳卢鲁路露伦罗萝洛马玛迈麦曼梅美门蒙米密敏摩莫墨默姆"
    "穆纳娜奈南内尼妮宁纽努诺欧帕潘庞培佩彭皮珀普齐奇琪乔切琼丘瑞萨塞赛桑瑟森沙莎珊圣施诗史士舒丝斯司"
    "松苏索塔泰坦汤唐特提图托瓦万旺威薇韦维温文沃乌西希锡夏谢辛欣休修逊雅亚扬耶叶伊依因英尤约泽扎詹珍"
    "思芝治朱兹卓佐茜娅曼蜜"
)
_PLACES = word_set(
    """
    台湾 台北 新北 基隆 桃园 新竹 苗栗 台中 彰化 南投 云林 嘉义 台南 高雄 屏东 宜兰 花莲 台东 澎湖
    金门 马祖 绿岛 兰屿 板桥 淡水 新店 永和 新庄 汐止 士林 北投 内湖 南港 松山 万华 木栅 天母 中坜
    竹北 丰原 鹿港 员林 斗六 左营 凤山 冈山 垦丁 罗东 礁溪 九份 乌来 莺歌 三峡 埔里 西门町 日月潭
    玉山 太鲁阁 中国 北京 上海 天津 重庆 广州 深圳 南京 杭州 苏州 西安 武汉 成都 厦门 青岛 香港 澳门
    四川 广东 福建 云南 山东 山西 河南 河北 湖南 湖北 江苏 浙江 安徽 江西 海南 西藏 新疆 长江 黄河
    日本 东京 大阪 京都 冲绳 北海道 韩国 首尔 泰国 曼谷 越南 印尼 印度 新加坡 缅甸 美国 纽约 英国
    法国 德国 俄国 瑞士 瑞典 挪威 希腊 埃及 澳洲 欧洲 亚洲 非洲 美洲 南非 西班牙 葡萄牙 意大利
    义大利 土耳其 以色列 加拿大 洛杉矶 旧金山 夏威夷 雪梨 朝鲜 南极 北极 阿里山 阳明山 合欢山
    黄山 泰山 西湖 台大
    """
)
_PEOPLE = frozenset({"川普", "麦可", "大卫", "孔子", "孟子", "李白", "杜甫", "鲁迅", "耶稣"})
# Two characters of those are a foreign name only with one of these, which spell little else.
_TELLING = frozenset("翰玛姆杰凯蒂尔莎娜妮伦彼乔迪琳菲罗丹柯黎莉蕾茜娅芭")
_FIRST_NAME = re.compile(f"[志淑雅怡俊佳美建家宗冠婉秀惠][{_FAMILIAR}]")
_NO_NAMES = re.compile(
    "马拉松|巧克力|卡拉|摩托|比基尼|卡路里|马克杯|麦克风|哈士奇|木乃伊|吉普|美[丽美]|俊[美杰]|佳丽|"
    "[建冠]军|家[燕宝]|秀[美丽]|伦理|罗[列盘]|彼此|张[扬力大开贴望]|黄[金瓜豆海]|王[子国冠]|"
    "林[立子海]|[李孙]子|杨梅|陈[列设]|朱红|洪[亮涛]|苏打|胡[子同]|高[中大小架]|金[马钟]|"
    ".*(?:[城超夜]市|地区)$"
)
_NICKNAME = re.compile(
    f"[小阿][{_FAMILIAR}]|阿[土水吉福德文义荣忠杰]|[小老][{''.join(_PLAIN_SURNAMES)}]"
)
_TITLED = re.compile(f"([{SURNAMES}]|{_DOUBLE_SURNAMES})({'|'.join(TITLES)})")
_ADDRESS = re.compile("..+[市县区乡镇省州国岛山河湖江路街港湾桥]")
_POINTING = frozenset("这那哪每几")
_MAX_SEGMENTS = 6


def with_names(segments: list[Segment], number: str) -> Iterator[Segment]:
    """The same text, with each name as one segment. `number` is the tag of a number."""
    at = 0
    while at < len(segments):
        word, tag = segments[at]
        before, before_tag = segments[at - 1] if at else ("", "")
        # After a number, 張 is a classifier.
        count, kind = (
            (0, "") if before_tag == number or before in _POINTING else _joined(segments, at)
        )
        if count:
            yield "".join(part for part, _ in segments[at : at + count]), kind
        elif parts := _parted(word, tag):
            yield from parts
        else:
            yield word, _kind(word, tag) or tag
        at += count or 1


def _parted(word: str, tag: str) -> list[Segment]:
    """A name and the word that the segmenter has joined to it: 和宜蘭, 中國隊, 說小明."""
    if len(word) < 3 or tag == NAME or word in _PLACES:
        return []
    if word[0] in "和去到在从说上找给跟" and (kind := _listed(word[1:])):
        return [(word[0], "p" if word[0] in "和跟从" else "v"), (word[1:], kind)]
    rest = word[2:]
    if (kind := _listed(word[:2])) and (len(rest) > 1 or rest in "人说话的队"):
        return [(word[:2], kind), (rest, _listed(rest) or "n")]
    return []


def _listed(word: str) -> str:
    if word in _PLACES:
        return PLACE
    return NAME if word in _PEOPLE or _NICKNAME.fullmatch(word) else ""


def title_of(name: str) -> str:
    match = _TITLED.fullmatch(name)
    return match[2] if match else ""


def is_given_name(characters: str) -> bool:
    return _GIVEN.issuperset(characters)


@lru_cache(maxsize=16384)
def _kind(word: str, tag: str) -> str:
    """Of a word that the segmenter has left whole. Its tag "nr?" is for a guessed name."""
    if tag in {NAME, PLACE} or len(word) < 2 or word in ROLES:
        return ""
    if kind := _listed(word) or (NAME if _TITLED.fullmatch(word) else ""):
        return kind
    if _NO_NAMES.match(word):
        return ""
    if not tag.startswith(("nr", "ns", "nt")):
        return ""
    foreign = sum(character in _FOREIGN for character in word)
    telling = not _TELLING.isdisjoint(word)
    if foreign == len(word) > 2 or (telling and foreign >= max(2, len(word) - 1)):
        return PLACE if tag.startswith("ns") else NAME
    if not tag.startswith("nr"):
        return PLACE if _ADDRESS.fullmatch(word) or word[:2] in _PLACES else ""
    given = sum(character in _GIVEN for character in word[1:])
    if word[0] in _PLAIN_SURNAMES and len(word) < 4:
        return NAME if given or tag == "nr?" else ""
    if word[0] in SURNAMES and len(word) < 4:
        return NAME if given == 2 or (given and tag == "nr?") else ""
    return NAME if re.match(_DOUBLE_SURNAMES, word) or _FIRST_NAME.fullmatch(word) else ""


def _joined(segments: list[Segment], at: int) -> tuple[int, str]:
    """How many segments from `at` make one name, if two or more do, and its kind."""
    first = segments[at][0]
    if first[0] not in _STARTS:
        return 0, ""
    for count in range(min(_MAX_SEGMENTS, len(segments) - at), 1, -1):
        parts = segments[at : at + count]
        name = "".join(word for word, _ in parts)
        if name in _PLACES:
            return count, PLACE
        if name in _PEOPLE or _is_personal(name, parts):
            return count, NAME
    return 0, ""


def _is_personal(name: str, parts: list[Segment]) -> bool:
    if any(word in ROLES or word in _PLACES or tag == "number" for word, tag in parts):
        return False
    # An everyday word is seldom half of a name: 連 國家, 曾 成功.
    loose = all(len(word) == 1 or tag.startswith("nr") for word, tag in parts)
    if double := re.match(_DOUBLE_SURNAMES, name):
        return len(name) <= 4 and is_given_name(name[double.end() :])
    if len(name) == 3 and name[0] in SURNAMES and is_given_name(name[1:]):
        ends_well = name[2] not in "之一以可又中大小"
        return ends_well and (name[0] in _PLAIN_SURNAMES or (loose and name[2] in _FAMILIAR))
    if len(name) == 2:
        familiar = name[0] in _PLAIN_SURNAMES and name[1] in _FAMILIAR
        familiar |= bool(_FIRST_NAME.fullmatch(name) or _NICKNAME.fullmatch(name))
        return familiar and not _NO_NAMES.match(name)
    has_hint = len(name) > 3 or any(tag.startswith("nr") for _, tag in parts)
    return loose and has_hint and _FOREIGN.issuperset(name) and not _NO_NAMES.match(name)


_STARTS = frozenset(f"{SURNAMES}小阿老志淑雅怡俊佳美建家宗冠婉秀惠司诸上").union(
    _FOREIGN, (name[0] for name in _PLACES | _PEOPLE)
)
