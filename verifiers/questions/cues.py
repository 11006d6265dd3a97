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
    r"|letter|sure|well|but|(?:i am |i'm )?not (?:sure|certain)|the|an?|it(?:'s| is| must be"
    r"| should be)|i (?:think|believe|guess)|to|on|your|my)"
)
_FILLER: Final = rf"(?:\b{_SOFTENER}(?!\w)|[^\w@])"

DECLARES: Final = _cue(
    rf"\b(?:(?:answers?|my (?:\w+ )?(?:choice|guess|estimate|pick)|best (?:guess|estimate)"
    rf"|(?:{_BEST}|final) ?(?:{_CHOICE}|one|match))"
    r"(?: (?:here|then|to (?:the|this|your) question|from the \w+(?: \w+)?))?"
    r"(?: (?:is|are|(?:would|should|must|will|has to|seems to|appears to) be)\b|:)"
    r"|\bi(?:'ll|'d| will| would| am|'m)? (?:choose|select|pick|go(?:ing)? with|say|answer"
    r"|estimate)\b"
    r"|\b(?:corresponds? to|matches|matching)(?= (?:option|choice|answer))"
    r"|if i (?:had|have|were) to (?:guess|choose|pick),?|^(?:final )?answer(?= @))"
)
ENDORSES: Final = _cue(
    rf"@[)\]\"']* (?:is|are|seems?|must be|would be)(?: (?:also|both|all|to be|therefore))? "
    rf"(?:(?:the|my) (?:{_BEST}|(?:final )?answer)|correct\b|true\b|right\b(?! (?:of|next|by)))"
    r"|@\)? (?:is|seems) (?:more|most) (?:likely|plausible)"
    r"|@[)\]]* ?[-:()] ?(?:correct|yes|true)\b|@[)\]]* ?[\u2713\u2714\u2705]"
)
CONCLUDES: Final = _cue(
    r"^\W*(?:and )?(?:so|therefore|thus|hence|consequently|overall|finally|conclusion|result"
    r"|in (?:conclusion|summary|short|total|all)|as a result|(?:this|that|which) (?:means|leaves"
    r"|makes|gives)|that(?:'s| is)(?= @)|making|giving|leaving|altogether)\b"
    r"|\b(?:nearest|closest|f[au]rthest)\b[^@]{0,80} is (?:the )?@\W*$"
    r"|\b(?:reach(?:ed)?|arrived? at|ends? up at) (?:the )?@\W*$"
    r"|= ?@\W*$|\btotal\b|@ (?:\w+ )?(?:in all|altogether)\b"
)
ASIDE: Final = _cue(
    r"^\W*(?:because|since|as(?! a result)|given|due to|while|whereas|which|where|with|note"
    r"|based on|including)\b|^ ?[(:-]"
)
GIVES_REASON: Final = _cue(r"\b(?:because|since|as|was|were|before|originally|initially|from)\b")
SUPPOSES: Final = _cue(r"\b(?:if(?! i (?:had|have|were) to)|unless|suppos\w+|whether|otherwise)\b")
OFFERS_ANOTHER: Final = _cue(
    r"^\W*(?:or|unless|(?:and|plus)(?= (?:the |an? )?@\W*$))\b"
    r"|\b(?:alternat\w+|equally|otherwise|which case)\b"
    rf"|\b(?:possibly|maybe|perhaps|also|(?:could|might|may|can) "
    rf"(?:\w+ ){{0,3}}be){_FILLER}{{1,9}}@"
    r"|\b(?:other|another|second|possible) (?:answer|guess|choice|possibility|candidate)"
    r"|@\)? (?:is|are|seems?|(?:could|might|may|can|would)(?: also)?(?: be)?)(?: also)?"
    r" (?:possible|plausible|valid|works?|fits?|acceptable|fine|the answer|right\W*$)"
    r"|@\)? (?:(?:could|might|may|can)(?: also)? be correct|also (?:works|fits)|too\b|as well\W*$)"
)
CORRECTS: Final = _cue(
    r"^\W*(?:but |oh,? |hmm+,? )?(?:wait|actually|no(?=\W*$|[,.!]| wait)|sorry|oops|correction"
    r"|hmm+|edit(?=:)|update(?=:)"
    r"|hold on|i mean|i meant|scratch that|make that|on (?:second thoughts?|reflection)"
    r"|(?:upon|on|after) (?:closer|further|re\w+ing)|looking again|let me (?:re\w+|correct))\b"
    r"|\bnow i (?:think|see|realize)\b"
    r"|\b(?:change|correct|revise) my answer|\bit(?:'s| is) actually\b"
)
TURNS: Final = _cue(
    r"^\W*(?:but |oh,? )?(?:wait|actually|correction|i meant|make that|hold on"
    r"|on (?:second thoughts?|reflection))\b"
)
"""Straight after an answer, it leaves none unless that answer is confirmed."""
NONE: Final = _cue(
    r"^\W*(?:none|nothing|neither|n/a|(?:there(?: is|'s| are) )?"
    r"no (?!idea|way to|direct|doubt|\w+ (?:is|was) )\w)"
)
"""As the answer itself."""
RETRACTS: Final = _cue(
    r"\b(?:that|this|my answer)(?:'s| is| was) (?:wrong|incorrect|not (?:right|correct))"
    r"|\bthat (?:can't|cannot) be (?:right|correct)|\bi (?:was wrong|made a mistake"
    r"|take that back|withdraw|retract)"
    r"|\b(?:scratch|ignore|disregard) (?:that|this)\b|^\W*(?:or )?(?:maybe|perhaps) not\W*$"
)
REFUSES: Final = _cue(
    r"\b(?:can(?:no|')t|can not|could(?: not|n't)|unable to|not able to|impossible to|hard to"
    r"|not possible to|no way to) (?:\w+ly )?(?:be )?(?:tell|say|determine|answer|help|assist|solve"
    r"|provide|know|decide|choose|identify|count|estimate)"
    r"|\bi(?: am|'m)? (?:can(?:no|')t|do(?: not|n't)|unable to) (?:see|view|access|know|have)\b"
    r"|\b(?:not enough|insufficient) (?:\w+ )?(?:information|evidence|context)"
    r"|\bnone of (?:the (?:above|options|choices)|these)\b"
    r"|\bplease (?:re-?)?(?:upload|attach|share|send|provide)\b"
    r"|\bno idea\b|^\W*(?:unknown|unclear|unsure|n/a|(?:i(?:'m| am) )?not sure)\W*$"
)
DELIBERATES: Final = _cue(
    r"\blet(?:'s| us| me(?! know))\b|\b(?:i|we)(?:'ll| will)? (?:need|have) to\b|^\W*(?:now"
    r"|next),? (?:i|we)\b(?! think| see| realize)"
    r"|\b(?:consider|check|evaluat|analy[sz])\w* (?:each |the |all )?(?:options?|choices?|@)"
    r"|@\)? (?:says|states|suggests|claims|would mean)\b|\bthe (?:question|user) (?:asks|says"
    r"|wants)\b"
    r"|\bi(?: would| will|'ll|'d) (?:first )?(?:compare|look|check|need)\b"
    r"|^\W*(?:(?:the|this) (?:\w+ )?(?:image|picture|video|clip|frame)s?|view \w) (?:show"
    r"|depict|contain)"
    r"|^\W*(?:the )?(?:answer )?(?:options|choices)(?: are)?:|^\W*(?:first|step \d+)[,:]"
)
DENIES: Final = _cue(
    r"(?:\bnot|n't|(?<!no )\bdoubt|\bunlikely|\bnever)\b[^,;:]*$|\b(?:wrong|in|least \w+|worst"
    r"|tempting) ?$"
    r"|\b(?:some|one|you|people) (?:\w+ )?(?:say|think|argue|assume)\b[^,;:]*$"
    r"|\b(?:example|e\.g\.|format|form|like|such as)\W*$"
)
"""Before a declaration: "I don't think the answer is"."""

