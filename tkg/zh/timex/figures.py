"""Figures that look like a time and are none: measures, scores, fractions and serial numbers."""

import re
from dataclasses import dataclass

from tkg.times.meaning import Clock, DayPart, Every, Length, Named, Nth, Offset, Pick, Steps, Stretch
from tkg.zh.timex.rules import NUMERALS, SMALL, TO

BOUNDARY = r"(?:^|[\s，。；：！？、,;:“”\"（(）)])"
_PREPOSITION = rf"(?:[于在到至从自]|截止|时间[:：为是]?|日期[:：为是]?|{TO})"
_SERIAL = (
    r"(?:[编批型单账证序代卡货工学案]号|号码|电话|版本|代码|邮编|尾号|订单|航班|车次|比分|比例)[为是:：\s]{0,2}$"
    r"|[A-Za-z#№]-?$"
)
_MEASURE = (
    r" ?(?:[%％‰℃°A-SU-Za-z]|公[里斤顷分]|平方|立方|[厘毫]米|[美欧日港]元|英[里镑]|海里"
    r"|[多余]?[万亿千百元米吨克斤升亩倍级度岁个人名位户家件次条项台辆架艘只头份张部套场座处所种例起箱株支枚点分班]"
    r"|战胜|击败|获胜|不敌|险胜|大胜|领先|落后|负于|战平|的?比[分例])"
)
_FOLLOWS_A_TIME = (
    rf"$|[\s，。；！？,;）)]|{TO}|[以之]?[前后]|之间|[起的档]|为?止|开(?![外来展发])|结束|出发|发[生车]|举[行办]|召开|抵达|见"
    r"|[上下][班课]|准时|正式|提醒|叫|吃|睡|集合|出门|登机|起飞|直播|播出|上线|放学|碰[头面]|有[个场节]?[会课空](?![议题间])|关门|截止|放假|[去回走]|来(?![看说讲])"
)
_POINTS = r"(?:[涨跌升降报收达第这那几有以好差]|上证|指数|[收报][于在]|[涨跌升降回][至到了]|以下|如下|提出|强调)$"
_SPEAKER = r"(?:[我你您他她咱俺]们?|大家)$"
_PLAN = r"[要得就才再能在有]|没空|出[差门]|[到过]|请假|休息|飞"
_NOT_A_CLOCK = rf"[{NUMERALS}]|意见|建议|要求|主张|共识|也不|都不|也没|都没"


@dataclass(frozen=True, slots=True)
class Setting:
    """A candidate expression, its last piece, and a few characters on each side of it."""

    left: str
    words: str
    last: str
    right: str

    @property
    def alone(self) -> bool:
        """A phrase given on its own is meant as a time."""
        return not self.left.strip() and not self.right.strip(" \n。？！?!")

    def after(self, pattern: str) -> bool:
        return re.search(pattern, self.left) is not None

    def before(self, pattern: str) -> bool:
        return re.match(pattern, self.right) is not None


def is_figure_of_time(steps: Steps, setting: Setting) -> bool:
    if setting.words[0].isdigit() and setting.after(_SERIAL) and not re.search("[年月日时天]", setting.words):
        return False
    if setting.last != setting.words:
        return _ends_in_a_time(steps, setting)
    step = steps[0]
    match step:
        case Named() if setting.words[-1].isdigit():
            return _digits_are_a_date(steps, setting)
        case Pick(unit="month") if _is_short_date(setting.words):
            return _short_date_is_one(setting)
        case Pick(unit="month"):
            return (1 <= step.index <= 12 and not setting.before("龄|工资")) or setting.alone
        case Pick(unit="quarter"):
            return setting.alone or not (setting.words[0] == "Q" or setting.words[-1] == "季")
        case Pick(of="month"):
            return _day_is_one(step, setting)
        case Nth():
            return not setting.before("[届级]")
        case Clock():
            return setting.alone or _clock_is_one(step, setting)
        case Length() | Offset() | Stretch():
            return _length_is_one(setting)
        case Every() if setting.before("均"):
            return False
    return _weekday_is_one(steps, setting)


def _ends_in_a_time(steps: Steps, setting: Setting) -> bool:
    first, final, last = steps[0], steps[-1], setting.last
    if isinstance(first, Pick) and first.of == "month" and first.index > 31:
        return False
    if isinstance(final, Clock) and last.endswith("点"):
        if setting.words in ("早一点", "晚一点"):
            return False
        return isinstance(steps[-2], DayPart) or not setting.before(_NOT_A_CLOCK)
    if _is_short_date(last):
        return not setting.before(_MEASURE) and not ("." in last and setting.right)
    if isinstance(final, Pick) and final.of == "month":
        return not setting.before("[线楼馆文令院门机房台]" if last.endswith("号") else "元(?![旦宵首])|游(?![客行人])")
    return _weekday_is_one(steps, setting)


def _weekday_is_one(steps: Steps, setting: Setting) -> bool:
    """每周一班 is one flight a week, and 本周一直 is all this week."""
    last = steps[-1]
    if not (isinstance(last, Pick) and last.of == "week" and setting.words[-1] in NUMERALS):
        return True
    if setting.words[-1].isdigit() and setting.before("[0-9.%天]"):
        return False
    if len(steps) > 1 and setting.words[-1] == "一" and setting.before("起[去来吃玩看走出聚]|块"):
        return False
    return not setting.before("[次班]|系列|[直些般定样]" if setting.words[-1] == "一" else "[次班]")


