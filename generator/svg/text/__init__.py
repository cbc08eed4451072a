"""A text element in, its letters out, as `generator.text` has set them."""
