import pytest
import torch
from reader import base_model, marked
from reader.network import Reader
from transformers import BertConfig, BertModel

BAKERY = """% cues
# bakery
T order_cake | Order a cake. | flavour*:e(lemon,plum); guests:i; customer:s; toppings:a
T set_oven | Set an oven's heat. | oven*:s; celsius*:i
"""


@pytest.fixture
def bakery(tmp_path):
    """Reads these lines as cases of one domain."""

    def read(*lines):
        path = tmp_path / "bakery.txt"
        path.write_text(BAKERY + "\n".join(lines), encoding="utf-8")
        return marked.read(path)

    return read


@pytest.fixture(scope="session")
def layouter():
    base = base_model.download()
    return base_model.layouter(base, base_model.untrained_reader(base))


@pytest.fixture
def tiny_reader():
    """Makes a reader with a small, random encoder: the same one each time."""

    def make():
        torch.manual_seed(0)
        config = BertConfig(hidden_size=32, num_hidden_layers=3, num_attention_heads=2, intermediate_size=64)
        config.hidden_dropout_prob = config.attention_probs_dropout_prob = 0.0
        config._attn_implementation = "eager"
        return Reader(BertModel(config, add_pooling_layer=False))

    return make
