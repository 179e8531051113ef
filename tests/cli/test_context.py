from app.cli.main import run
from nightproof_client import Nightproof


def test_context_prints_the_block_alone_so_that_it_can_be_piped(service, namespace, monkeypatch, capsys):
    monkeypatch.setenv("NIGHTPROOF_URL", service.url)
    monkeypatch.setenv("NIGHTPROOF_API_KEY", service.key)
    Nightproof(namespace=namespace).add("The spare key is with Noor.", at="2024-01-01")
    assert run(["context", "spare", "key", "-n", namespace]) == 0
    assert capsys.readouterr().out.endswith('the user: "The spare key is with Noor."\n</memories>\n')
    assert run(["context", "spare", "key", "-n", namespace, "--as-of", "2020-01-01"]) == 0
    assert capsys.readouterr() == ("", "No memory bears on that.\n")
