from nightproof_client import Nightproof
from nightproof_client.langchain import NightproofRetriever


def test_the_retriever_gives_documents_whose_content_has_speaker_and_caveat(service, namespace):
    client = Nightproof(service.url, service.key, namespace=namespace)
    away = {"speaker": "Noor", "at": "2024-01-01", "expires_at": "2024-01-08", "tags": ["travel"]}
    [stored] = client.add("I am in Oslo this week.", **away)["results"]
    client.add("Oslo has a fine opera house.")
    [document] = NightproofRetriever(client=client, options={"tag": "travel"}).invoke("Oslo")
    assert document.page_content == "Noor: I am in Oslo this week.\n[Past: it held until 2024-01-08.]"
    assert (document.id, document.metadata["origin"]) == (stored["id"], "user")
    assert len(NightproofRetriever(client=client, k=1).invoke("Oslo")) == 1
    assert NightproofRetriever(client=client, namespace=f"{namespace}-other").invoke("Oslo") == []
