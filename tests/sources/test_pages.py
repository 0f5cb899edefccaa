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
        ('<meta name="PublishDate" content="2022-04-19">', "2022.04.19 21:30", "2022-04-19T21:30"),
        ('<meta property="article:published_time" content="2022-04-18T22:30:00Z">', "", "2022-04-19T06:30"),
        ('<script type="application/ld+json">{"datePublished": "2022-04-19"}</script>', "", "2022-04-19"),
        ('<link rel="canonical" href="https://bay.example/2022/0419/c1.html">', "", "2022-04-19"),
        ("", '<time datetime="2022-04-19T21:30+08:00">3小时前</time>', "2022-04-19T21:30"),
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
        '<div class="image"><img src="a.png"></div>'.join(PARAGRAPHS),
        "".join(f"<section><span>{paragraph}</span></section>" for paragraph in PARAGRAPHS),
        "".join(f"<div>{paragraph}</div>" for paragraph in PARAGRAPHS),
        BODY.replace("市交通局", '<a href="/t">市交通局</a>').replace("十二公里", "<strong>十二公里</strong>"),
    ],
)
def test_ways_of_marking_paragraphs(load, body):
    assert load("page.html", page(body=body))[0].text.split("\n") == PARAGRAPHS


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
    for saved in declared, page().encode("gbk"), declared.replace("体育".encode("gbk"), b"\xff"):
        assert load("page.html", saved)[0].text.split("\n") == PARAGRAPHS
    assert "--encoding" in load("page.html", page('<meta charset="utf-8">').encode("gbk"))[0].reason


def test_a_home_page_is_no_identity(load):
    [document] = load("page.html", page('<meta property="og:url" content="https://bay.example/">'))
    assert document.url is None


def test_a_page_without_an_article(load):
    assert "no article" in load("page.html", '<html><body><a href="/">首页</a></body></html>')[0].reason
    assert "nested" in load("page.html", "<html>" + "<div>" * 5_000 + PARAGRAPHS[0])[0].reason
