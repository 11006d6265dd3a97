"""Questions of the tests' own making, and runs of them with chosen results."""

from stored_runs import Stored, bench_run, model

from framegate import Gate, Verdict
from framegate.bench.database import writing
from framegate.bench.factors import factors_of, keep_factors
from framegate.core.question import ChoiceKey, NumberKey, Question, TextKey
from framegate.generators.questions.items import question_item

TASK = "spatial-predict"


def asked(id, type, level, task=TASK, **fields):
    question = Question(type=type, **{"text": f"What of {id}?", **fields})
    return question_item(question, task=task, id=id, level=level, seed=0, index=0)


def choice(id, type="direction", level="L1", *, options=4, **fields):
    """Its key is B."""
    names = ("north", "east", "south", "west", "above")[:options]
    key = ChoiceKey(letters=("B",))
    return asked(id, type, level, options=names, key=key, chance=1 / options, **fields)


def number(id, type="size", level="L1", **fields):
    return asked(id, type, level, key=NumberKey(value=2.0, unit="m"), **fields)


def free_text(id, key="the sofa by the window", type="reference", level="L1", **fields):
    return asked(id, type, level, key=TextKey(text=key), labels="published", **fields)


def reply(result):
    """Right, Wrong, No answer, Missing or Error; or a number's relative accuracy."""
    if result in ("M", "E"):
        return Stored({"M": "missing", "E": "error"}[result])
    gate = Gate(name="answer_correct", kind="outcome", passed=result in ("R", 1), method="text")
    metrics = {"answered": result != "N"}
    if not isinstance(result, str):
        metrics["relative_accuracy"] = result
    reading = {"answer": {"R": ["B"], "W": ["A"], "N": None}.get(result, 2.2)}
    verdict = Verdict.from_gates(TASK, [gate], frames_checked=0, metrics=metrics, reading=reading)
    return Stored(verdict.outcome, verdict.model_dump_json())


def asked_run(folder, items, *entrants):
    """Each entrant is its settings, and each item's results. It may lack the last items."""
    models = [
        model(
            "openai/vlm" + f" [{', '.join(settings.values())}]" * bool(settings),
            {
                (item.id, item.task, item.level): [reply(one) for one in own]
                for item, own in zip(items, results, strict=False)
            },
            modality="text",
            settings=settings,
        )
        for settings, results in entrants
    ]
    bench_run(folder, *models)
    with writing(folder, "bench") as database, database:
        keep_factors(database, ((item.id, factors_of(item)) for item in items))
    return folder
