"""Open questions as multiple choice, as far as rules alone can take them."""

from .rules import AnswerType, Reading, by_rule, open_answer, read_pair, with_options

__all__ = ["AnswerType", "Reading", "by_rule", "open_answer", "read_pair", "with_options"]
