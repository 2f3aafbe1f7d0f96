"""wav2vec 2.0 (Baevski et al. 2020) with its CTC head, from samples to log posteriors."""

from typing import Any

import numpy as np

from recognizer.errors import RecognizerError
from recognizer.models.graph import Graph

_TO_THE_END = 1 << 40


def write_wav2vec2(graph: Graph, config: dict[str, Any]) -> None:
    if (
        config["feat_extract_norm"] != "group"
        or config["conv_bias"]
        or config["do_stable_layer_norm"]
    ):
        raise RecognizerError("only wav2vec2 models built like wav2vec2-base-960h can be used")
    rows = _extract_features(graph, config)
    rows = graph.layer_norm(rows, "feature_projection.layer_norm")
    rows = graph.linear(rows, "feature_projection.projection")
    rows = graph.op("Add", rows, _positions(graph, rows, config))
    rows = graph.layer_norm(rows, "encoder.layer_norm")

    heads = config["num_attention_heads"]
    for layer in range(config["num_hidden_layers"]):
        name = f"encoder.layers.{layer}"
        queries, keys, values = (
            graph.heads(graph.linear(rows, f"{name}.attention.{part}_proj"), heads)
            for part in "qkv"
        )
        mixed, _ = graph.attend(queries, keys, values, None, config["hidden_size"] // heads)
        rows = graph.op("Add", rows, graph.linear(mixed, f"{name}.attention.out_proj"))
        rows = graph.layer_norm(rows, f"{name}.layer_norm")
        first, second = (f"{name}.feed_forward.{n}_dense" for n in ("intermediate", "output"))
        rows = graph.op("Add", rows, graph.feed_forward(rows, first, second))
        rows = graph.layer_norm(rows, f"{name}.final_layer_norm")
    logits = graph.op(
        "Gemm", rows, graph.weights("lm_head.weight").T, graph.weights("lm_head.bias")
    )
    graph.save({"posteriors": graph.op("LogSoftmax", logits)})


def _extract_features(graph: Graph, config: dict[str, Any]) -> str:
    name, strides = "feature_extractor.conv_layers", config["conv_stride"]
    samples = graph.input("samples", 1, 1, "samples")
    rows = graph.op("Conv", samples, graph.weights(f"{name}.0.conv.weight"), strides=strides[:1])
    terms = (graph.weights(f"{name}.0.layer_norm.{term}") for term in ("weight", "bias"))
    rows = graph.op("Gelu", graph.op("InstanceNormalization", rows, *terms))
    rows = graph.op("Transpose", graph.op("Squeeze", rows, np.array([0])))
    # As products with 8-bit weights, the other convolutions are several times faster.
    for layer, stride in enumerate(strides[1:], 1):
        kernel = graph.weights(f"{name}.{layer}.conv.weight").swapaxes(1, 2)
        taps = kernel.shape[1]
        bounds = ((tap, tap + 1 - taps or _TO_THE_END, 0, stride) for tap in range(taps))
        spans = (graph.op("Slice", rows, *np.array(each)[:, None]) for each in bounds)
        windows = graph.op("Concat", *spans, axis=1)
        rows = graph.op("Gelu", graph.product(windows, kernel.reshape(len(kernel), -1)))
    return rows


def _positions(graph: Graph, rows: str, config: dict[str, Any]) -> str:
    name, reach = "encoder.pos_conv_embed.conv", config["num_conv_pos_embeddings"]
    direction = graph.weights(f"{name}.weight_v")
    length = np.sqrt(np.square(direction).sum(axis=(0, 1), keepdims=True))
    kernel = direction * (graph.weights(f"{name}.weight_g") / length)
    channels = graph.op("Unsqueeze", graph.op("Transpose", rows), np.array([0]))
    shape = {
        "pads": [reach // 2, (reach - 1) // 2],
        "group": config["num_conv_pos_embedding_groups"],
    }
    mixed = graph.op("Conv", channels, kernel, graph.weights(f"{name}.bias"), **shape)
    return graph.op("Transpose", graph.op("Squeeze", graph.op("Gelu", mixed), np.array([0])))
