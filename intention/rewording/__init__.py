"""Optional wording by an LLM, which may rephrase an intention but not add to it."""

from collections.abc import Callable

from atg.llm import Chat
from intention.model import Statement, Suite, Test
from intention.wording.grammar import capitalised

from .answers import Answers
from .questions import Part, Question, Questions

__all__ = ["Answers", "Questions", "reword"]


def reword(
    suite: Suite,
    questions: Questions,
    answers: Answers,
    chat: Chat | None,
    progress: Callable[[int, int], None],
) -> None:
    """Put stored answers in place of the suite's sentences, after asking `chat` for any missing.

    Raises ServerError, with the suite unchanged and the answers so far stored.
    """
    asked = [questions.about(test) for test in suite.tests]
    if chat:
        every = (it for found in asked for it in found.values())
        missing = [it for it in dict.fromkeys(every) if it not in answers]
        try:
            for done, question in enumerate(missing, 1):
                answers.add(
                    question, chat.sentence(question.prompt, question.longest, question.fits)
                )
                progress(done, len(missing))
        finally:
            answers.save()
    for test, found in zip(suite.tests, asked, strict=True):
        _apply(test, found, answers)


def _apply(test: Test, questions: dict[Part, Question], answers: Answers) -> None:
    def said(part: Part, draft: str) -> str:
        return capitalised(answers.to(questions[part]) or draft)

    test.intention = said(test.script.name, test.intention)
    test.statements = [Statement(it.line, said(it, it.intention)) for it in test.statements]
    for step in test.steps:
        step.intention = said(step, step.intention)
