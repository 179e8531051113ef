import pytest


def test_the_packed_pass_gives_the_librarys_logits():
    import torch
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    from app.inference.deberta import PackedDeberta, is_deberta_v3

    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "pooler_hidden_size": 32, "intermediate_size": 64, "vocab_size": 50}
    config = DebertaV2Config(
        **sizes,
        num_hidden_layers=3,
        num_attention_heads=4,
        num_labels=3,
        initializer_range=0.3,
        relative_attention=True,
        position_buckets=16,
        share_att_key=True,
        norm_rel_ebd="layer_norm",
        pos_att_type=["p2c", "c2p"],
        position_biased_input=False,
    )
    model = DebertaV2ForSequenceClassification(config).eval()
    texts = [torch.randint(1, 50, (length,)).tolist() for length in (1, 7, 60)]
    with torch.inference_mode():
        expected = torch.cat([model(torch.tensor([ids])).logits for ids in texts])
        assert PackedDeberta(model, 64)(texts).numpy() == pytest.approx(expected.numpy(), abs=1e-4)
    assert is_deberta_v3(config)
    assert not is_deberta_v3(DebertaV2Config(**sizes))
