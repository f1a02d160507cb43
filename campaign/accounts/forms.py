from typing import Any
from unicodedata import normalize

from django import forms
from django.contrib.auth import password_validation
from django.db import IntegrityError, transaction

from campaign.inputs import fields
from campaign.people.models import GAMES, Campaign, User

READINGS = ("quick", "rulebook")
_NAME_TAKEN = "that name has an account here already. Sign in, or choose another."


class Password(fields.Text):
    def __init__(self, label: str = "Password") -> None:
        super().__init__(label=label, max_length=1000)


class NewPassword(Password):
    default_validators = [password_validation.validate_password]


class SignInForm(forms.Form):
    username = fields.Name(label="Name")
    password = Password()

    def clean_username(self) -> str:
        return str(User.normalize_username(self.cleaned_data["username"]))


class SignUpForm(SignInForm):
    password = NewPassword()

    def save(self) -> User | None:
        """Hashing takes long enough for a second tap to take the name first, so it is checked twice."""
        user = User(username=self.cleaned_data["username"])
        if User.objects.filter(username__iexact=user.username).exists():
            self.add_error("username", _NAME_TAKEN)
            return None
        user.set_password(self.cleaned_data["password"])
        try:
            with transaction.atomic():
                user.save()
        except IntegrityError:
            self.add_error("username", _NAME_TAKEN)
            return None
        return user


class PasswordForm(forms.Form):
    password = Password("Current password")


class NewPasswordForm(PasswordForm):
    new = NewPassword("New password")
    again = Password("New password again")

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again != self.cleaned_data.get("new", again):
            raise forms.ValidationError("the two new passwords differ.")
        return again


class DeleteCampaignForm(forms.Form):
    name = fields.Name(label="Campaign name")

    def names(self, campaign: Campaign) -> bool:
        """Phones change capitals and apostrophes as one types, so neither counts."""
        typed, real = (
            " ".join(normalize("NFKC", name).casefold().replace("’", "'").split())
            for name in (self.cleaned_data["name"], campaign.name)
        )
        if typed != real:
            self.add_error("name", f"that is not its name. Type “{campaign.name}” to delete it.")
        return typed == real


class JoinForm(forms.Form):
    name = fields.Name(label="Your name")


class CampaignForm(forms.Form):
    """Has a field `<game>-<id>` for each switch and option of each game."""

    name = fields.Name(label="Campaign name")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.fields["game"] = fields.Choice(GAMES, label="Game", initial=next(iter(GAMES)))
        for game in GAMES.values():
            for option in game.options:
                choice = fields.Choice(option.choices, required=False, label=option.label)
                self.fields[f"{game.id}-{option.id}"] = choice
            for difference in game.differences:
                switch = fields.Choice(READINGS, required=False, initial="quick", label=difference.topic)
                self.fields[f"{game.id}-{difference.id}"] = switch

    def rulebook(self) -> list[str]:
        game = GAMES[self.cleaned_data["game"]]
        return [
            each.id for each in game.differences if self.cleaned_data[f"{game.id}-{each.id}"] == "rulebook"
        ]

    def options(self) -> dict[str, str]:
        game = GAMES[self.cleaned_data["game"]]
        chosen = {each.id: self.cleaned_data[f"{game.id}-{each.id}"] for each in game.options}
        return {name: value for name, value in chosen.items() if value}
