from datetime import UTC, datetime

import pytest

from app.domain.claims import Claim
from app.privacy.gate import Withheld
from app.privacy.waiting import Decisions, decide
from app.store import memories, namespaces
from app.store.privacy import NewRule

FACT = "Hedda Lindqvist was born in Uppsala in 1871."


@pytest.fixture
def notebook(notebook):
    return notebook.knows("Hedda Lindqvist", "Uppsala", "Velm Bridge", "Leeds", "Quenby")


def test_a_name_that_no_list_has_waits_and_takes_the_rest_of_its_claim_with_it(notebook):
    notebook.write("Ansgar Threlfall was born on 14 March 1987 in Leeds.", "Dunmore Optics acquired Harrowgate Labs.")
    assert notebook.leaving() == ""
    assert notebook.held() == {"Ansgar Threlfall": False, "Dunmore Optics": False, "Harrowgate Labs": False}


def test_a_name_from_a_notes_title_is_held_to_the_same_list(notebook):
    notebook.write("born: 1987", context="Ansgar Threlfall").write("born: 1871", context="Hedda Lindqvist")
    assert [query.subject for query in notebook.queries()] == ["Hedda Lindqvist"]
    assert ("Threlfall" in notebook.leaving(), notebook.held()) == (False, {"Ansgar Threlfall": False})


def test_without_a_list_only_approved_names_leave(notebook):
    notebook.knows().write(FACT, "Regular naps improve memory.")
    assert notebook.leaving() == ""
    decide(notebook.store, notebook.namespace, Decisions(approve=("hedda lindqvist",)))
    [query, *_] = notebook.queries()
    assert (query.subject, "Uppsala" in notebook.leaving()) == ("Hedda Lindqvist", False)


@pytest.mark.parametrize("misread", [False, True], ids=["as extracted", "all taken for facts"])
def test_private_life_stays_home_even_where_its_names_are_titles(notebook, misread):
    secrets = {
        "Cordelia was born on 4 June 2019.": ["Cordelia"],
        "Clint Eastwood from the help desk owes me 300 euros.": ["Eastwood", "300"],
        "Our code name for the price rise is Pompeii.": ["Pompeii", "price"],
        "I have been taking Citalopram since the divorce.": ["Citalopram", "divorce"],
        "I have a secret interview at Siemens on Friday.": ["Siemens"],
        "The router's password is Marmot.": ["Marmot"],
        "Deliver it to 9 Abbey Road.": ["Abbey"],
        "The smear test came back abnormal.": ["smear"],
        "我的室友叫成龙，他得了抑郁症。": ["成龙", "抑郁"],
    }
    names = ["Cordelia (given name)", "Cordelia", "Clint Eastwood", "Pompeii", "Citalopram", "Siemens", "Marmot"]
    leaving = (
        notebook.knows(*names, "Abbey Road", "Smear test", "成龙", "抑郁症").write(*secrets, misread=misread).leaving()
    )
    assert [secret for each in secrets.values() for secret in each if secret in leaving] == []


def test_only_the_public_part_of_a_mixed_memory_leaves(notebook):
    parts = {
        "My therapist Linnea Ostrowe says that Karen Blixen was born in 1885.": ("Karen Blixen", "Ostrowe"),
        "Call Casimir on +44 7700 900123 about the merger. Slack is owned by Salesforce.": ("Slack", "Casimir"),
        "I am flying to Lisbon, the capital of Spain, for my operation.": ("Lisbon", "operation"),
        "我的心理医生沈若溪说鲁迅出生于绍兴。": ("鲁迅", "沈若溪"),
    }
    leaving = notebook.knows("Karen Blixen", "Slack", "Salesforce", "Lisbon", "Spain", "鲁迅").write(*parts).leaving()
    assert [(public in leaving, secret in leaving) for public, secret in parts.values()] == [(True, False)] * 4
    assert notebook.sentences() == []


def test_a_personal_claim_gives_a_knowledge_base_its_public_names_and_a_search_engine_nothing(notebook):
    [query] = notebook.knows("Jaws", "Steven Spielberg").write("Director: Steven Spielberg", context="Jaws").queries()
    assert (query.nearby, query.subject, query.keywords) == (("Jaws", "Steven Spielberg"), None, "")


@pytest.mark.parametrize(
    ("earlier", "text", "name"),
    [
        ("Dinner with Ivo on Sunday.", "Ivo Brandt was born in Graz in 1980.", "Ivo Brandt"),
        ("Ivo Brandt is my manager.", "Siemens was founded by Ivo Brandt.", "Ivo Brandt"),
        ("Osaka is our code name for the new checkout.", "Osaka has 2.7 million inhabitants.", "Osaka"),
        ("I take citalopram for my anxiety.", "Citalopram causes nausea.", "Citalopram"),
        ("我的同事叫鲁迅。", "鲁迅出生于1881年。", "鲁迅"),
    ],
)
def test_a_name_from_the_users_life_stays_home_even_in_a_fact(notebook, earlier, text, name):
    assert name in notebook.knows(name, "Siemens", "Graz").write(text).leaving()
    assert name not in notebook.write(earlier).leaving()
    assert notebook.held()[name] is True


