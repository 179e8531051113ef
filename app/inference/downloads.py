"""Where models come from, and where they are kept."""

import asyncio
import os
import shutil
import tempfile
from http import HTTPStatus
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

SPACY_MODELS = {"en": "en_core_web_md", "zh": "zh_core_web_sm"}
_WEIGHTS = "model.safetensors"
_BESIDE_WEIGHTS = (
    *("config.json", "tokenizer.json", "tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"),
    *("vocab.txt", "vocab.json", "merges.txt", "spm.model", "spiece.model", "sentencepiece.bpe.model"),
    *("modules.json", "sentence_bert_config.json", "config_sentence_transformers.json", "1_Pooling/config.json"),
)
"""Asked for by name, as transformers does: a mirror may serve a model's files without listing them."""


def cache_folder() -> Path:
    return Path(os.environ.get("NIGHTPROOF_CACHE") or user_cache_path("nightproof"))


def token_rules_folder() -> Path:
    return cache_folder() / "token-rules"


def hub_model(name: str) -> Path:
    """The model's folder. The hub is asked only while the model is missing."""
    if Path(name).is_dir():
        return Path(name)
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from huggingface_hub.errors import EntryNotFoundError

    fetched = cache_folder() / "fetched" / name
    weights = try_to_load_from_cache(name, _WEIGHTS)
    if isinstance(weights, str) and fetched.exists():
        return Path(weights).parent
    folder = Path(hf_hub_download(name, _WEIGHTS)).parent
    for file in _BESIDE_WEIGHTS:
        try:
            hf_hub_download(name, file)
        except EntryNotFoundError as error:  # Also raised where the hub cannot be reached.
            if getattr(getattr(error.__cause__, "response", None), "status_code", None) != HTTPStatus.NOT_FOUND:
                raise
    fetched.parent.mkdir(parents=True, exist_ok=True)
    fetched.touch()  # An interrupted download can leave the weights without the tokenizer.
    return folder


def spacy_model(language: str) -> Path:
    """The pipeline's folder, unpacked from conda-forge on first use: spaCy's own downloader needs GitHub."""
    name = SPACY_MODELS[language]
    folder = cache_folder() / "spacy" / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                asyncio.run(unpack(f"spacy-model-{name} 3.8.*", Path(scratch)))
                shutil.move(next(Path(scratch).glob(f"site-packages/{name}/{name}-*")), folder)
    return folder


async def unpack(spec: str, folder: Path) -> None:
    from rattler import Client, Gateway
    from rattler.package_streaming import download_and_extract

    found = await Gateway().query(["conda-forge"], ["noarch"], [spec], recursive=False)
    newest = max((record for records in found for record in records), key=lambda record: record.version)
    await download_and_extract(Client(), newest.url, folder, newest.sha256)
