"""A real llama.cpp server with a tiny chat model. Both are installed in the cache folder on first use."""

import asyncio
import json
import shutil
import subprocess
import sys
from contextlib import contextmanager

import requests
from filelock import FileLock

from app.inference.downloads import cache_folder, hub_model
from app.runtime.ports import free_port
from tests.waiting import eventually

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


async def _install(prefix):
    from rattler import VirtualPackage, install, solve

    packages = [each for each in VirtualPackage.detect() if "cuda" not in str(each).lower()]
    await install(await solve(["conda-forge"], ["llama.cpp"], virtual_packages=packages), prefix, show_progress=False)


def _describe(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def _convert(folder, target):
    import gguf
    from safetensors.torch import load_file

    config = json.loads((folder / "config.json").read_text("utf-8"))
    tokenizer = json.loads((folder / "tokenizer.json").read_text("utf-8"))
    vocabulary = tokenizer["model"]["vocab"]
    tokens = sorted(vocabulary, key=vocabulary.get)
    special = {token["content"] for token in tokenizer["added_tokens"]}
    writer = gguf.GGUFWriter(target, "llama")
    _describe(writer, config)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in special else gguf.TokenType.NORMAL for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    for name, tensor in load_file(folder / "model.safetensors").items():
        weights = tensor.float().numpy()
        if count := heads.get(name.split(".")[-2]):  # llama.cpp pairs the rotary dimensions in another order.
            weights = weights.reshape(count, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)
        kind = gguf.GGMLQuantizationType.Q8_0 if weights.ndim == 2 else gguf.GGMLQuantizationType.F32
        writer.add_tensor(names.get_name(name, (".weight",)), gguf.quantize(weights, kind), raw_dtype=kind)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def installed():
    folder = cache_folder() / "llama.cpp"
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not (folder / "complete").exists():
            shutil.rmtree(folder, ignore_errors=True)
            asyncio.run(_install(folder))
            _convert(hub_model(MODEL), folder / "model.gguf")
            (folder / "complete").touch()
    return folder


def _answers(url):
    try:
        return requests.get(f"{url}/health", timeout=2).ok
    except requests.RequestException:
        return False


@contextmanager
def serving(key, log):
    # Installing happens in a process of its own: a test's process may not reach beyond loopback.
    subprocess.run([sys.executable, "-m", __name__], check=True, timeout=900)
    folder, port = installed(), free_port()
    options = ["--model", folder / "model.gguf", "--host", "127.0.0.1", "--port", str(port), "--api-key", key]
    limits = ["--ctx-size", "4096", "--parallel", "1", "--threads", "1"]
    with log.open("w") as output:
        server = subprocess.Popen([folder / "bin" / "llama-server", *options, *limits], stdout=output, stderr=output)
    try:
        eventually(lambda: server.poll() is not None or _answers(f"http://127.0.0.1:{port}"))
        assert server.poll() is None, log.read_text()
        yield f"http://127.0.0.1:{port}/v1"
    finally:
        server.kill()
        server.wait()


if __name__ == "__main__":
    installed()
