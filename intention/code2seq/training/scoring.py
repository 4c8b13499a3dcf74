"""How good the answers are, beside a baseline, and how sure one must be to be used."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from atg.weights import Card

from ..model import Model
from ..paths import LABEL, NAME
from .examples import Example

MOST_SCORED = 4000
WANTED_PRECISION = 0.7  # word for word, so that "delete" is wrong for "Erase"
FEWEST_ANSWERS = 20  # a precision over fewer is chance
NEVER = 2.0  # a threshold that no confidence reaches
_BASELINE_WORDS = 2


def subtoken_f1(examples: Sequence[Example], answer: Callable[[Example], Iterable[str]]) -> float:
    """As the code2seq paper counts it: over all words, in any order."""
    pairs = [(set(answer(example)), set(example.words)) for example in examples]
    right = sum(len(given & wanted) for given, wanted in pairs)
    return round(2 * right / max(1, sum(len(given) + len(wanted) for given, wanted in pairs)), 3)


def baseline(training: Sequence[Example]) -> Callable[[Example], list[str]]:
    """Answers with those of the code's own words that most often made it into an answer."""
    seen, chosen = Counter[str](), Counter[str]()
    for example in training:
        words = _code_words(example)
        seen.update(words)
        chosen.update(words.intersection(example.words))

    def answer(example: Example) -> list[str]:
        ranked = sorted(_code_words(example), key=lambda it: (-chosen[it] / (seen[it] + 5), it))
        return ranked[:_BASELINE_WORDS]

    return answer


def choose_threshold(model: Model, validation: Sequence[Example]) -> float:
    """The lowest confidence at which enough answers hold only words of the real label."""
    handlers = [(it, list(model.guesses(it.snippet, LABEL))) for it in validation if it.is_handler]
    for threshold in (hundredths / 100 for hundredths in range(50, 100)):
        verdicts = _verdicts((it, model.sure_command(said, threshold)) for it, said in handlers)
        if len(verdicts) >= FEWEST_ANSWERS and sum(verdicts) >= WANTED_PRECISION * len(verdicts):
            return threshold
    return NEVER


def figures(model: Model, training: Sequence[Example], test: Sequence[Example]) -> Card:
    def answer(example: Example) -> list[str]:
        task = LABEL if example.is_handler else NAME
        return [guess.word for guess in model.guesses(example.snippet, task)]

    card: Card = {}
    for name, is_handler in (("methods", False), ("handlers", True)):
        scored = [it for it in test if it.is_handler == is_handler]
        scored = scored[:: len(scored) // MOST_SCORED + 1]
        simple = baseline([it for it in training if it.is_handler == is_handler])
        card[name] = {
            "scored": len(scored),
            "f1": subtoken_f1(scored, answer),
            "baseline_f1": subtoken_f1(scored, simple),
        }
    verdicts = _verdicts((it, model.label(it.snippet)) for it in test if it.is_handler)
    return card | {"confident": {"answers": len(verdicts), "right": sum(verdicts)}}


def _verdicts(answers: Iterable[tuple[Example, Sequence[str]]]) -> list[bool]:
    return [set(words) <= set(example.words) for example, words in answers if words]


def _code_words(example: Example) -> set[str]:
    return set(" ".join(example.snippet.words).split())
