from contextlib import ExitStack

import pytest
from standin_fal import FalStandIn
from standin_google import GoogleStandIn, VertexStandIn
from standin_openai import OpenAIStandIn


@pytest.fixture(scope="module", autouse=True)
def no_provider_is_called():
    """`framegate models` opens every provider's client, to ask it for a price."""
    kinds = (OpenAIStandIn, GoogleStandIn, VertexStandIn, FalStandIn)
    with ExitStack() as stack, pytest.MonkeyPatch.context() as patch:
        servers = [stack.enter_context(kind()) for kind in kinds]
        for name, value in (pair for server in servers for pair in server.env().items()):
            patch.setenv(name, value)
        yield
    assert not any(server.calls for server in servers)
