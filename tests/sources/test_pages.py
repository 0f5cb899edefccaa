import pytest

TITLE = "跨海大桥2022年5月1日通车"
PARAGRAPHS = [
    "记者昨天从市交通局获悉，历时四年建设的跨海大桥已完成荷载试验，将于下月初正式通车，两岸车程将缩短到二十分钟。",
    "大桥于2018年3月6日开工，全长十二公里。施工期间先后遭遇三次台风，建设单位两度调整方案，主桥在去年十月合龙。",
    "交通局表示，通车以后，现有的渡轮航线将保留早晚两班，供沿岸居民使用，其余班次从六月起逐步停开，票价维持不变。",
]
BODY = "".join(f"<p>　　{paragraph}</p>\n" for paragraph in PARAGRAPHS)


def page(head="", byline="", body=BODY):
    return f"""<!DOCTYPE html><html><head><title>{TITLE}_本地_海湾网</title>{head}</head><body>
<div class="top">2024年1月2日 星期二</div>
<div class="menu"><a href="/">首页</a> <a href="/a">财经</a> <a href="/b">体育</a></div>
<div class="main"><h1>{TITLE}</h1><div class="info">{byline}</div>
<div class="content">{body}<p>（责任编辑：值班室）</p></div></div>
<div class="comments"><h3>网友评论</h3><p>终于等到这一天了，以后回家方便多了，给建设者点赞。</p>
<p>2022-04-25 10:00</p></div>
<ul class="hot"><li><a href="/1">旧码头改建公园</a> 2020-06-07 08:09</li></ul>
<div class="foot">海湾网 版权所有</div></body></html>"""


@pytest.mark.parametrize(
    ("head", "byline", "published"),
    [
        ("", "2022年04月19日21:30&nbsp;来源：<a href='/'>海湾日报</a>", "2022-04-19T21:30"),
        ("", "<span>2022-04-19 21:30:15</span><span>字号</span>", "2022-04-19T21:30:15"),
        ("", "更新时间：2022-04-22 09:00 发布日期：2022/4/19", "2022-04-19"),
        ("", "<span>2022</span> <em>04</em>/<em>19</em> <span>21:30:00</span>", "2022-04-19T21:30"),
        ('<meta name="pubdate" content="2022-04-19-21:30:00">', "", "2022-04-19T21:30"),
        ('<meta name="PublishDate" content="2022-04-19">', "2022.04.19 21:30", "2022-04-19T21:30"),
        ('<meta property="article:published_time" content="2022-04-18T22:30:00Z">', "", "2022-04-19T06:30"),
        ('<script type="application/ld+json">{"datePublished": "2022-04-19"}</script>', "", "2022-04-19"),
        ('<link rel="canonical" href="https://bay.example/2022/0419/c1.html">', "", "2022-04-19"),
        ("", '<time datetime="2022-04-19T21:30+08:00">3小时前</time>', "2022-04-19T21:30"),
        ('<meta name="pubdate" content="2022-06-01">', "时间：2022-04-19 21:30", "2022-04-19T21:30"),
        ('<script>var ct = "1650375000";</script>', "<em></em>", "2022-04-19T21:30"),
        ('<script>data = {"publishTime": "2022-04-19 21:30:00"}</script>', "昨天", "2022-04-19T21:30"),
        ('<meta itemprop="dateUpdate" content="2022-04-19 23:00">', "发布时间：04-19<i>21:30</i>", "2022-04-19T21:30"),
        ("", '4月19日 21:30 <img src="/upload/2022/0419/a.png">', "2022-04-19T21:30"),
        ("", "发布时间：22-04-19 21:30", "2022-04-19T21:30"),
        ("", "<dl><dt>發布日期</dt><dd>111-04-19</dd></dl>", "2022-04-19"),
        ("", "<p>成文日期：2022-04-11</p><p>发布日期：2022-04-19</p>", "2022-04-19"),
        ("", '<p><a href="/1">上一篇：港口动态 2022年2月2日</a></p><p>2022-04-19</p>', "2022-04-19"),
        ("", "<p>April 19, 2022</p>", "2022-04-19"),
        ("", "来源：海湾日报", None),
    ],
)
def test_the_article_and_its_date(load, head, byline, published):
    [document] = load("page.html", page(head, byline))
    assert (document.title, document.published, document.text.split("\n")) == (TITLE, published, PARAGRAPHS)


