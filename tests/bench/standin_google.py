"""Stand-ins for the Gemini API and for Veo on Vertex, with prices and arithmetic of their own."""

import base64
import re
import zlib
from dataclasses import dataclass
from decimal import Decimal

from standin import KEY, Reply, StandIn

OMNI = "gemini-omni-1.2-flash"
BANANA = "gemini-nano-banana-2.1"
PRO_IMAGE = "gemini-3-pro-image"
TEXT = "gemini-4-hydrogen"
VEO = "veo-3.1-fast-generate-001"
PROJECT = "test-project"

# Millionths of a dollar for one token: read, written or thought, and drawn.
MICRODOLLARS = {
    OMNI: ("1.5", "9", "12"),
    BANANA: ("1.5", "7.5", "30"),
    PRO_IMAGE: ("2", "12", "120"),
    TEXT: ("1.5", "7.5", "0"),
}
PER_SECOND = {
    "veo-3.1-generate-001": Decimal("0.40"),
    VEO: Decimal("0.10"),
    "veo-3.1-lite-generate-001": Decimal("0.05"),
}
PICTURE_TOKENS = 1120
TOKENS_PER_SECOND = 5792
UNLIMITED = 200_000
"""What a request that sets no limit can run to."""


def encoded(content):
    return base64.b64encode(content).decode()


def camel(value):
    """Google takes either casing, and the SDK mixes them."""
    if isinstance(value, dict):
        return {re.sub(r"_(.)", lambda m: m[1].upper(), k): camel(v) for k, v in value.items()}
    return [camel(entry) for entry in value] if isinstance(value, list) else value


def failure(code, status, message, *details):
    error = {"code": code, "message": message, "status": status, "details": list(details)}
    return Reply({"error": error}, code)


def detail(kind, **fields):
    return {"@type": f"type.googleapis.com/google.rpc.{kind}", **fields}


@dataclass
class Job:
    ended: dict
    polls: int = 0


class _Google(StandIn):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.jobs = {}

    def error(self, fault, call):
        if fault in ("429", "quota"):
            period = "Minute" if fault == "429" else "Day"
            return failure(
                429,
                "RESOURCE_EXHAUSTED",
                "You exceeded your current quota, please check your plan and billing details.",
                detail("QuotaFailure", violations=[{"quotaId": f"RequestsPer{period}PerProject"}]),
                detail("RetryInfo", retryDelay=f"{self.retry_delay:g}s"),
            )
        if fault == "bad-key":
            return self.bad_key(call)
        if fault == "400":
            return failure(400, "INVALID_ARGUMENT", "Request contains an invalid argument.")
        return failure(500, "INTERNAL", "An internal error has occurred.")

    def progress(self, name, running):
        if name not in self.jobs:
            return failure(404, "NOT_FOUND", "Requested entity was not found.")
        job = self.jobs[name]
        job.polls += 1
        return Reply(job.ended if job.polls >= self.polls else running)


