"""What the tests of a class on devices share."""


def clue(answer="glacier"):
    return {"kind": "clue", "clue": "what it means", "answer": answer, "back": "red"}
