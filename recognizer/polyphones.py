"""Mandarin readings that pypinyin lacks: which are common, and which are Taiwan's. Model-written.

An entry is Simplified unless only its Traditional form has the reading.
"""

import re


def table(text: str) -> dict[str, tuple[str, ...]]:
    return {han: tuple(said.split()) for han, said in re.findall(r"([^ -~\n]+)([ -~\n]+)", text)}


# Every everyday reading of a lone character, likeliest first.
COMMON = table("""
的 de5 di4 di2 了 le5 liao3 得 de5 de2 dei3 地 di4 de5 着 zhe5 zhao2 zhuo2 著 zhe5 zhu4 zhao2 zhuo2
和 he2 han4 huo5 行 xing2 hang2 长 chang2 zhang3 重 zhong4 chong2 还 hai2 huan2 都 dou1 du1
为 wei4 wei2 会 hui4 kuai4 乐 le4 yue4 觉 jue2 jiao4 调 tiao2 diao4 教 jiao1 jiao4 好 hao3 hao4
少 shao3 shao4 中 zhong1 zhong4 种 zhong3 zhong4 数 shu4 shu3 量 liang4 liang2 空 kong1 kong4
便 bian4 pian2 差 cha1 cha4 chai1 传 chuan2 zhuan4 转 zhuan3 zhuan4 朝 chao2 zhao1 曾 ceng2 zeng1
藏 cang2 zang4 弹 tan2 dan4 当 dang1 dang4 倒 dao4 dao3 分 fen1 fen4 干 gan4 gan1 乾 gan1 qian2
幹 gan4 更 geng4 geng1 假 jia3 jia4 间 jian1 jian4 将 jiang1 jiang4 降 jiang4 xiang2 角 jiao3 jue2
结 jie2 jie1 看 kan4 kan1 累 lei4 lei3 难 nan2 nan4 强 qiang2 qiang3 切 qie1 qie4 曲 qu3 qu1
散 san4 san3 省 sheng3 xing3 盛 sheng4 cheng2 相 xiang1 xiang4 兴 xing4 xing1 要 yao4 yao1
应 ying1 ying4 与 yu3 yu4 只 zhi3 zhi1 隻 zhi1 背 bei4 bei1 处 chu4 chu3 称 cheng1 chen4
答 da2 da1 待 dai4 dai1 担 dan1 dan4 发 fa1 fa3 fa4 發 fa1 髮 fa3 fa4 缝 feng4 feng2 供 gong1 gong4
冠 guan4 guan1 划 hua4 hua2 几 ji3 ji1 系 xi4 ji4 卷 juan3 juan4 落 luo4 la4 率 lv4 shuai4
没 mei2 mo4 模 mo2 mu2 磨 mo2 mo4 宁 ning2 ning4 漂 piao4 piao1 piao3 铺 pu4 pu1 塞 sai1 se4 sai4
扫 sao3 sao4 舍 she4 she3 什 shen2 she2 shi2 似 si4 shi4 挑 tiao1 tiao3 吐 tu3 tu4 吓 xia4 he4
鲜 xian1 xian3 血 xie3 xue4 咽 yan4 yan1 载 zai4 zai3 脏 zang1 zang4 炸 zha4 zha2 涨 zhang3 zhang4
折 zhe2 she2 钻 zuan1 zuan4 薄 bo2 bao2 剥 bo1 bao1 参 can1 shen1 场 chang3 chang2 冲 chong1 chong4
斗 dou4 dou3 恶 e4 wu4 e3 给 gei3 ji3 夹 jia2 jia1 尽 jin4 jin3 露 lu4 lou4 闷 men1 men4
泡 pao4 pao1 撒 sa1 sa3 扇 shan4 shan1 熟 shou2 shu2 谁 shei2 shui2 那 na4 nei4 哪 na3 nei3
这 zhe4 zhei4 子 zi5 zi3 头 tou2 tou5 么 me5 mo5 yao1 吗 ma5 呢 ne5 吧 ba5 ba1 啊 a5 a1 啦 la5 la1
喔 o1 wo1 哦 o2 o4 嗯 en1 en4 呀 ya5 ya1 欸 ei4 ai3 耶 ye1 ye2 个 ge4 ge5 过 guo4 guo5
单 dan1 shan4 解 jie3 xie4 仇 chou2 qiu2 任 ren4 ren2 华 hua2 hua4 校 xiao4 jiao4 奇 qi2 ji1
圈 quan1 juan4 壳 ke2 qiao4 削 xiao1 xue4 xue1 晕 yun1 yun4 挣 zheng4 zheng1 扎 zha1 za1
喝 he1 he4 混 hun4 hun3 哄 hong3 hong1 晃 huang4 huang3 蒙 meng2 meng1 meng3 咖 ka1 ga1
禁 jin4 jin1 劲 jin4 jing4 宿 su4 xiu3 畜 chu4 xu4 丧 sang4 sang1 创 chuang4 chuang1
钉 ding1 ding4 佛 fo2 fu2 泊 bo2 po1 沈 shen3 chen2 娜 na4 nuo2 儿 er2 er5 幺 yao1
""")

