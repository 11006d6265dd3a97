"""The words that say what a reply does with an answer: states it, doubts it or takes it back."""

from __future__ import annotations

import re
from typing import Final

SLOT: Final = "\ue000"
"""Stands in a clause for each possible answer that it mentions."""


def _cue(pattern: str) -> re.Pattern[str]:
    """An @ is a slot."""
    return re.compile(pattern.replace("@", SLOT), re.I)


_CHOICE: Final = r"(?:answer|option|choice|letter)s?"
_BEST: Final = r"(?:correct|best|closest|most \w+|likeliest|only (?:\w+ )?)"
_SOFTENER: Final = (
    r"(?:about|around|approx(?:imately|\.)?|roughly|exactly|probably|(?:most )?likely|clearly"
    r"|definitely|maybe|perhaps|therefore|thus|indeed|still|only|just|both|options?|choices?"
    r"|the|an?|it(?:'s| is| must be| should be)|i (?:think|believe|guess)|to|on|your|my)"
)
_FILLER: Final = rf"(?:\b{_SOFTENER}(?!\w)|[^\w@])"

DECLARES: Final = _cue(
    rf"\b(?:(?:answers?|my (?:\w+ )?(?:choice|guess|estimate|pick)|best (?:guess|estimate)"
    rf"|(?:{_BEST}|final) ?(?:{_CHOICE}|one|match))"
    r"(?: (?:here|then|to (?:the|this|your) question|from the \w+(?: \w+)?))?"
    r"(?: (?:is|are|(?:would|should|must|will|has to|seems to|appears to) be)\b|:)"
    r"|\bi(?:'ll|'d| will| would| am|'m)? (?:choose|select|pick|go(?:ing)? with|say|answer)\b"
    r"|\b(?:corresponds? to|matches|matching)(?= (?:option|choice|answer))"
    r"|if i (?:had|have|were) to (?:guess|choose|pick),?|^answer(?= @))"
)
ENDORSES: Final = _cue(
    rf"@[)\]\"']* (?:is|are|seems?|must be|would be)(?: (?:also|both|all|to be|therefore))? "
    rf"(?:(?:the|my) (?:{_BEST}|(?:final )?answer)|correct\b|true\b|right\b(?! (?:of|next|by)))"
    r"|@[)\]]* ?[-:(] ?(?:correct|yes|true)\b|@[)\]]* ?[\u2713\u2714\u2705]"
)
CONCLUDES: Final = _cue(
    r"^\W*(?:and )?(?:so|therefore|thus|hence|consequently|overall|finally|conclusion|result"
    r"|in (?:conclusion|summary|short|total|all)|as a result|(?:this|that|which) (?:means|leaves"
    r"|makes|gives)|that(?:'s| is)(?= @)|making|giving|leaving|altogether)\b"
    r"|\btotal\b|@ (?:\w+ )?(?:in all|altogether)\b"
)
ASIDE: Final = _cue(
    r"^\W*(?:because|since|as(?! a result)|given|due to|while|whereas|which|where|with|note"
    r"|based on|including)\b|^ ?[(:-]"
)
GIVES_REASON: Final = _cue(r"\b(?:because|since|as|was|were|before|originally|initially|from)\b")
SUPPOSES: Final = _cue(r"\b(?:if(?! i (?:had|have|were) to)|unless|suppos\w+|whether|otherwise)\b")
OFFERS_ANOTHER: Final = _cue(
    r"^\W*(?:or|and(?= @\W*$))\b|\b(?:alternat\w+|possibly|maybe|perhaps|equally|otherwise"
    r"|(?:could|might|may|can) (?:also |well |just as well )?(?:be|work)"
    r"|(?:is|are|seems?) (?:also )?(?:possible|plausible)|also (?:be )?(?:correct|valid|works?"
    r"|fits?)"
    r"|(?:other|another|second|possible) (?:answer|guess|choice|possibility))\b|\balso @|@ too\b"
)
CORRECTS: Final = _cue(
    r"^\W*(?:but |oh,? |hmm+,? )?(?:wait|actually|no(?=\W*$|[,.!]| wait)|sorry|oops|correction"
    r"|hold on|i mean|i meant|scratch that|make that|on (?:second thoughts?|reflection)"
    r"|(?:upon|on|after) (?:closer|further|re\w+ing)|looking again|let me (?:re\w+|correct))\b"
    r"|\b(?:change|correct|revise) my answer|\bit(?:'s| is) actually\b"
)
RETRACTS: Final = _cue(
    r"\b(?:that|this|my answer)(?:'s| is| was) (?:wrong|incorrect|not (?:right|correct))"
    r"|\bthat (?:can't|cannot) be (?:right|correct)|\bi (?:was wrong|made a mistake|take that back)"
    r"|\b(?:scratch|ignore|disregard) (?:that|this)\b"
)
REFUSES: Final = _cue(
    r"\b(?:can(?:no|')t|can not|could(?: not|n't)|unable to|not able to|impossible to|hard to"
    r"|not possible to|no way to) (?:\w+ly )?(?:be )?(?:tell|say|determine|answer|help|assist|solve"
    r"|provide|know|decide|choose|identify|count|estimate)"
    r"|\bi(?: am|'m)? (?:can(?:no|')t|do(?: not|n't)|unable to) (?:see|view|access|know|have)\b"
    r"|\b(?:not enough|insufficient) (?:\w+ )?(?:information|evidence|context)"
    r"|\bnone of (?:the (?:above|options|choices)|these)\b"
    r"|\bno idea\b|^\W*(?:unknown|unclear|unsure|n/a|(?:i(?:'m| am) )?not sure)\W*$"
)
DELIBERATES: Final = _cue(
    r"\blet(?:'s| us| me(?! know))\b|\b(?:i|we)(?:'ll| will)? (?:need|have) to\b|^\W*(?:now"
    r"|next),? (?:i|we)\b"
    r"|\b(?:consider|check|evaluat|analy[sz])\w* (?:each |the |all )?(?:options?|choices?|@)"
    r"|@\)? (?:says|states|suggests|claims|would mean)\b|\bthe question (?:asks|says)\b"
    r"|^\W*(?:the )?(?:answer )?(?:options|choices)(?: are)?:|^\W*(?:first|step \d+)[,:]"
)
DENIES: Final = _cue(r"(?:\bnot|n't|\bdoubt|\bunlikely|\bnever)\b[^,;:]*$")
"""Before a declaration: "I don't think the answer is"."""

