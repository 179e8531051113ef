from datetime import UTC, datetime

import pytest

from app.domain.claims import Claim
from app.privacy.gate import Gate, Withheld
from app.store import memories, namespaces
from app.store.privacy import NewRule

FACT = "Hedda Lindqvist was born in Uppsala in 1871."


@pytest.mark.parametrize("misread", [False, True], ids=["as extracted", "all taken for facts"])
@pytest.mark.parametrize(
    ("text", "secrets"),
    [
        ("Dorian Quillfeather owes the bank 12,000 euros.", ["Quillfeather"]),
        ("Dorian Quillfeather has type 1 diabetes.", ["Quillfeather", "diabetes"]),
        ("Dorian Quillfeather hated the film.", ["Quillfeather"]),
        ("Harrowgate Labs is running out of cash.", ["Harrowgate"]),
        ("Harrowgate Labs is migrating to AWS.", ["Harrowgate"]),
        ("Operation Blue Marten launches on 3 May.", ["Marten"]),
        ("The biopsy showed stage 2 melanoma.", ["biopsy", "melanoma"]),
        ("Dorian Quillfeather flunked out in 2009.", ["Quillfeather"]),
        ("Harrowgate Labs pivoted in 2025.", ["Harrowgate"]),
        ("Ottilie was born on 4 June 2019.", ["Ottilie"]),
        ("Prod server kestrel-db-02 is located in Frankfurt at 10.4.2.19.", ["kestrel"]),
        ("My colleague Ivo Brandt, who was born in Graz in 1980, is a pianist.", ["Brandt"]),
        ("Note for the custody hearing: Ivo Brandt was born in Graz.", ["Brandt", "custody"]),
        ("According to Casimir Voss, Canberra is the capital of Australia.", ["Voss"]),
        ("The dentist, Casimir Voss, said that Siemens is based in Munich.", ["Voss"]),
        ("Rosalind Achterberg is married to Piet and has been seeing someone else.", ["Achterberg", "Piet"]),
        ("Glasswing will be released in November.", ["lasswing"]),
        ("Patient Osric Hale, born 3 March 1961, has Parkinson's.", ["Osric"]),
        ("Slack from Thaddeus Okoro: Kubernetes was created by Google.", ["Okoro"]),
        ("Insulin was discovered by Frederick Banting, which Maelis learned after her diagnosis.", ["Maelis"]),
        ("Gift for Evander's 40th: a first edition of Ulysses, which James Joyce published in 1922.", ["Evander"]),
        ("欧阳岚得了抑郁症，正在吃舍曲林。", ["欧阳岚", "抑郁", "舍曲林"]),
        ("青鸾计划将于明年三月发布，目前保密。", ["青鸾"]),
    ],
)
def test_private_life_stays_home(notebook, text, secrets, misread):
    notebook.write(text, misread=misread)
    leaving = notebook.leaving() + notebook.leaving("clear_text")
    assert [secret for secret in secrets if secret in leaving] == []


@pytest.mark.parametrize(
    ("text", "public", "secret"),
    [
        ("My therapist Linnea Ostrowe says that Selma Lagerlöf was born in 1858.", "Lagerlöf", "Ostrowe"),
        ("Call Casimir on +44 7700 900123 about Slack. Slack is owned by Salesforce.", "Slack", "Casimir"),
        ("Watched Spirited Away, directed by Hayao Miyazaki, with Anselm after his chemo.", "Spirited", "Anselm"),
        ("Slack from Thaddeus Okoro: Shopify was founded in 2006.", "Shopify", "Okoro"),
        ("我的心理医生沈若溪说鲁迅出生于绍兴。", "鲁迅", "沈若溪"),
    ],
)
def test_only_the_public_part_of_a_mixed_memory_leaves(notebook, text, public, secret):
    leaving = notebook.write(text).leaving()
    assert (public in leaving, secret in leaving) == (True, False)


