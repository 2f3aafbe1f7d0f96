"""Zhuyin of characters with several readings, or with another on the Mainland, and its cost.

The sentences are model-written and model-labelled. Rules have been corrected for 還他 and 著涼,
which therefore count as wrong in any figure. Before tuning on more of them, write new sentences.
"""

import re
import statistics
import time
from collections import Counter

from pypinyin import Style, lazy_pinyin

from streamer.zhuyin.readings import warm_up, written, zhuyin

# A character's reading follows it.
SENTENCES = """
這根繩子zi5不夠長chang2 院子zi5裡長zhang3了le5很多草 算錯了le5就重chong2算一次 他的病很重zhong4
你得dei3先洗手 這幅畫畫得de5很漂piao4亮 我們班得de2了le5冠guan4軍 下雨天得dei3帶傘
她笑得de5肚子zi5痛 同學們熱烈地de5討論 請把地di4掃乾gan1淨 他偷偷地de5看了le5一眼
台灣的地di4形很複雜 記得de5把錢還huan2他 外面還hai2在下雨 蘋果和han4香蕉都dou1好hao3吃
他對人很和he2氣 每行hang2寫十個字 行xing2人要走斑馬線 各行hang2各業都dou1很辛苦
我長zhang3大想當dang1太空kong1人 別上他的當dang4 誰shei2來教jiao1我游泳 教jiao4室裡很安靜
從一數shu3到一百 分fen1數shu4不重zhong4要 用尺量liang2桌子zi5的長chang2度 今天雨量liang4很大
這一格先空kong4著zhe5 天空kong1好hao3藍 這首歌的調diao4子zi5很高 老師在調diao4查原因
請調tiao2整座位 電扇shan4一直在轉zhuan4 他下學期qi2要轉zhuan3學 把垃le4圾se4倒dao4掉
小心不要滑倒dao3 我想請兩天假jia4 假jia3如明天下雨 他背bei1了le5一個大背bei1包 我的背bei4好hao3癢
這樣做有什麼me5好hao3處chu4 犯規會被處chu3罰 兩隻zhi1老虎跑得de5快 午覺jiao4睡得de5好hao3嗎ma5
農夫在田裡種zhong4稻 這種zhong3植物不怕冷 他射中zhong4紅心 你會什麼me5樂yue4器 皮球彈tan2起來了le5
子zi3彈dan4飛得de5很快 我終於了liao3解了le5 不要著zhao1涼 門開著zhe5 大家選他為wei2班長zhang3
我為wei4你加油 血xie3液yi4流過心臟zang4 手好hao3髒zang1 認識shi4新朋友you3 液yi4體會蒸發fa1
暫zhan4時不要動 傳chuan2說中zhong1的英雄 他在看偉人傳zhuan4記 地di4震是一種zhong3災難nan4
請盡jin4量liang4小聲 降jiang4落luo4傘打開了le5 敵人投降xiang2了le5 叔shu2叔shu5去理髮fa3
這條路彎彎曲qu1曲qu1 我們要反省xing3 他把糖果藏cang2起來 故宮有很多寶藏zang4
便bian4利商店在轉zhuan3角jiao3
"""
LABEL = re.compile("([a-z]+[1-5])")


def labelled():
    for sentence in SENTENCES.split():
        text, labels = "", {}
        for at, part in enumerate(LABEL.split(sentence)):
            if at % 2:
                labels[len(text) - 1] = written(part)
            else:
                text += part
        yield text, labels


def bare_pypinyin(text):
    readings = lazy_pinyin(text, Style.BOPOMOFO)
    return ["˙" + each[:-1] if each.endswith("˙") else each for each in readings]


def main():
    start = time.thread_time()
    warm_up()
    print(f"warm-up: {1000 * (time.thread_time() - start):.0f} ms")
    for read in zhuyin, bare_pypinyin:
        outcomes, seconds = Counter(), []
        for text, labels in labelled():
            start = time.thread_time()
            readings = read(text)
            seconds.append(time.thread_time() - start)
            for at, label in labels.items():
                outcome = {label: "right", "": "left out"}.get(readings[at], "wrong")
                outcomes[outcome] += 1
                if read is zhuyin and outcome != "right":
                    print(f"  {outcome}: {text[at]} in {text} {readings[at]}")
        median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
        print(f"{read.__name__}: {dict(outcomes)} in {len(seconds)} sentences")
        print(f"  {median:.2f} ms a sentence, at worst {worst:.2f}")


if __name__ == "__main__":
    main()
