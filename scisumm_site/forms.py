"""Makes `{{ form }}` and `{{ field.as_field_group }}` follow the site's look."""

from django.forms.renderers import TemplatesSetting


class SiteFormRenderer(TemplatesSetting):
    form_template_name = "partials/form.html"
    field_template_name = "partials/field.html"
