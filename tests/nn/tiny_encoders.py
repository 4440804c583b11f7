"""Small Hugging Face encoders with random weights, for tests that need no download."""

import string

import pytest
import torch

from mwpsolver.nn.embeddings import contextual, hub, transformer

transformers = pytest.importorskip("transformers")

CHARACTERS = string.ascii_letters + string.digits + string.punctuation
SIZES = {"hidden_size": 8, "num_hidden_layers": 3, "num_attention_heads": 2, "vocab_size": 200}


def numbered(*pieces):
    return {piece: number for number, piece in enumerate(pieces)}


def tokenizer_and_config(kind):
    byte_pieces = *CHARACTERS, "Ġ", *(f"Ġ{end}" for end in CHARACTERS)
    merges = [("Ġ", end) for end in CHARACTERS]
    if kind == "gpt2":
        tokenizer = transformers.GPT2Tokenizer(numbered(*byte_pieces, "<|endoftext|>"), merges)
        return tokenizer, transformers.GPT2Config(**SIZES)
    if kind == "roberta":
        vocabulary = numbered("<s>", "<pad>", "</s>", "<unk>", *byte_pieces, "<mask>")
        config = transformers.RobertaConfig(intermediate_size=8, **SIZES)
        return transformers.RobertaTokenizer(vocabulary, merges), config
    if kind == "t5":
        pieces = [(piece, -1.0) for piece in ("<pad>", "</s>", "<unk>", "▁", *CHARACTERS)]
        config = transformers.T5Config(d_model=8, d_kv=4, d_ff=8, num_layers=3, vocab_size=200)
        return transformers.T5Tokenizer(pieces, extra_ids=0), config
    special = "[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"
    vocabulary = numbered(*special, *CHARACTERS, *(f"##{end}" for end in CHARACTERS))
    config = transformers.AutoConfig.for_model(kind, intermediate_size=8, pad_token_id=0, **SIZES)
    return transformers.BertTokenizer(vocabulary), config


def save_encoder(kind, folder):
    tokenizer, config = tokenizer_and_config(kind)
    model = transformers.AutoModel.from_config(config).eval()
    for name, weight in model.named_parameters():
        if weight.ndim == 1 and name.endswith("weight"):  # or a norm more would change little
            torch.nn.init.uniform_(weight, 0.5, 2)
    tokenizer.save_pretrained(folder)
    model.save_pretrained(folder)
    return str(folder), tokenizer, model.encoder if kind == "t5" else model


def forget_loaded_encoders():
    """Go on as a new process would."""
    hub.shared_tokenizer.cache_clear()
    transformer._shared_encoder.cache_clear()
    contextual._last_request.clear()
