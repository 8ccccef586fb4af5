"""The method of a study, with no Django in it: rubric, formatting, sampling and assignment."""
