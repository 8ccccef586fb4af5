"""A practice round's exercises, whose accepted scores depend on the rubric."""

from typing import Any

from evaluation.design.rubric import Rubric

Exercises = list[dict[str, Any]]


def fits(exercises: Exercises, rubric: Rubric) -> bool:
    return bool(exercises) and all(
        exercise["answers"]
        and all(
            name in rubric.names
            and rubric.low <= accepted["low"] <= accepted["high"] <= rubric.high
            for name, accepted in exercise["answers"].items()
        )
        for exercise in exercises
    )


def carried_over(exercises: Exercises, old: Rubric, new: Rubric) -> Exercises:
    """The exercises for a changed rubric, so that the right answers still pass.

    Accepted ranges stretch with the scale. A dimension with a new name and its old question keeps
    its answers, and one that is gone loses them.
    """
    added = {d.question: d.name for d in new.dimensions if d.question and d.name not in old.names}
    names = {d.name: added[d.question] for d in old.dimensions if d.question in added}
    names |= {name: name for name in new.names}

    def stretched(score: int) -> int:
        return new.low + round((score - old.low) * (new.high - new.low) / (old.high - old.low))

    return [
        exercise
        | {
            "answers": {
                names[name]: accepted | {end: stretched(accepted[end]) for end in ("low", "high")}
                for name, accepted in exercise["answers"].items()
                if name in names
            }
        }
        for exercise in exercises
    ]