LIST_GAP: Final = _cue(
    r"(?:[^\w@]|\b(?:and|or|plus|as well as|the|an?|options?|also|both)\b|[和与])*"
)
NEGATED_BEFORE: Final = _cue(
    r"(?:\bnot(?! only| sure| certain)|n't|\bcannot|\b(?:never|neither|nor|no longer|than"
    r"|instead of"
    r"|except|unlike|opposite|rul(?:e|es|ing) out|eliminat\w+|exclud\w+|anything but|reject\w*))"
    r"(?: (?!but\b|so\b|and\b|because\b)[\w']+){0,5} ?[(\[\"']?$"
    r"|(?:\bno |\bnon-|\u2260 ?|!= ?|不是)$"
)
NEGATED_AFTER: Final = _cue(
    r"[)\]\"']*(?: (?:is|are|was|seems?|would be|can be|must be)(?: (?:also|both|all|\w+ly))?"
    r" (?:not(?! only)|wrong|incorrect|false|unlikely|impossible|ruled out|eliminated|excluded"
    r"|out\b(?! of)|an? (?:\w+ )?(?:distractor|trap))"
    r"| (?:isn't|aren't|(?:can't|cannot|can not) be|(?:does|do)(?: not|n't) (?:fit|match|work"
    r"|apply))"
    r"| ?[-:(?] ?(?:no(?=[,.)]|$|\n)|wrong|incorrect|false|not (?:correct|this))"
    r"| ?[\u2717\u2718\u274c])"
)
LEADS_WITH_ANSWER: Final = _cue(rf"{_FILLER}*@")
BARE: Final = _cue(
    rf"(?:or\b|there (?:is|are)\b)?{_FILLER}*@(?:{_FILLER}|\b(?:and|or)\b|@)*"
    r"(?:\w+(?: in (?:the|this) \w+)?\W*)?"
)
"""Answers, and at most one word more, as in "3 chairs"."""
DANGLES: Final = _cue(
    r"(?:[,:(-]|\b(?:the|an?|and|but|or|of|to|is|are|was|in|on|at|so|that|which|it|we|i|then|be))$"
)
