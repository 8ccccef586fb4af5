"""The shapes of a rubric and a practice round."""

from typing import Any

from rest_framework import serializers

from evaluation.design.rubric import MAX_SCORE, Trap


def text(**options: Any) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, max_length=5000, **options)


def score() -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=MAX_SCORE)


class LevelSerializer(serializers.Serializer[Any]):
    anchor = text()
    example = text()


class DimensionSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(max_length=60)
    question = text()
    levels = LevelSerializer(many=True, help_text="From the lowest score to the highest.")


class RubricSerializer(serializers.Serializer[Any]):
    """As raters see it."""

    low = score()
    high = score()
    dimensions = DimensionSerializer(many=True)


class AdminDimensionSerializer(DimensionSerializer):
    trap = serializers.ChoiceField(
        [trap.value for trap in Trap],
        default="",
        allow_blank=True,
        help_text="The attention check that must get a low score on this dimension.",
    )


class AdminRubricSerializer(RubricSerializer):
    dimensions = AdminDimensionSerializer(many=True)


class AcceptedSerializer(serializers.Serializer[Any]):
    low = score()
    high = score()
    why = text()


class ExerciseSerializer(serializers.Serializer[Any]):
    title = text()
    abstract = text()
    summary = serializers.ListField(child=serializers.CharField(max_length=5000), min_length=1)
    answers = serializers.DictField(child=AcceptedSerializer(), help_text="By dimension.")

    def validate_answers(self, answers: dict[str, Any]) -> dict[str, Any]:
        """A DictField does not check its keys as text."""
        name = serializers.CharField(max_length=60)
        return {name.run_validation(key): accepted for key, accepted in answers.items()}
