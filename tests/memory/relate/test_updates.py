def test_a_move_replaces_the_old_home(product):
    old = product.add("I live in Lyon.", at="2025-01-10")
    new = product.add("I moved to Madrid.", at="2025-03-02")
    assert product.memory(old)["superseded_by"] == new
