"""What a reader needs beyond the recogniser's tables, which only list what might be said.

Model-written, after Taiwan's school usage. An entry is Simplified unless its Traditional form
settles the reading.
"""

from recognizer.polyphones import table as table

# In every word. 一 and 不 keep their own tones, as in a dictionary.
ONE_READING = {
    character: sound
    for character, (sound,) in table("""
一 yi1 不 bu4 们 men5 谁 shei2 血 xie3 熟 shou2 髮 fa3 發 fa1 隻 zhi1 幹 gan4 髒 zang1 臟 zang4
那 na4 这 zhe4 期 qi2 息 xi2 场 chang3 片 pian4 壳 ke2 薄 bo2 剥 bo1 括 gua1 识 shi4 质 zhi2 液 yi4
绩 ji1 迹 ji1 蹟 ji1 究 jiu4 播 bo4 综 zong4 暂 zhan4 亚 ya3 危 wei2 微 wei2 企 qi4 拥 yong3 突 tu2
骰 shai3 玩 wan2 往 wang3 指 zhi3 绕 rao4 胜 sheng4 听 ting1 骑 qi2 文 wen2 从 cong2 俩 lia3
跌 die2 惜 xi2 击 ji2 档 dang3 菌 jun4 蹈 dao4 储 chu2 携 xi1 曝 pu4 颈 jing3
闽 min3 癌 ai2 呆 dai1 框 kuang1 扔 reng1 打 da3 吗 ma5 個 ge4 儘 jin3 盡 jin4 鬥 dou4
沖 chong1 製 zhi4 劃 hua4 捲 juan3 捨 she3 係 xi4 彆 bie4 別 bie2 曆 li4 鹹 xian2 麵 mian4 佔 zhan4
筑 zhu2 骤 zou4 噸 dun4 凸 tu2 汐 xi4 槟 bin1 贮 zhu3 栅 zha4 撷 jie2 剖 pou3 谊 yi2 掷 zhi2 颇 po3
膜 mo4 巍 wei2 馏 liu4 妮 ni2 甸 dian4 挛 luan2 缚 fu2 曳 yi4 淆 yao2 曙 shu4 姊 jie3 颤 zhan4
桧 kuai4 缉 qi4 慨 kai4 嵌 qian1 茸 rong2 荫 yin4 惋 wan4 紊 wen4 摒 bing4 剽 piao4 蹼 pu2 蹬 deng4
褶 zhe2 踱 duo4 咄 duo4 肋 le4 拎 ling1 噜 lu1 褐 he2 掴 guo2 阂 he2 壑 huo4 戕 qiang2 鲫 ji4
浃 jia2 鞠 ju2 掬 ju2 蹊 xi1 蚬 xian3 缜 zhen3 拙 zhuo2 啜 chuo4 揣 chuai3 倏 shu4 槭 cu4 嗦 suo1
卜 bu3 蔔 bo5 卡 ka3 作 zuo4 通 tong1 提 ti2 泊 bo2 宁 ning2 藉 jie4 脊 ji3 媛 yuan2 肚 du4 臂 bi4
馈 kui4 籲 yu4 潢 huang2 桿 gan3 噹 dang1 僕 pu2 杉 shan1 厦 xia4 泌 mi4 挡 dang3 拓 tuo4 麼 me5
""").items()
}

