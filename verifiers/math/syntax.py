"""Parses tokens into a small tree. The parser is our own because the usual ones call `eval`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .limits import RULES
from .tokens import Token, Tokens, closing, spelling


class Node(NamedTuple):
    op: str
    """num, sym, const, neg, call, unit, base, seq, or one of + - ± * / ÷ ^ and \\cup."""
    text: str = ""
    args: tuple[Node, ...] = ()

    def walk(self) -> Iterator[Node]:
        yield self
        for arg in self.args:
            yield from arg.walk()


class TooLargeError(Exception):
    """An expression is past a limit of size, time or memory."""


class _NoParseError(Exception):
    pass


_END = Token("end", "", 0, 0)
_FENCES = {"⌊⌋": "floor", "⌈⌉": "ceiling"}
_INVERTIBLE = ("sin", "cos", "tan")
ONE = Node("num", "1")


def number(text: str | int) -> Node:
    try:
        return Node("num", str(text))
    except ValueError:  # Python spells out no more than some thousands of digits.
        raise TooLargeError("a number in it is too long") from None


def parse(tokens: Tokens) -> Node | None:
    """None unless the tokens are exactly one expression."""
    if len(tokens) > RULES.expression_tokens:
        raise TooLargeError("it is too long")
    parser = _Parser(tokens)
    try:
        node = parser.sum()
    except _NoParseError:
        return None
    return node if parser.next is _END else None


def is_literal(node: Node) -> bool:
    """A number as it is written down, with no work left to do."""
    return node.op == "num" or (node.op in ("neg", "unit") and is_literal(node.args[0]))


def has_unknown(node: Node) -> bool:
    return any(part.op == "sym" for part in node.walk())


class _Parser:
    def __init__(self, tokens: Tokens) -> None:
        self.tokens, self.at, self.depth, self.in_bars = list(tokens), 0, 0, False

    @property
    def next(self) -> Token:
        return self.tokens[self.at] if self.at < len(self.tokens) else _END

    def take(self, *texts: str) -> str:
        text = self.next.text
        if text not in texts:
            return ""
        self.at += 1
        return text

    def sum(self) -> Node:
        node = self.product()
        while sign := self.take("+", "-", "±", "\\cup"):
            node = Node(sign, "", (node, self.product()))
        return node

    def product(self) -> Node:
        node = self.signed()
        while True:
            if sign := self.take("*", "/", "÷"):
                node = Node(sign, "", (node, self.signed()))
            elif self.starts_factor():
                node = Node("*", "implied", (node, self.power()))
            else:
                return node

    def starts_factor(self) -> bool:
        if self.next.kind == "num":
            last, ahead = self.tokens[self.at - 1], self.tokens[self.at + 1 : self.at + 2]
            power = last.kind == "letter" and self.next.spaced and spelling(ahead) == "^"
            return power or last.kind == "close" or last.text == "!"
        opens_bars = self.next.kind == "bar" and not self.in_bars
        return opens_bars or self.next.kind in ("letter", "const", "func", "open")

    def signed(self) -> Node:
        self.depth += 1
        if self.depth > RULES.nesting:
            raise TooLargeError("it is nested too deeply")
        sign = self.take("-", "+", "±")
        node = self.signed() if sign else self.power()
        self.depth -= 1
        if sign == "±":
            return Node("±", "", (number(0), node))
        return Node("neg", "", (node,)) if sign == "-" else node

    def power(self) -> Node:
        node = self.mixed_number() or self.atom()
        while sign := self.take("!", "%", "‰", "°", "^"):
            if sign == "^":
                node = Node(
                    "^", "", (node, self.atom() if self.next.text == "{" else self.signed())
                )
            elif sign == "!":
                name = "factorial2" if self.take("!") else "factorial"
                node = Node("call", name, (node,))
            else:
                node = Node("unit", sign, (node,))
        return node

    def mixed_number(self) -> Node | None:
        ahead = self.tokens[self.at : self.at + 8]
        shape = "".join("n" if t.text.isdecimal() and len(t.text) < 9 else t.text for t in ahead)
        for form, length in (("nfrac{n}{n}", 8), ("nn/n", 4)):
            if shape.startswith(form) and ahead[0].kind == "num":
                parts = [t.text for t in ahead[:length] if t.kind == "num"]
                if len(parts) == 3 and int(parts[1]) < int(parts[2]):
                    self.at += length
                    whole, top, bottom = map(number, parts)
                    return Node("+", "mixed", (whole, Node("/", "", (top, bottom))))
        return None

    def atom(self) -> Node:
        token = self.next
        self.at += 1
        if token.kind == "num":
            if self.take("_"):
                return Node("base", token.text, (self.argument(),))
            return self.repeating(token.text) or number(token.text)
        if token.kind == "letter":
            return Node("sym", token.text + (self.subscript() if self.take("_") else ""))
        if token.kind == "const":
            return Node("const", token.text)
        if token.kind == "func":
            return self.call(token.text)
        if token.kind == "open":
            return self.bracketed(token.text)
        if token.kind == "bar" and not self.in_bars:
            self.in_bars = True
            inner = self.sum()
            self.in_bars = False
            if self.take("|"):
                return Node("call", "abs", (inner,))
        raise _NoParseError

    def repeating(self, start: str) -> Node | None:
        """A decimal with a bar over its period."""
        skip = int(self.next.text == ".")
        ahead = [token.text for token in self.tokens[self.at + skip : self.at + skip + 4]]
        if len(ahead) < 4 or ahead[:2] != ["bar", "{"] or not ahead[2].isdecimal():
            return None
        if ahead[3] != "}" or ("." in start) == bool(skip):
            return None
        self.at += skip + 4
        nines = "9" * len(ahead[2]) + "0" * len(start.partition(".")[2])
        return Node("+", "mixed", (number(start), Node("/", "", (number(ahead[2]), number(nines)))))

    def subscript(self) -> str:
        end = closing(self.tokens, self.at)
        if end is None:
            raise _NoParseError
        name, self.at = spelling(self.tokens[self.at : end + 1]), end + 1
        return f"_{name}"

    def argument(self, *, one_digit: bool = False) -> Node:
        """What follows a command. In `\\frac12` that is one digit."""
        token = self.next
        if one_digit and token.kind == "num" and len(token.text) > 1 and token.text.isdecimal():
            self.tokens[self.at] = token._replace(text=token.text[1:])
            return number(token.text[0])
        if token.kind == "num":
            self.at += 1
            return number(token.text)
        return self.atom()

    def bracketed(self, opener: str) -> Node:
        items, columns = [self.sum()], 0
        while mark := self.take(",", "row"):
            columns = columns or (len(items) if mark == "row" else 0)
            if self.next.text != "⟩":
                items.append(self.sum())
        if self.next.kind != "close":
            raise _NoParseError
        pair = opener + self.next.text
        self.at += 1
        if pair in _FENCES and len(items) == 1:
            return Node("call", _FENCES[pair], tuple(items))
        if len(items) == 1 and pair in ("()", "[]", "{}"):
            return items[0]
        if pair in ("{}", "\\{\\}"):
            return Node("seq", "{}", tuple(items))
        if pair == "⟨⟩":
            return Node("seq", f"{columns} columns" if columns > 1 else "()", tuple(items))
        if pair in ("()", "[]", "(]", "[)") and len(items) > 1:
            return Node("seq", pair, tuple(items))
        raise _NoParseError

    def call(self, name: str) -> Node:
        if name in ("frac", "binom"):
            pair = (self.argument(one_digit=True), self.argument(one_digit=True))
            return Node("/", "stacked", pair) if name == "frac" else Node("call", "binomial", pair)
        if name in ("sqrt", "cbrt"):
            index = self.atom() if self.next.text == "[" else number(2 if name == "sqrt" else 3)
            return Node("call", "root", (self.argument(), index))
        if name == "bar":
            raise _NoParseError
        base = (self.argument(),) if name == "log" and self.take("_") else ()
        exponent = self.argument() if self.take("^") else None
        if exponent == Node("neg", "", (ONE,)) and name in _INVERTIBLE:
            name, exponent = f"arc{name}", None
        bracketed = self.next.kind == "open"
        inner = self.atom() if bracketed else self.signed()
        while not bracketed and self.next.kind in ("letter", "const"):
            inner = Node("*", "implied", (inner, self.power()))
        if (name in ("gcd", "lcm")) != (inner.op == "seq"):
            raise _NoParseError
        node = Node("call", name, (*(inner.args if inner.op == "seq" else (inner,)), *base))
        return Node("^", "", (node, exponent)) if exponent else node
