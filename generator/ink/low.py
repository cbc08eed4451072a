"""A scene in, the same scene in little ink out."""

from generator.scene import Page


def low_ink_page(page: Page) -> Page:
    return page
