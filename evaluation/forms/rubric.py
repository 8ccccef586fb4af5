"""Editing a rubric and a practice round. Their fields follow the rubric's size."""

from typing import Any

from django import forms

from evaluation.design.rubric import MAX_DIMENSIONS, MAX_SCORE, Dimension, Level, Rubric, Trap

_TRAPS = {
    "": "Neither",
    Trap.WRONG_PAPER.value: "Another paper's summary",
    Trap.REPETITION.value: "One point repeated four times",
}


def _text(label: str, initial: str, rows: int = 0, longest: int = 5000) -> forms.CharField:
    widget = forms.Textarea({"rows": rows}) if rows else forms.TextInput()
    return forms.CharField(
        label=label, initial=initial, required=False, widget=widget, max_length=longest
    )


def _score(label: str, initial: int | None, **options: Any) -> forms.IntegerField:
    options = {"min_value": 0, "max_value": MAX_SCORE} | options
    return forms.IntegerField(label=label, initial=initial, **options)


class RubricForm(forms.Form):
    """Has one blank dimension at its end, for adding. Emptying a name removes that dimension."""

    def __init__(self, data: Any, rubric: Rubric) -> None:
        super().__init__(data)
        self.scores = rubric.scores
        blank = Dimension("", "", (Level(),) * len(self.scores))
        self.shown = (*rubric.dimensions, blank)[:MAX_DIMENSIONS]
        self.fields["low"] = _score("Lowest score", rubric.low)
        self.fields["high"] = _score("Highest score", rubric.high)
        for at, dimension in enumerate(self.shown):
            self.fields[f"{at}-name"] = _text("Name", dimension.name, longest=60)
            self.fields[f"{at}-question"] = _text("Question", dimension.question)
            self.fields[f"{at}-trap"] = forms.ChoiceField(
                label="Attention check that must score low here",
                choices=_TRAPS,
                initial=dimension.trap,
                required=False,
            )
            for score, level in zip(self.scores, dimension.levels, strict=True):
                self.fields[f"{at}-{score}-anchor"] = _text(f"{score} means", level.anchor)
                self.fields[f"{at}-{score}-example"] = _text(f"Example of {score}", level.example)

    def dimensions(self) -> list[dict[str, Any]]:
        return [
            {
                "title": dimension.name,
                "fields": [self[f"{at}-{part}"] for part in ("name", "question", "trap")],
                "levels": [
                    (self[f"{at}-{score}-anchor"], self[f"{at}-{score}-example"])
                    for score in self.scores
                ],
            }
            for at, dimension in enumerate(self.shown)
        ]

    def rubric(self) -> Rubric:
        given = self.cleaned_data
        dimensions = tuple(
            Dimension(
                given[f"{at}-name"],
                given[f"{at}-question"],
                tuple(
                    Level(given[f"{at}-{score}-anchor"], given[f"{at}-{score}-example"])
                    for score in self.scores
                ),
                given[f"{at}-trap"],
            )
            for at in range(len(self.shown))
            if given[f"{at}-name"]
        )
        rubric = Rubric(self.scores[0], self.scores[-1], dimensions)
        return rubric.on_scale(given["low"], given["high"])


class PracticeForm(forms.Form):
    """Has one blank exercise at its end, for adding. Emptying a summary removes that exercise."""

    def __init__(self, data: Any, rubric: Rubric, practice: list[dict[str, Any]]) -> None:
        super().__init__(data)
        self.names = rubric.names
        self.shown = [*practice, {"title": "", "abstract": "", "summary": [], "answers": {}}]
        scale = {"min_value": rubric.low, "max_value": rubric.high, "required": False}
        for at, exercise in enumerate(self.shown):
            self.fields[f"{at}-title"] = _text("Title of the paper", exercise["title"])
            self.fields[f"{at}-abstract"] = _text("Its abstract", exercise["abstract"], rows=4)
            self.fields[f"{at}-summary"] = _text("Summary", "\n".join(exercise["summary"]), rows=4)
            for place, name in enumerate(self.names):
                accepted, prefix = exercise["answers"].get(name, {}), f"{at}-{place}"
                self.fields[f"{prefix}-low"] = _score(f"{name} from", accepted.get("low"), **scale)
                self.fields[f"{prefix}-high"] = _score("to", accepted.get("high"), **scale)
                self.fields[f"{prefix}-why"] = _text("Feedback", accepted.get("why", ""))

    def exercises(self) -> list[dict[str, Any]]:
        return [
            {
                "is_new": not exercise["summary"],
                "fields": [self[f"{at}-{part}"] for part in ("title", "abstract", "summary")],
                "answers": [
                    [self[f"{at}-{place}-{part}"] for part in ("low", "high", "why")]
                    for place in range(len(self.names))
                ],
            }
            for at, exercise in enumerate(self.shown)
        ]

    def practice(self) -> list[dict[str, Any]]:
        given = self.cleaned_data
        return [
            {
                "title": given[f"{at}-title"],
                "abstract": given[f"{at}-abstract"],
                "summary": given[f"{at}-summary"].splitlines(),
                "answers": self._answers(at),
            }
            for at in range(len(self.shown))
            if given[f"{at}-summary"]
        ]

    def _answers(self, at: int) -> dict[str, Any]:
        answers = {}
        for place, name in enumerate(self.names):
            *ends, why = (self.cleaned_data[f"{at}-{place}-{p}"] for p in ("low", "high", "why"))
            if ends := [end for end in ends if end is not None]:
                answers[name] = {"low": min(ends), "high": max(ends), "why": why}
        return answers
