"""The pretrained encoder that training starts from."""

from pathlib import Path

from huggingface_hub import snapshot_download
from tokenizers import Tokenizer
from transformers import BertModel

from .layout import Layouter
from .network import Reader

REPOSITORY = "sentence-transformers/all-MiniLM-L12-v2"
REVISION = "a50ef00143b4d5391434df20ae11632588ac25be"
FILES = ["config.json", "model.safetensors", "tokenizer.json"]


def download() -> Path:
    return Path(snapshot_download(REPOSITORY, revision=REVISION, allow_patterns=FILES))


def untrained_reader(folder: Path) -> Reader:
    # On inputs this short, plain attention learns far faster than the fused kernel.
    encoder = BertModel.from_pretrained(
        folder,
        add_pooling_layer=False,
        attn_implementation="eager",
        attention_probs_dropout_prob=0.0,
        hidden_dropout_prob=0.0,
    )
    return Reader(encoder)


def layouter(folder: Path, reader: Reader) -> Layouter:
    return Layouter(
        Tokenizer.from_file(str(folder / "tokenizer.json")), reader.encoder.embeddings.word_embeddings.weight
    )