class GoogleStandIn(_Google):
    """The fault `fail` is a failed job for Omni, and elsewhere thinking that uses up the limit."""

    models = tuple(f"google/{name}" for name in (OMNI, BANANA, TEXT))

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.files = {}
        self.greedy = False
        """Whether to bill all that a request allows: more pictures, and thinking to the limit."""

    def env(self):
        return {"GOOGLE_GEMINI_BASE_URL": self.url, "GEMINI_API_KEY": KEY, "GOOGLE_API_KEY": KEY}

    def is_paid(self, call):
        return call.method == "POST" and call.path.endswith(("/interactions", ":generateContent"))

    def bad_key(self, call):
        message = f"API key not valid: {call.headers.get('x-goog-api-key')}"
        reason = detail("ErrorInfo", reason="API_KEY_INVALID", domain="googleapis.com")
        return failure(400, "INVALID_ARGUMENT", message, reason)

    def route(self, call):
        if call.headers.get("x-goog-api-key") != KEY:
            return self.bad_key(call)
        path = re.sub(r"^/v1(beta)?/", "", call.path)
        if call.paid and path == "interactions" and call.json()["model"] == OMNI:
            return self.start_clip(call, camel(call.json()))
        if call.paid and (model := re.sub(r"^models/|:\w+$", "", path)) in (
            BANANA,
            PRO_IMAGE,
            TEXT,
        ):
            return self.generate(call, model, camel(call.json()))
        if path.startswith("interactions/"):
            name = path.removeprefix("interactions/")
            return self.progress(name, {"id": name, "status": "in_progress"})
        if path.startswith("files/"):
            name, _, verb = path.partition(":")
            if name not in self.files:
                return failure(403, "PERMISSION_DENIED", "No access to the File, or there is none.")
            return Reply(self.files[name] if verb else {"name": name, "state": "ACTIVE"})
        return failure(404, "NOT_FOUND", f"{path} is not found.")

    def start_clip(self, call, body):
        parts = {part["type"]: part for part in body["input"][0]["content"]}
        prompt = parts["text"]["text"]
        picture = base64.b64decode(parts["image"]["data"]) if "image" in parts else b""
        form = body["responseFormat"]
        if form.get("resolution", "720p") != "720p" or not body.get("background"):
            return self.error("400", call)
        limit = body.get("generationConfig", {}).get("maxOutputTokens", UNLIMITED)
        video = 0 if call.fault in ("filter", "fail") else TOKENS_PER_SECOND
        video *= int(form.get("duration", "10s").removesuffix("s"))
        read, thought = self.read(prompt), self.thought(prompt, limit - video)
        output = self.bill(call, prompt, picture, self.price(OMNI, read, thought, video))
        name = f"v1_job{len(self.jobs)}"
        usage = {
            "total_input_tokens": read,
            "total_output_tokens": video,
            "total_thought_tokens": thought,
            "output_tokens_by_modality": [{"modality": "video", "tokens": video}],
        }
        ended = {"id": name, "status": "completed", "usage": usage}
        if output is None:
            cause = "Blocked by a safety filter." if call.fault == "filter" else "Internal error."
            ended |= {"status": "failed", "errors": [{"message": cause}]}
        else:
            clip = {"type": "video", "mime_type": "video/mp4"}
            if form.get("delivery") == "uri":
                file = f"files/clip{len(self.jobs)}"
                self.files[file] = output
                clip["uri"] = f"{self.url}/v1beta/{file}:download?alt=media"
            else:
                clip["data"] = encoded(output)
            ended["steps"] = [{"type": "model_output", "content": [clip]}]
        self.jobs[name] = Job(ended)
        return Reply({"id": name, "status": "queued"})

    def generate(self, call, model, body):
        sent = body["contents"][0]["parts"]
        prompt = "".join(part.get("text", "") for part in sent)
        [picture] = [
            base64.urlsafe_b64decode(p["inlineData"]["data"]) for p in sent if "text" not in p
        ]
        config = body.get("generationConfig", {})
        limit = config.get("maxOutputTokens", UNLIMITED)
        instruction = body.get("systemInstruction", {}).get("parts", [])
        read = self.read(prompt + "".join(part["text"] for part in instruction))
        pictures = written = thought = 0
        if call.fault == "fail":
            thought = limit
        elif call.fault != "filter":
            if model == TEXT:
                written = min(40, limit)
            else:
                pictures = limit // PICTURE_TOKENS if self.greedy else 1
            thought = self.thought(prompt, limit - written - pictures * PICTURE_TOKENS)
        drawn = pictures * PICTURE_TOKENS
        amount = self.price(model, read, written + thought, drawn)
        output = self.bill(call, prompt, picture, amount)
        usage = {"promptTokenCount": read, "totalTokenCount": read + written + thought + drawn}
        if call.fault == "filter":
            return Reply({"promptFeedback": {"blockReason": "SAFETY"}, "usageMetadata": usage})
        usage["thoughtsTokenCount"] = thought
        if output is None:
            return Reply({"candidates": [{"finishReason": "MAX_TOKENS"}], "usageMetadata": usage})
        usage["candidatesTokenCount"] = written + drawn
        if pictures:
            usage["candidatesTokensDetails"] = [{"modality": "IMAGE", "tokenCount": drawn}]
            finals = [b"an earlier picture"] * (pictures - 1) + [output]
            parts = [picture_part(b"a draft", thought=True), *map(picture_part, finals)]
        else:
            parts = [{"text": "Let me think.", "thought": True}, {"text": output.decode()}]
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
        return Reply({"candidates": [candidate], "usageMetadata": usage})

    def read(self, text):
        return PICTURE_TOKENS + len(text.encode()) // (1 if self.greedy else 4)

    def thought(self, prompt, room):
        return room if self.greedy else min(room, 100 + zlib.crc32(prompt.encode()) % 900)

    @staticmethod
    def price(model, *tokens):
        rates = map(Decimal, MICRODOLLARS[model])
        return sum(rate * count for rate, count in zip(rates, tokens, strict=True)).scaleb(-6)


