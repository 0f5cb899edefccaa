"""Figures that look like a time and are none: measures, scores, fractions and serial numbers."""

import re
from dataclasses import dataclass

from tkg.times.meaning import AnchoredLength, Clock, DayPart, Every, Length, Named, Nth, Offset, Pick, Steps
from tkg.zh.timex.lengths import is_term
from tkg.zh.timex.rules import NUMERALS, SMALL, TO

BOUNDARY = r"(?:^|[\s，。；：！？、,;:“”\"（(）)])"
_PREPOSITION = rf"(?:[于在到至从自]|截止|时间[:：为是]?|日期[:：为是]?|{TO})"
_SERIAL = (
    r"(?:[编批型单账证序代卡货工学案]号|号码|电话|版本|代码|邮编|尾号|订单|航班|车次|比分|比例)[为是:：\s]{0,2}$"
    r"|[A-Za-z#№]-?\Z"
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
_POINTS = (
    r"(?:[涨跌升降报收达第这那几有以好差]|上证|指数|[收报][于在]|[涨跌升降回][至到了]|以下|如下|提出|强调"
    r"|(?:[涨跌升挫泻]幅?|[高低]开|[高低]收|反弹|回落|提高|增加|减少)(?:[逾近约达]|超过?|不[足到])?)$"
)
_SCORE = r"(?:以|比为|[成按]|[战追][至到平]|打[到至]|[扳改]为|领先|落后)$|比[分例]|成绩|用时|纪录"
_SCORES = r"(?:比分|局分|以|[:比][0-9][、，])[^。]{0,4}(?:[0-9]{1,3}[:：比][0-9]{1,3}[、，,和及])+$"
_RESULTS = (
    r".{0,4}(?:营收|收入|净利|利润|获利|毛利|业绩|财报|亏损|盈[利余]"
    r"|出货|销[量售]|交付|产[量能]|GDP|EPS|[同环]比|量产|投产)"
)
_SERIES = r"》|[调开]档|剧|动画|节目|综艺|播|[0-9一二三四五六七八九十]集|上线|回归|开拍|赛|季票"
_AVERAGE = r"(?:移动)?平?均[线量价]|线(?![上下路索报])"
_SPEAKER = r"(?:[我你您他她咱俺]们?|大家)$"
_PLAN = r"[要得就才再能在有]|没空|出[差门]|[到过]|请假|休息|飞"
_NOT_A_CLOCK = rf"[{NUMERALS}]|意见|建议|要求|主张|共识|也不|都不|也没|都没"


@dataclass(frozen=True, slots=True)
class Surroundings:
    """A candidate expression, its last piece, and a few characters on each side of it."""

    left: str
    words: str
    last: str
    right: str
    further_left: str
    """A longer stretch of the text before it, for lists."""

    @property
    def alone(self) -> bool:
        """A phrase given on its own is meant as a time."""
        return not self.left.strip() and not self.right.strip(" \n。？！?!")

    def after(self, pattern: str) -> bool:
        return re.search(pattern, self.left) is not None

    def before(self, pattern: str) -> bool:
        return re.match(pattern, self.right) is not None


def is_figure_of_time(steps: Steps, around: Surroundings) -> bool:
    if around.words[0].isdigit() and around.after(_SERIAL) and not re.search("[年月日时天]", around.words):
        return False
    if around.last != around.words:
        return _ends_in_a_time(steps, around)
    step = steps[0]
    match step:
        case Named() if around.words[-1].isdigit():
            return _digits_are_a_date(steps, around)
        case Pick(unit="month") if _is_short_date(around.words):
            return _short_date_is_one(around)
        case Pick(unit="month"):
            measure = around.before("龄|工资") and not around.words.endswith("份")
            term = is_term(around.further_left) and not around.before("[起底初份]")
            return (1 <= step.index <= 12 and not (term or measure)) or around.alone
        case Pick(unit="quarter"):
            return around.alone or _quarter_is_one(around)
        case Pick(of="month"):
            return _day_is_one(step, around)
        case Nth():
            return not around.before("[届级]")
        case Clock():
            return around.alone or _clock_is_one(step, around)
        case Length() | Offset() | AnchoredLength():
            return _length_is_one(around)
        case Every() if around.before("均"):
            return False
    return _weekday_is_one(steps, around)


def _ends_in_a_time(steps: Steps, around: Surroundings) -> bool:
    first, final, last = steps[0], steps[-1], around.last
    if isinstance(first, Pick) and first.of == "month" and first.index > 31:
        return False
    if isinstance(first, Offset) and first.sign > 0 and last in ("今天", "今日"):
        # 20年后的今天 is today, unless the sentence looks ahead.
        return around.alone or bool(re.search("[将会要]|希望|相信|期待|预计", around.left + around.right))
    if isinstance(final, Clock) and last.endswith("点"):
        if around.words in ("早一点", "晚一点"):
            return False
        return isinstance(steps[-2], DayPart) or not around.before(_NOT_A_CLOCK)
    if _is_short_date(last):
        return not around.before(_MEASURE) and not ("." in last and around.right)
    if isinstance(final, Pick) and final.of == "month":
        return not around.before("[线楼馆文令院门机房台]" if last.endswith("号") else "元(?![旦宵首])|游(?![客行人])")
    return _weekday_is_one(steps, around)


def _quarter_is_one(around: Surroundings) -> bool:
    """Q3 may be a car, and 第二季 a season of a series."""
    if around.words[0] == "Q":
        return around.before(_RESULTS) and not around.after("(?:奥迪|[A-Za-z0-9])$")
    return around.words[-1] != "季" or not re.search(_SERIES, around.left + around.right)


def _weekday_is_one(steps: Steps, around: Surroundings) -> bool:
    """每周一班 is one flight a week, and 本周一直 is all this week."""
    last = steps[-1]
    if not (isinstance(last, Pick) and last.of == "week" and around.words[-1] in NUMERALS):
        return True
    if around.words[-1].isdigit() and around.before("[0-9.%天]"):
        return False
    if len(steps) > 1 and around.words[-1] == "一" and around.before("起[去来吃玩看走出聚]|块"):
        return False
    return not around.before("[次班]|系列|[直些般定样]" if around.words[-1] == "一" else "[次班]")


def _digits_are_a_date(steps: Steps, around: Surroundings) -> bool:
    words = around.words
    if around.alone or around.after("© ?$") or around.before(rf" ?(?:{TO}|[、/和]) ?(?:[12][0-9]{{3}}|1..年)"):
        return True
    if len(steps) == 1 and around.after(rf"[12][0-9]{{3}}{TO}$") and around.before("[）)]|冰?雪季"):
        return True
    if len(steps) == 3:
        signs_off = len(words) == len("1130306")
        return signs_off or not words.replace(" ", "").isdigit() or around.after(r"(?:日期|时间)[为是:：\s]{0,2}$")
    if around.before(_MEASURE):
        return False
    if len(steps) == 2:
        placed = around.after(f"{_PREPOSITION}$") and around.before(_FOLLOWS_A_TIME)
        # A line of a curriculum vitae, or a month of birth.
        placed = placed or (around.after(r"(?:^|\n)$") and around.before("[，,]"))
        placed = placed or (around.after(r"[一-鿿][（(]$") and around.before("[）)]") and words < "2005")
        return ("." not in words or placed) and not around.after(_POINTS)
    if around.after(r"(?:^|\n)$") and around.before("："):
        return True
    named = around.before(
        r"以来| ?[一-鿿“”]{0,8}?(?:[会赛节展]|论坛|奥运|世界杯|中国|世界|全球|国际|选举|大选|[市县]长)"
    )
    return named and 1990 <= int(words) <= 2040 and words != "2000"


def _is_short_date(words: str) -> bool:
    return re.fullmatch(r"[0-9]{1,2}[-/.／][0-9]{1,2}", words) is not None


def _short_date_is_one(around: Surroundings) -> bool:
    """3/15 and 3.15 are more often a fraction and a decimal."""
    if around.alone or around.before(r" ?[（(](?:周|星期)"):
        return True
    if around.before(rf"{_MEASURE}|的|以[上下]|左右"):
        return False
    if around.after(rf"(?:日期|时间)[:：为是](?:[0-9./]{{3,5}}{TO})?$|[0-9]{{2}}\.[0-9]{{1,2}}\.[0-9]{{1,2}}{TO}$"):
        return True
    if "/" not in around.words:
        return False
    month, day = map(int, around.words.split("/"))
    no_fraction = (day > 12 and day not in (16, 20) and (day % 10 or month > 1)) or (month > 9 and day > 5)
    if (
        no_fraction
        and around.before("[一-鿿]")
        and not re.search("(?:[占约达近中投罚分第射]|出手|[0-9]/).?(?<![市县])$", around.left)
    ):
        return True
    return around.after(r"(?:(?<![高低小大少多当等近])于|截[至止]|[0-9][-~至到])$") or around.before(
        r"起|当天|开始|举[行办]|[-~至到][0-9]{1,2}/"
    )


def _day_is_one(step: Pick, around: Surroundings) -> bool:
    words = around.words
    if not 1 <= step.index <= 31 or around.after("第$"):
        return False
    if around.alone or words[-1] in NUMERALS:
        return not around.before(r".{2,3}(?:号[线楼馆院门机]|日[内游元])")
    if words.endswith("号"):
        placed = around.after(rf"(?:{BOUNDARY}|{_PREPOSITION}|[是们我他她订])$") and around.before(_FOLLOWS_A_TIME)
        placed = placed or (around.after(_SPEAKER) and around.before(_PLAN))
        reported = words[0].isdigit() and around.before("表示|宣布|[说称]|报道|发[生表布]|举行|召开|撤销|当天|[在向对]")
        return (placed and not around.after("、$")) or (
            reported and not around.after("[舟娥征问宫云星龙斗路街道巷弄]$")
        )
    if around.before(rf"内(?![阁政蒙罗塔])|[以之]内|元(?![旦宵首])|游(?![客行人])|以[上下]|圆|连[涨跌升]|{_AVERAGE}"):
        return False
    if is_term(around.further_left) or (words == "一日" and around.before("[双两三四]赛|生活|教")):
        return False
    return words != "一日" or around.after(rf"(?:{_PREPOSITION}|{BOUNDARY})$") or around.before("电")


def _clock_is_one(step: Clock, around: Surroundings) -> bool:
    words = around.words
    if re.search("[:：∶]", words):
        scored = around.after(_SCORE) or bool(re.search(_SCORES, around.further_left))
        scored = scored or around.before(
            r".{0,2}(?:胜|击败|不敌|拿下|赢[下得]|逆转|惜败|领先|落后|直落|[负平]|的?比[分例])"
        )
        return around.after("时间$") or (step.hour <= 24 and (step.minute or 0) < 60 and not scored)
    if around.after("时间$"):
        return True
    if step.hour > 24:
        return "时" in words and (step.minute is not None or around.after(f"{_PREPOSITION}$"))
    if "时" in words:
        if words in ("一时", "两时") or (words.endswith("时") and around.before("[代期间段候速区刻空尚效]")):
            return False
        return not around.after(r"(?:第|[0-9][:：比])$")
    if re.search("[半钟整刻许分]", words):
        return not around.after("(?:得|得分|评分|分数|成绩)[了为是]?$") and not around.before("[儿点]")
    if around.after(_POINTS) or around.before(_NOT_A_CLOCK):
        return False
    if around.after(rf"[点时分半日号0-9]{TO}$") or around.before(rf"{TO}(?:[上下中]午|晚上|次日)?{SMALL}[点时:：]"):
        return True
    if words.startswith("一点") or re.search("点[0-9一二三四五六七八九]$", words):
        return False
    if step.minute is not None and around.before(_MEASURE):
        return False
    if words == "两点" and around.before("之间"):
        return False
    if words != "两点" and around.after(_SPEAKER) and around.before(_PLAN):
        return True
    if words.endswith(("多", "左右", "过", "不到", "前后")):
        return True
    # 主要有三点，… counts the points of an argument.
    listing = (
        words in ("两点", "三点", "四点", "五点")
        and not around.after(f"{_PREPOSITION}$")
        and not around.right[:1].isalpha()
    )
    return around.before(_FOLLOWS_A_TIME) and not listing


def _length_is_one(around: Surroundings) -> bool:
    words = around.words
    if around.after("(?:[第每×*]|星期|礼拜|分之)$") or around.before(r"[级岁龄]|大(?:的|[，。]|$)|便利店"):
        return False
    if words == "四周":
        return around.alone or (around.after("[了续期的去]$") and around.before("[内里，。]|时间"))
    if words.endswith("日") and not words.endswith("作日"):
        return not around.before(f"[元游本]|{_AVERAGE}") and (words != "一日" or is_term(around.left))
    if words.endswith("天"):
        return not around.before("[然线文]|安门|花乱坠")
    return not (words.endswith("周") and around.before("[期边围刊末]"))
