from tests.streamer.manual.pages import PAGES, ROOT, anchors, links, name


def test_every_link_leads_somewhere():
    broken = [
        f"{name(page)}: {target.name}#{anchor}"
        for page in [*PAGES, ROOT / "CHANGELOG.md"]
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ]
    assert not broken


def test_every_page_is_reached_from_the_readme():
    reached = [ROOT / "README.md"]
    for page in reached:
        reached += {target for target, _ in links(page) if target in PAGES} - {*reached}
    assert sorted(reached) == sorted(PAGES)
