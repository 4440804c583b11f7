"""A chat model from Hugging Face, or from a folder, that runs in this process."""

import inspect
from collections.abc import Iterator
from functools import cache
from typing import Any

import torch

from mwpsolver.nn.embeddings import hub_files
from mwpsolver.prompting.generation import Chat, ChatModel, Reply, Sampling, seed_for
from mwpsolver.support.errors import ConfigError, ProblemError


class LocalModel(ChatModel):
    """A causal language model that has a chat template. Its weights load at the first reply.

    Args:
        name: A model of the Hugging Face Hub, or a local folder.
        revision: A branch, tag or commit of that model, or the `revision` of an earlier instance.
        device: Where it computes.

    Attributes:
        revision: The commit, or the checksum of the folder.
    """

    def __init__(self, name: str, revision: str, device: str = "cpu") -> None:
        self.name, self.revision, self.device = name, hub_files.pin(name, revision), device

    def identity(self) -> tuple[str, ...]:
        """Return the commit or checksum, which no other model has."""
        return (self.revision,)

    @torch.inference_mode()
    def generate(self, chat: Chat, sampling: Sampling, done: int) -> Iterator[list[Reply]]:
        """Read the chat once, and then draw all the replies side by side."""
        from transformers import DynamicCache

        tokenizer, model = _loaded(self.name, self.revision, self.device)
        encoded = tokenizer.apply_chat_template(
            list(chat), add_generation_prompt=True, return_dict=True, return_tensors="pt"
        )
        prompt = encoded["input_ids"].to(self.device)
        longest = getattr(model.config, "max_position_embeddings", None)
        if longest and prompt.shape[1] + sampling.max_tokens > longest:
            raise ProblemError(f"the prompt and its reply pass the {longest} tokens of {self.name}")
        states = DynamicCache(config=model.config)
        # transformers 5 renames the argument.
        is_renamed = "cache" in inspect.signature(model.forward).parameters
        with_states = {"cache" if is_renamed else "past_key_values": states}
        model.base_model(prompt[:, :-1], use_cache=True, **with_states)
        states.reorder_cache(prompt.new_zeros(sampling.samples))  # a copy for each reply
        prompts = prompt.expand(sampling.samples, -1)
        ends = model.generation_config.eos_token_id or tokenizer.eos_token_id
        ends = ends if isinstance(ends, list) else [ends]
        with torch.random.fork_rng():
            torch.manual_seed(seed_for(chat, sampling))
            rows = model.generate(
                prompts,
                attention_mask=torch.ones_like(prompts),
                max_new_tokens=sampling.max_tokens,
                do_sample=sampling.temperature > 0,
                temperature=sampling.temperature or 1.0,
                eos_token_id=ends,
                pad_token_id=ends[0],
                **with_states,
            )
        yield [
            Reply(tokenizer.decode(row, skip_special_tokens=True), is_cut_off=row[-1] not in ends)
            for row in rows[done:, prompt.shape[1] :].tolist()
        ]


@cache
def _loaded(name: str, revision: str, device: str) -> tuple[Any, Any]:
    """Load the tokenizer and the model. A CPU gets float32, as most are slow at anything else."""
    tokenizer = hub_files.load("AutoTokenizer", name, revision)
    if not tokenizer.chat_template:
        raise ConfigError(f"{name} has no chat template; choose a model that follows instructions")
    model, found = hub_files.load(
        "AutoModelForCausalLM", name, revision, use_safetensors=True, output_loading_info=True
    )
    if found["missing_keys"]:
        raise hub_files.cannot_load(name, f"it has no weight {min(found['missing_keys'])}")
    return tokenizer, (model.float() if device == "cpu" else model).to(device).eval()
