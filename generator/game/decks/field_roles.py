"""The names by which a field is known to be a card's text, its cost, its kind and so on."""

BODY_FIELDS = frozenset(
    {"text", "description", "effect", "rules", "rule", "rules_text", "card_text", "ability", "body", "desc"}
)
FLAVOUR_FIELDS = frozenset({"flavour", "flavor", "flavour_text", "flavor_text", "quote", "lore"})
LONGEST_NAME = 49
