from app.store.passages import PassageIndex


def search(product, text, namespace=None):
    services = product.services
    return PassageIndex(services.graph, services.index, services.embedder)(namespace or product.namespace, [text])[0]


def test_passages_are_found_by_title_by_meaning_and_in_chinese(product):
    product.document("It was painted red in 1874.", title="Skarn lighthouse", url="https://example.org/skarn")
    product.document("The physician prescribed antibiotics.")
    product.document("房租每月三千元。")

    assert search(product, "Skarn")[0].url == "https://example.org/skarn"
    assert search(product, "A doctor gave out medicine")[0].text.startswith("The physician")
    assert search(product, '房租 AND "*')[0].text == "房租每月三千元。"
    assert search(product, "Skarn", namespace=f"{product.namespace}-other") == []
