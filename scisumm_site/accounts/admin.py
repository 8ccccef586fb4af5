from django.contrib import admin
from django.contrib.auth.admin import UserAdmin

from scisumm_site.accounts.forms import ROLE_FIELDS
from scisumm_site.accounts.models import User

admin.site.site_header = "SciSumm repairs"


@admin.register(User)
class UserWithRolesAdmin(UserAdmin[User]):
    fieldsets = (*(UserAdmin.fieldsets or ()), ("Roles", {"fields": tuple(ROLE_FIELDS)}))