LIST_GAP: Final = _cue(
    r"(?:[^\w@]|\b(?:and|or|plus|as well as|the|an?|options?|also|both|yes)\b|[和与])*"
)
NEGATED_BEFORE: Final = _cue(
    r"\b(?:wrong|incorrect|least \w+) (?:answer|option|choice)s? (?:is|are) $|"
    r"(?:\bnot(?! only| sure| certain)|n't|\bcannot|\b(?:never|neither|nor|no longer|than"
    r"|instead of"
    r"|except|unlike|opposite|rul(?:e|es|ing) out|leav(?:e|ing) out|eliminat\w+|exclud\w+"
    r"|anything but|reject\w*))"
    r"(?: (?!but\b|so\b|and\b|because\b)[\w']+){0,5} ?[(\[\"']?$"
    r"|(?:\bno |\bnon-|\u2260 ?|!= ?|不是)$"
)
NEGATED_AFTER: Final = _cue(
    r"[)\]\"']*(?: (?:is|are|was|seems?|would be|can be|must be)(?: (?:also|both|all|\w+ly))?"
    r" (?:not(?! only)|wrong|incorrect|false|unlikely|impossible|ruled out|left out|tempting"
    r"|eliminated|excluded"
    r"|out\b(?! of)|an? (?:\w+ )?(?:distractor|trap))"
    r"| (?:isn't|aren't|(?:can't|cannot|can not) be|(?:does|do)(?: not|n't) (?:fit|match|work"
    r"|apply|seem|look)|makes no sense|fails|failed)"
    r"|:?(?: this| that)? would (?:only )?(?:be \w+ (?:if|only)|require)"
    r"| ?[-:()?] ?(?:no(?=[,.)]|$|\n)|wrong|incorrect|false|not (?:correct|this))"
    r"| ?[\u2717\u2718\u274c])"
)
LEADS_WITH_ANSWER: Final = _cue(rf"{_FILLER}*@")
BARE: Final = _cue(
    rf"(?:or\b|there (?:is|are)\b)?{_FILLER}*@(?:{_FILLER}|\b(?:and|or)\b|@)*"
    r"(?:\w+(?: in (?:the|this) \w+)?\W*)?"
)
"""Answers, and at most one word more, as in "3 chairs"."""
POINTS_AT: Final = _cue(
    rf"^{_FILLER}*@(?!.*(?:\bno\b|\bnot\b(?! @)|n't|\bwould\b))|\(\w* ?@\)"
    rf"|(?:\bis|\bare|\bbe|'s|\bfor|:|\bleaves){_FILLER}{{1,9}}@(?:{_FILLER}|\band\b|@)*$"
)
"""A letter as the subject or the point of its clause, and not as in "In A the chair is near"."""
DANGLES: Final = _cue(
    r"(?:[,:(-]|\b(?:the|an?|and|but|or|of|to|is|are|was|in|on|at|so|that|which|it|we|i|then|be))$"
)