def picture_part(content, **marks):
    return {"inlineData": {"mimeType": "image/png", "data": encoded(content)}, **marks}


class VertexStandIn(_Google):
    """A filtered job is free. A failed one is billed in full, since nothing says that it is not."""

    models = (f"vertex/{VEO}",)

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.bucket = {}

    def env(self):
        return {
            "GOOGLE_VERTEX_BASE_URL": self.url,
            "GOOGLE_CLOUD_PROJECT": PROJECT,
            "GOOGLE_CLOUD_LOCATION": "us-central1",
            "GOOGLE_OAUTH_ACCESS_TOKEN": KEY,
        }

    def is_paid(self, call):
        return call.path.endswith(":predictLongRunning")

    def bad_key(self, call):
        message = f"Invalid authentication credentials: {call.headers.get('authorization')}"
        return failure(401, "UNAUTHENTICATED", message)

    def route(self, call):
        if call.headers.get("authorization") != f"Bearer {KEY}":
            return self.bad_key(call)
        found = re.fullmatch(
            r"/v1(?:beta1)?/(projects/[^/]+/locations/[^/]+/publishers/google/models/(.+)):\w+",
            call.path,
        )
        if not found or found[2] not in PER_SECOND:
            return failure(404, "NOT_FOUND", f"Publisher Model {call.path} was not found.")
        if call.paid:
            return self.start_clip(call, *found.groups())
        name = call.json()["operationName"]
        return self.progress(name, {"name": name})

    def start_clip(self, call, resource, model):
        [instance], options = call.json()["instances"], call.json().get("parameters", {})
        seconds = options.get("durationSeconds", 8)
        if seconds not in (4, 6, 8) or options.get("resolution", "720p") != "720p":
            return self.error("400", call)
        amount = PER_SECOND[model] * seconds * options.get("sampleCount", 1)
        if model == "veo-3.1-generate-001" and options.get("generateAudio") is False:
            amount /= 2
        sent = instance["image"]["bytesBase64Encoded"] if "image" in instance else ""
        picture = base64.urlsafe_b64decode(sent)
        output = self.bill(call, instance["prompt"], picture, amount * (call.fault != "filter"))
        name = f"{resource}/operations/{len(self.jobs)}"
        ended = {"name": name, "done": True}
        if call.fault == "filter":
            reason = "1 video broke the usage guidelines. You will not be charged for it."
            ended["response"] = {"raiMediaFilteredCount": 1, "raiMediaFilteredReasons": [reason]}
        elif output is None:
            ended["error"] = {"code": 13, "message": "Internal error."}
        else:
            video = {"mimeType": "video/mp4"}
            if folder := options.get("storageUri"):
                video["gcsUri"] = f"{folder.rstrip('/')}/{len(self.jobs)}/sample_0.mp4"
                self.bucket[video["gcsUri"]] = output
            else:
                video["bytesBase64Encoded"] = encoded(output)
            ended["response"] = {"raiMediaFilteredCount": 0, "videos": [video]}
        self.jobs[name] = Job(ended)
        return Reply({"name": name})