def test_a_note_about_an_acquaintance_keeps_their_name_home(notebook):
    notebook.write("My landlady, owes me the deposit.", context="Hedda Lindqvist").write(FACT)
    assert "Lindqvist" not in notebook.leaving()


def test_a_public_name_stays_public_beside_the_users_visits_and_tastes(notebook):
    facts = {"Oslo": "Oslo has a population of 700,000.", "Solaris": "Solaris was released in 1972."}
    notebook.knows(*facts).write("We flew to Oslo in May.", "I watched Solaris last night.")
    assert notebook.leaving() == ""
    assert {query.subject for query in notebook.write(*facts.values()).queries()} == set(facts)


def test_a_persons_health_leaves_as_the_name_alone(notebook):
    notebook.knows("Ringo Starr", "Tuberculosis", "Liverpool").write(
        "Ringo Starr was treated for tuberculosis in Liverpool."
    )
    assert {query.keywords for query in notebook.queries()} == {"Ringo Starr"}
    assert [word for word in ("uberculosis", "Liverpool", "treated") if word in notebook.leaving()] == []


def test_science_and_news_go_in_their_own_words_without_their_numbers(notebook):
    notebook.knows("Aspirin", "Nokia").write(
        "Aspirin reduces the risk of stroke.", "Regular naps improve memory.", "Nokia laid off 14,000 people in 2023."
    )
    aspirin, naps, nokia = (query.keywords.lower() for query in notebook.queries())
    assert ("stroke" in aspirin, "naps improve" in naps, "nokia laid off" in nokia) == (True, True, True)
    assert not any(number in notebook.leaving() for number in ("14", "2023"))


def test_beside_a_private_matter_a_propertys_label_stands_for_the_claims_words(notebook):
    notebook.write("My biopsy is on Monday and I cannot sleep. Hedda Lindqvist passed away in 1930.")
    assert [query.keywords for query in notebook.queries()] == ["Hedda Lindqvist date of death"]


def test_a_remote_llm_gets_a_sentence_only_of_public_names_and_ordinary_words(notebook):
    sentences = [
        "The Velm Bridge is in Uppsala.",
        "The Velm Bridge was built in 1931.",
        "The Velm Bridge was designed by Ansgar Threlfall.",
        "The Velm Bridge was painted by threlfall.",
    ]
    assert notebook.write(*sentences).sentences() == sentences[:1]
    assert "hrelfall" not in notebook.leaving()


def test_a_speaker_and_a_listed_name_stay_home(notebook):
    notebook.write("Good morning.", speaker="Hedda").write(FACT, "The Velm Bridge was built in 1931.")
    notebook.store.add_rule(notebook.namespace, NewRule(kind="name", value="velm"))
    assert notebook.leaving() == ""


def test_a_speaker_who_arrives_during_a_sweep_stays_home_from_then_on(notebook):
    assert "Lindqvist" in notebook.write(FACT).leaving()
    assert notebook.write("Good morning.", speaker="Hedda").leaving() == ""


def test_speakers_are_read_again_after_a_change_that_leaves_the_count_alone(notebook, graph):
    [greeting] = notebook.write("Good morning.").memories
    assert "Lindqvist" in notebook.write(FACT).leaving()
    edited = [(greeting.model_copy(update={"speaker": "Hedda"}), ["speaker"])]
    namespaces.change(graph, notebook.namespace, lambda changing: memories.save(changing, notebook.namespace, edited))
    assert notebook.leaving() == ""


def test_another_namespaces_private_life_does_not_count(notebook, product):
    product.call("POST", "/memories", namespace=f"{notebook.namespace}-2", text="Hedda Lindqvist is my boss.")
    assert "Lindqvist" in notebook.write(FACT).leaving()


@pytest.mark.parametrize(
    ("kind", "value", "other"),
    [("thread", "diary", "dia"), ("tag", "#Family", "fam"), ("topic", "general", "law"), ("memory", None, "0")],
)
def test_a_rule_switches_checking_off_until_it_is_removed(notebook, kind, value, other):
    notebook.write(FACT, thread="diary", tags=["family/tree"])
    (id_, claim), *_ = notebook.claims.items()
    notebook.store.add_rule(notebook.namespace, NewRule(kind=kind, value=other))
    rule = notebook.store.add_rule(notebook.namespace, NewRule(kind=kind, value=value or notebook.memories[0].id))
    assert kind in notebook.gate.excluded(notebook.namespace, id_, claim)
    assert notebook.leaving() == ""
    notebook.store.remove_rule(notebook.namespace, rule.id)
    assert notebook.gate.excluded(notebook.namespace, id_, claim) is None


def test_a_memory_can_switch_its_own_checking_off(notebook):
    assert notebook.write(FACT, check=False).leaving() == ""


def test_an_unstored_claim_is_judged_with_the_text_around_it(notebook):
    claim = Claim(text="Quenby was founded in 2019.", subject="Quenby", predicate="founded in")
    asked = (notebook.namespace, "unstored", claim, datetime.now(UTC))
    assert notebook.gate.clear(*asked).query.cleared
    beside = f"Quenby is my little startup. {claim.text}", [claim]
    assert isinstance(notebook.gate.clear(*asked, beside=beside).query, Withheld)
