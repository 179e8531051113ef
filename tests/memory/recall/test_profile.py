from app.memory.recall.context import estimate_tokens
from app.memory.recall.profile import ProfileRequest, build_profile

STANDING = ("I'm allergic to sesame.", "We use pnpm for every package.", "I live in Oslo.")


def profile(product, **options):
    return product.call("POST", "/profile", **options)


def test_it_holds_the_standing_facts_in_force_and_no_passing_talk(product):
    product.add("I live in Leeds.", at="2025-01-01")
    for text in (*STANDING, "Haha, that's great, thanks!", "I'm in Tokyo this week."):
        product.add(text, at="2025-02-01")
    product.add("The user probably likes sailing.", origin="ai")

    block = profile(product)

    assert [text for text in STANDING if text in block["text"]] == list(STANDING)
    assert len(block["memory_ids"]) == len(STANDING)
    assert profile(product, namespace=f"{product.namespace}-empty")["text"] == ""
    # As in a store of an earlier release.
    product.cypher("MATCH (c:Claim {namespace: $namespace}) REMOVE c.lasting")
    assert profile(product) == block


def test_it_keeps_its_budget_and_says_what_was_left_out(shelf):
    people = ("sister", "brother", "manager", "dentist", "landlord", "daughter", "coach", "accountant")
    shelf.add(*(f"My {person} is called Kim and works on Mondays." for person in people))
    shelf.analyse()
    request = ProfileRequest(namespace=shelf.namespace, max_tokens=150)

    block = build_profile(shelf.services.recall, shelf.services.claim_vectors, request)

    assert 0 < estimate_tokens(block.text) <= 150
    assert "more did not fit" in block.notices[0]
