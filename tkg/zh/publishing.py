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


PROSE = re.compile(r"[。！？；]|[.!?]$|[，,].{10}")
FULL_STOP = "。"

END_OF_ARTICLE = re.compile(
    r"\W*(?:(?:相关|推荐|热门|热点|延伸|扩展|拓展|网友|新闻|最新|全部|精彩|更多|往期|精选|特别|作者最近|近期|今日|图文|发表|编辑)"
    r"(?:新闻|阅读|文章|报道|报导|推荐|评论|留言|回顾|内容|链接|资讯|精选|精彩|热文|视频|稿件|排行|专题|搜索|跟[帖贴])(?:推荐|回顾)?"
    r"|猜你喜欢|为[你您]推荐|大家都在[看搜]|[你您](?:可能|还会|也许).{0,6}|the end|end|全文完)\W*",
    re.IGNORECASE,
)
"""A heading under which other articles, comments or advertisements follow."""

CREDIT = re.compile(
    r"^\W*(?:(?:责任|执行|值班|本期|本文|实习|图片|栏目|网站|新媒体|文章|内容|信息|稿件|资料|新闻|消息|素材)?"
    r"(?:编辑|责编|主编|校对|审核|审校|审定|[初复终一二三]审|核稿|签发|监制|排版|美编|编审|统筹|来源|出处|作者|撰文|撰稿|供稿|摄影|译者|翻译|编译|网编|录入"
    r"|采写|原创)人?|文|图|图文|文字)\s*(?:[:：|｜丨/／│]|\W*$|\s\w{2,4}\W*$)"
    r"|^\W*(?:本文(?:来自|来源于|转载?自|首发于)|转载?自|来自[:：])"
    r"|^\W*(?:\w{0,10}记者|通讯员)(?:[ :：、/]+\w{2,4}){1,6}[)）】 ]*$|^[\w、]{2,12}[／/]\w{2,6}报[导道]$"
)
"""Who wrote, edited or first published an article."""

CONTROL = re.compile(
    r"^\W*(?:本文)?原(?:标题|题[为:：])|^[(（\[【]点击[^，。]{1,12}[)）\]】]$"
    r"|^\W*(?:分享[到至]?|字[号体](?:大小)?|标签|关键[词字]|tags?|[上下]一[篇条页则]|浏览(?:次数|量)?|阅读[量数]?"
    r"|点击(?:次数|[量数率])?|访问量|所属\w{2}|分类|(?:您?的?当前|现在|您的|您现在的|您?所在的?)位置)\s*(?:[:：|｜]|[\W\d]*$)"
    r"|^\W*(?:(?:打印|关闭|收藏|纠错|举报|评论|点赞|赞|转发|投诉|反馈|广告|加载中|正在加载|返回|顶部|本页|本文|窗口|页面|微信|微博|朋友圈|空间|复制链接"
    r"|[大中小]|正文|关注|已关注|登录|注册|我要|订阅|跟[帖贴]|参与|(?:展开|阅读|查看|显示)(?:剩余|余下)?(?:全文|原文|全部|更多)?)[\W\d]*)+$"
    r"|^首页\s*[>›»/-]|^返回.{0,4}(?:顶|列|首页|查看更多)|^第?\s*\d+\s*/\s*\d+\s*页?$|^共\d+页|^\W*(?:首页\W*)?[上下]一页|^\+\d+$|^图集$|^加载更多|^\W*[Aa][+-]|^点击进入"
    r"|浏览器不支持|^海量资讯|^自动播放|^\W*advertisement\W*$|^请继续往下阅读\W*$",
    re.IGNORECASE,
)
"""A button, a label or a breadcrumb."""

