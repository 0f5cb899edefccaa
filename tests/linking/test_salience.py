def test_a_storys_most_salient_clusters_are_its_developments_each_once(newsroom_graph):
    rows = newsroom_graph.db.cypher(
        """MATCH (s:Story)<-[:IN_STORY]-(c:EventCluster) WHERE s.title CONTAINS '恒源'
        RETURN c.summary AS summary, c.earliest AS earliest, c.salience AS salience ORDER BY salience DESC LIMIT 12"""
    )
    assert "爆炸" in rows[0]["summary"]
    assert {"2024-05-13", "2024-08-09", "2024-11-19", "2024-12-20", "2025-06-16"} <= {r["earliest"][:10] for r in rows}
    assert len({row["summary"] for row in rows}) == 12


def test_stories_of_one_town_stay_apart(newsroom_graph):
    stories = newsroom_graph.rows("MATCH (d:Document)-[:COVERS {start_offset: 0}]->(s:Story) RETURN d.title, s.id")
    found = [
        {id for title, id in stories if word in title} for word in ("恒源", "白鹭湾", "地铁", "北辰", "水库", "马拉松")
    ]
    assert [len(ids) for ids in found] == [1] * 6
    assert len(set().union(*found)) == 6
