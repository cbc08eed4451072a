"""How much a game may ask for. Game folders come from strangers, so past these comes a quick refusal."""

PIECES = 100_000
SOURCE_BYTES = 50_000_000
PICTURE_PIXELS = 100_000_000
NESTING = 100
TEMPLATE_SECONDS = 5
TEMPLATE_BYTES = 20_000_000
