"""Tiny models with random weights, in Hugging Face's form. The stored samples were made of them."""

import json

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, pre_tokenizers

WIDTH = 8
MARKERS = "endoftext startoftranscript en translate transcribe startofprev nospeech notimestamps"


def write(folder, shapes, files):
    chance = np.random.default_rng(0)
    folder.mkdir()
    weights = {
        name: chance.normal(0, 0.4, shape).astype(np.float32) for name, shape in shapes.items()
    }
    save_file(weights, folder / "model.safetensors")
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content), encoding="utf-8")
    return folder


def biased(name, *shape):
    return {f"{name}.weight": shape, f"{name}.bias": shape[:1]}


def attention(name):
    parts = (biased(f"{name}.{part}_proj", WIDTH, WIDTH) for part in ("q", "k", "v", "out"))
    return {key: shape for part in parts for key, shape in part.items()}


def toy_whisper(folder):
    letters = sorted(pre_tokenizers.ByteLevel.alphabet())
    tokenizer = Tokenizer(models.BPE({letter: n for n, letter in enumerate(letters)}, []))
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.add_special_tokens([f"<|{name}|>" for name in MARKERS.split()])
    shapes = biased("encoder.conv1", WIDTH, 80, 3) | biased("encoder.conv2", WIDTH, WIDTH, 3)
    shapes["decoder.embed_tokens.weight"] = tokenizer.get_vocab_size(), WIDTH
    for side, places in ("encoder", 1_500), ("decoder", 64):
        layer = f"{side}.layers.0"
        shapes[f"{side}.embed_positions.weight"] = places, WIDTH
        shapes |= biased(f"{side}.layer_norm", WIDTH) | biased(f"{layer}.final_layer_norm", WIDTH)
        shapes |= biased(f"{layer}.fc1", WIDTH, WIDTH) | biased(f"{layer}.fc2", WIDTH, WIDTH)
        for kind in ("self_attn", "encoder_attn")[: 1 + (side == "decoder")]:
            shapes |= attention(f"{layer}.{kind}") | biased(f"{layer}.{kind}_layer_norm", WIDTH)
    config = {"model_type": "whisper", "d_model": WIDTH, "num_mel_bins": 80}
    for side in ("encoder", "decoder"):
        config |= {f"{side}_layers": 1, f"{side}_attention_heads": 2}
    files = {
        "config.json": config,
        "generation_config.json": {"alignment_heads": [[0, 1]], "suppress_tokens": [1]},
        "tokenizer.json": json.loads(tokenizer.to_str()),
    }
    return write(folder, shapes, files)


def toy_wav2vec2(folder):
    letters = ["<pad>", *"|ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    convolutions, layer = "feature_extractor.conv_layers", "encoder.layers.0"
    shapes = {
        f"{convolutions}.0.conv.weight": (WIDTH, 1, 200),
        f"{convolutions}.1.conv.weight": (WIDTH, WIDTH, 3),
        "encoder.pos_conv_embed.conv.weight_g": (1, 1, 4),
        "encoder.pos_conv_embed.conv.weight_v": (WIDTH, WIDTH, 4),
        "encoder.pos_conv_embed.conv.bias": (WIDTH,),
    }
    for name in (f"{convolutions}.0", "feature_projection", "encoder", layer):
        shapes |= biased(f"{name}.layer_norm", WIDTH)
    shapes |= biased(f"{layer}.final_layer_norm", WIDTH) | attention(f"{layer}.attention")
    for name in ("intermediate", "output"):
        shapes |= biased(f"{layer}.feed_forward.{name}_dense", WIDTH, WIDTH)
    shapes |= biased("feature_projection.projection", WIDTH, WIDTH)
    shapes |= biased("lm_head", len(letters), WIDTH)
    config = {
        "model_type": "wav2vec2",
        "feat_extract_norm": "group",
        "do_stable_layer_norm": False,
        "conv_bias": False,
        "conv_stride": [160, 2],
        "hidden_size": WIDTH,
        "num_attention_heads": 2,
        "num_hidden_layers": 1,
        "num_conv_pos_embeddings": 4,
        "num_conv_pos_embedding_groups": 1,
        "pad_token_id": 0,
    }
    vocabulary = {letter: n for n, letter in enumerate(letters)}
    return write(folder, shapes, {"config.json": config, "vocab.json": vocabulary})
