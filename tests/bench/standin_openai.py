"""OpenAI's image edits and chat, and the routes that vLLM-Omni and SGLang serve."""

import base64
import io
import re
from decimal import Decimal
from email.parser import BytesHeaderParser
from typing import ClassVar

from PIL import Image
from standin import KEY, Reply, StandIn

GPT_IMAGE = "gpt-image-2.6-flare"
QWEN_IMAGE = "Qwen/Qwen-Image-Edit-2511"
WAN = "Wan-AI/Wan2.2-I2V-A14B-Diffusers"
CHAT = "Qwen/Qwen3-VL-8B-Instruct"
METERED_CHAT = "gpt-6.1-sol"
"""Billed at $2 and $10 for a million tokens. These rates are made up, and in no price table."""

PICTURE_TOKENS = {"low": 196, "medium": 439, "high": 1756, "xhigh": 3122, "max": 7024}
"""For 1024x1024. The ends give the listed $0.006 and $0.211."""
ERRORS = {
    "429": (429, "rate_limit_exceeded", "Rate limit reached for requests"),
    "500": (500, "server_error", "The server had an error while processing your request"),
    "400": (400, "invalid_value", "Invalid value"),
    "bad-key": (401, "invalid_api_key", f"Incorrect API key provided: {KEY}"),
    "quota": (429, "insufficient_quota", "You exceeded your current quota"),
}


def form(call):
    """The fields of a multipart body: a file as bytes, and the others as text."""
    boundary = call.headers["content-type"].partition("boundary=")[2]
    fields = {}
    for part in call.body.split(f"--{boundary}".encode())[1:-1]:
        head, _, content = part[2:-2].partition(b"\r\n\r\n")
        headers = BytesHeaderParser().parsebytes(head)
        name = headers.get_param("name", header="content-disposition")
        fields[name] = content if headers.get_filename() else content.decode()
    return fields


def problem(status, code, message, headers=None):
    return Reply({"error": {"message": message, "type": code, "code": code}}, status, headers or {})


