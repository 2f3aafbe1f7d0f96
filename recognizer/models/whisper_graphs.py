"""Whisper (Radford et al. 2022) as two graphs, with the inputs that `whisper.py` relies on.

The encoder takes any length, and attends also to keys and values that stand for the rest of its
30 s window. The decoder takes any tokens at once, with a mask that says which each one follows.
"""

from typing import Any

import numpy as np

from recognizer.models.graph import Graph


def write_encoder(graph: Graph, config: dict[str, Any]) -> None:
    width, heads = config["d_model"], config["encoder_attention_heads"]
    size = width // heads
    rows = graph.input("mel", 1, config["num_mel_bins"], "mel_frames")
    for name, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
        kernel, shift = graph.weights(f"{name}.weight"), graph.weights(f"{name}.bias")
        rows = graph.op(
            "Gelu", graph.op("Conv", rows, kernel, shift, pads=[1, 1], strides=[stride])
        )
    rows = graph.op("Transpose", graph.op("Squeeze", rows, np.array([0])))
    places = graph.weights("encoder.embed_positions.weight")
    frames = graph.op("Shape", rows, end=1)
    rows = graph.op("Add", rows, graph.op("Slice", places, np.array([0]), frames))

    outputs, bias = {}, graph.input("bias", "attended")
    for layer in range(config["encoder_layers"]):
        name = f"encoder.layers.{layer}"
        normal = graph.layer_norm(rows, f"{name}.self_attn_layer_norm")
        queries = graph.heads(graph.linear(normal, f"{name}.self_attn.q_proj"), heads)
        attended = []
        for part, own in _keys_and_values(graph, normal, f"{name}.self_attn", heads).items():
            outputs[f"own_{part}{layer}"] = own
            rest = graph.input(f"{part}{layer}", heads, "rest", size)
            attended.append(graph.op("Concat", own, rest, axis=1))
        mixed, _ = graph.attend(queries, attended[0], attended[1], bias, size)
        rows = graph.op("Add", rows, graph.linear(mixed, f"{name}.self_attn.out_proj"))
        rows = outputs[f"layer{layer + 1}"] = _feed_forward(graph, rows, name)

    states = outputs["states"] = graph.layer_norm(rows, "encoder.layer_norm")
    states = graph.op("Concat", states, graph.input("rest_states", "rest_states", width), axis=0)
    for layer in range(config["decoder_layers"]):
        name, count = f"decoder.layers.{layer}.encoder_attn", config["decoder_attention_heads"]
        for part, value in _keys_and_values(graph, states, name, count).items():
            outputs[f"sound_{part}{layer}"] = value
    graph.save(outputs)


def write_decoder(graph: Graph, config: dict[str, Any], aligning: list[list[int]]) -> None:
    """`aligning` lists the layer and head of each attention that follows the speech in time."""
    width, heads = config["d_model"], config["decoder_attention_heads"]
    size = width // heads
    rows = graph.input("embedded", "tokens", width)
    mask, bias = graph.input("mask", "tokens", "attended"), graph.input("bias", "frames")
    outputs, attention = {}, []
    for layer in range(config["decoder_layers"]):
        name = f"decoder.layers.{layer}"
        normal = graph.layer_norm(rows, f"{name}.self_attn_layer_norm")
        queries = graph.heads(graph.linear(normal, f"{name}.self_attn.q_proj"), heads)
        attended = []
        for part, own in _keys_and_values(graph, normal, f"{name}.self_attn", heads).items():
            earlier = graph.input(f"{part}{layer}", heads, "earlier", size)
            attended.append(graph.op("Concat", earlier, own, axis=1))
            outputs[f"all_{part}{layer}"] = attended[-1]
        mixed, _ = graph.attend(queries, attended[0], attended[1], mask, size)
        rows = graph.op("Add", rows, graph.linear(mixed, f"{name}.self_attn.out_proj"))

        normal = graph.layer_norm(rows, f"{name}.encoder_attn_layer_norm")
        queries = graph.heads(graph.linear(normal, f"{name}.encoder_attn.q_proj"), heads)
        keys = graph.input(f"sound_keys{layer}", heads, "frames", size)
        values = graph.input(f"sound_values{layer}", heads, "frames", size)
        mixed, shares = graph.attend(queries, keys, values, bias, size)
        if chosen := [head for number, head in aligning if number == layer]:
            attention.append(graph.op("Gather", shares, np.array(chosen)))
        rows = graph.op("Add", rows, graph.linear(mixed, f"{name}.encoder_attn.out_proj"))
        rows = _feed_forward(graph, rows, name)

    outputs["attention"] = graph.op("Concat", *attention, axis=0)
    # A prompt's tokens need no prediction, which is a quarter of the work.
    wanted = graph.op("Cast", graph.input("wanted", "predictions"), to=7)
    rows = graph.layer_norm(graph.op("Gather", rows, wanted), "decoder.layer_norm")
    outputs["logits"] = graph.product(rows, graph.weights("decoder.embed_tokens.weight"))
    graph.save(outputs)


def _keys_and_values(graph: Graph, rows: str, name: str, heads: int) -> dict[str, str]:
    return {
        "keys": graph.heads(graph.linear(rows, f"{name}.k_proj", biased=False), heads),
        "values": graph.heads(graph.linear(rows, f"{name}.v_proj"), heads),
    }


def _feed_forward(graph: Graph, rows: str, name: str) -> str:
    normal = graph.layer_norm(rows, f"{name}.final_layer_norm")
    return graph.op("Add", rows, graph.feed_forward(normal, f"{name}.fc1", f"{name}.fc2"))
