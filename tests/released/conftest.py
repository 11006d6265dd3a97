from asked_questions import desk, saved_questions

__all__ = ["desk", "saved_questions"]
