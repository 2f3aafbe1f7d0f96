"""The reading of a character by its neighbours. Model-written.

A line has characters, a reading (? for none), and a pattern over the Simplified text in which _
stands for the character. The first line that fits decides.
"""

import re
from functools import cache

_SHORTHAND = {
    "<who>": "(?:[我你妳您他她它牠]们?|大家|自己)",
    "<number>": "[一二两三四五六七八九十百千万几半每]",
    "<very>": "(?:很|太|好|真|最|更|较|超|蛮|挺|越|非常|特别|这么|那么|多么|有点|相当|十分|不够)",
    "<end>": "(?![一-鿿])",
    "<start>": "(?<![一-鿿])",
}

Rules = dict[str, list[tuple[str, str]]]


def _rules(text: str) -> Rules:
    rules: Rules = {}
    for characters, sound, pattern in map(str.split, text.strip().splitlines()):
        for character in characters:
            rules.setdefault(character, []).append((sound.strip("?"), pattern))
    return rules


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"<\w+>", lambda name: _SHORTHAND[name[0]], pattern))


def compile_all() -> None:
    for rules in (*ALWAYS.values(), *ALONE.values()):
        for _, pattern in rules:
            _compiled(pattern)


def reading(rules: Rules, character: str, scene: str) -> str | None:
    """Pinyin, "" if the rules say that it is in doubt, or None if they say nothing."""
    fitting = (sound for sound, rule in rules.get(character, ()) if _compiled(rule).search(scene))
    return next(fitting, None)


# These come before the dictionary, whose words the segmenter also finds where none was meant.
ALWAYS = _rules("""
当 ? _[作做成]
和 huo5 暖_
和 he2 _(?:[谐睦蔼煦尚]|平(?![常时均日板面行方地原])|[气好解善]<end>)|[温缓柔祥共饱亲]_
和 he2 [永中]_[区市路]|[穿件]_服
和 ? _(?:[气好解善]?<end>|[服风室声弦])|[调随求讲总附搅]_|_[气好解善][的地了]|[酸碱]中_
和 ? <start>[永中]_
和 han4 _
署 shu3 _
露 ? _[出骨脸面]
的 de5 [^目]_[士当]|(?:题|节|项|科|数|眉|曲)目_
得 de5 [觉记懂晓显值舍免省使难认]_(?!到)(?<!难_)|[变长过来]_(?![到分奖知])
得 de2 [获取赢难心所]_(?![很太非好])
得 de5 _到处
得 de5 [看听做找买想吃拿]_[到见懂出起]
地 ? [土天大满遍特]_[说走跑看]
都 du1 _会[区公]|[大首港]_会?<end>
都 dou1 _[会是](?<![首成京]_.)
还 hai2 _[是有没在要会能不](?<![归偿退]_.)
为 wei4 因_|_什么|<start>_[了何]
为 wei2 [认以成作称视身]_(?!了|什么)
长 zhang3 [校班家组院部市县村里队团社会店局科处]_(?![期久时得度途短])
长 zhang3 [股师学兄首船机园厂乡镇厅署所馆处族酋]_(?![期久时得度途短])
长 zhang3 _大(?![衣约概])
长 zhang3 (?:秘书|执行|理事|董事|护理)_
长 chang2 <very>_(?![大高])|_[龙椅凳]
好 hao3 <very>_(?![奇客动胜])|_(?:事|学生|学校)
中 zhong1 [其心高国家之当空]_
行 hang2 第<number>+_
调 diao4 被_
调 ? _[到为至]
背 ? _起
行 xing2 [不可还都就也才]_<end>
种 zhong3 (?:<number>|[这那哪各某])_
重 zhong4 <very>_(?![新复])
教 jiao1 _(?:<who>|书|过|导?不会)(?<![宗请管佛道]_.)(?<![宗请管佛道]_..)
发 fa3 [头白黑金长短卷染理剪烫假毛洗护秀]_(?![现生展出明表言动音烧])
着著 zhao1 _凉
着著 ? _急
着著 zhao2 睡不?_|找不_|_迷|_火(?:了|<end>)
着著 zhe5 _火[车锅把]
了 liao3 [受忘吃做走跑动去来少免]不_|_解(?<![为除]_解)
差 cha1 _[不一点很太得了]|<very>_
子 zi5 (?:孩|桌|椅|房|儿|肚|鼻|裤|鞋|袜|帽|杯|盘|筷|盒|箱|袋)_
子 zi5 (?:样|日|脑|脖|句|本|兔|猴|狮|饺|包|橘|裙|车|院|瓶|镜|影)_
""")

