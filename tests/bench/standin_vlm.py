"""Loopback VLMs that keep what they were shown, and bill each picture and frame by its own rule."""

import base64
import io
import math
from decimal import Decimal

import av
from judge_stand_in import GeminiJudgeStandIn
from standin import KEY, Reply, StandIn
from standin_google import PICTURE_TOKENS, PROJECT, TEXT, GoogleStandIn, VertexStandIn, camel
from standin_openai import OpenAIStandIn

PRICES = f"""
["openai/vlm"]
per_million = {{ input = 2, output = 10 }}
["vertex/{TEXT}"]
per_million = {{ input = 1.5, output = 7.5 }}
"""
CHAT_PICTURE_TOKENS = 3328
"""What InternVL makes of any picture, however small."""


class _Vlm(StandIn):
    """`seen` has each request's parts: text as str, and a file as bytes. It writes to its limit."""

    def __init__(self, reply=lambda prompt: "Answer: B", **options):
        super().__init__(**options)
        self.reply, self.seen = reply, []

    @property
    def prompts(self):
        return [parts[-1] for parts in self.seen]

    def respond(self, call, parts, amount):
        self.seen.append(parts)
        self.bill(call, parts[-1], b"", amount)
        return self.reply(parts[-1])


class ChatVlm(_Vlm, OpenAIStandIn):
    model = "openai/vlm"

    def chat(self, call):
        (message,), made = call.json()["messages"], call.json()["max_completion_tokens"]
        parts = [
            part.get("text") or base64.b64decode(part["image_url"]["url"].partition(",")[2])
            for part in message["content"]
        ]
        sent = sum(len(part) if isinstance(part, str) else CHAT_PICTURE_TOKENS for part in parts)
        text = self.respond(call, parts, Decimal(2 * sent + 10 * made).scaleb(-6))
        choice = {"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
        usage = {"prompt_tokens": sent, "completion_tokens": made}
        return Reply({"choices": [choice], "usage": usage})


class _Gemini(_Vlm):
    def generate(self, call, model, body):
        parts, read, self.rate = [], 0, None
        for part in camel(body["contents"][0]["parts"]):
            if "text" in part:
                parts.append(part["text"])
            elif "fileData" in part:
                parts.append(self.files[part["fileData"]["fileUri"].partition("/v1/")[2]])
            else:
                parts.append(base64.urlsafe_b64decode(part["inlineData"]["data"]))
            if "videoMetadata" in part:
                self.rate = part["videoMetadata"]["fps"]
                with av.open(io.BytesIO(parts[-1])) as clip:
                    seconds = clip.duration / av.time_base
                read += 280 * math.ceil(seconds * self.rate) + 32 * math.ceil(seconds)
            else:
                read += len(part["text"]) if "text" in part else PICTURE_TOKENS
        made = body["generationConfig"]["maxOutputTokens"]
        text = self.respond(call, parts, GoogleStandIn.price(model, read, made, 0))
        said = {"content": {"role": "model", "parts": [{"text": text}]}, "finishReason": "STOP"}
        usage = {"promptTokenCount": read, "candidatesTokenCount": made}
        return Reply({"candidates": [said], "usageMetadata": usage})


class GeminiVlm(_Gemini, GeminiJudgeStandIn):
    model = f"google/{TEXT}"


class VertexVlm(_Gemini, VertexStandIn):
    model = f"vertex/{TEXT}"

    def is_paid(self, call):
        return call.path.endswith(":generateContent")

    def route(self, call):
        home = f"/projects/{PROJECT}/locations/us-central1/publishers/google/models/{TEXT}:"
        if call.headers.get("authorization") != f"Bearer {KEY}" or home not in call.path:
            return self.bad_key(call)
        return self.generate(call, TEXT, camel(call.json()))
