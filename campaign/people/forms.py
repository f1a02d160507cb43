from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.db import IntegrityError, transaction

from campaign import fields
from campaign.games import GAMES
from campaign.people.models import User

READINGS = ("quick", "rulebook")
_NAME_TAKEN = "that name has an account here already. Sign in, or choose another."


class SignInForm(forms.Form):
    username = fields.Name(label="Name")
    password = fields.Text(label="Password", max_length=1000)

    def clean_username(self) -> str:
        return str(User.normalize_username(self.cleaned_data["username"]))


class SignUpForm(SignInForm):
    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        password_validation.validate_password(password)
        return password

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
