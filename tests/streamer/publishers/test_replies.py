import shutil
from pathlib import Path

import pytest

from streamer.errors import StreamerError
from streamer.indexes import read_index
from streamer.publishers import clips, corpus, dictionary
from streamer.publishers.download import Download, Job, open_download
from streamer.publishers.frequency import by_frequency
from streamer.publishers.sentences import clean_pair
from streamer.publishers.site import ReplyError
from tests.streamer.publishers.stand_in import Reply, as_json, names_of, records, video_of
from translator.pairs import Pair

BIG, BIG_CLIP = 205, "video/b/big"  # 大, of three strokes
PORTAL = Reply(b"<html>Log in to the school's network</html>")
STORED = Path(__file__).with_name("download-version-1")


@pytest.fixture
def site(site_at):
    with site_at() as opened:
        yield opened


@pytest.mark.parametrize(
    ("text", "signed", "glosses"),
    [
        ("我很緊張", "我_A/緊張B//很_B_N。", "我 緊張 很"),
        ("吃維他命B", ["維他命B", "吃", "，", "", None], "維他命B 吃"),
        ("他問了又問", "他，問＋＋ 什麼?、走+橋", "他 問++ 什麼 走+橋"),
        ("3/4在中心花1,000", ["3/4", "中心(處,場館)", "1,000"], "3/4 中心(處,場館) 1,000"),
        ("三號", [3, "號\x1b\n"], "3 號"),
    ],
)
def test_glosses_are_cleaned(text, signed, glosses):
    assert clean_pair(f" {text}\n", signed) == Pair(text, tuple(glosses.split()))


def test_frequent_signs_come_first_by_any_name_and_second_variants_later():
    listing = {1: ["黃(姓)"], 2: ["我_B"], 3: ["我_A"], 4: ["秋", "風"], 5: ["橋"], 6: ["多久?"]}
    glosses = ["我"] * 5 + ["風++"] * 2 + ["風(大)"] * 2 + ["走+橋"] * 3 + ["多久"] + ["黃"] * 9
    assert by_frequency(listing, [Pair("", tuple(glosses))]) == [3, 4, 5, 6, 2, 1]


def test_a_bad_passage_or_row_is_skipped_and_only_the_passage_is_asked_for_again(
    publishers, site_at, download
):
    rows = [{"Text": "你好", "Hand": "你 好"}] * 2 + [{"Text": "無", "Hand": None}, {"Text": "x"}]
    publishers.fail("passage p0", as_json({"data": {"apiData": rows}}))
    publishers.fail("passage p20", PORTAL, as_json({"data": None}), as_json([]))
    with site_at("/api") as site:
        pairs = corpus.fetch_pairs(site, download)
        assert [pair.text for pair in pairs[:2]] == ["你好", publishers.pairs[40][0]]
        assert download.skipped == [
            "passage p20: the reply has no `data`",
            "passage p0, sentence 4: the reply has no `Hand`",
        ]
        assert not download.missing
        publishers.requests.clear()
        assert len(corpus.fetch_pairs(site, Download(download.folder))) == len(pairs) + 20
    assert publishers.asked() == ["passage p20"]


def test_the_list_is_read_in_pages_of_any_size(publishers, site, download):
    publishers.page_size = 1
    listing = dictionary.fetch_listing(site, download)
    assert listing == {int(n): names_of(entry) for n, entry in publishers.entries.items()}
    assert not download.skipped


@pytest.mark.parametrize(
    ("total", "later", "skipped"),
    [(9, [], "ends after 2 of 9"), (9, None, "repeats a page after 2 of 9"), ("?", None, "")],
)
def test_a_list_that_never_reaches_its_total_ends(
    publishers, site, download, total, later, skipped
):
    page = records([{"id": "7", "name": "七"}, {"id": 8, "name": "八"}], total)
    publishers.fail("list 35", page, always=page if later is None else records(later, total))
    assert dictionary.fetch_listing(site, download)[7] == ["七"]
    assert publishers.asked("list 35") == ["list 35 1", "list 35 2"]
    assert [line.partition(": it ")[2] for line in download.skipped] == [skipped] * bool(skipped)