PROMOTION = re.compile(
    r"(?:扫描|扫一扫|长按|识别)[^。]{0,10}二维码[^。]{0,8}(?:关注|下载|分享|订阅|阅读|查看)|^\W*(?:微信)?扫一扫|扫码(?:关注|下载|分享)|^用?微信扫"
    r"|回复[【“「]|点[击个一]?下?\W?在看|点击(?:菜单|[上下]方|左下|右[上下]|蓝字|\W?阅读原文|这里|此处|查看|关注|下载|图片)|(?:设为|点亮)\W?星标"
    r"|一键三连|点赞\W?(?:关注|转发|分享)|关注我们|^观看更多|快来订阅"
    r"|(?:欢迎|敬请|请|记得)(?:搜索)?(?:关注|下载|订阅|追踪|加入)[^。]{0,24}(?:公众号|微信|微博|客户端|app|频道|粉丝|专页|网)"
    r"|^\W*(?:更多|想了解更多|获取更多)[^。]{0,16}(?:请|尽在|欢迎|关注|下载)|^\W*(?:下载|打开)[^。，]{0,12}(?:客户端|app)[^。]*$"
    r"|(?:举报|爆料|投稿|新闻|合作|联系)(?:电话|邮箱|热线|微信)[:：]\s*\S*@|违法和不良信息|(?:商务|转载|广告)合作",
    re.IGNORECASE,
)
INVITATION = re.compile(r"(?:^|\W)(?:点击(?![量率数次])|快来|立即(?:下载|报名|订阅|购买))|请(?:点击|关注|下载|访问)")
"""Words that urge the reader to follow a link. Reports use them too, so they count only in a line that has one."""
DISCLAIMER = re.compile(
    r"^\W*(?:(?:免责|版权|特别|郑重|重要|法律|网站|本站|本网|转载)[声申]明|风险提示|版权(?:说明|归))"
    r"(?:\W*$|.*(?:本[文网站]|文章|转载|版权|投资|观点|平台))"
    r"|^\W*(?:(?:[声申]明|注|提示)[:：】]|本文|本网|本站|本平台|以上内容|凡本|凡注明|跟[帖贴]|网友评论|(?:文章|文中|上述)内容)"
    r".*(?:[不只仅]代表|仅供\w{0,4}(?:参考|表达)|不构成|风险自[负担]|转载|侵权|著作权|版权|信息存储|立场无关)"
    r"|版 ?权 ?所 ?有(?![者人权方])|不代表本[网站报台平]|仅代表作者|不构成\w{0,4}投资建议"
    r"|未经[^。]{0,16}(?:授权|许可|允许|同意)[^。]{0,12}"
    r"(?:不得|禁止|严禁|请勿)[^。]{0,8}(?:转载|复制|使用|刊用)\W{0,2}(?:违者.*)?$"
    r"|转载请[注联]|如[有涉]及?侵权|^\W*copyright|©|ICP[备证]|^\W*Notice: The content",
    re.IGNORECASE,
)
TRAILING_CREDIT = re.compile(
    r"\s*(?:返回搜狐，查看更多|返回\w{2,6}首页\W*|[(（\[【]\s*(?:责任编辑|责编|编辑)\s*[:：][^()（）]{0,30}[)）\]】]"
    r"|(?<=[。！？”])[(（\[【](?:更多|相关|延伸|推荐)(?:详情|内容|阅读|报道|新闻|链接)[:：][^()（）。]{1,60}[)）\]】])$"
)
ABSTRACT = re.compile(r"\W*(?:摘要|导读|核心提示|内容提要)\W+")

SHOWN_DATE = re.compile(
    r"(?<![\d.])(?:(?P<year>(?:19|20)\d\d|(?<=民国)1\d\d|1[01]\d(?=[-/.年])|[012]\d(?=[-/年]\d\d?[-/月]\d))"
    r" ?[-/.年 ] ?)?"
    r"(?P<month>[01]?\d) ?(?(year)[-/.月 ]|[-/月]) ?(?P<day>[0-3]?\d)(?: ?日)?"
    r"(?: ?[(（]?(?:星期|周)[一二三四五六日天][)）]?)?"
    r"(?:[ ,，T]{0,2}(?P<clock>(?:[上下]午 ?)?[012]?\d(?:[:：]\d\d(?::\d\d)?|时\d\d?分)(?: ?[AP]M\b)?))?"
    r"(?(clock)|(?![\d日起至前后电讯摄，]))"
)
"""A date as a byline shows it. The year may be short, of the Republic, or left out."""
PUBLISHED_LABEL = re.compile(
    r"(?:(?:发[布表稿文]|刊[发登]|出版|上传|添加|录入|建立)(?:时间|日期|于)?|^\W*(?:时间|日期)|\s(?:时间|日期))\W{0,3}$"
)
UPDATED_LABEL = re.compile(r"(?:更新|修改|修订|编辑于)(?:时间|日期|于)?\W{0,3}$")
OTHER_LABEL = re.compile(r"(?:成文|今天是?|今日|生效|实施|截止|有效|废止|注册|活动|比赛|上市)(?:时间|日期)?\W{0,3}$")
BYLINE_WORD = re.compile("来源|作者|记者|编辑|责编|浏览|阅读|点击")
DATELINE = re.compile(r"(?P<month>\d\d?)月(?P<day>\d\d?)日(?:[电讯]|消息)")
CLOSING_CREDIT = re.compile(r"\W*(?:责任编辑|责编|(?:本期|值班|执行)?编辑|校对|审核|监制|[上下]一篇)")
