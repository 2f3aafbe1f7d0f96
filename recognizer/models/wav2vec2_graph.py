"""wav2vec 2.0 (Baevski et al. 2020) with its CTC head, from samples to log posteriors."""

from typing import Any

import numpy as np

from recognizer.errors import RecognizerError
from recognizer.models.graph import Graph


def write_wav2vec2(graph: Graph, config: dict[str, Any]) -> None:
    if config["feat_extract_norm"] != "group" or config["do_stable_layer_norm"]:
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
    rows = graph.input("samples", 1, 1, "samples")
    for layer, stride in enumerate(config["conv_stride"]):
        name = f"feature_extractor.conv_layers.{layer}"
        shift = [graph.weights(f"{name}.conv.bias")] if config["conv_bias"] else []
        rows = graph.op(
            "Conv", rows, graph.weights(f"{name}.conv.weight"), *shift, strides=[stride]
        )
        if not layer:
            terms = (graph.weights(f"{name}.layer_norm.{term}") for term in ("weight", "bias"))
            rows = graph.op("InstanceNormalization", rows, *terms)
        rows = graph.op("Gelu", rows)
    return graph.op("Transpose", graph.op("Squeeze", rows, np.array([0])))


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