@pytest.mark.parametrize("reply", [PORTAL, records([]), as_json({"Record": 1}), Reply(status=404)])
def test_a_list_that_is_of_no_use_is_missing_and_is_not_kept(publishers, site, download, reply):
    publishers.fail("list", always=reply)
    assert not dictionary.fetch_listing(site, download)
    assert list(download.missing) == ["the dictionary's list of signs"]
    assert len(publishers.requests) <= 35
    publishers.faults.clear()
    assert len(dictionary.fetch_listing(site, Download(download.folder))) == 7


@pytest.mark.parametrize(
    "record",
    [
        *({"name": "大", "clip": clip} for clip in ("../a", "a/../../b", "//a/b", "a\\b", [1])),
        {"name": "大", "clip": "http://127.0.0.1/a"},
        {"name": "=1+1", "clip": "a"},
        {"name": "大"},
        None,
    ],
)
def test_a_bad_entry_is_refused_and_is_not_kept(publishers, site, download, record):
    publishers.fail("entry", always=records([record] if record else []))
    with pytest.raises(ReplyError):
        dictionary.fetch_entry(site, download, BIG)
    assert dictionary.held_entry(download, BIG) is None


def test_only_a_whole_video_is_kept(publishers, site, download):
    video = video_of(BIG_CLIP).read_bytes()
    for body in PORTAL.body, b"", video[: len(video) // 2], video[:-1]:
        publishers.fail("clip", always=Reply(body))
        with pytest.raises(ReplyError, match="the clip: "):
            clips.fetch_clip(site, download, BIG_CLIP)
    assert not list(download.folder.rglob("*.mp4"))


def test_odd_paths_and_names_stay_as_they_are(publishers, site, download):
    clip = "video/e/year’s end (a+b)?#%2e_n"
    publishers.fail("clip", Reply(video_of(BIG_CLIP).read_bytes()))
    publishers.fail("entry", records([{"name": '大,"小"', "clip": clip}]))
    for _ in range(2):
        clips.fetch_clip(site, download, dictionary.fetch_entry(site, download, BIG).clip)
    assert publishers.asked("clip") == [f"clip {clip}"]
    assert clips.write_index(download, {BIG: ["巨_A", "沒有(看、吃)", "多大?"]}) == 1
    rows = read_index(download.folder / clips.FOLDER, "zh", None, []).rows
    assert [(row.gloss, row.aliases) for row in rows] == [
        ('大,"小"', ("巨_A", "多大?")),
        ("沒有(看、吃)", ()),
    ]
    assert rows[0].path.endswith("_n.mp4")


def test_failures_in_a_row_stop_a_run_but_not_the_next_at_the_same_place(download):
    tried = []

    def run(number):
        tried.append(number)
        if number < 7:
            raise ReplyError("broken")

    jobs = [Job(str(n), lambda n=n: run(n)) for n in range(9)]
    download.work_through(jobs, 9, "signs")
    assert tried == [0, 1, 2, 3, 4]
    assert "too many failures" in download.missing["signs"]
    again = Download(download.folder)
    again.work_through(jobs, 9, "signs")
    assert tried[5:] == [5, 6, 7, 8, 0, 1, 2, 3, 4]
    assert not again.missing


def test_two_fetches_do_not_share_a_folder(tmp_path):
    with (
        open_download(tmp_path),
        pytest.raises(StreamerError, match="another"),
        open_download(tmp_path),
    ):
        pass


def test_a_download_of_version_1_continues_and_a_newer_one_is_refused(publishers, site, tmp_path):
    folder = shutil.copytree(STORED, tmp_path / "stored")
    stored = Download(folder)
    assert dictionary.fetch_entry(site, stored, 1) == ("範例_A", "video/s/sample_a")
    assert dictionary.held_pairs(stored) == [Pair("這是範例", ("這", "範例"))]
    assert not publishers.requests
    (folder / "fetch.json").write_text('{"version": 2}')
    with pytest.raises(StreamerError, match="newer Handcast"):
        Download(folder)