@pytest.mark.parametrize(
    "body",
    [
        "<br><br>".join(PARAGRAPHS),
        f'<div style="border: 1px solid">{BODY}</div>',
        f"<ul><li>{BODY}</li></ul>",
        f'<textarea class="article-content">{BODY}</textarea>',
        BODY.replace("市交通局", '市交通局<span id="quote"></span><span style="display:none">行情</span>'),
        "".join(f'<div class="part"><p>{paragraph}</p></div><div class="ad">广告</div>' for paragraph in PARAGRAPHS),
        BODY.replace("</p>\n", '</p><div style="display: none">', 1) + "</div><a>展开全文</a>",
        '<div class="image"><img src="a.png"></div>'.join(PARAGRAPHS),
        "".join(f"<section><span>{paragraph}</span></section>" for paragraph in PARAGRAPHS),
        "".join(f"<div>{paragraph}</div>" for paragraph in PARAGRAPHS),
        BODY.replace("市交通局", '<a href="/t">市交通局</a>').replace("十二公里", "<strong>十二公里</strong>"),
    ],
)
def test_ways_of_marking_paragraphs(load, body):
    assert load("page.html", page(body=body))[0].text.split("\n") == PARAGRAPHS


@pytest.mark.parametrize(
    "furniture",
    [
        "<p>免责声明：本文仅代表作者观点，不构成投资建议。</p>",
        "<p>來源：海灣日報</p><p>編輯｜值班室</p>",
        "<p>长按识别二维码，关注我们。</p>",
        '<p><a href="/1">旧码头改建公园，市民都说好！</a></p>',
        "<h3>延伸阅读</h3><p>旧码头将改建为公园，预计明年开放，届时市民可以沿着海岸散步。</p>",
        '<p>海湾摄影大赛开始了，大奖等你拿！<a href="/prize">点击报名</a>，和邻居一起晒出家乡的美景吧！</p>',
        '<p>渡轮时刻和票价请访问<a href="/ferry">出行栏目</a></p>',
        "<p>【点击放大线路图】</p>",
        "<p>（原题：一桥连两岸，回家不用等）</p>",
        "<p>采写｜海湾日报交通组</p>",
        "<p>原創：海灣觀察</p>",
        "<ul><li>感动</li><li>路过</li></ul>",
        '<div class="author-info"><p>长期关注交通和城市建设，著有多部作品，现居海湾市。</p></div>',
        '<div class="share"><p>用手机看这篇文章，随时随地分享给朋友。</p></div>',
    ],
)
def test_furniture_is_left_out(load, furniture):
    assert load("page.html", page(body=BODY + furniture))[0].text.split("\n") == PARAGRAPHS


@pytest.mark.parametrize(
    "line",
    [
        "来自沿岸各村的居民参加了仪式。",
        "记者：票价会变吗？",
        "声明称，大桥的设计并未侵权。",
        "时间：2022年5月1日 9:00",
        "二、收费",
        "“快来看，桥上亮灯了！”",
        "原创歌曲将在仪式上首演。",
        "收费标准另行公布。（详见附表）",
        "\ue05e村的居民也到了场。",
    ],
)
def test_what_resembles_furniture_is_kept(load, line):
    lines = [*PARAGRAPHS[:2], line, PARAGRAPHS[2]]
    assert load("page.html", page(body="".join(f"<p>{each}</p>" for each in lines)))[0].text.split("\n") == lines


