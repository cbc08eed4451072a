"""The names by which a field is known to be a card's text, its cost, its kind and so on."""

BODY_FIELDS = frozenset(
    {"text", "description", "effect", "rules", "rule", "rules_text", "card_text", "ability", "body", "desc"}
)
FLAVOUR_FIELDS = frozenset({"flavour", "flavor", "flavour_text", "flavor_text", "quote", "lore"})
NAME_FIELDS = frozenset({"title", "card", "card_name", "card_title"})
COST_FIELDS = frozenset({"cost", "price", "mana", "mana_cost"})
KIND_FIELDS = frozenset({"type", "kind", "category", "class", "card_type", "faction", "suit"})
ICON_FIELDS = frozenset({"icon", "symbol", "emoji", "art", "image", "picture"})
PICTURE_FIELDS = frozenset({"art", "image", "picture", "artwork", "illustration"})
FRAMING_FIELDS = frozenset({"art_fit", "art_focus"})
LONGEST_NAME = 49
