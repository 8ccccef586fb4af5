"""The default rubric, instructions and practice round. The papers in them are invented."""

from typing import Any

from evaluation.design.rubric import Dimension, Level, Rubric, Trap

PUBLIC_TITLE = "Rating summaries of research papers"

INSTRUCTIONS = """\
Each page shows a paper and one short summary of it. Read the title and the abstract, look into \
the full text where you need to, and score the summary.

You need not be an expert in the paper's field. Judge each question on its own: a summary can be \
easy to read and still miss the point. You will meet some papers again with another summary; \
score each summary for itself."""

RUBRIC = Rubric(
    low=1,
    high=4,
    dimensions=(
        Dimension(
            "Simplicity",
            "Are the sentences easy to read?",
            (
                Level(
                    "Most are long or tangled",
                    "Attenuation of thermal loading, insofar as it is attributable to (inter alia) "
                    "canopy-mediated interception, was, where assessable, non-negligible.",
                ),
                Level(
                    "Several need a second reading",
                    "Canopy-mediated interception of radiation was associated with attenuated "
                    "thermal loading of paved surfaces.",
                ),
                Level(
                    "Clear, with a hard spot or two",
                    "Pavement under trees was cooler, owing to intercepted shortwave radiation.",
                ),
                Level("All are short and plain", "Tree shade cooled pavement by eleven degrees."),
            ),
        ),
        Dimension(
            "Informativeness",
            "Does it tell you what goes on in the paper?",
            (
                Level("I learn almost nothing", "The results are given in Section 4."),
                Level("I learn only the topic", "We studied trees and heat in cities."),
                Level(
                    "I learn the method or the findings",
                    "We measured pavement temperature under forty lime trees.",
                ),
                Level(
                    "I learn both method and findings",
                    "Under forty lime trees, pavement was eleven degrees cooler than in the sun.",
                ),
            ),
        ),
        Dimension(
            "Relevance",
            "Is it about the paper's main findings?",
            (
                Level("Not at all", "For a paper on tree shade: Buses ran late in winter."),
                Level(
                    "Mostly background or side details",
                    "Cities are warm. The thermometer was calibrated daily.",
                ),
                Level(
                    "Mostly main findings",
                    "Shade cooled pavement. Dense crowns cooled most. Ten days were sampled.",
                ),
                Level(
                    "Every point is a main finding",
                    "Shade cooled pavement. Dense crowns cooled most. Cooling ended after sunset.",
                ),
            ),
            Trap.WRONG_PAPER,
        ),
        Dimension(
            "Diversity",
            "Does each sentence make a different point? Judge repetition only, not quality.",
            (
                Level(
                    "All make the same point",
                    "Shade cools streets. Streets are cooler in shade. Shade lowers the heat.",
                ),
                Level(
                    "About half repeat another",
                    "Shade cools streets. Shaded streets are cooler. Dense crowns cool most. "
                    "Thick crowns work best.",
                ),
                Level(
                    "One repeats another",
                    "Shade cools streets. Shaded streets are cooler. Dense crowns cool most. "
                    "Cooling ends after sunset.",
                ),
                Level(
                    "Each adds something new",
                    "Shade cools streets. Dense crowns cool most. Height matters little. "
                    "Cooling ends after sunset.",
                ),
            ),
            Trap.REPETITION,
        ),
    ),
)

_TITLE = "Later school starts and the sleep of teenagers"
_ABSTRACT = (
    "Many teenagers sleep less than they need. We followed 600 pupils at six schools for a year, "
    "during which three of the schools moved their first lesson from 8:00 to 8:50. Pupils wore "
    "wrist monitors for two weeks each term. At the later schools they slept 34 minutes more a "
    "night and were late a third less often. Their bedtimes did not shift. Examination marks did "
    "not change."
)


def _exercise(lines: list[str], **answers: tuple[int, int, str]) -> dict[str, Any]:
    accepted = {
        name: {"low": low, "high": high, "why": why} for name, (low, high, why) in answers.items()
    }
    return {"title": _TITLE, "abstract": _ABSTRACT, "summary": lines, "answers": accepted}


PRACTICE = [
    _exercise(
        [
            "Three of six schools moved their first lesson 50 minutes later.",
            "Pupils at those schools slept 34 minutes more a night.",
            "They were late a third less often.",
            "Examination marks did not change.",
        ],
        Simplicity=(3, 4, "The sentences are short and use everyday words."),
        Informativeness=(3, 4, "It says both what was done and what was found."),
        Relevance=(3, 4, "Sleep, lateness and marks are the main findings."),
        Diversity=(3, 4, "Each sentence makes a point of its own."),
    ),
    _exercise(
        [
            "Pupils slept more when school started later.",
            "A later start gave teenagers more sleep.",
            "Sleep was longer at the schools that began later.",
            "Starting later increased the time that pupils slept.",
        ],
        Simplicity=(3, 4, "Repetitive, but each sentence is easy to read."),
        Informativeness=(2, 3, "You learn one finding, and nothing of its size or the method."),
        Relevance=(3, 4, "More sleep is the main finding. Repetition counts under Diversity."),
        Diversity=(1, 2, "The words differ, but all four sentences make the same point."),
    ),
    _exercise(
        [
            "Actigraphic instrumentation, whose deployment (notwithstanding intermittent "
            "non-compliance) was termly, was affixed to the non-dominant wrist.",
            "Consent documentation, in so far as it had been countersigned by persons exercising "
            "parental responsibility, was archived institutionally.",
            "The remainder of the present contribution is organised as delineated hereinafter.",
        ],
        Simplicity=(1, 2, "The sentences are long and full of needless jargon."),
        Informativeness=(1, 2, "You could not say what the study asked or found."),
        Relevance=(1, 2, "These are side details, and none is a finding."),
        Diversity=(3, 4, "A poor summary can be diverse: no sentence repeats another."),
    ),
]