def test_a_report_that_mentions_a_link_is_kept(load):
    body = f'{BODY}<p>交通局提醒，办理通行证请访问<a href="/permit">政务网</a>。</p>'
    assert load("page.html", page(body=body))[0].text.endswith("\n交通局提醒，办理通行证请访问政务网。")


def test_a_pointer_to_other_news_is_cut_from_its_paragraph(load):
    body = BODY.replace("合龙。", '合龙。（相关报道：<a href="/1">主桥今晨合龙</a>）')
    assert load("page.html", page(body=body))[0].text.split("\n") == PARAGRAPHS


@pytest.mark.parametrize("pictogram", ['<i class="icon">&#xe900;</i> ', "\ufffd\ufffd<br>"])
def test_icons_and_lost_emoji_leave_nothing_behind(load, pictogram):
    body = BODY.replace("　　大桥于", f"{pictogram}大桥于")
    assert load("page.html", page(body=body))[0].text.split("\n") == PARAGRAPHS


def test_long_comments_and_teasers_do_not_displace_a_short_article(load):
    teasers = "".join(f'<li><a href="/{n}">港口新闻{n}</a><p>{PARAGRAPHS[1]}</p></li>' for n in range(6))
    comments = f'<div id="comment-list">{f"<p>{PARAGRAPHS[2]}</p>" * 20}</div>'
    saved = page(body=f"<p>{PARAGRAPHS[0]}</p>" * 2).replace("<ul class", f"{comments}<ul>{teasers}</ul><ul class")
    assert load("page.html", saved)[0].text.split("\n") == [PARAGRAPHS[0]] * 2


@pytest.mark.parametrize(
    "notice", ["抱歉，该文章已被删除。", "當前環境異常，完成驗證後即可繼續訪問。", "您的访问过于频繁，请稍后再试。"]
)
def test_a_notice_is_no_article(load, notice):
    assert "notice" in load("page.html", page(body=f"<p>{notice}</p>"))[0].reason


def test_the_publisher(load):
    assert load("page.html", page())[0].publisher == "海湾网"
    assert load("page.html", page('<meta property="og:site_name" content="海湾新闻">'))[0].publisher == "海湾新闻"


def test_a_page_laid_out_with_a_form_and_tables(load):
    saved = (
        f'<html><head><title>{TITLE}-海湾市政府</title></head><body><form id="form1"><table><tr>'
        '<td><a href="/">首页</a></td><td><a href="/a">政务公开</a></td></tr></table><table>'
        f"<tr><td><b>{TITLE}</b></td></tr><tr><td>发布日期：2022-04-19 浏览次数：12</td></tr>"
        f'<tr><td id="zoom">{BODY}</td></tr></table></form></body></html>'
    )
    [document] = load("page.html", saved)
    assert (document.title, document.published, document.text.split("\n")) == (TITLE, "2022-04-19", PARAGRAPHS)


def test_a_news_flash(load):
    [document] = load("page.html", page(byline="2022-04-19 21:30", body="<p>渡轮今晚因大雾停航。</p>"))
    assert (document.text, document.published) == ("渡轮今晚因大雾停航。", "2022-04-19T21:30")


def test_encodings(load):
    declared = page('<meta http-equiv="Content-Type" content="text/html; charset=GB2312">').encode("gbk")
    for saved in (
        declared,
        declared.decode("gbk"),
        page().encode("gbk"),
        declared.replace("体育".encode("gbk"), b"\xff"),
    ):
        assert load("page.html", saved)[0].text.split("\n") == PARAGRAPHS
    assert "--encoding" in load("page.html", page('<meta charset="utf-8">').encode("gbk"))[0].reason


def test_a_home_page_is_no_identity(load):
    [document] = load("page.html", page('<meta property="og:url" content="https://bay.example/">'))
    assert document.url is None


def test_a_page_without_an_article(load):
    assert "no article" in load("page.html", '<html><body><a href="/">首页</a></body></html>')[0].reason
    assert "nested" in load("page.html", "<html>" + "<div>" * 5_000 + PARAGRAPHS[0])[0].reason
