from tests.web.pages.visitor import files


def test_a_memory_is_forgotten_only_once_that_is_confirmed(product, owner):
    memory_id = product.add("Owls hoot at night.")
    asked = owner.open(f"/memories/{memory_id}").press("Forget")
    assert (asked.all("//a[@class='said']"), product.texts()) == (["Owls hoot at night."], ["Owls hoot at night."])

    assert "Forgot 1 memory." in asked.press("Forget for good").text
    assert "Owls" not in product.everything()


def test_a_source_takes_no_more_with_it_than_was_shown(product, owner):
    product.add("Owls hoot at night.", thread="birds")
    asked = owner.open("/source", id="conversation:birds").press("Forget")
    product.add("Wrens sing at dawn.", thread="birds")

    again = asked.press("Forget for good")
    assert (again.status, "2 memories go" in again.text, len(product.texts())) == (409, True, 2)
    assert "No sources yet" in again.press("Forget for good").text
    assert product.texts() == []


def test_a_namespace_is_forgotten_by_typing_its_name_and_takes_its_results_along(product, owner):
    imported = owner.open("/import").press("Import the files", files=files(birds_md="Owls hoot at night.")).result()
    form = owner.open("/").follow("Forget this namespace")
    refused = form.press("Forget", name="default")
    assert (len(refused.problems), refused.typed("name"), product.texts()) == (1, ["default"], ["Owls hoot at night."])

    assert "It held 1 memory." in form.press("Forget", name=product.namespace).result().text
    assert (product.everything(), owner.open(imported.path).status) == ("[]", 404)