# For a character that is in none of the dictionary's words.
ALONE = _rules("""
了 le5 _
得 de2 _[到知奖病癌罪意以票救标]|_(?:第|冠军|满?分<end>|<number>+分)|[不]_
得 dei3 (?:<who>|[就还都也总必可]|<start>)_[努继拿付带注小要先去把再用走做]
得 dei3 (?:<who>|[就还都也总必可]|<start>)_[靠在从花等给说看写快赶自好多早]
得 de2 (?:<who>|[就还都也会]|<start>)_[了过]
得 ? (?:<who>|[就还都也总必可才会只]|<start>)_|_<end>
得 de2 _了
得 de5 _(?:<very>|不[好错太清])
地 di4 _[上下面板方点区图球址震理位名形底带里的是有]
地 di4 (?:[在到这那各当本外土草扫拖满落原此两之产场基工农空园]|块)_
地 ? _<end>
地 de5 (.)\\1_.|(?:采烈|不绝|健康|舒适)_.
地 de5 (?:<very>..?|高兴|开心|认真|努力|小心|仔细|安静|快速|大声|小声|专心|用力|不断|不停)_.
地 de5 (?:快乐|生气|难过|紧张|兴奋|顺利|清楚|热情|耐心)_.
地 de5 (?:勇敢|成功|积极|自然|轻松|温柔|亲切|简单|伤心|激动)_.
还 huan2 _(?:[书钱债款清原回]|给(?:<who>|老师|同学)<end>|你<end>|我<end>|了)|[归偿退交奉]_
还 huan2 [没要不再未能会]_<end>
还 ? _给|_<who>|(?<![我你他她们都])_<end>|[借欠].*_(?![是有没在要会能不])
还 hai2 _
着著 zhe5 [^不得]_(?![作名称有者])|_有(?<=[都也还拥]_有)
长 zhang3 _(?:[得出满高胖牙成]|了|不[大高]|在)|[生成增]_
长 chang2 _(?:[的度短期久时发裤裙袖方达]|头发|<number>|<end>)(?<![事护理署所馆会族]_)
长 chang2 [多不变拉加延]_
行 hang2 (?:[这那哪每上下]一|[换空各])_|_[业列情]|<number>_字
行 xing2 _[吗不了走动为程人驶李]|[推游健盛不才就也都可进执举旅自飞步流通实施运发]_
重 chong2 _[抄新复写来做考读建组播修算选填画念唱看听拍回返]
重 zhong4 _(?:[的量要度视点大伤听物病]|<number>+公)|斤_|[多不变加严体超过轻]_
为 wei2 _(?:[一二三四五六七八九十]{2}|[周星])|[做尤皆分改变转设选评列定约较更最极颇甚称名]_
为 wei2 以.+_[主例荣中基目傲准]|_[主止期]
为 wei4 _(?:了|<who>|此|.+[而做准服加着感])
教 jiao4 _[务职科室育师授学练材具会堂导官养训]|[宗请管佛道主特身家助受任]_
教 jiao1 (?:<who>|老师|[会要来在想能去不没]|怎么)_
觉 jiao4 (?:睡.{0,3}|午|一)_
觉 jue2 _得|[感听视知发察直自]_
种 zhong4 (?:可以|[去要在想])_|_(?:[花树菜田稻植下]|了|在|出)
种 zhong3 _[类子族]|[品人物多种特同]_
数 shu3 _(?:一[数下]|到|不清|看看|[了过])|数一_
数 shu4 _[次理学字量据目位值十百千万年]|[人次分函整小奇偶质倍因总多少岁点字变常负正的]_
量 liang2 _(?:体[温重]|血压|身高|一[下量]|[了过])
量 liang4 [向售求放存交数重力大少音能容产份分质含用流雨热]_
空 kong4 [有没抽]_(?![气间调中])|_[格白位闲]
空 kong1 _[气间中的调]|[天太航高星]_
调 tiao2 _(?:[整高低大小到成好节皮味]|一下)
转 zhuan3 [左右移]_|_(?:[型学弯身头换变达告给车到向成为])
当 dang1 <start>_|_(?:<who>|[时天年初然地中兵]|老师|医生|.{0,5}[时员师长生工])
倒 dao3 [跌摔昏晕病推打撞吹滑]_|_[下闭塌]
倒 dao3 _[楣霉]|难不_
倒 dao4 _(?:[些水茶酒入进掉是退数]|垃圾|[一杯])
假 jia4 [请放休暑寒病事婚产年连度]_|天_<end>|_[期日]
假 jia3 _[的如设装话]|[真是]_
累 lei4 <very>_|_[了吗得死坏]|[不会得]_(?![积计])
难 nan4 [灾苦落遇避受空]_(?![以])
难 nan2 _
背 bei1 _(?:着|著|书包|背包)
背 bei4 _(?:[后部面景影诵痛上]|单字|课文|书<end>|下来)|[手椅驼的]_<end>
处 chu3 _[理罚于在境]|相_
处 chu4 [之本一理导到好坏用远近深何各四此住务事]_
称 cheng1 _[为作呼赞之]|[名简俗自]_
待 dai1 _(?:在|了|一?会)
待 dai4 _(?![在了])
只 zhi1 (?:<number>|[这那哪])_(?![是有要能会好])
发 ? [的头]_[型色]
发 fa1 _
干 gan4 _(?:嘛|什么|部|活)
干 gan1 _[净燥杯了的]|[拧擦晒吹烘饼]_
应 ying4 _[用付征邀对]|[反回适因供感效对相]_
乐 yue4 _[器团队曲谱手]|[音声国弦管配]_
传 zhuan4 [自列]_<end>|_记
中 zhong4 _(?:[奖毒暑风]|了)|[猜打射命击选看考]_
分 fen4 [部身成本充过水养]_
系 ji4 _(?:上?安全带|鞋带|领带)
弹 tan2 _(?:钢?琴|吉他|[奏性簧])
朝 chao2 _[着著向代]|[唐宋元明清汉]_
藏 cang2 _[在起好着著]|[躲隐收]_
挑 tiao1 _(?:[选食]|<number>|了)
载 zai4 _(?:<who>|[入客人着著])|[下超]_
涨 zhang3 _[价了到]
炸 zha2 _(?:鸡|薯|虾|猪|鱼|豆)|油_
子 zi3 [男女电原分因孔孟老君王亲母父赤瓜莲粒离质中量]_|_[女孙宫弹]|<start>_
子 zi5 _
吓 xia4 _(?:[一了到死坏得]|<who>)
泡 pao4 _[水茶澡面热温]
溜 liu1 _[滑冰走]
曲 qu3 _[子目]|[单题名首]_
""")
