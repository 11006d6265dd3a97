"""The words that tell what a sentence does with its numbers."""

from __future__ import annotations

from .vocabulary import words

LABELS = words("answer answers ans 答案 最终答案 正确答案 答")
WEAK_LABELS = words("result solution solutions")
"""These also head a piece of working, so they label only a value that stands alone."""
COPULAS = words("is are be was equals = ≈ : → — 是 为")
FILLERS = words(
    "the a an final just simply exactly then thus therefore indeed still hence so about "
    "approximately roughly around equal to option choice actually clearly"
)
CONDITIONS = words("if suppose assume assuming whether unless would")
NOT_OUR_ANSWER = words("wrong incorrect previous earlier tempting common naive your")
CONCLUSIONS = words("so therefore thus hence finally altogether overall 所以 因此 综上 故")
CONTRASTS = words("but however instead rather")
JOINTS = words(", and or 和 或 或者")
ALTERNATIVES = words("or alternatively otherwise 或 或者")
DOUBTS = words("maybe perhaps possibly could might guess guesses ?")
HEDGES = ALTERNATIVES | DOUBTS | words("either between")
NEGATIONS = words("not isn't never cannot can't don't doesn't neither nor except 不是")
MODIFIERS = words(
    "than least most over under above below half twice double triple squared cubed root "
    "reciprocal factorial times plus minus divided multiplied nearly almost"
)
"""Beside a number, they make it stand for another."""
REASONS = words(
    "because since as which when where with for if after before in at on from by per each every "
    "given using via achieved attained obtained out of mod"
)
CHECKS = words(
    "check checks checking recheck verify verifying verification verified confirm confirms "
    "substituting 验算 检验"
)
"""What follows tests the answer, and does not replace it."""
EXPLANATIONS = words(
    "proof prove explanation reasoning solution steps working note remark indeed fact because "
    "since example construction claim"
)
AMOUNTS = words("total value probability sum product maximum minimum area result difference")
RETRACTIONS = words("wait actually correction oops mistake wrong incorrect scratch sorry retract")
REJECTIONS = words("wrong incorrect mistake false retract rejected ✗")
DENIALS = REJECTIONS | words(
    "contradiction contradicts contradicting impossible absurd untrue invalid fails nonsense "
    "extraneous ? ≠ 矛盾"
)
ROUNDINGS = words(
    "round rounded rounds rounding whole full about approximately roughly nearest remainder "
    "need needs needed left leftover"
)
NUMBERED = words(
    "step page part figure fig equation eq problem question case method no frame version confidence"
)
CONNECTIVES = (
    JOINTS
    | CONCLUSIONS
    | MODIFIERS
    | NEGATIONS
    | words(
        "is are was were be has have had gives give get gets makes make leaves means equals then "
        "because since if when which that but to of by from mod remainder rem am pm answer"
    )
)
"""Words that are never part of a unit."""
