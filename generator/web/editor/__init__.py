"""The routes that `edit` adds to the preview's, and what they draw for the editor's pickers and canvas."""