# Where Taiwan's standard differs in every word with the Mainland's reading: that, then Taiwan's.
TAIWAN_CHARACTERS = table("""
期 qi1 qi2 企 qi3 qi4 危 wei1 wei2 微 wei1 wei2 薇 wei1 wei2 质 zhi4 zhi2 究 jiu1 jiu4 息 xi1 xi2
惜 xi1 xi2 昔 xi1 xi2 夕 xi1 xi4 熄 xi1 xi2 锡 xi1 xi2 击 ji1 ji2 迹 ji4 ji1 绩 ji4 ji1 寂 ji4 ji2
突 tu1 tu2 识 shi2 shi4 暂 zan4 zhan4 携 xie2 xi1 液 ye4 yi4 亚 ya4 ya3 俄 e2 e4 蜗 wo1 gua1
括 kuo4 gua1 综 zong1 zong4 播 bo1 bo4 拥 yong1 yong3 叔 shu1 shu2 淑 shu1 shu2 帆 fan1 fan2
档 dang4 dang3 艘 sou1 sao1 崖 ya2 yai2 堤 di1 ti2 穴 xue2 xue4 酵 jiao4 xiao4 储 chu3 chu2
菌 jun1 jun4 椰 ye1 ye2 跌 die1 die2 伐 fa2 fa1 涛 tao1 tao2
蹈 dao3 dao4 讽 feng3 feng4 矽 xi1 xi4 署 shu3 shu4 伪 wei3 wei4 朴 pu3 pu2
垃 la1 le4 圾 ji1 se4 血 xue4 xie3 熟 shu2 shou2 发 fa4 fa3 薄 bao2 bo2 差 cha4 cha1
片 pian1 pian4 场 chang2 chang3
夹 jia1 jia2 谁 shui2 shei2 壳 qiao4 ke2 拈 nian1 nian2 萎 wei3 wei1 曝 bao4 pu4 驯 xun4 xun2
""")

# Readings that come before pypinyin's.
TAIWAN_WORDS = table("""
法国 fa4 guo2 法文 fa4 wen2 法语 fa4 yu3 法式 fa4 shi4
说服 shui4 fu2 角色 jiao3 se4 主角 zhu3 jiao3 口吃 kou3 ji2 骨头 gu2 tou5
尽量 jin4 liang4 尽快 jin4 kuai4 悄悄 qiao3 qiao3
都会 dou1 hui4 苏打 su1 da3 成行 cheng2 xing2
从容 cong1 rong2 一会儿 yi4 hui3 er1
""")

# Words that pypinyin lacks, or reads wrongly.
WORDS = table("""
调高 tiao2 gao1 调低 tiao2 di1 调大 tiao2 da4 调小 tiao2 xiao3 调到 tiao2 dao4 调成 tiao2 cheng2
调亮 tiao2 liang4 调暗 tiao2 an4 调为 tiao2 wei2 调至 tiao2 zhi4 设为 she4 wei2 改为 gai3 wei2
还书 huan2 shu1 还钱 huan2 qian2 还给 huan2 gei3 重开 chong2 kai1 重来 chong2 lai2
重启 chong2 qi3 重做 chong2 zuo4 重说 chong2 shuo1 重设 chong2 she4 重试 chong2 shi4
长得 zhang3 de5 长高 zhang3 gao1 很长 hen3 chang2 多长 duo1 chang2 太长 tai4 chang2
著名 zhu4 ming2 著作 zhu4 zuo4 显著 xian3 zhu4 名著 ming2 zhu4
干嘛 gan4 ma2 便当 bian4 dang1 有空 you3 kong4 没空 mei2 kong4 睡着 shui4 zhao2
""")
