def found(product, query):
    return product.call("GET", "/entities", query=query)["results"]


def test_an_acronym_is_an_alias_of_its_long_name(product):
    product.add("Maren works at the European Space Agency.")
    product.add("Jakob visited ESA.")
    [entity] = found(product, "ESA")
    assert (entity["name"], entity["aliases"], entity["memory_count"]) == ("European Space Agency", ["ESA"], 2)


def test_a_merge_can_be_split_again(product):
    product.add("Robert Lind plays the oboe.")
    nickname = product.add("Bob keeps bees.")
    [robert], [bob] = found(product, "Robert"), found(product, "Bob")

    merged = product.call("POST", f"/entities/{robert['id']}/merge", other=bob["id"])
    assert (merged["aliases"], merged["memory_count"]) == (["Bob"], 2)
    assert product.request("GET", f"/entities/{bob['id']}").status_code == 404

    apart = product.call("POST", f"/entities/{robert['id']}/split", alias="Bob")
    assert [each["id"] for each in product.call("GET", f"/entities/{apart['id']}")["memories"]] == [nickname]
    assert product.call("GET", f"/entities/{robert['id']}")["aliases"] == []


def test_after_a_merge_either_name_updates_the_same_person(product):
    old = product.add("Robert Lind lives in Lyon.", at="2025-01-10")
    product.add("Bob keeps bees.", at="2025-01-11")
    [robert], [bob] = found(product, "Robert"), found(product, "Bob")
    product.call("POST", f"/entities/{robert['id']}/merge", other=bob["id"])
    new = product.add("Bob moved to Madrid.", at="2025-03-04")
    assert product.memory(old)["superseded_by"] == new


def test_a_namesake_that_was_split_off_is_left_alone(product):
    product.add("Maren plays the oboe.", at="2025-01-09")
    namesake = product.add("Maren lives in Lyon.", at="2025-01-10")
    [maren] = found(product, "Maren")
    product.call("POST", f"/entities/{maren['id']}/split", memory_ids=[namesake])
    product.add("Maren moved to Madrid.", at="2025-03-04")
    assert product.memory(namesake)["status"] == "active"


def test_a_split_that_moves_nothing_or_everything_is_refused(product):
    product.add("Maren plays the oboe.")
    [maren] = found(product, "Maren")
    for alias, problem in (("Jakob", "no mention"), ("Maren", "every mention")):
        assert problem in product.request("POST", f"/entities/{maren['id']}/split", alias=alias).text
    assert found(product, "Maren") == [maren]


def test_an_entity_is_unknown_in_another_namespace(product):
    product.add("Maren plays the oboe.")
    [maren] = found(product, "Maren")
    assert product.request("GET", f"/entities/{maren['id']}", namespace=f"{product.namespace}-b").status_code == 404
