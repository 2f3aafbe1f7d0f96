"""Units, signs and calendar words. Each row is one meaning, which its first word names."""

MINUS, ORDINAL, POINT, WEEK, HALF = "minus", "第", "point", "week", "half"

_ENGLISH = """
minus negative; point; percent % per-cent; dollar $ buck usd; cent ¢; euro €; pound £ lb; yen ¥
degree °; celsius centigrade ℃; fahrenheit ℉; o'clock; am a.m. morning; pm p.m. afternoon
evening night; noon; midnight; second(time) sec; minute min; hour hr; day; week; month; year
decade; century; time time(occasion); kilogram kilo kg; gram g; milligram mg; microgram mcg
ounce oz; ton; liter litre; milliliter millilitre ml cc; gallon; pint; quart; kilometer kilometre km
meter metre; centimeter centimetre cm; millimeter millimetre mm; mile; mph; yard; inch inches
foot feet ft; pill tablet; capsule; dose; drop; puff; teaspoon tsp; tablespoon tbsp; spoon spoonful
cup; glass glasses; bottle; pack packet; box boxes; pair; slice; floor; calorie; volt; watt
"""
# Simplified script. A word that has no English row stands for itself.
_HAN = """
minus 负 零下; point 点 点钟 时; percent 百分之 趴; dollar 元 块 块钱 圆; degree 度
am 上午 早上 早晨; pm 下午; evening 晚上 傍晚; noon 中午; 凌晨 半夜
second(time) 秒 秒钟; minute 分 分钟
hour 小时 个小时 钟头 个钟头; day 天; week 周 星期 礼拜 个星期 个礼拜; month 个月; 月 月份; 号 日
year 年; 岁 年龄; time 次 遍 回 趟; kilogram 公斤 千克; gram 克 公克; milligram 毫克; liter 公升 升
milliliter 毫升 西西; kilometer 公里 千米; meter 公尺 米; centimeter 公分 厘米; millimeter 毫米 公厘
cup 杯 杯子; bottle 瓶 瓶子; floor 楼 层 层楼; 毛 角; 美元 美金; 日圆 日元 日币; 台币 新台币; 欧元
人民币; 斤; 台斤; 吨; 磅; 坪; 吋 英寸; 英里; 平方公尺 平方米; 刻; 年级; 年代; 周年; 世纪; 倍; 折; 成
碗; 包; 盒; 份; 双; 页; 题; 课; 站; 班; 路; 排; 片; 粒; 锭; 滴; 匙 汤匙; 茶匙; 箱; 袋; 级; 届
分之; 第
"""
_MONTHS = """
january jan; february feb; march; april; may; june; july; august aug; september sept; october oct
november nov; december dec
"""
_WEEKDAYS = "monday; tuesday; wednesday; thursday; friday; saturday; sunday"
# Amounts that have no one value to compare.
_AMOUNTS = """
half halves; quarter quarters; thirds; fourths; fifths; sixths; sevenths; eighths; ninths; tenths
dozens; hundreds; thousands; millions; billions; trillion; twenties; thirties; forties; fifties
sixties; seventies; eighties; nineties
"""


def _table(text: str) -> dict[str, str]:
    rows = (row.split() for row in text.replace("\n", ";").split(";"))
    return {word: row[0] for row in rows for word in row}


ENGLISH_UNITS = _table(_ENGLISH)
ENGLISH_UNITS |= {f"{word}s": unit for word, unit in ENGLISH_UNITS.items() if len(word) > 1}
HAN_UNITS = {word: unit for word, unit in _table(_HAN).items() if not word.isascii()}
MONTHS = _table(_MONTHS)
WEEKDAYS = _table(_WEEKDAYS)
WEEKDAYS |= {f"{word}s": word for word in WEEKDAYS}
AMOUNTS = _table(_AMOUNTS)
# They show that the numeral before them counts, but signers leave them out.
HAN_COUNTERS = "个位只张本条件辆台支枝颗间部把顶封棵名种人场道座家套首篇句项节门根头段顿"
