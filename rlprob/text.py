"""Sentences for the player, kept apart from their values so that a window can translate them."""

from collections.abc import Callable

from msgspec import Struct


class Text(Struct, frozen=True):
    """An English `str.format` template and its values, which may themselves be `Text`."""

    template: str
    values: dict[str, object] = {}

    def render(
        self,
        translate: Callable[[str], str] = str,
        localise: Callable[[object], object] = lambda value: value,
    ) -> str:
        values = {
            name: value.render(translate, localise) if isinstance(value, Text) else localise(value)
            for name, value in self.values.items()
        }
        return translate(self.template).format(**values)

    def __str__(self) -> str:
        return self.render()


def say(template: str, /, **values: object) -> Text:
    """Mark a literal template for translation. Names and numbers go in `values`, never in it."""
    return Text(template, values)
