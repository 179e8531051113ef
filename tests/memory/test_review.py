import pytest

WRONG = "Apple was founded in 1985."
RIGHT = "Apple was founded in 1976."
PRESS = {"url": "https://www.reuters.com/apple-history", "title": "Apple", "trusted": False}


@pytest.fixture
def doubted(product):
    memory_id = product.add(WRONG)
    product.sweep()
    return memory_id


def rule(product, ruling, **fields):
    [question] = product.questions()
    ruled = product.call("POST", f"/reviews/{question['id']}", ruling=ruling, **fields)
    product.analyse()
    return product.memory(ruled["memory"]["id"])


def test_a_question_shows_the_words_the_evidence_and_the_proposal(product, doubted):
    [question] = product.questions()
    assert (question["memory"]["text"], question["proposal"]) == (WRONG, RIGHT)
    assert question["evidence"][0]["evidence"]["url"].endswith("Q312#P571")


def test_accepting_stores_a_corrected_memory_that_starts_from_its_evidence(product, doubted):
    new = rule(product, "accept")

    old = product.memory(doubted)
    assert (new["text"], new["origin"], new["verdict"], new["at"]) == (RIGHT, "corrected", "verified", old["at"])
    assert (old["status"], old["verdict"], old["superseded_by"]) == ("superseded", "doubted", new["id"])
    assert old["correction"]["text"] == RIGHT
    assert product.questions() == []


def test_correcting_stores_the_users_own_words(product, doubted):
    new = rule(product, "correct", text="Apple was founded in April 1976.")
    assert (new["origin"], product.memory(doubted)["superseded_by"]) == ("user", new["id"])


def test_a_confirmation_holds_until_there_is_new_evidence(product, doubted):
    confirmed = rule(product, "confirm")
    assert (confirmed["status"], confirmed["verdict"], confirmed["correction"]) == ("active", "verified", None)

    product.sweep(everything=True)
    assert (product.questions(), product.memory(doubted)["verdict"]) == ([], "verified")

    product.document("Steve Jobs and Steve Wozniak founded Apple in 1976.", **PRESS)
    product.sweep(everything=True)
    assert [question["memory_id"] for question in product.questions()] == [doubted]


def test_an_ignored_question_does_not_return_and_the_verdict_stays(product, doubted):
    rule(product, "ignore")
    product.sweep(everything=True)
    assert product.questions() == []
    assert (product.memory(doubted)["status"], product.memory(doubted)["verdict"]) == ("active", "doubted")


def test_a_question_is_answered_once(product, doubted):
    [question] = product.questions()
    rule(product, "ignore")
    assert product.request("POST", f"/reviews/{question['id']}", ruling="accept").status_code == 409


def test_a_morning_has_a_limited_number_of_questions_and_the_steepest_fall_comes_first(product, doubted):
    product.add("Albert Einstein was born in 1897.", origin="ai")
    product.sweep()
    product.configure(questions_per_morning=1)
    queue = product.call("GET", "/reviews")
    assert ([question["memory_id"] for question in queue["results"]], queue["total"]) == ([doubted], 2)


@pytest.mark.parametrize(("origin", "status"), [("ai", "superseded"), ("user", "flagged")])
def test_two_independent_families_correct_an_assistant_but_never_the_user(product, origin, status):
    product.document("Steve Jobs and Steve Wozniak founded Apple in 1976.", **PRESS)
    memory_id = product.add(WRONG, origin=origin)

    report = product.sweep()

    assert product.memory(memory_id)["status"] == status
    assert report["corrected"]["count"] == (status == "superseded")


def test_an_automatic_correction_that_was_undone_is_asked_about_and_not_made_again(product):
    product.document("Steve Jobs and Steve Wozniak founded Apple in 1976.", **PRESS)
    memory_id = product.add(WRONG, origin="ai")
    product.sweep()
    [superseded] = [each for each in product.history(memory_id) if each["kind"] == "superseded"]

    product.call("POST", f"/revisions/{superseded['id']}/undo")
    product.sweep(everything=True)

    assert [each["text"] for each in product.call("GET", "/memories")["results"]] == [WRONG]
    assert len(product.questions()) == 1
