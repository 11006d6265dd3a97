"""Sudoku clips drawn with OpenCV alone, so that the verifier meets more than our own renderer."""

import cv2
import numpy as np

import framegate
from framegate.core.media import write_clip, write_picture

SOLVED = {
    3: ["123", "231", "312"],
    4: ["1234", "3412", "2143", "4321"],
    6: ["123456", "456123", "231564", "564231", "312645", "645312"],
    9: [
        "".join(str((3 * row + row // 3 + column) % 9 + 1) for column in range(9))
        for row in range(9)
    ],
}
BOXES = {3: (3, 3), 4: (2, 2), 6: (2, 3), 9: (3, 3)}
BLACK, WHITE, BLUE, SKIN = (0, 0, 0), (255, 255, 255), (20, 60, 210), (214, 160, 122)


class Sketch:
    """Every third cell is a blank."""

    def __init__(self, size=4, pitch=None, margin=40, font=cv2.FONT_HERSHEY_SIMPLEX, box=None):
        self.size, self.margin, self.font = size, margin, font
        self.pitch, self.box = pitch or 2 * (190 // size), box or BOXES[size]
        self.solution = {
            (r, c): text for r, row in enumerate(SOLVED[size]) for c, text in enumerate(row)
        }
        self.clues = {at: text for at, text in self.solution.items() if (2 * at[0] + at[1]) % 3}
        self.entries = {at: text for at, text in self.solution.items() if at not in self.clues}

    def centre(self, cell):
        return tuple(self.margin + round((index + 0.5) * self.pitch) for index in cell[::-1])

    def write(self, page, cell, text, colour=BLACK, height=0.5, shift=0.0):
        weight = max(2, round(self.pitch * height / 11))
        scale = cv2.getFontScaleFromHeight(self.font, round(height * self.pitch * 1.25), weight)
        ink = np.zeros((2 * self.pitch, 4 * self.pitch), np.uint8)
        cv2.putText(ink, text, (8, 3 * self.pitch // 2), self.font, scale, 255, weight, cv2.LINE_AA)
        left, top, wide, tall = cv2.boundingRect(ink)
        alpha = ink[top : top + tall, left : left + wide, None] / 255
        x, y = self.centre(cell)
        x, y = x - wide // 2 + round(shift * self.pitch), y - tall // 2
        under = page[y : y + tall, x : x + wide]
        under[:] = under * (1 - alpha) + np.array(colour) * alpha

    def square(self, cell, inset=0.0):
        (x, y), half = self.centre(cell), round((0.5 - inset) * self.pitch)
        return (x - half, y - half), (x + half, y + half)

    def draw(self, digits=None, fills=None):
        digits = self.clues if digits is None else digits
        end = self.margin + self.size * self.pitch
        page = np.full((end + self.margin, end + self.margin, 3), 255, np.uint8)
        for cell, colour in (fills or {}).items():
            cv2.rectangle(page, *self.square(cell), colour, cv2.FILLED)
        for line in range(self.size + 1):
            at = self.margin + line * self.pitch
            level, upright = (1 if line % span else 4 for span in self.box)
            cv2.line(page, (self.margin, at), (end, at), BLACK, level)
            cv2.line(page, (at, self.margin), (at, end), BLACK, upright)
        for cell, text in digits.items():
            if text:
                self.write(page, cell, text, BLACK if cell in self.clues else BLUE)
        return page

    def solved(self, changes=None, fills=None):
        return self.draw(self.solution | (changes or {}), fills)

    def solving(self, hold=4, entries=None):
        frames, digits = [self.draw()] * hold, dict(self.clues)
        for cell, text in (entries or self.entries).items():
            digits[cell] = text
            frames += [self.draw(digits)] * hold
        return frames

    def finger(self, page, tip, colour=SKIN):
        page = page.copy()
        for inward in np.linspace(0, 0.8, 5):
            lit = (np.array(colour) * (0.8 + inward / 4)).tolist()
            width = round(0.9 * self.pitch * (1 - inward))
            cv2.line(page, tip, (tip[0] + 300, tip[1] + 700), lit, width, cv2.LINE_AA)
        return page

    def pointer(self, page, tip, height=0.5, colour=WHITE):
        page = page.copy()
        arrow = np.array([(0, 0), (0, 17), (4, 13), (7, 20), (10, 19), (7, 12), (12, 12)])
        corners = [np.rint(arrow * height * self.pitch / 20 + tip).astype(np.int32)]
        cv2.fillPoly(page, corners, colour)
        cv2.polylines(page, corners, True, BLACK if colour == WHITE else WHITE, 2, cv2.LINE_AA)
        return page


def way(start, end, frames):
    return [tuple(point) for point in np.linspace(start, end, frames).astype(int).tolist()]


def moved(page, zoom=1.0, x=0.0, y=0.0):
    height, width = page.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), 0, zoom)
    matrix[:, 2] += x, y
    return cv2.warpAffine(page, matrix, (width, height), borderValue=WHITE)


def judge(folder, frames, puzzle=None, **options):
    """Through a real encoder: H.264 for a clip, and JPEG for one frame."""
    if len(frames) > 1:
        write_clip(output := folder / "output.mp4", frames, preset="veryfast")
    else:
        write_picture(output := folder / "output.jpg", frames[0])
    return framegate.verify(output, task="sudoku", input=puzzle, **options)


def failures(verdict):
    return {gate.name: gate.frame for gate in verdict.gates if gate.passed is False}


def rows(digits, size):
    return [[int(digits.get((r, c)) or 0) for c in range(size)] for r in range(size)]
