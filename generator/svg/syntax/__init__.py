"""The text of one value in, its meaning out: lengths, colours, transforms, paths and CSS functions."""
