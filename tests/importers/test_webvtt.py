import pytest

from app.domain.errors import InvalidInputError
from tests.importers.samples import drafts, track

MEETING = "0a1b2c3d-0000-4000-8000-0123456789ab"
ZOOM = track("Ana Ruiz: The café opens", "Ana Ruiz: at nine.", "bo: Tea & cake: both < 5.")
TEAMS = f"""WEBVTT

NOTE duration:"00:00:09"

{MEETING}/5-0
00:00:01.000 --> 00:00:03.000
<v Ana Ruiz>The café
opens</v>

{MEETING}/6-0
00:00:02.000 --> 00:00:04.000 align:start
<v.loud bo>Tea &amp; cake: <i>both</i> &lt; 5.</v>

{MEETING}/5-1
00:00:03.000 --> 00:00:05.000
<v Ana Ruiz>at nine.</v>
"""


@pytest.fixture
def turns(read):
    return lambda content: [(draft.speaker, draft.text) for draft in drafts(read(content, "meeting.vtt"))]


@pytest.mark.parametrize(
    "content",
    [
        ZOOM,
        TEAMS,
        "\ufeff" + TEAMS.replace("\n", "\r\n"),
        ZOOM.replace("\n\n", "\n"),
        ZOOM.replace("\n", "\n\n"),
        ZOOM.replace("\n", " \n").replace("00:00:0", "0:0:"),
        ZOOM.removeprefix("WEBVTT\n\n"),
        track("Ana Ruiz: The café", "opens", "at", "nine.", "bo: Tea & cake: both < 5."),
        track("<v Ana Ruiz>The café opens at nine.</v> <v bo>Tea & cake: both < 5."),
    ],
)
def test_a_speakers_cues_are_joined_however_the_file_was_written(turns, content):
    assert turns(content) == [("Ana Ruiz", "The café opens at nine."), ("bo", "Tea & cake: both < 5.")]


def test_a_voice_that_was_not_recognised_is_nobodys(turns):
    found = turns(track("Ana: I row.", "the plan is this: I sail.", "Dr. Bo Lind (he/him): I swim."))
    assert found == [
        ("Ana", "I row."),
        ("Unknown speaker", "the plan is this: I sail."),
        ("Dr. Bo Lind (he/him)", "I swim."),
    ]


def test_a_name_is_one_however_its_accents_are_encoded(turns):
    assert turns(track("Zoë: I row", "Zoe\u0308: daily.")) == [("Zoë", "I row daily.")]


def test_chinese_is_joined_without_spaces(turns):
    assert turns(track("李明：咖啡馆", "李明：九点开门。")) == [("李明", "咖啡馆九点开门。")]


def test_a_transcript_without_speakers_says_so(read):
    reading = read(track("Herons wade.", "Remember: they fish.", "Swifts fly."), "2026-03-14.vtt")
    [draft] = drafts(reading)
    assert (draft.text, "speaker" in draft.model_fields_set) == ("Herons wade. Remember: they fish. Swifts fly.", False)
    assert ["--speaker" in reason for _, reason in reading.warnings] == [True]


@pytest.mark.parametrize(
    ("name", "header", "title", "at"),
    [
        ("GMT20260314-093000_Recording.transcript.vtt", "", None, "2026-03-14T09:30:01+00:00"),
        ("Harbour plan-20260314_093000-Meeting Recording-en-US.vtt", "", "Harbour plan", "2026-03-14T09:30:01"),
        ("Standup 14.03.2026 (1).vtt", "", "Standup", "2026-03-14T00:00:01"),
        ("Standup.vtt", "\n\nNOTE\nDate: 2026-03-14", "Standup", "2026-03-14T00:00:01"),
    ],
)
def test_the_date_and_title_come_from_the_name_or_the_header(read, name, header, title, at):
    reading = read(ZOOM.replace("WEBVTT", f"WEBVTT{header}"), name)
    first, second = drafts(reading)
    assert (first.context and first.context.title, first.at.isoformat(), reading.warnings) == (title, at, [])
    assert (second.thread, (second.at - first.at).seconds) == (first.thread, 2)


@pytest.mark.parametrize(("name", "advice"), [("transcript.vtt", "file's name"), ("Standup 03-04-2026.vtt", "--dates")])
def test_a_date_is_never_guessed(read, name, advice):
    reading = read(ZOOM, name)
    assert {(draft.at, draft.metadata["undated"]) for draft in drafts(reading)} == {(None, True)}
    assert [advice in reason for _, reason in reading.warnings] == [True]


def test_two_meetings_of_one_name_are_two_threads(read):
    assert drafts(read(ZOOM, "a.vtt"))[0].thread != drafts(read(track("Ana: Hello."), "a.vtt"))[0].thread


def test_a_cue_with_broken_times_is_named(read):
    reading = read(ZOOM.replace("00:00:02.000 -->", "0x:2 -->"), "a.vtt")
    assert ([draft.text for draft in drafts(reading)], [where for where, _ in reading.failed]) == (
        ["The café opens", "Tea & cake: both < 5."],
        ["line 8"],
    )


def test_a_file_that_ends_within_a_cues_times_is_named(read):
    reading = read(f"{ZOOM}\n4\n00:0", "a.vtt")
    assert (drafts(reading)[-1].text, [where for where, _ in reading.failed]) == ("Tea & cake: both < 5.", ["line 16"])


def test_a_file_without_cues_is_refused(read):
    with pytest.raises(InvalidInputError, match="no cue"):
        read("Ana: Hello.\n", "a.vtt")
