import pytest

import tkg
from tkg.errors import InputError
from tkg.graph.database import named_query
from tkg.linking import set_dictionary


def timeline(linked, name):
    return sorted({row["id"][:2] for row in linked.db.cypher(named_query("entity_timeline"), {"name": name})})


def test_an_entity_timeline_follows_scripts_titles_and_short_forms(linked):
    linked.read(
        ("2020-08-02", "8月1日，川普簽署了一項命令。"),
        ("2020-08-04", "8月3日，美國總統特朗普會見了代表團。"),
        ("2020-08-06", "8月5日，岚山钢铁集团有限公司收购了一座矿山。"),
        ("2020-08-08", "8月7日，嵐山鋼鐵關閉了一座高爐。"),
    )
    assert timeline(linked, "特朗普") == timeline(linked, "川普") == ["d1", "d2"]
    assert timeline(linked, "岚山钢铁集团有限公司") == ["d3", "d4"]
    kinds = dict(linked.rows("MATCH (n:Entity) WHERE n.kind IS NOT NULL RETURN n.name, n.kind"))
    assert (kinds["特朗普"], kinds["岚山钢铁"]) == ("person", "organization")


def test_a_users_aliases_apply_to_old_and_new_articles(embedded):
    embedded.read(("2024-03-05", "3月4日，岚钢收购了一座矿山。"))
    assert embedded.db.write(lambda tx: set_dictionary(tx, "岚山钢铁 10 nt\n岚钢 = 岚山钢铁"))
    tkg.Graph(embedded.db).relink()
    embedded.add(tkg.analyze("4月8日，嵐鋼關閉了一座高爐。", "2024-04-09", id="d2"))
    assert timeline(embedded, "岚山钢铁") == ["d1", "d2"]
    with pytest.raises(InputError, match="line 2"):
        embedded.db.write(lambda tx: set_dictionary(tx, "岚钢\n= 岚山钢铁"))