def patches(picture):
    width, height = Image.open(io.BytesIO(picture)).size
    return -(-width // 32) * -(-height // 32)


class OpenAIStandIn(StandIn):
    """`server` is whose way of reporting a failed clip it follows: `vllm-omni` or `sglang`."""

    models = tuple(f"openai/{name}" for name in (GPT_IMAGE, QWEN_IMAGE, WAN, CHAT))
    prices: ClassVar = {
        f"openai/{QWEN_IMAGE}": "0.02",
        f"openai/{WAN}": "0.25",
        f"openai/{CHAT}": "0.01",
    }

    def __init__(self, *args, server="vllm-omni", **options):
        super().__init__(*args, **options)
        self.server, self.jobs = server, {}

    def env(self):
        return {"OPENAI_BASE_URL": f"{self.url}/v1", "OPENAI_API_KEY": KEY, "no_proxy": "127.0.0.1"}

    def restart(self):
        """Both servers keep their jobs in memory."""
        self.jobs.clear()

    def is_paid(self, call):
        return call.method == "POST"

    def error(self, fault, call):
        delay = {"retry-after-ms": f"{self.retry_delay * 1000:g}"} if fault == "429" else {}
        return problem(*ERRORS[fault], delay)

    def route(self, call):
        if call.headers.get("authorization") != f"Bearer {KEY}":
            return self.error("bad-key", call)
        paid = {
            "/v1/images/edits": self.edit,
            "/v1/chat/completions": self.chat,
            "/v1/videos": self.start,
        }
        if call.paid and call.path in paid:
            return paid[call.path](call)
        if not call.paid and (asked := re.fullmatch(r"/v1/videos/([^/]+)(/content)?", call.path)):
            if (job := self.jobs.get(asked[1])) is None:
                return Reply({"detail": "Video not found"}, 404)
            return self.content(job) if asked[2] else self.status(job)
        return Reply({"detail": "Not Found"}, 404)

    def edit(self, call):
        fields = form(call)
        name, prompt, picture = fields["model"], fields["prompt"], fields["image"]
        count, usage = int(fields.get("n", 1)), None
        if name == QWEN_IMAGE:
            amount = Decimal("0.02") * count
        elif name.startswith("gpt-image"):
            if unknown := {"seed", "response_format", "input_fidelity"} & fields.keys():
                return problem(400, "unknown_parameter", f"Unknown parameter: {min(unknown)}")
            # Left on auto, both take their dearest value.
            width, height = map(int, fields.get("size", "3840x2160").split("x"))
            square = PICTURE_TOKENS[fields.get("quality", "max")]
            made = count * square * (2_000_000 + width * height) // (2_000_000 + 1024 * 1024)
            text, seen = len(prompt) // 4 + 8, patches(picture)
            amount = Decimal(5 * text + 8 * seen + 30 * made) / 10**6
            usage = {
                "input_tokens": text + seen,
                "input_tokens_details": {"text_tokens": text, "image_tokens": seen},
                "output_tokens": made,
                "total_tokens": text + seen + made,
            }
        else:
            return self.no_such_model(name)
        output = self.bill(call, prompt, picture, amount)
        if call.fault == "filter":
            return problem(400, "moderation_blocked", "Rejected by the safety system")
        data = [] if output is None else [{"b64_json": base64.b64encode(output).decode()}] * count
        return Reply({"created": 1, "data": data, "usage": usage})

    def chat(self, call):
        body = call.json()
        if body["model"] not in (CHAT, METERED_CHAT):
            return self.no_such_model(body["model"])
        parts = {part["type"]: part[part["type"]] for part in body["messages"][-1]["content"]}
        prompt = parts["text"]
        picture = base64.b64decode(parts["image_url"]["url"].partition(",")[2])
        limit = body.get("max_completion_tokens") or body.get("max_tokens") or 128_000
        # A failure here is thinking that uses up the limit.
        made = limit if call.fault == "fail" else min(300, limit)
        sent = len(prompt) // 4 + 8 + patches(picture)
        amount = Decimal("0.01")
        if body["model"] == METERED_CHAT:
            fast = 1 if body.get("service_tier") in ("default", "flex") else 2
            amount = fast * Decimal(2 * sent + 10 * made * body.get("n", 1)) / 10**6
        output = self.bill(call, prompt, picture, amount)
        ending = {"filter": "content_filter", "fail": "length"}.get(call.fault, "stop")
        message = {"role": "assistant", "content": output and output.decode()}
        usage = {"prompt_tokens": sent, "completion_tokens": made, "total_tokens": sent + made}
        choices = [{"index": 0, "message": message, "finish_reason": ending}]
        return Reply(
            {"id": "chat", "object": "chat.completion", "choices": choices, "usage": usage}
        )

    def start(self, call):
        fields = form(call)
        if fields["model"] != WAN:
            return Reply({"detail": f"Model mismatch: the server is running '{WAN}'."}, 400)
        if not re.fullmatch(r"[1-9]\d*", fields.get("seconds", "4")):
            return Reply({"detail": "seconds must be a whole number"}, 400)
        output = self.bill(call, fields["prompt"], fields.get("input_reference", b""), "0.25")
        name = f"video_{len(self.bills)}"
        self.jobs[name] = {"id": name, "output": output, "fault": call.fault, "polls": 0}
        return Reply({"id": name, "object": "video", "status": "queued", "progress": 0})

    def status(self, job):
        job["polls"] += 1
        record = {"id": job["id"], "object": "video", "error": None}
        if job["polls"] < self.polls:
            return Reply({**record, "status": "in_progress"})
        if job["output"] is not None:
            return Reply({**record, "status": "completed"})
        record["status"] = "failed"
        if job["fault"] == "filter":  # Neither server filters, but a gateway before one may.
            return Reply({**record, "error": {"code": "moderation_blocked", "message": "Blocked"}})
        if self.server == "sglang":
            return Reply({**record, "error": {"message": "Video generation failed"}})
        return Reply({**record, "error": {"code": 500, "message": "CUDA out of memory"}}, 500)

    def content(self, job):
        if job["polls"] >= self.polls and job["output"] is not None:
            return Reply(job["output"], headers={"content-type": "video/mp4"})
        if self.server == "sglang":
            return Reply({"detail": "Video output is not available"}, 404)
        if job["polls"] < self.polls:
            return Reply({"detail": "Generation is still in-progress"}, 404)
        return Reply({"detail": "Video generation failed. Check job status."}, 422)

    def no_such_model(self, name):
        return problem(404, "model_not_found", f"The model `{name}` does not exist")