def _digits_are_a_date(steps: Steps, setting: Setting) -> bool:
    words = setting.words
    if setting.alone or setting.before(rf" ?(?:{TO}|[、/和]) ?[12][0-9]{{3}}"):
        return True
    if len(steps) == 1 and setting.after(rf"[12][0-9]{{3}}{TO}$") and setting.before("[）)]|赛季|冰?雪季|学年"):
        return True
    if len(steps) == 3:
        return not words.isdigit() or setting.after(r"(?:日期|时间)[为是:：\s]{0,2}$")
    if setting.before(_MEASURE):
        return False
    if len(steps) == 2:
        placed = setting.after(f"{_PREPOSITION}$") and setting.before(_FOLLOWS_A_TIME)
        return ("." not in words or placed) and not setting.after(_POINTS)
    named = setting.before(r"[一-鿿“”]{0,8}?(?:[会赛节展]|论坛|奥运|世界杯|中国|世界|全球|国际)")
    return named and 1990 <= int(words) <= 2040 and words != "2000"


def _is_short_date(words: str) -> bool:
    return re.fullmatch(r"[0-9]{1,2}[-/.／][0-9]{1,2}", words) is not None


def _short_date_is_one(setting: Setting) -> bool:
    """3/15 and 3.15 are more often a fraction and a decimal."""
    if setting.alone or setting.before(r" ?[（(](?:周|星期)"):
        return True
    if setting.before(rf"{_MEASURE}|的|以[上下]|左右"):
        return False
    if setting.after(rf"(?:日期|时间)[:：为是](?:[0-9./]{{3,5}}{TO})?$|[0-9]{{2}}\.[0-9]{{1,2}}\.[0-9]{{1,2}}{TO}$"):
        return True
    if "/" not in setting.words:
        return False
    return setting.after(r"(?:(?<![高低小大少多当等近])于|截[至止]|[0-9][-~至到])$") or setting.before(
        r"起|当天|开始|举[行办]|[-~至到][0-9]{1,2}/"
    )


def _day_is_one(step: Pick, setting: Setting) -> bool:
    words = setting.words
    if not 1 <= step.index <= 31 or setting.after("第$"):
        return False
    if setting.alone or words[-1] in NUMERALS:
        return not setting.before(r".{2,3}(?:号[线楼馆院门机]|日[内游元])")
    if words.endswith("号"):
        placed = setting.after(rf"(?:{BOUNDARY}|{_PREPOSITION}|[是们我他她订])$") and setting.before(_FOLLOWS_A_TIME)
        placed = placed or (setting.after(_SPEAKER) and setting.before(_PLAN))
        reported = words[0].isdigit() and setting.before(
            "表示|宣布|[说称]|报道|发[生表布]|举行|召开|撤销|当天|[在向对]"
        )
        return (placed and not setting.after("、$")) or (
            reported and not setting.after("[舟娥征问宫云星龙斗路街道巷弄]$")
        )
    if setting.before(r"内(?![阁政蒙罗塔])|[以之]内|元(?![旦宵首])|游(?![客行人])|以[上下]|均线"):
        return False
    if setting.after(r"(?:拘留|连续|为期|停业|期限为?|超过)$"):
        return False
    return words != "一日" or setting.after(rf"(?:{_PREPOSITION}|{BOUNDARY})$") or setting.before("电")


def _clock_is_one(step: Clock, setting: Setting) -> bool:
    words = setting.words
    if re.search("[:：∶]", words):
        scored = setting.after(r"(?:以|比为|[成按])$|比[分例]|成绩|用时|纪录") or setting.before(
            r".{0,2}(?:胜|击败|不敌|拿下|赢[下得]|逆转|惜败|领先|落后|[负平]|的?比[分例])"
        )
        return setting.after("时间$") or (step.hour <= 24 and (step.minute or 0) < 60 and not scored)
    if setting.after("时间$"):
        return True
    if step.hour > 24:
        return "时" in words and (step.minute is not None or setting.after(f"{_PREPOSITION}$"))
    if "时" in words:
        if words in ("一时", "两时") or (words.endswith("时") and setting.before("[代期间段候速区刻空尚效]")):
            return False
        return not setting.after(r"(?:第|[0-9][:：比])$")
    if re.search("[半钟整刻许分]", words):
        return not setting.after("(?:得|得分|评分|分数|成绩)[了为是]?$") and not setting.before("[儿点]")
    if setting.after(_POINTS) or setting.before(_NOT_A_CLOCK):
        return False
    if setting.after(rf"[点时分半日号0-9]{TO}$") or setting.before(rf"{TO}(?:[上下中]午|晚上|次日)?{SMALL}[点时:：]"):
        return True
    if words.startswith("一点") or re.search("点[0-9一二三四五六七八九]$", words):
        return False
    if step.minute is not None and setting.before(_MEASURE):
        return False
    if words == "两点" and setting.before("之间"):
        return False
    if words != "两点" and setting.after(_SPEAKER) and setting.before(_PLAN):
        return True
    if words.endswith(("多", "左右", "过", "不到", "前后")):
        return True
    # 主要有三点，… counts the points of an argument.
    listing = (
        words in ("两点", "三点", "四点", "五点")
        and not setting.after(f"{_PREPOSITION}$")
        and not setting.right[:1].isalpha()
    )
    return setting.before(_FOLLOWS_A_TIME) and not listing


def _length_is_one(setting: Setting) -> bool:
    words = setting.words
    if setting.after("(?:[第每×*]|星期|礼拜|分之)$") or setting.before(r"[级岁龄]|大(?:的|[，。]|$)|便利店"):
        return False
    if words == "四周":
        return setting.alone or (setting.after("[了续期的去]$") and setting.before("[内里，。]|时间"))
    if words.endswith("日") and not words.endswith("作日"):
        return not setting.before("[元游本]|均线") and words != "一日"
    if words.endswith("天"):
        return not setting.before("[然线文]")
    return not (words.endswith("周") and setting.before("[期边围刊]"))