# Readings that come before the dictionary's.
WORDS = table("""
爸爸 ba4 ba5 妈妈 ma1 ma5 哥哥 ge1 ge5 姐姐 jie3 jie5 姊姊 jie3 jie5 弟弟 di4 di5 妹妹 mei4 mei5
爷爷 ye2 ye5 奶奶 nai3 nai5 叔叔 shu2 shu5 伯伯 bo2 bo5 婆婆 po2 po5 公公 gong1 gong5 姑姑 gu1 gu5
舅舅 jiu4 jiu5 婶婶 shen3 shen5 太太 tai4 tai5 宝宝 bao3 bao5 娃娃 wa2 wa5 谢谢 xie4 xie5
这个 zhe4 ge5 那个 na4 ge5 哪个 na3 ge5 什么 shen2 me5 甚么 shen2 me5 耳朵 er3 duo5
东西 dong1 xi5 先生 xian1 sheng5 骨头 gu2 tou5 种子 zhong3 zi3 童子 tong2 zi3 伺服 si4 fu2
彷彿 fang3 fu2 彷佛 fang3 fu2 澎湖 peng2 hu2 标识 biao1 zhi4 从容 cong1 rong2 胜任 sheng1 ren4
吗啡 ma3 fei1 干吗 gan4 ma2 傍晚 bang1 wan3 精华 jing1 hua2 逮捕 dai3 bu3 麻将 ma2 jiang4
说服 shui4 fu2 游说 you2 shui4 没收 mo4 shou1 淹没 yan1 mo4 出没 chu1 mo4 沈重 chen2 zhong4
沈默 chen2 mo4 沈淀 chen2 dian4 沈积 chen2 ji1 削减 xue4 jian3 剥削 bo1 xue4 偏好 pian1 hao4
柏林 bo2 lin2 松柏 song1 bo2 笼罩 long3 zhao4 暴露 pu4 lu4 强迫 qiang3 po4 强制 qiang2 zhi4
密切 mi4 qie4 评量 ping2 liang2 运转 yun4 zhuan3 旋转 xuan2 zhuan3 转速 zhuan3 su4 转载 zhuan3 zai3
记载 ji4 zai3 刊载 kan1 zai4 当天 dang1 tian1 当晚 dang1 wan3 当年 dang1 nian2 当日 dang1 ri4
当月 dang1 yue4 相簿 xiang4 bu4 辈分 bei4 fen4 多重 duo1 chong2 省思 xing3 si1 应届 ying4 jie4
出处 chu1 chu4 无处 wu2 chu4 调配 tiao2 pei4 落下 luo4 xia4 行号 hang2 hao4 主角 zhu3 jiao3
配角 pei4 jiao3 一会 yi1 hui3 签署 qian1 shu4 部署 bu4 shu4 连署 lian2 shu4 屏东 ping2 dong1
荷兰 he2 lan2 旋律 xuan2 lv4 混合 hun4 he2 问卷 wen4 juan4 燕子 yan4 zi5 悄悄 qiao3 qiao3
泡面 pao4 mian4 淇淋 qi2 lin2 溜冰 liu1 bing1 歌仔戏 ge1 zai3 xi4 狼藉 lang2 ji2 乾隆 qian2 long2
""")

# Where the dictionary makes one of these neutral, Taiwan does too.
MAY_BE_NEUTRAL = frozenset("的得了着著子头么吧呢啊啦呀嘛")

# Outside the dictionary's words these nearly always have their first reading.
USUALLY_FIRST = frozenset(
    "的都会好少中便分更间将看省相要与答没什头么呢吧啊啦呀个过单解任华校奇佛给强结角率模宁似鲜禁宿创"
    "参冲降那哪儿沈娜仇曾散咖喔欸耶露折舍扫落喝圈恶切几只应系乐传"
)

# These have two everyday readings, though the recogniser lists one.
DOUBTFUL = frozenset(
    "挨奔簸逮囤坊杆杠哗豁嚼勒擂淋溜笼抹拧撇劈呛翘刹煞帖旋燕殷吁轧粘琢攒绷屏荷"
    "搂抡眯仆悄嚷臊苔尉哟佣凿占爪幢卒铛蛤仔柏埔伽咋吒呷陂祇衹崴撾擘噢嗳囉"
)

# Taiwan's own dictionaries disagree about these, or we are not sure of them, in any word.
DISPUTED = frozenset("劲伪逅偕俾埤紮纵琊睥柞苧蓿")
