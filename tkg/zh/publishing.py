"""The words of Chinese news sites and exports: column names, bylines, notices and the furniture around an article.

Patterns are written for simplified characters; match them against `fold(text)`.
"""

import re

# Best first. 序号 is left out: a row's number is no identity.
COLUMN_NAMES = {
    "text": "正文 内容 内文 全文 新闻正文 新闻内容 文章正文 文章内容 正文内容 文本",
    "title": "标题 新闻标题 文章标题 题目",
    "published": "发布时间 发布日期 发表时间 发表日期 发稿时间 发文时间 发文日期 刊发时间 刊发日期 出版日期 报道时间 "
    "新闻时间 新闻日期",
    "id": "编号 文章id 新闻id 文章编号 新闻编号",
    "url": "链接 连结 网址 原文链接 原文连结 文章链接 新闻链接 链接地址",
    "publisher": "媒体 媒体名称 发布媒体 发布机构 发布者 出版者 报纸 报纸名称 网站 网站名称 站点名称 公众号 公众号名称 "
    "来源 新闻来源 文章来源 来源网站",
}
DAY_WORD, TIME_WORD = "日期", "时间"
NO_VALUE = "无"
CLOCK_ALONE = re.compile(r"[上下]?午? ?\d\d?[:：]\d\d([:：]\d\d)?( ?[AaPp][Mm])?")

CHARACTER = re.compile("[\u4e00-\u9fff]")
REPLACEMENTS_AS_GBK = "锟斤拷"
"""What two U+FFFD in UTF-8 become when they are read as GBK."""

MONTHS = ["一月", "二月", "三月", "四月", "五月", "六月", "七月", "八月", "九月", "十月", "十一月", "十二月"]
MAIL_DATE = re.compile(r"(?:(?:星期|[周週])\w, ?)?(?P<day>\d\d?) (?P<month>\w{1,2}月) (?P<rest>\d{4}.*)")
"""An RFC 822 date from a server with a Chinese locale: 星期二, 19 四月 2022 21:30:00 +0800."""

SENTENCE_END = re.compile(r"[。！？!?.][”」』）)\"]?$")
CUT_OFF = re.compile(r"(?:…|\.\.\.|全文|更多|详情|詳情|详细|more)\W{0,3}$", re.IGNORECASE)
"""How a summary ends."""

OUTLET = re.compile(r"(?<![情播快预预])报$|(?<!互联)网$|(?:社|[视播]台|电台|周刊|杂志|在线|传媒|政府|门户网站)$")
"""How the name of a publisher ends, and that of a section does not."""

_NOTICE = re.compile(
    r"(?:页面|网页|文章|内容|稿件|新闻|链接|帖子|文件|资源|信息|视频|此文|本文|[账帐]号)"
    r"[^，。]{0,10}(?:不存在|[已被经]删除|已?下线|已?撤[稿回下]|已?移除|已失效|已过期|找不到|未找到|无法(?:查看|访问|显示|找到)"
    r"|走丢|不见了|已迁移|被屏蔽|正在审核|审核中)"
    r"|(?:找不到|未找到|没有找到|无法找到|无法访问)[^，。]{0,10}(?:页面|网页|文章|内容|稿件)"
    r"|环境异常|(?:请|完成|进行|通过)[^，。]{0,6}(?:安全|人机|身份|滑块|以下|下方)验证|完成验证|验证码|[拖滑]动[^，。]{0,4}滑块"
    r"|(?:不是|是否[为是])(?:机器人|真人)|(?:访问|请求|操作)(?:过于|太|过)?频繁|访问(?:受限|被拒绝|异常|被拦截)|拒绝访问|[无没]有?权限?访问"
    r"|登[录入]后[^，。]{0,4}(?:查看|阅读|访问)|请先?登[录入]|请稍[后候]再?重?试|(?:系统|网站)正?在?(?:维护|升级)中|秒钟?后[^，。]{0,6}(?:跳转|返回)"
    r"|(?:启用|开启|打开) ?(?:javascript|cookie)|正在检查[^，。]{0,4}浏览器"
    r"|not found|access denied|forbidden|are (?:a )?human|enable javascript|checking your browser|no longer available",
    re.IGNORECASE,
)
_REPORTING = re.compile(r"\d+月\d+日|[今昨前明][天日晚晨]|[近日][日前]，|记者|表示|警方|通报|据\w{0,12}(?:报道|消息)")
_LONGEST_NOTICE = 250


def is_notice(folded: str) -> bool:
    """Whether a text is what a site shows in an article's place: it is gone, or the reader must log in or verify."""
    return len(folded) <= _LONGEST_NOTICE and bool(_NOTICE.search(folded)) and not _REPORTING.search(folded)
