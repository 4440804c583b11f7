"""Find the part of a language model's output that is its reply.

Raw output may also hold the prompt, the model's private thinking, and what it wrote after its turn.
"""

import re

_THINK = r"(?:\w+:)?(?:think|thinking|thought|reasoning|scratchpad|reflection|analysis)"
_THINKING_START = re.compile(
    rf"<{_THINK}>|\[THINK\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis", re.IGNORECASE
)
_THINKING_END = re.compile(
    rf"</{_THINK}>|\[/THINK\]|◁/think▷|<\|end_of_thought\|>"
    r"|<\|channel\|>final<\|message\|>|assistantfinal",
    re.IGNORECASE,
)
_PROMPT_START = re.compile(  # a chat template's first turn, if it is not the model's
    r"\s*(?:<[^<>]+>\s*)*(?:<[^<>]+>(?:system|user)\b|<[|｜](?:system|user)[|｜]>|\[INST\])",
    re.IGNORECASE,
)
_TURN_START = re.compile(
    r"<(?:\|\w+\||start_of_turn)>(?:assistant|model)\b|<[|｜]assistant[|｜]>|\[/INST\]",
    re.IGNORECASE,
)
_TURN_END = re.compile(  # `<|end|><|start|>assistant` only changes the channel within a turn
    r"<[|｜](?:im_end|eot_id|eom_id|eot|endoftext|end[_▁]of[_▁](?:text|sentence|turn(?:_token)?)"
    r"|return|user)[|｜]>|<\|end\|>(?!\s*<\|start\|>assistant)|</s>|<eos>|<end_of_turn>|\[INST\]",
    re.IGNORECASE,
)
_OTHER_TOKEN = re.compile(
    r"<[|｜][\w▁]+[|｜]>|</?(?:s|bos|pad|unk|output|response|solution)>", re.IGNORECASE
)


def spoken_part(output: str) -> str:
    """Remove the prompt, the thinking and all that follows the turn from a model's `output`.

    Thinking that is never closed runs to the end, or to an `<answer>` tag. Thinking that is only
    closed began in the prompt. A text without any such markup is returned as it is.
    """
    if _PROMPT_START.match(output) or _TURN_START.match(output):
        output = _TURN_START.split(output, maxsplit=1)[-1]
    turn = _TURN_END.split(output, maxsplit=1)[0]
    *closed, rest = _THINKING_END.split(turn)
    spoken = []
    for piece in closed:
        if start := _THINKING_START.search(piece):
            spoken.append(piece[: start.start()])
    if start := _THINKING_START.search(rest):
        tagged = re.search(r"<answer>[^<>]*</answer>\s*\Z", rest[start.end() :])
        rest = rest[: start.start()] + (tagged[0] if tagged else "")
    return _OTHER_TOKEN.sub("", "\n".join([*spoken, rest])).strip()
