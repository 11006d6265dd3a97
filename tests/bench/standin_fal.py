"""fal's queue, with three video endpoints, an image endpoint and the host of their files."""

import base64
import io
import re
from decimal import Decimal
from typing import ClassVar

from PIL import Image
from standin import KEY, Reply, StandIn

WAN = "fal-ai/wan/v2.2-a14b/image-to-video"
WAN_3 = "alibaba/wan-3.0/image-to-video"
KLING = "kling/v4/image-to-video"
QWEN = "fal-ai/qwen-image-edit-2511"

PICTURE = {WAN: "image_url", WAN_3: "start_image_url", KLING: "start_image_url", QWEN: "image_urls"}
PER_SECOND = {
    WAN: {"480p": "0.04", "580p": "0.06", "720p": "0.08"},
    WAN_3: {"480p": "0.05", "720p": "0.10", "1080p": "0.20"},
    KLING: {"720p": "0.157", "1080p": "0.235"},
}
ERRORS = {
    "429": (429, "Too many concurrent requests"),
    "500": (500, "Internal Server Error"),
    "400": (400, "Bad request"),
    "bad-key": (401, f"No user found for Key ID and Secret: {KEY}"),
    "quota": (403, "User is locked. Reason: Exhausted balance. Top up your balance."),
}


def invalid(field, message, kind):
    return Reply({"detail": [{"loc": ["body", field], "msg": message, "type": kind}]}, 422)


class FalStandIn(StandIn):
    models = tuple(f"fal/{name}" for name in (WAN, WAN_3, KLING, QWEN))
    prices: ClassVar = {}

    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.jobs = {}
        self.elsewhere = None
        """Another server's address, for every URL that a reply names."""

    def env(self):
        return {"FAL_QUEUE_RUN_HOST": self.url, "FAL_KEY": KEY, "no_proxy": "127.0.0.1"}

    def is_paid(self, call):
        return call.method == "POST"

    def error(self, fault, call):
        status, message = ERRORS[fault]
        delay = {"retry-after": f"{self.retry_delay:g}"} if fault == "429" else {}
        return Reply({"detail": message}, status, delay)

    def route(self, call):
        if call.path.startswith("/files/"):
            job = self.jobs.get(call.path.removeprefix("/files/"))
            return Reply(job["output"] or b"black") if job else Reply(b"", 404)
        if call.headers.get("authorization") != f"Key {KEY}":
            return self.error("bad-key", call)
        if call.paid:
            return self.start(call)
        asked = re.fullmatch(r"/([^/]+/[^/]+)/requests/([^/]+)(/status)?", call.path)
        if not asked:
            return Reply(b"", 405)
        job = self.jobs.get(asked[2])
        if job is None or not job["name"].startswith(asked[1]):
            return Reply({"status": "NOT_FOUND"}, 404)
        return self.status(job) if asked[3] else self.result(job)

    def start(self, call):
        name, arguments = call.path[1:], call.json()
        if name.replace("text-to-", "image-to-") not in PICTURE:
            return Reply({"detail": "Application not found"}, 404)
        if name in PICTURE and PICTURE[name] not in arguments:
            return invalid(PICTURE[name], "Field required", "missing")
        uri = arguments[PICTURE[name]][0] if name == QWEN else arguments.get(PICTURE.get(name), "")
        picture = base64.b64decode(uri.removeprefix("data:image/png;base64,"))
        job = {"name": name, "fault": call.fault, "polls": 0}
        if name == QWEN:
            width, height = Image.open(io.BytesIO(picture)).size
            size = job["size"] = arguments.get("image_size", {"width": width, "height": height})
            units = -(-size["width"] * size["height"] // 10**6) * arguments.get("num_images", 1)
            amount = Decimal("0.03") * units
        else:
            rates = PER_SECOND[name.replace("text-to-", "image-to-")]
            frames = Decimal(arguments.get("num_frames", 81))
            units = frames / 16 if name == WAN else int(arguments.get("duration", 5))
            amount = Decimal(rates[arguments.get("resolution", list(rates)[-1])]) * units
        # fal's own failures are free. A filtered job is billed here, since it may be.
        amount = 0 if call.fault == "fail" else amount
        output = self.bill(call, arguments["prompt"], picture, amount)
        job.update(id=f"job-{len(self.bills)}", output=output, units=units)
        self.jobs[job["id"]] = job
        url = f"{self.elsewhere or self.url}/{'/'.join(name.split('/')[:2])}/requests/{job['id']}"
        urls = {"response_url": url, "status_url": f"{url}/status", "cancel_url": f"{url}/cancel"}
        return Reply({"status": "IN_QUEUE", "request_id": job["id"], **urls})

    def status(self, job):
        job["polls"] += 1
        if job["polls"] < self.polls:
            queued = {"status": "IN_QUEUE", "queue_position": 0}
            return Reply(
                queued if job["polls"] == 1 else {"status": "IN_PROGRESS", "logs": []}, 202
            )
        ended = {"status": "COMPLETED", "logs": []}
        if job["fault"] == "fail":
            ended |= {"error": "Runner disconnected", "error_type": "runner_disconnected"}
        return Reply(ended)

    def result(self, job):
        if job["polls"] < self.polls:
            return Reply({"detail": "Request is still in progress"}, 400)
        if job["fault"] == "fail":
            return Reply({"detail": "Runner disconnected"}, 503)
        file = {"url": f"{self.elsewhere or self.url}/files/{job['id']}"}
        if job["name"] == QWEN:
            body = {"images": [file | job["size"]], "has_nsfw_concepts": [job["output"] is None]}
        elif job["output"] is None:
            return invalid("prompt", "Flagged by a content checker", "content_policy_violation")
        else:
            body = {"video": file | {"file_size": len(job["output"])}}
        return Reply(body, headers={"x-fal-billable-units": str(job["units"])})
