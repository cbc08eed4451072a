"""Decides whether an element is meant for this game's language."""

from generator.svg.reading.tree import Element


def passes_conditions(element: Element, language: str) -> bool:
    """Conditional processing, with no extensions. "pt" and "pt-BR" suit each other, but "pt-PT" and "pt-BR" do not."""
    if (languages := element.attributes.get("systemLanguage")) is not None:
        ours = language.lower().replace("_", "-") + "-"
        offered = (tag.strip() + "-" for tag in languages.lower().split(","))
        if not any(tag.startswith(ours) or ours.startswith(tag) for tag in offered):
            return False
    return "requiredExtensions" not in element.attributes
