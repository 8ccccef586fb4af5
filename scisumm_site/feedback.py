"""For small forms that redirect back to their page: a refusal becomes a message there."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest

from papers.errors import InputError


@contextmanager
def reporting_refusals(request: HttpRequest) -> Iterator[None]:
    """Show an InputError raised in the block as a message, and carry on after the block."""
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """The form's values, or an InputError that lists its faults."""
    if not form.is_valid():
        faults = [f"{field.label}: {error}" for field in form for error in field.errors]
        raise InputError(" ".join([*faults, *map(str, form.non_field_errors())]))
    return form.cleaned_data
