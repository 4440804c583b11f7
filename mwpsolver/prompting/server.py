"""A language model behind a server that speaks OpenAI's chat protocol.

The address and the key come from the environment alone. So no run stores them, and a run that is
loaded from someone else cannot make this machine contact any address.
"""

import os
import textwrap
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from mwpsolver.prompting.generation import Chat, ChatModel, Reply, Sampling, seed_for
from mwpsolver.support.errors import ConfigError, RunError

ADDRESS_VARIABLE, KEY_VARIABLE = "MWPSOLVER_SERVER_URL", "MWPSOLVER_SERVER_KEY"

_RETRIES = 4


def _is_web_address(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:  # as for a port that is no number
        return False


class ServedModel(ChatModel):
    """A model on the server that `MWPSOLVER_SERVER_URL` names.

    Args:
        name: The model's name on that server.
    """

    def __init__(self, name: str) -> None:
        self.name = name
        self._address = os.environ.get(ADDRESS_VARIABLE, "").strip().rstrip("/")
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        if not _is_web_address(self._address):
            raise ConfigError(
                f"{name} is asked through a server. Give its address in the environment, as in "
                f"{ADDRESS_VARIABLE}=http://localhost:8000/v1, and any key in {KEY_VARIABLE}."
            )
        try:
            import openai
        except ImportError as error:
            raise ConfigError('a server needs an extra: pip install "mwpsolver[server]"') from error
        # Left to itself, the client would send the user's OpenAI account to any server.
        custom = os.environ.get("OPENAI_CUSTOM_HEADERS", "").splitlines()
        account = [line.partition(":")[0].strip() for line in custom if ":" in line]
        account += ["OpenAI-Organization", "OpenAI-Project"]
        key = self._key or "none"
        headers: Any = dict.fromkeys(account, openai.Omit()) | {"Authorization": f"Bearer {key}"}
        self._client: Any = openai.OpenAI(
            base_url=self._address,
            api_key=key,
            max_retries=_RETRIES,
            default_headers=headers,
        )

    def identity(self) -> tuple[str, ...]:
        """Return the address and the name. The cache keeps only a checksum of them."""
        return self._address, self.name

    def generate(self, chat: Chat, sampling: Sampling, done: int) -> Iterator[list[Reply]]:
        """Make a request for each reply, since many servers ignore a request for several."""
        for number in range(done, sampling.samples):
            yield [self._request(chat, sampling, seed_for(chat, sampling, number))]

    def _request(self, chat: Chat, sampling: Sampling, seed: int) -> Reply:
        import openai

        try:
            response = self._client.chat.completions.create(
                model=self.name,
                messages=chat,
                temperature=sampling.temperature,
                max_tokens=sampling.max_tokens,
                seed=seed,
            )
        except (openai.OpenAIError, ValueError) as error:
            raise self._failure(str(error)) from None  # its cause may quote the key
        choice = next(iter(getattr(response, "choices", None) or ()), None)
        if not getattr(choice, "message", None):
            raise self._failure("its response has no message")
        assert choice is not None
        if choice.finish_reason not in ("stop", "length", "eos", None):
            raise self._failure(f"the reply ended with {choice.finish_reason}")
        text = (choice.message.content or "").encode(errors="replace").decode()
        return Reply(text, is_cut_off=choice.finish_reason == "length")

    def _failure(self, cause: str) -> RunError:
        cause = textwrap.shorten(cause.replace(self._key, "…") if self._key else cause, 300)
        return RunError(
            f"the server in {ADDRESS_VARIABLE} gave no reply from {self.name}: {cause}\n"
            "The replies so far are cached, so the same command goes on from here."
        )
