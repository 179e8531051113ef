"""A page that was opened before something changed."""


def test_an_edit_from_a_stale_tab_overwrites_nothing_and_loses_nothing(owner, product):
    memory_id = product.add("Owls hoot.")
    stale = owner.open(f"/memories/{memory_id}")
    owner.open(f"/memories/{memory_id}").press("Save", text="Owls screech.")

    page = stale.press("Save", text="Owls bark.")

    assert (page.status, product.texts()) == (409, ["Owls screech."])
    assert (len(page.problems), page.typed("text")) == (1, ["Owls bark."])
    page.press("Save")
    assert product.texts() == ["Owls bark."]


def test_a_stale_preview_is_shown_again_before_more_moves(owner, product):
    def confidences():
        return [each["confidence"] for each in product.call("GET", "/memories")["results"]]

    product.add("Ostra has nine bridges.", source="https://bridges.example/a")
    stale = owner.open("/source", id="bridges.example").press("Preview", trust="0")
    product.add("Owls hoot.", source="https://bridges.example/b")

    page = stale.press("Set the weight")

    assert (page.status, confidences()) == (409, [0.8, 0.8])
    assert "2 memories would be affected" in page.text
    page.press("Set the weight")
    assert confidences() == [0.3, 0.3]
