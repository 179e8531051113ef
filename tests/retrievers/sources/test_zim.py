import pytest
from libzim.writer import Creator, Hint, Item, StringProvider

from retrievers.errors import NotConfiguredError
from retrievers.sources.zim import Zim
from tests.remote_host import cleared

ENGLISH = {
    "Velm Bridge": "The Velm Bridge is a suspension bridge on the coast road. It opened to traffic in 1931.",
    "Tarn Viaduct": "The Tarn Viaduct carries a railway across a gorge. Its stone arches were finished in 1888.",
}
CHINESE = {"青岚大桥": "青岚大桥是一座位于沿海公路上的悬索桥，于1931年建成通车，全长四百一十二米。"}


class Page(Item):
    def __init__(self, title, text):
        super().__init__()
        self._title, self._text = title, text

    def get_path(self):
        return self._title.replace(" ", "_")

    def get_title(self):
        return self._title

    def get_mimetype(self):
        return "text/html"

    def get_contentprovider(self):
        head = f'<head><meta charset="utf-8"><title>{self._title}</title></head>'
        return StringProvider(f"<html>{head}<body><p>{self._text}</p></body></html>")

    def get_hints(self):
        return {Hint.FRONT_ARTICLE: True}


def write(path, articles, language, indexed=True):
    with Creator(path).config_indexing(indexed, language) as creator:
        for title, text in articles.items():
            creator.add_item(Page(title, text))
        if "Velm Bridge" in articles:
            creator.add_redirection("Old_Crossing", "Old Crossing", "Velm_Bridge", {Hint.FRONT_ARTICLE: True})
        for key, value in {"Name": f"wikipedia_{language}", "Language": language, "Date": "2026-02-01"}.items():
            creator.add_metadata(key, value)


@pytest.fixture(scope="module")
def shelf(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zim")
    write(folder / "en.zim", ENGLISH, "eng")
    write(folder / "zh.zim", CHINESE, "zho")
    return folder


@pytest.mark.parametrize(
    ("query", "titles"),
    [
        (cleared(), ["Velm Bridge"]),
        (cleared("Old Crossing"), ["Velm Bridge"]),
        (cleared("viaduct", "inaugurated"), ["Tarn Viaduct"]),
        (cleared("青岚大桥", "建成", language="zh"), ["青岚大桥"]),
        (cleared("Atlantis"), []),
    ],
)
def test_articles_are_found_by_title_redirect_or_fewer_words(context, shelf, query, titles):
    (outcome,) = Zim(context(zim_path=shelf, online=False)).find([query])
    assert [finding.title for finding in outcome.findings] == titles


def test_an_article_counts_as_wikipedia_on_the_files_date(context, shelf):
    (finding,) = Zim(context(zim_path=shelf / "en.zim")).find([cleared()])[0].findings
    assert "opened to traffic in 1931" in finding.text
    assert (finding.url, finding.published_at.month) == ("https://en.wikipedia.org/wiki/Velm_Bridge", 2)


def test_a_file_without_a_full_text_index_is_searched_by_title(context, tmp_path):
    write(tmp_path / "bare.zim", ENGLISH, "eng", indexed=False)
    assert Zim(context(zim_path=tmp_path)).find([cleared("tarn")])[0].findings[0].title == "Tarn Viaduct"


def test_a_broken_file_switches_the_source_off_with_a_reason(context, tmp_path):
    (tmp_path / "half.zim").write_bytes(b"ZIM")
    with pytest.raises(NotConfiguredError, match=r"half\.zim"):
        Zim(context(zim_path=tmp_path))
