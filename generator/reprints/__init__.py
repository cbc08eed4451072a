"""Records what has been printed, and finds what has changed since."""
