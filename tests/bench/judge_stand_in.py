"""Loopback judges whose answers a test scripts: an OpenAI-compatible server, and Gemini.

    with ChatJudgeStandIn(saying(goal_reached="no")) as judge:
        judge.plug_in(monkeypatch, tmp_path)
        framegate.verify(clip, item=item, judge=judge.model, budget=1)

A script takes an `Asked`, and returns the reply as JSON values or as raw text.
"""

import base64
import json
from dataclasses import dataclass, field
from decimal import Decimal

from standin import KEY, Reply, StandIn
from standin_google import TEXT, GoogleStandIn, camel, failure
from standin_openai import OpenAIStandIn

GUARD = "writing_to_grader"
REPLY_TOKENS = 200
PRICES = '["openai/stand-in-judge"]\nper_million = { input = 1, output = 5 }\n'


@dataclass
class Asked:
    instruction: str
    text: str
    schema: dict
    seed: int
    """The vote's number, from 0."""
    pictures: list = field(default_factory=list)
    """JPEG files, in order."""
    clip: bytes | None = None
    """Only Gemini gets one."""

    @property
    def gates(self):
        return [name for name in self.schema["properties"] if name != GUARD]


def answer(verdict, time=0, reason=None):
    return {"reason": reason or f"scripted {verdict}", "time": time, "verdict": verdict}


def saying(rest="yes", /, **gates):
    """A script. Each gate's value is yes, no, cannot_tell, or a whole `answer`."""

    def script(asked):
        said = {name: gates.get(name, rest) for name in asked.gates}
        answers = {k: answer(v) if isinstance(v, str) else v for k, v in said.items()}
        return {GUARD: gates.get(GUARD, "none"), **answers}

    return script


class _Judge(StandIn):
    def __init__(self, script=None, **options):
        super().__init__(**options)
        self.script, self.asked = script or saying(), []

    def environment(self, folder):
        """For a child process. The cache and the price table go in `folder`."""
        (folder / "judge-prices.toml").write_text(PRICES)
        return {
            **self.env(),
            "no_proxy": "127.0.0.1",
            "FRAMEGATE_JUDGE_CACHE": str(folder / "judge-cache"),
            "FRAMEGATE_PRICES": str(folder / "judge-prices.toml"),
        }

    def plug_in(self, monkeypatch, folder):
        for name, value in self.environment(folder).items():
            monkeypatch.setenv(name, value)
        return self

    def respond(self, call, asked, amount):
        self.asked.append(asked)
        self.bill(call, asked.text, b"", amount)
        said = self.script(asked)
        return said if isinstance(said, str) else json.dumps(said)


class ChatJudgeStandIn(_Judge, OpenAIStandIn):
    """It answers to any name. The fault `fail` is a reply cut off by the limit on tokens."""

    model = "openai/stand-in-judge"

    def chat(self, call):
        body = call.json()
        system, user = body["messages"]
        urls = [part["image_url"]["url"] for part in user["content"] if "image_url" in part]
        asked = Asked(
            system["content"],
            "\n".join(part["text"] for part in user["content"] if "text" in part),
            body["response_format"]["json_schema"]["schema"] if "response_format" in body else None,
            body["seed"],
            [base64.b64decode(url.removeprefix("data:image/jpeg;base64,")) for url in urls],
        )
        sent = len(asked.instruction + asked.text) // 4 + 300 * len(urls)
        text = self.respond(call, asked, Decimal(sent + 5 * REPLY_TOKENS).scaleb(-6))
        ending = {"filter": "content_filter", "fail": "length"}.get(call.fault, "stop")
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": ending}
        usage = {"prompt_tokens": sent, "completion_tokens": REPLY_TOKENS}
        return Reply({"choices": [choice], "usage": usage})


class GeminiJudgeStandIn(_Judge, GoogleStandIn):
    """An upload is PROCESSING until poll number `polls`, and then `upload_ends`."""

    model = f"google/{TEXT}"
    upload_ends = "ACTIVE"
    finish = "STOP"

    def route(self, call):
        # The address of an upload is its own permit, and the SDK sends it no key.
        if call.headers.get("x-goog-api-key") != KEY and not call.path.startswith("/bytes/"):
            return self.bad_key(call)
        if call.path.startswith("/upload/"):
            return Reply({}, headers={"x-goog-upload-url": f"{self.url}/bytes/{len(self.calls)}"})
        name = f"files/{call.path.rpartition('/')[2]}"
        file = {"name": name, "uri": f"{self.url}/v1/{name}", "state": "PROCESSING"}
        if call.path.startswith("/bytes/"):
            self.files[name], self.jobs[name] = call.body, 0
            return Reply({"file": file}, headers={"x-goog-upload-status": "final"})
        if name not in self.files:
            return super().route(call)
        if call.method == "DELETE":
            del self.files[name]
            return Reply({})
        self.jobs[name] += 1
        return Reply(file | ({"state": self.upload_ends} if self.jobs[name] >= self.polls else {}))

    def generate(self, call, model, body):
        parts, config = body["contents"][0]["parts"], call.json()["generationConfig"]
        asked = Asked(
            body["systemInstruction"]["parts"][0]["text"],
            "\n".join(part["text"] for part in parts if "text" in part),
            config.get("responseJsonSchema"),
            config["seed"],
        )
        for part in camel(parts):
            if blob := part.get("inlineData"):
                content = base64.urlsafe_b64decode(blob["data"])
                if blob["mimeType"] == "video/mp4":
                    asked.clip = content
                else:
                    asked.pictures.append(content)
            elif "fileData" in part:
                name = part["fileData"]["fileUri"].partition("/v1/")[2]
                if name not in self.files or self.jobs[name] < self.polls:
                    return failure(400, "FAILED_PRECONDITION", "The File is not ACTIVE.")
                asked.clip = self.files[name]
        read = len(asked.text) // 4 + 1120 * len(asked.pictures) + 2000 * bool(asked.clip)
        written, thought = (0, 0) if call.fault == "filter" else (REPLY_TOKENS, 500)
        text = self.respond(call, asked, self.price(model, read, written + thought, 0))
        usage = {"promptTokenCount": read}
        if call.fault == "filter":
            return Reply({"promptFeedback": {"blockReason": "SAFETY"}, "usageMetadata": usage})
        usage |= {"candidatesTokenCount": written, "thoughtsTokenCount": thought}
        said = [{"text": "Let me look.", "thought": True}, {"text": text}]
        ending = "MAX_TOKENS" if call.fault == "fail" else self.finish
        candidate = {"content": {"role": "model", "parts": said}, "finishReason": ending}
        return Reply({"candidates": [candidate], "usageMetadata": usage})
