"""What askback sends, and what the mock answers, fits the types of each provider's SDK."""

import copy
import json
import os
from pathlib import Path

import pytest
from sdks import SDKS

# Gemini's SDK only warns of a value that an enum lacks.
pytestmark = pytest.mark.filterwarnings("error::UserWarning")

TRAFFIC = Path(os.environ["ASKBACK_TEST_TRAFFIC"])
EXCHANGES = [
    pytest.param(sdk, exchange, id=f"{name}: {exchange['kind']}")
    for name, sdk in SDKS.items()
    for exchange in json.loads((TRAFFIC / f"{name}.json").read_text())
]


@pytest.mark.parametrize(("sdk", "exchange"), EXCHANGES)
def test_a_request_fits(sdk, exchange):
    sdk.request(exchange["request"])


@pytest.mark.parametrize(("sdk", "exchange"), EXCHANGES)
def test_a_mock_answer_fits(sdk, exchange):
    answer = exchange["answer"]
    if isinstance(answer, dict):
        sdk.answer(answer)
        return
    events = [event for event in answer if event != "[DONE]"]
    assert events
    for event in events:
        sdk.event(event)


@pytest.mark.parametrize(("sdk", "exchange"), EXCHANGES)
def test_an_unknown_key_would_be_noticed(sdk, exchange):
    with pytest.raises(ValueError, match="surplus"):
        sdk.request(exchange["request"] | {"surplus": 1})
    request = copy.deepcopy(exchange["request"])
    messages = next(request[key] for key in ("messages", "input", "contents") if key in request)
    messages[-1]["surplus"] = 1
    with pytest.raises(ValueError):
        sdk.request(request)