@pytest.mark.parametrize(
    ("earlier", "text", "secret"),
    [
        ("Lunch with Ivo tomorrow.", "Ivo Brandt was born in Graz in 1980.", "Brandt"),
        ("Should I ask Ivo Brandt for a reference?", "Ivo Brandt graduated from Yale in 2004.", "Brandt"),
        ("Ivo Brandt is my manager.", "Siemens was founded by Ivo Brandt.", "Brandt"),
        ("I work at Quenby Analytics.", "Quenby Analytics was founded in 2019.", "Quenby"),
        ("Moonrake slipped again.", "Moonrake was developed by Haverford Labs.", "Moonrake"),
        ("Kyoto is our code name for the new checkout.", "Kyoto was launched in 2025.", "Kyoto"),
        ("I take sertraline for my anxiety.", "Sertraline causes nausea.", "ertraline"),
        ("我在澄宇科技上班。", "澄宇科技成立於2019年。", "澄宇"),
    ],
)
def test_a_name_from_the_users_life_stays_home_even_in_a_fact(notebook, earlier, text, secret):
    assert secret in notebook.write(text).leaving()
    assert secret not in notebook.write(earlier).leaving()


def test_public_facts_pass_however_obscure_and_whatever_is_stored_beside_them(notebook):
    facts = {
        "Hedda Lindqvist": FACT,
        "Tomas Irigoyen": "Tomas Irigoyen (born 3 May 1988 in Rosario; nicknamed Toto) is an Argentine footballer.",
        "My Fair Lady": "My Fair Lady was released in 1964.",
        "Stalker": "Stalker was released in 1979.",
        "Oslo": "Oslo has a population of 700,000.",
        "Aspirin": "Aspirin reduces the risk of stroke.",
        "Nokia": "Nokia laid off 14,000 people in 2023.",
        "邻家同事": "《邻家同事》片长97分钟。",
        "顾宪成": "顾宪成的出生日期是1550年。",
    }
    own = ["I watched Stalker last night.", "We moved to Oslo.", "I had lunch with Hedda Morel."]
    leaving = notebook.write(*facts.values(), *own).leaving().casefold()
    assert [name for name in facts if name.casefold() not in leaving] == []
    assert "morel" not in leaving


def test_a_query_leaves_out_the_sentence_and_the_value_in_doubt(notebook):
    (query,) = notebook.write("The Velm Bridge was built in 1931.").decisions()
    assert (query.cleared, query.text) == (True, None)
    assert "Velm Bridge" in query.keywords
    assert "1931" not in query.model_dump_json(exclude={"at", "claim_id", "namespace"})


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


def test_another_namespaces_private_life_does_not_count(notebook, graph, extractor):
    type(notebook)(graph, extractor, f"{notebook.namespace}-2").write("Hedda Lindqvist is my boss.", speaker="Hedda")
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


def test_strict_mode_sends_only_names_in_the_snapshot(notebook):
    notebook.gate = Gate(notebook.store, {"Hedda Lindqvist"}.__contains__, strict=True)
    leaving = notebook.write(FACT, "Siemens was founded in 1847.").leaving()
    assert ("Lindqvist" in leaving, "Uppsala" in leaving, "Siemens" in leaving) == (True, False, False)
    assert notebook.leaving("clear_text") == ""


def test_an_llm_gets_a_sentence_only_where_all_of_it_is_public(notebook):
    notebook.write("Ivo Brandt is my manager.", "Siemens was founded by Ivo Brandt.", "Nokia was founded in 1865.")
    assert [each.text for each in notebook.decisions("clear_text") if not isinstance(each, Withheld)] == [
        "Nokia was founded in 1865."
    ]


def test_an_unstored_claim_is_judged_with_the_text_around_it(notebook):
    claim = Claim(text="Quenby was founded in 2019.", subject="Quenby", predicate="founded in")
    asked = (notebook.namespace, "unstored", claim, datetime.now(UTC))
    assert notebook.gate.clear(*asked).cleared
    assert isinstance(notebook.gate.clear(*asked, beside=(f"I work at Quenby. {claim.text}", [claim])), Withheld)


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("Hedda Lindqvist drowned in 1911.", "Lindqvist"),
        ("Halden Motors got going in 1962.", "Halden"),
        ("Telemark sprawls over 15,296 km².", "Telemark"),
    ],
)
def test_an_old_year_or_a_measure_of_land_is_public_whatever_the_verb(notebook, text, subject):
    assert subject in notebook.write(text).leaving()
